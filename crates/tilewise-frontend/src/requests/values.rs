//! Options and boards from JavaScript's values, as JSON has them.

use std::path::PathBuf;

use serde_json::Value;
use tilewise::{Arrangement, Error, Goal, Message, Piece, ReadOptions, Size};
use tilewise::{Code, Failure};

use crate::lists::{Cells, check_blanks, check_size, is_sign, size_of_rows};
use crate::options::Given;

/// A message shows no more of a value than this many characters.
const MOST_SHOWN: usize = 40;

/// One option or argument. `null` is the default.
pub(super) struct Argument<'a> {
    pub name: &'a str,
    pub value: &'a Value,
}

fn shown(value: &Value) -> String {
    value.to_string().chars().take(MOST_SHOWN).collect()
}

fn small(value: &Value) -> Option<u32> {
    value.as_u64()?.try_into().ok()
}

impl Argument<'_> {
    fn get<T>(&self, kind: &str, read: impl Fn(&Value) -> Option<T>) -> Result<Option<T>, Failure> {
        let read = |value| read(value).ok_or_else(|| self.refusal(&format!("it must be {kind}")));
        (!self.value.is_null()).then(|| read(self.value)).transpose()
    }

    /// Text, or a list of moves.
    pub fn moves(&self) -> Result<Option<String>, Failure> {
        let word =
            |it: &Value| it.as_str().map(str::to_owned).or_else(|| Some(small(it)?.to_string()));
        self.get("text or an array of moves", |value| match value.as_array() {
            Some(moves) => Some(moves.iter().map(word).collect::<Option<Vec<_>>>()?.join(" ")),
            None => word(value),
        })
    }

    /// An array of points, or of their x and y in turn.
    pub fn coordinates(&self) -> Result<Option<Vec<f32>>, Failure> {
        self.get("an array of points, each an x and a y", |value| {
            let numbers = value.as_array()?.iter().flat_map(|item| match item.as_array() {
                Some(point) if point.len() == 2 => point.as_slice(),
                _ => std::slice::from_ref(item),
            });
            numbers.map(|number| Some(number.as_f64()? as f32)).collect()
        })
    }

    /// A goal's name, its text or its cells, with what the reader left out of a text.
    pub fn goal(&self, hints: &ReadOptions) -> Result<Option<(Goal, Vec<Message>)>, Failure> {
        Ok(match self.value {
            Value::Null => None,
            Value::String(text) => Some(Goal::read(text, hints, false)?),
            _ => Some((self.listed(hints)?.into(), Vec::new())),
        })
    }

    /// An array of cells, or of rows of them.
    pub fn listed(&self, hints: &ReadOptions) -> Result<Arrangement, Failure> {
        let Value::Array(outer) = self.value else {
            let cause = format!("a {} is text or an array, not {}", self.name, shown(self.value));
            return Err(Failure::new(Code::Malformed, cause));
        };
        let board = match outer.iter().map(Value::as_array).collect::<Option<Vec<_>>>() {
            Some(rows) => {
                let size = size_of_rows(&rows)?;
                cells(rows.into_iter().flatten())?.board(Some(size), hints)?
            }
            None => cells(outer.iter())?.board(None, hints)?,
        };
        check_size(board.size(), hints)?;
        Ok(board)
    }
}

fn cells<'a>(cells: impl Iterator<Item = &'a Value> + Clone) -> Result<Cells, Failure> {
    let tile = |cell: &Value| match cell {
        Value::Null => Some(0),
        Value::String(text) if is_sign(text) => None,
        Value::String(text) if text.trim().is_empty() || Piece::is_blank_name(text.trim()) => {
            Some(0)
        }
        Value::String(text) => text.trim().parse().ok(),
        _ => small(cell),
    };
    let is_zero = |cell: &Value| *cell == 0 || cell.as_str().is_some_and(|text| text.trim() == "0");
    let is_other_blank = |cell: &Value| *cell == -1 || tile(cell) == Some(0) && !is_zero(cell);
    let zeros = cells.clone().filter(|cell| is_zero(cell)).count();
    // Beside another sign for the blank, a single 0 is a tile. The reader knows that of -1.
    let is_from_zero = zeros == 1 && cells.clone().any(is_other_blank);
    check_blanks(zeros > 1, cells.clone().any(Value::is_null))?;
    if let Some(tiles) = cells.clone().map(tile).collect::<Option<_>>().filter(|_| !is_from_zero) {
        return Ok(Cells::Numbers(tiles));
    }
    let word = |cell: &Value| {
        let sign = cell.as_str().filter(|text| is_sign(text)).map(str::to_owned);
        sign.or_else(|| (*cell == -1 || is_from_zero && is_other_blank(cell)).then(|| "-1".into()))
            .or_else(|| Some(tile(cell)?.to_string()))
            .ok_or_else(|| Failure::new(Code::NotATile, format!("{} is not a tile", shown(cell))))
    };
    cells.map(word).collect::<Result<_, _>>().map(Cells::Words)
}

impl Given for Argument<'_> {
    type Fault = Failure;

    fn text(&self) -> Option<String> {
        self.value.as_str().map(str::to_owned)
    }

    fn name(&self) -> Result<Option<String>, Failure> {
        self.get("text", |_| self.text())
    }

    fn names(&self) -> Result<Option<Vec<String>>, Failure> {
        let name = |value: &Value| value.as_str().map(str::to_owned);
        self.get("an array of names", |value| value.as_array()?.iter().map(name).collect())
    }

    fn flag(&self) -> Result<bool, Failure> {
        self.get("true or false", Value::as_bool).map(Option::unwrap_or_default)
    }

    fn number(&self) -> Result<Option<f64>, Failure> {
        self.get("a number", Value::as_f64)
    }

    fn whole(&self) -> Result<Option<u64>, Failure> {
        self.get("a whole number from 0 to 2 ** 53 - 1", Value::as_u64)
    }

    fn wholes(&self) -> Result<Option<Vec<u32>>, Failure> {
        self.get("an array of whole numbers", |value| value.as_array()?.iter().map(small).collect())
    }

    fn path(&self) -> Result<Option<PathBuf>, Failure> {
        self.get("left out, since WebAssembly has no files", |_| None)
    }

    /// `"4x3"` or `[4, 3]`, with the columns first, or the side of a square.
    fn size(&self) -> Result<Option<Size>, Failure> {
        let refusal = |error: Error| self.refusal(&error.to_string());
        if let Some(text) = self.value.as_str() {
            return text.parse().map(Some).map_err(refusal);
        }
        let sides = self.get("like \"4x3\", 4 or [4, 3]", |value| match value.as_array() {
            Some(sides) if sides.len() == 2 => small(&sides[0]).zip(small(&sides[1])),
            _ => small(value).zip(small(value)),
        })?;
        sides
            .map(|(width, height)| Size::new(width as usize, height as usize))
            .transpose()
            .map_err(refusal)
    }

    fn refusal(&self, advice: &str) -> Failure {
        let cause = format!("invalid value {} for {}: {advice}", shown(self.value), self.name);
        Failure::new(Code::BadOption, cause)
    }

    fn fault(failure: impl Into<Failure>) -> Failure {
        failure.into()
    }
}
