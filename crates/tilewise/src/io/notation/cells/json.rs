//! A JSON object as rows: each board under the name of its field, and each start before its goal.

use std::collections::BTreeMap;
use std::io::Read;
use std::sync::Arc;

use serde_json::{from_str, value::RawValue};

use super::decode::{Lines, MAX_LINE};
use super::row::{TextRow, Tokens};
use super::scan::{MAX_NESTING, Scanner, opening};
use super::token::{Token, mark};
use crate::io::notation::label::{self, Role};

/// Fields whose numbers are no board.
const OTHER_FIELDS: [&str; 4] = ["moves", "solution", "path", "steps"];

/// A value that may be a board.
struct Field<'a> {
    line: u64,
    name: String,
    role: Role,
    text: &'a str,
    /// The columns and rows that its object states.
    sides: Option<(usize, usize)>,
}

pub fn starts_object(line: &str) -> bool {
    line.contains('{') && regex!(r#"^[\s\[]*\{\s*("|$)"#).is_match(line)
}

/// The rows of the value that starts with `first` and ends on the line `last`. If it has none, its
/// lines are put back, to be read as any other text.
pub fn read(first: &TextRow, lines: &mut Lines<impl Read>, last: &mut u64) -> Vec<Arc<TextRow>> {
    let (mut text, mut depth) = (first.text.clone(), opening(&first.text));
    while let Some(line) = (depth > 0 && text.len() < MAX_LINE).then(|| lines.next()).flatten() {
        depth += opening(&line);
        text.extend(["\n", &line]);
    }
    *last = lines.number;
    let value = from_str::<&RawValue>(text.trim_end_matches([',', ' '])).ok().map(RawValue::get);
    let (line, name, role) = (first.line, String::new(), Role::Unlabelled);
    let fields = value.map(|text| boards(Field { line, name, role, text, sides: None }, 0));
    let mut fields = fields.unwrap_or_default();
    // A start whose object has no goal waits for none.
    if fields.iter().all(|field| field.role == Role::Start) {
        fields.iter_mut().for_each(|field| field.name = "board".into());
    }
    let rows = Vec::from_iter(fields.iter().map(Field::row));
    text.split_once('\n').filter(|_| rows.is_empty()).inspect(|(_, rest)| lines.put_back(rest));
    rows
}

impl Field<'_> {
    fn row(&self) -> Arc<TextRow> {
        let value = Tokens::new(&scanned(0, self.text.replace("\\n", "/")));
        let is_flat = |sides: &(usize, usize)| {
            sides.0.checked_mul(sides.1) == Some(value.len()) && !value.has(mark::NEW_ROW)
        };
        let size = self.sides.filter(is_flat).map(|(width, height)| format!("{width}x{height}:"));
        let name = self.name.replace(|it: char| !it.is_alphanumeric(), "_");
        scanned(self.line, format!("{name}_: {}{}", size.unwrap_or_default(), value.row.text))
    }
}

fn scanned(line: u64, text: String) -> Arc<TextRow> {
    let mut row = TextRow { line, text, ..TextRow::default() };
    Scanner::default().start(&mut row);
    Arc::new(row)
}

/// The boards in `value`, in the order in which the reader joins them.
fn boards(value: Field, depth: usize) -> Vec<Field> {
    let fields: BTreeMap<String, &RawValue> = from_str(value.text).unwrap_or_default();
    let wanted = fields.iter().filter(|(key, _)| !OTHER_FIELDS.contains(&&key[..]));
    let mut items = Vec::from_iter(wanted.map(|(key, item)| (Some(key), item.get())));
    if fields.is_empty() {
        let (run, is_named) =
            (Tokens::new(&scanned(0, value.text.replace("\\n", "/"))), value.role >= Role::Board);
        let is_board = |run: &Tokens| {
            let cells = run.spread().filter(|_| run.cell_count() > run.len());
            cells.as_ref().unwrap_or(run).is_nearly_board()
        };
        let starts_item =
            |it: &Token| it.depth == 0 || it.depth == 1 && it.follows(mark::ENCLOSURE);
        let mut items_of = run.fields(|_, next| starts_item(next));
        let has_items = items_of.next().is_some_and(|it| {
            it.len() < run.len() && (it.has(mark::NEW_ROW) || it.cell_count() > 8 && is_board(&it))
        });
        let is_list = value.text.contains('{')
            || run.row.fault.is_some()
            || has_items && !run.is_nearly_board();
        // A size, a length, a seed, a name or a date is no board.
        let is_meant = match value.text.starts_with(['"', '[']) {
            true if value.role == Role::Goal => true,
            true if is_named => run.cell_count() > 3 && (!run.row.is_prose() || is_board(&run)),
            true => is_board(&run) && run.cell_count() > 5,
            false => is_named && run.cell_count() > 7,
        };
        let Some(list) = from_str::<Vec<&RawValue>>(value.text).ok().filter(|_| is_list) else {
            return Vec::from_iter(is_meant.then_some(value));
        };
        items.extend(list.into_iter().map(|item| (None, item.get())));
    }
    items.sort_by_key(|(_, item)| item.as_ptr());
    let side = |names: &[&str]| names.iter().find_map(|&name| fields.get(name)?.get().parse().ok());
    let sides = side(&["width", "columns", "cols"]).zip(side(&["height", "rows"])).or(value.sides);
    let (mut starts, mut goals, mut line, mut passed) = (Vec::new(), Vec::new(), value.line, 0);
    for (key, text) in items.into_iter().filter(|_| depth < MAX_NESTING) {
        let at = text.as_ptr().addr() - value.text.as_ptr().addr();
        line += value.text[std::mem::replace(&mut passed, at)..at].matches('\n').count() as u64;
        let own = key.map_or(Role::Unlabelled, |key| label::role(key.trim_end_matches('s')));
        let (name, role) = match key {
            _ if own >= Role::End => ("goal".into(), Role::Goal),
            Some(key) if value.role < Role::Start => (format!("{} {key}", value.name), own),
            _ => (value.name.clone(), value.role),
        };
        let found = boards(Field { line, name, role, text, sides }, depth + 1);
        if own >= Role::End { &mut goals } else { &mut starts }.extend(found);
    }
    starts.iter_mut().filter(|_| !goals.is_empty()).for_each(|start| start.name = "start".into());
    match goals.len() == starts.len() {
        true => starts.into_iter().zip(goals).flat_map(<[Field; 2]>::from).collect(),
        false => goals.into_iter().chain(starts).collect(),
    }
}
