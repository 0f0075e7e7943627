//! Boards that go in one by one and come out answered, in order. `_batch.py` drives it.

use std::collections::VecDeque;
use std::num::NonZero;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{mem, process, thread};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};
use tilewise::{Report, Task, internal};
use tilewise_cli::Records;

use crate::checkpoint::Checkpoint;
use crate::request::{Request, file_exception, task};
use crate::watch::POLL_INTERVAL;
use crate::workers::Workers;
use crate::{exit, note};

/// A slow board holds back the answers after it. So many boards, of so many cells in all, keep the
/// other cores busy meanwhile.
const MOST_BOARDS_AHEAD: usize = 1024;
const MOST_CELLS_AHEAD: usize = 1 << 20;

#[pyclass(module = "tilewise._native")]
pub struct Batch {
    request: Py<Request>,
    /// Gets each entry with the fields of its report. It keeps them if an exception follows.
    answers: Py<PyList>,
    /// Gets each answer as text, for a checkpoint in another process.
    texts: Option<Py<PyList>>,
    /// It is called now and then, and cancels by raising.
    poll: Option<Arc<Py<PyAny>>>,
    /// Without them, each board is solved when its answer is asked for. The mutex is never locked.
    /// It only makes them `Sync`, as a class must be.
    workers: Option<Mutex<Workers>>,
    /// The workers open their own.
    checkpoint: Option<Checkpoint>,
    /// The files to write. There are none if there are workers.
    records: Records,
    /// The number of boards that were solved without workers.
    solved: usize,
    /// The entries that have no answer yet.
    pending: VecDeque<(Py<PyTuple>, Task)>,
    /// The answer for the first of them, while its fields are being made.
    oldest: Option<Report>,
    threads: usize,
    process: u32,
}

#[pymethods]
impl Batch {
    /// `count` is the number of boards, if it is known.
    #[new]
    fn new(
        request: Bound<'_, Request>,
        count: Option<usize>,
        answers: Py<PyList>,
        texts: Option<Py<PyList>>,
        poll: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let options = &request.get().options;
        // Python code runs on one thread at a time, so it stays on the caller's.
        // So does the writing of files.
        let records = request.get().records.clone();
        let side_by_side = !request.get().calls_python() && records.is_empty() && count != Some(1);
        let watch = || request.get().watch(request.py()).for_batch();
        let start = || Workers::start(watch(), options.clone(), count.unwrap_or(0));
        let workers = side_by_side.then(start).flatten().map(Mutex::new);
        let cores = || thread::available_parallelism().map_or(1, NonZero::get);
        let threads = if side_by_side { options.threads.unwrap_or_else(cores) } else { 1 };
        let checkpoint = workers.is_none().then(|| Checkpoint::new(request.clone())).transpose()?;
        let (request, poll, process) = (request.unbind(), poll.map(Arc::new), process::id());
        let (solved, pending, oldest) = Default::default();
        Ok(Self {
            request,
            answers,
            texts,
            poll,
            workers,
            checkpoint,
            records,
            solved,
            pending,
            oldest,
            threads,
            process,
        })
    }

    /// How many boards have no answer yet.
    fn __len__(&self) -> usize {
        self.pending.len()
    }

    /// Adds a board. It gives the number of such boards that are worth having in the batch at once.
    fn push(&mut self, entry: Bound<'_, PyTuple>) -> PyResult<usize> {
        let task = task((entry.get_item(0)?.extract()?, entry.get_item(1)?.extract()?));
        let fitting = MOST_BOARDS_AHEAD.min(MOST_CELLS_AHEAD / task.start().size().cells());
        let ahead = fitting.max(self.threads.saturating_mul(4));
        let window = self.workers().map(|workers| workers.send(task.clone())).map_or(1, |()| ahead);
        self.pending.push_back((entry.unbind(), task));
        Ok(window)
    }

    /// Moves the oldest board to the answers, unless that takes more than a moment.
    fn advance(&mut self, py: Python<'_>) -> PyResult<()> {
        exit::guard_thread();
        let poll = self.poll.clone();
        let Some(workers) = self.workers() else { return self.solve_oldest(py) };
        let (answer, watch) = (workers.receive(py, POLL_INTERVAL), workers.watch.clone());
        match answer.transpose() {
            Ok(report) => self.oldest = report,
            Err(failure) => {
                self.pending.clear();
                return Err(self.request.get().exception(py, failure.into()));
            }
        }
        self.deliver(py)?;
        watch.attend(py, poll.as_deref())
    }

    /// Fails in a child of `fork`, which has none of the threads.
    fn check_process(&self) -> PyResult<()> {
        let cause =
            "the iterator of solve_each does not survive fork: make a new one in this process";
        (self.process == process::id()).then_some(()).ok_or_else(|| PyRuntimeError::new_err(cause))
    }

    /// Ends the work. The boards in progress join the answers, each with the best that was found.
    fn close(&mut self, py: Python<'_>) -> PyResult<()> {
        self.checkpoint = None;
        let Some(workers) = self.workers.take() else { return self.deliver(py) };
        if self.process != process::id() {
            // Their channels may be locked by threads that only the parent has.
            mem::forget(workers);
            return Ok(());
        }
        exit::guard_thread();
        let mut workers = workers.into_inner().unwrap_or_else(PoisonError::into_inner);
        workers.stop(py);
        self.deliver(py)?;
        while let Some(Ok(report)) = workers.receive(py, Duration::ZERO) {
            self.oldest = Some(report);
            self.deliver(py)?;
        }
        workers.watch.finish(py)
    }
}

impl Batch {
    fn workers(&mut self) -> Option<&mut Workers> {
        self.workers.as_mut().map(|it| it.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    fn solve_oldest(&mut self, py: Python<'_>) -> PyResult<()> {
        let Some((_, task)) = self.pending.front() else { return Ok(()) };
        let request = self.request.get();
        let watch = Arc::new(request.watch(py));
        let slot = self.checkpoint.as_ref().and_then(|it| it.file.as_ref()).zip(Some(self.solved));
        let files = self.records.open(self.solved + 1, &request.options);
        let files = files.map_err(|failure| file_exception(py, failure))?;
        files.accept(task.start()).map_err(|failure| request.exception(py, failure))?;
        let ends = match request.solve(py, task, slot, (&watch, &files), self.poll.as_ref()) {
            Ok(report) => files.finish(task, self.oldest.insert(report)),
            Err(failure) => return watch.finish(py).and(Err(request.exception(py, failure))),
        };
        self.solved += 1;
        self.deliver(py).and(watch.finish(py))?;
        ends.into_iter().try_for_each(|end| note(py, &end.map_err(|it| file_exception(py, it))?))
    }

    /// Ctrl-C can interrupt this, and then leaves the answer where it was.
    fn deliver(&mut self, py: Python<'_>) -> PyResult<()> {
        let (Some((entry, task)), Some(report)) = (self.pending.front(), &self.oldest) else {
            return Ok(());
        };
        let fields = self.request.get().fields(py, task.start(), report)?;
        self.answers.bind(py).append((entry, fields))?;
        self.texts.iter().try_for_each(|texts| {
            texts.bind(py).append(internal::Checkpoint::answer_text(report))
        })?;
        self.pending.pop_front();
        self.oldest = None;
        Ok(())
    }
}
