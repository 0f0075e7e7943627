//! A heuristic that the caller writes.

use std::fmt;
use std::sync::Arc;

use super::{Heuristic, Incremental, TileMove};
use crate::Board;
use crate::board::Puzzle;

/// The caller's own heuristic, as made by [`Heuristic::custom`].
#[derive(Clone)]
pub struct Custom {
    estimate: Arc<dyn Fn(&Board) -> usize + Send + Sync>,
    pub(super) admissible: bool,
}

impl Heuristic {
    /// A heuristic of your own. `estimate` gets boards in your own tile numbers.
    ///
    /// It need not be consistent. It is not asked about the goal, whose estimate is 0, and values
    /// above `u32::MAX` count as that.
    ///
    /// `admissible` is your promise that it never overestimates. Only then does it count as proof
    /// that an answer is shortest. That is taken on trust, though a search whose answer
    /// contradicts it fails with an error.
    ///
    /// ```
    /// use tilewise::{Board, Heuristic, Method, Options, Solver};
    ///
    /// let out_of_row = |board: &Board| {
    ///     let tiles = (0..).zip(board.tiles());
    ///     tiles.filter(|&(cell, &tile)| tile != 0 && (tile - 1) / 3 != cell / 3).count()
    /// };
    /// let mut options = Options::default();
    /// options.method = Method::Astar;
    /// options.heuristic = Some(Heuristic::custom(out_of_row, true));
    /// let report = Solver::new().solve(&"2 3 4/1 5 0/7 6 8".parse()?, &options)?;
    /// assert!(report.solution().is_some_and(|found| found.length() == 19 && found.is_optimal()));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn custom(
        estimate: impl Fn(&Board) -> usize + Send + Sync + 'static,
        admissible: bool,
    ) -> Self {
        Self::Custom(Custom { estimate: Arc::new(estimate), admissible })
    }
}

impl fmt::Debug for Custom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Custom").field("admissible", &self.admissible).finish_non_exhaustive()
    }
}

impl Custom {
    pub(super) fn towards<'a>(&'a self, goal: &'a Board) -> Towards<'a> {
        Towards { custom: self, goal }
    }
}

/// A custom heuristic, with the goal that turns homes back into the caller's tiles.
pub(super) struct Towards<'a> {
    custom: &'a Custom,
    goal: &'a Board,
}

impl Towards<'_> {
    fn ask(&self, home_at: impl Fn(usize) -> usize) -> u32 {
        let board = self.goal.rearranged(home_at);
        if board == *self.goal {
            return 0;
        }
        (self.custom.estimate)(&board).try_into().unwrap_or(u32::MAX)
    }
}

impl Incremental for Towards<'_> {
    type Memo = u32;

    const SLOW: bool = true;

    fn start(&mut self, puzzle: &Puzzle) -> u32 {
        self.ask(|cell| puzzle.homes[cell] as usize)
    }

    fn update(&mut self, _: &u32, _: TileMove, home_at: impl Fn(usize) -> usize) -> u32 {
        self.ask(home_at)
    }

    fn estimate(estimate: &u32) -> u32 {
        *estimate
    }
}
