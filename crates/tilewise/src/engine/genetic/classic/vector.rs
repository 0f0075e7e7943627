//! The vector twin of `Evolution::walk`: the fitness of one genome in each byte of a vector.
//!
//! It takes boards of up to 16 cells, and gives the same values as the plain walk.
//!
//! This module is the SIMD fitness evaluation of the textbook genetic algorithm. A *gene* names one
//! move. A board's *deficit* is its Manhattan distance, or a weighted count of its misplaced tiles,
//! and is 0 only at the goal. A tile's *home* is its goal cell.

use std::array::from_fn;

use bytemuck::{bytes_of, bytes_of_mut};

use super::{Evolution, Genome, MOVES, gene};
use crate::engine::genetic::Fitness;
use crate::engine::genetic::lanes::{self, gap};
use crate::runtime::arch::{ByteTable, InstructionSet, Kernel, Vector};

/// Up to here a deficit fits in a byte, and a cell's number is an index into a [`ByteTable`].
const MAX_CELLS: usize = 16;

/// The genes of each genome that are put into lanes at a time.
const STRETCH: usize = 64;

pub(super) struct VectorWalk {
    set: InstructionSet,
    is_placed: bool,
    /// The start: each tile's cell, and its home.
    tiles: Vec<[u8; 2]>,
    blank: u8,
    deficit: u8,
    /// These four are indexed by cell: its legal moves, column and row, and what the tile that
    /// belongs there adds to the weighted count while it is misplaced.
    legal: ByteTable,
    columns: ByteTable,
    rows: ByteTable,
    worth: ByteTable,
    /// These two are indexed by gene: its move as a set, and what that adds to a cell.
    moves: ByteTable,
    offsets: ByteTable,
}

impl VectorWalk {
    /// The vector walk for `plain`, if there are vectors and they suit the board and the fitness.
    pub fn new(plain: &Evolution) -> Option<Self> {
        let (puzzle, size) = (&plain.puzzle, plain.puzzle.size);
        let suits = size.cells() <= MAX_CELLS && plain.settings.parts.fitness.is_none();
        plain.meter.run.vectors.filter(|_| suits).map(|set| Self {
            set,
            is_placed: plain.settings.fitness != Some(Fitness::Manhattan),
            tiles: puzzle.tiles().map(|(cell, home)| [cell as u8, home as u8]).collect(),
            blank: puzzle.blank as u8,
            deficit: plain.deficit as u8,
            legal: from_fn(|cell| size.legal_moves(cell)),
            columns: from_fn(|cell| size.position(cell).0 as u8),
            rows: from_fn(|cell| size.position(cell).1 as u8),
            worth: from_fn(|home| plain.worth(home % size.cells()) as u8),
            moves: from_fn(|gene| 1 << MOVES[gene % 4] as u8),
            offsets: from_fn(|gene| size.offsets()[MOVES[gene % 4] as usize] as u8),
        })
    }

    /// The most genomes in a batch.
    pub fn lanes(&self) -> usize {
        self.set.bytes()
    }

    /// The least deficit on each genome's way.
    pub fn least_deficits(&self, batch: &[Genome]) -> Vec<u64> {
        match (self.tiles.len(), self.is_placed) {
            (..=8, true) => self.set.run(WalkKernel::<8, true>(self, batch)),
            (..=8, false) => self.set.run(WalkKernel::<8, false>(self, batch)),
            (_, true) => self.set.run(WalkKernel::<{ MAX_CELLS - 1 }, true>(self, batch)),
            (_, false) => self.set.run(WalkKernel::<{ MAX_CELLS - 1 }, false>(self, batch)),
        }
    }

    /// With constant `TILES` and fitness, the board can stay in registers. On a board with fewer
    /// tiles, the spare entries are copies of the first tile.
    #[inline(always)]
    fn walk<V: Vector, const TILES: usize, const PLACED: bool>(&self, batch: &[Genome]) -> V {
        let (zero, never, start) = (V::all8(0), V::all8(u8::MAX), V::all8(self.deficit));
        let mut tiles = [[zero; 2]; TILES];
        for (number, tile) in tiles.iter_mut().enumerate() {
            let &[cell, home] = self.tiles.get(number).unwrap_or(&self.tiles[0]);
            *tile = [V::all8(cell), V::all8(home)];
        }
        let (mut blank, mut deficit, mut least) = (V::all8(self.blank), start, never);
        let all = batch[0].len() / 2;
        for first in (0..all).step_by(STRETCH) {
            let mut genes = [zero; STRETCH];
            for (lane, genome) in (0..V::BYTES).zip(batch) {
                for (genes, &bits) in genes.iter_mut().zip(&genome.as_chunks().0[first..]) {
                    bytes_of_mut(genes)[lane] = gene(bits);
                }
            }
            for &gene in genes.iter().take(all - first) {
                let skipped =
                    blank.look_up(&self.legal).and(gene.look_up(&self.moves)).equals8(zero);
                let to = skipped.choose(blank, blank.plus8(gene.look_up(&self.offsets)));
                let home = lanes::slide(&mut tiles, blank, to);
                deficit = deficit.plus8(self.change::<V, PLACED>(home, to, blank));
                least = least.min8(deficit.or(skipped));
                blank = to;
            }
        }
        least.equals8(never).choose(start, least)
    }

    /// What the deficit gains when the tile from `home` goes between two cells, or stays on one.
    #[inline(always)]
    fn change<V: Vector, const PLACED: bool>(&self, home: V, from: V, to: V) -> V {
        if PLACED {
            let worth = home.look_up(&self.worth);
            return worth.and(from.equals8(home)).minus8(worth.and(to.equals8(home)));
        }
        farther(&self.columns, home, from, to).plus8(farther(&self.rows, home, from, to))
    }
}

/// The kernel that walks a batch of genomes.
struct WalkKernel<'a, const TILES: usize, const PLACED: bool>(&'a VectorWalk, &'a [Genome]);

impl<const TILES: usize, const PLACED: bool> Kernel for WalkKernel<'_, TILES, PLACED> {
    type Output = Vec<u64>;
    const GAINS_FROM_WIDTH: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<u64> {
        let least = self.0.walk::<V, TILES, PLACED>(self.1);
        bytes_of(&least)[..self.1.len()].iter().map(|&deficit| u64::from(deficit)).collect()
    }
}

/// How many more `lines` lie between `home` and `to` than between `home` and `from`.
#[inline(always)]
fn farther<V: Vector>(lines: &ByteTable, home: V, from: V, to: V) -> V {
    let home = home.look_up(lines);
    gap(to.look_up(lines), home).minus8(gap(from.look_up(lines), home))
}
