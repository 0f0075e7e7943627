//! The vector twin of [`offspring::evaluate`], with one child in each byte of a vector.
//!
//! The number of children decides the answers, so it is the same for every instruction set: narrow
//! vectors take them in several parts, and wide ones have lanes to spare.
//!
//! This module is the SIMD evaluation of offspring in the genetic algorithm, and gives the same
//! results as the scalar one. Each child adds a *tail* of random moves to its parent, and keeps the
//! cheapest prefix of it. A tile's *home* is its goal cell.

mod grid;
mod prefixes;
mod score;

use std::array::from_fn;

use super::individual::Individual;
use super::landscape::Landscape;
use super::offspring::{self, CHOICE, GROWTH, Genes, Offspring};
use crate::engine::genetic::{LANES, lanes};
use crate::runtime::arch::{ByteTable, InstructionSet, Kernel, Scratch, Vector};
use grid::{ByteGrid, MAX_SIDE, cell_byte};
use prefixes::{Prefixes, promising};
use score::ByteLandscape;

pub(super) struct VectorEvaluator {
    set: InstructionSet,
    rules: ByteTables,
    /// The tiles of the children's boards, in the layout of [`lanes`].
    tiles: Scratch,
}

/// The look-up tables, which stay the same from one parent to the next.
struct ByteTables {
    grid: ByteGrid,
    landscape: ByteLandscape,
    /// Each cell as a byte.
    cells: Vec<u8>,
    /// [`CHOICE`] as thresholds: for each set of moves, its first to fourth move, each with the highest
    /// gene that chooses it.
    choices: [(ByteTable, ByteTable); 4],
}

impl VectorEvaluator {
    /// An evaluator, if there are `vectors` and they suit the board.
    pub fn new(landscape: &Landscape, vectors: Option<InstructionSet>) -> Option<Self> {
        let size = landscape.size;
        let last_gene = |nth: usize, set: usize| {
            (16 * (nth + 1)).div_ceil(set.count_ones().max(1) as usize).min(16) - 1
        };
        let choice = |nth| {
            let step = from_fn(|set| CHOICE[set][last_gene(nth, set)]);
            (step, from_fn(|set| last_gene(nth, set) as u8))
        };
        vectors.filter(|_| size.width().max(size.height()) <= MAX_SIDE).map(|set| Self {
            set,
            rules: ByteTables {
                grid: ByteGrid::new(size),
                landscape: ByteLandscape::new(landscape),
                cells: (0..size.cells()).map(|cell| cell_byte(size.position(cell))).collect(),
                choices: from_fn(choice),
            },
            tiles: Scratch::new(2 * size.cells()),
        })
    }

    /// As [`offspring::evaluate`].
    pub fn evaluate(&mut self, parent: &Individual, genes: &Genes, threshold: i32) -> Offspring {
        self.set.run(OffspringKernel { evaluator: self, parent, genes, threshold })
    }
}

/// The kernel that evaluates the offspring of one parent.
struct OffspringKernel<'a> {
    evaluator: &'a mut VectorEvaluator,
    parent: &'a Individual,
    genes: &'a Genes,
    threshold: i32,
}

impl Kernel for OffspringKernel<'_> {
    type Output = Offspring;

    #[inline(always)]
    fn run<V: Vector>(self) -> Offspring {
        let Self { evaluator: VectorEvaluator { rules, tiles, .. }, parent, genes, threshold } =
            self;
        let (tiles, cells) = (tiles.vectors::<V>().as_chunks_mut().0, &rules.cells[..]);
        let (mut costs, mut tails) = ([0; LANES], [0; LANES]);
        for part in 0..LANES.div_ceil(V::BYTES) {
            // Tiles are named after their homes.
            for ((tile, &cell), &home) in tiles.iter_mut().zip(cells).zip(&parent.homes) {
                *tile = [V::all8(cell), V::all8(cells[home as usize])];
            }
            tiles[parent.blank] = tiles[cells.len() - 1];
            let (tiles, first) = (&mut tiles[..cells.len() - 1], part * V::BYTES);
            let (mut blank, mut reverse) =
                (V::all8(cells[parent.blank]), V::all8(offspring::reverse(parent)));
            let mut prefixes = Prefixes::new(parent.score);
            for (length, genes) in (1..).zip(genes) {
                let step = rules.choose(blank, reverse, V::load(&genes[first..]));
                let from = blank.plus8(step.look_up(&rules.grid.offsets));
                let home = lanes::slide(tiles, blank, from);
                let change = rules.landscape.change(tiles, home, from, blank);
                prefixes.push(step, change, length, length >= GROWTH);
                (blank, reverse) = (from, step.xor(V::all8(3)).look_up(&rules.grid.bits));
            }
            prefixes.store(&mut costs, &mut tails, first);
        }
        Offspring { tails, costs, promising: promising::<V>(&costs, &tails, threshold) }
    }
}

impl ByteTables {
    /// The moves that `genes` choose.
    #[inline(always)]
    fn choose<V: Vector>(&self, blank: V, reverse: V, genes: V) -> V {
        let legal = self.grid.legal(blank);
        let open = legal.equals8(reverse).choose(legal, legal.xor(reverse));
        let mut step = open.look_up(&self.choices[0].0);
        for nth in 1..4 {
            let is_past = genes.above8(open.look_up(&self.choices[nth - 1].1));
            step = is_past.choose(open.look_up(&self.choices[nth].0), step);
        }
        step
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Move;
    use crate::engine::genetic::tuned::individual::tests::for_many_boards;
    use crate::model::board::Random;

    #[test]
    fn lanes_agree_with_the_plain_evaluation() {
        let mut random = Random::new(1);
        for_many_boards(|mut puzzle, landscape| {
            let evaluator = |set| VectorEvaluator::new(landscape, Some(set)).unwrap();
            let mut evaluators: Vec<_> = InstructionSet::all().map(evaluator).collect();
            let mut parent = Individual::founder(&puzzle, landscape);
            for round in 0..40 {
                let genes = offspring::draw(&mut random);
                let threshold = [i32::MAX, 500, 0][round % 3];
                let expected = offspring::evaluate(&mut parent, &genes, threshold, landscape);
                for vector in &mut evaluators {
                    let children = vector.evaluate(&parent, &genes, threshold);
                    assert_eq!(children, expected, "{:?}, {puzzle:?}", vector.set);
                }
                let step = Move::ALL[random.below(4)];
                if puzzle.slide(step) {
                    parent.push(step, landscape);
                }
            }
        });
    }
}
