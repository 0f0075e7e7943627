//! What `examples/fit_score` needs to know of the features in order to fit their weights.

use super::features::{self, ALL_RELATIONS, Relation};

/// The features of the fitted score. Those of pairs come first, and [`features::BoardFrame`] gives the
/// others.
pub struct FeatureSet;

impl FeatureSet {
    /// The number of features.
    pub const COUNT: usize = features::FEATURES;
    /// The most columns or rows.
    pub const MAX_SIDE: usize = features::MAX_SIDE;
    /// One move is worth this many points of the score.
    pub const MOVE: i32 = features::MOVE;

    /// The unit of a feature's weight, in moves.
    pub fn unit(feature: usize) -> f32 {
        features::unit(feature) as f32 / Self::MOVE as f32
    }

    /// Each feature of a pair of tiles, in order, with the pair's relations on the two axes.
    pub fn pairs() -> impl Iterator<Item = (usize, [Relation; 2])> {
        let list = &ALL_RELATIONS.list;
        list.iter()
            .flat_map(move |&x| list.iter().take_while(move |&&y| y <= x).map(move |&y| [x, y]))
            .enumerate()
    }

    /// The feature of two tiles, from the trips of each on the two axes.
    #[inline]
    pub fn of_pair(one: [u8; 2], other: [u8; 2]) -> usize {
        let relation =
            |it: usize| ALL_RELATIONS.between[usize::from(one[it])][usize::from(other[it])];
        features::of_pair(relation(0), relation(1))
    }

    /// Of a relation and its mirror image, the one that stands for both.
    pub fn canonical(relation: Relation) -> Relation {
        features::canonical(relation)
    }

    /// The weights in `file`, or `None` unless it has one for each feature.
    pub fn decode(file: &[u8]) -> Option<Vec<i16>> {
        super::weights::decode(file, Self::COUNT)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pairs_are_numbered_as_the_score_numbers_them() {
        let number = |relation| ALL_RELATIONS.list.iter().position(|&it| it == relation).unwrap();
        for (feature, [x, y]) in FeatureSet::pairs() {
            assert_eq!(feature, features::of_pair(number(x) as u8, number(y) as u8));
        }
        assert_eq!(
            FeatureSet::pairs().count(),
            features::RELATIONS * (features::RELATIONS + 1) / 2
        );
    }
}
