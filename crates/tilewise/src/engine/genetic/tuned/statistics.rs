//! The statistics of a generation, over all islands.
//!
//! Populations rank their members by costs that cannot be compared with each other, since they
//! evolve different segments of a solution under different weights. So fitness is reported on one
//! common scale. Up to 0.5 it is how much of the Manhattan distance a genome has covered. Above 0.5
//! it belongs to a solution, and reaches 1 when that is as short as the Manhattan distance.
//!
//! They are the genetic algorithm's report of its progress, and do not affect its search.

use super::individual::Individual;
use crate::Generation;
use crate::engine::genetic::diversity;

#[derive(Clone, Copy, Default)]
pub(super) struct Statistics {
    pub best_length: Option<usize>,
    members: usize,
    best_fitness: f64,
    /// These two are sums over the members.
    fitness: f64,
    diversity: f64,
}

impl Statistics {
    /// The statistics of one island. `manhattan` is the Manhattan distance of the start.
    pub fn new(members: &[Individual], manhattan: usize, best_length: Option<usize>) -> Self {
        let covered = |member: &Individual| manhattan.saturating_sub(member.manhattan);
        let fitness = members.iter().map(|member| covered(member) as f64 / manhattan as f64 / 2.0);
        let diversity = diversity(members.len(), |index| &members[index].genome[..]);
        Self {
            best_length,
            members: members.len(),
            best_fitness: fitness.clone().fold(0.0, f64::max),
            fitness: fitness.sum(),
            diversity: diversity * members.len() as f64,
        }
    }

    /// The statistics of two sets of islands together.
    pub fn join(self, other: &Self) -> Self {
        Self {
            best_length: self.best_length.into_iter().chain(other.best_length).min(),
            members: self.members + other.members,
            best_fitness: self.best_fitness.max(other.best_fitness),
            fitness: self.fitness + other.fitness,
            diversity: self.diversity + other.diversity,
        }
    }

    pub fn generation(self, number: u64, manhattan: usize) -> Generation {
        let solved = |length| 0.5 + manhattan as f64 / length as f64 / 2.0;
        let best_fitness = self.best_length.map_or(self.best_fitness, solved);
        // The best solution is kept, and counts as one more individual.
        let solutions = f64::from(self.best_length.is_some());
        let count = (self.members as f64 + solutions).max(1.0);
        Generation {
            number,
            best_fitness,
            mean_fitness: best_fitness.min((self.fitness + solutions * best_fitness) / count),
            diversity: self.diversity / count,
            best_length: self.best_length,
        }
    }
}
