//! Uniformly random solvable boards.

use super::{Board, Goal, Puzzle, Random, Size};
use crate::Error;

/// An endless stream of solvable boards, each as likely as any other.
///
/// A seed gives the same boards on every platform. For boards of a chosen difficulty, see
/// [`Solver::scramble`](crate::Solver::scramble).
///
/// ```
/// use tilewise::{Goal, Scrambler, Size};
///
/// for board in Scrambler::new(Size::new(4, 4)?, &Goal::Standard, Some(7))?.take(3) {
///     assert!(board.is_solvable(&Goal::Standard)?);
/// }
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Scrambler {
    pub(crate) goal: Board,
    pub(crate) random: Random,
}

impl Scrambler {
    /// Boards of `size` that can reach `goal`. Without a seed, one is drawn.
    pub fn new(size: Size, goal: &Goal, seed: Option<u64>) -> Result<Self, Error> {
        let random = Random::new(seed.unwrap_or_else(Random::fresh_seed));
        Ok(Self { goal: goal.board(size)?, random })
    }

    /// The next board.
    pub fn board(&mut self) -> Board {
        let size = self.goal.size();
        let mut tiles = self.goal.tiles().to_vec();
        if size.is_line() {
            tiles.remove(self.goal.blank());
            tiles.insert(self.random.below(size.cells()), 0);
            return Board::from_permutation(size, tiles);
        }
        self.random.shuffle(&mut tiles);
        let mut board = Board::from_permutation(size, tiles);
        if !Puzzle::new(&board, &self.goal).is_solvable() {
            // Swapping two fixed cells pairs the unsolvable boards one to one with the solvable.
            let first = if board.blank() < 2 { 2 } else { 0 };
            board.0.tiles.swap(first, first + 1);
        }
        board
    }
}

impl Iterator for Scrambler {
    type Item = Board;

    fn next(&mut self) -> Option<Board> {
        Some(self.board())
    }
}
