//! A proof for any variant of up to 64 open cells, with tables that grow with the work.

use super::search::{Bae, SearchEnd};
use crate::Limit;
use crate::model::problem::grid::{Grid, Kinds, Target};
use crate::pdb::variant::heuristic::VariantHeuristic;
use crate::pdb::variant::patterns::{self, PatternSum};
use crate::runtime::work::{Work, price};
use crate::runtime::{Incumbent, Pages, Run};

/// The largest table has up to 2 to this power entries.
const MOST_ENTRY_BITS: u32 = 28;

/// For each entry of a table, and for the queue that a build holds beside it.
const ENTRY_BYTES: u64 = 4;
const QUEUE_BYTES: u64 = 2;

/// A goal with more arrangements is searched for from the start alone.
const MOST_GOALS: usize = 1 << 12;

/// The views of each end.
type Tier = Vec<Vec<PatternSum>>;

/// What the tables of a tier come to.
#[derive(Clone, Copy)]
struct Bulk {
    entries: u64,
    bytes: u64,
}

pub(crate) struct BaeProver<'a> {
    grid: &'a Grid<'a>,
    /// For each end that is searched from: its arrangements, and the target that it aims at.
    ends: Vec<(Vec<Kinds>, Target)>,
    /// The search so far, and its tables.
    search: Option<(Bae<'a>, Bulk)>,
}

impl<'a> BaeProver<'a> {
    pub fn new(grid: &'a Grid) -> Self {
        Self { grid, ends: Vec::new(), search: None }
    }

    /// The memory that it keeps between two turns.
    pub fn bytes_held(&self) -> u64 {
        self.search.as_ref().map_or(0, |(bae, bulk)| bae.bytes_held() + bulk.bytes)
    }

    /// Works on the proof of `incumbent` for about so much `work`, in so many bytes of `memory`.
    pub fn prove<'i: 'a>(
        &mut self,
        incumbent: &mut Incumbent<'i>,
        work: Work,
        memory: u64,
    ) -> Result<(), Limit> {
        self.take_a_turn(work, memory, incumbent.run, |bae, nodes| {
            incumbent.take(bae.search(incumbent.cost(), nodes))
        })
    }

    pub fn into_search(self) -> Option<Bae<'a>> {
        self.search.map(|(bae, _)| bae)
    }

    /// Has `search` go on for the nodes of about so much `work`: afresh, if half as much builds far
    /// better tables. It fails for lack of memory only if no more work would bring any.
    pub fn take_a_turn(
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
        let (tier, bulk) = self.tier(in_time / 2 / price::VARIANT_ENTRY, memory / 2);
        let is_far_better = |bulk: Bulk, than: Bulk| bulk.entries > 4 * than.entries;
        let (mut bae, bulk) = match self.search.take().filter(|it| !is_far_better(bulk, it.1)) {
            Some(search) => search,
            None => {
                let end = |((roots, target), views): (&(Vec<Kinds>, Target), Vec<PatternSum>)| {
                    Ok(SearchEnd {
                        roots: roots.clone(),
                        estimate: VariantHeuristic::new(grid, &views, target, run)?,
                    })
                };
                let ends = run
                    .preparing(|| self.ends.iter().zip(tier).map(end).collect::<Result<_, _>>())?;
                (Bae::new(grid, ends, memory.saturating_sub(bulk.bytes), run), bulk)
            }
        };
        let outcome = search(&mut bae, work / price::VARIANT_NODE);
        match outcome {
            Ok(()) | Err(Limit::Work) => self.search = Some((bae, bulk)),
            Err(Limit::Memory)
                if in_time == work && is_far_better(self.tier(u64::MAX, memory / 2).1, bulk) =>
            {
                return Err(Limit::Work);
            }
            _ => {}
        }
        outcome
    }

    /// The largest patterns for each end that have at `most` so many entries, and fit in `bytes`.
    fn tier(&self, most: u64, bytes: u64) -> (Tier, Bulk) {
        let tier = |each: u64| {
            let views = |(_, target): &(_, Target)| patterns::views(self.grid, target, each);
            let tier: Tier = self.ends.iter().map(views).collect();
            let tables = tier.iter().flatten().flatten().map(|it| it.entries(self.grid));
            let bytes = |entries| Pages::bytes_for(ENTRY_BYTES * entries) + QUEUE_BYTES * entries;
            let bulk = Bulk { entries: tables.clone().sum(), bytes: tables.map(bytes).sum() };
            (tier, bulk)
        };
        let most = most.min(bytes / (ENTRY_BYTES + QUEUE_BYTES));
        let bits = 0..most.max(1).ilog2().min(MOST_ENTRY_BITS + 1);
        let fits = |(_, bulk): &(Tier, Bulk)| bulk.entries <= most && bulk.bytes <= bytes;
        bits.rev().map(|bits| tier(1 << bits)).find(fits).unwrap_or_else(|| tier(0))
    }
}
