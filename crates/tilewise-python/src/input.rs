//! Boards and goals from Python's values.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use tilewise::internal::{self, Failure, Hints, Message, Pair};
use tilewise::internal::{goes_with, read_goal, read_next, read_pieces, read_single};
use tilewise::{Arrangement, Error, Goal, Reader, Reading, Size};
use tilewise_settings::lists::{Cells, check_size, size_of_list};

use crate::arrangement::{End, Start};
use crate::values::{at, rows};
use crate::{exception, exception_at, keywords, note};

/// A board and the goal that its text gives it, with the file and the line where it starts.
pub type Entry = (Start, Option<End>, Option<String>, Option<u64>);

/// Reads Python values as the hints say.
pub struct Input {
    pub hints: Hints,
    /// Whether a value may be a goal, so that any pieces will do.
    is_free: bool,
}

/// Text or a file, about to be read.
struct Source {
    reader: Reader<Box<dyn Read>>,
    file: Option<String>,
}

impl Source {
    /// The start of a message about it.
    fn place(&self) -> String {
        self.file.as_ref().map(|file| format!("{file}: ")).unwrap_or_default()
    }
}

/// Passes on what the reader left out.
fn tell(py: Python<'_>, place: &str, notes: &[Message]) -> PyResult<()> {
    notes.iter().try_for_each(|text| note(py, &format!("{place}{}", keywords(text))))
}

fn entry((board, goal): Pair, file: Option<String>, line: Option<u64>) -> Entry {
    (Start(board), goal.map(End), file, line)
}

impl Input {
    pub fn new(hints: Hints) -> Self {
        Self { hints, is_free: false }
    }

    pub fn sized(size: Option<Size>) -> Self {
        Self::new(Hints { size, ..Hints::default() })
    }

    pub fn free(size: Option<Size>) -> Self {
        Self { is_free: true, ..Self::sized(size) }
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
        reader: Reader<impl Read>,
        alone: bool,
    ) -> Result<(Pair, Vec<Message>), Failure> {
        if self.is_free { read_pieces(reader, alone) } else { read_single(reader, alone) }
    }

    /// The one board of `value`, and the goal that it gives it.
    pub fn pair(&self, value: &Bound<'_, PyAny>) -> PyResult<Pair> {
        let source = match self.source(value)? {
            Some(source) => source,
            None if self.hints.ways.iter().all(|&way| way == Reading::Strict) => {
                return Ok((self.unwritten(value)?, None));
            }
            None => return Ok((self.by_columns(value)?, None)),
        };
        let place = source.place();
        let read = self.read(source.reader, false);
        let (pair, notes) = read.map_err(|error| exception_at(&place, error))?;
        tell(value.py(), &place, &notes).map(|()| pair)
    }

    pub fn board(&self, value: &Bound<'_, PyAny>) -> PyResult<Entry> {
        self.pair(value).map(|pair| entry(pair, None, None))
    }

    /// The goal that `value` names or writes out. Of a start and a goal in a file it is the goal.
    pub fn goal(size: Option<Size>, value: &Bound<'_, PyAny>) -> PyResult<Goal> {
        let Ok(text) = value.cast::<PyString>() else {
            let pair = Self::free(size).pair(value);
            let (board, goal) = pair.map_err(|error| at(value, "goal", error))?;
            return Ok(goal.unwrap_or_else(|| board.into()));
        };
        let (goal, notes) = read_goal(&text.to_cow()?, size, false).map_err(exception)?;
        tell(value.py(), "", &notes).map(|()| goal)
    }

    /// Every board of a text, a file or an iterable. One that cannot go with the goal is an error.
    pub fn boards(&self, value: &Bound<'_, PyAny>) -> PyResult<Vec<Entry>> {
        let Some(mut source) = self.source(value)? else { return self.each(value) };
        let place = source.place();
        let entries = std::iter::from_fn(|| read_next(&mut source.reader)).map(|found| {
            let (line, pair, notes) = found;
            value.py().check_signals()?;
            tell(value.py(), &place, &notes)?;
            match pair.and_then(|pair| self.matching(pair).map_err(|error| (line, error))) {
                Ok(pair) => Ok(entry(pair, source.file.clone(), Some(line))),
                Err((line, error)) => Err(exception_at(&format!("{place}line {line}: "), error)),
            }
        });
        entries.collect()
    }

    /// The boards of an iterable, which are in twos if they are read as pairs.
    fn each(&self, value: &Bound<'_, PyAny>) -> PyResult<Vec<Entry>> {
        let mut single =
            Self { hints: self.hints.clone(), is_free: self.hints.ways.contains(&Reading::Pairs) };
        single.hints.ways.retain(|&way| way != Reading::Pairs);
        let (in_twos, mut waiting, mut entries) =
            (single.hints.ways != self.hints.ways, None, Vec::new());
        for (index, item) in value.try_iter()?.enumerate() {
            value.py().check_signals()?;
            let placed = |error| at(value, &format!("boards[{index}]"), error);
            let pair = match (waiting.take(), single.pair(&item?).map_err(placed)?) {
                (None, (start, None)) if in_twos => {
                    waiting = Some(start);
                    continue;
                }
                (None, pair) => self.matching(pair).map_err(exception),
                (Some(start), (goal, None)) => {
                    internal::paired(start, goal.into(), self.hints.goal.as_ref())
                        .map_err(exception)
                }
                (Some(_), _) => Err(PyValueError::new_err("a pair, where a goal is expected")),
            };
            entries.push(entry(pair.map_err(placed)?, None, None));
        }
        waiting.map_or(Ok(entries), |_| Err(PyValueError::new_err("the last start has no goal")))
    }

    fn matching(&self, pair: Pair) -> Result<Pair, Failure> {
        let goal = pair.1.as_ref().or(self.hints.goal.as_ref());
        goes_with(&pair.0, goal.unwrap_or(&Goal::Standard)).map(|()| pair)
    }

    fn source(&self, value: &Bound<'_, PyAny>) -> PyResult<Option<Source>> {
        let (bytes, file): (Box<dyn Read>, _) = if let Ok(text) = value.cast::<PyString>() {
            (Box::new(Cursor::new(text.to_cow()?.into_owned())), None)
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            (Box::new(Cursor::new(bytes.as_bytes().to_vec())), None)
        } else if value.hasattr("__fspath__")? {
            let path: PathBuf = value.extract()?;
            let name = path.display().to_string();
            let named = |cause: io::Error| io::Error::new(cause.kind(), format!("{name}: {cause}"));
            (Box::new(File::open(&path).map_err(named)?), Some(name))
        } else {
            return Ok(None);
        };
        Ok(Some(Source { reader: self.hints.reader(bytes), file }))
    }

    /// A `Board`, an `Arrangement`, a list or an array.
    fn unwritten(&self, value: &Bound<'_, PyAny>) -> PyResult<Arrangement> {
        let board = match value.extract() {
            Ok(Start(board)) => board,
            Err(_) => {
                let (cells, shown) = rows(value)?;
                cells.board(shown, &self.hints).map_err(exception)?
            }
        };
        let board =
            if self.is_free { board } else { self.matching((board, None)).map_err(exception)?.0 };
        check_size(board.size(), &self.hints).map(|_| board).map_err(exception)
    }

    /// The size of a board in an array, which has rows and columns, or just cells.
    pub fn size_of_array(&self, shape: &[usize]) -> Result<Size, Error> {
        let count = shape.iter().product();
        let size = match *shape {
            [rows, columns] => check_size(Size::new(columns, rows)?, &self.hints)?,
            _ => size_of_list(count, &self.hints)?,
        };
        let unfilled = || Error::Input(format!("{count} numbers make no {size} board"));
        (size.cells() == count).then_some(size).ok_or_else(unfilled)
    }

    /// A list or an array of columns, which the reader turns as it would their text.
    fn by_columns(&self, value: &Bound<'_, PyAny>) -> PyResult<Arrangement> {
        let is_for_text = |way: &&Reading| !matches!(way, Reading::Columns | Reading::Strict);
        if let Some(way) = self.hints.ways.iter().find(is_for_text) {
            return Err(PyValueError::new_err(format!("read='{way}' needs text or a path here")));
        }
        let (cells, size) = rows(value)?;
        let ways = match cells {
            Cells::Numbers(_) => &[Reading::Columns, Reading::Strict][..],
            Cells::Words(_) => &[Reading::Columns],
        };
        let text = cells.text(size.map_or(usize::MAX, Size::width));
        let reader = self.hints.reader(text.as_bytes()).read(ways, None);
        self.read(reader, true).map(|((board, _), _)| board).map_err(exception)
    }
}
