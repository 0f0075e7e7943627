//! BAE* (Sadhukhan, 2013), a bidirectional best-first search with consistent heuristics.
//!
//! It takes any variant of up to 64 open cells. It finds a cheapest solution, or proves that a
//! known one is cheapest, or that there is none. When a limit stops it, it leaves a proven lower
//! bound. The [`prover`] gives the [`search`] pattern databases that grow with the work.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. The *open* cells are those without a wall.

pub(crate) mod optimal_states;
pub(crate) mod path_label;
pub(crate) mod prover;
pub(crate) mod search;
pub(crate) mod states;
