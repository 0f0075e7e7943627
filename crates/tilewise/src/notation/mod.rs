//! Text in and out.
//!
//! There is one reader for every way of writing boards, in stages:
//!
//! 1. Decode: `decode` makes lines of the bytes, and `scan` a `row` of `token`s of each line.
//! 2. Split: `label` and `json` give rows their roles, `rows` queues them, and `blocks` cuts the
//!    queue into boards, past titles. `sides` parts two boards that stand side by side.
//! 3. Find the `shape`: from a `size_line`, a `grid`, or a line of a `list`.
//! 4. Name the `tiles`, which also tells whether a shape was right.
//! 5. Join: `reader` gives each start its goal. `plain` is its shortcut for lines of bare tiles.
//!
//! `moves` writes the three move notations, `steps` reads them, and `verdict` replays them.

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
        use {regex_lite::Regex, std::sync::LazyLock};
        static REGEX: LazyLock<Regex> = LazyLock::new(|| Regex::new($pattern).expect("a constant"));
        &*REGEX
    }};
}

mod blocks;
mod decode;
mod grid;
mod hints;
mod json;
mod label;
mod list;
mod moves;
mod plain;
mod reader;
mod row;
mod rows;
mod scan;
mod shape;
mod sides;
mod single;
mod size_line;
mod steps;
mod tiles;
mod token;
mod verdict;

pub use hints::Hints;
pub use moves::{Notation, notation_for, piece_name, written};
pub use reader::{Entry, Pair, Reader, Reading, paired, read_count, read_next};
pub use single::{read_goal, read_single};
pub use token::is_blank;
pub use verdict::{Verdict, verdict_message};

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
