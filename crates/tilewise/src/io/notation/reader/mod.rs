//! The public reader: boards one by one, each joined with its goal.

mod joining;

use std::io::Read;
use std::iter;
use std::marker::PhantomData;

pub(super) use joining::read_next;

use super::doubt::Two;
use super::finder::{Finder, Found};
use super::label::Role;
use super::pairing::{Draft, Pair, ordinary};
use super::replay::follow;
use super::row::Row;
use super::rows::Rows;
use super::tiles::Fault;
use super::token::Kind;
use super::{Arrival, Notation, ReadOptions, plain};
use crate::model::choice::choice;
use crate::{Arrangement, Board, Error, Failure, Goal, Message, Size};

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
pub struct Entry<B = Board, E = Error, N = String> {
    /// The line where the board starts, from 1.
    pub line: u64,
    /// The line that an error is about, which in a grid may be a later one.
    pub error_line: u64,
    /// [`Error::Input`] for a malformed board, and [`Error::System`] if reading failed.
    pub board: Result<B, E>,
    /// The goal that the text gives this board, for a reader that [joins](Reader::join_goals) them.
    pub goal: Option<Goal>,
    /// What the reader left out on its way here, such as a title, as sentences for the user.
    pub notes: Vec<N>,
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
pub struct Reader<R, B = Board> {
    kind: PhantomData<B>,
    /// Whether numbers beside a single board are an error.
    pub(super) is_alone: bool,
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
        Self::open(source)
    }
}

impl<R: Read> Reader<R, Arrangement> {
    /// A reader of any kind of puzzle, which joins starts with their goals.
    pub fn puzzles(source: R, options: &ReadOptions) -> Self {
        let mut reader = Self::open(source).size(options.size).preferred_size(options.usual_size());
        reader.finder.settings.pieces = true;
        reader.join_goals(options.goal.clone()).read(&options.ways, options.notation)
    }

    /// Takes repeated pieces and `?` without a goal that has them too, since the text may be a goal.
    #[must_use]
    pub fn any_pieces(mut self) -> Self {
        self.finder.settings.is_free = true;
        self
    }
}

impl<R: Read, B> Reader<R, B> {
    /// For a pipe. The reader is [live](Reader::live), but waits for the line after a small grid,
    /// and looks ahead for as long as `arrival` says that this takes no waiting.
    #[must_use]
    pub fn pipe(mut self, arrival: Option<Arrival>) -> Self {
        (self.rows.lines.is_pipe, self.rows.lines.arrival) = (true, arrival);
        self.live(true)
    }

    /// Makes it an error if an index or a length stands beside the [single](Reader::single) board.
    #[must_use]
    pub fn alone(self, is_alone: bool) -> Self {
        Self { is_alone, ..self }
    }

    /// The one board that the text holds, with its goal, and the notes on what was left out.
    pub fn single(self) -> Result<(Pair, Vec<Message>), Failure> {
        super::single::read_single(self)
    }

    /// Reads a line that holds a single number, as contests put before their boards.
    pub fn case_count(&mut self) -> Result<usize, Failure> {
        read_count(self)
    }

    pub(super) fn open(source: R) -> Self {
        let (kind, is_alone) = Default::default();
        let (rows, (finder, ways, notation, is_single)) = (Rows::new(source), Default::default());
        let (leading, taken, lone, unlabelled) = Default::default();
        Self {
            kind,
            is_alone,
            rows,
            finder,
            ways,
            notation,
            is_single,
            leading,
            taken,
            lone,
            unlabelled,
        }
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
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

fn origin<B>(reader: &Reader<impl Read, B>) -> Result<Arrangement, Failure> {
    let (settings, ways) = (&reader.finder.settings, reader.ways.clone());
    ReadOptions { size: settings.shape.required, goal: settings.goal.clone(), ways, notation: None }
        .origin()
}

/// Reads a line that holds a single number, as contests put before their boards.
fn read_count<B>(reader: &mut Reader<impl Read, B>) -> Result<usize, Failure> {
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

impl<R: Read> Iterator for Reader<R, Arrangement> {
    type Item = Entry<Arrangement, Failure, Message>;

    fn next(&mut self) -> Option<Self::Item> {
        let (line, pair, notes) = read_next(self)?;
        let (error_line, board, goal) = match pair {
            Ok((board, goal)) => (line, Ok(board), goal),
            Err((error_line, cause)) => (error_line, Err(cause), None),
        };
        Some(Entry { line, error_line, board, goal, notes })
    }
}
