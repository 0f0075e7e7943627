//! The best that is known about a variant, to which each engine adds.

use super::saving::{Progress, Save};
use crate::engine::ida::{Iteration, SAVE_INTERVAL};
use crate::model::problem::Variant;
use crate::pdb::Tables;
use crate::runtime::{Found, Run, Stopwatch};
use crate::{Limit, Slides};

pub(crate) struct Quest<'a> {
    pub variant: &'a Variant,
    pub tables: &'a Tables,
    pub run: &'a Run<'a>,
    /// The cheapest solution so far, and its cost.
    best: Option<(Slides, u64)>,
    /// Proven: no solution costs less. At its highest, there is none.
    lower_bound: u64,
    /// Where the chunked engine stands, if it has begun. It is kept only for a checkpoint.
    iteration: Option<Iteration>,
    /// What writes to the checkpoint, and when it last did.
    saving: Option<(Save<'a>, Stopwatch)>,
}

impl<'a> Quest<'a> {
    pub fn new(variant: &'a Variant, tables: &'a Tables, run: &'a Run<'a>) -> Self {
        let lower_bound = variant.lower_bound();
        Self { variant, tables, run, best: None, lower_bound, iteration: None, saving: None }
    }

    /// The same with the `progress` of an earlier run. What is added from now on goes to `save`.
    pub fn resumed(mut self, progress: Progress, save: Save<'a>) -> Self {
        self.raise(progress.lower_bound);
        progress.best.into_iter().for_each(|slides| self.offer(slides));
        Self { iteration: progress.iteration, saving: Some((save, Stopwatch::start())), ..self }
    }

    pub fn iteration(&self) -> Option<&Iteration> {
        self.iteration.as_ref()
    }

    pub fn best(&self) -> Option<&Slides> {
        self.best.as_ref().map(|(slides, _)| slides)
    }

    pub fn cost(&self) -> Option<u64> {
        self.best.as_ref().map(|&(_, cost)| cost)
    }

    pub fn lower_bound(&self) -> u64 {
        self.lower_bound
    }

    /// Whether the best solution is proven cheapest, or it is proven that there is none.
    pub fn is_settled(&self) -> bool {
        self.cost().unwrap_or(u64::MAX) <= self.lower_bound
    }

    /// The bytes that the solver's tables leave.
    pub fn memory(&self) -> u64 {
        self.run.memory.saturating_sub(self.tables.bytes_held())
    }

    /// Keeps a solution if it is the cheapest so far.
    pub fn offer(&mut self, slides: Slides) {
        let cost = self.variant.cost(slides.iter());
        if self.cost().is_none_or(|best| cost < best) {
            self.run.cheapened(slides.len(), self.variant.priced(cost));
            self.best = Some((slides, cost));
            self.save_if_due();
        }
    }

    /// Notes that no solution costs less than `bound`.
    pub fn raise(&mut self, bound: u64) {
        if bound > self.lower_bound {
            self.lower_bound = bound;
            self.save_if_due();
        }
    }

    /// Notes where the chunked engine stands.
    pub fn reach(&mut self, iteration: &Iteration) {
        if self.saving.is_some() {
            self.iteration = Some(iteration.clone());
            self.save_if_due();
        }
    }

    /// What is not due took less than the interval to find, so it is no great loss.
    fn save_if_due(&mut self) {
        if self.saving.is_some_and(|(_, saved)| saved.elapsed() >= SAVE_INTERVAL) {
            self.save();
        }
    }

    /// A settled quest is saved as an answer instead.
    fn save(&mut self) {
        if let Some((save, _)) = self.saving.filter(|_| !self.is_settled()) {
            save(self.lower_bound, self.best(), self.iteration());
            self.saving = Some((save, Stopwatch::start()));
        }
    }

    /// Takes in an engine's solution and its bound, and fails with its limit.
    pub fn take(&mut self, found: Found<Slides>) -> Result<(), Limit> {
        self.raise(found.lower_bound);
        found.moves.into_iter().for_each(|slides| self.offer(slides));
        found.limit.map_or(Ok(()), Err)
    }

    /// The result, after work that ended with `outcome`.
    pub fn conclude(mut self, outcome: Result<(), Limit>) -> Found<Slides> {
        self.save();
        if self.lower_bound == u64::MAX && self.best.is_none() {
            return Found::impossible();
        }
        let is_news =
            |&limit: &Limit| !self.is_settled() && (limit != Limit::Work || self.best.is_none());
        let limit = outcome.err().filter(is_news);
        Found {
            moves: self.best.map(|(slides, _)| slides),
            limit,
            ..Found::bounded(self.lower_bound)
        }
    }
}
