//! One round of the anytime schedule: how its work is divided among sweeps, repair and attempts.
//!
//! A big board is swept once, and rounds go on from there unless their work pays for one beam over the
//! whole board. Repair and attempts then compete: each
//! gets the work of a round until its best solution is far longer than the other's.

use std::borrow::Cow;

use super::Anytime;
use crate::engine::beam::{BeamWidth, fitted, sweep};
use crate::engine::constructive::partial_solution::packed_bytes;
use crate::engine::constructive::region::Region;
use crate::engine::repair::Repairer;
use crate::model::board::Puzzle;
use crate::portfolio::ordinary::attempt::{is_solved_whole, solve_again};
use crate::runtime::work::{Work, budget};
use crate::{Limit, Moves};

/// Above this many cells, one attempt with all the work beats one from each end.
const BOTH_ENDS_CELLS: usize = 100;

/// On such a board, this share of the work goes to the last quarter of the answer and to its last eighth.
const TAIL_SHARE: f64 = 0.35;
const TAILS: [usize; 2] = [4, 8];

/// On fewer unsolved cells, attempts do better than repair.
const FEWEST_REPAIRED_CELLS: usize = 50;

/// The least moves that peeling makes for each cell, beyond the Manhattan distance.
const PEEL_MOVES: usize = 8;

/// Of repair and attempts, one gets no more work once its best is this many times the other's.
const OUTCLASSED: f64 = 1.2;

/// The puzzle that is left after any sweeps, and how each engine has done on it.
pub(super) struct Remainder<'a> {
    /// The moves of any sweeps, and the puzzle that they leave.
    swept: Moves,
    puzzle: Cow<'a, Puzzle>,
    /// Its unsolved part, and its Manhattan distance.
    pub region: Region,
    pub distance: usize,
    repairer: Option<Repairer>,
    /// The lengths of its shortest solutions by attempts, and by repair.
    attempted: Option<usize>,
    repaired: Option<usize>,
}

impl<'a> Remainder<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (region, distance) = (Region::unsolved(puzzle), puzzle.manhattan());
        let (swept, repairer, attempted, repaired) = Default::default();
        Self {
            swept,
            puzzle: Cow::Borrowed(puzzle),
            region,
            distance,
            repairer,
            attempted,
            repaired,
        }
    }

    pub fn bytes_held(&self) -> u64 {
        packed_bytes(self.swept.len())
            + self.repairer.as_ref().map_or(0, |_| repairer_bytes(&self.puzzle))
    }
}

impl Anytime<'_> {
    /// Looks for a shorter solution with the given `work`, by each engine that may still find one.
    pub fn round(&mut self, work: Work) -> Result<(), Limit> {
        if self.gap() == 0 {
            return Ok(());
        }
        self.run.progress(self.incumbent.lower_bound(), None);
        let is_big = self.rest.region.longer_side() > fitted::ANY_BOARD_SIDE;
        if is_big
            && self.rest.swept.is_empty()
            && sweep::helps(self.rest.region, self.rest.distance)
        {
            self.sweep()?;
        }
        let first = work.times(1.0 - TAIL_SHARE);
        if !self.rest.swept.is_empty()
            && is_solved_whole(
                self.puzzle,
                self.rest.region,
                BeamWidth::ForWork(first),
                &self.spare_run(),
            )
        {
            let spare = self.spare_run();
            match solve_again(
                self.puzzle,
                false,
                first,
                self.length(),
                &spare.share(1.0 - TAIL_SHARE),
            ) {
                Err(Limit::Time) => {}
                moves => self.incumbent.offer(moves?),
            }
            return self.redo_tails(work);
        }
        if self.may_repair(work) {
            self.repair(work)?;
        }
        // Peeling moves each tile of a big region several times, even one that is at home.
        let least = is_big.then_some(self.rest.distance + PEEL_MOVES * self.rest.region.cells());
        if self.gap() == 0 || !may_win(least.or(self.rest.attempted), self.rest.repaired) {
            return Ok(());
        } else if is_big || self.rest.region.cells() <= BOTH_ENDS_CELLS {
            return self.attempt(work, 1.0);
        }
        self.attempt(first, 1.0 - TAIL_SHARE)?;
        self.redo_tails(work)
    }

    /// Spends the tails' share of a round's `work`.
    fn redo_tails(&mut self, work: Work) -> Result<(), Limit> {
        TAILS
            .into_iter()
            .try_for_each(|part| self.redo_tail(part, work.times(TAIL_SHARE) / TAILS.len() as u64))
    }

    /// Divides the best solution into `parts` equal parts and solves the last again, from the goal.
    /// A narrow beam wastes most of its moves there, where a wider one has few tiles left to look
    /// at.
    fn redo_tail(&mut self, parts: usize, work: Work) -> Result<(), Limit> {
        let (mut board, tail) = (self.puzzle.clone(), self.length() / parts);
        let best = self.incumbent.best().into_iter().flat_map(Moves::iter);
        let mut moves: Moves = best.take(self.length() - tail).collect();
        moves.iter().for_each(|step| _ = board.slide(step));
        let again = solve_again(&board, true, work, tail, &self.spare_run())?;
        again.iter().for_each(|step| moves.push_cancelling(step));
        self.incumbent.offer(moves);
        Ok(())
    }

    fn sweep(&mut self) -> Result<(), Limit> {
        let partial = sweep::sweep(self.puzzle, &[], self.rest.region, &self.spare_run())?;
        (self.rest.distance, self.rest.swept) = (partial.puzzle.manhattan(), partial.moves);
        self.rest.puzzle = Cow::Owned(partial.puzzle);
        Ok(())
    }

    fn may_repair(&self, work: Work) -> bool {
        let (cells, distance) = (self.rest.region.cells(), self.rest.distance);
        // With the tiles this near home only repair gives a short answer, so it runs at any price.
        let is_worth_it = distance < 2 * cells
            || self.rest.region.width.min(self.rest.region.height) > 2
                && Repairer::can_afford(distance, work);
        cells >= FEWEST_REPAIRED_CELLS
            && !self.puzzle.size.is_line()
            && !sweep::helps(self.rest.region, distance)
            && (self.rest.repairer.is_some()
                || is_worth_it && 2 * repairer_bytes(self.puzzle) < self.memory())
            && (work <= budget::REPAIR_TRIAL || may_win(self.rest.repaired, self.rest.attempted))
    }

    fn repair(&mut self, work: Work) -> Result<(), Limit> {
        let mut repairer =
            self.rest.repairer.take().unwrap_or_else(|| Repairer::new(&self.rest.puzzle));
        let outcome = repairer.improve(work, &self.spare_run(), |moves| {
            self.rest.repaired = self.rest.repaired.into_iter().chain([moves.len()]).min();
            self.offer_rest(&moves);
            self.gap() > 0
        });
        self.rest.repairer = Some(repairer);
        outcome
    }

    /// Makes an attempt from the start, and on a small board one from the goal too, since the two go
    /// wrong in different places. Together they may take this `share` of the time.
    fn attempt(&mut self, work: Work, share: f64) -> Result<(), Limit> {
        let ends = if self.puzzle.size.cells() > BOTH_ENDS_CELLS { 1 } else { 2 };
        for left in (1..=ends).rev() {
            let known = self.length().saturating_sub(self.rest.swept.len());
            let spare = self.spare_run();
            let run = &spare.share(share / left as f64);
            let moves = match solve_again(&self.rest.puzzle, left < ends, work / ends, known, run) {
                Err(Limit::Time) if left > 1 || share < 1.0 => continue,
                moves => moves?,
            };
            self.rest.attempted = self.rest.attempted.into_iter().chain([moves.len()]).min();
            self.offer_rest(&moves);
            if self.gap() == 0 {
                break;
            }
        }
        Ok(())
    }

    /// Offers the moves of the sweeps, followed by `moves`.
    fn offer_rest(&mut self, moves: &Moves) {
        let length = self.rest.swept.len() + moves.len();
        if length < self.length() && packed_bytes(length) <= self.memory() {
            self.rest
                .swept
                .followed_by(moves)
                .into_iter()
                .for_each(|all| self.incumbent.offer(all));
        }
    }
}

fn repairer_bytes(puzzle: &Puzzle) -> u64 {
    (Repairer::BYTES_PER_CELL * puzzle.size.cells()) as u64
}

/// Whether an engine whose best solution has this `length` deserves more work beside a `rival`'s.
fn may_win(length: Option<usize>, rival: Option<usize>) -> bool {
    length.zip(rival).is_none_or(|(length, rival)| length as f64 <= OUTCLASSED * rival as f64)
}
