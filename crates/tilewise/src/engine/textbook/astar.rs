//! A* (Hart, Nilsson and Raphael 1968): always expand the state with the least f = g + h.
//!
//! It takes any domain. g is the cost of the path from the start, and h estimates the cost that is
//! left. With h = 0 this is Dijkstra's algorithm.
//!
//! **Why the answer is cheapest**, if h never overestimates. At every moment, some state on a
//! cheapest solution waits in the queue, reached by a cheapest path. Its f is at most the cost of
//! that solution. The queue gives up the least f first, so no f that leaves it is larger than the
//! least cost. And when a goal leaves it, f is the cost of the path that was found.
//!
//! Two details carry that argument. A state is queued again when a cheaper path to it appears. And
//! the search ends when a goal is *taken from* the queue, not when it is first seen. Some courses
//! test children as they are generated all the same; then nothing is proven, unless h = 0.
//!
//! Among states of equal f the newest goes first by default, which favours those close to a goal.
//!
//! A *domain* is a state space, given by the `Domain` trait.

use super::domain::{Domain, SearchResult};
use super::node::START;
use super::queue::BucketQueue;
use super::recipe::{GoalTest, Recipe, Strategy};
use super::tree::Tree;
use super::weight::Weight;

/// With a weight W above 1 it is weighted A*: f = g + W × h, and the answer costs at most
/// W times the least.
pub(super) fn search<D: Domain>(mut tree: Tree<D>, recipe: &Recipe) -> SearchResult<D::Step> {
    let answer = find_goal(&mut tree, recipe);
    // A weighted f is no lower bound, but the least g + h among the waiting nodes still is.
    if recipe.weight != Weight::ONE && recipe.goal_test == GoalTest::Removed {
        tree.prove(tree.least_waiting_total());
    }
    answer
}

fn find_goal<D: Domain>(tree: &mut Tree<D>, recipe: &Recipe) -> SearchResult<D::Step> {
    let &Recipe { strategy, weight, goal_test, ties, .. } = recipe;
    let mut queue = BucketQueue::new(ties, tree.space.budget);
    queue.push(weight.priority(0, tree.h(START)), START)?;

    while let Some((f, node)) = queue.pop() {
        if !tree.is_waiting(node) {
            continue; // A cheaper path to this state was queued after this one.
        }
        tree.visit(node, f);
        match goal_test {
            GoalTest::Removed if weight == Weight::ONE => tree.prove(f),
            // No goal has been seen, so one is at least a step further than this node.
            GoalTest::Generated if strategy == Strategy::Dijkstra => tree.prove(f + 1),
            _ => {}
        }
        if tree.is_goal(node) {
            return Ok(Some(tree.path_to(node)));
        }
        for step in tree.expand(node)? {
            let next = tree.successor(node, step);
            if next.best_known_g.is_some_and(|known| known <= next.g) {
                tree.drop_repeat(next);
                continue;
            }
            let (f, child) = (weight.priority(next.g, next.h), tree.add(next));
            if goal_test == GoalTest::Generated && tree.is_goal(child) {
                tree.visit(child, f);
                return Ok(Some(tree.path_to(child)));
            }
            queue.push(f, child)?;
        }
    }
    Ok(None)
}
