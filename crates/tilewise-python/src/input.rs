//! Boards, goals and sizes from Python's values.
//!
//! Text and files go to the library's reader. Lists do not, because the reader allows for indices,
//! titles and tiles without spaces, and a list holds nothing but tiles.

use std::fs::File;
use std::io::{self, Cursor, Read};
use std::path::PathBuf;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PySequence, PyString, PyTuple};
use tilewise::internal::read_single;
use tilewise::{Board, Error, Goal, Reader, Size};

use crate::board::PyBoard;
use crate::{exception, exception_at, note};

/// What stands for the blank in a list, beside 0 and `None`.
const BLANKS: [&str; 7] = ["", "x", "X", "_", ".", "*", "-"];

/// A board, with the file and the line where it starts.
pub type Entry = (PyBoard, Option<String>, Option<u64>);

/// What the options say of the boards' size.
#[derive(Clone, Copy)]
pub struct Shape {
    /// The size of every board.
    pub required: Option<Size>,
    /// The size of a board that has this many cells and shows no rows.
    pub preferred: Option<Size>,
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
fn tell(py: Python<'_>, place: &str, notes: &[String]) -> PyResult<()> {
    notes.iter().try_for_each(|text| note(py, &format!("{place}{text}")))
}

impl Shape {
    pub fn board(self, value: &Bound<'_, PyAny>) -> PyResult<Board> {
        if let Ok(board) = value.cast::<PyBoard>() {
            return self.fitting(board.get().0.clone());
        }
        match self.source(value)? {
            Some(mut source) => {
                let place = source.place();
                let read = read_single(&mut source.reader);
                let (board, notes) = read.map_err(|error| exception_at(&place, error))?;
                tell(value.py(), &place, &notes).map(|()| board)
            }
            None => self.fitting(self.listed(value)?),
        }
    }

    pub fn goal(self, value: &Bound<'_, PyAny>) -> PyResult<Goal> {
        match value.cast::<PyString>() {
            // Unlike `from_text`, `board` allows for an index or a length beside the board.
            Ok(text) => Goal::from_text(&text.to_cow()?, self.required)
                .or_else(|error| self.board(value).map(Goal::from).map_err(|_| exception(error))),
            Err(_) => self.board(value).map(Goal::from).map_err(|error| at(value, "goal", error)),
        }
    }

    /// Every board of a text, a file or an iterable. One that cannot go with `goal` is an error.
    pub fn boards(self, value: &Bound<'_, PyAny>, goal: &Goal) -> PyResult<Vec<Entry>> {
        let matching = |board: Board| goal.board(board.size()).map(|_| PyBoard(board));
        let Some(source) = self.source(value)? else {
            let entries = value.try_iter()?.enumerate().map(|(index, item)| {
                value.py().check_signals()?;
                let board = self.board(&item?).and_then(|board| matching(board).map_err(exception));
                let board = board.map_err(|error| at(value, &format!("boards[{index}]"), error))?;
                Ok((board, None, None))
            });
            return entries.collect();
        };
        let place = source.place();
        let entries = source.reader.map(|entry| {
            value.py().check_signals()?;
            tell(value.py(), &place, &entry.notes)?;
            match entry.board.and_then(matching) {
                Ok(board) => Ok((board, source.file.clone(), Some(entry.line))),
                Err(error) => {
                    Err(exception_at(&format!("{place}line {}: ", entry.error_line), error))
                }
            }
        });
        entries.collect()
    }

    fn source(self, value: &Bound<'_, PyAny>) -> PyResult<Option<Source>> {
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
        let reader = Reader::new(bytes).size(self.required).preferred_size(self.preferred);
        Ok(Some(Source { reader, file }))
    }

    fn fitting(self, board: Board) -> PyResult<Board> {
        match (self.required, board.size()) {
            (Some(size), shown) if size != shown => Err(PyValueError::new_err(format!(
                "the board is {shown} (columns x rows), not {size}"
            ))),
            _ => Ok(board),
        }
    }

    fn listed(self, value: &Bound<'_, PyAny>) -> PyResult<Board> {
        let Some(outer) = items(value)? else {
            return Err(PyTypeError::new_err(format!(
                "a board is text, a path, a list or an array, not {}",
                value.get_type().name()?
            )));
        };
        let tiles = |cells: &[Bound<'_, PyAny>]| cells.iter().map(tile).collect::<PyResult<_>>();
        let Some(rows) = outer.iter().map(items).collect::<PyResult<Option<Vec<_>>>>()? else {
            return self.flat(tiles(&outer)?).map_err(exception);
        };
        let width = rows.first().ok_or_else(|| PyValueError::new_err("there is no board"))?.len();
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            let (number, cells) = (odd + 1, rows[odd].len());
            return Err(PyValueError::new_err(format!(
                "the rows differ in length: row 1 has {width} and row {number} has {cells}"
            )));
        }
        let size = Size::new(width, rows.len()).map_err(exception)?;
        Board::new(size, tiles(&rows.concat())?).map_err(exception)
    }

    fn flat(self, tiles: Vec<u32>) -> Result<Board, Error> {
        let (cells, side) = (tiles.len(), tiles.len().isqrt());
        match self.required.or(self.preferred.filter(|size| size.cells() == cells)) {
            Some(size) => Board::new(size, tiles),
            None if side * side == cells => Board::new(Size::new(side, side)?, tiles),
            None => Err(Error::Input(format!(
                "{cells} numbers make no square board: nest the rows, or give size as columns x rows"
            ))),
        }
    }
}

/// The items of a sequence or an array. Anything else, text included, has none.
fn items<'py>(value: &Bound<'py, PyAny>) -> PyResult<Option<Vec<Bound<'py, PyAny>>>> {
    let is_plain = value.is_instance_of::<PyList>() || value.is_instance_of::<PyTuple>();
    let value = match !is_plain && value.hasattr("tolist")? {
        true => value.call_method0("tolist")?,
        false => value.clone(),
    };
    if value.is_instance_of::<PyString>() || value.cast::<PySequence>().is_err() {
        return Ok(None);
    }
    value.try_iter()?.collect::<PyResult<_>>().map(Some)
}

fn tile(cell: &Bound<'_, PyAny>) -> PyResult<u32> {
    let tile = if let Ok(tile) = cell.extract::<Option<u32>>() {
        Some(tile.unwrap_or(0))
    } else if let Ok(text) = cell.extract::<String>() {
        BLANKS.contains(&text.trim()).then_some(0).or(text.trim().parse().ok())
    } else {
        // `numpy.loadtxt` gives floats.
        let number = cell.extract::<f64>().ok();
        number.filter(|&number| f64::from(number as u32) == number).map(|number| number as u32)
    };
    tile.ok_or_else(|| {
        let shown: String = format!("{cell:?}").chars().take(40).collect();
        PyValueError::new_err(format!("{shown} is not a tile: count from 1, with 0 for the blank"))
    })
}

/// `"4x3"`, `(4, 3)`, or `4` for a square.
pub fn size(value: &Bound<'_, PyAny>) -> PyResult<Size> {
    let size = if let Ok(text) = value.extract::<String>() {
        text.parse()
    } else if let Ok(side) = value.extract() {
        Size::new(side, side)
    } else if let Ok([width, height]) = value.extract::<[usize; 2]>() {
        Size::new(width, height)
    } else {
        Err(Error::Input(format!("a size is columns by rows, as '4x3' or (4, 3), not {value:?}")))
    };
    size.map_err(exception)
}

/// Starts the message of a complaint about `value` with the place that it is about.
pub fn at(value: &Bound<'_, PyAny>, place: &str, error: PyErr) -> PyErr {
    let py = value.py();
    let message = format!("{place}: {}", error.value(py));
    if error.is_instance_of::<PyTypeError>(py) {
        PyTypeError::new_err(message)
    } else if error.is_instance_of::<PyValueError>(py) {
        PyValueError::new_err(message)
    } else {
        error
    }
}
