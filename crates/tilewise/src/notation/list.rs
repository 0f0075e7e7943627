//! One board a line: which part of the line is the board, and its shape.

use std::ops::Range;

use super::counted;
use super::row::{Kind, Row, Token, mark};
use super::tiles::{Shape, Tiles, inner_empty_cell, ragged, usual_width};
use crate::{Board, Error, Size};

/// The most columns before a board, and the most after it.
const MAX_COLUMNS: usize = 8;
/// Each count of columns may fit a board that shows its rows, so trying them all is for small ones.
const MAX_CELLS_GUESSED: usize = 10_000;

/// Where the board stands in each line of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    /// The one long field of a table whose fields this mark separates.
    Field(u8),
    /// What is left between an index or a name, and lengths, that nothing sets off.
    Between {
        before: usize,
        after: usize,
    },
}

impl Part {
    /// The part that makes boards of the most of `rows`, or `None` if there are no boards.
    /// It fails if two parts do equally well and give different boards.
    pub fn settle(rows: &[&Row], shape: Shape) -> Result<Option<Self>, Error> {
        let fitting = |part: Self| {
            let fits =
                move |row: &&Row| part.could_fit(row, shape) && part.board(row, shape).is_ok();
            rows.iter().copied().filter(fits)
        };
        let marks =
            [mark::TAB, mark::ENCLOSURE, mark::SEMICOLON, mark::COMMA, mark::BAR, mark::COLON];
        let columns = |before| (0..=MAX_COLUMNS).map(move |after| Self::Between { before, after });
        // Lines that hold each tile once are oblong boards, though a square may begin them.
        let oblong = rows.iter().filter(|row| row.holds_each_tile()).count();
        let has_columns = 2 * oblong <= rows.len() || shape.required.is_some();
        let columns = (0..=MAX_COLUMNS).flat_map(columns).skip(1).filter(|_| has_columns);
        let is_columns = |part| matches!(part, Self::Between { .. });
        // Among equals, a part that the text sets off, and that fits the first row, wins.
        let (mut best, mut rival) = (((0, false), Self::Whole), None);
        for part in [Self::Whole].into_iter().chain(marks.map(Self::Field)).chain(columns) {
            if best.0 == (rows.len(), true) {
                break;
            }
            let found: Vec<_> = fitting(part).collect();
            let Some(first) = found.first().filter(|row| found.len() > 1 || part.is_evident(row))
            else {
                continue;
            };
            let score = (found.len(), first.line == rows[0].line && !is_columns(part));
            if score > best.0 {
                (best, rival) = ((score, part), None);
            } else if score == best.0 && is_columns(best.1) {
                let differs = |row: &&Row| best.1.board(row, shape) != part.board(row, shape);
                rival = rival.or(found.iter().any(differs).then_some(part));
            }
        }
        match rival {
            Some(rival) => Err(Error::Input(format!(
                "the board could have {} or {}: put it in quotes or brackets",
                best.1.surroundings(),
                rival.surroundings()
            ))),
            None => Ok((best.0.0 > 0).then_some(best.1)),
        }
    }

    /// The part that a line with no board in it was most likely meant to have.
    pub fn likely(row: &Row) -> Self {
        let fields = [mark::TAB, mark::ENCLOSURE].map(Self::Field);
        fields.into_iter().find(|part| part.range(row).is_some()).unwrap_or(Self::Whole)
    }

    /// What is left out, in words.
    pub fn surroundings(self) -> String {
        match self {
            Self::Between { before, after: 0 } => {
                format!("{} before it", counted(before, "column"))
            }
            Self::Between { before: 0, after } => format!("{} after it", counted(after, "column")),
            Self::Between { before, after } => {
                format!("{} before it and {after} after", counted(before, "column"))
            }
            _ => "other fields beside it".into(),
        }
    }

    /// Rules out small boards among columns, which any few numbers might form by chance.
    fn could_fit(self, row: &Row, shape: Shape) -> bool {
        let Self::Between { before, after } = self else { return self.range(row).is_some() };
        match self.range(row).map(|range| &row.tokens[range]) {
            None => false,
            Some([only]) => only.len() > 8,
            Some(tokens)
                if tokens
                    .iter()
                    .any(|token| !token.is_blank() && token.value as usize > tokens.len()) =>
            {
                false
            }
            Some(tokens) => {
                let has_shape = shape.of(tokens.len()).or(shape.of(tokens.len() + 1)).is_some();
                let is_large = tokens.len() >= 8 || shape.required.is_some();
                is_large
                    && before + after < tokens.len()
                    && (has_shape || tokens.len() <= MAX_CELLS_GUESSED && row.shows_rows())
            }
        }
    }

    /// Whether one line is proof enough, because what is left out cannot be a mistyped tile.
    fn is_evident(self, row: &Row) -> bool {
        let (Self::Between { .. }, Some(range)) = (self, self.range(row)) else { return true };
        let is_set_off = |index: usize| row.tokens[index].marks & !mark::NEW_ROW != 0;
        let is_no_tile = |token: &Token, edge| match token.kind {
            Kind::Number => range.len() == 1 || token.value as usize > row.width(),
            _ => is_set_off(edge),
        };
        let (before, after) = (&row.tokens[..range.start], &row.tokens[range.end..]);
        // A list may count from 0 or 1, unless the same tile at the other end could be the extra one.
        let is_index =
            |token: &Token| token.value <= 1 && token.value != row.tokens[range.end - 1].value;
        before.iter().all(|token| is_index(token) || is_no_tile(token, range.start))
            && after.iter().all(|token| is_no_tile(token, range.end))
    }

    fn range(self, row: &Row) -> Option<Range<usize>> {
        match self {
            Self::Whole => Some(0..row.width()),
            Self::Between { before, after } => {
                Some(before..row.width().checked_sub(after)?).filter(|range| !range.is_empty())
            }
            Self::Field(mark) => {
                let (mut start, mut found) = (0, None);
                for field in row.tokens.chunk_by(|_, next| next.marks & mark == 0) {
                    let numbers = field.iter().filter(|token| token.kind != Kind::Word).count();
                    if numbers >= 4 && found.replace(start..start + field.len()).is_some() {
                        return None;
                    }
                    start += field.len();
                }
                // Numbers beside a short field are more likely the rest of a board.
                let others = row.tokens.iter().filter(|token| token.kind == Kind::Number).count();
                found.filter(|field| others < 2 * field.len() && !is_row_of_several(row, field))
            }
        }
    }

    pub fn board(self, row: &Row, shape: Shape) -> Result<Board, Error> {
        if let Some(fault) = &row.fault {
            return Err(fault.clone());
        }
        let shape = match row.size {
            Some(size) => Shape { required: Some(shape.check(size)?), ..shape },
            None => shape,
        };
        let range = self.range(row).unwrap_or(0..row.width());
        if let Some(size) = plain_size(&row.tokens[range.clone()], shape) {
            return Board::new(size, row.tokens[range].iter().map(|token| token.value).collect());
        }
        let after = row.tokens.get(range.end).map_or(row.trailing, |token| token.delimiters);
        // One delimiter only separates the board from a neighbouring column.
        let empty_before = row
            .tokens
            .get(range.start)
            .is_some_and(|first| first.delimiters > u8::from(range.start > 0));
        let empty_after = after > u8::from(range.end < row.width());
        let tokens = &row.tokens[range];
        let spread = spread(row, tokens, shape);
        let tokens = spread.as_deref().unwrap_or(tokens);
        let empty_cell = match (empty_before, empty_after) {
            _ if tokens.iter().any(Token::is_blank) => None,
            (true, false) => inner_empty_cell(tokens).or(Some(0)),
            (false, true) => inner_empty_cell(tokens).or(Some(tokens.len())),
            _ => inner_empty_cell(tokens),
        };
        // A trailing comma after a full board's worth of tiles is no cell.
        let empty_cell = empty_cell.filter(|_| shape.of(tokens.len()).is_none());
        let mut tiles = Tiles::new(tokens.iter());
        tiles.extend(row, tokens, empty_cell)?;
        let size = match shown_size(tokens, empty_cell).map_err(|fault| tiles.advise(fault))? {
            Some(size) => shape.check(size)?,
            None => shape.of(tiles.len()).ok_or_else(|| shape.refusal(&tiles))?,
        };
        tiles.board(size)
    }
}

/// The board's size, if `tokens` are its cells as they stand, with only spaces between them.
fn plain_size(tokens: &[Token], shape: Shape) -> Option<Size> {
    let is_plain = |token: &Token| {
        matches!(token.kind, Kind::Number | Kind::Blank)
            & (token.marks == 0)
            & (token.value != u32::MAX)
    };
    (tokens.len() > 1 && tokens.iter().all(is_plain)).then(|| shape.of(tokens.len()))?
}

/// Whether `field` is followed or preceded by another row of the same board.
fn is_row_of_several(row: &Row, field: &Range<usize>) -> bool {
    let starts_row =
        |index| row.tokens.get(index).is_some_and(|token: &Token| token.marks & mark::NEW_ROW != 0);
    field.start > 0 && starts_row(field.start) || starts_row(field.end)
}

/// `23415x768` or `234/15x/768` as a token for each cell.
fn spread(row: &Row, tokens: &[Token], shape: Shape) -> Option<Vec<Token>> {
    let (first, rest) = tokens.split_first()?;
    let is_compact = match rest {
        [] => first.len() > 3 || shape.required.is_some(),
        _ => rest.iter().all(|token| token.marks & mark::NEW_ROW != 0 && token.len() > 1),
    };
    if !is_compact
        || first.len() < 2
        || !rest.is_empty() && shape.required.is_some_and(|size| size.width() == 1)
    {
        return None;
    }
    let mut cells = Vec::with_capacity(16);
    for token in tokens {
        cells.extend(row.spread(token)?);
    }
    Some(cells)
}

/// The size that the marks between `tokens` show, if they show rows.
fn shown_size(tokens: &[Token], empty_cell: Option<usize>) -> Result<Option<Size>, Error> {
    let gaps = || tokens.iter().skip(1).map(|token| token.marks);
    let (some, all) = gaps().fold((0, u8::MAX), |(some, all), marks| (some | marks, all & marks));
    let widths = |mark: u8| {
        let mut end = 0;
        let rows = tokens.chunk_by(|_, next| next.marks & mark == 0).map(|row| {
            end += row.len();
            let inside = |cell: usize| (end - row.len()..end).contains(&cell.min(tokens.len() - 1));
            row.len() + usize::from(empty_cell.is_some_and(inside))
        });
        rows.collect::<Vec<_>>()
    };
    if some & mark::NEW_ROW != 0 {
        let widths = widths(mark::NEW_ROW);
        let width = usual_width(&widths);
        return match ragged(&widths, width) {
            Some((_, cause)) => Err(cause),
            None => Size::new(width, widths.len()).map(Some),
        };
    }
    // Another mark ends rows where it cuts the line evenly, as in `1 2 3; 4 5 0`.
    for mark in [mark::SEMICOLON, mark::BAR, mark::COMMA] {
        if some & !all & mark != 0 {
            let widths = widths(mark);
            if ragged(&widths, widths[0]).is_none() {
                return Size::new(widths[0], widths.len()).map(Some);
            }
        }
    }
    Ok(None)
}
