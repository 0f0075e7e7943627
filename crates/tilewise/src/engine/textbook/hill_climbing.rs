//! Steepest-descent hill climbing: take the step that lowers h most, for as long as one does.
//!
//! It takes any domain, and guarantees nothing. It holds one state and never goes back, so it is stuck
//! in the first local minimum of h. A sliding puzzle has those nearly everywhere.
//!
//! A *domain* is a state space, given by the `Domain` trait.

use super::domain::{Domain, SearchResult};
use super::space::Space;
use crate::Limit;
use crate::runtime::Origin;

pub(super) fn search<D: Domain>(space: &mut Space<D>) -> SearchResult<D::Step> {
    let (mut path, mut memo, mut g) = (Vec::new(), space.start, 0);
    let mut id = space.record_root(Origin::Start(None));
    while !space.is_at_goal() {
        let (mut best, mut least_h) = (None, D::estimate(&memo));
        for step in space.expand(&memo, path.last().copied(), id)? {
            let (child_g, child) = (space.g_after(&memo, g, step), space.take(&memo, step));
            let h = D::estimate(&child);
            let child_id = space.record_child(id, step, child_g, h, false);
            // A state next to the goal may have h = 0 already, so a goal counts without lowering h.
            if h < least_h || h == 0 && space.is_at_goal() {
                (best, least_h) = (Some((step, child_g, child, child_id)), h);
            }
            space.undo(&child, step);
        }
        let (step, child_g, child, child_id) = best.ok_or(Limit::Stuck)?;
        space.domain.take(space.key.as_mut(), &memo, step);
        (memo, g, id) = (child, child_g, child_id);
        space.record_taken(id);
        space.budget.reserve(&mut path, 1)?;
        path.push(step);
        space.hold(1, g);
    }
    Ok(Some(path))
}
