//! How much work a coach's searches get, since a player is waiting for each.
//!
//! On a large board the effort bounds the work of `auto`. On a small one `auto` goes on until it has
//! a proof, so there the coach gives it a node limit, and runs a beam search if that is reached.
//! Rigid pieces have no search but a proof: the first plan waits for it, and a repair has the limit.

use std::cmp::min_by_key;
use std::time::Duration;

use super::Coach;
use crate::api::options::EFFORTS;
use crate::model::problem::Problem;
use crate::portfolio::demands::Scale;
use crate::runtime::Stopwatch;
use crate::runtime::work::{Work, budget, price};
use crate::{Failure, Limit, Method, Options, Report};

/// On a large board, a repair gets this share of the effort of the first plan.
const REPAIR_SHARE: f64 = 1.0 / 16.0;

/// A search of one board, which lacks only its options.
type Job<'a> = &'a dyn Fn(&Options) -> Result<Report, Failure>;

/// Derives the options of each search from the caller's, whose time limit is for all searches together.
pub(super) struct Budget<'a> {
    options: &'a Options,
    started: Stopwatch,
    scale: Scale,
}

impl<'a> Budget<'a> {
    pub fn new(problem: &Problem, options: &'a Options, started: Stopwatch) -> Self {
        Self { options, started, scale: Scale::of(problem) }
    }

    /// What `search` finds with the work for a first plan.
    pub fn first_plan(&self, search: Job) -> Result<Report, Failure> {
        let is_default = self.options.effort.is_none() && self.options.node_limit.is_none();
        let usual = budget::BEAMS.times(Coach::DEFAULT_EFFORT);
        let report = match self.scale {
            Scale::Exact { .. } => return search(&Options { effort: None, ..self.timed() }),
            _ if self.is_uncounted() => return search(&self.timed()),
            Scale::Small { node, beams } => self.proof_or_beam(node, beams, search)?,
            // Even the least effort would take too long, so the plan is made without a search.
            Scale::Large { least } if is_default && least > usual => {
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
    pub fn repair(&self, search: Job) -> Result<Report, Failure> {
        let effort = Some((REPAIR_SHARE * self.effort()).max(*EFFORTS.start()));
        match self.scale {
            Scale::Small { node, beams } if !self.is_uncounted() => {
                self.proof_or_beam(node, beams, search)
            }
            Scale::Exact { node } if !self.is_uncounted() => {
                search(&self.proving(self.proof_work(), node))
            }
            Scale::Large { .. } if !self.options.optimal => {
                search(&Options { effort, ..self.timed() })
            }
            _ => search(&self.timed()),
        }
    }

    /// The repair after a move that is not the last of several, which only a small board gets. It pays
    /// for its search out of `spare`, and leaves half of the time limit for the last move's repair.
    pub fn interim_repair(&self, spare: &mut Work, search: Job) -> Option<Report> {
        let work = std::mem::take(spare);
        let (Scale::Small { node, .. } | Scale::Exact { node }) = self.scale else { return None };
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

    /// An effort that is lowered for large boards should not cost the small ones their proofs.
    fn proof_work(&self) -> Work {
        budget::VARIANT_ROUND.times(self.effort().max(Coach::DEFAULT_EFFORT))
    }

    /// For a small board, whose `node` and `beams` are those of its [`Scale`].
    fn proof_or_beam(&self, node: Work, beams: Work, search: Job) -> Result<Report, Failure> {
        let proof = search(&self.proving(self.proof_work(), node))?;
        if proof.limit != Some(Limit::Nodes) {
            return Ok(proof);
        }
        let effort = Some(budget::COACH_BEAMS.time().div_duration_f64(beams.time()));
        let beam = search(&Options { method: Method::Beam, effort, ..self.timed() })?;
        Ok(min_by_key(proof, beam, Report::cost_or_most))
    }
}
