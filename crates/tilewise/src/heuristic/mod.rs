//! Heuristics for ordinary puzzles, one to a file.
//!
//! Those that [`Heuristic`] names are admissible, and are updated move by move through [`Incremental`].
//! `fitted` and `potential` are not admissible, and only guide searches that prove nothing.

pub(crate) mod blank_detour;
mod custom;
pub(crate) mod fitted;
mod linear_conflict;
mod manhattan;
mod misplaced;
mod pattern;
pub(crate) mod potential;
#[cfg(test)]
pub(crate) mod tests;
pub(crate) mod walking_distance;

use std::fmt;
use std::mem::discriminant;
use std::str::FromStr;

pub(crate) use custom::Custom;
pub(crate) use linear_conflict::LinearConflict;

use custom::Towards;
use manhattan::Manhattan;
use misplaced::Misplaced;
use pattern::PatternHeuristic;
use walking_distance::WalkingDistance;

use crate::model::board::Puzzle;
use crate::model::choice;
use crate::model::problem::Ordinary;
use crate::pdb::{MAX_CELLS, Tables};
use crate::runtime::Run;
use crate::{Error, Failure, Limit, Move};

/// An estimate of the moves left. Those with a name never overestimate.
///
/// ```
/// use tilewise::{Heuristic, Method, Options, Solver};
///
/// let mut options = Options::default();
/// options.method = Method::Astar;
/// options.heuristic = Some(Heuristic::LinearConflict);
/// let report = Solver::new().solve(&"3 1 2/4 5 6/7 8 0".parse()?, &options)?;
/// assert_eq!(report.lower_bound(), Some(16));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Heuristic {
    /// The number of tiles that are not on their goal cells.
    Misplaced,
    /// The sum of the tiles' distances from their goal cells.
    Manhattan,
    /// The Manhattan distance, plus two for each tile that must step out of its goal row or
    /// column to let others pass.
    LinearConflict,
    /// The moves that bring each tile to its goal row, if any tile of the next row may take the
    /// blank's place, plus the same for columns. For up to 16 cells and sides of up to 6.
    WalkingDistance,
    /// The sum of exact costs for disjoint groups of tiles, from tables that take up to about a
    /// second to build. For up to 36 cells.
    Pattern,
    /// The caller's own: see [`Heuristic::custom`].
    #[doc(hidden)]
    #[non_exhaustive]
    Custom(Custom),
}

impl Heuristic {
    /// The names that it displays and parses as, weakest first. Your own displays as `custom`.
    pub const NAMES: &[&str] =
        &["misplaced", "manhattan", "linear-conflict", "walking-distance", "pattern"];

    const NAMED: [Self; Self::NAMES.len()] = [
        Self::Misplaced,
        Self::Manhattan,
        Self::LinearConflict,
        Self::WalkingDistance,
        Self::Pattern,
    ];

    pub(crate) fn is_admissible(&self) -> bool {
        if let Self::Custom(custom) = self { custom.admissible } else { true }
    }

    /// Readies this heuristic for `problem`, tables included, and gives it to `job`.
    ///
    /// The outer error refuses the problem. The inner one is a limit met on the way.
    pub(crate) fn apply<T: InformedJob>(
        &self,
        problem: &Ordinary,
        tables: &Tables,
        run: &Run,
        job: T,
    ) -> Result<Result<T::Output, Limit>, Failure> {
        let puzzle = &problem.puzzle;
        let size = puzzle.size;
        Ok(match self {
            Self::Misplaced => Ok(job.start(Misplaced, puzzle)),
            Self::Manhattan => Ok(job.start(Manhattan::new(size), puzzle)),
            Self::LinearConflict => Ok(job.start(LinearConflict::new(puzzle), puzzle)),
            Self::Custom(custom) => Ok(job.start(Towards { custom, goal: problem.goal }, puzzle)),
            Self::WalkingDistance if !size.is_line() && !walking_distance::serves(size) => {
                return Err(walking_distance::refusal(size));
            }
            Self::Pattern if !size.is_line() && size.cells() > MAX_CELLS => {
                return Err(pattern::refusal(size));
            }
            // Here the Manhattan distance is exact, so no table is worth the wait.
            _ if size.is_line() || puzzle.is_solved() => {
                Ok(job.start(Manhattan::new(size), puzzle))
            }
            Self::WalkingDistance => {
                WalkingDistance::new(puzzle, tables, run).map(|ready| job.start(ready, puzzle))
            }
            Self::Pattern => {
                let estimator = tables.pattern_heuristic(puzzle, run).transpose();
                let estimator = estimator.ok_or_else(|| pattern::refusal(size))?;
                estimator.map(|ready| job.start(PatternHeuristic(ready), puzzle))
            }
        })
    }
}

impl fmt::Display for Heuristic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let number = Self::NAMED.iter().position(|named| discriminant(named) == discriminant(self));
        f.pad(number.map_or("custom", |number| Self::NAMES[number]))
    }
}

impl FromStr for Heuristic {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Ok(Self::NAMED[choice::position("heuristic", Self::NAMES, name)?].clone())
    }
}

/// One move, as the tile sees it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TileMove {
    /// The direction in which the blank went.
    pub step: Move,
    /// The goal cell of the tile that slid.
    pub home: usize,
    /// The cell that it left, where the blank is now.
    pub from: usize,
    pub to: usize,
}

impl TileMove {
    /// 0 if the tile changed its column, 1 if it changed its row.
    #[inline]
    fn axis(self) -> usize {
        usize::from(matches!(self.step, Move::Down | Move::Up))
    }
}

/// A heuristic that is worked out once, for the start, and then updated move by move.
pub(crate) trait Incremental: Sized {
    /// What a node remembers, from which its estimate and its children's memos follow.
    type Memo: Copy;

    /// Whether one update may take so long that the clock must be read after each.
    const SLOW: bool = false;

    /// The estimate of one move. It is above 1 only for a heuristic that has fractions.
    const UNIT: u64 = 1;

    fn start(&mut self, puzzle: &Puzzle) -> Self::Memo;

    /// `home_at` gives the home of what stands on a cell, after the slide.
    fn update(
        &mut self,
        before: &Self::Memo,
        slide: TileMove,
        home_at: impl Fn(usize) -> usize,
    ) -> Self::Memo;

    /// The estimate in fixed point, where one move is [`Incremental::UNIT`].
    fn estimate(memo: &Self::Memo) -> u64;

    /// The same heuristic for a search from the goal towards the start, with its memo for the goal.
    fn reversed(&self) -> Option<(Self, Self::Memo)> {
        None
    }

    /// The memory that its tables take.
    fn bytes(&self) -> u64 {
        0
    }
}

/// Work that is compiled once for each heuristic, so that updates are inlined in its loop.
pub(crate) trait InformedJob: Sized {
    type Output;

    /// `memo` is what the heuristic keeps for the board that the work starts from.
    fn run<H: Incremental>(self, heuristic: H, memo: H::Memo) -> Self::Output;

    fn start(self, mut heuristic: impl Incremental, puzzle: &Puzzle) -> Self::Output {
        let memo = heuristic.start(puzzle);
        self.run(heuristic, memo)
    }
}

/// The job that only reads off the start's estimate.
pub(crate) struct FirstEstimate;

impl InformedJob for FirstEstimate {
    type Output = usize;

    fn run<H: Incremental>(self, _: H, memo: H::Memo) -> usize {
        (H::estimate(&memo) / H::UNIT) as usize
    }
}

/// The heuristic of the uninformed searches: h = 0.
pub(crate) struct Zero;

impl Incremental for Zero {
    type Memo = ();

    fn start(&mut self, _: &Puzzle) {}

    #[inline]
    fn update(&mut self, _: &(), _: TileMove, _: impl Fn(usize) -> usize) {}

    #[inline]
    fn estimate(_: &()) -> u64 {
        0
    }

    fn reversed(&self) -> Option<(Self, ())> {
        Some((Self, ()))
    }
}
