//! The library's one error type.

use derive_more::Display;

use super::failure::{Code, Failure};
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
#[derive(Clone, Debug, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum Error {
    /// A malformed board, goal, size or move.
    Input(Failure),
    /// Options that are senseless, or do not apply to the method or the board.
    Options(Failure),
    /// The system failed: disk, permissions.
    System(Failure),
    /// A fault in tilewise itself, such as an answer that failed its replay.
    #[display("internal error, please report it: {_0}")]
    Internal(Failure),
}

impl std::error::Error for Error {}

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
        use Code::*;
        match failure.code {
            TimeLimit | MemoryLimit | NodeLimit | Budget | Stuck | Interrupted => {
                Self::Options(failure)
            }
            BadOption | Unsupported => Self::Options(failure),
            System => Self::System(failure),
            Internal => Self::Internal(failure),
            _ => Self::Input(failure),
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
