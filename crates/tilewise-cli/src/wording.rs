//! How the library's messages name an option: as a flag. And how a table is set out.

use tilewise::{Message, Setting};

/// `--time-limit`, `--goal snail`.
pub fn flags(message: &Message) -> String {
    message.worded(|Setting { name, value }| {
        let (space, value) = value.as_deref().map_or(("", ""), |value| (" ", value));
        ["--", &name.replace('_', "-"), space, value].concat()
    })
}

/// The `rows` as lines. The first column and the last are aligned left, and the figures between right.
pub fn aligned(rows: &[impl AsRef<[String]>]) -> String {
    let rows = Vec::from_iter(rows.iter().map(AsRef::as_ref));
    let width =
        |column: usize| rows.iter().map(|row| row[column].chars().count()).fold(0, usize::max);
    let widths = Vec::from_iter((0..rows.first().map_or(0, |row| row.len())).map(width));
    let mut text = String::new();
    for row in rows {
        let [name, figures @ .., remark] = row else { continue };
        let mut line = format!("{name:<0$}", widths[0]);
        for (figure, width) in figures.iter().zip(&widths[1..]) {
            line += &format!("  {figure:>width$}");
        }
        text += format!("{line}  {remark}").trim_end();
        text.push('\n');
    }
    text
}
