//! When the proof of a variant is saved: after any progress, but at most once in an interval.

use std::cell::{Cell, RefCell};

use crate::Slides;
use crate::engine::ida::{Iteration, SAVE_INTERVAL};
use crate::portfolio::Portfolio;
use crate::runtime::{Incumbent, Stopwatch};

/// Without a store in the portfolio, it does nothing.
pub(super) struct Autosave<'a> {
    portfolio: &'a Portfolio<'a>,
    /// The state of IDA*, if it has begun.
    pub iteration: RefCell<Option<Iteration>>,
    last_saved: Cell<Stopwatch>,
}

impl<'a> Autosave<'a> {
    pub fn new(portfolio: &'a Portfolio<'a>, iteration: Option<Iteration>) -> Self {
        Self { portfolio, iteration: iteration.into(), last_saved: Stopwatch::start().into() }
    }

    /// Notes how far IDA* has come with the proof of `incumbent`.
    pub fn reach(&self, iteration: &Iteration, incumbent: &Incumbent) {
        self.iteration.replace(self.portfolio.store.map(|_| iteration.clone()));
        incumbent.report_progress();
    }

    /// Progress that is not saved took less than the interval to make, so it is no great loss.
    pub fn save_if_due(&self, lower_bound: u64, best: Option<&Slides>) {
        if self.last_saved.get().elapsed() >= SAVE_INTERVAL {
            self.save(lower_bound, best);
        }
    }

    pub fn save(&self, lower_bound: u64, best: Option<&Slides>) {
        if let Portfolio { store: Some(store), run, .. } = self.portfolio {
            store.save_variant((lower_bound, best, self.iteration.borrow().as_ref()), run.observer);
            self.last_saved.set(Stopwatch::start());
        }
    }
}
