//! The numbers of views and patterns for which a search is compiled.
//!
//! A search that read fewer patterns than a view has would take a tile for another pattern's, and
//! its proof would be false. So a new shape needs a new [`NodeShape`], and the search does not
//! compile until it has an arm for it.

/// The most views, and the most placements in all views together, that a cursor holds.
pub(super) const MAX_VIEWS: usize = 4;
pub(super) const MAX_PLACEMENTS: usize = 24;

/// A node of the search holds placements for a fixed number of views, each with room for a fixed
/// number of patterns. A shape's value is 100 times the first number plus the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NodeShape {
    OneByTwo = 102,
    OneByFour = 104,
    OneByTwelve = 112,
    TwoByTwo = 202,
    TwoByFour = 204,
    TwoByTwelve = 212,
    FourByTwo = 402,
    FourByFour = 404,
    FourByTwelve = 412,
}

impl NodeShape {
    /// The smallest shape for views that have these numbers of patterns.
    pub fn holding(patterns: &[usize]) -> Option<Self> {
        use NodeShape::*;
        let by_two = [OneByTwo, TwoByTwo, FourByTwo];
        let larger = [OneByFour, TwoByFour, FourByFour, OneByTwelve, TwoByTwelve, FourByTwelve];
        by_two.into_iter().chain(larger).find(|shape| {
            let (views, room) = shape.dimensions();
            patterns.len() == views && patterns.iter().all(|count| (1..=room).contains(count))
        })
    }

    /// Like [`NodeShape::holding`], but `None` also if one cursor cannot hold these views.
    pub(super) fn of_heuristic(patterns: &[usize]) -> Option<Self> {
        Self::holding(patterns).filter(|_| patterns.iter().sum::<usize>() <= MAX_PLACEMENTS)
    }

    /// The number of views, and the room for patterns in each.
    pub const fn dimensions(self) -> (usize, usize) {
        (self as usize / 100, self as usize % 100)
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
