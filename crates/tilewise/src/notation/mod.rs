//! Text in and out.
//!
//! There is one reader for every way of writing boards, in stages:
//!
//! 1. Decode: `decode` makes lines of the bytes, and `scan` a `row` of `token`s of each line.
//! 2. Split: `label`, `json` and `table` give rows their roles, `rows` queues them, and `blocks`
//!    cuts the queue at each board, past titles. `sides` parts two boards that stand side by side.
//! 3. Find the `shape`: from a `size_line`, a `grid`, or a line of a `list`. `boards` leads each
//!    board through this stage and the next two.
//! 4. Name the `tiles`, which also tells whether a shape was right.
//! 5. Where that fails, or letters or walls show, `variants` decides whether the rows are a puzzle
//!    of the wider kind: their `layout` gives the shape, and `pieces` the names. `devquiz` is a
//!    form that only those have.
//! 6. Join: `reader` gives each start its goal, and `pairing` checks that they go together. `plain`
//!    is the reader's shortcut for lines of bare tiles.
//!
//! `moves` writes the move notations, `steps` reads them, and a `replay` gives the `verdict`.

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
mod boards;
mod decode;
mod devquiz;
mod grid;
mod hints;
mod json;
mod label;
mod layout;
mod list;
mod moves;
mod pairing;
mod pieces;
mod plain;
mod reader;
mod replay;
mod row;
mod rows;
mod scan;
mod shape;
mod sides;
mod single;
mod size_line;
mod steps;
mod table;
mod tiles;
mod token;
mod variants;
mod verdict;

pub use hints::Hints;
pub use label::goal_of_name;
pub use moves::{Notation, notation_for, piece_name, written, written_slide};
pub use pairing::{Pair, goes_with, ordinary, paired};
pub use reader::{Entry, Reader, Reading, read_count, read_next};
pub use replay::read_slides;
pub(crate) use replay::{after, make};
pub use single::{read_goal, read_pieces, read_single};
pub use token::is_blank;
pub(crate) use verdict::verdict;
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
