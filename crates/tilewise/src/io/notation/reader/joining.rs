//! Gives each start its goal, by their labels or else by the rule for doubts.

use std::io::Read;
use std::{iter, mem};

use super::{Next, Reader, Reading, Written};
use crate::io::notation::counted;
use crate::io::notation::doubt::{self, Doubt, Two};
use crate::io::notation::finder::{Finder, Found};
use crate::io::notation::label::Role;
use crate::io::notation::pairing::{Draft, Pair, suggest_goal};
use crate::io::notation::tiles::Fault;
use crate::{Code, Failure, Goal, setting};

/// So many entries at the start of a text are looked at together, as far as they have arrived.
const OPENING: usize = 8;

/// The next board, with the goal that the text gives it.
pub fn read_next<B>(reader: &mut Reader<impl Read, B>) -> Option<Next> {
    let mut start = reader.take()?;
    while start.role >= Role::End
        && (reader.taken == 1 && reader.unlabelled != Some(Two::Unclear)
            || reader.leading.is_some())
    {
        match reader.lead(start) {
            None => start = reader.take()?,
            Some(found) => {
                start = found;
                break;
            }
        }
    }
    let goal = if start.is_stray { Ok(None) } else { reader.goal_of(&mut start) };
    let Found { line, draft, named, notes, .. } = start;
    let pair = match (draft, goal) {
        (Ok(draft), Ok(None)) => reader.lone_start(line, draft),
        (Ok(draft), Ok(Some(goal))) => draft.with(line, goal, reader.finder.settings.goal.as_ref()),
        (Err(fault), _) if named.is_none() => Err(fault),
        (_, Err(fault)) | (Err(fault), _) => Err(fault),
    };
    Some((line, pair, notes))
}

impl<R: Read, B> Reader<R, B> {
    /// Applies the rule for doubts to the opening of the text, as soon as enough of it is known.
    #[cold]
    fn judge_opening(&mut self) {
        let Finder { settings, found, opening, total, has_ended, .. } = &mut self.finder;
        let is_labelled = match &opening[..] {
            [first, second, ..] => match (first.role, second.role) {
                (Role::Goal, Role::Goal) => false,
                (Role::Goal, _) | (_, Role::Goal) => true,
                (one, other) => one.min(other) == Role::Start && one.max(other) > Role::Start,
            },
            _ => false,
        };
        let two = match &opening[..] {
            _ if is_labelled || !settings.joins || settings.pairs || settings.list => None,
            [first, second] if *has_ended => Some(doubt::of_two(
                first,
                second,
                settings.goal.as_ref().unwrap_or(&Goal::Standard),
            )),
            four if let Ok(four) = four.try_into() => {
                doubt::alternate(four).then_some(Two::Unclear)
            }
            _ if *has_ended => None,
            _ => return,
        };
        self.unlabelled = Some(two.unwrap_or(Two::List));
        match two {
            None => {}
            Some(Two::List) if opening.iter().any(|it| it.draft.is_err()) => {}
            Some(Two::List) => found.iter_mut().for_each(|it| it.role = Role::Unlabelled),
            Some(_) if self.taken > 0 => {
                let (first, line) = (opening[0].line, opening[1].line);
                found.retain(|it| *total > 2 && it.line > line);
                found.push_front(Found::new(
                    line,
                    Role::Board,
                    Err((line, Doubt::Answered(first).into())),
                ));
            }
            Some(two) => {
                found.retain(|it| !it.is_stray || two == Two::Pair && it.line > opening[1].line);
                let roles = found.iter_mut().zip([Role::Start, Role::Goal]);
                roles.filter(|_| two == Two::Pair).for_each(|(it, role)| it.role = role);
            }
        }
    }

    /// Makes a fault of the number above the first board, if it has turned out to count nothing.
    #[cold]
    fn check_count(&mut self) {
        let (total, found) = (self.finder.total, &mut self.finder.found);
        let Some((count, (line, cause))) = self.finder.count.take() else { return };
        let has_goals = self.finder.opening.iter().any(|it| it.role >= Role::End);
        if count != total && !(has_goals && 2 * count == total) {
            let more = format!(
                "; nor is the {count} a count, since the text has {}",
                counted(total, "board")
            );
            let fault = Err((line, Failure { message: cause.message + more, ..cause }));
            match found.front_mut().filter(|_| self.taken == 0) {
                Some(first) => first.draft = fault,
                None => found.push_back(Found::new(line, Role::Unlabelled, fault)),
            }
            self.finder.opening.truncate(1);
        }
    }

    /// The next entry of the finder, after a look at what follows it.
    #[inline]
    fn take(&mut self) -> Option<Found> {
        if self.finder.found.is_empty() {
            self.advance(true);
        }
        let wanted = if self.taken == 0 { OPENING } else { 2 };
        let is_open = |found: &Finder| {
            found.found.len()
                < if found.found.back().is_some_and(|it| it.is_stray) { OPENING } else { wanted }
        };
        while is_open(&self.finder) && self.advance(false) {}
        if self.finder.has_ended && self.finder.count.is_some() {
            self.check_count();
        }
        if self.unlabelled.is_none() {
            self.judge_opening();
        }
        let found = self.finder.found.pop_front()?;
        self.taken += usize::from(!found.is_stray);
        Some(found)
    }

    /// The role of the next entry, for which the reader `may_wait`.
    fn next_role(&mut self, may_wait: bool) -> Option<Role> {
        if self.finder.found.is_empty() {
            self.advance(may_wait);
        }
        self.finder.found.front().map(|found| found.role)
    }

    /// `found` as a start that brings no goal.
    #[inline]
    fn lone_start(&self, line: u64, draft: Draft) -> Result<Pair, Fault> {
        let settings = &self.finder.settings;
        if settings.is_free && (draft.has_room() || draft.pieces.is_lettered()) {
            return Ok((draft.pieces, None));
        }
        let pair = draft.alone(line, settings.goal.as_ref().unwrap_or(&Goal::Standard));
        let is_goal_lacking = settings.pieces && settings.goal.is_none();
        pair.map_err(|fault| if is_goal_lacking { suggest_goal(fault) } else { fault })
    }

    /// Takes `found`, which is labelled as a goal and comes before its starts, as the goal of the
    /// boards after it. It comes back if there are none, or if its label is no more than a name.
    fn lead(&mut self, mut found: Found) -> Option<Found> {
        let next = self.next_role(found.role == Role::Goal);
        let is_goal = found.role == Role::Goal
            || next == Some(Role::Start)
            || found.role == Role::Mention && self.finder.settings.pairs;
        let is_name =
            found.role == Role::End || found.around.is_entry || self.finder.settings.goal.is_some();
        if next.is_none() && self.taken == 1 && found.named.is_none() && !self.finder.settings.pairs
        {
            let note =
                format!("line {}: read as a board to solve, since it has no start", found.line);
            found.notes.extend((!self.is_single && found.role == Role::Goal).then(|| note.into()));
            found.role = Role::Unlabelled;
        } else if next.is_some_and(|next| next != Role::Goal) && (is_goal || !is_name) {
            self.finder.found[0].notes.splice(..0, mem::take(&mut found.notes));
            self.leading = Some(if is_goal {
                written(found)
            } else {
                Err((found.line, Doubt::Mention.into()))
            });
            return None;
        } else if found.role == Role::Goal {
            self.leading = Some(written(found.clone()));
        }
        Some(found)
    }

    /// The goal that the text gives the start on `line`, if any.
    fn goal_of(&mut self, start: &mut Found) -> Result<Option<Written>, Fault> {
        let (line, role, pairs) = (start.line, start.role, self.finder.settings.pairs);
        let before = self.lone.take();
        let of_goal = |(line, cause): Fault| {
            (line, if cause.code == Code::UnclearPair { cause } else { cause.after("the goal: ") })
        };
        if role == Role::Goal {
            let advice = ", or give " + setting("read").to(Reading::List) + " to solve it";
            let lone = || failure!(Unpaired, "a goal without a start: write \"Start:\" before its start"; advice);
            return Err((
                line,
                before.map_or_else(lone, |(first, _)| Doubt::Answered(first).into()),
            ));
        } else if let Some(goal) = self.leading.clone() {
            return goal.map(Some).map_err(of_goal);
        } else if self.unlabelled == Some(Two::Unclear) && start.draft.is_ok() {
            let second =
                iter::from_fn(|| self.take()).find(|it| !it.is_stray).map_or(line, |it| it.line);
            start.notes.clear();
            return Err((line, Doubt::Pair { line: second, is_single: self.is_single }.into()));
        }
        let next = self.next_role(pairs || role == Role::Start).unwrap_or(Role::Start);
        let is_given = self.finder.settings.goal.is_some();
        if next == Role::Goal || role == Role::Start && next > role || pairs && next != Role::Start
        {
            let mut goal = self.finder.found.pop_front().ok_or((line, Doubt::SharedGoal.into()))?;
            self.taken += 1;
            start.notes.append(&mut goal.notes);
            let is_shared = before.is_some_and(|(_, other)| role != Role::Start || other == role)
                && !is_given
                && !pairs;
            return if is_shared {
                Err((goal.line, Doubt::SharedGoal.into()))
            } else {
                written(goal).map(Some).map_err(of_goal)
            };
        } else if pairs {
            return Err((line, failure!(Unpaired, "this start has no goal after it")));
        }
        let has_words = !start.around.title.is_empty() && !start.around.is_entry;
        self.lone = start.draft.is_ok().then_some((line, role));
        let mut later = self
            .finder
            .found
            .iter()
            .map(|it| it.role)
            .filter(|&it| it > Role::Board && (it, role) != (Role::Start, Role::Start));
        match role {
            _ if later.next() == Some(Role::Goal) && !is_given => {
                self.lone.take_if(|_| role == Role::Start && next == role);
                Err((line, Doubt::SharedGoal.into()))
            }
            Role::Unlabelled | Role::Board
                if has_words && next == Role::Start && later.next() == Some(Role::Goal) =>
            {
                Err((line, Doubt::Example.into()))
            }
            Role::Mention if !start.around.is_entry && !is_given => {
                Err((line, Doubt::Mention.into()))
            }
            _ => Ok(None),
        }
    }
}

fn written(goal: Found) -> Result<Written, Fault> {
    match goal.named {
        Some(named) => Ok((*named, None)),
        None => goal.draft.map(|draft| (draft.pieces.into(), draft.flaw)),
    }
}
