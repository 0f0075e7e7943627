//! The library's answers as the keyword arguments of their Python classes.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::{Board, Notation, Report, Verdict};

use crate::board::PyBoard;

/// The fields of the command line's JSON.
pub fn of_report<'py>(
    py: Python<'py>,
    board: &Board,
    report: &Report,
    notation: Notation,
) -> PyResult<Bound<'py, PyDict>> {
    let (fields, solution) = (PyDict::new(py), report.solution());
    let moves = solution.map(|found| notation.display(board, found.moves()).to_string());
    let optimal = solution.is_some_and(|found| found.is_optimal());
    fields.set_item("status", report.status())?;
    fields.set_item("moves", moves)?;
    fields.set_item("length", solution.map(|found| found.length()))?;
    fields.set_item("optimal", report.lower_bound().map(|_| optimal))?;
    fields.set_item("lower_bound", report.lower_bound())?;
    fields.set_item("method", report.method.to_string())?;
    fields.set_item("generated", report.generated)?;
    fields.set_item("expanded", report.expanded)?;
    fields.set_item("most_held", report.most_held)?;
    fields.set_item("depth", report.depth)?;
    fields.set_item("generations", report.generations)?;
    fields.set_item("seed", report.seed)?;
    fields.set_item("seconds", report.time.as_secs_f64())?;
    fields.set_item("reason", report.reason())?;
    Ok(fields)
}

pub fn of_verdict(py: Python<'_>, verdict: Verdict) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("_sentence", verdict.to_string())?;
    fields.set_item("solved", verdict.solved)?;
    fields.set_item("length", verdict.length)?;
    fields.set_item("end", PyBoard(verdict.end))?;
    fields.set_item("illegal", verdict.illegal)?;
    fields.set_item("solves_as", verdict.solves_as.map(|notation| notation.to_string()))?;
    Ok(fields)
}
