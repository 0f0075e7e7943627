//! The input in batches, so that a stream of any length takes the same memory.

use std::ffi::OsString;
use std::panic;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use tilewise::compare::Comparison;
use tilewise::{Failure, ReadOptions, Task};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::input;
use crate::place::Place;

/// A batch is full with either. Cores idle only at its end, so it should be many times their number.
const MOST_BOARDS: usize = 1024;
const MOST_CELLS: usize = 1 << 19;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The boards, up to an interruption.
///
/// A thread of its own reads them, so that Ctrl-C gets the rows so far even while input is awaited.
/// It reads only when it is asked to, since the memory limit goes to the methods while they run.
pub struct Batches {
    ask: Sender<()>,
    batches: Receiver<Vec<(Place, Task)>>,
    reader: JoinHandle<Exit>,
    console: &'static Console,
    /// For the boards that were left out.
    exit: Exit,
}

impl Batches {
    pub fn new(
        sources: Vec<OsString>,
        hints: ReadOptions,
        console: &'static Console,
    ) -> Result<Self, Fatal> {
        let ((ask, asked), (sender, batches)) = (mpsc::channel(), mpsc::channel());
        let read = move || {
            // A malformed board is reported at once, though its batch may wait for more input.
            let mut exit = Exit::Answered;
            let boards = input::boards(&sources, &hints, console).filter_map(|(place, task)| {
                let task = task.map_err(|error| exit = exit.max(refuse(&place, error, console)));
                Some((place, task.ok()?))
            });
            let mut boards = boards.fuse();
            for batch in asked.iter().map_while(|()| next_batch(&mut boards)) {
                // It fails only if the comparison has ended early.
                let _ = sender.send(batch);
            }
            drop(boards);
            exit
        };
        let reader = thread::Builder::new()
            .spawn(read)
            .map_err(|cause| Fatal::system("cannot start reading the boards", &cause))?;
        Ok(Self { ask, batches, reader, console, exit: Exit::Answered })
    }

    /// The solvable boards of the next batch that has any. The others are reported and left out.
    pub fn next_for(&mut self, comparison: &Comparison) -> Option<Vec<Task>> {
        let mut solvable = Vec::new();
        while solvable.is_empty() {
            for (place, task) in self.receive()? {
                match comparison.why_unsolvable(&task) {
                    Ok(None) => solvable.push(task),
                    Ok(Some(why)) => {
                        let why = Fatal::from(Failure::from(&why)).message;
                        self.console
                            .say(format_args!("note: {place}unsolvable, so left out: {why}"))
                    }
                    Err(error) => {
                        self.exit = self.exit.max(refuse(&place, error.into(), self.console))
                    }
                }
            }
        }
        Some(solvable)
    }

    fn receive(&self) -> Option<Vec<(Place, Task)>> {
        self.ask.send(()).ok()?;
        while !self.console.is_ending() {
            match self.batches.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }

    /// After the last batch: the exit code for the boards that were left out.
    pub fn finish(self) -> Exit {
        if self.console.is_ending() {
            return self.exit;
        }
        self.exit.max(self.reader.join().unwrap_or_else(|panic| panic::resume_unwind(panic)))
    }
}

fn refuse(place: &Place, error: Failure, console: &Console) -> Exit {
    console.say(format_args!("error: {}", place.explain(&error)));
    Fatal::from(error).exit
}

fn next_batch(boards: &mut impl Iterator<Item = (Place, Task)>) -> Option<Vec<(Place, Task)>> {
    let (mut batch, mut cells) = (Vec::new(), 0);
    while batch.len() < MOST_BOARDS
        && cells < MOST_CELLS
        && let Some(placed) = boards.next()
    {
        cells += placed.1.start().size().cells();
        batch.push(placed);
    }
    Some(batch).filter(|batch| !batch.is_empty())
}
