//! A*: always go on from the board with the least f = g + h.
//!
//! g is the number of moves made from the start, and h estimates the moves left.
//!
//! **Why the answer is shortest**, if h never overestimates. At every moment, some board on a
//! shortest solution waits in the queue, reached by a shortest way. Its f is at most the length of
//! that solution. The queue gives up the least f first, so no f that leaves it is larger than the
//! shortest length. And when the goal leaves it, f is the length of the way that was found.
//!
//! Two details carry that argument. A board is queued again when a shorter way to it appears. And
//! the search ends when the goal is *taken from* the queue, not when it is first seen.
//!
//! Among boards of equal f the newest goes first, which favours those close to the goal.

use super::Weight;
use super::packed::Packed;
use super::queue::Queue;
use super::tree::{START, Tree};
use crate::heuristic::Incremental;
use crate::{Limit, Moves};

/// With a weight W above 1, f = g + W × h, and the answer is at most W times the shortest.
pub(super) fn search(
    mut tree: Tree<impl Packed, impl Incremental>,
    weight: Weight,
) -> Result<Moves, Limit> {
    let result = find_goal(&mut tree, weight);
    // A weighted f is no lower bound, but the least g + h among the waiting boards still is.
    if weight != Weight::ONE {
        tree.prove(tree.least_waiting_total());
    }
    result
}

fn find_goal(
    tree: &mut Tree<impl Packed, impl Incremental>,
    weight: Weight,
) -> Result<Moves, Limit> {
    let mut queue = Queue::new(tree.budget());
    queue.push(weight.priority(0, tree.h(START)), START)?;

    while let Some((f, node)) = queue.pop() {
        if !tree.is_waiting(node) {
            continue; // A shorter way to this board was queued after this one.
        }
        tree.visit(node, f);
        if weight == Weight::ONE {
            tree.prove(f);
        }
        if tree.is_goal(node) {
            return Ok(tree.path_to(node));
        }
        for step in tree.expand(node)? {
            let child = tree.child(node, step);
            if child.best_known_g.is_none_or(|known| child.g < known) {
                let f = weight.priority(child.g, child.h);
                queue.push(f, tree.add(child))?;
            }
        }
    }
    // Only an unsolvable board empties the queue, and the solver has ruled that out.
    Err(Limit::Work)
}
