//! The analysis of a board: its distance, its best first moves, all its optimal solutions, and the
//! mistakes in someone's moves.
//!
//! The optimal solutions share most of their boards, so they are kept as a [`graph`], and counted
//! without being listed.

mod count;
mod graph;
mod mistakes;

use std::ops::ControlFlow;

pub use count::Count;
pub(super) use graph::Depth;
use graph::SolutionGraph;
pub use mistakes::Mistake;
use mistakes::find_mistakes;

use super::batch::Batch;
use super::conclusion::Conclusion;
use super::options::check_exact;
use super::report::Reported;
use super::{Options, Outcome, Report, Solution, Solver};
use crate::Board;
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::io::notation::after;
use crate::model::board::content::Content;
use crate::model::problem::{Form, Problem};
use crate::portfolio::Portfolio;
use crate::portfolio::oracle::{Continuation, with_oracle};
use crate::runtime::Run;
use crate::{Arrangement, Error, Failure, Limit, Message, Move, Observer, Size, Slide, Slides};

/// What a listed solution takes, with the text that a front end makes of it: for itself, and for
/// each move.
const SOLUTION_BYTES: u64 = 256;
const MOVE_BYTES: u64 = 8;

/// What an [`Analysis`] is to say beyond the distance, the best moves and the count.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Questions {
    /// How many shortest solutions to list. `usize::MAX` is all of them.
    pub solutions: Option<usize>,
    /// Moves from the start, in which to find the mistakes. They need not reach the goal.
    pub moves: Option<Slides>,
}

/// What is proven of a board. In another [`Metric`](crate::Metric), read "cheapest" for "shortest".
///
/// A part is `None` if it was not asked for, if the board is unsolvable, or if a limit came first.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis {
    report: Report,
    size: Size,
    distance: Option<u64>,
    best_slides: Option<Vec<Slide>>,
    count: Option<Count>,
    solutions: Option<Vec<Solution>>,
    mistakes: Option<Vec<Mistake>>,
    reaches_goal: Option<bool>,
}

impl Analysis {
    /// The outcome and all the work. It is solved only if every question has its answer.
    pub fn report(&self) -> &Report {
        &self.report
    }

    /// The length of a shortest solution.
    pub fn distance(&self) -> Option<u64> {
        self.distance
    }

    /// Every first move of a shortest solution, in order, as the way that a blank goes.
    pub fn best_moves(&self) -> Option<Vec<Move>> {
        Some(self.best_slides()?.iter().filter_map(|slide| slide.blank_move(self.size)).collect())
    }

    /// The same moves as cells. Blanks that go the same way are in the order of their cells.
    pub fn best_slides(&self) -> Option<&[Slide]> {
        self.best_slides.as_deref()
    }

    /// The number of shortest solutions. A solved board has one, of no moves.
    pub fn count(&self) -> Option<&Count> {
        self.count.as_ref()
    }

    /// The first shortest solutions, in the order of their moves.
    pub fn solutions(&self) -> Option<&[Solution]> {
        self.solutions.as_deref()
    }

    /// The moves after which the least possible total is higher than before.
    pub fn mistakes(&self) -> Option<&[Mistake]> {
        self.mistakes.as_deref()
    }

    /// Whether the moves that were asked about end at the goal. This needs no search.
    pub fn reaches_goal(&self) -> Option<bool> {
        self.reaches_goal
    }
}

impl Reported for Analysis {
    fn report(&self) -> &Report {
        &self.report
    }

    fn bare(report: Report, size: Size) -> Self {
        let (distance, best_slides, count, solutions, mistakes, reaches_goal) = Default::default();
        Self { report, size, distance, best_slides, count, solutions, mistakes, reaches_goal }
    }
}

/// The questions, and how far the graph of solutions goes. Without a graph, only the distance is found.
type Asked<'a> = (&'a Questions, Option<Depth>);

/// Why an analysis ends early.
#[derive(derive_more::From)]
enum EarlyEnd {
    Limit(Limit),
    /// The answer would not fit in memory, and this tells the user more.
    TooLarge(Message),
    Failure(Failure),
}

impl Solver {
    /// The distance of a board, every best first move and the number of shortest solutions, all
    /// proven however long that takes. `options` give the goal, the costs and the limits.
    ///
    /// ```
    /// use tilewise::{Move, Options, Questions, Solver};
    ///
    /// let (start, mut questions) = ("0 3/2 1".parse()?, Questions::default());
    /// questions.solutions = Some(1);
    /// let analysis = Solver::new().analyse(&start, &questions, &Options::default(), &())?;
    /// assert_eq!(analysis.distance(), Some(6));
    /// assert_eq!(analysis.best_moves(), Some(vec![Move::Down, Move::Right]));
    /// assert_eq!(analysis.count().and_then(|count| count.to_u64()), Some(2));
    /// assert_eq!(analysis.solutions().unwrap()[0].moves().to_string(), "druldr");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn analyse(
        &self,
        start: &Arrangement,
        questions: &Questions,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Analysis, Error> {
        let (options, asked) = (&proving(options, "an analysis")?, (questions, Some(Depth::Whole)));
        let analyse = |problem: &Problem, run: &Run| self.analyse_in(problem, asked, options, run);
        start.to_task().answer(options, &mut None, &self.run(options, observer), analyse)
    }

    /// [`Solver::analyse`] for a stream of boards, which it treats as [`Solver::solve_many`] does.
    pub fn analyse_many<T: Send, C: Content>(
        &self,
        boards: impl Iterator<Item = (T, Result<Board<C>, Error>)> + Send,
        questions: &Questions,
        options: &Options,
        observer: &dyn Observer,
        deliver: impl FnMut(T, Result<Analysis, Error>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let (options, asked) = (&proving(options, "an analysis")?, (questions, Some(Depth::Whole)));
        let analyse = |problem: &Problem, run: &Run| self.analyse_in(problem, asked, options, run);
        Batch::new(self, options, observer, &analyse).answer_all(boards, deliver)
    }

    /// With the options of [`proving`].
    pub(super) fn analyse_in(
        &self,
        problem: &Problem,
        asked @ (questions, _): Asked,
        options: &Options,
        run: &Run,
    ) -> Result<Analysis, Failure> {
        questions.moves.iter().try_for_each(|moves| after(problem.start, moves).map(drop))?;
        let reaches_goal = questions.moves.as_ref().map(|moves| problem.replay(moves).is_ok());
        // An analysis is many proofs, and holding this keeps their move masks from one to the next.
        let _masks = self.tables.mask_store();
        let (first, size) = (self.solve_in(problem, options, run)?, problem.rules.size);
        let mut analysis = Analysis { reaches_goal, ..Analysis::bare(first, size) };
        let Some(solution) = analysis.report.solution().cloned() else { return Ok(analysis) };
        let portfolio = self.portfolio(options, run);
        let bound = solution.lower_bound;
        let conclusion = match analysis.fill(problem, &solution, asked, &portfolio) {
            Ok(()) => Conclusion::of(Outcome::Solved(solution), None),
            Err(EarlyEnd::Limit(limit)) => Conclusion::stopped(limit, None, bound, run),
            Err(EarlyEnd::TooLarge(it)) => Conclusion::stopped(Limit::Memory, Some(it), bound, run),
            Err(EarlyEnd::Failure(failure)) => return Err(failure),
        };
        Ok(Analysis { report: conclusion.report(problem.start, options, None, run), ..analysis })
    }
}

impl Analysis {
    /// Answers the `questions`, starting from the `solution` of its report.
    fn fill(
        &mut self,
        problem: &Problem,
        solution: &Solution,
        (questions, depth): Asked,
        portfolio: &Portfolio,
    ) -> Result<(), EarlyEnd> {
        if !solution.is_optimal() {
            return Err(self.report.limit.unwrap_or(Limit::Work).into());
        }
        self.distance = Some(solution.cost());
        let cost = problem.rules.costs.metric.priced(solution.cost());
        portfolio.run.cheapened(solution.length(), cost);
        portfolio.run.progress(solution.cost(), None);
        let Some(depth) = depth else { return Ok(()) };
        let is_first = matches!(problem.form, Form::Ordinary(_))
            && self.size.cells() <= MOST_CELLS_ALWAYS_PROVEN
            && self.report.limit.is_none();
        let known = (Continuation::new(solution.slides().iter(), is_first), solution.cost());
        let (tables, run) = (portfolio.tables, &portfolio.run.holding(problem.footprint.total()));
        let graph = with_oracle(problem, solution.cost(), tables, run, |oracle, held| {
            let free = run.memory.saturating_sub(tables.bytes_held());
            let memory = free.saturating_sub(held).min(free / 2);
            SolutionGraph::new(problem, known, depth, oracle, memory, run)
        })?;
        self.best_slides = Some(graph.first_slides().collect());
        self.count = (depth == Depth::Whole).then(|| graph.count());
        if let Some(most) = questions.solutions {
            self.solutions = Some(list(&graph, most, problem, solution, portfolio)?);
        }
        drop(graph);
        if let Some(moves) = &questions.moves {
            self.mistakes = Some(find_mistakes(problem, solution, moves, portfolio)?);
        }
        Ok(())
    }
}

/// The first solutions of `graph`, up to the `most`. The length of this `one` estimates their
/// memory.
fn list(
    graph: &SolutionGraph,
    most: usize,
    problem: &Problem,
    one: &Solution,
    portfolio: &Portfolio,
) -> Result<Vec<Solution>, EarlyEnd> {
    let listed = graph.count().to_u64().unwrap_or(u64::MAX).min(most as u64);
    let bytes = listed.saturating_mul(SOLUTION_BYTES + MOVE_BYTES * one.length() as u64);
    if bytes > portfolio.run.memory.saturating_sub(portfolio.tables.bytes_held()) {
        let detail = format!("of the {} solutions, ask for fewer", graph.count());
        return Err(EarlyEnd::TooLarge(detail.into()));
    }
    let replayed = |slides: Vec<Slide>| {
        portfolio.run.check()?;
        let slides = Slides::collect(problem.rules.size, slides);
        Ok(Solution::replayed(problem, slides, one.cost())?)
    };
    graph.solutions().take(most).map(replayed).collect()
}

/// `options` with `optimal` set. Options that a proof cannot use are refused in the name of `what`,
/// such as "an analysis".
pub(super) fn proving(options: &Options, what: &str) -> Result<Options, Failure> {
    check_exact(options, what).map(|()| Options { optimal: true, ..options.clone() })
}
