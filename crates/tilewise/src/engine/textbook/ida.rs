//! Iterative-deepening A* (Korf, 1985): depth-first searches under a rising bound on f = g + h.
//!
//! Each search turns back where f exceeds the bound, and the least f that did is the next bound.
//! So the bound never passes the least cost, and the first solution found is cheapest. Only the
//! current path is held; the price is that states are visited again and again. Where steps lead in
//! a circle and no goal can be reached, only a limit ends it.
//!
//! Plain iterative deepening is the same search with an estimate of 1 for all but a goal: the states
//! at the bound are generated and tested, and not expanded.

use super::domain::{Cost, Domain, SearchResult};
use super::sketch::Drawn;
use super::space::Space;
use super::weight::Weight;
use crate::runtime::Origin;

/// A state on the current path, and the steps from it that are still to be tried.
struct PathEntry<D: Domain> {
    /// The step that led here. The start has none.
    step: Option<D::Step>,
    g: Cost,
    memo: D::Memo,
    untried: D::Steps,
    drawn: Drawn,
}

/// From a start that is no goal. With a weight W above 1, f = g + W × h, and the answer costs at
/// most W times the least. For a state that is no goal, h is at least `least_h`.
pub(super) fn search<D: Domain>(
    space: &mut Space<D>,
    weight: Weight,
    least_h: Cost,
) -> SearchResult<D::Step> {
    let start = space.start;
    let mut bound = weight.bound(weight.priority(0, D::estimate(&start).max(least_h)), D::UNIT);
    // A vector and not recursion, because a weight or a wild heuristic can make the path very long.
    let mut path: Vec<PathEntry<D>> = Vec::new();
    loop {
        // The least f, and the least g + h, among the states where this search turned back.
        let (mut least_f, mut least_total) = (u64::MAX, u64::MAX);
        space.budget.reserve(&mut path, 1)?;
        let drawn = space.sketch_root(Origin::Start(Some(bound / D::UNIT)));
        let untried = space.expand(&start, None, drawn)?;
        path.push(PathEntry { step: None, g: 0, memo: start, untried, drawn });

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
            let drawn = space.sketch_child(entry.drawn, step, g, D::estimate(&memo), false);
            let is_goal = D::estimate(&memo) == 0 && space.is_at_goal();
            let h = if is_goal { 0 } else { D::estimate(&memo).max(least_h) };
            let f = weight.priority(g, h);
            space.hold(held + 1, g);
            if f > bound {
                least_f = least_f.min(f);
                least_total = least_total.min(g + h);
                space.undo(&memo, step);
            } else if is_goal {
                let steps = path.iter().filter_map(|entry| entry.step);
                return Ok(Some(steps.chain([step]).collect()));
            } else {
                space.budget.reserve(&mut path, 1)?;
                let step = Some(step);
                path.push(PathEntry {
                    step,
                    g,
                    memo,
                    untried: space.expand(&memo, step, drawn)?,
                    drawn,
                });
            }
        }
        if least_f == u64::MAX {
            return Ok(None); // The bound held nothing back.
        }
        // Every solution passes through one of those states.
        space.prove(least_total);
        bound = weight.bound(least_f, D::UNIT);
    }
}
