//! Cuts the rows into blocks: a board under its titles, label and size line, which give it a role.

use std::io::Read;

use super::boards::Boards;
use super::list::holds_board;
use super::pairing::Draft;
use super::pieces::cells;
use super::row::{Role, Row};
use super::rows::Rows;
use super::size_line::SizeLine;
use super::tiles::Fault;
use super::variants::Variant;
use super::{label, quoted};
use crate::{Goal, Size};

/// The most lines of words before a board.
const MAX_TITLES: usize = 100;

/// A board, with its role and its first line.
pub(super) type Block = (Role, u64, Result<Draft, Fault>);

/// What the text has shown so far.
#[derive(Default)]
pub(super) struct Blocks {
    pub boards: Boards,
    /// That of the latest board.
    pub role: Role,
    /// Whether goals come before their starts, so that each may bring a new size.
    pub goals_lead: bool,
    has_start: bool,
}

impl Blocks {
    pub fn next(&mut self, rows: &mut Rows<impl Read>) -> Option<Block> {
        let (mut role, mut stated, mut title) = (Role::Unlabelled, None::<SizeLine>, None);
        let (notes, mut hint) = (self.boards.notes.len(), Role::Unlabelled);
        while let Some(mut row) = rows.take() {
            let shape = self.boards.shape;
            let partner = shape.preferred.filter(|_| self.has_start && !shape.by_columns);
            let named = partner.and_then(|_| label::named_goal(&row));
            if let Some((size, named)) =
                partner.zip(named.filter(|it| rows.pieces || it.is_one_board()))
            {
                let board = named.fitted(size).or_else(|_| Goal::Standard.fitted(size)).ok()?;
                return Some((
                    Role::Goal,
                    row.line,
                    Ok(Draft { named: Some(Box::new(named)), ..board.into() }),
                ));
            }
            let is_understood = matches!(row.role, Role::Sides { .. }) || row.hint == Role::Start;
            let is_title = self.is_title(&mut row, rows);
            // Of two labels in a row, the first has no board, unless it is the title of starts.
            if role.min(row.role) >= Role::Start && role.max(row.role) >= Role::Goal {
                rows.ahead.push_front(row);
                break;
            }
            role = role.max(row.role);
            if role == Role::Goal && self.goals_lead && row.width() > 0 {
                // The earlier goal may shape a line, but does not end a grid.
                let is_line = |size: &Size| size.cells() > 4 && size.cells() == cells(&row).width();
                self.boards.shape.preferred = shape.preferred.filter(is_line);
            }
            let is_labelled = role.max(hint).max(row.hint) > Role::Unlabelled;
            let variant =
                rows.pieces.then(|| self.boards.variant(&row, stated, is_labelled, rows)).flatten();
            let is_title = is_title && variant.is_none();
            hint = if row.hint > Role::Board || is_title { row.hint } else { hint };
            let may_be_size = variant.is_none()
                && stated.is_none()
                && (self.boards.list.is_none() || role > Role::Board);
            // Below a size line only a label is no part of the board.
            if is_title && (stated.is_none() || row.role > Role::Unlabelled) {
                let kind = if self.boards.started { "label" } else { "title or header" };
                let note = format!("line {}: skipped {} as a {kind}", row.line, quoted(&row.text));
                self.boards.notes.extend((!row.is_break() && !is_understood).then(|| note.into()));
                if self.boards.notes.len() > notes + MAX_TITLES {
                    rows.stop();
                }
            } else if may_be_size
                && let Some(size_line) = self.boards.size_line(&row, is_labelled, rows)
            {
                stated = Some(size_line);
            } else {
                let line = stated.map_or(row.line, |stated| stated.line);
                let read = || self.boards.read(row, stated, &mut role, is_labelled, rows);
                let Variant::One(mut draft) = variant.unwrap_or_else(read) else {
                    role = Role::Unlabelled;
                    continue;
                };
                if let Some(stated) = stated.filter(|_| rows.pieces) {
                    draft = draft.and_then(|it| self.boards.doubt(stated, it, is_labelled));
                }
                self.boards.started = true;
                self.boards.note_borders(draft.as_ref().ok(), rows);
                self.role = self.settle(role, hint, line, rows);
                return Some((self.role, line, draft));
            }
            title.get_or_insert((row.line, format!("found {}, and", quoted(&row.text))));
        }
        self.boards.notes.truncate(notes);
        let is_first = !std::mem::replace(&mut self.boards.started, true);
        let (line, found) = title.or(is_first.then(|| (1, "there is".into())))?;
        let cause = failure!(NoBoard, "{found} no board: write one like 1 2 3/4 5 6/7 8 0");
        let impossible =
            stated.and_then(|it| it.size(&mut Row::default(), rows, self.boards.shape).err());
        self.role = if role == Role::End { Role::Unlabelled } else { role };
        Some((self.role, line, Err((line, impossible.unwrap_or(cause)))))
    }

    /// The role of the board just read. What may be a goal is one only beside a labelled start.
    fn settle(&mut self, role: Role, hint: Role, line: u64, rows: &mut Rows<impl Read>) -> Role {
        let said = if role > Role::Board { role } else { role.max(hint) };
        if role == Role::Goal || said < Role::Goal {
            return said;
        }
        let is_start = |next: &Row| next.role == Role::Start || next.hint == Role::Start;
        let mut above = rows.sample().skip_while(|it| it.is_prose() && !is_start(it));
        if self.role == Role::Start || above.next().is_some_and(is_start) {
            return Role::Goal;
        } else if said == Role::Goal && !self.boards.pairs {
            self.boards.note(
                line,
                "read as a board to solve, since no start beside it is labelled".into(),
            );
        }
        Role::Board
    }

    /// Whether `row` is a title or a label, with no board in it. It settles the row's role.
    fn is_title(&mut self, row: &mut Row, rows: &mut Rows<impl Read>) -> bool {
        self.has_start |= row.role == Role::Start;
        if let Role::Sides { goal_left } = row.role {
            (self.boards.goal_left, row.role) = (Some(goal_left), Role::Board);
        }
        // `-3` is a size, and so is `n = 3` above one tile a line.
        let mut is_column = || rows.sample().take(9).filter(|it| it.text.len() == 1).count() > 3;
        let mut is_size = || {
            SizeLine::of(row, self.boards.shape).is_some()
                && (row.text.contains('-') || is_column())
        };
        if !row.is_prose() || row.is_break() || is_size() {
            return row.tokens.is_empty() && row.fault.is_none() && row.size.is_none();
        }
        let mut is_above = || rows.peek(0, true).is_some_and(|it| !it.is_gap() && !it.is_prose());
        // Letters that are as many as a grid's columns may be its top row, mistyped.
        let is_other = |size: Size| row.width() != size.width() || row.tokens[0].len() > 2;
        let is_awaited = self.role.min(row.hint) >= Role::Start;
        let is_title = match self.boards.started && !self.has_start && !is_awaited {
            true => self.boards.shape.previous.is_some_and(is_other) && is_above(),
            false => !holds_board(row, self.boards.shape),
        };
        // Only a first title may be about the whole text.
        if is_title && self.boards.started && label::hint(row) == Role::Goal && is_above() {
            row.role = Role::Goal;
        }
        is_title
    }
}
