//! How much time a piece of work has.

use std::time::{Duration, Instant};

use crate::Limit;
use crate::run::Run;

/// A run, with a deadline that may be earlier than the run's own.
#[derive(Clone, Copy)]
pub(super) struct Pace<'a> {
    pub run: &'a Run<'a>,
    deadline: Option<Instant>,
}

impl<'a> Pace<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, deadline: run.deadline }
    }

    /// The same, but ending `margin` sooner.
    pub fn sooner(self, margin: Duration) -> Self {
        let sooner = |deadline: Instant| deadline.checked_sub(margin).unwrap_or(self.run.started);
        Self { deadline: self.deadline.map(sooner), ..self }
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
