//! A line of nothing but tiles, read without tokens.

use std::fmt;

use super::quoted;
use super::scan::MAX_TOKENS;
use super::shape::{Shape, check, even};
use crate::model::board::ANY;
use crate::{Arrangement, Board, Failure, Size};

/// `board` as one line that reads back as it. A single row or column starts with its size, since
/// the same tiles could be a square.
pub fn one_line(board: &Arrangement) -> impl fmt::Display {
    let size = board.size();
    let is_unclear = size.is_line() && Shape::default().of_singles(size.cells(), true) != Ok(size);
    fmt::from_fn(
        move |f| if is_unclear { write!(f, "{size}:{board}") } else { fmt::Display::fmt(board, f) },
    )
}

/// The board on a `line` of integers, with or without `/` between the rows. Nothing is guessed.
pub(super) fn strict(line: &str, shape: Shape) -> Result<Arrangement, Failure> {
    let (mut tiles, mut widths) = (Vec::new(), Vec::new());
    for row in line.split('/').take(MAX_TOKENS) {
        let before = tiles.len();
        for word in row.split_ascii_whitespace().take(MAX_TOKENS - before) {
            let no_tile = |_| failure!(NotATile, "{} is no tile", quoted(word));
            tiles.push(word.parse().map_err(no_tile)?);
        }
        widths.push(tiles.len() - before);
    }
    let size = match widths[..] {
        [cells] => shape.of(cells).ok_or_else(|| shape.refusal(cells, false))?,
        _ if widths.iter().all(|&width| width == 1) => shape.of_singles(widths.len(), true)?,
        _ => check(even(&widths, widths[0]).map_err(|it| it.1)?, shape.required)?,
    };
    match tiles.iter().all(|&tile| tile < ANY) {
        true => Arrangement::from_codes(size, tiles),
        false => Board::checked(size, tiles).map(Arrangement::from),
    }
}

/// A shortcut for a `line` like `2 3 4 1 5 x 7 6 8`, `23415x768` or `2 3 4/1 5 0/7 6 8`.
pub(super) fn contest(line: &str, shape: Shape) -> Option<Board> {
    let is_compact = line.len() == 9;
    let mut rest = Some(line.as_bytes()).filter(|line| line.len() < 1000)?;
    let (mut tiles, mut width, mut height) = (Vec::with_capacity(16), 0, 1);
    let digit = |byte: &u8| if *byte == b'x' { 0 } else { u32::from(byte - b'0') };
    let is_end = |rest: &[u8]| matches!(rest, [] | [b' ' | b'/', ..]);
    loop {
        let tile;
        (tile, rest) = match rest {
            [only @ (b'0'..=b'9' | b'x'), b' ', rest @ ..] => (digit(only), rest),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', rest @ ..] if !is_compact && is_end(rest) => {
                (10 * digit(tens) + digit(ones), rest.strip_prefix(b" ").unwrap_or(rest))
            }
            [only @ (b'0'..=b'9' | b'x'), rest @ ..] if is_compact || is_end(rest) => {
                (digit(only), rest)
            }
            [b'/', after @ ..]
                if tiles.len() > 1 && (height == 1 || tiles.len() == width * height) =>
            {
                (rest, width, height) = (after, tiles.len() / height, height + 1);
                continue;
            }
            [b' ', after @ ..] => {
                rest = after;
                continue;
            }
            [] => break,
            _ => return None,
        };
        tiles.push(tile);
    }
    let size = if height > 1 { Size::new(width, height).ok() } else { shape.of(tiles.len()) };
    let size = size.filter(|&size| size.cells() > 8 && shape.required.is_none_or(|it| it == size));
    Board::checked(size?, tiles).ok()
}
