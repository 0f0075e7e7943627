//! Text in and out.
//!
//! There is one reader for every way of writing boards. It finds them by what they are, a run of
//! cells that holds each tile once, and then accounts for all other text.
//!
//! 1. Cells: `decode` makes lines of the bytes, `scan` a `row` of `token`s of each line, and `rows`
//!    queues them. `json` turns an object into such rows.
//! 2. Boards: `search` finds those that start in a row: within its `line`, among `columns`, or as a
//!    `grid`. Row breaks or a `size_line` give the `shape`, and `tiles` names the pieces. `plain` is
//!    the shortcut for lines of bare tiles, and `devquiz` a form of its own.
//! 3. The rest: `finder` goes through the text, and records what stands `around` each board, with
//!    the role that a `label` gives it.
//! 4. Doubts: `doubt` refuses what has two readings. `reader` gives each start its goal, and
//!    `pairing` checks that they go together.
//!
//! `moves` writes the move notations. `steps` reads them, past the `remarks` among them or from a
//! `sequence` of boards, and a `replay` gives the `verdict`.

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

mod around;
mod columns;
mod decode;
mod devquiz;
mod doubt;
mod finder;
mod grid;
mod grids;
mod hints;
mod json;
mod label;
mod line;
mod moves;
mod pairing;
mod plain;
mod reader;
mod remarks;
mod replay;
mod row;
mod rows;
mod scan;
mod search;
mod sequence;
mod shape;
mod single;
mod size_line;
mod size_or_row;
mod steps;
mod tiles;
mod token;
mod verdict;

pub use decode::Arrival;
pub use hints::ReadOptions;
pub use moves::Notation;
pub use pairing::Pair;
pub use reader::{Entry, Reader, Reading};
pub(crate) use replay::{after, make};
use token::is_blank;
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
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
