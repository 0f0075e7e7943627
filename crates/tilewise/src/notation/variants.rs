//! When rows are a puzzle of the wider kind, and not a title, a size or a mistyped permutation.
//!
//! Letters and walls in even rows speak for themselves. Repeats, like letters among digits, count
//! only beside a goal that has the same pieces.

use std::io::Read;

use super::layout::{Layout, Setting};
use super::pairing::{Draft, goes_with};
use super::pieces::{Alphabet, are_pieces, cells};
use super::row::Row;
use super::rows::Rows;
use super::sides;
use super::size_line::SizeLine;
use super::tiles::Fault;
use super::token::Kind;
use crate::board::ANY;
use crate::{Arrangement, Goal, Size};

/// How far the reading of the rows as a permutation has come.
#[derive(Clone, Copy)]
pub(super) enum Ordinary<'a> {
    Untried,
    Read,
    Failed(&'a Fault),
}

pub(super) enum Variant {
    One(Result<Draft, Fault>),
    /// A start and a goal side by side, which are now in the queue one after the other.
    Two,
}

/// What stands around a board.
pub(super) struct Context<'a> {
    pub setting: Setting,
    pub stated: Option<SizeLine>,
    /// The goal of a board that brings none.
    pub goal: &'a Goal,
    /// Under labels of boards that stand side by side: whether the goal is on the left.
    pub goal_left: Option<bool>,
}

impl Context<'_> {
    /// Whether tiles could rightly repeat here.
    pub fn may_repeat(&self) -> bool {
        self.setting.may_repeat
            || self.goal_left.is_some()
            || matches!(self.goal, Goal::Arrangement(_))
    }

    /// Whether `stated` is the size of the pieces in `rows`, which cannot show it as a permutation does.
    pub fn is_size_of_pieces(&self, stated: SizeLine, rows: &mut Rows<impl Read>) -> bool {
        let Some(size) = stated.first_size().filter(|it| stated.is_bare() && !it.is_line()) else {
            return false;
        };
        let Some(top) = rows.peek(0, true).map(cells) else { return false };
        let size = if top.width() == size.width() { size } else { size.transposed() };
        if top.width() != size.width() {
            return false;
        }
        let has_signs = |row: &Row| row.tokens.iter().any(|it| it.kind == Kind::Sign);
        rows.peek(size.height() - 1, has_signs(&top));
        let (mut alphabet, mut height) = (Alphabet::default(), 0);
        let below =
            rows.ahead.iter().take(size.height()).take_while(|it| !it.is_break()).map(cells);
        for row in below.take_while(|it| it.width() == size.width() && are_pieces(&it.tokens)) {
            alphabet.add(&row.tokens);
            height += 1;
        }
        // Above two columns it may be a row, unless the goal has this size.
        let is_expected = match self.goal {
            Goal::Arrangement(goal) if goal.size() == size => true,
            _ => size.width() > 2 && self.may_repeat(),
        };
        height == size.height() && (is_expected || alphabet.has_wall || alphabet.is_lettered())
    }

    /// The board that starts with `top`, unless the `ordinary` reading is the better one. Only then
    /// does it take its further rows.
    pub fn read(
        &self,
        top: &Row,
        ordinary: Ordinary,
        rows: &mut Rows<impl Read>,
    ) -> Option<Variant> {
        let (mut setting, is_free) = (self.setting, self.setting.may_repeat);
        setting.shape.preferred =
            self.stated.and_then(SizeLine::first_size).or(setting.shape.preferred);
        setting.may_repeat = self.may_repeat();
        let mut layout = top.fault.is_none().then(|| Layout::find(top, rows, setting))??;
        let (alphabet, mut board) = layout.board(setting.shape);
        if let (Some(stated), Ok(pieces)) = (self.stated, &board) {
            board = stated.check(pieces.size()).and(board);
        }
        let is_signed = alphabet.is_lettered() || alphabet.has_wall || alphabet.has_any && is_free;
        let is_signed = is_signed && !alphabet.is_mixed();
        let is_failed = matches!(ordinary, Ordinary::Failed(_));
        let may_be_two =
            rows.labels && !top.is_break() && (is_signed || alphabet.has_any || is_failed);
        if may_be_two && sides::are_two(&layout.lines, self.goal_left) {
            rows.ahead.drain(..layout.queued);
            sides::split(&layout.lines, self.goal_left, rows);
            return Some(Variant::Two);
        }
        let is_free = is_free && alphabet.has_room();
        let is_evident = is_signed && (layout.is_laid_out() || is_free);
        let size_line = SizeLine::of(top, setting.shape).filter(|_| self.stated.is_none());
        // A row like `2 2` is a size line only above a board of that size.
        let known = setting.shape.required.or(setting.shape.preferred);
        let goes_on = size_line.is_some()
            && rows.peek(layout.queued, false).is_some_and(|it| !it.is_gap() && !it.is_break());
        let is_size = |size: Size| {
            let below = match known == Some(size) {
                true => goes_on.then_some(size),
                false => Size::new(size.width(), size.height() - 1).ok(),
            };
            size_line.zip(below).is_some_and(|(stated, below)| stated.check(below).is_ok())
        };
        let is_twin_row = is_free && top.is_double() && layout.is_laid_out();
        // Rows like `_3/33` pass for words.
        let is_compact = is_free
            && top.is_prose()
            && layout.is_compact
            && layout.lines[0].shows_rows()
            && !alphabet.is_mixed();
        // Digits and letters make a permutation only beyond the hexadecimal ones.
        let is_new = |it: &Arrangement| {
            it.as_board().is_none()
                || it.is_lettered()
                || alphabet.is_mixed() && it.size().cells() > 16
        };
        // A `?` would take a typo too.
        let is_partial = self.goal.written().is_some_and(|goal| goal.codes().contains(&ANY));
        let may_fit = !(alphabet.is_mixed() && is_partial && !alphabet.has_wall);
        let is_taken = match (&board, ordinary) {
            (Ok(pieces), _) if !is_new(pieces) => false,
            (Ok(pieces), _) if may_fit && goes_with(pieces, self.goal).is_ok() => true,
            (Ok(pieces), Ordinary::Untried) => {
                (is_evident || is_twin_row || is_compact) && !is_size(pieces.size())
            }
            (Ok(_), Ordinary::Read) => is_evident,
            (Ok(_), Ordinary::Failed(_)) => {
                is_evident || is_free || is_signed && alphabet.has_room()
            }
            (Err(_), Ordinary::Untried) => alphabet.is_lettered() && layout.is_laid_out(),
            (Err(_), Ordinary::Read) => false,
            (Err(_), Ordinary::Failed(_)) => {
                is_signed && (layout.is_laid_out() || alphabet.has_room())
            }
        };
        let typo = match ordinary {
            Ordinary::Failed(fault) if !is_signed => Some(Box::new(fault.clone())),
            _ => None,
        };
        is_taken.then(|| {
            rows.ahead.drain(..layout.queued);
            Variant::One(board.map(|pieces| Draft { typo, ..pieces.into() }))
        })
    }
}
