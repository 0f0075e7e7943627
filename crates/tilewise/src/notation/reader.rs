//! The public reader: boards one by one, each joined with its goal.

use std::io::Read;
use std::{iter, mem};

use super::doubt::{self, Doubt, Two};
use super::finder::{Finder, Found};
use super::label::Role;
use super::pairing::{Draft, Pair, ordinary, suggest_goal};
use super::replay::follow;
use super::row::Row;
use super::rows::Rows;
use super::tiles::Fault;
use super::token::Kind;
use super::{Arrival, Notation, counted, plain};
use crate::board::{ANY, check_size};
use crate::choice::choice;
use crate::{Arrangement, Board, Code, Error, Failure, Goal, Message, Size, setting};

/// So many entries at the start of a text are looked at together, as far as they have arrived.
const OPENING: usize = 8;

choice! {
    /// What a text cannot show about its boards, for [`Reader::read`].
    Reading, "way to read":
    /// Boards come in twos: a start, then its goal.
    Pairs = "pairs",
    /// Boards and goals are written column by column.
    Columns = "columns",
    /// Each line is a scramble: moves from the goal.
    Moves = "moves",
    /// One board a line: integers, with or without `/` between rows. Nothing is skipped or guessed.
    Strict = "strict",
    /// Every board is one to solve, whatever stands round it.
    List = "list",
}

/// A board from a [`Reader`], or the reason why the text in its place is none.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line where the board starts, from 1.
    pub line: u64,
    /// The line that an error is about, which in a grid may be a later one.
    pub error_line: u64,
    /// [`Error::Input`] for a malformed board, and [`Error::System`] if reading failed.
    pub board: Result<Board, Error>,
    /// The goal that the text gives this board, for a reader that [joins](Reader::join_goals) them.
    pub goal: Option<Goal>,
    /// What the reader left out on its way here, such as a title, as sentences for the user.
    pub notes: Vec<String>,
}

/// An [`Entry`] that a front end can word: its line, its boards or its fault, and its notes.
pub type Next = (u64, Result<Pair, Fault>, Vec<Message>);

/// Reads boards from a stream of text, in whichever layout it has, in constant memory.
///
/// A malformed board gives an entry with an error, and the boards after it are still read. A text
/// without any board gives one error.
///
/// ```
/// use tilewise::Reader;
///
/// let text = "start,length\n\"[1, 2, 0, 3]\",1\n\"[1, 1, 0, 3]\",2\n";
/// let entries: Vec<_> = Reader::new(text.as_bytes()).collect();
/// assert_eq!(entries[0].board, "1 2/0 3".parse());
/// assert_eq!((entries[1].line, entries[1].board.is_err()), (3, true));
/// ```
pub struct Reader<R> {
    rows: Rows<R>,
    pub(super) finder: Finder,
    ways: Vec<Reading>,
    notation: Option<Notation>,
    /// Whether the caller takes one board, so that a goal may stand alone.
    pub(super) is_single: bool,
    /// The latest goal, in a text whose first label is one.
    leading: Option<Result<Written, Fault>>,
    /// How many boards have been taken, and the line and role of the latest if it got no goal.
    taken: usize,
    lone: Option<(u64, Role)>,
    /// What unlabelled boards are, once the opening of the text has settled that.
    unlabelled: Option<Two>,
}

/// A goal, and what is wrong with it unless its start has the same pieces.
type Written = (Goal, Option<Box<Fault>>);

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: R) -> Self {
        let (rows, (finder, ways, notation, is_single)) = (Rows::new(source), Default::default());
        let (leading, taken, lone, unlabelled) = Default::default();
        Self { rows, finder, ways, notation, is_single, leading, taken, lone, unlabelled }
    }

    /// The size of every board. It shapes those that show no rows; any other size is an error.
    #[must_use]
    pub fn size(mut self, size: Option<Size>) -> Self {
        self.finder.settings.shape.required = size;
        self
    }

    /// The size of those boards that show no rows and have this many cells, such as the goal's.
    #[must_use]
    pub fn preferred_size(mut self, size: Option<Size>) -> Self {
        self.finder.settings.shape.preferred = size;
        self
    }

    /// For a terminal or a pipe, whose writer may wait for each answer: gives a board as soon as
    /// it is complete, where a file would be read a line further to see that it ends there.
    #[must_use]
    pub fn live(mut self, live: bool) -> Self {
        self.rows.live = live;
        self
    }

    /// Makes one entry of a start and the goal that the text gives it. With a `goal` here too, a
    /// pair that has another is an error, and scrambles start from this one.
    #[must_use]
    pub fn join_goals(mut self, goal: Option<Goal>) -> Self {
        (self.finder.settings.joins, self.finder.settings.goal) = (true, goal);
        self
    }

    /// Reads in these ways, and scrambles in `notation`: without one, as [`Board::verify`] does.
    #[must_use]
    pub fn read(mut self, ways: &[Reading], notation: Option<Notation>) -> Self {
        let settings = &mut self.finder.settings;
        [settings.pairs, settings.list, settings.shape.by_columns] =
            [Reading::Pairs, Reading::List, Reading::Columns].map(|way| ways.contains(&way));
        Self { ways: ways.into(), notation, ..self }
    }

    /// Finds one more entry, if there is one and the reader `may_wait` for it or it has arrived.
    #[inline]
    fn advance(&mut self, may_wait: bool) -> bool {
        let [is_strict, is_moves] =
            [Reading::Strict, Reading::Moves].map(|it| self.ways.contains(&it));
        if !is_strict && !is_moves {
            return self.finder.advance(&mut self.rows, may_wait);
        }
        self.rows.may_wait = may_wait;
        let is_text =
            |it: &Row| !is_moves || it.fault.is_some() || !uncommented(&it.text).is_empty();
        let Some(row) = iter::from_fn(|| self.rows.line(true)).find(is_text) else { return false };
        let scramble = |goal| follow(&goal, row.text.as_bytes(), self.notation, drop);
        let board = match &row.fault {
            Some(fault) => Err(fault.clone()),
            None if is_moves => origin(self).and_then(scramble),
            None => plain::strict(&row.text, self.finder.shape()).and_then(|it| {
                match self.finder.settings.pieces || it.as_board().is_some() {
                    true => Ok(it),
                    false => Board::checked(it.size(), it.codes().into()).map(Arrangement::from),
                }
            }),
        };
        self.unlabelled = Some(Two::List);
        let draft = board.map(Draft::from).map_err(|cause| (row.line, cause));
        self.finder.push(Found::new(row.line, Role::Unlabelled, draft));
        true
    }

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
    fn alone(&self, line: u64, draft: Draft) -> Result<Pair, Fault> {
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
    fn lead(&mut self, mut found: Found) -> Result<(), Found> {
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
            return Ok(());
        } else if found.role == Role::Goal {
            self.leading = Some(written(found.clone()));
        }
        Err(found)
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
            Role::Mention if !start.around.is_entry && !is_given => {
                Err((line, Doubt::Mention.into()))
            }
            _ => Ok(None),
        }
    }
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn written(goal: Found) -> Result<Written, Fault> {
    match goal.named {
        Some(named) => Ok((*named, None)),
        None => goal.draft.map(|draft| (draft.pieces.into(), draft.flaw)),
    }
}

/// Makes `reader` one for a pipe. It is [live](Reader::live), but waits for the line after a small
/// grid, and looks ahead for as long as `arrival` says that this takes no waiting.
pub fn from_pipe<R: Read>(mut reader: Reader<R>, arrival: Option<Arrival>) -> Reader<R> {
    (reader.rows.lines.is_pipe, reader.rows.lines.arrival) = (true, arrival);
    reader.live(true)
}

/// The next board, with the goal that the text gives it.
pub fn read_next(reader: &mut Reader<impl Read>) -> Option<Next> {
    let mut start = reader.take()?;
    while start.role >= Role::End
        && (reader.taken == 1 && reader.unlabelled != Some(Two::Unclear)
            || reader.leading.is_some())
    {
        match reader.lead(start) {
            Ok(()) => start = reader.take()?,
            Err(found) => {
                start = found;
                break;
            }
        }
    }
    let goal = if start.is_stray { Ok(None) } else { reader.goal_of(&mut start) };
    let Found { line, draft, named, notes, .. } = start;
    let pair = match (draft, goal) {
        (Ok(draft), Ok(None)) => reader.alone(line, draft),
        (Ok(draft), Ok(Some(goal))) => draft.with(line, goal, reader.finder.settings.goal.as_ref()),
        (Err(fault), _) if named.is_none() => Err(fault),
        (_, Err(fault)) | (Err(fault), _) => Err(fault),
    };
    Some((line, pair, notes))
}

/// The board that the scrambles of `reader` start from.
pub(super) fn origin(reader: &Reader<impl Read>) -> Result<Arrangement, Failure> {
    let goal = reader.finder.settings.goal.as_ref().unwrap_or(&Goal::Standard);
    let cause = match (goal.written(), reader.finder.settings.shape.required) {
        _ if reader.ways.iter().any(|it| !matches!(it, Reading::Moves | Reading::List)) => {
            " goes with no other".into()
        }
        (Some(goal), _) if goal.codes().contains(&ANY) => " needs a goal without ?".into(),
        (Some(goal), size) => {
            check_size(size.unwrap_or(goal.size()), goal.size())?;
            return Ok(goal.into_owned());
        }
        (None, Some(size)) => {
            return Ok(goal.fitted(size).or_else(|_| Goal::Standard.fitted(size))?.into());
        }
        _ => " needs " + setting("size") + " or a written goal",
    };
    Err(Failure::new(Code::BadOption, setting("read").to(Reading::Moves) + cause))
}

/// Reads a line that holds a single number, as contests put before their boards.
pub fn read_count(reader: &mut Reader<impl Read>) -> Result<usize, Failure> {
    let first = reader.rows.written(0, true);
    reader.rows.ahead.drain(..first.as_ref().map_or(0, |it| it.0 + 1));
    let row = first.map(|it| it.1.row).unwrap_or_default();
    match (row.fault.clone(), &row.tokens[..]) {
        (Some(fault), _) => Err(fault),
        (_, [count]) if count.kind == Kind::Number => Ok(count.value as usize),
        _ => Err(failure!(Malformed, "the input must start with the number of cases, alone")),
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (line, pair, notes) = read_next(self)?;
        let boards = |pair| ordinary(pair, "a Reader").map_err(|cause| (line, cause));
        let (error_line, board, goal) = match pair.and_then(boards) {
            Ok((board, goal)) => (line, Ok(board), goal.map(Goal::from)),
            Err((error_line, cause)) => (error_line, Err(cause.into()), None),
        };
        let notes = notes.iter().map(Message::to_string).collect();
        Some(Entry { line, error_line, board, goal, notes })
    }
}
