//! A start and its goal side by side: under their labels, or with an arrow between them.

use std::io::Read;

use super::list::{Part, holds_board};
use super::row::{Role, Row};
use super::rows::Rows;
use super::shape::Shape;
use super::tiles::Blank;
use super::token::{Kind, Token, mark};

/// Whether `top` starts two grids, which a test for one grid might miss.
pub(super) fn are_grids(top: &Row, header: bool, rows: &mut Rows<impl Read>, shape: Shape) -> bool {
    let (half, is_even) = (top.width() / 2, top.width() > 0 && top.width().is_multiple_of(2));
    // After a wide gutter, a typist is waited for until the middle row.
    if is_even && half > 3 && top.tokens[half].start > top.tokens[half - 1].end + 3 {
        rows.peek(half / 2 - 1, !top.has_arrow() && !holds_board(top, shape));
    }
    let mut is_hinted =
        || header || top.has_arrow() || rows.sample().take(half).any(Row::has_arrow);
    // A line may hold a board among columns, or two whole boards.
    let has_tile = |tile| top.tokens.iter().any(|token| token.value == tile);
    let is_board = || matches!(Part::settle(&[top], shape), Ok(Some((_, Blank::Sign))));
    let is_flat = || half > 4 && (0..9).all(has_tile) || top.shows_rows() || is_board();
    is_even && is_hinted() && !is_flat() && (half == 4 || !holds_board(&top.part(0..half), shape))
}

/// Whether `lines` are two boards. `goal_left` is what a header says.
pub(super) fn are_two(lines: &[Row], goal_left: Option<bool>) -> bool {
    let half = lines[0].width() / 2;
    let is_group = |it: &Token| it.len() > 1 && it.is_cell() && !it.follows(mark::NEW_ROW);
    let is_compact = matches!(&lines[0].tokens[..], [left, right] if is_group(left) && is_group(right) && left.len() + 2 >= right.len());
    let has_signs = || lines.iter().flat_map(|row| &row.tokens).any(|it| it.kind == Kind::Sign);
    let is_even = half > 0 && lines.iter().all(|row| row.width() == 2 * half);
    let pieces = |from: usize| {
        let side = lines.iter().flat_map(|row| &row.tokens[from..from + half]);
        let mut values = Vec::from_iter(side.map(|it| it.value));
        values.sort_unstable();
        values
    };
    let are_alike = || is_even && half > 1 && pieces(0) == pieces(half);
    let is_double = goal_left.is_some()
        && (is_compact || has_signs() || Row::joined(lines).holds_several() || are_alike());
    is_even && (is_double || lines.iter().any(Row::has_arrow))
}

/// Whether an arrow parts `lines`, or one of their halves repeats no tile and skips none.
pub(super) fn has_permutation(lines: &[Row]) -> bool {
    let half = lines[0].width() / 2;
    let is_distinct = |from: usize| {
        let side =
            Row::joined(&Vec::from_iter(lines.iter().map(|row| row.part(from..from + half))));
        let is_beyond = |it: &Token| it.kind == Kind::Number && it.value as usize >= side.width();
        let has_gap = side.tokens.iter().any(Token::is_blank) && side.tokens.iter().any(is_beyond);
        half == 1
            || side.width() > 3 && !has_gap && side.new_values(&Row::default()) == side.width()
    };
    lines.iter().any(Row::has_arrow) || is_distinct(0) || is_distinct(half)
}

/// Whether the halves of `line` are two short rows, with a `/` between them and nowhere else.
pub(super) fn are_rows(line: &Row, shape: Shape) -> bool {
    let half = line.width() / 2;
    let breaks = (1..line.width()).filter(|&at| line.tokens[at].follows(mark::NEW_ROW));
    breaks.eq([half]) && shape.required.map_or(half < 9, |size| size.cells() != half)
}

/// Puts the two boards of `lines` back one after the other, each with its role.
pub(super) fn split(lines: &[Row], goal_left: Option<bool>, rows: &mut Rows<impl Read>) {
    let half = lines[0].width() / 2;
    let mut roles = [Role::Start, Role::Goal];
    roles.rotate_left(usize::from(goal_left == Some(true)));
    rows.ahead.push_front(Row::default());
    for (range, role) in [(half..2 * half, roles[1]), (0..half, roles[0])] {
        lines.iter().rev().for_each(|row| rows.ahead.push_front(row.part(range.clone())));
        rows.ahead[0].role = role;
    }
}
