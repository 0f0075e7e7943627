//! The last stage of reading: gives each start its goal, by their labels or else by the rules for
//! two boards.

use std::io::Read;
use std::mem;

use super::cells::Rows;
use super::doubt::Doubt;
use super::finder::{Finder, Finding, Siting};
use super::label::Role;
use super::options::{ReadOptions, Reading};
use super::pairing::{Fault, KLOTSKI, Pair, check_pair};
use crate::model::board::ANY;
use crate::model::problem::goal_advice;
use crate::{Code, Failure, Goal, Message, Pieces, setting};

/// So many entries at the start of a text are looked at together, as far as they have arrived.
const OPENING: usize = 8;

/// What boards are that are not labelled as starts and goals.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Unlabelled {
    List,
    Pair,
    Unclear,
}

pub struct Joiner<R> {
    pub rows: Rows<R>,
    pub finder: Finder,
    /// Whether the caller takes only one board.
    pub is_single: bool,
    /// The latest goal, in a text whose first label is one.
    leading: Option<Finding>,
    /// How many boards have been taken, and the line and role of the latest if it got no goal.
    taken: usize,
    lone: Option<(u64, Role)>,
    /// It is `None` until the opening of the text has settled it.
    unlabelled: Option<Unlabelled>,
}

impl<R: Read> Joiner<R> {
    pub fn new(source: R) -> Self {
        let (rows, (finder, leading, taken, lone, unlabelled)) =
            (Rows::new(source), Default::default());
        Self { rows, finder, is_single: false, leading, taken, lone, unlabelled }
    }

    /// A joiner for any kind of puzzle.
    pub fn of_puzzles(source: R, options: &ReadOptions) -> Self {
        let mut joiner = Self::new(source);
        let finder = &mut joiner.finder;
        (finder.options, finder.preferred) = (options.clone(), options.usual_size());
        (finder.joins, finder.pieces) = (true, true);
        joiner
    }

    /// The next board's line, the board with the goal that the text gives it, and the notes.
    pub fn next(&mut self) -> Option<(u64, Result<Pair, Fault>, Vec<Message>)> {
        let mut start = self.take()?;
        while self.leads(&mut start) {
            self.finder.found[0].notes.splice(..0, mem::take(&mut start.notes));
            self.leading = Some(start);
            start = self.take()?;
        }
        let goal = if start.siting == Siting::Stray { Ok(None) } else { self.goal_of(&mut start) };
        let (line, notes) = (start.line, mem::take(&mut start.notes));
        Some((line, self.join(start, goal), notes))
    }

    /// Checks a start against its `goal`, or against that of the options.
    #[inline]
    fn join(&self, start: Finding, goal: Result<Option<Finding>, Fault>) -> Result<Pair, Fault> {
        let (line, given) = (start.line, self.finder.options.goal.as_ref());
        // A goal's name that stands in the place of a start has the fault of having no start.
        let goal = if start.named.is_some() { Ok(goal.map(|_| None)?) } else { goal };
        let (draft, goal) = (start.draft?, goal?);
        let is_open = self.finder.pieces && self.finder.options.pieces.is_none();
        let may_be_rigid = is_open && draft.flaw.is_some() && draft.pieces.looks_rigid();
        let advised = |(line, mut cause): Fault| {
            if may_be_rigid && matches!(cause.code, Code::RepeatedTile | Code::GoalMismatch) {
                let advice = "; for Klotski or Rush Hour, give " + setting("pieces").to("blocks");
                cause.message = cause.message.advice(advice + " or cars");
            }
            (line, cause)
        };
        let Some(goal) = goal else {
            if self.finder.is_free && (draft.has_room() || draft.pieces.is_lettered()) {
                return Ok((draft.pieces, None));
            }
            if draft.blank == Some(KLOTSKI) {
                return Ok((draft.pieces.with_pieces(Pieces::Blocks), None));
            }
            let start = draft.start(line, given.unwrap_or(&Goal::Standard));
            return start.map(|it| (it, None)).map_err(|(line, mut cause)| {
                if cause.code == Code::RepeatedTile && self.finder.pieces && given.is_none() {
                    cause.message = cause.message.without_advice().advice(goal_advice());
                }
                advised((line, cause))
            });
        };
        let of_goal = |(line, it): Fault| {
            (line, if it.code == Code::UnclearPair { it } else { it.after("the goal: ") })
        };
        let (goal, flaw) = match (goal.named, goal.draft) {
            (Some(it), _) if draft.pieces.as_board().is_some() => {
                (it.board(draft.pieces.size()).map_or(*it, Goal::from), None)
            }
            (Some(named), _) => (*named, None),
            (None, goal) => goal.map(|it| (Goal::from(it.pieces), it.flaw)).map_err(of_goal)?,
        };
        // Beside a whole board, a repeat in the other is a typing mistake.
        let is_partial = goal.written().is_some_and(|it| it.codes().contains(&ANY));
        match (draft.flaw, flaw) {
            (Some(typo), _) if goal.is_one_board() || draft.is_mixed && is_partial => {
                return Err(*typo);
            }
            (None, Some(typo)) if !is_partial && draft.pieces.check_goal(&goal).is_err() => {
                let cause = Failure::new(typo.1.code, typo.1.message.without_advice());
                return Err(of_goal((typo.0, cause)));
            }
            _ => check_pair(&draft.pieces, &goal, given).map_err(|it| advised((line, it)))?,
        }
        Ok((draft.pieces, Some(goal)))
    }

    /// The next entry of the finder, after a look at what follows it.
    #[inline]
    fn take(&mut self) -> Option<Finding> {
        self.next_role(true);
        let is_open = |it: &Finder| {
            let is_stray = it.found.back().is_some_and(|it| it.siting == Siting::Stray);
            it.found.len() < if self.taken == 0 || is_stray { OPENING } else { 2 }
        };
        while is_open(&self.finder) && self.finder.advance(&mut self.rows, false) {}
        if self.finder.has_ended && self.finder.count.is_some() {
            self.check_count();
        }
        if self.unlabelled.is_none() {
            self.judge_opening();
        }
        let next = self.finder.found.pop_front();
        next.inspect(|it| self.taken += usize::from(it.siting != Siting::Stray))
    }

    /// The role of the next entry, for which the reader `may_wait`.
    fn next_role(&mut self, may_wait: bool) -> Option<Role> {
        if self.finder.found.is_empty() {
            self.finder.advance(&mut self.rows, may_wait);
        }
        self.finder.found.front().map(|found| found.role)
    }

    /// Checks the number above the first board, which must count the boards or the pairs.
    #[cold]
    fn check_count(&mut self) {
        let Finder { count, total, found, opening, .. } = &mut self.finder;
        let Some((count, (line, cause))) = count.take() else { return };
        let has_goals = opening.iter().any(|it| it.role >= Role::End);
        if count != *total && !(has_goals && 2 * count == *total) {
            let boards = super::counted(*total, "board");
            let more = format!("; nor is the {count} a count, since the text has {boards}");
            let fault = Err((line, Failure::new(cause.code, cause.message + more)));
            match found.front_mut().filter(|_| self.taken == 0) {
                Some(first) => first.draft = fault,
                None => found.push_back(Finding::new(line, Role::Unlabelled, fault)),
            }
        }
        self.unlabelled.get_or_insert(Unlabelled::List);
    }

    /// Settles what unlabelled boards are, as soon as enough of the text is known.
    #[cold]
    fn judge_opening(&mut self) {
        let is_told = self.finder.is_told() || !self.finder.joins;
        let Finder { options, found, opening, total, has_ended, .. } = &mut self.finder;
        let is_labelled = |one: Role, other: Role| {
            (one == Role::Goal) != (other == Role::Goal)
                || one.min(other) == Role::Start && one != other
        };
        let goal = options.goal.as_ref().unwrap_or(&Goal::Standard);
        let verdict = match &opening[..] {
            [one, other, ..] if is_told || is_labelled(one.role, other.role) => None,
            [one, other] if *has_ended => of_two(one, other, goal),
            [a, b, c, d] => alternate([a, b, c, d]).then_some(Unlabelled::Unclear),
            _ if *has_ended => None,
            _ => return,
        };
        self.unlabelled = verdict.filter(|_| self.taken == 0).or(Some(Unlabelled::List));
        match verdict {
            None => {}
            Some(Unlabelled::List) => found.iter_mut().for_each(|it| it.role = Role::Unlabelled),
            Some(_) if self.taken > 0 => {
                let (first, line) = (opening[0].line, opening[1].line);
                found.retain(|it| *total > 2 && it.line > line);
                let doubt = Doubt::Answered(first).at(line);
                found.push_front(Finding::new(line, Role::Board, Err(doubt)));
            }
            Some(verdict) => {
                let is_pair = verdict == Unlabelled::Pair;
                found.retain(|it| {
                    it.siting != Siting::Stray || is_pair && it.line > opening[1].line
                });
                let roles = found.iter_mut().zip([Role::Start, Role::Goal]);
                roles.filter(|_| is_pair).for_each(|(it, role)| it.role = role);
            }
        }
    }

    /// Whether `found` is a goal that comes before its starts. A goal that stands alone becomes a
    /// board to solve, and words that only speak of a goal cast doubt on the boards after them.
    #[inline]
    fn leads(&mut self, found: &mut Finding) -> bool {
        let is_first = self.taken == 1 && self.unlabelled != Some(Unlabelled::Unclear);
        if found.role < Role::End || !is_first && self.leading.is_none() {
            return false;
        }
        let (role, pairs) = (found.role, self.finder.options.has(Reading::Pairs));
        let next = self.next_role(role == Role::Goal);
        let is_goal =
            role == Role::Goal || next == Some(Role::Start) || role == Role::Mention && pairs;
        let is_given = self.finder.options.goal.is_some();
        let is_name = role == Role::End || found.siting == Siting::Entry || is_given;
        match next {
            None if is_first && found.named.is_none() && !pairs => {
                let note =
                    format!("line {}: read as a board to solve, since it has no start", found.line);
                found.notes.extend((role == Role::Goal && !self.is_single).then(|| note.into()));
                found.role = Role::Unlabelled;
            }
            None | Some(Role::Goal) if role == Role::Goal => self.leading = Some(found.clone()),
            None | Some(Role::Goal) => {}
            Some(_) if is_goal || is_name => return is_goal,
            Some(_) => {
                found.draft = Err(Doubt::Mention.at(found.line));
                return true;
            }
        }
        false
    }

    /// The goal that the text gives `start`, if any.
    #[inline]
    fn goal_of(&mut self, start: &mut Finding) -> Result<Option<Finding>, Fault> {
        let (line, role, before) = (start.line, start.role, self.lone.take());
        let (pairs, is_given) =
            (self.finder.options.has(Reading::Pairs), self.finder.options.goal.is_some());
        if role == Role::Goal {
            let advice = ", or give " + setting("read").to(Reading::List) + " to solve it";
            let lone = failure!(Unpaired, "a goal without a start: write \"Start:\" before its start"; advice);
            return Err(before.map_or((line, lone), |(first, _)| Doubt::Answered(first).at(line)));
        } else if self.leading.is_some() {
            return Ok(self.leading.clone());
        } else if self.unlabelled == Some(Unlabelled::Unclear) && start.draft.is_ok() {
            let second = std::iter::from_fn(|| self.take()).find(|it| it.siting != Siting::Stray);
            start.notes.clear();
            let (second, is_single) = (second.map_or(line, |it| it.line), self.is_single);
            return Err(Doubt::Pair { line: second, is_single }.at(line));
        }
        let next = self.next_role(pairs || role == Role::Start).unwrap_or(Role::Start);
        if next == Role::Goal || role == Role::Start && next > role || pairs && next != Role::Start
        {
            let Some(mut goal) = self.finder.found.pop_front() else { return Ok(None) };
            self.taken += 1;
            start.notes.append(&mut goal.notes);
            let is_shared =
                !is_given && before.is_some_and(|it| role != Role::Start || it.1 == role);
            return if is_shared { Err(Doubt::SharedGoal.at(goal.line)) } else { Ok(Some(goal)) };
        } else if pairs {
            return Err((line, failure!(Unpaired, "this start has no goal after it")));
        }
        let is_entry = start.siting == Siting::Entry;
        let later = self.finder.found.iter().take(OPENING).map(|it| it.role);
        let mut later = later.filter(|&it| it > role.max(Role::Board));
        let doubt = match (later.next(), later.next()) {
            (Some(Role::Goal), _) if !is_given => Some(Doubt::SharedGoal),
            (Some(Role::Start), Some(Role::Goal)) if !start.title.is_empty() && !is_entry => {
                Some(Doubt::Example)
            }
            _ => (role == Role::Mention && !is_entry && !is_given).then_some(Doubt::Mention),
        };
        self.lone = (start.draft.is_ok() && (doubt.is_none() || role != Role::Start))
            .then_some((line, role));
        doubt.map_or(Ok(None), |doubt| Err(doubt.at(line)))
    }
}

fn have_same_pieces(one: &Finding, other: &Finding) -> bool {
    let sorted = |it: &Finding| {
        let pieces = &it.draft.as_ref().ok()?.pieces;
        let mut codes = pieces.codes().to_vec();
        codes.sort_unstable();
        Some((pieces.size(), codes))
    };
    one.draft.is_ok() && sorted(one) == sorted(other)
}

/// Whether the `first` is Klotski's board, and the `second` shows only some of its blocks, as a goal does.
fn names_some_blocks(first: &Finding, second: &Finding) -> bool {
    let (Ok(start), Ok(end)) = (&first.draft, &second.draft) else { return false };
    let blocks = || start.pieces.clone().with_pieces(Pieces::Blocks);
    start.blank == Some(KLOTSKI)
        && !have_same_pieces(first, second)
        && blocks().check_goal(&Goal::Arrangement(end.pieces.clone())).is_ok()
}

/// What two boards are that stand alone in a text. The first rule that applies decides, and `goal`
/// is the goal in force.
fn of_two(first: &Finding, second: &Finding, goal: &Goal) -> Option<Unlabelled> {
    let end = &first.draft.as_ref().and(second.draft.as_ref()).ok()?.pieces;
    let is_named = |goal: &Goal| match goal.written() {
        Some(pieces) => pieces.codes() == end.codes(),
        None => goal.board(end.size()).is_ok_and(|it| it.tiles() == end.codes()),
    };
    let (sitings, may_be_goal) =
        ([first.siting, second.siting], first.role < Role::End && second.role != Role::Start);
    let is_listed = matches!(sitings, [_, Siting::Item(_)] | [Siting::Entry, Siting::Entry])
        || !second.title.is_empty() && first.title.ends_with(&second.title)
        || [first.role, second.role] == [Role::Start; 2];
    let is_famous = end.size().cells() > 8
        && [Goal::Standard, Goal::BlankFirst, Goal::Snail].iter().any(is_named);
    Some(match sitings == [Siting::BareLine; 2] {
        _ if !is_listed && names_some_blocks(first, second) => Unlabelled::Unclear,
        _ if is_listed || !have_same_pieces(first, second) => Unlabelled::List,
        _ if may_be_goal && second.role == Role::Mention => Unlabelled::Pair,
        true if is_named(goal) => Unlabelled::List,
        _ if may_be_goal && is_famous => Unlabelled::Pair,
        true => Unlabelled::List,
        false => Unlabelled::Unclear,
    })
}

/// Whether four boards take turns in their titles or their places, as starts and goals would.
fn alternate([first, second, third, fourth]: [&Finding; 4]) -> bool {
    let place =
        |it: &Finding| Some(it.siting).filter(|it| matches!(it, Siting::Item(_) | Siting::Beside));
    let is_alike =
        |one: &Finding, other: &Finding| one.title == other.title && place(one) == place(other);
    let take_turns =
        is_alike(second, fourth) && !is_alike(second, third) && !is_alike(first, second);
    let is_whole = third.draft.as_ref().is_ok_and(|it| it.flaw.is_none());
    let are_pairs =
        have_same_pieces(first, second) && (have_same_pieces(third, fourth) || is_whole);
    take_turns && second.siting != Siting::Entry && are_pairs
}
