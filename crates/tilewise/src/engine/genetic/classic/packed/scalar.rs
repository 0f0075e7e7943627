//! The twin of `Evolution::walk` without vectors: one genome at a time, by tables and without a branch.
//!
//! A *gene* names one move. A board's *deficit* is a sum over its tiles that is 0 only at the goal,
//! and a tile's *home* is its goal cell. A move off the board is made as a move of the blank to its
//! own cell, which changes nothing.

use std::array::from_fn;

use bytemuck::zeroed_box;

use super::genomes::{Genomes, packed_move};
use crate::engine::genetic::classic::Evolution;

/// Up to here a cell's number fits in a byte, which can index the tables without a check.
pub(super) const MAX_CELLS: usize = 256;

type ByCell<T> = [T; MAX_CELLS];

pub(super) struct ScalarWalk {
    /// The start: the home of the tile on each cell.
    homes: Box<ByCell<u8>>,
    blank: u8,
    deficit: u32,
    /// For each gene and each cell of the blank, the cell that it goes to.
    targets: Box<[ByCell<u8>; 4]>,
    /// For each home and each cell, what that tile adds to the deficit there.
    missing: Box<ByCell<ByCell<u16>>>,
}

impl ScalarWalk {
    pub fn new(plain: &Evolution) -> Self {
        let (puzzle, size) = (&plain.puzzle, plain.puzzle.size);
        let mut missing: Box<ByCell<ByCell<u16>>> = zeroed_box();
        for (home, row) in missing[..size.cells()].iter_mut().enumerate() {
            for (cell, entry) in row[..size.cells()].iter_mut().enumerate() {
                *entry = plain.missing(cell, home) as u16;
            }
        }
        let target = |gene, cell| size.neighbour(cell, packed_move(gene)).unwrap_or(cell) as u8;
        Self {
            homes: Box::new(from_fn(|cell| puzzle.homes[cell % size.cells()] as u8)),
            blank: puzzle.blank as u8,
            deficit: plain.deficit as u32,
            targets: Box::new(from_fn(|gene| from_fn(|cell| target(gene, cell % size.cells())))),
            missing,
        }
    }

    /// Sets the `deficits` of the genomes whose indices are in `batch`.
    pub fn evaluate(&self, genomes: &Genomes, batch: &[u32], deficits: &mut [u32]) {
        for &index in batch {
            deficits[index as usize] = self.least(genomes.words(index as usize), genomes.genes);
        }
    }

    /// The least deficit on the way of a genome, which has so many `genes` in these `words`.
    fn least(&self, words: &[u64], genes: usize) -> u32 {
        let mut blank = usize::from(self.blank);
        let target = |bits: u64, blank: usize| usize::from(self.targets[bits as usize % 4][blank]);
        // The start itself does not count, so the walk begins at the first move that is made.
        let is_made = |&at: &usize| target(words[at / 32] >> (2 * (at % 32)), blank) != blank;
        let Some(mut at) = (0..genes).find(is_made) else { return self.deficit };
        let (mut homes, mut deficit, mut least) = (*self.homes, self.deficit, u32::MAX);
        while at < genes {
            let (mut bits, count) =
                (words[at / 32] >> (2 * (at % 32)), (32 - at % 32).min(genes - at));
            for _ in 0..count {
                let to = target(bits, blank);
                homes[blank] = homes[to];
                let missing = &self.missing[usize::from(homes[blank])];
                deficit = deficit + u32::from(missing[blank]) - u32::from(missing[to]);
                (least, blank, bits) = (least.min(deficit), to, bits >> 2);
            }
            at += count;
        }
        least
    }
}
