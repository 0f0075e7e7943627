//! The choice of an algorithm, and a search from its beginning to its end.

use super::budget::MemoryBudget;
use super::domain::{Cost, Domain, SearchResult, Visit};
use super::node::START;
use super::sketch::Sketch;
use super::space::Space;
use super::tree::Tree;
use super::weight::Weight;
use super::{annealing, astar, bfs, greedy, hill_climbing, ida};
use crate::model::board::Random;
use crate::model::choice::choice;
use crate::runtime::Origin;
use crate::runtime::Run;
use crate::{Limit, MoveOrder};

choice! {
    /// When a search asks whether a board is the goal.
    GoalTest, "goal test":
    /// As soon as it is generated.
    Generated = "generated",
    /// When it is removed from the queue.
    Removed = "removed",
}

choice! {
    /// Which of several boards of equal priority leaves the queue first.
    #[derive(Default)]
    Ties, "tie rule":
    /// The one that was queued last.
    #[default]
    Newest = "newest",
    /// The one that was queued first.
    Oldest = "oldest",
}

/// The order in which states are expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    Astar,
    /// A* with h = 0.
    Dijkstra,
    Bfs,
    /// With h = 0 all nodes tie, and ties go to the newest: that is depth-first search.
    Greedy,
    Ida,
    /// IDA* with h = 0.
    Ids,
    Bidirectional,
    HillClimbing,
    Annealing {
        seed: u64,
    },
}

/// An algorithm, with the choices on which textbooks differ.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub strategy: Strategy,
    pub weight: Weight,
    pub goal_test: GoalTest,
    pub ties: Ties,
    /// The order in which to visit children, if one was chosen.
    pub order: Option<MoveOrder>,
    pub wants_tree: bool,
}

impl From<Strategy> for Recipe {
    fn from(strategy: Strategy) -> Self {
        let goal_test = match strategy {
            Strategy::Astar | Strategy::Dijkstra => GoalTest::Removed,
            _ => GoalTest::Generated,
        };
        let (weight, ties) = (Weight::ONE, Ties::Newest);
        Self { strategy, weight, goal_test, ties, order: None, wants_tree: false }
    }
}

impl Recipe {
    fn has_ties(&self) -> bool {
        matches!(self.strategy, Strategy::Astar | Strategy::Dijkstra | Strategy::Greedy)
    }

    /// The order in which to generate children. Where the newest goes first, it must be made last.
    pub(super) fn generation_order(&self) -> MoveOrder {
        match self.order {
            Some(order) if self.has_ties() && self.ties == Ties::Newest => order.reversed(),
            order => order.unwrap_or_default(),
        }
    }
}

pub(super) struct TextbookSearch<'a> {
    pub recipe: Recipe,
    /// Whether the domain's estimate is known never to be too high.
    pub is_admissible: bool,
    pub sketch: Option<&'a Sketch>,
    pub run: &'a Run<'a>,
}

impl TextbookSearch<'_> {
    /// Searches in `memory` bytes. Beside the answer, it returns a cost that no solution is below.
    pub fn explore<D: Domain>(&self, domain: D, memory: u64) -> (SearchResult<D::Step>, Cost) {
        let budget = MemoryBudget::new(memory);
        let mut space = Space::new(domain, self, &budget);
        let answer = self.answer(&mut space);
        space.report();
        (answer, space.lower_bound())
    }

    fn answer<D: Domain>(&self, space: &mut Space<D>) -> SearchResult<D::Step> {
        let recipe = &self.recipe;
        // This needs no tree, so no limit can come before it.
        if space.is_at_goal() {
            space.sketch_root(Origin::Start(None));
            let has_queue = recipe.has_ties() || recipe.strategy == Strategy::Bfs;
            if has_queue && self.run.observer.wants_expansions() {
                let (id, key) = (START.into(), space.key.as_ref());
                let start = Visit { id, parent: None, key, g: 0, h: 0, f: 0 };
                space.domain.trace(start, self.run.observer);
            }
            return Ok(Some(Vec::new()));
        }
        match recipe.strategy {
            Strategy::Astar | Strategy::Dijkstra => astar::search(Tree::new(space)?, recipe),
            Strategy::Bfs => bfs::search(Tree::new(space)?, recipe.goal_test),
            Strategy::Greedy => greedy::search(Tree::new(space)?, recipe),
            Strategy::Ida => ida::search(space, recipe.weight, 0),
            Strategy::Ids => ida::search(space, recipe.weight, 1),
            Strategy::HillClimbing => hill_climbing::search(space),
            Strategy::Annealing { seed } => annealing::search(space, Random::new(seed)),
            // It needs a second domain, so `sliding` starts it.
            Strategy::Bidirectional => Err(Limit::Work),
        }
    }
}
