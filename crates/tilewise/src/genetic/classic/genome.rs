//! Genomes as bit strings.
//!
//! Two bits are a gene, which names a move. Bits are counted from the top of the first word.

use std::ops::Range;

use crate::Move;
use crate::board::Random;

/// The moves that the genes 00, 01, 10 and 11 name.
pub(super) const MOVES: [Move; 4] = [Move::Right, Move::Left, Move::Down, Move::Up];

/// A genome is stored in whole blocks. The usual one fits in a single block, so an operator takes
/// only a few instructions.
pub(super) type Block = [u64; 4];

pub(super) const BLOCK_BITS: usize = 8 * size_of::<Block>();

/// The genomes of one generation, end to end. The bits that pad each to whole blocks are zero.
pub(super) struct Genomes {
    blocks: Vec<Block>,
    /// The blocks in each genome.
    stride: usize,
    pub genes: usize,
}

impl Genomes {
    pub fn bytes_each(genes: usize) -> u64 {
        (2 * genes).next_multiple_of(BLOCK_BITS) as u64 / 8
    }

    /// Room for `count` genomes, unless the system has no memory for them. It is not touched yet,
    /// since that takes seconds for a huge population, and the limits must be watched meanwhile.
    pub fn with_room(count: usize, genes: usize) -> Option<Self> {
        let (mut blocks, stride) = (Vec::new(), (2 * genes).div_ceil(BLOCK_BITS));
        blocks.try_reserve_exact(count.checked_mul(stride)?).ok()?;
        Some(Self { blocks, stride, genes })
    }

    pub fn push_random(&mut self, random: &mut Random) {
        let bits = 0..2 * self.genes;
        let block = |number| mask(number, &bits).map(|used| random.bits() & used);
        self.blocks.extend((0..self.stride).map(block));
    }

    #[inline]
    pub fn get(&self, index: usize) -> &[Block] {
        &self.blocks[index * self.stride..][..self.stride]
    }

    #[inline]
    pub fn get_mut(&mut self, index: usize) -> &mut [Block] {
        &mut self.blocks[index * self.stride..][..self.stride]
    }

    /// The genomes from `first` on, two by two.
    #[inline]
    pub fn pairs_mut(
        &mut self,
        first: usize,
    ) -> impl Iterator<Item = (&mut [Block], &mut [Block])> {
        let stride = self.stride;
        let pairs = self.blocks[first * stride..].chunks_exact_mut(2 * stride);
        pairs.map(move |pair| pair.split_at_mut(stride))
    }

    /// The moves that a genome names, whether or not they stay on the board.
    #[inline]
    pub fn moves(&self, index: usize) -> impl ExactSizeIterator<Item = Move> {
        let words = self.get(index).as_flattened();
        (0..self.genes).map(|at| MOVES[(words[at / 32] >> (62 - 2 * (at % 32))) as usize & 3])
    }
}

/// For each bit of a block, and for its end: the block with ones from there on.
static ONES_FROM: [Block; BLOCK_BITS + 1] = {
    let mut table = [[0; 4]; BLOCK_BITS + 1];
    let mut bit = BLOCK_BITS;
    while bit > 0 {
        bit -= 1;
        table[bit] = table[bit + 1];
        table[bit][bit / 64] |= 1 << (63 - bit % 64);
    }
    table
};

/// The part of a range of `bits` that lies in the block at `number`.
#[inline]
pub(super) fn mask(number: usize, bits: &Range<usize>) -> Block {
    let from = |bit: usize| ONES_FROM[bit.saturating_sub(BLOCK_BITS * number).min(BLOCK_BITS)];
    xor(from(bits.start), from(bits.end))
}

#[inline]
pub(super) fn xor(one: Block, other: Block) -> Block {
    std::array::from_fn(|word| one[word] ^ other[word])
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    pub fn random_genomes(count: usize, genes: usize, random: &mut Random) -> Genomes {
        let mut genomes = Genomes::with_room(count, genes).unwrap();
        (0..count).for_each(|_| genomes.push_random(random));
        genomes
    }

    /// The bits that are set, which must be one run.
    pub fn ones(genome: &[Block]) -> Range<usize> {
        let words = genome.as_flattened();
        let is_set = |bit: &usize| words[bit / 64] >> (63 - bit % 64) & 1 == 1;
        let set: Vec<_> = (0..64 * words.len()).filter(is_set).collect();
        let run = set.first().map_or(0..0, |&first| first..first + set.len());
        assert!(run.clone().eq(set));
        run
    }

    #[test]
    fn two_bits_name_a_move() {
        let mut genomes = random_genomes(1, 34, &mut Random::new(1));
        genomes.get_mut(0)[0] = [0b00_01_10_11 << 56, 0b11_01 << 60, 0, 0];
        let letters: String = genomes.moves(0).map(Move::letter).collect();
        assert_eq!(letters, format!("rldu{}ul", "r".repeat(28)));
    }

    #[test]
    fn room_is_reserved_without_being_written() {
        let blocks = Genomes::with_room(1000, 129).unwrap().blocks;
        assert!(blocks.is_empty() && blocks.capacity() >= 2000);
        assert!(Genomes::with_room(usize::MAX, 129).is_none());
    }

    #[test]
    fn random_genomes_use_all_their_bits_and_no_more() {
        for genes in [1, 70, 128, 129] {
            let genomes = random_genomes(50, genes, &mut Random::new(1));
            let mut seen = [[0; 4]; 2];
            for genome in (0..50).map(|index| genomes.get(index)) {
                let words = seen.as_flattened_mut().iter_mut().zip(genome.as_flattened());
                words.for_each(|(seen, word)| *seen |= word);
            }
            assert_eq!(ones(&seen), 0..2 * genes);
        }
    }
}
