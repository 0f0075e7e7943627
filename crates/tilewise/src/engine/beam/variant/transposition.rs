//! The transposition table of the bidirectional beam search. It holds the parent link of every node
//! that either direction has kept, and finds nodes by their Zobrist hashes.
//!
//! It stores no arrangements and only part of each hash, so a match may be false, and an entry may
//! be overwritten.

use crate::Limit;
use crate::engine::bae::path_label::PathLabel;
use crate::engine::textbook::MemoryBudget;
use crate::model::problem::grid::Step;
use crate::runtime::Pages;
use crate::runtime::arch::prefetch;

/// A node's parent, with the cost of the path from the root and its last step.
#[derive(Clone, Copy)]
pub(super) struct ParentLink {
    /// It means nothing at a root, where the cost is 0.
    pub parent: u32,
    pub label: PathLabel,
}

impl ParentLink {
    pub const ROOT: Self = Self { parent: 0, label: PathLabel::EMPTY };
}

/// The slots that are tried for one hash: a cache line.
type Bucket = [u64; 8];

/// The bytes of slots for each node, so that a third of the slots stay empty.
const SLOT_BYTES: usize = 12;

pub(super) struct TranspositionTable {
    links: Vec<ParentLink>,
    /// A slot holds 31 bits of a hash, a bit for the direction, and the number of the node plus
    /// one.
    buckets: Pages,
}

impl TranspositionTable {
    /// The bytes that each node takes in all.
    pub const BYTES: usize = size_of::<ParentLink>() + SLOT_BYTES;

    pub fn new(nodes: usize, budget: &MemoryBudget) -> Result<Self, Limit> {
        let buckets = Pages::zeroed((SLOT_BYTES * nodes).next_multiple_of(size_of::<Bucket>()))?;
        Ok(Self { links: budget.allocate(nodes)?, buckets })
    }

    pub fn is_full(&self) -> bool {
        self.links.len() == self.links.capacity()
    }

    #[inline]
    fn bucket(&self, hash: u64) -> usize {
        (((hash & u64::from(u32::MAX)) * self.buckets.items::<Bucket>().len() as u64) >> 32)
            as usize
    }

    #[inline]
    pub fn prefetch(&self, hash: u64) {
        prefetch(&self.buckets.items::<Bucket>()[self.bucket(hash)]);
    }

    /// Adds a node of the direction `side`. It returns its number, and that of a node of the other
    /// direction with the same hash. It adds nothing if this direction has reached that hash at no
    /// higher cost, or if the table is full.
    #[inline]
    pub fn add(&mut self, hash: u64, side: usize, link: ParentLink) -> Option<(u32, Option<u32>)> {
        let (tag, bucket, mut other) = (hash >> 33 << 1 | side as u64, self.bucket(hash), None);
        let id = Some(self.links.len() as u32).filter(|_| !self.is_full())?;
        let slots = &mut self.buckets.items_mut::<Bucket>()[bucket];
        // In a full bucket the newest entry is replaced.
        let mut place = slots.len() - 1;
        for (at, &slot) in slots.iter().enumerate().rev() {
            if slot == 0 {
                place = at;
            } else if slot >> 32 == tag ^ 1 {
                other = Some(slot as u32 - 1);
            } else if slot >> 32 == tag {
                if self.links[slot as u32 as usize - 1].label.cost() <= link.label.cost() {
                    return None;
                }
                place = at;
            }
        }
        slots[place] = tag << 32 | u64::from(id + 1);
        self.links.push(link);
        Some((id, other))
    }

    pub fn cost(&self, id: u32) -> u64 {
        self.links[id as usize].label.cost()
    }

    /// The steps that led to a node, the last first.
    pub fn back_from(&self, id: u32) -> impl Iterator<Item = Step> {
        let parent = |link: &&ParentLink| self.links.get(link.parent as usize);
        let links = std::iter::successors(self.links.get(id as usize), parent);
        links.take_while(|link| link.label.cost() > 0).map(|link| link.label.step())
    }
}
