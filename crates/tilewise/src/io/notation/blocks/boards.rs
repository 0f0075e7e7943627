//! Finds the boards in a text that is known to have blocks or cars.
//!
//! Labels repeat in such a board, so only the layout can say where it ends: at the end of its line
//! if it has `/` between its rows, and otherwise after a known number of rows, or at an empty line
//! unless the rows below that belong to it.

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use super::grid::{Expected, continues, looks_like_row};
use super::line::{CellRow, Part, arrangement, has_small_letter, parts};
use crate::io::notation::cells::Rows;
use crate::io::notation::label::Role;
use crate::io::notation::pairing::Fault;
use crate::io::notation::{Result, quoted};
use crate::model::board::ANY;
use crate::{Arrangement, Code, Failure, Message, Pieces, Size, setting};

/// No more notes than this wait for a board.
const MOST_NOTES: usize = 100;

/// A board, or the fault of the text in its place.
#[derive(Clone)]
pub struct Sighting {
    pub line: u64,
    pub role: Role,
    pub cells: Result<Arrangement, Fault>,
    /// Whether it has an index or a length beside it, as in a list.
    pub is_entry: bool,
    /// The letters of the title before it, in small letters.
    pub title: String,
    pub notes: Vec<Message>,
}

#[derive(Default)]
pub struct BoardFinder {
    pub expected: Expected,
    pub found: VecDeque<Sighting>,
    pub has_ended: bool,
    /// The role, the title, the size and the notes for the next board.
    role: Role,
    title: String,
    stated: Option<Size>,
    notes: Vec<Message>,
    /// The rows of a grid so far, each with whether it is a word, and the line of the first.
    grid: Vec<(CellRow, bool)>,
    grid_line: u64,
    /// The rows above an empty line, with which that grid may go on, and the line of the first.
    above: Vec<CellRow>,
    above_line: u64,
    /// Whether the rest of a grid is passed over, since it has a fault.
    is_spoilt: bool,
}

impl BoardFinder {
    /// Reads on until it has found `count` boards. Unless they are `needed`, a live writer is not
    /// waited for.
    pub fn fill(&mut self, rows: &mut Rows<impl Read>, count: usize, needed: bool) {
        while self.found.len() < count && !self.has_ended {
            let has_arrived = rows.lines.has_arrived();
            // A live writer may wait for an answer once it has written an empty line.
            if rows.writer.live && !has_arrived && self.grid.is_empty() && !self.above.is_empty() {
                self.end_above();
                continue;
            }
            let Some(row) = rows.line(needed) else {
                if needed || has_arrived || !rows.writer.live {
                    self.end_grid();
                    self.has_ended = true;
                }
                return;
            };
            match row.fault.map_or_else(|| parts(&row.text), Err) {
                Ok(parts) => {
                    parts.into_iter().for_each(|it| self.add_line(row.line, &row.text, it))
                }
                Err(cause) => self.spoil(row.line, cause),
            }
        }
    }

    fn add_line(&mut self, line: u64, text: &str, parts: Vec<Part>) {
        let is_entry = parts.iter().any(|part| matches!(part, Part::Number));
        let is_board = |part: &&Part| matches!(part, Part::Row { .. } | Part::Board(_));
        let (boards, mut is_second) = (parts.iter().filter(is_board).count(), false);
        // An empty line does not end a grid that is known to have more rows.
        if parts.is_empty() && (self.height().is_none() || self.is_spoilt) {
            self.pause_grid();
        }
        for part in parts {
            let whole = if let Part::Row { cells, is_word: false } = &part {
                self.whole(cells)
            } else {
                None
            };
            let rows = match (part, whole) {
                (Part::Row { cells, .. }, Some(size)) => {
                    cells.chunks(size.width()).map(Vec::from).collect()
                }
                (Part::Row { cells, is_word }, _) if boards == 1 && !is_entry => {
                    self.add_row(line, cells, is_word);
                    continue;
                }
                (Part::Row { cells, .. }, _) => vec![cells],
                (Part::Board(rows), _) => rows,
                (other, _) => {
                    self.end_grid();
                    match other {
                        Part::Label(role) => self.role = role,
                        Part::Size(size) => self.stated = Some(size),
                        Part::Title if boards == 0 => self.skip(line, text),
                        _ => {}
                    }
                    continue;
                }
            };
            self.end_grid();
            // Of two boards in one line, the second is the goal of the first.
            if mem::replace(&mut is_second, true) && boards == 2 && self.role == Role::Unlabelled {
                self.role = Role::Goal;
            }
            self.add(line, self.board(&rows).map_err(|cause| (line, cause)), is_entry);
        }
    }

    fn skip(&mut self, line: u64, text: &str) {
        self.title = text.to_lowercase().matches(char::is_alphabetic).collect();
        let note = format!("line {line}: skipped {} as a title or header", quoted(text));
        self.notes.extend((self.notes.len() < MOST_NOTES).then(|| note.into()));
    }

    fn height(&self) -> Option<usize> {
        self.stated.or(self.expected.required).map(Size::height)
    }

    /// The size of the board whose cells are all in this one `row`, if they are.
    fn whole(&self, row: &CellRow) -> Option<Size> {
        let Expected { pieces, required, preferred } = self.expected;
        let cars = pieces == Pieces::Cars;
        let side = Some(row.len().isqrt()).filter(|&side| cars && side > 4);
        let square = side.and_then(|side| Size::new(side, side).ok());
        let is_klotski = |size: &Size| {
            let rows = Vec::from_iter(row.chunks(size.width()).map(Vec::from));
            arrangement(&rows, cars).is_ok_and(|board| board.is_klotski())
        };
        let fits = |size: &Size| size.cells() == row.len();
        match self.stated.or(required) {
            Some(size) => Some(size).filter(fits),
            None => [preferred, square]
                .into_iter()
                .flatten()
                .find(fits)
                .or_else(|| Size::new(4, 5).ok().filter(fits).filter(is_klotski)),
        }
    }

    fn add_row(&mut self, line: u64, cells: CellRow, is_word: bool) {
        if self.is_spoilt {
            return;
        } else if self.grid.is_empty() {
            self.grid_line = line;
        }
        self.grid.push((cells, is_word));
        if self.grid.len() > 1 {
            self.drop_heading();
        }
        if self.grid.iter().map(|row| row.0.len()).sum::<usize>() > Pieces::MOST_CELLS {
            self.spoil(line, Pieces::too_large());
        } else if self.height() == Some(self.grid.len()) {
            self.end_grid();
        }
    }

    /// Takes off the first row of the grid if it is a title, a count or a size.
    fn drop_heading(&mut self) {
        let [(first, is_word), rest @ ..] = &self.grid[..] else { return };
        let is_odd = rest.first().is_none_or(|row| row.0.len() != first.len());
        let is_only_word = || !rest.iter().flat_map(|row| &row.0).any(|it| has_small_letter(it));
        let text = first.concat();
        let size = text.parse().ok();
        let is_count = text.len() < 3 && text.parse::<u8>().is_ok() && is_odd;
        let is_title =
            *is_word && !looks_like_row(&text) && (is_odd || rest.len() > 1 && is_only_word());
        if size.is_some() || is_count || is_title {
            self.end_above();
            self.stated = size.or(self.stated);
            self.skip(self.grid_line, &text);
            self.grid.remove(0);
            self.grid_line += 1;
        }
    }

    /// At an empty line: the grid goes on with the rows above it, or else takes their place.
    fn pause_grid(&mut self) {
        self.is_spoilt = false;
        self.drop_heading();
        let rows = Vec::from_iter(self.grid.drain(..).map(|row| row.0));
        if !rows.is_empty() && !continues(&self.above, &rows, self.expected) {
            self.end_above();
            self.above_line = self.grid_line;
        }
        self.above.extend(rows);
    }

    fn end_above(&mut self) {
        let (rows, line) = (mem::take(&mut self.above), self.above_line);
        if !rows.is_empty() {
            self.add(line, self.board(&rows).map_err(|cause| (line, cause)), false);
        }
    }

    fn end_grid(&mut self) {
        self.pause_grid();
        self.end_above();
    }

    /// Reports a fault in the place of the grid that `line` is a part of.
    fn spoil(&mut self, line: u64, cause: Failure) {
        self.end_above();
        if !self.is_spoilt || matches!(cause.code, Code::NotText | Code::System) {
            let first = if self.grid.is_empty() { line } else { self.grid_line };
            self.add(first, Err((line, cause)), false);
        }
        self.is_spoilt = true;
        self.grid.clear();
    }

    fn board(&self, rows: &[CellRow]) -> Result<Arrangement> {
        let board = arrangement(rows, self.expected.pieces == Pieces::Cars)?;
        let (size, known) = (board.size(), self.stated.or(self.expected.required));
        match known {
            Some(known) if known != size => {
                Err(failure!(WrongSize, "the board is {size} (columns x rows), not {known}"))
            }
            None if size.height() == 1 && self.expected.preferred != Some(size) => Err(
                failure!(UnclearShape, "this could be one row or a whole board: put / between the \
                    rows"; ", or give " + setting("size")),
            ),
            _ => Ok(board),
        }
    }

    fn add(&mut self, line: u64, cells: Result<Arrangement, Fault>, is_entry: bool) {
        let is_partial = cells.as_ref().is_ok_and(|board| board.codes().contains(&ANY));
        let role = match mem::take(&mut self.role) {
            Role::Unlabelled if is_partial => Role::Goal,
            role => role,
        };
        let (title, notes) = (mem::take(&mut self.title), mem::take(&mut self.notes));
        self.stated = None;
        self.found.push_back(Sighting { line, role, cells, is_entry, title, notes });
    }
}
