//! BAE*, a bidirectional best-first search, which proves variants of up to 64 open cells.

pub(crate) mod optimal_states;
pub(crate) mod path_label;
pub(crate) mod prover;
pub(crate) mod search;
pub(crate) mod states;
