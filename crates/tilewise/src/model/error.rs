//! The library's one error type.

use super::failure::{Category, Code, Failure};
use super::message::Message;

/// Why a request could not be carried out.
///
/// An unsolvable board or a search stopped by a limit is an [`Outcome`](crate::Outcome), not an
/// error. It displays as a sentence for the user, and [`Error::code`] is for programs.
///
/// ```
/// let error = "1 1/0 3".parse::<tilewise::Board>().unwrap_err();
/// assert!(matches!(error, tilewise::Error::Input(_)));
/// assert_eq!(error.code(), "repeated-tile");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A malformed board, goal, size or move.
    #[error("{0}")]
    Input(Failure),
    /// Options that are senseless, or do not apply to the method or the board.
    #[error("{0}")]
    Options(Failure),
    /// The system failed: disk, permissions.
    #[error("{0}")]
    System(Failure),
    /// A fault in tilewise itself, such as an answer that failed its replay.
    #[error("internal error, please report it: {0}")]
    Internal(Failure),
}

impl Error {
    /// An error of the variant that `code` belongs to.
    pub fn new(code: Code, message: impl Into<Message>) -> Self {
        Failure::new(code, message).into()
    }

    /// The stable word for programs: `repeated-tile`, `bad-option`.
    pub fn code(&self) -> &'static str {
        self.failure().code.word()
    }

    /// The [`Code`] and the [`Message`], whichever the variant.
    pub fn failure(&self) -> &Failure {
        let (Self::Input(it) | Self::Options(it) | Self::System(it) | Self::Internal(it)) = self;
        it
    }
}

impl Failure {
    /// The error with this code, whose text `word` makes of the message.
    pub fn worded(&self, word: impl FnOnce(&Message) -> String) -> Error {
        Error::new(self.code, word(&self.message))
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure.code.category() {
            Category::Input => Self::Input(failure),
            Category::Options => Self::Options(failure),
            Category::System => Self::System(failure),
            Category::Internal => Self::Internal(failure),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let (Error::Input(it) | Error::Options(it) | Error::System(it) | Error::Internal(it)) =
            error;
        it
    }
}
