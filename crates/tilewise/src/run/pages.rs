//! Zeroed memory for tables: on huge pages where the system has them, and otherwise on the heap.
//!
//! A search reads its tables at random. With ordinary 4 KiB pages nearly every read would also
//! miss the processor's cache of page addresses.

use super::Limit;

#[cfg(any(unix, windows))]
type Block = memmap2::MmapMut;

#[cfg(any(unix, windows))]
fn zeroed(len: usize) -> Option<Block> {
    const HUGE_PAGE: usize = 2 << 20;
    // Recent Linux kernels align a mapping to huge pages if its length is a multiple of them.
    // In one that is not aligned, only the two ends go without.
    let mapped = if len >= HUGE_PAGE { len.next_multiple_of(HUGE_PAGE) } else { len.max(1) };
    let map = Block::map_anon(mapped).ok()?;
    #[cfg(target_os = "linux")]
    // Only a hint: a kernel without huge pages refuses it.
    let _ = map.advise(memmap2::Advice::HugePage);
    Some(map)
}

/// Words, so that it is aligned for them.
#[cfg(not(any(unix, windows)))]
type Block = Box<[u64]>;

#[cfg(not(any(unix, windows)))]
fn zeroed(len: usize) -> Option<Block> {
    bytemuck::try_zeroed_slice_box(len.div_ceil(8)).ok()
}

#[derive(Debug)]
pub(crate) struct Pages {
    block: Block,
    len: usize,
}

impl Pages {
    pub fn zeroed(len: usize) -> Result<Self, Limit> {
        Ok(Self { block: zeroed(len).ok_or(Limit::Memory)?, len })
    }

    pub fn bytes(&self) -> &[u8] {
        &bytemuck::cast_slice(&self.block)[..self.len]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut bytemuck::cast_slice_mut(&mut self.block)[..self.len]
    }

    /// The same memory as words. Its length must be a multiple of 8.
    pub fn words_mut(&mut self) -> &mut [u64] {
        bytemuck::cast_slice_mut(self.bytes_mut())
    }

    /// Shortens it, without giving memory back.
    pub fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }
}
