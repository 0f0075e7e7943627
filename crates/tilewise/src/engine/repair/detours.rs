//! Distances round walls, on a board of any size in a fixed amount of memory.
//!
//! A *detour* is the number of steps by which the shortest path between two cells exceeds their
//! Manhattan distance. The detours to a cell are found when they are first asked for, by a
//! breadth-first search of a square around it, and kept in a direct-mapped cache. They are exact
//! on a board that fits in that square. From outside the square a detour counts as 0.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. Cells are numbered as on its board, which has a margin.

use std::cell::{Cell, RefCell};

/// The side of the square, and the most cells whose squares are kept.
const SIDE: usize = 32;
const SLOTS: usize = 4096;

/// This many pairs of steps stand for a cell that no path within the square leads to.
const CUT_OFF: u8 = SIDE as u8;

#[derive(Clone)]
struct Square {
    /// The cell that the paths lead to, and its column and row in the square.
    target: usize,
    centre: [i16; 2],
    /// Half the detour from each cell. A detour is always even.
    halves: [u8; SIDE * SIDE],
}

pub(super) struct Detours {
    /// The cells of a row, and the width of the border of closed cells around the board.
    stride: usize,
    margin: usize,
    is_open: Vec<bool>,
    squares: RefCell<Vec<Square>>,
    /// The searches that no one has accounted for yet.
    pub searches: Cell<u64>,
}

impl Detours {
    /// The most bytes that it takes on a board of so many `cells`.
    pub fn bytes(cells: usize) -> usize {
        cells + cells.min(SLOTS) * size_of::<Square>()
    }

    pub fn new(stride: usize, margin: usize, is_open: Vec<bool>) -> Self {
        let unused = Square { target: 0, centre: [0; 2], halves: [0; _] };
        let squares = vec![unused; is_open.len().min(SLOTS)].into();
        Self { stride, margin, is_open, squares, searches: Cell::new(0) }
    }

    /// The detour on the way to `target`, from the cell that has this `offset` to it.
    #[inline]
    pub fn to(&self, target: usize, offset: [i16; 2]) -> usize {
        if offset[0].abs() + offset[1].abs() < 2 {
            return 0;
        }
        let square = &mut self.squares.borrow_mut()[target % SLOTS];
        let is_kept = square.target == target;
        let centre = if is_kept { square.centre } else { self.centre(target).map(|it| it as i16) };
        let [x, y] = [0, 1].map(|axis| (centre[axis] - offset[axis]) as usize);
        if x >= SIDE || y >= SIDE {
            return 0;
        }
        if !is_kept {
            *square = self.around(target);
        }
        2 * usize::from(square.halves[y * SIDE + x])
    }

    /// The column and row of `target` in its square.
    fn centre(&self, target: usize) -> [usize; 2] {
        let sides = [self.stride, self.is_open.len() / self.stride];
        let at = [target % self.stride, target / self.stride];
        [0, 1].map(|axis| {
            let last = sides[axis].saturating_sub(self.margin + SIDE);
            at[axis] - at[axis].saturating_sub(SIDE / 2).min(last).max(self.margin)
        })
    }

    #[cold]
    fn around(&self, target: usize) -> Square {
        let [x, y] = self.centre(target);
        let corner = target - y * self.stride - x;
        let centre = [x as i16, y as i16];
        // Most squares of a large board with few walls have none, and so need no search.
        let is_open = |row: usize| {
            let first = corner + row * self.stride;
            self.is_open.get(first..first + SIDE).is_some_and(|cells| cells == [true; SIDE])
        };
        if (0..SIDE).all(is_open) {
            return Square { target, centre, halves: [0; _] };
        }
        self.searches.update(|count| count + 1);
        let (mut halves, mut is_seen) = ([CUT_OFF; SIDE * SIDE], [false; SIDE * SIDE]);
        let (mut queue, mut done) = (vec![(x, y, 0)], 0);
        is_seen[y * SIDE + x] = true;
        while let Some(&(column, row, steps)) = queue.get(done) {
            let detour = steps - column.abs_diff(x) - row.abs_diff(y);
            halves[row * SIDE + column] = (detour / 2).min(u8::MAX.into()) as u8;
            for (right, down) in [(-1, 0), (1, 0), (0, -1), (0, 1)] {
                let (column, row) =
                    (column.wrapping_add_signed(right), row.wrapping_add_signed(down));
                if column.max(row) < SIDE
                    && self.is_open[corner + row * self.stride + column]
                    && !std::mem::replace(&mut is_seen[row * SIDE + column], true)
                {
                    queue.push((column, row, steps + 1));
                }
            }
            done += 1;
        }
        Square { target, centre, halves }
    }
}
