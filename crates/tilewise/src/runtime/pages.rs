//! Zeroed memory for tables: on huge pages where the system has them, and otherwise on the heap.
//!
//! A search reads its tables at random. With ordinary 4 KiB pages nearly every read would also
//! miss the processor's cache of page addresses.

use std::sync::atomic::{AtomicU32, AtomicU64};

use bytemuck::Pod;

use super::Limit;

#[cfg(any(unix, windows))]
type Backing = memmap2::MmapMut;

#[cfg(any(unix, windows))]
fn zeroed(len: usize) -> Option<Backing> {
    let map = Backing::map_anon(Pages::bytes_for(len as u64).max(1).try_into().ok()?).ok()?;
    #[cfg(target_os = "linux")]
    // Only a hint: a kernel without huge pages refuses it.
    let _ = map.advise(memmap2::Advice::HugePage);
    Some(map)
}

/// The elements are words, so that the memory is aligned for words.
#[cfg(not(any(unix, windows)))]
type Backing = Vec<u64>;

#[cfg(not(any(unix, windows)))]
fn zeroed(len: usize) -> Option<Backing> {
    bytemuck::try_zeroed_vec(len.div_ceil(8)).ok()
}

#[derive(Debug)]
pub(crate) struct Pages {
    backing: Backing,
    len: usize,
}

impl Pages {
    /// The memory that so many bytes take.
    pub fn bytes_for(len: u64) -> u64 {
        const HUGE_PAGE: u64 = 2 << 20;
        // Recent Linux kernels align a mapping to huge pages if its length is a multiple of them.
        // In one that is not aligned, only the two ends go without.
        let is_rounded = cfg!(any(unix, windows)) && len >= HUGE_PAGE / 4;
        if is_rounded { len.next_multiple_of(HUGE_PAGE) } else { len }
    }

    pub fn zeroed(len: usize) -> Result<Self, Limit> {
        Ok(Self { backing: zeroed(len).ok_or(Limit::Memory)?, len })
    }

    pub fn copy_of<T: Pod>(items: &[T]) -> Result<Self, Limit> {
        let mut pages = Self::zeroed(size_of_val(items))?;
        pages.items_mut().copy_from_slice(items);
        Ok(pages)
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.backing)[..self.len]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.backing)[..self.len]
    }

    /// The same memory as plain items, whose size its length must be a multiple of.
    pub fn items<T: Pod>(&self) -> &[T] {
        bytemuck::cast_slice(self.bytes())
    }

    pub fn items_mut<T: Pod>(&mut self) -> &mut [T] {
        bytemuck::cast_slice_mut(self.bytes_mut())
    }

    /// Shortens it, without giving memory back.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}

/// An atomic integer, and the plain one that has its size and its values.
pub(crate) trait AtomicWord: 'static {
    type Plain: Pod;
}

impl AtomicWord for AtomicU32 {
    type Plain = u32;
}

impl AtomicWord for AtomicU64 {
    type Plain = u64;
}

/// Pages as words that several threads change at once.
pub(crate) struct SharedWords<A: AtomicWord> {
    /// Points into `_pages`, which nothing else touches.
    words: &'static [A],
    _pages: Pages,
}

impl<A: AtomicWord> From<Pages> for SharedWords<A> {
    #[allow(unsafe_code)]
    fn from(mut pages: Pages) -> Self {
        const { assert!(align_of::<A>() <= align_of::<u64>() || cfg!(any(unix, windows))) };
        const { assert!(size_of::<A>() == size_of::<A::Plain>()) };
        let words = std::ptr::from_mut(pages.items_mut::<A::Plain>()) as *const [A];
        // SAFETY: an atomic word has the size of a plain one, and mapped memory is aligned for
        // anything. The block stays in place when `pages` moves, and `all` lends it no longer than
        // `pages` lives.
        Self { words: unsafe { &*words }, _pages: pages }
    }
}

impl<A: AtomicWord> SharedWords<A> {
    #[inline(always)]
    pub fn all(&self) -> &[A] {
        self.words
    }
}
