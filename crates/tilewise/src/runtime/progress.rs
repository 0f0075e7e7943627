//! What a run tells its observer while it works.

use std::sync::atomic::Ordering::Relaxed;

use super::{Event, Generation, Run, lock};

impl Run<'_> {
    /// Tells the observer how far the search has come. A quiet run may be about another puzzle, such
    /// as a stretch of a solution, so its bound is not kept.
    pub fn progress(&self, lower_bound: u64, done: Option<f64>) {
        if !self.is_quiet {
            let bound = lower_bound.saturating_mul(self.move_cost.unwrap_or(1));
            self.counts.lower_bound.fetch_max(bound, Relaxed);
            self.advanced(done);
        }
    }

    /// The same, for work that does not raise the lower bound.
    pub fn advanced(&self, done: Option<f64>) {
        let is_oldest = self.oldest_board.is_none_or(|it| it.load(Relaxed) >= self.boards_before);
        if self.is_quiet || !is_oldest {
            return;
        }
        let (bound, best) = (self.counts.lower_bound.load(Relaxed), *lock(&self.counts.best));
        self.observer.event(&Event::Searching {
            lower_bound: bound.try_into().unwrap_or(usize::MAX),
            best,
            generated: self.counts.generated.load(Relaxed),
            done: done.map(|done| done.min(1.0)),
        });
    }

    /// Tells the observer of a solution, if it is shorter than any before.
    pub fn improved(&self, length: usize) {
        self.cheapened(length, self.move_cost.map(|each| each * length as u64));
    }

    /// The same, with its `cost` where a metric gives it one.
    pub fn cheapened(&self, length: usize, cost: Option<u64>) {
        let (mut best, new) = (lock(&self.counts.best), cost.unwrap_or(length as u64));
        if !self.is_quiet && best.is_none_or(|best| new < best) {
            *best = Some(new);
            drop(best);
            self.observer.event(&Event::Improved { length, cost });
        }
    }

    /// Records a generation of the genetic method.
    pub fn generation(&self, generation: Generation) {
        if self.observer.wants_generations() {
            self.observer.event(&Event::Generation(generation.clone()));
        }
        lock(&self.counts.history).add(generation);
    }

    /// Tells the observer something that the user may want to know.
    pub fn note(&self, note: &str) {
        self.observer.event(&Event::Note(note));
    }
}
