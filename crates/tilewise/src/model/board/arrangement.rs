//! The state of any puzzle: pieces on cells, which unlike those of a [`Board`] need not be distinct.

use std::fmt;

use super::{ANY, BLANK, WALL};
use super::{Board, Move, Names, Pieces, Size, Slide};
use crate::{Code, Error, Failure};

/// What stands on one cell of an [`Arrangement`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Piece {
    /// An empty cell.
    Blank,
    /// A tile with this label, from 1. As a letter, 1 is A.
    Tile(u32),
    /// A cell that nothing enters: `=`.
    Wall,
    /// In a goal, whatever the goal does not name: `?`.
    Any,
}

/// The highest label.
const MOST_LABEL: u32 = 1_000_000_000;

impl Piece {
    pub(crate) fn from_code(code: u32) -> Self {
        match code {
            BLANK => Self::Blank,
            ANY => Self::Any,
            WALL => Self::Wall,
            label => Self::Tile(label),
        }
    }

    #[inline]
    fn code(self) -> Result<u32, Failure> {
        match self {
            Self::Blank => Ok(BLANK),
            Self::Any => Ok(ANY),
            Self::Wall => Ok(WALL),
            Self::Tile(label @ 1..=MOST_LABEL) => Ok(label),
            Self::Tile(label) => {
                let cause = format!("a tile's label is from 1 to {MOST_LABEL}, not {label}");
                Err(Failure::new(Code::TileOutOfRange, cause))
            }
        }
    }
}

/// A start or a goal that may have walls, identical tiles, several blanks, letters, and in a goal
/// `?`, or that is [made of](Arrangement::made_of) blocks or cars. Whether a start and a goal go together is checked when they meet.
///
/// It displays as rows with `/` between them, and `{:#}` as an aligned grid. One that was read from
/// text keeps that text's names for its tiles.
///
/// ```
/// use tilewise::Piece::{Blank, Tile, Wall};
/// use tilewise::{Arrangement, Size};
///
/// let pieces = [Tile(2), Tile(2), Wall, Tile(18), Blank, Blank];
/// let start = Arrangement::new(Size::new(3, 2)?, pieces)?.in_letters();
/// assert_eq!(start.to_string(), "B B =/R 0 0");
/// # Ok::<(), tilewise::Error>(())
/// ```
///
/// It dereferences, so that `&arrangement` goes wherever a `&Board<C>` is taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash, derive_more::Deref)]
pub struct Arrangement(Board<AnyPieces>);

/// The content of an [`Arrangement`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct AnyPieces {
    cells: Cells,
    names: Names,
    /// Rigid pieces never have the cells of a plain board.
    pieces: Pieces,
    /// Whether it is of blocks only because it is Klotski's board, which holds only without a goal.
    is_assumed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Cells {
    Board(Board),
    /// The codes of pieces that do not form a plain board.
    Other(Size, Vec<u32>),
}

impl From<AnyPieces> for Arrangement {
    #[inline]
    fn from(content: AnyPieces) -> Self {
        Self(Board(content))
    }
}

impl Arrangement {
    #[inline]
    fn cells(&self) -> &Cells {
        &self.0.0.cells
    }

    /// From its pieces, row by row.
    pub fn new(size: Size, pieces: impl IntoIterator<Item = Piece>) -> Result<Self, Error> {
        let mut codes = Vec::with_capacity(size.cells());
        for piece in pieces.into_iter().take(size.cells() + 1) {
            codes.push(piece.code()?);
        }
        Ok(Self::from_codes(size, codes)?)
    }

    /// [`Arrangement::new`] from the codes of the pieces.
    pub(crate) fn from_codes(size: Size, codes: Vec<u32>) -> Result<Self, Failure> {
        let cells = match super::check_tiles(size, &codes) {
            Ok(()) => Cells::Board(Board::from_permutation(size, codes)),
            Err(failure) if failure.code == Code::WrongSize => return Err(failure),
            Err(_) => {
                codes.iter().try_for_each(|&code| Piece::from_code(code).code().map(drop))?;
                Cells::Other(size, codes)
            }
        };
        Ok(Self::of_tiles(cells))
    }

    /// The same arrangement, showing the labels 1 to 26 as A to Z.
    #[must_use]
    pub fn in_letters(self) -> Self {
        self.named(Names::CAPITALS)
    }

    /// The same arrangement, showing its labels with these `names`.
    pub(crate) fn named(self, names: Names) -> Self {
        AnyPieces { names, ..self.0.0 }.into()
    }

    #[inline]
    fn of_tiles(cells: Cells) -> Self {
        AnyPieces { cells, names: Names::default(), pieces: Pieces::Tiles, is_assumed: false }
            .into()
    }

    /// What slides: tiles, unless it was read as or [made of](Arrangement::made_of) blocks or cars.
    #[inline]
    pub fn kind_of_pieces(&self) -> Pieces {
        self.0.0.pieces
    }

    /// [`Arrangement::made_of`] without its checks.
    pub(crate) fn with_pieces(self, pieces: Pieces) -> Self {
        let (size, names) = (self.size(), self.names());
        let cells = match self.0.0.cells {
            Cells::Board(board) if pieces != Pieces::Tiles => Cells::Other(size, board.0.tiles),
            Cells::Other(_, codes)
                if pieces == Pieces::Tiles && super::check_tiles(size, &codes).is_ok() =>
            {
                Cells::Board(Board::from_permutation(size, codes))
            }
            cells => cells,
        };
        AnyPieces { cells, names, pieces, is_assumed: false }.into()
    }

    /// The same cells as blocks, although nobody has said that they are.
    pub(crate) fn assumed_blocks(self) -> Self {
        AnyPieces { is_assumed: true, ..self.with_pieces(Pieces::Blocks).0.0 }.into()
    }

    pub(crate) fn is_assumed(&self) -> bool {
        self.0.0.is_assumed
    }

    /// The same rigid pieces on other cells.
    pub(crate) fn with_codes(&self, codes: Vec<u32>) -> Self {
        AnyPieces { cells: Cells::Other(self.size(), codes), ..self.0.0 }.into()
    }

    pub(crate) fn names(&self) -> Names {
        self.0.0.names
    }

    /// Whether it shows the label 1 as 0, and so on, and the blank as -1.
    pub fn counts_from_zero(&self) -> bool {
        self.names().from_zero
    }

    /// Whether it shows its labels as letters.
    pub fn is_lettered(&self) -> bool {
        self.names().is_lettered()
    }

    /// Columns and rows.
    #[inline]
    pub fn size(&self) -> Size {
        match self.cells() {
            Cells::Board(board) => board.size(),
            Cells::Other(size, _) => *size,
        }
    }

    /// The pieces, row by row.
    pub fn pieces(&self) -> impl ExactSizeIterator<Item = Piece> + Clone {
        self.codes().iter().map(|&code| Piece::from_code(code))
    }

    /// The same as a board, if it holds the tiles 1 to N and one blank, and nothing else.
    #[inline]
    pub fn as_board(&self) -> Option<&Board> {
        if let Cells::Board(board) = self.cells() { Some(board) } else { None }
    }

    #[inline]
    pub(crate) fn into_board(self) -> Option<Board> {
        if let Cells::Board(board) = self.0.0.cells { Some(board) } else { None }
    }

    #[inline]
    pub(crate) fn codes(&self) -> &[u32] {
        match self.cells() {
            Cells::Board(board) => board.tiles(),
            Cells::Other(_, codes) => codes,
        }
    }

    /// The highest label of its tiles, or 0 if it has none.
    pub(crate) fn highest_label(&self) -> u32 {
        self.codes().iter().copied().filter(|&code| code < ANY).max().unwrap_or(0)
    }

    /// The cells of the blanks.
    pub(crate) fn blanks(&self) -> impl Iterator<Item = usize> + Clone {
        self.codes().iter().enumerate().filter(|&(_, &code)| code == BLANK).map(|(cell, _)| cell)
    }

    /// The same pieces, each taken from the cell that `source` gives. No cell is given twice.
    pub(crate) fn rearranged(&self, source: impl Fn(usize) -> usize) -> Self {
        let cells = match self.cells() {
            Cells::Board(board) => Cells::Board(board.rearranged(source)),
            Cells::Other(size, codes) => {
                Cells::Other(*size, (0..codes.len()).map(|cell| codes[source(cell)]).collect())
            }
        };
        AnyPieces { cells, ..self.0.0 }.into()
    }

    /// Slides a tile into a blank beside it, or the block or car whose first cell it is, and returns
    /// its label. Any other slide changes nothing and returns `None`.
    #[inline]
    pub fn slide(&mut self, slide: Slide) -> Option<u32> {
        let (codes, Slide { from, to }) = (self.codes(), slide);
        let tile = *codes.get(from).filter(|tile| (1..ANY).contains(tile))?;
        if self.is_rigid() {
            return self.slide_rigid(slide, tile);
        } else if codes.get(to) != Some(&BLANK) || slide.blank_move(self.size()).is_none() {
            return None;
        }
        match &mut self.0.0.cells {
            Cells::Board(board) => {
                board.0.tiles.swap(from, to);
                board.0.blank = from;
            }
            Cells::Other(_, codes) => codes.swap(from, to),
        }
        Some(tile)
    }

    #[inline(never)]
    fn slide_rigid(&mut self, slide: Slide, label: u32) -> Option<u32> {
        let way =
            slide.blank_move(self.size()).filter(|_| self.anchor_of(label) == Some(slide.from))?;
        let is_free = self.hindrance(label, way.opposite()).is_none();
        let (Cells::Other(_, codes), true) = (&mut self.0.0.cells, is_free) else { return None };
        // The cells at the front go first, so that each finds its place empty.
        let count = codes.len() - slide.from;
        for index in 0..count {
            let cell = slide.from + if slide.to < slide.from { index } else { count - 1 - index };
            if codes[cell] == label {
                codes.swap(cell, cell + slide.to - slide.from);
            }
        }
        Some(label)
    }

    /// The slide by which the blank on `cell` makes `step`, if there is a tile that way.
    pub(crate) fn slide_of(&self, cell: usize, step: Move) -> Option<Slide> {
        let from = self.size().neighbour(cell, step)?;
        (1..ANY).contains(&self.codes()[from]).then_some(Slide { from, to: cell })
    }

    /// The tile with this label, as this arrangement writes it.
    pub fn tile_name(&self, label: u32) -> String {
        self.names().of(label)
    }
}

impl From<Board> for Arrangement {
    #[inline]
    fn from(board: Board) -> Self {
        Self::of_tiles(Cells::Board(board))
    }
}

impl fmt::Display for Arrangement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(board) = self.as_board().filter(|_| self.names().is_plain()) {
            return board.fmt(f);
        }
        let name = |&code: &u32| match code {
            BLANK if self.is_rigid() => ".".into(),
            _ => self.names().of(code),
        };
        let widest = name(&self.highest_label()).len().max(name(&BLANK).len());
        super::write_rows(f, self.size(), widest, self.codes().iter().map(name))
    }
}
