//! The anytime schedule for large boards: it starts from the constructive solution, and improves it in
//! rounds of growing work, with tries at a proof by IDA* in between.
//!
//! With an effort, or without a time limit, the work is counted, so the answer is the same on every
//! machine. Otherwise the rounds are fitted to the time that is left.

mod round;

use std::time::Duration;

use super::attempt::shorten;
use crate::engine::beam::segments::SEGMENT_CELLS;
use crate::engine::beam::sweep;
use crate::engine::constructive::partial_solution::packed_bytes;
use crate::engine::ida::{self, ProofExtent};
use crate::heuristic::{blank_detour, walking_distance};
use crate::model::board::Puzzle;
use crate::pdb::Tables;
use crate::runtime::work::{Work, budget, price};
use crate::runtime::{Incumbent, Run, Stopwatch};
use crate::{Limit, Moves};
use round::Remainder;

/// Each round of beams has this many times the work of the one before.
const GROWTH: u64 = 8;

/// The share of the time that is left which one try at a proof may take.
const PROOF_SHARE: f64 = 1.0 / 16.0;

/// More work on a proof is worth it only if the bound is this close to the best length.
const NEAR: usize = 12;

/// On more cells than this, even setting up a proof takes long, so a hopeless one is not tried.
const HUGE_CELLS: usize = 1 << 14;

/// The least effort that has a round of its own, and the least whose round tries a proof.
const LEAST_EFFORT: f64 = 1.0 / 4096.0;
const PROVING_EFFORT: f64 = 1.0 / 64.0;

pub(super) struct Anytime<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    /// It always has a solution.
    pub incumbent: Incumbent<'a, Puzzle>,
    rest: Remainder<'a>,
}

impl<'a> Anytime<'a> {
    /// Starts from a `first` solution.
    pub fn new(puzzle: &'a Puzzle, first: Moves, tables: &'a Tables, run: &'a Run<'a>) -> Self {
        let mut incumbent = Incumbent::new(puzzle, blank_detour::lower_bound(puzzle) as u64, run);
        incumbent.offer(first);
        Self { puzzle, tables, run, incumbent, rest: Remainder::new(puzzle) }
    }

    /// Does the work that the effort asks for, or spends the time if there is time to spend.
    pub fn improve(&mut self) -> Result<(), Limit> {
        // The smallest boards need little of the beam, and most of them can get a proof.
        let is_small = self.enough() < budget::BEAMS;
        let proof = if is_small { budget::LIKELY_PROOF } else { budget::UNLIKELY_PROOF };
        let proof = (!sweep::pays(self.rest.region, self.rest.distance)).then_some(proof);
        if self.run.time_to_spend().is_none() {
            return self.spend_effort(proof);
        }
        if let Some(work) = proof {
            self.round(budget::TINY_BEAM)?;
            self.round(budget::FIRST_BEAM)?;
            self.raise_to_walking_distance(budget::WALKING_DISTANCE.min(self.proof_share()));
            self.prove(Some(work.min(self.proof_share())))?;
        }
        self.spend_time()
    }

    /// Makes rounds of counted work, each after a try at a proof if that has a budget. The efforts of
    /// the rounds are a fixed series that ends at the run's effort. So a greater effort only adds
    /// rounds, and never gives a longer answer.
    pub fn spend_effort(&mut self, proof: Option<Work>) -> Result<(), Limit> {
        let beams = budget::beams_on(self.rest.region.cells());
        let most = self.run.effort.unwrap_or(1.0);
        let next = |&effort: &f64| {
            Some(effort * if effort < 1.0 { GROWTH as f64 } else { 2.0 }).filter(|&it| it <= most)
        };
        for effort in std::iter::successors(Some(LEAST_EFFORT), next) {
            if let Some(work) = proof.filter(|_| effort >= PROVING_EFFORT) {
                if effort <= 1.0 {
                    self.raise_to_walking_distance(budget::WALKING_DISTANCE.times(effort));
                }
                self.prove(Some(work.times(effort)))?;
            }
            self.round(beams.times(effort))?;
        }
        Ok(())
    }

    /// Searches with growing work, of which the last round is cut to the time that is left.
    fn spend_time(&mut self) -> Result<(), Limit> {
        let mut work = (self.work_left() / 20).min(budget::FIRST_ROUND);
        while self.gap() > 0 {
            let started = Stopwatch::start();
            self.round(work.min(self.enough()))?;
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
        if self.gap() > NEAR && self.puzzle.size.cells() <= SEGMENT_CELLS {
            let mut moves = self.incumbent.best().cloned().unwrap_or_default();
            let outcome = shorten(self.puzzle, &mut moves, work, &self.spare_run());
            self.incumbent.offer(moves);
            outcome?;
        }
        if self.gap() <= NEAR { self.prove(None) } else { Err(Limit::Time) }
    }

    /// On a board that is turned or mirrored, this gives a far higher bound than a short IDA* does.
    fn raise_to_walking_distance(&mut self, work: Work) {
        if self.gap() > 0 {
            let bound = walking_distance::lower_bound(self.puzzle, work, &self.spare_run());
            self.incumbent.raise(bound as u64);
        }
    }

    /// Raises the lower bound, with the given `work`, or until the deadline if that is `None`.
    fn prove(&mut self, work: Option<Work>) -> Result<(), Limit> {
        if self.gap() == 0 || self.gap() > 4 * NEAR && self.puzzle.size.cells() > HUGE_CELLS {
            return Ok(());
        }
        let nodes = work.map(|work| {
            work / price::proof_node_on(self.puzzle.size.width().max(self.puzzle.size.height()))
        });
        let extent = ProofExtent { known_length: Some(self.length()), nodes };
        match self.incumbent.take(ida::shortest(self.puzzle, extent, self.tables, self.run)) {
            Err(Limit::Work | Limit::Memory) => Ok(()),
            outcome => outcome,
        }
    }

    /// The length of the best solution.
    fn length(&self) -> usize {
        self.incumbent.best().map_or(0, Moves::len)
    }

    /// The work beyond which a wider beam hardly ever helps.
    fn enough(&self) -> Work {
        budget::enough_for_beams(self.rest.region.cells())
    }

    /// The bytes that the tables, the best solution and what else is kept leave for an engine.
    fn memory(&self) -> u64 {
        let kept = packed_bytes(self.length()) + self.rest.bytes_held();
        self.run.memory.saturating_sub(self.tables.bytes_held() + kept)
    }

    /// By how many moves the best solution exceeds the lower bound.
    fn gap(&self) -> usize {
        self.length().saturating_sub(self.incumbent.lower_bound() as usize)
    }

    /// The part of the run for an engine. It leaves the memory for what is kept here, and the time that
    /// the caller needs to replay and print the answer.
    fn spare_run(&self) -> Run<'a> {
        let mut run = self.run.sooner(self.run.time_to_deliver(self.length()));
        run.memory = self.memory();
        run
    }

    /// What one core is expected to do in the time that is left.
    fn work_left(&self) -> Work {
        Work::in_time(self.spare_run().time_left().unwrap_or_default())
    }

    fn proof_share(&self) -> Work {
        self.work_left().times(PROOF_SHARE)
    }
}
