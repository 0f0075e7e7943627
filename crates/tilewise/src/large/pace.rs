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

/// Narrows beams that would not arrive before the deadline.
pub(super) struct Throttle {
    narrowest: usize,
    widest: usize,
    last: Option<Instant>,
    /// The time and the work of the recent steps, with the older ones fading.
    seconds: f64,
    work: f64,
}

impl Throttle {
    pub fn new(narrowest: usize, widest: usize) -> Self {
        Self { narrowest: narrowest.min(widest), widest, last: None, seconds: 0.0, work: 0.0 }
    }

    /// The width to go on with, when `work` was done since the last call and `steps` remain. A
    /// step at a width of one is one unit of work.
    pub fn width(&mut self, work: usize, steps: usize, pace: &Pace) -> usize {
        let Some(left) = pace.time_left() else { return self.widest };
        let now = Instant::now();
        let Some(last) = self.last.replace(now) else { return self.widest };
        self.seconds = 0.9 * self.seconds + (now - last).as_secs_f64();
        self.work = 0.9 * self.work + work as f64;
        let affordable = left.as_secs_f64() * self.work / self.seconds / steps.max(1) as f64;
        (affordable as usize).clamp(self.narrowest, self.widest)
    }
}
