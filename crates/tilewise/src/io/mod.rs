//! Puzzles and answers as text and as pictures.

pub(crate) mod notation;
#[cfg(feature = "picture")]
pub mod picture;
pub(crate) mod search_tree;
