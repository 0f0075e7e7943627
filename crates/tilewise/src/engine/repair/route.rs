//! Shortest routes of the blank round the walls, on the board of a repair.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::offset_board::OffsetBoard;
use crate::Move;
use crate::engine::constructive::region::straight;

impl OffsetBoard {
    /// A shortest route from the board's blank to the goal's, or no moves if there is none.
    pub fn rest(&self) -> Vec<Move> {
        self.route_to(self.blank_home)
    }

    /// The same to any cell.
    pub fn route_to(&self, end: usize) -> Vec<Move> {
        let [x, y] = self.between(self.blank, end);
        let route = Vec::from_iter(straight((x.into(), y.into())));
        let onward = |cell, &step| Some(self.beside(cell, step)).filter(|&it| self.has_tile(it));
        if route.iter().try_fold(self.blank, onward).is_some() {
            return route;
        }
        // A breadth-first search from the far end notes the move that leads back from each cell.
        let (mut backs, mut queue) = (FxHashMap::default(), VecDeque::from([end]));
        while let Some(cell) = queue.pop_front().filter(|&cell| cell != self.blank) {
            for (step, next) in Move::ALL.map(|step| (step, self.beside(cell, step))) {
                let is_open = self.has_tile(next) || next == self.blank;
                if is_open && next != end && !backs.contains_key(&next) {
                    backs.insert(next, step.opposite());
                    queue.push_back(next);
                }
            }
        }
        let mut cell = self.blank;
        let onward = || backs.get(&cell).copied().inspect(|&step| cell = self.beside(cell, step));
        std::iter::from_fn(onward).collect()
    }
}
