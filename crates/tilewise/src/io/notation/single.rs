//! A single board or goal from a string.

use std::fmt;
use std::str::FromStr;

use super::boards::Shape;
use super::reader::{Reader, ordinary};
use super::{ReadOptions, Reading, Result, quoted};
use crate::{Arrangement, Board, Code, Error, Goal, Message, Size};

/// The pieces that `text` writes out, whichever they are, and the reader's notes.
fn read_pieces(
    text: &str,
    hints: &ReadOptions,
    alone: bool,
) -> Result<(Arrangement, Vec<Message>)> {
    let &ReadOptions { size, pieces, .. } = hints;
    let options = ReadOptions { size, pieces, ways: vec![Reading::List], ..ReadOptions::default() };
    let reader = Reader::puzzles(text.as_bytes(), &options);
    reader.any_pieces().alone(alone).single().map(|((pieces, _), notes)| (pieces, notes))
}

impl Board {
    /// One board in any form that a [`Reader`] reads. `size` is needed only where the text does not
    /// show the shape; without it, this is [`str::parse`].
    ///
    /// Numbers beside the board are an error. A `Reader` takes them for an index or a length, but
    /// it says so in a note.
    ///
    /// ```
    /// use tilewise::{Board, Size};
    ///
    /// let board = Board::from_text("4 1 2 5 x 3", Some(Size::new(3, 2)?))?;
    /// assert_eq!(board, "[[4,1,2],[5,0,3]]".parse()?);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let (pair, _) = Reader::new(text.as_bytes()).size(size).alone(true).single()?;
        Ok(ordinary(pair)?.0)
    }
}

impl Arrangement {
    /// One line that reads back as this board. A single row or column starts with its size.
    pub fn one_line(&self) -> impl fmt::Display {
        let size = self.size();
        let is_unclear =
            size.is_line() && Shape::default().of_rows(&vec![1; size.cells()], 1) != Ok(size);
        let prefix = if is_unclear { format!("{size}:") } else { String::new() };
        fmt::from_fn(move |f| f.write_str(&prefix).and_then(|()| fmt::Display::fmt(self, f)))
    }

    /// [`Board::from_text`] for any pieces: letters, `=` for a wall, `?`, repeats and several blanks.
    /// Klotski's board is one of blocks. With a written goal it needs [`Arrangement::made_of`], or
    /// [`Options::pieces`](crate::Options), to confirm that.
    ///
    /// ```
    /// use tilewise::{Arrangement, Size};
    ///
    /// let start = Arrangement::from_text("r r = b _ _", Some(Size::new(3, 2)?))?;
    /// assert_eq!(start.to_string(), "r r =/b 0 0");
    /// assert_eq!("3,3,40=215=86".parse::<Arrangement>()?.to_string(), "4 0 =/2 1 5/= 8 6");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let (cells, _) = read_pieces(text, &ReadOptions { size, ..ReadOptions::default() }, true)?;
        Ok(if cells.is_klotski() { cells.assumed_blocks() } else { cells })
    }
}

impl Goal {
    /// [`Goal::from_text`] with the reader's notes, for the size and the pieces of `hints`. Unless the goal is to stand
    /// [`alone`](Reader::alone), an index or a length beside it is skipped.
    pub fn read(text: &str, hints: &ReadOptions, alone: bool) -> Result<(Self, Vec<Message>)> {
        if let Some(goal) = Self::named(text) {
            return Ok((goal, Vec::new()));
        }
        let (pieces, notes) = read_pieces(text, hints, alone).map_err(|cause| {
            if cause.code != Code::NoBoard || text.contains(char::is_numeric) {
                return cause.after("the goal is not a board: ");
            }
            let names = Self::NAMED.map(|goal| goal.to_string()).join(", ");
            failure!(Malformed, "unknown goal {}: choose from {names}, or a board", quoted(text))
        })?;
        Ok((pieces.into(), notes))
    }

    /// A goal's name in any letter case, or pieces as [`Arrangement::from_text`] reads them.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Ok(Self::read(text, &ReadOptions { size, ..ReadOptions::default() }, true)?.0)
    }
}

macro_rules! from_str {
    ($($kind:ty),+) => {$(
        impl FromStr for $kind {
            type Err = Error;

            fn from_str(text: &str) -> Result<Self, Error> {
                Self::from_text(text, None)
            }
        }
    )+};
}

from_str!(Board, Arrangement, Goal);
