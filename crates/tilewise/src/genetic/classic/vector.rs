//! The walk of `fitness.rs` with a genome in each byte of a vector, on boards of up to 16 cells.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{bytes_of, cast_slice_mut};

use super::fitness::Evaluator;
use super::genome::{BLOCK_BITS, Genomes, MOVES};
use crate::arch::{ByteTable, InstructionSet, Kernel, Vector};
use crate::genetic::Fitness;
use crate::genetic::lanes::{self, field, gap};

/// Up to here a deficit fits in a byte, and a cell's number is an index into a [`ByteTable`].
const MAX_CELLS: usize = 16;

pub(super) struct VectorEvaluator {
    set: InstructionSet,
    fitness: Fitness,
    /// The start: each tile's cell, and its home.
    tiles: Vec<[u8; 2]>,
    blank: u8,
    deficit: u8,
    /// By cell.
    legal: ByteTable,
    columns: ByteTable,
    rows: ByteTable,
    worth: ByteTable,
    /// By gene: its move as a set, and what that adds to a cell.
    moves: ByteTable,
    offsets: ByteTable,
}

impl VectorEvaluator {
    /// A twin of `plain`, if there are `vectors` and they suit the board.
    pub fn new(plain: &Evaluator, vectors: Option<InstructionSet>) -> Option<Self> {
        let (puzzle, size) = (&plain.puzzle, plain.puzzle.size);
        vectors.filter(|_| size.cells() <= MAX_CELLS).map(|set| Self {
            set,
            fitness: plain.fitness,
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

    /// As [`Evaluator::evaluate`].
    pub fn evaluate(&self, genomes: &Genomes, batch: Range<usize>, deficits: &mut Vec<u64>) {
        let evaluate = match (self.tiles.len(), self.fitness == Fitness::Placed) {
            (..=8, true) => Self::evaluate_as::<8, true>,
            (..=8, false) => Self::evaluate_as::<8, false>,
            (_, true) => Self::evaluate_as::<{ MAX_CELLS - 1 }, true>,
            (_, false) => Self::evaluate_as::<{ MAX_CELLS - 1 }, false>,
        };
        evaluate(self, genomes, batch, deficits);
    }

    fn evaluate_as<const TILES: usize, const PLACED: bool>(
        &self,
        genomes: &Genomes,
        batch: Range<usize>,
        deficits: &mut Vec<u64>,
    ) {
        self.set.run(GenomeWalk::<TILES, PLACED> { evaluator: self, genomes, batch, deficits });
    }

    /// The least deficit of each genome. With constant `TILES` and fitness, the board can stay in
    /// registers. Spare tiles shadow the first.
    #[inline(always)]
    fn walk<V: Vector, const TILES: usize, const PLACED: bool>(
        &self,
        genomes: &Genomes,
        batch: Range<usize>,
    ) -> V {
        let (zero, never, start) = (V::all8(0), V::all8(u8::MAX), V::all8(self.deficit));
        let mut tiles = [[zero; 2]; TILES];
        for (number, tile) in tiles.iter_mut().enumerate() {
            let &[cell, home] = self.tiles.get(number).unwrap_or(&self.tiles[0]);
            *tile = [V::all8(cell), V::all8(home)];
        }
        let (mut blank, mut deficit, mut least) = (V::all8(self.blank), start, never);
        let mut words = [[zero; 8]; 4];
        for first in (0..genomes.genes).step_by(32) {
            if 2 * first % BLOCK_BITS == 0 {
                gather(genomes, batch.clone(), 2 * first / BLOCK_BITS, &mut words);
            }
            let mut genes = [never; 32];
            let bytes = transposed(words[first / 32 % 4]);
            for (genes, &four) in genes.as_chunks_mut().0.iter_mut().zip(bytes.iter().rev()) {
                *genes =
                    [field(four, 6, 2), field(four, 4, 2), field(four, 2, 2), field(four, 0, 2)];
            }
            for &gene in genes.iter().take(genomes.genes - first) {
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

/// The kernel: one batch.
struct GenomeWalk<'a, const TILES: usize, const PLACED: bool> {
    evaluator: &'a VectorEvaluator,
    genomes: &'a Genomes,
    batch: Range<usize>,
    deficits: &'a mut Vec<u64>,
}

impl<const TILES: usize, const PLACED: bool> Kernel for GenomeWalk<'_, TILES, PLACED> {
    type Output = ();
    const GAINS_FROM_WIDTH: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let count = self.batch.len();
        let least = self.evaluator.walk::<V, TILES, PLACED>(self.genomes, self.batch);
        self.deficits.extend(bytes_of(&least)[..count].iter().map(|&deficit| u64::from(deficit)));
    }
}

/// How many more `lines` lie between `home` and `to` than between `home` and `from`.
#[inline(always)]
fn farther<V: Vector>(lines: &ByteTable, home: V, from: V, to: V) -> V {
    let home = home.look_up(lines);
    gap(to.look_up(lines), home).minus8(gap(from.look_up(lines), home))
}

/// Collects each word of one `block` of the genomes, in the order that [`transposed`] needs.
#[inline(always)]
fn gather<V: Vector>(
    genomes: &Genomes,
    batch: Range<usize>,
    block: usize,
    words: &mut [[V; 8]; 4],
) {
    for (lane, index) in (0..V::BYTES).zip(batch) {
        // The first 16 bytes of each vector serve the first 16 lanes, and so on.
        let place = lane % 16 / 2 * (V::BYTES / 8) + lane / 16 * 2 + lane % 2;
        for (words, word) in words.iter_mut().zip(genomes.get(index)[block]) {
            cast_slice_mut(words)[place] = word.to_le_bytes();
        }
    }
}

/// Each byte of the words that `vectors` hold, lowest first, with one genome in each lane.
#[inline(always)]
fn transposed<V: Vector>(mut vectors: [V; 8]) -> [V; 8] {
    // Among the bytes that serve 16 lanes, a byte's place has seven bits: three for the vector, one
    // for the word and three for the byte. Each perfect shuffle rotates them by one, so four bring
    // the last to the front.
    for _ in 0..4 {
        let before = vectors;
        for (number, pair) in vectors.as_chunks_mut().0.iter_mut().enumerate() {
            *pair = before[number].interleave8(before[number + 4]);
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
                    let (genomes, mut expected) = (random_genomes(77, genes, &mut random), vec![]);
                    plain.evaluate(&genomes, 0..77, &mut expected);
                    for set in InstructionSet::all() {
                        let vector = VectorEvaluator::new(&plain, Some(set)).unwrap();
                        let mut deficits = Vec::new();
                        for first in (0..77).step_by(vector.lanes()) {
                            let batch = first..77.min(first + vector.lanes());
                            vector.evaluate(&genomes, batch, &mut deficits);
                        }
                        assert_eq!(
                            deficits, expected,
                            "{set:?}, {board}, {fitness}, {genes} genes"
                        );
                    }
                }
            }
        }
    }
}
