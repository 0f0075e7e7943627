//! What Python can do with a `tilewise.Arrangement`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilewise::{Arrangement, Goal, Pieces, picture};

use crate::arrangement::PyArrangement;
use crate::input::Input;
use crate::{exception, values};

#[pymethods]
impl PyArrangement {
    #[new]
    #[pyo3(signature = (board, size = None, pieces = None))]
    fn new(
        board: &Bound<'_, PyAny>,
        size: Option<&Bound<'_, PyAny>>,
        pieces: Option<&str>,
    ) -> PyResult<Self> {
        let pieces = pieces.map(str::parse).transpose().map_err(exception)?;
        let cells = Input::free(size.map(values::size).transpose()?, pieces).alone(board)?;
        pieces.into_iter().try_fold(cells, Arrangement::made_of).map(Self).map_err(exception)
    }

    /// What slides: "tiles", "blocks" or "cars".
    #[getter]
    fn pieces(&self) -> String {
        self.0.kind_of_pieces().to_string()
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

    /// The rows as nested lists of numbers or letters, with 0 for a blank, "=" and "?".
    fn tolist<'py>(&self, py: Python<'py>) -> PyResult<Vec<Vec<Bound<'py, PyAny>>>> {
        let text = self.0.to_string();
        let cell = |name: &str| match name.parse::<u32>() {
            Ok(number) => number.into_bound_py_any(py),
            _ if name == "." => 0.into_bound_py_any(py),
            _ => name.into_bound_py_any(py),
        };
        let cells: Vec<_> = text.split([' ', '/']).map(cell).collect::<PyResult<_>>()?;
        Ok(cells.chunks(self.width()).map(<[_]>::to_vec).collect())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        let of_tiles = values::repr("Arrangement", &self.0, self.0.size());
        match self.0.kind_of_pieces() {
            Pieces::Tiles => of_tiles,
            pieces => format!("{}, pieces='{pieces}')", &of_tiles[..of_tiles.len() - 1]),
        }
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyAny>)> {
        let arguments = (self.tolist(py)?, py.None(), self.pieces());
        Ok((py.get_type::<Self>(), arguments.into_bound_py_any(py)?))
    }

    /// For a goal with `?`, or a board too large to draw, `None` makes a notebook show the text.
    fn _repr_svg_(&self) -> Option<String> {
        let draw = |goal| picture::board_svg(&self.0, &goal);
        draw(Goal::Standard).or_else(|_| draw(self.0.clone().into())).ok()
    }
}
