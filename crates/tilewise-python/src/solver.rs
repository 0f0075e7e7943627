//! The process's solver, so that every call and every task of a worker has the same tables.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use tilewise::Solver;

static SOLVER: Mutex<Option<Arc<Solver>>> = Mutex::new(None);

/// `os.fork` needs the GIL too, so a child never finds this locked.
fn slot(_: Python<'_>) -> MutexGuard<'static, Option<Arc<Solver>>> {
    SOLVER.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Its tables are stored where the command line stores its own. Keep it only while searching.
pub fn shared(py: Python<'_>) -> Arc<Solver> {
    slot(py).get_or_insert_with(|| Arc::new(tilewise_frontend::solver())).clone()
}

/// A child of `fork` keeps the tables, unless a search was running: that one's threads are gone,
/// and would never give back the locks that they held.
#[pyfunction]
fn forget_if_busy(py: Python<'_>) {
    slot(py).take_if(|solver| Arc::strong_count(solver) > 1);
}

pub fn prepare_for_fork(py: Python<'_>) -> PyResult<()> {
    // Windows has no `fork`.
    if let Some(register) = py.import("os")?.getattr_opt("register_at_fork")? {
        let hooks = [("after_in_child", wrap_pyfunction!(forget_if_busy, py)?)];
        register.call((), Some(&hooks.into_py_dict(py)?))?;
    }
    Ok(())
}
