//! The parameters of one run of the tuned genetic algorithm: what the caller chose, and defaults
//! that depend on the board. A *budget* is a number of generations.
//!
//! That algorithm is an island model with an elite archive, and is neither complete nor optimal.
//! The *effort* is the caller's factor on the default amount of work.

use super::fitted::FittedEvaluator;
use super::individual::Individual;
use super::landscape::Landscape;
use super::offspring::TAIL;
use super::selection::Truncation;
use crate::engine::genetic::{Fitness, MAX_GENOME_LENGTH, Settings};
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::work::{budget, price};

/// How many solutions the elite archive keeps.
pub(super) const ARCHIVE_SIZE: usize = 8;

const ISLANDS: usize = 4;

/// At the default effort, a run is planned for at most this many times the work of
/// `budget::EVOLUTION`, even while there is no solution.
const MOST_BUDGETS: u64 = 40;

/// While there is no solution, a run goes on for this many default budgets.
const PERSISTENCE: u64 = 8;

/// With a time limit to use up, or an effort above 1, the population doubles after each default
/// budget, up to this many times.
const DOUBLINGS: u64 = 4;

/// A default population is never cut below this to fit the board or the memory.
const SMALLEST: usize = 8;

pub(super) struct Parameters<'a> {
    pub settings: &'a Settings,
    /// The start's Manhattan distance, which is the only proven bound.
    pub manhattan: usize,
    pub islands: usize,
    /// The survivors on each island. See also [`Parameters::capacity`].
    pub population: usize,
    pub genome_length: usize,
    pub fitness: Fitness,
    pub crossover_rate: f64,
    pub mutation_rate: f64,
    /// Whether the default budget ends before a genome can grow long enough.
    pub is_hopeless: bool,
    cells: usize,
    /// The default number of generations, and the numbers allowed with and without a solution.
    usual: u64,
    solved: u64,
    unsolved: u64,
    /// How often the population may double.
    doublings: u64,
}

impl<'a> Parameters<'a> {
    pub fn new(puzzle: &Puzzle, settings: &'a Settings, run: &Run) -> Self {
        let (cells, manhattan) = (puzzle.size.cells(), puzzle.manhattan());
        let work = price::offspring(cells, manhattan) * ISLANDS as u64;
        let fitness =
            if FittedEvaluator::serves(puzzle.size) { Fitness::Fitted } else { Fitness::Conflicts };
        // A population reaches the goal in about two thirds as many generations as `manhattan`.
        let (population, usual) = match cells {
            ..=9 => (48, 48),
            10..=12 => (200, 128),
            _ => {
                let generations =
                    (200 + 20 * manhattan as u64).min(1400 + 3 * manhattan as u64 / 2);
                let least = (100_000 / cells).clamp(SMALLEST, 100);
                (least.max((budget::EVOLUTION / (work * generations)) as usize), generations)
            }
        };
        let most = budget::EVOLUTION * MOST_BUDGETS / (work * population as u64);
        let genome_length = (6 * manhattan + 1000.min(5 * cells) + 50).min(MAX_GENOME_LENGTH);
        let mut params = Self {
            settings,
            manhattan,
            islands: settings.islands.unwrap_or(ISLANDS),
            population: settings.population.unwrap_or(population),
            genome_length: settings.genome_length.unwrap_or(genome_length),
            fitness: settings.fitness.unwrap_or(fitness),
            crossover_rate: settings.crossover_rate.unwrap_or(0.4),
            mutation_rate: settings.mutation_rate.unwrap_or(0.8),
            is_hopeless: false,
            cells,
            usual,
            solved: 0,
            unsolved: 0,
            doublings: 0,
        };
        if settings.population.is_none() {
            params.fit(run);
        }
        let chosen = settings.generations.or(run.time_to_spend().map(|_| u64::MAX));
        let with_effort =
            |default: u64| params.generations(default as f64 * run.effort.unwrap_or(1.0));
        let allowed = |default: u64| chosen.unwrap_or(with_effort(most.min(default)));
        (params.solved, params.unsolved) = (allowed(usual), allowed(PERSISTENCE * usual));
        // A generation adds two to four genes, and not all of them can bring a tile nearer home.
        params.is_hopeless = chosen.is_none() && 2 * params.unsolved < manhattan as u64;
        params
    }

    /// Makes the default population suit the memory.
    fn fit(&mut self, run: &Run) {
        // Boards that are solved at the same time share the memory, and one that does not fit in
        // its share is tried again with all of it. Shrinking the population to fit a share would
        // make the answer depend on the number of threads.
        let is_alone = run.boards_at_once.is_none() || run.cores == 1;
        while is_alone && self.population > SMALLEST && self.bytes(self.population) > run.memory {
            self.population = SMALLEST.max(self.population / 2);
        }
        let has_more =
            run.time_to_spend().is_some() || run.effort.is_some_and(|effort| effort > 1.0);
        if self.settings.generations.is_none() && has_more {
            let fits = |times: &u64| self.bytes(self.population << times) <= run.memory;
            self.doublings = (1..=DOUBLINGS).take_while(fits).count() as u64;
        }
    }

    /// How many generations take as much work as `count` generations at the first population size,
    /// given that the population doubles on the way.
    fn generations(&self, mut count: f64) -> u64 {
        let (mut whole, mut size) = (0, 1.0);
        while whole < self.doublings && count > self.usual as f64 * size {
            (count, whole, size) = (count - self.usual as f64 * size, whole + 1, 2.0 * size);
        }
        whole * self.usual + (count / size).ceil() as u64
    }

    /// The generations that the run may have.
    pub fn budget(&self, is_solved: bool) -> u64 {
        if is_solved { self.solved } else { self.unsolved }
    }

    /// The size of a population that is founded in this `generation`.
    pub fn capacity(&self, generation: u64) -> usize {
        if generation == 0 && self.settings.population.is_none() {
            // The first population is small, so that even a short time limit sees a solution.
            return self.population.min(100);
        }
        self.population << self.doublings.min(generation / self.usual)
    }

    /// The most memory that the run takes if each island has this `capacity`.
    pub fn bytes(&self, capacity: usize) -> u64 {
        let (cells, genes) = (self.cells as u64, (self.genome_length + TAIL) as u64);
        // The allocator keeps some bytes beside each of an individual's two arrays.
        let individual = size_of::<Individual>() as u64 + 4 * cells + genes + 48;
        let generations = 2 * capacity as u64 * individual;
        // The scores, a few working boards, the archive, and the maps of boards that splicing makes.
        let fitted = if self.fitness == Fitness::Fitted { 4 * cells } else { 0 };
        let fixed =
            (Landscape::BYTES_PER_CELL + fitted + 32) * cells + (100 + ARCHIVE_SIZE as u64) * genes;
        let island = generations + Truncation::BYTES_EACH * capacity as u64 + fixed;
        island.saturating_mul(self.islands as u64).saturating_add(fixed)
    }

    /// Whether an epoch takes much longer than starting a thread.
    pub fn is_worth_threads(&self) -> bool {
        self.population >= 100 || self.cells > 100
    }
}
