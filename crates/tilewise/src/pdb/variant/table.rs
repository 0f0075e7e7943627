//! A pattern database for any variant: the least cost of bringing a few kinds of piece to a target.
//!
//! It knows the cells of the blanks and of its own kinds, and takes all other tiles for alike. Each
//! set of cells is a digit of an entry's index: its rank among the sets of that many cells. So
//! identical tiles share one entry, and a single tile's digit is just its cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::Limit;
use crate::model::cell_set::{CellSet, members};
use crate::model::problem::grid::{Grid, MAX_OPEN, Step, Target};
use crate::pdb::Tables;
use crate::pdb::provider::Loader;
use crate::pdb::store::TableKey;
use crate::runtime::work::{budget, price};
use crate::runtime::{Pages, Run};

/// The most kinds in a pattern, with the blanks'.
pub(super) const MAX_DIGITS: usize = 8;

/// The cells of each kind of a pattern.
pub(super) type Placing = [CellSet; MAX_DIGITS];

/// The value of a placing from which the target cannot be reached.
pub(super) const NEVER: u32 = u32::MAX;

/// `CHOOSE[k][n]` is the number of sets of k cells among n.
static CHOOSE: [[u64; MAX_OPEN + 1]; MAX_OPEN + 1] = {
    let (mut choose, mut index) = ([[0; MAX_OPEN + 1]; MAX_OPEN + 1], 0);
    while index < (MAX_OPEN + 1) * (MAX_OPEN + 1) {
        let (k, n) = (index / (MAX_OPEN + 1), index % (MAX_OPEN + 1));
        choose[k][n] = match (k, n) {
            (0, _) => 1,
            (_, 0) => 0,
            _ => choose[k][n - 1] + choose[k - 1][n - 1],
        };
        index += 1;
    }
    choose
};

#[inline(always)]
fn rank(set: CellSet) -> usize {
    if set & (set - 1) == 0 {
        return set.trailing_zeros() as usize;
    }
    members(set).zip(&CHOOSE[1..]).map(|(cell, choose)| choose[cell] as usize).sum()
}

/// Every set of `count` of the cells `among`, in the order of their ranks.
fn subsets(among: CellSet, count: u32) -> Vec<CellSet> {
    if count == 0 {
        return vec![0];
    }
    let ending_on = |cell: usize| {
        subsets(among & ((1 << cell) - 1), count - 1).into_iter().map(move |set| set | 1 << cell)
    };
    members(among).skip(count as usize - 1).flat_map(ending_on).collect()
}

/// The kinds of piece that a table is for.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct KindPattern {
    /// The blanks' kind comes first.
    pub kinds: Vec<usize>,
    /// The cost that is counted for the slide of any other tile. If it is 0, tables of disjoint
    /// kinds add up.
    pub other_cost: u32,
}

/// The number of values that a digit for this kind can take.
pub(super) fn digits(grid: &Grid, kind: usize) -> u64 {
    CHOOSE[grid.variant.kinds[kind].count as usize][grid.len()]
}

impl KindPattern {
    pub fn entries(&self, grid: &Grid) -> u64 {
        self.kinds.iter().map(|&kind| digits(grid, kind)).fold(1, u64::saturating_mul)
    }
}

pub(super) struct VariantTable {
    pattern: KindPattern,
    /// For each kind, the number of its digit, or [`OTHER`].
    digit_of: [u8; MAX_OPEN],
    strides: Vec<usize>,
    /// The values are little-endian, with their bits inverted so that zeroed memory says [`NEVER`].
    values: Arc<Pages>,
}

/// Marks a kind that is not in the pattern.
const OTHER: u8 = u8::MAX;

impl VariantTable {
    /// Takes the table from `tables`, if later boards may have the same `target`, or else builds it.
    pub fn new(
        grid: &Grid,
        pattern: KindPattern,
        target: &Target,
        tables: Option<&Tables>,
        run: &Run,
    ) -> Result<Self, Limit> {
        let (mut digit_of, mut strides, mut entries) = ([OTHER; MAX_OPEN], Vec::new(), 1);
        for (digit, &kind) in (0..).zip(&pattern.kinds) {
            digit_of[kind] = digit;
            strides.push(entries);
            entries *= digits(grid, kind) as usize;
        }
        let table = Self { pattern, digit_of, strides, values: Arc::new(Pages::zeroed(0)?) };
        let length = entries * size_of::<u32>();
        let build = || {
            let mut values = Pages::zeroed(length)?;
            table.fill(grid, target, values.items_mut(), run)?;
            values.items_mut::<u32>().iter_mut().for_each(|value| *value = value.to_le());
            Ok(values)
        };
        let values = match tables {
            None => Arc::new(run.preparing(build)?),
            Some(tables) => tables.for_a_search(false, run, |run| {
                let is_stored = price::VARIANT_ENTRY * entries as u64 > budget::UNSTORED_TABLES;
                let (key, loader) =
                    (table.key(grid, target), Loader::new(tables, is_stored, true, run));
                loader.fetch(|loader| loader.content(key, Some(length), build))
            })?,
        };
        Ok(Self { values, ..table })
    }

    /// Names the table by all that [`VariantTable::fill`] reads.
    fn key(&self, grid: &Grid, target: &Target) -> TableKey {
        let rules = [grid.len() as u64, grid.by_runs.into(), self.pattern.other_cost.into()];
        let neighbour = |edge: usize| grid.neighbour(edge / 4, edge % 4).unwrap_or(MAX_OPEN) as u64;
        let kinds = self.pattern.kinds.iter().flat_map(|&kind| {
            let (count, (may, must)) = (grid.variant.kinds[kind].count, target[kind]);
            [count.into(), grid.costs[kind].into(), may, must]
        });
        let definition = rules.into_iter().chain((0..4 * grid.len()).map(neighbour)).chain(kinds);
        TableKey::of_a_variant(grid.variant.geometry.size, "costs", definition)
    }

    /// Runs Dijkstra's algorithm from the target, since every step can be taken back at the same cost.
    fn fill(
        &self,
        grid: &Grid,
        target: &Target,
        values: &mut [u32],
        run: &Run,
    ) -> Result<(), Limit> {
        let (kinds, all) = (&self.pattern.kinds, CellSet::MAX >> (MAX_OPEN - grid.len()));
        let sets_of = |&kind: &usize| subsets(all, grid.variant.kinds[kind].count);
        let sets: Vec<Vec<CellSet>> = kinds.iter().map(sets_of).collect();
        let ends = self.ends(grid, target);
        ends.iter().for_each(|&index| values[index as usize] = !0);
        let (mut waiting, mut done) = (BTreeMap::from([(0u32, ends)]), 0u32);
        while let Some((value, mut indices)) = waiting.pop_first() {
            // A value that is capped is still a consistent lower bound.
            let plus = |cost: u32| value.saturating_add(cost).min(NEVER - 1);
            // Only one cost for each digit occurs, so new entries are gathered by digit before they
            // join the queue.
            let mut dearer: [Vec<u32>; MAX_DIGITS + 1] = Default::default();
            while let Some(index) = indices.pop() {
                done += 1;
                if done % 65536 == 0 {
                    run.check()?;
                }
                if !values[index as usize] < value {
                    continue;
                }
                let (mut placing, mut rest, mut digit_on) = ([0; _], index, [0; MAX_OPEN]);
                for (digit, sets) in sets.iter().enumerate() {
                    placing[digit] = sets[(rest % sets.len() as u32) as usize];
                    rest /= sets.len() as u32;
                    members(placing[digit]).for_each(|cell| digit_on[cell] = digit as u8);
                }
                grid.steps(placing[0], |step| {
                    let digit = |cell: usize| Some(digit_on[cell]).filter(|&digit| digit > 0);
                    let next = self.index_after(grid, &placing, index as usize, step, digit);
                    let moved = usize::from(digit_on[usize::from(step.to)]);
                    let cost = self.cost(grid, moved);
                    if plus(cost) < !values[next] {
                        values[next] = !plus(cost);
                        if cost == 0 { &mut indices } else { &mut dearer[moved] }.push(next as u32);
                    }
                });
            }
            for (digit, mut indices) in dearer.into_iter().enumerate().filter(|it| !it.1.is_empty())
            {
                waiting.entry(plus(self.cost(grid, digit))).or_default().append(&mut indices);
            }
        }
        Ok(())
    }

    /// The cost of sliding a tile that has this digit. No tile has the blanks' digit, so that one
    /// stands for the tiles outside the pattern.
    #[inline(always)]
    fn cost(&self, grid: &Grid, digit: usize) -> u32 {
        if digit == 0 { self.pattern.other_cost } else { grid.costs[self.pattern.kinds[digit]] }
    }

    /// The indices of the placings that meet `target`.
    fn ends(&self, grid: &Grid, target: &Target) -> Vec<u32> {
        let mut ends: Vec<(CellSet, usize)> = vec![(0, 0)];
        for (&kind, stride) in self.pattern.kinds.iter().zip(&self.strides) {
            let ((may, must), count) = (target[kind], grid.variant.kinds[kind].count);
            let sets = subsets(may & !must, count - must.count_ones());
            let extended = |&(taken, index): &(CellSet, usize)| {
                let free = sets.iter().map(|set| set | must).filter(move |set| set & taken == 0);
                free.map(move |set| (taken | set, index + rank(set) * stride))
            };
            ends = ends.iter().flat_map(extended).collect();
        }
        ends.into_iter().map(|(_, index)| index as u32).collect()
    }

    /// The pattern's placing and its index, given the cells of every kind.
    #[inline]
    pub fn locate(&self, cells_of: &[CellSet; MAX_OPEN]) -> (Placing, usize) {
        let (mut placing, mut index) = ([0; _], 0);
        for ((set, &kind), stride) in placing.iter_mut().zip(&self.pattern.kinds).zip(&self.strides)
        {
            *set = cells_of[kind % MAX_OPEN];
            index += rank(*set) * stride;
        }
        (placing, index)
    }

    #[inline(always)]
    pub fn digit(&self, kind: u8) -> Option<u8> {
        Some(self.digit_of[usize::from(kind) % MAX_OPEN]).filter(|&digit| digit != OTHER)
    }

    /// The index after `step`. `digit_on` says which of the pattern's tiles stands on a cell.
    #[inline(always)]
    pub fn index_after(
        &self,
        grid: &Grid,
        placing: &Placing,
        mut index: usize,
        step: Step,
        digit_on: impl Fn(usize) -> Option<u8>,
    ) -> usize {
        let mut placing = *placing;
        let mut shift = |digit: usize, from: usize, to: usize| {
            let (set, stride) = (&mut placing[digit % MAX_DIGITS], self.strides[digit]);
            index -= rank(*set) * stride;
            *set ^= 1 << from | 1 << to;
            index += rank(*set) * stride;
        };
        shift(0, step.from.into(), step.to.into());
        grid.slides(step, |from, to| {
            digit_on(from).into_iter().for_each(|it| shift(it.into(), from, to))
        });
        index
    }

    #[inline(always)]
    pub fn value(&self, index: usize) -> u32 {
        !u32::from_le(self.values.items::<u32>()[index])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::problem::{Costs, Metric, Variant};

    /// Users keep these files, so other content for the same definition needs another name.
    #[test]
    fn the_name_and_the_content_of_a_stored_table_are_pinned() {
        let (start, goal) =
            ("2 1 1/3 = 2/0 3 1".parse().unwrap(), "1 1 1/2 = 2/3 3 0".parse().unwrap());
        let costs = Costs { metric: Metric::Heavy, ..Costs::default() };
        let variant = Variant::new(&start, &goal, &costs).unwrap();
        let (grid, run) = (Grid::new(&variant).unwrap(), Run::new(&(), 1 << 20, 1));
        let pattern = KindPattern { kinds: vec![0, 2], other_cost: 1 };
        let table = VariantTable::new(&grid, pattern, &grid.goal, None, &run).unwrap();
        let hash = twox_hash::XxHash3_64::oneshot(table.values.bytes());
        assert_eq!(
            format!("{} {hash:x}", table.key(&grid, &grid.goal).file_name()),
            "3x3-variant-0fd1573df5bde0971eea3e7f1091f37d.v1.table 22576d2960cf6d45"
        );
    }
}
