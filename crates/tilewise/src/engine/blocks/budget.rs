//! Keeps a search within its limits: its lists and tables within the memory, whichever thread grows
//! them, and a turn within its steps.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Limit;
use crate::runtime::Run;

/// The limits of the run are looked at after so many steps.
const STEPS_UNCHECKED: u64 = 4096;

/// The bytes that may still be allocated. All that is counted is made of 64-bit words.
pub(super) struct SharedBudget(AtomicU64);

impl SharedBudget {
    pub fn new(bytes: u64) -> Self {
        Self(AtomicU64::new(bytes))
    }

    pub fn left(&self) -> u64 {
        self.0.load(Relaxed)
    }

    pub fn take(&self, words: usize) -> Result<(), Limit> {
        let less = |left: u64| left.checked_sub(8 * words as u64);
        self.0.try_update(Relaxed, Relaxed, less).map(drop).map_err(|_| Limit::Memory)
    }

    pub fn give_back(&self, words: usize) {
        self.0.fetch_add(8 * words as u64, Relaxed);
    }

    /// Makes room for `more` words in a `list`. While it grows, both its blocks must fit.
    pub fn reserve(&self, list: &mut Vec<u64>, more: usize) -> Result<(), Limit> {
        let (old, needed) = (list.capacity(), list.len() + more);
        if needed > old {
            let wanted = needed.max(old + old / 2);
            self.take(wanted)?;
            list.try_reserve_exact(wanted - list.len()).map_err(|_| Limit::Memory)?;
            self.give_back(old);
        }
        Ok(())
    }

    pub fn append(&self, list: &mut Vec<u64>, more: &[u64]) -> Result<(), Limit> {
        self.reserve(list, more.len()).map(|()| list.extend_from_slice(more))
    }
}

/// The steps that are left of a turn. One is about a flood fill.
pub(super) struct Steps<'a> {
    left: u64,
    run: &'a Run<'a>,
}

impl<'a> Steps<'a> {
    pub fn new(left: u64, run: &'a Run<'a>) -> Self {
        Self { left, run }
    }

    /// It fails with [`Limit::Work`] at the end of the turn, and at any limit of the run.
    pub fn take(&mut self, steps: u64) -> Result<(), Limit> {
        let is_due = self.left % STEPS_UNCHECKED < steps;
        self.left = self.left.checked_sub(steps).ok_or(Limit::Work)?;
        if is_due { self.run.check() } else { Ok(()) }
    }
}
