//! Pattern databases for any variant of up to 64 open cells: with identical tiles, several blanks,
//! partial goals or unequal costs. They hold whole costs, and guide BAE*.

mod heuristic;
mod patterns;
mod table;

pub(crate) use heuristic::VariantHeuristic;
pub(crate) use patterns::{PatternSum, views};
