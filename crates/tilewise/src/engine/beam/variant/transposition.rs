//! The nodes that a beam has kept: how each was reached, and a table to find them by their hashes.

use crate::Limit;
use crate::engine::bae::path_label::PathLabel;
use crate::engine::textbook::MemoryBudget;
use crate::model::problem::grid::Step;
use crate::runtime::Pages;
use crate::runtime::arch::prefetch;

/// The way to a node from its end.
#[derive(Clone, Copy)]
pub(super) struct ParentLink {
    /// It means nothing at the end itself, where the way costs 0.
    pub parent: u32,
    pub way: PathLabel,
}

impl ParentLink {
    pub const ROOT: Self = Self { parent: 0, way: PathLabel::EMPTY };
}

/// The slots that are tried for one hash: a cache line.
type Bucket = [u64; 8];

/// For each node, so that a third of the slots stay empty.
const SLOT_BYTES: usize = 12;

pub(super) struct TranspositionTable {
    links: Vec<ParentLink>,
    /// A slot holds 31 bits of a hash, the side, and the number of the trail plus one.
    buckets: Pages,
}

impl TranspositionTable {
    /// For each node.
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

    /// The number of a new node, and that of one on the other side with the same hash. `None` if
    /// this side has had it at no higher cost, or there is no room.
    #[inline]
    pub fn add(&mut self, hash: u64, side: usize, link: ParentLink) -> Option<(u32, Option<u32>)> {
        let (tag, bucket, mut other) = (hash >> 33 << 1 | side as u64, self.bucket(hash), None);
        let id = Some(self.links.len() as u32).filter(|_| !self.is_full())?;
        let slots = &mut self.buckets.items_mut::<Bucket>()[bucket];
        // In a full bucket the newest gives way.
        let mut place = slots.len() - 1;
        for (at, &slot) in slots.iter().enumerate().rev() {
            if slot == 0 {
                place = at;
            } else if slot >> 32 == tag ^ 1 {
                other = Some(slot as u32 - 1);
            } else if slot >> 32 == tag {
                if self.links[slot as u32 as usize - 1].way.cost() <= link.way.cost() {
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
        self.links[id as usize].way.cost()
    }

    /// The steps that led to a node, the last first.
    pub fn back_from(&self, id: u32) -> impl Iterator<Item = Step> {
        let parent = |link: &&ParentLink| self.links.get(link.parent as usize);
        let links = std::iter::successors(self.links.get(id as usize), parent);
        links.take_while(|link| link.way.cost() > 0).map(|link| link.way.step())
    }
}
