//! A node: one path from the start to one state.
//!
//! A* and the other textbook searches that detect duplicates store these. A *memo* is what a node
//! caches beside its state, such as its h.

use super::domain::Domain;

/// Nodes are numbered in the order of their creation.
pub(super) type NodeId = u32;

pub(super) const START: NodeId = 0;

pub(super) struct SearchNode<D: Domain> {
    pub parent: NodeId,
    /// The step from the parent. The start has none.
    pub step: Option<D::Step>,
    /// The cost of the path from the start.
    pub g: D::StoredCost,
    pub memo: D::Memo,
    /// False once it is expanded, or superseded by a cheaper path to its state.
    pub is_waiting: bool,
}
