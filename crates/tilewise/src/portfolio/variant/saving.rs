//! What a proof for a variant keeps in a checkpoint.

use crate::Slides;
use crate::engine::ida::Iteration;

/// How far a proof has come.
#[derive(Clone, Default)]
pub(crate) struct Progress {
    /// Proven: no solution costs less.
    pub lower_bound: u64,
    /// The cheapest solution so far.
    pub best: Option<Slides>,
    /// Where the chunked engine stands. The other searches hold too much to be saved.
    pub iteration: Option<Iteration>,
}

/// It is given the fields of a [`Progress`].
pub(crate) type Save<'a> = &'a (dyn Fn(u64, Option<&Slides>, Option<&Iteration>) + Sync);
