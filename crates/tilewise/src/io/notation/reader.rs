//! The public reader: boards one by one, each joined with its goal.

use std::io::Read;
use std::iter;
use std::marker::PhantomData;

use super::blocks::BlockReader;
use super::cells::{Arrival, Lexeme, TextRow};
use super::joining::Joiner;
use super::options::{ReadOptions, Reading};
use super::pairing::{Fault, Pair};
use super::{Result, moves::Notation, replay::follow};
use crate::{Arrangement, Board, Error, Failure, Goal, Message, Size, setting};

/// A board from a [`Reader`], or the reason why the text in its place is none. Those of
/// [`Reader::puzzles`] have an [`Arrangement`], a failure with its code, and notes as messages.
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
    joiner: Joiner<R>,
    /// It reads in place of the joiner where the options ask for blocks or cars.
    blocks: Option<Box<BlockReader>>,
    is_alone: bool,
    kind: PhantomData<B>,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: R) -> Self {
        Self { joiner: Joiner::new(source), blocks: None, is_alone: false, kind: PhantomData }
    }
}

impl<R: Read> Reader<R, Arrangement> {
    /// A reader of any kind of puzzle, which joins starts with their goals.
    pub fn puzzles(source: R, options: &ReadOptions) -> Self {
        Self {
            joiner: Joiner::of_puzzles(source, options),
            blocks: None,
            is_alone: false,
            kind: PhantomData,
        }
    }

    /// Takes repeated pieces and `?` without a goal that has them too, since the text may be a goal.
    #[must_use]
    pub fn any_pieces(mut self) -> Self {
        self.joiner.finder.is_free = true;
        self
    }
}

impl<R: Read, B> Reader<R, B> {
    /// The size of every board. It shapes those that show no rows; any other size is an error.
    #[must_use]
    pub fn size(mut self, size: Option<Size>) -> Self {
        self.joiner.finder.options.size = size;
        self
    }

    /// The size of those boards that show no rows and have this many cells, such as the goal's.
    #[must_use]
    pub fn preferred_size(mut self, size: Option<Size>) -> Self {
        self.joiner.finder.preferred = size;
        self
    }

    /// For a terminal or a pipe, whose writer may wait for each answer: gives a board as soon as
    /// it is complete, where a file would be read a line further to see that it ends there.
    #[must_use]
    pub fn live(mut self, live: bool) -> Self {
        self.joiner.rows.writer.live = live;
        self
    }

    /// For a pipe. The reader is [live](Reader::live), but waits for the line after a small grid,
    /// and looks ahead for as long as `arrival` says that this takes no waiting.
    #[must_use]
    pub fn pipe(mut self, arrival: Option<Arrival>) -> Self {
        (self.joiner.rows.writer.is_pipe, self.joiner.rows.lines.arrival) = (true, arrival);
        self.live(true)
    }

    /// Makes one entry of a start and the goal that the text gives it. With a `goal` here too, a
    /// pair that has another is an error, and scrambles start from this one.
    #[must_use]
    pub fn join_goals(mut self, goal: Option<Goal>) -> Self {
        (self.joiner.finder.joins, self.joiner.finder.options.goal) = (true, goal);
        self
    }

    /// Reads in these ways, and scrambles in `notation`: without one, as [`Board::verify`] does.
    #[must_use]
    pub fn read(mut self, ways: &[Reading], notation: Option<Notation>) -> Self {
        let options = &mut self.joiner.finder.options;
        (options.ways, options.notation) = (ways.into(), notation);
        self
    }

    /// Makes it an error if an index or a length stands beside the [single](Reader::single) board.
    #[must_use]
    pub fn alone(self, is_alone: bool) -> Self {
        Self { is_alone, ..self }
    }

    /// The one board that the text holds, with its goal, and the notes on what was left out.
    pub fn single(mut self) -> Result<(Pair, Vec<Message>)> {
        (self.joiner.rows.writer.live, self.joiner.is_single) = (false, true);
        let placed =
            |(line, it): Fault| if line > 1 { it.after(format!("line {line}: ")) } else { it };
        let (_, pair, notes) = self.next_pair().ok_or(failure!(NoBoard, "there is no board"))?;
        let pair = pair.map_err(placed)?;
        if let Some((line, next, _)) = self.next_pair() {
            let mut second = failure!(Malformed, "a second board, where one is expected");
            let finder = &self.joiner.finder;
            if finder.joins && !finder.is_told() && pair.1.is_none() && finder.total == 2 {
                let hint = second.message + ": if it is the goal, write \"Goal:\" before it";
                second.message = hint.advice(", or give " + setting("read").to(Reading::Pairs));
            }
            return Err(placed(next.err().unwrap_or((line, second))));
        }
        let columns = self.joiner.finder.columns.filter(|it| self.is_alone && !it.is_none());
        let fault =
            |it| failure!(Malformed, "the text is a board with {it}: write the board alone");
        columns.map(fault).map_or(Ok((pair, notes)), Err)
    }

    /// Reads a line that holds a single number, as contests put before their boards.
    pub fn case_count(&mut self) -> Result<usize> {
        let (at, row) =
            self.joiner.rows.written(0, true).map(|it| (it.0 + 1, it.1.row)).unwrap_or_default();
        self.joiner.rows.ahead.drain(..at);
        match (row.fault.clone(), &row.tokens[..]) {
            (Some(fault), _) => Err(fault),
            (_, [count]) if count.kind == Lexeme::Number => Ok(count.value as usize),
            _ => Err(failure!(Malformed, "the input must start with the number of cases, alone")),
        }
    }

    /// The next board's line, the board with its goal, and the notes.
    #[inline]
    fn next_pair(&mut self) -> Option<(u64, Result<Pair, Fault>, Vec<Message>)> {
        let Joiner { rows, finder, .. } = &mut self.joiner;
        if let Some(pieces) = finder.options.rigid() {
            let blocks = self.blocks.get_or_insert_default();
            return blocks.next(
                rows,
                (&finder.options, pieces),
                (finder.preferred, finder.is_free),
            );
        } else if !finder.options.has(Reading::Moves) {
            return self.joiner.next();
        }
        let is_remark = |text: &str| text.is_empty() || text.starts_with('#');
        let is_written = |it: &TextRow| it.fault.is_some() || !is_remark(it.text.trim());
        let row = iter::from_fn(|| rows.line(true)).find(is_written)?;
        let scramble = |goal| follow(&goal, row.text.as_bytes(), finder.options.notation, drop);
        let board =
            row.fault.clone().map_or_else(|| finder.options.origin().and_then(scramble), Err);
        Some((row.line, board.map(|it| (it, None)).map_err(|cause| (row.line, cause)), Vec::new()))
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let (line, pair, notes) = self.next_pair()?;
        let boards = pair.and_then(|it| ordinary(it).map_err(|cause| (line, cause)));
        let notes = notes.iter().map(Message::to_string).collect();
        Some(Entry::new(line, boards.map(|(board, goal)| (board, goal.map(Goal::from))), notes))
    }
}

impl<R: Read> Iterator for Reader<R, Arrangement> {
    type Item = Entry<Arrangement, Failure, Message>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_pair().map(|(line, pair, notes)| Entry::new(line, pair, notes))
    }
}

impl<B, E: From<Failure>, N> Entry<B, E, N> {
    #[inline]
    fn new(line: u64, pair: Result<(B, Option<Goal>), Fault>, notes: Vec<N>) -> Self {
        let (error_line, board, goal) = match pair {
            Ok((board, goal)) => (line, Ok(board), goal),
            Err((error_line, cause)) => (error_line, Err(cause.into()), None),
        };
        Self { line, error_line, board, goal, notes }
    }
}

/// The boards of a pair, which must be permutations of numbers.
pub(super) fn ordinary((start, goal): Pair) -> Result<(Board, Option<Board>)> {
    let is_lettered = start.is_lettered();
    let boards = start.into_ordinary(goal, "a Board").ok().filter(|_| !is_lettered);
    boards.ok_or_else(|| failure!(NotATile, "letters, walls and ? are no tiles of a Board"))
}
