//! Finds the boards in a stream: settles the layout from the first of them, and holds to it.

use std::io::Read;

use super::grid::{Fault, Grid, new_values};
use super::list::Part;
use super::quoted;
use super::row::{Kind, Row};
use super::rows::{Patience, Rows};
use super::tiles::Shape;
use crate::{Board, Error, Size};

/// The most lines of words before the first board.
const MAX_TITLES: usize = 100;
/// How many rows, gaps included, and how many of their bytes, may settle a list's layout.
const SAMPLE: (usize, usize) = (16, 1 << 18);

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

#[derive(Clone, Copy)]
enum Layout {
    Unsettled,
    List(Part),
    /// With the size of the latest grid.
    Grids(Size),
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
    rows: Rows<R>,
    shape: Shape,
    layout: Layout,
    /// Whether there has been an entry, after which nothing is a title.
    started: bool,
    notes: Vec<String>,
}

impl<R: Read> Reader<R> {
    /// A reader of UTF-8, or of UTF-16 with a byte-order mark. It does its own buffering.
    pub fn new(source: R) -> Self {
        let (rows, shape) = (Rows::new(source), Shape::default());
        Self { rows, shape, layout: Layout::Unsettled, started: false, notes: Vec::new() }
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

    /// Reads a line that holds a single number, as contests put before their boards.
    pub fn read_count(&mut self) -> Result<usize, Error> {
        let row = self.rows.take_past_gap().unwrap_or_default();
        match (row.fault, &row.tokens[..]) {
            (Some(fault), _) => Err(fault),
            (_, [count]) if count.kind == Kind::Number => Ok(count.value as usize),
            _ => Err(Error::Input(
                "the input must start with the number of cases, on a line of its own".into(),
            )),
        }
    }

    /// The first row after any titles.
    fn first_row(&mut self) -> Result<Row, Fault> {
        let mut first_title = None;
        while let Some(row) = self.rows.take_past_gap() {
            if !row.is_prose() || Part::settle(&[&row], self.shape) != Ok(None) {
                return Ok(row);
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

    fn board(&mut self, row: Row) -> Result<Board, Fault> {
        if let Layout::List(part) = self.layout {
            return self.listed(row, part);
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

    fn settle(&mut self, row: &Row) -> Result<Option<Part>, Error> {
        let (mut index, mut bytes) = (0, row.text.len());
        if matches!(self.layout, Layout::Grids(_)) {
            return Ok(None);
        }
        while index < SAMPLE.0 && bytes < SAMPLE.1 {
            let Some(next) = self.rows.peek(index, Patience::Glance) else { break };
            (index, bytes) = (index + 1, bytes + next.text.len());
        }
        let sample: Vec<&Row> = [row].into_iter().chain(self.rows.peeked()).collect();
        let part = Part::settle(&sample, self.shape)?;
        // The boards that follow a stray line may yet be grids.
        let may_be_grid_rows = sample.iter().any(|row| row.width() == 4 && !row.shows_rows());
        Ok(part.filter(|part| !may_be_grid_rows || part.board(row, self.shape).is_ok()))
    }

    /// Whether `row` is the first of rows like `234`, `15x` and `768`.
    fn is_compact_grid(&mut self, row: &Row) -> bool {
        let [only] = &row.tokens[..] else { return false };
        let mut first = row.clone();
        first.spread_in_place();
        if !(2..=4).contains(&first.width())
            || self.shape.required.is_some_and(|size| size.width() != only.len())
        {
            return false;
        }
        let Some(mut next) =
            self.rows.peek_past_gap(Patience::Wait).filter(|next| next.width() == 1).cloned()
        else {
            return false;
        };
        next.spread_in_place();
        next.width().abs_diff(first.width()) <= 1 && 2 * new_values(&first, &next) > next.width()
    }

    /// Whether `row` is the top of a grid, rather than a board in itself.
    fn starts_grid(&mut self, row: &Row) -> bool {
        let (width, shape) = (row.width(), self.shape);
        if row.shows_rows() {
            return false;
        }
        if let Some(size) = shape.required {
            let slack = usize::from(row.is_delimited());
            if size.height() == 1
                || width > size.width() + 1
                || width == 1 && row.tokens[0].len() > 3
            {
                return false;
            }
            if width <= size.width() && width + slack >= size.width() {
                return true;
            }
        }
        let holds_board = |row: &Row| Part::settle(&[row], shape) != Ok(None);
        if let Layout::Grids(size) = self.layout {
            return width == size.width() || width > 1 && (width == 4 || !holds_board(row));
        }
        let is_board = holds_board(row);
        if width == 1 && !row.is_delimited() || width > Size::MAX_SIDE {
            return false;
        }
        let repeats = new_values(&Row::default(), row) < width;
        let is_plain = width > 4 && (is_board || width > 7 && repeats);
        let patience = if is_plain { Patience::Glance } else { Patience::Wait };
        let Some(next) = self.rows.peek_past_gap(patience) else { return false };
        let (is_as_wide, is_new) =
            (next.is_as_wide_as(row), 2 * new_values(row, next) >= next.width().max(1));
        match (is_board, next.shows_rows()) {
            (_, true) => false,
            (true, _) => is_as_wide && is_new && next.tokens.iter().all(|token| token.len() < 8),
            _ if is_as_wide => is_new || width < 8 && !holds_board(next),
            _ => is_new && next.width().abs_diff(width) <= 2 && !holds_board(next),
        }
    }

    fn grid(&mut self, mut grid: Grid, shape: Shape) -> Result<Board, Fault> {
        let previous = if let Layout::Grids(size) = self.layout { Some(size) } else { None };
        grid.gather(&mut self.rows, shape.required, previous.or(shape.preferred))?;
        grid.board(shape).inspect(|board| self.layout = Layout::Grids(board.size()))
    }

    /// The board after a size line.
    fn sized(&mut self, line: u64, size: Result<Size, Error>) -> Result<Board, Fault> {
        let size = size.map_err(|cause| (line, cause))?;
        let (outer, shape) = (self.shape, Shape { required: Some(size), ..self.shape });
        while self.rows.peek(0, Patience::Wait).is_some_and(Row::is_gap) {
            self.rows.take();
        }
        let is_listed = |row: &Row| {
            row.width() != size.width() && row.width() != 4 && Part::Whole.board(row, outer).is_ok()
        };
        let first = match self.rows.peek(0, Patience::Wait) {
            Some(row) if Part::Whole.board(row, shape).is_ok() => {
                let row = self.rows.take().unwrap_or_default();
                outer.check(size).map_err(|cause| (line, cause))?;
                return self.listed(row, Part::Whole);
            }
            Some(row)
                if row.fault.is_none() && !is_listed(row) && size_line(row, shape).is_none() =>
            {
                self.rows.take()
            }
            _ => None,
        };
        let Some(first) = first else {
            return Err((
                line,
                Error::Input(format!(
                    "a size, {size}, but no such grid after it; a board one cell wide needs --size"
                )),
            ));
        };
        let board = self.grid(Grid::new(first, false), shape);
        let stray = self.skip_stray_text();
        outer.check(size).map_err(|cause| (line, cause))?;
        board.and_then(|board| stray.map_or(Ok(board), Err))
    }

    /// Drops the lines from here to the next gap or size line, and objects to the first.
    fn skip_stray_text(&mut self) -> Option<Fault> {
        let mut first = None;
        let is_stray = |row: &Row| {
            !row.is_gap() && row.fault.is_none() && size_line(row, Shape::default()).is_none()
        };
        for _ in 0..Size::MAX_SIDE {
            let Some(row) = self.rows.peek(0, Patience::Glance).filter(|row| is_stray(row)) else {
                break;
            };
            first.get_or_insert_with(|| {
                let text = quoted(&row.text);
                (
                    row.line,
                    Error::Input(format!(
                        "stray text after the last row, {text}: remove it, or put # before it"
                    )),
                )
            });
            self.rows.take();
        }
        first
    }
}

/// The size that `row` states, if it is a line like `3` or `4x3`.
fn size_line(row: &Row, shape: Shape) -> Option<Result<Size, Error>> {
    let [only] = &row.tokens[..] else { return None };
    let text = String::from_utf8_lossy(row.text_of(only));
    if row.size.is_some() || shape.required.is_some_and(|size| size.width() == 1) {
        return None;
    }
    // Longer runs of digits are boards without separators, unless one digit makes up most of them.
    let is_huge = text.len() > 4
        && 2 * text.matches(&text[text.floor_char_boundary(text.len() - 1)..]).count() > text.len();
    match only.kind {
        Kind::Number if text.len() < 4 || text == "1000" => {
            Some(Size::new(only.value as usize, only.value as usize))
        }
        Kind::Number if is_huge => Some(Err(Error::Input(format!(
            "{} is too large for a size: each side must be from 1 to {}",
            quoted(text.as_bytes()),
            Size::MAX_SIDE
        )))),
        Kind::Digits if Part::Whole.board(row, shape).is_err() => text.parse().ok().map(Ok),
        _ => None,
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let row = match std::mem::replace(&mut self.started, true) {
            true => Ok(self.rows.take_past_gap()?),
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
