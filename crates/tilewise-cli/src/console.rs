//! The process's one link to the user: both output streams, the progress bar and signals.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Condvar, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use tilewise::{Event, Observer};

use crate::fatal::{Exit, Fatal};
use crate::output::{Buffer, Output};
use crate::progress::Progress;
use crate::signals::{self, Signal};

/// The longest that a line waits in the buffer behind others.
const FLUSH_INTERVAL: Duration = Duration::from_millis(1);

/// Wrappers such as `timeout` pass a signal on, so that it arrives twice within this time.
const ECHO: Duration = Duration::from_millis(500);

/// How long the answer may take after SIGTERM or SIGHUP. A reader that has stalled would hold it up
/// for ever, and nobody is there to send a second signal.
const GRACE: Duration = Duration::from_secs(5);

/// As an [`Observer`] it draws the progress bar, and cancels on a signal or a closed output.
pub struct Console {
    output: Mutex<Output>,
    unflushed: Condvar,
    /// Whether a background thread flushes the output. Without one, every write does.
    has_flusher: AtomicBool,
    /// Present when standard error is a terminal.
    progress: Option<Mutex<Progress>>,
    /// The first that came.
    signal: OnceLock<Signal>,
    closed: AtomicBool,
    working: AtomicUsize,
}

/// While one of these lives, a signal cancels the work and waits for its answer to be printed.
/// With none alive, as when waiting for input, it ends the process at once.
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
fn plain_line(message: String) -> String {
    plain_text(message) + "\n"
}

/// `message` with its control characters escaped, and those that turn the direction of writing.
pub fn plain_text(message: String) -> String {
    if message.bytes().fold(true, |all, byte| all & (b' '..=b'~').contains(&byte)) {
        return message;
    }
    let mut line = String::with_capacity(message.len() + 1);
    for character in message.chars() {
        match character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
        {
            true => line.extend(character.escape_default()),
            false => line.push(character),
        }
    }
    line
}

/// Runs a chore in the background. False if the system has no thread for it.
fn spawn(chore: impl FnOnce() + Send + 'static) -> bool {
    thread::Builder::new().stack_size(128 << 10).spawn(chore).is_ok()
}

impl Console {
    pub fn start() -> &'static Self {
        let console: &Self = Box::leak(Box::new(Self {
            output: Mutex::new(Output::new()),
            unflushed: Condvar::new(),
            has_flusher: AtomicBool::new(false),
            progress: io::stderr().is_terminal().then(|| Mutex::new(Progress::new())),
            signal: OnceLock::new(),
            closed: AtomicBool::new(false),
            working: AtomicUsize::new(0),
        }));
        console.has_flusher.store(spawn(|| console.keep_flushing()), SeqCst);
        let mut first = None;
        let _ = signals::watch(move |signal| match first {
            None => {
                first = Some(Instant::now());
                console.wind_down(signal);
            }
            Some(first) if first.elapsed() > ECHO => signal.end_process(),
            Some(_) => {}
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

    /// Cancels the work, and ends the process once its answers are printed.
    fn wind_down(&'static self, signal: Signal) {
        self.signal.get_or_init(|| signal);
        let finish_when_idle = || {
            while self.working.load(SeqCst) > 0 {
                thread::sleep(FLUSH_INTERVAL);
            }
            self.finish(Ok(Exit::Answered));
        };
        if !spawn(finish_when_idle) {
            signal.end_process();
        }
        if !signal.is_ctrl_c() {
            spawn(move || {
                thread::sleep(GRACE);
                signal.end_process()
            });
        }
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

    /// Whether a signal has come, or the output is closed.
    pub fn is_ending(&self) -> bool {
        self.signal.get().is_some() || self.is_closed()
    }

    /// Writes to standard output. A failure shows in `cancelled`, and in the exit code.
    pub fn print(&self, write: impl FnOnce(&mut Buffer) -> io::Result<()>) {
        let mut progress = self.progress.as_ref().map(lock);
        if let Some(progress) = &mut progress {
            progress.restart();
        }
        self.buffer(|output| output.write(write));
    }

    /// Lets `write` add to the buffers, and sees to it that they are flushed soon.
    fn buffer(&self, write: impl FnOnce(&mut Output)) {
        let mut output = lock(&self.output);
        let was_flushed = output.is_flushed();
        write(&mut output);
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
        let _ = io::stderr().write_all(plain_line(message.to_string()).as_bytes());
    }

    /// [`Console::say`] for a line that may come with each of a million answers, and so is buffered
    /// like them, unless a person is reading it.
    pub fn explain(&self, message: String) {
        match self.progress {
            Some(_) => self.say(message),
            None => self.buffer(|output| output.remark(&plain_line(message))),
        }
    }

    /// Tells the user each of `notes`.
    pub fn note(&self, notes: impl IntoIterator<Item = impl Display>) {
        notes.into_iter().for_each(|note| self.say(format_args!("note: {note}")));
    }

    /// Flushes everything, reports what failed, and gives the exit code. After a signal it ends the
    /// process instead.
    pub fn finish(&self, result: Result<Exit, Fatal>) -> Exit {
        if let Some(progress) = &self.progress {
            lock(progress).clear();
        }
        self.flush(lock(&self.output));
        let unwritten = lock(&self.output).fatal();
        let mut exit = result.as_ref().copied().unwrap_or_default();
        for fatal in result.err().into_iter().chain(unwritten) {
            self.say(format_args!("error: {}", fatal.message));
            exit = exit.max(fatal.exit);
        }
        self.signal.get().map_or(exit, |signal| signal.end_process())
    }
}

impl Observer for Console {
    fn event(&self, event: &Event<'_>) {
        if let Event::Note(note) = event {
            self.note([note]);
        } else if let Some(progress) = &self.progress {
            lock(progress).event(event);
        }
    }

    /// All long work asks this many times a second, so it also keeps the progress bar moving.
    fn cancelled(&self) -> bool {
        if let Some(Ok(mut progress)) = self.progress.as_ref().map(Mutex::try_lock) {
            progress.tick();
        }
        self.is_ending()
    }
}
