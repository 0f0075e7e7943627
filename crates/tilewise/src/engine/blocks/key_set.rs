//! Duplicate detection: a lock-free hash set of keys with linear probing, which takes them in batches.
//!
//! A *key* is an arrangement packed into words, and its tag is no part of its identity. The slots
//! hold the keys themselves, so a probe costs one cache miss at most, and a batch overlaps those.
//!
//! No stored word is 0. A thread claims a slot by a compare-and-swap of its first word, and then
//! writes the others. One that meets the same first word waits for those.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use super::budget::SharedBudget;
use super::encoding::NO_TAG;
use crate::Limit;
use crate::model::cell_set::members;
use crate::runtime::arch::{InstructionSet, at_best, prefetch};
use crate::runtime::{Pages, SharedWords};

/// A table of up to so many words fits the processor's cache. It is kept sparser than a larger one,
/// whose slots are fetched ahead.
const CACHED: usize = 1 << 15;

/// A table of at least so many words is put on huge pages.
const MAPPED: usize = 1 << 17;

/// So many keys are looked at together, each with a bit in one word.
const GROUP: usize = 64;

enum Slots {
    Heap(Vec<AtomicU64>),
    Mapped(SharedWords<AtomicU64>),
}

pub(super) struct KeySet {
    slots: Slots,
    words: usize,
    /// The number of slots, which is a power of two or 0.
    capacity: usize,
    /// The keys, and the slots that are set aside for batches in progress.
    len: AtomicUsize,
    vectors: Option<InstructionSet>,
}

/// Only the high bits are good. Multiplying by 2^64 over the golden ratio carries every bit into those.
#[inline(always)]
pub(super) fn hash(key: &[u64]) -> u64 {
    let mix = |word: u64| word.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    key[1..].iter().fold(mix(key[0] | NO_TAG), |hash, word| mix(hash.rotate_left(29) ^ word))
}

fn slots_for(keys: usize) -> usize {
    (2 * keys).max((8 * keys).min(CACHED)).max(1)
}

impl KeySet {
    /// A set without room, for keys of so many `words`.
    pub fn new(words: usize, vectors: Option<InstructionSet>) -> Self {
        Self { slots: Slots::Heap(Vec::new()), words, capacity: 0, len: 0.into(), vectors }
    }

    /// The length of a key is a parameter so that the compiler can know it.
    #[inline(always)]
    fn table(&self, words: usize) -> Table<'_> {
        let slots = match &self.slots {
            Slots::Heap(slots) => slots,
            Slots::Mapped(slots) => slots.all(),
        };
        Table { slots, words, shift: 64 - self.capacity.max(2).ilog2() }
    }

    /// Whether it stays sparse with so many `more` keys.
    pub fn has_room(&self, more: usize) -> bool {
        slots_for(self.len.load(Relaxed) + more) <= self.capacity
    }

    /// Empties it, and makes room for so many `keys`.
    pub fn reset(&mut self, keys: usize, budget: &SharedBudget) -> Result<(), Limit> {
        let capacity = slots_for(keys).max(GROUP).checked_next_power_of_two();
        let capacity = capacity.filter(|&it| it <= isize::MAX as usize / 8 / self.words);
        let capacity = capacity.ok_or(Limit::Memory)?;
        let words = capacity * self.words;
        self.release(budget);
        budget.take(words)?;
        self.slots = if words < MAPPED {
            Slots::Heap(std::iter::repeat_with(AtomicU64::default).take(words).collect())
        } else {
            Slots::Mapped(Pages::zeroed(8 * words)?.into())
        };
        self.capacity = capacity;
        Ok(())
    }

    /// Frees its memory.
    pub fn release(&mut self, budget: &SharedBudget) {
        budget.give_back(self.capacity * self.words);
        *self = Self::new(self.words, self.vectors);
    }

    /// Adds `keys`, moves the new ones to the front, and returns those. It does nothing if they might
    /// crowd it. Other threads may add keys at the same time only if it `is_shared`.
    pub fn insert<'k>(&self, keys: &'k mut [u64], is_shared: bool) -> Option<&'k [u64]> {
        let count = keys.len() / self.words;
        let fits = self.len.fetch_add(count, Relaxed) + count <= self.capacity / 4 * 3;
        let new = match self.words {
            _ if !fits || count == 0 => 0,
            1 => at_best(
                self.vectors,
                #[inline(always)]
                || self.table(1).insert(keys, is_shared),
            ),
            2 => at_best(
                self.vectors,
                #[inline(always)]
                || self.table(2).insert(keys, is_shared),
            ),
            words => self.table(words).insert(keys, is_shared),
        };
        self.len.fetch_sub(count - new, Relaxed);
        fits.then_some(&keys[..new * self.words])
    }

    /// Calls `found` with each of the `keys` that it has. No thread may be adding any.
    pub fn find(&self, keys: &[u64], found: &mut dyn FnMut(&[u64])) {
        match self.words {
            1 => self.table(1).find(keys, found),
            words => self.table(words).find(keys, found),
        }
    }
}

#[derive(Clone, Copy)]
struct Table<'a> {
    slots: &'a [AtomicU64],
    words: usize,
    /// The bits of a hash that are left after this shift number a slot.
    shift: u32,
}

impl Table<'_> {
    /// The first word of the slot where a probe for `key` begins.
    #[inline(always)]
    fn first_slot(self, key: &[u64]) -> usize {
        (hash(key) >> self.shift) as usize * self.words
    }

    #[inline(always)]
    fn next_slot(self, at: usize) -> usize {
        if at + self.words == self.slots.len() { 0 } else { at + self.words }
    }

    /// Whether the slot is seen to have `key`. One that is still being written may not be.
    #[inline(always)]
    fn has_at(self, at: usize, key: &[u64]) -> bool {
        let mut is_same = self.slots[at].load(Relaxed) == key[0] | NO_TAG;
        for (index, &word) in key.iter().enumerate().skip(1) {
            is_same &= self.slots[at + index].load(Relaxed) == word;
        }
        is_same
    }

    /// Starts to fetch the slots of the first group of `keys`.
    #[inline(always)]
    fn fetch(self, keys: &[u64]) {
        if self.slots.len() > CACHED {
            for key in keys.chunks_exact(self.words).take(GROUP) {
                prefetch(self.slots.as_ptr().wrapping_add(self.first_slot(key)));
            }
        }
    }

    /// The set of the first group of `keys` that are `wanted`, judged by their first slots. This pass
    /// has no branch and no store, and leaves few keys for the one that has.
    #[inline(always)]
    fn sift(self, keys: &[u64], wanted: impl Fn(usize, &[u64]) -> bool) -> u64 {
        let (group, later) = keys.split_at(keys.len().min(GROUP * self.words));
        self.fetch(later);
        let mut set = 0;
        for key in group.chunks_exact(self.words).rev() {
            set = 2 * set + u64::from(wanted(self.first_slot(key), key));
        }
        set
    }

    /// Moves the keys that were new to the front, and returns their number.
    #[inline(always)]
    fn insert(self, keys: &mut [u64], is_shared: bool) -> usize {
        let (words, mut new) = (self.words, 0);
        self.fetch(keys);
        for first in (0..keys.len()).step_by(GROUP * words) {
            for index in members(self.sift(&keys[first..], |at, key| !self.has_at(at, key))) {
                let from = first + index * words;
                if self.add(&keys[from..from + words], is_shared) {
                    keys.copy_within(from..from + words, new * words);
                    new += 1;
                }
            }
        }
        new
    }

    /// Adds one key, and says whether it is new.
    #[inline(always)]
    fn add(self, key: &[u64], is_shared: bool) -> bool {
        let (mut at, head) = (self.first_slot(key), key[0] | NO_TAG);
        loop {
            let slot = &self.slots[at..at + self.words];
            let mut held = slot[0].load(Relaxed);
            if held == 0 && is_shared {
                held = slot[0].compare_exchange(0, head, Relaxed, Relaxed).unwrap_or_else(|it| it);
            } else if held == 0 {
                slot[0].store(head, Relaxed);
            }
            if held == 0 {
                (1..self.words).for_each(|word| slot[word].store(key[word], Relaxed));
                return true;
            } else if held == head {
                while slot[1..].iter().any(|word| word.load(Relaxed) == 0) {
                    std::hint::spin_loop();
                }
                if self.has_at(at, key) {
                    return false;
                }
            }
            at = self.next_slot(at);
        }
    }

    #[inline(always)]
    fn find(self, keys: &[u64], found: &mut dyn FnMut(&[u64])) {
        let is_taken = |at: usize| self.slots[at].load(Relaxed) != 0;
        self.fetch(keys);
        for first in (0..keys.len()).step_by(GROUP * self.words) {
            for index in members(self.sift(&keys[first..], |at, _| is_taken(at))) {
                let key = &keys[first + index * self.words..][..self.words];
                let mut at = self.first_slot(key);
                while is_taken(at) && !self.has_at(at, key) {
                    at = self.next_slot(at);
                }
                if is_taken(at) {
                    found(key);
                }
            }
        }
    }
}
