//! Breadth-first search: all boards one move away, then two, and so on.
//!
//! The first way found to any board is a shortest one. So, unlike A*, it can stop as soon as it
//! sees the goal. Nodes are numbered in the order of their creation, so the tree is its own queue.

use super::packed::Packed;
use super::tree::{START, Tree};
use crate::heuristic::Incremental;
use crate::{Limit, Moves};

pub(super) fn search(mut tree: Tree<impl Packed, impl Incremental>) -> Result<Moves, Limit> {
    let (mut next, mut newest) = (START, START);
    while !tree.is_goal(newest) {
        let g = u64::from(tree.g(next));
        tree.visit(next, g);
        // Every board within g moves has been seen, and none is the goal.
        tree.prove(g + 1);
        for step in tree.expand(next)? {
            let child = tree.child(next, step);
            if child.best_known_g.is_none() {
                newest = tree.add(child);
                if tree.is_goal(newest) {
                    break;
                }
            }
        }
        next += 1;
    }
    tree.visit(newest, tree.g(newest).into());
    Ok(tree.path_to(newest))
}
