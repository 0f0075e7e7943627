//! Zeroed memory for tables, on huge pages where the system has them.
//!
//! A search reads its tables at random. With ordinary 4 KiB pages nearly every read would also
//! miss the processor's cache of page addresses.

use memmap2::MmapMut;

use crate::Limit;

const HUGE_PAGE: usize = 2 << 20;

#[derive(Debug)]
pub(crate) struct Pages {
    map: MmapMut,
    len: usize,
}

impl Pages {
    pub fn zeroed(len: usize) -> Result<Self, Limit> {
        // Recent Linux kernels align a mapping to huge pages if its length is a multiple of them.
        // In one that is not aligned, only the two ends go without.
        let mapped = if len >= HUGE_PAGE { len.next_multiple_of(HUGE_PAGE) } else { len.max(1) };
        let map = MmapMut::map_anon(mapped).map_err(|_| Limit::Memory)?;
        #[cfg(target_os = "linux")]
        // Only a hint: a kernel without huge pages refuses it.
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self { map, len })
    }

    pub fn bytes(&self) -> &[u8] {
        &self.map[..self.len]
    }

    pub fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.map[..self.len]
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
