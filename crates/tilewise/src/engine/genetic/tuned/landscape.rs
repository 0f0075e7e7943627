//! The fitness landscape: a score for how far a board of any size is from the goal.
//!
//! The score need not be a lower bound. It adds up each tile's distance from home along both
//! axes, where long distances count extra so that no tile is left far behind, and a penalty for
//! each *conflict*: two tiles in their home row or column, in the wrong order.
//!
//! Every row and column has a weight. A tile's distance counts by the weights of its home row and
//! column together, and a conflict by twice the weight of its line. In a *level* landscape
//! all lines weigh the same. When a population stalls, its landscape is *tilted*: lines weigh more the
//! farther they are from the blank's home, and the blank may be penalised for its distance from a
//! chosen cell, the *lure*.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! A tile's *home* is its goal cell.

use crate::engine::genetic::Fitness;
use crate::model::board::{Puzzle, Random};
use crate::{Move, Size};

/// The unweighted score of a tile one step from home.
const STEP: i32 = 8;

/// What a move adds to an individual's cost: as much as a step from home on lines of weight 8.
pub(super) const MOVE: i32 = 16 * STEP;

/// The weight of every line in a level landscape.
const LEVEL: u8 = 9;

/// In a tilted landscape, the row and the column of the blank's home have the first of these
/// weights, and each line further out weighs more by the second.
const TILTED: (usize, usize) = (16, 4);

/// The weight of the blank's distance from a lure. It outweighs the tiles displaced on the way.
pub(super) const LURE_WEIGHT: u8 = 200;

/// The blank has no penalty within this many lines of a lure.
const FREE_RADIUS: usize = 2;

#[derive(Clone)]
pub(super) struct Landscape {
    pub size: Size,
    /// The unweighted score of each distance along one axis, and of a conflict.
    pub distance: Vec<i32>,
    pub conflict: i32,
    /// Each weight is below 128, so that the sum of two fits in a byte.
    pub column_weights: Vec<u8>,
    pub row_weights: Vec<u8>,
    /// A cell that draws the blank.
    pub lure: Option<usize>,
    cells: Vec<Cell>,
    /// For each [`Move`], what it adds to a cell.
    offsets: [isize; 4],
}

#[derive(Clone, Copy)]
struct Cell {
    column: u16,
    row: u16,
    /// The moves that stay on the board, a bit for each.
    legal: u8,
    /// A random number for hashing.
    key: u64,
}

impl Landscape {
    pub const BYTES_PER_CELL: u64 = size_of::<Cell>() as u64;

    /// A level landscape.
    pub fn new(size: Size, fitness: Fitness) -> Self {
        let is_plain = fitness == Fitness::Manhattan;
        // The power 1.5, by a square root: unlike `powf`, that gives the same result on every
        // machine.
        let distance =
            |d: f64| (f64::from(STEP) * d * if is_plain { 1.5 } else { d.sqrt() }).round();
        let mut random = Random::new(0);
        let cell = |cell| {
            let (column, row) = size.position(cell);
            let legal = size.legal_moves(cell);
            Cell { column: column as u16, row: row as u16, legal, key: random.bits() }
        };
        let side = size.width().max(size.height());
        Self {
            size,
            distance: (0..side).map(|d| distance(d as f64) as i32).collect(),
            conflict: if is_plain { 0 } else { STEP * 11 / 4 },
            column_weights: vec![LEVEL; size.width()],
            row_weights: vec![LEVEL; size.height()],
            lure: None,
            cells: (0..size.cells()).map(cell).collect(),
            offsets: size.offsets(),
        }
    }

    /// Gives all lines the same weight again, and removes the lure.
    pub fn level(&mut self) {
        self.column_weights.fill(LEVEL);
        self.row_weights.fill(LEVEL);
        self.lure = None;
    }

    /// Weighs lines more the farther they are from `centre`, so that the outer lines are solved
    /// first and the misplaced tiles that remain are near `centre`.
    pub fn tilt(&mut self, centre: usize, lure: Option<usize>) {
        let (column, row) = self.size.position(centre);
        for (weights, centre) in [(&mut self.column_weights, column), (&mut self.row_weights, row)]
        {
            for (line, weight) in weights.iter_mut().enumerate() {
                *weight = (TILTED.0 + TILTED.1 * line.abs_diff(centre)).min(127) as u8;
            }
        }
        self.lure = lure;
    }

    /// The moves that a blank on `cell` can make, a bit for each.
    #[inline]
    pub fn legal(&self, cell: usize) -> u8 {
        self.cells[cell].legal
    }

    /// Where a legal move leads.
    #[inline]
    pub fn after(&self, cell: usize, step: Move) -> usize {
        cell.wrapping_add_signed(self.offsets[step as usize])
    }

    /// The columns and the rows between two cells.
    #[inline]
    pub fn gaps(&self, a: usize, b: usize) -> (usize, usize) {
        let (a, b) = (self.cells[a], self.cells[b]);
        (a.column.abs_diff(b.column).into(), a.row.abs_diff(b.row).into())
    }

    /// The score of the tile from `home` on `cell`, without its conflicts.
    #[inline]
    fn away(&self, cell: usize, home: usize) -> i32 {
        let ((columns, rows), Cell { column, row, .. }) = (self.gaps(cell, home), self.cells[home]);
        let weight = self.column_weights[usize::from(column)] + self.row_weights[usize::from(row)];
        i32::from(weight) * (self.distance[columns] + self.distance[rows])
    }

    /// Half the score of the conflicts that the tile from `home` has on `cell`, in its row or
    /// else in its column. The other half belongs to the other tile of each.
    #[inline]
    fn conflicts(
        &self,
        homes: &[u32],
        blank: usize,
        cell: usize,
        home: usize,
        in_row: bool,
    ) -> i32 {
        let line =
            |cell: usize| if in_row { self.cells[cell].row } else { self.cells[cell].column };
        if line(cell) != line(home) {
            return 0;
        }
        let (own, width) = (usize::from(line(home)), self.size.width());
        let (first, stride, count, weight) = match in_row {
            true => (own * width, 1, width, self.row_weights[own]),
            false => (own, width, self.size.height(), self.column_weights[own]),
        };
        let is_conflict = |other: usize| {
            let its_home = homes[other] as usize;
            (other != blank)
                & (line(its_home) == line(home))
                & ((other < cell) != (its_home < home))
        };
        let conflicts: i32 = (0..count).map(|at| i32::from(is_conflict(first + at * stride))).sum();
        conflicts * self.conflict * i32::from(weight)
    }

    /// The score of a whole board.
    pub fn score(&self, puzzle: &Puzzle) -> i64 {
        let mut score = i64::from(self.lure_score(puzzle.blank));
        // For each line, the homes of its own tiles so far, in order. Comparing every pair
        // instead would take seconds on the largest boards.
        let mut rows = vec![Vec::new(); self.size.height()];
        let mut columns = vec![Vec::new(); self.size.width()];
        for (cell, home) in puzzle.tiles() {
            score += i64::from(self.away(cell, home));
            let mut enter = |line: &mut Vec<u32>, weight: u8| {
                let place = line.partition_point(|&other| other < home as u32);
                let conflicts = (line.len() - place) as i64;
                score += conflicts * i64::from(2 * self.conflict * i32::from(weight));
                line.insert(place, home as u32);
            };
            let (column, row) = self.size.position(home);
            let (columns_away, rows_away) = self.gaps(cell, home);
            if rows_away == 0 {
                enter(&mut rows[row], self.row_weights[row]);
            }
            if columns_away == 0 {
                enter(&mut columns[column], self.column_weights[column]);
            }
        }
        score
    }

    /// What the score gains when the blank makes a legal `step`.
    #[inline]
    pub fn change(&self, homes: &[u32], blank: usize, step: Move) -> i32 {
        let from = self.after(blank, step);
        let home = homes[from] as usize;
        // A tile that moves along a line passes no other, so only the lines across it matter.
        let in_row = matches!(step, Move::Up | Move::Down);
        let conflicts = |cell| self.conflicts(homes, blank, cell, home, in_row);
        let tile = self.away(blank, home) - self.away(from, home);
        tile + 2 * (conflicts(blank) - conflicts(from)) + self.lure_score(from)
            - self.lure_score(blank)
    }

    /// The penalty for the distance of a blank on `cell` from the lure.
    #[inline]
    fn lure_score(&self, cell: usize) -> i32 {
        let Some(lure) = self.lure else { return 0 };
        let (columns, rows) = self.gaps(cell, lure);
        i32::from(LURE_WEIGHT) * (Self::lure_distance(columns) + Self::lure_distance(rows))
    }

    /// The unweighted score of a blank this many columns, or rows, from a lure.
    #[inline]
    pub fn lure_distance(lines: usize) -> i32 {
        STEP * lines.saturating_sub(FREE_RADIUS) as i32
    }

    /// A board's hash is the wrapping sum of this over its tiles.
    #[inline]
    pub fn hash(&self, cell: usize, home: usize) -> u64 {
        self.cells[cell].key.rotate_left(32).wrapping_mul(self.cells[home].key)
    }
}
