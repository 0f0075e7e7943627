//! Makes the next generation: elitism, then selection, crossover and mutation.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::crossover;
use super::genome::Genomes;
use super::mutation::{self, Flips};
use super::roulette::Wheel;
use crate::Limit;
use crate::board::Random;
use crate::genetic::watch::Watch;
use crate::genetic::{Crossover, Selection, Settings};

pub(super) struct Breeder {
    elite: usize,
    crossover: Crossover,
    crossover_rate: f64,
    segment_bits: usize,
    mutation_rate: f64,
    mutation_growth: usize,
    wheel: Wheel,
    /// The parents of this generation, two by two.
    chosen: Vec<usize>,
    flips: Flips,
    /// Each individual's fitness and index, as one number that sorts by both.
    ranking: Vec<u128>,
}

impl Breeder {
    pub const BYTES_EACH: u64 = Wheel::BYTES_EACH + 8 + 16;

    pub fn new(settings: &Settings, population: usize, genes: usize) -> Self {
        // A tiny population must still have room for children.
        let elite = settings.elite.unwrap_or(10.min(population / 2));
        Self {
            elite,
            crossover: settings.crossover.unwrap_or(Crossover::Segment),
            crossover_rate: settings.crossover_rate.unwrap_or(0.75),
            segment_bits: settings.segment_bits.unwrap_or(20),
            mutation_rate: settings.mutation_rate.unwrap_or(0.09),
            mutation_growth: settings.mutation_growth.unwrap_or(2),
            wheel: Wheel::new(settings.selection.unwrap_or(Selection::Depleting), population),
            chosen: vec![0; (population - elite).next_multiple_of(2)],
            flips: Flips::new(2 * genes, settings.mutation_bits.unwrap_or(10)),
            ranking: vec![0; population],
        }
    }

    /// Fills `children` from `parents`, which have this `fitness`. The steps are not inlined, so
    /// that each one's loop has the registers to itself.
    pub fn breed(
        &mut self,
        parents: &Genomes,
        fitness: &[f64],
        generation: u64,
        children: &mut Genomes,
        random: &mut Random,
        watch: &mut Watch,
    ) -> Result<(), Limit> {
        self.copy_elite(parents, fitness, children);
        self.wheel.choose(fitness, &mut self.chosen, random, watch)?;
        self.cross(parents, children, random, watch)?;
        self.mutate(generation, children, random, watch)?;
        watch.run.count(0, (fitness.len() - self.elite) as u64);
        Ok(())
    }

    /// Gives each chosen pair two children, who come after the elite.
    #[inline(never)]
    fn cross(
        &self,
        parents: &Genomes,
        children: &mut Genomes,
        random: &mut Random,
        watch: &mut Watch,
    ) -> Result<(), Limit> {
        let bits = 2 * parents.genes;
        let couples = self.chosen.as_chunks().0;
        for (&[mother, father], pair) in couples.iter().zip(children.pairs_mut(self.elite)) {
            watch.spend(bits)?;
            let Range { start, end } = match self.crossover {
                Crossover::Segment => crossover::segment(bits, self.segment_bits, random),
                Crossover::OnePoint => crossover::tail(bits, random),
            };
            // An empty range in place of a branch, which the processor could not predict.
            let is_crossed = random.fraction() < self.crossover_rate;
            crossover::cross(
                (parents.get(mother), parents.get(father)),
                start..select_unpredictable(is_crossed, end, start),
                pair,
            );
        }
        Ok(())
    }

    #[inline(never)]
    fn mutate(
        &self,
        generation: u64,
        children: &mut Genomes,
        random: &mut Random,
        watch: &mut Watch,
    ) -> Result<(), Limit> {
        let runs = mutation::runs(generation, self.mutation_growth);
        for index in self.elite..self.elite + self.chosen.len() {
            if random.fraction() < self.mutation_rate {
                self.flips.apply(children.get_mut(index), runs, random, watch)?;
            }
        }
        Ok(())
    }

    /// Among equals a child goes before the old elite, which lets the elite drift on a plateau.
    #[inline(never)]
    fn copy_elite(&mut self, parents: &Genomes, fitness: &[f64], children: &mut Genomes) {
        // Only those who equal the worst of the old elite have a chance, and of its equals only
        // the last few. Numbers that are not negative are in the order of their bits.
        let bar = fitness[..self.elite].iter().map(|fitness| fitness.to_bits()).min();
        let Some(bar) = bar else { return };
        let (mut count, mut equals) = (0, 0);
        for (index, fitness) in fitness.iter().map(|fitness| fitness.to_bits()).enumerate().rev() {
            self.ranking[count] = !(u128::from(fitness) << 64 | index as u128);
            equals += usize::from(fitness == bar);
            count += usize::from(fitness >= bar + u64::from(equals > self.elite));
        }
        self.ranking[..count].select_nth_unstable(self.elite - 1);
        let elite = &mut self.ranking[..self.elite];
        elite.sort_unstable();
        for (place, &key) in elite.iter().enumerate() {
            children.get_mut(place).copy_from_slice(parents.get(!key as usize));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::super::genome::tests::random_genomes;
    use super::*;
    use crate::run::Run;

    const COUNT: usize = 20_001;

    /// The share of children that are no copy of a parent, and the generation itself.
    fn breed(settings: &Settings) -> (f64, Genomes, Genomes) {
        let mut random = Random::new(1);
        let [parents, mut children] = [(); 2].map(|()| random_genomes(COUNT + 1, 70, &mut random));
        let fitness: Vec<_> = (0..COUNT).map(|index| (index * 7 % COUNT) as f64).collect();
        let run = Run::new(&(), 0, 1);
        let watch = &mut Watch::new(&run);
        let mut breeder = Breeder::new(settings, COUNT, 70);
        breeder.breed(&parents, &fitness, 100, &mut children, &mut random, watch).unwrap();
        let old: std::collections::HashSet<_> = (0..COUNT).map(|i| parents.get(i)).collect();
        let new = (0..COUNT).filter(|&index| !old.contains(children.get(index))).count();
        (new as f64 / COUNT as f64, parents, children)
    }

    #[test]
    fn the_ten_fittest_are_copied_unchanged() {
        let (_, parents, children) =
            breed(&Settings { mutation_rate: Some(1.0), ..Settings::default() });
        for place in 0..=10 {
            let parent = (0..COUNT).find(|index| index * 7 % COUNT == COUNT - 1 - place).unwrap();
            assert_eq!(children.get(place) == parents.get(parent), place < 10);
        }
    }

    #[test]
    fn three_pairs_in_four_are_crossed_and_nine_children_in_a_hundred_mutated() {
        let crossover = Some(Crossover::OnePoint);
        let crossed =
            breed(&Settings { crossover, mutation_rate: Some(0.0), ..Settings::default() }).0;
        let mutated = breed(&Settings { crossover_rate: Some(0.0), ..Settings::default() }).0;
        // A cut close to an end may swap bits that are equal anyway.
        assert!((0.72..0.76).contains(&crossed), "{crossed}");
        assert!((0.08..0.10).contains(&mutated), "{mutated}");
    }
}
