//! Several methods on the same boards.

use std::io;
use std::sync::Arc;

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::compare::{Comparison, Contender, DEFAULT_METHODS, News};
use tilewise::{Error, Event, Failure, Task};
use tilewise_cli::{ChartFile, Title, comparison_chart, comparison_csv};
use tilewise_frontend::json::RowRecord;
use tilewise_frontend::options::{Given, Units};
use tilewise_frontend::{NO_BOARD, options};

use crate::function::Function;
use crate::options::Argument;
use crate::request::{Posed, Request, task};
use crate::watch::Watch;
use crate::{exception, exception_about, keywords, note};

/// A row's name if the caller gave one, its method, and the function that is its heuristic.
type Entrant<'py> = (Option<String>, String, Option<Bound<'py, PyAny>>);

/// The rows as the text of a JSON list, whether they speak of costs, their CSV and their chart. `own`
/// has the keywords that only a comparison takes.
#[pyfunction]
pub fn compare(
    request: &Request,
    boards: Vec<Posed>,
    methods: Option<Vec<Entrant<'_>>>,
    own: &Bound<'_, PyDict>,
) -> PyResult<(String, bool, String, String)> {
    let (py, names) = (own.py(), ["by", "vary", "runs", "plot", "admissible", "batch"]);
    let values =
        names.iter().map(|name| own.as_any().get_item(name)).collect::<PyResult<Vec<_>>>()?;
    let [by, vary, runs, plot, admissible, batch] =
        std::array::from_fn(|index| Argument { name: names[index], value: &values[index] });
    let (by, vary) = (by.name()?, vary.name()?);
    let study = options::study(by.as_deref(), vary.as_deref(), runs.count()?, Units::Optional);
    let (study, plot) = (study.map_err(exception)?, plot.path()?);
    let (admissible, batch) = (admissible.flag()?, batch.get()?);
    let (watch, mut shared) = (Arc::new(request.watch(py).for_batch()), request.options.clone());

    let calls_python = methods.iter().flatten().any(|(.., function)| function.is_some());
    if calls_python {
        let is_varied = study.vary.as_ref().is_some_and(|vary| vary.option() == "threads");
        if shared.threads.replace(1).is_some_and(|threads| threads != 1) || is_varied {
            return Err(PyValueError::new_err("with a function of your own, threads must be 1"));
        }
    } else if admissible || batch.is_some() {
        let name = if admissible { "admissible" } else { "batch" };
        return Err(PyValueError::new_err(format!(
            "{name} applies only to a function as heuristic"
        )));
    }
    let contenders: Vec<Contender> = match methods {
        None => DEFAULT_METHODS.split(',').map(|name| name.parse().map_err(exception)).collect(),
        Some(methods) => {
            let each = methods.into_iter().map(|it| contender(it, (admissible, batch), &watch));
            each.collect::<PyResult<_>>()
        }
    }?;
    let empty = || Comparison::with_study(contenders.clone(), shared.clone(), study.clone());
    let checked = empty().map_err(exception)?;
    let unwritable = |failure| exception_about(py, plot.as_deref(), failure);
    let file = plot.as_deref().map(ChartFile::new).transpose().map_err(unwritable)?;
    let tasks = solvable(py, &checked, boards)?;

    let comparison = watch.work(py, calls_python, |observer| {
        let mut comparison = empty()?;
        comparison.add(&watch.solver, &tasks, observer, |contender, news| {
            if let News::Refuses(cause) | News::Fails(cause) = news {
                observer.event(&Event::Note(&format!("{contender}: {}", keywords(&cause.message))));
            }
        })?;
        Ok::<_, Error>(comparison)
    })?;
    let (comparison, mut title) = (comparison.map_err(exception)?, Title::default());
    title.add(&tasks);
    let chart = comparison_chart(&comparison, &title).map_err(io::Error::other)?;
    file.map_or(Ok(()), |file| file.0.write(&chart)).map_err(unwritable)?;
    let rows = comparison.rows();
    let records = Vec::from_iter(rows.iter().map(|row| RowRecord(row, &study)));
    let json = serde_json::to_string(&records).map_err(io::Error::from)?;
    let csv = String::from_utf8_lossy(&comparison_csv(&comparison)?).into();
    Ok((json, comparison.is_priced(), csv, chart))
}

fn contender(
    (name, method, function): Entrant<'_>,
    (admissible, batch): (bool, Option<usize>),
    watch: &Arc<Watch>,
) -> PyResult<Contender> {
    let mut contender: Contender = method.parse().map_err(exception)?;
    if let Some(callable) = function {
        let (py, callable) = (callable.py(), callable.unbind());
        let heuristic = Function { callable, admissible, batch }.heuristic(py, watch.clone(), None);
        contender = contender.with_heuristic(heuristic).map_err(exception)?;
    }
    Ok(name.into_iter().fold(contender, Contender::named))
}

/// The boards but for the unsolvable ones, which get a note.
fn solvable(py: Python<'_>, comparison: &Comparison, boards: Vec<Posed>) -> PyResult<Vec<Task>> {
    let mut solvable = Vec::new();
    for (index, task) in boards.into_iter().map(task).enumerate() {
        match comparison.why_unsolvable(&task).map_err(exception)? {
            None => solvable.push(task),
            Some(why) => {
                let why = keywords(&Failure::from(&why).message);
                note(py, &format!("boards[{index}]: unsolvable, so left out: {why}"))?;
            }
        }
    }
    if solvable.is_empty() { Err(PyValueError::new_err(NO_BOARD)) } else { Ok(solvable) }
}
