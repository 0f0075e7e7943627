//! Bidirectional search: breadth-first from the start and from the goal, until the two meet.
//!
//! The side with the smaller frontier grows by a whole layer. While the sides are a and b steps deep
//! and share no state, every solution has more than a + b steps. So the first state that they share
//! lies on a shortest one. Two trees of half the depth are far smaller than one of the whole.

use std::ops::Range;

use super::domain::Domain;
use super::node::{NodeId, START};
use super::tree::Tree;
use crate::Limit;

/// For each of the two trees, whose roots differ: the steps to a state that both have.
pub(super) fn search<D: Domain>(
    trees: &mut [Tree<D>; 2],
) -> Result<Option<[Vec<D::Step>; 2]>, Limit> {
    let mut layers: [Range<NodeId>; 2] = [START..trees[0].len(), START..trees[1].len()];
    for depths in 0.. {
        trees[0].prove(depths + 1);
        let side = usize::from(layers[1].len() < layers[0].len());
        if layers[side].is_empty() {
            break;
        }
        trees[1 - side].pause();
        for node in layers[side].clone() {
            for step in trees[side].expand(node)? {
                let next = trees[side].successor(node, step);
                if next.best_known_g.is_some() {
                    trees[side].drop_repeat(next);
                    continue;
                }
                let child = trees[side].add(next);
                if let Some(twin) = trees[1 - side].find(trees[side].key(child)) {
                    let ends = if side == 0 { [child, twin] } else { [twin, child] };
                    return Ok(Some([trees[0].path_to(ends[0]), trees[1].path_to(ends[1])]));
                }
            }
        }
        layers[side] = layers[side].end..trees[side].len();
    }
    Ok(None)
}
