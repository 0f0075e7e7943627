//! Boards from a program's lists and arrays.
//!
//! These do not go to the library's reader, which allows for indices, titles and tiles without
//! spaces: a list holds nothing but tiles. The reader only names the letters, walls and `?` of a
//! list that has some.

use tilewise::{Arrangement, Board, Piece, ReadOptions, Reader, Reading, Size};
use tilewise::{Code, Failure};

/// The cells of a list or an array, row by row.
pub enum Cells {
    /// With 0 for the blank.
    Numbers(Vec<u32>),
    /// With letters, "=" or "?" among them, so that the reader must name them.
    Words(Vec<String>),
}

impl Cells {
    fn len(&self) -> usize {
        match self {
            Self::Numbers(tiles) => tiles.len(),
            Self::Words(words) => words.len(),
        }
    }

    /// As text, with `/` after each `width` of them.
    pub fn text(self, width: usize) -> String {
        let words = match self {
            Self::Numbers(tiles) => tiles.iter().map(u32::to_string).collect(),
            Self::Words(words) => words,
        };
        words.chunks(width).map(|row| row.join(" ")).collect::<Vec<_>>().join("/")
    }

    /// The board, where the list's rows may have `shown` its size.
    pub fn board(self, shown: Option<Size>, hints: &ReadOptions) -> Result<Arrangement, Failure> {
        let size = shown.map_or_else(|| size_of_list(self.len(), hints), Ok)?;
        Ok(match self {
            Self::Numbers(tiles) if tiles.len() != size.cells() => Board::new(size, tiles)?.into(),
            Self::Numbers(tiles) => Arrangement::new(size, tiles.into_iter().map(piece))?,
            words => {
                let (size, pieces, text) = (Some(size), hints.pieces, words.text(size.width()));
                let hints =
                    ReadOptions { size, pieces, ways: vec![Reading::List], ..Default::default() };
                Reader::puzzles(text.as_bytes(), &hints).any_pieces().alone(true).single()?.0.0
            }
        })
    }
}

/// What a number in a list stands for.
#[inline]
pub fn piece(number: u32) -> Piece {
    if number == 0 { Piece::Blank } else { Piece::Tile(number) }
}

/// Whether a cell's text is a letter, a wall or `?`.
pub fn is_sign(text: &str) -> bool {
    matches!(text.trim().as_bytes(), [b'A'..=b'Z' | b'a'..=b'z' | b'=' | b'?'])
}

/// Fails for a list with both 0 and the language's "nothing", whose writer means 0 as a tile.
pub fn check_blanks(has_zero: bool, has_nothing: bool) -> Result<(), Failure> {
    let cause = "the blank is written in two ways, since 0 is no tile: count from 1";
    if has_zero && has_nothing { Err(Failure::new(Code::RepeatedTile, cause)) } else { Ok(()) }
}

/// The size that `rows` show.
pub fn size_of_rows<T>(rows: &[impl AsRef<[T]>]) -> Result<Size, Failure> {
    let width = rows
        .first()
        .ok_or_else(|| Failure::new(Code::NoBoard, "there is no board"))?
        .as_ref()
        .len();
    if let Some(odd) = rows.iter().position(|row| row.as_ref().len() != width) {
        let (number, cells) = (odd + 1, rows[odd].as_ref().len());
        return Err(Failure::new(
            Code::WrongSize,
            format!("the rows differ in length: row 1 has {width} and row {number} has {cells}"),
        ));
    }
    Ok(Size::new(width, rows.len())?)
}

/// Fails if another size was given.
pub fn check_size(shown: Size, hints: &ReadOptions) -> Result<Size, Failure> {
    match hints.size {
        Some(size) if size != shown => Err(Failure::new(
            Code::WrongSize,
            format!("the board is {shown} (columns x rows), not {size}"),
        )),
        _ => Ok(shown),
    }
}

/// The size that a flat list of `count` cells is meant to fill.
pub fn size_of_list(count: usize, hints: &ReadOptions) -> Result<Size, Failure> {
    let preferred = hints.usual_size().filter(|size| size.cells() == count);
    match (hints.size.or(preferred), count.isqrt()) {
        (Some(size), _) => Ok(size),
        (None, side) if side * side == count => Ok(Size::new(side, side)?),
        _ => Err(Failure::new(
            Code::UnclearShape,
            format!(
                "{count} numbers make no square board: nest the rows, or give size as columns x rows"
            ),
        )),
    }
}
