//! What the solver returns.

use std::time::Duration;

use super::steps::SearchSteps;
use crate::model::problem::{Costs, Problem};
use crate::{Arrangement, Code, Failure, Generation, Limit, Method, Metric, Moves, SearchTree};
use crate::{Size, Slides, Unsolvable};

/// Moves that were replayed and reach the goal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    slides: Slides,
    cost: u64,
    pub(super) lower_bound: u64,
}

impl Solution {
    /// It fails unless `slides` solve `problem`. The caller has proven that no solution costs less
    /// than `bound`.
    pub(super) fn replayed(problem: &Problem, slides: Slides, bound: u64) -> Result<Self, Failure> {
        let cost = problem.replay(&slides)?;
        // A bound that is met needs no rounding, which would slow a batch of small boards.
        let bound = if cost == bound { bound } else { problem.round_up(bound) };
        if cost < bound {
            return Err(Failure::new(Code::Internal, "a solution is shorter than its lower bound"));
        }
        Ok(Self { slides, cost, lower_bound: bound })
    }

    /// Legal `slides`, as a solution for the board on which they end. Nothing is proven of them.
    pub(super) fn of_own_end(
        start: &Arrangement,
        slides: &Slides,
        costs: &Costs,
    ) -> Result<Self, Failure> {
        costs.check(start)?;
        let fault = || Failure::new(Code::Internal, "the given moves are not legal");
        let (_, cost) = costs.replay(start, slides).ok_or_else(fault)?;
        Ok(Self { slides: slides.clone(), cost, lower_bound: 0 })
    }

    /// The way the blank goes. Where there are several, only [`Solution::slides`] says which.
    pub fn moves(&self) -> &Moves {
        self.slides.moves()
    }

    /// The same moves, each as the cells that its tile leaves and enters.
    pub fn slides(&self) -> &Slides {
        &self.slides
    }

    /// The number of single-tile moves.
    pub fn length(&self) -> usize {
        self.slides.len()
    }

    /// Proven: no solution is shorter than this, or in another metric cheaper.
    pub fn lower_bound(&self) -> usize {
        saturated(self.lower_bound)
    }

    /// What it costs in the [`Metric`] that was asked for. By default that is its length.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Whether it is proven shortest, or in another metric cheapest.
    pub fn is_optimal(&self) -> bool {
        self.cost == self.lower_bound
    }
}

/// How the work on a board ended. None of these is an error.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// There is a solution, though perhaps not a shortest one.
    Solved(Solution),
    /// No sequence of moves reaches the goal.
    Unsolvable(Unsolvable),
    /// [`Report::limit`] came before any solution. A [`Board`](crate::Board) is solvable all the
    /// same; with walls or several blanks that may not be known.
    #[non_exhaustive]
    Stopped {
        /// Proven: no solution is shorter than this, or in another metric cheaper.
        lower_bound: usize,
        /// Which limit was reached, as a sentence.
        reason: String,
    },
}

/// The outcome for one board, and the work that it took.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Report {
    /// Solved, unsolvable or stopped.
    pub outcome: Outcome,
    /// The method that was run. [`Method::Auto`] counts as one, whichever engines it used.
    pub method: Method,
    /// The metric that costs are in.
    pub metric: Metric,
    /// The limit that cut the work short. There may be a solution all the same.
    pub limit: Option<Limit>,
    /// Children whose heuristic was evaluated, over all iterations and threads.
    pub generated: u64,
    /// Boards whose children were generated.
    pub expanded: u64,
    /// The most boards held at once, where the method counts them.
    pub most_held: Option<u64>,
    /// The most moves from the start that the search reached, where the method counts them.
    pub depth: Option<u64>,
    /// For the genetic method: the generations bred after the first, random one.
    pub generations: Option<u64>,
    /// For the genetic method: each generation, or above 2,000 an even sample with the last.
    pub history: Vec<Generation>,
    /// If [`Options::tree`](crate::Options::tree) asks for it, and there was a search.
    pub tree: Option<SearchTree>,
    /// If [`Options::steps`](crate::Options::steps) asks for them. An unsolvable board has them
    /// too, with only an ending.
    pub steps: Option<Box<SearchSteps>>,
    /// For the methods that use chance: the seed that repeats this run.
    pub seed: Option<u64>,
    /// The search time, without building or loading tables.
    pub time: Duration,
    /// Why it is [`Outcome::Stopped`], if it is.
    pub(super) stop: Option<Box<Stop>>,
}

/// The answer for one board: a report, or something that holds one.
pub(super) trait Reported: Send {
    fn report(&self) -> &Report;

    /// The answer for a board of this `size` that has nothing but its `report`.
    fn bare(report: Report, size: Size) -> Self;
}

impl Reported for Report {
    fn report(&self) -> &Report {
        self
    }

    fn bare(report: Report, _: Size) -> Self {
        report
    }
}

/// What [`Outcome::Stopped`] says, with the reason as data and the bound in 64 bits.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Stop {
    pub failure: Failure,
    pub lower_bound: u64,
}

/// A bound that is lowered to fit `usize` is still a lower bound.
pub(super) fn saturated(bound: u64) -> usize {
    bound.try_into().unwrap_or(usize::MAX)
}

impl Report {
    /// The solution, if one was found.
    pub fn solution(&self) -> Option<&Solution> {
        match &self.outcome {
            Outcome::Solved(solution) => Some(solution),
            _ => None,
        }
    }

    /// The cost of its solution. Without one, it ranks after every report that has one.
    pub(super) fn cost_or_most(&self) -> u64 {
        self.solution().map_or(u64::MAX, Solution::cost)
    }

    /// `solved`, `unsolvable` or `stopped`.
    pub fn status(&self) -> &'static str {
        match self.outcome {
            Outcome::Solved(_) => "solved",
            Outcome::Unsolvable(_) => "unsolvable",
            Outcome::Stopped { .. } => "stopped",
        }
    }

    /// Proven: no solution is shorter than this, or in another metric cheaper. An unsolvable board
    /// has none.
    pub fn lower_bound(&self) -> Option<usize> {
        wide_lower_bound(self).map(saturated)
    }

    /// Why there is no solution, as a sentence.
    pub fn reason(&self) -> Option<String> {
        self.failure().map(|failure| failure.to_string())
    }

    /// The same as data, for a program that words its own messages.
    pub fn failure(&self) -> Option<Failure> {
        match &self.outcome {
            Outcome::Unsolvable(why) => Some(why.into()),
            _ => self.stop.as_ref().map(|stop| stop.failure.clone()),
        }
    }

    /// Beside every [`Report::reason`], a stable word for programs: `parity`, `time-limit`.
    pub fn code(&self) -> Option<&'static str> {
        self.failure().map(|failure| failure.code.word())
    }

    /// For a solution whose search did not run to its end: the stable word for the limit or the
    /// signal that cut it short, such as `time-limit` or `interrupted`.
    pub fn stopped_by(&self) -> Option<&'static str> {
        // A method that has spent its own budget has run to its end.
        let is_cut = |limit: &Limit| !matches!(limit, Limit::Work | Limit::Stuck);
        self.solution().and(self.limit).filter(is_cut).map(|limit| limit.code().word())
    }
}

/// [`Report::lower_bound`] in 64 bits, which a cost may need where `usize` has only 32.
pub fn wide_lower_bound(report: &Report) -> Option<u64> {
    report.solution().map(|it| it.lower_bound).or(report.stop.as_ref().map(|stop| stop.lower_bound))
}
