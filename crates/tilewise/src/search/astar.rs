//! A*: always go on from the state with the least f = g + h.
//!
//! g is the cost of the way from the start, and h estimates the cost that is left. With h = 0 this
//! is Dijkstra's algorithm.
//!
//! **Why the answer is cheapest**, if h never overestimates. At every moment, some state on a
//! cheapest solution waits in the queue, reached by a cheapest way. Its f is at most the cost of
//! that solution. The queue gives up the least f first, so no f that leaves it is larger than the
//! least cost. And when a goal leaves it, f is the cost of the way that was found.
//!
//! Two details carry that argument. A state is queued again when a cheaper way to it appears. And
//! the search ends when a goal is *taken from* the queue, not when it is first seen.
//!
//! Among states of equal f the newest goes first, which favours those close to a goal.

use super::domain::{Answer, Domain};
use super::node::START;
use super::queue::Queue;
use super::tree::Tree;
use super::weight::Weight;

/// With a weight W above 1, f = g + W × h, and the answer costs at most W times the least.
pub(super) fn search<D: Domain>(mut tree: Tree<D>, weight: Weight) -> Answer<D::Step> {
    let answer = find_goal(&mut tree, weight);
    // A weighted f is no lower bound, but the least g + h among the waiting nodes still is.
    if weight != Weight::ONE {
        tree.prove(tree.least_waiting_total());
    }
    answer
}

fn find_goal<D: Domain>(tree: &mut Tree<D>, weight: Weight) -> Answer<D::Step> {
    let mut queue = Queue::new(tree.budget());
    queue.push(weight.priority(0, tree.h(START)), START)?;

    while let Some((f, node)) = queue.pop() {
        if !tree.is_waiting(node) {
            continue; // A cheaper way to this state was queued after this one.
        }
        tree.visit(node, f);
        if weight == Weight::ONE {
            tree.prove(f);
        }
        if tree.is_goal(node) {
            return Ok(Some(tree.path_to(node)));
        }
        for step in tree.expand(node)? {
            let next = tree.successor(node, step);
            if next.best_known_g.is_none_or(|known| next.g < known) {
                let f = weight.priority(next.g, next.h);
                queue.push(f, tree.add(next))?;
            }
        }
    }
    Ok(None)
}
