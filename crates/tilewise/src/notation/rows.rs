//! The input as a queue of rows that can be looked into.

use std::collections::VecDeque;
use std::io::Read;

use super::decode::{Lines, MAX_LINE};
use super::pieces::has_wall;
use super::row::{Role, Row};
use super::scan::{Scanner, opening};
use super::table::Table;
use super::token::mark;
use super::{json, label};
use crate::Failure;
use crate::run::memory::address_space;

/// How many rows, gaps included, are a sample of the input.
const SAMPLE_ROWS: usize = 16;
/// Fewer rows are if they are this long together.
const SAMPLE_BYTES: usize = 1 << 18;

pub(super) struct Rows<R> {
    pub lines: Lines<R>,
    /// Never two gaps in a row.
    pub ahead: VecDeque<Row>,
    /// Whether the writer may wait for an answer before it writes more.
    pub live: bool,
    /// Whether labels give rows their roles.
    pub labels: bool,
    /// Whether a board may be more than a permutation.
    pub pieces: bool,
    /// The latest line that has a wall.
    pub last_wall: u64,
    /// The latest borders that could be rows of walls and blanks: each one's line, its cells, and
    /// whether it has a wall.
    pub borders: VecDeque<(u64, usize, bool)>,
    /// The least number in the latest comment that has nothing but numbers, as `# 7 8` has.
    pub commented_tile: Option<usize>,
    /// That of the latest header.
    table: Option<Table>,
    /// Whether a start has been labelled.
    has_start: bool,
    /// That of the comment above the next row.
    hint: Role,
    stopped: bool,
    /// The bytes of long lines since the memory was last looked at.
    unchecked: usize,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R) -> Self {
        let (lines, (ahead, live, labels)) = (Lines::new(source), Default::default());
        let (has_start, hint, stopped, unchecked, pieces, last_wall, borders) = Default::default();
        Self {
            lines,
            ahead,
            live,
            labels,
            pieces,
            last_wall,
            borders,
            commented_tile: None,
            table: None,
            has_start,
            hint,
            stopped,
            unchecked,
        }
    }

    /// The row `index` places ahead. If it is not `needed`, because there is an answer that it is
    /// unlikely to change, a live writer is not waited for.
    pub fn peek(&mut self, index: usize, needed: bool) -> Option<&Row> {
        while self.ahead.len() <= index && (needed || !self.live || self.lines.has_arrived()) {
            let line = self.line()?;
            self.add(line);
        }
        self.ahead.get(index)
    }

    /// The next row that is no gap. One `beyond` a gap may be needed less than the `next`.
    pub fn peek_past_gap(&mut self, next: bool, beyond: bool) -> Option<&Row> {
        let index = usize::from(self.peek(0, next)?.is_gap());
        self.peek(index, beyond)
    }

    /// The next few rows that have arrived, without the gaps.
    pub fn sample(&mut self) -> impl Iterator<Item = &Row> {
        let (mut count, mut bytes) = (0, 0);
        while count < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
            let Some(next) = self.peek(count, false) else { break };
            (count, bytes) = (count + 1, bytes + next.text.len());
        }
        self.ahead.iter().take(count).filter(|row| !row.is_gap())
    }

    /// The next row that is no gap.
    pub fn take(&mut self) -> Option<Row> {
        std::iter::from_fn(|| self.take_if(true, |_| true)).find(|row| !row.is_gap())
    }

    pub fn take_if(&mut self, needed: bool, wanted: impl FnOnce(&Row) -> bool) -> Option<Row> {
        wanted(self.peek(0, needed)?).then(|| self.ahead.pop_front())?
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        self.stopped = true;
        self.ahead.clear();
    }

    /// Whether no row or comment that has been read bears on the next line.
    pub fn is_clear(&self) -> bool {
        self.ahead.is_empty() && self.hint == Role::Unlabelled && self.table.is_none()
    }

    /// The line after the queue, as a row without tokens.
    pub fn line(&mut self) -> Option<Row> {
        let text = (!self.stopped).then(|| self.lines.next())?;
        let fault = if text.is_none() { Some(self.lines.fault.take()?) } else { None };
        let line = self.lines.number + u64::from(fault.is_some());
        Some(Row { line, text: text.unwrap_or_default(), fault, ..Row::default() })
    }

    /// Adds to the queue the rows that `row`, the latest line, begins.
    pub fn add(&mut self, mut row: Row) {
        // Lines that were put back have been tried as JSON.
        let is_new = self.lines.returned.is_empty();
        if let Some(rows) =
            is_new.then(|| json::read(&row, &mut self.lines, (self.labels, self.pieces))).flatten()
        {
            return self.ahead.extend(rows);
        } else if let Some(refusal) = label::other_format(&row.text).or_else(|| self.no_room(&row))
        {
            self.stopped = true;
            return self.ahead.push_back(Row { fault: Some(refusal), ..row });
        } else if let Some(pair) = self.table.and_then(|table| table.pair(&row)) {
            return self.ahead.extend(pair);
        } else if let Some((_, comment)) = row.text.split_once('#') {
            let words = comment.split([' ', '\t', ',', ';', '/']).filter(|it| !it.is_empty());
            self.commented_tile = words.map(|it| it.parse().ok()).min().flatten();
        }
        let scanner = match self.labels {
            true => label::scan(&mut row, self.has_start, self.pieces),
            false => Scanner::start(&mut row, 0),
        };
        self.has_start |= row.role == Role::Start;
        if self.labels && (row.tokens.is_empty() || row.is_prose()) {
            self.table = Table::under(&row).or(self.table);
        }
        self.hint = if row.hint > Role::Board { row.hint } else { self.hint };
        row.hint = if row.is_gap() { row.hint } else { std::mem::take(&mut self.hint) };
        if scanner.depth > 0 && !row.tokens.is_empty() && !row.is_prose() {
            self.close_brackets(&mut row, scanner);
        }
        let has_wall = self.pieces && has_wall(&row);
        self.last_wall = if has_wall { row.line } else { self.last_wall };
        if let Some((at, role)) = label::second(&row) {
            self.ahead.push_back(Row { role: row.role, ..row.part(0..at) });
            row = Row { role, ..row.part(at + 1..row.width()) };
        }
        // A comment or a border is not even a gap.
        let is_empty = || row.text.bytes().all(|byte| b" \t,;\"".contains(&byte));
        let is_nested = row.text.contains("[[") && !row.is_break() && !row.has_arrow() && !has_wall;
        if is_nested && row.holds_several() {
            self.ahead.extend(row.fields(mark::NEW_ROW).map(|range| row.part(range)));
        } else if !row.is_gap() || is_empty() && !self.ahead.back().is_some_and(Row::is_gap) {
            self.ahead.push_back(row);
        } else if self.pieces && !row.text.contains(['#', '/']) {
            self.borders.drain(..self.borders.len().saturating_sub(SAMPLE_ROWS));
            self.borders.push_back((row.line, row.text.matches(['=', '_', '.']).count(), has_wall));
        }
    }

    /// Refuses a huge board where the system would end the process for its tokens.
    fn no_room(&mut self, row: &Row) -> Option<Failure> {
        self.unchecked += if row.text.len() > 2000 { row.text.len() } else { 0 };
        let (room, limit) = (self.unchecked > 1 << 20).then(address_space)?;
        let need = (4 * row.text.len()).max(16 << 20) as u64;
        self.unchecked = 0;
        (room < need).then(|| failure!(MemoryLimit, "{limit} leaves too little to read this board"))
    }

    /// Adds lines to `row` while its brackets are open.
    fn close_brackets(&mut self, row: &mut Row, mut scanner: Scanner) {
        // Only an array goes on: one that starts the line, or a quoted field of a table.
        let head = &row.text[..row.tokens[0].start as usize];
        // The outermost of three brackets holds a list of boards.
        let outer = if head.contains("[[[") { (opening(head) - 2).max(0) } else { 0 };
        let opened = (opening(head) - outer).max(2 * isize::from(row.text.contains("\"[")));
        while scanner.depth > outer as usize {
            let line = (opened > 0).then(|| self.lines.next()).flatten();
            let text = line.as_deref().unwrap_or_default();
            // A line that opens as many brackets as this one did is the next board.
            let lead = text.split(|it: char| it.is_ascii_digit()).next().unwrap_or_default();
            let is_long = row.text.len() + text.len() > MAX_LINE;
            if opening(lead) >= opened || text.trim().is_empty() || is_long {
                line.inspect(|line| self.lines.put_back(line));
                row.fault = Some(failure!(Malformed, "a bracket is opened and never closed"));
                return row.tokens.clear();
            }
            row.text.extend([" ", text]);
            scanner.scan(row, row.text.len() - text.len());
        }
    }
}
