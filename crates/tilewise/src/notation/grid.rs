//! A board that spans several lines.
//!
//! Empty lines are no sure sign of a grid's end: grids may follow each other directly, and an
//! export may put empty rows inside one. The tiles are a better sign. A row of the same board
//! brings new tiles, and the first row of the next board repeats those already seen.

use std::collections::HashSet;
use std::io::Read;

use super::counted;
use super::lines::MAX_LINE;
use super::row::{Kind, Row, Token};
use super::rows::{Patience, Rows};
use super::scan::MAX_TOKENS;
use super::tiles::{Shape, Tiles, inner_empty_cell, ragged, usual_width};
use crate::{Board, Error, Size};

/// An error, and the line to blame.
pub(super) type Fault = (u64, Error);

#[derive(Default)]
pub(super) struct Grid {
    rows: Vec<Row>,
    seen: HashSet<u32>,
    tokens: usize,
    bytes: usize,
    width: usize,
    largest: u32,
    /// Whether the rows are written without separators, as `15x`.
    compact: bool,
}

impl Grid {
    pub fn new(mut first: Row, compact: bool) -> Self {
        let mut grid = Self { compact, ..Self::default() };
        if compact {
            first.spread_in_place();
        }
        grid.push(first);
        grid
    }

    fn push(&mut self, row: Row) {
        self.seen.extend(row.tokens.iter().map(|token| token.value));
        let tiles = row.tokens.iter().filter(|token| token.value != u32::MAX);
        self.largest = tiles.fold(self.largest, |largest, token| largest.max(token.value));
        self.tokens += row.width();
        self.bytes += row.text.len();
        self.width = self.width.max(row.width());
        self.rows.push(row);
    }

    /// Whether no tile calls for more rows.
    fn is_closed(&self) -> bool {
        self.largest as usize <= self.width * self.rows.len()
    }

    /// Whether the rows so far hold each tile once.
    fn is_complete(&self) -> bool {
        let cells = self.width * self.rows.len();
        let empty_cell = usize::from(!self.seen.contains(&0));
        let is_full = self.seen.len() == self.tokens && self.tokens + empty_cell >= cells;
        self.rows.len() > 1 && is_full && (self.largest as usize) < cells
    }

    /// The height that the grid most likely has: that of the one before it, or of a square.
    fn likely_height(&self, previous: Option<Size>) -> usize {
        let widths: Vec<_> = self.rows.iter().take(5).map(Row::width).collect();
        match previous {
            Some(size) if widths.contains(&size.width()) => size.height(),
            _ if widths.len() < 3 => self.width.max(2),
            _ => usual_width(&widths).max(2),
        }
    }

    /// Takes the rest of the grid from `rows`. `known` is its size if that was stated, and
    /// `previous` the size of the grid before it. A gap after the grid stays in `rows`.
    pub fn gather<R: Read>(
        &mut self,
        rows: &mut Rows<R>,
        known: Option<Size>,
        previous: Option<Size>,
    ) -> Result<(), Fault> {
        while let Some(next) = self.next_row(rows, known, previous) {
            if self.rows.len() == Size::MAX_SIDE
                || self.tokens > MAX_TOKENS
                || self.bytes > MAX_LINE
            {
                let side = Size::MAX_SIDE;
                rows.stop();
                let cause = format!("the grid is larger than the largest board, {side}x{side}");
                return Err((next.line, Error::Input(cause)));
            }
            self.push(next);
        }
        Ok(())
    }

    /// Takes the next row, if it belongs to this grid.
    fn next_row<R: Read>(
        &self,
        rows: &mut Rows<R>,
        known: Option<Size>,
        previous: Option<Size>,
    ) -> Option<Row> {
        let height = self.rows.len();
        let is_short = height < known.map_or_else(|| self.likely_height(previous), Size::height);
        let may_end = !is_short && (self.is_closed() || known.is_some());
        let after_gap = rows.peek(0, Patience::unless(may_end))?.is_gap();
        let may_end = !is_short || known.is_none() && self.is_complete();
        let mut next = rows.peek(after_gap.into(), Patience::unless(may_end))?.clone();
        if self.compact {
            next.spread_in_place();
        }
        if next.fault.is_some() || next.shows_rows() {
            return None;
        }
        let new = next.tokens.iter().filter(|token| !self.seen.contains(&token.value)).count();
        let is_as_wide = next.is_as_wide_as(&self.rows[height - 1]) && !next.is_prose();
        let belongs = if after_gap {
            is_as_wide && new == next.width() && (is_short || known.is_none())
        } else if !is_short {
            let is_needed = !self.is_complete() && next.width() > 1 && !next.is_prose();
            2 * new > next.width() && (is_as_wide || is_needed)
        } else if known.is_some() {
            // A size line starts the next board.
            next.width() > 1 || self.width <= 2 || next.is_prose()
        } else {
            // The top of a square may be a board in itself, but a single row after it is not.
            !self.is_complete() || new > 0 || rows.peek(1, Patience::Wait).is_none_or(Row::is_gap)
        };
        belongs.then(|| rows.take_past_gap()).map(|_| next)
    }

    pub fn board(&self, shape: Shape) -> Result<Board, Fault> {
        let tokens = || self.rows.iter().flat_map(|row| &row.tokens);
        let has_blank = tokens().any(Token::is_blank);
        let mut widths = Vec::with_capacity(self.rows.len());
        let mut tiles = Tiles::new(tokens());
        let full = self.rows.iter().find(|row| row.width() == self.width).filter(|_| !has_blank);
        for row in &self.rows {
            let empty_cell = full.and_then(|full| empty_cell(row, full));
            tiles.extend(row, &row.tokens, empty_cell).map_err(|cause| (row.line, cause))?;
            widths.push(row.width() + usize::from(empty_cell.is_some()));
        }
        let (first, height) = (self.rows[0].line, self.rows.len());
        let width = shape.required.map_or_else(|| usual_width(&widths), Size::width);
        if let Some((index, cause)) = ragged(&widths, width) {
            return Err((self.rows[index].line, tiles.advise(cause)));
        }
        let rows = counted(height, "row");
        let wrong_height = match shape.required {
            Some(size) if size.height() != height => Some(format!("not {}", size.height())),
            None if height == 1 => {
                Some("and the boards before it are grids: keep to one layout".into())
            }
            None if height < width && self.largest as usize > width * height => {
                Some(format!("too few for tile {}", self.largest))
            }
            _ => None,
        };
        if let Some(cause) = wrong_height {
            return Err((first, Error::Input(format!("the grid has {rows}, {cause}"))));
        }
        let size = Size::new(width, height).map_err(|cause| (first, cause))?;
        let line = tiles.first_wrong().map_or(first, |index| self.rows[index / width].line);
        tiles.board(size).map_err(|cause| (line, cause))
    }
}

/// Where `row` has an empty cell, if it is one token short of the row `full`.
fn empty_cell(row: &Row, full: &Row) -> Option<usize> {
    if row.width() + 1 != full.width() {
        return None;
    }
    let leads = row.tokens.first()?.delimiters > full.tokens[0].delimiters;
    let trails = row.trailing > full.trailing;
    inner_empty_cell(&row.tokens).or(leads.then_some(0)).or(trails.then_some(row.width()))
}

/// How many different values `next` has that `row` lacks.
pub(super) fn new_values(row: &Row, next: &Row) -> usize {
    let mut seen: HashSet<u32> = row.tokens.iter().map(|token| token.value).collect();
    next.tokens.iter().filter(|token| token.kind != Kind::Word && seen.insert(token.value)).count()
}
