//! The selection step of beam search: chooses the best children for the next layer, without
//! sorting.
//!
//! A sample of the scores gives a threshold, so the layer has only about the width that is asked
//! for. Duplicates are found in a lossy transposition table: it may miss one, or very rarely drop a
//! new board whose fingerprint collides.

use super::expand::{Children, NO_CHILD};
use super::{grow, room_for};
use crate::Limit;
use crate::runtime::Run;
use crate::runtime::arch::prefetch;

/// The children of about this many parents are sampled to find the score at which to cut.
const SAMPLE: usize = 1024;

/// The transposition table has 2 to 4 slots of 8 bytes for each board of a layer.
pub(super) const BYTES_PER_BOARD: usize = 32;

/// The transposition table's slots are prefetched this many parents ahead.
const AHEAD: usize = 8;

/// The most boards that a selection for `width` keeps. The sample may be off by a little.
pub(super) fn most_kept(width: usize) -> usize {
    width + width / 8
}

pub(super) struct Selector {
    /// The transposition table of recently kept children. A new entry always replaces the old one.
    seen: Vec<SeenChild>,
    /// The number of the current layer's first child. Children are numbered across all layers, four
    /// to a parent, modulo 2^32.
    first: u32,
    sample: Vec<i32>,
}

#[derive(Clone, Copy, Default)]
struct SeenChild {
    fingerprint: u32,
    number: u32,
}

impl Selector {
    pub fn new(width: usize, run: &Run) -> Result<Self, Limit> {
        let slots = (2 * width).next_power_of_two().max((64 * width).next_power_of_two().min(8192));
        let mut seen = room_for(slots)?;
        grow(&mut seen, slots, SeenChild::default(), run)?;
        Ok(Self { seen, first: 0, sample: Vec::new() })
    }

    /// For each parent, a bit for each child that is among the best `width` and is no duplicate.
    pub fn select(&mut self, parents: &[Children], width: usize) -> Result<Vec<u8>, Limit> {
        let cut = self.cut(parents, width);
        let mut kept = room_for(parents.len())?;
        kept.extend(parents.iter().map(|children| {
            (0..4).map(|step| u8::from(children.scores[step] < cut) << step).sum::<u8>()
        }));
        self.drop_repeats(parents, &mut kept, most_kept(width));
        Ok(kept)
    }

    /// The score that about `width` children are below.
    fn cut(&mut self, parents: &[Children], width: usize) -> i32 {
        let stride = parents.len().div_ceil(SAMPLE);
        self.sample.clear();
        self.sample.extend(parents.iter().step_by(stride).flat_map(|children| children.scores));
        let rank = width.div_ceil(stride) - 1;
        if rank >= self.sample.len() {
            return NO_CHILD;
        }
        self.sample.select_nth_unstable(rank).1.saturating_add(1)
    }

    /// Clears the bits of duplicates, and of all children beyond the `most`. A board from an
    /// earlier layer always wins; within this layer the better score does.
    fn drop_repeats(&mut self, parents: &[Children], kept: &mut [u8], most: usize) {
        let mask = self.seen.len() - 1;
        let slot_of = |hash: u64| (hash >> 32) as usize & mask;
        let mut count = 0;
        for (parent, children) in parents.iter().enumerate() {
            if let Some(later) = parents.get(parent + AHEAD) {
                // For a child that is not kept, slot 0 is prefetched, which is cheaper than a
                // branch to skip it.
                for step in 0..4 {
                    let wanted = usize::from(kept[parent + AHEAD] >> step & 1);
                    prefetch(self.seen.as_ptr().wrapping_add(slot_of(later.hashes[step]) * wanted));
                }
            }
            let mut steps = std::mem::take(&mut kept[parent]);
            while steps != 0 && count < most {
                let step = steps.trailing_zeros() as usize % 4;
                steps &= steps - 1;
                let hash = children.hashes[step];
                let slot = &mut self.seen[slot_of(hash)];
                if slot.fingerprint == hash as u32 {
                    let rival = slot.number.wrapping_sub(self.first) as usize;
                    if rival >= 4 * parent
                        || parents[rival / 4].scores[rival % 4] <= children.scores[step]
                    {
                        continue;
                    }
                    count -= usize::from(kept[rival / 4] >> (rival % 4) & 1);
                    kept[rival / 4] &= !(1 << (rival % 4));
                }
                let number = self.first.wrapping_add((4 * parent + step) as u32);
                *slot = SeenChild { fingerprint: hash as u32, number };
                kept[parent] |= 1 << step;
                count += 1;
            }
        }
        self.first = self.first.wrapping_add(4 * parents.len() as u32);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_wide_table_is_not_filled_after_the_deadline() {
        let mut run = Run::new(&(), 1 << 30, 1);
        run.time_limit = Some(std::time::Duration::ZERO);
        assert_eq!(Selector::new(1 << 20, &run).err(), Some(Limit::Time));
    }
}
