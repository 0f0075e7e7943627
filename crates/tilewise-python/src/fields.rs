//! The library's answers as the keyword arguments of their Python classes.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::internal::{Field, verdict_message, with_fields};
use tilewise::{Board, Notation, Report, Verdict};

use crate::board::PyBoard;
use crate::keywords;

/// The fields of the command line's JSON.
pub fn of_report<'py>(
    py: Python<'py>,
    board: &Board,
    report: &Report,
    notation: Notation,
) -> PyResult<Bound<'py, PyDict>> {
    with_fields((&board.clone().into(), report), notation, keywords, |values| {
        let fields = PyDict::new(py);
        for (name, value) in values {
            match *value {
                Some(Field::Text(text)) => fields.set_item(name, text.to_string()),
                Some(Field::Count(count)) => fields.set_item(name, count),
                Some(Field::Flag(flag)) => fields.set_item(name, flag),
                Some(Field::Seconds(seconds)) => fields.set_item(name, seconds),
                None => fields.set_item(name, py.None()),
            }?;
        }
        Ok(fields)
    })
}

pub fn of_verdict(py: Python<'_>, verdict: Verdict) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("_sentence", keywords(&verdict_message(&verdict)))?;
    fields.set_item("solved", verdict.solved)?;
    fields.set_item("length", verdict.length)?;
    fields.set_item("end", PyBoard(verdict.end))?;
    fields.set_item("illegal", verdict.illegal)?;
    fields.set_item("solves_as", verdict.solves_as.map(|notation| notation.to_string()))?;
    Ok(fields)
}
