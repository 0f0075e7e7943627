//! The geometry of solving a board by rows and columns: the rectangle that is still unsolved, and
//! the order in which its sides are taken off.
//!
//! A [`SideView`] turns and mirrors the coordinates so that the side to solve is always the top
//! row. The code that places tiles then has only one case.
//!
//! This module is part of the constructive method (Parberry 1995), which is complete but not
//! optimal. A tile's *home* is its goal cell.

use std::iter::repeat_n;

use crate::model::board::Puzzle;
use crate::{Move, Size};

/// A rectangle of cells. The blank and its home are inside; every tile outside is at home.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Region {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

/// A cell in the coordinates of a [`SideView`]: steps along the side, and steps inward.
pub(crate) type Coords = (isize, isize);

/// A view of a region from one corner, in which the side to solve is row 0.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SideView {
    size: Size,
    /// The board's column and row for the coordinates (0, 0).
    corner: (usize, usize),
    pub along: Move,
    pub inward: Move,
    pub length: isize,
    pub depth: isize,
}

impl Region {
    /// The smallest rectangle around the blank and all misplaced tiles, plus a margin of one cell
    /// so that the blank can go round them.
    pub fn unsolved(puzzle: &Puzzle) -> Self {
        let size = puzzle.size;
        let misplaced = puzzle.tiles().filter(|(cell, home)| cell != home).map(|(cell, _)| cell);
        Self::around(size, size.position(puzzle.blank), misplaced.map(|cell| size.position(cell)))
    }

    /// The smallest rectangle with that margin around some cells, each given as a column and a row.
    pub fn around(
        size: Size,
        first: (usize, usize),
        others: impl Iterator<Item = (usize, usize)>,
    ) -> Self {
        let ((mut left, mut top), (mut right, mut bottom)) = (first, first);
        for (x, y) in others {
            (left, top, right, bottom) = (left.min(x), top.min(y), right.max(x), bottom.max(y));
        }
        let (left, top) = (left.saturating_sub(1), top.saturating_sub(1));
        let (right, bottom) = ((right + 2).min(size.width()), (bottom + 2).min(size.height()));
        Self { left, top, width: right - left, height: bottom - top }
    }

    pub fn cells(self) -> usize {
        self.width * self.height
    }

    pub fn longer_side(self) -> usize {
        self.width.max(self.height)
    }

    /// Takes off a side, and returns it. The region must be at least 2 by 3.
    ///
    /// The region stays nearly square and keeps the blank's home. Of the sides that allow this,
    /// it is the one that starts nearest to the blank.
    pub fn take_side(&mut self, puzzle: &Puzzle) -> SideView {
        let home = puzzle.size.position(puzzle.blank_home());
        let blank = puzzle.size.position(puzzle.blank);
        let (right, bottom) = (self.left + self.width - 1, self.top + self.height - 1);
        let from_left = |x: usize| x - self.left <= right - x;
        let from_top = |y: usize| y - self.top <= bottom - y;
        let across = |left| if left { Move::Right } else { Move::Left };
        let upright = |top| if top { Move::Down } else { Move::Up };
        let row = self.side(puzzle.size, across(from_left(blank.0)), upright(!from_top(home.1)));
        let column = self.side(puzzle.size, upright(from_top(blank.1)), across(!from_left(home.0)));
        let cost =
            |side: &SideView| (side.length, puzzle.size.distance(side.cell((0, 0)), puzzle.blank));
        let side = if cost(&row) <= cost(&column) { row } else { column };
        match side.inward {
            Move::Down => (self.top, self.height) = (self.top + 1, self.height - 1),
            Move::Up => self.height -= 1,
            Move::Right => (self.left, self.width) = (self.left + 1, self.width - 1),
            Move::Left => self.width -= 1,
        }
        side
    }

    /// The view in which the two moves, one horizontal and one vertical, lead away from the corner.
    pub fn side(self, size: Size, along: Move, inward: Move) -> SideView {
        let has = |step| along == step || inward == step;
        let x = if has(Move::Right) { self.left } else { self.left + self.width - 1 };
        let y = if has(Move::Down) { self.top } else { self.top + self.height - 1 };
        let (length, depth) = match along {
            Move::Left | Move::Right => (self.width as isize, self.height as isize),
            Move::Down | Move::Up => (self.height as isize, self.width as isize),
        };
        SideView { size, corner: (x, y), along, inward, length, depth }
    }
}

impl SideView {
    /// The board's cell at these coordinates.
    pub fn cell(&self, (x, y): Coords) -> usize {
        let (along, inward) = (offset(self.along), offset(self.inward));
        let column = self.corner.0.wrapping_add_signed(x * along.0 + y * inward.0);
        let row = self.corner.1.wrapping_add_signed(x * along.1 + y * inward.1);
        row * self.size.width() + column
    }

    /// The coordinates of the board's `cell`.
    pub fn spot(&self, cell: usize) -> Coords {
        let (column, row) = self.size.position(cell);
        let (x, y) =
            (column as isize - self.corner.0 as isize, row as isize - self.corner.1 as isize);
        let (along, inward) = (offset(self.along), offset(self.inward));
        (x * along.0 + y * along.1, x * inward.0 + y * inward.1)
    }

    /// The real move for a move in this view, where right is along the side and down is inward.
    #[inline]
    pub fn step(&self, step: Move) -> Move {
        [self.inward, self.along.opposite(), self.along, self.inward.opposite()][step as usize]
    }
}

/// The columns and rows by which a move takes the blank.
#[inline]
pub(crate) fn offset(step: Move) -> Coords {
    [(0, 1), (-1, 0), (1, 0), (0, -1)][step as usize]
}

/// A shortest route that takes the blank `x` columns to the right and `y` rows down.
pub(crate) fn straight((x, y): Coords) -> impl Iterator<Item = Move> {
    let across = if x < 0 { Move::Left } else { Move::Right };
    let upright = if y < 0 { Move::Up } else { Move::Down };
    repeat_n(across, x.unsigned_abs()).chain(repeat_n(upright, y.unsigned_abs()))
}
