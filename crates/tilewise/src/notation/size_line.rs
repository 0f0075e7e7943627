//! The size on the line above a board, as courses write it.

use std::io::Read;

use super::Result;
use super::list::Part;
use super::row::Row;
use super::rows::Rows;
use super::shape::{Shape, check, size, square};
use super::tiles::Fault;
use super::token::Kind;
use crate::Size;

/// A side or a count; two sides with `x` between them, columns first; or two bare sides.
const FORM: &str = r"(?ix) ^[\s(\[,\x22]* (?:(?:board.|grid.)?(?:size|shape|dimensions?|n)[\s:=(]*)?
    (-?\d+) (?:\.0*)? (?: \s*(?:(x|\*|by)|[\s,;])\s* (-?\d+) )? [\s)\],;:|\x22]* (?:\#|//|$)";

#[derive(Clone, Copy)]
pub(super) struct SizeLine {
    pub line: u64,
    /// The first number and the last.
    sides: [i64; 2],
    /// Whether the columns come first. `None` for one number: a side, or a count of tiles or cells.
    is_ordered: Option<bool>,
}

impl SizeLine {
    /// What `row` states, if it looks like `3`, `4x3` or `4 4`.
    pub fn of(row: &Row, shape: Shape) -> Option<Self> {
        let numbers = row.tokens.iter().take(5).filter(|token| token.kind == Kind::Number);
        let is_short = (1..5).contains(&row.width()) && numbers.count() < 3;
        let is_column = shape.required.is_some_and(|size| size.width() == 1);
        let parts = (is_short && !is_column).then(|| regex!(FORM).captures(&row.text))??;
        let (first, last) = (&parts[1], parts.get(3).map(|it| it.as_str()));
        let sides = [first, last.unwrap_or(first)].map(|it| it.parse().unwrap_or(i64::MAX));
        // Four digits or more are a board without separators, unless they repeat too much.
        let is_half = |digit| 2 * first.matches(digit).count() >= first.len().max(5);
        let is_round = first.len() == 4 && first.contains("00");
        let is_side = first.len() < 4 || is_round || ('0'..='9').any(is_half);
        let is_tiles = sides[0] != sides[1] && sides.iter().any(|side| (-1..=0).contains(side));
        let stated =
            Self { line: row.line, sides, is_ordered: last.map(|_| parts.get(2).is_some()) };
        (is_side && !is_tiles && Part::Whole.board(row, shape).is_err()).then_some(stated)
    }

    /// The size that it most likely means.
    pub fn first_size(self) -> Option<Size> {
        size(self.sides[0], self.sides[1]).ok()
    }

    /// Fails unless it can mean `shown`.
    pub fn check(self, shown: Size) -> Result<Size, Fault> {
        let is_count = self.is_ordered.is_none()
            && (0..=1).contains(&(shown.cells() as i64).saturating_sub(self.sides[0]));
        let stated = size(self.sides[0], self.sides[1]);
        let fits = |stated: Size| is_count || stated.transposed() == shown;
        stated
            .and_then(|it| check(shown, (!fits(it)).then_some(it)))
            .map_err(|cause| (self.line, cause))
    }

    /// Whether it is two numbers and no more, as a row may be.
    pub fn is_bare(self) -> bool {
        self.is_ordered == Some(false)
    }

    pub fn may_count(self) -> bool {
        self.sides[0] >= 0 && !self.is_bare()
    }

    /// Whether its `row` is not rather the top of a grid, as `15`, `3 2` and `3 x 2` may be.
    pub fn is_meant(self, row: &Row, rows: &mut Rows<impl Read>) -> bool {
        let [one, other] = self.sides.map(|side| side.unsigned_abs().min(1001) as usize);
        let is_double = one == other && self.is_ordered.is_some();
        let is_sure = is_double || row.text.trim().len() == 1 || !row.tokens[0].is_cell();
        let next = (!is_sure).then(|| rows.peek_past_gap(true, row.width() > 1)).flatten();
        let Some(next) = next else { return true };
        if row.width() == 1 {
            // A column of tiles has single digits, and rows like `15x` have none.
            let is_like = matches!(&next.tokens[..], [only] if only.len() == row.tokens[0].len() && !next.text_of(only).contains(' '));
            return !is_like || rows.sample().filter(|it| it.text.trim().len() == 1).count() > 3;
        }
        let (width, is_as_wide) = (next.width(), next.is_as_wide_as(row));
        if next.is_break() || next.shows_rows() || !is_as_wide && width != 3 {
            return next.shows_rows() || [0, 1, one, other, one * other].contains(&width);
        } else if !is_as_wide {
            // Below a top row that lacks a tile, those tiles do not come again, and the next grid's do.
            let height = (one * other / 3).clamp(1, 3);
            rows.peek(height - 1, true);
            let top = Row::joined(rows.ahead.iter().take(height));
            let is_new = top.new_values(&Row::default()) == top.width();
            return [one, other].contains(&3)
                && is_new
                && (height > 2 || row.new_values(&top) == 0);
        }
        // Then a whole board must follow, with one of the line's numbers again, and no further row.
        rows.peek(one.max(other), false);
        let below = rows.ahead.iter().take_while(|it| it.is_as_wide_as(row) && it.text != row.text);
        let board = Row::joined(below);
        let is_whole = board.width() == one * other && one.min(other) > 1;
        is_whole
            && board.new_values(&Row::default()) + 1 >= one * other
            && row.new_values(&board) < 2
    }

    /// The size that it means for the board that starts with `top` and goes on in `rows`. If the
    /// lines have one tile each, or one group of digits, they are all moved to `top`.
    pub fn size(self, top: &mut Row, rows: &mut Rows<impl Read>, shape: Shape) -> Result<Size> {
        let stated = size(self.sides[0], self.sides[1])?;
        let is_lone = |it: &Row| it.width() == 1 && it.tokens[0].len() < 7 && !it.is_delimited();
        let reads = |top: &Row, size| Part::Whole.board(top, shape.requiring(size)).is_ok();
        let is_group = stated.cells() <= 16 && top.as_cells(Some(stated)).width() > 1;
        let most = if is_group { stated.height() } else { stated.cells() };
        // A stray number has only the next board's size line below it.
        let mut is_column = || most < 3 || rows.peek(1, true).is_some_and(is_lone);
        if is_lone(top) && !reads(top, stated) && is_column() {
            let rest = std::iter::from_fn(|| rows.take_if(true, is_lone));
            rest.take(most - 1).for_each(|row| top.append(row.part(0..1)));
        }
        let (count, width) = (stated.width(), top.width());
        let oblong = Size::new(width, (count + 1) / width.max(1)).ok().filter(|it| !it.is_line());
        let others =
            [square(count + 1), square(count), oblong.filter(|it| it.cells() == count + 1)];
        let sizes: Vec<Size> = match self.is_ordered {
            None => [stated].into_iter().chain(others.into_iter().flatten()).collect(),
            Some(_) if shape.by_columns => vec![stated.transposed(), stated],
            Some(_) => vec![stated, stated.transposed()],
        };
        let fits = |it: &&Size| top.fits(**it) && it.width() > 1 && !top.shows_rows();
        // An empty cell leaves a row a token short.
        let margin = top.tokens.first().map_or(0, |first| first.delimiters);
        let is_full = margin == top.trailing && top.tokens.iter().all(|it| it.delimiters < 2);
        let is_wider = |it: &&Size| it.width() > width && is_full && self.is_ordered.is_some();
        let listed: Vec<_> = sizes.iter().copied().filter(|&size| reads(top, size)).collect();
        let goes_on = |next: &Row| 2 * next.new_values(top) > width;
        match (sizes.iter().filter(fits).min_by_key(is_wider), &listed[..]) {
            (Some(&size), _)
                if listed.is_empty() || rows.peek_past_gap(true, false).is_some_and(goes_on) =>
            {
                Ok(size)
            }
            (_, [one, other]) if one != other && self.is_bare() => {
                let unclear =
                    failure!(UnclearShape, "the board could be {one} or {other}: write which");
                shape.required.filter(|it| sizes.contains(it)).ok_or(unclear)
            }
            (_, [first, ..]) => Ok(*first),
            _ => Ok(*sizes.iter().find(|it| it.cells() == width && width > 4).unwrap_or(&stated)),
        }
    }
}
