//! Writes the record of a textbook search as a picture, for Graphviz, or as JSON lines.

mod layout;
mod svg;
mod text;
mod trace;

pub use trace::Trace;

use std::fmt;

use crate::runtime::{Origin, TreeNode};
use crate::{Board, SearchTree};

/// A node's costs as a sum: `2+3=5`, or with a weight `2+1.5×3=6`.
pub(crate) fn sum(g: usize, h: f64, f: f64, weight: f64) -> String {
    if weight == 1.0 { format!("{g}+{h}={f}") } else { format!("{g}+{weight}×{h}={f}") }
}

impl SearchTree {
    /// A picture of the first thousand nodes, in parts that fit printed pages.
    pub fn svg(&self) -> impl fmt::Display {
        fmt::from_fn(|out| svg::write(self, out))
    }

    /// The first thousand nodes, for Graphviz.
    pub fn dot(&self) -> impl fmt::Display {
        fmt::from_fn(|out| text::dot(self, "tree", out))
    }

    /// A JSON object on a line for each node.
    pub fn json_lines(&self) -> impl fmt::Display {
        fmt::from_fn(|out| text::json_lines(self, out))
    }

    /// The first nodes, with their boards. One board walks through the tree from each to the next.
    pub(crate) fn first(&self, most: usize) -> impl Iterator<Item = (usize, &TreeNode, Board)> {
        let (mut board, mut way_down) = (self.ends[0].clone(), Vec::new());
        self.nodes.iter().take(most).enumerate().map(move |(id, node)| {
            // A parent comes before its children, so the later of two nodes is the one to climb from.
            let (mut from, mut to) = (id.checked_sub(1), id);
            while from != Some(to) {
                match (from.filter(|&from| from > to), self.nodes[to].origin) {
                    (Some(later), _) => {
                        let parent = self.nodes[later].parent();
                        parent.iter().for_each(|(_, step)| _ = board.slide(step.opposite()));
                        from = parent.map(|(parent, _)| parent);
                    }
                    (None, Origin::Child { parent, step, .. }) => {
                        way_down.push(step);
                        to = parent;
                    }
                    (None, root) => {
                        board.clone_from(&self.ends[usize::from(root == Origin::Goal)]);
                        from = Some(to);
                    }
                }
            }
            way_down.drain(..).rev().for_each(|step| _ = board.slide(step));
            (id, node, board.clone())
        })
    }
}
