//! Reads blocks and cars.
//!
//! The reader of tiles knows a board by its holding each tile once, which these do not. So where
//! the options ask for them, `line`, `grid` and `boards` find them by their layout, and this file gives
//! each start its goal. Elsewhere `famous` adds the two kinds of board that need no option.

mod boards;
pub mod famous;
mod grid;
mod line;

use std::io::Read;

use super::cells::Rows;
use super::doubt::Doubt;
use super::label::Role;
use super::options::{ReadOptions, Reading};
use super::pairing::{Fault, Pair, check_pair};
use crate::{Goal, Message, Pieces, Size};
use boards::{BoardFinder, Sighting};
use grid::Expected;

#[derive(Default)]
pub struct BlockReader {
    boards: BoardFinder,
    /// The latest goal, in a text whose first board is one.
    leading: Option<Sighting>,
    /// How many starts have been taken.
    taken: usize,
}

impl BlockReader {
    /// The next board's line, the board with the goal that the text gives it, and the notes. A
    /// board without rows may have the `preferred` size, and one that `is_free` needs no goal.
    pub fn next(
        &mut self,
        rows: &mut Rows<impl Read>,
        (options, pieces): (&ReadOptions, Pieces),
        (preferred, is_free): (Option<Size>, bool),
    ) -> Option<(u64, Result<Pair, Fault>, Vec<Message>)> {
        self.boards.expected = Expected { pieces, required: options.size, preferred };
        let (pairs, list) = (options.has(Reading::Pairs), options.has(Reading::List));
        self.boards.fill(rows, 1, true);
        let Some(mut start) = self.boards.found.pop_front() else {
            let none =
                failure!(NoBoard, "there is no board: write one like ABBC/ABBC/DEEF/DGHF/I..J");
            self.taken += 1;
            return (self.taken == 1).then(|| (1, Err((1, none)), Vec::new()));
        };
        let may_lead = start.role == Role::Goal && (self.taken == 0 || self.leading.is_some());
        self.boards.fill(rows, 1, pairs || may_lead || start.role == Role::Start);
        if may_lead && !list && self.boards.found.front().is_some_and(|it| it.role != Role::Goal) {
            self.leading = Some(start);
            start = self.boards.found.pop_front()?;
        }
        self.taken += 1;
        let next = self.boards.found.front().map(|next| next.role);
        let goal = match next {
            _ if list => Ok(None),
            _ if start.role == Role::Goal && !is_free && start.cells.is_ok() => Err((
                start.line,
                failure!(Unpaired, "a goal without a start: write its start before it"),
            )),
            _ if self.leading.is_some() => Ok(self.leading.clone()),
            Some(role) if role == Role::Goal || pairs && role != Role::Start => {
                Ok(self.boards.found.pop_front())
            }
            _ if pairs => Err((start.line, failure!(Unpaired, "this start has no goal after it"))),
            _ if options.goal.is_none() => self.check_list(&start, rows).map(|()| None),
            _ => Ok(None),
        };
        let (line, mut notes) = (start.line, start.notes);
        let pair = start.cells.and_then(|cells| {
            let (placed, is_goal) = (|cause| (line, cause), is_free && start.role == Role::Goal);
            let board = if is_goal { cells } else { cells.made_of(pieces).map_err(placed)? };
            let Some(mut goal) = goal? else {
                let usual = options.goal.as_ref().unwrap_or(&Goal::Standard);
                (!is_free).then(|| board.check_goal(usual)).transpose().map_err(placed)?;
                return Ok((board, None));
            };
            notes.append(&mut goal.notes);
            let goal = goal.cells.map_err(|(line, cause)| (line, cause.after("the goal: ")))?;
            let goal = Goal::Arrangement(goal);
            check_pair(&board, &goal, options.goal.as_ref()).map_err(placed)?;
            Ok((board, Some(goal)))
        });
        Some((line, pair, notes))
    }

    /// Fails if the text has just one board after the first, and that could be its goal.
    fn check_list(&mut self, first: &Sighting, rows: &mut Rows<impl Read>) -> Result<(), Fault> {
        if self.taken > 1 || first.is_entry {
            return Ok(());
        }
        self.boards.fill(rows, 2, false);
        let is_only = self.boards.has_ended && self.boards.found.len() == 1;
        // Titles like "Level 1" and "Level 2" are those of a list.
        let is_listed = |second: &Sighting| !first.title.is_empty() && first.title == second.title;
        let could_be_goal = |second: &mut Sighting| match (&first.cells, &second.cells) {
            (Ok(start), Ok(goal))
                if is_only && second.role != Role::Start && !is_listed(second) =>
            {
                let start = start.clone().made_of(Pieces::Blocks);
                start.and_then(|it| it.check_goal(&Goal::Arrangement(goal.clone()))).is_ok()
            }
            _ => false,
        };
        let second = self.boards.found.pop_front_if(could_be_goal);
        second.map_or(Ok(()), |it| {
            Err(Doubt::Pair { line: it.line, is_single: false }.at(first.line))
        })
    }
}
