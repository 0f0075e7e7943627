//! A blocked Bloom filter (Putze, Sanders and Singler, 2007) of the boards that the goal's side of
//! a bidirectional IDA* has reached. It may report a board that was never put in, but never loses
//! one.
//!
//! It has a separate part for each distance from the goal. Most queries are for distances at which
//! few boards are stored, so the parts that they read are small, and stay in the processor's cache.
//! All the bits of a board are in one word, so a query takes one read.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Limit;
use crate::pdb::MAX_CELLS;
use crate::runtime::arch::prefetch;
use crate::runtime::{Pages, SharedWords};

/// The range of bits for each stored board. With fewer, false positives would make the filter
/// useless. With the most, a few queries in a thousand are false positives.
pub(super) const LEAST_BITS: f64 = 3.0;
pub(super) const MOST_BITS: f64 = 20.0;

/// Below this many bits for each board, each sets two of them, and otherwise four.
const CROWDED: f64 = 6.0;

/// An arbitrary odd number for each tile. A board's hash is the sum, over its tiles, of the tile's
/// number times its cell. Like a Zobrist hash, it is updated move by move.
static KEYS: [u64; MAX_CELLS] = {
    let (mut keys, mut tile, mut key) = ([0; MAX_CELLS], 0, 1u64);
    while tile < MAX_CELLS {
        key = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(tile as u64);
        keys[tile] = key | 1;
        tile += 1;
    }
    keys
};

/// `tiles` has the tile on each cell, and anything on the `blank`.
pub(super) fn hash(tiles: &[u8], blank: usize) -> u64 {
    let term = |(cell, &tile): (usize, &u8)| hash_change(tile.into(), cell as isize);
    tiles.iter().enumerate().filter(|&(cell, _)| cell != blank).map(term).fold(0, u64::wrapping_add)
}

/// What is added to a hash when the number of the cell on which `tile` stands grows by `offset`.
#[inline(always)]
pub(super) fn hash_change(tile: usize, offset: isize) -> u64 {
    KEYS[tile].wrapping_mul(offset as u64)
}

/// The approximate rate of false positives, at `bits` bits for each stored board.
pub(super) fn false_hits(bits: f64) -> f64 {
    let set = if bits < CROWDED { 2 } else { 4 };
    (1.0 - (-f64::from(set) / bits).exp()).powi(set)
}

pub(super) struct BloomFilter {
    words: SharedWords<AtomicU64>,
    /// For each distance from the goal, the first word of its part and their number.
    parts: [(usize, usize); 256],
    is_crowded: bool,
}

/// A board's hash, and the word that has its bits.
#[derive(Clone, Copy)]
pub(super) struct FilterEntry<'a> {
    word: &'a AtomicU64,
    hash: u64,
}

impl BloomFilter {
    /// An empty filter with so many `words` for each distance, which makes about `bits` bits for
    /// each board. At a distance that has no words, it reports every board.
    pub fn new(words: &[usize; 256], bits: f64) -> Result<Self, Limit> {
        // The parts that have no words all read the first, in which every bit is set.
        let mut end = 1;
        let parts = words.map(|count| {
            end += count;
            (if count == 0 { 0 } else { end - count }, count)
        });
        let mut pages = Pages::zeroed(end * size_of::<u64>())?;
        pages.items_mut()[0] = u64::MAX;
        Ok(Self { words: pages.into(), parts, is_crowded: bits < CROWDED })
    }

    /// The entry of a board that is `distance` moves from the goal.
    #[inline(always)]
    pub fn entry(&self, distance: u8, hash: u64) -> FilterEntry<'_> {
        let (first, count) = self.parts[usize::from(distance)];
        let word = &self.words.all()[first + ((u128::from(hash) * count as u128) >> 64) as usize];
        FilterEntry { word, hash }
    }

    /// Any number of threads may do this at once. Joining them makes their bits visible.
    #[inline(always)]
    pub fn insert(&self, entry: FilterEntry) {
        let more = if self.is_crowded { 0 } else { entry.two_bits(1) };
        entry.word.fetch_or(entry.two_bits(0) | more, Relaxed);
    }

    #[inline(always)]
    pub fn may_hold(&self, entry: FilterEntry) -> bool {
        let missing = !entry.word.load(Relaxed);
        entry.two_bits(0) & missing == 0 && (self.is_crowded || entry.two_bits(1) & missing == 0)
    }
}

impl FilterEntry<'_> {
    /// It only fills arrays whose entries are yet to be written.
    pub fn unused() -> Self {
        static WORD: AtomicU64 = AtomicU64::new(0);
        Self { word: &WORD, hash: 0 }
    }

    #[inline(always)]
    pub fn prefetch(self) {
        prefetch(self.word);
    }

    /// The board's first or second pair of bits. Six bits of the hash choose each.
    #[inline(always)]
    fn two_bits(self, pair: u32) -> u64 {
        let fields = self.hash >> (8 + 12 * pair);
        1 << (fields % 64) | 1 << (fields / 64 % 64)
    }
}
