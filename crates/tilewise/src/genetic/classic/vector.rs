//! The walk of `fitness.rs` for 32 genomes at once, on boards of up to 16 cells.

#![allow(unsafe_code)]

use std::ops::Range;

use super::fitness::Evaluator;
use super::genome::{BLOCK_BITS, Genomes, MOVES};
use crate::arch::Avx2;
use crate::genetic::lanes::{self, Bytes, Tile};
use crate::genetic::{Fitness, LANES};

/// Up to here a deficit fits in a byte, and a cell's number is an index into a vector's table.
const MAX_CELLS: usize = 16;

pub(super) struct VectorEvaluator {
    _avx2: Avx2,
    fitness: Fitness,
    /// The start. Tiles are named after their homes.
    tiles: Vec<Tile>,
    blank: Bytes,
    deficit: Bytes,
    /// Tables by cell.
    legal: Bytes,
    columns: Bytes,
    rows: Bytes,
    worth: Bytes,
    /// Tables by gene: its move as a set, and what that adds to a cell.
    moves: Bytes,
    offsets: Bytes,
}

impl VectorEvaluator {
    /// A twin of `plain`, if vectors are `allowed` and suit the processor and the board.
    pub fn new(plain: &Evaluator, allowed: bool) -> Option<Self> {
        let (puzzle, size) = (&plain.puzzle, plain.puzzle.size);
        let avx2 = Avx2::detect(allowed && size.cells() <= MAX_CELLS)?;
        let all = |number: usize| Bytes::all(number as u8);
        let tile = |(cell, home)| Tile { cell: all(cell), name: all(home) };
        Some(Self {
            _avx2: avx2,
            fitness: plain.fitness,
            tiles: puzzle.tiles().map(tile).collect(),
            blank: all(puzzle.blank),
            deficit: Bytes::all(plain.deficit as u8),
            legal: Bytes::table(|cell| size.legal_moves(cell)),
            columns: Bytes::table(|cell| size.position(cell).0 as u8),
            rows: Bytes::table(|cell| size.position(cell).1 as u8),
            worth: Bytes::table(|home| plain.worth(home % size.cells()) as u8),
            moves: Bytes::table(|gene| 1 << MOVES[gene % 4] as u8),
            offsets: Bytes::table(|gene| size.offsets()[MOVES[gene % 4] as usize] as u8),
        })
    }

    /// As [`Evaluator::evaluate`], for a batch of up to 32.
    pub fn evaluate(&self, genomes: &Genomes, batch: Range<usize>, deficits: &mut Vec<u64>) {
        // SAFETY: `self` holds the proof that the processor has AVX2.
        let least = unsafe {
            match (self.tiles.len(), self.fitness == Fitness::Placed) {
                (..=8, true) => self.walk::<8, true>(genomes, batch.clone()),
                (..=8, false) => self.walk::<8, false>(genomes, batch.clone()),
                (_, true) => self.walk::<{ MAX_CELLS - 1 }, true>(genomes, batch.clone()),
                (_, false) => self.walk::<{ MAX_CELLS - 1 }, false>(genomes, batch.clone()),
            }
        };
        deficits.extend(least[..batch.len()].iter().map(|&deficit| u64::from(deficit)));
    }

    /// With constant `TILES` and fitness, the board can stay in registers. Spare tiles shadow the
    /// first.
    #[target_feature(enable = "avx2")]
    fn walk<const TILES: usize, const PLACED: bool>(
        &self,
        genomes: &Genomes,
        batch: Range<usize>,
    ) -> [u8; LANES] {
        let mut tiles = [self.tiles[0]; TILES];
        for (number, tile) in tiles.iter_mut().enumerate() {
            *tile = *self.tiles.get(number).unwrap_or(tile);
        }
        let (mut blank, mut deficit, never) = (self.blank, self.deficit, Bytes::all(u8::MAX));
        let mut least = never;
        let mut words = [[0; LANES]; 4];
        for first in (0..genomes.genes).step_by(32) {
            if 2 * first % BLOCK_BITS == 0 {
                gather(genomes, batch.clone(), 2 * first / BLOCK_BITS, &mut words);
            }
            let mut genes = [never; 32];
            let bytes = transposed(&words[first / 32 % 4]);
            for (genes, four) in genes.as_chunks_mut().0.iter_mut().zip(bytes.iter().rev()) {
                *genes = [
                    four.field::<6>(3),
                    four.field::<4>(3),
                    four.field::<2>(3),
                    four.field::<0>(3),
                ];
            }
            for &gene in genes.iter().take(genomes.genes - first) {
                let skipped = self.legal.at(blank).and(self.moves.at(gene)).equals(Bytes::all(0));
                let to = skipped.choose(blank, blank.plus(self.offsets.at(gene)));
                let home = lanes::slide(&mut tiles, blank, to);
                deficit = deficit.plus(self.change::<PLACED>(home, to, blank));
                least = least.least(deficit.or(skipped));
                blank = to;
            }
        }
        least.equals(never).choose(self.deficit, least).to_array()
    }

    /// What the deficit gains when the tile from `home` goes between two cells, or stays on one.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn change<const PLACED: bool>(&self, home: Bytes, from: Bytes, to: Bytes) -> Bytes {
        if PLACED {
            let worth = self.worth.at(home);
            return worth.and(from.equals(home)).minus(worth.and(to.equals(home)));
        }
        let along = |lines: Bytes| {
            lines.at(to).gap(lines.at(home)).minus(lines.at(from).gap(lines.at(home)))
        };
        along(self.columns).plus(along(self.rows))
    }
}

/// Collects each word of one `block` of the genomes, in the order that [`transposed`] needs.
#[inline]
fn gather(genomes: &Genomes, batch: Range<usize>, block: usize, words: &mut [[u64; LANES]; 4]) {
    for (lane, index) in (0..LANES).zip(batch) {
        // The low half of each vector serves the first 16 lanes, and the high half the others.
        let place = lane % 16 / 2 * 4 + lane / 16 * 2 + lane % 2;
        for (words, word) in words.iter_mut().zip(genomes.get(index)[block]) {
            words[place] = word;
        }
    }
}

/// Each byte of the `words`, lowest first, with one genome in each lane.
#[inline]
#[target_feature(enable = "avx2")]
fn transposed(words: &[u64; LANES]) -> [Bytes; 8] {
    let mut vectors = bytemuck::cast::<_, [[u8; LANES]; 8]>(*words).map(Bytes::new);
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
    use super::super::genome::tests::random_genomes;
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
                for (board, genes) in boards.zip([1, 2, 31, 32, 33, 70, 128, 129, 500]) {
                    if board == goal {
                        continue;
                    }
                    let mut plain = Evaluator::new(&Puzzle::new(&board, &goal), &goal, fitness);
                    let Some(vector) = VectorEvaluator::new(&plain, true) else { return };
                    let genomes = random_genomes(45, genes, &mut random);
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
