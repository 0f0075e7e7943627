//! The library's options by name, for front ends whose options are values of their own language.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use tilewise::Failure;
use tilewise::{Error, Options};

use crate::{check_checkpoint_name, units};

/// Sets the option that has this name in [`Options`]. False if there is none.
pub fn set<G: Given>(options: &mut Options, name: &str, given: &G) -> Result<bool, G::Fault> {
    let genetic = &mut options.genetic;
    match name {
        "method" => options.method = given.choice()?.unwrap_or_default(),
        "pieces" => options.pieces = given.choice()?,
        "metric" => options.metric = given.choice()?,
        "tile_costs" => options.tile_costs = given.numbers()?,
        "heuristic" => options.heuristic = given.choice()?,
        "weight" => options.weight = given.number()?,
        "move_order" => options.move_order = given.choice()?,
        "goal_test" => options.goal_test = given.choice()?,
        "ties" => options.ties = given.choice()?,
        "tree" => options.tree = given.flag()?,
        "optimal" => options.optimal = given.flag()?,
        "time_limit" => options.time_limit = given.duration()?,
        "memory_limit" => options.memory_limit = given.bytes()?,
        "effort" => options.effort = given.number()?,
        "node_limit" => options.node_limit = given.count()?,
        "threads" => options.threads = given.count()?,
        "seed" => options.seed = given.count()?,
        "beam_width" => options.beam_width = given.count()?,
        "checkpoint" => options.checkpoint = given.checkpoint()?,
        "no_vectors" => options.no_vectors = given.flag()?,
        "preset" => genetic.preset = given.choice()?,
        "population" => genetic.population = given.count()?,
        "generations" => genetic.generations = given.count()?,
        "genome_length" => genetic.genome_length = given.count()?,
        "fitness" => genetic.fitness = given.choice()?,
        "crossover_rate" => genetic.crossover_rate = given.number()?,
        "mutation_rate" => genetic.mutation_rate = given.number()?,
        "without" => genetic.without = given.choices()?,
        "islands" => genetic.islands = given.count()?,
        "selection" => genetic.selection = given.choice()?,
        "crossover" => genetic.crossover = given.choice()?,
        "segment_bits" => genetic.segment_bits = given.count()?,
        "mutation_bits" => genetic.mutation_bits = given.count()?,
        "mutation_growth" => genetic.mutation_growth = given.count()?,
        "elite" => genetic.elite = given.count()?,
        _ => return Ok(false),
    }
    Ok(true)
}

/// The value that was given for one option. The language's "nothing" is `None`, the default.
pub trait Given {
    type Fault;

    /// The value, if it is text.
    fn text(&self) -> Option<String>;
    fn name(&self) -> Result<Option<String>, Self::Fault>;
    fn names(&self) -> Result<Option<Vec<String>>, Self::Fault>;
    fn flag(&self) -> Result<bool, Self::Fault>;
    fn number(&self) -> Result<Option<f64>, Self::Fault>;
    fn whole(&self) -> Result<Option<u64>, Self::Fault>;
    fn wholes(&self) -> Result<Option<Vec<u32>>, Self::Fault>;
    fn path(&self) -> Result<Option<PathBuf>, Self::Fault>;

    fn seconds(&self) -> Result<Option<f64>, Self::Fault> {
        self.number()
    }

    /// The fault that names the option and its value.
    fn refusal(&self, advice: &str) -> Self::Fault;
    fn fault(failure: impl Into<Failure>) -> Self::Fault;

    fn count<T: TryFrom<u64>>(&self) -> Result<Option<T>, Self::Fault> {
        let fitted = |whole| T::try_from(whole).map_err(|_| self.refusal("it is too large"));
        self.whole()?.map(fitted).transpose()
    }

    fn choice<T: FromStr<Err = Error>>(&self) -> Result<Option<T>, Self::Fault> {
        self.name()?.map(|name| name.parse().map_err(Self::fault)).transpose()
    }

    /// A list of names, or one text with commas.
    fn choices<T: FromStr<Err = Error>>(&self) -> Result<Vec<T>, Self::Fault> {
        let names = match self.text() {
            Some(text) => text.split(',').map(str::to_owned).collect(),
            None => self.names()?.unwrap_or_default(),
        };
        names.iter().map(|name| name.trim().parse().map_err(Self::fault)).collect()
    }

    /// Whole numbers in a list, or in one text with commas.
    fn numbers(&self) -> Result<Option<Vec<u32>>, Self::Fault> {
        let Some(text) = self.text() else { return self.wholes() };
        let numbers: Result<_, _> = text.split(',').map(|number| number.trim().parse()).collect();
        numbers.map(Some).map_err(|_| self.refusal("write whole numbers with commas between"))
    }

    /// Seconds, or text with a unit.
    fn duration(&self) -> Result<Option<Duration>, Self::Fault> {
        if let Some(text) = self.text() {
            return units::duration(&text).map(Some).map_err(|advice| self.refusal(&advice));
        }
        // Zero is refused with the other senseless options. Infinity is no limit.
        let seconds = self.seconds()?.map(|seconds| if seconds > 0.0 { seconds } else { 0.0 });
        Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
    }

    /// Bytes, or text with a unit.
    fn bytes(&self) -> Result<Option<u64>, Self::Fault> {
        let bytes = match self.text() {
            Some(text) => Some(units::bytes(&text)),
            None => self.whole()?.map(units::bare_bytes),
        };
        bytes.transpose().map_err(|advice| self.refusal(&advice))
    }

    /// The path of a checkpoint.
    fn checkpoint(&self) -> Result<Option<PathBuf>, Self::Fault> {
        let path = self.path()?;
        let checked = path.as_deref().map_or(Ok(()), check_checkpoint_name);
        checked.map(|()| path).map_err(Self::fault)
    }
}
