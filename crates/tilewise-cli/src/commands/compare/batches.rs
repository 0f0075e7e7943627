//! The input in batches, so that a stream of any length takes the same memory.

use std::ffi::OsString;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, panic};

use tilewise::Options;
use tilewise::internal::{Failure, Hints, Task, why_unsolvable};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::input;

/// A batch is full with either. Cores idle only at its end, so it should be many times their number.
const MOST_BOARDS: usize = 1024;
const MOST_CELLS: usize = 1 << 22;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The solvable boards, up to an interruption. The others are reported and left out.
///
/// A thread of its own reads them, so that Ctrl-C gets the rows so far even while input is awaited.
pub struct Batches {
    batches: Receiver<Vec<Task>>,
    reader: JoinHandle<Exit>,
    console: &'static Console,
}

impl Batches {
    pub fn new(
        sources: Vec<OsString>,
        hints: Hints,
        options: Options,
        console: &'static Console,
    ) -> Result<Self, Fatal> {
        let (sender, batches) = mpsc::sync_channel(0);
        let reader = thread::Builder::new()
            .spawn(move || read(&sources, &hints, &options, &sender, console))
            .map_err(|cause| Fatal::system("cannot start reading the boards", &cause))?;
        Ok(Self { batches, reader, console })
    }

    /// After the last batch: the exit code for the boards that were left out.
    pub fn finish(self) -> Exit {
        match self.console.is_ending() {
            true => Exit::Answered,
            false => self.reader.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
        }
    }
}

impl Iterator for Batches {
    type Item = Vec<Task>;

    fn next(&mut self) -> Option<Vec<Task>> {
        while !self.console.is_ending() {
            match self.batches.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }
}

fn read(
    sources: &[OsString],
    hints: &Hints,
    options: &Options,
    batches: &SyncSender<Vec<Task>>,
    console: &Console,
) -> Exit {
    let (mut batch, mut cells, mut exit) = (Vec::new(), 0, Exit::Answered);
    let why = |task: &Task| why_unsolvable(&task.board, task.goal_or(&options.goal), options);
    for (place, task) in input::boards(sources, hints, console) {
        match task.and_then(|task| Ok((why(&task)?, task))) {
            Ok((None, task)) => {
                cells += task.board.size().cells();
                batch.push(task);
            }
            Ok((Some(why), _)) => {
                let why = Fatal::from(Failure::from(&why)).message;
                console.say(format_args!("note: {place}unsolvable, so left out: {why}"))
            }
            Err(error) => {
                console.say(format_args!("error: {}", place.explain(&error)));
                exit = exit.max(Fatal::from(error).exit);
            }
        }
        if batch.len() >= MOST_BOARDS || cells >= MOST_CELLS {
            cells = 0;
            if batches.send(mem::take(&mut batch)).is_err() {
                break;
            }
        }
    }
    if !batch.is_empty() {
        // It fails only if the comparison has ended early.
        let _ = batches.send(batch);
    }
    exit
}
