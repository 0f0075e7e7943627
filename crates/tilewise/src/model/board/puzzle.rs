//! A board and its goal as one permutation, which is all that the fast engines need.

use super::{Board, Move, Size};

/// A board whose tiles are renamed after their goal cells, their *homes*. It stands for a full
/// rectangle with one blank and distinct tiles, on which every move costs 1.
///
/// Whatever the user's goal, the goal here is the identity: `homes[cell] == cell` everywhere.
/// The blank is named after its home too, so it is *not* 0 in general.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Puzzle {
    pub size: Size,
    /// For each cell, the home of the tile or blank that stands on it.
    pub homes: Vec<u32>,
    /// The cell where the blank is now.
    pub blank: usize,
}

/// For each number of a `permutation`, its place: for the tiles of a board, their cells.
pub(crate) fn inverse(permutation: &[u32]) -> Vec<u32> {
    let mut places = vec![0; permutation.len()];
    (0..).zip(permutation).for_each(|(place, &number)| places[number as usize] = place);
    places
}

impl Puzzle {
    /// The puzzle of reaching `goal` from `board`, which has the same size.
    pub fn new(board: &Board, goal: &Board) -> Self {
        Self::with_homes(board, &inverse(goal.tiles()))
    }

    /// The same, given the home of each tile.
    pub fn with_homes(board: &Board, home_of: &[u32]) -> Self {
        let homes = board.tiles().iter().map(|&tile| home_of[tile as usize]).collect();
        Self { size: board.size(), homes, blank: board.blank() }
    }

    /// The puzzle that starts at this board and has `other` as its goal. The two have the same size,
    /// and name their tiles alike.
    pub fn towards(&self, other: &Self) -> Self {
        let cell_of = inverse(&other.homes);
        Self { homes: self.homes.iter().map(|&tile| cell_of[tile as usize]).collect(), ..*self }
    }

    /// The goal itself.
    pub fn goal(&self) -> Self {
        Self { homes: (0..self.homes.len() as u32).collect(), blank: self.blank_home(), ..*self }
    }

    /// The goal as a board whose tiles ascend, row by row.
    pub fn numbered_goal(&self) -> Board {
        let mut tiles: Vec<u32> = (1..self.homes.len() as u32).collect();
        tiles.insert(self.blank_home(), 0);
        Board::from_permutation(self.size, tiles)
    }

    /// The cell where the goal has the blank.
    #[inline]
    pub fn blank_home(&self) -> usize {
        self.homes[self.blank] as usize
    }

    pub fn is_solved(&self) -> bool {
        self.tiles().all(|(cell, home)| cell == home)
    }

    /// The cell and home of each tile, without the blank.
    pub fn tiles(&self) -> impl Iterator<Item = (usize, usize)> {
        let all = self.homes.iter().map(|&home| home as usize).enumerate();
        all.filter(|&(cell, _)| cell != self.blank)
    }

    /// The sum of the tiles' distances from home: a lower bound with the parity of every solution.
    pub fn manhattan(&self) -> usize {
        self.tiles().map(|(cell, home)| self.size.distance(cell, home)).sum()
    }

    /// Moves the blank. False, with nothing changed, for a move off the board.
    #[inline]
    pub fn slide(&mut self, step: Move) -> bool {
        let Some(to) = self.size.neighbour(self.blank, step) else { return false };
        self.homes.swap(self.blank, to);
        self.blank = to;
        true
    }
}
