//! Runs BAE* (Sadhukhan, 2013) in instalments of work, on a variant of up to 64 open cells. Each
//! instalment raises a proven lower bound on the cost, and the last finds a cheapest solution.
//!
//! An instalment resumes the search where it stopped, unless its work pays for far larger pattern
//! databases. Then the search starts afresh with those. Their size depends only on the work and the
//! limits, never on which tables exist already, so the answer does not depend on earlier boards.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. The *open* cells are those without a wall. An *end* is one direction of the
//! search. A *view* is one sum of pattern databases, and a *tier* is the views of both ends at one
//! table size.

use super::search::{Bae, SearchEnd};
use crate::Limit;
use crate::model::problem::grid::{Grid, Kinds, Target};
use crate::pdb::Tables;
use crate::pdb::variant::{self, PatternSum, VariantHeuristic};
use crate::runtime::work::{Work, price};
use crate::runtime::{Incumbent, Pages, Run};

/// The largest table has up to 2 to this power entries.
const MOST_ENTRY_BITS: u32 = 28;

/// The bytes for each entry of a table, and for its share of the queue that a build holds beside
/// it.
const ENTRY_BYTES: u64 = 4;
const QUEUE_BYTES: u64 = 2;

/// A goal with more arrangements is searched for from the start alone.
const MOST_GOALS: usize = 1 << 12;

/// For each end of the search, the sums of patterns whose maximum is its heuristic.
type ViewsOfEnds = Vec<Vec<PatternSum>>;

/// The total size of the tables for both ends.
#[derive(Clone, Copy)]
struct TableSizes {
    entries: u64,
    bytes: u64,
}

pub(crate) struct BaeProver<'a> {
    grid: &'a Grid<'a>,
    tables: &'a Tables,
    /// For each end that is searched from: its arrangements, and the target that it has to reach.
    ends: Vec<(Vec<Kinds>, Target)>,
    /// The search so far, and the size of its tables.
    search: Option<(Bae<'a>, TableSizes)>,
}

impl<'a> BaeProver<'a> {
    pub fn new(grid: &'a Grid, tables: &'a Tables) -> Self {
        Self { grid, tables, ends: Vec::new(), search: None }
    }

    /// The memory that it keeps between two instalments.
    pub fn bytes_held(&self) -> u64 {
        self.search.as_ref().map_or(0, |(bae, sizes)| bae.bytes_held() + sizes.bytes)
    }

    /// Works on the proof of `incumbent` for about the given `work`, within `memory` bytes.
    pub fn prove<'i: 'a>(
        &mut self,
        incumbent: &mut Incumbent<'i>,
        work: Work,
        memory: u64,
    ) -> Result<(), Limit> {
        self.advance(work, memory, incumbent.run, |bae, nodes| {
            incumbent.take(bae.search(incumbent.cost(), nodes))
        })
    }

    pub fn into_search(self) -> Option<Bae<'a>> {
        self.search.map(|(bae, _)| bae)
    }

    /// Calls `search` with the search and the number of nodes that `work` pays for. If half of that
    /// work builds far larger tables, the search is first restarted with them. It fails with
    /// `Limit::Memory` only if the limits would not allow far larger tables with more work either.
    pub fn advance(
        &mut self,
        work: Work,
        memory: u64,
        run: &'a Run<'a>,
        search: impl FnOnce(&mut Bae<'a>, u64) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let grid = self.grid;
        if self.ends.is_empty() {
            self.ends.push((vec![grid.start], grid.goal.clone()));
            self.ends.extend(grid.goals(MOST_GOALS).map(|goals| (goals, grid.only(&grid.start))));
        }
        let in_time = run.time_to_spend().map_or(work, Work::in_time).min(work);
        let (tier, sizes) = self.tier(in_time / 2 / price::VARIANT_ENTRY, memory / 2);
        let is_far_better = |sizes: TableSizes, than: TableSizes| sizes.entries > 4 * than.entries;
        let (mut bae, sizes) = match self.search.take().filter(|it| !is_far_better(sizes, it.1)) {
            Some(search) => search,
            None => {
                let mut ends = Vec::new();
                for ((roots, target), views) in self.ends.iter().zip(tier) {
                    // Only the forward end's tables go into the shared store. They lead to the
                    // goal, which other boards share, while the backward end's lead to this board's
                    // start.
                    let tables = ends.is_empty().then_some(self.tables);
                    let heuristic = VariantHeuristic::new(grid, &views, target, tables, run)?;
                    ends.push(SearchEnd { roots: roots.clone(), heuristic });
                }
                (Bae::new(grid, ends, memory.saturating_sub(sizes.bytes), run), sizes)
            }
        };
        let outcome = search(&mut bae, work / price::VARIANT_NODE);
        match outcome {
            Ok(()) | Err(Limit::Work) => self.search = Some((bae, sizes)),
            Err(Limit::Memory)
                if in_time == work && is_far_better(self.tier(u64::MAX, memory / 2).1, sizes) =>
            {
                return Err(Limit::Work);
            }
            _ => {}
        }
        outcome
    }

    /// The largest patterns for both ends whose tables have no more than `most` entries in all, and
    /// fit in `bytes`.
    fn tier(&self, most: u64, bytes: u64) -> (ViewsOfEnds, TableSizes) {
        let tier = |each: u64| {
            let views = |(_, target): &(_, Target)| variant::views(self.grid, target, each);
            let tier: ViewsOfEnds = self.ends.iter().map(views).collect();
            let tables = tier.iter().flatten().flatten().map(|it| it.entries(self.grid));
            let bytes = |entries| Pages::bytes_for(ENTRY_BYTES * entries) + QUEUE_BYTES * entries;
            let sizes =
                TableSizes { entries: tables.clone().sum(), bytes: tables.map(bytes).sum() };
            (tier, sizes)
        };
        let most = most.min(bytes / (ENTRY_BYTES + QUEUE_BYTES));
        let bits = 0..most.max(1).ilog2().min(MOST_ENTRY_BITS + 1);
        let fits =
            |(_, sizes): &(ViewsOfEnds, TableSizes)| sizes.entries <= most && sizes.bytes <= bytes;
        bits.rev().map(|bits| tier(1 << bits)).find(fits).unwrap_or_else(|| tier(0))
    }
}
