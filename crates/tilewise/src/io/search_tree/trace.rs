//! The trace of a search: the part of its tree that left the queue, in the order in which it did.

use std::fmt::{self, Display};

use super::text;
use crate::model::board::Names;
use crate::runtime::{Origin, TreeNode};
use crate::{Arrangement, Expansion, MoveOrder, Moves, SearchTree};

/// Makes a [`SearchTree`] of the first thousand expansions that an observer is told.
#[derive(Default)]
pub struct Trace {
    tree: Option<SearchTree>,
    /// The search's own id for each node of the tree.
    ids: Vec<u64>,
    names: Names,
}

impl Trace {
    /// An empty trace, whose boards name their tiles as `start` does.
    pub fn new(start: &Arrangement) -> Self {
        Self { names: start.names(), ..Self::default() }
    }

    /// Adds the next expansion. The first is that of the start.
    pub fn add(&mut self, expansion: &Expansion) {
        let ends = || [expansion.board.clone(), expansion.board.clone()];
        let new = || SearchTree::new(ends(), MoveOrder::default(), SearchTree::MOST_DRAWN);
        let index = |parent| self.ids.iter().rposition(|&id| id == parent).unwrap_or(0);
        let tree = self.tree.get_or_insert_with(new);
        let added = tree.add(node(expansion, index));
        tree.expand(added);
        self.ids.push(expansion.id);
    }

    /// The tree for Graphviz, with the `solution` shaded as far as it is in the tree.
    pub fn dot(self, solution: Option<&Moves>) -> String {
        let Some(mut tree) = self.tree else { return "digraph search {\n}\n".into() };
        tree.names = self.names;
        solution.into_iter().for_each(|moves| tree.mark(moves));
        fmt::from_fn(|out| text::dot(&tree, "search", out)).to_string()
    }

    /// One expansion as a line of JSON. A line needs no other, so a long trace takes no memory.
    pub fn json_line(&self, expansion: &Expansion) -> impl Display + use<> {
        let board = Arrangement::from(expansion.board.clone()).named(self.names);
        let (id, node) = (expansion.id as usize, node(expansion, |parent| parent as usize));
        fmt::from_fn(move |out| writeln!(out, "{{{}}}", text::json_fields(id, &node, &board)))
    }
}

/// The node of an expansion, where `number` turns the id of its parent into that parent's number.
fn node(&Expansion { parent, g, h, f, .. }: &Expansion, number: impl Fn(u64) -> usize) -> TreeNode {
    let child = |(id, step)| Origin::Child { parent: number(id), step, is_repeat: false };
    TreeNode::new(parent.map_or(Origin::Start(None), child), g as u32, h as f64, f as f64)
}
