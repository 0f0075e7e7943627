//! Two forms that programs made up: Google's DevQuiz, `3,3,40=215=86`, with columns, rows, and cells
//! as `1-9A-Z`, and the random seeds of Tatham's Fifteen, which are refused.

use super::quoted;
use super::row::Run;
use super::shape::{Shape, check, size, square};
use super::token::{Kind, mark};
use crate::model::board::{Names, WALL};
use crate::{Arrangement, Failure};

/// The board that `run` is, if it has DevQuiz's form. A length or a solution may follow it.
pub(super) fn read(run: &Run, shape: Shape) -> Option<Result<Arrangement, Failure>> {
    let [width, height, cells, ..] = run[..] else { return None };
    let is_likely = run.len() < 6
        && [width, height].iter().all(|side| side.kind == Kind::Number && side.length < 5)
        && [height, cells].iter().all(|it| it.follows(mark::COMMA | mark::SEMICOLON | mark::TAB));
    let cells =
        run.row.text[cells.start as usize..].split([' ', '\t', ',', ';', '"', '#']).next()?;
    let is_cell = |cell: char| cell.is_ascii_alphanumeric() || cell == '=';
    (is_likely && cells.len() > 3 && cells.chars().all(is_cell)).then_some(())?;
    let size =
        size(width.value.into(), height.value.into()).and_then(|it| check(it, shape.required));
    // Without a wall, it may as well be a square board after two columns of a table.
    let is_other = |size| cells.len() <= 16 && square(cells.len()).is_some_and(|it| it != size);
    let is_meant = cells.contains('0')
        && size.clone().is_ok_and(|it| it.cells() == cells.len() && !is_other(it));
    let codes = cells.chars().map(|cell| cell.to_digit(36).unwrap_or(WALL));
    let names = Names {
        first_letter: cells.contains(char::is_alphabetic).then_some(10),
        is_small: !cells.contains(char::is_uppercase),
        from_zero: false,
    };
    let pieces = || Ok(Arrangement::from_codes(size?, codes.collect())?.named(names));
    (is_meant || cells.contains('=')).then(pieces)
}

/// The refusal of a `run` like `4x4#123456`.
pub(super) fn seed(run: &Run) -> Option<Failure> {
    let is_seed = run.len() == 1 && regex!(r"^\s*\d+[xX]\d+#\d").is_match(&run.row.text);
    let advice = "copy the game ID that has a colon, from the menu item Specific";
    let cause = "is a random seed of Tatham's Fifteen, not a board";
    is_seed.then(|| failure!(OtherFormat, "{} {cause}: {advice}", quoted(&run.row.text)))
}
