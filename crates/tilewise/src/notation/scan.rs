//! Splits a line into tokens, leaving out comments, borders and the source code around an array.

use super::quoted;
use super::row::Row;
use super::token::{Kind, Token, mark};
use crate::{Failure, Size};

/// The longest token, in bytes.
const MAX_TOKEN: usize = 1000;
/// The most brackets open at once.
pub(super) const MAX_NESTING: usize = 32;
/// The largest board's cells, and some columns beside it.
pub(super) const MAX_TOKENS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 1000;
/// What a spreadsheet shows for a formula that failed. These are cells, not comments.
pub(super) const ERROR_CELLS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];

fn separates(byte: &u8) -> bool {
    matches!(byte, b' ' | b'\t' | 0x0b | 0x0c | 0x1a | b',' | b';' | b'|' | b':' | b'/' | b'=')
        || matches!(byte, b'>' | b'"' | b'\'' | b'`' | b'+' | b'#')
        || matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}')
}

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
    /// Whether `=` is a cell, and letters are no words.
    pieces: bool,
}

impl Scanner {
    pub fn of_pieces() -> Self {
        Self { pieces: true, ..Self::default() }
    }

    /// Scans the text of `row` from `at`, which is after its label.
    pub fn start(row: &mut Row, at: usize) -> Self {
        let mut scanner = Self::default();
        row.tokens.clear();
        match preamble(row, at) {
            Ok(at) => {
                row.first = at;
                scanner.scan(row, at);
            }
            Err(cause) => row.fault = Some(cause),
        }
        let is_border = row.tokens.iter().all(|token| token.kind == Kind::Blank)
            && (row.tokens.iter().map(Token::len).sum::<usize>() > 2 || row.is_delimited())
            && !row.text.contains(|letter: char| letter.is_ascii_alphabetic());
        if is_border {
            row.tokens.clear();
        }
        scanner
    }

    /// Goes on with the text of `row` from `at`.
    pub fn scan(&mut self, row: &mut Row, at: usize) {
        if let Err(cause) = self.tokens(row, at) {
            (row.tokens, row.fault, self.depth) = (Vec::new(), Some(cause), 0);
        }
        row.trailing = self.delimiters;
    }

    fn tokens(&mut self, row: &mut Row, mut at: usize) -> Result<(), Failure> {
        while let Some(&byte) = row.text.as_bytes().get(at) {
            let rest = &row.text[at..];
            let is_inner = |byte: &u8| !separates(byte) || self.pieces && *byte == b'=';
            let run = |text: &str| text.bytes().take_while(is_inner).count();
            let (text, after) = rest.split_at(run(rest));
            let error_cell = || ERROR_CELLS.into_iter().find(|name| rest.starts_with(name));
            let length = match (text.as_bytes(), after.as_bytes()) {
                ([], [b'#', ..]) => error_cell().map_or(0, str::len),
                // The sign of an exponent, as in `1.2e+01`, is no corner of a border.
                ([b'0'..=b'9', .., b'e' | b'E'], [b'+', ..]) => text.len() + 1 + run(&after[1..]),
                ([b'n' | b'N'], [b'/', b'a' | b'A', ..]) if !self.pieces => 2 + run(&after[1..]),
                (_, [b'>', ..]) => text.trim_end_matches(['-', '=']).len(),
                _ => text.len(),
            };
            if length > MAX_TOKEN {
                let cause = format!("{} is longer than {MAX_TOKEN} bytes", quoted(rest));
                return Err(failure!(TooLarge, "{cause}: put spaces or commas between the tiles"));
            } else if rest.starts_with("dtype=") {
                // numpy ends an array with `dtype=int8)`.
                at += rest.find(')').unwrap_or(rest.len());
            } else if rest.starts_with("array([") {
                at += length;
            } else if length > 0 {
                self.push(Token::new(&row.text, at, at + length), row)?;
                at += length + usize::from(row.text.as_bytes().get(at + length) == Some(&b' '));
            } else if byte == b'#' || rest.starts_with("//") || rest.starts_with("```") {
                break;
            } else {
                self.separator(byte)?;
                at += text.len().max(1);
            }
        }
        Ok(())
    }

    fn separator(&mut self, byte: u8) -> Result<(), Failure> {
        match byte {
            b',' => self.delimiter(mark::COMMA),
            b';' => self.delimiter(mark::SEMICOLON),
            b'\t' => self.delimiter(mark::TAB),
            b'|' => self.delimiter(mark::BAR),
            b':' | b'=' => self.marks |= mark::COLON,
            b'/' => self.marks |= mark::NEW_ROW,
            b'>' => self.marks |= mark::ARROW,
            b'"' | b'\'' => self.marks |= mark::ENCLOSURE,
            b'(' | b'[' | b'{' if self.depth == MAX_NESTING => {
                return Err(failure!(TooLarge, "brackets are nested more than {MAX_NESTING} deep"));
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

    fn push(&mut self, token: Token, row: &mut Row) -> Result<(), Failure> {
        let brackets = match (self.closed, self.opened) {
            (true, true) => mark::NEW_ROW,
            (false, false) => 0,
            _ => mark::ENCLOSURE,
        };
        let token = Token { marks: self.marks | brackets, delimiters: self.delimiters, ..token };
        *self = Self { depth: self.depth, pieces: self.pieces, ..Self::default() };
        if row.width() == MAX_TOKENS {
            return Err(too_large());
        }
        let is_word = |it: &Token| {
            !self.pieces && it.kind == Kind::Word && !(it.may_be_blank && token.may_be_blank)
        };
        match row.tokens.last_mut() {
            // A phrase is one column of a table, however many words it has.
            Some(last) if token.kind == Kind::Word && is_word(last) && token.marks == 0 => {
                (last.end, last.may_be_blank) = (token.end, false);
            }
            _ => row.tokens.push(token),
        }
        Ok(())
    }
}

/// How many more brackets `text` opens than it closes.
pub(super) fn opening(text: &str) -> isize {
    text.matches(['(', '[', '{']).count() as isize - text.matches([')', ']', '}']).count() as isize
}

pub(super) fn too_large() -> Failure {
    failure!(TooLarge, "this is larger than the largest board, {0}x{0}", Size::MAX_SIDE)
}

/// Reads what may come before the tiles at `at`, and returns where they start.
fn preamble(row: &mut Row, at: usize) -> Result<usize, Failure> {
    let text = &row.text[at..];
    let first = text.split_whitespace().next().unwrap_or_default();
    if first.starts_with(|it: char| it.is_ascii_alphabetic()) {
        return Ok(at + declaration(text).unwrap_or(0));
    } else if first == "-" && text.trim_start().starts_with("- [") {
        // An item of a YAML list has no blank before its bracket.
        return Ok(at + text.find('[').unwrap_or(0));
    }
    // Alone on a line, `4x5` may be a row of three cells and `12x3` a board: `size_line` decides.
    let size = first.contains(['x', 'X']).then(|| regex!(r"^\s*(\d+[xX]\d+)([:#])").captures(text));
    let Some((head, [size, end])) = size.flatten().map(|it| it.extract()) else { return Ok(at) };
    if end == "#" {
        let cause = "is a random seed of Tatham's Fifteen, not a board";
        let advice = "copy the game ID that has a colon, from the menu item Specific";
        return Err(failure!(OtherFormat, "{} {cause}: {advice}", quoted(text)));
    }
    row.size = Some(size.parse()?);
    Ok(at + head.len())
}

/// The length of the code before an array, as in `int board[3][3] = {` or `np.array([`.
fn declaration(text: &str) -> Option<usize> {
    let head = text.split([',', '\t', '#']).next()?;
    let length = head.find('{').or_else(|| head.find("([")).or_else(|| {
        let value = head.find('=')? + 1;
        head[value..].trim_start().starts_with(['[', '(']).then_some(value)
    })?;
    let numbers = head[..length].split(|it: char| !it.is_ascii_digit());
    (numbers.filter(|digits| !digits.is_empty()).count() < 6).then_some(length)
}
