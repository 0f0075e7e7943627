//! Plan repair after the player has deviated from the plan.
//!
//! The plan then begins by taking the deviations back. A repair searches for a shorter way from the
//! current board to a board further along the plan, or to the goal itself, and splices it in.

use std::borrow::Cow;

use super::budget::Budget;
use super::plan::Plan;
use super::{Coach, Standing};
use crate::io::notation::after;
use crate::model::loops::without_loops;
use crate::model::problem::Problem;
use crate::runtime::Stopwatch;
use crate::runtime::work::{Work, budget};
use crate::{Arrangement, Failure, Observer, Options, Slides, Solution};

/// In a long plan, a repair replaces only the moves that take the deviations back, and so many more.
const FRONT: usize = 60;

/// The whole plan is made again once the player has deviated once for each so many of its moves.
const MOVES_PER_DEVIATION: usize = 1000;

/// No repair looks at more moves than this, since that alone would keep the player waiting.
const MOST_MOVES: usize = 30_000;

/// The record of a repair, which replaced the slides `removed` at the front by `added` new ones.
#[derive(Clone, Debug)]
pub(super) struct Repair {
    added: usize,
    removed: Slides,
}

impl Repair {
    pub fn undo(self, plan: &mut Plan) {
        plan.take(self.added);
        plan.prepend(&self.removed);
    }
}

/// The repairs for moves that are played together. The last move gets a full repair. The plans after
/// the earlier moves are seen only if the player undoes moves, so they share a small budget, and are
/// repaired only on a small board.
pub(super) struct Repairs<'a> {
    observer: &'a dyn Observer,
    started: Stopwatch,
    /// What is left of the budget for the moves before the last.
    spare: Work,
    /// The moves that have left the plan since it was last repaired.
    pub deviations: usize,
}

impl<'a> Repairs<'a> {
    pub fn new(observer: &'a dyn Observer) -> Self {
        Self { observer, started: Stopwatch::start(), spare: budget::SIDE_REPAIRS, deviations: 0 }
    }

    /// Repairs the plan after a move, if it needs that and there is work left for it.
    pub fn make(&mut self, coach: &mut Coach, is_last: bool) -> Option<Repair> {
        if self.deviations == 0 || !is_last && self.spare == Work::NONE {
            return None;
        }
        let (length, deviations) = (coach.plan.len(), coach.standing.deviations);
        let is_due = length <= deviations.saturating_mul(MOVES_PER_DEVIATION).min(MOST_MOVES);
        let is_afresh = coach.options.optimal || is_due;
        let count = if is_afresh { length } else { (self.deviations + FRONT).min(MOST_MOVES) };
        let removed = coach.plan.take(count);
        let Some(better) = self.search(coach, &removed, is_afresh, is_last).ok().flatten() else {
            coach.plan.prepend(&removed);
            self.spare = Work::NONE;
            return None;
        };
        let front = loop_free(&coach.board, better.slides());
        coach.plan.prepend(&front);
        let deviations = if is_afresh { 0 } else { deviations };
        coach.standing = Standing { is_optimal: is_afresh && better.is_optimal(), deviations };
        // A plan that the spare work could not prove still gets the full repair.
        self.deviations = if coach.standing.is_optimal { 0 } else { self.deviations };
        Some(Repair { added: front.len(), removed })
    }

    /// Searches for a way to the goal if `slides` are the whole plan, and else to the board where they end.
    fn search(
        &mut self,
        Coach { solver, options, board, .. }: &Coach,
        slides: &Slides,
        are_whole: bool,
        is_last: bool,
    ) -> Result<Option<Solution>, Failure> {
        let goal = if are_whole { options.goal.clone() } else { after(board, slides)?.into() };
        let rules = options.rules_for(board, &goal)?;
        let (problem, observer) = (Problem::new(board, &rules)?, self.observer);
        let shorten =
            &|it: &Options| solver.shorten_in(&problem, slides, it, &solver.run(it, observer));
        let budget = Budget::new(&problem, options, self.started);
        let report = match is_last {
            true => Some(budget.repair(shorten)?),
            false if observer.cancelled() => None,
            false => budget.interim_repair(&mut self.spare, shorten),
        };
        Ok(report.and_then(|report| report.solution().cloned()))
    }
}

/// `slides` without their loops, so that hints never lead back to a board, unless they are too many.
pub(super) fn loop_free<'a>(board: &Arrangement, slides: &'a Slides) -> Cow<'a, Slides> {
    match slides.len() {
        ..=MOST_MOVES => Cow::Owned(without_loops(board, slides, || true)),
        _ => Cow::Borrowed(slides),
    }
}
