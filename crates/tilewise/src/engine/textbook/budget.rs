//! The memory that a search has left.

use std::cell::Cell;
use std::collections::BinaryHeap;

use crate::Limit;

/// Small searches should not spend their time growing vectors.
const FIRST_BYTES: usize = 64 << 10;

/// What a vector takes in a map that is half full, and in the allocator, beside its items.
const PLACE_BYTES: u64 = 80;

/// Every collection of a search grows through this, and none grows any other way.
pub(crate) struct MemoryBudget {
    left: Cell<u64>,
}

impl MemoryBudget {
    pub fn new(bytes: u64) -> Self {
        Self { left: Cell::new(bytes) }
    }

    pub fn left(&self) -> u64 {
        self.left.get()
    }

    /// Makes room for `more` items.
    #[inline]
    pub fn reserve<T>(&self, items: &mut Vec<T>, more: usize) -> Result<(), Limit> {
        if items.capacity() - items.len() >= more {
            Ok(())
        } else {
            self.grow(items, more, FIRST_BYTES)
        }
    }

    /// The same in a heap, which it leaves empty if it fails.
    pub fn reserve_in_heap<T: Ord>(
        &self,
        heap: &mut BinaryHeap<T>,
        more: usize,
    ) -> Result<(), Limit> {
        if heap.capacity() - heap.len() < more {
            let mut items = std::mem::take(heap).into_vec();
            self.reserve(&mut items, more)?;
            *heap = items.into();
        }
        Ok(())
    }

    /// Makes room for one more item, in one of many vectors that mostly stay small. The first time,
    /// it also counts the vector's place in a map.
    #[inline]
    pub fn reserve_tightly<T>(&self, items: &mut Vec<T>) -> Result<(), Limit> {
        if items.len() < items.capacity() {
            return Ok(());
        } else if items.capacity() == 0 {
            self.left.set(self.left.get().checked_sub(PLACE_BYTES).ok_or(Limit::Memory)?);
        }
        self.grow(items, 1, 256)
    }

    /// Takes back a vector that grew by [`MemoryBudget::reserve_tightly`], and its place.
    pub fn release_tight<T>(&self, items: Vec<T>) {
        self.left.set(self.left.get() + if items.capacity() > 0 { PLACE_BYTES } else { 0 });
        self.release(items);
    }

    /// The allocator may hold the old block and the new one at once, so both have to fit. Where
    /// doubling does not, the vector takes what does.
    #[cold]
    fn grow<T>(&self, items: &mut Vec<T>, more: usize, first_bytes: usize) -> Result<(), Limit> {
        let (old, needed) = (items.capacity(), items.len() + more);
        let fitting = usize::try_from(self.left.get()).unwrap_or(usize::MAX) / size_of::<T>();
        let first = (first_bytes / size_of::<T>()).min(fitting / 16);
        let wanted = needed.max(first).max(old.saturating_mul(2)).min(fitting);
        if wanted < needed || items.try_reserve_exact(wanted - items.len()).is_err() {
            return Err(Limit::Memory);
        }
        self.left.set(self.left.get() - ((wanted - old) * size_of::<T>()) as u64);
        Ok(())
    }

    /// An empty vector with room for exactly `count` items.
    pub fn allocate<T>(&self, count: usize) -> Result<Vec<T>, Limit> {
        let bytes = (count as u64).saturating_mul(size_of::<T>() as u64);
        let left = self.left.get().checked_sub(bytes).ok_or(Limit::Memory)?;
        let mut items = Vec::new();
        items.try_reserve_exact(count).map_err(|_| Limit::Memory)?;
        self.left.set(left);
        Ok(items)
    }

    pub fn release<T>(&self, items: Vec<T>) {
        self.left.set(self.left.get() + (items.capacity() * size_of::<T>()) as u64);
    }
}
