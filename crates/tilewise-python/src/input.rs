//! Boards and goals from Python's values.

use std::io::Read;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};
use tilewise::{Arrangement, Error, Goal, Pair, Pieces, ReadOptions, Reader, Reading, Size};
use tilewise::{Code, Failure, Message};
use tilewise_frontend::lists::{Cells, check_size, size_of_list};

use crate::arrangement::{End, Start};
use crate::source::Source;
use crate::values::{at, rows};
use crate::{exception, exception_at, keywords, note};

/// A board and the goal that its text gives it, with the file and the line where it starts.
pub type Entry = (Start, Option<End>, Option<String>, Option<u64>);

/// Reads Python values as the hints say.
pub struct Input {
    pub hints: ReadOptions,
    /// Whether a value may be a goal, so that any pieces will do.
    pub is_free: bool,
}

pub fn entry((board, goal): Pair, file: Option<String>, line: Option<u64>) -> Entry {
    (Start(board), goal.map(End), file, line)
}

impl Input {
    pub fn new(hints: ReadOptions) -> Self {
        Self { hints, is_free: false }
    }

    pub fn sized(size: Option<Size>) -> Self {
        Self::new(ReadOptions { size, ..ReadOptions::default() })
    }

    pub fn free(size: Option<Size>, pieces: Option<Pieces>) -> Self {
        Self { is_free: true, hints: ReadOptions { size, pieces, ..ReadOptions::default() } }
    }

    /// The one board of `value`, which must give it no goal.
    pub fn alone(&self, value: &Bound<'_, PyAny>) -> PyResult<Arrangement> {
        match self.pair(value)? {
            (board, None) => Ok(board),
            _ => Err(PyValueError::new_err("a start and a goal, where one board is expected")),
        }
    }

    fn read(
        &self,
        reader: Reader<impl Read, Arrangement>,
        alone: bool,
    ) -> Result<(Pair, Vec<Message>), Failure> {
        if self.is_free {
            reader.any_pieces().alone(alone).single()
        } else {
            reader.alone(alone).single()
        }
    }

    /// The one board of `value`, and the goal that it gives it.
    pub fn pair(&self, value: &Bound<'_, PyAny>) -> PyResult<Pair> {
        let Source { reader, origin } = match Source::of(value, &self.hints)? {
            Some(source) => source,
            None if self
                .hints
                .ways
                .iter()
                .all(|way| matches!(way, Reading::Strict | Reading::List)) =>
            {
                return self.unwritten(value);
            }
            None => return Ok((self.by_columns(value)?, None)),
        };
        let read = self.read(reader, false);
        origin.check()?;
        let (pair, notes) = read.map_err(|error| exception_at(&origin.place(), error))?;
        origin.tell(value.py(), &notes).map(|()| pair)
    }

    pub fn board(&self, value: &Bound<'_, PyAny>) -> PyResult<Entry> {
        self.pair(value).map(|pair| entry(pair, None, None))
    }

    /// The goal that `value` names or writes out. Of a start and a goal in a file it is the goal.
    pub fn goal(hints: &ReadOptions, value: &Bound<'_, PyAny>) -> PyResult<Goal> {
        let Ok(text) = value.cast::<PyString>() else {
            let pair = Self::free(hints.size, hints.pieces).pair(value);
            let (board, goal) = pair.map_err(|error| at(value, "goal", error))?;
            return Ok(goal.unwrap_or_else(|| board.into()));
        };
        let (goal, notes) = Goal::read(&text.to_cow()?, hints, false).map_err(exception)?;
        notes.iter().try_for_each(|text| note(value.py(), &keywords(text))).map(|()| goal)
    }

    /// Gives the board its kind of pieces, and fails unless it can go with its goal.
    pub fn matching(&self, (start, own): Pair) -> Result<Pair, Failure> {
        let is_settled = own.is_some() && self.hints.pieces.is_none();
        let pair = (if is_settled { start } else { self.hints.with_pieces(start)? }, own);
        let goal = pair.1.as_ref().or(self.hints.goal.as_ref());
        pair.0.check_goal(goal.unwrap_or(&Goal::Standard)).map(|()| pair)
    }

    /// A `Board`, an `Arrangement`, a `Scan`, a list or an array.
    fn unwritten(&self, value: &Bound<'_, PyAny>) -> PyResult<Pair> {
        let pair = match value.extract() {
            Ok(Start(board)) => (board, None),
            Err(_) if !value.is_instance_of::<PyList>() && value.hasattr("_sure_pair")? => {
                let (Start(board), goal): (_, Option<Start>) =
                    value.call_method0("_sure_pair")?.extract()?;
                let goal = goal.map(|Start(goal)| Goal::from(goal));
                let agreed = goal.iter().try_for_each(|goal| self.hints.check_pair(&board, goal));
                agreed.map(|()| (board, goal)).map_err(exception)?
            }
            Err(_) => {
                let (cells, shown) = rows(value)?;
                (cells.board(shown, &self.hints).map_err(exception)?, None)
            }
        };
        let pair = if self.is_free { pair } else { self.matching(pair).map_err(exception)? };
        check_size(pair.0.size(), &self.hints).map(|_| pair).map_err(exception)
    }

    /// The size of a board in an array, which has rows and columns, or just cells.
    pub fn size_of_array(&self, shape: &[usize]) -> Result<Size, Error> {
        let count = shape.iter().product();
        let size = match *shape {
            [rows, columns] => check_size(Size::new(columns, rows)?, &self.hints)?,
            _ => size_of_list(count, &self.hints)?,
        };
        let unfilled =
            || Error::new(Code::Malformed, format!("{count} numbers make no {size} board"));
        (size.cells() == count).then_some(size).ok_or_else(unfilled)
    }

    /// A list or an array of columns, which the reader turns as it would their text.
    fn by_columns(&self, value: &Bound<'_, PyAny>) -> PyResult<Arrangement> {
        let is_for_text =
            |way: &&Reading| !matches!(way, Reading::Columns | Reading::Strict | Reading::List);
        if let Some(way) = self.hints.ways.iter().find(is_for_text) {
            return Err(PyValueError::new_err(format!("read='{way}' needs text or a path here")));
        }
        let (cells, size) = rows(value)?;
        let ways = match cells {
            Cells::Numbers(_) => &[Reading::Columns, Reading::Strict][..],
            Cells::Words(_) => &[Reading::Columns],
        };
        let text = cells.text(size.map_or(usize::MAX, Size::width));
        let reader = Reader::puzzles(text.as_bytes(), &self.hints).read(ways, None);
        self.read(reader, true).map(|((board, _), _)| board).map_err(exception)
    }
}
