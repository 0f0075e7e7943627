//! The operators of the textbook genetic algorithm: selection, crossover and mutation.
//!
//! An individual is known by its index in the population. The calls of `tell` only serve a record.

use super::recorder::Decision;
use super::{Evolution, MUTATION_BITS, MUTATION_GROWTH, SEGMENT_BITS};
use crate::Limit;
use crate::engine::genetic::{Crossover, Selection, TOURNAMENT_SIZE};

impl Evolution<'_> {
    /// Roulette: an individual's share of the wheel is its fitness. It returns `count` parents, in
    /// pairs of two different ones.
    pub(super) fn roulette(&mut self, fitness: &[f64], count: usize) -> Result<Vec<usize>, Limit> {
        let (mut shares, mut parents) = (fitness.to_vec(), Vec::new());
        let largest = fitness.iter().copied().fold(0.0, f64::max);
        let mean = fitness.iter().map(|share| share / fitness.len() as f64).sum::<f64>();
        while parents.len() < count {
            let mate = parents.last().copied().filter(|_| parents.len() % 2 == 1);
            let winner = self.spin(&shares, largest, mate)?;
            if self.settings.selection != Some(Selection::Roulette) {
                // Each win costs the winner an average share of the wheel, so that a few
                // individuals cannot be the parents of a whole generation.
                shares[winner] = (shares[winner] - mean).max(0.0);
            }
            self.tell(Decision::Spun { winner, share_left: shares[winner] });
            parents.push(winner);
        }
        Ok(parents)
    }

    /// Draws anyone but the `mate`, with a chance in proportion to their share.
    pub(super) fn spin(
        &mut self,
        shares: &[f64],
        largest: f64,
        mate: Option<usize>,
    ) -> Result<usize, Limit> {
        // Stochastic acceptance: to draw someone and accept them by their share is quicker than to go
        // round the wheel. If that fails too often, the wheel decides after all.
        for _ in 0..shares.len() {
            self.meter.spend(1)?;
            let drawn = self.random.below(shares.len());
            if Some(drawn) != mate && self.random.fraction() * largest < shares[drawn] {
                return Ok(drawn);
            }
        }
        let others: Vec<usize> = (0..shares.len()).filter(|&it| Some(it) != mate).collect();
        let mut mark = self.random.fraction() * others.iter().map(|&it| shares[it]).sum::<f64>();
        for &candidate in &others {
            mark -= shares[candidate];
            if mark < 0.0 {
                return Ok(candidate);
            }
        }
        // If no share is left, everyone has the same chance.
        Ok(others[self.random.below(others.len())])
    }

    /// Tournament selection: each parent is the fittest of a few that are drawn with equal chances,
    /// or the first drawn among equals. It returns `count` parents, in pairs of two different ones.
    pub(super) fn tournaments(
        &mut self,
        fitness: &[f64],
        count: usize,
    ) -> Result<Vec<usize>, Limit> {
        let mut parents = Vec::new();
        while parents.len() < count {
            self.meter.spend(TOURNAMENT_SIZE)?;
            let mate = parents.last().copied().filter(|_| parents.len() % 2 == 1);
            let entrants = [(); TOURNAMENT_SIZE].map(|()| self.anyone_but(mate, fitness.len()));
            let mut winner = entrants[0];
            for entrant in entrants {
                if fitness[entrant] > fitness[winner] {
                    winner = entrant;
                }
            }
            self.tell(Decision::Competed { winner, entrants: &entrants });
            parents.push(winner);
        }
        Ok(parents)
    }

    /// Draws one of `all` individuals, but never the `mate`.
    fn anyone_but(&mut self, mate: Option<usize>, all: usize) -> usize {
        let Some(mate) = mate else { return self.random.below(all) };
        let drawn = self.random.below(all - 1);
        if drawn < mate { drawn } else { drawn + 1 }
    }

    /// Two genomes swap some of their bits.
    pub(super) fn cross(&mut self, one: &mut [bool], other: &mut [bool]) {
        if let Some(own) = &self.settings.parts.crossover {
            return own(one, other, &mut self.random);
        }
        let swapped = if self.settings.crossover == Some(Crossover::OnePoint) {
            1 + self.random.below(one.len() - 1)..one.len()
        } else {
            let start = self.random.below(one.len());
            let length = 1 + self.random.below(self.settings.segment_bits.unwrap_or(SEGMENT_BITS));
            start..one.len().min(start + length)
        };
        self.tell(Decision::Swapped(&swapped));
        one[swapped.clone()].swap_with_slice(&mut other[swapped]);
    }

    /// Flips short runs of bits: more of them as the generations pass, to escape a local optimum.
    pub(super) fn mutate(&mut self, genome: &mut [bool], generation: u64) -> Result<(), Limit> {
        if let Some(own) = &self.settings.parts.mutation {
            own(genome, &mut self.random);
            return Ok(());
        }
        let growth = self.settings.mutation_growth.unwrap_or(MUTATION_GROWTH) as u64;
        for _ in 0..=generation.saturating_mul(growth) / 10 {
            let start = self.random.below(genome.len());
            let length = self.random.below(self.settings.mutation_bits.unwrap_or(MUTATION_BITS));
            let end = genome.len().min(start + length);
            genome[start..end].iter_mut().for_each(|bit| *bit = !*bit);
            self.tell(Decision::Flipped(start..end));
            self.meter.spend(1 + end - start)?;
        }
        Ok(())
    }
}
