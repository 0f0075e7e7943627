//! Boards, goals, moves and the solvability test.

mod arrangement;
mod buckets;
pub mod content;
mod goal;
mod moves;
mod names;
mod order;
mod pieces;
mod puzzle;
mod random;
mod rigid;
mod scramble;
mod size;
mod slides;
mod solvability;
mod symmetry;
mod task;

use std::fmt;

pub use arrangement::{Arrangement, Piece};
pub(crate) use buckets::{Buckets, CodeIndex};
pub use goal::Goal;
pub(crate) use goal::{check_size, not_one_board};
pub use moves::{Move, Moves};
pub(crate) use names::Names;
pub use order::MoveOrder;
pub use pieces::Pieces;
pub(crate) use puzzle::{Puzzle, inverse};
pub use random::Random;
pub(crate) use rigid::{check_no_blocks, outline, unclear_pieces};
pub use scramble::Scrambler;
pub use size::Size;
pub use slides::{Slide, Slides};
pub use solvability::Unsolvable;
pub(crate) use solvability::is_odd;
pub(crate) use symmetry::Symmetry;
pub use task::Task;

use crate::{Code, Error, Failure};

/// The codes that stand for pieces other than tiles. A tile's code is its label.
pub(crate) const BLANK: u32 = 0;
pub(crate) const ANY: u32 = u32::MAX - 1;
pub(crate) const WALL: u32 = u32::MAX;

/// An arrangement of the tiles 1 to N and the blank, 0. It is valid by construction.
///
/// It displays, and parses, as rows with `/` between them. `{:#}` displays an aligned grid.
///
/// Leave out the parameter `C`. It lets a function that takes `&Board<C>` take an [`Arrangement`]
/// or a [`Task`] too, as [`content`] explains.
///
/// ```
/// use tilewise::{Board, Move, Size};
///
/// let mut board = Board::new(Size::new(2, 2)?, vec![1, 2, 0, 3])?;
/// assert_eq!(board.slide(Move::Right), Some(3));
/// assert_eq!(board.to_string(), "1 2/3 0");
/// # Ok::<(), tilewise::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Board<C = Numbers>(C);

/// The content of a plain [`Board`]: the tiles 1 to N and one blank.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Numbers {
    size: Size,
    tiles: Vec<u32>,
    blank: usize,
}

impl Board {
    /// A board from its tiles, row by row, with 0 for the blank.
    pub fn new(size: Size, tiles: Vec<u32>) -> Result<Self, Error> {
        check_tiles(size, &tiles)?;
        Ok(Self::from_permutation(size, tiles))
    }

    /// [`Board::new`] without the check, for tiles that are known to be a permutation of the cells.
    pub(crate) fn from_permutation(size: Size, tiles: Vec<u32>) -> Self {
        debug_assert_eq!(check_tiles(size, &tiles), Ok(()));
        let blank = tiles.iter().position(|&tile| tile == 0).unwrap_or(0);
        Self(Numbers { size, tiles, blank })
    }

    /// The board whose every cell has the tile that this one has on the cell that `home_at` gives.
    pub(crate) fn rearranged(&self, home_at: impl Fn(usize) -> usize) -> Self {
        let tiles = (0..self.0.size.cells()).map(|cell| self.0.tiles[home_at(cell)]);
        Self::from_permutation(self.0.size, tiles.collect())
    }

    /// Columns and rows.
    pub fn size(&self) -> Size {
        self.0.size
    }

    /// The tiles, row by row, with 0 for the blank.
    pub fn tiles(&self) -> &[u32] {
        &self.0.tiles
    }

    /// The blank's cell, as an index into [`Board::tiles`].
    pub fn blank(&self) -> usize {
        self.0.blank
    }

    /// Moves the blank, and returns the tile that slid. A move off the board changes nothing and
    /// returns `None`.
    #[inline]
    pub fn slide(&mut self, step: Move) -> Option<u32> {
        let to = self.0.size.neighbour(self.0.blank, step)?;
        let tile = self.0.tiles[to];
        self.0.tiles.swap(self.0.blank, to);
        self.0.blank = to;
        Some(tile)
    }

    /// The moves that keep the blank on the board, in order.
    pub fn legal_moves(&self) -> impl Iterator<Item = Move> + use<> {
        let (size, blank) = (self.0.size, self.0.blank);
        Move::ALL.into_iter().filter(move |&step| size.neighbour(blank, step).is_some())
    }

    /// The move that slides `tile`, if that tile is next to the blank.
    ///
    /// ```
    /// use tilewise::{Board, Move};
    ///
    /// let board: Board = "1 2/0 3".parse()?;
    /// assert_eq!((board.move_of(3), board.move_of(2)), (Some(Move::Right), None));
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn move_of(&self, tile: u32) -> Option<Move> {
        let slid = |step| self.0.size.neighbour(self.0.blank, step).map(|cell| self.0.tiles[cell]);
        Move::ALL.into_iter().find(|&step| slid(step) == Some(tile))
    }

    /// The board after `moves`, or an error that names the first one to leave the board.
    pub fn replay(&self, moves: &Moves) -> Result<Self, Error> {
        // The blank's column is tracked, so that the test for the edge needs no division or branch.
        let width = self.0.size.width();
        let shifts = [(width as isize, 0), (-1, -1), (1, 1), (-(width as isize), 0)];
        let (mut tiles, mut blank) = (self.0.tiles.clone(), self.0.blank);
        let mut column = self.0.size.position(blank).0;
        for (first, steps) in moves.by_word() {
            for (index, step) in steps.enumerate() {
                let (cells, columns) = shifts[step as usize];
                let to = blank.wrapping_add_signed(cells);
                column = column.wrapping_add_signed(columns);
                if column >= width || to >= tiles.len() {
                    let cause = illegal_move(first + index + 1, &at_edge(step));
                    return Err(Error::new(Code::IllegalMove, cause));
                }
                tiles[blank] = tiles[to];
                blank = to;
            }
        }
        tiles[blank] = 0;
        Ok(Self(Numbers { size: self.0.size, tiles, blank }))
    }
}

/// Why the blank cannot take `step`.
#[cold]
pub(crate) fn at_edge(step: Move) -> String {
    let edge = ["bottom", "left", "right", "top"][step as usize];
    format!("the blank is already at the {edge} edge")
}

/// The message for the move with this number, counted from 1.
pub(crate) fn illegal_move(number: usize, cause: &str) -> String {
    format!("move {number} is illegal: {cause}")
}

/// "once", "twice", "3 times".
pub(crate) fn times(count: usize) -> String {
    match count {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{count} times"),
    }
}

/// Says what keeps `tiles` from being a board of this size.
fn check_tiles(size: Size, tiles: &[u32]) -> Result<(), Failure> {
    let cells = size.cells();
    if tiles.len() != cells {
        let cause = format!("a {size} board has {cells} cells, not {}", tiles.len());
        return Err(Failure::new(Code::WrongSize, cause));
    }
    // The tiles of a small board fit the bits of a word.
    let bits = || tiles.iter().fold(0u64, |bits, &tile| bits | 1 << tile.min(63));
    if cells < 64 && bits() == (1 << cells) - 1 {
        return Ok(());
    }
    let mut seen = vec![false; cells];
    let mut wrong = None;
    for &tile in tiles {
        match seen.get_mut(tile as usize) {
            Some(slot @ false) => *slot = true,
            _ => wrong = wrong.or(Some(tile)),
        }
    }
    let Some(wrong) = wrong else { return Ok(()) };
    let times = times(tiles.iter().filter(|&&tile| tile == wrong).count());
    let (code, extra) = match wrong as usize {
        0 => (Code::RepeatedTile, format!("the blank appears {times}")),
        tile if tile < cells => (Code::RepeatedTile, format!("tile {tile} appears {times}")),
        tile => (Code::TileOutOfRange, format!("tile {tile} is too large for a {size} board")),
    };
    let cause = match seen.iter().position(|&seen| !seen) {
        Some(0) | None => format!("{extra} and there is no blank: write the blank as 0 or x"),
        Some(missing) => format!("{extra} and tile {missing} is missing"),
    };
    Err(Failure::new(code, cause))
}

impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let widest = (self.0.tiles.len() - 1).max(1).ilog10() as usize + 1;
        write_rows(f, self.0.size, widest, self.0.tiles.iter())
    }
}

/// Rows with `/` between them, or for `{:#}` a grid of cells as wide as the `widest`.
fn write_rows(
    f: &mut fmt::Formatter<'_>,
    size: Size,
    widest: usize,
    cells: impl Iterator<Item = impl fmt::Display>,
) -> fmt::Result {
    let (between_rows, width) = if f.alternate() { ("\n", widest) } else { ("/", 0) };
    for (cell, piece) in cells.enumerate() {
        match size.position(cell) {
            (0, 0) => {}
            (0, _) => f.write_str(between_rows)?,
            _ => f.write_str(" ")?,
        }
        write!(f, "{piece:>width$}")?;
    }
    Ok(())
}
