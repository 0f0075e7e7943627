//! One board a line: which part of the line is the board, and its shape.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use super::counted;
use super::row::{Row, first_wrong};
use super::shape::{Shape, check, even, usual_width};
use super::tiles::{self, Blank, Named, inner_empty_cell};
use super::token::mark::{BAR, COLON, COMMA, ENCLOSURE, NEW_ROW, SEMICOLON, TAB};
use super::token::{Kind, Token};
use crate::{Failure, Size};

/// The most columns before a board, and the most after it.
const MAX_COLUMNS: usize = 8;
/// Each count of columns may fit a board that shows its rows, so trying them all is for small ones.
const MAX_CELLS_GUESSED: usize = 10_000;

/// What may set off the fields of a table.
const FIELD_MARKS: [u8; 6] = [TAB, ENCLOSURE, SEMICOLON, COMMA, BAR, COLON];

/// Where the board stands in each line of a list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Part {
    Whole,
    /// The one long field of a table whose fields this mark separates.
    Field(u8),
    /// What is left after so many columns and before so many, which nothing sets off.
    Between(usize, usize),
}

impl Part {
    /// The part that makes boards of the most of `rows`, and their surest blank, if there are any.
    /// It fails if two parts do equally well and give different boards.
    pub fn settle(rows: &[&Row], shape: Shape) -> Result<Option<(Self, Blank)>, Failure> {
        let columns = |before| (0..=MAX_COLUMNS).map(move |after| Self::Between(before, after));
        // Lines that hold each tile once are oblong boards, though a square may begin them.
        let oblong = rows.iter().filter(|row| row.holds_each_tile()).count();
        let has_columns = 2 * oblong <= rows.len() || shape.required.is_some();
        let columns = (0..=MAX_COLUMNS).flat_map(columns).skip(1).filter(|_| has_columns);
        let (mut best, mut rival) = (((Blank::Highest, 0, false), Self::Whole), None);
        for part in [Self::Whole].into_iter().chain(FIELD_MARKS.map(Self::Field)).chain(columns) {
            let fitting = rows.iter().filter(|row| part.could_fit(row, shape));
            let mut found: Vec<_> =
                fitting.filter_map(|row| Some((row, part.board(row, shape).ok()?))).collect();
            let Some(blank) = found.iter().map(|(_, named)| named.1).max() else { continue };
            // Among columns, the `1 2 3 4 5 6 7 8 9` that begins a larger board is none.
            let is_columns = matches!(part, Self::Between(..));
            found.retain(|(_, named)| !is_columns || named.1 > Blank::Highest || named.1 == blank);
            let first = found[0].0;
            // Among equals, a part that the text sets off, and that fits the first row, wins.
            let score = (blank, found.len(), first.line == rows[0].line && !is_columns);
            if (found.len() == 1 || blank == Blank::Highest) && !part.is_evident(first) {
                continue;
            } else if score == (blank, rows.len(), true)
                && (part == Self::Whole || blank == Blank::Sign)
            {
                return Ok(Some((part, blank)));
            } else if score > best.0 {
                (best, rival) = ((score, part), None);
            } else if score == best.0 && matches!(best.1, Self::Between(..)) {
                let differs =
                    found.into_iter().any(|(row, named)| best.1.board(row, shape) != Ok(named));
                rival = rival.or(differs.then_some(part));
            }
        }
        let ((blank, count, _), part) = best;
        let Some(rival) = rival else { return Ok((count > 0).then_some((part, blank))) };
        Err(failure!(UnclearShape, "the board could have {part}, or {rival}: put it in brackets"))
    }

    /// The part that a line with no board in it was most likely meant to have.
    pub fn likely(row: &Row) -> Self {
        let fields = [TAB, ENCLOSURE].map(Self::Field);
        fields.into_iter().find(|part| part.range(row).is_some()).unwrap_or(Self::Whole)
    }

    /// Rules out small boards among columns, which any few numbers might form by chance.
    fn could_fit(self, row: &Row, shape: Shape) -> bool {
        let Some(tokens) = self.range(row).map(|range| &row.tokens[range]) else { return false };
        let (Self::Between(before, after), count) = (self, tokens.len()) else { return true };
        let is_tile = |it: &Token| it.is_blank() || it.may_be_blank || it.value as usize <= count;
        let has_shape = shape.of(count).or(shape.of(count + 1)).is_some();
        if let [only] = tokens {
            return only.len() > 8;
        }
        (count >= 8 || shape.required.is_some())
            && before + after < count
            && (has_shape || count <= MAX_CELLS_GUESSED && row.shows_rows())
            && tokens.iter().all(is_tile)
    }

    /// Whether one line is proof enough, because what is left out cannot be a mistyped tile.
    fn is_evident(self, row: &Row) -> bool {
        let (Self::Between(..), Some(range)) = (self, self.range(row)) else { return true };
        let is_no_tile = |token: &Token, edge: usize| match token.kind {
            Kind::Number => range.len() == 1 || token.value as usize > row.width(),
            _ => row.tokens[edge].follows(!NEW_ROW),
        };
        let (before, after) = (&row.tokens[..range.start], &row.tokens[range.end..]);
        // A list may count from 0 or 1, unless the same tile at the other end could be the extra one.
        let is_index = |it: &Token| it.value <= 1 && it.value != row.tokens[range.end - 1].value;
        before.iter().all(|token| is_index(token) || is_no_tile(token, range.start))
            && after.iter().all(|token| is_no_tile(token, range.end))
    }

    pub fn range(self, row: &Row) -> Option<Range<usize>> {
        let mark = match self {
            Self::Whole => return Some(0..row.width()),
            Self::Between(before, after) => {
                return Some(before..row.width().checked_sub(after)?).filter(|it| !it.is_empty());
            }
            Self::Field(mark) => mark,
        };
        let is_long = |field: &Range<usize>| {
            row.tokens[field.clone()].iter().filter(|it| it.is_cell()).count() >= 4
        };
        let mut fields = row.fields(mark).filter(is_long);
        let field = fields.next().filter(|_| fields.next().is_none())?;
        // Numbers beside a short field are more likely the rest of a board, as another row is.
        let numbers = row.tokens.iter().filter(|token| token.kind == Kind::Number).count();
        let starts_row =
            |at| at > 0 && row.tokens.get(at).is_some_and(|it: &Token| it.follows(NEW_ROW));
        (numbers < 2 * field.len() && !starts_row(field.start) && !starts_row(field.end))
            .then_some(field)
    }

    pub fn board(self, row: &Row, shape: Shape) -> Named {
        let fault = |cause| (row.line, cause);
        row.fault.clone().map_or(Ok(()), Err).map_err(fault)?;
        let stated = row.size.map(|size| check(size, shape.required)).transpose().map_err(fault)?;
        let shape = stated.map_or(shape, |size| shape.requiring(size));
        let range = self.range(row).unwrap_or(0..row.width());
        let after = row.tokens.get(range.end).map_or(row.trailing, |token| token.delimiters);
        // One delimiter only separates the board from a neighbouring column.
        let before = row.tokens.get(range.start).map_or(0, |first| first.delimiters);
        let ends = (before > u8::from(range.start > 0), after > u8::from(range.end < row.width()));
        let mut cells = spread(row, &row.tokens[range], shape);
        let outer = (ends.0 != ends.1).then_some(if ends.0 { 0 } else { cells.len() });
        // A trailing comma after a full board's worth of tiles is no cell.
        if let Some(at) = inner_empty_cell(&cells).or(outer)
            && shape.of(cells.len()).is_none()
            && !cells.iter().any(Token::is_blank)
        {
            // It is in the row of the token after it, and set off like any other.
            let usual = cells.iter().skip(1).fold(!NEW_ROW, |all, token| all & token.marks);
            let next = cells.to_mut().get_mut(at);
            let marks = next.map_or(usual, |next| std::mem::replace(&mut next.marks, usual));
            cells.to_mut().insert(at, Token { marks, ..Token::new("", 0, 0) });
        }
        tiles::name(&[(row, &cells)], size_of(&cells, shape).map_err(fault))
    }
}

impl fmt::Display for Part {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let &Self::Between(before, after) = self else { return f.write_str("fields beside it") };
        write!(f, "{} before it and {after} after", counted(before, "column"))
    }
}

/// Whether `row` is a board with a blank in it. `1 2 3 4` is more likely the top of a grid.
pub(super) fn holds_board(row: &Row, shape: Shape) -> bool {
    let has_blank = || !matches!(Part::settle(&[row], shape), Ok(None | Some((_, Blank::Highest))));
    row.width() > 3 && row.holds_each_tile() || has_blank()
}

/// Whether `tokens` are like `123 046 758`: a group of digits for each row, with one typo at most.
pub(super) fn is_grouped(row: &Row, tokens: &[Token]) -> bool {
    let width = tokens.first().map_or(0, Token::len);
    let is_even = width > 1 && tokens.len() > 1 && tokens.iter().all(|it| it.len() == width);
    let (cells, mut seen) = (width * tokens.len(), 0u64);
    let digits = tokens.iter().take_while(|_| is_even && cells <= 16).map(|it| row.text_of(it));
    digits.flat_map(str::chars).for_each(|it| seen |= 1 << it.to_digit(16).unwrap_or(0));
    seen > 0 && (seen % (2 << cells)).count_ones() as usize + 1 >= cells
}

/// `tokens`, with one for each cell where they are like `23415x768` or `234/15x/768`.
fn spread<'a>(row: &Row, tokens: &'a [Token], shape: Shape) -> Cow<'a, [Token]> {
    let is_row = |token: &Token| token.follows(NEW_ROW) && token.len() > 1;
    let is_compact = match tokens {
        [] => false,
        [only] => only.len() > 3 || shape.of(only.len()).is_some() || shape.required.is_some(),
        _ if shape.required.is_some_and(|size| size.width() == 1) => false,
        [_, rest @ ..] => rest.iter().all(is_row) || is_grouped(row, tokens),
    };
    is_compact.then(|| row.spread(tokens)).flatten().map_or(tokens.into(), Cow::Owned)
}

/// The size that the marks between `cells` show, or else their number.
pub(super) fn size_of(cells: &[Token], shape: Shape) -> Result<Size, Failure> {
    let gaps = cells.iter().skip(1).map(|token| token.marks);
    let (some, all) = gaps.fold((0, u8::MAX), |(some, all), marks| (some | marks, all & marks));
    let widths =
        |mark| Vec::from_iter(cells.chunk_by(|_, next| !next.follows(mark)).map(<[_]>::len));
    // Prolog's `1/2/3/0` shows no rows where the size is known.
    let is_prolog =
        all & NEW_ROW != 0 && shape.required.is_some_and(|it| it.cells() == cells.len());
    if some & NEW_ROW != 0 && !is_prolog {
        let widths = widths(NEW_ROW);
        return check(even(&widths, usual_width(&widths)).map_err(|it| it.1)?, shape.required);
    }
    // Another mark ends rows where it cuts the line evenly, as in `1 2 3; 4 5 0`.
    let marks = [SEMICOLON, BAR, COMMA].into_iter().filter(|it| some & !all & it != 0);
    let is_whole = || first_wrong(cells.iter().map(|token| token.value)).is_none();
    match marks.map(widths).find_map(|widths| even(&widths, widths[0]).ok()) {
        Some(size) => check(size, shape.required),
        None => shape.of(cells.len()).ok_or_else(|| shape.refusal(cells.len(), is_whole())),
    }
}
