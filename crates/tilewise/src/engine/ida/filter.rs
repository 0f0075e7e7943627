//! A blocked Bloom filter (Putze, Sanders and Singler, 2007) of the boards that the goal's side of
//! a bidirectional IDA* has reached. It may report a board that was never put in, but never loses
//! one.
//!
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

/// Arbitrary odd numbers for the tiles, and for the cells. A board's hash is the sum, over its
/// tiles, of the tile's number times its cell's. Like a Zobrist hash, it is updated move by move.
pub(super) static KEYS: [[u64; MAX_CELLS]; 2] = {
    let (mut keys, mut index, mut key) = ([[0; MAX_CELLS]; 2], 0, 1u64);
    while index < 2 * MAX_CELLS {
        key = (key ^ key >> 29).wrapping_mul(0x9e37_79b9_7f4a_7c15).wrapping_add(index as u64);
        keys[index % 2][index / 2] = key | 1;
        index += 1;
    }
    keys
};

/// `tiles` has the tile on each cell, and anything on the `blank`.
pub(super) fn hash(tiles: &[u8], blank: usize) -> u64 {
    let term = |(cell, &tile): (usize, &u8)| KEYS[0][usize::from(tile)].wrapping_mul(KEYS[1][cell]);
    tiles.iter().enumerate().filter(|&(cell, _)| cell != blank).map(term).fold(0, u64::wrapping_add)
}

/// The approximate rate of false positives, at `bits` bits for each stored board.
pub(super) fn false_hits(bits: f64) -> f64 {
    let set = if bits < CROWDED { 2 } else { 4 };
    (1.0 - (-f64::from(set) / bits).exp()).powi(set)
}

pub(super) struct BloomFilter {
    words: SharedWords,
    /// The positions in a hash of the six-bit fields that choose its bits in the word.
    shifts: [u32; 4],
}

impl BloomFilter {
    /// An empty filter for about `boards` boards.
    pub fn new(bytes: usize, boards: f64) -> Result<Self, Limit> {
        let words = Pages::zeroed(bytes.max(8) / 8 * 8)?.into();
        let is_crowded = 8.0 * (bytes as f64) < CROWDED * boards;
        Ok(Self { words, shifts: if is_crowded { [8, 14, 8, 14] } else { [8, 14, 20, 26] } })
    }

    #[inline(always)]
    fn word(&self, hash: u64) -> &AtomicU64 {
        let words = self.words.all();
        &words[((u128::from(hash) * words.len() as u128) >> 64) as usize]
    }

    #[inline(always)]
    fn bits(&self, hash: u64) -> u64 {
        self.shifts.iter().fold(0, |bits, shift| bits | 1 << ((hash >> shift) % 64))
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: u64) {
        prefetch(self.word(hash));
    }

    /// Any number of threads may do this at once. Joining them makes their bits visible.
    #[inline(always)]
    pub fn insert(&self, hash: u64) {
        self.word(hash).fetch_or(self.bits(hash), Relaxed);
    }

    #[inline(always)]
    pub fn may_hold(&self, hash: u64) -> bool {
        self.bits(hash) & !self.word(hash).load(Relaxed) == 0
    }
}
