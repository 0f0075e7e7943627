//! Hints for a game in progress.

mod plan;

use std::sync::Arc;

use super::loops::without_loops;
use super::options::{EFFORTS, check_auto};
use super::{Options, Solution, Solver, failure_of, solve};
use crate::board::at_edge;
use crate::notation::{after, make};
use crate::problem::Problem;
use crate::{Arrangement, Code, Error, Failure, Move, Observer, Slide, Slides};
use plan::Plan;

/// A repair gets this share of the effort of the first plan, since a player is waiting.
const REPAIR_EFFORT: f64 = 0.02;

/// The moves at the front of a long plan that a repair solves again.
const FRONT: usize = 60;

/// A plan is made afresh once it has had a repair for each so many of its moves.
const MOVES_FOR_A_REPAIR: usize = 1000;

/// Hints that always lead to the goal, on a board of any size and kind.
///
/// A coach keeps a whole solution, its plan. A move that follows the plan costs no search, and
/// lowers [`Coach::moves_left`] by one. After any other move the plan is repaired: at worst it takes
/// that move back. Up to 16 cells every plan is a shortest one.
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
    /// For repairs.
    options: Options,
    board: Arrangement,
    plan: Plan,
    standing: Standing,
    turns: Vec<Turn>,
}

/// What is known of a plan.
#[derive(Clone, Copy, Debug)]
struct Standing {
    is_optimal: bool,
    /// Since it was made afresh.
    repairs: usize,
}

/// A move that was played, and the repair that it took if it left the plan.
#[derive(Clone, Debug)]
struct Turn(Slide, Option<Box<Repair>>);

/// What undoes a repair: the plan had `removed` in place of so many `added` slides.
#[derive(Clone, Debug)]
struct Repair {
    added: usize,
    removed: Slides,
    standing: Standing,
}

impl Coach {
    /// Makes the first plan, as [`Method::Auto`](crate::Method) solves the board with `options`. An
    /// `Arc<Solver>` lets games share their tables. It fails if no solution is found.
    pub fn new(
        solver: impl Into<Arc<Solver>>,
        start: impl Into<Arrangement>,
        options: &Options,
    ) -> Result<Self, Error> {
        Ok(coach(solver.into(), start.into(), options, &())?)
    }

    /// The board after the moves so far.
    pub fn board(&self) -> &Arrangement {
        &self.board
    }

    /// The way for the blank to go next. There is none at the goal.
    pub fn hint(&self) -> Option<Move> {
        self.hint_slide()?.blank_move(self.board.size())
    }

    /// The same as cells, which also say which blank is meant.
    pub fn hint_slide(&self) -> Option<Slide> {
        self.plan.peek()
    }

    /// The single-tile moves of the plan.
    pub fn moves_left(&self) -> usize {
        self.plan.len()
    }

    /// Whether the plan is proven shortest, or in another metric cheapest.
    pub fn is_optimal(&self) -> bool {
        self.standing.is_optimal || self.moves_left() == 0
    }

    /// Moves the one blank. It fails, with nothing changed, if that cannot be done.
    pub fn play(&mut self, step: Move) -> Result<(), Error> {
        let mut blanks = self.board.blanks();
        let (Some(to), None) = (blanks.next(), blanks.next()) else {
            return Err(Error::Input("with several blanks, a move has to be a slide".into()));
        };
        drop(blanks);
        let from = self.board.size().neighbour(to, step);
        self.play_slide(Slide { from: from.ok_or_else(|| Error::Input(at_edge(step)))?, to })
    }

    /// [`Coach::play`] for any puzzle.
    pub fn play_slide(&mut self, slide: Slide) -> Result<(), Error> {
        Ok(play(self, slide, &())?)
    }

    /// Takes back the last move that was played, and returns it. The plan is again what it was.
    pub fn undo(&mut self) -> Option<Slide> {
        let Turn(slide, repair) = self.turns.pop()?;
        self.board.slide(slide.reversed());
        match repair {
            None => self.plan.push(slide),
            Some(repair) => {
                self.plan.take(repair.added);
                self.plan.prepend(&repair.removed);
                self.standing = repair.standing;
            }
        }
        Some(slide)
    }

    fn following(
        solution: &Solution,
        solver: Arc<Solver>,
        board: Arrangement,
        options: &Options,
    ) -> Self {
        let mut plan = Plan::new(board.size());
        plan.prepend(&without_loops(&board, solution.slides()));
        let effort = (REPAIR_EFFORT * options.effort.unwrap_or(1.0)).max(*EFFORTS.start());
        let options = Options { effort: (!options.optimal).then_some(effort), ..options.clone() };
        let standing = Standing { is_optimal: solution.is_optimal(), repairs: 0 };
        Self { solver, options, board, plan, standing, turns: Vec::new() }
    }

    /// Mends the plan after `slide`, which left it.
    fn repair(&mut self, slide: Slide, observer: &dyn Observer) -> Repair {
        let (standing, repairs) = (self.standing, self.standing.repairs + 1);
        let is_afresh = self.options.optimal || repairs * MOVES_FOR_A_REPAIR >= self.plan.len();
        let removed = self.plan.take(if is_afresh { usize::MAX } else { FRONT });
        let back = [slide.reversed()].into_iter().chain(removed.iter());
        let back = Slides::collect(self.board.size(), back);
        // The way back is a plan too, so no failure of a search needs to end the game.
        let better = self.shorten(&back, is_afresh, observer).ok().flatten();
        let front = better.as_ref().map_or(&back, Solution::slides);
        self.plan.prepend(front);
        self.standing = Standing {
            is_optimal: is_afresh && better.as_ref().is_some_and(Solution::is_optimal),
            repairs: if is_afresh { 0 } else { repairs },
        };
        Repair { added: front.len(), removed, standing }
    }

    /// A way to the goal if `slides` are a whole plan, and else to their end.
    fn shorten(
        &self,
        slides: &Slides,
        are_whole: bool,
        observer: &dyn Observer,
    ) -> Result<Option<Solution>, Failure> {
        let Self { solver, options, board, .. } = self;
        let goal = if are_whole { options.goal.clone() } else { after(board, slides)?.into() };
        let (rules, resources) = (options.rules(&goal, board.size())?, solver.resources(options));
        let (problem, run) = (Problem::new(board, &rules)?, resources.run(options, observer));
        let report = solver.shorten_in(&problem, slides, options, &run)?;
        let bound = report.cost_bound().unwrap_or(0);
        let straight = report.solution().map(|found| without_loops(board, found.slides()));
        straight.map(|slides| Solution::replayed(&problem, slides, bound)).transpose()
    }
}

/// [`Coach::new`], for a front end that words the failure and can cancel.
pub fn coach(
    solver: Arc<Solver>,
    board: Arrangement,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Coach, Failure> {
    check_auto(options, "a coach")?;
    let report = solve(&solver, &board, options, observer)?;
    let no_plan =
        || failure_of(&report).unwrap_or(Failure::new(Code::Internal, "there is no plan"));
    Ok(Coach::following(report.solution().ok_or_else(no_plan)?, solver, board, options))
}

/// A coach with this `plan`, for a front end that keeps none from one request to the next.
pub fn resume(
    solver: Arc<Solver>,
    board: Arrangement,
    plan: Slides,
    options: &Options,
) -> Result<Coach, Failure> {
    check_auto(options, "a coach")?;
    let rules = options.rules(&options.goal, board.size())?;
    let solution = Solution::replayed(&Problem::new(&board, &rules)?, plan, 0)
        .map_err(|_| Failure::new(Code::Malformed, "the plan does not reach the goal"))?;
    Ok(Coach::following(&solution, solver, board, options))
}

/// The rest of the plan, for that front end.
pub fn plan_of(coach: &Coach) -> Slides {
    coach.plan.clone().take(usize::MAX)
}

/// [`Coach::play_slide`] in the same way. A repair that is cancelled leaves a longer plan.
pub fn play(coach: &mut Coach, slide: Slide, observer: &dyn Observer) -> Result<(), Failure> {
    make(&mut coach.board, slide).map_err(|cause| Failure::new(Code::IllegalMove, cause))?;
    let repair = match coach.plan.peek() == Some(slide) {
        true => coach.plan.pop().and(None),
        false => Some(Box::new(coach.repair(slide, observer))),
    };
    coach.turns.push(Turn(slide, repair));
    Ok(())
}
