//! The twin of the textbook genetic algorithm's choice of an elite and of parents.
//!
//! Individuals come as their *deficits*: the lower, the fitter. Sums of fitness are made in the plain
//! code's order, so that they round in the same way.

use std::hint::select_unpredictable;

use super::draws::{Draws, below};
use super::roulette::Wheel;
use crate::Limit;
use crate::engine::genetic::classic::Evolution;
use crate::engine::genetic::meter::WorkMeter;
use crate::engine::genetic::{Fitness, Selection, TOURNAMENT_SIZE};
use crate::runtime::arch::at_best;

/// The mate of a pair's first parent.
const NOBODY: u32 = u32::MAX;

pub(super) struct ParentSelector {
    selection: Option<Selection>,
    elite: usize,
    /// For each deficit, its fitness and what that adds to the population's mean.
    fitness: Vec<[f64; 2]>,
    wheel: Wheel,
    parents: Vec<u32>,
    /// The candidates for the elite, as numbers that sort by deficit and then by falling index.
    ranking: Vec<u64>,
}

impl ParentSelector {
    pub fn new(plain: &Evolution) -> Self {
        // No genome is worse than the start with one more move, unless that is past the worst board.
        let cells = plain.puzzle.size.cells();
        let worst = match plain.settings.fitness {
            Some(Fitness::Manhattan) => plain.deficit + 1,
            _ => {
                let all = plain.puzzle.tiles().map(|(_, home)| plain.worth(home)).sum();
                u64::min(plain.deficit + cells as u64, all)
            }
        };
        let fitness = (0..=worst).map(|deficit| plain.fitness(deficit));
        Self {
            selection: plain.settings.selection,
            elite: plain.elite,
            fitness: fitness.map(|it| [it, it / plain.population as f64]).collect(),
            wheel: Wheel::new(plain.population),
            parents: vec![NOBODY; (plain.population - plain.elite).next_multiple_of(2)],
            ranking: Vec::with_capacity(plain.population),
        }
    }

    /// Divides the wheel for a new generation. Gives its best fitness and the sum of all.
    #[inline(always)]
    pub fn weigh(&mut self, deficits: &[u32]) -> (f64, f64) {
        let least = deficits.iter().fold(u32::MAX, |least, &deficit| least.min(deficit));
        let (table, mut total, mut mean) = (&self.fitness[..], 0.0, 0.0);
        for (share, &deficit) in self.wheel.shares.iter_mut().zip(deficits) {
            let [fitness, part] = table[deficit as usize];
            (*share, total, mean) = (fitness, total + fitness, mean + part);
        }
        let best = table[least as usize][0];
        self.wheel
            .divide(best, if self.selection == Some(Selection::Roulette) { 0.0 } else { mean });
        (best, total)
    }

    /// The indices of the elite, best first. Among equals the higher index goes first.
    #[inline(always)]
    pub fn elite(&mut self, deficits: &[u32]) -> impl Iterator<Item = usize> {
        // Nobody who is worse than all of the old elite can be in the new one. And once there are
        // enough who equal the worst of those, only better ones can.
        let bar = deficits[..self.elite].iter().max().map_or(0, |&worst| worst);
        self.ranking.clear();
        for (number, some) in deficits.chunks(32).enumerate().rev() {
            let bar = bar + u32::from(self.ranking.len() < self.elite);
            let passing =
                some.iter().enumerate().map(|(bit, &deficit)| u32::from(deficit < bar) << bit);
            let mut passed = passing.fold(0, |all, one| all | one);
            self.ranking.extend((0..passed.count_ones()).map(|_| {
                let index = 32 * number + passed.trailing_zeros() as usize;
                passed &= passed - 1;
                u64::from(deficits[index]) << 32 | u64::from(!(index as u32))
            }));
        }
        self.ranking.sort_unstable();
        self.ranking[..self.elite].iter().map(|&key| !(key as u32) as usize)
    }

    /// The pairs of parents, from the generation that was last weighed.
    pub fn parents(
        &mut self,
        deficits: &[u32],
        draws: &mut Draws,
        meter: &mut WorkMeter,
    ) -> Result<&[[u32; 2]], Limit> {
        self.parents.fill(NOBODY);
        if self.selection == Some(Selection::Tournament) {
            self.tournaments(deficits, draws, meter)?;
        } else {
            at_best(
                meter.run.vectors,
                #[inline(always)]
                || self.wheel.spin(&mut self.parents, draws, meter),
            )?;
        }
        Ok(self.parents.as_chunks().0)
    }

    fn tournaments(
        &mut self,
        deficits: &[u32],
        draws: &mut Draws,
        meter: &mut WorkMeter,
    ) -> Result<(), Limit> {
        for place in 0..self.parents.len() {
            meter.spend(TOURNAMENT_SIZE)?;
            let (mate, others) = (self.parents[place ^ 1] as usize, deficits.len() - place % 2);
            let mut best = (u32::MAX, 0);
            for bits in draws.take::<TOURNAMENT_SIZE>() {
                let drawn = below(bits, others);
                let entrant = drawn + usize::from(drawn >= mate);
                let deficit = deficits[entrant];
                best = select_unpredictable(deficit < best.0, (deficit, entrant), best);
            }
            self.parents[place] = best.1 as u32;
        }
        Ok(())
    }
}
