//! The record of a textbook search: every child that it generated.

use crate::{Board, Move, MoveOrder};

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
#[derive(Clone, Debug)]
pub struct SearchTree {
    /// The start and the goal.
    pub(crate) ends: Box<[Board; 2]>,
    /// Of a node's children, from left to right.
    pub(crate) order: MoveOrder,
    /// In the order in which they were generated.
    pub(crate) nodes: Vec<TreeNode>,
    /// The most that are recorded.
    capacity: usize,
    /// With those that were not recorded.
    pub(crate) count: usize,
    expansions: u32,
}

impl PartialEq for SearchTree {
    /// The capacity follows the machine's free memory, and plays no part.
    fn eq(&self, other: &Self) -> bool {
        let Self { ends, order, nodes, count, .. } = self;
        (ends, order, nodes, count) == (&other.ends, &other.order, &other.nodes, &other.count)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TreeNode {
    pub origin: Origin,
    pub g: u32,
    pub h: f64,
    pub f: f64,
    /// Its state was known by a way as good, so it was dropped.
    pub is_repeat: bool,
    /// When it was first expanded, counted from 1.
    pub turn: Option<u32>,
    pub is_on_solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// With the bound of its iteration, if the search has those.
    Start(Option<u64>),
    Goal,
    Child(usize, Move),
}

impl TreeNode {
    pub fn new(origin: Origin, g: u32, h: f64, f: f64) -> Self {
        Self { origin, g, h, f, is_repeat: false, turn: None, is_on_solution: false }
    }

    pub fn parent(&self) -> Option<(usize, Move)> {
        if let Origin::Child(parent, step) = self.origin { Some((parent, step)) } else { None }
    }
}

impl SearchTree {
    /// The most nodes that are recorded.
    pub const MOST_NODES: usize = 1_000_000;

    /// The most nodes in a picture.
    pub const MOST_DRAWN: usize = 1000;

    /// The most cells of a board whose search is recorded.
    pub const MOST_CELLS: usize = 100;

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

    /// The nodes to record of a search that has so much `memory`. A picture always has its own.
    pub(crate) fn capacity(memory: u64) -> usize {
        (memory / 2 / Self::NODE_BYTES).clamp(Self::MOST_DRAWN as u64, Self::MOST_NODES as u64)
            as usize
    }

    pub(crate) fn new(ends: [Board; 2], order: MoveOrder, capacity: usize) -> Self {
        Self { ends: ends.into(), order, nodes: Vec::new(), capacity, count: 0, expansions: 0 }
    }

    /// Gives the node's number.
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
        if let Some(node) = self.nodes.get_mut(id).filter(|node| node.turn.is_none()) {
            self.expansions += 1;
            node.turn = Some(self.expansions);
        }
    }

    /// Marks the way of a solution down from the last start, and from the goal if that is a root.
    pub(crate) fn mark(&mut self, moves: &[Move]) {
        // The first node is a root, so 0 stands for no child.
        let mut children = vec![[0u32; 4]; self.nodes.len()];
        let mut roots = [None; 2];
        for (id, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.is_repeat) {
            match node.origin {
                Origin::Start(_) => roots[0] = Some(id),
                Origin::Goal => roots[1] = Some(id),
                Origin::Child(parent, step) => children[parent][step as usize] = id as u32,
            }
        }
        let back = Vec::from_iter(moves.iter().rev().map(|step| step.opposite()));
        for (mut next, way) in roots.into_iter().zip([moves, &back]) {
            let mut steps = way.iter();
            while let Some(id) = next {
                self.nodes[id].is_on_solution = true;
                let child = steps.next().map(|&step| children[id][step as usize] as usize);
                next = child.filter(|&child| child > 0);
            }
        }
    }
}
