//! Gives each board that is found its role, and checks it against the text round it.

use std::io::Read;
use std::mem;
use std::sync::Arc;

use super::{Above, Finder, Finding, Latest, MAX_TITLES, Siting};
use crate::io::notation::boards::Hit;
use crate::io::notation::cells::{Lexeme, Rows, TextRow, Token, Tokens, mark};
use crate::io::notation::doubt::Doubt;
use crate::io::notation::label::{self, Role};
use crate::io::notation::pairing::{Draft, Fault};
use crate::{Code, Size, setting};

impl Finder {
    /// Takes the boards of `hit`, which lie in the rows that were `taken`.
    pub(super) fn add_boards(
        &mut self,
        mut hit: Hit,
        taken: &[Arc<TextRow>],
        rows: &mut Rows<impl Read>,
    ) {
        // Where a prompt ends in a board and a colon, and a second follows, the first may be an example.
        hit.spans.dedup_by(|(next, _), (run, draft)| {
            let is_prompt =
                run.before().is_some_and(|it| !it.is_cell()) && run.range.end == next.range.start;
            let is_example = is_prompt && next[0].follows(mark::COLON);
            if is_example {
                (*draft, run.range.end) = (Err(Doubt::Example.at(run.line())), next.range.end);
            }
            is_example
        });
        let comments = String::from_iter(taken.iter().take(MAX_TITLES).map(|row| row.comment()));
        let (count, mut from, mut line_before) = (hit.spans.len(), 0, 0);
        self.columns = hit.columns.or(self.columns);
        for (index, (run, draft)) in hit.spans.into_iter().enumerate() {
            let (all, is_last) = (Tokens::new(&run.row), index + 1 == count);
            let head = all.part(mem::replace(&mut from, run.range.end)..run.range.start);
            let tail = all.part(from..if is_last { all.len() } else { from });
            let before = &run.row.text[head.before().map_or(0, Token::end)..run.bytes().start];
            let end = if is_last { run.row.end.start as usize } else { run.bytes().end };
            let after = &run.row.text[run.bytes().end..end];
            let first = run.first().copied().unwrap_or_default();

            // Words after the board that name a goal before a colon are about the next one.
            let is_next_label =
                after.split_once(':').is_some_and(|it| label::role(it.0) >= Role::End);
            let remarks =
                label::remark(&comments).max(label::remark(if is_next_label { "" } else { after }));
            let own = label::before(before).max(remarks);
            if own.is_sure() && self.above.is_label && own != self.above.role {
                self.close_label();
            }
            let mut above = mem::take(&mut self.above);
            let has_arrow = |row| Tokens::new(row).has(mark::ARROW);
            let has_arrow = first.follows(mark::ARROW) && head.is_empty()
                || index > 0 && hit.is_grid && taken.iter().any(has_arrow);
            let is_pointed_at = above.has_arrow
                || has_arrow && self.total > 0 && (index > 0 || !self.latest.is_quoted);
            let role = match self.goal_left.filter(|_| count == 2) {
                _ if own.is_sure() => own,
                Some(goal_left) if goal_left == (index == 0) => Role::Goal,
                Some(_) => Role::Start,
                None if is_pointed_at && above.role != Role::Start => Role::Goal,
                None if above.is_label || own > Role::Goal => above.role,
                None => own.max(above.role),
            };

            let is_number = |token: &Token| token.kind == Lexeme::Number;
            let is_field =
                !head.is_empty() && first.follows(mark::DELIMITER) && !before.contains([':', '='])
                    || tail.first().is_some_and(|token| token.follows(mark::DELIMITER));
            let has_index = head.first().is_some_and(is_number);
            let is_entry = tail.first().is_some_and(is_number)
                || has_index && head.len() == 1
                || is_field && (self.has_header || has_index || tail.iter().any(is_number));
            let is_item = first.follows(mark::ARRAY) && head.is_empty() && above.first.is_none();
            let is_bare = run.len() == all.len() && !above.is_marked && comments.is_empty();
            let siting = match mem::replace(&mut line_before, run.line()) == run.line() {
                _ if is_item => Siting::Item(first.depth),
                true => Siting::Beside,
                _ if hit.is_grid || count > 1 => Siting::Other,
                _ if is_entry => Siting::Entry,
                _ if is_bare => Siting::BareLine,
                _ => Siting::Other,
            };

            let line = above.numbers.last().map_or(run.line(), |stated| stated.line);
            let mut draft = draft.and_then(|draft| self.checked(draft, run.line(), &mut above));
            if let Some(flaw) = draft.iter_mut().find_map(flaw_of_lost_row).filter(|_| hit.is_grid)
            {
                let inside = taken.iter().find_map(|row| row.emptied());
                let over = above.emptied.filter(|it| it + 1 == run.line());
                if let Some(line) = inside.or(over).or_else(|| rows.peek(0, false)?.emptied()) {
                    *flaw = (line, flaw.1.clone().after("this row is empty, and "));
                }
            }
            let size = draft.as_ref().ok().map(|draft| draft.pieces.size());
            [before, after, &comments].into_iter().for_each(|text| above.add_title(text));
            let Above { title, notes, numbers, .. } = above;
            let mut found =
                Finding { siting, notes, title: title.clone(), ..Finding::new(line, role, draft) };
            let columns =
                hit.columns.filter(|it| !it.is_none()).map(|it| format!("a board with {it}"));
            let highest = found.draft.iter().filter(|it| it.lacks_blank());
            let highest =
                highest.map(|it| format!("read {} as the blank", it.pieces.size().cells()));
            for remark in columns.map(|it| format!("read as {it}")).into_iter().chain(highest) {
                if mem::replace(&mut self.remark, remark) != self.remark {
                    found.notes.push(format!("line {line}: {}", self.remark).into());
                }
            }
            if self.is_rest_of_latest(&mut found, &run, hit.is_grid, rows) {
                continue;
            }
            if role >= Role::End && (self.total == 0 && self.joins || self.leading.is_some()) {
                self.leading =
                    Some((size, found.draft.iter().any(|it| it.pieces.as_board().is_none())));
            }
            while role == Role::Goal
                && self.found.pop_back_if(|it| it.siting == Siting::Stray).is_some()
            {}
            self.push(found);

            let (is_grid, is_sized) = (hit.is_grid, !numbers.is_empty());
            let has_columns = self.columns.is_some_and(|it| !it.is_none());
            self.is_plain =
                siting == Siting::BareLine && role == Role::Unlabelled && !has_columns && !is_sized;
            let (is_adjacent, is_quoted) = (true, has_arrow && index == 0);
            self.latest =
                Latest { role, line, size, is_grid, is_sized, is_adjacent, is_quoted, title };
            self.above.has_arrow =
                is_last && tail.is_empty() && run.after().follows(mark::ARROW) && !is_grid;
            if is_next_label && !tail.is_empty() {
                self.add_words(&tail, rows);
            } else if self.goal_left == Some(false) && count == 1 {
                tail.iter().any(|token| self.add_named_goal(line, run.text_of(token)));
            }
        }
    }

    /// Checks the `draft` on `line` against the numbers `above` it. Each must be its size, its place
    /// in the list, or the count of the boards.
    fn checked(&mut self, draft: Draft, line: u64, above: &mut Above) -> Result<Draft, Fault> {
        let size = draft.pieces.size();
        for (index, stated) in above.numbers.clone().into_iter().rev().enumerate() {
            let is_place = stated.count == Some(self.total + 1)
                && (self.total == 0 || self.latest.title.ends_with("\n0"));
            let cause = match stated.check(size) {
                _ if is_place => {
                    above.add_title("0");
                    continue;
                }
                Ok(_) if index == 0 || stated.likely() == Ok(size) && !self.is_told() => continue,
                Ok(_) => failure!(WrongSize, "a second size above one board"),
                Err(cause) => cause,
            };
            match stated.count.filter(|_| draft.has_room()) {
                Some(_) if self.is_told() => above.note(stated.line, "as a count"),
                Some(count) if self.total == 0 => self.count = Some((count, (stated.line, cause))),
                _ => return Err((if stated.likely().is_ok() { line } else { stated.line }, cause)),
            }
        }
        // The top of a grid like the one before is no board, if only its highest tile could be the blank.
        let may_be_top = self.latest.is_grid && draft.lacks_blank() && above.numbers.is_empty();
        match self.latest.size.filter(|_| may_be_top) {
            Some(it) if it.width() == size.width() && it.height() > size.height() => {
                Err((line, failure!(WrongSize, "the board is {size} (columns x rows), not {it}")))
            }
            _ => Ok(draft),
        }
    }

    /// Whether `found` is no board but a stray row below a grid with a size line, which it spoils.
    /// If it has further tiles of a board that has been answered, its fault says so.
    fn is_rest_of_latest(
        &mut self,
        found: &mut Finding,
        run: &Tokens,
        is_grid: bool,
        rows: &mut Rows<impl Read>,
    ) -> bool {
        let fault = found.draft.as_ref().map_or_else(Some, |it| it.flaw.as_deref());
        let Some((_, fault)) = fault else { return false };
        if fault.code == Code::MemoryLimit || fault.code == Code::TooLarge && is_grid {
            rows.stop();
        }
        let (latest, is_bare) = (&self.latest, found.role < Role::Start && !run.is_empty());
        let size = latest.size.filter(|_| is_bare && latest.is_adjacent && rows.writer.live);
        let goes_on = |cells| run.iter().all(|tile| (cells..4 * cells).contains(&tile.rank()));
        if size.map(Size::cells).is_some_and(goes_on) {
            let cause = failure!(WrongSize, "these tiles go on with the board on line {}, which has been \
                answered without them: write a size line above it", latest.line; ", or give " + setting("size"));
            found.draft = Err((found.line, cause));
            return false;
        }
        is_bare && !is_grid && run.len() < 8 && self.spoil(found.line, &run.row.text)
    }
}

/// The flaw of `draft`, if its tiles are those of a higher board. In a square, one tile that is too
/// large is more likely a typing mistake.
fn flaw_of_lost_row(draft: &mut Draft) -> Option<&mut Fault> {
    let (size, flaw) = (draft.pieces.size(), draft.flaw.as_deref_mut()?);
    let beyond = draft.pieces.codes().iter().filter(|&&code| code as usize >= size.cells()).count();
    let fits = (draft.pieces.highest_label() as usize) < 2 * size.cells();
    let is_lost = fits && beyond > usize::from(size.height() >= size.width());
    (is_lost && flaw.1.code == Code::TileOutOfRange).then_some(flaw)
}
