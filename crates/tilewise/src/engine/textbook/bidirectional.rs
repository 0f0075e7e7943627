//! Bidirectional breadth-first search (Pohl 1971): from the start and from the goal, until they meet.
//!
//! It takes a domain that can be reversed, uses no heuristic, and finds a solution with the fewest
//! steps. The side with the smaller frontier grows by a whole layer. While the sides are a and b
//! steps deep and share no state, every solution has more than a + b steps. So the first state that
//! they share lies on a shortest one. Two trees of half the depth are far smaller than one of the whole.
//!
//! A *domain* is a state space, given by the `Domain` trait.

use super::bfs;
use super::domain::{Domain, SearchResult};
use super::node::{NodeId, START};
use super::recipe::GoalTest;
use super::space::Space;
use super::tree::Tree;
use crate::Limit;
use crate::runtime::Origin;

/// The start must not be a goal. A domain that cannot be reversed is searched forwards only.
pub(super) fn search<D: Domain>(forward: &mut Space<D>) -> SearchResult<D::Step> {
    let Some((reversed, inverse)) = forward.domain.reversed() else {
        return bfs::search(Tree::new(forward)?, GoalTest::Generated);
    };
    let mut backward = Space::new(reversed, forward.search, forward.budget);
    let mut trees = [Tree::new(forward)?, Tree::from_root(&mut backward, Origin::Goal)?];
    let meeting = meet(&mut trees);
    let [forward, backward] = trees;
    backward.space.report();
    forward.space.run.held(u64::from(forward.len()) + u64::from(backward.len()), 0);
    Ok(meeting?.map(|[there, back]| {
        let rest = backward.path_to(back).into_iter().rev().map(inverse);
        forward.path_to(there).into_iter().chain(rest).collect()
    }))
}

/// Grows the two trees until they share a state, and returns its node in each.
fn meet<D: Domain>(trees: &mut [Tree<D>; 2]) -> Result<Option<[NodeId; 2]>, Limit> {
    let mut layers = [START..trees[0].len(), START..trees[1].len()];
    for depths in 0.. {
        trees[0].prove(depths + 1);
        let side = usize::from(layers[1].len() < layers[0].len());
        if layers[side].is_empty() {
            break;
        }
        trees[1 - side].space.pause();
        for node in layers[side].clone() {
            for step in trees[side].expand(node)? {
                let Some(child) = trees[side].add_if_new(node, step) else { continue };
                if let Some(other) = trees[1 - side].find(trees[side].key(child)) {
                    return Ok(Some(if side == 0 { [child, other] } else { [other, child] }));
                }
            }
        }
        layers[side] = layers[side].end..trees[side].len();
    }
    Ok(None)
}
