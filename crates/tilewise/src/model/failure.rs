//! Why there is no solution, as data: a code for programs, and a message for people.

use std::fmt;
use std::ops::Deref;

use super::message::{Message, setting};

/// The variant of [`Error`](crate::Error) that a [`Code`] belongs to.
pub(super) enum Category {
    Input,
    Options,
    System,
    Internal,
}

/// Defines [`Code`]: for each, its stable word and its [`Category`].
macro_rules! codes {
    ($($(#[$doc:meta])* $code:ident = $word:literal as $error:ident,)+) => {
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

            pub(super) fn category(self) -> Category {
                match self {
                    $(Self::$code => Category::$error,)+
                }
            }
        }
    };
}

codes! {
    /// The board has the wrong parity for its goal.
    Parity = "parity" as Input,
    /// On a single line, the tiles are in another order than the goal's.
    Order = "order" as Input,
    /// Walls shut off a room that has other pieces than the goal asks for, or no blank.
    Room = "room" as Input,
    /// A tile would have to leave a part of the board that it cannot leave.
    Confined = "confined" as Input,
    /// A search has seen every arrangement that moves can reach, and none meets the goal.
    Exhausted = "exhausted" as Input,

    /// The time limit came first.
    TimeLimit = "time-limit" as Options,
    /// The memory limit came first, or the job cannot fit it.
    MemoryLimit = "memory-limit" as Options,
    /// The node limit came first.
    NodeLimit = "node-limit" as Options,
    /// The method's own budget ended.
    Budget = "budget" as Options,
    /// A local search can go no further.
    Stuck = "stuck" as Options,
    /// The search was cancelled.
    Interrupted = "interrupted" as Options,

    /// Text that is not a board, a goal or moves, where no other code says more.
    Malformed = "malformed" as Input,
    /// The text, or the place below a label or a size, has no board.
    NoBoard = "no-board" as Input,
    /// The input is binary data.
    NotText = "not-text" as Input,
    /// The text is in a known format that is not read.
    OtherFormat = "other-format" as Input,
    /// The text is beyond a limit of the reader.
    TooLarge = "too-large" as Input,
    /// A cell holds something that is neither a tile nor the blank.
    NotATile = "not-a-tile" as Input,
    /// The text could be boards of two shapes, or in two places of its line.
    UnclearShape = "unclear-shape" as Input,
    /// Two boards could be a start and its goal, or two boards to solve.
    UnclearPair = "unclear-pair" as Input,
    /// The cells with one label could be identical tiles, or one rigid block.
    UnclearPieces = "unclear-pieces" as Input,
    /// A goal has no start, or a start that needs a goal has none.
    Unpaired = "unpaired" as Input,
    /// A move cannot be made.
    IllegalMove = "illegal-move" as Input,
    /// A tile, or the blank, stands more than once.
    RepeatedTile = "repeated-tile" as Input,
    /// A tile's number is too large for the board.
    TileOutOfRange = "tile-out-of-range" as Input,
    /// The tiles do not fill the size that was given or shown.
    WrongSize = "wrong-size" as Input,
    /// The goal does not go with the board.
    GoalMismatch = "goal-mismatch" as Input,

    /// An option has a senseless value, or does not go with another.
    BadOption = "bad-option" as Options,
    /// The method, the heuristic or the output does not serve this board.
    Unsupported = "unsupported" as Options,
    /// The system failed: disk, permissions.
    System = "system" as System,
    /// A fault in tilewise itself.
    Internal = "internal" as Internal,
}

/// Why there is no solution: the content of an [`Error`](crate::Error), or the reason of a report
/// that is unsolvable or stopped.
///
/// It displays as its message, and dereferences to that text.
#[derive(Clone, Debug, PartialEq, Eq)]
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

impl fmt::Display for Failure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message.fmt(f)
    }
}
