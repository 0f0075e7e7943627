//! The textbook genetic algorithm (Holland 1975): bit strings, selection, crossover, mutation and an elite.
//!
//! It takes an ordinary puzzle. It may find no solution, and says nothing of how short one is.
//!
//! 1. Start with a population of random genomes.
//! 2. Find the fitness of each. Stop if one passes through the goal.
//! 3. Copy the fittest, the *elite*, into the next generation.
//! 4. Fill the rest of it with children: select two parents, cross them, and mutate. Go to 2.
//!
//! This file has that loop, `fitness.rs` has step 2, and `operators.rs` the three parts of step 4.
//! `packed/` makes the very same run faster. The calls of `tell` change nothing: they let
//! `recorder.rs` keep a record of the run.
//!
//! An *ordinary* puzzle is a rectangle with one blank, distinct tiles and unit costs.

mod fitness;
mod operators;
mod packed;
pub(super) mod recorder;
#[cfg(test)]
pub(super) mod tests;

use std::sync::atomic::Ordering::Relaxed;

use super::meter::WorkMeter;
use super::parts::Abort;
use super::{CLASSIC_POPULATION, Random, Selection, Settings, diversity, too_large, too_short};
use crate::model::board::Puzzle;
use crate::runtime::{Found, Run};
use crate::{Board, Failure, Generation, Limit, Move, Moves};
use recorder::Decision;

/// Two bits are a *gene*, which names a move.
type Genome = Vec<bool>;

/// The moves that the genes 00, 01, 10 and 11 name.
const MOVES: [Move; 4] = [Move::Right, Move::Left, Move::Down, Move::Up];

// These apply where the settings say nothing.
const GENES: usize = 70;
const ELITE: usize = 10;
const CROSSOVER_RATE: f64 = 0.75;
const SEGMENT_BITS: usize = 20;
const MUTATION_RATE: f64 = 0.09;
const MUTATION_BITS: usize = 10;
const MUTATION_GROWTH: usize = 2;

fn gene([high, low]: [bool; 2]) -> u8 {
    2 * u8::from(high) + u8::from(low)
}

struct Evolution<'a> {
    /// The start. Each cell holds the *home* of its tile: the cell where the goal has it.
    puzzle: Puzzle,
    goal: &'a Board,
    settings: &'a Settings,
    population: usize,
    genes: usize,
    elite: usize,
    generations: u64,
    /// The deficit of the start, as [`Evolution::missing`] defines it.
    deficit: u64,
    random: Random,
    /// The meter counts all work, and fails when a limit of the run is reached.
    meter: WorkMeter<'a>,
    listener: Option<&'a dyn Fn(Decision)>,
}

pub(super) fn solve(
    puzzle: &Puzzle,
    goal: &Board,
    settings: &Settings,
    seed: u64,
    run: &Run,
) -> Result<Found, Failure> {
    Evolution::new(puzzle, goal, settings, seed, run).solve(|evolution| {
        if packed::suits(evolution) { packed::evolve(evolution, seed) } else { evolution.evolve() }
    })
}

impl<'a> Evolution<'a> {
    fn new(
        start: &Puzzle,
        goal: &'a Board,
        settings: &'a Settings,
        seed: u64,
        run: &'a Run,
    ) -> Self {
        let population = settings.population.unwrap_or(CLASSIC_POPULATION);
        let by_effort = (1000.0 * run.effort.unwrap_or(1.0)).ceil() as u64;
        let this = Self {
            puzzle: start.clone(),
            goal,
            settings,
            population,
            genes: settings.genome_length.unwrap_or(GENES),
            elite: settings.elite.unwrap_or(ELITE.min(population / 2)),
            generations: settings.generations.unwrap_or(by_effort),
            deficit: 0,
            random: Random::new(seed),
            meter: WorkMeter::new(run),
            listener: None,
        };
        Self { deficit: start.tiles().map(|(cell, home)| this.missing(cell, home)).sum(), ..this }
    }

    /// The memory for two generations, a few numbers for each individual, and a board to walk on.
    fn bytes(&self) -> u64 {
        let each = 4 * self.genes as u64 + 128;
        each * (self.population as u64 + 1) + 8 * self.goal.tiles().len() as u64
    }

    /// Calls `evolve`, unless the population is too large or its genomes are too short.
    fn solve(
        mut self,
        evolve: impl Fn(&mut Self) -> Result<Moves, Abort>,
    ) -> Result<Found, Failure> {
        let run = self.meter.run;
        if self.bytes() > run.memory {
            return too_large(self.bytes(), self.settings, run);
        } else if self.genes < self.puzzle.manhattan() {
            return Ok(too_short(self.genes));
        }
        run.held(self.population as u64, self.genes as u64);
        match evolve(&mut self) {
            Ok(moves) => Ok(Found { moves: Some(moves), ..Found::default() }),
            Err(Abort::Limit(limit)) => Ok(Found::stopped(limit, 0)),
            Err(Abort::Fault(failure)) => Err(failure),
        }
    }

    fn evolve(&mut self) -> Result<Moves, Abort> {
        let (run, lower_bound) = (self.meter.run, self.puzzle.manhattan());
        let mut genomes: Vec<Genome> = Vec::new();
        while genomes.len() < self.population {
            self.meter.spend(self.genes)?;
            genomes.push((0..2 * self.genes).map(|_| self.random.below(2) == 1).collect());
        }
        for generation in 0..self.generations {
            let (fitness, solution) = self.evaluate(&genomes)?;
            let length = solution.as_ref().map(Moves::len);
            let statistics = statistics(generation, &genomes, &fitness, length);
            self.tell(Decision::Statistics(&statistics));
            run.generation(statistics);
            if let Some(moves) = solution {
                run.improved(moves.len());
                return Ok(moves);
            }
            run.check()?;
            genomes = self.breed(&genomes, &fitness, generation)?;
            run.counts.generations.store(generation + 1, Relaxed);
            run.progress(lower_bound as u64, Some(generation as f64 / self.generations as f64));
        }
        Err(Limit::Work.into())
    }

    /// The fitness of each genome, and the solution of the first that has one.
    fn evaluate(&mut self, genomes: &[Genome]) -> Result<(Vec<f64>, Option<Moves>), Abort> {
        let (mut fitness, mut solution) = (Vec::new(), None);
        for genome in genomes {
            self.meter.spend(self.genes)?;
            let (best, moves) = self.walk(genome)?;
            self.tell(Decision::Evaluated { genome, fitness: best, solves: moves.is_some() });
            fitness.push(best);
            solution = solution.or(moves);
        }
        self.meter.run.count(genomes.len() as u64, 0);
        Ok((fitness, solution))
    }

    /// Makes the next generation from the one that has this `age`.
    fn breed(
        &mut self,
        genomes: &[Genome],
        fitness: &[f64],
        age: u64,
    ) -> Result<Vec<Genome>, Abort> {
        let Settings { crossover_rate, mutation_rate, selection, parts, .. } = self.settings;
        // The old elite has the lowest indices, and the sort is stable. So with the indices
        // reversed, a child ranks above an equally fit member of the old elite.
        let mut ranking: Vec<usize> = (0..self.population).rev().collect();
        ranking.sort_by(|&one, &other| fitness[other].total_cmp(&fitness[one]));
        let elite = &ranking[..self.elite];
        self.tell(Decision::Elite(elite));
        let mut next: Vec<Genome> = elite.iter().map(|&it| genomes[it].clone()).collect();

        let count = (self.population - self.elite).next_multiple_of(2);
        let parents = match parts.select(fitness, count, &mut self.random)? {
            Some(parents) => parents,
            None if *selection == Some(Selection::Tournament) => {
                self.tournaments(fitness, count)?
            }
            None => self.roulette(fitness, count)?,
        };
        for &[mother, father] in parents.as_chunks().0 {
            self.meter.spend(2 * self.genes)?;
            let (mut daughter, mut son) = (genomes[mother].clone(), genomes[father].clone());
            if self.random.fraction() < crossover_rate.unwrap_or(CROSSOVER_RATE) {
                self.cross(&mut daughter, &mut son);
            }
            for mut child in [daughter, son] {
                if self.random.fraction() < mutation_rate.unwrap_or(MUTATION_RATE) {
                    self.mutate(&mut child, age)?;
                }
                self.tell(Decision::Born);
                next.push(child);
            }
        }
        next.truncate(self.population);
        self.meter.run.count(0, (self.population - self.elite) as u64);
        Ok(next)
    }

    fn tell(&self, decision: Decision) {
        if let Some(listener) = self.listener {
            listener(decision);
        }
    }
}

fn statistics(number: u64, genomes: &[Genome], fitness: &[f64], best: Option<usize>) -> Generation {
    let best_fitness = fitness.iter().copied().fold(0.0, f64::max);
    let mean = fitness.iter().sum::<f64>() / fitness.len() as f64;
    Generation {
        number,
        best_fitness,
        // Rounding may lift the mean of equal numbers above them.
        mean_fitness: mean.min(best_fitness),
        diversity: diversity(genomes.len(), |index| genomes[index].as_chunks::<2>().0),
        best_length: best,
    }
}
