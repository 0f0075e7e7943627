//! The incumbent: the best solution so far, with the highest lower bound that is proven.
//!
//! Engines offer it solutions and bounds. It tells the observer of each improvement, and ends as the
//! [`Found`] that a method returns.

use super::{Found, Limit, Run};
use crate::model::board::Puzzle;
use crate::model::problem::{Form, Problem, Variant};
use crate::{Moves, Slides};

/// A kind of puzzle, as far as it takes to compare its solutions.
pub(crate) trait Objective {
    /// The form that its solutions have.
    type Path;

    /// The cost of a legal `path`. It does not check that the path reaches the goal.
    fn cost_of(&self, path: &Self::Path) -> u64;

    /// Tells the observer of a solution that has this `cost`.
    fn announce(&self, path: &Self::Path, cost: u64, run: &Run);
}

impl Objective for Puzzle {
    type Path = Moves;

    fn cost_of(&self, moves: &Moves) -> u64 {
        moves.len() as u64
    }

    fn announce(&self, moves: &Moves, _: u64, run: &Run) {
        run.improved(moves.len());
    }
}

impl Objective for Variant {
    type Path = Slides;

    fn cost_of(&self, slides: &Slides) -> u64 {
        self.cost(slides.iter())
    }

    fn announce(&self, slides: &Slides, cost: u64, run: &Run) {
        run.cheapened(slides.len(), self.metric.priced(cost));
    }
}

impl Objective for Problem<'_> {
    type Path = Slides;

    fn cost_of(&self, slides: &Slides) -> u64 {
        match &self.form {
            Form::Ordinary(_) => slides.len() as u64,
            Form::Variant(variant) => variant.cost_of(slides),
            Form::Blocks(_) => {
                self.rules.costs.replay(self.start, slides).map_or(u64::MAX, |it| it.1)
            }
        }
    }

    fn announce(&self, slides: &Slides, cost: u64, run: &Run) {
        run.cheapened(slides.len(), self.rules.costs.metric.priced(cost));
    }
}

/// It is called with the lower bound and the best solution.
type Listener<'a, Path> = &'a dyn Fn(u64, Option<&Path>);

pub(crate) struct Incumbent<'a, P: Objective = Variant> {
    pub puzzle: &'a P,
    pub run: &'a Run<'a>,
    /// This is called after each improvement that leaves the puzzle unsettled.
    pub on_progress: Option<Listener<'a, P::Path>>,
    /// The cheapest solution so far, and its cost.
    best: Option<(P::Path, u64)>,
    /// No solution costs less than this. `u64::MAX` means that there is no solution.
    lower_bound: u64,
}

impl<'a, P: Objective> Incumbent<'a, P> {
    /// Starts without a solution, and with a `lower_bound` that is proven.
    pub fn new(puzzle: &'a P, lower_bound: u64, run: &'a Run<'a>) -> Self {
        Self { puzzle, run, on_progress: None, best: None, lower_bound }
    }

    pub fn best(&self) -> Option<&P::Path> {
        self.best.as_ref().map(|(path, _)| path)
    }

    pub fn cost(&self) -> Option<u64> {
        self.best.as_ref().map(|&(_, cost)| cost)
    }

    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the best solution is proven cheapest, or it is proven that there is none.
    pub fn is_settled(&self) -> bool {
        self.cost().unwrap_or(u64::MAX) <= self.lower_bound
    }

    /// Keeps a solution if it is cheaper than all before it.
    pub fn offer(&mut self, path: P::Path) {
        let cost = self.puzzle.cost_of(&path);
        if self.cost().is_none_or(|best| cost < best) {
            self.puzzle.announce(&path, cost, self.run);
            self.best = Some((path, cost));
            self.report_progress();
        }
    }

    /// Notes that no solution costs less than `bound`.
    pub fn raise(&mut self, bound: u64) {
        if bound > self.lower_bound {
            self.lower_bound = bound;
            self.report_progress();
        }
    }

    /// Calls `on_progress`, unless the puzzle is settled.
    pub fn report_progress(&self) {
        if let Some(listener) = self.on_progress.filter(|_| !self.is_settled()) {
            listener(self.lower_bound, self.best());
        }
    }

    /// Takes in an engine's solution and its bound, and fails with its limit.
    pub fn take(&mut self, found: Found<P::Path>) -> Result<(), Limit> {
        self.raise(found.lower_bound);
        found.moves.into_iter().for_each(|path| self.offer(path));
        found.limit.map_or(Ok(()), Err)
    }

    /// The result of work that ended with `outcome`. A limit is not reported if the puzzle is settled,
    /// nor is the end of a method's own budget if there is a solution.
    pub fn conclude(self, outcome: Result<(), Limit>) -> Found<P::Path> {
        let matters =
            |&limit: &Limit| !self.is_settled() && (limit != Limit::Work || self.best.is_none());
        let limit = outcome.err().filter(matters);
        let moves = self.best.map(|(path, _)| path);
        Found { moves, lower_bound: self.lower_bound, limit, detail: None }
    }
}

impl<'a> Incumbent<'a> {
    /// The part of the run that leaves the memory to keep the best solution, and the time to deliver it.
    pub fn spare_run(&self) -> Run<'a> {
        let (length, bytes) = self.best().map_or((0, 0), |best| (best.len(), best.bytes()));
        Run { memory: self.run.holding(bytes).memory, ..self.run.delivering(length) }
    }
}
