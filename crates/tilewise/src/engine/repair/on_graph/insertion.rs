//! Completes a plan by inserting 3-cycles and double swaps, each of which brings tiles home.
//!
//! Each is inserted with the [`setup`](super::setup) that takes its tiles to the right cells. In a
//! corridor a tile advances one cell for each lap of the blank, so tiles that are far apart may be too
//! hard to gather. Then one pair is swapped anyway, together with any other that is nearer to the rest.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

use rustc_hash::FxHashSet;

use super::commutator::Effect;
use super::gap::{Gap, PieceId};
use super::plan::SplitPlan;
use super::setup::{Inserter, Wanted, estimate};
use crate::Limit;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};

/// The most permutations that one search starts from, and the most tiles that are considered for them.
const CHOICES: usize = 12;
const TILES: usize = 64;

/// A search gives up after so many states at first. Whenever a failure leaves the tiles no nearer to
/// each other, it gets twice as many, up to the most.
const FEWEST_STATES: u64 = 1 << 16;
const MOST_STATES: u64 = 1 << 21;
const MOST_FAILURES: u32 = 8;

/// What each step between a new swap and the other tiles counts at first. It doubles likewise.
const PER_STEP: usize = 16;

/// Brings all tiles home, unless they cannot be gathered or the region's work reaches the `deadline`.
/// It searches on for cheaper setups with about the given `work`. The sides must be joined.
pub(super) fn complete(
    plan: &mut SplitPlan,
    work: Work,
    deadline: Work,
    run: &Run,
) -> Result<(), Limit> {
    let (region, states) =
        (plan.gap.region, work / (price::GRAPH_STATE * (plan.gap.misplaced as u64 + 1)));
    let mut inserter = Inserter::new(states, deadline, run);
    let (usual, mut failures, mut least) = (states.max(FEWEST_STATES), 0, u32::MAX);
    while plan.gap.misplaced > 0 && region.spent() < deadline && failures <= MOST_FAILURES {
        plan.open_at(plan.len() / 2);
        let (gap, choices) = (&plan.gap, choices(&plan.gap));
        let Some(&first) = choices.first() else { break };
        let (Effect::Turn([a, b, c]) | Effect::Swaps([[a, b], [c, _]])) = first;
        let swap =
            Wanted::Swap { pair: [a, b], end: gap.place(0, c), per_step: PER_STEP << failures };
        let (width, most) = (width(gap, first), (usual << failures).min(MOST_STATES));
        if inserter.insert(plan, &Wanted::Any(choices), most)? {
            (failures, least) = (0, u32::MAX);
        } else if inserter.insert(plan, &swap, most)? && width < least {
            least = width;
        } else {
            failures += 1;
        }
        plan.rematch();
    }
    Ok(())
}

fn width(gap: &Gap, tiles: Effect) -> u32 {
    estimate(gap.region, tiles.map(|tile| gap.place(0, tile))).0
}

/// Permutations of tiles that bring some home, those whose tiles are nearest together first.
fn choices(gap: &Gap) -> Vec<Effect> {
    // This is the tile that stands where `tile` belongs.
    let next = |tile: PieceId| gap.pieces[0][usize::from(gap.place(1, tile))];
    let pairs = Vec::from_iter(gap.misplaced_tiles().take(TILES).map(|tile| [tile, next(tile)]));
    let mut all = Vec::new();
    for &[a, b] in &pairs {
        all.extend((next(b) != a).then(|| Effect::Turn([a, b, next(b)])));
        let others =
            pairs.iter().filter(|other| other[0] > a && !other.contains(&b) && other[1] != a);
        all.extend(others.map(|&other| Effect::Swaps([[a, b], other])));
    }
    // Two tiles that have only changed places may also be turned or swapped with identical ones.
    for &[a, b] in
        pairs.iter().filter(|&&[a, b]| next(b) == a && !gap.groups.is_empty()).take(CHOICES)
    {
        let cells = gap.region.nearest(gap.place(0, a)).filter(|&cell| gap.has_tile(0, cell));
        let near = cells.map(|cell| gap.pieces[0][usize::from(cell)]);
        let near = Vec::from_iter(near.filter(|&it| gap.place(0, it) == gap.place(1, it)));
        let twin = |like: PieceId| {
            near.iter().copied().find(|&it| it != like && gap.group(it) == gap.group(like))
        };
        all.extend(twin(b).map(|twin| Effect::Turn([a, b, twin])));
        let mut groups = FxHashSet::default();
        let second = near.iter().copied().find(|&it| !groups.insert(gap.group(it)));
        all.extend(second.and_then(|it| Some(Effect::Swaps([[a, b], [it, twin(it)?]]))));
    }
    gap.region.charge(price::GRAPH_SLIDE * all.len() as u64);
    all.sort_by_cached_key(|&tiles| (width(gap, tiles), tiles.map(|tile| tile)));
    all.dedup_by_key(|tiles| tiles.map(|tile| tile));
    all.truncate(CHOICES);
    all
}
