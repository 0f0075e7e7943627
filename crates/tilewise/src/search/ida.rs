//! Iterative-deepening A* (Korf, 1985): depth-first searches under a rising bound on f = g + h.
//!
//! Each search turns back where f exceeds the bound, and the least f that did is the next bound.
//! So the bound never passes the shortest length, and the first solution found is shortest. Only
//! the current path is held; the price is that boards are visited again and again.

use super::Weight;
use super::packed::Packed;
use super::space::{Space, Spot, Steps};
use crate::heuristic::Incremental;
use crate::{Limit, Moves};

/// A board on the current path, and the moves from it that are still to be tried.
struct Frame<M> {
    spot: Spot<M>,
    untried: Steps,
}

/// With a weight W above 1, f = g + W × h, and the answer is at most W times the shortest.
pub(super) fn search<H: Incremental>(
    space: &mut Space<impl Packed, H>,
    weight: Weight,
) -> Result<Moves, Limit> {
    if space.is_at_goal() {
        return Ok(Moves::new());
    }
    let start = space.start;
    let mut bound = weight.priority(0, H::estimate(&start.memo));
    // A vector and not recursion, because a weight or a wild heuristic can make the path very long.
    let mut path = Vec::new();
    loop {
        // The least f, and the least g + h, among the boards where this search turned back.
        let (mut least_f, mut least_total) = (u64::MAX, u64::MAX);
        space.budget.reserve(&mut path, 1)?;
        path.push(Frame { spot: start, untried: space.expand(&start)? });

        while let (g, Some(frame)) = (path.len() as u32, path.last_mut()) {
            let Some(step) = frame.untried.next() else {
                space.undo(&frame.spot);
                path.pop();
                continue;
            };
            let child = space.slide(&frame.spot, step);
            let h = H::estimate(&child.memo);
            let f = weight.priority(g, h);
            space.hold(g as usize + 1, g);
            if f > bound {
                least_f = least_f.min(f);
                least_total = least_total.min(u64::from(g) + u64::from(h));
                space.undo(&child);
            } else if h == 0 && space.is_at_goal() {
                return Ok(path.iter().filter_map(|frame| frame.spot.step).chain([step]).collect());
            } else {
                space.budget.reserve(&mut path, 1)?;
                path.push(Frame { spot: child, untried: space.expand(&child)? });
            }
        }
        // Every solution passes through one of those boards.
        space.prove(least_total);
        bound = least_f;
    }
}
