//! The library's options from keyword arguments, which have the names of the command line's flags.

use std::path::PathBuf;
use std::str::FromStr;
use std::time::Duration;

use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::PyString;
use tilewise::{Error, Options};
use tilewise_settings::{Format, Understood};

use crate::values::at;
use crate::{exception, note};

/// A bare number of bytes below this was probably meant in a larger unit.
const FEW_BYTES: u64 = 1 << 20;

/// Sets the option called `name`.
pub fn set(options: &mut Options, name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
    let (argument, genetic) = (Argument { name, value }, &mut options.genetic);
    match name {
        "method" => options.method = argument.choice()?.unwrap_or_default(),
        "metric" => options.metric = argument.choice()?,
        "tile_costs" => options.tile_costs = argument.numbers()?,
        "heuristic" => options.heuristic = argument.choice()?,
        "weight" => options.weight = argument.get()?,
        "optimal" => options.optimal = argument.get()?.unwrap_or_default(),
        "time_limit" => options.time_limit = argument.duration()?,
        "memory_limit" => options.memory_limit = argument.bytes()?,
        "effort" => options.effort = argument.get()?,
        "node_limit" => options.node_limit = argument.get()?,
        "threads" => options.threads = argument.get()?,
        "seed" => options.seed = argument.get()?,
        "beam_width" => options.beam_width = argument.get()?,
        "checkpoint" => options.checkpoint = argument.file(Format::CHECKPOINT)?,
        "no_vectors" => options.no_vectors = argument.get()?.unwrap_or_default(),
        "preset" => genetic.preset = argument.choice()?,
        "population" => genetic.population = argument.get()?,
        "generations" => genetic.generations = argument.get()?,
        "genome_length" => genetic.genome_length = argument.get()?,
        "fitness" => genetic.fitness = argument.choice()?,
        "crossover_rate" => genetic.crossover_rate = argument.get()?,
        "mutation_rate" => genetic.mutation_rate = argument.get()?,
        "without" => genetic.without = argument.choices()?,
        "islands" => genetic.islands = argument.get()?,
        "selection" => genetic.selection = argument.choice()?,
        "crossover" => genetic.crossover = argument.choice()?,
        "segment_bits" => genetic.segment_bits = argument.get()?,
        "mutation_bits" => genetic.mutation_bits = argument.get()?,
        "mutation_growth" => genetic.mutation_growth = argument.get()?,
        "elite" => genetic.elite = argument.get()?,
        _ => return Err(PyTypeError::new_err(format!("unexpected keyword argument '{name}'"))),
    }
    Ok(())
}

/// One keyword argument. `None` always means the default.
pub struct Argument<'a, 'py> {
    pub name: &'a str,
    pub value: &'a Bound<'py, PyAny>,
}

impl<'py> Argument<'_, 'py> {
    pub fn get<T: FromPyObjectOwned<'py>>(&self) -> PyResult<Option<T>> {
        self.value.extract::<Option<T>>().map_err(|error| {
            let error: PyErr = error.into();
            match error.is_instance_of::<PyOverflowError>(self.value.py()) {
                true => self.refusal("it is negative or too large"),
                false => at(self.value, self.name, error),
            }
        })
    }

    pub fn choice<T: FromStr<Err = Error>>(&self) -> PyResult<Option<T>> {
        self.get::<String>()?.map(|name| name.parse().map_err(exception)).transpose()
    }

    /// A list of names, or one string with commas.
    pub fn choices<T: FromStr<Err = Error>>(&self) -> PyResult<Vec<T>> {
        let names = match self.text() {
            Some(text) => text.split(',').map(str::to_owned).collect(),
            None => self.get::<Vec<String>>()?.unwrap_or_default(),
        };
        names.iter().map(|name| name.trim().parse().map_err(exception)).collect()
    }

    /// Whole numbers in a list or an array, or in one string with commas.
    fn numbers(&self) -> PyResult<Option<Vec<u32>>> {
        let Some(text) = self.text() else { return self.get() };
        let numbers: Result<_, _> = text.split(',').map(|number| number.trim().parse()).collect();
        numbers.map(Some).map_err(|_| self.refusal("write whole numbers with commas between"))
    }

    /// Seconds, a `timedelta`, or text with a unit.
    fn duration(&self) -> PyResult<Option<Duration>> {
        if let Some(text) = self.text() {
            return self.understood(tilewise_settings::duration(&text));
        }
        let seconds: Option<f64> = match self.value.hasattr("total_seconds")? {
            true => self.value.call_method0("total_seconds")?.extract()?,
            false => self.get()?,
        };
        // Zero is refused with the other senseless options. Infinity is no limit.
        let seconds = seconds.map(|seconds| if seconds > 0.0 { seconds } else { 0.0 });
        Ok(seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()))
    }

    /// Bytes, or text with a unit.
    fn bytes(&self) -> PyResult<Option<u64>> {
        if let Some(text) = self.text() {
            return self.understood(tilewise_settings::bytes(&text));
        }
        let bytes = self.get()?;
        self.tell(bytes.filter(|bytes| (1..FEW_BYTES).contains(bytes)).map(|bytes| {
            format!("the amount {bytes} is read as {bytes} bytes: write others as '{bytes}MiB'")
        }))?;
        Ok(bytes)
    }

    /// The path of a file that will hold `format`.
    fn file(&self, format: Format) -> PyResult<Option<PathBuf>> {
        let path: Option<PathBuf> = self.get()?;
        self.tell(path.as_deref().and_then(|path| format.note(path)))?;
        Ok(path)
    }

    fn understood<T>(&self, read: Result<Understood<T>, &str>) -> PyResult<Option<T>> {
        let Understood { value, note } = read.map_err(|advice| self.refusal(advice))?;
        self.tell(note).map(|()| Some(value))
    }

    fn tell(&self, text: Option<String>) -> PyResult<()> {
        text.map_or(Ok(()), |text| note(self.value.py(), &text))
    }

    fn text(&self) -> Option<String> {
        self.value.cast::<PyString>().ok().map(ToString::to_string)
    }

    fn refusal(&self, advice: &str) -> PyErr {
        PyValueError::new_err(format!("invalid value {:?} for {}: {advice}", self.value, self.name))
    }
}
