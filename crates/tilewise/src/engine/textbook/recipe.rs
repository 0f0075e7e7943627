//! The choice of a textbook algorithm, and of the details on which textbooks differ.

use std::cell::RefCell;

use super::weight::Weight;
use crate::model::choice::choice;
use crate::runtime::Run;
use crate::{MoveOrder, SearchTree};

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
    /// Iterative deepening, which is IDA* with h = 0.
    Ids,
    Bidirectional,
    HillClimbing,
    Annealing {
        seed: u64,
    },
}

impl Strategy {
    /// Whether it deepens iteratively, and so cannot end on a board that has no solution.
    pub fn is_deepening(self) -> bool {
        matches!(self, Self::Ida | Self::Ids)
    }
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
    /// Whether the step that undoes the last one is generated too.
    pub undoes_steps: bool,
    /// The most nodes to record of the search tree, which is 0 if nobody wants it.
    pub most_recorded: usize,
}

impl From<Strategy> for Recipe {
    fn from(strategy: Strategy) -> Self {
        let goal_test = match strategy {
            Strategy::Astar | Strategy::Dijkstra => GoalTest::Removed,
            _ => GoalTest::Generated,
        };
        let (weight, ties) = (Weight::ONE, Ties::Newest);
        Self {
            strategy,
            weight,
            goal_test,
            ties,
            order: None,
            undoes_steps: false,
            most_recorded: 0,
        }
    }
}

impl Recipe {
    /// Whether the algorithm has a priority queue, in which nodes can tie.
    pub fn has_ties(&self) -> bool {
        matches!(self.strategy, Strategy::Astar | Strategy::Dijkstra | Strategy::Greedy)
    }

    /// The order in which to generate children. Where ties go to the newest node, the child that
    /// is to be visited first must be generated last.
    pub fn generation_order(&self) -> MoveOrder {
        match self.order {
            Some(order) if self.has_ties() && self.ties == Ties::Newest => order.reversed(),
            order => order.unwrap_or_default(),
        }
    }
}

/// One search that is about to run, on whatever domain.
pub(super) struct TextbookSearch<'a> {
    pub recipe: Recipe,
    /// Whether the domain's heuristic is known never to overestimate.
    pub is_admissible: bool,
    /// Where every generated node is recorded, if the caller asked for the search tree.
    pub record: Option<&'a RefCell<SearchTree>>,
    pub run: &'a Run<'a>,
}
