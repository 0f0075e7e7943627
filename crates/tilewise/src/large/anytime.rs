//! Has an answer at once, and improves it for as long as it may.

use std::time::Duration;

use super::attempt::{Allowance, attempt};
use super::draft::packed_bytes;
use super::region::Region;
use super::shorten::{Route, STRETCH_CELLS, solve_again};
use super::{constructive, sweep};
use crate::board::Puzzle;
use crate::proof::{self, Extent};
use crate::run::{Found, Run, Stopwatch};
use crate::tables::Tables;
use crate::work::{Work, budget, price};
use crate::{Limit, Moves};

/// Each round of beams has this many times the work of the one before.
const GROWTH: u64 = 8;

/// The share of the time that is left which one try at a proof may take.
const PROOF_SHARE: f64 = 1.0 / 16.0;

/// More work on a proof is worth it only if the bound is this close to the best length.
const NEAR: usize = 12;

/// Above this many cells, one attempt with all the work beats one from each end.
const BOTH_ENDS_CELLS: usize = 100;

/// The best that is known about a puzzle.
pub(super) struct Anytime<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    best: Moves,
    lower_bound: usize,
}

impl<'a> Anytime<'a> {
    /// Starts from the constructive solution.
    pub fn new(puzzle: &'a Puzzle, tables: &'a Tables, run: &'a Run<'a>) -> Result<Self, Limit> {
        let best = constructive::solve(puzzle, run.memory, run)?;
        Ok(Self { puzzle, tables, run, best, lower_bound: puzzle.manhattan() })
    }

    /// The result, after work that ended with `outcome`.
    pub fn conclude(self, outcome: Result<(), Limit>) -> Found {
        let limit = outcome.err().filter(|_| self.gap() > 0);
        Found { moves: Some(self.best), lower_bound: self.lower_bound, limit, detail: None }
    }

    /// Does the work that the effort asks for, or spends the time if there is time to spend.
    pub fn improve(&mut self) -> Result<(), Limit> {
        self.run.improved(self.best.len());
        let is_timed = self.run.time_to_spend().is_some();
        let mut proof = None;
        if !sweep::pays(self.puzzle) {
            if is_timed {
                self.attempt(budget::BLINK, 1.0)?;
            }
            self.search(self.scaled_down(budget::GLANCE))?;
            // The smallest boards need little of the beam, and most of them can get a proof.
            let is_small = self.enough() < budget::BEAMS;
            proof = Some(if is_small { budget::LIKELY_PROOF } else { budget::UNLIKELY_PROOF });
        }
        if !is_timed {
            return self.do_the_work(proof);
        }
        if let Some(work) = proof {
            self.prove(Some(work.min(self.proof_share())))?;
        }
        self.use_the_time()
    }

    fn effort(&self) -> f64 {
        self.run.effort.unwrap_or(1.0)
    }

    /// For work that only prepares the rest, and so need not grow with the effort.
    pub fn scaled_down(&self, work: Work) -> Work {
        work.times(self.effort().min(1.0))
    }

    /// Tries a proof, if it has a budget, and then beams, each with the work that the effort asks
    /// for. Above the default, smaller rounds of both come first, so that there is a good answer if
    /// it is cut short.
    pub fn do_the_work(&mut self, proof: Option<Work>) -> Result<(), Limit> {
        let beams = budget::BEAMS.min(self.enough());
        let smaller = |&effort: &f64| (effort > 1.0).then_some(effort / GROWTH as f64);
        let efforts: Vec<f64> = std::iter::successors(Some(self.effort()), smaller).collect();
        for effort in efforts.into_iter().rev() {
            if let Some(work) = proof {
                self.prove(Some(work.times(effort)))?;
            }
            self.search(beams.times(effort))?;
        }
        Ok(())
    }

    /// Searches with growing work, of which the last round is cut to the time that is left.
    fn use_the_time(&mut self) -> Result<(), Limit> {
        let mut work = (self.work_left() / 20).min(budget::FIRST_ROUND);
        while self.gap() > 0 {
            let started = Stopwatch::start();
            self.search(work.min(self.enough()))?;
            let taken = started.elapsed().max(Duration::from_micros(1));
            if work >= self.enough() {
                return self.prove(None);
            }
            if self.gap() <= NEAR {
                self.prove(Some(Work::in_time(taken).min(self.proof_share())))?;
            }
            let affordable = self.work_left().times(work.time().div_duration_f64(taken));
            if affordable <= work.times(1.5) {
                break;
            }
            work = if affordable > work * GROWTH * GROWTH { work * GROWTH } else { affordable };
        }
        if self.gap() > NEAR && self.puzzle.size.cells() <= STRETCH_CELLS {
            self.shorten(work)?;
        }
        if self.gap() <= NEAR { self.prove(None) } else { Err(Limit::Time) }
    }

    /// Looks for a shorter solution with so much work: from the start, and from the goal. The two
    /// beams go wrong in different places.
    pub fn search(&mut self, work: Work) -> Result<(), Limit> {
        if self.puzzle.size.cells() > BOTH_ENDS_CELLS {
            return self.attempt(work, 1.0);
        }
        match self.attempt(work / 2, 0.5) {
            Ok(()) | Err(Limit::Time) if self.gap() > 0 => {}
            outcome => return outcome,
        }
        let (half, run) = (Allowance::Work(work / 2), self.before_the_replay());
        self.offer(solve_again(self.puzzle, true, half, self.best.len(), self.memory(), &run)?);
        Ok(())
    }

    /// One attempt from the start, which may take this `share` of the time.
    pub fn attempt(&mut self, work: Work, share: f64) -> Result<(), Limit> {
        if self.gap() > 0 {
            let (run, known) = (self.before_the_replay(), Some(self.best.len()));
            run.progress(self.lower_bound, None);
            let allowance = Allowance::Work(work);
            self.offer(attempt(self.puzzle, allowance, known, self.memory(), &run.share(share))?);
        }
        Ok(())
    }

    fn shorten(&mut self, work: Work) -> Result<(), Limit> {
        let mut route = Route::new(self.puzzle, self.best.clone());
        let outcome = route.shorten(work, self.memory(), &self.before_the_replay());
        self.offer(route.moves);
        outcome
    }

    /// Raises the lower bound, with so much work or else until the deadline.
    fn prove(&mut self, work: Option<Work>) -> Result<(), Limit> {
        if self.gap() == 0 {
            return Ok(());
        }
        let nodes = work.map(|work| work / price::PROOF_NODE);
        let extent = Extent { known_length: Some(self.best.len()), nodes };
        let found = proof::shortest(self.puzzle, extent, self.tables, self.run);
        self.lower_bound = self.lower_bound.max(found.lower_bound);
        found.moves.into_iter().for_each(|moves| self.offer(moves));
        match found.limit {
            None | Some(Limit::Work | Limit::Memory) => Ok(()),
            Some(limit) => Err(limit),
        }
    }

    fn offer(&mut self, moves: Moves) {
        if moves.len() < self.best.len() {
            self.best = moves;
            self.run.improved(self.best.len());
        }
    }

    fn enough(&self) -> Work {
        budget::enough_for_beams(Region::unsolved(self.puzzle).cells())
    }

    /// The bytes that the tables and the best solution leave for an attempt.
    fn memory(&self) -> u64 {
        self.run.memory.saturating_sub(self.tables.bytes_held() + packed_bytes(self.best.len()))
    }

    fn gap(&self) -> usize {
        self.best.len().saturating_sub(self.lower_bound)
    }

    /// The run, less the time that the caller needs to replay and print the answer.
    fn before_the_replay(&self) -> Run<'a> {
        self.run.sooner((price::REPLAYED_MOVE * self.best.len() as u64).time())
    }

    /// What one core is expected to do in the time that is left.
    fn work_left(&self) -> Work {
        Work::in_time(self.before_the_replay().time_left().unwrap_or_default())
    }

    fn proof_share(&self) -> Work {
        self.work_left().times(PROOF_SHARE)
    }
}
