//! Splits a line into tokens, leaving out comments, borders and the source code around an array.

use super::quoted;
use super::row::{Kind, ONE_BYTE_CELLS, Row, Token, mark};
use crate::{Error, Size};

/// The longest token, in bytes.
const MAX_TOKEN: usize = 1000;
/// The most brackets open at once.
const MAX_NESTING: usize = 32;
/// The largest board's cells, and some columns beside it.
pub(super) const MAX_TOKENS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 1000;

/// The bytes that end a token.
const SEPARATES: [bool; 256] = {
    let (mut table, bytes) = ([false; 256], b" \t\x0b\x0c\x1a,;|:/\"'`+=()[]{}#");
    let mut index = 0;
    while index < bytes.len() {
        table[bytes[index] as usize] = true;
        index += 1;
    }
    table
};

/// The state between tokens, which carries over a line's end inside brackets.
#[derive(Default)]
pub(super) struct Scanner {
    /// The brackets that are open.
    pub depth: usize,
    marks: u8,
    delimiters: u8,
    last_delimiter: u8,
    opened: bool,
    closed: bool,
}

impl Scanner {
    /// Adds `line` to `row`. False for a line that is not even a gap: a comment or a border.
    pub fn scan(&mut self, line: &[u8], row: &mut Row) -> bool {
        let start = row.text.len();
        row.text.extend_from_slice(line);
        let scanned = match start {
            0 if short_cells(row) => Ok(()),
            0 => {
                row.tokens.clear();
                preamble(row).and_then(|start| self.tokens(start, row))
            }
            _ => self.tokens(start, row),
        };
        row.trailing = self.delimiters;
        if let Err(cause) = scanned {
            row.tokens.clear();
            row.fault = Some(cause);
            self.depth = 0;
        }
        let is_border = row.tokens.iter().all(|token| token.kind == Kind::Blank)
            && (row.tokens.iter().map(Token::len).sum::<usize>() > 2 || row.is_delimited())
            && !line.iter().any(u8::is_ascii_alphabetic);
        if is_border {
            row.tokens.clear();
        }
        !row.is_gap() || line.iter().all(|byte| b" \t,;\"".contains(byte))
    }

    fn tokens(&mut self, mut at: usize, row: &mut Row) -> Result<(), Error> {
        while let Some(&byte) = row.text.get(at) {
            if byte == b' ' {
                at += 1;
                continue;
            }
            let rest = &row.text[at..];
            // A spreadsheet's `#N/A` is a cell, not a comment.
            let is_error_cell = byte == b'#'
                && [&b"#N/A"[..], b"#DIV/", b"#REF!", b"#VALUE!", b"#NAME?", b"#NUM!"]
                    .iter()
                    .any(|name| rest.starts_with(name));
            if SEPARATES[usize::from(byte)] && !is_error_cell {
                if byte == b'#' || rest.starts_with(b"//") || rest.starts_with(b"```") {
                    break;
                }
                self.separator(byte)?;
                at += 1;
                continue;
            }
            let mut length = token_length(rest);
            // The sign of an exponent, as in `1.2e+01`, is no corner of a border.
            if byte.is_ascii_digit()
                && matches!(rest[length - 1..], [b'e' | b'E', b'+', b'0'..=b'9', ..])
            {
                length += token_length(&rest[length..]);
            }
            if length > MAX_TOKEN {
                let token = quoted(rest);
                return Err(Error::Input(format!(
                    "{token} is longer than {MAX_TOKEN} bytes: put spaces or commas between the tiles"
                )));
            }
            // numpy ends an array with `dtype=int8)`.
            if rest.starts_with(b"dtype=") {
                at += rest.iter().take_while(|&&byte| byte != b')').count();
                continue;
            }
            self.push(Token::new(&row.text, at, at + length), row)?;
            at += length;
        }
        Ok(())
    }

    fn separator(&mut self, byte: u8) -> Result<(), Error> {
        match byte {
            b',' => self.delimiter(mark::COMMA),
            b';' => self.delimiter(mark::SEMICOLON),
            b'\t' => self.delimiter(mark::TAB),
            b'|' => self.delimiter(mark::BAR),
            b':' | b'=' => self.marks |= mark::COLON,
            b'/' => self.marks |= mark::NEW_ROW,
            b'"' | b'\'' => self.marks |= mark::ENCLOSURE,
            b'(' | b'[' | b'{' if self.depth == MAX_NESTING => {
                return Err(Error::Input(format!(
                    "brackets are nested more than {MAX_NESTING} deep, and a board needs two"
                )));
            }
            b'(' | b'[' | b'{' => (self.depth, self.opened) = (self.depth + 1, true),
            b')' | b']' | b'}' => (self.depth, self.closed) = (self.depth.saturating_sub(1), true),
            _ => {}
        }
        Ok(())
    }

    fn delimiter(&mut self, mark: u8) {
        // A tab after a comma only aligns.
        if self.delimiters == 0 || self.last_delimiter == mark {
            (self.delimiters, self.last_delimiter) = (self.delimiters.saturating_add(1), mark);
        }
        self.marks |= mark;
    }

    #[inline]
    fn push(&mut self, mut token: Token, row: &mut Row) -> Result<(), Error> {
        token.marks = self.marks
            | match (self.closed, self.opened) {
                (true, true) => mark::NEW_ROW,
                (false, false) => 0,
                _ => mark::ENCLOSURE,
            };
        token.delimiters = self.delimiters;
        *self = Self { depth: self.depth, ..Self::default() };
        if row.tokens.len() == MAX_TOKENS {
            let side = Size::MAX_SIDE;
            return Err(Error::Input(format!(
                "more numbers than the largest board, {side}x{side}, has"
            )));
        }
        match row.tokens.last_mut() {
            // A phrase is one column of a table, however many words it has.
            Some(last)
                if token.kind == Kind::Word && last.kind == Kind::Word && token.marks == 0 =>
            {
                last.end = token.end;
            }
            _ => row.tokens.push(token),
        }
        Ok(())
    }
}

/// A shortcut for the commonest row: cells of one or two bytes, with single spaces between them.
/// False, perhaps after some tokens, for any other.
fn short_cells(row: &mut Row) -> bool {
    let (text, mut start) = (&row.text[..], 0);
    while start < text.len().min(MAX_TOKENS) {
        let (cell, length) = match text[start..] {
            [byte] | [byte, b' ', ..] => (ONE_BYTE_CELLS[usize::from(byte)], 1),
            [tens @ b'0'..=b'9', ones @ b'0'..=b'9', ref rest @ ..]
                if matches!(rest, [] | [b' ', ..]) =>
            {
                (Some((Kind::Number, 10 * (tens - b'0') + (ones - b'0'))), 2)
            }
            _ => break,
        };
        let Some((kind, value)) = cell else { break };
        let (value, end) = (value.into(), (start + length) as u32);
        row.tokens.push(Token { kind, marks: 0, delimiters: 0, value, start: start as u32, end });
        start += length + 1;
    }
    start >= text.len()
}

/// The length of the token that starts with the first byte of `text`.
fn token_length(text: &[u8]) -> usize {
    1 + text[1..].iter().take_while(|&&byte| !SEPARATES[usize::from(byte)]).count()
}

/// Reads what may come before the tiles, a size or a declaration, and returns where they start.
fn preamble(row: &mut Row) -> Result<usize, Error> {
    let indent = row.text.len() - row.text.trim_ascii_start().len();
    let text = &row.text[indent..];
    let digits = |from: usize| text[from..].iter().take_while(|byte| byte.is_ascii_digit()).count();
    let width = digits(0);
    if width == 0 {
        let is_code = text.first().is_some_and(u8::is_ascii_alphabetic);
        return Ok(is_code
            .then(|| declaration(text))
            .flatten()
            .map_or(0, |length| indent + length));
    }
    if !matches!(text.get(width), Some(b'x' | b'X')) {
        return Ok(0);
    }
    let end = width + 1 + digits(width + 1);
    let (size, rest) = text.split_at(end);
    // Alone on a line, `4x5` may be a row of three cells and `12x3` a board: `size_line` decides.
    match rest.first() {
        Some(b'#') if end > width + 1 => Err(Error::Input(format!(
            "{} is a random seed of Tatham's Fifteen, not a board: \
             copy the game ID that has a colon, from the menu item Specific",
            quoted(text)
        ))),
        Some(b':') if end > width + 1 => {
            row.size = Some(String::from_utf8_lossy(size).parse()?);
            Ok(indent + end + 1)
        }
        _ => Ok(0),
    }
}

/// The length of the code before an array, as in `int board[3][3] = {` or `np.array([`.
fn declaration(text: &[u8]) -> Option<usize> {
    let head = text.split(|byte| b",\t#".contains(byte)).next()?;
    let find = |wanted: u8| head.iter().position(|&byte| byte == wanted);
    let call = || head.windows(2).position(|pair| pair == b"([");
    let length = find(b'{').or_else(call).or_else(|| {
        let value = find(b'=')? + 1;
        matches!(head[value..].trim_ascii_start().first(), Some(b'[' | b'(')).then_some(value)
    })?;
    let numbers = head[..length].chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    (numbers.filter(|run| run[0].is_ascii_digit()).count() < 6).then_some(length)
}
