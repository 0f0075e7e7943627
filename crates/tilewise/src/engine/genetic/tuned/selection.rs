//! Truncation selection: the fittest children survive, and of those that end on the same board only one.
//!
//! That second rule is *clearing* (Pétrowski 1996). It keeps the copies of a good individual from filling
//! the population.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! Boards are compared by their hashes, and a lower cost is fitter.

use super::offspring::Tail;

/// A child that is not yet built, since most never need to be.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub cost: i64,
    pub hash: u64,
    pub parent: u32,
    pub tail: Tail,
}

pub(super) struct Truncation {
    /// How many children survive.
    pub capacity: usize,
    /// A child must cost less than this to have a chance.
    pub threshold: i64,
    clearing: bool,
    /// The list is cut back to its fitter half whenever it reaches twice the capacity.
    children: Vec<Candidate>,
    /// A hash table of `children` by board. A slot holds an index plus one, or zero.
    slots: Vec<u32>,
}

impl Truncation {
    /// The bytes for each survivor: two candidates, fewer than eight slots, and a little for the population.
    pub const BYTES_EACH: u64 = 2 * size_of::<Candidate>() as u64 + 8 * 4 + 8;

    pub fn new(clearing: bool) -> Self {
        Self { capacity: 0, threshold: i64::MAX, clearing, children: Vec::new(), slots: Vec::new() }
    }

    pub fn resize(&mut self, capacity: usize) {
        if capacity != self.capacity {
            self.capacity = capacity;
            self.children = Vec::with_capacity(2 * capacity);
            self.slots = vec![0; (4 * capacity).next_power_of_two()];
        }
    }

    pub fn clear(&mut self) {
        self.children.clear();
        self.slots.fill(0);
        self.threshold = i64::MAX;
    }

    /// Enters a child, which replaces a less fit one with the same board.
    #[inline]
    pub fn offer(&mut self, child: Candidate) {
        if self.clearing {
            let slot = self.slot(child.hash);
            if let Some(twin) = self.slots[slot].checked_sub(1) {
                let twin = &mut self.children[twin as usize];
                if child.cost < twin.cost {
                    *twin = child;
                }
                return;
            }
            self.slots[slot] = self.children.len() as u32 + 1;
        }
        self.children.push(child);
        if self.children.len() == 2 * self.capacity {
            self.threshold = self.children.select_nth_unstable_by_key(self.capacity, rank).1.cost;
            self.keep_the_first();
        }
    }

    /// The children that survive, the fittest first.
    pub fn survivors(&mut self) -> &[Candidate] {
        if self.children.len() > self.capacity {
            self.children.select_nth_unstable_by_key(self.capacity, rank);
        }
        self.children.truncate(self.capacity);
        self.children.sort_unstable_by_key(rank);
        &self.children
    }

    /// The slot that has this board, or the empty one where it belongs.
    #[inline]
    fn slot(&self, hash: u64) -> usize {
        let mask = self.slots.len() - 1;
        let mut slot = (hash >> 32) as usize & mask;
        while self.slots[slot] != 0 && self.children[self.slots[slot] as usize - 1].hash != hash {
            slot = (slot + 1) & mask;
        }
        slot
    }

    /// Drops all children past the capacity, and rebuilds the hash table.
    fn keep_the_first(&mut self) {
        self.children.truncate(self.capacity);
        if self.clearing {
            self.slots.fill(0);
            for index in 0..self.children.len() {
                let slot = self.slot(self.children[index].hash);
                self.slots[slot] = index as u32 + 1;
            }
        }
    }
}

/// Only identical children tie, so the survivors do not depend on how the sorting is done.
#[inline]
fn rank(child: &Candidate) -> u128 {
    u128::from(child.cost.abs_diff(i64::MIN)) << 64
        | u128::from(child.parent) << 32
        | u128::from(child.tail.0)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::model::board::Random;

    #[test]
    fn the_fittest_survive_and_clearing_keeps_one_for_each_board() {
        let mut random = Random::new(1);
        let boards: Vec<_> = (0..150).map(|_| random.bits()).collect();
        let mut costs: Vec<i64> = (0..1000).collect();
        random.shuffle(&mut costs);
        let child =
            |&cost| Candidate { cost, hash: boards[random.below(150)], parent: 0, tail: Tail(1) };
        let children: Vec<_> = costs.iter().map(child).collect();
        for clearing in [true, false] {
            let mut selection = Truncation::new(clearing);
            selection.resize(40);
            for &child in &children {
                if child.cost < selection.threshold {
                    selection.offer(child);
                }
            }
            let (mut expected, mut seen) = (children.clone(), HashSet::new());
            expected.sort_by_key(|child| child.cost);
            expected.retain(|child| seen.insert(child.hash) || !clearing);
            let costs = |children: &[Candidate]| {
                children.iter().map(|child| child.cost).collect::<Vec<_>>()
            };
            assert_eq!(costs(selection.survivors()), costs(&expected[..40]));
        }
    }
}
