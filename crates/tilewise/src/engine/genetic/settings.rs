//! What the caller can choose, and which choices go with which preset.
//!
//! A *preset* is a whole genetic algorithm: `Classic` is the textbook one on bit strings, and
//! `Tuned` an island model with an elite archive. Neither is complete or optimal.

use std::ops::RangeInclusive;

use super::{CLASSIC_POPULATION, MAX_GENOME_LENGTH};
use super::{Crossover, Fitness, Operator, Parts, Preset, Selection};
use crate::model::failure::refuse;
use crate::{Code, Failure, Message, setting};

/// The preset, operators and parameters. What is left as `None` follows the preset and the board.
///
/// A parameter that does not apply to the preset is an error, never ignored.
///
/// ```
/// use tilewise::genetic::{Preset, Selection};
/// use tilewise::{Method, Options};
///
/// let mut options = Options::default();
/// options.method = Method::Genetic;
/// options.genetic.selection = Some(Selection::Roulette);
/// assert!(options.check().is_err());
/// options.genetic.preset = Some(Preset::Classic);
/// assert!(options.check().is_ok());
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// The default is [`Preset::Tuned`].
    pub preset: Option<Preset>,
    /// The individuals in a generation; for `Tuned`, those that survive on each island.
    pub population: Option<usize>,
    /// The most generations to evaluate.
    pub generations: Option<u64>,
    /// The most moves in a genome.
    pub genome_length: Option<usize>,
    /// How near a board is to the goal.
    pub fitness: Option<Fitness>,
    /// The probability that two parents are crossed; for `Tuned`, that a new solution is a cross.
    pub crossover_rate: Option<f64>,
    /// The probability that a child is mutated; for `Tuned`, that one which is no cross is a mutant.
    pub mutation_rate: Option<f64>,
    /// Parts of the preset to leave out.
    pub without: Vec<Operator>,
    /// For `Tuned`: the populations that evolve side by side, whatever the number of threads.
    pub islands: Option<usize>,
    /// For `Classic`: how parents are chosen.
    pub selection: Option<Selection>,
    /// For `Classic`: how two genomes are mixed.
    pub crossover: Option<Crossover>,
    /// For `Classic` with [`Crossover::Segment`]: the most bits that are swapped.
    pub segment_bits: Option<usize>,
    /// For `Classic`: a mutation flips runs of fewer bits than this.
    pub mutation_bits: Option<usize>,
    /// For `Classic`: how many more runs a mutation flips with every ten generations.
    pub mutation_growth: Option<usize>,
    /// For `Classic`: how many of the fittest are copied unchanged.
    pub elite: Option<usize>,
    /// For `Classic`: functions of your own.
    pub parts: Parts,
}

/// Counts above this are refused as a mistake. It also keeps their products within 64 bits.
const MOST: usize = 1_000_000_000;

impl Settings {
    pub(crate) fn check(&self) -> Result<(), Failure> {
        self.check_preset()?;
        within(setting("population"), self.population, 2..=MOST)?;
        within(setting("genome_length"), self.genome_length, 1..=MAX_GENOME_LENGTH)?;
        within(setting("crossover_rate"), self.crossover_rate, 0.0..=1.0)?;
        within(setting("mutation_rate"), self.mutation_rate, 0.0..=1.0)?;
        within(setting("islands"), self.islands, 1..=1024)?;
        within(setting("segment_bits"), self.segment_bits, 1..=MOST)?;
        within(setting("mutation_bits"), self.mutation_bits, 2..=MOST)?;
        within(setting("mutation_growth"), self.mutation_growth, 0..=1000)?;
        let population = self.population.unwrap_or(CLASSIC_POPULATION);
        let elite = setting("elite") + ", which is part of the population,";
        within(elite, self.elite, 0..=population - 1)?;
        refuse(self.generations == Some(0), "generations", " must be at least 1")?;
        if self.segment_bits.is_some() && self.crossover == Some(Crossover::OnePoint) {
            let segment = setting("crossover").to(Crossover::Segment);
            return refusal(setting("segment_bits") + " needs " + segment);
        }
        let Parts { fitness, selection, crossover, mutation } = &self.parts;
        let replaced =
            |is_both, name| refuse(is_both, name, " does not apply to a function of your own");
        replaced(fitness.is_some() && self.fitness.is_some(), "fitness")?;
        replaced(selection.is_some() && self.selection.is_some(), "selection")?;
        replaced(crossover.is_some() && self.crossover.is_some(), "crossover")?;
        replaced(crossover.is_some() && self.segment_bits.is_some(), "segment_bits")?;
        replaced(mutation.is_some() && self.mutation_bits.is_some(), "mutation_bits")?;
        replaced(mutation.is_some() && self.mutation_growth.is_some(), "mutation_growth")
    }

    /// Fails if an option belongs to the other preset.
    fn check_preset(&self) -> Result<(), Failure> {
        use Preset::{Classic, Tuned};
        let preset = self.preset.unwrap_or_default();
        let uses = [
            (self.islands.is_some(), "islands", Tuned),
            (self.selection.is_some(), "selection", Classic),
            (self.crossover.is_some(), "crossover", Classic),
            (self.segment_bits.is_some(), "segment_bits", Classic),
            (self.mutation_bits.is_some(), "mutation_bits", Classic),
            (self.mutation_growth.is_some(), "mutation_growth", Classic),
            (self.elite.is_some(), "elite", Classic),
        ];
        let named =
            uses.into_iter().filter(|it| it.0).map(|(_, name, owner)| (setting(name), owner));
        let owner = |is_classic| if is_classic { Classic } else { Tuned };
        let fitness = self.fitness.filter(|&it| it != Fitness::Manhattan);
        let fitness = fitness.map(|it| (setting("fitness").to(it), owner(it == Fitness::Placed)));
        let without = |&it| (setting("without").to(it), owner(it == Operator::Cancelling));
        let mut given = named.chain(fitness).chain(self.without.iter().map(without));
        if let Some((option, owner)) = given.find(|&(_, owner)| owner != preset) {
            let cause = format!(" does not apply to the preset {preset}, only to ");
            return refusal(Message::from(option) + cause + setting("preset").to(owner));
        } else if self.parts != Parts::default() && preset != Classic {
            return refusal("a function of your own needs " + setting("preset").to(Classic));
        }
        Ok(())
    }

    pub(super) fn uses(&self, operator: Operator) -> bool {
        !self.without.contains(&operator)
    }
}

fn refusal(message: Message) -> Result<(), Failure> {
    Err(Failure::new(Code::BadOption, message))
}

fn within<T: PartialOrd + std::fmt::Display>(
    option: impl Into<Message>,
    value: Option<T>,
    range: RangeInclusive<T>,
) -> Result<(), Failure> {
    let Some(value) = value.filter(|value| !range.contains(value)) else { return Ok(()) };
    let (least, most) = range.into_inner();
    refusal(option.into() + format!(" must be from {least} to {most}, not {value}"))
}
