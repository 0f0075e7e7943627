//! The fitted score: a learned linear evaluation function for boards of up to 16 by 16 cells. It is
//! not admissible, and ranks only boards that are equally many moves from one start.
//!
//! The score is a sum of weights: some for each tile, and one for each *pair* of tiles, chosen by
//! how their ways home lie to each other. Linear conflict is one such case, of thousands. Tiles
//! that must pass each other cost moves, and tiles that can follow each other save them.
//!
//! `examples/fit_score` fits the weights by self-play. They are integers, so the score is the same
//! on every machine.

pub(crate) mod cache;
mod deep;
mod feature_set;
pub(crate) mod features;
mod scorer;
pub(crate) mod weights;

pub use feature_set::FeatureSet;
pub use features::BoardFrame;
pub(crate) use features::MAX_SIDE;
pub(crate) use scorer::Pairs;
pub use scorer::{Scorer, Trips, Weights};
