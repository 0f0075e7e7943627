//! The walk of `fitness.rs` for 32 genomes at once, on boards of up to 16 cells.

#![allow(unsafe_code)]

use std::ops::Range;

use super::fitness::Evaluator;
use super::genome::{Genomes, MOVES};
use crate::arch::Avx2;
use crate::genetic::lanes::{self, Bytes, Grid, Tile, cell_byte};
use crate::genetic::{Fitness, LANES};

/// Up to here a deficit fits in a byte, and a tile's name is an index into a vector's table.
const MAX_CELLS: usize = lanes::MAX_SIDE;

pub(super) struct VectorEvaluator {
    _avx2: Avx2,
    grid: Grid,
    fitness: Fitness,
    /// The start. Tiles are named after their homes.
    tiles: Vec<Tile>,
    blank: Bytes,
    deficit: Bytes,
    /// Tables by a tile's name.
    homes: Bytes,
    worth: Bytes,
    /// The move that each gene names.
    moves: Bytes,
}

impl VectorEvaluator {
    /// A twin of `plain`, if vectors are `allowed` and suit the processor and the board.
    pub fn new(plain: &Evaluator, allowed: bool) -> Option<Self> {
        let (puzzle, size) = (&plain.puzzle, plain.puzzle.size);
        let avx2 = Avx2::detect(allowed && size.cells() <= MAX_CELLS)?;
        let byte = |cell| cell_byte(size.position(cell));
        let tile =
            |(cell, home)| Tile { cell: Bytes::all(byte(cell)), name: Bytes::all(home as u8) };
        Some(Self {
            _avx2: avx2,
            grid: Grid::new(size),
            fitness: plain.fitness,
            tiles: puzzle.tiles().map(tile).collect(),
            blank: Bytes::all(byte(puzzle.blank)),
            deficit: Bytes::all(plain.deficit as u8),
            homes: Bytes::table(|home| byte(home % size.cells())),
            worth: Bytes::table(|home| plain.worth(home % size.cells()) as u8),
            moves: Bytes::table(|gene| MOVES[gene % 4] as u8),
        })
    }

    /// As [`Evaluator::evaluate`], for a batch of up to 32.
    pub fn evaluate(&self, genomes: &Genomes, batch: Range<usize>, deficits: &mut Vec<u64>) {
        // SAFETY: `self` holds the proof that the processor has AVX2.
        let least = unsafe { self.walk(genomes, batch.clone()) };
        deficits.extend(least[..batch.len()].iter().map(|&deficit| u64::from(deficit)));
    }

    #[target_feature(enable = "avx2")]
    fn walk(&self, genomes: &Genomes, batch: Range<usize>) -> [u8; LANES] {
        let mut tiles = [self.tiles[0]; MAX_CELLS];
        let tiles = &mut tiles[..self.tiles.len()];
        tiles.copy_from_slice(&self.tiles);
        let (mut blank, mut deficit, never) = (self.blank, self.deficit, Bytes::all(u8::MAX));
        let mut least = never;
        for first in (0..genomes.genes).step_by(32) {
            let mut genes = [never; 32];
            let bytes = transposed(genomes, batch.clone(), first / 32);
            for (genes, four) in genes.as_chunks_mut().0.iter_mut().zip(bytes.iter().rev()) {
                *genes = [
                    four.field::<6>(3),
                    four.field::<4>(3),
                    four.field::<2>(3),
                    four.field::<0>(3),
                ];
            }
            for &gene in genes.iter().take(genomes.genes - first) {
                let step = self.moves.at(gene);
                let skipped =
                    self.grid.legal(blank).and(self.grid.bits.at(step)).equals(Bytes::all(0));
                let to = skipped.choose(blank, blank.plus(self.grid.offsets.at(step)));
                let tile = lanes::slide(tiles, blank, to);
                deficit = deficit.plus(self.change(tile, to, blank));
                least = least.least(deficit.or(skipped));
                blank = to;
            }
        }
        least.equals(never).choose(self.deficit, least).to_array()
    }

    /// What the deficit gains when `tile` goes between two cells: nothing, if they are the same.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn change(&self, tile: Bytes, from: Bytes, to: Bytes) -> Bytes {
        let home = self.homes.at(tile);
        if self.fitness == Fitness::Placed {
            let worth = self.worth.at(tile);
            return worth.and(from.equals(home)).minus(worth.and(to.equals(home)));
        }
        let distance =
            |cell: Bytes| cell.column().gap(home.column()).plus(cell.row().gap(home.row()));
        distance(to).minus(distance(from))
    }
}

/// Each byte of one `word` of the genomes, lowest first, with one genome in each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn transposed(genomes: &Genomes, batch: Range<usize>, word: usize) -> [Bytes; 8] {
    let mut vectors = [Bytes::all(0); 8];
    for (number, vector) in vectors.iter_mut().enumerate() {
        // Lanes past the end of the batch repeat its last genome.
        let of =
            |lane: usize| genomes.get((batch.start + 2 * number + lane).min(batch.end - 1))[word];
        *vector = Bytes::new(bytemuck::cast([of(0), of(1), of(16), of(17)]));
    }
    // Within each half, a byte's place has seven bits: three for the vector, one for the word and
    // three for the byte. Each perfect shuffle rotates them by one, so four bring the last to the front.
    for _ in 0..4 {
        let before = vectors;
        for (number, pair) in vectors.as_chunks_mut().0.iter_mut().enumerate() {
            *pair = before[number].interleave(before[number + 4]);
        }
    }
    vectors
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Puzzle, Random};
    use crate::{Goal, Scrambler, Size};

    #[test]
    fn lanes_agree_with_the_plain_walk() {
        let mut random = Random::new(1);
        for (width, height) in [(3, 3), (2, 2), (4, 4), (2, 8), (5, 3), (1, 16), (16, 1), (2, 1)] {
            let size = Size::new(width, height).unwrap();
            for (goal, fitness) in
                [(Goal::Snail, Fitness::Placed), (Goal::BlankFirst, Fitness::Manhattan)]
            {
                let boards = Scrambler::new(size, &goal, Some(5)).unwrap();
                let goal = goal.board(size).unwrap();
                for (board, genes) in boards.zip([1, 2, 31, 32, 33, 70, 500]) {
                    if board == goal {
                        continue;
                    }
                    let mut plain = Evaluator::new(&Puzzle::new(&board, &goal), &goal, fitness);
                    let Some(vector) = VectorEvaluator::new(&plain, true) else { return };
                    let mut genomes = Genomes::new(45, genes).unwrap();
                    (0..45).for_each(|index| genomes.randomise(index, &mut random));
                    let (mut expected, mut deficits) = (Vec::new(), Vec::new());
                    plain.evaluate(&genomes, 0..45, &mut expected);
                    vector.evaluate(&genomes, 0..32, &mut deficits);
                    vector.evaluate(&genomes, 32..45, &mut deficits);
                    assert_eq!(deficits, expected, "{board}, {fitness}, {genes} genes");
                }
            }
        }
    }
}
