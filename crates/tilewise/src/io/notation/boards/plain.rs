//! A line of nothing but tiles, read without tokens.

use super::shape::Shape;
use crate::io::notation::{Result, cells::MAX_TOKENS, quoted};
use crate::model::board::ANY;
use crate::{Arrangement, Board};

/// The board on a `line` of integers, with or without `/` between the rows. Nothing is guessed.
pub fn strict(line: &str, shape: Shape) -> Result<Arrangement> {
    let (mut tiles, mut widths) = (Vec::with_capacity(16), Vec::new());
    for row in line.split('/').take(MAX_TOKENS) {
        let before = tiles.len();
        for word in row.split_ascii_whitespace().take(MAX_TOKENS - before) {
            let tile = word.parse().ok().filter(|&tile| tile < ANY);
            tiles.push(tile.ok_or_else(|| failure!(NotATile, "{} is no tile", quoted(word)))?);
        }
        widths.push(tiles.len() - before);
    }
    let size = match widths[..] {
        [cells] => shape.of(cells).ok_or_else(|| shape.refusal(cells, false))?,
        _ => shape.of_rows(&widths, 1).map_err(|it| it.1)?,
    };
    Arrangement::from_codes(size, tiles)
}

/// The fast path for a list: a `line` like `2 3 4 1 5 x 7 6 8` or `23415x768`, or a strict one,
/// that is a whole board of nine cells or more.
#[inline]
pub fn contest(line: &str, shape: Shape) -> Option<Board> {
    let (mut tiles, mut last) = (Vec::with_capacity(9), b' ');
    for byte in line.bytes() {
        match (std::mem::replace(&mut last, byte), byte) {
            (_, b' ') => {}
            (before, b'0'..=b'8' | b'x') if before == b' ' || line.len() == 9 => {
                tiles.push(if byte == b'x' { 0 } else { u32::from(byte - b'0') });
            }
            _ => return strict(line, shape).ok()?.into_board().filter(|it| it.tiles().len() > 8),
        }
    }
    Board::new(shape.of(9)?, tiles).ok()
}
