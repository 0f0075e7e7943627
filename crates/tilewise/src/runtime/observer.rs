//! How a caller watches and cancels a run.

use crate::{Board, Move};

/// Watches a run, and may cancel it. `()` is the observer that does neither.
///
/// Methods are called from the searching threads, so they should be quick.
///
/// ```
/// use std::sync::atomic::{AtomicBool, Ordering};
///
/// struct StopButton(AtomicBool);
///
/// impl tilewise::Observer for StopButton {
///     fn cancelled(&self) -> bool {
///         self.0.load(Ordering::Relaxed)
///     }
/// }
/// ```
pub trait Observer: Sync {
    /// Something happened.
    fn event(&self, _event: &Event<'_>) {}

    /// Asked many times a second. True ends the run with the best answer so far.
    fn cancelled(&self) -> bool {
        false
    }

    /// Whether to send [`Event::Expansion`], which slows a search greatly.
    fn wants_expansions(&self) -> bool {
        false
    }

    /// Whether to send [`Event::Generation`] for each one. A report's history is thinned out.
    fn wants_generations(&self) -> bool {
        false
    }
}

impl Observer for () {}

/// What an [`Observer`] is told.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Event<'a> {
    /// A table is being built.
    #[non_exhaustive]
    Building {
        /// Which table, in words.
        name: &'a str,
        /// The share that is done, from 0 to 1.
        done: f64,
    },
    /// A search is under way. In a batch, only the first board that has no answer yet is reported.
    #[non_exhaustive]
    Searching {
        /// No solution is shorter than this, or in another metric cheaper.
        lower_bound: usize,
        /// The length of this board's best solution so far, or in another metric its cost.
        best: Option<u64>,
        /// Nodes generated so far for this board.
        generated: u64,
        /// The estimated share of the current iteration that is done, from 0 to 1.
        done: Option<f64>,
    },
    /// A solution shorter than any before it was found, or in another metric cheaper.
    #[non_exhaustive]
    Improved {
        /// Its number of moves.
        length: usize,
        /// What it costs, in a metric other than [`Metric::Single`](crate::Metric::Single).
        cost: Option<u64>,
    },
    /// The genetic method has evaluated a generation.
    Generation(Generation),
    /// A best-first search took a board from its queue.
    Expansion(Expansion<'a>),
    /// Something that the user may want to know, such as a damaged table being rebuilt.
    Note(&'a str),
}

/// The statistics of one generation of the genetic method.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Generation {
    /// Counted from 0.
    pub number: u64,
    /// The fitness of the fittest individual.
    pub best_fitness: f64,
    /// The population's mean fitness.
    pub mean_fitness: f64,
    /// From 0, when all individuals are alike, to 1.
    pub diversity: f64,
    /// The length of the shortest solution so far.
    pub best_length: Option<usize>,
}

/// One board taken from the queue of a best-first search.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Expansion<'a> {
    /// Identifies this node within the search.
    pub id: u64,
    /// The node that it came from and the move made there. The start has none.
    pub parent: Option<(u64, Move)>,
    /// The board.
    pub board: &'a Board,
    /// Moves from the start.
    pub g: usize,
    /// The heuristic's estimate of the moves left, without any fraction.
    pub h: usize,
    /// Its priority in the queue: g + h for plain A*.
    pub f: u64,
}
