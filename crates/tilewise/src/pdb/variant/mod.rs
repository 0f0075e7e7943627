//! Pattern databases for any variant of up to 64 open cells.

pub(crate) mod heuristic;
pub(crate) mod patterns;
pub(crate) mod table;
