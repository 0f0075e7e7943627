//! Written moves that stand beside a copy of the start, and perhaps of the goal.

use super::moves::Notation;
use super::sequence::{self, is_sequence};
use super::steps::{LONG, Steps, Written};
use crate::Arrangement;

/// For a text that begins with `head` and whose boards make no move: `head` with spaces for the
/// boards and for the text round the moves. It is `None` if the boards move, or if nothing else does.
pub(super) fn moves_beside_boards(
    start: &Arrangement,
    notation: Option<Notation>,
    head: &[u8],
) -> Option<String> {
    let mut has_moved = false;
    let mut follow = |step| {
        has_moved |= matches!(step, Written::Cells(..));
        !has_moved
    };
    sequence::read(start, &mut &head[..], &mut follow).ok()?;
    if has_moved {
        return None;
    }
    let text = String::from_utf8_lossy(head);
    let mut lines = Vec::from_iter(text.split_inclusive('\n').map(String::from));
    for (number, _) in sequence::boards(start, &mut &head[..]).flatten() {
        blank_board(start, lines.get_mut((number as usize).checked_sub(1)?..)?)?;
    }

    // Directions go before numbers, which beside them are counts.
    let kinds = Vec::from_iter(lines.iter().map(|line| has_directions(start, notation, line)));
    let wanted = kinds.iter().copied().max().filter(Option::is_some)?;
    let first = kinds.iter().position(|&kind| kind == wanted)?;
    let last = kinds.iter().rposition(|&kind| kind == wanted)?;
    // A longer text may go on with boards, unless its directions reach the end of `head`.
    if head.len() >= LONG && (wanted == Some(false) || last + 2 < lines.len()) {
        return None;
    }
    let end = if head.len() >= LONG { lines.len() } else { last + 1 };
    Some(spaces(&lines[..first].concat()) + &lines[first..end].concat())
}

/// As many spaces as `text` has characters, in the same lines, so that positions stay true.
fn spaces(text: &str) -> String {
    text.chars().map(|it| if it == '\n' { it } else { ' ' }).collect()
}

/// Puts spaces for the board with which `lines` begin.
fn blank_board(start: &Arrangement, lines: &mut [String]) -> Option<()> {
    let line = lines.first_mut()?;
    let (before, rest) = line.split_at(line.find(char::is_alphabetic).unwrap_or(0));
    if is_sequence(start, before.as_bytes()) {
        *line = spaces(before) + rest;
        return Some(());
    }
    // A grid may have a title, and a border round each row.
    let height = start.size().height();
    let mut counts = [1].into_iter().chain(height..=lines.len().min(2 * height + 2));
    let count = counts.find(|&count| is_sequence(start, lines[..count].concat().as_bytes()))?;
    lines[..count].iter_mut().for_each(|line| *line = spaces(line));
    Some(())
}

/// If `line` has moves: whether they have directions or cells, and are not just the tiles to push.
fn has_directions(start: &Arrangement, notation: Option<Notation>, line: &str) -> Option<bool> {
    // Under such a label they count even with a mistake in them, which is then reported.
    if regex!(r"(?i)^\W*(moves|solution|path|answer)\s*[:=]\W*[udlr]").is_match(line) {
        return Some(true);
    } else if regex!(r"[A-Za-z]\s*[:=]\s*\d+\W*$").is_match(line) {
        return None;
    }
    // Taken alone, the number of a later step would pass for a tile.
    let line = regex!(r"^[\s(]*\d+[.):]").replace(line, "");
    let mut steps = Steps::new(line.as_bytes(), line.as_bytes(), start, notation).ok()?;
    let mut found = None;
    while let Some(step) = steps.next().ok()? {
        found = Some(!matches!(step, Written::Tile(_)));
    }
    found
}
