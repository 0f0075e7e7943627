//! Greedy best-first search (Doran and Michie 1966): always expand the state with the least h.
//!
//! It takes any domain. No state is queued twice, so it finds a solution if there is one and memory
//! lasts. The cost so far does not count, so the answer comes quickly and has no bound on its cost.
//! Among states of equal h the newest goes first by default, so with h = 0 this is depth-first search.
//!
//! A *domain* is a state space, given by the `Domain` trait.

use super::domain::{Domain, SearchResult};
use super::node::START;
use super::queue::BucketQueue;
use super::recipe::{GoalTest, Recipe};
use super::tree::Tree;

pub(super) fn search<D: Domain>(mut tree: Tree<D>, recipe: &Recipe) -> SearchResult<D::Step> {
    let mut queue = BucketQueue::new(recipe.ties, tree.space.budget);
    queue.push(tree.h(START), START)?;

    while let Some((h, node)) = queue.pop() {
        tree.visit(node, h);
        if tree.is_goal(node) {
            return Ok(Some(tree.path_to(node)));
        }
        for step in tree.expand(node)? {
            let Some(child) = tree.add_if_new(node, step) else { continue };
            let h = tree.h(child);
            if recipe.goal_test == GoalTest::Generated && tree.is_goal(child) {
                tree.visit(child, h);
                return Ok(Some(tree.path_to(child)));
            }
            queue.push(h, child)?;
        }
    }
    Ok(None)
}
