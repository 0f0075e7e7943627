//! Names the pieces: turns cells into a board, and says what keeps it from being a whole one.

use crate::io::notation::cells::{ERROR_CELLS, Lexeme, MINUS_ONE, NO_TILE, Token, Tokens, mark};
use crate::io::notation::pairing::{Draft, Fault, HIGHEST};
use crate::io::notation::quoted;
use crate::model::board::{ANY, BLANK, Names, WALL};
use crate::{Arrangement, Board, Failure, Goal, Size};

const fn bit(letter: u8) -> u32 {
    1 << (letter.to_ascii_uppercase() - b'A')
}

/// The board that these rows of cells make. A fault of a cell goes before one of `size`.
pub fn name(rows: &[Tokens], size: Result<Size, Fault>) -> Result<Draft, Fault> {
    let cells = || rows.iter().flat_map(|run| run.iter().map(move |token| (run, token)));
    let all = |kind| cells().map(|it| it.1).filter(move |token| token.kind == kind);
    let letters = |case: fn(&u8) -> bool| all(Lexeme::Letter).map(|it| it.sign).filter(case);
    let [capitals, small] = [u8::is_ascii_uppercase, u8::is_ascii_lowercase]
        .map(|case| letters(case).fold(0, |set, letter| set | bit(letter)));
    let (count, zeros) = (cells().count(), all(Lexeme::Number).filter(|it| it.value == 0).count());
    let highest = all(Lexeme::Number).map(|token| token.value).max().unwrap_or(0);
    let [has_wall, has_any] = [Lexeme::Wall, Lexeme::Any].map(|kind| all(kind).next().is_some());
    let other_sign = all(Lexeme::Blank).next().map(|token| token.sign.to_ascii_lowercase());

    // A letter is the blank only where the board needs one.
    let (set, x, lacks_blank) = (capitals | small, bit(b'X'), other_sign.is_none() && zeros == 0);
    let is_b_or_e = [bit(b'B'), bit(b'E')].contains(&set);
    let blank_letter = match highest {
        // A goal with `?` needs no blank, so there only a small x among capitals is one.
        0 if lacks_blank && set < 2 * x && (!has_any || small == x && capitals & x == 0) => set & x,
        0 => 0,
        _ if is_b_or_e && (lacks_blank || zeros == 1 && highest as usize + 2 == count) => set,
        _ if !lacks_blank && set & bit(b'W') != 0 => 0,
        _ => set & x,
    };
    let sign = other_sign.or((blank_letter > 0).then(|| b'a' + blank_letter.ilog2() as u8));
    let is_lacking = sign.is_none() && zeros == 0 && rows[0].inner_empty_cell().is_none();
    let lacking = if is_lacking { ", and there is no blank: write it as 0 or x" } else { "" };
    let no_tile = |(run, token): (&Tokens, &Token)| {
        let cause = match run.text_of(token) {
            _ if token.value == NO_TILE => "too large for a tile".into(),
            text if ERROR_CELLS.contains(&text) => "a spreadsheet's error".into(),
            _ => format!("not a number{lacking}"),
        };
        (run.line(), failure!(NotATile, "{} is {cause}", quoted(run.text_of(token))))
    };

    // Among the digits 1 to 9, A is 10. A mistyped tile looks the same.
    let (has_letters, is_mixed) = (set != blank_letter, set != blank_letter && highest > 0);
    let is_tile = |it: &Token| it.kind == Lexeme::Letter && bit(it.sign) != blank_letter;
    let stranger = cells().find(|(_, it)| is_mixed && is_tile(it) || it.kind == Lexeme::Any);
    let is_hopeless = is_mixed && highest > 9 || size.is_err() && count < 12;
    let word = cells().find(|(_, it)| !it.is_cell() || it.value == NO_TILE);
    word.or(stranger.filter(|_| is_hopeless)).map_or(Ok(()), |cell| Err(no_tile(cell)))?;
    let size = size.map_err(|fault| blame(rows, fault, lacking))?;

    // Beside one other sign for the blank, a single 0 is a tile.
    let from_zero =
        sign.is_some() && zeros == 1 && highest > 0 || zeros > 0 && sign == Some(MINUS_ONE);
    let has_two_signs = all(Lexeme::Blank).any(|it| Some(it.sign.to_ascii_lowercase()) != sign);
    let ways = [zeros > 0 && !from_zero, other_sign.is_some(), blank_letter > 0, has_two_signs];
    let fault = |cause| (rows[0].line(), cause);
    if ways.iter().filter(|&&way| way).count() > 1 {
        let cause = "the blank is written in two ways: write several blanks with the same sign";
        return Err(fault(failure!(RepeatedTile, "{cause}")));
    } else if capitals & small & !blank_letter != 0 {
        return Err(fault(failure!(NotATile, "a letter is in both cases, but they are one tile")));
    }
    let is_numbers = !has_letters && !has_wall && !has_any;
    let ranks = cells().map(|(_, token)| token.value.wrapping_sub(1));
    let is_highest = is_numbers && is_lacking && first_wrong(ranks, count).is_none();
    let (shift, first) = (u32::from(from_zero), if is_mixed { 10 } else { 1 });
    let mut codes = Vec::with_capacity(count);
    codes.extend(cells().map(|(_, token)| match token.kind {
        Lexeme::Number if !is_highest || token.value < highest => token.value + shift,
        Lexeme::Wall => WALL,
        Lexeme::Any => ANY,
        _ if is_tile(token) => bit(token.sign).ilog2() + first + shift,
        _ => BLANK,
    }));
    let first_letter = has_letters.then_some(first as u8);
    let is_small = capitals & !blank_letter == 0;
    let names = Names { from_zero, first_letter, is_small, has_both_cases: false };
    let pieces = Arrangement::from_codes(size, codes).map_err(fault)?.named(names);

    let flaw = match stranger.filter(|_| has_any || !has_wall) {
        _ if pieces.as_board().is_some() => None,
        Some(cell) => Some(no_tile(cell)),
        None if !is_numbers => pieces.check_goal(&Goal::Standard).err().map(fault),
        None => Board::new(size, pieces.codes().into()).err().map(Failure::from).map(|cause| {
            let wrong = first_wrong(pieces.codes().iter().copied(), count).unwrap_or(0);
            let more = if from_zero { ", after adding 1 to tiles that count from 0" } else { "" };
            blame(rows, (cells().nth(wrong).map_or(0, |it| it.0.line()), cause), more)
        }),
    };
    let blank = if is_highest { Some(HIGHEST) } else { sign.or((zeros > 0).then_some(b'0')) };
    let is_mixed = is_mixed && !has_wall && flaw.is_some();
    Ok(Draft { pieces, flaw: flaw.map(Box::new), blank, is_mixed })
}

/// Adds `more` to a fault, and names an empty cell that is not the blank, its likeliest cause.
fn blame(rows: &[Tokens], (line, failure): Fault, more: &str) -> Fault {
    let failure = Failure::new(failure.code, failure.message + more);
    match empty_cells(rows).min_by_key(|it| it.0 != line) {
        Some((line, at)) => (line, failure.after(format!("column {} is empty, and ", at + 1))),
        None => (line, failure),
    }
}

/// The line and the column of each row's first empty cell, unless a single one is the blank.
fn empty_cells(rows: &[Tokens]) -> impl Iterator<Item = (u64, usize)> {
    let is_blank = |it: &Token| it.length == 0;
    let blanks = rows.iter().filter(|row| row.iter().any(is_blank)).count();
    let delimiters = |it: &Token| if it.follows(mark::BAR) { 0 } else { it.delimiters };
    let margins = move |row: &Tokens| [row.first().map_or(0, delimiters), delimiters(row.after())];
    // Delimiters at the ends of a full row are no cells. A square that lacks a column has no such row.
    let full = rows.iter().max_by_key(|row| row.len()).filter(|row| rows.len() != row.len() + 1);
    let usual = full.map_or([0; 2], margins);
    rows.iter().filter(move |_| blanks != 1).filter_map(move |row| {
        let ([before, after], inner) =
            (margins(row), row.iter().position(|it| is_blank(it) || delimiters(it) > 1));
        let outer = (after > usual[1]).then_some(row.len()).or((before > usual[0]).then_some(0));
        let is_short = full.is_none_or(|full| row.len() < full.len());
        Some((row.line(), inner.or(outer.filter(|_| is_short))?))
    })
}

/// The index of the first tile that is repeated, or too large for so many `cells`.
fn first_wrong(mut tiles: impl Iterator<Item = u32>, cells: usize) -> Option<usize> {
    let mut seen = vec![false; cells];
    tiles.position(|tile| seen.get_mut(tile as usize).is_none_or(|it| std::mem::replace(it, true)))
}
