//! Greedy best-first search: always go on from the board with the least h.
//!
//! The moves already made do not count, so the answer comes quickly and is rarely short. No board
//! is queued twice. Among boards of equal h the newest goes first.

use super::packed::Packed;
use super::queue::Queue;
use super::tree::{START, Tree};
use crate::heuristic::Incremental;
use crate::{Limit, Moves};

pub(super) fn search(mut tree: Tree<impl Packed, impl Incremental>) -> Result<Moves, Limit> {
    let mut queue = Queue::new(tree.budget());
    queue.push(tree.h(START).into(), START)?;

    while let Some((h, node)) = queue.pop() {
        tree.visit(node, h);
        if tree.is_goal(node) {
            return Ok(tree.path_to(node));
        }
        for step in tree.expand(node)? {
            let child = tree.child(node, step);
            if child.best_known_g.is_none() {
                // A goal that is in sight goes next, even where every estimate is 0.
                let (h, child) = (child.h, tree.add(child));
                queue.push(h.into(), child)?;
                if tree.is_goal(child) {
                    break;
                }
            }
        }
    }
    Err(Limit::Work)
}
