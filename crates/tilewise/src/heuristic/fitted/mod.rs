//! The fitted score: a learned linear evaluation function for boards of some hundred cells. It is
//! not admissible, and ranks only boards that are equally many moves from one start.
//!
//! The score is a sum of weights: some for each tile, and one for each *pair* of tiles, chosen by
//! how their ways home lie to each other. Linear conflict is one such case, of thousands. Tiles
//! that must pass each other cost moves, and tiles that can follow each other save them.
//! Others are for how each tile lies to the blank, for the tiles that each row and column still
//! lacks, for the blank's way to those, and for the outline of the area that is solved. The weights change with the *stage* of the game, which
//! is told by the tiles' mean distance from home.
//!
//! `examples/fit_score` fits the weights by self-play. They are integers, so the score is the same
//! on every machine.

pub(crate) mod cache;
pub(crate) mod deep;
mod feature_set;
pub(crate) mod features;
pub(crate) mod relations;
mod scorer;
pub(crate) mod weights;

pub use feature_set::FeatureSet;
pub use features::BoardFrame;
pub use scorer::{MOST_CELLS, ScoredBoard, Scorer};
pub use weights::Weights;
