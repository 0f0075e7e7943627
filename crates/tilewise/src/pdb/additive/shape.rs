//! The views of a tier, which can only be made in a shape for which a search is compiled.
//!
//! A search that read fewer patterns than a view has would take a tile for another pattern's, and
//! its proof would be false. So a new shape needs a new [`NodeShape`], and the search does not
//! compile until it has an arm for it.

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
    pub(super) fn of_heuristic(patterns: &[usize]) -> Option<Self> {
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

#[cfg(test)]
mod tests {
    use super::*;

    fn shape(patterns: &[usize]) -> Option<NodeShape> {
        NodeShape::of_heuristic(patterns)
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
