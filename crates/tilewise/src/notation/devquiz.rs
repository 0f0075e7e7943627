//! The form of Google's DevQuiz, `3,3,40=215=86`: columns, rows, and cells as `1-9A-Z`.

use super::row::Row;
use super::shape::{Shape, check, size, square};
use super::token::mark;
use crate::board::{Names, WALL};
use crate::{Arrangement, Failure};

/// The board on the line `row`, if it has this form. A length or a solution may follow it.
pub(super) fn read(row: &Row, shape: Shape) -> Option<Result<Arrangement, Failure>> {
    let [width, height, first, ..] = row.tokens[..] else { return None };
    let count = u64::from(width.value) * u64::from(height.value);
    let text = &row.text[row.first..];
    let is_likely = height.follows(mark::COMMA | mark::SEMICOLON | mark::TAB)
        && (count == first.len() as u64 || text.contains('='));
    let form = || {
        regex!(
            r#"^[\s"]*(?:\d{1,4}"?[,;\t] ?"?){2}([\dA-Za-z=]{4,})"?(?:[\s,;]+"?\w+"?){0,2}[\s,;]*(?:#|$)"#
        )
    };
    let cells = is_likely.then(|| form().captures(text))??.get(1)?.as_str();
    let size =
        size(width.value.into(), height.value.into()).and_then(|it| check(it, shape.required));
    // Without a wall, it may as well be a square board after two columns of a table.
    let is_other = |size| cells.len() <= 16 && square(cells.len()).is_some_and(|it| it != size);
    let is_meant = count == cells.len() as u64
        && cells.contains('0')
        && size.clone().is_ok_and(|it| !is_other(it));
    let codes = cells.chars().map(|cell| cell.to_digit(36).unwrap_or(WALL));
    let names = Names {
        first_letter: cells.contains(char::is_alphabetic).then_some(10),
        is_small: !cells.contains(char::is_uppercase),
        from_zero: false,
    };
    let pieces = || Ok(Arrangement::from_codes(size?, codes.collect())?.named(names));
    (is_meant || cells.contains('=')).then(pieces)
}
