//! Gives each board that is found its role, and checks it against the text round it.

use std::io::Read;
use std::mem;

use super::text::no_board_below;
use super::{Finder, Found, Latest};
use crate::io::notation::around::{Above, Around, Beside};
use crate::io::notation::columns::{self, Columns};
use crate::io::notation::label::{self, Role};
use crate::io::notation::pairing::Draft;
use crate::io::notation::row::Run;
use crate::io::notation::rows::Rows;
use crate::io::notation::search::Hit;
use crate::io::notation::shape::check;
use crate::io::notation::tiles::{Fault, HIGHEST};
use crate::io::notation::token::{Kind, mark};
use crate::{Code, Size, setting};

impl Finder {
    pub(super) fn add_boards(&mut self, hit: Hit, comments: &str, rows: &mut Rows<impl Read>) {
        let (count, mut before) = (hit.spans.len(), None::<Run>);
        self.columns = hit.columns.or(self.columns);
        for (index, span) in hit.spans.into_iter().enumerate() {
            let (mut above, run) = (mem::take(&mut self.above), &span.run);
            let beside = Beside::new(run, before.as_ref(), index + 1 == count);
            let (head, first) =
                (beside.head, run.row.tokens.get(run.range.start).copied().unwrap_or_default());
            // Words after the board that end in a colon or name a goal are about the next one.
            let is_next_label =
                beside.tail.1.split_once(':').is_some_and(|it| label::role(it.0) >= Role::End);
            let own = if is_next_label { label::before(head.1) } else { beside.role() };
            let own = own.max(label::remark(comments));
            let has_arrow = span.has_arrow
                || first.follows(mark::ARROW) && !head.1.contains(char::is_alphabetic);
            let is_pointed_at = self.total > 0
                && (above.has_arrow
                    || has_arrow && (index > 0 || !self.latest.has_arrow && head.0.is_empty()));
            if matches!(own, Role::Start | Role::Goal) && above.is_label && own != above.role {
                self.above = mem::take(&mut above);
                self.close_label();
            }
            let role = match (own, self.goal_left.filter(|_| count == 2)) {
                (Role::Start | Role::Goal, _) => own,
                (_, Some(goal_left)) => {
                    [Role::Start, Role::Goal][usize::from(goal_left == (index == 0))]
                }
                _ if is_pointed_at && above.role != Role::Start => Role::Goal,
                (Role::Sides { .. }, _) => above.role,
                _ if above.is_label => above.role,
                _ => own.max(above.role),
            };
            let line = above.numbers.last().map_or(run.line(), |stated| stated.line);
            let is_sized = !above.numbers.is_empty();
            let draft = span.draft.and_then(|draft| self.checked(draft, run, &mut above));
            let size = draft.as_ref().ok().map(|draft| draft.pieces.size());
            let draft =
                draft.and_then(|it| if self.settings.pieces { Ok(it) } else { it.ordinary(line) });
            [head.1, beside.tail.1, comments].into_iter().for_each(|text| above.add_title(text));
            let is_bare_line = !hit.is_grid
                && !above.is_marked
                && run.len() + 1 >= run.row.tokens.len()
                && head.0.iter().all(|it| it.kind != Kind::Word && it.kind != Kind::Letter)
                && beside.tail.0.is_empty()
                && comments.is_empty();
            let around = Around {
                title: above.title.clone(),
                is_bare_line,
                shares_line: index > 0 && before.as_ref().is_some_and(|it| it.line() == run.line()),
                is_item: first.follows(mark::ARRAY) && head.0.is_empty() && above.first.is_none(),
                depth: first.depth,
                is_entry: !hit.is_grid && count == 1 && beside.is_entry(run, self.has_header),
                is_counted: self.count.as_ref().is_some_and(|it| it.0 == 2),
            };
            let mut found = Found { around, notes: above.notes, ..Found::new(line, role, draft) };
            self.add_remarks(
                &mut found,
                hit.columns.filter(|it| {
                    !it.is_none() && !it.is_size(&columns::cells(&Run::new(&run.row)))
                }),
            );
            if self.is_rest_of_latest(&mut found, run, hit.is_grid, rows) {
                continue;
            }
            if role >= Role::End
                && (self.total == 0 && !self.settings.list || self.leading.is_some())
            {
                self.leading = Some(size);
                self.is_variant =
                    found.draft.as_ref().is_ok_and(|it| it.pieces.as_board().is_none());
            }
            while role == Role::Goal && self.found.pop_back_if(|it| it.is_stray).is_some() {}
            let is_plain = is_bare_line
                && role == Role::Unlabelled
                && self.columns.is_none_or(Columns::is_none)
                && !is_sized
                && !self.is_numbered;
            let (is_grid, title, is_adjacent) = (hit.is_grid, above.title, true);
            self.latest = Latest {
                role,
                line,
                size,
                is_grid,
                is_sized,
                is_adjacent,
                has_arrow: has_arrow && index == 0,
                is_plain,
                title,
            };
            self.push(found);
            self.above.has_arrow = index + 1 == count
                && beside.tail.0.is_empty()
                && run.after().follows(mark::ARROW)
                && !hit.is_grid;
            if is_next_label && !beside.tail.0.is_empty() {
                self.add_words(&Run::new(&run.row).part(run.range.end..run.row.tokens.len()), rows);
            } else if self.goal_left == Some(false) && count == 1 {
                beside.tail.0.iter().any(|token| self.add_named_goal(line, run.text_of(token)));
            }
            before = Some(span.run.clone());
        }
    }

    /// Checks `draft` against the numbers `above` it. One that is not its size must count the boards.
    fn checked(&mut self, draft: Draft, run: &Run, above: &mut Above) -> Result<Draft, Fault> {
        let size = draft.pieces.size();
        for (index, stated) in above.numbers.clone().into_iter().enumerate().rev() {
            let is_ordinal =
                stated.count() == Some(self.total + 1) && (self.total == 0 || self.is_numbered);
            let cause = match stated.check(size) {
                _ if is_ordinal && self.total > 0 => {
                    self.count = None;
                    above.title += "\n0";
                    continue;
                }
                Ok(_)
                    if index + 1 == above.numbers.len()
                        || stated.likely() == Ok(size) && !self.is_told() =>
                {
                    continue;
                }
                Ok(_) => no_board_below(stated).1,
                Err(cause) => cause,
            };
            match stated.count().filter(|_| draft.has_room()) {
                Some(_) if self.is_told() => {
                    above.notes.push(format!("line {}: skipped as a count", stated.line).into())
                }
                Some(count) if self.total == 0 && self.count.is_none() => {
                    above.title += if is_ordinal { "\n0" } else { "" };
                    (self.count, self.is_numbered) =
                        (Some((count, (stated.line, cause))), is_ordinal);
                }
                _ => {
                    return Err((
                        if stated.likely().is_ok() { run.line() } else { stated.line },
                        cause,
                    ));
                }
            }
        }
        // The top of a grid like the one before is no board, if only its highest tile could be the blank.
        let taller = self.latest.size.filter(|it| {
            self.latest.is_grid && it.width() == size.width() && it.height() > size.height()
        });
        let cut = taller.filter(|_| draft.blank == Some(HIGHEST) && above.numbers.is_empty());
        check(size, cut).map(|_| draft).map_err(|cause| (run.line(), cause))
    }

    /// Notes what may surprise the writer of the board `found`.
    fn add_remarks(&mut self, found: &mut Found, columns: Option<Columns>) {
        let highest = found.draft.as_ref().ok().filter(|it| it.blank == Some(HIGHEST));
        let highest = highest.map(|it| format!("read {} as the blank", it.pieces.size().cells()));
        for remark in
            columns.map(|it| format!("read as a board with {it}")).into_iter().chain(highest)
        {
            if mem::replace(&mut self.remark, remark) != self.remark {
                found.notes.push(format!("line {}: {}", found.line, self.remark).into());
            }
        }
    }

    /// Whether `found` is no board but a last row, directly below a grid with a size line, which it
    /// spoils. If it has the next tiles of a board that has been answered, its fault says so.
    fn is_rest_of_latest(
        &mut self,
        found: &mut Found,
        run: &Run,
        is_grid: bool,
        rows: &mut Rows<impl Read>,
    ) -> bool {
        let fault = found.draft.as_ref().map_or_else(Some, |it| it.flaw.as_deref());
        let is_last = |code| matches!(code, Code::MemoryLimit) || code == Code::TooLarge && is_grid;
        if fault.is_some_and(|it| is_last(it.1.code)) {
            rows.stop();
            rows.ahead.clear();
        }
        let size = self.latest.size.filter(|_| fault.is_some() && found.role < Role::Start);
        let goes_on = |size: Size| {
            [size.width(), size.cells()].contains(&run.len())
                && run.iter().all(|it| {
                    it.kind == Kind::Number && (size.cells()..4 * size.cells()).contains(&it.rank())
                })
        };
        if rows.live && self.latest.is_adjacent && size.is_some_and(goes_on) {
            let cause = format!(
                "these tiles go on with the board on line {}, which has been answered without them",
                self.latest.line
            );
            found.draft = Err((
                found.line,
                failure!(WrongSize, "{cause}: write a size line above it"; ", or give " + setting("size")),
            ));
            return false;
        }
        fault.is_some()
            && !is_grid
            && run.len() < 8
            && found.role < Role::Start
            && self.spoil(found.line, &run.row.text)
    }
}
