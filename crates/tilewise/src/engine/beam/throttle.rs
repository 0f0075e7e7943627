//! Fits the width of a beam search to a deadline, from a moving average of its measured speed. If
//! the run has no time limit to use up, the width stays at its maximum.

use crate::runtime::{Run, Stopwatch};

pub(crate) struct Throttle {
    narrowest: usize,
    widest: usize,
    last: Option<Stopwatch>,
    /// The time and the work of the recent steps, as sums that decay exponentially.
    seconds: f64,
    work: f64,
}

impl Throttle {
    pub fn new(narrowest: usize, widest: usize) -> Self {
        Self { narrowest: narrowest.min(widest), widest, last: None, seconds: 0.0, work: 0.0 }
    }

    /// The width to go on with, when `work` was done since the last call and `steps` remain. A
    /// step at a width of one is one unit of work.
    pub fn width(&mut self, work: usize, steps: usize, run: &Run) -> usize {
        let Some(left) = run.time_to_spend() else { return self.widest };
        let Some(last) = &mut self.last else {
            self.last = Some(Stopwatch::start());
            return self.widest;
        };
        self.seconds = 0.9 * self.seconds + last.lap().as_secs_f64();
        self.work = 0.9 * self.work + work as f64;
        let affordable = left.as_secs_f64() * self.work / self.seconds / steps.max(1) as f64;
        (affordable as usize).clamp(self.narrowest, self.widest)
    }
}
