//! A single board or goal from a string.

use std::io::Read;
use std::str::FromStr;

use super::list::Part;
use super::reader::{Pair, Reader, read_next};
use super::{Result, quoted};
use crate::{Board, Error, Goal, Message, Size};

/// The one board that the text holds, its goal, and the reader's notes. A failure beyond the first
/// line names its line. Numbers beside the board are a failure if it is to be `alone`.
pub fn read_single(reader: Reader<impl Read>, alone: bool) -> Result<(Pair, Vec<Message>)> {
    let mut reader = reader.live(false);
    reader.takes_goal = true;
    let place = |line| if line > 1 { format!("line {line}: ") } else { String::new() };
    let (_, pair, notes) = read_next(&mut reader).ok_or(failure!(NoBoard, "there is no board"))?;
    let pair = pair.map_err(|(line, cause)| cause.after(place(line)))?;
    if let Some((line, next, _)) = read_next(&mut reader) {
        let second = (line, failure!(Malformed, "a second board, where one is expected"));
        let (line, cause) = next.err().unwrap_or(second);
        return Err(cause.after(place(line)));
    } else if let Some(part @ Part::Between(..)) = reader.blocks.list.filter(|_| alone) {
        return Err(failure!(Malformed, "the text is a board with {part}: write the board alone"));
    }
    Ok((pair, notes))
}

/// The goal that `text` names or writes out, as [`read_single`] reads it.
pub fn read_goal(text: &str, size: Option<Size>, alone: bool) -> Result<(Goal, Vec<Message>)> {
    let names = Goal::NAMED.map(|goal| goal.to_string());
    if let Some(index) = names.iter().position(|name| name.eq_ignore_ascii_case(text.trim())) {
        return Ok((Goal::NAMED[index].clone(), Vec::new()));
    } else if !text.contains(char::is_numeric) && text.trim().len() != 1 {
        let (text, names) = (quoted(text), names.join(", "));
        return Err(failure!(Malformed, "unknown goal {text}: choose from {names}, or a board"));
    }
    let read = read_single(Reader::new(text.as_bytes()).size(size), alone);
    let ((board, _), notes) = read.map_err(|cause| cause.after("the goal is not a board: "))?;
    Ok((board.into(), notes))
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
        let ((board, _), _) = read_single(Reader::new(text.as_bytes()).size(size), true)?;
        Ok(board)
    }
}

impl Goal {
    /// A goal's name in any letter case, or a board as [`Board::from_text`] reads it.
    pub fn from_text(text: &str, size: Option<Size>) -> Result<Self, Error> {
        Ok(read_goal(text, size, true)?.0)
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
