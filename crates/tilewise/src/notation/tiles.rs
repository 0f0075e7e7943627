//! Names the tiles: turns the cells that a shape offers into a board, or says what is wrong.

use super::quoted;
use super::row::{Row, first_wrong};
use super::scan::ERROR_CELLS;
use super::token::{Kind, NO_TILE, Token, mark::BAR};
use crate::board::Names;
use crate::{Arrangement, Board, Failure, Size};

/// A failure, and the line to blame.
pub type Fault = (u64, Failure);

/// How a board's blank is written, from the least sure way to the surest.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Blank {
    /// As N, on a board that holds 1 to N.
    Highest,
    Word,
    Sign,
}

pub(super) type Named = Result<(Arrangement, Blank), Fault>;

/// The board that these cells, each of its row, make. A fault of a cell goes before one of `size`.
pub(super) fn name(rows: &[(&Row, &[Token])], size: Result<Size, Fault>) -> Named {
    let tokens = || rows.iter().flat_map(|&(_, tokens)| tokens);
    let count = rows.iter().map(|(_, tokens)| tokens.len()).sum();
    let has_sign = tokens().any(Token::is_blank);
    let from_zero = tokens().any(|token| token.kind == Kind::MinusOne);
    // Some write -1 for the blank and count the tiles from 1 all the same.
    let shift = u32::from(from_zero && tokens().any(|it| it.kind == Kind::Number && it.value == 0));
    // A typo in a 3×3 grid must not pass for a digit.
    let is_hexadecimal =
        (11..=16).contains(&count) && !tokens().any(|it| it.kind == Kind::Number && it.value > 9);
    let has_blank = has_sign
        || count < 3
        || tokens().any(|it| it.may_be_blank)
        || inner_empty_cell(rows[0].1).is_some();
    let lacking = if has_blank { "" } else { ", and there is no blank: write it as 0 or x" };
    let (mut tiles, mut blank) = (Vec::with_capacity(count), has_sign.then_some(Blank::Sign));
    for (row, token) in rows.iter().flat_map(|&(row, all)| all.iter().map(move |it| (row, it))) {
        let text = || row.text_of(token);
        let fault = |cause| Err((row.line, failure!(NotATile, "{} is {cause}", quoted(text()))));
        tiles.push(match token.kind {
            Kind::Number if token.value == NO_TILE => return fault("too large for a tile"),
            Kind::Number => token.value + shift,
            Kind::HexDigit if is_hexadecimal => token.value + shift,
            Kind::Blank | Kind::MinusOne => 0,
            _ if token.may_be_blank && blank.replace(Blank::Word).is_none() => 0,
            _ if ERROR_CELLS.contains(&text()) => return fault("a spreadsheet's error"),
            _ => return fault(&format!("not a number{lacking}")),
        });
    }
    // An empty cell that is not taken for the blank is the likeliest cause of any other fault.
    let is_after_empty =
        |(at, it): (usize, &Token)| it.delimiters > u8::from(at > 0) && !it.follows(BAR);
    let empty = rows[0].1.iter().enumerate().position(is_after_empty);
    // A delimiter at the end of each row shows an empty column only if a square lacks one.
    let lacks_last = rows.len() == rows[0].1.len() + 1 && rows.iter().all(|it| it.0.trailing > 0);
    let empty = empty.or(lacks_last.then_some(rows[0].1.len()));
    let empty = empty.filter(|_| tokens().all(|token| token.len() > 0));
    let blame = |line, failure: Failure, more: &str| {
        let cause = empty.map(|at| format!("column {} is empty, and ", at + 1)).unwrap_or_default();
        (line, Failure { message: failure.message + more, ..failure }.after(cause))
    };
    let size = size.map_err(|(line, failure)| blame(line, failure, lacking))?;
    if !has_blank && first_wrong(tiles.iter().map(|tile| tile - 1)).is_none() {
        tiles.iter_mut().for_each(|tile| *tile %= count as u32);
    }
    let wrong = (rows.len() > 1).then(|| first_wrong(tiles.iter().copied())).flatten();
    let line = rows[wrong.unwrap_or(0) / size.width()].0.line;
    let shifted = if shift == 1 { ", after adding 1 to tiles that count from 0" } else { "" };
    let board = Board::checked(size, tiles).map_err(|failure| blame(line, failure, shifted))?;
    let letter = rows.iter().filter(|_| is_hexadecimal).find_map(|&(row, all)| {
        all.iter().find(|it| it.kind == Kind::HexDigit).map(|it| row.text_of(it))
    });
    let names = Names {
        from_zero: shift == 1,
        first_letter: letter.map(|_| 10),
        is_small: letter.is_some_and(|it| it.starts_with(char::is_lowercase)),
    };
    Ok((Arrangement::from(board).named(names), blank.unwrap_or(Blank::Highest)))
}

/// The index of the token that follows the only empty cell between `tokens`.
pub(super) fn inner_empty_cell(tokens: &[Token]) -> Option<usize> {
    let mut found = (1..tokens.len()).filter(|&index| tokens[index].delimiters > 1);
    found.next().filter(|&index| tokens[index].delimiters == 2 && found.next().is_none())
}
