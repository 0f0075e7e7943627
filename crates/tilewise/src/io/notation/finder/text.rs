//! The lines that start no board: sizes and counts, comments and arrows, labels and titles.

use std::io::Read;
use std::mem;

use super::{Above, Finder, Finding, Latest, MAX_TITLES, Siting};
use crate::Goal;
use crate::io::notation::boards::SizeLine;
use crate::io::notation::cells::{Rows, TextRow, Tokens, mark};
use crate::io::notation::label::{self, Role};
use crate::io::notation::{options::Reading, pairing::Fault, quoted};

/// Of a board's titles, only so many bytes are kept for comparison.
const MOST_TITLE_BYTES: usize = 400;

/// `text` as a line of a title, without its signs and the values of its numbers.
fn title_line(text: &str) -> String {
    let letters = text.chars().filter(|it| it.is_alphanumeric()).take(MOST_TITLE_BYTES);
    let mut line = Vec::from_iter(letters.map(|it| if it.is_numeric() { '0' } else { it }));
    line.dedup_by(|next, it| (*it, *next) == ('0', '0'));
    line.first().map(|_| &'\n').into_iter().chain(&line).collect()
}

impl Above {
    pub(super) fn add_title(&mut self, text: &str) {
        self.title += &title_line(text);
        let excess = self.title.len().saturating_sub(MOST_TITLE_BYTES);
        self.title.drain(..self.title.ceil_char_boundary(excess));
    }

    pub(super) fn note(&mut self, line: u64, skipped: &str) {
        self.notes.push(format!("line {line}: skipped {skipped}").into());
    }
}

impl Finder {
    pub(super) fn add_number(&mut self, stated: SizeLine) {
        // Only a count and a size can stand above one board.
        while self.above.numbers.len() > usize::from(self.total == 0) {
            let extra = self.above.numbers.remove(0);
            self.add_fault(Role::Unlabelled, no_board_below(extra));
        }
        self.above.numbers.push(stated);
        (self.latest.is_adjacent, self.is_plain) = (false, false);
    }

    /// Reports a size or a label that has no board, unless the caller has made it meaningless.
    fn add_fault(&mut self, role: Role, fault: Fault) {
        let is_paired = role > Role::Board && self.options.has(Reading::Pairs);
        if self.total == 0 || !self.is_told() || is_paired {
            self.push(Finding::new(fault.0, role, Err(fault)));
        }
    }

    /// Takes a row without tokens: an empty line, a comment, a border or an arrow.
    pub(super) fn add_signs(&mut self, row: &TextRow) {
        if row.is_gap() {
            self.above.emptied = row.emptied();
            return self.latest.is_adjacent = false;
        }
        let (above, role) = (&mut self.above, label::remark(row.comment()));
        above.role = if role > Role::Board && !above.is_label { role } else { above.role };
        above.has_arrow |= row.end.follows(mark::ARROW) && self.total > 0 && !self.latest.is_quoted;
        above.is_marked |= self.total > 0 || role > Role::Board;
        above.add_title(row.comment());
        self.is_plain = false;
    }

    /// Takes words that have no board beside them.
    pub(super) fn add_words(&mut self, words: &Tokens, rows: &mut Rows<impl Read>) {
        let (line, last, start) = (words.line(), &words[words.len() - 1], words.bytes().start);
        let text = words.row.text[if words.range.start > 0 { start } else { 0 }..].trim();
        let name = label::before(&words.row.text[start..last.start as usize]);
        if matches!(name, Role::Goal | Role::End) && self.add_named_goal(line, words.text_of(last))
        {
            return;
        }
        // A label with a value, as in `Target: 31 moves`, is not that of the next board.
        let has_value =
            |it: &(&str, &str)| words.has(mark::COLON) && it.1.contains(char::is_alphanumeric);
        let valued = text.rsplit_once([':', '=']).filter(has_value);
        let follows_start =
            self.total > 0 && self.latest.role < Role::End && self.leading.is_none();
        let is_header = words.has(mark::DELIMITER) && !text.contains([':', '=']);
        let role = match valued.map(|it| label::role(it.0)) {
            Some(Role::Goal) if follows_start => {
                return self.add_fault(Role::Goal, no_board(line, text));
            }
            Some(_) => Role::Unlabelled,
            None if is_header => label::header(text),
            None => label::before(text),
        };
        let is_label = role.is_sure() && (label::role(text) == role || text.ends_with(':'));
        if is_label && self.above.is_label && role != self.above.role {
            self.close_label();
        }
        // Below a header or in a list of lines, each line must have a board.
        let is_row =
            is_header && self.has_header && text.contains(char::is_numeric) && words.len() > 2;
        let is_stray = role == Role::Unlabelled
            && !self.is_told()
            && (self.is_list() || is_row && self.total == 0)
            && !text.ends_with([':', '=', '[', '{'])
            && !self.latest.title.ends_with(&title_line(text));
        self.has_header |= is_header && !text.contains(char::is_numeric);
        self.is_plain = false;
        let above = &mut self.above;
        above.has_arrow |= text.eq_ignore_ascii_case("v") && self.total > 0;
        above.is_marked |=
            self.total > 0 || role > Role::Board || text.ends_with(':') && role != Role::Board;
        above.add_title(text);
        match role {
            _ if is_stray && !above.has_arrow => {
                let fault = Finding::new(line, role, Err(no_board(line, text)));
                return self.push(Finding { siting: Siting::Stray, ..fault });
            }
            Role::Sides { goal_left } => self.goal_left = Some(goal_left),
            Role::Unlabelled | Role::Board => {
                let kind = if self.total > 0 { "label" } else { "title or header" };
                above.note(line, &format!("{} as a {kind}", quoted(text)));
            }
            _ if is_label || !above.is_label => (above.role, above.is_label) = (role, is_label),
            _ => {}
        }
        above.first.get_or_insert((line, text.into()));
        if above.notes.len() > MAX_TITLES {
            rows.stop();
        }
    }

    /// Takes `name` as a goal, if it is the name of one.
    pub(super) fn add_named_goal(&mut self, line: u64, name: &str) -> bool {
        let is_wanted = self.joins && !self.options.has(Reading::List);
        let goal = Goal::named(name).filter(|it| is_wanted && (self.pieces || it.is_one_board()));
        let Some(named) = goal.map(Box::new).map(Some) else { return false };
        self.leading = self.leading.or((self.total == 0).then_some((None, false)));
        (self.latest.role, self.is_plain) = (Role::Goal, false);
        self.push(Finding { named, ..Finding::new(line, Role::Goal, Err(no_board(line, name))) });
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
        let Latest { is_sized, is_grid, is_adjacent, .. } = self.latest;
        let is_below = is_sized && is_grid && is_adjacent && !self.is_told();
        let Some(latest) = self.found.back_mut().filter(|_| is_below) else { return false };
        let cause =
            failure!(Malformed, "stray text after the last row, {}: put # before it", quoted(text));
        latest.draft = latest.draft.clone().and(Err((line, cause)));
        true
    }

    /// Accounts for the text after the last board.
    pub(super) fn finish(&mut self) {
        self.has_ended = true;
        let (line, text) = self.above.first.clone().unwrap_or((1, String::new()));
        // Digits directly below a grid may be a mistyped row of it.
        let is_row = text.contains(char::is_numeric)
            && self.latest.role < Role::Start
            && self.latest.is_adjacent;
        if self.above.is_label && self.total > 0 {
            self.close_label();
        } else if let Some(&stated) = self.above.numbers.last() {
            self.add_fault(Role::Unlabelled, no_board_below(stated));
        } else if self.total == 0 && self.found.is_empty()
            || self.above.notes.len() > MAX_TITLES
            || !text.is_empty() && !self.spoil(line, &text) && is_row
        {
            self.add_fault(Role::Unlabelled, no_board(line, &text));
        } else if let Some(last) = self.found.back_mut().filter(|it| it.draft.is_ok()) {
            last.notes.append(&mut self.above.notes);
        }
    }
}

fn no_board(line: u64, text: &str) -> Fault {
    let found =
        if text.is_empty() { "there is".into() } else { format!("found {}, and", quoted(text)) };
    (line, failure!(NoBoard, "{found} no board: write one like 1 2 3/4 5 6/7 8 0"))
}

fn no_board_below(stated: SizeLine) -> Fault {
    let missing = |size| failure!(NoBoard, "a size, {size}, but no board after it");
    (stated.line, stated.likely().map_or_else(|cause| cause, missing))
}
