//! The input as a queue of rows that can be looked into.

use std::collections::VecDeque;
use std::io::Read;
use std::sync::Arc;

use super::decode::{Lines, MAX_LINE};
use super::json;
use super::row::{TextRow, Tokens};
use super::scan::{Scanner, opening};
use super::token::{Token, mark};
use crate::io::notation::label;
use crate::runtime::memory::address_space;
use crate::{Failure, Piece};

/// Of a run of comments and empty lines that is looked past, only so many are held.
const MOST_EMPTY: usize = 16;
/// So many tokens of an array are judged together, which shows whether its items are layers of a solid.
const FIRST_ITEMS: usize = 1000;

/// How the reader waits for the one who writes the input.
#[derive(Default)]
pub struct Writer {
    /// Whether the writer may wait for an answer before it writes more, and whether it is a program.
    pub live: bool,
    pub is_pipe: bool,
    /// Whether such a writer is not waited for. `is_starved` then tells that a needed row is missing.
    pub is_hurried: bool,
    pub is_starved: bool,
}

pub struct Rows<R> {
    pub lines: Lines<R>,
    pub ahead: VecDeque<Arc<TextRow>>,
    pub writer: Writer,
    /// Whether each row is given as [`TextRow::kept`], and whether one that has that was looked at.
    pub keeps: bool,
    pub has_kept: bool,
    scanner: Scanner,
    /// The last line that has been tried as a part of JSON.
    tried: u64,
    stopped: bool,
    /// The bytes of long lines since the memory was last looked at.
    unchecked: usize,
}

impl<R: Read> Rows<R> {
    pub fn new(source: R) -> Self {
        let (ahead, writer, keeps, has_kept, scanner, tried, stopped, unchecked) =
            Default::default();
        let lines = Lines::new(source);
        Self { lines, ahead, writer, keeps, has_kept, scanner, tried, stopped, unchecked }
    }

    /// The row `index` places ahead. If it is not `needed`, because there is an answer that it is
    /// unlikely to change, a live writer is not waited for.
    pub fn peek(&mut self, index: usize, needed: bool) -> Option<Arc<TextRow>> {
        while self.ahead.len() <= index {
            let line = self.line(needed)?;
            self.add(line);
        }
        let row = &self.ahead[index];
        self.has_kept |= row.kept.is_some();
        Some(row.kept.as_ref().filter(|_| self.keeps).unwrap_or(row).clone())
    }

    /// The first row from `index` on that has tokens or a fault, and its index.
    pub fn written(&mut self, index: usize, needed: bool) -> Option<(usize, Tokens)> {
        let mut rows = (index..index + 100).map_while(|at| Some((at, self.peek(at, needed)?)));
        let (at, row) = rows.find(|(_, row)| !row.tokens.is_empty() || row.fault.is_some())?;
        Some((at, Tokens::new(&row)))
    }

    /// Ends the input here.
    pub fn stop(&mut self) {
        self.ahead.clear();
        self.stopped = true;
    }

    /// Whether nothing that has been read bears on the next line.
    pub fn is_clear(&self) -> bool {
        self.ahead.is_empty() && self.scanner.open.is_empty()
    }

    /// The line after the queue, as a row without tokens.
    #[inline]
    pub fn line(&mut self, needed: bool) -> Option<TextRow> {
        if self.writer.live && (self.writer.is_hurried || !needed) && !self.lines.has_arrived() {
            self.writer.is_starved |= needed;
            return None;
        }
        let text = (!self.stopped).then(|| self.lines.next())?;
        let fault = if text.is_none() { Some(self.lines.fault.take()?) } else { None };
        let line = self.lines.number + u64::from(fault.is_some());
        Some(TextRow { line, text: text.unwrap_or_default(), fault, ..TextRow::default() })
    }

    /// Adds to the queue the rows that `row`, the latest line, begins.
    pub fn add(&mut self, mut row: TextRow) {
        if row.line > self.tried && json::starts_object(&row.text) {
            let rows = json::read(&row, &mut self.lines, &mut self.tried);
            if !rows.is_empty() {
                return self.ahead.extend(rows);
            }
        }
        if let Some(refusal) = label::other_format(&row.text).or_else(|| self.no_room(&row)) {
            self.stopped = true;
            return self.ahead.push_back(Arc::new(TextRow { fault: Some(refusal), ..row }));
        }
        let mut other = self.scanner.clone();
        self.scanner.start(&mut row);
        self.close_brackets(&mut row, other.open.len());
        let is_signs = |it: char| !it.is_alphanumeric() && !"?/".contains(it);
        if self.scanner.has_dropped && row.breaks.is_empty() {
            let mut kept = TextRow { line: row.line, text: row.text.clone(), ..TextRow::default() };
            other.keeps = true;
            other.start(&mut kept);
            row.kept = Some(Arc::new(kept));
        }
        if !row.tokens.is_empty() && row.text[..row.end.start as usize].chars().all(is_signs) {
            row.end.marks |= row.tokens.iter().fold(0, |all, token| all | token.marks);
            let kept = row.kept.as_deref().unwrap_or(&row).clone();
            row.kept = Some(Arc::new(TextRow { is_border: true, ..kept }));
            row.tokens.clear();
        }
        let is_empty = |row: &TextRow| row.tokens.is_empty() && row.kept.is_none();
        if self.ahead.iter().rev().take(MOST_EMPTY).filter(|it| is_empty(it)).count() == MOST_EMPTY
        {
            self.ahead.pop_back_if(|_| is_empty(&row));
        }
        self.ahead.push_back(Arc::new(row));
    }

    /// Refuses a huge board where the system would end the process for its tokens.
    fn no_room(&mut self, row: &TextRow) -> Option<Failure> {
        self.unchecked += if row.text.len() > 2000 { row.text.len() } else { 0 };
        let (room, limit) = (self.unchecked > 1 << 20).then(address_space)?;
        let need = (4 * row.text.len()).max(16 << 20) as u64;
        self.unchecked = 0;
        (room < need).then(|| failure!(MemoryLimit, "{limit} leaves too little to read this board"))
    }

    /// Adds lines to `row` while the brackets of an array are open. So many were `outside` before it.
    fn close_brackets(&mut self, row: &mut TextRow, outside: usize) {
        while self.scanner.open.len() > outside && row.fault.is_none() {
            let (depth, inner) = (self.scanner.open.len(), self.scanner.inner);
            let (at, is_round) = (row.end.start as usize, self.scanner.open.last() == Some(&b'('));
            let text = row.text[..at].trim_end();
            let (is_opening, goes_on) =
                (text.ends_with(['(', '[', '{']), text.ends_with(['(', '[', '{', ',']));
            let is_enough =
                row.tokens.len() > FIRST_ITEMS || self.writer.live && !self.lines.has_arrived();
            if is_enough && !is_opening && ends_with_board(row, inner) {
                return;
            } else if is_round && !goes_on {
                return self.scanner.open.truncate(outside);
            }
            let line = self.lines.next();
            let next = line.as_deref().unwrap_or_default().trim();
            let (lead, rest) =
                next.split_at(next.find(char::is_alphanumeric).unwrap_or(next.len()));
            let word = rest.split(|it: char| !it.is_alphanumeric()).next().unwrap_or_default();
            let is_word = word.len() > 1
                && word.chars().all(char::is_alphabetic)
                && !Piece::is_blank_name(word);
            let is_named =
                is_word && !lead.contains(['#', '/']) && (next.contains([':', '=']) || !goes_on);
            // A line that opens more brackets than the tiles were in starts another array.
            let is_over = line.is_none()
                || next.is_empty() && !goes_on && depth == inner
                || !is_opening && depth as isize + opening(lead) > inner as isize
                || row.text.len() + next.len() > MAX_LINE;
            if is_over || is_named || json::starts_object(next) {
                line.inspect(|line| self.lines.put_back(line));
                if !is_opening && (is_over || !goes_on) && row.tokens.len() > 3 && !row.is_prose() {
                    row.fault = Some(failure!(Malformed, "a bracket is opened and never closed"));
                    row.tokens.clear();
                }
                return self.scanner.open.truncate(if goes_on { depth } else { outside });
            }
            row.text.replace_range(at.., "\n");
            row.text += next;
            self.scanner.scan(row, at);
        }
    }
}

/// Whether `row`, whose last token is in `inner` brackets, ends with a whole item of a list of boards.
/// A board has two levels of brackets at most, and no row of a large one has only small tiles.
fn ends_with_board(row: &TextRow, inner: usize) -> bool {
    let closed = inner.saturating_sub(row.end.depth.into());
    let cells =
        row.tokens.iter().rev().take_while(|it| closed > 0 && usize::from(it.depth) >= inner);
    let last = &row.tokens[row.tokens.len().saturating_sub(cells.count() + 1)..];
    let highest = last.iter().map(Token::rank).max().unwrap_or(0);
    let is_flat = last.len() > 8 && highest.abs_diff(last.len()) < 2;
    let is_compact = |it: &Token| it.length > 8 && it.value > 1 << 20 && !it.follows(mark::SLASH);
    closed > 1 || is_flat || last.last().is_some_and(is_compact)
}
