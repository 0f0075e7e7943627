//! An open checkpoint, for boards that are solved one by one, here or on a cluster.

use std::{mem, process};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use tilewise::Moves;
use tilewise::internal::{self, SavedProof};

use crate::exception;
use crate::request::{Posed, Request, task};
use crate::subtrees::paths;
use crate::watch::Watch;

/// The bound, the nodes of the last three iterations, the best solution and the open subtrees.
type Proof = (usize, [u64; 3], Option<String>, Vec<String>);

#[pyclass(module = "tilewise._native")]
pub struct Checkpoint {
    request: Py<Request>,
    /// There is none if the request names no file, and once it is closed.
    pub file: Option<internal::Checkpoint>,
    process: u32,
}

#[pymethods]
impl Checkpoint {
    #[new]
    pub fn new(request: Bound<'_, Request>) -> PyResult<Self> {
        let file = internal::Checkpoint::open(&request.get().options);
        let file = file.map_err(|failure| request.get().exception(request.py(), failure))?;
        Ok(Self { request: request.unbind(), file, process: process::id() })
    }

    /// Begins the board with the next index, and gives the fields of its saved answer if it has one.
    fn begin<'py>(
        &self,
        py: Python<'py>,
        index: usize,
        board: Posed,
    ) -> PyResult<Option<Bound<'py, PyDict>>> {
        let (Some(file), request) = (&self.file, self.request.get()) else { return Ok(None) };
        let (task, watch) = (task(board), Watch::new(py));
        let saved = file.begin(index, &task, &watch).and_then(|()| file.answer(index, &task));
        let saved = watch.finish(py).and(saved.map_err(|it| request.exception(py, it)))?;
        saved.map(|report| request.fields(py, task.start(), &report)).transpose()
    }

    /// The proof that an earlier run left unfinished for a board that is begun.
    fn proof(&self, index: usize, board: Posed) -> PyResult<Option<Proof>> {
        let Some(file) = &self.file else { return Ok(None) };
        let saved = file.proof(index, &task(board)).map_err(exception)?;
        Ok(saved.map(|SavedProof { bound, nodes, best, open }| {
            let open = open.iter().map(Moves::to_string).collect();
            (bound, nodes, best.as_ref().map(Moves::to_string), open)
        }))
    }

    fn save_proof(&self, py: Python<'_>, index: usize, proof: Proof) -> PyResult<()> {
        let (Some(file), (bound, nodes, best, open)) = (&self.file, proof) else { return Ok(()) };
        let (best, watch) = (paths(best.as_slice())?.pop(), Watch::new(py));
        file.save_proof(index, &SavedProof { bound, nodes, best, open: paths(&open)? }, &watch);
        watch.finish(py)
    }

    /// Saves the answer that a worker has sent as `text`, after a replay.
    fn finish(&self, py: Python<'_>, index: usize, board: Posed, text: &str) -> PyResult<()> {
        let (Some(file), watch) = (&self.file, Watch::new(py)) else { return Ok(()) };
        let wrong = "internal error, please report it: a worker's answer is wrong";
        let report =
            internal::Checkpoint::answer_of_text(text, &task(board), &self.request.get().options);
        file.finish(index, Some(&report.ok_or_else(|| PyRuntimeError::new_err(wrong))?), &watch);
        watch.finish(py)
    }

    /// Lets other runs open the file. In a child of `fork` it is left alone, since it is the parent's.
    pub fn close(&mut self) {
        let file = self.file.take();
        if self.process != process::id() {
            mem::forget(file);
        }
    }
}

impl Drop for Checkpoint {
    fn drop(&mut self) {
        self.close();
    }
}
