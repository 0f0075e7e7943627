//! Python functions as parts of the classic genetic method.

use std::sync::{Arc, OnceLock};

use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::PyList;
use tilewise::genetic::{Parts, Random};

use crate::board::PyBoard;
use crate::values::at;
use crate::watch::Watch;

/// The functions that were given, each with its keyword.
#[derive(Default)]
pub struct Functions(pub Vec<(String, Arc<Py<PyAny>>)>);

impl Functions {
    pub const NAMES: [&str; 4] = ["fitness", "selection", "crossover", "mutation"];

    /// Parts that call them, for one board, on a thread that holds the GIL. After an exception they
    /// give harmless answers until the search sees that it is cancelled.
    pub fn parts(&self, watch: &Arc<Watch>, poll: Option<Arc<Py<PyAny>>>) -> Parts {
        let chance = Arc::new(OnceLock::new());
        self.0.iter().fold(Parts::default(), |parts, (name, function)| {
            let (function, watch, poll) = (function.clone(), watch.clone(), poll.clone());
            let part = Part { function, watch, poll, chance: chance.clone() };
            match name.as_str() {
                "fitness" => parts.fitness(move |board| {
                    part.call("the fitness", |it| it.call1((PyBoard(board.clone()),))?.extract())
                        .unwrap_or(0.0)
                }),
                "selection" => parts.selection(move |fitness, count, random| {
                    let choose = |it: &Bound<'_, PyAny>| {
                        let chosen = it.call1((fitness, count, part.chance(it.py(), random)?))?;
                        chosen.try_iter()?.take(count + 1).map(|index| index?.extract()).collect()
                    };
                    part.call("the selection", choose).unwrap_or_else(|| vec![0; count])
                }),
                "crossover" => parts.crossover(move |one, other, random| {
                    part.call("the crossover", |it| {
                        let given = (list(it.py(), one)?, list(it.py(), other)?);
                        let answer =
                            it.call1((&given.0, &given.1, part.chance(it.py(), random)?))?;
                        let [daughter, son] =
                            answer.extract::<Option<_>>()?.unwrap_or(given.into());
                        read(&daughter, one).and_then(|()| read(&son, other))
                    });
                }),
                _ => parts.mutation(move |genome, random| {
                    part.call("the mutation", |it| {
                        let given = list(it.py(), genome)?;
                        let answer = it.call1((&given, part.chance(it.py(), random)?))?;
                        read(if answer.is_none() { &given } else { &answer }, genome)
                    });
                }),
            }
        })
    }
}

struct Part {
    function: Arc<Py<PyAny>>,
    watch: Arc<Watch>,
    poll: Option<Arc<Py<PyAny>>>,
    /// The `random.Random` of all parts.
    chance: Arc<OnceLock<Py<PyAny>>>,
}

impl Part {
    fn call<T>(
        &self,
        what: &str,
        code: impl FnOnce(&Bound<'_, PyAny>) -> PyResult<T>,
    ) -> Option<T> {
        let mut answer = None;
        self.watch.call(self.poll.as_deref(), |py| {
            // An exception from the caller's own code has a traceback, and stays as it is.
            let function = self.function.bind(py);
            let placed = |error: PyErr| match error.traceback(py) {
                Some(_) => error,
                None => at(function, what, error),
            };
            code(function).map(|it| answer = Some(it)).map_err(placed)
        });
        answer
    }

    /// It is seeded from the run's own random numbers, so a seed repeats the run.
    fn chance(&self, py: Python<'_>, random: &mut Random) -> PyResult<&Py<PyAny>> {
        if let Some(chance) = self.chance.get() {
            return Ok(chance);
        }
        let chance = py.import("random")?.call_method1("Random", (random.below(1 << 31),))?;
        Ok(self.chance.get_or_init(|| chance.unbind()))
    }
}

fn list<'py>(py: Python<'py>, genome: &[bool]) -> PyResult<Bound<'py, PyAny>> {
    PyList::new(py, genome.iter().map(|&bit| i32::from(bit))).map(Bound::into_any)
}

fn read(bits: &Bound<'_, PyAny>, genome: &mut [bool]) -> PyResult<()> {
    let bits: Vec<i64> = bits.extract()?;
    if bits.len() != genome.len() || bits.iter().any(|bit| !matches!(bit, 0 | 1)) {
        let cause = format!("a genome must be {} bits, each 0 or 1", genome.len());
        return Err(PyValueError::new_err(cause));
    }
    genome.iter_mut().zip(bits).for_each(|(bit, given)| *bit = given == 1);
    Ok(())
}
