//! The library's batch on threads of its own, fed and drained by the caller's thread.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::JoinHandle;
use std::time::Duration;

use pyo3::prelude::*;
use tilewise::{Error, Options, Report, Task};

use crate::watch::{Watch, search_thread};

pub type Answer = Result<Report, Error>;

pub struct Workers {
    pub watch: Arc<Watch>,
    tasks: Option<Sender<Task>>,
    sent: Arc<AtomicUsize>,
    answers: Receiver<Answer>,
    thread: Option<JoinHandle<()>>,
}

/// The tasks as they are sent. It promises as many as it can, so that tables are built in time.
struct Tasks {
    receiver: Receiver<Task>,
    sent: Arc<AtomicUsize>,
    expected: usize,
    taken: usize,
}

impl Iterator for Tasks {
    type Item = ((), Result<Task, Error>);

    fn next(&mut self) -> Option<Self::Item> {
        let task = self.receiver.recv().ok()?;
        self.taken += 1;
        Some(((), Ok(task)))
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        (self.expected.max(self.sent.load(Relaxed)).saturating_sub(self.taken), None)
    }
}

impl Workers {
    /// For at least so many `expected` boards. It gives `None` if the system refuses a thread.
    pub fn start(watch: Watch, options: Options, expected: usize) -> Option<Self> {
        let (watch, sent) = (Arc::new(watch), Arc::new(AtomicUsize::new(0)));
        let ((tasks, receiver), (answer, answers)) = (mpsc::channel(), mpsc::channel());
        let (input, observer) =
            (Tasks { receiver, sent: sent.clone(), expected, taken: 0 }, watch.clone());
        let work = move || {
            let deliver = |(), found| match answer.send(found) {
                Ok(()) => ControlFlow::Continue(()),
                Err(_) => ControlFlow::Break(()),
            };
            if let Err(failure) = observer.solver.solve_many(input, &options, &*observer, deliver) {
                let _ = answer.send(Err(failure));
            }
        };
        let thread = Some(search_thread().spawn(work).ok()?);
        Some(Self { watch, tasks: Some(tasks), sent, answers, thread })
    }

    pub fn send(&self, task: Task) {
        self.sent.fetch_add(1, Relaxed);
        // A batch that has ended early says why in its last answer.
        let _ = self.tasks.as_ref().map(|tasks| tasks.send(task));
    }

    /// The next answer, if it comes within `time`.
    pub fn receive(&mut self, py: Python<'_>, time: Duration) -> Option<Answer> {
        let answers = &mut self.answers;
        let answer = answers.try_recv().or_else(|_| py.detach(move || answers.recv_timeout(time)));
        if matches!(answer, Err(RecvTimeoutError::Disconnected)) {
            self.stop(py);
        }
        answer.ok()
    }

    /// Cancels the work and waits for its end. The boards in progress are still answered.
    pub fn stop(&mut self, py: Python<'_>) {
        self.watch.cancel();
        self.tasks = None;
        if let Some(Err(panic)) = self.thread.take().map(|thread| py.detach(|| thread.join())) {
            std::panic::resume_unwind(panic);
        }
    }
}
