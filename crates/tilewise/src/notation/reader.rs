//! The public reader: boards one by one, each joined with its goal.

use std::io::Read;
use std::{iter, mem};

use super::blocks::{Block, Blocks};
use super::list::Part;
use super::pairing::{Draft, Pair, ordinary, suggest_goal};
use super::replay::follow;
use super::row::{Role, Row};
use super::rows::Rows;
use super::shape::Shape;
use super::tiles::Fault;
use super::token::{Kind, mark};
use super::{Notation, plain};
use crate::board::{ANY, check_size};
use crate::choice::choice;
use crate::{Arrangement, Board, Code, Error, Failure, Goal, Message, Size, setting};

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
pub type Found = (u64, Result<Pair, Fault>, Vec<Message>);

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
    pub(super) rows: Rows<R>,
    pub(super) blocks: Blocks,
    /// Those that the caller gives.
    sizes: Shape,
    ways: Vec<Reading>,
    notation: Option<Notation>,
    /// The goal that the caller gives.
    given: Option<Goal>,
    /// The latest goal, in a text whose first label is one.
    leading: Option<Result<Draft, Fault>>,
    /// A board that was read to see whether it is a goal.
    ahead: Option<Block>,
    /// How many entries there have been, and the size of the latest if it has no goal of its own.
    passed: (u64, Option<Size>),
    /// Whether a labelled start has had no goal, and none has had one since.
    has_lone_start: bool,
    /// Whether a goal may stand alone, as where a single board is read.
    pub(super) takes_goal: bool,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: R) -> Self {
        let (rows, (sizes, given, leading)) = (Rows::new(source), Default::default());
        let (blocks, ways, notation, ahead, takes_goal) = Default::default();
        let (passed, has_lone_start) = Default::default();
        Self {
            rows,
            blocks,
            sizes,
            ways,
            notation,
            given,
            leading,
            ahead,
            passed,
            has_lone_start,
            takes_goal,
        }
    }

    /// The size of every board. It shapes those that show no rows; any other size is an error.
    #[must_use]
    pub fn size(self, size: Option<Size>) -> Self {
        Self { sizes: Shape { required: size, ..self.sizes }, ..self }
    }

    /// The size of those boards that show no rows and have this many cells, such as the goal's.
    #[must_use]
    pub fn preferred_size(self, size: Option<Size>) -> Self {
        Self { sizes: Shape { preferred: size, ..self.sizes }, ..self }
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
        self.blocks.boards.goal = goal.clone().unwrap_or_default();
        (self.rows.labels, self.given) = (true, goal);
        self
    }

    /// Reads in these ways, and scrambles in `notation`: without one, as [`Board::verify`] does.
    #[must_use]
    pub fn read(mut self, ways: &[Reading], notation: Option<Notation>) -> Self {
        self.blocks.boards.pairs = ways.contains(&Reading::Pairs);
        self.blocks.boards.shape.by_columns = ways.contains(&Reading::Columns);
        Self { ways: ways.into(), notation, ..self }
    }

    /// The next board. A `partner` of this size, the other board of its pair, may settle its shape.
    fn block(&mut self, partner: Option<Size>) -> Option<Block> {
        let shape = &mut self.blocks.boards.shape;
        let written = |size: Size| if shape.by_columns { size.transposed() } else { size };
        shape.required = self.sizes.required.map(written);
        shape.preferred = partner.or(self.sizes.preferred).map(written);
        let mut block = self.line().or_else(|| self.blocks.next(&mut self.rows))?;
        if let (Ok(Draft { pieces, .. }), true) =
            (&mut block.2, self.blocks.boards.shape.by_columns)
        {
            let (size, codes) = (pieces.size(), pieces.codes());
            let columns = (0..size.width()).flat_map(|it| codes[it..].iter().step_by(size.width()));
            let turned =
                Arrangement::from_codes(size.transposed(), columns.copied().collect()).ok()?;
            *pieces = turned.named(pieces.names());
        }
        Some(block)
    }

    /// The next board, if it is a line that needs no tokens.
    fn line(&mut self) -> Option<Block> {
        let [is_strict, is_moves] =
            [Reading::Strict, Reading::Moves].map(|it| self.ways.contains(&it));
        let is_list = self.blocks.boards.list == Some(Part::Whole) && self.rows.is_clear();
        let is_text =
            |it: &Row| !is_moves || it.fault.is_some() || !uncommented(&it.text).is_empty();
        let mut lines =
            iter::from_fn(|| (is_strict || is_moves || is_list).then(|| self.rows.line())?);
        let (row, shape) = (lines.find(is_text)?, self.blocks.boards.shape);
        let scramble = |goal| follow(&goal, uncommented(&row.text).as_bytes(), self.notation, drop);
        let board = match &row.fault {
            Some(fault) => Err(fault.clone()),
            None if is_moves => origin(self).and_then(scramble),
            None if is_strict => plain::strict(&row.text, shape).and_then(|it| {
                match self.rows.pieces || it.as_board().is_some() {
                    true => Ok(it),
                    false => Board::checked(it.size(), it.codes().into()).map(Arrangement::from),
                }
            }),
            None if let Some(board) = plain::contest(&row.text, shape) => Ok(board.into()),
            None => {
                self.rows.add(row);
                return None;
            }
        };
        (self.blocks.boards.started, self.blocks.role) = (true, Role::Unlabelled);
        self.rows.lines.spare = row.text;
        Some((
            Role::Unlabelled,
            row.line,
            board.map(Draft::from).map_err(|cause| (row.line, cause)),
        ))
    }
}

fn uncommented(line: &str) -> &str {
    line.split('#').next().unwrap_or_default().trim()
}

/// The next entry.
pub fn read_next(reader: &mut Reader<impl Read>) -> Option<Found> {
    let (line, pair, mut notes) = joined(reader)?;
    let alone = pair.as_ref().ok().filter(|pair| pair.1.is_none()).map(|pair| &pair.0);
    let (count, before) = reader.passed;
    reader.passed = (count + 1, alone.map(Arrangement::size));
    if count == 1 && alone.is_some_and(|it| before == Some(it.size()) && may_be_goal(reader, it)) {
        let note = format!("line {line}: read as a second board to solve");
        let advice = "; if it is the goal of the first, give " + setting("read").to(Reading::Pairs);
        notes.push(Message::from(note).advice(advice));
    }
    Some((line, pair, notes))
}

/// Whether a text ends with this `second` board, which may be a goal under a label that is unknown.
fn may_be_goal(reader: &mut Reader<impl Read>, second: &Arrangement) -> bool {
    let is_named = |goal: Goal| goal.fitted(second.size()).ok().as_ref() == second.as_board();
    let is_listed = reader.blocks.boards.list.is_some_and(|it| it != Part::Field(mark::COLON));
    let is_open = reader.rows.labels && reader.given.is_none() && reader.ways.is_empty();
    is_open
        && !reader.takes_goal
        && (!is_listed || is_named(Goal::BlankFirst) || is_named(Goal::Snail))
        && reader.ahead.is_none()
        && reader.rows.peek_past_gap(false, false).is_none()
}

/// The next board, with the goal that the text gives it.
fn joined(reader: &mut Reader<impl Read>) -> Option<Found> {
    let size = |board: &Result<Draft, Fault>| board.as_ref().ok().map(|it| it.pieces.size());
    let may_lead =
        reader.rows.labels && (!reader.blocks.boards.started || reader.leading.is_some());
    let partner = reader.leading.as_ref().and_then(size);
    let mut start = reader.ahead.take().or_else(|| reader.block(partner))?;
    if start.0 == Role::Goal && may_lead {
        let is_first = reader.leading.is_none();
        reader.blocks.goals_lead = true;
        reader.blocks.boards.goal = start.2.clone().map(|it| it.pieces.into()).unwrap_or_default();
        (reader.ahead, reader.leading) = (reader.block(size(&start.2)), Some(start.2.clone()));
        // In a text of one board, a label is no more than its name.
        if is_first && reader.ahead.is_none() && !reader.blocks.boards.pairs && !reader.takes_goal {
            reader.takes_goal = true;
            reader
                .blocks
                .boards
                .note(start.1, "read as a board to solve, since it has no start".into());
        }
        start = reader.ahead.take_if(|next| next.0 != Role::Goal).unwrap_or(start);
    }
    let alone = |reader: &Reader<_>, line, draft: Draft| match reader.blocks.boards.is_free {
        true => Ok((draft.pieces, None)),
        false => draft.alone(line, reader.given.as_ref().unwrap_or(&Goal::Standard)),
    };
    if start.0 == Role::Unlabelled && reader.leading.is_none() && !reader.blocks.boards.pairs {
        let pair = start.2.and_then(|draft| alone(reader, start.1, draft));
        let is_goal_lacking = reader.rows.pieces && reader.given.is_none();
        let pair = pair.map_err(|fault| if is_goal_lacking { suggest_goal(fault) } else { fault });
        return Some((start.1, pair, mem::take(&mut reader.blocks.boards.notes)));
    }
    let ((role, line, board), mut goal) = (start, reader.leading.clone());
    let in_twos = reader.blocks.boards.pairs && role != Role::Goal;
    let mut is_goal_next =
        || reader.rows.peek_past_gap(false, false).is_some_and(|it| it.role >= Role::Goal);
    if goal.is_none() && (in_twos || role == Role::Start || role == Role::Board && is_goal_next()) {
        reader.ahead = reader.block(size(&board));
        let is_goal = |next: &mut Block| next.0 == Role::Goal || in_twos && next.0 != Role::Start;
        goal = reader.ahead.take_if(is_goal).map(|next| next.2);
    }
    let is_lone = role == Role::Start && goal.is_none() && reader.given.is_none();
    if mem::replace(&mut reader.has_lone_start, is_lone) && goal.is_some() {
        let note = "only this start gets the goal after it: put a goal first to serve several";
        reader.blocks.boards.note(line, note.into());
    }
    let advice = || ", or give " + setting("read").to(Reading::Pairs);
    let lone = || failure!(Unpaired, "a goal without a labelled start: label the start"; advice());
    let pair = board.and_then(|board| match goal {
        _ if role == Role::Goal && reader.takes_goal => alone(reader, line, board),
        _ if role == Role::Goal => Err(board.typo.map_or_else(|| (line, lone()), |typo| *typo)),
        None if in_twos => Err((line, failure!(Unpaired, "this start has no goal after it"))),
        None => alone(reader, line, board),
        Some(Ok(goal)) => board.with(line, goal, reader.given.as_ref()),
        Some(Err((line, cause))) => Err((line, cause.after("the goal: "))),
    });
    Some((line, pair, mem::take(&mut reader.blocks.boards.notes)))
}

/// The board that the scrambles of `reader` start from.
pub(super) fn origin(reader: &Reader<impl Read>) -> Result<Arrangement, Failure> {
    let goal = reader.given.as_ref().unwrap_or(&Goal::Standard);
    let cause = match (goal.written(), reader.sizes.required) {
        _ if reader.ways.iter().any(|&way| way != Reading::Moves) => " goes with no other".into(),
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
    let row = reader.rows.take().unwrap_or_default();
    match (row.fault, &row.tokens[..]) {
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
