//! The board in an image.

use pyo3::prelude::*;
use tilewise_frontend::scan::{ScanInput, ScanRecord};

use crate::arrangement::Start;
use crate::input::Input;
use crate::{exception_at, exit, values};

/// The object of `scan --json` as text, the board, and its goal. `place` starts an error's message.
#[pyfunction]
pub fn scan(
    py: Python<'_>,
    place: &str,
    image: &[u8],
    original: Option<&[u8]>,
    goal: Option<&Bound<'_, PyAny>>,
    size: Option<&Bound<'_, PyAny>>,
    corners: Option<Vec<f32>>,
) -> PyResult<(String, Start, Option<Start>)> {
    exit::guard_thread();
    let size = size.map(values::size).transpose()?;
    let goal = goal.map(|goal| Input::goal(&Input::sized(size).hints, goal)).transpose()?;
    let input =
        ScanInput { image, original, goal: goal.as_ref(), size, corners: corners.as_deref() };
    let found = py.detach(|| input.scan()).map_err(|failure| exception_at(place, failure))?;
    let json = serde_json::to_string(&ScanRecord::from(&found)).map_err(std::io::Error::from)?;
    Ok((json, Start(found.board), found.goal.map(Start)))
}
