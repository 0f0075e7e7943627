//! Puzzles and answers as text and as pictures.

pub(crate) mod notation;
#[cfg(feature = "picture")]
pub mod picture;
#[cfg(feature = "scan")]
pub mod scan;
pub(crate) mod search_tree;
