//! A board that spans several lines.
//!
//! Empty lines are no sure sign of a grid's end: grids may follow each other directly, and an
//! export may put empty rows inside one. The tiles are a better sign. A row of the same board
//! brings new tiles, and the first row of the next board repeats those already seen.

use std::collections::HashSet;
use std::io::Read;

use super::decode::MAX_LINE;
use super::list::{Part, holds_board, is_grouped};
use super::row::Row;
use super::rows::Rows;
use super::scan::{MAX_TOKENS, too_large};
use super::shape::{Shape, check, even, usual_width};
use super::tiles::{self, Fault, Named, inner_empty_cell};
use super::token::{NO_TILE, Token};
use crate::{Code, Size};

/// Whether `row` is the top of a grid, rather than a board in itself.
pub(super) fn is_top(row: &Row, rows: &mut Rows<impl Read>, shape: Shape) -> bool {
    if row.width() > Size::MAX_SIDE || row.shows_rows() || row.fault.is_some() {
        return false;
    }
    // Lines like `123 046 758` are boards, unless most lines about them are not.
    let vote = |it: &Row| i32::from(is_grouped(it, &it.tokens)) * 2 - 1;
    let (cells, length) = (row.width(), row.tokens.first().map_or(0, Token::len));
    let next = rows.peek_past_gap(length == 2 && vote(row) > 0, false).map(vote);
    let is_hinted = vote(row) > 0 || next > Some(0);
    let is_grouped =
        is_hinted && vote(row) + rows.sample().map(vote).sum::<i32>() >= i32::from(length < 3);
    let (row, is_compact) = (&row.as_cells(shape.required), cells == 1 && (2..6).contains(&length));
    let width = row.width();
    let is_other =
        |it: Size| it.height() == 1 || width > it.width() + 1 || width == 1 && length > 3;
    let is_line = is_grouped || shape.required.is_some_and(is_other);
    let fits = shape.required.or(shape.previous).is_some_and(|size| row.fits(size));
    if is_line || fits || width < 2 && !row.is_delimited() {
        return fits && !is_line;
    }
    let is_board = holds_board(row, shape);
    let is_closed = row.tokens.iter().all(|token| token.value as usize <= width + 1);
    let has_shape = shape.of(width).is_some();
    // These are the top of a large grid too seldom to keep a typist waiting for the next line.
    let is_plain = width > 4 && is_board && (width > 8 || !row.holds_each_tile() || has_shape)
        || width > 7 && row.new_values(&Row::default()) < width
        || width > 8 && is_closed && has_shape;
    // An empty line settles it, unless the row cannot be a board by itself.
    let may_end = is_plain || is_board || width > 4 && is_closed;
    let Some(next) = rows.peek_past_gap(!is_plain, !may_end) else { return false };
    let next = &if is_compact { next.as_cells(shape.required) } else { next.clone() };
    let is_new = 2 * next.new_values(row) >= next.width().max(1);
    // A row that was pasted twice is no second board.
    let is_second = || !is_new && next.text != row.text && Part::Whole.board(next, shape).is_ok();
    let is_other = || holds_board(next, shape) || is_second();
    match (is_board, next.is_as_wide_as(row)) {
        _ if next.shows_rows() || next.is_break() => false,
        (true, true) => is_new && next.tokens.iter().all(|token| token.len() < 8),
        (false, true) => is_new || width < 8 && !is_other(),
        _ => is_new && next.width().abs_diff(width) <= 2 && (width < 5 || !is_board) && !is_other(),
    }
}

/// The rows of the grid that starts with `top`. A gap after it stays in `rows`.
pub(super) fn gather(
    top: Row,
    rows: &mut Rows<impl Read>,
    shape: Shape,
) -> Result<Vec<Row>, Fault> {
    let (is_compact, known) = (top.width() == 1 && top.tokens[0].len() > 1, shape.required);
    let (mut grid, mut seen) = (vec![top.as_cells(shape.required)], HashSet::new());
    let (mut width, mut tokens, mut bytes, mut largest) = (0, 0, 0, 0);
    loop {
        let (height, last) = (grid.len(), &grid[grid.len() - 1]);
        seen.extend(last.tokens.iter().map(Token::identity));
        let tiles = last.tokens.iter().filter(|it| it.value != NO_TILE && !it.may_be_blank);
        largest = tiles.fold(largest, |largest, token| largest.max(token.value as usize));
        width = width.max(last.width());
        (tokens, bytes) = (tokens + last.width(), bytes + last.text.len());
        if height > Size::MAX_SIDE || tokens > MAX_TOKENS || bytes > MAX_LINE {
            rows.stop();
            return Err((last.line, too_large()));
        }
        // A grid is most likely as high as the one before it, or else square.
        let widths: Vec<_> = grid.iter().take(5).map(Row::width).collect();
        let like = shape.previous.or(shape.preferred).filter(|it| widths.contains(&it.width()));
        let side = if height < 3 { width } else { usual_width(&widths) };
        let is_short = height < known.or(like).map_or(side.max(2), Size::height);
        let (cells, empty_cell) = (width * height, usize::from(!seen.contains(&0)));
        let is_full = height > 1 && seen.len() == tokens && tokens + empty_cell >= cells;
        let (is_complete, is_closed) = (is_full && largest < cells, largest <= cells);
        let needed = is_short || !is_closed && known.is_none();
        let after_gap = rows.peek(0, needed).is_some_and(Row::is_gap);
        let may_end = known.is_none() && (is_complete || tokens > seen.len() + 2);
        let needed = after_gap && is_short && !may_end;
        let Some(next) = rows.peek(after_gap.into(), needed) else { return Ok(grid) };
        let next = if is_compact { next.as_cells(shape.required) } else { next.clone() };
        if let Some(fault) = next.fault.clone().filter(|it| it.code == Code::MemoryLimit) {
            rows.stop();
            return Err((next.line, fault));
        }
        let new = next.tokens.iter().filter(|token| !seen.contains(&token.identity())).count();
        let is_as_wide = next.is_as_wide_as(last) && !next.is_prose();
        let belongs = if next.is_break() || next.shows_rows() {
            false
        } else if after_gap {
            is_as_wide && new == next.width() && (is_short || known.is_none())
        } else if !is_short {
            let is_needed = !is_complete && next.width() > 1 && !next.is_prose();
            2 * new > next.width() && (is_as_wide || is_needed)
        } else if known.is_some() {
            // A size line starts the next board.
            next.width() > 1 || width <= 2 || next.is_prose()
        } else {
            // The top of a square may be a board in itself, but a single row after it is not.
            let is_board =
                is_full && largest < cells + empty_cell * usize::from(next.text != last.text);
            !is_board || new > 0 || rows.peek(1, true).is_none_or(Row::is_gap)
        };
        if !belongs {
            return Ok(grid);
        }
        rows.take();
        grid.push(Row { follows_gap: after_gap, ..next });
    }
}

/// The blank may be an empty cell, in a row that is a token short of a full one.
pub(super) fn fill_empty_cell(grid: &mut [Row]) {
    let has_blank = grid.iter().flat_map(|row| &row.tokens).any(Token::is_blank);
    let full = grid.iter().rev().max_by_key(|row| row.width()).filter(|_| !has_blank).cloned();
    for (row, full) in grid.iter_mut().zip(full.iter().cycle()) {
        let leads = (row.tokens[0].delimiters > full.tokens[0].delimiters).then_some(0);
        let trails = (row.trailing > full.trailing).then_some(row.width());
        let at = inner_empty_cell(&row.tokens).or(leads).or(trails);
        if let Some(at) = at.filter(|_| row.width() + 1 == full.width()) {
            row.tokens.insert(at, Token::new("", 0, 0));
        }
    }
}

pub(super) fn board(grid: &mut [Row], shape: Shape) -> Named {
    fill_empty_cell(grid);
    let widths: Vec<_> = grid.iter().map(Row::width).collect();
    let width = shape.required.map_or_else(|| usual_width(&widths), Size::width);
    // One row is no grid, and nor is the top of a grid like the one before if it has no blank.
    let is_cut = |size: &Size| size.width() == width && size.height() > grid.len();
    let has_blank =
        grid.iter().flat_map(|row| &row.tokens).any(|it| it.is_blank() || it.may_be_blank);
    let required = shape
        .required
        .or(shape.previous.filter(|it| is_cut(it) && (!has_blank || grid.len() == 1)));
    let size = even(&widths, width).and_then(|size| check(size, required).map_err(|it| (0, it)));
    let size = size.map_err(|(index, cause)| (grid[index].line, cause));
    tiles::name(&Vec::from_iter(grid.iter().map(|row| (row, &row.tokens[..]))), size)
}
