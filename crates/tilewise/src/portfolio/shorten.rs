//! The schedule that improves a given solution: erase its loops, solve the puzzle afresh, and on a
//! large board solve segments of the given moves again. The cheaper result wins.

use super::{Portfolio, ordinary};
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::model::loops::without_loops;
use crate::model::problem::{Form, Problem};
use crate::runtime::work::budget;
use crate::runtime::{Found, Incumbent, Objective};
use crate::{Failure, Slides};

/// On a large board, solving afresh gets this share of a time limit, and the given moves the rest.
const FRESH_SHARE: f64 = 0.75;

/// Work on the given moves pays if they are at most this many times as long as a fresh solution.
const PROMISING: f64 = 1.5;

/// Moves that are longer than this get more than the default work, in proportion.
const USUAL_LENGTH: f64 = 30_000.0;

/// This many copies of the given moves are held at once.
pub(crate) const COPIES_HELD: u64 = 2;

/// To copy, price and replay the given moves takes about as long as this many replays.
const REPLAYS: usize = 4;

impl Portfolio<'_> {
    /// A solution of `problem` that costs no more than the `given` one, whatever the limits are.
    pub fn shorten(&self, problem: &Problem, given: &Slides) -> Result<Found<Slides>, Failure> {
        let puzzle = if let Form::Ordinary(it) = &problem.form { Some(&it.puzzle) } else { None };
        let large = puzzle.filter(|puzzle| puzzle.size.cells() > MOST_CELLS_ALWAYS_PROVEN);
        let run = &self.run.delivering(REPLAYS * given.len());
        let run = &run.holding(COPIES_HELD * given.bytes());
        let mut given = without_loops(problem.start, given, || run.check().is_ok());
        // The observer hears of them at once, but they are offered last: a fresh solution wins a tie.
        problem.announce(&given, problem.cost_of(&given), run);
        let share = &run.share(if large.is_some() { FRESH_SHARE } else { 1.0 });
        let mut incumbent = Incumbent::new(problem, 0, run);
        let mut outcome = incumbent.take(Portfolio { run: share, ..*self }.solve(problem)?);
        let (cost, length) = (incumbent.cost().unwrap_or(u64::MAX), given.len() as f64);
        if let Some(puzzle) = large
            && cost.min(given.len() as u64) > problem.round_up(incumbent.lower_bound())
            && length <= PROMISING * cost as f64
        {
            let scale = (length / USUAL_LENGTH).max(1.0);
            let work = budget::BEAMS.times(scale * run.effort.unwrap_or(1.0));
            let (mut moves, mut run) = (given.moves().clone(), run.quiet());
            let memory = run.holding(problem.footprint.held()).memory;
            run.memory = memory.saturating_sub(self.tables.bytes_held());
            outcome = outcome.and(ordinary::shorten(puzzle, &mut moves, work, &run));
            given = Slides::of_one_blank(puzzle.size, puzzle.blank, moves);
        }
        incumbent.offer(given);
        Ok(Found { limit: outcome.err(), ..incumbent.conclude(outcome) })
    }
}
