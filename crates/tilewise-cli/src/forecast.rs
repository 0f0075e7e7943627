//! Guesses from the size of the input files how many boards are still to come, so that the solver
//! can build its larger tables early in a long batch.

use std::ffi::OsString;

use tilewise::{Arrangement, Error, Failure, Notation, Task};

use crate::console::{Console, Working};
use crate::place::Place;

/// The boards, with the guess as their `size_hint`.
struct Forecast<I> {
    boards: I,
    bytes_left: u64,
    bytes_a_board: u64,
}

/// What is kept beside a board while it is being answered: its place, and unless it is invalid the
/// notation of its answer and itself.
pub type Tag<'a> = (Place, Option<(Notation, Task)>, Working<'a>);

/// The boards of `sources`, as a batch takes them. One for which there is no `notation` is invalid.
pub fn batch<'a>(
    boards: impl Iterator<Item = (Place, Result<Task, Failure>)>,
    sources: &[OsString],
    notation: impl Fn(&Arrangement) -> Result<Notation, Failure>,
    console: &'a Console,
) -> impl Iterator<Item = (Tag<'a>, Result<Task, Error>)> {
    Forecast::new(boards, sources).map(move |(place, task)| {
        let task = task.and_then(|task| Ok((notation(task.start())?, task)));
        let tag = (place, task.as_ref().ok().cloned(), console.working());
        (tag, task.map(|(_, task)| task).map_err(Error::from))
    })
}

impl<I> Forecast<I> {
    fn new(boards: I, sources: &[OsString]) -> Self {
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
        if let Ok(task) = &item.1 {
            // More than a board usually takes, so that the guess is low.
            self.bytes_a_board = 4 * task.start().size().cells() as u64;
            self.bytes_left = self.bytes_left.saturating_sub(self.bytes_a_board);
        }
        Some(item)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        ((self.bytes_left / self.bytes_a_board) as usize, None)
    }
}
