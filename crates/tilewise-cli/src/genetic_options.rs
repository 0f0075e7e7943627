//! The options of the genetic method.

use tilewise::genetic::{Crossover, Fitness, Operator, Preset, Selection, Settings};

use crate::options::one_of;

#[derive(clap::Args)]
#[command(next_help_heading = "Genetic method")]
pub struct GeneticArgs {
    /// Repeats a run, also of annealing. Without it a seed is drawn and reported
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// tuned is reliable; classic is the textbook algorithm [default: tuned]
    #[arg(long, value_name = "P", ignore_case = true)]
    #[arg(value_parser = one_of::<Preset>(Preset::NAMES))]
    preset: Option<Preset>,

    /// Individuals in a generation [classic: 150; tuned: on each island, follows the size]
    #[arg(long, value_name = "N")]
    population: Option<usize>,

    /// The most generations [classic: 1000; tuned: follows the size, or the time limit]
    #[arg(long, value_name = "N")]
    generations: Option<u64>,

    /// The most moves in a genome [classic: 70; tuned: follows the board]
    #[arg(long, value_name = "MOVES")]
    genome_length: Option<usize>,

    /// How near a board is to the goal [classic: placed; tuned: fitted, or above 16x16 conflicts]
    #[arg(long, value_name = "F", ignore_case = true)]
    #[arg(value_parser = one_of::<Fitness>(Fitness::NAMES))]
    fitness: Option<Fitness>,

    /// How often parents are crossed, from 0 to 1 [classic: 0.75; tuned: 0.4]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    crossover_rate: Option<f64>,

    /// How often inherited genes mutate, from 0 to 1 [classic: 0.09; tuned: 0.8]
    #[arg(long, value_name = "P", allow_negative_numbers = true)]
    mutation_rate: Option<f64>,

    /// Leave out parts of the preset, to see what they contribute
    #[arg(long, value_name = "OPERATOR", value_delimiter = ',', ignore_case = true)]
    #[arg(value_parser = one_of::<Operator>(Operator::NAMES))]
    without: Vec<Operator>,

    /// For tuned: populations that evolve side by side [default: 4]
    #[arg(long, value_name = "N")]
    islands: Option<usize>,

    /// For classic: how parents are chosen [default: depleting]
    #[arg(long, value_name = "S", ignore_case = true)]
    #[arg(value_parser = one_of::<Selection>(Selection::NAMES))]
    selection: Option<Selection>,

    /// For classic: how two genomes are mixed [default: segment]
    #[arg(long, value_name = "C", ignore_case = true)]
    #[arg(value_parser = one_of::<Crossover>(Crossover::NAMES))]
    crossover: Option<Crossover>,

    /// For classic: the most bits that segment crossover swaps [default: 20]
    #[arg(long, value_name = "N")]
    segment_bits: Option<usize>,

    /// For classic: a mutation flips runs of fewer bits than this [default: 10]
    #[arg(long, value_name = "N")]
    mutation_bits: Option<usize>,

    /// For classic: more runs that a mutation flips with every ten generations [default: 2]
    #[arg(long, value_name = "N")]
    mutation_growth: Option<usize>,

    /// For classic: how many of the fittest are copied unchanged [default: 10]
    #[arg(long, value_name = "N")]
    elite: Option<usize>,
}

impl GeneticArgs {
    pub fn settings(&self) -> Settings {
        let mut settings = Settings::default();
        settings.preset = self.preset;
        settings.population = self.population;
        settings.generations = self.generations;
        settings.genome_length = self.genome_length;
        settings.fitness = self.fitness;
        settings.crossover_rate = self.crossover_rate;
        settings.mutation_rate = self.mutation_rate;
        settings.without = self.without.clone();
        settings.islands = self.islands;
        settings.selection = self.selection;
        settings.crossover = self.crossover;
        settings.segment_bits = self.segment_bits;
        settings.mutation_bits = self.mutation_bits;
        settings.mutation_growth = self.mutation_growth;
        settings.elite = self.elite;
        settings
    }
}
