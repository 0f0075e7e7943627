//! Greedy best-first search: always go on from the state with the least h.
//!
//! The cost so far does not count, so the answer comes quickly and is rarely cheap. No state is
//! queued twice. Among states of equal h the newest goes first.

use super::domain::{Answer, Domain};
use super::node::START;
use super::queue::Queue;
use super::tree::Tree;

pub(super) fn search<D: Domain>(mut tree: Tree<D>) -> Answer<D::Step> {
    let mut queue = Queue::new(tree.budget());
    queue.push(tree.h(START).into(), START)?;

    while let Some((h, node)) = queue.pop() {
        tree.visit(node, h);
        if tree.is_goal(node) {
            return Ok(Some(tree.path_to(node)));
        }
        for step in tree.expand(node)? {
            let next = tree.successor(node, step);
            if next.best_known_g.is_none() {
                // A goal that is in sight goes next, even where every estimate is 0.
                let (h, child) = (next.h, tree.add(next));
                queue.push(h.into(), child)?;
                if tree.is_goal(child) {
                    break;
                }
            }
        }
    }
    Ok(None)
}
