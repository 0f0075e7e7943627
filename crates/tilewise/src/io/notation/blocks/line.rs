//! What one line of a text of blocks holds, and the board that rows of cells make.

use crate::io::notation::label::{self, Role};
use crate::io::notation::{Result, quoted};
use crate::model::board::{ANY, BLANK, Names, WALL};
use crate::{Arrangement, Pieces, Size};

/// A longer line is refused before it is looked at. It would have far too many cells.
const LONGEST_LINE: usize = 1 << 16;

/// The text of each cell of a row.
pub type CellRow = Vec<Box<str>>;

pub enum Part {
    /// A label or an arrow, which says what the next board is.
    Label(Role),
    /// A size before a colon, as in `5x1:`.
    Size(Size),
    /// Words that are no cells.
    Title,
    /// An index or a length beside a board.
    Number,
    /// A row of a grid, or all the cells of a board. It may be a word, which is perhaps a title.
    Row {
        cells: CellRow,
        is_word: bool,
    },
    Board(Vec<CellRow>),
}

fn is_cell_sign(sign: char) -> bool {
    sign.is_ascii_alphanumeric() || "._=?#".contains(sign)
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_one_cell(word: &str) -> bool {
    word.chars().nth(1).is_none() || word.len() < 4 && is_number(word)
}

/// Whether `text` has a small letter, other than Fogleman's signs for an empty cell and a wall.
pub fn has_small_letter(text: &str) -> bool {
    text.contains(|it: char| it.is_alphabetic() && !it.is_ascii_uppercase() && !"ox".contains(it))
}

fn is_word(word: &str) -> bool {
    word.chars().nth(1).is_some() && has_small_letter(word) && !word.contains(['=', '?'])
}

fn spread(word: &str) -> CellRow {
    word.split_inclusive(|_| true).map(Box::from).collect()
}

/// The parts of `line`. An empty line has none, and a comment or a border is `None`.
pub fn parts(line: &str) -> Result<Option<Vec<Part>>> {
    if line.len() > LONGEST_LINE {
        return Err(Pieces::too_large());
    }
    let (line, is_rule) = (line.trim(), |it: char| "+-|: ".contains(it));
    let may_be_row = |it: &str| {
        it.chars().filter(|&sign| is_cell_sign(sign)).nth(2).is_some()
            && !it.split_whitespace().any(is_word)
            && (it.split_whitespace().all(is_one_cell) || !it.starts_with("# "))
    };
    // Markdown's fences and a spreadsheet's `sep=,` say nothing about the boards.
    let is_remark = ["//", "```", "sep="].iter().any(|start| line.starts_with(start));
    if is_remark || line.starts_with('#') && !may_be_row(line) {
        let role = label::role(line);
        return Ok(role.is_sure().then(|| vec![Part::Label(role)]));
    } else if (line.contains("--") || line.starts_with("+-")) && line.chars().all(is_rule) {
        return Ok((!line.contains(['+', '|'])).then(Vec::new));
    }
    let line = line.split_once(" #").filter(|_| !line.ends_with('#')).map_or(line, |it| it.0);
    // Nested lists have their rows between brackets.
    let nested = line
        .contains(']')
        .then(|| regex!(r"\]\s*,?\s*\[").replace_all(line, "/").replace('"', " "));
    let mut parts = Vec::new();
    for side in nested.as_deref().unwrap_or(line).split_inclusive('>') {
        let mut rest = side.strip_suffix('>').map_or(side, |side| side.trim_end_matches('-'));
        while let Some((before, after)) = rest.split_once(':') {
            // A label follows the last board before its colon, or else is all that stands there.
            let board = before.rfind('/').map(|slash| {
                let name = regex!(r"[\s,;]\W*[A-Z]?[a-z]{2}").find_at(before, slash);
                name.map_or(before.len(), |name| name.start())
            });
            let (board, name) = before.split_at(board.unwrap_or(0));
            add_fields(board, &mut parts)?;
            parts.push(match (name.trim().parse(), label::before(name)) {
                (Ok(size), _) => Part::Size(size),
                (_, Role::Goal | Role::End) => Part::Label(Role::Goal),
                (_, Role::Start) => Part::Label(Role::Start),
                _ => Part::Title,
            });
            rest = after;
        }
        add_fields(rest, &mut parts)?;
        parts.extend(side.ends_with('>').then_some(Part::Label(Role::Goal)));
    }
    Ok(Some(parts))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let separates = |it: char| it.is_whitespace() || ",;|\"'[](){}".contains(it);
    text.split(separates).filter(|word| !word.is_empty())
}

/// Adds the parts of a `text` without labels and arrows.
fn add_fields(text: &str, parts: &mut Vec<Part>) -> Result<()> {
    if text.contains('/') {
        text.split(['\t', '"']).for_each(|field| add_slashed(field, parts));
        return Ok(());
    }
    let all = Vec::from_iter(words(text));
    let others = Vec::from_iter(all.iter().copied().filter(|word| !is_number(word)));
    let is_cells = |word: &&str| word.chars().all(is_cell_sign);
    let are_rows = |rows: &[&str]| {
        rows.iter().all(|row| is_cells(row) && row.len() == rows[0].len())
            && rows.iter().any(|row| {
                row.trim_end_matches('.').contains(['.', '_', '0', '?']) || !is_word(row)
            })
    };
    match all[..] {
        [] => {}
        [_, _, ..] if all.iter().all(|word| is_one_cell(word)) => {
            let mut fields = text.trim_end_matches([',', ';', '\t', ' ']).split([',', ';', '\t']);
            if let Some(column) = fields.position(|field| field.trim().is_empty()) {
                let column = column + 1;
                return Err(failure!(
                    NotATile,
                    "column {column} is empty: write . for an empty cell"
                ));
            }
            parts.push(Part::Row {
                cells: all.into_iter().map(Box::from).collect(),
                is_word: false,
            });
        }
        _ if label::role(text).is_sure() && is_word(text) => {
            parts.push(Part::Label(label::role(text)))
        }
        [only] if is_cells(&only) || !is_word(only) => {
            parts.push(Part::Row { cells: spread(only), is_word: is_word(only) });
        }
        // Whole boards without rows, perhaps with an index or a length.
        _ if others.first().is_some_and(|it| it.len() > 15) && are_rows(&others) => {
            let part = |word: &str| match is_number(word) {
                true => Part::Number,
                false => Part::Row { cells: spread(word), is_word: false },
            };
            parts.extend(all.into_iter().map(part));
        }
        [_, _, _, ..] if are_rows(&all) => {
            parts.push(Part::Board(all.into_iter().map(spread).collect()))
        }
        _ if all.iter().any(|word| is_word(word)) => parts.push(Part::Title),
        [_, _] if regex!(r"^\s*[A-Z]{4,} \d+\s*$").is_match(text) => parts.push(Part::Title),
        _ => return Err(failure!(NotATile, "{} is not a row of cells", quoted(text))),
    }
    Ok(())
}

/// Adds the boards of a `field` that have `/` between their rows, and what stands beside them.
fn add_slashed(field: &str, parts: &mut Vec<Part>) {
    let rows = Vec::from_iter(field.split('/').map(|row| Vec::from_iter(words(row))));
    let is_spaced =
        rows.iter().any(|row| row.len() > 1) && rows.iter().flatten().all(|it| is_one_cell(it));
    if is_spaced && rows.len() > 1 {
        let cells = |row: Vec<&str>| row.into_iter().map(Box::from).collect();
        return parts.push(Part::Board(rows.into_iter().map(cells).collect()));
    }
    // A board is a chain of words with a slash between each two.
    let mut chains: Vec<Vec<&str>> = Vec::new();
    for (index, row) in rows.iter().enumerate() {
        let mut row = row.iter();
        if let Some(chain) = chains.last_mut().filter(|_| index > 0) {
            chain.extend(row.next());
        }
        chains.extend(row.map(|&word| vec![word]));
    }
    parts.extend(chains.into_iter().map(|chain| match chain[..] {
        [word] if word.parse::<f64>().is_ok() => Part::Number,
        // A short word beside a board is its name.
        [word] if is_word(word) || word.len() < 16 && !word.contains('?') => Part::Title,
        _ => Part::Board(chain.into_iter().map(spread).collect()),
    }));
}

/// The arrangement that `rows` write, as cells with labels. Among `cars` in capitals, `o` is an
/// empty cell and `x` a wall.
pub fn arrangement(rows: &[CellRow], cars: bool) -> Result<Arrangement> {
    let (cells, width) =
        (rows.iter().flatten().map(|cell| &**cell), rows.first().map_or(0, Vec::len));
    if cells.clone().count() > Pieces::MOST_CELLS {
        return Err(Pieces::too_large());
    } else if let Some(odd) = rows.iter().position(|row| row.len() != width) {
        let (number, count) = (odd + 1, rows[odd].len());
        let lengths = format!("row 1 has {width} cells and row {number} has {count}");
        return Err(failure!(WrongSize, "the rows differ in length: {lengths}"));
    }
    let has = |is: fn(char) -> bool| cells.clone().any(|cell| cell.starts_with(is));
    let has_capitals = has(|it| it.is_ascii_uppercase());
    let has_signs = cars && has_capitals && !cells.clone().any(has_small_letter);
    check_signs(rows, has_signs)?;
    let has_small = !has_signs && has(|it| it.is_ascii_lowercase());
    let first = if has(|it| matches!(it, '1'..='9')) { 10 } else { 1 };
    let names = Names {
        first_letter: (has_capitals || has_small).then_some(first),
        is_small: !has_capitals,
        has_both_cases: has_capitals && has_small,
        from_zero: false,
    };
    let code = |cell: &str| match cell {
        "." | "_" => Ok(BLANK),
        "o" if has_signs => Ok(BLANK),
        "x" if has_signs => Ok(WALL),
        "=" => Ok(WALL),
        "?" => Ok(ANY),
        _ => {
            let number = cell.parse().ok().filter(|&it| it < 10 || names.first_letter.is_none());
            let letter = || names.label_of_letter(cell.parse().ok()?);
            let signs =
                "write a letter or a digit for a piece, . for an empty cell and = for a wall";
            number
                .or_else(letter)
                .ok_or_else(|| failure!(NotATile, "{} is no cell: {signs}", quoted(cell)))
        }
    };
    let codes = cells.clone().map(code).collect::<Result<_>>()?;
    Ok(Arrangement::from_codes(Size::new(width, rows.len())?, codes)?.named(names))
}

/// Fails if the writer has likely meant a sign in another way than it would be read. Where the
/// board `has_signs`, `o` is an empty cell and `x` a wall.
fn check_signs(rows: &[CellRow], has_signs: bool) -> Result<()> {
    let cells = || rows.iter().flatten().map(|cell| &**cell);
    let has = |signs: &[&str]| cells().any(|cell| signs.contains(&cell));
    // Rush Hour's way out is in the middle row, or the upper of two.
    let exit_row = || rows.get(rows.len().saturating_sub(1) / 2).map(|row| row.concat());
    let cause = if has(&["0"]) && has(&["1"]) && has(&[".", "_"]) {
        "0 could be a piece or an empty cell: write every empty cell in one way, and no piece as 0"
    } else if has_signs
        && !has(&["X", "?"])
        && exit_row().is_some_and(|row| row.contains("xx") && !row.contains('A'))
    {
        "xx could be a car or two walls: write XX for the car, or == for the walls"
    } else if !has(&[".", "_", "0", "?"]) && has(&["o", "x", "O"]) && !(has_signs && has(&["o"])) {
        "no cell is empty: write . for an empty cell"
    } else {
        return Ok(());
    };
    Err(failure!(NotATile, "{cause}"))
}
