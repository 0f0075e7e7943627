//! Hints for a game in progress.

mod budget;
mod plan;
mod repair;

use std::sync::Arc;

use super::Solver;
use super::options::check_auto;
use crate::io::notation::{after, make};
use crate::model::board::at_edge;
use crate::model::problem::Problem;
use crate::runtime::Stopwatch;
use crate::{Arrangement, Code, Error, Failure, Move, Observer, Options, Slide, Slides, Solution};
use budget::Budget;
pub use plan::Hints;
use plan::Plan;
use repair::{Repair, Repairs, loop_free};

/// Hints that always lead to the goal, on a board of any size and kind.
///
/// A coach keeps a whole solution, its plan. A move that follows the plan costs no search, and
/// lowers [`Coach::moves_left`] by one. After any other move the plan is repaired: at worst it takes
/// that move back.
///
/// The first plan and each repair take about a second at most, unless [`Options::optimal`],
/// [`Options::effort`] or [`Options::time_limit`] asks for more. Up to 16 cells that proves all but
/// the hardest plans shortest, and [`Coach::is_optimal`] tells which.
///
/// ```
/// use tilewise::{Board, Coach, Move, Options, Solver};
///
/// let board: Board = "1 2 3/0 4 6/7 5 8".parse()?;
/// let mut coach = Coach::new(Solver::new(), board, &Options::default())?;
/// assert_eq!((coach.hint(), coach.moves_left()), (Some(Move::Right), 3));
/// coach.play(Move::Up)?;
/// assert_eq!((coach.hint(), coach.moves_left()), (Some(Move::Down), 4));
/// while let Some(step) = coach.hint() {
///     coach.play(step)?;
/// }
/// assert_eq!(coach.board().to_string(), "1 2 3/4 5 6/7 8 0");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Coach {
    solver: Arc<Solver>,
    options: Options,
    board: Arrangement,
    /// The cell of the blank, if there is only one.
    blank: Option<usize>,
    plan: Plan,
    standing: Standing,
    turns: Vec<Turn>,
}

/// How good a plan is known to be.
#[derive(Clone, Copy, Debug)]
struct Standing {
    is_optimal: bool,
    /// The moves that have left the plan since it was last made from scratch.
    deviations: usize,
}

/// A move that was played, and what it takes to undo it if it did more than follow the plan.
#[derive(Clone, Debug)]
struct Turn(Slide, Option<Box<Detour>>);

/// The record for undoing a move that left the plan, or after which the plan was repaired.
#[derive(Clone, Debug)]
struct Detour {
    was_hinted: bool,
    before: Standing,
    repair: Option<Repair>,
}

/// One move of a player: a [`Move`] of the only blank, or a [`Slide`] on any board.
pub trait Play {
    /// The cells of the move on the board of `coach`. It fails if they cannot be told.
    fn cells(self, coach: &Coach) -> Result<Slide, Error>;
}

impl Play for Slide {
    fn cells(self, _: &Coach) -> Result<Slide, Error> {
        Ok(self)
    }
}

impl Play for Move {
    fn cells(self, coach: &Coach) -> Result<Slide, Error> {
        let cause = "with several blanks, a move has to be a slide";
        let to = coach.blank.ok_or_else(|| Error::new(Code::Malformed, cause))?;
        let from = coach.board.size().neighbour(to, self);
        Ok(Slide { from: from.ok_or_else(|| Error::new(Code::IllegalMove, at_edge(self)))?, to })
    }
}

impl Coach {
    /// The [`Options::effort`] of a coach that is given none.
    pub const DEFAULT_EFFORT: f64 = 0.25;

    /// Makes the first plan, with [`Method::Auto`](crate::Method). An `Arc<Solver>` lets games share
    /// their tables. It fails if no solution is found.
    pub fn new(
        solver: impl Into<Arc<Solver>>,
        start: impl Into<Arrangement>,
        options: &Options,
    ) -> Result<Self, Error> {
        Self::new_observed(solver.into(), start.into(), options, &())
    }

    /// The same while `observer` watches.
    pub fn new_observed(
        solver: Arc<Solver>,
        start: Arrangement,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Self, Error> {
        check_auto(options, "a coach")?;
        let (started, rules) = (Stopwatch::start(), options.rules_for(&start, &options.goal)?);
        let budget = Budget::new(&Problem::new(&start, &rules)?, options, started);
        let solve = |options: &Options| Ok(solver.solve_observed(&start, options, observer)?);
        let report = budget.first_plan(&solve)?;
        let no_plan =
            || report.failure().unwrap_or(Failure::new(Code::Internal, "no plan was made"));
        Ok(Self::following(report.solution().ok_or_else(no_plan)?, solver, start, options))
    }

    /// Takes up a saved game without a search. It fails unless `plan` leads from `start` to the goal.
    pub fn with_plan(
        solver: Arc<Solver>,
        start: Arrangement,
        plan: Slides,
        options: &Options,
    ) -> Result<Self, Error> {
        check_auto(options, "a coach")?;
        let rules = options.rules_for(&start, &options.goal)?;
        let solution = Solution::replayed(&Problem::new(&start, &rules)?, plan, 0)
            .map_err(|_| Error::new(Code::Malformed, "the plan does not reach the goal"))?;
        Ok(Self::following(&solution, solver, start, options))
    }

    /// The board after the moves so far.
    pub fn board(&self) -> &Arrangement {
        &self.board
    }

    /// The way for the blank to go next. There is none at the goal.
    pub fn hint(&self) -> Option<Move> {
        self.plan.peek()?.blank_move(self.board.size())
    }

    /// The rest of the plan, as cells. The first is the hint, and says which blank is meant.
    pub fn plan(&self) -> Hints<'_> {
        self.plan.iter()
    }

    /// The single-tile moves of the plan.
    pub fn moves_left(&self) -> usize {
        self.plan.len()
    }

    /// Whether the plan is proven shortest, or in another metric cheapest.
    pub fn is_optimal(&self) -> bool {
        self.standing.is_optimal || self.moves_left() == 0
    }

    /// Makes a [`Move`] or a [`Slide`]. It fails, with nothing changed, if that cannot be done.
    pub fn play(&mut self, step: impl Play) -> Result<(), Error> {
        Ok(self.play_all([step.cells(self)?].into_iter(), &())?)
    }

    /// Plays all the `slides`, or fails with nothing changed. However many there are, they get the
    /// work and the time limit of one repair. If `observer` cancels it, the plan is only longer.
    pub fn play_slides(&mut self, slides: &Slides, observer: &dyn Observer) -> Result<(), Error> {
        after(&self.board, slides)?;
        Ok(self.play_all(slides.iter(), observer)?)
    }

    /// Takes back the last move that was played, and returns it. The plan is again what it was.
    pub fn undo(&mut self) -> Option<Slide> {
        let Turn(slide, detour) = self.turns.pop()?;
        self.board.slide(slide.reversed());
        self.blank = self.blank.and(Some(slide.to));
        let was_hinted = detour.as_ref().is_none_or(|detour| detour.was_hinted);
        if let Some(Detour { before, repair, .. }) = detour.map(|boxed| *boxed) {
            repair.into_iter().for_each(|repair| repair.undo(&mut self.plan));
            self.standing = before;
        }
        if was_hinted {
            self.plan.push(slide)
        } else {
            _ = self.plan.pop()
        }
        Some(slide)
    }

    /// A coach whose plan is `solution`.
    fn following(
        found: &Solution,
        solver: Arc<Solver>,
        board: Arrangement,
        options: &Options,
    ) -> Self {
        let mut plan = Plan::new(board.size());
        plan.prepend(&loop_free(&board, found.slides()));
        let standing = Standing { is_optimal: found.is_optimal(), deviations: 0 };
        let blank = board.blanks().next().filter(|_| board.blanks().nth(1).is_none());
        Self { solver, options: options.clone(), board, blank, plan, standing, turns: Vec::new() }
    }

    /// Plays `slides` up to the first that is illegal.
    fn play_all(
        &mut self,
        slides: impl ExactSizeIterator<Item = Slide>,
        observer: &dyn Observer,
    ) -> Result<(), Failure> {
        let (mut repairs, count) = (None, slides.len());
        for (number, slide) in (1..).zip(slides) {
            make(&mut self.board, slide).map_err(|cause| Failure::new(Code::IllegalMove, cause))?;
            self.blank = self.blank.and(Some(slide.from));
            let (was_hinted, before) = (self.plan.peek() == Some(slide), self.standing);
            if was_hinted {
                self.plan.pop();
            } else {
                // The way back is a plan too, so no failure of a search needs to end the game.
                self.plan.push(slide.reversed());
                self.standing = Standing { is_optimal: false, deviations: before.deviations + 1 };
                repairs.get_or_insert_with(|| Repairs::new(observer)).deviations += 1;
            }
            let repair = repairs.as_mut().and_then(|it| it.make(self, number == count));
            let is_detour = !was_hinted || repair.is_some();
            let detour = is_detour.then(|| Box::new(Detour { was_hinted, before, repair }));
            self.turns.push(Turn(slide, detour));
        }
        Ok(())
    }
}
