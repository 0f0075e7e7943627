//! A consistent heuristic for a variant: the largest of several sums of pattern databases.

use super::patterns::PatternSum;
use super::table::{KindPattern, NEVER, Placing, VariantTable};
use crate::Limit;
use crate::model::cell_set::CellSet;
use crate::model::problem::grid::{Grid, Kinds, MAX_OPEN, Step, Target};
use crate::pdb::Tables;
use crate::runtime::Run;

pub(crate) struct VariantHeuristic(Vec<SumTables>);

/// The tables of one sum, and their values for the arrangement that was read last.
struct SumTables {
    tables: Vec<VariantTable>,
    /// For each kind, the table that counts its slides.
    owners: [u8; MAX_OPEN],
    /// For each kind that no table counts, its cost from each cell to the nearest cell of the
    /// target.
    distances: Vec<[u32; MAX_OPEN]>,
    /// For each table: the placing, its index and its value.
    read: Vec<(Placing, usize, u32)>,
    total: u64,
}

impl VariantHeuristic {
    /// Pass `tables` if later boards may have the same `target`, so that they can reuse its tables.
    pub fn new(
        grid: &Grid,
        views: &[PatternSum],
        target: &Target,
        tables: Option<&Tables>,
        run: &Run,
    ) -> Result<Self, Limit> {
        let sum = |view: &PatternSum| {
            let table = |it: &KindPattern| VariantTable::new(grid, it.clone(), target, tables, run);
            let tables = view.iter().map(table).collect::<Result<_, _>>()?;
            Ok(SumTables::new(grid, view, target, tables))
        };
        views.iter().map(sum).collect::<Result<_, _>>().map(Self)
    }

    /// The estimate of an arrangement, which [`VariantHeuristic::after`] then starts from. `None` if it
    /// cannot reach the target.
    #[inline]
    pub fn read(&mut self, grid: &Grid, kinds: &Kinds) -> Option<u64> {
        let mut cells_of: [CellSet; MAX_OPEN] = [0; _];
        for (cell, &kind) in kinds[..grid.len()].iter().enumerate() {
            cells_of[usize::from(kind) % MAX_OPEN] |= 1 << cell;
        }
        let mut largest = Some(0);
        for SumTables { tables, distances, read, total, .. } in &mut self.0 {
            for (table, read) in tables.iter().zip(&mut *read) {
                (read.0, read.1) = table.locate(&cells_of);
                read.2 = table.value(read.1);
            }
            let distance = |(cell, &kind): (usize, &u8)| {
                Some(u64::from(distances.get(usize::from(kind))?[cell]))
            };
            *total = kinds[..grid.len()].iter().enumerate().map_while(distance).sum();
            *total += read.iter().map(|read| u64::from(read.2)).sum::<u64>();
            largest = largest
                .filter(|_| read.iter().all(|read| read.2 != NEVER))
                .map(|it: u64| it.max(*total));
        }
        largest
    }

    /// The estimate one `step` from the arrangement that was read last, which has these `kinds`.
    /// Steps can be taken back, so it can reach the target if that can.
    #[inline]
    pub fn after(&self, grid: &Grid, kinds: &Kinds, step: Step) -> u64 {
        self.0.iter().map(|sum| sum.after(grid, kinds, step)).max().unwrap_or(0)
    }
}

impl SumTables {
    fn new(grid: &Grid, view: &PatternSum, target: &Target, tables: Vec<VariantTable>) -> Self {
        let owner = |kind| view.iter().position(|it| it.other_cost > 0 || it.kinds.contains(&kind));
        let distances = |kind: usize| {
            let cost = owner(kind).map_or(grid.costs[kind], |_| 0);
            let distance = |cell| cost * u32::from(grid.distance(cell, target[kind].0));
            std::array::from_fn(|cell| if cell < grid.len() { distance(cell) } else { 0 })
        };
        let has_distances = !grid.by_runs && (1..target.len()).any(|kind| owner(kind).is_none());
        Self {
            tables,
            owners: std::array::from_fn(|kind| owner(kind).map_or(u8::MAX, |table| table as u8)),
            distances: (0..target.len()).take_while(|_| has_distances).map(distances).collect(),
            read: vec![Default::default(); view.len()],
            total: 0,
        }
    }

    /// A slide that a table does not count leaves its value as it is.
    #[inline(always)]
    fn after(&self, grid: &Grid, kinds: &Kinds, step: Step) -> u64 {
        let (from, to) = (usize::from(step.to), usize::from(step.from));
        let (kind, owner) =
            (usize::from(kinds[from]), self.owners[usize::from(kinds[from])].into());
        let (before, after) = match self.tables.get::<usize>(owner) {
            Some(table) => {
                let ((placing, index, before), digit) =
                    (&self.read[owner], |cell| table.digit(kinds[cell]));
                (*before, table.value(table.index_after(grid, placing, *index, step, digit)))
            }
            None => self.distances.get(kind).map_or((0, 0), |it| (it[from], it[to])),
        };
        self.total + u64::from(after) - u64::from(before)
    }
}
