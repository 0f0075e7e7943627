//! Simulated annealing (Kirkpatrick, Gelatt and Vecchi 1983): try a random step. Take it unless it
//! raises h, and sometimes even then.
//!
//! A step that raises h by d is taken with the chance p to the power d, which textbooks write as
//! exp(−d / T). As p falls to 0 the search *cools*: at first it can leave any local minimum, and at
//! last it only goes down. It takes any domain, and guarantees nothing. By default it undoes
//! its previous step only in a dead end, and its answer is the whole walk.
//!
//! A *domain* is a state space, given by the `Domain` trait.

use super::domain::{Domain, SearchResult};
use super::space::Space;
use crate::Limit;
use crate::model::board::Random;
use crate::runtime::Origin;

/// The steps that are tried at the default effort, and p at the first of them.
const TRIALS: f64 = 1_000_000.0;
const FIRST_CHANCE: f64 = 0.2;

pub(super) fn search<D: Domain>(space: &mut Space<D>, mut random: Random) -> SearchResult<D::Step> {
    let trials = (TRIALS * space.run.effort.unwrap_or(1.0)).ceil() as u64;
    let (mut path, mut memo, mut g) = (Vec::new(), space.start, 0);
    let mut id = space.record_root(Origin::Start(None));
    for trial in 0..trials {
        let mut steps = Vec::from_iter(space.expand(&memo, path.last().copied(), id)?);
        if steps.is_empty() {
            // In a dead end there is no way but back.
            steps.extend(space.domain.steps(space.key.as_ref(), &memo, None));
        }
        let &step = steps.get(random.below(steps.len())).ok_or(Limit::Stuck)?;
        let (child_g, child) = (space.g_after(&memo, g, step), space.take(&memo, step));
        let child_id = space.record_child(id, step, child_g, D::estimate(&child), false);

        let chance = FIRST_CHANCE * (trials - trial) as f64 / trials as f64;
        let rise = D::estimate(&child).saturating_sub(D::estimate(&memo));
        if !is_accepted(rise as f64 / D::UNIT as f64, chance, &mut random) {
            space.undo(&child, step);
            continue;
        }
        (memo, g, id) = (child, child_g, child_id);
        space.record_taken(id);
        space.budget.reserve(&mut path, 1)?;
        path.push(step);
        space.hold(1, g);
        if space.is_at_goal() {
            return Ok(Some(path));
        }
    }
    Err(Limit::Stuck)
}

/// True with the probability `chance` to the power `rise`. The whole part of the power is drawn
/// factor by factor, which unlike `powf` gives the same on every machine.
fn is_accepted(rise: f64, chance: f64, random: &mut Random) -> bool {
    (0..rise as u64).all(|_| random.fraction() < chance)
        && (rise.fract() == 0.0 || random.fraction() < chance.powf(rise.fract()))
}
