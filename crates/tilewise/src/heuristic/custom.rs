//! A heuristic that the caller writes.

use std::sync::Arc;

use super::{Heuristic, Incremental, TileMove};
use crate::Board;
use crate::model::board::Puzzle;

type EstimateFn = dyn Fn(&[Board], &mut [f64]) + Send + Sync;

/// The caller's own heuristic, as made by [`Heuristic::custom`] or [`Heuristic::batched`].
#[derive(Clone, derive_more::Debug)]
pub struct Custom {
    #[debug(skip)]
    estimator: Arc<EstimateFn>,
    /// The most boards for one call, if it is to get several.
    batch: Option<usize>,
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
        Self::fractional(move |board| estimate(board) as f64, admissible)
    }

    /// [`Heuristic::custom`] for estimates with fractions, which are kept to nine decimal places. A
    /// value that is not above 0 counts as 0.
    pub fn fractional(
        estimate: impl Fn(&Board) -> f64 + Send + Sync + 'static,
        admissible: bool,
    ) -> Self {
        let estimator = Arc::new(move |boards: &[Board], estimates: &mut [f64]| {
            boards.iter().zip(estimates).for_each(|(board, it)| *it = estimate(board));
        });
        Self::Custom(Custom { estimator, batch: None, admissible })
    }

    /// [`Heuristic::fractional`] as a neural network needs it, for `Astar` and `Greedy`. `estimate` gets
    /// up to `batch` boards at once, and fills in a value for each.
    ///
    /// To fill a batch, the search expands several of the best boards before it sees their
    /// children's values. An answer is as short as it would be without that.
    ///
    /// ```
    /// use tilewise::{Board, Heuristic, Method, Options, Solver};
    ///
    /// let half_misplaced = |boards: &[Board], estimates: &mut [f64]| {
    ///     for (board, estimate) in boards.iter().zip(estimates) {
    ///         let misplaced = (1..9).zip(board.tiles()).filter(|(home, tile)| home != *tile);
    ///         *estimate = misplaced.count() as f64 / 2.0;
    ///     }
    /// };
    /// let mut options = Options::default();
    /// options.method = Method::Astar;
    /// options.heuristic = Some(Heuristic::batched(half_misplaced, 100, true));
    /// let report = Solver::new().solve(&"2 3 4/1 5 0/7 6 8".parse()?, &options)?;
    /// assert!(report.solution().is_some_and(|found| found.length() == 19 && found.is_optimal()));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn batched(
        estimate: impl Fn(&[Board], &mut [f64]) + Send + Sync + 'static,
        batch: usize,
        admissible: bool,
    ) -> Self {
        Self::Custom(Custom { estimator: Arc::new(estimate), batch: Some(batch), admissible })
    }

    /// The caller's heuristic and the size of its batches, if it takes batches.
    pub(crate) fn in_batches(&self) -> Option<(&Custom, usize)> {
        if let Self::Custom(custom) = self { custom.batch.map(|it| (custom, it)) } else { None }
    }
}

impl Custom {
    /// The most boards for one call.
    pub(crate) fn batch(&self) -> usize {
        self.batch.unwrap_or(1)
    }

    /// The values of `boards`, just as the caller's function gives them.
    pub(crate) fn values(&self, boards: &[Board]) -> Vec<f64> {
        let mut values = vec![0.0; boards.len()];
        (self.estimator)(boards, &mut values);
        values
    }

    /// Fills in the estimates of `boards`, each from 0 to `u32::MAX`.
    pub(crate) fn estimate(&self, boards: &[Board], estimates: &mut [f64]) {
        (self.estimator)(boards, estimates);
        let within = |value: f64| if value > 0.0 { value.min(u32::MAX.into()) } else { 0.0 };
        estimates.iter_mut().for_each(|value| *value = within(*value));
    }
}

/// A custom heuristic, with the goal that turns homes back into the caller's tiles.
pub(super) struct Towards<'a> {
    pub custom: &'a Custom,
    pub goal: &'a Board,
}

impl Towards<'_> {
    fn ask(&self, home_at: impl Fn(usize) -> usize) -> u64 {
        let board = self.goal.rearranged(home_at);
        if board == *self.goal {
            return 0;
        }
        let mut estimate = [0.0];
        self.custom.estimate(&[board], &mut estimate);
        (estimate[0] * Self::UNIT as f64) as u64
    }
}

impl Incremental for Towards<'_> {
    type Memo = u64;

    const SLOW: bool = true;
    const UNIT: u64 = 1 << 30;

    fn start(&mut self, puzzle: &Puzzle) -> u64 {
        self.ask(|cell| puzzle.homes[cell] as usize)
    }

    fn update(&mut self, _: &u64, _: TileMove, home_at: impl Fn(usize) -> usize) -> u64 {
        self.ask(home_at)
    }

    fn estimate(estimate: &u64) -> u64 {
        *estimate
    }
}
