//! Several methods on the same boards.

use pyo3::exceptions::{PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use tilewise::compare::{Comparison, Contender, DEFAULT_METHODS, News};
use tilewise::{Event, Failure, Observer};
use tilewise_frontend::NO_BOARD;
use tilewise_frontend::json::RowRecord;

use crate::request::{Posed, Request, task};
use crate::{exception, keywords, note};

/// The rows as the text of a JSON list, and whether they speak of costs.
#[pyfunction]
pub fn compare(
    py: Python<'_>,
    request: &Request,
    boards: Vec<Posed>,
    methods: Option<&str>,
) -> PyResult<(String, bool)> {
    let shared = &request.options;
    let contenders = methods.unwrap_or(DEFAULT_METHODS).split(',').map(str::parse);
    let contenders: Vec<Contender> = contenders.collect::<Result<_, _>>().map_err(exception)?;
    let empty = Comparison::new(contenders.clone(), shared.clone()).map_err(exception)?;
    let mut solvable = Vec::new();
    for (index, task) in boards.into_iter().map(task).enumerate() {
        match empty.why_unsolvable(&task).map_err(exception)? {
            None => solvable.push(task),
            Some(why) => {
                let why = keywords(&Failure::from(&why).message);
                note(py, &format!("boards[{index}]: unsolvable, so left out: {why}"))?;
            }
        }
    }
    if solvable.is_empty() {
        return Err(PyValueError::new_err(NO_BOARD));
    }
    let (rows, is_priced) = request.watch(py).for_batch().answer(py, |watch| {
        let mut comparison = Comparison::new(contenders.clone(), shared.clone())?;
        comparison.add(&watch.solver, &solvable, watch, |contender, news| {
            if let News::Refuses(cause) | News::Fails(cause) = news {
                watch.event(&Event::Note(&format!("{contender}: {}", keywords(&cause.message))));
            }
        })?;
        Ok((comparison.rows(), comparison.is_priced()))
    })?;
    let rows = serde_json::to_string(&Vec::from_iter(rows.iter().map(RowRecord)));
    Ok((rows.map_err(|error| PyRuntimeError::new_err(error.to_string()))?, is_priced))
}
