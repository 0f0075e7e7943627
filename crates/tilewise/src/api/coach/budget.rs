//! How much work a coach's searches get, since a player is waiting for each.
//!
//! On a large board the effort bounds the work of `auto`. On a small one `auto` goes on until it has
//! a proof, so there the coach gives it a node limit, and runs a beam search if that is reached.

use std::time::Duration;

use super::Coach;
use crate::api::options::EFFORTS;
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::model::board::Puzzle;
use crate::model::problem::{Form, Problem};
use crate::portfolio::variant;
use crate::runtime::Stopwatch;
use crate::runtime::work::{Work, budget, price};
use crate::{Failure, Limit, Method, Metric, Options, Report};

/// On a large board, a repair gets this share of the effort of the first plan.
const REPAIR_SHARE: f64 = 1.0 / 16.0;

/// Derives the options of each search from the caller's, whose time limit is for all searches together.
pub(super) struct Budget<'a> {
    options: &'a Options,
    started: Stopwatch,
    scale: Scale,
}

#[derive(Clone, Copy)]
enum Scale {
    /// `auto` would go on to a proof, at the price `node` for each node. The beam search that stands in
    /// for a proof that is too long gets `beam_effort`.
    Small {
        node: Work,
        beam_effort: f64,
    },
    Large,
    /// Even the least effort would take too long, so the first plan is made without a search.
    Huge,
}

impl<'a> Budget<'a> {
    pub fn new(problem: &Problem, options: &'a Options, started: Stopwatch) -> Self {
        Self { options, started, scale: Scale::of(problem) }
    }

    /// What `search` finds with the work for a first plan.
    pub fn first_plan(
        &self,
        search: impl Fn(&Options) -> Result<Report, Failure>,
    ) -> Result<Report, Failure> {
        let Options { effort, node_limit, .. } = *self.options;
        let report = match self.scale {
            _ if self.is_uncounted() => return search(&self.timed()),
            Scale::Small { .. } => self.proof_or_beam(&search)?,
            Scale::Huge if effort.is_none() && node_limit.is_none() => {
                search(&Options { method: Method::Constructive, ..self.timed() })?
            }
            _ => search(&Options { effort: Some(self.effort()), ..self.timed() })?,
        };
        // Where only a search can tell whether there is a solution, the game cannot start without it.
        match (report.solution(), report.limit) {
            (None, Some(Limit::Nodes | Limit::Work)) => search(&self.timed()),
            _ => Ok(report),
        }
    }

    /// What `search` finds with the work for a repair.
    pub fn repair(
        &self,
        search: impl Fn(&Options) -> Result<Report, Failure>,
    ) -> Result<Report, Failure> {
        match self.scale {
            _ if self.options.optimal => search(&self.timed()),
            Scale::Small { .. } if self.is_uncounted() => search(&self.timed()),
            Scale::Small { .. } => self.proof_or_beam(&search),
            Scale::Large | Scale::Huge => {
                let effort = (REPAIR_SHARE * self.effort()).max(*EFFORTS.start());
                search(&Options { effort: Some(effort), ..self.timed() })
            }
        }
    }

    /// The repair after a move that is not the last of several, which only a small board gets. It pays
    /// for its search out of `spare`, and leaves half of the time limit for the last move's repair.
    pub fn interim_repair(
        &self,
        spare: &mut Work,
        search: impl Fn(&Options) -> Result<Report, Failure>,
    ) -> Option<Report> {
        let work = std::mem::take(spare);
        let Scale::Small { node, .. } = self.scale else { return None };
        let time_limit = self.time_left(self.options.time_limit.map(|limit| limit / 2));
        let report = search(&Options { time_limit, ..self.proving(work, node) }).ok()?;
        if report.limit.is_none() {
            *spare = work - price::REPAIR - node * report.generated;
        }
        Some(report)
    }

    /// Whether the caller has asked for a proof, or given time to spend.
    fn is_uncounted(&self) -> bool {
        self.options.optimal || self.options.time_limit.is_some() && self.options.effort.is_none()
    }

    fn effort(&self) -> f64 {
        self.options.effort.unwrap_or(Coach::DEFAULT_EFFORT)
    }

    /// The caller's options, with the time that is left.
    fn timed(&self) -> Options {
        Options { time_limit: self.time_left(self.options.time_limit), ..self.options.clone() }
    }

    /// What is left of `limit`. It is never zero, which would be refused as an option.
    fn time_left(&self, limit: Option<Duration>) -> Option<Duration> {
        limit.map(|it| it.saturating_sub(self.started.elapsed()).max(Duration::from_nanos(1)))
    }

    /// The options for a proof that ends after so much `work`, at the price `node` for each node. The
    /// effort is set too, since it bounds the rounds and the tables of a variant.
    fn proving(&self, work: Work, node: Work) -> Options {
        let nodes = (work / node).clamp(1, self.options.node_limit.unwrap_or(u64::MAX));
        let effort = work.time().div_duration_f64(budget::VARIANT_ROUND.time());
        let effort = Some(effort.clamp(*EFFORTS.start(), *EFFORTS.end()));
        Options { node_limit: Some(nodes), effort, optimal: false, ..self.timed() }
    }

    fn proof_or_beam(
        &self,
        search: &impl Fn(&Options) -> Result<Report, Failure>,
    ) -> Result<Report, Failure> {
        let Scale::Small { node, beam_effort } = self.scale else { return search(&self.timed()) };
        // An effort that is lowered for large boards should not cost the small ones their proofs.
        let work = budget::VARIANT_ROUND.times(self.effort().max(Coach::DEFAULT_EFFORT));
        let proof = search(&self.proving(work, node))?;
        if proof.limit != Some(Limit::Nodes) {
            return Ok(proof);
        }
        let effort = Some(beam_effort);
        let beam = search(&Options { method: Method::Beam, effort, ..self.timed() })?;
        let cost = |report: &Report| report.solution().map_or(u64::MAX, |found| found.cost());
        Ok(if cost(&beam) < cost(&proof) { beam } else { proof })
    }
}

impl Scale {
    fn of(problem: &Problem) -> Self {
        let of_distance = |distance: usize| match price::SWEPT_MOVE * distance as u64 {
            work if work > budget::BEAMS.times(Coach::DEFAULT_EFFORT) => Self::Huge,
            _ => Self::Large,
        };
        let small = |node, beams: Work| Self::Small {
            node,
            beam_effort: budget::COACH_BEAMS.time().div_duration_f64(beams.time()),
        };
        let variant = match &problem.form {
            Form::Ordinary(ordinary) => {
                return match ordinary.puzzle.size.cells() {
                    ..=MOST_CELLS_ALWAYS_PROVEN => small(price::PROOF_NODE, budget::COACH_BEAMS),
                    _ => of_distance(ordinary.puzzle.manhattan()),
                };
            }
            Form::Variant(variant) => variant,
        };
        let puzzle = variant.as_puzzle();
        if variant.geometry.count_open() > MOST_CELLS_ALWAYS_PROVEN {
            let least = || problem.least_length(problem.round_up(0));
            return of_distance(puzzle.as_ref().map_or_else(least, Puzzle::manhattan));
        }
        let node = match (puzzle, variant.uniform_cost()) {
            (Some(_), Some(_)) => price::PROOF_NODE,
            (Some(_), None) if variant.metric == Metric::Multi => price::MULTI_NODE,
            (None, Some(_)) if variant::as_walled(variant).is_some() => price::BIDIRECTIONAL_NODE,
            _ => price::VARIANT_NODE,
        };
        small(node, budget::BEAMS)
    }
}
