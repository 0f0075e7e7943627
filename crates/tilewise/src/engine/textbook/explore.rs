//! Runs the algorithm that a recipe names, from the start state to the final counts.
//!
//! A *recipe* is a textbook search, such as A* or IDA*, with its options. A *domain* is a state
//! space, given by the `Domain` trait.

use super::budget::MemoryBudget;
use super::domain::{Cost, Dequeued, Domain, SearchResult};
use super::node::START;
use super::recipe::{Strategy, TextbookSearch};
use super::space::Space;
use super::tree::Tree;
use super::{annealing, astar, bfs, bidirectional, greedy, hill_climbing, ida};
use crate::model::board::Random;
use crate::runtime::Origin;

impl TextbookSearch<'_> {
    /// Searches `domain` in `memory` bytes. It returns the result, and a proven lower bound on the
    /// cost of a solution.
    pub fn explore<D: Domain>(&self, domain: D, memory: u64) -> (SearchResult<D::Step>, Cost) {
        let recipe = &self.recipe;
        self.explore_by(domain, memory, |space| match recipe.strategy {
            Strategy::Astar | Strategy::Dijkstra => astar::search(Tree::new(space)?, recipe),
            Strategy::Bfs => bfs::search(Tree::new(space)?, recipe.goal_test),
            Strategy::Bidirectional => bidirectional::search(space),
            Strategy::Greedy => greedy::search(Tree::new(space)?, recipe),
            Strategy::Ida => ida::search(space, recipe.weight, 0),
            Strategy::Ids => ida::search(space, recipe.weight, 1),
            Strategy::HillClimbing => hill_climbing::search(space),
            Strategy::Annealing { seed } => annealing::search(space, Random::new(seed)),
        })
    }

    /// The same with the given `algorithm`, which is called only if the start is not a goal.
    pub fn explore_by<D: Domain>(
        &self,
        domain: D,
        memory: u64,
        algorithm: impl FnOnce(&mut Space<D>) -> SearchResult<D::Step>,
    ) -> (SearchResult<D::Step>, Cost) {
        let budget = MemoryBudget::new(memory);
        let mut space = Space::new(domain, self, &budget);
        let result = if space.is_at_goal() { self.solved(&space) } else { algorithm(&mut space) };
        space.report();
        (result, space.lower_bound())
    }

    /// A start that is a goal is answered without storing a node, so that no limit can stop it.
    fn solved<D: Domain>(&self, space: &Space<D>) -> SearchResult<D::Step> {
        space.record_root(Origin::Start(None));
        let has_queue = self.recipe.has_ties() || self.recipe.strategy == Strategy::Bfs;
        if has_queue && self.run.observer.wants_expansions() {
            let (id, key) = (START.into(), space.key.as_ref());
            let start = Dequeued { id, parent: None, key, g: 0, h: 0, f: 0 };
            space.domain.trace(start, self.run.observer);
        }
        Ok(Some(Vec::new()))
    }
}
