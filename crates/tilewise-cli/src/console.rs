//! The process's one link to the user: both output streams, the progress bar and Ctrl-C.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tilewise::{Event, Observer};

use crate::failure::{Exit, Failure};
use crate::output::{Buffer, Output};
use crate::progress::Progress;

/// The longest that a line waits in the buffer behind others.
const FLUSH_INTERVAL: Duration = Duration::from_millis(1);

/// Wrappers such as `timeout` pass a Ctrl-C on, so that one press arrives twice within this time.
const ECHO: Duration = Duration::from_millis(500);

/// As an [`Observer`] it draws the progress bar, and cancels on Ctrl-C or a closed output.
pub struct Console {
    output: Mutex<Output>,
    unflushed: Condvar,
    /// Whether a background thread flushes the output. Without one, every write does.
    has_flusher: AtomicBool,
    /// Present when standard error is a terminal.
    progress: Option<Mutex<Progress>>,
    interrupted: AtomicBool,
    closed: AtomicBool,
    working: AtomicUsize,
}

/// While one of these lives, Ctrl-C cancels the work and waits for its answer to be printed.
/// With none alive, as when waiting for input, Ctrl-C ends the process at once.
pub struct Working<'a>(&'a Console);

impl Drop for Working<'_> {
    fn drop(&mut self) {
        self.0.working.fetch_sub(1, SeqCst);
    }
}

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `message` as a line in which nothing, such as a file's name, can act on the terminal.
fn plain_line(message: &str) -> String {
    let mut line = String::with_capacity(message.len() + 1);
    for character in message.chars() {
        match character.is_control() {
            true => line.extend(character.escape_default()),
            false => line.push(character),
        }
    }
    line + "\n"
}

impl Console {
    pub fn start() -> &'static Self {
        let console: &Self = Box::leak(Box::new(Self {
            output: Mutex::new(Output::new()),
            unflushed: Condvar::new(),
            has_flusher: AtomicBool::new(false),
            progress: io::stderr().is_terminal().then(|| Mutex::new(Progress::new())),
            interrupted: AtomicBool::new(false),
            closed: AtomicBool::new(false),
            working: AtomicUsize::new(0),
        }));
        let small = || thread::Builder::new().stack_size(128 << 10);
        let flusher = small().spawn(|| console.keep_flushing());
        console.has_flusher.store(flusher.is_ok(), SeqCst);
        let mut first_press = None;
        // Without the handler Ctrl-C still ends the process, only without the best answer.
        let _ = ctrlc::set_handler(move || {
            let again = console.interrupted.swap(true, SeqCst);
            let since = first_press.get_or_insert_with(Instant::now).elapsed();
            if since > ECHO || !again && small().spawn(|| console.exit_when_idle()).is_err() {
                std::process::exit(Exit::Interrupted.code().into());
            }
        });
        console
    }

    fn keep_flushing(&self) {
        loop {
            let waited = self.unflushed.wait_while(lock(&self.output), |out| out.is_flushed());
            self.flush(waited.unwrap_or_else(PoisonError::into_inner));
            thread::sleep(FLUSH_INTERVAL);
        }
    }

    fn flush(&self, mut output: MutexGuard<'_, Output>) {
        output.flush();
        self.closed.store(!output.is_open(), SeqCst);
    }

    fn exit_when_idle(&self) {
        while self.working.load(SeqCst) > 0 {
            thread::sleep(FLUSH_INTERVAL);
        }
        std::process::exit(self.finish(Ok(Exit::Interrupted)).code().into());
    }

    pub fn working(&self) -> Working<'_> {
        self.working.fetch_add(1, SeqCst);
        Working(self)
    }

    /// Whether a person is reading standard error.
    pub fn is_terminal(&self) -> bool {
        self.progress.is_some()
    }

    /// Whether standard output has failed, or its reader has gone.
    pub fn is_closed(&self) -> bool {
        self.closed.load(SeqCst)
    }

    /// Writes to standard output. A failure shows in `cancelled`, and in the exit code.
    pub fn print(&self, write: impl FnOnce(&mut Buffer) -> io::Result<()>) {
        let mut progress = self.progress.as_ref().map(lock);
        if let Some(progress) = &mut progress {
            progress.restart();
        }
        let mut output = lock(&self.output);
        let was_flushed = output.is_flushed();
        output.write(write);
        if !output.is_open() || !self.has_flusher.load(SeqCst) {
            self.flush(output);
        } else if was_flushed {
            self.unflushed.notify_one();
        }
    }

    /// Writes one line to standard output.
    pub fn line(&self, line: impl Display) {
        self.print(|out| writeln!(out, "{line}"));
    }

    /// Writes one line for people to standard error, after the output so far.
    pub fn say(&self, message: impl Display) {
        let mut progress = self.progress.as_ref().map(lock);
        if let Some(progress) = &mut progress {
            progress.clear();
        }
        self.flush(lock(&self.output));
        // There is nowhere left to report a failure of standard error.
        let _ = io::stderr().write_all(plain_line(&message.to_string()).as_bytes());
    }

    /// Flushes everything, reports what failed, and gives the exit code.
    pub fn finish(&self, result: Result<Exit, Failure>) -> Exit {
        if let Some(progress) = &self.progress {
            lock(progress).clear();
        }
        self.flush(lock(&self.output));
        let unwritten = lock(&self.output).failure();
        let mut exit = result.as_ref().copied().unwrap_or_default();
        for failure in result.err().into_iter().chain(unwritten) {
            self.say(format_args!("error: {}", failure.message));
            exit = exit.max(failure.exit);
        }
        if self.interrupted.load(SeqCst) { Exit::Interrupted } else { exit }
    }
}

impl Observer for Console {
    fn event(&self, event: &Event<'_>) {
        if let Event::Note(note) = event {
            self.say(format_args!("note: {note}"));
        } else if let Some(progress) = &self.progress {
            lock(progress).event(event);
        }
    }

    fn cancelled(&self) -> bool {
        self.interrupted.load(SeqCst) || self.is_closed()
    }
}
