//! Names the pieces: turns cells into a board, and says what keeps it from being a whole one.

use super::pairing::{Draft, goes_with};
use super::quoted;
use super::row::Run;
use super::token::{ERROR_CELLS, Kind, MINUS_ONE, NO_TILE, Token, mark::BAR};
use crate::model::board::{ANY, BLANK, Names, WALL};
use crate::{Arrangement, Board, Failure, Goal, Size};

/// A failure, and the line to blame.
pub type Fault = (u64, Failure);

/// The [`Draft::blank`] of a board that holds 1 to N, where N stands for it.
pub(super) const HIGHEST: u8 = b'N';

/// What a board's cells show, all together.
#[derive(Default)]
struct Census {
    cells: usize,
    /// The letters as bits, from A.
    capitals: u32,
    small: u32,
    highest: u32,
    zeros: usize,
    /// The sign of a blank that is neither 0 nor a letter, and whether there is a second such sign.
    sign: Option<u8>,
    has_two_signs: bool,
    has_wall: bool,
    has_any: bool,
}

const fn bit(letter: u8) -> u32 {
    1 << (letter.to_ascii_uppercase() - b'A')
}

impl Census {
    fn add(mut self, token: &Token) -> Self {
        let sign = token.sign.to_ascii_lowercase();
        match token.kind {
            Kind::Number if token.value == 0 => self.zeros += 1,
            Kind::Number => self.highest = self.highest.max(token.value),
            Kind::Blank => self.has_two_signs |= *self.sign.get_or_insert(sign) != sign,
            Kind::Letter if token.sign == sign => self.small |= bit(sign),
            Kind::Letter => self.capitals |= bit(sign),
            Kind::Wall => self.has_wall = true,
            Kind::Any => self.has_any = true,
            Kind::Group | Kind::Word => {}
        }
        Self { cells: self.cells + 1, ..self }
    }

    /// The letter that stands for the blank, as a bit, or 0.
    fn blank_letter(&self) -> u32 {
        let (all, x) = (self.capitals | self.small, bit(b'X'));
        let has_blank = self.sign.is_some() || self.zeros > 0;
        // A goal with `?` needs no blank, so there only a small x among capitals is one.
        let is_needed = !has_blank && (!self.has_any || self.small == x && self.capitals & x == 0);
        let is_from_zero = self.zeros == 1 && self.highest as usize + 2 == self.cells;
        match self.highest {
            0 if is_needed && all < 2 * x => all & x,
            0 => 0,
            _ if [bit(b'B'), bit(b'E')].contains(&all) && (!has_blank || is_from_zero) => all,
            _ if has_blank && all & x >> 1 != 0 => 0,
            _ => all & x,
        }
    }
}

/// The board that these runs of cells make. A fault of a cell goes before one of `size`.
pub(super) fn name(runs: &[Run], size: Result<Size, Fault>) -> Result<Draft, Fault> {
    let cells = || runs.iter().flat_map(|run| run.iter().map(move |token| (run, token)));
    let census = cells().map(|it| it.1).fold(Census::default(), Census::add);
    let blank_letter = census.blank_letter();
    let letter_sign = (blank_letter > 0).then(|| b'a' + blank_letter.ilog2() as u8);
    let sign = census.sign.or(letter_sign);
    let has_blank = sign.is_some() || census.zeros > 0;
    let is_lacking = !has_blank && census.cells > 2 && runs[0].inner_empty_cell().is_none();
    let lacking = if is_lacking { ", and there is no blank: write it as 0 or x" } else { "" };
    let no_tile = |(run, token): (&Run, &Token)| {
        let cause = match run.text_of(token) {
            _ if token.kind == Kind::Number => "too large for a tile".into(),
            text if ERROR_CELLS.contains(&text) => "a spreadsheet's error".into(),
            _ => format!("not a number{lacking}"),
        };
        (run.line(), failure!(NotATile, "{} is {cause}", quoted(run.text_of(token))))
    };
    if let Some(cell) = cells().find(|(_, it)| !it.is_cell() || it.value == NO_TILE) {
        return Err(no_tile(cell));
    }
    let is_tile = |it: &Token| it.kind == Kind::Letter && bit(it.sign) != blank_letter;
    let has_letters = (census.capitals | census.small) & !blank_letter != 0;
    // Among digits A is 10. A mistyped tile looks the same.
    let is_mixed = has_letters && census.highest > 0;
    let is_strange = |it: &Token| is_mixed && is_tile(it) || it.kind == Kind::Any;
    let stranger = || cells().find(|(_, token)| is_strange(token)).map(no_tile);
    let size = match size {
        _ if is_mixed && census.highest > 9 => {
            Err(stranger().unwrap_or_else(|| no_tile((&runs[0], &runs[0][0]))))
        }
        Err(fault) => Err(stranger()
            .filter(|_| census.cells < 12)
            .unwrap_or_else(|| blame(runs, fault, lacking))),
        size => size,
    }?;
    // Beside one other sign for the blank, a single 0 is a tile.
    let is_tile_zero = census.zeros == 1 && census.highest > 0 || sign == Some(MINUS_ONE);
    let from_zero = census.zeros > 0 && sign.is_some() && is_tile_zero;
    let ways = [census.zeros > 0 && !from_zero, census.sign.is_some(), letter_sign.is_some()];
    let fault = |cause| (runs[0].line(), cause);
    if census.has_two_signs || ways.iter().filter(|&&way| way).count() > 1 {
        let cause = "the blank is written in two ways: write several blanks with the same sign";
        return Err(fault(failure!(RepeatedTile, "{cause}")));
    } else if census.capitals & census.small & !blank_letter != 0 {
        return Err(fault(failure!(NotATile, "a letter is in both cases, but they are one tile")));
    }
    let (shift, first) = (u32::from(from_zero), if is_mixed { 10 } else { 1 });
    let code = |token: &Token| match token.kind {
        Kind::Number => token.value + shift,
        Kind::Wall => WALL,
        Kind::Any => ANY,
        _ if is_tile(token) => bit(token.sign).ilog2() + first + shift,
        _ => BLANK,
    };
    let is_numbers = !has_letters && !census.has_wall && !census.has_any;
    let is_highest = is_numbers
        && (is_lacking || !has_blank && census.cells < 3)
        && census.highest as usize == census.cells
        && first_wrong(cells().map(|(_, token)| token.value - 1), census.cells).is_none();
    let wrapped = |code| if is_highest && code == census.highest { BLANK } else { code };
    let codes = cells().map(|(_, token)| wrapped(code(token))).collect();
    let first_letter = has_letters.then_some(first as u8);
    let names = Names { from_zero, first_letter, is_small: census.capitals & !blank_letter == 0 };
    let pieces = Arrangement::from_codes(size, codes).map_err(fault)?.named(names);
    let flaw = match pieces.as_board() {
        Some(_) => None,
        None if is_numbers => Board::checked(size, pieces.codes().into()).err().map(|cause| {
            let wrong = first_wrong(pieces.codes().iter().copied(), census.cells);
            let line = cells().nth(wrong.unwrap_or(0)).map_or(0, |(run, _)| run.line());
            let is_layer = !from_zero
                && runs
                    .iter()
                    .all(|run| run.iter().all(|it| it.is_blank() || it.rank() > census.cells));
            let more = match (from_zero, is_layer) {
                (true, _) => ", after adding 1 to tiles that count from 0",
                (_, true) => "; if this is one layer of a solid puzzle, those are not supported",
                _ => "",
            };
            blame(runs, (line, cause), more)
        }),
        None => stranger()
            .filter(|_| census.has_any || !census.has_wall)
            .or_else(|| goes_with(&pieces, &Goal::Standard).err().map(fault)),
    };
    let blank = if is_highest { Some(HIGHEST) } else { sign.or(has_blank.then_some(b'0')) };
    let is_mixed = is_mixed && !census.has_wall && flaw.is_some();
    Ok(Draft { pieces, flaw: flaw.map(Box::new), blank, is_mixed })
}

/// Adds `more` to `fault`, and any empty cell that is not taken for the blank: its likeliest cause.
fn blame(runs: &[Run], (line, failure): Fault, more: &str) -> Fault {
    let is_after_empty = |(at, it): (usize, &Token)| {
        it.delimiters > u8::from(at > 0 || runs[0].range.start > 0) && !it.follows(BAR)
    };
    // A delimiter at the end of each row shows an empty column only if a square lacks one.
    let lacks_last =
        runs.len() == runs[0].len() + 1 && runs.iter().all(|it| it.after().delimiters > 0);
    let empty = runs[0].iter().enumerate().position(is_after_empty);
    let empty = empty.or(lacks_last.then_some(runs[0].len()));
    let empty = empty.filter(|_| runs.iter().all(|run| run.iter().all(|token| token.length > 0)));
    let cause = empty.map(|at| format!("column {} is empty, and ", at + 1)).unwrap_or_default();
    (line, Failure { message: failure.message + more, ..failure }.after(cause))
}

/// The index of the first tile that is repeated, or too large for so many `cells`.
fn first_wrong(mut tiles: impl Iterator<Item = u32>, cells: usize) -> Option<usize> {
    let mut seen = vec![false; cells];
    tiles.position(|tile| seen.get_mut(tile as usize).is_none_or(|it| std::mem::replace(it, true)))
}
