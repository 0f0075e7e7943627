//! The boards in a JSON object, or in an array that has a line for each tile.

use std::collections::BTreeMap;
use std::io::Read;
use std::ops::Range;

use serde_json::{from_str, value::RawValue};

use super::decode::{Lines, MAX_LINE};
use super::label;
use super::pieces::{are_pieces, cells, spread};
use super::row::{Role, Row};
use super::scan::{MAX_NESTING, Scanner, opening};
use super::token::mark;
use crate::Size;

/// Fields whose numbers are no board.
const OTHER_FIELDS: [&str; 4] = ["moves", "solution", "path", "steps"];

/// The rows of the value that starts with `first`. If it has none, or a goal where `labels` do not
/// count, the lines that were tried are put back. With `pieces`, a board may be more than a permutation.
pub(super) fn read(
    first: &Row,
    lines: &mut Lines<impl Read>,
    (labels, pieces): (bool, bool),
) -> Option<Vec<Row>> {
    let is_array = first.text.trim() == "[";
    let is_object =
        first.text.contains('{') && regex!(r#"^[\s\[]*\{\s*("|$)"#).is_match(&first.text);
    let mut text = (is_array || is_object).then(|| first.text.clone())?;
    let mut depth = opening(&text);
    while let Some(line) = (depth > 0 && text.len() < MAX_LINE).then(|| lines.next()).flatten() {
        // Any other array is read line by line, however long it is.
        let is_meant = is_object
            || regex!(r#"^\s*(-?\d{1,6}|null|"(\d{1,3}|\D{0,5})"|\].*),?\s*$"#).is_match(&line);
        depth = if is_meant { depth + opening(&line) } else { 0 };
        text.extend(["\n", &line]);
    }
    let value = from_str::<&RawValue>(text.trim_end_matches([',', ' '])).ok();
    let rows = value.map(|it| boards(it.get(), first.line, Role::Unlabelled, 0, pieces));
    let is_read = |rows: &Vec<Row>| !rows.is_empty() && (labels || !rows.iter().any(Row::is_break));
    let rows = rows.filter(is_read);
    text.split_once('\n').filter(|_| rows.is_none()).inspect(|(_, rest)| lines.put_back(rest));
    rows
}

/// The boards in `text`, which starts on `line`, in a field with this role.
fn boards(text: &str, mut line: u64, role: Role, depth: usize, pieces: bool) -> Vec<Row> {
    let fields: BTreeMap<String, &RawValue> = from_str(text).unwrap_or_default();
    let wanted = fields.iter().filter(|(key, _)| !OTHER_FIELDS.contains(&&key[..]));
    let named = wanted.map(|(key, value)| (Some(label::role(key.trim_end_matches('s'))), *value));
    let mut items: Vec<_> = named.collect();
    if fields.is_empty() {
        let row = scanned(text, line, role);
        let long = row.tokens.iter().filter(|it| it.len() > 8 && it.is_cell()).count();
        let has_boards = pieces && text.starts_with('[') && text.matches('/').count() > 1;
        let is_odd = || row.is_prose() || row.holds_several() || text.contains('=');
        let is_one = pieces && role >= Role::Board && !has_boards && is_odd() && is_one_board(&row);
        let is_list = text.contains('{')
            || has_boards
            || !is_one && row.holds_several()
            || long > 1
            || row.fault.is_some();
        let list = from_str::<Vec<&RawValue>>(text).ok().filter(|_| is_list);
        // Not a size, a length, a name or a date.
        let is_board = !row.is_prose() && (row.width() > 3 || long > 0 && role >= Role::Board);
        let is_meant =
            depth == 0 || is_board || is_one || role == Role::Goal && text.starts_with(['"', '[']);
        let Some(list) = list else { return Vec::from_iter(is_meant.then_some(row)) };
        items.extend(list.into_iter().map(|item| (None, item)));
    }
    items.sort_by_key(|(_, item)| item.get().as_ptr());
    let (mut starts, mut goals, mut passed) = (Vec::new(), Vec::new(), 0);
    for (named, item) in items.into_iter().filter(|_| depth < MAX_NESTING) {
        let at = item.get().as_ptr().addr() - text.as_ptr().addr();
        line += text[std::mem::replace(&mut passed, at)..at].matches('\n').count() as u64;
        let found = boards(item.get(), line, named.unwrap_or(role), depth + 1, pieces);
        if named >= Some(Role::Goal) { &mut goals } else { &mut starts }.extend(found);
    }
    // Beside a board that is named as one, other numbers count only if they are a board too.
    let is_named = starts.iter().any(|start| start.role >= Role::Board);
    starts.retain(|start| !is_named || start.role >= Role::Board || start.holds_each_tile());
    let side = |names: &[&str]| names.iter().find_map(|&name| fields.get(name)?.get().parse().ok());
    let sides = side(&["width", "columns", "cols"]).zip(side(&["height", "rows"]));
    let size = sides.and_then(|(width, height)| Size::new(width, height).ok());
    for row in starts.iter_mut().chain(&mut goals).filter(|row| !row.shows_rows()) {
        row.size = size.filter(|size| {
            size.cells() == row.width() || pieces && size.cells() == cells(row).width()
        });
    }
    starts.iter_mut().filter(|_| !goals.is_empty()).for_each(|start| start.role = Role::Start);
    goals.iter_mut().for_each(|goal| goal.role = Role::Goal);
    // Each start is followed by its goal, and a goal for many goes first.
    match goals.len() == starts.len() {
        true => starts.into_iter().zip(goals).flat_map(<[Row; 2]>::from).collect(),
        false => goals.into_iter().chain(starts).collect(),
    }
}

/// Whether `row` has nothing but pieces, and is no list of boards.
fn is_one_board(row: &Row) -> bool {
    let cells = cells(row);
    let is_board = |field: Range<usize>| field.len() > 3 && cells.part(field).holds_each_tile();
    let has_boards = || cells.fields(mark::NEW_ROW | mark::ENCLOSURE).any(is_board);
    let is_flat =
        cells.tokens.first().is_some_and(|it| opening(&row.text[..it.start as usize]) < 3);
    is_flat
        && (cells.width() > 3 && are_pieces(&cells.tokens) && !has_boards()
            || spread(&cells).is_some_and(|it| it.len() > 3))
}

fn scanned(value: &str, line: u64, role: Role) -> Row {
    let opening = value.chars().take_while(|it| !it.is_alphanumeric());
    let line = line + opening.filter(|&it| it == '\n').count() as u64;
    let text = value.replace("\\n", "/").replace('\n', " ");
    let mut row = Row { line, text, role: role.min(Role::Board), ..Row::default() };
    Scanner::start(&mut row, 0);
    row
}
