//! A table with a column of starts and one of goals, among others.

use super::label;
use super::row::{Role, Row};
use super::scan::Scanner;

/// What the header says.
#[derive(Clone, Copy)]
pub(super) struct Table {
    delimiter: char,
    width: usize,
    /// The columns of the start and of the goal.
    columns: [usize; 2],
}

impl Table {
    /// The table that `row` heads, as `id,start,goal` does.
    pub fn under(row: &Row) -> Option<Self> {
        let delimiter = ['\t', ';', ',', '|'].into_iter().find(|&it| row.text.contains(it))?;
        let names = fields(&row.text, delimiter).take_while(|_| row.text.len() < 1000);
        let roles = Vec::from_iter(names.map(label::role));
        let column = |role| roles.iter().position(|&it| it == role);
        let columns = [column(Role::Start).or(column(Role::Board))?, column(Role::Goal)?];
        Some(Self { delimiter, width: roles.len(), columns }).filter(|it| it.width > 2)
    }

    /// The start and the goal on the line `row`. It has none if its "target" is only a length.
    pub fn pair(self, row: &Row) -> Option<[Row; 2]> {
        let fields = Vec::from_iter(fields(&row.text, self.delimiter).take(self.width + 1));
        (fields.len() == self.width).then_some(())?;
        let sides = [(self.columns[0], Role::Start), (self.columns[1], Role::Goal)];
        let [start, goal] = sides.map(|(column, role)| {
            let text = fields[column].into();
            let mut side = Row { line: row.line, text, role, ..Row::default() };
            Scanner::start(&mut side, 0);
            side
        });
        let is_board =
            goal.width() > 3 || goal.tokens.iter().any(|it| it.is_cell() && it.len() > 7);
        (start.width() > 0 && (is_board || label::named_goal(&goal).is_some()))
            .then_some([start, goal])
    }
}

/// `line`, cut at each `delimiter` outside quotes and brackets.
fn fields(line: &str, delimiter: char) -> impl Iterator<Item = &str> {
    let (mut is_quoted, mut depth) = (false, 0);
    line.split(move |letter| {
        match letter {
            '"' => is_quoted ^= true,
            '(' | '[' | '{' => depth += 1,
            ')' | ']' | '}' => depth -= 1,
            _ => {}
        }
        letter == delimiter && !is_quoted && depth == 0
    })
}
