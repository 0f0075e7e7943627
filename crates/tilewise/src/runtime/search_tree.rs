//! The record of a textbook search: every node that it generated. `io::search_tree` writes it out.

use crate::model::board::Names;
use crate::{Board, Move, MoveOrder, Moves};

/// A search as textbooks draw it, with the children that were never expanded and the repeats.
///
/// [`Options::tree`](crate::Options::tree) asks for it. It has a root for each iteration of `Ida`
/// and `Ids`, and for `Bidirectional` a second one, which is the goal.
///
/// ```
/// use tilewise::{Method, Options, Solver};
///
/// let mut options = Options::default();
/// (options.method, options.tree) = (Method::Astar, true);
/// let report = Solver::new().solve(&"1 2 3/0 4 6/7 5 8".parse()?, &options)?;
/// let tree = report.tree.expect("it was asked for");
/// assert_eq!(tree.nodes(), 1 + report.generated);
/// assert!(tree.svg().to_string().starts_with("<svg"));
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, derive_more::PartialEq)]
pub struct SearchTree {
    /// The start and the goal.
    pub(crate) ends: Box<[Board; 2]>,
    /// The order in which a picture shows a node's children, from left to right.
    pub(crate) order: MoveOrder,
    /// How a picture writes the tiles.
    pub(crate) names: Names,
    /// The W of f = g + W × h.
    pub(crate) weight: f64,
    /// The recorded nodes, in the order in which they were generated.
    pub(crate) nodes: Vec<TreeNode>,
    /// The most that are recorded. It follows the machine's free memory, so equal trees may differ in it.
    #[partial_eq(skip)]
    capacity: usize,
    /// All generated nodes, including those that were not recorded.
    pub(crate) count: usize,
    expansions: u32,
    /// The first expansions: the node of each, and how many nodes were generated before it. Simulated
    /// annealing may expand one node many times.
    pub(crate) turns: Vec<(usize, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TreeNode {
    pub origin: Origin,
    pub g: u32,
    pub h: f64,
    pub f: f64,
    /// Its exact priority in an open list, where the least goes first.
    pub priority: u64,
    /// When it was first expanded, counted from 1.
    pub turn: Option<u32>,
    /// The best earlier node of the same state, which this one repeats or supersedes.
    pub known: Option<u32>,
    /// Whether a search that has no open list went on to this child.
    pub is_taken: bool,
    pub is_on_solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// The start, with the bound of its iteration if the search deepens iteratively.
    Start(Option<u64>),
    /// The root of the backward half of a bidirectional search.
    Goal,
    /// A *repeat* was dropped, because a path at least as cheap to its state was already known.
    Child { parent: usize, step: Move, is_repeat: bool },
}

impl TreeNode {
    pub fn new(origin: Origin, g: u32, h: f64, f: f64) -> Self {
        let (priority, turn, known, is_taken, is_on_solution) = Default::default();
        Self { origin, g, h, f, priority, turn, known, is_taken, is_on_solution }
    }

    pub fn parent(&self) -> Option<(usize, Move)> {
        let Origin::Child { parent, step, .. } = self.origin else { return None };
        Some((parent, step))
    }

    pub fn is_repeat(&self) -> bool {
        matches!(self.origin, Origin::Child { is_repeat: true, .. })
    }
}

impl SearchTree {
    /// The most nodes that are recorded.
    pub const MOST_NODES: usize = 1_000_000;

    /// The most nodes in a picture.
    pub const MOST_DRAWN: usize = 1000;

    /// The most cells of a board whose search is recorded.
    pub const MOST_CELLS: usize = 100;

    /// The most expansions whose order is recorded in full.
    pub(crate) const MOST_TURNS: usize = 10_000;

    /// What a recorded node takes, with the room to grow its list and to mark a solution.
    pub(crate) const NODE_BYTES: u64 = size_of::<TreeNode>() as u64 + 24;

    /// How many nodes it has, the roots too.
    pub fn nodes(&self) -> u64 {
        self.count as u64
    }

    /// How many of them are recorded: the first million, or as many as fit in half the memory limit.
    pub fn recorded(&self) -> usize {
        self.nodes.len()
    }

    /// How many nodes to record of a search that has this much `memory`: at least a full picture.
    pub(crate) fn capacity(memory: u64) -> usize {
        (memory / 2 / Self::NODE_BYTES).clamp(Self::MOST_DRAWN as u64, Self::MOST_NODES as u64)
            as usize
    }

    pub(crate) fn new(ends: [Board; 2], order: MoveOrder, capacity: usize) -> Self {
        let (ends, (names, nodes, count, expansions, turns)) = (ends.into(), Default::default());
        Self { ends, order, names, weight: 1.0, nodes, capacity, count, expansions, turns }
    }

    /// Counts the node, records it if there is room, and returns its number.
    pub(crate) fn add(&mut self, node: TreeNode) -> usize {
        if self.count < self.capacity {
            if self.nodes.len() == self.nodes.capacity() {
                self.nodes.reserve_exact(self.count.max(16).min(self.capacity - self.count));
            }
            self.nodes.push(node);
        }
        self.count = self.count.saturating_add(1);
        self.count - 1
    }

    pub(crate) fn expand(&mut self, id: usize) {
        // One more is kept, to show where the children of the last one end.
        if self.turns.len() <= Self::MOST_TURNS {
            self.turns.push((id, self.count));
        }
        if let Some(node) = self.nodes.get_mut(id).filter(|node| node.turn.is_none()) {
            self.expansions += 1;
            node.turn = Some(self.expansions);
        }
    }

    /// Marks the path of a solution down from the last start, and from the goal if that is a root.
    pub(crate) fn mark(&mut self, moves: &Moves) {
        // The first node is a root, so 0 stands for no child.
        let mut children = vec![[0u32; 4]; self.nodes.len()];
        let mut roots = [None; 2];
        for (id, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.is_repeat()) {
            match node.origin {
                Origin::Start(_) => roots[0] = Some(id),
                Origin::Goal => roots[1] = Some(id),
                Origin::Child { parent, step, .. } => children[parent][step as usize] = id as u32,
            }
        }
        for (mut next, way) in roots.into_iter().zip([moves, &moves.reversed()]) {
            let mut steps = way.iter();
            while let Some(id) = next {
                self.nodes[id].is_on_solution = true;
                let child = steps.next().map(|step| children[id][step as usize] as usize);
                next = child.filter(|&child| child > 0);
            }
        }
    }
}
