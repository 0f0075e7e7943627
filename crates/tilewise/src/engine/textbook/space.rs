//! The state space: one working state of a domain, the steps from it, and the count of the work.

use super::budget::MemoryBudget;
use super::domain::{Cost, Domain};
use super::sketch::Drawn;
use super::strategy::TextbookSearch;
use crate::Limit;
use crate::runtime::Run;

/// The clock is read after this many expansions of one-word keys with up to four steps, and fewer
/// of larger ones.
const EXPANSIONS_BETWEEN_CHECKS: usize = 8192;

pub(super) struct Space<'a, D: Domain> {
    pub domain: D,
    /// The key of the working state, which begins as the start.
    pub key: D::Key,
    pub start: D::Memo,
    pub run: &'a Run<'a>,
    pub budget: &'a MemoryBudget,
    pub search: &'a TextbookSearch<'a>,
    counters: Counters,
    until_check: usize,
}

#[derive(Default)]
struct Counters {
    generated: u64,
    expanded: u64,
    held: usize,
    greatest_g: Cost,
    bound: u64,
}

impl<'a, D: Domain> Space<'a, D> {
    pub fn new(domain: D, search: &'a TextbookSearch<'a>, budget: &'a MemoryBudget) -> Self {
        let ((key, start), run) = (domain.start(), search.run);
        let counters = Counters { held: 1, bound: D::estimate(&start), ..Counters::default() };
        let mut space = Self { domain, key, start, run, budget, search, counters, until_check: 0 };
        space.until_check = space.check_interval();
        space
    }

    /// The expansions that may pass without a look at the limits.
    fn check_interval(&self) -> usize {
        let effort = self.key.as_ref().len() * self.domain.most_steps().div_ceil(4).max(1);
        let by_time = if D::SLOW { 0 } else { EXPANSIONS_BETWEEN_CHECKS / effort };
        let by_nodes = self.run.nodes_left() / self.domain.most_steps().max(1) as u64;
        by_nodes.min(by_time as u64) as usize
    }

    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.domain.is_goal(self.key.as_ref())
    }

    /// The steps from the working state, to which `last` led. It fails at a limit.
    #[inline]
    pub fn expand(
        &mut self,
        memo: &D::Memo,
        last: Option<D::Step>,
        drawn: Drawn,
    ) -> Result<D::Steps, Limit> {
        self.count_expansion()?;
        self.sketch_expansion(drawn);
        Ok(self.domain.steps(self.key.as_ref(), memo, last))
    }

    /// It fails at a limit.
    #[inline]
    pub fn count_expansion(&mut self) -> Result<(), Limit> {
        if self.until_check == 0 {
            self.check()?;
        } else {
            self.until_check -= 1;
        }
        self.counters.expanded += 1;
        Ok(())
    }

    #[cold]
    fn check(&mut self) -> Result<(), Limit> {
        self.report();
        self.until_check = self.check_interval();
        self.run.progress(self.lower_bound(), None);
        self.run.check()
    }

    /// The g that `step` leads to from the working state, which has this memo and g.
    #[inline]
    pub fn g_after(&self, memo: &D::Memo, g: Cost, step: D::Step) -> Cost {
        g + self.domain.cost(self.key.as_ref(), memo, step)
    }

    /// Takes a step from the working state, which has this memo. Returns the successor's.
    #[inline]
    pub fn take(&mut self, memo: &D::Memo, step: D::Step) -> D::Memo {
        self.counters.generated += 1;
        self.domain.take(self.key.as_mut(), memo, step)
    }

    /// Takes back the step that led to the working state, which has this memo.
    #[inline]
    pub fn undo(&mut self, memo: &D::Memo, step: D::Step) {
        self.domain.undo(self.key.as_mut(), memo, step);
    }

    /// Notes that `states` are held now, one of them at a cost of `g` from the start.
    #[inline]
    pub fn hold(&mut self, states: usize, g: Cost) {
        if states > self.counters.held {
            self.counters.held = states;
        }
        if g > self.counters.greatest_g {
            self.counters.greatest_g = g;
        }
    }

    /// Notes that no solution costs less than `bound`, if the estimate is never too high.
    #[inline]
    pub fn prove(&mut self, bound: u64) {
        if bound > self.counters.bound {
            self.counters.bound = bound;
        }
    }

    pub fn lower_bound(&self) -> Cost {
        if self.search.is_admissible { self.counters.bound / D::UNIT } else { 0 }
    }

    /// Lets another space work, after which the limits must be looked at afresh.
    pub fn pause(&mut self) {
        self.report();
        self.until_check = 0;
    }

    /// Passes the counts on to the run.
    pub fn report(&mut self) {
        let Counters { generated, expanded, held, greatest_g, .. } = &mut self.counters;
        self.run.count(std::mem::take(generated), std::mem::take(expanded));
        self.run.held(*held as u64, *greatest_g / D::UNIT);
    }
}
