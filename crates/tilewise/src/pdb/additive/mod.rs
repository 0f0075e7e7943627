//! Additive pattern databases of one bit an entry, for ordinary puzzles.

pub(crate) mod backward;
pub(crate) mod backward_partition;
pub(crate) mod build;
pub(crate) mod graph;
pub(crate) mod heuristic;
pub(crate) mod layout;
pub(crate) mod lookup;
pub(crate) mod order;
pub(crate) mod partition;
pub(crate) mod pattern;
pub(crate) mod shape;
pub(crate) mod tier;
pub(crate) mod transpose;
pub(crate) mod view;
