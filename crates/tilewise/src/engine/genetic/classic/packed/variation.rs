//! The twin of the textbook genetic algorithm's crossover and mutation, on packed genomes.
//!
//! It draws the plain code's random numbers in the same order. Both operators apply a mask of the
//! bits that they have drawn, a block at a time.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::Individuals;
use super::draws::{DENOMINATOR, Draws, below, numerator};
use super::genomes::{BLOCK_BITS, Block};
use crate::Limit;
use crate::engine::genetic::Crossover;
use crate::engine::genetic::classic::{CROSSOVER_RATE, Evolution, SEGMENT_BITS};
use crate::engine::genetic::classic::{MUTATION_BITS, MUTATION_GROWTH, MUTATION_RATE};
use crate::engine::genetic::meter::WorkMeter;
use crate::runtime::arch::at_best;

#[derive(Clone, Copy)]
pub(super) struct Variation {
    elite: usize,
    /// The bits of a genome.
    bits: usize,
    /// The two rates, as the number of numerators whose fractions are below them.
    crossover_rate: u64,
    mutation_rate: u64,
    is_one_point: bool,
    segment_bits: usize,
    mutation_bits: usize,
    mutation_growth: u64,
}

impl Variation {
    pub fn new(plain: &Evolution) -> Self {
        let (settings, scaled) = (plain.settings, |rate: f64| (rate * DENOMINATOR).ceil() as u64);
        Self {
            elite: plain.elite,
            bits: 2 * plain.genes,
            crossover_rate: scaled(settings.crossover_rate.unwrap_or(CROSSOVER_RATE)),
            mutation_rate: scaled(settings.mutation_rate.unwrap_or(MUTATION_RATE)),
            is_one_point: settings.crossover == Some(Crossover::OnePoint),
            segment_bits: settings.segment_bits.unwrap_or(SEGMENT_BITS),
            mutation_bits: settings.mutation_bits.unwrap_or(MUTATION_BITS),
            mutation_growth: settings.mutation_growth.unwrap_or(MUTATION_GROWTH) as u64,
        }
    }

    /// Puts the children of `pairs` from the generation `old`, which has this `age`, after the
    /// elite of `new`.
    pub fn breed(
        self,
        pairs: &[[u32; 2]],
        old: &Individuals,
        new: &mut Individuals,
        age: u64,
        draws: &mut Draws,
        meter: &mut WorkMeter,
    ) -> Result<(), Limit> {
        let runs = age.saturating_mul(self.mutation_growth) / 10 + 1;
        at_best(
            meter.run.vectors,
            #[inline(always)]
            || match self.bits + self.mutation_bits {
                ..=BLOCK_BITS => self.mate::<true>(pairs, old, new, runs, draws, meter),
                _ => self.mate::<false>(pairs, old, new, runs, draws, meter),
            },
        )
    }

    /// With `SHORT`, a genome is one block, and no run of a mutation reaches past that.
    #[inline(always)]
    fn mate<const SHORT: bool>(
        self,
        pairs: &[[u32; 2]],
        old: &Individuals,
        new: &mut Individuals,
        runs: u64,
        draws: &mut Draws,
        meter: &mut WorkMeter,
    ) -> Result<(), Limit> {
        let stride = if SHORT { 1 } else { old.genomes.stride };
        let (blocks, known) = (&old.genomes.blocks[..], &old.deficits[..]);
        new.changed.clear();
        // The children of 32 pairs have a bit each that says whether they have changed.
        for (pairs, first) in pairs.chunks(32).zip((self.elite..).step_by(64)) {
            meter.spend(pairs.len() * self.bits)?;
            let genomes = new.genomes.blocks[first * stride..].chunks_exact_mut(2 * stride);
            let deficits = new.deficits[first..].as_chunks_mut::<2>().0;
            let mut changed = 0u64;
            for ((&[mother, father], children), deficits) in pairs.iter().zip(genomes).zip(deficits)
            {
                let (mother, father) = (mother as usize, father as usize);
                *deficits = [known[mother], known[father]];
                let (mother, father) =
                    (&blocks[mother * stride..][..stride], &blocks[father * stride..][..stride]);
                let (daughter, son) = children.split_at_mut(stride);
                let ((swapped, may_mutate), mut changes) = (self.swapped(draws), 0);
                for number in 0..stride {
                    let mask = if SHORT {
                        Block::short_mask(&swapped)
                    } else {
                        Block::mask(number, &swapped)
                    };
                    let change = (mother[number] ^ father[number]) & mask;
                    (daughter[number], son[number]) =
                        (mother[number] ^ change, father[number] ^ change);
                    changes |= 3 * u64::from(!change.is_zero());
                }
                if may_mutate {
                    for (child, bit) in children.chunks_exact_mut(stride).zip([2, 1]) {
                        if numerator(draws.take::<1>()[0]) < self.mutation_rate {
                            self.mutate::<SHORT>(child, runs, draws, meter)?;
                            changes |= bit;
                        }
                    }
                }
                changed = 4 * changed + changes;
            }
            changed = changed.reverse_bits() >> (64 - 2 * pairs.len());
            new.changed.extend((0..changed.count_ones()).map(|_| {
                let child = changed.trailing_zeros();
                changed &= changed - 1;
                first as u32 + child
            }));
        }
        Ok(())
    }

    /// The bits that a pair swaps. If it is not crossed there are none, which saves a branch that
    /// the processor could not predict.
    ///
    /// It also tells whether a child is to be mutated. If neither is, it takes their draws too.
    #[inline(always)]
    fn swapped(self, draws: &mut Draws) -> (Range<usize>, bool) {
        let [chance, first, second, third, fourth] = draws.peek();
        let (start, end, drawn, luckier) = if self.is_one_point {
            (1 + below(first, self.bits - 1), self.bits, 2, second.min(third))
        } else {
            let start = below(first, self.bits);
            let end = self.bits.min(start + 1 + below(second, self.segment_bits));
            (start, end, 3, third.min(fourth))
        };
        let is_crossed = numerator(chance) < self.crossover_rate;
        let end = select_unpredictable(is_crossed, end, start);
        let drawn = select_unpredictable(is_crossed, drawn, 1);
        let luckier = select_unpredictable(is_crossed, luckier, first.min(second));
        let may_mutate = numerator(luckier) < self.mutation_rate;
        draws.skip(if may_mutate { drawn } else { drawn + 2 });
        (start..end, may_mutate)
    }

    #[inline(always)]
    fn mutate<const SHORT: bool>(
        self,
        genome: &mut [Block],
        mut runs: u64,
        draws: &mut Draws,
        meter: &mut WorkMeter,
    ) -> Result<(), Limit> {
        while runs > 0 {
            let some = draws.peek_pairs(runs.try_into().unwrap_or(usize::MAX));
            let (count, mut flips) = (some.len(), Block::default());
            for [first, second] in some {
                if SHORT {
                    // A draw below a multiple of the bound, divided again, is the same draw. In this
                    // form it is already an offset into the table of masks.
                    const BYTES: usize = size_of::<Block>();
                    let start = below(first, BYTES * self.bits) & (BYTES * (BLOCK_BITS - 1));
                    let end = start + below(second, BYTES * self.mutation_bits);
                    flips = flips ^ Block::short_mask(&(start / BYTES..end / BYTES));
                    continue;
                }
                let start = below(first, self.bits);
                let end = start + below(second, self.mutation_bits);
                let blocks = genome.iter_mut().enumerate().take(end.div_ceil(BLOCK_BITS));
                for (number, block) in blocks.skip(start / BLOCK_BITS) {
                    *block = *block ^ Block::mask(number, &(start..end));
                }
            }
            genome[0] = genome[0] ^ flips;
            draws.skip(2 * count);
            runs -= count as u64;
            meter.spend(count * genome.len())?;
        }
        Ok(())
    }
}
