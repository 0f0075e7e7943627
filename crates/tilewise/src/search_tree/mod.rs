//! The record of a textbook search: every child that it generated.

mod svg;
mod text;

use std::fmt;

use crate::{Board, Move, MoveOrder};

/// The most nodes that are recorded.
pub const MOST_NODES: usize = 1_000_000;

/// The most of them in a picture.
pub const MOST_DRAWN: usize = 1000;

/// The most cells of a board whose search is recorded.
pub const MOST_TREE_CELLS: usize = 100;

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
#[derive(Clone, Debug, PartialEq)]
pub struct SearchTree {
    /// The start and the goal.
    ends: Box<[Board; 2]>,
    /// Of a node's children, from left to right.
    order: MoveOrder,
    /// In the order in which they were generated.
    nodes: Vec<TreeNode>,
    /// With those that were not recorded.
    count: usize,
    expansions: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct TreeNode {
    pub origin: Origin,
    pub g: u32,
    pub h: u32,
    pub f: u64,
    /// Its state was known by a way as good, so it was dropped.
    pub is_repeat: bool,
    /// When it was first expanded, counted from 1.
    turn: Option<u32>,
    is_on_solution: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Origin {
    /// With the bound of its iteration, if the search has those.
    Start(Option<u64>),
    Goal,
    Child(usize, Move),
}

impl TreeNode {
    pub fn new(origin: Origin, g: u32, h: u32, f: u64) -> Self {
        Self { origin, g, h, f, is_repeat: false, turn: None, is_on_solution: false }
    }

    fn parent(&self) -> Option<(usize, Move)> {
        if let Origin::Child(parent, step) = self.origin { Some((parent, step)) } else { None }
    }
}

impl SearchTree {
    /// How many nodes it has, the roots too. Only the first million are recorded.
    pub fn nodes(&self) -> u64 {
        self.count as u64
    }

    /// A picture of the first thousand nodes.
    pub fn svg(&self) -> impl fmt::Display {
        fmt::from_fn(|out| svg::write(self, out))
    }

    /// The first thousand nodes, for Graphviz.
    pub fn dot(&self) -> impl fmt::Display {
        fmt::from_fn(|out| text::dot(self, out))
    }

    /// A JSON object on a line for each node.
    pub fn json_lines(&self) -> impl fmt::Display {
        fmt::from_fn(|out| text::json_lines(self, out))
    }

    pub(crate) fn new(start: Board, goal: Board, order: MoveOrder) -> Self {
        Self { ends: [start, goal].into(), order, nodes: Vec::new(), count: 0, expansions: 0 }
    }

    /// Gives the node's number.
    pub(crate) fn add(&mut self, node: TreeNode) -> usize {
        if self.count < MOST_NODES {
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
        let mut children = vec![[None; 4]; self.nodes.len()];
        let mut roots = [None; 2];
        for (id, node) in self.nodes.iter().enumerate().filter(|(_, node)| !node.is_repeat) {
            match node.origin {
                Origin::Start(_) => roots[0] = Some(id),
                Origin::Goal => roots[1] = Some(id),
                Origin::Child(parent, step) => children[parent][step as usize] = Some(id),
            }
        }
        let back = Vec::from_iter(moves.iter().rev().map(|step| step.opposite()));
        for (mut next, way) in roots.into_iter().zip([moves, &back]) {
            let mut steps = way.iter();
            while let Some(id) = next {
                self.nodes[id].is_on_solution = true;
                next = steps.next().and_then(|&step| children[id][step as usize]);
            }
        }
    }

    /// The first nodes, with their boards.
    fn first(&self, most: usize) -> impl Iterator<Item = (usize, &TreeNode, Board)> {
        let (size, mut tiles) = (self.ends[0].size(), Vec::<u8>::new());
        self.nodes.iter().take(most).enumerate().map(move |(id, node)| {
            let board = match node.origin {
                Origin::Start(_) => self.ends[0].clone(),
                Origin::Goal => self.ends[1].clone(),
                Origin::Child(parent, step) => {
                    let before = tiles[parent * size.cells()..][..size.cells()].iter();
                    let mut board =
                        Board::from_permutation(size, before.map(|&it| it.into()).collect());
                    _ = board.slide(step);
                    board
                }
            };
            tiles.extend(board.tiles().iter().map(|&tile| tile as u8));
            (id, node, board)
        })
    }
}
