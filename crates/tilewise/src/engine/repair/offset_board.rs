//! A board and its goal, in both of which the blank can move, stored as each tile's offset from its
//! home.
//!
//! The first moves of a solution are made on the board, and its last ones are undone on the goal.
//! What remains is the puzzle that the moves in between have to solve. Each move, with its update
//! of the Manhattan distance, takes constant time on a board of any size.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. A tile's *home* is its goal cell.

use std::convert::Infallible;

use super::detours::Detours;
use super::extras::WallsAndGroups;
use super::offset::{AT_HOME, BLANK, OUTSIDE, Offset, class, length, passed};
use crate::Move;
use crate::engine::constructive::region::offset;
use crate::model::board::Puzzle;
use crate::runtime::work::{Work, price};

/// The width of a border of cells around the board, so that reading a tile's surroundings needs no
/// test for the edge.
pub(super) const MARGIN: usize = 2;

/// The group of a cell that asks for no tile.
pub(super) const NO_GROUP: u32 = u32::MAX;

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
    /// The sum of the tiles' distances from home, and the number of tiles that add to it.
    pub distance: usize,
    pub misplaced: usize,
    /// They are there only if there are walls.
    pub detours: Option<Detours>,
    /// With identical tiles: the group that each cell asks for, and for each move that is being
    /// tried out, the partner with which its tile exchanged homes and the offset that it had.
    pub wanted: Vec<u32>,
    exchanges: Vec<Option<(usize, Offset)>>,
}

impl OffsetBoard {
    pub fn new(puzzle: &Puzzle, extras: &WallsAndGroups) -> Self {
        let Ok(board) = Self::checked(puzzle, extras, || Ok::<_, Infallible>(()));
        board
    }

    /// The same, unless `check` fails. Among walls each misplaced tile may take a search.
    pub fn checked<E>(
        puzzle: &Puzzle,
        extras: &WallsAndGroups,
        check: impl Fn() -> Result<(), E>,
    ) -> Result<Self, E> {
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
            detours: None,
            wanted: Vec::new(),
            exchanges: Vec::new(),
        };
        let padded = |cell: usize| number(size.position(cell));
        if !extras.walls.is_empty() {
            let mut is_open = vec![false; cells];
            (0..size.cells()).for_each(|cell| is_open[padded(cell)] = true);
            extras.walls.iter().for_each(|&cell| is_open[padded(cell)] = false);
            board.detours = Some(Detours::new(stride, MARGIN, is_open));
        }
        for (cell, home) in puzzle.tiles() {
            if cell % 256 == 0 {
                check()?;
            }
            let (at, home) = (size.position(cell), size.position(home));
            board.put(number(at), [home.0 as i16 - at.0 as i16, home.1 as i16 - at.1 as i16]);
        }
        board.classes[board.blank] = BLANK;
        extras.walls.iter().for_each(|&cell| board.classes[padded(cell)] = OUTSIDE);
        if !extras.groups.is_empty() {
            board.wanted = vec![NO_GROUP; cells];
            puzzle.tiles().for_each(|(_, home)| board.wanted[padded(home)] = extras.groups[home]);
            (0..cells).for_each(|cell| board.settle(cell));
        }
        Ok(board)
    }

    /// The work of the searches for detours since the last call.
    pub fn take_work_on_detours(&self) -> Work {
        price::DETOURS * self.detours.as_ref().map_or(0, |it| it.searches.take())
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

    /// The puzzle's number for `cell`, which has no margins, and the reverse of that.
    pub fn unpadded(&self, cell: usize) -> usize {
        (cell / self.stride - MARGIN) * (self.stride - 2 * MARGIN) + cell % self.stride - MARGIN
    }

    pub fn padded(&self, cell: usize) -> usize {
        let width = self.stride - 2 * MARGIN;
        (cell / width + MARGIN) * self.stride + cell % width + MARGIN
    }

    /// The offset from one cell to another.
    pub fn between(&self, from: usize, to: usize) -> Offset {
        let (from, to) = (self.point(from), self.point(to));
        [to[0] - from[0], to[1] - from[1]]
    }

    /// The steps round the walls that a tile on `cell` needs, if it has this `offset`.
    #[inline(always)]
    pub fn away(&self, cell: usize, offset: Offset) -> usize {
        let detour = |detours: &Detours| detours.to(self.shifted(cell, offset), offset);
        length(offset) + self.detours.as_ref().map_or(0, detour)
    }

    /// The steps round the walls from one cell to another.
    pub fn steps_between(&self, from: usize, to: usize) -> usize {
        self.away(from, self.between(from, to))
    }

    /// Whether it has neither walls nor identical tiles.
    pub fn is_ordinary(&self) -> bool {
        self.detours.is_none() && self.wanted.is_empty()
    }

    /// Whether a blank can move to `cell`.
    #[inline(always)]
    pub fn has_tile(&self, cell: usize) -> bool {
        self.classes[cell] < BLANK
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

    /// Makes a move that a search will take back. It does not update the totals.
    #[inline(always)]
    pub fn try_out(&mut self, step: Move) {
        let to = self.shift(step);
        if !self.wanted.is_empty() {
            let exchange = self.partner(to, self.offsets[to]).map(|it| (it, self.offsets[to]));
            if let Some((other, [x, y])) = exchange {
                self.set(other, [self.offsets[other][0] + x, self.offsets[other][1] + y]);
            }
            self.set(to, if exchange.is_some() { [0, 0] } else { self.offsets[to] });
            self.exchanges.push(exchange);
        }
    }

    /// Undoes `step`, which is the latest move that was tried out.
    #[inline(always)]
    pub fn take_back(&mut self, step: Move) {
        let exchange = self.exchanges.pop();
        if let Some(Some((other, [x, y]))) = exchange {
            self.set(other, [self.offsets[other][0] - x, self.offsets[other][1] - y]);
            self.set(self.beside(self.blank, step.opposite()), [x, y]);
        }
        let to = self.shift(step.opposite());
        if exchange.is_some() {
            self.set(to, self.offsets[to]);
        }
    }

    /// Moves the blank in the offsets and the classes alone, and returns the cell that it left.
    #[inline(always)]
    fn shift(&mut self, step: Move) -> usize {
        let (to, from) = (self.blank, self.beside(self.blank, step));
        self.offsets[to] = passed(self.offsets[from], step);
        (self.classes[to], self.classes[from]) = (class(self.offsets[to]), BLANK);
        self.blank = from;
        to
    }

    /// Moves the board's blank.
    pub fn slide(&mut self, step: Move) {
        let from = self.beside(self.blank, step);
        let offset = self.lift(from);
        let to = std::mem::replace(&mut self.blank, from);
        self.classes[from] = BLANK;
        self.put(to, passed(offset, step));
        self.settle(to);
    }

    /// Moves the goal's blank.
    pub fn slide_goal(&mut self, step: Move) {
        let (to, from) = (self.blank_home, self.beside(self.blank_home, step));
        let cell = self.place(from);
        let offset = self.lift(cell);
        self.blank_home = from;
        self.put(cell, passed(offset, step.opposite()));
        if !self.wanted.is_empty() {
            self.wanted.swap(from, to);
            self.settle(to);
        }
    }

    /// Takes the tile on `cell` out of the totals, and returns its offset.
    pub fn lift(&mut self, cell: usize) -> Offset {
        self.distance -= self.away(cell, self.offsets[cell]);
        self.misplaced -= usize::from(self.is_misplaced(cell));
        self.offsets[cell]
    }

    /// Puts a tile with this `offset` on `cell`, and adds it to the totals.
    pub fn put(&mut self, cell: usize, offset: Offset) {
        self.set(cell, offset);
        self.distance += self.away(cell, offset);
        self.misplaced += usize::from(self.is_misplaced(cell));
    }

    #[inline(always)]
    fn set(&mut self, cell: usize, offset: Offset) {
        (self.offsets[cell], self.classes[cell]) = (offset, class(offset));
        let home = self.home(cell);
        self.places[home] = cell as u32;
    }
}
