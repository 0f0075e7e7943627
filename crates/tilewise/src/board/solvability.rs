//! Whether a board can reach a goal, in time proportional to its cells, and why not.
//!
//! A move swaps the blank with a tile, which flips the permutation's parity, and takes the blank
//! one step, which flips the parity of its distance from home. Both are even at the goal, so they
//! agree on every solvable board. With at least two rows and two columns the converse holds too.
//! On a single line, tiles cannot pass each other, so their order must match the goal's.

use std::fmt;

use super::{Board, Goal, Puzzle};
use crate::Error;

impl Puzzle {
    pub fn is_solvable(&self) -> bool {
        if self.size.is_line() {
            return self.tiles().map(|(_, home)| home).is_sorted();
        }
        self.swaps() % 2 == self.size.distance(self.blank, self.blank_home()) % 2
    }

    /// The fewest swaps of any two cells that sort the board.
    fn swaps(&self) -> usize {
        let mut homes = self.homes.clone();
        let mut swaps = 0;
        for cell in 0..homes.len() {
            while homes[cell] as usize != cell {
                let home = homes[cell] as usize;
                homes.swap(cell, home);
                swaps += 1;
            }
        }
        swaps
    }
}

impl Board {
    /// Whether any sequence of moves reaches `goal`. It fails for a goal of another size.
    ///
    /// ```
    /// use tilewise::{Board, Goal};
    ///
    /// let board: Board = "1 2 3/4 5 6/8 7 0".parse()?;
    /// assert!(!board.is_solvable(&Goal::Standard)?);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn is_solvable(&self, goal: &Goal) -> Result<bool, Error> {
        Ok(Puzzle::new(self, &goal.board(self.size())?).is_solvable())
    }
}

/// Why a board cannot reach its goal. It displays as an explanation for the user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unsolvable {
    board: Board,
    goal: Goal,
}

impl Unsolvable {
    pub(crate) fn new(board: &Board, goal: &Goal) -> Self {
        Self { board: board.clone(), goal: goal.clone() }
    }
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a {} board that cannot reach the goal {}", self.board.size(), self.goal)
    }
}
