//! A board and its goal, in both of which the blank can move, stored as each tile's offset from its
//! home.
//!
//! The first moves of a solution are made on the board, and its last ones are undone on the goal.
//! What remains is the puzzle that the moves in between have to solve. Each move, with its update
//! of the Manhattan distance, takes constant time on a board of any size.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. A tile's *home* is its goal cell.

use crate::Move;
use crate::engine::constructive::region::{offset, straight};
use crate::model::board::Puzzle;

/// Columns to the right, and rows down.
pub(super) type Offset = [i16; 2];

/// The width of a border of cells around the board, so that reading a tile's surroundings needs no
/// test for the edge.
pub(super) const MARGIN: usize = 2;

/// A tile's *class* is its offset, clipped to this many cells in each direction. Two more classes
/// stand for the blank and for the border.
pub(super) const REACH: i16 = 3;
const SIDE: i16 = 2 * REACH + 1;

pub(super) const AT_HOME: u8 = class([0, 0]);
pub(super) const BLANK: u8 = (SIDE * SIDE) as u8;
pub(super) const OUTSIDE: u8 = BLANK + 1;

/// The class of an offset. It avoids `clamp`, which makes the repair's beam search measurably
/// slower.
#[inline(always)]
pub(super) const fn class([x, y]: Offset) -> u8 {
    const fn clipped(length: i16) -> i16 {
        if length < -REACH {
            -REACH
        } else if length > REACH {
            REACH
        } else {
            length
        }
    }
    (SIDE * (REACH + clipped(y)) + (REACH + clipped(x))) as u8
}

/// The shortest of the offsets that have this `class`.
pub(super) fn offset_of(class: u8) -> Offset {
    [i16::from(class) % SIDE - REACH, i16::from(class) / SIDE - REACH]
}

#[inline(always)]
pub(super) fn length([x, y]: Offset) -> usize {
    usize::from(x.unsigned_abs() + y.unsigned_abs())
}

/// The offset of a tile after the blank has moved it by making `step`.
#[inline(always)]
pub(super) fn passed([x, y]: Offset, step: Move) -> Offset {
    [x + offset(step).0 as i16, y + offset(step).1 as i16]
}

/// Its cells are numbered row by row, margins included.
pub(super) struct OffsetBoard {
    /// The number of cells in a row, margins included.
    pub stride: usize,
    steps: [isize; 4],
    pub offsets: Vec<Offset>,
    pub classes: Vec<u8>,
    /// For each home, the cell of its tile.
    places: Vec<u32>,
    pub blank: usize,
    pub blank_home: usize,
    /// The Manhattan distance, and the number of tiles that add to it.
    pub distance: usize,
    pub misplaced: usize,
}

impl OffsetBoard {
    pub fn new(puzzle: &Puzzle) -> Self {
        let (size, stride) = (puzzle.size, puzzle.size.width() + 2 * MARGIN);
        let cells = stride * (size.height() + 2 * MARGIN);
        let number = |(x, y): (usize, usize)| (y + MARGIN) * stride + x + MARGIN;
        let mut board = Self {
            stride,
            steps: Move::ALL.map(|step| offset(step).0 + offset(step).1 * stride as isize),
            offsets: vec![[0; 2]; cells],
            classes: vec![OUTSIDE; cells],
            places: vec![0; cells],
            blank: number(size.position(puzzle.blank)),
            blank_home: number(size.position(puzzle.blank_home())),
            distance: 0,
            misplaced: 0,
        };
        for (cell, home) in puzzle.tiles() {
            let (at, home) = (size.position(cell), size.position(home));
            board.put(number(at), [home.0 as i16 - at.0 as i16, home.1 as i16 - at.1 as i16]);
        }
        board.classes[board.blank] = BLANK;
        board
    }

    /// The cell one `step` from `cell`, which may be outside.
    #[inline(always)]
    pub fn beside(&self, cell: usize, step: Move) -> usize {
        cell.wrapping_add_signed(self.steps[step as usize])
    }

    #[inline(always)]
    pub fn shifted(&self, cell: usize, [x, y]: Offset) -> usize {
        cell.wrapping_add_signed(isize::from(x) + isize::from(y) * self.stride as isize)
    }

    pub fn point(&self, cell: usize) -> Offset {
        [(cell % self.stride) as i16, (cell / self.stride) as i16]
    }

    /// The offset from one cell to another.
    pub fn between(&self, from: usize, to: usize) -> Offset {
        let (from, to) = (self.point(from), self.point(to));
        [to[0] - from[0], to[1] - from[1]]
    }

    /// A shortest route from the board's blank to the goal's.
    pub fn rest(&self) -> impl Iterator<Item = Move> + use<> {
        let [x, y] = self.between(self.blank, self.blank_home);
        straight((x.into(), y.into()))
    }

    /// The home of the tile on `cell`.
    #[inline(always)]
    pub fn home(&self, cell: usize) -> usize {
        self.shifted(cell, self.offsets[cell])
    }

    /// The cell of the tile that belongs on `home`.
    pub fn place(&self, home: usize) -> usize {
        self.places[home] as usize
    }

    #[inline(always)]
    pub fn is_misplaced(&self, cell: usize) -> bool {
        self.classes[cell] != AT_HOME && self.classes[cell] < BLANK
    }

    /// Makes a move that a search will undo. It updates only the offsets, the classes and the
    /// blank.
    #[inline(always)]
    pub fn try_out(&mut self, step: Move) {
        let (to, from) = (self.blank, self.beside(self.blank, step));
        self.offsets[to] = passed(self.offsets[from], step);
        (self.classes[to], self.classes[from]) = (class(self.offsets[to]), BLANK);
        self.blank = from;
    }

    /// Moves the board's blank.
    pub fn slide(&mut self, step: Move) {
        let from = self.beside(self.blank, step);
        let offset = self.lift(from);
        let to = std::mem::replace(&mut self.blank, from);
        self.classes[from] = BLANK;
        self.put(to, passed(offset, step));
    }

    /// Moves the goal's blank.
    pub fn slide_goal(&mut self, step: Move) {
        self.blank_home = self.beside(self.blank_home, step);
        let cell = self.place(self.blank_home);
        let offset = self.lift(cell);
        self.put(cell, passed(offset, step.opposite()));
    }

    /// Takes the tile on `cell` out of the totals, and returns its offset.
    fn lift(&mut self, cell: usize) -> Offset {
        self.distance -= length(self.offsets[cell]);
        self.misplaced -= usize::from(self.is_misplaced(cell));
        self.offsets[cell]
    }

    fn put(&mut self, cell: usize, offset: Offset) {
        (self.offsets[cell], self.classes[cell]) = (offset, class(offset));
        let home = self.home(cell);
        self.places[home] = cell as u32;
        self.distance += length(offset);
        self.misplaced += usize::from(self.is_misplaced(cell));
    }
}
