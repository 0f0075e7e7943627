//! The views of a tier, which can only be made in a shape for which a search is compiled.
//!
//! A search that read fewer patterns than a view has would take a tile for another pattern's, and
//! its proof would be false. So a new shape needs a new [`NodeShape`], and the search does not
//! compile until it has an arm for it.

use std::ops::Deref;

use super::pattern::Pattern;
use crate::board::Symmetry;

/// The most views, and the most placements in all views together, of any [`NodeShape`].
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
    FourByFour,
}

impl NodeShape {
    /// The smallest first.
    const ALL: [Self; 7] = [
        Self::OneByTwo,
        Self::OneByFour,
        Self::OneByTwelve,
        Self::TwoByTwo,
        Self::TwoByFour,
        Self::TwoByTwelve,
        Self::FourByFour,
    ];

    /// The views, and the room for patterns in each. The search asks while it is compiled, so a
    /// shape that is too large for a cursor stops the build.
    pub const fn dimensions(self) -> (usize, usize) {
        let (views, patterns) = match self {
            Self::OneByTwo => (1, 2),
            Self::OneByFour => (1, 4),
            Self::OneByTwelve => (1, 12),
            Self::TwoByTwo => (2, 2),
            Self::TwoByFour => (2, 4),
            Self::TwoByTwelve => (2, 12),
            Self::FourByFour => (4, 4),
        };
        assert!(views <= MAX_VIEWS && views * patterns <= MAX_PLACEMENTS);
        (views, patterns)
    }
}

/// Each *view* is a way to turn the board, and patterns whose distances add up on it.
#[derive(Clone, Debug)]
pub(super) struct Views {
    list: Vec<(Symmetry, Vec<Pattern>)>,
    shape: NodeShape,
}

impl Views {
    /// `None` if no node has their shape.
    pub fn new(list: Vec<(Symmetry, Vec<Pattern>)>) -> Option<Self> {
        let shape = NodeShape::ALL.into_iter().find(|shape| {
            let (views, room) = shape.dimensions();
            list.len() == views
                && list.iter().all(|(_, patterns)| (1..=room).contains(&patterns.len()))
        })?;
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
        let pattern = Pattern { size: "6x6".parse().unwrap(), blank_home: 0, homes: 2 };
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
        for patterns in [&[][..], &[0], &[13], &[2, 13], &[2, 2, 2], &[4, 4, 4, 5], &[1; 5]] {
            assert_eq!(shape(patterns), None, "{patterns:?}");
        }
    }
}
