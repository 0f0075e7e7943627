//! How the work of a method ends.

use crate::model::board::Puzzle;
use crate::{Code, Message, Moves, Slides};

/// What ended a run early. It displays as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, derive_more::Display)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    #[display("the time limit was reached")]
    Time,
    /// The memory limit.
    #[display("the memory limit was reached")]
    Memory,
    /// The method's own budget, such as its number of generations.
    #[display("the method's budget ended without a solution")]
    Work,
    /// The [`Observer`](crate::Observer) cancelled the run.
    #[display("the search was interrupted")]
    Cancelled,
    /// The node limit.
    #[display("the node limit was reached")]
    Nodes,
    /// A local search has come to rest on a board that is not the goal.
    #[display("the local search is stuck short of the goal")]
    Stuck,
}

impl std::error::Error for Limit {}

impl Limit {
    /// The code of a failure that this limit causes.
    pub fn code(self) -> Code {
        match self {
            Self::Time => Code::TimeLimit,
            Self::Memory => Code::MemoryLimit,
            Self::Work => Code::Budget,
            Self::Cancelled => Code::Interrupted,
            Self::Nodes => Code::NodeLimit,
            Self::Stuck => Code::Stuck,
        }
    }
}

/// What a method returns. The solver replays the moves and makes a report of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Found<M = Moves> {
    /// The best solution, if there is one.
    pub moves: Option<M>,
    /// Proven: no solution costs less. The solver raises it to the Manhattan distance, and to the
    /// parity that every solution has. A solution of this cost is reported as optimal.
    pub lower_bound: u64,
    /// The limit that cut the method short, if one did.
    pub limit: Option<Limit>,
    /// More for the user about that limit, as a clause: "the answer would take 3 GiB".
    pub detail: Option<Message>,
}

impl Found {
    /// A solution that is proven shortest.
    pub fn shortest(moves: Moves) -> Self {
        Self { lower_bound: moves.len() as u64, moves: Some(moves), ..Self::default() }
    }

    /// The same, with the moves that solve `puzzle` as slides.
    #[inline]
    pub fn into_slides(self, puzzle: &Puzzle) -> Found<Slides> {
        self.map(|moves| Slides::of_one_blank(puzzle.size, puzzle.blank, moves))
    }
}

impl<M> Default for Found<M> {
    fn default() -> Self {
        Self { moves: None, lower_bound: 0, limit: None, detail: None }
    }
}

impl<M> Found<M> {
    /// The lower bound of a puzzle for which a search has shown that there is no solution.
    const IMPOSSIBLE: u64 = u64::MAX;

    pub fn impossible() -> Self {
        Self { lower_bound: Self::IMPOSSIBLE, ..Self::default() }
    }

    /// No solution yet, and none costs less than `bound`.
    pub fn bounded(bound: u64) -> Self {
        Self { lower_bound: bound.min(Self::IMPOSSIBLE - 1), ..Self::default() }
    }

    pub fn is_impossible(&self) -> bool {
        self.lower_bound == Self::IMPOSSIBLE
    }

    /// The same, with the solution in another form.
    #[inline]
    pub fn map<N>(self, form: impl FnOnce(M) -> N) -> Found<N> {
        let Self { moves, lower_bound, limit, detail } = self;
        Found { moves: moves.map(form), lower_bound, limit, detail }
    }

    /// No solution, because of `limit`.
    pub fn stopped(limit: Limit, lower_bound: u64) -> Self {
        Self { limit: Some(limit), lower_bound, ..Self::default() }
    }
}

/// The result of an engine that proves no bound.
impl<M> From<Result<M, Limit>> for Found<M> {
    fn from(outcome: Result<M, Limit>) -> Self {
        Self { limit: outcome.as_ref().err().copied(), moves: outcome.ok(), ..Self::default() }
    }
}
