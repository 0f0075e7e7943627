//! The part of a huge variant that is out of order, as a small variant of its own.
//!
//! It has the rows and the columns that pass near a misplaced piece, and a line of walls wherever
//! others are left out. All the other cells are solved, so its solutions solve the whole board.
//!
//! That part is the *window*. Its optimal solutions need not be optimal for the whole board. A
//! *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs.

use super::Reach;
use crate::model::problem::{FREE, Geometry, Labels, Variant};
use crate::runtime::Run;
use crate::{Limit, Size, Slide, Slides};

/// A board of up to this many cells gets no window, since it takes little time and memory as a whole.
const FEWEST_CELLS: usize = 1 << 14;

/// A window has at most the board's number of cells divided by this.
const SHARE: usize = 8;

/// How far a window extends beyond the misplaced pieces. The first margin that gives a solvable
/// window is taken.
const MARGINS: [usize; 4] = [2, 8, 32, 128];

pub(crate) struct Window {
    pub variant: Variant,
    whole: Size,
    /// For each of its columns, and each of its rows: the board's, or `None` for a line of walls.
    lines: [Vec<Option<usize>>; 2],
}

impl Variant {
    /// A window that is known to be solvable, if the board is huge and mostly in order.
    pub fn window(&self, run: &Run) -> Result<Option<Window>, Limit> {
        let size = self.geometry.size;
        if size.cells() <= FEWEST_CELLS {
            return Ok(None);
        }
        let wrong = (0..size.cells()).filter(|&cell| !self.takes(cell, self.start[cell]));
        let Some(first) = wrong.clone().next() else { return Ok(None) };
        let blank = self.blanks().min_by_key(|&cell| size.distance(cell, first));
        let mut is_needed = [size.width(), size.height()].map(|side| vec![false; side]);
        for (count, cell) in (0..).zip(wrong.chain(blank)) {
            if count > size.cells() / SHARE {
                return Ok(None);
            }
            let (column, row) = size.position(cell);
            (is_needed[0][column], is_needed[1][row]) = (true, true);
        }
        for margin in MARGINS {
            let lines = is_needed.each_ref().map(|is_needed| lines_near(is_needed, margin));
            if lines[0].len() * lines[1].len() > size.cells() / SHARE {
                break;
            } else if let Some(window) = Window::new(self, lines)
                && let Reach::Solvable(_) = window.variant.reach(run)?
            {
                return Ok(Some(window));
            }
        }
        Ok(None)
    }
}

/// The lines within `margin` of a needed one, with `None` for each gap between them.
fn lines_near(is_needed: &[bool], margin: usize) -> Vec<Option<usize>> {
    let is_near = |&line: &usize| {
        is_needed[line.saturating_sub(margin)..is_needed.len().min(line + margin + 1)]
            .contains(&true)
    };
    let mut lines = Vec::from_iter((0..is_needed.len()).map(|line| Some(line).filter(is_near)));
    lines.dedup();
    lines.pop_if(|last| last.is_none());
    lines.drain(..usize::from(lines.first() == Some(&None)));
    lines
}

/// The board's cell for a window's, unless that is on a line of walls.
fn cell_of(whole: Size, [columns, rows]: &[Vec<Option<usize>>; 2], cell: usize) -> Option<usize> {
    Some(rows[cell / columns.len()]? * whole.width() + columns[cell % columns.len()]?)
}

impl Window {
    /// `None` if the goal of the window's cells needs a piece that is outside the window.
    fn new(board: &Variant, lines: [Vec<Option<usize>>; 2]) -> Option<Self> {
        let (whole, size) = (board.geometry.size, Size::new(lines[0].len(), lines[1].len()).ok()?);
        let source = |cell| cell_of(whole, &lines, cell).filter(|&it| board.geometry.is_open(it));
        let geometry = Geometry::new(size, |cell| source(cell).is_some());
        let asked = |cell| Some(board.labels.wanted[source(cell)?]).filter(|&it| it != FREE);
        let key = |cell| asked(cell).map(|group| group as usize);
        let (labels, renamed) = Labels::numbered(size.cells(), board.labels.groups, key);
        let piece = |cell| {
            let kind = source(cell).map_or(0, |cell| board.start[cell] as usize);
            (renamed[board.kinds[kind].group as usize], board.kinds[kind].cost)
        };
        let mut spare = vec![0; labels.groups];
        for cell in geometry.open_cells() {
            spare[piece(cell).0 as usize] += 1;
            spare[labels.wanted[cell] as usize] -= 1;
        }
        let has_its_pieces = spare[1..].iter().all(|&spare: &i32| spare >= 0);
        let variant = has_its_pieces
            .then(|| Variant::of_pieces(geometry, labels, board.metric, |_, it| piece(it)))?;
        Some(Self { variant, whole, lines })
    }

    /// The same slides on the whole board.
    pub fn on_the_board(&self, slides: &Slides) -> Slides {
        let cell = |cell| cell_of(self.whole, &self.lines, cell);
        let moved = |Slide { from, to }| Some(Slide { from: cell(from)?, to: cell(to)? });
        Slides::collect(self.whole, slides.iter().filter_map(moved))
    }
}
