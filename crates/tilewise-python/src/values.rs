//! Tiles and sizes from Python's lists, arrays and numbers.

use std::fmt::Display;

use pyo3::exceptions::{PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyList, PySequence, PyString, PyTuple};
use tilewise::{Code, Error, Piece, Size};
use tilewise_frontend::lists::{Cells, check_blanks, is_sign, size_of_rows};

use crate::exception;

fn cells(cells: &[Bound<'_, PyAny>]) -> PyResult<Cells> {
    let is_zero = |cell: &Bound<'_, PyAny>| {
        cell.extract::<f64>().is_ok_and(|it| it == 0.0)
            || cell.extract::<String>().is_ok_and(|it| it.trim() == "0")
    };
    let is_other_blank = |cell: &Bound<'_, PyAny>| {
        cell.extract::<f64>().is_ok_and(|it| it == -1.0)
            || !is_zero(cell) && matches!(tile(cell), Ok(0))
    };
    let zeros = cells.iter().filter(|cell| is_zero(cell)).count();
    check_blanks(zeros > 1, cells.iter().any(|cell| cell.is_none())).map_err(exception)?;
    // Beside another sign for the blank, a single 0 is a tile. The reader knows that of -1.
    let is_from_zero = zeros == 1 && cells.iter().any(is_other_blank);
    let numbers = cells.iter().map(tile).collect::<PyResult<Vec<_>>>();
    // One letter, such as "x" or "b", may be the blank of a board of numbers.
    let is_plain = |tiles: &[u32]| tiles.iter().any(|&tile| tile > 0) || tiles.len() < 2;
    if !is_from_zero && numbers.as_deref().is_ok_and(is_plain) {
        return numbers.map(Cells::Numbers);
    }
    let word = |cell: &Bound<'_, PyAny>| match cell.extract::<String>() {
        Ok(sign) if is_sign(&sign) => Ok(sign),
        _ if is_from_zero && is_other_blank(cell) => Ok("-1".into()),
        _ => tile(cell).map(|tile| tile.to_string()),
    };
    cells.iter().map(word).collect::<PyResult<_>>().map(Cells::Words)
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
        return Ok((cells(&outer)?, None));
    };
    let size = size_of_rows(&rows).map_err(exception)?;
    Ok((cells(&rows.concat())?, Some(size)))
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
        Piece::is_blank_name(text.trim()).then_some(0).or(text.trim().parse().ok())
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
        Err(Error::new(
            Code::Malformed,
            format!("a size is columns by rows, as '4x3' or (4, 3), not {value:?}"),
        ))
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
