//! Pattern databases for the multi-tile metric, which are domain abstractions.

pub(crate) mod abstraction;
pub(crate) mod build;
pub(crate) mod edges;
pub(crate) mod family;
pub(crate) mod graph;
pub(crate) mod provider;
pub(crate) mod table;
pub(crate) mod tier;
pub(crate) mod word;
