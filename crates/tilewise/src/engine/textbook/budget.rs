//! Grows the collections of a search within its memory limit, and fails where they would not fit.

use std::cell::Cell;
use std::collections::BinaryHeap;

use crate::Limit;

/// A vector starts at this size, so that a small search does not spend its time growing vectors.
const FIRST_BYTES: usize = 64 << 10;

/// The overhead of a vector that is a value in a map: its entry at half load, and the allocator's.
const MAP_ENTRY_BYTES: u64 = 80;

/// The bytes that a search has left. Every one of its collections grows through this.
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
        let has_room = items.capacity() - items.len() >= more;
        if has_room { Ok(()) } else { self.grow(items, more, FIRST_BYTES) }
    }

    /// Makes room for `more` items in a heap. If that fails, the heap is left empty.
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
    /// it also counts the vector's own entry in a map.
    #[inline]
    pub fn reserve_tightly<T>(&self, items: &mut Vec<T>) -> Result<(), Limit> {
        if items.len() < items.capacity() {
            return Ok(());
        } else if items.capacity() == 0 {
            self.left.set(self.left.get().checked_sub(MAP_ENTRY_BYTES).ok_or(Limit::Memory)?);
        }
        self.grow(items, 1, 256)
    }

    /// Frees a vector that grew by [`MemoryBudget::reserve_tightly`], and its entry in the map.
    pub fn release_tight<T>(&self, items: Vec<T>) {
        self.left.set(self.left.get() + if items.capacity() > 0 { MAP_ENTRY_BYTES } else { 0 });
        self.release(items);
    }

    /// The allocator may hold the old block and the new one at once, so both have to fit. Where
    /// twice the capacity does not fit, the vector takes as much as does.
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
