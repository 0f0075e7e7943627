//! What Python can do with a `tilewise.Arrangement`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::PyType;
use tilewise::{Goal, picture};

use crate::arrangement::PyArrangement;
use crate::input::Input;
use crate::values;

#[pymethods]
impl PyArrangement {
    #[new]
    #[pyo3(signature = (board, size = None))]
    fn new(board: &Bound<'_, PyAny>, size: Option<&Bound<'_, PyAny>>) -> PyResult<Self> {
        Input::free(size.map(values::size).transpose()?).alone(board).map(Self)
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
            _ => name.into_bound_py_any(py),
        };
        let cells: Vec<_> = text.split([' ', '/']).map(cell).collect::<PyResult<_>>()?;
        Ok(cells.chunks(self.width()).map(<[_]>::to_vec).collect())
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        values::repr("Arrangement", &self.0, self.0.size())
    }

    fn __reduce__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyType>, Bound<'py, PyAny>)> {
        Ok((py.get_type::<Self>(), (self.tolist(py)?,).into_bound_py_any(py)?))
    }

    /// For a goal with `?`, or a board too large to draw, `None` makes a notebook show the text.
    fn _repr_svg_(&self) -> Option<String> {
        let draw = |goal| picture::board_svg(&self.0, &goal);
        draw(Goal::Standard).or_else(|_| draw(self.0.clone().into())).ok()
    }
}
