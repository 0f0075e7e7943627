//! Duplicate detection: a hash table with linear probing, from a state to its node.
//!
//! The caller stores the keys. A slot holds a node's number and 32 bits of its key's hash, so a probe
//! seldom compares the wrong key, and growing the table reads no key.
//!
//! It serves the textbook searches and BAE*. A *key* is a state packed into words. Keys are
//! compared in full, so a match is never false.

use super::budget::MemoryBudget;
use super::node::NodeId;
use crate::Limit;
use crate::runtime::Run;
use crate::runtime::arch::prefetch;

/// Where the memory limit allows it, the table starts with `FIRST_SLOTS` and quadruples until it has
/// `SMALL_SLOTS`, so that a small search seldom grows it or collides.
const FIRST_SLOTS: usize = 1 << 14;
const SMALL_SLOTS: usize = 1 << 15;
const FEWEST_SLOTS: usize = 16;
/// Growing a large table takes long enough to be worth interrupting.
const SLOTS_BETWEEN_CHECKS: usize = 1 << 18;

#[derive(Clone, Copy)]
struct HashSlot {
    hash: u32,
    node: NodeId,
}

/// The slot without a node. All its bytes are alike, which makes filling a table quicker.
const EMPTY: HashSlot = HashSlot { hash: u32::MAX, node: NodeId::MAX };

/// Where a state is in the table, or would go. It is valid until the table next changes.
#[derive(Clone, Copy)]
pub(crate) struct Place {
    slot: usize,
    hash: u32,
    pub node: Option<NodeId>,
}

#[derive(Default)]
pub(crate) struct StateTable {
    slots: Vec<HashSlot>,
    /// How many nodes it takes before it has to grow.
    room: usize,
}

impl StateTable {
    /// Looks `key` up. `is_same` tells whether a node has that key.
    #[inline(always)]
    pub fn find(&self, key: &[u64], is_same: impl Fn(NodeId) -> bool) -> Place {
        self.probe(hash(key), is_same)
    }

    /// Starts to fetch the slot at which a search for `key` will begin.
    #[inline(always)]
    pub fn prefetch(&self, key: &[u64]) {
        prefetch(self.slots.as_ptr().wrapping_add(self.first_slot(hash(key))));
    }

    /// Slots are in the order of their hashes, so growing reads and writes in sequence.
    #[inline(always)]
    fn first_slot(&self, hash: u32) -> usize {
        ((u64::from(hash) * self.slots.len() as u64) >> 32) as usize
    }

    #[inline(always)]
    fn probe(&self, hash: u32, is_same: impl Fn(NodeId) -> bool) -> Place {
        let mut slot = self.first_slot(hash);
        loop {
            let found = self.slots[slot];
            if found.node == EMPTY.node {
                return Place { slot, hash, node: None };
            } else if found.hash == hash && is_same(found.node) {
                return Place { slot, hash, node: Some(found.node) };
            }
            slot = (slot + 1) & (self.slots.len() - 1);
        }
    }

    #[inline]
    pub fn set(&mut self, place: Place, node: NodeId) {
        self.slots[place.slot] = HashSlot { hash: place.hash, node };
    }

    /// Makes room for `nodes` in all.
    #[inline]
    pub fn reserve(&mut self, nodes: usize, budget: &MemoryBudget, run: &Run) -> Result<(), Limit> {
        if nodes <= self.room { Ok(()) } else { self.grow(nodes, budget, run) }
    }

    #[cold]
    fn grow(&mut self, nodes: usize, budget: &MemoryBudget, run: &Run) -> Result<(), Limit> {
        let is_roomy = run.memory >= 4 << 20;
        let first = if is_roomy { FIRST_SLOTS } else { FEWEST_SLOTS };
        // While the table is small, time matters more than memory.
        let is_small = is_roomy && self.slots.len() < SMALL_SLOTS;
        let count = first.max(self.slots.len() * if is_small { 4 } else { 2 });
        // Doubling may not be enough, since one expansion may add more nodes than there are so far.
        let count = count.max((nodes + 1).next_power_of_two());
        // A hash of 32 bits spreads over no more slots than this.
        let allocated = if count as u64 <= 1 << 32 { budget.allocate(count).ok() } else { None };
        let Some(slots) = allocated else {
            // Going on in a crowded table is slower, but better than stopping.
            self.room = self.slots.len() / 8 * 7;
            return if nodes <= self.room { Ok(()) } else { Err(Limit::Memory) };
        };
        let mut old = std::mem::replace(self, Self { slots, room: count / 2 }).slots;
        while self.slots.len() < count {
            run.check()?;
            self.slots.resize(count.min(self.slots.len() + SLOTS_BETWEEN_CHECKS), EMPTY);
        }
        for chunk in old.chunks_mut(SLOTS_BETWEEN_CHECKS) {
            run.check()?;
            for slot in occupied(chunk) {
                self.set(self.probe(slot.hash, |_| false), slot.node);
            }
        }
        budget.release(old);
        Ok(())
    }
}

/// Gathers the occupied slots at the front, without a branch that would be mispredicted.
fn occupied(slots: &mut [HashSlot]) -> &[HashSlot] {
    let mut count = 0;
    for index in 0..slots.len() {
        slots[count] = slots[index];
        count += usize::from(slots[index].node != EMPTY.node);
    }
    &slots[..count]
}

/// Multiplying by 2^64 over the golden ratio carries every bit into the high ones.
#[inline]
fn hash(key: &[u64]) -> u32 {
    let mix =
        |hash: u64, word: &u64| (hash.rotate_left(29) ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    (key.iter().fold(0, mix) >> 32) as u32
}
