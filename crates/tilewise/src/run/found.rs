//! How the work of a method ends.

use crate::{Code, Message, Moves};

/// What ended a run early. It displays as a sentence for the user.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Limit {
    /// The time limit.
    #[error("the time limit was reached")]
    Time,
    /// The memory limit.
    #[error("the memory limit was reached")]
    Memory,
    /// The method's own budget, such as its number of generations.
    #[error("the method's budget ended without a solution")]
    Work,
    /// The [`Observer`](crate::Observer) cancelled the run.
    #[error("the search was interrupted")]
    Cancelled,
    /// The node limit.
    #[error("the node limit was reached")]
    Nodes,
}

impl Limit {
    pub(crate) fn code(self) -> Code {
        match self {
            Self::Time => Code::TimeLimit,
            Self::Memory => Code::MemoryLimit,
            Self::Work => Code::Budget,
            Self::Cancelled => Code::Interrupted,
            Self::Nodes => Code::NodeLimit,
        }
    }
}

/// What a method returns. The solver replays the moves and makes a report of it.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Found {
    /// The best solution, if there is one.
    pub moves: Option<Moves>,
    /// Proven: no solution is shorter. The solver raises it to the Manhattan distance, and to the
    /// parity that every solution has. A solution of this length is reported as shortest.
    pub lower_bound: usize,
    /// The limit that cut the method short, if one did.
    pub limit: Option<Limit>,
    /// More for the user about that limit, as a clause: "the answer would take 3 GiB".
    pub detail: Option<Message>,
}

impl Found {
    /// A solution that is proven shortest.
    pub fn shortest(moves: Moves) -> Self {
        Self { lower_bound: moves.len(), moves: Some(moves), ..Self::default() }
    }

    /// No solution, because of `limit`.
    pub fn stopped(limit: Limit, lower_bound: usize) -> Self {
        Self { limit: Some(limit), lower_bound, ..Self::default() }
    }
}
