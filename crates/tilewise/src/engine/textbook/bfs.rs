//! Breadth-first search: all states one step away, then two, and so on.
//!
//! The first way found to any state has the fewest steps. So, unlike A*, it can stop as soon as it
//! sees a goal. Its answer is cheapest only where all steps cost the same.
//!
//! Nodes are numbered in the order of their creation, so the tree is its own queue.

use super::domain::{Domain, SearchResult};
use super::node::START;
use super::strategy::GoalTest;
use super::tree::Tree;

/// From a start that is no goal.
pub(super) fn search<D: Domain>(mut tree: Tree<D>, goal_test: GoalTest) -> SearchResult<D::Step> {
    let (mut layer, mut depth) = (START..tree.len(), 0);
    while !layer.is_empty() {
        // No goal is among the states that were tested, and each step costs at least 1.
        tree.prove(depth + u64::from(goal_test == GoalTest::Generated));
        for node in layer.clone() {
            tree.visit(node, depth);
            if goal_test == GoalTest::Removed && tree.is_goal(node) {
                return Ok(Some(tree.path_to(node)));
            }
            for step in tree.expand(node)? {
                let next = tree.successor(node, step);
                if next.best_known_g.is_some() {
                    tree.drop_repeat(next);
                    continue;
                }
                let child = tree.add(next);
                if goal_test == GoalTest::Generated && tree.is_goal(child) {
                    tree.visit(child, depth + 1);
                    return Ok(Some(tree.path_to(child)));
                }
            }
        }
        (layer, depth) = (layer.end..tree.len(), depth + 1);
    }
    Ok(None)
}
