//! Grades for files of answers.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use tilewise::{Failure, Task};
use tilewise_cli::{grades_csv, grades_table};
use tilewise_frontend::json::{grade_notes, grade_records};
use tilewise_frontend::set_boards;

use crate::entries::Entries;
use crate::request::{Request, task};
use crate::{keywords, note};

/// A file of answers.
#[derive(FromPyObject)]
pub enum Submission {
    Content(PyBackedBytes),
    Path(PathBuf),
}

impl Submission {
    fn open(&self) -> io::Result<Box<dyn Read + '_>> {
        Ok(match self {
            Self::Content(bytes) => Box::new(&bytes[..]),
            Self::Path(path) => Box::new(File::open(path)?),
        })
    }
}

/// The grades as the text of a JSON list, as the cells of a table, and as CSV.
#[pyfunction]
pub fn grade(
    py: Python<'_>,
    request: &Request,
    mut boards: PyRefMut<'_, Entries>,
    names: Vec<String>,
    files: Vec<Submission>,
) -> PyResult<(String, Vec<Vec<String>>, String)> {
    let (tasks, notation) = (numbered(py, &mut boards)?, request.input.hints.notation);
    let graded = request.watch(py).for_batch().answer(py, |watch| {
        let files = files.iter().map(Submission::open);
        watch.solver.grade(&tasks, files, notation, &request.options, watch)
    })?;
    grade_notes(&names, &graded).iter().try_for_each(|text| note(py, &keywords(text)))?;
    let records = grade_records(&names, &graded, keywords);
    let json = serde_json::to_string(&records).map_err(io::Error::from)?;
    Ok((json, grades_table(&records), String::from_utf8_lossy(&grades_csv(&records)?).into()))
}

/// The boards by their numbers. Each malformed one gets a note, unless there is no other kind.
fn numbered(py: Python<'_>, boards: &mut Entries) -> PyResult<Vec<Result<Task, Failure>>> {
    let read = std::iter::from_fn(|| boards.read(py).transpose()).collect::<PyResult<Vec<_>>>()?;
    let read = read.into_iter().map(|it| {
        it.map(|(start, goal, ..)| task((start, goal))).map_err(|bad| (bad.failure, bad.error))
    });
    let (tasks, mut errors) = set_boards(read, false);
    let tasks = tasks.ok_or_else(|| errors.swap_remove(0))?;
    errors.iter().try_for_each(|error| note(py, &error.value(py).to_string())).map(|()| tasks)
}
