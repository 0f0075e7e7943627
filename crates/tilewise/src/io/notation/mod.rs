//! Text in and out.
//!
//! There is one reader for every way of writing boards. It finds them by what they are, a run of
//! cells that holds each tile once, and then accounts for all other text.
//!
//! 1. `cells` cuts the text into rows of tokens, which remember the separators between them.
//! 2. `boards` finds the runs of cells that are boards. Row breaks or a size give the shape.
//! 3. `finder` accounts for all other text, as a `label`, a size, a count, a title or a fault.
//! 4. `joining` gives each start its goal. At every stage, two readings that are both puzzles are a
//!    `doubt`, which is refused.
//!
//! Boards of `blocks` and cars repeat their labels, and are found by their layout instead.
//!
//! `moves` writes the move notations. `steps` reads them, past the `remarks` among them or from a
//! `sequence` of boards, and a `replay` gives the `verdict`. `answers` finds them in a file that a
//! student has handed in.

/// A failure with this code and a formatted message, and after `;` advice that names options.
macro_rules! failure {
    ($code:ident, $($text:expr),+ $(; $advice:expr)?) => {{
        let message = $crate::Message::from(format!($($text),+))$(.advice($advice))?;
        $crate::Failure::new($crate::Code::$code, message)
    }};
}

/// A regular expression that is compiled when it is first used.
macro_rules! regex {
    ($pattern:expr) => {{
        use {regex_lite::Regex, $crate::runtime::Lazy};
        static REGEX: Lazy<Regex> = Lazy::new(|| Regex::new($pattern).expect("a constant"));
        &*REGEX
    }};
}

pub(crate) mod answers;
mod beside;
mod blocks;
mod boards;
mod cells;
mod doubt;
mod finder;
mod joining;
mod label;
mod moves;
mod options;
mod pairing;
mod reader;
mod remarks;
mod replay;
mod sequence;
mod single;
mod steps;
mod verdict;

pub use cells::Arrival;
pub use moves::Notation;
pub use options::{ReadOptions, Reading};
pub use pairing::Pair;
pub use reader::{Entry, Reader};
pub(crate) use replay::{after, make};
pub use verdict::Verdict;
pub(crate) use verdict::verdict;

type Result<T, E = crate::Failure> = std::result::Result<T, E>;

/// The start of a user's text, quoted and with control characters escaped, for a message.
fn quoted(text: &str) -> String {
    let text = text.trim();
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `1 row`, `2 rows`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
