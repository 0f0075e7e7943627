//! A generation's bit strings, packed into words with each one's first bit lowest.
//!
//! A genome takes whole blocks. The bits past its end may be anything.

use std::ops::{BitAnd, BitXor, Range};

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::draws::{Draws, below};
use crate::Move;
use crate::engine::genetic::classic::{Genome, MOVES, gene};
use crate::engine::genetic::{sampled_pairs, sampled_places};

pub(super) const BLOCK_BITS: usize = 256;

/// As many bits as a common vector has. A genome of the default length is one block.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Block([u64; 4]);

/// For each count, the block that has so many of its first bits set.
static FIRST_BITS: [Block; BLOCK_BITS + 1] = {
    let (mut blocks, mut bit) = ([Block([0; 4]); _], 0);
    while bit < BLOCK_BITS {
        blocks[bit + 1] = blocks[bit];
        blocks[bit + 1].0[bit / 64] |= 1 << (bit % 64);
        bit += 1;
    }
    blocks
};

impl Block {
    /// The mask of a genome's `bits` in its block of this `number`.
    #[inline(always)]
    pub fn mask(number: usize, bits: &Range<usize>) -> Self {
        let before =
            |bit: usize| FIRST_BITS[bit.saturating_sub(number * BLOCK_BITS).min(BLOCK_BITS)];
        before(bits.start) ^ before(bits.end)
    }

    /// The same for the first block, and `bits` that end before its last.
    #[inline(always)]
    pub fn short_mask(bits: &Range<usize>) -> Self {
        FIRST_BITS[bits.start % BLOCK_BITS] ^ FIRST_BITS[bits.end % BLOCK_BITS]
    }

    #[inline(always)]
    pub fn is_zero(self) -> bool {
        self.0[0] | self.0[1] | self.0[2] | self.0[3] == 0
    }
}

impl BitXor for Block {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.0[0] ^ a, self.0[1] ^ b, self.0[2] ^ c, self.0[3] ^ d])
    }
}

impl BitAnd for Block {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, Self([a, b, c, d]): Self) -> Self {
        Self([self.0[0] & a, self.0[1] & b, self.0[2] & c, self.0[3] & d])
    }
}

/// The move that the two lowest `bits` name.
pub(super) fn packed_move(bits: usize) -> Move {
    MOVES[usize::from(gene([bits & 1 != 0, bits & 2 != 0]))]
}

pub(super) struct Genomes {
    pub blocks: Vec<Block>,
    /// The blocks of each genome.
    pub stride: usize,
    pub genes: usize,
    /// For each word of a genome that has any, the first bits of the genes that the diversity samples.
    sampled: Vec<(usize, u64)>,
}

impl Genomes {
    /// Room for `count` genomes.
    pub fn new(count: usize, genes: usize) -> Self {
        let (stride, mut sampled) = ((2 * genes).div_ceil(BLOCK_BITS), Vec::new());
        for place in sampled_places(genes) {
            let (word, bit) = (place / 32, 1 << (2 * (place % 32)));
            let earlier = sampled.pop_if(|&mut (last, _)| last == word);
            sampled.push((word, earlier.map_or(bit, |(_, bits)| bits | bit)));
        }
        Self { blocks: vec![Block::default(); count * stride], stride, genes, sampled }
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> &[Block] {
        &self.blocks[index * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn get_mut(&mut self, index: usize) -> &mut [Block] {
        &mut self.blocks[index * self.stride..][..self.stride]
    }

    #[inline(always)]
    pub fn words(&self, index: usize) -> &[u64] {
        cast_slice(self.get(index))
    }

    pub fn randomise(&mut self, index: usize, draws: &mut Draws) {
        let bits = 2 * self.genes;
        let words: &mut [u64] = cast_slice_mut(self.get_mut(index));
        for (word, first) in words.iter_mut().zip((0..bits).step_by(64)) {
            let drawn = |bit| (below(draws.take::<1>()[0], 2) as u64) << bit;
            *word = (0..64.min(bits - first)).map(drawn).sum();
        }
    }

    /// A genome as the plain code has it.
    pub fn unpacked(&self, index: usize) -> Genome {
        let words = self.words(index);
        (0..2 * self.genes).map(|bit| words[bit / 64] >> (bit % 64) & 1 == 1).collect()
    }

    /// The share of genes in which two of the first `population` genomes differ, over a sample.
    #[inline(always)]
    pub fn diversity(&self, population: usize) -> f64 {
        let mut different = 0;
        for [one, other] in sampled_pairs(population) {
            let (one, other) = (self.words(one), self.words(other));
            for &(word, sampled) in &self.sampled {
                let bits = one[word] ^ other[word];
                different += ((bits | bits >> 1) & sampled).count_ones();
            }
        }
        let compared = sampled_pairs(population).len() * sampled_places(self.genes).len();
        f64::from(different) / compared as f64
    }
}
