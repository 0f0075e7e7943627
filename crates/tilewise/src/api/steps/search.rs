//! All that the steps are made from.

use crate::engine::textbook::Recipe;
use crate::model::board::Names;
use crate::model::problem::{Ordinary, Problem};
use crate::{Code, Failure, Heuristic, Method, Moves, SearchTree, setting};

/// A textbook search that has ended.
pub(crate) struct FinishedSearch<'a> {
    pub method: Method,
    pub recipe: Recipe,
    pub heuristic: Option<&'a Heuristic>,
    pub seed: Option<u64>,
    pub puzzle: &'a Ordinary<'a>,
    pub names: Names,
    /// Its record. An unsolvable board has none.
    pub tree: Option<&'a SearchTree>,
    /// The moves, and whether they are proven shortest.
    pub solution: Option<(&'a Moves, bool)>,
    /// Why there are none.
    pub failure: Option<Failure>,
    /// The nodes that were expanded, and those that were generated.
    pub counts: [u64; 2],
}

/// The ordinary form of `problem`. It fails unless the steps of its search can be recorded.
pub(crate) fn accept<'a, 'p>(problem: &'a Problem<'p>) -> Result<&'a Ordinary<'p>, Failure> {
    let (most, size) = (SearchTree::MOST_CELLS, problem.start.size());
    if size.cells() > most {
        let cause = format!(" takes boards of up to {most} cells, and this one is {size}");
        return Err(Failure::new(Code::Unsupported, setting("steps") + cause));
    }
    problem.as_ordinary("a table of steps")
}
