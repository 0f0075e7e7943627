//! Applies the limits of a run to work that grows with the board or with its answer, and is no search.

use std::time::Duration;

use super::{Limit, Run, memory::UNCOUNTED};
use crate::runtime::work::price;

/// A first answer may be this late, since it is worth far more than none.
const GRACE: Duration = Duration::from_millis(50);

impl Run<'_> {
    /// Fails unless a step that takes so many `bytes`, and time in proportion, may begin. A small
    /// one always may, so that a small board gets an answer whatever the limits are.
    #[inline]
    pub fn admit(&self, bytes: u64) -> Result<(), Limit> {
        match bytes {
            ..=UNCOUNTED => Ok(()),
            _ if bytes > self.memory => Err(Limit::Memory),
            _ => self.check(),
        }
    }

    /// A part with less memory, because the caller keeps so many `bytes` in use while it works.
    #[inline]
    pub fn holding(&self, bytes: u64) -> Run<'_> {
        Run { memory: self.memory.saturating_sub(bytes.saturating_sub(UNCOUNTED)), ..self.part() }
    }

    /// A part whose answer takes this many times as long as a plain replay to check and print.
    pub fn with_replays(&self, replays: u64) -> Run<'_> {
        Run { replays, ..self.part() }
    }

    /// The time that an answer of so many `moves` still takes once it is found.
    pub fn time_to_deliver(&self, moves: usize) -> Duration {
        (price::REPLAYED_MOVE * self.replays * moves as u64).time()
    }

    /// A part that ends when a first answer of so many `moves` could no longer be delivered in time.
    pub fn delivering(&self, moves: usize) -> Run<'_> {
        self.sooner(self.time_to_deliver(moves).saturating_sub(GRACE))
    }
}
