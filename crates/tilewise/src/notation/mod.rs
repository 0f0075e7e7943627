//! Text in and out.
//!
//! There is one reader for every way of writing boards, in layers:
//!
//! 1. `lines` decodes the bytes and cuts them into lines.
//! 2. `scan` turns a line into a `row` of tokens, and remembers what stood between them.
//! 3. `rows` lets the layers above look a few rows ahead.
//! 4. `list` finds a board within one row, and `grid` finds one that spans several.
//! 5. `tiles` turns the tokens that they chose into a board, or says what is wrong.
//! 6. `reader` skips titles, has `layout` or a `size_line` choose between list and grid, and holds
//!    to that choice.
//!
//! `moves` writes the three move notations, `steps` reads them, and `verdict` replays them.

mod grid;
mod layout;
mod lines;
mod list;
mod moves;
mod parse;
mod reader;
mod row;
mod rows;
mod scan;
mod size_line;
mod steps;
mod tiles;
mod verdict;

pub use moves::Notation;
pub use parse::read_single;
pub use reader::{Entry, Reader, read_count};
pub use verdict::Verdict;

/// The start of a user's text, quoted and with control characters escaped, for a message.
fn quoted(text: &[u8]) -> String {
    const SHOWN: usize = 40;
    let text = String::from_utf8_lossy(&text[..text.len().min(8 * SHOWN)]);
    let text = text.trim();
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// `1 row`, `2 rows`.
fn counted(count: impl TryInto<u64>, noun: &str) -> String {
    let count = count.try_into().unwrap_or(u64::MAX);
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
