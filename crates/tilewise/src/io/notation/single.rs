//! A single board or goal from a string.

use std::io::Read;
use std::str::FromStr;

use super::label::goal_of_name;
use super::pairing::{Pair, ordinary};
use super::reader::{Reader, Reading, read_next};
use super::{Result, quoted};
use crate::{Arrangement, Board, Code, Error, Goal, Message, Size, setting};

/// The one board that the text holds, its goal, and the reader's notes. A failure beyond the first
/// line names its line. Numbers beside the board are a failure if it is to be `alone`.
pub fn read_single<B>(reader: Reader<impl Read, B>) -> Result<(Pair, Vec<Message>)> {
    let alone = reader.is_alone;
    let mut reader = reader.live(false);
    reader.is_single = true;
    let place = |line| if line > 1 { format!("line {line}: ") } else { String::new() };
    let (_, pair, notes) = read_next(&mut reader).ok_or(failure!(NoBoard, "there is no board"))?;
    let pair = pair.map_err(|(line, cause)| cause.after(place(line)))?;
    if let Some((line, next, _)) = read_next(&mut reader) {
        let (mut second, settings) =
            (failure!(Malformed, "a second board, where one is expected"), &reader.finder.settings);
        if settings.joins && !settings.list && pair.1.is_none() && read_next(&mut reader).is_none()
        {
            let advice = ", or give " + setting("read").to(Reading::Pairs);
            second.message =
                (second.message + ": if it is the goal, write \"Goal:\" before it").advice(advice);
        }
        let (line, cause) = next.err().unwrap_or((line, second));
        return Err(cause.after(place(line)));
    } else if let Some(columns) = reader.finder.columns.filter(|it| alone && !it.is_none()) {
        return Err(failure!(
            Malformed,
            "the text is a board with {columns}: write the board alone"
        ));
    }
    Ok((pair, notes))
}

/// [`read_single`] for a text that may be a goal, so that any pieces will do.
pub fn read_pieces(mut reader: Reader<impl Read>, alone: bool) -> Result<(Pair, Vec<Message>)> {
    (reader.finder.settings.pieces, reader.finder.settings.is_free) = (true, true);
    reader.alone(alone).single()
}

/// The goal that `text` names or writes out, as [`read_pieces`] reads it.
pub fn read_goal(text: &str, size: Option<Size>, alone: bool) -> Result<(Goal, Vec<Message>)> {
    if let Some(goal) = goal_of_name(text) {
        return Ok((goal, Vec::new()));
    }
    match read_pieces(Reader::new(text.as_bytes()).size(size), alone) {
        Ok(((pieces, _), notes)) => Ok((pieces.into(), notes)),
        Err(cause) if cause.code == Code::NoBoard && !text.contains(char::is_numeric) => {
            let names = Goal::NAMED.map(|goal| goal.to_string()).join(", ");
            Err(failure!(
                Malformed,
                "unknown goal {}: choose from {names}, or a board",
                quoted(text)
            ))
        }
        Err(cause) => Err(cause.after("the goal is not a board: ")),
    }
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
        Ok(ordinary(pair, "a Board")?.0)
    }
}

impl Arrangement {
    /// One line that reads back as this board. A single row or column starts with its size.
    pub fn one_line(&self) -> impl std::fmt::Display {
        super::plain::one_line(self)
    }

    /// Fails unless it has the size, the walls and the pieces that `goal` asks for.
    pub fn check_goal(&self, goal: &Goal) -> Result<()> {
        super::pairing::goes_with(self, goal)
    }

    /// This start and its `goal` as boards. It fails for any other kind of puzzle, and then says
    /// that `what` takes no such.
    pub fn into_ordinary(self, goal: Option<Goal>, what: &str) -> Result<(Board, Option<Board>)> {
        ordinary((self, goal), what)
    }

    /// [`Board::from_text`] for any pieces: letters, `=` for a wall, `?`, repeats and several blanks.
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
        Ok(read_pieces(Reader::new(text.as_bytes()).size(size), true)?.0.0)
    }
}

impl crate::Piece {
    /// Whether `text` is a sign, a letter or a word that may stand for the blank.
    pub fn is_blank_name(text: &str) -> bool {
        super::is_blank(text)
    }
}

impl Goal {
    /// The goal that has this `name`, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        goal_of_name(name)
    }

    /// [`Goal::from_text`] with the reader's notes. Unless the goal is to stand
    /// [`alone`](Reader::alone), an index or a length beside it is skipped.
    pub fn read(text: &str, size: Option<Size>, alone: bool) -> Result<(Self, Vec<Message>)> {
        read_goal(text, size, alone)
    }

    /// A goal's name in any letter case, or pieces as [`Arrangement::from_text`] reads them.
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

impl FromStr for Arrangement {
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
