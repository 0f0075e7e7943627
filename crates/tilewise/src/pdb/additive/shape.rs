//! The views of a tier, which can only be made in a shape for which a search is compiled.
//!
//! A search that read fewer patterns than a view has would take a tile for another pattern's, and
//! its proof would be false. So a new shape needs a new [`NodeShape`], and the search does not
//! compile until it has an arm for it.

use std::ops::Deref;

use super::pattern::Pattern;
use crate::model::board::Symmetry;

/// The most views, and the most placements in all views together, that a cursor holds.
pub(super) const MAX_VIEWS: usize = 4;
pub(super) const MAX_PLACEMENTS: usize = 24;

/// The placements in a node of the search: exactly so many views, by up to so many patterns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeShape {
    OneByTwo,
    OneByFour,
    OneByTwelve,
    TwoByTwo,
    TwoByFour,
    TwoByTwelve,
    FourByTwo,
    FourByFour,
    FourByTwelve,
}

impl NodeShape {
    /// The smallest first.
    const ALL: [Self; 9] = [
        Self::OneByTwo,
        Self::OneByFour,
        Self::OneByTwelve,
        Self::TwoByTwo,
        Self::TwoByFour,
        Self::TwoByTwelve,
        Self::FourByTwo,
        Self::FourByFour,
        Self::FourByTwelve,
    ];

    /// The smallest for views with these numbers of patterns.
    pub fn holding(patterns: &[usize]) -> Option<Self> {
        Self::ALL.into_iter().find(|shape| {
            let (views, room) = shape.dimensions();
            patterns.len() == views && patterns.iter().all(|count| (1..=room).contains(count))
        })
    }

    /// The same, if one cursor holds these views too.
    pub(super) fn of_estimator(patterns: &[usize]) -> Option<Self> {
        Self::holding(patterns).filter(|_| patterns.iter().sum::<usize>() <= MAX_PLACEMENTS)
    }

    /// The views, and the room for patterns in each.
    pub const fn dimensions(self) -> (usize, usize) {
        match self {
            Self::OneByTwo => (1, 2),
            Self::OneByFour => (1, 4),
            Self::OneByTwelve => (1, 12),
            Self::TwoByTwo => (2, 2),
            Self::TwoByFour => (2, 4),
            Self::TwoByTwelve => (2, 12),
            Self::FourByTwo => (4, 2),
            Self::FourByFour => (4, 4),
            Self::FourByTwelve => (4, 12),
        }
    }
}

/// Each *view* is a way to turn the board, and patterns whose distances add up on it.
#[derive(Clone, Debug)]
pub(crate) struct Views {
    list: Vec<(Symmetry, Vec<Pattern>)>,
    shape: NodeShape,
}

impl Views {
    /// `None` if no node has their shape.
    pub fn new(list: Vec<(Symmetry, Vec<Pattern>)>) -> Option<Self> {
        let shape = NodeShape::of_estimator(&Vec::from_iter(list.iter().map(|view| view.1.len())))?;
        Some(Self { list, shape })
    }

    pub fn shape(&self) -> NodeShape {
        self.shape
    }
}

impl Deref for Views {
    type Target = [(Symmetry, Vec<Pattern>)];

    fn deref(&self) -> &Self::Target {
        &self.list
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(patterns: &[usize]) -> Option<NodeShape> {
        let pattern =
            Pattern { open_cells: crate::Size::new(6, 6).unwrap().into(), blank_home: 0, homes: 2 };
        let list = Symmetry::all().zip(patterns).map(|(turn, &count)| (turn, vec![pattern; count]));
        Views::new(list.collect()).map(|views| views.shape())
    }

    #[test]
    fn views_take_the_smallest_node_that_holds_them() {
        assert_eq!(shape(&[1]), Some(NodeShape::OneByTwo));
        assert_eq!(shape(&[5]), Some(NodeShape::OneByTwelve));
        assert_eq!(shape(&[2, 3]), Some(NodeShape::TwoByFour));
        assert_eq!(shape(&[4, 4, 3, 4]), Some(NodeShape::FourByFour));
    }

    #[test]
    fn views_that_no_node_holds_cannot_be_made() {
        for patterns in [&[][..], &[0], &[13], &[2, 13], &[2, 2, 2], &[7, 6, 6, 6], &[1; 5]] {
            assert_eq!(shape(patterns), None, "{patterns:?}");
        }
    }
}
