//! A board with its size on the line above, as courses write it.

use std::io::Read;

use super::grid::{Fault, Grid};
use super::list::Part;
use super::quoted;
use super::reader::Reader;
use super::row::{Kind, Row};
use super::rows::Patience;
use super::tiles::Shape;
use crate::{Board, Error, Size};

impl<R: Read> Reader<R> {
    /// The board after a size line.
    pub(super) fn sized(&mut self, line: u64, size: Result<Size, Error>) -> Result<Board, Fault> {
        let size = match size {
            Ok(size) => size,
            Err(cause) => {
                let is_stray = |row: &Row| (2..8).contains(&row.width()) && !row.shows_rows();
                if self.rows.peek(0, Patience::Glance).is_some_and(is_stray) {
                    self.skip_stray_text();
                }
                return Err((line, cause));
            }
        };
        let (outer, shape) = (self.shape, Shape { required: Some(size), ..self.shape });
        while self.rows.peek(0, Patience::Wait).is_some_and(Row::is_gap) {
            self.rows.take();
        }
        let is_listed = |row: &Row| {
            row.width() != size.width() && row.width() != 4 && Part::Whole.board(row, outer).is_ok()
        };
        let is_top =
            |row: &Row| row.fault.is_none() && !is_listed(row) && size_line(row, shape).is_none();
        let next = self.rows.peek(0, Patience::Wait);
        if let Some(Ok(board)) = next.map(|row| Part::Whole.board(row, shape)) {
            self.rows.take();
            return outer.check(size).map(|_| board).map_err(|cause| (line, cause));
        }
        let is_grid = next.is_some_and(|row| size.width() > 1 && is_top(row));
        let Some(first) = is_grid.then(|| self.rows.take()).flatten() else {
            // A column of numbers is one mistake, not a size line in each row.
            let is_lone = |row: &Row| row.width() == 1 && row.tokens[0].len() < 4;
            while self.rows.peek(0, Patience::Glance).is_some_and(is_lone)
                && self.rows.peek(1, Patience::Glance).is_none_or(|row| row.width() < 2)
            {
                self.rows.take();
            }
            let cause = format!(
                "a size, {size}, but no such grid after it; a board one cell wide needs --size"
            );
            return Err((line, Error::Input(cause)));
        };
        let board = self.grid(Grid::new(first, false), shape);
        let stray = self.skip_stray_text();
        outer.check(size).map_err(|cause| (line, cause))?;
        board.and_then(|board| stray.map_or(Ok(board), Err))
    }

    /// Drops the lines from here to the next gap or size line, and objects to the first.
    fn skip_stray_text(&mut self) -> Option<Fault> {
        let mut first = None;
        let is_stray = |row: &Row| {
            !row.is_gap() && row.fault.is_none() && size_line(row, Shape::default()).is_none()
        };
        for _ in 0..Size::MAX_SIDE {
            let Some(row) = self.rows.peek(0, Patience::Glance).filter(|row| is_stray(row)) else {
                break;
            };
            first.get_or_insert_with(|| {
                let text = quoted(&row.text);
                (
                    row.line,
                    Error::Input(format!(
                        "stray text after the last row, {text}: remove it, or put # before it"
                    )),
                )
            });
            self.rows.take();
        }
        first
    }
}

/// The size that `row` states, if it is a line like `3` or `4x3`.
pub(super) fn size_line(row: &Row, shape: Shape) -> Option<Result<Size, Error>> {
    let [only] = &row.tokens[..] else { return None };
    let text = String::from_utf8_lossy(row.text_of(only));
    if row.size.is_some() || shape.required.is_some_and(|size| size.width() == 1) {
        return None;
    }
    // Four digits or more are a board without separators, unless one digit makes up half of them.
    let is_huge = ('0'..='9').any(|digit| 2 * text.matches(digit).count() >= text.len().max(5))
        || text.len() == 4 && text.contains("00");
    match only.kind {
        Kind::Number if text.len() < 4 || text == "1000" => {
            Some(Size::new(only.value as usize, only.value as usize))
        }
        Kind::Number if is_huge => Some(Err(Error::Input(format!(
            "{} is too large for a size: each side must be from 1 to {}",
            quoted(text.as_bytes()),
            Size::MAX_SIDE
        )))),
        Kind::Digits if Part::Whole.board(row, shape).is_err() => text.parse().ok().map(Ok),
        _ => None,
    }
}
