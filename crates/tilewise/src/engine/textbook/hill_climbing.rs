//! Hill climbing: take the step that lowers h most, for as long as one does.
//!
//! It holds one state and never goes back, so it is stuck wherever every step makes h no better.
//! On a sliding puzzle that is nearly everywhere.

use super::domain::{Domain, SearchResult};
use super::space::Space;
use crate::Limit;
use crate::runtime::Origin;

pub(super) fn search<D: Domain>(space: &mut Space<D>) -> SearchResult<D::Step> {
    let (mut path, mut memo, mut g) = (Vec::new(), space.start, 0);
    let mut drawn = space.sketch_root(Origin::Start(None));
    while !space.is_at_goal() {
        let (mut best, mut least_h) = (None, D::estimate(&memo));
        for step in space.expand(&memo, path.last().copied(), drawn)? {
            let (child_g, child) = (space.g_after(&memo, g, step), space.take(&memo, step));
            let h = D::estimate(&child);
            let child_drawn = space.sketch_child(drawn, step, child_g, h, false);
            // Beside the goal, h may be 0 already.
            if h < least_h || h == 0 && space.is_at_goal() {
                (best, least_h) = (Some((step, child_g, child, child_drawn)), h);
            }
            space.undo(&child, step);
        }
        let (step, child_g, child, child_drawn) = best.ok_or(Limit::Stuck)?;
        space.domain.take(space.key.as_mut(), &memo, step);
        (memo, g, drawn) = (child, child_g, child_drawn);
        space.budget.reserve(&mut path, 1)?;
        path.push(step);
        space.hold(1, g);
    }
    Ok(Some(path))
}
