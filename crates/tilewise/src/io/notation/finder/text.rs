//! The lines that start no board: sizes and counts, comments and arrows, labels and titles.

use std::io::Read;
use std::mem;

use super::{Finder, Found, MAX_TITLES};
use crate::Code;
use crate::io::notation::around::{Above, title_line};
use crate::io::notation::label::{self, Role, goal_of_name};
use crate::io::notation::quoted;
use crate::io::notation::row::{Row, Run};
use crate::io::notation::rows::Rows;
use crate::io::notation::size_line::SizeLine;
use crate::io::notation::tiles::Fault;
use crate::io::notation::token::mark;

impl Finder {
    pub(super) fn add_number(&mut self, stated: SizeLine, text: &str) {
        // Only a count and a size can stand above one board.
        while self.above.numbers.len() > usize::from(self.total == 0) {
            let extra = self.above.numbers.remove(0);
            self.add_fault(Role::Unlabelled, no_board_below(extra));
        }
        self.above.first.get_or_insert((stated.line, text.into()));
        self.above.numbers.push(stated);
        (self.latest.is_adjacent, self.latest.is_plain) = (false, false);
    }

    fn add_fault(&mut self, role: Role, fault: Fault) {
        if self.settings.list && self.total > 0 || self.is_told() && fault.1.code == Code::WrongSize
        {
            return self
                .above
                .notes
                .push(format!("line {}: skipped, since no board follows", fault.0).into());
        }
        self.push(Found::new(fault.0, role, Err(fault)));
    }

    /// Takes a row without tokens: an empty line, a comment, a border or an arrow.
    pub(super) fn add_signs(&mut self, row: &Row) {
        let above = &mut self.above;
        if row.is_gap() {
            return self.latest.is_adjacent = false;
        }
        let role = label::remark(row.comment());
        above.role = if role > Role::Board && !above.is_label { role } else { above.role };
        above.has_arrow |= row.end.follows(mark::ARROW) && self.total > 0 && !self.latest.has_arrow;
        above.is_marked |= self.total > 0 || role > Role::Board;
        above.add_title(row.comment());
        self.latest.is_plain = false;
    }

    /// Takes words that have no board beside them.
    pub(super) fn add_words(&mut self, words: &Run, rows: &mut Rows<impl Read>) {
        let (line, last) = (words.line(), &words[words.len() - 1]);
        let text =
            words.row.text[if words.range.start > 0 { words.bytes().start } else { 0 }..].trim();
        let name = label::before(&words.row.text[words.bytes().start..last.start as usize]);
        if matches!(name, Role::Goal | Role::End) && self.add_named_goal(line, words.text_of(last))
        {
            return;
        }
        // A label with a value, as in `Target: 31 moves`, is not that of the next board.
        let value = words.iter().skip(1).rfind(|it| it.follows(mark::COLON)).filter(|it| {
            !words.after().follows(mark::COLON) && words.text_of(it).contains(char::is_alphanumeric)
        });
        let is_header = words.has(mark::COMMA | mark::SEMICOLON | mark::TAB | mark::BAR)
            && !text.contains([':', '=']);
        let role = match value {
            Some(_) => Role::Unlabelled,
            None if is_header => label::header(text),
            None => label::before(text),
        };
        let is_valued_goal = value.is_some_and(|it| {
            label::role(&words.row.text[words.bytes().start..it.start as usize]) == Role::Goal
        });
        let is_label = matches!(role, Role::Start | Role::Goal)
            && (label::role(text) == role || text.ends_with(':'));
        if is_valued_goal
            && self.total > 0
            && self.latest.role < Role::End
            && self.leading.is_none()
            && self.settings.joins
        {
            return self.add_fault(Role::Goal, no_board(line, text));
        } else if is_label && self.above.is_label && role != self.above.role {
            self.close_label();
        }
        if is_header
            && self.has_column
            && text.contains(char::is_numeric)
            && role == Role::Unlabelled
        {
            return self.push(Found::new(line, role, Err(no_board(line, text))));
        }
        self.has_header |= is_header;
        self.has_column |= is_header
            && !text.contains(char::is_numeric)
            && words.iter().any(|it| label::role(words.text_of(it)) >= Role::Board);
        self.latest.is_plain = false;
        let is_stray = self.is_list()
            && !self.is_told()
            && role == Role::Unlabelled
            && !text.ends_with([':', '=', '[', '{'])
            && !self.latest.title.ends_with(&title_line(text));
        let above = &mut self.above;
        above.has_arrow |= text.eq_ignore_ascii_case("v") && self.total > 0;
        above.is_marked |=
            self.total > 0 || role > Role::Board || text.ends_with(':') && role != Role::Board;
        above.add_title(text);
        if is_stray && !above.has_arrow {
            return self
                .push(Found { is_stray, ..Found::new(line, role, Err(no_board(line, text))) });
        }
        match role {
            Role::Sides { goal_left } => self.goal_left = Some(goal_left),
            _ if is_label || role > Role::Board && !above.is_label => {
                (above.role, above.is_label) = (role, is_label)
            }
            _ => {}
        }
        above.has_digits |= text.contains(char::is_numeric);
        above.first.get_or_insert((line, text.into()));
        let kind = if self.total > 0 { "label" } else { "title or header" };
        above.notes.extend(
            (role <= Role::Board)
                .then(|| format!("line {line}: skipped {} as a {kind}", quoted(text)).into()),
        );
        if above.notes.len() > MAX_TITLES {
            rows.stop();
            rows.ahead.clear();
        }
    }

    /// Takes `name` as a goal, if it is the name of one.
    pub(super) fn add_named_goal(&mut self, line: u64, name: &str) -> bool {
        let settings = &self.settings;
        let goal = goal_of_name(name).filter(|it| {
            settings.joins && !settings.list && (settings.pieces || it.is_one_board())
        });
        let Some(named) = goal.map(Box::new).map(Some) else { return false };
        self.leading = self.leading.or((self.total == 0).then_some(None));
        (self.latest.role, self.latest.is_plain) = (Role::Goal, false);
        self.push(Found { named, ..Found::new(line, Role::Goal, Err(no_board(line, name))) });
        true
    }

    /// Gives the label above, which no board follows, its fault.
    pub(super) fn close_label(&mut self) {
        let Above { role, first, .. } = mem::take(&mut self.above);
        let (line, text) = first.unwrap_or_default();
        self.add_fault(role, no_board(line, &text));
    }

    /// Makes `text` the fault of the latest board, if that is a sized grid directly above it.
    pub(super) fn spoil(&mut self, line: u64, text: &str) -> bool {
        let is_below = self.latest.is_sized
            && self.latest.is_grid
            && self.latest.is_adjacent
            && !self.is_told();
        let Some(latest) = self.found.back_mut().filter(|_| is_below) else { return false };
        let cause =
            failure!(Malformed, "stray text after the last row, {}: put # before it", quoted(text));
        latest.draft =
            mem::replace(&mut latest.draft, Err((line, cause.clone()))).and(Err((line, cause)));
        true
    }

    /// Accounts for the text after the last board.
    pub(super) fn finish(&mut self) {
        self.has_ended = true;
        let (numbers, first) = (self.above.numbers.clone(), self.above.first.clone());
        match (numbers.last(), first) {
            _ if self.above.is_label && self.total > 0 => self.close_label(),
            (Some(stated), _) if stated.likely().is_err() && self.total == 0 => {
                return self.push(Found::new(
                    stated.line,
                    Role::Unlabelled,
                    Err(no_board_below(*stated)),
                ));
            }
            (Some(stated), _) if self.total > 0 => {
                self.add_fault(Role::Unlabelled, no_board_below(*stated));
            }
            (_, None) if self.total == 0 => {
                self.push(Found::new(1, Role::Unlabelled, Err(no_board(1, ""))))
            }
            (_, Some((line, text))) if self.total == 0 || !self.spoil(line, &text) => {
                // Digits after a grid may be a mistyped row of it.
                let is_row = self.above.has_digits
                    && self.latest.role < Role::Start
                    && self.latest.is_adjacent
                    && !self.is_told();
                if self.total == 0 || is_row {
                    return self.push(Found::new(
                        line,
                        Role::Unlabelled,
                        Err(no_board(line, &text)),
                    ));
                }
            }
            _ => return,
        }
        let notes = mem::take(&mut self.above.notes);
        self.found
            .back_mut()
            .filter(|it| it.draft.is_ok())
            .into_iter()
            .for_each(|last| last.notes.extend(notes.clone()));
    }
}

fn no_board(line: u64, text: &str) -> Fault {
    let found =
        if text.is_empty() { "there is".into() } else { format!("found {}, and", quoted(text)) };
    (line, failure!(NoBoard, "{found} no board: write one like 1 2 3/4 5 6/7 8 0"))
}

pub(super) fn no_board_below(stated: SizeLine) -> Fault {
    let missing = |size| failure!(WrongSize, "a size, {size}, but no such board after it");
    (stated.line, stated.likely().map_or_else(|cause| cause, missing))
}
