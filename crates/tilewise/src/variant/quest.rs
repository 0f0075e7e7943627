//! The best that is known about a variant, to which each engine adds.

use crate::problem::Variant;
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Limit, Slides};

pub(super) struct Quest<'a> {
    pub variant: &'a Variant,
    pub tables: &'a Tables,
    pub run: &'a Run<'a>,
    /// The cheapest solution so far, and its cost.
    best: Option<(Slides, u64)>,
    /// Proven: no solution costs less. At its highest, there is none.
    lower_bound: u64,
}

impl<'a> Quest<'a> {
    pub fn new(variant: &'a Variant, tables: &'a Tables, run: &'a Run<'a>) -> Self {
        Self { variant, tables, run, best: None, lower_bound: variant.lower_bound() }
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
        }
    }

    /// Notes that no solution costs less than `bound`.
    pub fn raise(&mut self, bound: u64) {
        self.lower_bound = self.lower_bound.max(bound);
    }

    /// Takes in an engine's solution and its bound, and fails with its limit.
    pub fn take(&mut self, found: Found<Slides>) -> Result<(), Limit> {
        self.raise(found.lower_bound);
        found.moves.into_iter().for_each(|slides| self.offer(slides));
        found.limit.map_or(Ok(()), Err)
    }

    /// The result, after work that ended with `outcome`.
    pub fn conclude(self, outcome: Result<(), Limit>) -> Found<Slides> {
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
