//! Tells a list of boards from a grid, by looking at as few rows as it can.

use std::io::Read;

use super::grid::new_values;
use super::list::Part;
use super::reader::Reader;
use super::row::Row;
use super::rows::Patience;
use crate::{Error, Size};

/// How many rows, gaps included, may settle where a list has its boards.
const SAMPLE_ROWS: usize = 16;
/// Fewer rows do if they are this long together.
const SAMPLE_BYTES: usize = 1 << 18;

#[derive(Clone, Copy)]
pub(super) enum Layout {
    Unsettled,
    List(Part),
    /// With the size of the latest grid.
    Grids(Size),
}

impl<R: Read> Reader<R> {
    /// The part of `row`, and of the rows after it, that is the board.
    pub(super) fn settle(&mut self, row: &Row) -> Result<Option<Part>, Error> {
        let (mut index, mut bytes) = (0, row.text.len());
        if matches!(self.layout, Layout::Grids(_)) {
            return Ok(None);
        }
        while index < SAMPLE_ROWS && bytes < SAMPLE_BYTES {
            let Some(next) = self.rows.peek(index, Patience::Glance) else { break };
            (index, bytes) = (index + 1, bytes + next.text.len());
        }
        let sample: Vec<&Row> = [row].into_iter().chain(self.rows.peeked()).collect();
        let part = Part::settle(&sample, self.shape)?;
        // The boards that follow a stray line may yet be grids.
        let may_be_grid_rows = sample.iter().any(|row| row.width() == 4 && !row.shows_rows());
        Ok(part.filter(|part| !may_be_grid_rows || part.board(row, self.shape).is_ok()))
    }

    /// Whether `row` is the first of rows like `234`, `15x` and `768`.
    pub(super) fn is_compact_grid(&mut self, row: &Row) -> bool {
        let [only] = &row.tokens[..] else { return false };
        let mut first = row.clone();
        first.spread_in_place();
        if !(2..=4).contains(&first.width())
            || self.shape.required.is_some_and(|size| size.width() != only.len())
        {
            return false;
        }
        let Some(mut next) = self
            .rows
            .peek_past_gap(Patience::Wait, Patience::Glance)
            .filter(|next| next.width() == 1)
            .cloned()
        else {
            return false;
        };
        next.spread_in_place();
        next.width().abs_diff(first.width()) <= 1 && 2 * new_values(&first, &next) > next.width()
    }

    /// Whether `row` is the top of a grid, rather than a board in itself.
    pub(super) fn starts_grid(&mut self, row: &Row) -> bool {
        let (width, shape) = (row.width(), self.shape);
        if row.shows_rows() || width > Size::MAX_SIDE {
            return false;
        }
        if let Some(size) = shape.required {
            let slack = usize::from(row.is_delimited());
            if size.height() == 1
                || width > size.width() + 1
                || width == 1 && row.tokens[0].len() > 3
            {
                return false;
            }
            if width <= size.width() && width + slack >= size.width() {
                return true;
            }
        }
        let holds_board = |row: &Row| {
            row.width() > 3 && row.holds_each_tile() || Part::settle(&[row], shape) != Ok(None)
        };
        if let Layout::Grids(size) = self.layout {
            let fits = (width..=width + usize::from(row.is_delimited())).contains(&size.width());
            return fits || width > 1 && (width <= 4 || !holds_board(row));
        }
        if width == 1 && !row.is_delimited() {
            return false;
        }
        let is_board = holds_board(row);
        // These are the top of a large grid too seldom to keep a typist waiting for the next line.
        let repeats = new_values(&Row::default(), row) < width;
        let is_closed = row.tokens.iter().all(|token| token.value as usize <= width + 1);
        let is_plain = width > 4
            && is_board
            && (width > 8 || !row.holds_each_tile() || shape.of(width).is_some())
            || width > 7 && repeats
            || width > 8 && is_closed && shape.of(width).is_some();
        // An empty line settles it, unless the row cannot be a board by itself.
        let may_end = is_plain || is_board || width > 4 && is_closed;
        let Some(next) =
            self.rows.peek_past_gap(Patience::unless(is_plain), Patience::unless(may_end))
        else {
            return false;
        };
        let (is_as_wide, is_new) =
            (next.is_as_wide_as(row), 2 * new_values(row, next) >= next.width().max(1));
        match (is_board, next.shows_rows()) {
            (_, true) => false,
            (true, _) => is_as_wide && is_new && next.tokens.iter().all(|token| token.len() < 8),
            _ if is_as_wide => is_new || width < 8 && !holds_board(next),
            _ => is_new && next.width().abs_diff(width) <= 2 && !holds_board(next),
        }
    }
}
