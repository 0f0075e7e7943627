//! Repair: local search over move sequences, for a board that is mostly in order.
//!
//! Its work and its solution's length grow with the disorder, not with the board's area. It goes on to
//! shorter solutions, but proves nothing. It has two forms.
//!
//! - The [`Repairer`] knows each tile by its offset from home, and has a fitted score. It takes one
//!   blank on a board of any size, with few walls or none. Its beam search also serves
//!   [`legs`] and [`approach`], which prepare other boards.
//! - Repair [`on_graph`] knows only the graph of cells, and scores the tiles that are in each other's
//!   way. It takes corridors and any number of blanks.

pub(crate) mod approach;
mod beam;
mod cycle;
mod detours;
mod excursion;
mod extras;
mod identical;
pub(crate) mod legs;
mod offset;
mod offset_board;
pub(crate) mod on_graph;
mod repairer;
mod route;
pub mod score;
mod segment_search;
mod split_path;
#[cfg(test)]
mod tests;
pub mod training;
mod zobrist;

pub(crate) use extras::WallsAndGroups;
pub(crate) use repairer::Repairer;
