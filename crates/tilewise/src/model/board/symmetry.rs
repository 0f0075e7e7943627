//! The eight ways to mirror and turn a board.

use super::Size;

/// Mirrors left to right, mirrors top to bottom, then swaps rows with columns; each is optional.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Symmetry {
    pub mirror_x: bool,
    pub mirror_y: bool,
    pub transpose: bool,
}

impl Symmetry {
    /// All eight, the identity first.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..8).map(|i| Self { mirror_x: i & 1 != 0, mirror_y: i & 2 != 0, transpose: i & 4 != 0 })
    }

    pub fn size(self, size: Size) -> Size {
        if self.transpose { size.transposed() } else { size }
    }

    /// The image of a cell of a board of `size`.
    pub fn cell(self, size: Size, cell: usize) -> usize {
        let (x, y) = size.position(cell);
        let x = if self.mirror_x { size.width() - 1 - x } else { x };
        let y = if self.mirror_y { size.height() - 1 - y } else { y };
        if self.transpose { x * size.height() + y } else { y * size.width() + x }
    }
}
