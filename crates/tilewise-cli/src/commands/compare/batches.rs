//! The input in batches, so that a stream of any length takes the same memory.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::thread::{self, JoinHandle};
use std::time::Duration;
use std::{mem, panic};

use tilewise::internal::{self, Task};
use tilewise::{Board, Goal, Observer, Size};

use crate::console::Console;
use crate::failure::{Exit, Failure};
use crate::input;

/// A batch is full with either. Cores idle only at its end, so it should be many times their number.
const MOST_BOARDS: usize = 1024;
const MOST_CELLS: usize = 1 << 22;

const POLL_INTERVAL: Duration = Duration::from_millis(10);

/// The solvable boards, up to an interruption. The others are reported and left out.
///
/// A thread of its own reads them, so that Ctrl-C gets the rows so far even while input is awaited.
pub struct Batches {
    batches: Receiver<Vec<Board>>,
    reader: JoinHandle<Exit>,
    console: &'static Console,
}

impl Batches {
    pub fn new(
        sources: Vec<String>,
        size: Option<Size>,
        goal: Goal,
        console: &'static Console,
    ) -> Result<Self, Failure> {
        let (sender, batches) = mpsc::sync_channel(0);
        let reader = thread::Builder::new()
            .spawn(move || read(&sources, size, &goal, &sender, console))
            .map_err(|cause| Failure::system("cannot start reading the boards", &cause))?;
        Ok(Self { batches, reader, console })
    }

    /// After the last batch: the exit code for the boards that were left out.
    pub fn finish(self) -> Exit {
        match self.console.cancelled() {
            true => Exit::Answered,
            false => self.reader.join().unwrap_or_else(|panic| panic::resume_unwind(panic)),
        }
    }
}

impl Iterator for Batches {
    type Item = Vec<Board>;

    fn next(&mut self) -> Option<Vec<Board>> {
        while !self.console.cancelled() {
            match self.batches.recv_timeout(POLL_INTERVAL) {
                Err(RecvTimeoutError::Timeout) => {}
                received => return received.ok(),
            }
        }
        None
    }
}

fn read(
    sources: &[String],
    size: Option<Size>,
    goal: &Goal,
    batches: &SyncSender<Vec<Board>>,
    console: &Console,
) -> Exit {
    let (mut batch, mut cells, mut exit) = (Vec::new(), 0, Exit::Answered);
    for (place, board) in input::boards(sources, size, goal, console) {
        match board.and_then(|Task { board, .. }| Ok((board.why_unsolvable(goal)?, board))) {
            Ok((None, board)) => {
                cells += board.size().cells();
                batch.push(board);
            }
            Ok((Some(why), _)) => {
                let why = Failure::from(internal::Failure::from(&why)).message;
                console.say(format_args!("note: {place}unsolvable, so left out: {why}"))
            }
            Err(error) => {
                console.say(format_args!("error: {}", place.explain(&error)));
                exit = exit.max(Failure::from(error).exit);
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
