//! The textbook genetic algorithm (Holland 1975): bit strings, selection, crossover, mutation and an elite.
//!
//! It takes an ordinary puzzle. It may find no solution, and says nothing of how short one is.
//!
//! 1. Start with a population of random genomes.
//! 2. Find the fitness of each. Stop if one passes through the goal.
//! 3. Copy the fittest, the *elite*, into the next generation.
//! 4. Fill the rest of it with children: select two parents, cross them, and mutate. Go to 2.
//!
//! The functions below come in that order. `packed/` makes the very same run faster. The calls of
//! `tell` change nothing: they let `recorder.rs` keep a record of the run.
//!
//! An *ordinary* puzzle is a rectangle with one blank, distinct tiles and unit costs.

mod packed;
pub(super) mod recorder;
#[cfg(test)]
pub(super) mod tests;

use std::sync::atomic::Ordering::Relaxed;

use super::meter::WorkMeter;
use super::parts::Abort;
use super::{CLASSIC_POPULATION, Crossover, Fitness, Operator, Random, Selection, Settings};
use super::{TOURNAMENT_SIZE, diversity, too_large, too_short};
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

    /// Makes a genome's moves. Gives the fitness of the best board on the way, and the moves if
    /// they come to the goal.
    fn walk(&mut self, genome: &Genome) -> Result<(f64, Option<Moves>), Abort> {
        let (mut path, mut deficit, mut best) = (Vec::new(), self.deficit, f64::MIN);
        for (place, &bits) in genome.as_chunks().0.iter().enumerate() {
            let (step, to) = (MOVES[usize::from(gene(bits))], self.puzzle.blank);
            if !self.puzzle.slide(step) {
                continue; // A move off the board is skipped.
            }
            path.push(step);
            // One tile has moved, so only its part of the deficit changes.
            let (from, home) = (self.puzzle.blank, self.puzzle.homes[to] as usize);
            deficit = deficit + self.missing(to, home) - self.missing(from, home);
            best = best.max(self.judge(deficit)?);
            self.tell(Decision::Moved { place, best });
            if deficit == 0 {
                break;
            }
        }
        if path.is_empty() {
            best = self.judge(deficit)?;
        }
        for step in path.iter().rev() {
            self.puzzle.slide(step.opposite());
        }
        Ok((best, (deficit == 0).then(|| self.answer(&path))))
    }

    /// The fitness of the board as it stands, which has this deficit.
    fn judge(&self, deficit: u64) -> Result<f64, Abort> {
        let own = self.settings.parts.judge(&self.puzzle, self.goal, self.meter.run)?;
        Ok(own.unwrap_or(self.fitness(deficit)))
    }

    /// A board's *deficit* is the sum of this over its tiles, and is zero only at the goal.
    fn missing(&self, cell: usize, home: usize) -> u64 {
        match self.settings.fitness {
            Some(Fitness::Manhattan) => self.puzzle.size.distance(cell, home) as u64,
            _ if cell == home => 0,
            _ => self.worth(home),
        }
    }

    /// Low tiles are worth most: on 3×3, tile 1 is worth 9 and tile 8 is worth 2.
    fn worth(&self, home: usize) -> u64 {
        self.goal.tiles().len() as u64 + 1 - u64::from(self.goal.tiles()[home])
    }

    fn fitness(&self, deficit: u64) -> f64 {
        let cells = self.goal.tiles().len() as u64;
        let worth_of_all = cells * (cells + 1) / 2 - 1;
        match self.settings.fitness {
            Some(Fitness::Manhattan) => 1.0 / (1 + deficit) as f64,
            _ => (10 * (worth_of_all - deficit)) as f64,
        }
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

    /// Roulette: an individual's share of the wheel is its fitness. It returns `count` parents, in
    /// pairs of two different ones.
    fn roulette(&mut self, fitness: &[f64], count: usize) -> Result<Vec<usize>, Limit> {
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
    fn spin(&mut self, shares: &[f64], largest: f64, mate: Option<usize>) -> Result<usize, Limit> {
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
    fn tournaments(&mut self, fitness: &[f64], count: usize) -> Result<Vec<usize>, Limit> {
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
    fn cross(&mut self, one: &mut [bool], other: &mut [bool]) {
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
    fn mutate(&mut self, genome: &mut [bool], generation: u64) -> Result<(), Limit> {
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

    /// A winner's moves, without those that undo each other.
    fn answer(&self, path: &[Move]) -> Moves {
        let cancels = self.settings.uses(Operator::Cancelling);
        let mut moves = Moves::new();
        for &step in path {
            if cancels { moves.push_cancelling(step) } else { moves.push(step) }
        }
        moves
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
