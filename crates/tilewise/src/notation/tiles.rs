//! Turns chosen tokens into a board of the right shape, or says what is wrong with them.

use super::row::{Kind, Row, Token};
use super::{counted, quoted};
use crate::{Board, Error, Size};

/// What the caller knows of the boards' size.
#[derive(Clone, Copy, Default)]
pub(super) struct Shape {
    /// Every board must have this size.
    pub required: Option<Size>,
    /// The size of a board that has this many cells and shows no rows.
    pub preferred: Option<Size>,
}

impl Shape {
    /// The size of `cells` tiles that are written without rows.
    pub fn of(self, cells: usize) -> Option<Size> {
        if self.required.is_some() {
            return self.required.filter(|size| size.cells() == cells);
        }
        let side = cells.isqrt();
        let square = || (side > 1 && side * side == cells).then(|| Size::new(side, side).ok())?;
        self.preferred.filter(|size| size.cells() == cells).or_else(square)
    }

    /// Why `of` gives no size for these tiles.
    pub fn refusal(self, tiles: &Tiles) -> Error {
        let cells = tiles.len();
        let numbers = counted(cells, "number");
        if let Some(size) = self.required {
            return Error::Input(format!("{numbers}, but a {size} board has {}", size.cells()));
        }
        let side = cells.isqrt();
        let height = (2..=side).rev().find(|&height| cells.is_multiple_of(height)).unwrap_or(1);
        let (width, next) = (cells / height, side.max(1) + 1);
        Error::Input(if cells > 1 && width <= Size::MAX_SIDE && tiles.is_permutation() {
            format!(
                "{numbers} could be a {width}x{height} or a {height}x{width} board: \
                 give --size as columns x rows, or put / between the rows"
            )
        } else if side < 2 {
            format!("{numbers} cannot be a board: the smallest square one has 4")
        } else {
            format!(
                "{numbers}, but a {side}x{side} board has {} and a {next}x{next} board has {}; \
                 another shape needs --size",
                side * side,
                next * next
            )
        })
    }

    /// Checks a size that the text shows.
    pub fn check(self, shown: Size) -> Result<Size, Error> {
        match self.required {
            Some(size) if size != shown => {
                Err(Error::Input(format!("the board is {shown} (columns x rows), not {size}")))
            }
            _ => Ok(shown),
        }
    }
}

/// Tiles in reading order.
pub(super) struct Tiles {
    values: Vec<u32>,
    /// Whether the blank is written -1, and so the tiles count from 0.
    from_zero: bool,
    /// Whether `a` to `f` are tiles.
    hexadecimal: bool,
    /// Whether they are enough for a board, and none is the blank.
    lacks_blank: bool,
}

impl Tiles {
    /// Room for `tokens`, which together settle how each of them is read.
    pub fn new<'a>(tokens: impl Iterator<Item = &'a Token>) -> Self {
        let (mut count, mut from_zero, mut two_digits, mut has_blank) = (0, false, false, false);
        for token in tokens {
            count += 1;
            // Two delimiters in a row may stand for it.
            has_blank |= token.is_blank() || token.delimiters > 1;
            from_zero |= token.kind == Kind::MinusOne;
            two_digits |= token.kind == Kind::Number && token.value > 9;
        }
        // A typo in a 3×3 grid must not pass for a digit.
        let hexadecimal = !two_digits && (11..=16).contains(&count);
        Self {
            values: Vec::with_capacity(count + 1),
            from_zero,
            hexadecimal,
            lacks_blank: !has_blank && count > 2,
        }
    }

    pub fn len(&self) -> usize {
        self.values.len()
    }

    /// Adds `tokens` of `row`, with the blank before the token at `empty_cell`.
    pub fn extend(
        &mut self,
        row: &Row,
        tokens: &[Token],
        empty_cell: Option<usize>,
    ) -> Result<(), Error> {
        let start = self.values.len();
        for token in tokens {
            let fault = |cause| Error::Input(format!("{} {cause}", quoted(row.text_of(token))));
            self.values.push(match token.kind {
                Kind::Number if token.value == u32::MAX => {
                    return Err(fault("is too large for a tile"));
                }
                Kind::Number => token.value + u32::from(self.from_zero),
                Kind::HexDigit if self.hexadecimal => token.value + u32::from(self.from_zero),
                Kind::Blank | Kind::MinusOne => 0,
                _ => return Err(self.advise(fault("is not a number"))),
            });
        }
        if let Some(index) = empty_cell {
            self.values.insert(start + index, 0);
        }
        Ok(())
    }

    /// Adds advice to a fault that may come from a blank that is left out or written another way.
    pub fn advise(&self, fault: Error) -> Error {
        match self.lacks_blank {
            false => fault,
            true => Error::Input(format!("{fault}, and there is no blank: write it as 0 or x")),
        }
    }

    /// The index of the first tile that is repeated or too large.
    pub fn first_wrong(&self) -> Option<usize> {
        let mut seen = vec![false; self.values.len()];
        self.values.iter().position(|&tile| {
            seen.get_mut(tile as usize).is_none_or(|seen| std::mem::replace(seen, true))
        })
    }

    pub fn is_permutation(&self) -> bool {
        self.first_wrong().is_none()
    }

    pub fn board(mut self, size: Size) -> Result<Board, Error> {
        // Some write -1 for the blank and count the tiles from 1 all the same.
        if self.from_zero && !self.values.contains(&1) {
            self.values.iter_mut().for_each(|tile| *tile = tile.saturating_sub(1));
            self.from_zero = false;
        }
        Board::new(size, self.values).map_err(|cause| match self.from_zero {
            true => Error::Input(format!("{cause}, after adding 1 to tiles that count from 0")),
            false => cause,
        })
    }
}

/// The index of the token that follows the only empty cell between `tokens`.
pub(super) fn inner_empty_cell(tokens: &[Token]) -> Option<usize> {
    let mut found = (1..tokens.len()).filter(|&index| tokens[index].delimiters > 1);
    found.next().filter(|&index| tokens[index].delimiters == 2 && found.next().is_none())
}

/// The width that most rows have. Among equals, that of a square, then the first.
pub(super) fn usual_width(widths: &[usize]) -> usize {
    let mut sorted = widths.to_vec();
    sorted.sort_unstable();
    let runs = sorted.chunk_by(|a, b| a == b);
    let best = runs.max_by_key(|run| (run.len(), run[0] == widths.len(), run[0] == widths[0]));
    best.map_or(0, |run| run[0])
}

/// The index of the first row that is not `width` wide, and a message about it.
pub(super) fn ragged(widths: &[usize], width: usize) -> Option<(usize, Error)> {
    let index = widths.iter().position(|&found| found != width)?;
    let numbers = counted(widths[index], "number");
    Some((index, Error::Input(format!("row {} has {numbers}, not {width}", index + 1))))
}
