//! What the portfolio needs of a checkpoint in order to save a proof and to resume it.

use crate::engine::ida::Iteration;
use crate::model::board::Puzzle;
use crate::model::problem::Problem;
use crate::{Failure, Moves, Observer, Slides};

/// One board's place in a checkpoint. A write that fails is reported to the observer, and the proof
/// goes on.
pub(crate) trait ProofStore {
    /// The iteration of IDA* at which an earlier run stopped, and its best solution.
    fn load(&self, puzzle: &Puzzle) -> Result<Option<(Iteration, Option<Moves>)>, Failure>;

    fn save(&self, iteration: &Iteration, best: Option<&Moves>, observer: &dyn Observer);

    fn load_variant(&self, problem: &Problem) -> Result<Progress, Failure>;

    fn save_variant(&self, progress: ProgressView, observer: &dyn Observer);
}

/// The fields of a [`Progress`], borrowed.
pub(crate) type ProgressView<'a> = (u64, Option<&'a Slides>, Option<&'a Iteration>);

/// How far the proof of a variant has come.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// No solution costs less than this.
    pub lower_bound: u64,
    /// The cheapest solution so far.
    pub best: Option<Slides>,
    /// The state of IDA*, if it is at work. BAE* holds too much to be saved.
    pub iteration: Option<Iteration>,
}
