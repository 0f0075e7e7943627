//! Runs a search without the GIL, and cancels it when Python raises an exception.
//!
//! Python handles signals only on its main thread, and the library may keep the thread that calls
//! it waiting on others. So the search gets a thread of its own, and the caller's keeps watch.
//! It also passes on the search's notes and its progress, so that Python code runs on no other.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use tilewise::Error;
use tilewise::{Event, Observer, Solver};
use tilewise_frontend::Progress;

use crate::{exception, exit, note, solver};

pub const POLL_INTERVAL: Duration = Duration::from_millis(50);

/// Its stack is that of a main thread on Linux, where the command line searches.
pub fn search_thread() -> thread::Builder {
    thread::Builder::new().stack_size(8 << 20)
}

pub struct Watch {
    pub solver: Arc<Solver>,
    cancelled: AtomicBool,
    failure: Mutex<Option<PyErr>>,
    notes: Mutex<Vec<String>>,
    /// The caller's function that is told of progress.
    listener: Option<Py<PyAny>>,
    /// The latest progress, and whether the listener has yet to be told of it.
    progress: Mutex<(Progress, bool)>,
    is_batch: bool,
}

impl Watch {
    pub fn new(py: Python<'_>) -> Self {
        exit::guard_thread();
        let (cancelled, failure, notes, listener, progress, is_batch) = Default::default();
        Self { solver: solver::shared(py), cancelled, failure, notes, listener, progress, is_batch }
    }

    pub fn reporting_to(self, listener: Option<Py<PyAny>>) -> Self {
        Self { listener, ..self }
    }

    /// For boards that are searched side by side. Its progress leaves solutions out, since their
    /// events do not say which board they are for.
    pub fn for_batch(self) -> Self {
        Self { is_batch: true, ..self }
    }

    /// Runs `search` once. Meanwhile it handles signals and calls `poll`, either of which may raise.
    pub fn run<T: Send>(
        &self,
        py: Python<'_>,
        poll: Option<&Py<PyAny>>,
        search: impl Fn() -> T + Sync,
    ) -> T {
        let search = &search;
        py.detach(|| {
            thread::scope(|scope| {
                // Nothing is sent: the channel closes when the search ends, even by a panic.
                let (alive, ended) = mpsc::channel::<()>();
                let Ok(thread) = search_thread().spawn_scoped(scope, move || {
                    let _alive = alive;
                    search()
                }) else {
                    return search();
                };
                while ended.recv_timeout(POLL_INTERVAL) == Err(RecvTimeoutError::Timeout) {
                    Python::try_attach(|py| self.attempt(|| self.attend(py, poll)));
                }
                thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
            })
        })
    }

    /// [`Watch::run`] for a search that may fail, or be cancelled by an exception.
    pub fn answer<T: Send>(
        self,
        py: Python<'_>,
        search: impl Fn(&Self) -> Result<T, Error> + Sync,
    ) -> PyResult<T> {
        let answer = self.run(py, None, || search(&self));
        self.finish(py).and(answer.map_err(exception))
    }

    /// [`Watch::answer`] for work that `calls_python`, or may. Such work stays on the calling thread and
    /// keeps the GIL, so it must call Python from no other.
    pub fn work<T: Send>(
        &self,
        py: Python<'_>,
        calls_python: bool,
        work: impl Fn(&dyn Observer) -> T + Sync,
    ) -> PyResult<T> {
        let answer = match calls_python {
            true => work(&Attending(self, thread::current().id(), Mutex::new(Instant::now()))),
            false => self.run(py, None, || work(self)),
        };
        self.finish(py).map(|()| answer)
    }

    /// Runs Python code for a search on a thread that holds the GIL.
    pub fn call(&self, poll: Option<&Py<PyAny>>, code: impl FnOnce(Python<'_>) -> PyResult<()>) {
        Python::attach(|py| self.attempt(|| self.attend(py, poll).and_then(|()| code(py))));
    }

    /// Fails with the exception that cancelled the search, if one did.
    pub fn finish(&self, py: Python<'_>) -> PyResult<()> {
        self.attempt(|| self.report(py));
        self.tell(py)?;
        self.failure.lock().ok().and_then(|mut failure| failure.take()).map_or(Ok(()), Err)
    }

    /// Cancels the search without an exception.
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Handles signals, passes on the search's notes and progress, and calls `poll`.
    pub fn attend(&self, py: Python<'_>, poll: Option<&Py<PyAny>>) -> PyResult<()> {
        py.check_signals()?;
        self.tell(py)?;
        self.report(py)?;
        poll.map_or(Ok(()), |poll| poll.call0(py).map(drop))
    }

    fn tell(&self, py: Python<'_>) -> PyResult<()> {
        let notes = self.notes.lock().map(|mut notes| std::mem::take(&mut *notes));
        notes.unwrap_or_default().iter().try_for_each(|text| note(py, text))
    }

    /// Calls the listener if the search has made progress since the last call.
    fn report(&self, py: Python<'_>) -> PyResult<()> {
        let Some(listener) = &self.listener else { return Ok(()) };
        let news = self
            .progress
            .lock()
            .ok()
            .and_then(|mut latest| std::mem::take(&mut latest.1).then(|| latest.0.clone()));
        let Some(Progress { phase, done, lower_bound, generated, length, cost }) = news else {
            return Ok(());
        };
        let class = py.import("tilewise._progress")?.getattr("Progress")?;
        let progress = class.call1((phase, done, lower_bound, generated, length, cost))?;
        listener.call1(py, (progress,)).map(drop)
    }

    /// Runs Python code unless some has failed already, and keeps its exception.
    fn attempt<T>(&self, code: impl FnOnce() -> PyResult<T>) -> Option<T> {
        if self.cancelled() {
            return None;
        }
        let keep = |error| {
            self.cancel();
            self.failure.lock().map(|mut failure| *failure = Some(error))
        };
        code().map_err(keep).ok()
    }
}

impl Observer for Watch {
    fn event(&self, event: &Event<'_>) {
        if let Event::Note(text) = event
            && let Ok(mut notes) = self.notes.lock()
        {
            notes.push((*text).to_owned());
        } else if self.listener.is_some()
            && !(self.is_batch && matches!(event, Event::Improved { .. }))
            && let Ok(mut latest) = self.progress.lock()
        {
            latest.1 |= latest.0.update(event);
        }
    }

    fn cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }
}

/// The observer of work on the calling thread, with that thread and the time of its last pause. It
/// handles signals and lets other threads run, also while the work calls no function of the caller's.
struct Attending<'a>(&'a Watch, thread::ThreadId, Mutex<Instant>);

impl Observer for Attending<'_> {
    fn event(&self, event: &Event<'_>) {
        self.0.event(event);
    }

    fn cancelled(&self) -> bool {
        let Self(watch, caller, paused) = self;
        if thread::current().id() == *caller
            && let Ok(mut paused) = paused.lock()
            && paused.elapsed() >= POLL_INTERVAL
        {
            watch.call(None, |py| py.detach(|| Ok(())));
            *paused = Instant::now();
        }
        watch.cancelled()
    }
}
