//! Boards packed into 64-bit words, to be copied, compared and hashed quickly.

/// For each cell, the home of the tile or blank that stands on it.
pub(super) trait Packed {
    fn new(homes: impl ExactSizeIterator<Item = usize>) -> Self;
    fn words(&self) -> &[u64];
    fn words_mut(&mut self) -> &mut [u64];
    /// The bits of one cell: a power of two, so that no cell straddles two words.
    fn bits(&self) -> usize;

    /// The word that holds `cell`, and the cell's lowest bit in it.
    #[inline]
    fn locate(&self, cell: usize) -> (usize, usize) {
        (cell * self.bits() / 64, cell * self.bits() % 64)
    }

    #[inline]
    fn home_at(&self, cell: usize) -> usize {
        let (word, shift) = self.locate(cell);
        (self.words()[word] >> shift & ((1 << self.bits()) - 1)) as usize
    }

    #[inline]
    fn flip(&mut self, cell: usize, bits: usize) {
        let (word, shift) = self.locate(cell);
        self.words_mut()[word] ^= (bits as u64) << shift;
    }

    #[inline]
    fn swap(&mut self, a: usize, b: usize) {
        let difference = self.home_at(a) ^ self.home_at(b);
        self.flip(a, difference);
        self.flip(b, difference);
    }
}

/// A whole board in one word, which the compiler keeps in a register.
pub(super) struct Small([u64; 1]);

impl Small {
    pub const MOST_CELLS: usize = 16;
}

impl Packed for Small {
    fn new(homes: impl ExactSizeIterator<Item = usize>) -> Self {
        filled(Self([0]), homes)
    }

    #[inline]
    fn words(&self) -> &[u64] {
        &self.0
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.0
    }

    #[inline]
    fn bits(&self) -> usize {
        4
    }

    #[inline]
    fn locate(&self, cell: usize) -> (usize, usize) {
        (0, cell * 4)
    }
}

/// A board of any size.
pub(super) struct Wide {
    words: Vec<u64>,
    bits: usize,
}

impl Packed for Wide {
    fn new(homes: impl ExactSizeIterator<Item = usize>) -> Self {
        let cells = homes.len();
        let bits = (cells.next_power_of_two().ilog2() as usize).next_power_of_two();
        filled(Self { words: vec![0; (cells * bits).div_ceil(64)], bits }, homes)
    }

    #[inline]
    fn words(&self) -> &[u64] {
        &self.words
    }

    #[inline]
    fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    #[inline]
    fn bits(&self) -> usize {
        self.bits
    }
}

fn filled<P: Packed>(mut zeros: P, homes: impl Iterator<Item = usize>) -> P {
    homes.enumerate().for_each(|(cell, home)| zeros.flip(cell, home));
    zeros
}
