//! Greedy best-first search: always go on from the state with the least h.
//!
//! The cost so far does not count, so the answer comes quickly and is rarely cheap. No state is
//! queued twice. Among states of equal h the newest goes first by default.

use super::domain::{Domain, SearchResult};
use super::node::START;
use super::queue::BucketQueue;
use super::strategy::{GoalTest, Recipe};
use super::tree::Tree;

pub(super) fn search<D: Domain>(mut tree: Tree<D>, recipe: &Recipe) -> SearchResult<D::Step> {
    let mut queue = BucketQueue::new(recipe.ties, tree.budget());
    queue.push(tree.h(START), START)?;

    while let Some((h, node)) = queue.pop() {
        tree.visit(node, h);
        if tree.is_goal(node) {
            return Ok(Some(tree.path_to(node)));
        }
        for step in tree.expand(node)? {
            let next = tree.successor(node, step);
            if next.best_known_g.is_some() {
                tree.drop_repeat(next);
                continue;
            }
            let (h, child) = (next.h, tree.add(next));
            if recipe.goal_test == GoalTest::Generated && tree.is_goal(child) {
                tree.visit(child, h);
                return Ok(Some(tree.path_to(child)));
            }
            queue.push(h, child)?;
        }
    }
    Ok(None)
}
