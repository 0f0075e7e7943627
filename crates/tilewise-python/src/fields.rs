//! The library's answers as the keyword arguments of their Python classes.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyInt};
use tilewise::{Analysis, Arrangement, Generation, Notation, Report, Slides, Verdict};
use tilewise_frontend::fields::{Field, with_analysis_fields, with_fields};

use crate::arrangement::Start;
use crate::keywords;

/// The fields of the command line's JSON, the notation of the moves, and any history, tree or steps.
pub fn of_report<'py>(
    py: Python<'py>,
    board: &Arrangement,
    report: &Report,
    notation: Notation,
) -> PyResult<Bound<'py, PyDict>> {
    let fields =
        with_fields((board, report), notation, keywords, |it| dictionary(py, it, notation))?;
    if !report.history.is_empty() {
        let row = |it: &Generation| {
            let length = it.best_length.map_or(-1.0, |length| length as f64);
            [it.number as f64, it.best_fitness, it.mean_fitness, it.diversity, length]
        };
        let bytes = Vec::from_iter(report.history.iter().flat_map(row).flat_map(f64::to_le_bytes));
        fields.set_item(
            "history",
            py.import("tilewise._history")?.call_method1("History", (bytes,))?,
        )?;
    }
    if let Some(tree) = &report.tree {
        let svg = (tree.svg().to_string(),);
        fields.set_item("tree", py.import("tilewise._picture")?.call_method1("Picture", svg)?)?;
    }
    if let Some(steps) = &report.steps {
        let text = (steps.markdown().to_string(),);
        fields
            .set_item("steps", py.import("tilewise._picture")?.call_method1("Markdown", text)?)?;
    }
    Ok(fields)
}

/// The same for an analysis of a board, and of the moves that it was asked about.
pub fn of_analysis<'py>(
    py: Python<'py>,
    analysed: (&Arrangement, Option<&Slides>, &Analysis),
    notation: Notation,
) -> PyResult<Bound<'py, PyDict>> {
    with_analysis_fields(analysed, notation, keywords, |fields| dictionary(py, fields, notation))
}

fn dictionary<'py>(
    py: Python<'py>,
    values: &[(&str, Option<Field>)],
    notation: Notation,
) -> PyResult<Bound<'py, PyDict>> {
    let fields = PyDict::new(py);
    for (name, field) in values {
        fields.set_item(name, field.as_ref().map(|field| value(py, field)).transpose()?)?;
    }
    fields.set_item("notation", notation.to_string())?;
    Ok(fields)
}

fn value<'py>(py: Python<'py>, field: &Field) -> PyResult<Bound<'py, PyAny>> {
    match *field {
        Field::Text(text) => text.to_string().into_bound_py_any(py),
        Field::Count(count) => count.into_bound_py_any(py),
        Field::Flag(flag) => flag.into_bound_py_any(py),
        Field::Seconds(seconds) => seconds.into_bound_py_any(py),
        Field::Large(count) => py.get_type::<PyInt>().call1((count.to_string(),)),
        Field::List(fields) => {
            let values = fields.iter().map(|field| value(py, field));
            values.collect::<PyResult<Vec<_>>>()?.into_bound_py_any(py)
        }
    }
}

pub fn of_verdict(py: Python<'_>, verdict: Verdict<Arrangement>) -> PyResult<Bound<'_, PyDict>> {
    let fields = PyDict::new(py);
    fields.set_item("_sentence", keywords(&verdict.message()))?;
    fields.set_item("solved", verdict.solved)?;
    fields.set_item("length", verdict.length)?;
    fields.set_item("cost", verdict.cost)?;
    fields.set_item("end", Start(verdict.end))?;
    fields.set_item("illegal", verdict.illegal)?;
    fields.set_item("solves_as", verdict.solves_as.map(|notation| notation.to_string()))?;
    Ok(fields)
}
