//! The part of the fitted score that looks only at which cells hold their own tiles: how many tiles each
//! row and column lacks, and the pattern in each square of two by two cells. It changes only when a
//! tile arrives at its home or leaves it.

use super::{ScoredBoard, Scorer};
use crate::heuristic::fitted::features::{self, ColumnRow};

impl Scorer<'_> {
    /// Shows `visit` the features of the row, the column and the four squares that contain `cell`.
    /// With `once`, it leaves out those that also contain an earlier cell.
    pub fn features_of_placement<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
        cell: usize,
        once: bool,
        mut visit: impl FnMut(usize),
    ) {
        let point = self.points[cell];
        let [is_left, is_top] = point.map(|place| !once || place == 0);
        for (axis, is_first) in [is_top, is_left].into_iter().enumerate() {
            if is_first {
                visit(features::of_line(self.missing(board, axis, point[axis])));
            }
        }
        let block = self.block(board, point);
        for (corner, is_first) in [(0, is_left && is_top), (1, is_top), (3, is_left), (4, true)] {
            if is_first {
                visit(features::of_square(block >> corner));
            }
        }
    }

    /// The board's `lines` after a slide, and the change in the weights of this part.
    #[inline(always)]
    pub(super) fn placement_after<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
        from: usize,
        to: usize,
    ) -> ([u64; 2], i32) {
        let (home, mut lines, mut change) = (board.homes[from], board.lines, 0);
        let (leaves, arrives) = (home == self.points[from], home == self.points[to]);
        if leaves | arrives {
            for axis in 0..2 {
                let before = self.missing(board, axis, home[axis]);
                let after = before + usize::from(leaves) - usize::from(arrives);
                lines[axis] ^= u64::from(before.min(after) == 0) << home[axis];
                change += self.weights.of(features::of_line(after));
                change -= self.weights.of(features::of_line(before));
            }
            change += self.weights.square_changes[self.block(board, home) % 512];
        }
        (lines, change)
    }

    /// How many tiles are not at home, of those whose home has the coordinate `line` on `axis`.
    #[inline(always)]
    fn missing<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
        axis: usize,
        line: u8,
    ) -> usize {
        let strides = [1, usize::from(self.frame.sides[0])];
        let (mut cell, mut point, mut missing) = (usize::from(line) * strides[axis], [line; 2], 0);
        for place in 0..self.frame.sides[1 - axis] {
            point[1 - axis] = place;
            missing += usize::from(self.lacks_its_tile(board, cell, point));
            cell += strides[1 - axis];
        }
        missing
    }

    /// A bit for each cell that lacks its tile, in the block of three by three around `middle`.
    #[inline(always)]
    fn block<const CELLS: usize>(&self, board: &ScoredBoard<CELLS>, middle: ColumnRow) -> usize {
        let mut bits = 0;
        for bit in 0..9u8 {
            let point =
                [(middle[0] + bit % 3).wrapping_sub(1), (middle[1] + bit / 3).wrapping_sub(1)];
            let is_inside = (point[0] < self.frame.sides[0]) & (point[1] < self.frame.sides[1]);
            let cell = self.frame.cell(point).min(CELLS - 1);
            bits |= usize::from(is_inside & self.lacks_its_tile(board, cell, point)) << bit;
        }
        bits
    }

    /// The blank's home has no tile to lack.
    #[inline(always)]
    fn lacks_its_tile<const CELLS: usize>(
        &self,
        board: &ScoredBoard<CELLS>,
        cell: usize,
        point: ColumnRow,
    ) -> bool {
        (board.homes[cell] != point) & (point != self.frame.blank_home)
    }
}
