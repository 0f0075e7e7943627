//! The text round a board, as far as it tells a list from a start and its goal.

use super::label::{self, Role};
use super::row::Run;
use super::size_line::SizeLine;
use super::token::{Kind, Token, mark};
use crate::Message;

/// Of a board's titles, only so many bytes are kept for comparison.
const MOST_TITLE_BYTES: usize = 400;

/// What stands between the latest board and the next.
#[derive(Default)]
pub(super) struct Above {
    pub role: Role,
    /// Whether that role is from a label and no more, so that a board must follow.
    pub is_label: bool,
    pub has_arrow: bool,
    /// The latest lines that have only a size or a count.
    pub numbers: Vec<SizeLine>,
    /// The first line of words, and its number.
    pub first: Option<(u64, String)>,
    pub has_digits: bool,
    /// Whether anything stands here that keeps the next board from being a bare line.
    pub is_marked: bool,
    pub title: String,
    pub notes: Vec<Message>,
}

/// What stands round a board.
#[derive(Clone, Default)]
pub(super) struct Around {
    /// The words above it and beside it, line by line, with a 0 for each number.
    pub title: String,
    /// Whether it has a line to itself, with nothing else on it and no label above it.
    pub is_bare_line: bool,
    /// Whether the board before it is on the same line, or in the same array at this `depth`.
    pub shares_line: bool,
    pub is_item: bool,
    pub depth: u8,
    /// Whether it is in the row of a table, or has an index or a length.
    pub is_entry: bool,
    /// Whether a count of the boards stands above it.
    pub is_counted: bool,
}

/// `text` as a line of a title, without its signs and the values of its numbers.
pub(super) fn title_line(text: &str) -> String {
    let mut line = String::new();
    for letter in text.chars().filter(|it| it.is_alphanumeric()).take(MOST_TITLE_BYTES) {
        if !(letter.is_numeric() && line.ends_with('0')) {
            line.push(if letter.is_numeric() { '0' } else { letter });
        }
    }
    if line.is_empty() { line } else { format!("\n{line}") }
}

impl Above {
    pub fn add_title(&mut self, text: &str) {
        self.title += &title_line(text);
        let excess = self.title.len().saturating_sub(MOST_TITLE_BYTES);
        self.title.drain(..self.title.ceil_char_boundary(excess));
    }
}

/// The tokens and the text of a row before a board, and after it if it is the last.
pub(super) struct Beside<'a> {
    pub head: (&'a [Token], &'a str),
    pub tail: (&'a [Token], &'a str),
}

impl<'a> Beside<'a> {
    /// For `run`, which follows the board `before` it in its row.
    pub fn new(run: &'a Run, before: Option<&Run>, is_last: bool) -> Self {
        let (row, bytes) = (&*run.row, run.bytes());
        let (token, byte) = before.map_or((0, 0), |it| (it.range.end, it.bytes().end));
        let tail = (&row.tokens[run.range.end..], &row.text[bytes.end..row.end.start as usize]);
        let head = (&row.tokens[token..run.range.start], &row.text[byte..bytes.start]);
        Self { head, tail: if is_last { tail } else { (&[], "") } }
    }

    pub fn role(&self) -> Role {
        label::before(self.head.1).max(label::remark(self.tail.1))
    }

    /// Whether the board has a length, an index that is no part of a label, or is under a header.
    pub fn is_entry(&self, run: &Run, has_header: bool) -> bool {
        const DELIMITER: u16 = mark::COMMA | mark::SEMICOLON | mark::TAB | mark::BAR;
        let is_number = |token: &Token| token.kind == Kind::Number;
        let is_field = self.head.0.last().is_some()
            && run.row.tokens[run.range.start].follows(DELIMITER)
            && !self.head.1.contains([':', '='])
            || self.tail.0.first().is_some_and(|token| token.follows(DELIMITER));
        let has_index = self.head.0.first().is_some_and(is_number);
        self.tail.0.first().is_some_and(is_number)
            || has_index && self.head.0.len() == 1
            || is_field && (has_header || has_index || self.tail.0.iter().any(is_number))
    }
}
