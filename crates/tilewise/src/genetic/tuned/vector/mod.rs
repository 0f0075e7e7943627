//! The evaluation of `brood.rs`, with one child in each vector lane.

#![allow(unsafe_code)]

mod prefixes;

use std::arch::x86_64::*;

use self::prefixes::{Prefixes, Quarters, widen};
use super::brood::{self, Brood, CHOICE, Demands, Genes};
use super::individual::Individual;
use super::landscape::{Landscape, PULL};
use crate::arch::Avx2;
use crate::genetic::lanes::{self, Bytes, Grid, MAX_SIDE, Tile, cell_byte};

pub(super) struct VectorEvaluator {
    _avx2: Avx2,
    grid: Grid,
    /// Each cell as a byte.
    cells: Vec<u8>,
    /// Named after their homes, as bytes.
    tiles: Vec<Tile>,
    /// The landscape's tables. Distances are modulo 256, which keeps the change in one move right.
    distance: Bytes,
    column_weights: Bytes,
    row_weights: Bytes,
    conflict: i32,
    /// By the blank's column, and by its row.
    strain: [Bytes; 2],
    /// By set of moves: its first to fourth move, each with the highest gene that chooses it.
    choices: [(Bytes, Bytes); 4],
}

impl VectorEvaluator {
    /// An evaluator, if vectors are `allowed` and suit the processor and the board.
    pub fn new(landscape: &Landscape, allowed: bool) -> Option<Self> {
        let size = landscape.size;
        let avx2 = Avx2::detect(allowed && size.width().max(size.height()) <= MAX_SIDE)?;
        let weights = |weights: &[u8]| Bytes::table(|line| weights[line % weights.len()]);
        let lure = landscape.lure.map(|lure| size.position(lure));
        let strain = |lure: Option<usize>| {
            Bytes::table(|line| lure.map_or(0, |lure| Landscape::strain(line.abs_diff(lure)) as u8))
        };
        let last_gene = |nth: usize, set: usize| {
            (16 * (nth + 1)).div_ceil(set.count_ones().max(1) as usize).min(16) - 1
        };
        let choice = |nth| {
            let step = Bytes::table(|set| CHOICE[set][last_gene(nth, set)]);
            (step, Bytes::table(|set| last_gene(nth, set) as u8))
        };
        Some(Self {
            _avx2: avx2,
            grid: Grid::new(size),
            cells: (0..size.cells()).map(|cell| cell_byte(size.position(cell))).collect(),
            tiles: vec![Tile { cell: Bytes::all(0), name: Bytes::all(0) }; size.cells()],
            distance: Bytes::table(|gap| {
                landscape.distance.get(gap).map_or(0, |&score| score as u8)
            }),
            column_weights: weights(&landscape.column_weights),
            row_weights: weights(&landscape.row_weights),
            conflict: landscape.conflict,
            strain: [strain(lure.map(|lure| lure.0)), strain(lure.map(|lure| lure.1))],
            choices: std::array::from_fn(choice),
        })
    }

    /// As [`brood::evaluate`].
    pub fn evaluate(&mut self, stem: &Individual, genes: &Genes, demands: Demands) -> Brood {
        // SAFETY: `self` holds the proof that the processor has AVX2.
        unsafe { self.walk(stem, genes, demands) }
    }

    #[target_feature(enable = "avx2")]
    fn walk(&mut self, stem: &Individual, genes: &Genes, demands: Demands) -> Brood {
        for ((tile, &cell), &home) in self.tiles.iter_mut().zip(&self.cells).zip(&stem.homes) {
            *tile = Tile { cell: Bytes::all(cell), name: Bytes::all(self.cells[home as usize]) };
        }
        let count = self.tiles.len() - 1;
        self.tiles[stem.blank] = self.tiles[count];
        let mut blank = Bytes::all(self.cells[stem.blank]);
        let mut barred = Bytes::all(brood::barred(stem));
        let mut prefixes = Prefixes::new(stem.score);
        for (length, &genes) in (1..).zip(genes) {
            let step = self.choose(blank, barred, Bytes::new(genes));
            let from = blank.plus(self.grid.offsets.at(step));
            let home = lanes::slide(&mut self.tiles[..count], blank, from);
            let change = self.change(&self.tiles[..count], home, from, blank);
            prefixes.push(step, change, length, length >= demands.genes);
            (blank, barred) = (from, self.grid.bits.at(step.xor(Bytes::all(3))));
        }
        prefixes.brood(demands.bar)
    }

    /// The moves that `genes` choose.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn choose(&self, blank: Bytes, barred: Bytes, genes: Bytes) -> Bytes {
        let legal = self.grid.legal(blank);
        let open = legal.equals(barred).choose(legal, legal.xor(barred));
        let mut step = self.choices[0].0.at(open);
        for nth in 1..4 {
            let is_past = genes.above(self.choices[nth - 1].1.at(open));
            step = is_past.choose(self.choices[nth].0.at(open), step);
        }
        step
    }

    /// As [`Landscape::change`], for the tile from `home` that has just gone between two cells.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn change(&self, tiles: &[Tile], home: Bytes, from: Bytes, to: Bytes) -> Quarters {
        let away = |cell: Bytes| {
            let (columns, rows) = (cell.column().gap(home.column()), cell.row().gap(home.row()));
            self.distance.at(columns).plus(self.distance.at(rows))
        };
        let is_vertical = from.column().equals(to.column());
        // The half of a cell's byte that names the lines which the tile went between.
        let line = is_vertical.xor(Bytes::all(15));
        let is_home_line = |difference: Bytes| difference.and(line).equals(Bytes::all(0));
        let (entered, left) = (is_home_line(to.xor(home)), is_home_line(from.xor(home)));
        let (cell, mut conflicts) = (entered.choose(to, from), Bytes::all(0));
        for other in tiles {
            let shares_line = is_home_line(other.cell.xor(home).or(other.name.xor(home)));
            let is_reversed = other.cell.above(cell).xor(other.name.above(home));
            // A mask is minus one.
            conflicts = conflicts.minus(shares_line.and(is_reversed));
        }
        let conflicts = conflicts.and(entered).minus(conflicts.and(left));
        let (column, row) =
            (self.column_weights.at(home.column()), self.row_weights.at(home.row()));

        let strain =
            |cell: Bytes| self.strain[0].at(cell.column()).plus(self.strain[1].at(cell.row()));

        // Each of the two multiplying instructions adds up pairs of products, and doubles the width.
        let zero = Bytes::all(0);
        let away = weighted_sum(
            column.plus(row).interleave(Bytes::all(PULL)),
            away(to).minus(away(from)).interleave(strain(from).minus(strain(to))),
        );
        let conflicts = weighted_sum(
            is_vertical.choose(row, column).interleave(zero),
            conflicts.interleave(zero),
        );
        let factors = _mm256_set1_epi32(1 | (2 * self.conflict) << 16);
        let mut change = widen(away, conflicts);
        change.iter_mut().for_each(|quarter| *quarter = _mm256_madd_epi16(*quarter, factors));
        change
    }
}

/// For each lane, two unsigned weights times two signed numbers, as 16 bits.
#[inline]
#[target_feature(enable = "avx2")]
fn weighted_sum(weights: [Bytes; 2], numbers: [Bytes; 2]) -> [Bytes; 2] {
    let half = |half: usize| Bytes(_mm256_maddubs_epi16(weights[half].0, numbers[half].0));
    [half(0), half(1)]
}

#[cfg(test)]
mod tests {
    use super::super::individual::tests::for_many_boards;
    use super::*;
    use crate::Move;
    use crate::board::Random;

    #[test]
    fn lanes_agree_with_the_plain_evaluation() {
        let mut random = Random::new(1);
        for_many_boards(|mut puzzle, landscape| {
            let Some(mut vector) = VectorEvaluator::new(landscape, true) else { return };
            let mut stem = Individual::founder(&puzzle, landscape);
            for round in 0..40 {
                let genes = brood::draw(&mut random);
                let demands = Demands { genes: 3 + round % 4, bar: [i32::MAX, 500, 0][round % 3] };
                let expected = brood::evaluate(&mut stem, &genes, demands, landscape);
                assert_eq!(vector.evaluate(&stem, &genes, demands), expected, "{puzzle:?}");
                let step = Move::ALL[random.below(4)];
                if puzzle.slide(step) {
                    stem.push(step, landscape);
                }
            }
        });
    }
}
