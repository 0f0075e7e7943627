//! The library's coach, with moves as text. `tilewise.Coach` is built on it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use pyo3::prelude::*;
use pyo3::sync::MutexExt;
use tilewise::internal::{coach, play, read_slides, written_slide};
use tilewise::{Coach, Notation};

use crate::arrangement::Start;
use crate::request::{Posed, Request};
use crate::watch::Watch;
use crate::{exception, unanswered};

#[pyclass(module = "tilewise._native", frozen)]
pub struct Game {
    coach: Mutex<Coach>,
    /// The notation that was given, and the one in which moves are written.
    notations: (Option<Notation>, Notation),
}

#[pymethods]
impl Game {
    #[new]
    fn new(py: Python<'_>, request: &Request, board: Posed) -> PyResult<Self> {
        let (board, options) = request.pose(board);
        let notations = (request.input.hints.notation, request.notation_for(&board)?);
        let plan = |watch: &Watch| Ok(coach(watch.solver.clone(), board.clone(), &options, watch));
        let coach = Watch::answer(py, plan)?.map_err(|failure| unanswered("", failure))?;
        Ok(Self { coach: Mutex::new(coach), notations })
    }

    fn copy(&self, py: Python<'_>) -> Self {
        Self { coach: Mutex::new(self.coach(py).clone()), notations: self.notations }
    }

    fn board(&self, py: Python<'_>) -> Start {
        Start(self.coach(py).board().clone())
    }

    fn moves_left(&self, py: Python<'_>) -> usize {
        self.coach(py).moves_left()
    }

    fn is_optimal(&self, py: Python<'_>) -> bool {
        self.coach(py).is_optimal()
    }

    fn hint(&self, py: Python<'_>) -> Option<String> {
        let coach = self.coach(py);
        coach.hint_slide().map(|slide| written_slide(self.notations.1, coach.board(), slide))
    }

    /// It makes none of the moves unless all are legal.
    fn play(&self, py: Python<'_>, moves: &str) -> PyResult<()> {
        let slides = read_slides(self.coach(py).board(), self.notations.0, moves.as_bytes());
        for slide in slides.map_err(exception)?.iter() {
            if self.coach(py).hint_slide() == Some(slide) {
                play(&mut self.coach(py), slide, &()).map_err(exception)?;
            } else {
                let coach = || self.coach.lock().unwrap_or_else(PoisonError::into_inner);
                Watch::answer(py, |watch| play(&mut coach(), slide, watch))?;
            }
        }
        Ok(())
    }

    fn undo(&self, py: Python<'_>) -> Option<String> {
        let mut coach = self.coach(py);
        coach.undo().map(|slide| written_slide(self.notations.1, coach.board(), slide))
    }
}

impl Game {
    /// It waits without the GIL for a repair on another thread.
    fn coach(&self, py: Python<'_>) -> MutexGuard<'_, Coach> {
        self.coach.lock_py_attached(py).unwrap_or_else(PoisonError::into_inner)
    }
}
