//! A board that spans several lines.
//!
//! Empty lines are no sure sign of a grid's end: grids may follow each other directly, and an
//! export may put empty rows inside one. The tiles are a better sign. A row of the same board
//! brings new tiles, and the first row of the next board repeats those already seen. Only where
//! tiles may repeat does the layout decide.

use std::io::Read;

use rustc_hash::FxHashSet;

use super::doubt::Doubt;
use super::label::{self, Role};
use super::pairing::Draft;
use super::row::Run;
use super::rows::Rows;
use super::scan::{MAX_TOKENS, too_large};
use super::search::Search;
use super::shape::{check, even, usual_width};
use super::tiles::{self, Fault};
use super::token::{Kind, NO_TILE, Token, mark};
use crate::{Code, Size};

/// The rows of a board, each with a token for each cell.
#[derive(Default)]
pub(super) struct Grid {
    pub runs: Vec<Run>,
    /// The index in the queue of the row after each.
    pub ends: Vec<usize>,
    /// The heights at which an empty line or a border stands.
    breaks: Vec<usize>,
    fault: Option<Fault>,
    seen: FxHashSet<u32>,
    /// The cells that are no walls, the letters among them, and the highest rank.
    tiles: usize,
    letters: usize,
    largest: usize,
    /// For each height, a hash of the pieces so far that does not depend on their order.
    sums: Vec<u64>,
}

/// What is known of a grid's top row.
#[derive(Clone, Copy, Default)]
pub(super) struct Top {
    /// Whether it is a board by itself.
    pub is_board: bool,
    /// Whether it is the left half of its line, beside another grid.
    pub is_half: bool,
    /// Whether to give up at the first repeated tile.
    pub is_trial: bool,
}

impl Grid {
    pub fn push(&mut self, run: Run, end: usize) {
        let mut sum = self.sums.last().copied().unwrap_or(0);
        for token in run.iter().filter(|token| token.kind != Kind::Wall) {
            self.seen.insert(token.value);
            self.tiles += 1;
            self.letters += usize::from(token.kind == Kind::Letter);
            self.largest = self.largest.max(token.rank() % NO_TILE as usize);
            sum = sum.wrapping_add(
                (u64::from(token.value) + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_pow(3)
                    >> 20,
            );
        }
        self.sums.push(sum);
        self.runs.push(run);
        self.ends.push(end);
    }

    pub fn repeats(&self) -> usize {
        self.tiles - self.seen.len()
    }

    /// Drops the lower half of the rows, if those are a second board of the same pieces or its
    /// goal with `?`. Unless boards come in `pairs`, the upper half must have no repeat.
    fn halve(&mut self, pairs: bool, is_last: bool) -> bool {
        let half = self.runs.len() / 2;
        let has = |runs: &[Run], is: fn(&Token) -> bool| runs.iter().any(|it| it.iter().any(is));
        let (upper, lower) = self.runs.split_at(half);
        let has_any = |runs| has(runs, |token| token.kind == Kind::Any);
        let is_pair = upper.len() == lower.len()
            && (half > 1 || half == 1 && upper[0].len() > 3 && (pairs || upper[0].len() > 8))
            && (2 * self.sums[half - 1] == self.sums[2 * half - 1]
                || is_last && pairs && has_any(lower) && !has_any(upper))
            && (pairs || half == 1 || 2 * self.seen.len() == self.tiles)
            && (2 * self.seen.len() == self.tiles || has(upper, Token::is_blank));
        if is_pair {
            self.runs.truncate(half);
            self.ends.truncate(half);
        }
        is_pair
    }

    /// The board that the rows make.
    pub fn read(&mut self, search: &Search) -> Result<Draft, Fault> {
        self.fault.clone().map_or(Ok(()), Err)?;
        add_empty_cell(&mut self.runs);
        let (shape, height, line) = (search.shape, self.runs.len(), self.runs[0].line());
        let widths = Vec::from_iter(self.runs.iter().map(|run| run.len()));
        let layers = self.breaks.len() + 1;
        let is_even = self.breaks.iter().zip(1..).all(|(&at, index)| at * layers == index * height);
        let size = match even(&widths, usual_width(&widths)) {
            _ if widths.iter().all(|&it| it == 1) => shape.of_singles(height, self.repeats() == 0),
            Ok(size)
                if shape.stated().next().is_none()
                    && self.runs.iter().all(|run| has_gutters(run, height)) =>
            {
                Err(Doubt::Layers(size, size.width() / height).into())
            }
            Ok(size) => check(size, shape.required)
                .and_then(|size| shape.without_layers(size, if is_even { layers } else { 1 })),
            Err((index, cause)) => {
                return tiles::name(&self.runs, Err((self.runs[index].line(), cause)));
            }
        };
        tiles::name(&self.runs, size.map_err(|cause| (line, cause)))
    }
}

/// Whether `run` is cut into parts of this `width` by wider spaces or by other separators.
fn has_gutters(run: &Run, width: usize) -> bool {
    let space = |at: usize| (run[at].start as usize).saturating_sub(run[at - 1].end());
    let is_gutter = |at: usize| space(at) > space(at - 1) + 1 || run[at].marks != run[at - 1].marks;
    width > 1
        && run.len() > width
        && run.len().is_multiple_of(width)
        && run.iter().all(|it| it.length > 0)
        && (width..run.len()).step_by(width).all(is_gutter)
}

/// The next line from `index` on that may be a row, with the index after it and whether an empty
/// line stands above it. A border is one only if it `fits`. The line beyond a gap may be needed less.
pub(super) fn below(
    rows: &mut Rows<impl Read>,
    index: usize,
    (needed, beyond): (bool, bool),
    fits: impl Fn(&Run) -> bool,
) -> Option<(Run, usize, bool)> {
    let mut has_gap = false;
    for at in index..index + 100 {
        let run = Run::new(&rows.peek(at, if has_gap { beyond } else { needed })?);
        if run.row.fault.is_some() || !run.is_empty() && (!run.row.is_border || fits(&run)) {
            return Some((run, at + 1, has_gap));
        } else if run.row.end.follows(mark::ARROW) && run.is_empty()
            || label::remark(run.row.comment()) > Role::Board
        {
            return None;
        }
        has_gap |= run.row.is_gap();
    }
    None
}

impl Search<'_> {
    /// The grid that starts with `top`, the row `at` of the queue.
    pub fn gather(&self, top: &Run, at: usize, how: Top, rows: &mut Rows<impl Read>) -> Grid {
        let length = usize::from(top[0].length);
        let is_large =
            self.shape.stated().any(|it| it.cells() > 10usize.pow(length.min(8) as u32 - 1));
        let is_stated = |width| self.shape.stated().next().is_some_and(|it| it.width() == width);
        if top.len() == 1
            && !how.is_half
            && (length == 1
                || top[0].kind == Kind::Blank && top[0].sign.is_ascii_alphanumeric()
                || is_stated(1) && self.shape.required.is_some()
                || is_large && !is_stated(length))
        {
            return self.column(top, at, how, rows);
        }
        // A row without separators may have a space for the blank.
        let is_spaced =
            top.len() == 2 && top[1].marks == 0 && top[1].start as usize == top[0].end() + 1;
        let is_like =
            |(_, next): (usize, Run)| next.len() == 1 && next.bytes().len() == top.bytes().len();
        let is_compact =
            top.len() == 1 || is_spaced && rows.written(at + 1, true).is_some_and(is_like);
        let cells = |run: &Run| {
            let run = if how.is_half { run.part(0..run.len() / 2) } else { run.clone() };
            (is_compact && run.len() < 3).then(|| run.spread()).flatten().unwrap_or(run)
        };
        let mut grid = Grid::default();
        grid.push(is_compact.then(|| top.spread()).flatten().unwrap_or(top.clone()), at + 1);
        while !(how.is_trial && grid.repeats() > 0) {
            let (height, repeats, index) =
                (grid.runs.len(), grid.repeats(), grid.ends[grid.ends.len() - 1]);
            if height > Size::MAX_SIDE || grid.tiles > MAX_TOKENS {
                grid.fault = Some((grid.runs[height - 1].line(), too_large()));
                break;
            }
            let widths = Vec::from_iter(grid.runs.iter().take(5).map(|run| run.len()));
            let width =
                if height < 3 { widths[0].max(widths[height - 1]) } else { usual_width(&widths) };
            // A grid is most likely as high as the one before it, or else square.
            let fits = |size: &Size| size.height() > 1 && size.width() == width;
            let mut stated =
                self.shape.stated().chain(self.shape.preferred.filter(|_| self.may_repeat));
            let known = stated.find(fits);
            let like = known.or(self.previous.filter(fits)).or(self.shape.preferred.filter(fits));
            let (is_short, count) =
                (height < like.map_or(width.max(2), Size::height), width * height);
            let has_blank =
                grid.runs.len() > 40 || grid.runs.iter().any(|run| run.iter().any(Token::is_blank));
            let is_closed = grid.largest <= count || grid.letters == 1 && count < 30;
            let is_complete =
                height > 1 && repeats == 0 && is_closed && (grid.largest != count || !has_blank);
            let is_free =
                self.may_repeat && known.is_none() && !(is_complete && count > 8 && !is_short);
            let may_end = height == 1
                && (width > 4 || length > 2 && !is_compact)
                && (how.is_board
                    || width > 7
                        && (repeats > 0
                            || grid.largest <= width + 1 && self.shape.of(width).is_some()));
            let is_open = known.is_none()
                && (!is_closed || is_free && repeats > 1 || self.is_pipe && count < 9);
            let needed = !(height == 1 && (may_end || self.is_list)) && (is_short || is_open);
            let may_stop = known.is_none()
                && (is_complete && has_blank
                    || repeats > 2
                    || height == 1 && (how.is_board || width > 4 && is_closed));
            let next = below(rows, index, (needed, needed && is_short && !may_stop), |it| {
                cells(it).len() == width
            });
            let Some((line, end, has_gap)) = next else { break };
            grid.fault = line
                .row
                .fault
                .clone()
                .filter(|it| it.code == Code::MemoryLimit)
                .map(|it| (line.line(), it));
            let next = cells(&line);
            let tiles =
                next.iter().filter(|token| token.kind != Kind::Wall).map(|token| token.value);
            let (all, new) = (
                tiles.clone().count(),
                FxHashSet::from_iter(tiles.filter(|it| !grid.seen.contains(it))).len(),
            );
            let is_as_wide = next.len() == width
                || next.len().abs_diff(width) == 1
                    && !(has_blank && next.iter().any(Token::is_blank));
            let is_near = next.len().abs_diff(width) <= 2 && (next.len() > 1 || width < 3);
            let is_letters = grid.letters < 2
                && !next.iter().any(|it| matches!(it.kind, Kind::Number | Kind::Wall));
            let is_words = line.row.is_prose() && !is_compact
                || is_letters && is_complete && line.row.count(&[Kind::Word, Kind::Letter]) > 0;
            let is_label = || {
                line.row.is_prose() && label::role(&line.row.text) > Role::Board && known.is_none()
            };
            let other = || {
                (height < 3 && !how.is_half)
                    .then(|| self.read(&line).ok().filter(|it| self.fits(it)))
                    .flatten()
            };
            let is_other = |least| other().is_some_and(|it| it.pieces.size().cells() >= least);
            // A row that was pasted twice starts no second board.
            let is_twice =
                line.row.text == grid.runs[height - 1].row.text && !has_blank && width < 9;
            let belongs = if next.is_empty()
                || is_compact && !how.is_half && line.len() > 2
                || line.has(mark::NEW_ROW | mark::COLON)
                || line.after().follows(mark::COLON)
                || is_label()
            {
                false
            } else if is_words {
                next.len() == width && height > 1 && is_short && !is_complete && !has_gap
            } else if next.iter().any(|it| it.length > 7 && it.value > 1 << 20)
                || line.len() > 1 && is_other(next.len().max(6) + 2)
            {
                false
            } else if has_gap {
                let is_variant =
                    is_free && (repeats > 0 || grid.seen.contains(&(NO_TILE + u32::from(b'?'))));
                is_as_wide
                    && (new == all && !is_variant && (is_short || known.is_none())
                        || is_short && known.is_some() && self.may_repeat)
            } else if height == 1 && (known.is_none() || how.is_board && !self.may_repeat) {
                let is_new = 2 * new >= all.max(1)
                    && (is_as_wide || !how.is_board && is_near && !is_other(9));

                let is_row = is_near && !how.is_board && width < 8 && !is_other(4);
                let may_be_row = is_free && next.len() == width && !(how.is_board && width > 8);
                is_new
                    || is_twice
                    || is_row
                    || may_be_row && !is_other(if self.pairs { 4 } else { 9 })
            } else if is_free {
                // Among pairs, a mistyped board ends where the next one repeats its tiles.
                let is_next = self.pairs
                    && repeats == 1
                    && count > 5
                    && new < 2
                    && !is_short
                    && next.strays() < next.len()
                    && FxHashSet::from_iter(next.iter().map(|it| it.value)).len() == all;
                is_as_wide && !is_next
            } else if !is_short {
                2 * new > all && (is_as_wide || is_near && !is_complete)
                    || all == 0 && known.is_none()
            } else {
                // The top of a square may be a board in itself, but a single row after it is not.
                let mut is_single = || {
                    below(rows, end, (true, false), |_| false)
                        .is_none_or(|it| it.2 || it.0.row.is_prose())
                };
                is_near
                    && (known.is_some()
                        || !is_complete
                        || new > 0
                        || is_twice
                        || all == 0
                        || is_single())
            };
            if !belongs {
                break;
            }
            grid.breaks.extend((end > index + 1).then_some(height));
            grid.push(next, end);
            if is_free && grid.halve(self.pairs, false) {
                return grid;
            }
        }
        grid.halve(
            self.pairs && self.shape.stated().next().is_none() && self.shape.preferred.is_none(),
            true,
        );
        grid
    }

    /// The board that has one tile a line, from `top` on.
    fn column(&self, top: &Run, at: usize, how: Top, rows: &mut Rows<impl Read>) -> Grid {
        let (mut grid, most) = (Grid::default(), self.shape.stated().map(Size::cells).max());
        grid.push(top.clone(), at + 1);
        while grid.runs.len() < most.unwrap_or(MAX_TOKENS) && !(how.is_trial && grid.repeats() > 0)
        {
            let (count, index) = (grid.runs.len(), grid.ends[grid.ends.len() - 1]);
            let is_done =
                grid.largest <= count && self.shape.stated().any(|it| it.cells() == count);
            let needed = !is_done || count < 9;
            let next = below(rows, index, (needed, false), |it| it.len() == 1 && it[0].length == 1);
            let Some((next, end, has_gap)) = next.filter(|it| {
                it.0.len() == 1
                    && (it.0[0].is_cell()
                        || most.is_some() && !is_done && label::role(&it.0.row.text) < Role::Board)
            }) else {
                break;
            };
            if next[0].length > 7
                || is_done && has_gap
                || (is_done || has_gap) && grid.seen.contains(&next[0].value)
            {
                break;
            }
            grid.push(next, end);
        }
        grid
    }
}

/// In a grid without a blank, makes one of the empty cell in a row that is a token short. That
/// shows by its delimiters, by the columns of a full row, or by a gap among single spaces.
fn add_empty_cell(runs: &mut [Run]) {
    let has_blank = runs.iter().any(|run| run.iter().any(Token::is_blank));
    let Some(full) = runs.iter().rev().max_by_key(|run| run.len()).filter(|_| !has_blank).cloned()
    else {
        return;
    };
    let spaces =
        |run: &Run| Vec::from_iter(run.windows(2).map(|it| it[1].start as usize - it[0].end()));
    let overlaps = |one: &Token, other: &Token| {
        (one.start as usize) < other.end() && (other.start as usize) < one.end()
    };
    let is_under = |run: &Run| {
        run.len() < full.len()
            || run.iter().zip(full.iter()).all(|(one, other)| overlaps(one, other))
    };
    let are_aligned = runs.iter().all(is_under);
    for run in runs.iter_mut().filter(|run| run.len() + 1 == full.len() && !run.is_empty()) {
        let leads =
            (run[0].delimiters > full[0].delimiters + u8::from(run.range.start > 0)).then_some(0);
        let trails = (run.after().delimiters > full.after().delimiters).then_some(run.len());

        let at =
            run.iter().zip(full.iter()).take_while(|(one, other)| overlaps(one, other)).count();
        let margin =
            |is_inside: bool| usize::from(is_inside && full[0].end() < full[1].start as usize);
        let column =
            full[at].start as usize - margin(at > 0)..full[at].end() + margin(at < run.len());
        let is_space =
            are_aligned && run.row.text.get(column).is_some_and(|it| it.trim().is_empty());
        let is_aligned = is_space
            && run[at..].iter().zip(&full[at + 1..]).all(|(one, other)| overlaps(one, other));
        let mut wide = spaces(run).into_iter().zip(1..).filter(|it| it.0 > 1);
        let only = wide.next().filter(|it| {
            it.0 > 2 && wide.next().is_none() && spaces(&full).iter().all(|&it| it == 1)
        });
        if let Some(at) = run
            .inner_empty_cell()
            .or(leads)
            .or(trails)
            .or(is_aligned.then_some(at))
            .or(only.map(|it| it.1))
        {
            run.insert_blank(at);
        }
    }
}
