//! The input as a queue of rows that can be looked into.

use std::collections::VecDeque;
use std::io::Read;

use super::lines::{Lines, MAX_LINE};
use super::row::Row;
use super::scan::Scanner;
use crate::Error;

/// Whether to wait for a row that has not been written yet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Patience {
    /// There is no answer without it.
    Wait,
    /// There is an answer, which the row is unlikely to change. A live writer may be waiting for it.
    Glance,
}

impl Patience {
    /// Waits unless there is an answer already.
    pub fn unless(has_answer: bool) -> Self {
        if has_answer { Self::Glance } else { Self::Wait }
    }
}

pub(super) struct Rows<R> {
    lines: Lines<R>,
    /// Never two gaps in a row.
    ahead: VecDeque<Row>,
    /// A used row, kept for its buffers.
    spare: Row,
    /// Whether the writer may wait for an answer before it writes more.
    pub live: bool,
    stopped: bool,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R) -> Self {
        let (lines, ahead) = (Lines::new(source), VecDeque::new());
        Self { lines, ahead, spare: Row::default(), live: false, stopped: false }
    }

    /// The row `index` places ahead.
    pub fn peek(&mut self, index: usize, patience: Patience) -> Option<&Row> {
        while self.ahead.len() <= index {
            let would_wait = self.live && !self.lines.has_arrived();
            if self.stopped || would_wait && patience == Patience::Glance {
                return None;
            }
            let mut row = std::mem::take(&mut self.spare);
            row.text.clear();
            row.tokens.clear();
            (row.size, row.fault) = (None, None);
            let counts = self.read(&mut row).unwrap_or_else(|cause| {
                row.tokens.clear();
                (row.line, row.fault) = (self.lines.number, Some(cause));
                self.stopped = true;
                true
            });
            if counts && !(row.is_gap() && self.ahead.back().is_some_and(Row::is_gap)) {
                self.ahead.push_back(row);
            } else {
                self.spare = row;
            }
        }
        self.ahead.get(index)
    }

    /// The next row that is no gap, with one patience for the next line and another beyond a gap.
    pub fn peek_past_gap(&mut self, next: Patience, beyond: Patience) -> Option<&Row> {
        let index = usize::from(self.peek(0, next)?.is_gap());
        self.peek(index, beyond)
    }

    /// The rows that have been peeked at.
    pub fn peeked(&self) -> impl Iterator<Item = &Row> {
        self.ahead.iter().filter(|row| !row.is_gap())
    }

    pub fn take(&mut self) -> Option<Row> {
        self.peek(0, Patience::Wait)?;
        self.ahead.pop_front()
    }

    /// The next row that is no gap.
    pub fn take_past_gap(&mut self) -> Option<Row> {
        loop {
            match self.take()? {
                gap if gap.is_gap() => self.recycle(gap),
                row => return Some(row),
            }
        }
    }

    pub fn recycle(&mut self, row: Row) {
        self.spare = row;
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        self.stopped = true;
        self.ahead.clear();
    }

    /// Reads a line, and more while it leaves brackets open. False if that gave no row.
    fn read(&mut self, row: &mut Row) -> Result<bool, Error> {
        if !self.lines.advance()? {
            self.stopped = true;
            return Ok(false);
        }
        row.line = self.lines.number;
        let mut scanner = Scanner::default();
        let counts = scanner.scan(&self.lines.text, row);
        if scanner.depth == 0 || row.tokens.is_empty() || row.is_prose() {
            return Ok(counts);
        }
        // Only an array goes on: one that starts the line, or a quoted field of a table.
        let is_quoted = row.text.windows(2).any(|pair| pair == b"\"[");
        let opened =
            opening(&row.text[..row.tokens[0].start as usize]).max(2 * usize::from(is_quoted));
        while scanner.depth > 0 {
            let more = opened > 0 && self.lines.advance()?;
            // A line that opens as many brackets as this one did is the next board.
            let line = &self.lines.text;
            let lead = line.iter().take_while(|byte| !byte.is_ascii_digit()).count();
            let is_next = opening(&line[..lead]) >= opened || line.trim_ascii().is_empty();
            if !more || is_next || row.text.len() + line.len() > MAX_LINE {
                self.lines.unread = more;
                row.tokens.clear();
                row.fault = Some(Error::Input("a bracket is opened and never closed".into()));
                break;
            }
            row.text.push(b' ');
            scanner.scan(&self.lines.text, row);
        }
        Ok(true)
    }
}

/// How many more brackets `text` opens than it closes.
fn opening(text: &[u8]) -> usize {
    let count = |brackets: &[u8]| text.iter().filter(|byte| brackets.contains(byte)).count();
    count(b"([{").saturating_sub(count(b")]}"))
}
