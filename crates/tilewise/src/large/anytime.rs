//! Has an answer at once, and improves it for as long as it may.

use std::time::{Duration, Instant};

use super::attempt::{Work, attempt};
use super::draft::packed_bytes;
use super::pace::Pace;
use super::region::Region;
use super::shorten::Path;
use super::{constructive, sweep};
use crate::board::Puzzle;
use crate::proof::{self, Effort};
use crate::run::{Found, Run};
use crate::tables::{NODES_A_SECOND, Tables};
use crate::{Event, Limit, Moves};

/// The default work, in seconds of one core: about a second on two.
pub(super) const DEFAULT_SECONDS: f64 = 1.1;

/// The work of the first beam, which settles easy boards.
pub(super) const GLANCE_SECONDS: f64 = 0.01;

/// Under a time limit, which may be too short for the glance, a beam of this work comes before it.
const BLINK_SECONDS: f64 = 0.0005;

/// The share of the time that is left which one try at a proof may take.
const PROOF_SHARE: f64 = 1.0 / 16.0;

/// More work on a proof is worth it only if the bound is this close to the best length.
const NEAR: usize = 12;

/// What the caller needs for each move, after the deadline, to replay and print the answer.
const REPLAY_NANOS: u64 = 10;

/// Above this many cells, one attempt with all the work beats one from each end.
const BOTH_ENDS_CELLS: usize = 100;

/// Above this many cells, few stretches of a path stay in a region that a beam can search.
const STRETCH_CELLS: usize = 1024;

/// The best that is known about a puzzle.
pub(super) struct Anytime<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    best: Moves,
    lower_bound: usize,
    /// Whether to keep improvements and progress from the observer.
    pub quiet: bool,
}

impl<'a> Anytime<'a> {
    /// Starts from the constructive solution.
    pub fn new(puzzle: &'a Puzzle, tables: &'a Tables, run: &'a Run<'a>) -> Result<Self, Limit> {
        let best = constructive::solve(puzzle, run.memory, &Pace::new(run))?;
        Ok(Self { puzzle, tables, run, best, lower_bound: puzzle.manhattan(), quiet: false })
    }

    /// The result, after work that ended with `outcome`.
    pub fn conclude(self, outcome: Result<(), Limit>) -> Found {
        let limit = outcome.err().filter(|_| self.gap() > 0);
        Found { moves: Some(self.best), lower_bound: self.lower_bound, limit, detail: None }
    }

    /// Does the default work, or goes on until the deadline if there is one.
    pub fn improve(&mut self) -> Result<(), Limit> {
        self.run.observer.event(&Event::Improved { length: self.best.len() });
        if !sweep::pays(self.puzzle) {
            if self.run.deadline.is_some() {
                self.attempt(Work::Seconds(BLINK_SECONDS), self.pace())?;
            }
            self.search(GLANCE_SECONDS, self.pace())?;
            // The smallest boards need little of the beam, and most of them can get a proof.
            let seconds = if self.enough_seconds() < DEFAULT_SECONDS { 0.4 } else { 0.04 };
            let seconds =
                self.seconds_left().map_or(seconds, |left| f64::min(seconds, left * PROOF_SHARE));
            self.prove(Some(seconds))?;
        }
        match self.run.deadline {
            Some(_) => self.use_the_time(),
            None => self.search(DEFAULT_SECONDS.min(self.enough_seconds()), self.pace()),
        }
    }

    /// Searches with growing work, of which the last round is cut to the time that is left.
    fn use_the_time(&mut self) -> Result<(), Limit> {
        let left = |this: &Self| this.seconds_left().unwrap_or(0.0);
        let mut seconds = (left(self) / 20.0).min(0.25);
        while self.gap() > 0 {
            let started = Instant::now();
            self.search(seconds.min(self.enough_seconds()), self.pace())?;
            let speed = seconds / started.elapsed().as_secs_f64().max(1e-6);
            if seconds >= self.enough_seconds() {
                return self.prove(None);
            }
            if self.gap() <= NEAR {
                self.prove(Some((seconds / speed).min(left(self) * PROOF_SHARE)))?;
            }
            let affordable = left(self) * speed;
            if affordable < 1.5 * seconds {
                break;
            }
            seconds = if affordable > 64.0 * seconds { 8.0 * seconds } else { affordable };
        }
        if self.gap() > NEAR && self.puzzle.size.cells() <= STRETCH_CELLS {
            self.shorten(seconds)?;
        }
        if self.gap() <= NEAR { self.prove(None) } else { Err(Limit::Time) }
    }

    /// Looks for a shorter solution with so many seconds of work: from the start, and from the
    /// goal. The two beams go wrong in different places.
    pub fn search(&mut self, seconds: f64, pace: Pace) -> Result<(), Limit> {
        if self.puzzle.size.cells() > BOTH_ENDS_CELLS {
            return self.attempt(Work::Seconds(seconds), pace);
        }
        let work = Work::Seconds(seconds / 2.0);
        match self.attempt(work, pace.share(0.5)) {
            Ok(()) | Err(Limit::Time) if self.gap() > 0 => {}
            outcome => return outcome,
        }
        let mut path = Path::new(self.puzzle, &self.best);
        path.solve_again(0..path.length(), true, work, self.memory(), &pace)?;
        self.offer(path.moves());
        Ok(())
    }

    pub fn attempt(&mut self, work: Work, pace: Pace) -> Result<(), Limit> {
        if self.gap() > 0 {
            self.offer(attempt(self.puzzle, work, Some(self.best.len()), self.memory(), &pace)?);
        }
        Ok(())
    }

    /// Solves overlapping stretches again, each time longer ones and from the other end. A pass
    /// takes a small part of `seconds`.
    fn shorten(&mut self, seconds: f64) -> Result<(), Limit> {
        let mut path = Path::new(self.puzzle, &self.best);
        let (mut length, mut backwards) = (60, true);
        while length < path.length() {
            let work = Work::Seconds(seconds / 16.0 * length as f64 / path.length() as f64);
            for end in (length..=path.length()).rev().step_by(length / 2) {
                let end = end.min(path.length());
                let stretch = end.saturating_sub(length)..end;
                path.solve_again(stretch, backwards, work, self.memory(), &self.pace())?;
                if path.length() < self.best.len() {
                    self.offer(path.moves());
                }
            }
            (length, backwards) = (length * 3 / 2, !backwards);
        }
        Ok(())
    }

    /// Raises the lower bound, with so many seconds of work or else until the deadline.
    fn prove(&mut self, seconds: Option<f64>) -> Result<(), Limit> {
        if self.gap() == 0 {
            return Ok(());
        }
        let nodes = seconds.map(|seconds| (seconds * NODES_A_SECOND) as u64);
        let effort = Effort { known_length: Some(self.best.len()), nodes };
        let found = proof::shortest(self.puzzle, effort, self.tables, self.run);
        self.lower_bound = self.lower_bound.max(found.lower_bound);
        found.moves.into_iter().for_each(|moves| self.offer(moves));
        match found.limit {
            Some(limit @ (Limit::Time | Limit::Cancelled)) => Err(limit),
            _ => Ok(()),
        }
    }

    fn offer(&mut self, moves: Moves) {
        if moves.len() < self.best.len() {
            self.best = moves;
            if !self.quiet {
                self.run.observer.event(&Event::Improved { length: self.best.len() });
            }
        }
    }

    /// The work beyond which a wider beam hardly ever finds anything shorter: 8 s for 5x5.
    pub fn enough_seconds(&self) -> f64 {
        let cells = Region::unsolved(self.puzzle).cells().clamp(18, 64);
        8.0 * (1u64 << (cells - 18)) as f64 / 128.0
    }

    /// The bytes that the tables and the best solution leave for an attempt.
    fn memory(&self) -> u64 {
        self.run.memory.saturating_sub(self.tables.bytes_held() + packed_bytes(self.best.len()))
    }

    fn gap(&self) -> usize {
        self.best.len().saturating_sub(self.lower_bound)
    }

    pub fn pace(&self) -> Pace<'a> {
        let replay = Duration::from_nanos(REPLAY_NANOS * self.best.len() as u64);
        Pace::new(self.run).sooner(replay).reporting((!self.quiet).then_some(self.lower_bound))
    }

    fn seconds_left(&self) -> Option<f64> {
        self.pace().time_left().map(|left| left.as_secs_f64())
    }
}
