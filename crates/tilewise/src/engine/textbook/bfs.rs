//! Breadth-first search (Moore 1959): all states one step away, then two, and so on.
//!
//! It takes any domain. The first path found to a state has the fewest steps. So, unlike A*, it can
//! stop as soon as it sees a goal. Its answer is cheapest only where all steps cost the same.
//!
//! Nodes are numbered in the order of their creation, so the tree is its own queue.
//!
//! A *domain* is a state space, given by the `Domain` trait.

use super::domain::{Domain, SearchResult};
use super::node::START;
use super::recipe::GoalTest;
use super::tree::Tree;

/// The start must not be a goal.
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
                let Some(child) = tree.add_if_new(node, step) else { continue };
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
