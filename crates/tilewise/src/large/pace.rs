//! How much time a piece of work has, and how it reports its progress.

use std::time::{Duration, Instant};

use crate::Limit;
use crate::run::Run;

/// A run, with a deadline that may be earlier than the run's own.
#[derive(Clone, Copy)]
pub(super) struct Pace<'a> {
    pub run: &'a Run<'a>,
    deadline: Option<Instant>,
    /// The lower bound to give in reports of progress, if there are to be any.
    lower_bound: Option<usize>,
}

impl<'a> Pace<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, deadline: run.deadline, lower_bound: None }
    }

    /// The same, but ending `margin` sooner.
    pub fn sooner(self, margin: Duration) -> Self {
        let sooner = |deadline: Instant| deadline.checked_sub(margin).unwrap_or(self.run.started);
        Self { deadline: self.deadline.map(sooner), ..self }
    }

    /// The same, but with only this share of the time that is left.
    pub fn share(self, share: f64) -> Self {
        self.sooner(self.time_left().unwrap_or_default().mul_f64(1.0 - share))
    }

    pub fn reporting(self, lower_bound: Option<usize>) -> Self {
        Self { lower_bound, ..self }
    }

    /// Tells the observer what share of the current beam or attempt is done.
    pub fn progress(&self, done: Option<f64>) {
        if let Some(lower_bound) = self.lower_bound {
            self.run.progress(lower_bound, done.map(|done| done.min(1.0)));
        }
    }

    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails once the work must end.
    pub fn check(&self) -> Result<(), Limit> {
        if self.run.observer.cancelled() {
            Err(Limit::Cancelled)
        } else if self.time_left() == Some(Duration::ZERO) {
            Err(Limit::Time)
        } else {
            Ok(())
        }
    }
}
