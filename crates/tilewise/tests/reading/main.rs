//! Boards and moves as text, through the public interface.

mod forms;
mod limits;
mod moves;
mod round_trip;
mod streaming;
mod unsolvable;

use tilewise::{Entry, Reader};

/// An entry as its board, or as `line N: cause`.
fn describe(entry: Entry) -> String {
    match entry.board {
        Ok(board) => board.to_string(),
        Err(cause) => format!("line {}: {cause}", entry.error_line),
    }
}

fn read(text: impl AsRef<[u8]>) -> Vec<String> {
    Reader::new(text.as_ref()).map(describe).collect()
}
