//! What `examples/fit_score` needs to know of the features in order to fit their weights.

use std::ops::Range;

use super::features::{self, OF_PAIR};
use super::relations::{self, ALL_RELATIONS, RELATIONS, Relation};

/// The features of the fitted score. Those of pairs come first, and [`super::Scorer`] tells which
/// ones a board has.
pub struct FeatureSet;

impl FeatureSet {
    /// The most cells of a board.
    pub const MOST_CELLS: usize = super::scorer::MOST_CELLS;
    /// The number of features.
    pub const COUNT: usize = features::FEATURES;
    /// The features of a tile and the blank, and those of rows, columns and squares.
    pub const OF_BLANK_AND_LINES: [Range<usize>; 2] =
        [features::PAIRS..features::OFFSET, features::LINE..features::LENGTH];
    /// The feature of each length that a trip can have.
    pub const LENGTHS: Range<usize> = features::LENGTH..features::FEATURES;
    /// The most columns or rows.
    pub const MAX_SIDE: usize = relations::MAX_SIDE;
    /// One move is worth this many points of the score.
    pub const MOVE: i32 = features::MOVE;

    /// The unit of a feature's weight, in moves.
    pub fn unit(feature: usize) -> f32 {
        features::unit(feature) as f32 / Self::MOVE as f32
    }

    /// For each feature of a pair of tiles, in order, such a pair's relations on the two axes.
    pub fn pairs() -> Vec<[Relation; 2]> {
        let (mut pairs, list) = (vec![[[0; 4]; 2]; features::PAIRS], &ALL_RELATIONS.list);
        for (x, y) in (0..RELATIONS).flat_map(|x| (0..=x).map(move |y| (x, y))) {
            pairs[usize::from(OF_PAIR[x][y])] = [list[x], list[y]];
        }
        pairs
    }

    /// Of a relation and its mirror image, the one that stands for both.
    pub fn canonical(relation: Relation) -> Relation {
        relations::canonical(relation)
    }

    /// The numbers in a file of weights: for each stage, its end and then a weight for each feature.
    pub fn decode(file: &[u8]) -> Option<Vec<i16>> {
        super::weights::decode_stages(file)
    }
}
