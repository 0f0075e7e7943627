//! Boards and goals from Python's values.
//!
//! Text and files go to the library's reader. Lists do not, because the reader allows for indices,
//! titles and tiles without spaces, and a list holds nothing but tiles.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};
use tilewise::internal::{self, Hints, Message, Pair, read_goal, read_next, read_single};
use tilewise::{Board, Error, Goal, Reader, Reading, Size};

use crate::board::PyBoard;
use crate::values::{at, rows};
use crate::{exception, exception_at, keywords, note};

/// A board and the goal that its text gives it, with the file and the line where it starts.
pub type Entry = (PyBoard, Option<PyBoard>, Option<String>, Option<u64>);

/// Reads Python values as the hints say.
pub struct Input(pub Hints);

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
    (PyBoard(board), goal.map(PyBoard), file, line)
}

impl Input {
    pub fn sized(size: Option<Size>) -> Self {
        Self(Hints { size, ..Hints::default() })
    }

    /// The one board of `value`, and the goal that it gives it.
    pub fn pair(&self, value: &Bound<'_, PyAny>) -> PyResult<Pair> {
        let source = match self.source(value)? {
            Some(source) => source,
            None if self.0.ways.iter().all(|&way| way == Reading::Strict) => {
                return Ok((self.unwritten(value)?, None));
            }
            None => return Ok((self.by_columns(value)?, None)),
        };
        let place = source.place();
        let read = read_single(source.reader, false);
        let (pair, notes) = read.map_err(|error| exception_at(&place, error))?;
        tell(value.py(), &place, &notes).map(|()| pair)
    }

    pub fn board(&self, value: &Bound<'_, PyAny>) -> PyResult<Entry> {
        self.pair(value).map(|pair| entry(pair, None, None))
    }

    /// The goal that `value` names or writes out. Of a start and a goal in a file it is the goal.
    pub fn goal(size: Option<Size>, value: &Bound<'_, PyAny>) -> PyResult<Goal> {
        let Ok(text) = value.cast::<PyString>() else {
            let pair = Self::sized(size).pair(value);
            let (board, goal) = pair.map_err(|error| at(value, "goal", error))?;
            return Ok(goal.unwrap_or(board).into());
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
            match pair.and_then(|pair| self.matching(pair).map_err(|error| (line, error.into()))) {
                Ok(pair) => Ok(entry(pair, source.file.clone(), Some(line))),
                Err((line, error)) => Err(exception_at(&format!("{place}line {line}: "), error)),
            }
        });
        entries.collect()
    }

    /// The boards of an iterable, which are in twos if they are read as pairs.
    fn each(&self, value: &Bound<'_, PyAny>) -> PyResult<Vec<Entry>> {
        let mut single = Self(self.0.clone());
        single.0.ways.retain(|&way| way != Reading::Pairs);
        let (in_twos, mut waiting, mut entries) = (single.0.ways != self.0.ways, None, Vec::new());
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
                    internal::paired(start, goal, self.0.goal.as_ref()).map_err(exception)
                }
                (Some(_), _) => Err(PyValueError::new_err("a pair, where a goal is expected")),
            };
            entries.push(entry(pair.map_err(placed)?, None, None));
        }
        waiting.map_or(Ok(entries), |_| Err(PyValueError::new_err("the last start has no goal")))
    }

    fn matching(&self, pair: Pair) -> Result<Pair, Error> {
        self.0.goal.as_ref().map(|goal| goal.board(pair.0.size())).transpose().map(|_| pair)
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
        Ok(Some(Source { reader: self.0.reader(bytes), file }))
    }

    /// A `Board`, a list or an array.
    fn unwritten(&self, value: &Bound<'_, PyAny>) -> PyResult<Board> {
        let board = match value.cast::<PyBoard>() {
            Ok(board) => board.get().0.clone(),
            Err(_) => match rows(value)? {
                (tiles, Some(size)) => Board::new(size, tiles).map_err(exception)?,
                (tiles, None) => self.flat(tiles).map_err(exception)?,
            },
        };
        match (self.0.size, board.size()) {
            (Some(size), shown) if size != shown => Err(PyValueError::new_err(format!(
                "the board is {shown} (columns x rows), not {size}"
            ))),
            _ => Ok(board),
        }
    }

    /// A list or an array of columns, which the reader turns as it would their text.
    fn by_columns(&self, value: &Bound<'_, PyAny>) -> PyResult<Board> {
        let is_for_text = |way: &&Reading| !matches!(way, Reading::Columns | Reading::Strict);
        if let Some(way) = self.0.ways.iter().find(is_for_text) {
            return Err(PyValueError::new_err(format!("read='{way}' needs text or a path here")));
        }
        let (tiles, size) = rows(value)?;
        let write = |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(" ");
        let written: Vec<_> =
            tiles.chunks(size.map_or(usize::MAX, Size::width)).map(write).collect();
        let text = written.join("/");
        let reader =
            self.0.reader(text.as_bytes()).read(&[Reading::Columns, Reading::Strict], None);
        read_single(reader, true).map(|((board, _), _)| board).map_err(exception)
    }

    fn flat(&self, tiles: Vec<u32>) -> Result<Board, Error> {
        let (cells, side) = (tiles.len(), tiles.len().isqrt());
        let preferred = self.0.written_goal().map(Board::size);
        match self.0.size.or(preferred.filter(|size| size.cells() == cells)) {
            Some(size) => Board::new(size, tiles),
            None if side * side == cells => Board::new(Size::new(side, side)?, tiles),
            None => Err(Error::Input(format!(
                "{cells} numbers make no square board: nest the rows, or give size as columns x rows"
            ))),
        }
    }
}
