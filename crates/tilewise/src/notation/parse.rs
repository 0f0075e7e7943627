//! A single board or goal from a string.

use std::io::Read;
use std::str::FromStr;

use super::layout::Layout;
use super::list::Part;
use super::quoted;
use super::reader::Reader;
use crate::{Board, Error, Goal, Size};

/// The one board that the text holds, and the reader's notes on it. An error beyond the first line
/// names its line.
pub fn read_single(reader: &mut Reader<impl Read>) -> Result<(Board, Vec<String>), Error> {
    let mut found = None;
    reader.expects_goal = true;
    for entry in reader.take(2) {
        let cause = match entry.board {
            Ok(_) if found.is_some() => "a second board, where one is expected".into(),
            Ok(board) => {
                found = Some((board, entry.notes));
                continue;
            }
            Err(Error::Input(cause)) if entry.error_line > 1 => cause,
            Err(error) => return Err(error),
        };
        return Err(Error::Input(format!("line {}: {cause}", entry.error_line)));
    }
    found.ok_or_else(|| Error::Input("there is no board".into()))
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
        let mut reader = Reader::new(text.as_bytes()).size(size);
        let (board, _) = read_single(&mut reader)?;
        match reader.layout {
            Layout::List(part @ Part::Between { .. }) => Err(Error::Input(format!(
                "the text is a board with {}: write the board alone",
                part.surroundings()
            ))),
            _ => Ok(board),
        }
    }
}

impl Goal {
    /// A goal's name in any letter case, or a board as [`Board::from_text`] reads it.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Self, Error> {
        let is_named = |goal: &Self| goal.to_string().eq_ignore_ascii_case(text.trim());
        if let Some(goal) = Self::NAMED.into_iter().find(is_named) {
            return Ok(goal);
        }
        Board::from_text(text, size).map(Self::Board).map_err(|cause| {
            Error::Input(match text.contains(char::is_numeric) {
                true => format!("the goal is not a board: {cause}"),
                false => format!(
                    "unknown goal {}: choose from {}, or write out a board",
                    quoted(text.as_bytes()),
                    Self::NAMED.map(|goal| goal.to_string()).join(", ")
                ),
            })
        })
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text, None)
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        Self::from_text(text, None)
    }
}
