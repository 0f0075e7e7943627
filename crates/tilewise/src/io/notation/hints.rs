//! What a front end's options say about its input.

use std::io::{self, Read};

use super::reader::origin;
use super::{Notation, Reader, Reading};
use crate::model::failure::Failure;
use crate::{Code, Goal, Size, setting};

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
    /// Fails before anything is read if the ways to read cannot be followed.
    pub fn checked(self) -> Result<Self, Failure> {
        if self.ways.contains(&Reading::Pairs) && self.ways.contains(&Reading::List) {
            let [pairs, list] = [Reading::Pairs, Reading::List].map(|way| setting("read").to(way));
            return Err(Failure::new(Code::BadOption, pairs + " does not go with " + list));
        } else if self.ways.contains(&Reading::Moves) {
            origin(&self.reader(io::empty()))?;
        }
        Ok(self)
    }

    /// For a job that writes and takes no moves: fails if it was given a notation all the same.
    pub fn check_without_moves(&self) -> Result<(), Failure> {
        if self.notation.is_none() || self.ways.contains(&Reading::Moves) {
            return Ok(());
        }
        let scrambles = setting("read").to(Reading::Moves);
        Err(Failure::new(Code::BadOption, setting("notation") + " applies only to " + scrambles))
    }

    /// The size that is given, or else that of a written goal.
    pub fn usual_size(&self) -> Option<Size> {
        self.size.or_else(|| Some(self.goal.as_ref()?.written()?.size()))
    }

    /// A reader of `bytes` that follows these hints, for any kind of puzzle.
    pub fn reader<R: Read>(&self, bytes: R) -> Reader<R> {
        let mut reader = Reader::new(bytes).size(self.size).preferred_size(self.usual_size());
        reader.finder.settings.pieces = true;
        reader.join_goals(self.goal.clone()).read(&self.ways, self.notation)
    }
}
