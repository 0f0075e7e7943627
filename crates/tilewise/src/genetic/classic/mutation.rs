//! Mutation: short runs of bits are flipped, more of them as the generations pass.

use std::ops::Range;

use super::genome::{BLOCK_BITS, Block, mask, xor};
use crate::Limit;
use crate::board::Random;
use crate::genetic::watch::Watch;

/// How many runs a mutation flips in this generation.
pub(super) fn runs(generation: u64, growth: usize) -> u64 {
    generation.saturating_mul(growth as u64) / 10 + 1
}

/// The most runs that are listed. Four choices among them leave 16 bits of the dice to spare.
const MOST_LISTED: usize = 1 << 12;

/// Flips runs of fewer than `under` bits, in genomes of this many `bits`.
pub(super) struct Flips {
    bits: usize,
    under: usize,
    /// The mask of every run, if the genome is one block and they are few. Late generations flip
    /// hundreds of runs in one child.
    listed: Vec<Block>,
}

impl Flips {
    pub const BYTES: u64 = (MOST_LISTED * size_of::<Block>()) as u64;

    pub fn new(bits: usize, under: usize) -> Self {
        let mut this = Self { bits, under, listed: Vec::new() };
        if bits <= BLOCK_BITS && under <= MOST_LISTED / bits {
            let run = |number| this.run(number / under, number % under);
            this.listed = (0..bits * under).map(|number| mask(0, &run(number))).collect();
        }
        this
    }

    /// A run is cut off at the end of the genome.
    #[inline]
    fn run(&self, start: usize, length: usize) -> Range<usize> {
        start..self.bits.min(start + length)
    }

    /// Flips `count` runs in `genome`.
    #[inline]
    pub fn apply(
        &self,
        genome: &mut [Block],
        mut count: u64,
        random: &mut Random,
        watch: &mut Watch,
    ) -> Result<(), Limit> {
        while count > 0 {
            let some = count.min(1 << 10);
            watch.spend(some as usize * genome.len())?;
            match genome {
                [only] if !self.listed.is_empty() => *only = self.flip_listed(*only, some, random),
                _ => (0..some).for_each(|_| self.flip_one(genome, random)),
            }
            count -= some;
        }
        Ok(())
    }

    fn flip_one(&self, genome: &mut [Block], random: &mut Random) {
        let run = self.run(random.below(self.bits), random.below(self.under));
        let blocks = genome[..run.end.div_ceil(BLOCK_BITS)].iter_mut().enumerate();
        for (number, block) in blocks.skip(run.start / BLOCK_BITS) {
            *block = xor(*block, mask(number, &run));
        }
    }

    #[inline(never)]
    fn flip_listed(&self, mut block: Block, count: u64, random: &mut Random) -> Block {
        let mut flip = |runs: u64| {
            let mut dice = random.dice();
            (0..runs).for_each(|_| block = xor(block, self.listed[dice.below(self.listed.len())]));
        };
        (0..count / 4).for_each(|_| flip(4));
        flip(count % 4);
        block
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::super::genome::tests::ones;
    use super::*;
    use crate::run::Run;

    /// A genome of zeros after `count` runs were flipped.
    fn mutant(flips: &Flips, count: u64, random: &mut Random) -> Vec<Block> {
        let (mut genome, run) =
            (vec![[0; 4]; flips.bits.div_ceil(BLOCK_BITS)], Run::new(&(), 0, 1));
        flips.apply(&mut genome, count, random, &mut Watch::new(&run)).unwrap();
        genome
    }

    #[test]
    fn a_mutation_flips_one_short_run_anywhere() {
        let mut random = Random::new(4);
        for (bits, under) in [(140, 10), (140, 100), (256, 10), (520, 300)] {
            let flips = Flips::new(bits, under);
            let (mut starts, mut lengths) = (BTreeSet::new(), BTreeSet::new());
            for _ in 0..10_000 {
                let run = ones(&mutant(&flips, 1, &mut random));
                assert!(run.end <= bits);
                starts.insert(run.start);
                lengths.insert(run.len());
            }
            assert_eq!((starts, lengths), ((0..bits).collect(), (0..under).collect()));
        }
    }

    #[test]
    fn many_runs_flip_each_bit_as_often_as_independent_ones() {
        let mut random = Random::new(5);
        for (bits, count) in [(128, 3), (128, 13), (16_384, 1500)] {
            let flips = Flips::new(bits, 10);
            let flipped = |_| mutant(&flips, count, &mut random)[0][1].count_ones();
            let share = f64::from((0..2000).map(flipped).sum::<u32>()) / 2000.0 / 64.0;
            // A run covers a bit far from the start with the chance 4.5 / bits. An odd number must.
            let expected = (1.0 - (1.0 - 2.0 * 4.5 / bits as f64).powi(count as i32)) / 2.0;
            assert!((share - expected).abs() < 0.01, "{share} for {expected}");
        }
    }

    #[test]
    fn mutation_grows_with_the_generations() {
        assert_eq!([0, 4, 5, 10, 999].map(|generation| runs(generation, 2)), [1, 1, 2, 3, 200]);
        assert_eq!(runs(999, 0), 1);
    }
}
