//! Whether a line like `3`, `12` or `3 2` states a size, or is the top row of a grid.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::doubt::Doubt;
use super::grid::{Top, below};
use super::row::Run;
use super::rows::Rows;
use super::search::{Hit, Search, Span};
use super::shape::Shape;
use super::size_line::SizeLine;
use super::token::{Kind, Token, mark};
use crate::Size;

impl Search<'_> {
    /// Whether the first row, which looks like `stated`, is a size line and not the top of a grid.
    /// It fails, with the rows in doubt, if it could be both.
    pub fn is_size(
        &self,
        stated: SizeLine,
        top: &Run,
        rows: &mut Rows<impl Read>,
    ) -> Result<bool, Hit> {
        let is_column = self.shape.required.is_some_and(|size| size.width() == 1);
        let sized =
            Search { shape: Shape { stated: Some(stated), ..self.shape }, is_list: false, ..*self };
        if is_column && top.len() == 1
            || self.is_sure(&self.read(top))
            || top.len() == 1
                && self.shape.stated.is_some_and(|it| it.count().is_none_or(|it| it > 1))
                && is_single(rows, 2)
        {
            return Ok(false);
        } else if top[0].kind == Kind::Word
            || top[0].kind == Kind::Letter
                && !(top.len() == 3 && top[1].kind == Kind::Number && self.may_repeat)
        {
            return Ok(true);
        }
        let mut grid = Search { may_repeat: false, ..*self }.gather(
            top,
            0,
            Top { is_trial: true, ..Top::default() },
            rows,
        );
        let whole = grid.read(self).ok().filter(|it| it.flaw.is_none() && grid.runs.len() > 1);
        let is_meant = |size: Size| {
            top.len() > 1
                || top[0].length > 1 && grid.runs[0].len() > 1
                || size.cells() > 8
                    && (self.shape.required.is_some() || stated.check(size).is_err())
        };
        let is_whole = whole.is_some_and(|it| is_meant(it.pieces.size()));
        if is_whole && (top.len() == 1 || grid.runs[0].len() != top.len()) {
            return Ok(false);
        }
        let Some((at, next)) = rows
            .written(1, true)
            .filter(|it| it.1.len() == 1 || !it.1.is_empty() && !it.1.row.is_prose())
        else {
            return Ok(true);
        };
        if top.len() == 1 {
            // Rows like `123` are as long as each other, and a column of tiles has single digits.
            let is_like = top[0].length > 1
                && top[0].kind == Kind::Number
                && next.len() == 1
                && next[0].length == top[0].length
                && next[0].kind != Kind::Word;
            return Ok(!is_like
                || (2..6)
                    .filter_map(|at| rows.peek(at, false))
                    .any(|it| it.text.trim().len() == 1 && is_single_row(&it.tokens))
                    && is_single(rows, 4));
        }
        let widths = || {
            stated.sizes().flat_map(|it| {
                [
                    it.width(),
                    it.cells(),
                    it.width()
                        - usize::from(
                            next.has(!0) || next[0].delimiters > 0 || next.after().delimiters > 0,
                        ),
                ]
            })
        };
        let is_double = top[0].value == top[top.len() - 1].value;
        if next.len() == 3 && stated.is_bare() && !is_whole && !is_double && !self.may_repeat {
            // It may be the top row of three columns, which has lost a tile.
            let is_board = |hit: Hit| {
                let cells = stated.likely().map_or(0, Size::cells);
                let kinds = hit.spans[0]
                    .draft
                    .as_ref()
                    .map_or(cells, |it| FxHashSet::from_iter(it.pieces.codes()).len());
                self.is_sure(&hit.spans[0].draft)
                    || cells > 9 && cells.is_multiple_of(3) && kinds + 1 >= cells
            };
            let is_usual = self.previous.is_some_and(|size| stated.check(size).is_ok());
            return Ok(is_usual
                || stated.likely().is_err()
                || sized.find_at(at, true, rows).is_some_and(is_board));
        } else if is_whole && next.len() != top.len() {
            return Ok(false);
        } else if next.len() != top.len() || next.has(mark::NEW_ROW) {
            return Ok(next.len() == 1
                || next.has(mark::NEW_ROW)
                || stated.likely().is_err()
                || widths().any(|it| it == next.len())
                || is_double);
        }
        // As wide as the rows below, it is a size only above a whole board of that size.
        let Some(hit) = sized.find_at(at, true, rows) else {
            return Ok(!self.may_repeat && !is_whole);
        };
        let known = self.shape.required.or(self.shape.preferred.filter(|_| self.may_repeat));
        let draft =
            hit.spans[0].draft.as_ref().ok().filter(|it| stated.check(it.pieces.size()).is_ok());
        let goes_on = !self.pairs
            && below(rows, hit.end, (false, false), |_| false)
                .is_some_and(|it| !it.2 && it.0.len() == 2 && it.0.row.count(&[Kind::Word]) == 0);
        let rows_below = Size::new(top.len(), hit.end - at).ok().filter(|_| !stated.is_bare());
        let has_rows = rows_below.is_some_and(|size| stated.check(size).is_ok())
            && (draft.is_some() || hit.spans[0].draft.is_err());
        match draft {
            _ if is_whole && !draft.is_some_and(|it| self.fits(it)) => {
                Ok(has_rows && hit.end > grid.ends[grid.ends.len() - 1])
            }
            None => Ok(has_rows || !self.may_repeat && (is_double || stated.likely().is_err())),
            Some(it) if known.is_some() => {
                Ok(known == Some(it.pieces.size()) && self.find_at(0, false, rows).is_none())
            }
            Some(it) if !self.may_repeat || !stated.is_bare() || it.pieces.is_lettered() => {
                Ok(self.fits(it) || has_rows || self.may_repeat || it.has_room() && is_double)
            }
            Some(_) if goes_on => Ok(false),
            Some(it) => Err(Hit::grids(
                hit.end,
                vec![Span::new(
                    top.clone(),
                    Err((top.line(), Doubt::SizeOrRow(it.pieces.size()).into())),
                )],
            )),
        }
    }
}

fn is_single_row(tokens: &[Token]) -> bool {
    matches!(tokens, [only] if only.length < 8)
}

/// Whether the `count` rows after the first have one tile each.
fn is_single(rows: &mut Rows<impl Read>, count: usize) -> bool {
    (1..=count).all(|at| {
        rows.peek(at, true)
            .is_some_and(|row| is_single_row(&row.kept.as_ref().unwrap_or(&row).tokens))
    })
}
