//! The shape of a board, and which cells touch.

use std::str::FromStr;

use super::Move;
use crate::{Code, Error};

/// Columns by rows, written `4x3`. Cells are numbered row by row from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, derive_more::Display)]
#[display("{width}x{height}")]
pub struct Size {
    width: u32,
    height: u32,
}

impl Size {
    /// The most columns, and the most rows, that a board may have.
    pub const MAX_SIDE: usize = 1000;

    /// A size whose sides are from 1 to [`Size::MAX_SIDE`].
    ///
    /// ```
    /// assert_eq!(tilewise::Size::new(4, 3)?.cells(), 12);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn new(width: usize, height: usize) -> Result<Self, Error> {
        let sides = 1..=Self::MAX_SIDE;
        if !sides.contains(&width) || !sides.contains(&height) {
            let rule = format!("each side must be from 1 to {}", Self::MAX_SIDE);
            let cause = format!("a board cannot be {width}x{height}: {rule}");
            return Err(Error::new(Code::Malformed, cause));
        }
        Ok(Self { width: width as u32, height: height as u32 })
    }

    /// The number of columns.
    pub fn width(self) -> usize {
        self.width as usize
    }

    /// The number of rows.
    pub fn height(self) -> usize {
        self.height as usize
    }

    /// The number of cells, the blank's included.
    pub fn cells(self) -> usize {
        self.width() * self.height()
    }

    /// Whether the board is one cell wide or high, so that tiles cannot pass each other.
    pub(crate) fn is_line(self) -> bool {
        self.width == 1 || self.height == 1
    }

    pub(crate) fn transposed(self) -> Self {
        Self { width: self.height, height: self.width }
    }

    /// The column and row of `cell`.
    #[inline]
    pub(crate) fn position(self, cell: usize) -> (usize, usize) {
        let cell = cell as u32;
        ((cell % self.width) as usize, (cell / self.width) as usize)
    }

    /// The Manhattan distance between two cells.
    #[inline]
    pub(crate) fn distance(self, a: usize, b: usize) -> usize {
        let (a, b) = (self.position(a), self.position(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    /// The cell one step from `cell`, unless that is off the board.
    #[inline]
    pub(crate) fn neighbour(self, cell: usize, step: Move) -> Option<usize> {
        let width = self.width();
        match step {
            Move::Down => Some(cell + width).filter(|&to| to < self.cells()),
            Move::Left => (self.position(cell).0 > 0).then(|| cell - 1),
            Move::Right => (self.position(cell).0 + 1 < width).then_some(cell + 1),
            Move::Up => cell.checked_sub(width),
        }
    }

    /// The moves that a blank on `cell` can make, as a set: a bit for each [`Move`].
    pub(crate) fn legal_moves(self, cell: usize) -> u8 {
        let bit = |&step: &Move| u8::from(self.neighbour(cell, step).is_some()) << step as u8;
        Move::ALL.iter().map(bit).sum()
    }

    /// For each [`Move`], what it adds to a cell.
    #[inline]
    pub(crate) fn offsets(self) -> [isize; 4] {
        [self.width() as isize, -1, 1, -(self.width() as isize)]
    }
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (width, height) = text.split_once(['x', 'X', '×']).unwrap_or((text, ""));
        let (Ok(width), Ok(height)) = (width.trim().parse(), height.trim().parse()) else {
            let form = "write a size as columns x rows, such as 4x3, with sides from 1 to";
            return Err(Error::new(Code::Malformed, format!("{form} {}", Self::MAX_SIDE)));
        };
        Self::new(width, height)
    }
}
