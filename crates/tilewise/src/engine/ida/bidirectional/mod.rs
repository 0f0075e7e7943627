//! A bidirectional iteration of IDA*. The search from the goal stores boards in a Bloom filter, and
//! the search from the start prunes by it. It finds the same solution as plain IDA*, if no shorter
//! one exists. Adding up the errors of two heuristics is the idea of BAE* (Sadhukhan, 2013) and
//! DIBBS (Sewell and Jacobson, 2021), but here it runs depth first.
//!
//! A path's [error](super::side) counts its moves that take a heuristic the wrong way. Take any
//! board on a solution of B moves. Its error from the start and its error from the goal add up to B
//! less the mean of the two sides' estimates of the whole way. A *cut* is two limits on the error,
//! or *radii*, that add up to one less than that. So each board of a solution is within the radius
//! of at least one side. `docs/shortest.md` has the whole argument.
//!
//! A *side* is one direction of the search, with its heuristics. A path's *error* counts the moves
//! that fail to lower the estimate to the target, plus, in a bidirectional search, those that fail
//! to raise the estimate back to the root. The estimate to the target is the one *ahead*, and the
//! estimate back to the root is the one *behind*.

#[cfg(test)]
mod tests;

use std::sync::Arc;

use super::cut::{Cut, CutChoice};
use super::filter::BloomFilter;
use super::forecast::Sampler;
use super::iteration::Iteration;
use super::root::{HIGHEST_BOUND, SearchRole};
use super::side::SearchSide;
use super::slice::MovePath;
use super::subtree_search::SubtreeSearch;
use crate::Limit;
use crate::model::board::Puzzle;
use crate::pdb::{AdditiveHeuristic, MaskStore, View};
use crate::runtime::Run;

/// The two sides. They are made together, since the argument holds only if each one's estimate
/// ahead is the other's behind.
pub(super) struct SidePair {
    forward: SearchSide,
    backward: SearchSide,
}

/// The iteration for which a cut is to be chosen, and the limits that the cut must fit.
pub(super) struct CutRequest<'a> {
    pub bound: usize,
    /// The start's side searches about the given `share` of these subtrees.
    pub subtrees: &'a [&'a MovePath],
    pub share: f64,
    /// The approximate number of nodes that the limits allow.
    pub affordable: f64,
    /// The size of the [`Sampler`]'s sample.
    pub sample: usize,
}

impl SidePair {
    pub fn new(
        puzzle: &Puzzle,
        at_goal: Arc<AdditiveHeuristic>,
        at_start: Arc<AdditiveHeuristic>,
    ) -> Option<Self> {
        Some(Self {
            forward: SearchSide::of_two(puzzle, at_goal.clone(), at_start.clone())?,
            backward: SearchSide::of_two(&puzzle.goal(), at_start, at_goal)?,
        })
    }

    /// The four sums of pattern databases that both sides read, two for each heuristic.
    pub fn views(&self) -> Vec<&View> {
        self.forward.views()
    }

    /// Lets both sides use move masks, unless the system has no memory for them. Those are larger
    /// and quicker tables, which tell for every move whether it lowers a pattern's distance.
    pub fn use_masks(&mut self, store: &MaskStore, run: &Run) -> Result<(), Limit> {
        for side in [&mut self.forward, &mut self.backward] {
            side.masks = side.masks_from(store, run)?;
        }
        Ok(())
    }

    /// The sum of the two radii, if both ends can search for this `bound`.
    pub fn total_radius(&self, bound: usize) -> Option<usize> {
        let estimates = [self.forward.estimate(), self.backward.estimate()];
        let [ahead, behind] = estimates.map(|estimate| Some(bound.checked_sub(estimate)? / 2));
        (ahead? + behind?).checked_sub(1).filter(|_| bound <= HIGHEST_BOUND)
    }

    /// The forecasts from which a cut is chosen, if both ends can search for the bound.
    pub fn forecast(&self, request: &CutRequest, run: &Run) -> Result<Option<CutChoice>, Limit> {
        let &CutRequest { bound, subtrees, share, affordable, sample } = request;
        let Some(total) = self.total_radius(bound) else { return Ok(None) };
        let sampler = |side| Sampler { side, bound, widest_radius: total, sample };
        let stored = sampler(&self.backward).of([&MovePath::new()], run)?;
        let searched = sampler(&self.forward).of(subtrees.iter().copied(), run)?;
        Ok(Some(CutChoice { searched, share, stored, total, affordable }))
    }
}

/// An iteration owns its heuristics, so that they cannot change between storing and searching.
pub(super) struct BidirectionalIteration {
    ends: SidePair,
    filter: BloomFilter,
    cut: Cut,
    /// The subtrees that the goal's side has yet to search and store.
    storing: Iteration,
}

impl BidirectionalIteration {
    /// `None` if the cut is not one for this `bound`, or the system has no memory for it.
    pub fn new(ends: SidePair, bound: usize, cut: Cut) -> Option<Self> {
        let is_sound = ends.total_radius(bound)? == cut.radii[0] + cut.radii[1] && !cut.is_gate(0);
        let filter = is_sound.then(|| BloomFilter::new(&cut.words, cut.bits))?.ok()?;
        Some(Self { ends, filter, cut, storing: Iteration::new(bound) })
    }

    /// Returns the search that is to run next. That is the goal's side, with its open subtrees, for
    /// as long as it has any. The start's side runs only after that, when the filter is complete.
    pub fn next(&mut self) -> (SubtreeSearch<'_>, Option<&mut Iteration>) {
        let Self { ends, filter, cut, storing } = self;
        if storing.open.is_empty() {
            return (
                SubtreeSearch::Patterns(&ends.forward, SearchRole::Probing(filter, cut)),
                None,
            );
        }
        (SubtreeSearch::Patterns(&ends.backward, SearchRole::Storing(filter, cut)), Some(storing))
    }
}
