//! What a front end's options say about its input.

use std::io::{self, Read};

use super::reader::origin;
use super::{Notation, Reader, Reading};
use crate::failure::Failure;
use crate::{Board, Goal, Size};

/// The options that shape a [`Reader`].
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// The size of every board.
    pub size: Option<Size>,
    /// The goal, if one was given.
    pub goal: Option<Goal>,
    /// The ways to read.
    pub ways: Vec<Reading>,
    /// The notation of moves, if one was given.
    pub notation: Option<Notation>,
}

impl Hints {
    /// Fails before anything is read if scrambles cannot be.
    pub fn checked(self) -> Result<Self, Failure> {
        if self.ways.contains(&Reading::Moves) {
            origin(&self.reader(io::empty()))?;
        }
        Ok(self)
    }

    /// The goal, if it is written out and not named.
    pub fn written_goal(&self) -> Option<&Board> {
        if let Some(Goal::Board(goal)) = &self.goal { Some(goal) } else { None }
    }

    /// A reader of `bytes` that follows these hints.
    pub fn reader<R: Read>(&self, bytes: R) -> Reader<R> {
        let preferred = self.written_goal().map(Board::size);
        let reader = Reader::new(bytes).size(self.size).preferred_size(preferred);
        reader.join_goals(self.goal.clone()).read(&self.ways, self.notation)
    }
}
