//! Reads one board below its titles, label and size line: as a permutation, or else as a variant.
//! The first board settles whether they are lines or grids.

use std::io::Read;

use super::layout::Setting;
use super::list::{Part, holds_board};
use super::pairing::{Draft, goes_with};
use super::pieces::has_wall;
use super::row::{Role, Row};
use super::rows::Rows;
use super::shape::{Shape, check, square};
use super::size_line::SizeLine;
use super::tiles::{Blank, Fault, Named};
use super::token::Kind;
use super::variants::{Context, Ordinary, Variant};
use super::{devquiz, grid, quoted, sides};
use crate::{Arrangement, Goal, Message, Size, setting};

/// What the caller has said about the boards, and what they have shown so far.
#[derive(Default)]
pub(super) struct Boards {
    pub shape: Shape,
    pub notes: Vec<Message>,
    /// Where the boards stand in their lines, once that is settled.
    pub list: Option<Part>,
    /// Whether boards come in twos, so that one may stand directly below one with a size line.
    pub pairs: bool,
    /// The goal of a board that brings none.
    pub goal: Goal,
    /// Whether a board needs no goal to go with, as when it may be one.
    pub is_free: bool,
    pub started: bool,
    /// Under labels of boards that stand side by side: whether the goal is on the left.
    pub goal_left: Option<bool>,
    /// The rows that were read as the latest permutation.
    lines: Vec<Row>,
    /// The latest note on how a board was understood, which is not said again.
    remark: Message,
}

impl Boards {
    fn context(&self, stated: Option<SizeLine>, is_labelled: bool, least: usize) -> Context<'_> {
        let (shape, pairs) = (self.shape, self.pairs);
        let setting =
            Setting { shape, may_repeat: is_labelled || pairs || self.is_free, pairs, least };
        Context { setting, stated, goal: &self.goal, goal_left: self.goal_left }
    }

    /// What `row` states about the board in `rows`, if it is a size line.
    pub fn size_line(
        &self,
        row: &Row,
        is_labelled: bool,
        rows: &mut Rows<impl Read>,
    ) -> Option<SizeLine> {
        SizeLine::of(row, self.shape).filter(|&stated| {
            stated.is_meant(row, rows)
                || rows.pieces && self.context(None, is_labelled, 1).is_size_of_pieces(stated, rows)
        })
    }

    /// The board that starts with `top`, if it is clear at once that it is more than a permutation.
    pub fn variant(
        &self,
        top: &Row,
        stated: Option<SizeLine>,
        is_labelled: bool,
        rows: &mut Rows<impl Read>,
    ) -> Option<Variant> {
        if let Some(pieces) = devquiz::read(top, self.shape) {
            return Some(Variant::One(pieces.map(Draft::from).map_err(|cause| (top.line, cause))));
        }
        let context = self.context(stated, is_labelled, 1);
        let is_signed = top.is_prose() || has_wall(top);
        let is_narrow = top.width() < 8 && self.list.is_none() && !top.shows_rows();
        // A wall below it would leave a row like `1 2` looking like a size.
        let size_line = || (top.width() == 2).then(|| SizeLine::of(top, self.shape))?;
        let is_likely = is_signed
            || matches!(self.goal, Goal::Arrangement(_))
            || (is_narrow || top.is_double()) && context.may_repeat()
            || size_line().is_some_and(|stated| {
                rows.peek(0, true).is_some_and(has_wall) && !context.is_size_of_pieces(stated, rows)
            });
        is_likely.then(|| context.read(top, Ordinary::Untried, rows))?
    }

    /// The board that starts with `top`. Of two side by side it is the left, and gets its `role`.
    pub fn read(
        &mut self,
        top: Row,
        stated: Option<SizeLine>,
        role: &mut Role,
        is_labelled: bool,
        rows: &mut Rows<impl Read>,
    ) -> Variant {
        let (line, named) = match stated {
            Some(stated) => (stated.line, self.sized(stated, top, rows)),
            None => (top.line, self.board(top, role, rows)),
        };
        self.reconsider(line, named, stated, is_labelled || *role > Role::Board, rows)
    }

    /// The latest lines as the permutation that was `named`, or else as a variant.
    fn reconsider(
        &mut self,
        line: u64,
        named: Named,
        stated: Option<SizeLine>,
        is_labelled: bool,
        rows: &mut Rows<impl Read>,
    ) -> Variant {
        let mut lines = std::mem::take(&mut self.lines);
        let is_bare =
            || lines.iter().all(|row| row.tokens.iter().all(|it| it.kind == Kind::Number));
        let may_repeat = self.context(stated, is_labelled, 1).may_repeat();
        let is_open = rows.last_wall >= line || named.is_err() && (may_repeat || !is_bare());
        if rows.pieces && is_open && !lines.is_empty() {
            let ordinary = named.as_ref().map_or_else(Ordinary::Failed, |_| Ordinary::Read);
            let (context, queued) =
                (self.context(stated, is_labelled, lines.len()), rows.ahead.len());
            for row in lines.drain(1..).rev() {
                let gap = row.follows_gap.then(Row::default);
                [Some(row), gap].into_iter().flatten().for_each(|it| rows.ahead.push_front(it));
            }
            let returned = rows.ahead.len() - queued;
            if let Some(variant) = context.read(&lines[0], ordinary, rows) {
                return variant;
            }
            rows.ahead.drain(..returned);
        }
        // Where `#` is meant as the blank, the tiles before it may be a board of 1 to N.
        let is_cut = |(board, blank): &(Arrangement, Blank)| {
            *blank == Blank::Highest && rows.commented_tile == Some(board.size().cells() + 1)
        };
        if named.as_ref().is_ok_and(is_cut) {
            let cause = failure!(NotATile, "# starts a comment: write the blank as 0");
            return Variant::One(Err((line, cause)));
        }
        Variant::One(named.map(|named| self.remark(line, named).into()))
    }

    /// Where tiles may repeat, a size like `2 2` may as well be the top row of two columns. That is
    /// a note above tiles that are all different, and else a fault.
    pub fn doubt(
        &mut self,
        stated: SizeLine,
        draft: Draft,
        is_labelled: bool,
    ) -> Result<Draft, Fault> {
        let (pieces, known) = (&draft.pieces, self.shape.required.or(self.shape.preferred));
        let may_be_row = stated.is_bare() && pieces.size().width() == 2 && !pieces.is_lettered();
        if may_be_row
            && known != Some(pieces.size())
            && self.context(None, is_labelled, 1).may_repeat()
        {
            let remedy = "if it is a row, write the board with / between its rows";
            if goes_with(pieces, &Goal::Standard).is_err() {
                let cause = format!(
                    "this could be a size or the top row: write a size as {}",
                    pieces.size()
                );
                return Err((stated.line, failure!(UnclearShape, "{cause}; {remedy}")));
            }
            self.note(stated.line, format!("read as a size; {remedy}").into());
        }
        Ok(draft)
    }

    /// Notes the borders of the board just read that could have been rows of it.
    pub fn note_borders(&mut self, draft: Option<&Draft>, rows: &mut Rows<impl Read>) {
        let next = rows.ahead.front().map_or(u64::MAX, |row| row.line);
        while let Some((line, cells, has_wall)) = rows.borders.pop_front_if(|it| it.0 < next) {
            let is_row = |it: &Draft| {
                it.pieces.size().width() == cells && (has_wall || it.pieces.as_board().is_none())
            };
            if draft.is_some_and(is_row) {
                self.note(
                    line,
                    "skipped as a border; if it is a row, write the board with / between its rows"
                        .into(),
                );
            }
        }
    }

    /// The permutation that starts with `top`, under no size line.
    fn board(&mut self, top: Row, role: &mut Role, rows: &mut Rows<impl Read>) -> Named {
        // A labelled board has a layout of its own.
        let is_alone = *role > Role::Board && rows.labels;
        let list = self.list.filter(|_| !is_alone);
        let mut shape = self.shape;
        shape.preferred = shape.preferred.or(shape.previous.take_if(|_| is_alone));
        let (may_be_two, header) = (rows.labels && !is_alone, self.goal_left.is_some());
        let may_be_grid = list.is_none() && !(self.started && top.is_prose());
        let is_two = may_be_grid && may_be_two && sides::are_grids(&top, header, rows, shape);
        let is_grid = is_two || may_be_grid && grid::is_top(&top, rows, shape);
        let mut lines = if is_grid { grid::gather(top, rows, shape)? } else { vec![top] };
        let (top, goal_left) = (&lines[0], self.goal_left.or(self.pairs.then_some(false)));
        let has_walls = rows.last_wall >= top.line && lines.iter().any(has_wall);
        // Without a header, a board with repeats must not pass for a pair.
        let is_pair = || {
            !rows.pieces || header || sides::has_permutation(&lines) && !sides::are_rows(top, shape)
        };
        let named = if may_be_two && !has_walls && sides::are_two(&lines, goal_left) && is_pair() {
            sides::split(&lines, goal_left, rows);
            *role = rows.ahead[0].role;
            return self.board(rows.take().unwrap_or_default(), role, rows);
        } else if is_grid {
            grid::board(&mut lines, shape).inspect(|it| self.shape.previous = Some(it.0.size()))
        } else if list.is_some() || shape.previous.is_some() || top.fault.is_some() {
            list.unwrap_or_else(|| Part::likely(top)).board(top, shape)
        } else {
            self.first_of_list(top, is_alone, rows)
        };
        self.lines = lines;
        named
    }

    /// The board on the line `top`, whose place it settles for the lines after it unless `is_alone`.
    fn first_of_list(&mut self, top: &Row, is_alone: bool, rows: &mut Rows<impl Read>) -> Named {
        let shape = self.shape;
        let is_like = |it: &&Row| !is_alone || it.is_break() && it.width() == top.width();
        let sample: Vec<_> = [top].into_iter().chain(rows.sample().filter(is_like)).collect();
        let part = Part::settle(&sample, shape).map_err(|cause| (top.line, cause))?.map(|it| it.0);
        // The boards that follow a stray line may yet be grids.
        let may_be_grids = sample.iter().any(|row| row.width() == 4 && !row.shows_rows());
        let part = part.filter(|part| !may_be_grids || part.board(top, shape).is_ok());
        if let Some(part @ Part::Between(..)) = part {
            self.notes.push(format!("line {}: read as a board with {part}", top.line).into());
        }
        self.list = if is_alone { self.list } else { part };
        part.unwrap_or_else(|| Part::likely(top)).board(top, shape)
    }

    /// The permutation that starts with `top`, under a size line.
    fn sized(&mut self, stated: SizeLine, mut top: Row, rows: &mut Rows<impl Read>) -> Named {
        let (outer, length, line) = (self.shape, top.width(), stated.line);
        let size = stated.size(&mut top, rows, outer).map_err(|cause| (line, cause));
        let is_column = top.width() > length;
        let mut named = size.clone().and_then(|it| Part::Whole.board(&top, outer.requiring(it)));
        // Above another size, or a board that it does not fit, a number may count the boards.
        let is_next =
            || holds_board(&top, outer) || length < 2 && SizeLine::of(&top, outer).is_some();
        let is_row = length == 4 || size.as_ref().is_ok_and(|&size| top.fits(size));
        let is_one = length > 1 && size.as_ref().is_ok_and(|size| size.cells() == 1);
        if named.is_err() && stated.may_count() && (is_one || !is_row && !is_column && is_next()) {
            let top = Row { role: Role::Unlabelled, ..top };
            // As a board of its own, a count would put every later pair out of step.
            if self.pairs {
                self.note(line, "skipped as a count of the pairs".into());
                return self.board(top, &mut Role::Unlabelled, rows);
            }
            rows.ahead.push_front(top);
            let cause = failure!(WrongSize, "a size, {}, but no such board after it", size?);
            return Err((line, cause));
        }
        let size = size.inspect_err(|_| drop((length < 8).then(|| stray_text(rows))))?;
        let (shape, is_line) = (outer.requiring(size), length == size.cells() || length < 2);
        let is_grid = named.is_err() && !is_line && !top.shows_rows();
        self.lines = if is_grid { grid::gather(top, rows, shape)? } else { vec![top] };
        if is_grid {
            named = grid::board(&mut self.lines, shape);
        }
        // What follows may be the rest of a grid with walls.
        if (is_grid || is_column) && rows.last_wall < line {
            let stray = (!self.pairs).then(|| stray_text(rows)).flatten();
            named = named.and_then(|named| stray.map_or(Ok(named), Err));
            self.shape.previous = Some(size);
        }
        check(size, outer.required).map_err(|cause| (line, cause)).and(named)
    }

    /// Notes what may not be how the writer meant `board`.
    fn remark(&mut self, line: u64, (board, blank): (Arrangement, Blank)) -> Arrangement {
        let (size, cells) = (board.size(), board.size().cells());
        let advice = |square| "; if it is a square, give " + setting("size").to(square);
        let is_column = size.width() == 1 && self.shape.required.is_none();
        let remark = match is_column.then(|| square(cells)).flatten() {
            Some(square) => Message::from("read as one column").advice(advice(square)),
            None if blank == Blank::Highest => format!("read {cells} as the blank").into(),
            None => return board,
        };
        self.note(line, remark);
        board
    }

    pub fn note(&mut self, line: u64, remark: Message) {
        if std::mem::replace(&mut self.remark, remark) != self.remark {
            self.notes.push(Message::from(format!("line {line}: ")) + self.remark.clone());
        }
    }
}

/// Drops the lines from here to the next gap, label or size line, and objects to the first.
fn stray_text(rows: &mut Rows<impl Read>) -> Option<Fault> {
    let is_size = |row: &Row| SizeLine::of(row, Shape::default()).is_some();
    let is_stray =
        |row: &Row| !(row.is_gap() || row.is_break() || is_size(row) || row.hint > Role::Board);
    let mut stray = std::iter::from_fn(|| rows.take_if(false, is_stray)).take(Size::MAX_SIDE);
    let (line, text) = stray.next().map(|first| (first.line, quoted(&first.text)))?;
    stray.for_each(drop);
    Some((line, failure!(Malformed, "stray text after the last row, {text}: put # before it")))
}
