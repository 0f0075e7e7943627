//! The parameters of one run: what the caller chose, and defaults that follow the board.

use super::brood::TAIL;
use super::individual::Individual;
use super::landscape::Landscape;
use super::selection::Selection;
use crate::board::Puzzle;
use crate::genetic::{Fitness, MAX_GENOME_LENGTH, Settings};
use crate::run::Run;

const ISLANDS: usize = 4;

/// The default budget on boards of over 12 cells, in the units of [`brood_work`]: under a second.
const WORK: u64 = 24_000_000;

/// No default budget is larger, even while there is no solution: about half a minute.
const MOST_WORK: u64 = 40 * WORK;

/// While there is no solution, a run goes on for this many default budgets.
const PERSISTENCE: u64 = 8;

/// Under a time limit the population doubles after each default budget, up to this many times.
const DOUBLINGS: u64 = 4;

/// A default population is never cut below this to fit the board or the memory.
const SMALLEST: usize = 8;

pub(super) struct Plan<'a> {
    pub settings: &'a Settings,
    /// The start's Manhattan distance, which is the only proven bound.
    pub manhattan: usize,
    pub islands: usize,
    /// The survivors on each island. See also [`Plan::places`].
    pub population: usize,
    pub genome_length: usize,
    pub fitness: Fitness,
    pub crossover_rate: f64,
    pub mutation_rate: f64,
    /// Whether the default budget ends before a genome can grow long enough.
    pub is_hopeless: bool,
    cells: usize,
    /// The default generations, and those allowed with and without a solution.
    usual: u64,
    solved: u64,
    unsolved: u64,
    doublings: u64,
}

impl<'a> Plan<'a> {
    pub fn new(puzzle: &Puzzle, settings: &'a Settings, run: &Run) -> Self {
        let (cells, manhattan) = (puzzle.size.cells(), puzzle.manhattan());
        let work = brood_work(cells, manhattan) * ISLANDS as u64;
        // A population reaches the goal in about half as many generations as `manhattan`.
        let (population, usual) = match cells {
            ..=9 => (48, 32),
            10..=12 => (200, 96),
            _ => {
                let generations = 144 + 3 * manhattan as u64 / 2;
                let least = (100_000 / cells).clamp(SMALLEST, 100);
                (least.max((WORK / (work * generations)) as usize), generations)
            }
        };
        let most = MOST_WORK / (work * population as u64);
        let chosen = settings.generations.or(run.deadline.map(|_| u64::MAX));
        let unsolved = chosen.unwrap_or(most.min(PERSISTENCE * usual));
        let genome_length = (6 * manhattan + 1000.min(5 * cells) + 50).min(MAX_GENOME_LENGTH);
        let mut plan = Self {
            settings,
            manhattan,
            islands: settings.islands.unwrap_or(ISLANDS),
            population: settings.population.unwrap_or(population),
            genome_length: settings.genome_length.unwrap_or(genome_length),
            fitness: settings.fitness.unwrap_or(Fitness::Conflicts),
            crossover_rate: settings.crossover_rate.unwrap_or(0.5),
            mutation_rate: settings.mutation_rate.unwrap_or(0.1),
            // A generation adds between three and four genes, and they cannot all lead home.
            is_hopeless: chosen.is_none() && 2 * unsolved < manhattan as u64,
            cells,
            usual,
            solved: chosen.unwrap_or(most.min(usual)),
            unsolved,
            doublings: 0,
        };
        if settings.population.is_none() {
            plan.fit(run);
        }
        plan
    }

    /// Makes the default population suit the memory.
    fn fit(&mut self, run: &Run) {
        // A board that is cramped beside others gets all the memory for a second try. Shrinking
        // before then would make the answer depend on the number of threads.
        let is_alone = run.boards_at_once.is_none() || run.cores == 1;
        while is_alone && self.population > SMALLEST && self.bytes(self.population) > run.memory {
            self.population = SMALLEST.max(self.population / 2);
        }
        if self.settings.generations.is_none() && run.deadline.is_some() {
            let fits = |times: &u64| self.bytes(self.population << times) <= run.memory;
            self.doublings = (1..=DOUBLINGS).take_while(fits).count() as u64;
        }
    }

    /// The generations that the run may have.
    pub fn budget(&self, is_solved: bool) -> u64 {
        if is_solved { self.solved } else { self.unsolved }
    }

    /// The size of a population that is founded in this `generation`.
    pub fn places(&self, generation: u64) -> usize {
        if generation == 0 && self.settings.population.is_none() {
            // Small, so that even a short time limit sees a solution.
            return self.population.min(100);
        }
        self.population << self.doublings.min(generation / self.usual)
    }

    /// The most stems in a generation of `places`: the members, their crosses and their mutants.
    pub fn stems(&self, places: usize) -> usize {
        places + (places as f64 * (self.crossover_rate + self.mutation_rate)).ceil() as usize
    }

    /// The most memory that the run takes with this many `places` on each island.
    pub fn bytes(&self, places: usize) -> u64 {
        let (cells, genes) = (self.cells as u64, (self.genome_length + TAIL) as u64);
        // The allocator keeps some bytes beside each of an individual's two arrays.
        let individual = size_of::<Individual>() as u64 + 4 * cells + genes + 48;
        let generations = 2 * self.stems(places) as u64 * individual;
        // A landscape, a few loose boards, and the maps of boards that splicing makes.
        let fixed = (Landscape::BYTES_PER_CELL + 32) * cells + 100 * genes;
        let island = generations + Selection::BYTES_EACH * places as u64 + fixed;
        island.saturating_mul(self.islands as u64).saturating_add(fixed)
    }

    /// Whether an epoch takes much longer than starting a thread.
    pub fn is_worth_threads(&self) -> bool {
        self.population >= 100 || self.cells > 100
    }
}

/// Roughly the time of one brood, in units of 30 ns. Large boards are not walked tile by tile,
/// but they are copied, like the genomes.
fn brood_work(cells: usize, manhattan: usize) -> u64 {
    (20 + cells.min(256) + cells / 32 + manhattan / 128) as u64
}
