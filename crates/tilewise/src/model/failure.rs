//! Why there is no solution, as data: a code for programs, and a message for people.

use std::ops::Deref;

use super::message::{Message, setting};

/// Defines [`Code`]: for each, its stable word.
macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident = $word:literal,)+) => {
        /// The kind of a [`Failure`]. Each has a stable [word](Code::word).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $($(#[$doc])* $code,)+
        }

        impl Code {
            /// Every code.
            pub const ALL: &[Self] = &[$(Self::$code),+];

            /// The stable word, as JSON has it.
            pub fn word(self) -> &'static str {
                match self {
                    $(Self::$code => $word,)+
                }
            }

        }
    };
}

codes! {
    /// The board has the wrong parity for its goal.
    Parity = "parity",
    /// On a single line, the tiles are in another order than the goal's.
    Order = "order",
    /// Walls shut off a room that has other pieces than the goal asks for, or no blank.
    Room = "room",
    /// A tile would have to leave a part of the board that it cannot leave.
    Confined = "confined",
    /// A search has seen every arrangement that moves can reach, and none meets the goal.
    Exhausted = "exhausted",

    /// The time limit came first.
    TimeLimit = "time-limit",
    /// The memory limit came first, or the job cannot fit it.
    MemoryLimit = "memory-limit",
    /// The node limit came first.
    NodeLimit = "node-limit",
    /// The method's own budget ended.
    Budget = "budget",
    /// A local search can go no further.
    Stuck = "stuck",
    /// The search was cancelled.
    Interrupted = "interrupted",

    /// Text that is not a board, a goal or moves, where no other code says more.
    Malformed = "malformed",
    /// The text, or the place below a label or a size, has no board.
    NoBoard = "no-board",
    /// The input is binary data.
    NotText = "not-text",
    /// The text is in a known format that is not read.
    OtherFormat = "other-format",
    /// The text is beyond a limit of the reader.
    TooLarge = "too-large",
    /// A cell holds something that is neither a tile nor the blank.
    NotATile = "not-a-tile",
    /// The text could be boards of two shapes, or in two places of its line.
    UnclearShape = "unclear-shape",
    /// Two boards could be a start and its goal, or two boards to solve.
    UnclearPair = "unclear-pair",
    /// The cells with one label could be identical tiles, or one rigid block.
    UnclearPieces = "unclear-pieces",
    /// The board in an image is in doubt, so it is not solved.
    UnclearImage = "unclear-image",
    /// A goal has no start, or a start that needs a goal has none.
    Unpaired = "unpaired",
    /// A move cannot be made.
    IllegalMove = "illegal-move",
    /// A tile, or the blank, stands more than once.
    RepeatedTile = "repeated-tile",
    /// A tile's number is too large for the board.
    TileOutOfRange = "tile-out-of-range",
    /// The tiles do not fill the size that was given or shown.
    WrongSize = "wrong-size",
    /// The goal does not go with the board.
    GoalMismatch = "goal-mismatch",

    /// An option has a senseless value, or does not go with another.
    BadOption = "bad-option",
    /// The method, the heuristic or the output does not serve this board.
    Unsupported = "unsupported",
    /// The system failed: disk, permissions.
    System = "system",
    /// A fault in tilewise itself.
    Internal = "internal",
}

/// Why there is no solution: the content of an [`Error`](crate::Error), or the reason of a report
/// that is unsolvable or stopped.
///
/// It displays as its message, and dereferences to that text.
#[derive(Clone, Debug, PartialEq, Eq, derive_more::Display)]
#[display("{message}")]
pub struct Failure {
    /// For programs.
    pub code: Code,
    /// For people.
    pub message: Message,
}

impl Failure {
    /// A failure of this kind.
    #[cold]
    pub fn new(code: Code, message: impl Into<Message>) -> Self {
        Self { code, message: message.into() }
    }

    /// The same failure, its message led by `context`: "line 3: ".
    #[must_use]
    pub fn after(self, context: impl Into<Message>) -> Self {
        Self { message: context.into() + self.message, ..self }
    }
}

/// Fails if the option with this `name` `is_wrong`. In the message, the `complaint` follows its name.
pub(crate) fn refuse(is_wrong: bool, name: &'static str, complaint: &str) -> Result<(), Failure> {
    if is_wrong { Err(Failure::new(Code::BadOption, setting(name) + complaint)) } else { Ok(()) }
}

/// The same, where the complaint ends with an `other` option.
pub(crate) fn clash(
    is_wrong: bool,
    name: &'static str,
    complaint: &str,
    other: &'static str,
) -> Result<(), Failure> {
    refuse(is_wrong, name, complaint)
        .map_err(|it| Failure::new(it.code, it.message + setting(other)))
}

impl Deref for Failure {
    type Target = str;

    fn deref(&self) -> &str {
        self.message.as_str()
    }
}
