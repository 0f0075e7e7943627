//! The choice of an algorithm, and a search from its beginning to its end.

use super::budget::Budget;
use super::domain::{Answer, Domain, Visit};
use super::node::START;
use super::space::Space;
use super::tree::Tree;
use super::weight::Weight;
use super::{astar, bfs, greedy, ida};
use crate::run::Run;

/// The order in which states are expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    /// With h = 0 it is Dijkstra's algorithm.
    Astar,
    Bfs,
    /// With h = 0 all nodes tie, and ties go to the newest: that is depth-first search.
    Greedy,
    Ida,
}

pub(super) struct Search<'a> {
    pub strategy: Strategy,
    pub weight: Weight,
    /// Whether the domain's estimate is known never to be too high.
    pub is_admissible: bool,
    pub run: &'a Run<'a>,
}

impl Search<'_> {
    /// Searches in `memory` bytes. Beside the answer, it returns a cost that no solution is below.
    pub fn explore<D: Domain>(&self, domain: D, memory: u64) -> (Answer<D::Step>, usize) {
        let budget = Budget::new(memory);
        let mut space = Space::new(domain, self.is_admissible, &budget, self.run);
        let answer = self.answer(&mut space);
        space.report();
        (answer, space.lower_bound())
    }

    fn answer<D: Domain>(&self, space: &mut Space<D>) -> Answer<D::Step> {
        // This needs no tree, so no limit can come before it.
        if space.is_at_goal() {
            // IDA* has no queue for the start to leave.
            if self.strategy != Strategy::Ida && self.run.observer.wants_expansions() {
                let (id, key) = (START.into(), space.key.as_ref());
                let start = Visit { id, parent: None, key, g: 0, h: 0, f: 0 };
                space.domain.trace(start, self.run.observer);
            }
            return Ok(Some(Vec::new()));
        }
        match self.strategy {
            Strategy::Astar => astar::search(Tree::new(space)?, self.weight),
            Strategy::Bfs => bfs::search(Tree::new(space)?),
            Strategy::Greedy => greedy::search(Tree::new(space)?),
            Strategy::Ida => ida::search(space, self.weight),
        }
    }
}
