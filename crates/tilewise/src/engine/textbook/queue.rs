//! The open list, as a bucket queue (Dial 1969): the least priority first, and among equals the newest
//! or the oldest.
//!
//! Priorities are small whole numbers, so each has a bucket, which is a linked list of nodes, and a push
//! or pop takes constant time. The rare large priorities, from high costs or weights, go to a binary heap.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::budget::MemoryBudget;
use super::node::NodeId;
use super::recipe::Ties;
use crate::Limit;

const BUCKETS: usize = 512;
const NONE: NodeId = NodeId::MAX;

pub(super) struct BucketQueue<'a> {
    ties: Ties,
    /// The next node to leave each bucket, and the last. The latter is kept only for `Ties::Oldest`.
    tops: [NodeId; BUCKETS],
    bottoms: [NodeId; BUCKETS],
    /// For each node, the one that leaves its bucket after it.
    beneath: Vec<NodeId>,
    /// The buckets before this one are empty.
    lowest: usize,
    large: BinaryHeap<(Reverse<u64>, i64)>,
    budget: &'a MemoryBudget,
}

impl<'a> BucketQueue<'a> {
    pub fn new(ties: Ties, budget: &'a MemoryBudget) -> Self {
        let (beneath, large) = (Vec::new(), BinaryHeap::new());
        let [tops, bottoms] = [[NONE; BUCKETS]; 2];
        Self { ties, tops, bottoms, beneath, lowest: BUCKETS, large, budget }
    }

    /// Each node is pushed once, in the order of their numbers.
    #[inline(always)]
    pub fn push(&mut self, priority: u64, node: NodeId) -> Result<(), Limit> {
        debug_assert_eq!(node as usize, self.beneath.len());
        self.budget.reserve(&mut self.beneath, 1)?;
        if priority >= BUCKETS as u64 {
            return self.push_large(priority, node);
        }
        let bucket = priority as usize;
        if self.ties == Ties::Newest {
            self.beneath.push(std::mem::replace(&mut self.tops[bucket], node));
        } else {
            self.beneath.push(NONE);
            match self.tops[bucket] {
                NONE => self.tops[bucket] = node,
                _ => self.beneath[self.bottoms[bucket] as usize] = node,
            }
            self.bottoms[bucket] = node;
        }
        // Unlike `min`, a branch lets the next pop begin before this priority is known.
        if bucket < self.lowest {
            std::hint::cold_path();
            self.lowest = bucket;
        }
        Ok(())
    }

    #[cold]
    fn push_large(&mut self, priority: u64, node: NodeId) -> Result<(), Limit> {
        self.budget.reserve_in_heap(&mut self.large, 1)?;
        self.beneath.push(NONE);
        let sign = if self.ties == Ties::Newest { 1 } else { -1 };
        self.large.push((Reverse(priority), sign * i64::from(node)));
        Ok(())
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<(u64, NodeId)> {
        while let Some(top) = self.tops.get_mut(self.lowest) {
            if *top != NONE {
                let node = std::mem::replace(top, self.beneath[*top as usize]);
                return Some((self.lowest as u64, node));
            }
            self.lowest += 1;
        }
        self.large.pop().map(|(Reverse(priority), node)| (priority, node.unsigned_abs() as NodeId))
    }
}
