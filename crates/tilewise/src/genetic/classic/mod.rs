//! The textbook genetic algorithm: bit strings, roulette, crossover, mutation and an elite.
//!
//! Each generation is evaluated, and the run ends if a genome passes through the goal. Otherwise
//! the elite is copied, and pairs of parents fill the rest of the next generation with children.
//!
//! | File | Job |
//! |---|---|
//! | `genome` | The bit strings |
//! | `fitness`, `vector` | How fit a genome is: one at a time, and a vector of them at once |
//! | `roulette`, `crossover`, `mutation` | The operators |
//! | `breeder` | The next generation, from the elite and those three |

mod breeder;
mod crossover;
mod fitness;
mod genome;
mod mutation;
mod roulette;
mod vector;

use std::sync::atomic::Ordering::Relaxed;

use self::breeder::Breeder;
use self::fitness::Evaluator;
use self::genome::Genomes;
use self::mutation::Flips;
use super::watch::Watch;
use super::{
    CLASSIC_POPULATION, Fitness, LANES, Operator, Settings, diversity, too_large, too_short,
};
use crate::board::{Puzzle, Random};
use crate::run::{Found, Run};
use crate::{Board, Event, Failure, Generation, Limit, Move, Moves};

const GENES: usize = 70;
const GENERATIONS: f64 = 1000.0;

pub(super) fn solve(
    puzzle: &Puzzle,
    goal: &Board,
    settings: &Settings,
    seed: u64,
    run: &Run,
) -> Result<Found, Failure> {
    let population = settings.population.unwrap_or(CLASSIC_POPULATION);
    let genes = settings.genome_length.unwrap_or(GENES);
    // Two generations, a deficit and a fitness for each individual, and one board to walk on.
    let each = 2 * Genomes::bytes_each(genes) + 16 + Breeder::BYTES_EACH;
    let fixed = (8 * puzzle.size.cells() + genes) as u64 + Flips::BYTES;
    let bytes = each * (population as u64 + 1) + fixed;
    // Children come in pairs, so there is room for one too many.
    let genomes =
        || (bytes <= run.memory).then(|| Genomes::with_room(population + 1, genes)).flatten();
    let (Some(parents), Some(children)) = (genomes(), genomes()) else {
        return too_large(bytes, settings, run);
    };
    if genes < puzzle.manhattan() {
        return Ok(too_short(genes));
    }
    let plain = Evaluator::new(puzzle, goal, settings.fitness.unwrap_or(Fitness::Placed));
    let mut evolution = Evolution {
        settings,
        population,
        parents,
        children,
        deficits: Vec::with_capacity(population),
        fitness: Vec::with_capacity(population),
        vector: vector::VectorEvaluator::new(&plain, run.vectors),
        plain,
        watch: Watch::new(run),
    };
    run.held(population as u64, genes);
    Ok(match evolution.evolve(&mut Random::new(seed), puzzle.manhattan()) {
        Ok(moves) => Found { moves: Some(moves), ..Found::default() },
        Err(limit) => Found::stopped(limit, 0),
    })
}

struct Evolution<'a> {
    settings: &'a Settings,
    population: usize,
    parents: Genomes,
    children: Genomes,
    /// Of each parent.
    deficits: Vec<u64>,
    fitness: Vec<f64>,
    plain: Evaluator<'a>,
    vector: Option<vector::VectorEvaluator>,
    watch: Watch<'a>,
}

impl Evolution<'_> {
    fn evolve(&mut self, random: &mut Random, lower_bound: usize) -> Result<Moves, Limit> {
        let run = self.watch.run;
        let by_effort = (GENERATIONS * run.effort.unwrap_or(1.0)).ceil() as u64;
        let generations = self.settings.generations.unwrap_or(by_effort);
        let mut breeder = Breeder::new(self.settings, self.population, self.parents.genes);
        // The children are overwritten, as is a parent beyond the population.
        for _ in 0..=self.population {
            self.watch.spend(self.parents.genes)?;
            self.parents.push_random(random);
            self.children.push_random(random);
        }
        for generation in 0..generations {
            self.evaluate()?;
            let winner = self.deficits.iter().position(|&deficit| deficit == 0);
            let solution = winner.map(|index| {
                let path = self.plain.walk(self.parents.moves(index)).1;
                answer(path, self.settings.uses(Operator::Cancelling))
            });
            if run.observer.wants_generations() {
                let statistics = self.statistics(generation, solution.as_ref());
                run.observer.event(&Event::Generation(statistics));
            }
            if let Some(moves) = solution {
                run.improved(moves.len());
                return Ok(moves);
            }
            if run.nodes_left() == 0 {
                return Err(Limit::Nodes);
            }
            let Self { parents, fitness, children, watch, .. } = self;
            breeder.breed(parents, fitness, generation, children, random, watch)?;
            std::mem::swap(parents, children);
            run.counts.generations.store(generation + 1, Relaxed);
            if generation % 16 == 0 || self.population * self.parents.genes > 1 << 20 {
                run.progress(lower_bound, Some(generation as f64 / generations as f64));
            }
        }
        Err(Limit::Work)
    }

    fn evaluate(&mut self) -> Result<(), Limit> {
        self.deficits.clear();
        let lanes = self.vector.as_ref().map_or(LANES, vector::VectorEvaluator::lanes);
        for first in (0..self.population).step_by(lanes) {
            self.watch.spend(lanes * self.parents.genes)?;
            let batch = first..self.population.min(first + lanes);
            match &self.vector {
                Some(vector) => vector.evaluate(&self.parents, batch, &mut self.deficits),
                None => self.plain.evaluate(&self.parents, batch, &mut self.deficits),
            }
        }
        self.fitness.clear();
        self.fitness.extend(self.deficits.iter().map(|&deficit| self.plain.fitness(deficit)));
        self.watch.run.count(self.population as u64, 0);
        Ok(())
    }

    fn statistics(&self, number: u64, solution: Option<&Moves>) -> Generation {
        let best_fitness = self.fitness.iter().copied().fold(0.0, f64::max);
        let mean = self.fitness.iter().sum::<f64>() / self.population as f64;
        Generation {
            number,
            best_fitness,
            // Rounding may lift the mean of equal numbers above them.
            mean_fitness: mean.min(best_fitness),
            diversity: diversity(self.population, |index| self.parents.moves(index)),
            best_length: solution.map(Moves::len),
        }
    }
}

fn answer(path: &[Move], cancelling: bool) -> Moves {
    let push = if cancelling { Moves::push_cancelling } else { Moves::push };
    let mut moves = Moves::new();
    path.iter().for_each(|&step| push(&mut moves, step));
    moves
}

#[cfg(test)]
mod tests {
    use super::*;
    use Move::{Down, Left, Right, Up};

    #[test]
    fn moves_that_undo_each_other_cancel_from_the_inside_out() {
        let path = [Down, Right, Up, Down, Left, Down, Left, Right, Right];
        assert_eq!(answer(&path, true).to_string(), "ddr");
        assert_eq!(answer(&path, false).to_string(), "drudldlrr");
    }
}
