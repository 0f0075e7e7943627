//! Tiles and sizes from Python's lists, arrays and numbers.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySequence, PyString, PyTuple};
use tilewise::{Error, Size, internal};

use crate::exception;

/// The cells of a list or an array, row by row.
pub enum Cells {
    /// With 0 for the blank.
    Numbers(Vec<u32>),
    /// With letters, "=" or "?" among them, so that the reader must name them.
    Words(Vec<String>),
}

impl Cells {
    fn of(cells: &[Bound<'_, PyAny>]) -> PyResult<Self> {
        let numbers = cells.iter().map(tile).collect::<PyResult<Vec<_>>>();
        // One letter, such as "x" or "b", may be the blank of a board of numbers.
        let is_plain = |tiles: &[u32]| tiles.iter().any(|&tile| tile > 0) || tiles.len() < 2;
        if numbers.as_deref().is_ok_and(is_plain) {
            return numbers.map(Self::Numbers);
        }
        let is_sign = |text: &String| {
            matches!(text.trim().as_bytes(), [b'A'..=b'Z' | b'a'..=b'z' | b'=' | b'?'])
        };
        let word = |cell: &Bound<'_, PyAny>| match cell.extract().ok().filter(is_sign) {
            Some(sign) => Ok(sign),
            None => tile(cell).map(|tile| tile.to_string()),
        };
        cells.iter().map(word).collect::<PyResult<_>>().map(Self::Words)
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Numbers(tiles) => tiles.len(),
            Self::Words(words) => words.len(),
        }
    }

    /// As text, with `/` after each `width` of them.
    pub fn text(self, width: usize) -> String {
        let words = match self {
            Self::Numbers(tiles) => tiles.iter().map(u32::to_string).collect(),
            Self::Words(words) => words,
        };
        words.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    }
}

/// The cells of a list or an array, and the size that its rows show, if it is nested.
pub fn rows(value: &Bound<'_, PyAny>) -> PyResult<(Cells, Option<Size>)> {
    let Some(outer) = items(value)? else {
        return Err(PyTypeError::new_err(format!(
            "a board is text, a path, a list or an array, not {}",
            value.get_type().name()?
        )));
    };
    let Some(rows) = outer.iter().map(items).collect::<PyResult<Option<Vec<_>>>>()? else {
        return Ok((Cells::of(&outer)?, None));
    };
    let width = rows.first().ok_or_else(|| PyValueError::new_err("there is no board"))?.len();
    if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        let (number, cells) = (odd + 1, rows[odd].len());
        return Err(PyValueError::new_err(format!(
            "the rows differ in length: row 1 has {width} and row {number} has {cells}"
        )));
    }
    let size = Size::new(width, rows.len()).map_err(exception)?;
    Ok((Cells::of(&rows.concat())?, Some(size)))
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
        internal::is_blank(text.trim()).then_some(0).or(text.trim().parse().ok())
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

/// The call of `class` that makes `board`. A single row or column needs its size.
pub fn repr(class: &str, board: &impl Display, size: Size) -> String {
    match size.width().min(size.height()) {
        1 => format!("{class}('{board}', size='{size}')"),
        _ => format!("{class}('{board}')"),
    }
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
