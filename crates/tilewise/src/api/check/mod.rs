//! Whether a heuristic is admissible and consistent, judged by the true distances of boards.

mod sample;

use std::fmt;

use super::estimate::estimate_tasks;
use super::options::check_exact;
use crate::model::failure::refuse;
use crate::{Board, Code, Error, Heuristic, Metric, Move, Observer, Options, Size, Solver};
use sample::{BoardSample, neighbours};

/// A search keeps estimates to nine decimal places, so a smaller excess is a rounding error.
const TOLERANCE: f64 = 1e-9;
/// On larger boards a sample of the same cost would have next to no boards.
const MOST_CELLS: usize = 10_000;

/// What [`Solver::check_heuristic`] found. It displays as a few sentences for a student.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HeuristicCheck {
    /// Whether it overestimates on none of the boards.
    pub admissible: bool,
    /// Whether it is 0 at the goal, and no move among the boards changes it by more than 1.
    pub consistent: bool,
    /// Whether these were all the boards that can reach the goal. Only then is passing a proof.
    pub exhaustive: bool,
    /// The number of boards that it was asked about.
    pub boards: usize,
    /// The mean of the estimate over the distance, on the boards of known distance but the goal.
    pub mean_share: f64,
    /// The board on which it overestimates by most.
    pub overestimate: Option<Counterexample>,
    /// The move that lowers it by most, or else the goal if it is not 0 there.
    pub inconsistency: Option<Counterexample>,
}

/// A board that shows a fault in a heuristic. It displays as a sentence.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Counterexample {
    /// Of equally bad boards it is the first checked: in an exhaustive check, one nearest to the goal.
    pub board: Board,
    /// The heuristic's value for it.
    pub estimate: f64,
    /// Its true distance. That of an inconsistency in a sample may be unknown.
    pub distance: Option<usize>,
    /// For an inconsistency: the move, and the board and the estimate after it.
    pub after: Option<(Move, Board, f64)>,
}

impl Solver {
    /// Holds `heuristic` to the true distances of the boards of `size`, and asks it once about each.
    ///
    /// Up to 9 cells it takes all the boards, and above a sample of at most about 100,000, which
    /// follows from the `seed`. `options` give the goal and the limits. It fails at a limit, for a
    /// puzzle that is not ordinary or has over 10,000 cells, and for an estimate that is not a number.
    ///
    /// ```
    /// use tilewise::{Board, Heuristic, Options, Size, Solver};
    ///
    /// let with_the_blank = |board: &Board| {
    ///     board.tiles().iter().zip([1, 2, 3, 0]).filter(|&(&tile, home)| tile != home).count()
    /// };
    /// let (heuristic, size) = (Heuristic::custom(with_the_blank, false), Size::new(2, 2)?);
    /// let check = Solver::new().check_heuristic(&heuristic, size, 0, &Options::default(), &())?;
    /// assert!(check.exhaustive && !check.admissible);
    /// assert_eq!(check.overestimate.map(|it| (it.estimate, it.distance)), Some((2.0, Some(1))));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn check_heuristic(
        &self,
        heuristic: &Heuristic,
        size: Size,
        seed: u64,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<HeuristicCheck, Error> {
        const WHAT: &str = "a check of a heuristic";
        check_exact(options, WHAT)?;
        let costs = if options.tile_costs.is_some() { "tile_costs" } else { "metric" };
        refuse(options.metric() != Metric::Single, costs, &format!(" does not apply to {WHAT}"))?;
        if size.cells() > MOST_CELLS {
            let cause = format!("{WHAT} takes boards of up to {MOST_CELLS} cells, not {size}");
            return Err(Error::new(Code::Unsupported, cause));
        }
        let goal = options.goal.board(size)?;
        if !matches!(heuristic, Heuristic::Custom(_)) {
            // A heuristic that does not serve this size is refused before any work.
            self.estimate(&goal, heuristic, options)?;
        }
        // With one thread, a proof always meets the same solution first.
        let mut run = self.run(options, observer);
        run.cores = 1;
        let sample = BoardSample::new(self, &goal, seed, options, &run)?;
        let rest = Options { time_limit: run.time_left(), ..options.clone() };
        let tasks = sample.boards.iter().map(|(board, _)| board.clone().into());
        let estimates = estimate_tasks(self, tasks, heuristic, &rest, observer);
        Ok(judge(&sample, &estimates.map_err(|(_, failure)| failure)?))
    }
}

fn judge(sample: &BoardSample, estimates: &[f64]) -> HeuristicCheck {
    let example = |index: usize, after| {
        let (board, distance) = sample.boards[index].clone();
        Counterexample { board, estimate: estimates[index], distance, after }
    };
    let (mut overestimate, mut most_excess) = (None, 0.0);
    let (mut inconsistency, mut most_drop) = (None, 1.0);
    let (mut shares, mut count) = (0.0, 0);
    for (index, ((board, distance), &estimate)) in sample.boards.iter().zip(estimates).enumerate() {
        if let Some(distance) = distance.map(|it| it as f64) {
            if estimate - distance > most_excess + TOLERANCE {
                (overestimate, most_excess) = (Some(example(index, None)), estimate - distance);
            }
            if distance > 0.0 {
                (shares, count) = (shares + estimate / distance, count + 1);
            }
        }
        // Every move can be undone, so a rise is found as a drop from the other board.
        for (step, next) in neighbours(board) {
            if let Some(after) = sample.indices.get(&next).map(|&other| estimates[other])
                && estimate - after > most_drop + TOLERANCE
            {
                inconsistency = Some(example(index, Some((step, next, after))));
                most_drop = estimate - after;
            }
        }
    }
    // Without a bad move, only a value above 0 at the goal can make it overestimate, or else
    // rounding errors that add up.
    let at_goal = || (estimates[0] > TOLERANCE).then(|| example(0, None));
    let inconsistency = inconsistency.or_else(at_goal).or_else(|| overestimate.clone());
    HeuristicCheck {
        admissible: overestimate.is_none(),
        consistent: inconsistency.is_none(),
        exhaustive: sample.is_exhaustive,
        boards: estimates.len(),
        mean_share: if count > 0 { shares / f64::from(count) } else { 1.0 },
        overestimate,
        inconsistency,
    }
}

impl fmt::Display for Counterexample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "h({}) = {}, but ", self.board, self.estimate)?;
        match (&self.after, self.distance.unwrap_or(0)) {
            (Some((step, board, estimate)), _) => {
                write!(f, "the one move {} leads to h({board}) = {estimate}", step.letter())
            }
            (None, 0) => write!(f, "that is the goal, where h must be 0"),
            (None, 1) => write!(f, "1 move solves that board"),
            (None, distance) => write!(f, "{distance} moves solve that board"),
        }
    }
}

impl fmt::Display for HeuristicCheck {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (boards, scope) = (self.boards, if self.exhaustive { "" } else { " on the sample" });
        match self.exhaustive {
            true => writeln!(f, "Checked all {boards} solvable boards.")?,
            false => writeln!(f, "Checked a sample of {boards} boards. Others may still fail.")?,
        }
        match &self.overestimate {
            Some(example) => writeln!(f, "Not admissible: {example}.")?,
            None => writeln!(f, "Admissible{scope}: h is never above the true distance.")?,
        }
        match &self.inconsistency {
            Some(example) => writeln!(f, "Not consistent: {example}.")?,
            None => writeln!(f, "Consistent{scope}: no move changes h by more than 1.")?,
        }
        write!(f, "On average h is {:.0}% of the true distance.", 100.0 * self.mean_share)
    }
}
