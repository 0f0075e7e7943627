//! The steps of a search as data.

use std::ops::Range;

use crate::model::board::Names;
use crate::{Arrangement, Board, Method, Move, SearchTree, Ties};

/// The expansions of a textbook search, and how it ended.
///
/// [`Options::steps`](crate::Options::steps) asks for it. A node is known by its index in `nodes`,
/// which is also its `id` in a [`SearchTree`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SearchSteps {
    /// The method and its heuristic, in words.
    pub title: String,
    /// The choices on which textbooks differ, as sentences.
    pub conventions: String,
    /// The roots and the children of `steps`, in the order in which they were generated.
    pub nodes: Vec<StepNode>,
    /// The first expansions: up to [`SearchSteps::MOST`], and fewer under a small memory limit.
    pub steps: Vec<SearchStep>,
    /// How many expansions came after those.
    pub omitted: u64,
    /// The node that ended the search, unless it was omitted: the goal, or the node at which the
    /// two sides of a bidirectional search met.
    pub goal: Option<usize>,
    /// Why the search stopped, and what that proves, as sentences.
    pub ending: String,
    /// The moves, whether they are proven shortest, and the counts of nodes, as sentences.
    pub answer: String,
    pub(super) method: Method,
    pub(super) ties: Ties,
    pub(super) weight: f64,
    /// The start and the goal.
    pub(super) ends: [Board; 2],
    pub(super) names: Names,
    /// The tiles of the nodes, end to end.
    pub(super) tiles: Vec<u8>,
}

/// One path from the start to one board.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct StepNode {
    /// The node that it came from, and the way that the blank went. A root has none.
    pub parent: Option<(usize, Move)>,
    /// 1 in the half of a bidirectional search that grows from the goal, and otherwise 0.
    pub side: usize,
    /// The moves from its root.
    pub g: usize,
    /// The heuristic's estimate, or 0 for a method that has none.
    pub h: f64,
    /// g + h, or with a weight g + W × h.
    pub f: f64,
    /// What the search did with it when it was generated.
    pub fate: Fate,
    /// Whether the answer passes through it.
    pub is_on_solution: bool,
}

/// What a search does with a node that it has just generated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Fate {
    /// It is the start, or the goal from which a bidirectional search also grows.
    Root,
    /// Its board is new, and it joins the open list.
    Queued {
        /// The nodes that stand before it in the open list at that moment.
        place: usize,
    },
    /// It is a shorter way to a known board. The known node leaves its list, and then this one
    /// joins the open list.
    Replaces {
        /// The earlier node of the same board.
        known: usize,
        /// Whether that had been expanded, so that the board is now reopened.
        is_closed: bool,
        /// As for `Queued`.
        place: usize,
    },
    /// Its board is known, and it is dropped.
    Repeats {
        /// The earlier node of the same board.
        known: usize,
        /// Whether that had been expanded.
        is_closed: bool,
    },
    /// A search that has no open list goes on from it.
    Taken,
    /// Such a search does not: it is cut off at the bound, or a local search rejects it.
    Rejected,
    /// It is the goal, and the search ends at once.
    Goal,
    /// The other side of a bidirectional search has the same board, and the search ends at once.
    Meets {
        /// That side's node.
        known: usize,
    },
}

/// One expansion, and all that is generated before the next.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SearchStep {
    /// The node that is expanded.
    pub node: usize,
    /// Why it is this node's turn.
    pub precedence: Precedence,
    /// For iterative deepening: the bound of the iteration.
    pub bound: Option<u64>,
    /// The new nodes. They are its children, but that iterative deepening makes one child at a
    /// time: there they end with the first that is taken, and may include children of its ancestors.
    pub generated: Range<usize>,
}

/// Why a node is the next to be expanded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Precedence {
    /// The search, or one of its iterations, begins with it.
    Start,
    /// It heads the open list.
    Head {
        /// How many other nodes of that list have the same priority.
        tied: usize,
    },
    /// The step before went on to it.
    Taken,
    /// Simulated annealing has rejected a child of it, and tries again.
    Again,
}

impl SearchSteps {
    /// The most expansions that are kept.
    pub const MOST: usize = SearchTree::MOST_TURNS;

    /// The most expansions in Markdown and in CSV.
    pub const MOST_WRITTEN: usize = 1000;

    /// The most expansions in HTML.
    pub const MOST_PRINTED: usize = 200;

    /// The board of a `node`, in the user's own names for the tiles. The index must be one of `nodes`.
    pub fn board(&self, node: usize) -> Arrangement {
        let tiles = self.tiles_of(node).iter().map(|&tile| tile.into());
        self.named(Board::from_permutation(self.ends[0].size(), tiles.collect()))
    }

    /// Whether the method has an open list. The others hold only the path to their current node.
    pub fn has_open_list(&self) -> bool {
        !matches!(self.method, Method::Ida | Method::Ids | Method::HillClimbing | Method::Annealing)
    }

    pub(super) fn named(&self, board: Board) -> Arrangement {
        Arrangement::from(board).named(self.names)
    }

    pub(super) fn tiles_of(&self, node: usize) -> &[u8] {
        let cells = self.ends[0].size().cells();
        &self.tiles[node * cells..][..cells]
    }
}
