//! A board that spans several lines.
//!
//! Empty lines are no sure sign of a grid's end: grids may follow each other directly, and an
//! export may put empty rows inside one. The tiles are a better sign. A row of the same board
//! brings new tiles, and the first row of the next board repeats those already seen. Only where
//! tiles may repeat does the layout decide.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::shape::usual_width;
use super::{Hit, Search, tiles};
use crate::io::notation::cells::{Lexeme, Rows, Token, Tokens, mark};
use crate::io::notation::cells::{MAX_TOKENS, NO_TILE, too_large};
use crate::io::notation::doubt::Doubt;
use crate::io::notation::label::{self, Role};
use crate::io::notation::pairing::{Draft, Fault};
use crate::{Code, Size};

/// The rows of a board, each with a token for each cell.
#[derive(Default)]
struct GridRows {
    rows: Vec<Tokens>,
    widths: Vec<usize>,
    /// For each row, the index in the queue of the row after it.
    ends: Vec<usize>,
    fault: Option<Fault>,
    /// The tiles, which are all cells but walls: their values, their number, and the highest rank.
    seen: FxHashSet<u32>,
    tiles: usize,
    largest: usize,
    has_blank: bool,
    /// For each height, a hash of the pieces so far that does not depend on their order.
    sums: Vec<u64>,
}

impl GridRows {
    fn push(&mut self, row: Tokens, end: usize) {
        let mut sum = self.sums.last().copied().unwrap_or(0);
        for token in row.iter().filter(|token| token.kind != Lexeme::Wall) {
            self.seen.insert(token.value);
            self.tiles += 1;
            self.largest = self.largest.max(token.rank() % NO_TILE as usize);
            self.has_blank |= token.is_blank();
            let mixed = (u64::from(token.value) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
            sum += mixed.wrapping_pow(3) >> 22;
        }
        self.sums.push(sum);
        self.widths.push(row.len());
        self.rows.push(row);
        self.ends.push(end);
    }

    /// Drops the lower half of the rows if they are the goal of the upper half: they have the same
    /// pieces, or they are the last rows and alone have `?`.
    fn drop_goal(&mut self, is_last: bool) -> bool {
        let half = self.rows.len() / 2;
        let has = |rows: &[Tokens], is: fn(&Token) -> bool| rows.iter().any(|it| it.iter().any(is));
        let (upper, lower) = self.rows.split_at(half);
        let is_any = |it: &Token| it.kind == Lexeme::Any;
        let is_pair = upper.len() == lower.len()
            && (half > 1 || self.widths[0] > 3)
            && (2 * self.sums[half - 1] == self.sums[2 * half - 1]
                || is_last && has(lower, is_any) && !has(upper, is_any))
            && (2 * self.seen.len() == self.tiles || has(upper, Token::is_blank));
        self.rows.truncate(if is_pair { half } else { usize::MAX });
        is_pair
    }

    /// The board that the rows make, and the index in the queue of the row after it.
    fn read(mut self, search: &Search) -> (Result<Draft, Fault>, usize) {
        let (height, rows) = (self.rows.len(), &mut self.rows);
        add_empty_cell(rows);
        // The layers of a solid would stand between empty lines, or side by side.
        let breaks =
            Vec::from_iter((1..height).filter(|&it| self.ends[it] > self.ends[it - 1] + 1));
        let is_even =
            breaks.iter().zip(1..).all(|(at, nth)| at * (breaks.len() + 1) == nth * height);
        let widths = Vec::from_iter(rows.iter().map(|row| row.len()));
        let size = search.shape.of_rows(&widths, if is_even { breaks.len() + 1 } else { 1 });
        let mut size = size.map_err(|(row, cause)| (rows[row].line(), cause));
        let is_cut = || rows.iter().all(|row| has_gutters(row, height));
        if let Ok(whole) = size
            && search.known().all(|it| it != whole)
            && is_cut()
        {
            size = Err(Doubt::Layers(whole, whole.width() / height).at(rows[0].line()));
        }
        (self.fault.map_or_else(|| tiles::name(rows, size), Err), self.ends[height - 1])
    }
}

/// Whether `row` is cut into parts of this `width` by wider spaces or by other separators.
fn has_gutters(row: &Tokens, width: usize) -> bool {
    let is_gutter =
        |at: usize| row.space(at) > row.space(at - 1) + 1 || row[at].marks != row[at - 1].marks;
    let is_even = width > 1 && row.len() > width && row.len().is_multiple_of(width);
    is_even
        && row.iter().all(|it| it.length > 0)
        && (width..row.len()).step_by(width).all(is_gutter)
}

/// The next line from `index` on that may be a row, with the index after it and whether an empty
/// line stands above it. A border is a row only if it `fits`. `waits` tells whether a live writer is
/// waited for before an empty line and after one.
fn below(
    rows: &mut Rows<impl Read>,
    index: usize,
    waits: [bool; 2],
    fits: impl Fn(&Tokens) -> bool,
) -> Option<(Tokens, usize, bool)> {
    let mut has_gap = false;
    for at in index..index + 100 {
        let run = Tokens::new(&rows.peek(at, waits[usize::from(has_gap)])?);
        if run.row.fault.is_some() || !run.is_empty() && (!run.row.is_border || fits(&run)) {
            return Some((run, at + 1, has_gap));
        } else if run.row.end.follows(mark::ARROW) || label::remark(run.row.comment()) > Role::Board
        {
            return None;
        }
        has_gap |= run.row.is_gap();
    }
    None
}

impl Search<'_> {
    /// The grid whose `top` is in the row `at`, or the two that start there side by side. The top
    /// may be a board by itself.
    pub(super) fn grids(
        &self,
        top: &Tokens,
        at: usize,
        is_board: bool,
        rows: &mut Rows<impl Read>,
    ) -> Option<Hit> {
        let half = top.len() / 2;
        let may_be_two = top.len() == 2 * half && (half > 1 || top[0].length > 1);
        let has_gutter = may_be_two
            && (self.sides
                || top[half].follows(mark::ARROW)
                || half > 1 && top.space(half) > top.space(1) + 2);
        if let Some(two) = has_gutter.then(|| self.side_by_side(top, at, rows)).flatten() {
            return Some(two);
        }
        let grid = self.gather(top, at, is_board, false, rows);
        let is_one = half > 1
            && if grid.rows.len() > 1 { grid.tiles < grid.seen.len() + 3 } else { is_board };
        let one = (grid.rows.len() > 1).then(|| grid.read(self));
        let is_one = is_one || self.is_list || one.as_ref().is_some_and(|it| self.is_sure(&it.0));
        let two = (may_be_two && !is_one && !has_gutter).then(|| self.side_by_side(top, at, rows));
        two.flatten().or(one.map(|(draft, end)| Hit::grid(vec![(top.clone(), draft)], end)))
    }

    fn side_by_side(&self, top: &Tokens, at: usize, rows: &mut Rows<impl Read>) -> Option<Hit> {
        let (half, mut right) = (top.len() / 2, GridRows::default());
        let mut lines = (at..at + 9).map_while(|at| rows.peek(at, false).filter(|it| !it.is_gap()));
        let has_arrow =
            lines.any(|it| it.tokens.get(half).is_some_and(|it| it.follows(mark::ARROW)));
        let search = Search { may_repeat: self.may_repeat || has_arrow, pairs: false, ..*self };
        let tops = [top.part(0..half), top.part(half..top.len())];
        let is_board = self.is_sure(&self.read(&tops[0]));
        let left = search.gather(&tops[0], at, is_board, true, rows);
        for (row, &end) in left.rows.iter().zip(&left.ends) {
            let beside = Tokens::new(&row.row).part(row.range.end..row.row.tokens.len());
            right.push((half == 1).then(|| beside.spread()).flatten().unwrap_or(beside), end);
        }
        let is_flat = is_board && tops[0].cell_count() > 8;
        (left.rows.len() > 1 && !is_flat && !right.widths.contains(&0)).then_some(())?;
        let is_large = left.tiles > 8 && !self.is_labelled;
        let are_alike = left.sums.last() == right.sums.last() && (self.pairs || !self.may_repeat);
        let [(one, end), (other, _)] = [left.read(self), right.read(self)];
        let is_sure = (is_large || are_alike) && (self.is_sure(&one) || self.is_sure(&other));
        let is_pair = self.sides || has_arrow || is_sure || are_alike && self.pairs;
        is_pair.then(|| Hit::grid(tops.into_iter().zip([one, other]).collect(), end))
    }

    /// The rows from `top` on that belong together, or their left halves.
    fn gather(
        &self,
        top: &Tokens,
        at: usize,
        is_board: bool,
        is_half: bool,
        rows: &mut Rows<impl Read>,
    ) -> GridRows {
        // One token is a row without separators, unless it may be one tile of a column.
        let (length, most) = (top.bytes().len(), self.shape.stated().map(Size::cells).max());
        let has_width = |width| self.shape.stated().next().is_some_and(|it| it.width() == width);
        let is_tile = length == 1
            || top[0].kind == Lexeme::Blank && top[0].sign.is_ascii_alphanumeric()
            || has_width(1)
            || most.is_some_and(|it| it.ilog10() as usize + 1 >= length) && !has_width(length);
        let is_like = |(_, it): (usize, Tokens)| it.len() == 1 && it.bytes().len() == length;
        let is_compact = top.len() == 1 && (!is_tile || is_half)
            || top.len() == 2
                && top[1].marks == 0
                && rows.written(at + 1, true).is_some_and(is_like);
        let spread = |run: Tokens| {
            (is_compact && run.len() < 3).then(|| run.spread()).flatten().unwrap_or(run)
        };
        let cells =
            |run: &Tokens| spread(if is_half { run.part(0..run.len() / 2) } else { run.clone() });
        let mut grid = GridRows::default();
        grid.push(spread(top.clone()), at + 1);
        while grid.fault.is_none() {
            let (height, width) = (grid.rows.len(), usual_width(&grid.widths));
            let (count, repeats) = (width * height, grid.tiles - grid.seen.len());
            // A grid is most likely as high as the one before it, or else square.
            let fits = |size: &Size| size.height() > 1 && size.width() == width;
            let known = self.known().find(fits).map(Size::height).or(most.filter(|_| width == 1));
            let like = self.previous.filter(fits).or(self.shape.preferred.filter(fits));
            let is_short = height
                < known.or(like.map(Size::height)).unwrap_or(if width == 1 { 9 } else { width });
            let is_closed = grid.largest <= count;
            let is_complete = repeats == 0
                && is_closed
                && (grid.largest < count || !grid.has_blank)
                && if width == 1 { self.shape.of(count).is_some() } else { height > 1 || is_board };
            // Where tiles may repeat and no size is known, only a large whole board ends by itself.
            let is_plain = count > 8
                && (is_complete || self.pairs && repeats == 1)
                && (!is_short || height == 1);
            let is_free = self.may_repeat && known.is_none() && !is_plain;

            let is_line = height == 1
                && (self.is_list
                    || is_board && top.cell_count() > 4
                    || width > 8 && (repeats > 0 || grid.largest <= width + 1));
            let is_open = !is_closed || is_free && repeats > 1 || rows.writer.is_pipe && count < 9;
            let is_done =
                width == 1 && if known.is_some() { is_complete && count > 8 } else { repeats > 0 };
            let waits = !is_line && !is_done && (is_short || is_open && known.is_none());
            let may_stop = known.is_none()
                && (is_complete && (grid.has_blank || height == 1)
                    || repeats > 2
                    || height == 1 && width > 4);
            let waits = [waits, waits && is_short && !may_stop];
            let next = below(rows, grid.ends[height - 1], waits, |it| cells(it).len() == width);
            let Some((line, end, has_gap)) = next else { break };

            let next = cells(&line);
            let no_room = line.row.fault.clone().filter(|it| it.code == Code::MemoryLimit);
            grid.fault = no_room.map(|cause| (line.line(), cause));
            let tiles = next.iter().filter(|it| it.kind != Lexeme::Wall).map(|it| it.value);
            let all = tiles.clone().count();
            let new = FxHashSet::from_iter(tiles.filter(|it| !grid.seen.contains(it))).len();
            let is_even = next.len() == width;
            let is_near =
                next.len().abs_diff(width) < width.min(3) && (next.len() > 1 || width < 3);
            let is_as_wide = is_even || is_near && next.len().abs_diff(width) == 1;
            let is_whole = |it: Draft| self.fits(&it) && !it.is_slight();
            let is_own_board = || !is_half && height < 3 && self.read(&line).is_ok_and(is_whole);
            // A row that was pasted twice starts no second board.
            let is_twice =
                line.row.text == grid.rows[height - 1].row.text && !grid.has_blank && width < 9;
            let is_unlike = !is_near
                || is_compact && !is_half && line.len() > 2
                || next[0].length > 7 && width == 1;
            let is_parted =
                line.has(mark::NEW_ROW | mark::COLON) || line.after().follows(mark::COLON);
            let is_label = || label::role(&line.row.text) > Role::Board;
            let is_partial_goal = self.may_repeat && next.iter().any(|it| it.kind == Lexeme::Any);
            let (is_second, has_room) = (height == 1 && width > 1, is_short || known.is_none());
            let belongs = match line.row.is_prose() {
                _ if is_unlike || is_parted => false,
                true if is_label() && !(is_compact && known.is_some()) => false,
                true if !is_compact => {
                    is_even && height > 1 && is_short && !is_complete && !has_gap
                }
                _ if line.cell_count() > line.len() + 4 && is_own_board() => false,
                _ if has_gap && width == 1 && is_complete => false,
                _ if has_gap && self.may_repeat && known.is_some() => is_as_wide && is_short,
                _ if has_gap && (new < all || repeats > 0 && is_free) => false,
                _ if has_gap => is_as_wide && has_room,
                _ if 2 * new > all || all == 0 => {
                    (is_as_wide || !is_complete) && (has_room || width > 1 && !self.may_repeat)
                }
                _ if is_twice && is_short => true,
                _ if is_partial_goal && !self.pairs && is_even => has_room,
                _ if is_free => is_as_wide && (height > 1 || width < 9 || !is_own_board()),
                _ if is_second && (known.is_none() || is_board && !self.may_repeat) => {
                    2 * new == all && is_as_wide || !is_board && width < 8 && !is_own_board()
                }
                _ if is_complete && (known.is_none() || width == 1) && new == 0 => {
                    // The top of a square may be a board in itself, but a single row after it is not.
                    let is_end = |it: (Tokens, usize, bool)| it.2 || it.0.row.is_prose();
                    is_short
                        && width > 1
                        && below(rows, end, [true, false], |_| false).is_none_or(is_end)
                }
                _ => is_short,
            };
            if !belongs {
                break;
            } else if height >= Size::MAX_SIDE && width > 1 || grid.tiles > MAX_TOKENS {
                grid.fault = Some((line.line(), too_large()));
            }
            grid.push(next, end);
            if self.pairs && known.is_none() && grid.drop_goal(false) {
                return grid;
            }
        }
        _ = self.pairs && self.known().next().is_none() && grid.drop_goal(true);
        grid
    }
}

/// In a grid without a blank, makes one of the empty cell in a row that is a token short. That cell
/// shows by its delimiters, by the columns of a full row, or by a gap among single spaces.
fn add_empty_cell(rows: &mut [Tokens]) {
    let has_blank = rows.iter().any(|row| row.iter().any(Token::is_blank));
    let full = rows.iter().rev().max_by_key(|row| row.len()).filter(|_| !has_blank);
    let Some(full) = full.cloned() else { return };
    let overlap = |(one, other): &(&Token, &Token)| {
        (one.start as usize) < other.end() && (other.start as usize) < one.end()
    };
    let are_aligned =
        rows.iter().all(|it| it.len() < full.len() || it.iter().zip(&*full).all(|it| overlap(&it)));
    for row in rows.iter_mut().filter(|row| row.len() + 1 == full.len() && !row.is_empty()) {
        let leads = row[0].delimiters > full[0].delimiters + u8::from(row.range.start > 0);
        let trails = row.after().delimiters > full.after().delimiters;
        let delimited =
            row.inner_empty_cell().or(leads.then_some(0)).or(trails.then_some(row.len()));
        let at = row.iter().zip(&*full).take_while(overlap).count();
        let above = row.row.text.get(full[at].start as usize..full[at].end());
        let is_aligned = are_aligned
            && above.is_some_and(|it| it.trim().is_empty())
            && row[at..].iter().zip(&full[at + 1..]).all(|it| overlap(&it));
        let wide = |row: &Tokens| Vec::from_iter((1..row.len()).filter(|&it| row.space(it) > 1));
        let is_only = wide(row).len() + wide(&full).len() == 1;
        let spaced = wide(row).pop().filter(|&it| row.space(it) > 2 && is_only);
        if let Some(at) = delimited.or(is_aligned.then_some(at)).or(spaced) {
            row.insert_blank(at);
        }
    }
}
