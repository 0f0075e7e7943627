//! What Python can do with a `tilewise.Board`.

use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyTuple, PyType};
use tilewise::{Goal, Move, Notation, picture};

use crate::board::PyBoard;
use crate::exception;
use crate::input::Input;
use crate::values;

#[pymethods]
impl PyBoard {
    #[new]
    #[pyo3(signature = (board, size = None))]
    fn new(board: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        let size = size.map(values::size).transpose()?;
        let pair = (Input::sized(size).alone(board)?, None);
        pair.0
            .into_ordinary(pair.1, "a Board, unlike an Arrangement,")
            .map(|(board, _)| Self(board))
            .map_err(exception)
    }

    /// The number of columns.
    #[getter]
    fn width(&self) -> usize {
        self.0.size().width()
    }

    /// The number of rows.
    #[getter]
    fn height(&self) -> usize {
        self.0.size().height()
    }

    /// The tiles as one flat tuple, row by row, with 0 for the blank.
    #[getter]
    fn tiles<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.0.tiles())
    }

    /// The rows as nested lists.
    fn tolist(&self) -> Vec<&[u32]> {
        self.0.tiles().chunks(self.width()).collect()
    }

    /// The ways that the blank can go, in the order "dlru".
    fn legal_moves(&self) -> String {
        self.0.legal_moves().map(Move::letter).collect()
    }

    /// The board after `moves`. An illegal move raises `ValueError`.
    #[pyo3(signature = (moves, notation = "blank"))]
    fn replay(&self, moves: &str, notation: &str) -> PyResult<Self> {
        let moves = notation.parse().and_then(|notation: Notation| notation.parse(&self.0, moves));
        moves.and_then(|moves| self.0.replay(&moves)).map(Self).map_err(exception)
    }

    fn __len__(&self) -> usize {
        self.height()
    }

    fn __getitem__<'py>(&self, row: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let index = row.extract::<usize>().ok();
        match index.and_then(|index| self.0.tiles().chunks(self.width()).nth(index)) {
            Some(tiles) => Ok(PyTuple::new(row.py(), tiles)?.into_any()),
            // A tuple knows about slices, negative indices and which error to raise.
            None => self.rows(row.py())?.as_any().get_item(row),
        }
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        self.rows(py)?.try_iter()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        values::repr("Board", &self.0, self.0.size())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Vec<&[u32]>,)) {
        (py.get_type::<Self>(), (self.tolist(),))
    }

    /// For a board too large to draw, `None` makes a notebook show the text.
    fn _repr_svg_(&self) -> Option<String> {
        picture::board_svg(&self.0, &Goal::Standard).ok()
    }
}

impl PyBoard {
    fn rows<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let rows = self.0.tiles().chunks(self.width()).map(|row| PyTuple::new(py, row));
        PyTuple::new(py, rows.collect::<PyResult<Vec<_>>>()?)
    }
}
