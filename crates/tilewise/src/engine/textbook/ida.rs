//! Iterative-deepening A* (Korf 1985): depth-first searches under a rising bound on f = g + h.
//!
//! It takes any domain. Each search cuts a path off where f exceeds the bound, and the least f that
//! did is the next bound. If h never overestimates, the bound never passes the least cost, so the first
//! solution found is cheapest. Only the current path is held; the price is that states are visited again
//! and again. Where steps form a cycle and no goal can be reached, only a limit ends the search.
//!
//! Plain iterative deepening is the same search with an estimate of 1 for all but a goal: the states
//! at the bound are generated and tested, and not expanded.
//!
//! A *domain* is a state space, given by the `Domain` trait. A *memo* is what a node caches beside
//! its state, such as its h.

use super::domain::{Cost, Domain, SearchResult};
use super::space::{RecordId, Space};
use super::weight::Weight;
use crate::runtime::Origin;

/// A state on the current path, and the steps from it that are still to be tried.
struct PathEntry<D: Domain> {
    /// The step that led here. The start has none.
    step: Option<D::Step>,
    g: Cost,
    memo: D::Memo,
    untried: D::Steps,
    id: RecordId,
}

/// The start must not be a goal. With a weight W above 1, f = g + W × h, and the answer costs at
/// most W times the least. For a state that is not a goal, h is raised to at least `least_h`.
pub(super) fn search<D: Domain>(
    space: &mut Space<D>,
    weight: Weight,
    least_h: Cost,
) -> SearchResult<D::Step> {
    // The loop is compiled twice, so that recording the search tree costs nothing unless the caller
    // asked for it.
    let search = if space.search.record.is_some() { deepen::<D, true> } else { deepen::<D, false> };
    search(space, weight, least_h)
}

fn deepen<D: Domain, const IS_RECORDED: bool>(
    space: &mut Space<D>,
    weight: Weight,
    least_h: Cost,
) -> SearchResult<D::Step> {
    let start = space.start;
    let mut bound = weight.bound(weight.priority(0, D::estimate(&start).max(least_h)), D::UNIT);
    // The path is a vector, because a weight or a bad heuristic can make it too long for recursion.
    let mut path: Vec<PathEntry<D>> = Vec::new();
    loop {
        // The least f, and the least g + h, among the states that this iteration cut off.
        let (mut least_f, mut least_total) = (u64::MAX, u64::MAX);
        space.budget.reserve(&mut path, 1)?;
        let id = space.record_root(Origin::Start(Some(bound / D::UNIT)));
        let untried = space.expand(&start, None, id)?;
        path.push(PathEntry { step: None, g: 0, memo: start, untried, id });

        while let (held, Some(entry)) = (path.len(), path.last_mut()) {
            let Some(step) = entry.untried.next() else {
                if let Some(step) = entry.step {
                    space.undo(&entry.memo, step);
                }
                path.pop();
                continue;
            };
            let g = space.g_after(&entry.memo, entry.g, step);
            let memo = space.take(&entry.memo, step);
            let h = D::estimate(&memo);
            let id = if IS_RECORDED { space.record_child(entry.id, step, g, h, false) } else { 0 };
            let is_goal = h == 0 && space.is_at_goal();
            let h = if is_goal { 0 } else { h.max(least_h) };
            let f = weight.priority(g, h);
            space.hold(held + 1, g);
            if IS_RECORDED && f <= bound {
                space.record_taken(id);
            }
            if f > bound {
                least_f = least_f.min(f);
                least_total = least_total.min(g + h);
                space.undo(&memo, step);
            } else if is_goal {
                let steps = path.iter().filter_map(|entry| entry.step);
                return Ok(Some(steps.chain([step]).collect()));
            } else {
                space.budget.reserve(&mut path, 1)?;
                let untried = space.expand(&memo, Some(step), id)?;
                path.push(PathEntry { step: Some(step), g, memo, untried, id });
            }
        }
        if least_f == u64::MAX {
            return Ok(None); // Nothing was cut off, so every reachable state was seen.
        }
        // Every solution passes through one of those states.
        space.prove(least_total);
        bound = weight.bound(least_f, D::UNIT);
    }
}
