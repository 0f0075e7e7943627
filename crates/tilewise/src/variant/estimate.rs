//! A consistent estimate of the cost to a target: the largest of a sum of tables, and of some
//! tables that stand alone.

use super::grid::{Grid, Kinds, MAX_OPEN, Set, Step, Target};
use super::patterns::Patterns;
use super::table::{NEVER, Placing, Table};
use crate::Limit;
use crate::run::Run;

pub(super) struct Estimate {
    /// First those whose values add up.
    tables: Vec<Table>,
    added: usize,
    /// For a kind in none of the tables that add up: its cost from each cell to its nearest end.
    ways: Vec<[u32; MAX_OPEN]>,
    /// The arrangement that was read last: for each table its placing, index and value, and the sum.
    read: Vec<(Placing, usize, u32)>,
    sum: u64,
}

impl Estimate {
    pub fn new(
        grid: &Grid,
        patterns: &Patterns,
        target: &Target,
        run: &Run,
    ) -> Result<Self, Limit> {
        let all = patterns.added.iter().chain(&patterns.whole);
        let tables = all.map(|pattern| Table::new(grid, pattern.clone(), target, run));
        let ways = |kind: usize| {
            let is_in_a_table = patterns.added.iter().any(|it| it.kinds.contains(&kind));
            let cost = if is_in_a_table || grid.by_runs { 0 } else { grid.costs[kind] };
            let way = |cell| cost * u32::from(grid.distance(cell, target[kind].0));
            std::array::from_fn(|cell| if cell < grid.len() && cost > 0 { way(cell) } else { 0 })
        };
        Ok(Self {
            tables: tables.collect::<Result<_, _>>()?,
            added: patterns.added.len(),
            ways: (0..target.len()).map(ways).collect(),
            read: Vec::new(),
            sum: 0,
        })
    }

    /// The estimate of an arrangement, which [`Estimate::after`] then starts from. `None` if it
    /// cannot reach the target.
    #[inline]
    pub fn read(&mut self, grid: &Grid, kinds: &Kinds) -> Option<u64> {
        let (mut cells_of, mut sum): ([Set; MAX_OPEN], u64) = ([0; _], 0);
        for (cell, &kind) in kinds[..grid.len()].iter().enumerate() {
            cells_of[usize::from(kind) % MAX_OPEN] |= 1 << cell;
            sum += u64::from(self.ways[usize::from(kind)][cell]);
        }
        self.read.clear();
        self.read.extend(self.tables.iter().map(|table| {
            let (placing, index) = table.locate(&cells_of);
            (placing, index, table.value(index))
        }));
        let values = self.read.iter().map(|&(.., value)| u64::from(value));
        self.sum = sum + values.clone().take(self.added).sum::<u64>();
        let is_stuck = values.clone().any(|value| value == u64::from(NEVER));
        (!is_stuck).then(|| values.skip(self.added).fold(self.sum, u64::max))
    }

    /// The estimate one `step` from the arrangement that was read last, which has these `kinds`.
    /// Steps can be taken back, so it can reach the target if that can.
    #[inline]
    pub fn after(&self, grid: &Grid, kinds: &Kinds, step: Step) -> u64 {
        let (kind, mut largest) = (kinds[usize::from(step.to)], 0);
        let ways = &self.ways[usize::from(kind)];
        let mut sum = self.sum + u64::from(ways[usize::from(step.from)])
            - u64::from(ways[usize::from(step.to)]);
        for (number, (table, (placing, index, before))) in
            self.tables.iter().zip(&self.read).enumerate()
        {
            // A slide that a table does not count leaves its value as it is.
            if number < self.added && table.digit(kind).is_none() {
                continue;
            }
            let index =
                table.index_after(grid, placing, *index, step, |cell| table.digit(kinds[cell]));
            let value = u64::from(table.value(index));
            match number < self.added {
                true => sum = sum + value - u64::from(*before),
                false => largest = largest.max(value),
            }
        }
        largest.max(sum)
    }
}
