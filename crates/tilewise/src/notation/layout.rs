//! The extent of a board whose pieces cannot vouch for it, as those of a permutation do. It must
//! show its rows, have a known size, or be a square.

use std::collections::HashSet;
use std::io::Read;

use super::decode::MAX_LINE;
use super::grid;
use super::list::{Part, holds_board, size_of};
use super::pieces::{Alphabet, are_pieces, cells, sign, spread};
use super::row::Row;
use super::rows::Rows;
use super::scan::{MAX_TOKENS, too_large};
use super::shape::{Shape, check, even, usual_width};
use super::tiles::Fault;
use super::token::{Token, mark};
use crate::{Arrangement, Size};

/// What is known of a board from its surroundings.
#[derive(Clone, Copy)]
pub(super) struct Setting {
    pub shape: Shape,
    /// Whether it is a goal or may get one, so that tiles may repeat.
    pub may_repeat: bool,
    /// Whether its goal may follow with nothing between them.
    pub pairs: bool,
    /// The lines that it is known to have.
    pub least: usize,
}

/// The lines of one board, or of two side by side, with a token for each cell.
pub(super) struct Layout {
    pub lines: Vec<Row>,
    /// How many rows of the queue it takes.
    pub queued: usize,
    /// Whether its cells have nothing between them.
    pub is_compact: bool,
}

impl Layout {
    /// That of the board which starts with `top`, if that has nothing but pieces. It takes no rows.
    pub fn find(top: &Row, rows: &mut Rows<impl Read>, setting: Setting) -> Option<Self> {
        let (mut top, shape) = (cells(top), setting.shape);
        let spread = spread(&top).filter(|_| shape.required.is_none_or(|it| it.width() > 1));
        let is_compact = spread.is_some();
        top.tokens = spread.unwrap_or(top.tokens);
        let field = |mark| Part::Field(mark).range(&top).filter(|it| it.len() < top.width());
        let fields = [mark::TAB, mark::ENCLOSURE, mark::COMMA, mark::SEMICOLON, mark::COLON];
        let field = fields.into_iter().filter_map(field).map(|it| top.part(it));
        let is_board = |it: &Row| are_pieces(&it.tokens) && size_of(&it.tokens, shape).is_ok();
        let field = field.filter(|_| !is_board(&top) && !top.has_arrow()).find(is_board);
        let known = shape.required.or(shape.preferred);
        let is_flat = known.is_some_and(|size| size.cells() == top.width());
        let is_line = field.is_some() || top.shows_rows() || is_flat;
        let mut layout = Self { lines: vec![field.unwrap_or(top)], queued: 0, is_compact };
        are_pieces(&layout.lines[0].tokens).then_some(())?;
        if !is_line {
            layout.gather(rows, setting);
        }
        Some(layout)
    }

    /// Adds the further rows of a grid.
    fn gather(&mut self, rows: &mut Rows<impl Read>, setting: Setting) {
        let (top, shape) = (self.lines[0].clone(), setting.shape);
        let (width, is_flat) = (top.width(), shape.of(top.width()).is_some());
        let known = shape.required.or(shape.preferred).filter(|&size| top.fits(size));
        let (mut seen, mut tiles, mut bytes, mut alphabet) =
            (HashSet::new(), 0, 0, Alphabet::default());
        while self.lines.len() < known.map_or(Size::MAX_SIDE + 1, Size::height) {
            let (height, last) = (self.lines.len(), &self.lines[self.lines.len() - 1]);
            seen.extend(labels(last));
            alphabet.add(&last.tokens);
            (tiles, bytes) = (tiles + labels(last).count(), bytes + last.text.len());
            // A grid as wide as a square board has cells is too rare to keep a typist waiting.
            let may_end = height == 1 && is_flat && width > 4 && alphabet.has_room();
            let is_plain = !(alphabet.has_wall || alphabet.has_any || alphabet.is_lettered());
            let is_typo = is_plain && tiles <= seen.len() + 1;
            let needed = known.is_some() || !may_end && !is_typo;
            // The top of a square goes on past an empty line, if no tile comes again.
            let is_short = known.is_some() || height < width && !may_end && tiles == seen.len();
            let gap = is_short && rows.peek(self.queued, needed).is_some_and(Row::is_gap);
            let (needed, gap) = (needed && (!gap || known.is_some()), usize::from(gap));
            let Some(next) = rows.peek(self.queued + gap, needed).filter(|it| !it.is_break())
            else {
                break;
            };
            let is_board = may_end && holds_board(next, shape);
            let mut next = cells(next);
            next.tokens =
                if self.is_compact { spread(&next).unwrap_or_default() } else { next.tokens };
            let new = labels(&next).filter(|label| !seen.contains(label)).count();
            // Among pairs, tiles that come again end only what may be a permutation above another.
            let is_above_another = setting.pairs
                && (height > 1 || is_flat)
                && labels(&next).collect::<HashSet<_>>().len() == next.width();
            let is_distinct =
                tiles <= seen.len() + 1 && (!setting.may_repeat || is_typo && is_above_another);
            let is_next = is_distinct && known.is_none() && 2 * new < labels(&next).count();
            let slack =
                usize::from(height < known.map_or(width, Size::height) && gap == 0 && !may_end);
            let is_like = next.is_as_wide_as(&top) || next.width().abs_diff(width) <= slack;
            let is_over = is_next && height >= setting.least
                || gap > 0 && known.is_none() && new < labels(&next).count()
                || is_board
                || bytes > MAX_LINE
                || height * width > MAX_TOKENS;
            if is_over || !is_like || next.shows_rows() || !are_pieces(&next.tokens) {
                break;
            }
            self.lines.push(next);
            self.queued += gap + 1;
            let may_halve = match height + 1 {
                2 => is_flat && (setting.pairs || width > 4),
                both => setting.pairs && both == 2 * width,
            };
            if known.is_none() && may_halve && self.halve() {
                return;
            }
        }
        if setting.pairs && known.is_none() && self.lines.len() > 2 {
            self.halve();
        }
    }

    /// Drops the lower half of the lines, if they could be the goal of the upper half.
    fn halve(&mut self) -> bool {
        let (upper, lower) = self.lines.split_at(self.lines.len() / 2);
        let [(start, above), (goal, below)] = [upper, lower].map(|half| {
            let tokens = Row::joined(half).tokens;
            let (mut values, mut alphabet) =
                (Vec::from_iter(tokens.iter().map(|it| it.value)), Alphabet::default());
            values.sort_unstable();
            alphabet.add(&tokens);
            (values, alphabet)
        });
        let is_goal = start == goal || below.has_any && !above.has_any && start.len() == goal.len();
        let is_pair = is_goal && above.has_room();
        if is_pair {
            self.queued = upper.len() - 1;
            self.lines.truncate(self.queued + 1);
        }
        is_pair
    }

    /// Whether it shows its rows, and they are more than single cells.
    pub fn is_laid_out(&self) -> bool {
        let top = &self.lines[0];
        let has_rows = top.fields(mark::NEW_ROW).filter(|row| row.len() > 1).count() > 1;
        !self.is_compact && (has_rows || self.lines.len() > 1 && top.width() > 1)
    }

    /// What its cells show, and the board that they make.
    pub fn board(&mut self, shape: Shape) -> (Alphabet, Result<Arrangement, Fault>) {
        grid::fill_empty_cell(&mut self.lines);
        let (lines, mut alphabet) = (&self.lines, Alphabet::default());
        lines.iter().for_each(|row| alphabet.add(&row.tokens));
        let (top, widths) = (&lines[0], Vec::from_iter(lines.iter().map(Row::width)));
        let size = match lines.len() {
            1 => size_of(&top.tokens, top.size.map_or(shape, |it| shape.requiring(it)))
                .map_err(|it| (0, it)),
            height if height > Size::MAX_SIDE => Err((0, too_large())),
            _ => even(&widths, usual_width(&widths)),
        };
        let tokens = lines.iter().flat_map(|row| &row.tokens);
        let named = |size| check(size, shape.required).and_then(|size| alphabet.name(tokens, size));
        let board = size.and_then(|size| named(size).map_err(|cause| (0, cause)));
        (alphabet, board.map_err(|(index, cause)| (lines[index].line, cause)))
    }
}

/// The values of the cells of `row` that are no walls.
fn labels(row: &Row) -> impl Iterator<Item = u32> {
    row.tokens.iter().filter(|it| sign(it) != Some(b'=')).map(|it: &Token| it.value)
}
