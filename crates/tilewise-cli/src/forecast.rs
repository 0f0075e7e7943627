//! Guesses from the size of the input files how many boards are still to come, so that the solver
//! can build its larger tables early in a long batch.

use std::ffi::OsString;

use tilewise::internal::{Failure, Task};

/// The boards, with the guess as their `size_hint`.
pub struct Forecast<I> {
    boards: I,
    bytes_left: u64,
    bytes_a_board: u64,
}

impl<I> Forecast<I> {
    pub fn new(boards: I, sources: &[OsString]) -> Self {
        let paths =
            sources.iter().map(|path| if path == "-" { "/dev/stdin".as_ref() } else { &**path });
        let bytes_left = paths.filter_map(|path| Some(std::fs::metadata(path).ok()?.len())).sum();
        Self { boards, bytes_left, bytes_a_board: u64::MAX }
    }
}

impl<T, I: Iterator<Item = (T, Result<Task, Failure>)>> Iterator for Forecast<I> {
    type Item = I::Item;

    fn next(&mut self) -> Option<I::Item> {
        let item = self.boards.next()?;
        if let Ok(Task { board, .. }) = &item.1 {
            // More than a board usually takes, so that the guess is low.
            self.bytes_a_board = 4 * board.size().cells() as u64;
            self.bytes_left = self.bytes_left.saturating_sub(self.bytes_a_board);
        }
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        ((self.bytes_left / self.bytes_a_board) as usize, None)
    }
}
