//! Boards packed into 64-bit words, to be copied, compared and hashed quickly.
//!
//! Such a packed board is a *key*, by which the textbook searches, such as A*, tell states apart
//! exactly.

/// How a key holds, for each cell, the label of the tile or blank that stands on it.
pub(super) trait Packing: Copy {
    type Key: Clone + AsRef<[u64]> + AsMut<[u64]>;

    fn zeros(self) -> Self::Key;

    /// The bits of one cell: a power of two, so that no cell straddles two words.
    fn bits(self) -> usize;

    /// The word that holds `cell`, and the cell's lowest bit in it.
    #[inline]
    fn locate(self, cell: usize) -> (usize, usize) {
        (cell * self.bits() / 64, cell * self.bits() % 64)
    }

    fn pack(self, labels: impl Iterator<Item = usize>) -> Self::Key {
        let mut key = self.zeros();
        labels.enumerate().for_each(|(cell, label)| self.flip(key.as_mut(), cell, label));
        key
    }

    #[inline]
    fn label_at(self, key: &[u64], cell: usize) -> usize {
        let (word, shift) = self.locate(cell);
        (key[word] >> shift & ((1 << self.bits()) - 1)) as usize
    }

    /// Changes the label on `cell` by an exclusive or with `bits`.
    #[inline]
    fn flip(self, key: &mut [u64], cell: usize, bits: usize) {
        let (word, shift) = self.locate(cell);
        key[word] ^= (bits as u64) << shift;
    }

    /// Exchanges the labels on two cells, of which one is 0, and returns the other.
    #[inline]
    fn swap(self, key: &mut [u64], one: usize, other: usize) -> usize {
        let label = self.label_at(key, one) ^ self.label_at(key, other);
        [one, other].into_iter().for_each(|cell| self.flip(key, cell, label));
        label
    }
}

/// A whole board in one word, which the compiler keeps in a register.
#[derive(Clone, Copy)]
pub(super) struct Small;

impl Small {
    pub const MOST_CELLS: usize = 16;
}

impl Packing for Small {
    type Key = [u64; 1];

    fn zeros(self) -> [u64; 1] {
        [0]
    }

    #[inline]
    fn bits(self) -> usize {
        4
    }

    #[inline]
    fn locate(self, cell: usize) -> (usize, usize) {
        (0, cell * 4)
    }
}

/// A board of any size.
#[derive(Clone, Copy)]
pub(super) struct Wide {
    cells: usize,
    bits: usize,
}

impl Wide {
    /// A packing of `cells` cells, whose labels are less than `labels`.
    pub fn new(cells: usize, labels: usize) -> Self {
        Self { cells, bits: (labels.next_power_of_two().ilog2() as usize).next_power_of_two() }
    }
}

impl Packing for Wide {
    type Key = Vec<u64>;

    fn zeros(self) -> Vec<u64> {
        vec![0; (self.cells * self.bits).div_ceil(64)]
    }

    #[inline]
    fn bits(self) -> usize {
        self.bits
    }
}
