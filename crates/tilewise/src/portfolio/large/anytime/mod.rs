//! Has an answer at once, and improves it for as long as it may.

mod rest;

use std::time::Duration;

use super::bound::lower_bound;
use crate::engine::beam::stretches::{Route, STRETCH_CELLS};
use crate::engine::beam::sweep;
use crate::engine::constructive;
use crate::engine::constructive::partial_solution::packed_bytes;
use crate::engine::ida::{self, Extent};
use crate::model::board::Puzzle;
use crate::pdb::Tables;
use crate::runtime::work::{Work, budget, price};
use crate::runtime::{Found, Run, Stopwatch};
use crate::{Limit, Moves};
use rest::Rest;

/// Each round of beams has this many times the work of the one before.
const GROWTH: u64 = 8;

/// The share of the time that is left which one try at a proof may take.
const PROOF_SHARE: f64 = 1.0 / 16.0;

/// More work on a proof is worth it only if the bound is this close to the best length.
const NEAR: usize = 12;

/// On more cells, just to start on a proof takes long, so one that is hopeless is not tried.
const HUGE_CELLS: usize = 1 << 14;

/// The least effort that has a round of its own, and the least whose round tries a proof.
const LEAST_EFFORT: f64 = 1.0 / 4096.0;
const PROVING_EFFORT: f64 = 1.0 / 64.0;

/// The best that is known about a puzzle.
pub(super) struct Anytime<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    best: Moves,
    lower_bound: usize,
    rest: Rest<'a>,
}

impl<'a> Anytime<'a> {
    /// Starts from the constructive solution.
    pub fn new(puzzle: &'a Puzzle, tables: &'a Tables, run: &'a Run<'a>) -> Result<Self, Limit> {
        let best = constructive::solve(puzzle, run.memory, run)?;
        Ok(Self {
            puzzle,
            tables,
            run,
            best,
            lower_bound: lower_bound(puzzle),
            rest: Rest::new(puzzle),
        })
    }

    /// The result, after work that ended with `outcome`.
    pub fn conclude(self, outcome: Result<(), Limit>) -> Found {
        let limit = outcome.err().filter(|_| self.gap() > 0);
        Found { moves: Some(self.best), lower_bound: self.lower_bound as u64, limit, detail: None }
    }

    /// Does the work that the effort asks for, or spends the time if there is time to spend.
    pub fn improve(&mut self) -> Result<(), Limit> {
        self.run.improved(self.best.len());
        // The smallest boards need little of the beam, and most of them can get a proof.
        let is_small = self.enough() < budget::BEAMS;
        let proof = if is_small { budget::LIKELY_PROOF } else { budget::UNLIKELY_PROOF };
        let proof = (!sweep::pays(self.rest.region, self.rest.distance)).then_some(proof);
        if self.run.time_to_spend().is_none() {
            return self.do_the_work(proof);
        }
        if let Some(work) = proof {
            self.search(budget::TINY_BEAM)?;
            self.search(budget::FIRST_BEAM)?;
            self.prove(Some(work.min(self.proof_share())))?;
        }
        self.use_the_time()
    }

    /// Rounds of a try at a proof, if that has a budget, and then of beams. Their efforts are always
    /// the same, up to the last that the run's allows, so a greater effort only adds rounds.
    pub fn do_the_work(&mut self, proof: Option<Work>) -> Result<(), Limit> {
        let (beams, most) = (budget::BEAMS.min(self.enough()), self.run.effort.unwrap_or(1.0));
        let next = |&effort: &f64| {
            Some(effort * if effort < 1.0 { GROWTH as f64 } else { 2.0 }).filter(|&it| it <= most)
        };
        for effort in std::iter::successors(Some(LEAST_EFFORT), next) {
            if let Some(work) = proof.filter(|_| effort >= PROVING_EFFORT) {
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

    fn shorten(&mut self, work: Work) -> Result<(), Limit> {
        let mut route = Route::new(self.puzzle, self.best.clone());
        let outcome = route.shorten(work, self.memory(), &self.before_the_replay());
        self.offer(route.moves);
        outcome
    }

    /// Raises the lower bound, with so much work or else until the deadline.
    fn prove(&mut self, work: Option<Work>) -> Result<(), Limit> {
        if self.gap() == 0 || self.gap() > 4 * NEAR && self.puzzle.size.cells() > HUGE_CELLS {
            return Ok(());
        }
        let nodes = work.map(|work| {
            work / price::proof_node_on(self.puzzle.size.width().max(self.puzzle.size.height()))
        });
        let extent = Extent { known_length: Some(self.best.len()), nodes };
        let found = ida::shortest(self.puzzle, extent, self.tables, self.run);
        self.lower_bound = self.lower_bound.max(found.lower_bound as usize);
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
        budget::enough_for_beams(self.rest.region.cells())
    }

    /// The bytes that the tables, the best solution and what else is kept leave for an attempt.
    fn memory(&self) -> u64 {
        let kept = packed_bytes(self.best.len()) + self.rest.bytes_held();
        self.run.memory.saturating_sub(self.tables.bytes_held() + kept)
    }

    fn gap(&self) -> usize {
        self.best.len().saturating_sub(self.lower_bound)
    }

    /// The run, less the time that the caller needs to replay and print the answer.
    fn before_the_replay(&self) -> Run<'a> {
        self.run.sooner(self.run.time_to_deliver(self.best.len()))
    }

    /// What one core is expected to do in the time that is left.
    fn work_left(&self) -> Work {
        Work::in_time(self.before_the_replay().time_left().unwrap_or_default())
    }

    fn proof_share(&self) -> Work {
        self.work_left().times(PROOF_SHARE)
    }
}
