//! The library's answers as the keyword arguments of their Python classes.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::internal::{Field, verdict_message, with_fields};
use tilewise::{Arrangement, Notation, Report, Verdict};

use crate::arrangement::Start;
use crate::keywords;

/// The fields of the command line's JSON, and the notation of the moves.
pub fn of_report<'py>(
    py: Python<'py>,
    board: &Arrangement,
    report: &Report,
    notation: Notation,
) -> PyResult<Bound<'py, PyDict>> {
    with_fields((board, report), notation, keywords, |values| {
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
        fields.set_item("notation", notation.to_string())?;
        Ok(fields)
    })
}

pub fn of_verdict(py: Python<'_>, verdict: Verdict<Arrangement>) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("_sentence", keywords(&verdict_message(&verdict)))?;
    fields.set_item("solved", verdict.solved)?;
    fields.set_item("length", verdict.length)?;
    fields.set_item("cost", verdict.cost)?;
    fields.set_item("end", Start(verdict.end))?;
    fields.set_item("illegal", verdict.illegal)?;
    fields.set_item("solves_as", verdict.solves_as.map(|notation| notation.to_string()))?;
    Ok(fields)
}
