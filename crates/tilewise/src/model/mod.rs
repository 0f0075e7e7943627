//! What a puzzle is: boards, goals, moves and costs, whether it can be solved, and the errors.

pub(crate) mod board;
pub(crate) mod cell_set;
pub(crate) mod choice;
pub(crate) mod error;
pub(crate) mod failure;
pub(crate) mod loops;
pub(crate) mod matching;
pub(crate) mod message;
pub(crate) mod position;
pub(crate) mod problem;
