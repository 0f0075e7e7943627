//! Finds the boards in a stream: settles the layout from the first of them, and holds to it.

use std::io::Read;

use super::grid::{Fault, Grid};
use super::layout::Layout;
use super::list::Part;
use super::quoted;
use super::row::{Kind, Row};
use super::rows::{Patience, Rows};
use super::size_line::size_line;
use super::tiles::Shape;
use crate::{Board, Error, Size};

/// The most lines of words before the first board.
const MAX_TITLES: usize = 100;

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
    /// What the reader left out on its way here, such as a title, as sentences for the user.
    pub notes: Vec<String>,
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
pub struct Reader<R> {
    pub(super) rows: Rows<R>,
    pub(super) shape: Shape,
    pub(super) layout: Layout,
    /// Whether there has been an entry, after which nothing is a title.
    started: bool,
    /// Whether the text may rightly be a goal, as when a single board is read.
    pub(super) expects_goal: bool,
    notes: Vec<String>,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: R) -> Self {
        let (rows, shape) = (Rows::new(source), Shape::default());
        Self {
            rows,
            shape,
            layout: Layout::Unsettled,
            started: false,
            expects_goal: false,
            notes: Vec::new(),
        }
    }

    /// The size of every board. It shapes those that show no rows; any other size is an error.
    #[must_use]
    pub fn size(mut self, size: Option<Size>) -> Self {
        self.shape.required = size;
        self
    }

    /// The size of those boards that show no rows and have this many cells, such as the goal's.
    #[must_use]
    pub fn preferred_size(mut self, size: Option<Size>) -> Self {
        self.shape.preferred = size;
        self
    }

    /// For a terminal or a pipe, whose writer may wait for each answer: gives a board as soon as
    /// it is complete, where a file would be read a line further to see that it ends there.
    #[must_use]
    pub fn live(mut self, live: bool) -> Self {
        self.rows.live = live;
        self
    }

    /// The first row after any titles.
    fn first_row(&mut self) -> Result<Row, Fault> {
        let mut first_title = None;
        while let Some(row) = self.rows.take_past_gap() {
            if !row.is_prose() || Part::settle(&[&row], self.shape) != Ok(None) {
                return Ok(row);
            }
            // A longer title may only mention the goal, and a table's header may have such a column.
            let is_short = row.text.split(|&byte| byte == b' ').count() <= 3 && !row.is_delimited();
            if !self.expects_goal
                && is_short
                && names_a_goal(&row)
                && self.rows.peek(0, Patience::Wait).is_some_and(is_top)
            {
                return Err(self.refuse_goal(&row));
            }
            let (line, title) = (row.line, quoted(&row.text));
            self.notes.push(format!("line {line}: skipped {title} as a title or header"));
            first_title.get_or_insert((line, title));
            if self.notes.len() > MAX_TITLES {
                self.rows.stop();
            }
        }
        self.notes.clear();
        let example = "write one like 1 2 3/4 5 6/7 8 0";
        Err(match first_title {
            Some((line, title)) => {
                (line, Error::Input(format!("found words, {title}, and no board: {example}")))
            }
            None => (1, Error::Input(format!("there is no board: {example}"))),
        })
    }

    /// The next board's first row, past a label such as `Puzzle 2` between grids.
    fn later_row(&mut self) -> Option<Result<Row, Fault>> {
        let row = self.rows.take_past_gap()?;
        // Letters that are as many as a grid's columns may be its top row, mistyped.
        let is_other = |size: Size| row.width() != size.width() || row.tokens[0].len() > 2;
        let is_label = matches!(self.layout, Layout::Grids(size) if row.is_prose() && is_other(size))
            && self.rows.peek(0, Patience::Wait).is_some_and(is_top);
        if !is_label {
            return Some(Ok(row));
        }
        if names_a_goal(&row) {
            return Some(Err(self.refuse_goal(&row)));
        }
        self.notes.push(format!("line {}: skipped {} as a label", row.line, quoted(&row.text)));
        self.rows.take().map(Ok)
    }

    /// Drops the board under `label`. Taken for one more to solve, it would get an answer that means
    /// nothing.
    fn refuse_goal(&mut self, label: &Row) -> Fault {
        if let Some(top) = self.rows.take() {
            let _ = self.board(top);
        }
        let text = quoted(&label.text);
        (
            label.line,
            Error::Input(format!("{text} labels a goal: take it out, and give it with --goal")),
        )
    }

    fn board(&mut self, row: Row) -> Result<Board, Fault> {
        if let Layout::List(part) = self.layout {
            let is_like_grid_row = (3..8).contains(&row.width()) && !row.shows_rows();
            return self.listed(row, part).map_err(|(line, error)| match error {
                Error::Input(cause) if is_like_grid_row => {
                    (line, Error::Input(format!("{cause} (this input has one board a line)")))
                }
                error => (line, error),
            });
        }
        if row.fault.is_some() || row.is_prose() && !matches!(self.layout, Layout::Unsettled) {
            return self.listed(row, Part::Whole);
        }
        let compact = self.is_compact_grid(&row);
        if !compact && let Some(size) = size_line(&row, self.shape) {
            return self.sized(row.line, size);
        }
        if compact || self.starts_grid(&row) {
            return self.grid(Grid::new(row, compact), self.shape);
        }
        let part = self.settle(&row).map_err(|cause| (row.line, cause))?;
        if let (Some(part), Layout::Unsettled) = (part, self.layout) {
            self.layout = Layout::List(part);
            if let Part::Between { .. } = part {
                let (line, columns) = (row.line, part.surroundings());
                self.notes.push(format!("line {line}: read as a board with {columns}"));
            }
        }
        let part = part.unwrap_or_else(|| Part::likely(&row));
        self.listed(row, part)
    }

    fn listed(&mut self, row: Row, part: Part) -> Result<Board, Fault> {
        let board = part.board(&row, self.shape).map_err(|cause| (row.line, cause));
        self.rows.recycle(row);
        board
    }

    pub(super) fn grid(&mut self, mut grid: Grid, shape: Shape) -> Result<Board, Fault> {
        let previous = if let Layout::Grids(size) = self.layout { Some(size) } else { None };
        grid.gather(&mut self.rows, shape.required, previous.or(shape.preferred))?;
        grid.board(shape).inspect(|board| self.layout = Layout::Grids(board.size()))
    }
}

/// Whether a label can stand directly above `row`.
fn is_top(row: &Row) -> bool {
    !row.is_gap() && !row.is_prose()
}

/// Whether `label` is like `Goal state:`, and not like `Goal: snail` or `Puzzle 2, near the goal`.
fn names_a_goal(label: &Row) -> bool {
    let mut words = label.text.split(|byte| !byte.is_ascii_alphabetic());
    words.any(|word| word.eq_ignore_ascii_case(b"goal") || word.eq_ignore_ascii_case(b"target"))
        && !label.text.iter().any(u8::is_ascii_digit)
        && !label.text.trim_ascii_end().iter().rev().skip(1).any(|&byte| byte == b':')
}

/// Reads a line that holds a single number, as contests put before their boards.
pub fn read_count(reader: &mut Reader<impl Read>) -> Result<usize, Error> {
    let row = reader.rows.take_past_gap().unwrap_or_default();
    match (row.fault, &row.tokens[..]) {
        (Some(fault), _) => Err(fault),
        (_, [count]) if count.kind == Kind::Number => Ok(count.value as usize),
        _ => Err(Error::Input(
            "the input must start with the number of cases, on a line of its own".into(),
        )),
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let row = match std::mem::replace(&mut self.started, true) {
            true => self.later_row()?,
            false => self.first_row(),
        };
        let line = row.as_ref().map_or_else(|fault| fault.0, |row| row.line);
        let (error_line, board) = match row.and_then(|row| self.board(row)) {
            Ok(board) => (line, Ok(board)),
            Err((error_line, cause)) => (error_line, Err(cause)),
        };
        Some(Entry { line, error_line, board, notes: std::mem::take(&mut self.notes) })
    }
}
