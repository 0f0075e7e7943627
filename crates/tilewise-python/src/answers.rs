//! What can be asked about one board, beyond a solution.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::Questions;

use crate::fields;
use crate::request::{Posed, Request};

/// The fields of the analysis.
#[pyfunction]
pub fn analyse<'py>(
    py: Python<'py>,
    request: &Request,
    board: Posed,
    moves: Option<&str>,
    solutions: Option<usize>,
) -> PyResult<Bound<'py, PyDict>> {
    let ((board, options), mut questions) = (request.pose(board), Questions::default());
    let notation = request.notation_for(&board)?;
    questions.solutions = solutions;
    questions.moves = moves.map(|moves| request.slides(&board, moves)).transpose()?;
    let analysis = request
        .watch(py)
        .answer(py, |watch| watch.solver.analyse(&board, &questions, &options, watch))?;
    fields::of_analysis(py, (&board, questions.moves.as_ref(), &analysis), notation)
}

/// The fields of the report.
#[pyfunction]
pub fn shorten<'py>(
    py: Python<'py>,
    request: &Request,
    board: Posed,
    moves: &str,
) -> PyResult<Bound<'py, PyDict>> {
    let (board, options) = request.pose(board);
    let (notation, moves) = (request.notation_for(&board)?, request.slides(&board, moves)?);
    let report = request
        .watch(py)
        .answer(py, |watch| watch.solver.shorten(&board, &moves, &options, watch))?;
    fields::of_report(py, &board, &report, notation)
}
