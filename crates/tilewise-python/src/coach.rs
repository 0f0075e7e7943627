//! The library's coach, with moves as text. `tilewise.Coach` is built on it.

use std::process;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::sync::{Mutex, MutexGuard, PoisonError, TryLockError};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use tilewise::{Coach, Notation, Slides};

use crate::arrangement::Start;
use crate::request::{Posed, Request};
use crate::watch::Watch;
use crate::{exception, unanswered};

#[pyclass(module = "tilewise._native", frozen)]
pub struct Game {
    coach: Mutex<Coach>,
    /// The last process in which a thread has locked it without the GIL.
    repaired_in: AtomicU32,
    /// The notation that was given, and the one in which moves are written.
    notations: (Option<Notation>, Notation),
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, request: &Request, board: Posed) -> PyResult<Self> {
        let (board, options) = request.pose(board);
        let notations = (request.input.hints.notation, request.notation_for(&board)?);
        let plan = |watch: &Watch| {
            Ok(Coach::new_observed(watch.solver.clone(), board.clone(), &options, watch))
        };
        let coach = request
            .watch(py)
            .answer(py, plan)?
            .map_err(|failure| unanswered("", failure.into()))?;
        Ok(Self { coach: Mutex::new(coach), repaired_in: 0.into(), notations })
    }

    fn copy(&self, py: Python<'_>) -> PyResult<Self> {
        let coach = Mutex::new(self.coach(py)?.clone());
        Ok(Self { coach, repaired_in: 0.into(), notations: self.notations })
    }

    fn board(&self, py: Python<'_>) -> PyResult<Start> {
        Ok(Start(self.coach(py)?.board().clone()))
    }

    fn moves_left(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.coach(py)?.moves_left())
    }

    fn is_optimal(&self, py: Python<'_>) -> PyResult<bool> {
        Ok(self.coach(py)?.is_optimal())
    }

    fn hint(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let coach = self.coach(py)?;
        Ok(coach.plan().next().map(|slide| self.notations.1.write_slide(coach.board(), slide)))
    }

    /// It makes none of the moves unless all are legal.
    fn play(
        &self,
        py: Python<'_>,
        moves: &str,
        progress: Option<Bound<'_, PyAny>>,
    ) -> PyResult<()> {
        let slides = Notation::read(self.coach(py)?.board(), self.notations.0, moves.as_bytes());
        for slide in slides.map_err(exception)?.iter() {
            if self.coach(py)?.plan().next() == Some(slide) {
                self.coach(py)?.play(slide).map_err(exception)?;
            } else {
                self.repaired_in.store(process::id(), Relaxed);
                let coach = || self.coach.lock().unwrap_or_else(PoisonError::into_inner);
                let watch = Watch::new(py).reporting_to(progress.clone().map(Bound::unbind));
                let mut stray = Slides::new(self.coach(py)?.board().size());
                stray.push(slide);
                watch.answer(py, |watch| coach().play_slides(&stray, watch))?;
            }
        }
        Ok(())
    }

    fn undo(&self, py: Python<'_>) -> PyResult<Option<String>> {
        let mut coach = self.coach(py)?;
        Ok(coach.undo().map(|slide| self.notations.1.write_slide(coach.board(), slide)))
    }
}

impl Game {
    /// It waits without the GIL for a repair on another thread.
    fn coach(&self, py: Python<'_>) -> PyResult<MutexGuard<'_, Coach>> {
        let is_locked = matches!(self.coach.try_lock(), Err(TryLockError::WouldBlock));
        if is_locked && self.repaired_in.load(Relaxed) != process::id() {
            let cause =
                "another thread was making a move on this coach at the fork: make a new one";
            return Err(PyRuntimeError::new_err(cause));
        }
        Ok(self.coach.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner))
    }
}
