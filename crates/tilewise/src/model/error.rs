//! The library's one error type.

/// Why a request could not be carried out.
///
/// An unsolvable board or a search stopped by a limit is an [`Outcome`](crate::Outcome), not an
/// error. Each message is a sentence meant for the user.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A malformed board, goal, size or move.
    #[error("{0}")]
    Input(String),
    /// Options that are senseless, or do not apply to the method or the board.
    #[error("{0}")]
    Options(String),
    /// The system failed: disk, permissions.
    #[error("{0}")]
    System(String),
    /// A fault in tilewise itself, such as an answer that failed its replay.
    #[error("internal error, please report it: {0}")]
    Internal(String),
}
