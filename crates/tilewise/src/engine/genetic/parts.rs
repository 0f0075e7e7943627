//! The caller's own functions, in place of parts of the classic preset.
//!
//! That preset is the textbook genetic algorithm on bit strings. Its fitness, selection, crossover
//! and mutation can each be replaced. A fitness or a choice of parents that is out of range ends
//! the run with an error.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::Arc;

use super::Random;
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::{Board, Code, Failure, Limit};

type FitnessFn = dyn Fn(&Board) -> f64 + Send + Sync;
type SelectionFn = dyn Fn(&[f64], usize, &mut Random) -> Vec<usize> + Send + Sync;
type CrossoverFn = dyn Fn(&mut [bool], &mut [bool], &mut Random) + Send + Sync;
type MutationFn = dyn Fn(&mut [bool], &mut Random) + Send + Sync;

/// Functions of your own for [`Preset::Classic`](super::Preset::Classic).
///
/// A genome is two bits for each move: 00 right, 01 left, 10 down, 11 up. The same seed still gives
/// the same run, if the functions draw their random numbers only from the [`Random`] that they are
/// given.
///
/// ```
/// use tilewise::genetic::{Parts, Preset};
/// use tilewise::{Method, Options, Solver};
///
/// let mut options = Options::default();
/// (options.method, options.seed) = (Method::Genetic, Some(1));
/// options.genetic.preset = Some(Preset::Classic);
/// options.genetic.parts = Parts::default().crossover(|one, other, random| {
///     let cut = 2 * random.below(one.len() / 2);
///     one[cut..].swap_with_slice(&mut other[cut..]);
/// });
/// let report = Solver::new().solve(&"4 1 3/7 2 6/0 5 8".parse()?, &options)?;
/// assert_eq!(report.history.last().map(|last| last.best_fitness), Some(440.0));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Default, derive_more::Debug)]
#[debug("Parts {{ .. }}")]
pub struct Parts {
    pub(crate) fitness: Option<Arc<FitnessFn>>,
    pub(super) selection: Option<Arc<SelectionFn>>,
    pub(super) crossover: Option<Arc<CrossoverFn>>,
    pub(super) mutation: Option<Arc<MutationFn>>,
}

impl Parts {
    /// How good a board is: a finite number from 0 up, the higher the better. A genome gets that of
    /// the best board on its way.
    #[must_use]
    pub fn fitness(self, fitness: impl Fn(&Board) -> f64 + Send + Sync + 'static) -> Self {
        Self { fitness: Some(Arc::new(fitness)), ..self }
    }

    /// Sets a function that takes each individual's fitness and a count, and returns that many
    /// indices of parents. The parents mate two by two.
    #[must_use]
    pub fn selection(
        self,
        selection: impl Fn(&[f64], usize, &mut Random) -> Vec<usize> + Send + Sync + 'static,
    ) -> Self {
        Self { selection: Some(Arc::new(selection)), ..self }
    }

    /// Turns copies of two parents into their children. The crossover rate says how often.
    #[must_use]
    pub fn crossover(
        self,
        crossover: impl Fn(&mut [bool], &mut [bool], &mut Random) + Send + Sync + 'static,
    ) -> Self {
        Self { crossover: Some(Arc::new(crossover)), ..self }
    }

    /// Changes a child. The mutation rate says how often.
    #[must_use]
    pub fn mutation(
        self,
        mutation: impl Fn(&mut [bool], &mut Random) + Send + Sync + 'static,
    ) -> Self {
        Self { mutation: Some(Arc::new(mutation)), ..self }
    }

    /// Whether there is a function for the fitness, the selection, the crossover and the mutation.
    pub(crate) fn are_given(&self) -> [bool; 4] {
        self.addresses().map(|address| address.is_some())
    }

    /// The caller's fitness of `puzzle`, if there is such a function.
    #[inline]
    pub(super) fn judge(
        &self,
        puzzle: &Puzzle,
        goal: &Board,
        run: &Run,
    ) -> Result<Option<f64>, Abort> {
        let Some(judge) = &self.fitness else { return Ok(None) };
        run.check()?;
        match judge(&goal.rearranged(|cell| puzzle.homes[cell] as usize)) {
            fitness @ 0.0..=f64::MAX => Ok(Some(fitness)),
            other => Err(fault(format!("the fitness must be finite and 0 or more, not {other}"))),
        }
    }

    /// The caller's choice of `count` parents, if there is such a function.
    pub(super) fn select(
        &self,
        fitness: &[f64],
        count: usize,
        random: &mut Random,
    ) -> Result<Option<Vec<usize>>, Abort> {
        let Some(select) = &self.selection else { return Ok(None) };
        let (parents, all) = (select(fitness, count, random), fitness.len());
        let given = parents.len();
        if given != count {
            return Err(fault(format!("the selection gave {given} parents, not {count}")));
        } else if let Some(index) = parents.iter().find(|&&index| index >= all) {
            return Err(fault(format!("the selection chose index {index}, of {all} individuals")));
        }
        Ok(Some(parents))
    }

    fn addresses(&self) -> [Option<*const ()>; 4] {
        fn of<T: ?Sized>(part: &Option<Arc<T>>) -> Option<*const ()> {
            part.as_ref().map(|part| Arc::as_ptr(part).cast())
        }
        [of(&self.fitness), of(&self.selection), of(&self.crossover), of(&self.mutation)]
    }
}

/// Two sets of parts are equal if they share the same functions, as clones do.
impl PartialEq for Parts {
    fn eq(&self, other: &Self) -> bool {
        self.addresses() == other.addresses()
    }
}

// Without these, `Settings` would not be unwind safe, which programs may rely on. The library keeps
// no state that a panic could spoil.
impl UnwindSafe for Parts {}
impl RefUnwindSafe for Parts {}

/// Why a run ends without a solution.
#[derive(derive_more::From)]
pub(super) enum Abort {
    Limit(Limit),
    /// One of the caller's functions gave a senseless answer.
    Fault(Failure),
}

fn fault(cause: String) -> Abort {
    Abort::Fault(Failure::new(Code::BadOption, cause))
}
