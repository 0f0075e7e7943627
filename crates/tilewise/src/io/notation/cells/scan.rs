//! The one tokeniser. It cuts a line into tokens, each of which remembers what separates it from
//! the one before.

use super::row::TextRow;
use super::token::{BLANKS, ERROR_CELLS, Lexeme, Token, mark};
use crate::io::notation::quoted;
use crate::{Failure, Piece, Size};

/// The longest token, in bytes.
const MAX_TOKEN: usize = 1000;
/// The most brackets open at once.
pub const MAX_NESTING: usize = 32;
/// The largest board's cells, and some columns beside it.
pub const MAX_TOKENS: usize = Size::MAX_SIDE * Size::MAX_SIDE + 1000;

const SEED: &str = "this is a random seed of Tatham's Fifteen, not a board: \
    copy the game ID that has a colon, from the menu item Specific";

fn separates(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t'..=b'\r' | 0x1a | b',' | b';' | b'|' | b'&' | b':' | b'/' | b'\\')
        || matches!(byte, b'<' | b'>' | b'"' | b'\'' | b'`' | b'+')
        || matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}')
}

/// The state between tokens. The brackets carry over from line to line.
#[derive(Clone, Default)]
pub struct Scanner {
    pub open: Vec<u8>,
    /// How many brackets were open at the latest token.
    pub inner: usize,
    /// Whether `#`, `//` and spaced dashes are kept, as part of a board, where they could be one.
    pub keeps: bool,
    /// Whether the latest line would read otherwise with `keeps`.
    pub has_dropped: bool,
    /// What has come since the latest token.
    gap: Token,
    last_delimiter: u16,
    closed: u8,
}

impl Scanner {
    /// Scans `row`, which is a new line.
    pub fn start(&mut self, row: &mut TextRow) {
        (self.gap, self.closed) = (Token { depth: self.gap.depth, ..Token::default() }, 0);
        self.has_dropped = false;
        self.scan(row, 0);
        // Dashes that cut a line evenly stand between its tiles or its rows.
        let is_dash = |token: &Token| token.sign == b'-' && token.length == 1;
        let width = row.tokens.iter().position(is_dash).unwrap_or(0);
        let mut parts = row.tokens.split(is_dash);
        let is_cut = width > 0 && !self.keeps && parts.clone().count() > 2;
        if is_cut && parts.all(|it| it.len() == width) {
            row.tokens.retain(|token| !is_dash(token));
            let firsts = row.tokens.iter_mut().step_by(width).filter(|_| width > 1);
            firsts.for_each(|token| token.marks |= mark::NEW_ROW);
            self.has_dropped = true;
        }
    }

    /// Goes on with the text of `row` from `at`.
    pub fn scan(&mut self, row: &mut TextRow, mut at: usize) {
        while at < row.text.len() {
            match self.step(row, at) {
                Ok(0) => break,
                Ok(length) => at += length,
                Err(cause) => {
                    (row.tokens, row.fault) = (Vec::new(), Some(cause));
                    (*self, at) = (Self::default(), row.text.len());
                }
            }
        }
        row.end = Token { start: at as u32, ..self.gap };
    }

    /// Reads a token or a separator, and returns its length. At a comment that is 0.
    fn step(&mut self, row: &mut TextRow, at: usize) -> Result<usize, Failure> {
        let (before, rest) = row.text.split_at(at);
        let last = row.tokens.last().map(|token| token.kind);
        let has_tiles = || row.text.bytes().take(200).any(|it| matches!(it, b'1'..=b'9'));
        let follows_size = || before.len() < 12 && regex!(r"^\s*\d+[xX]\d+$").is_match(before);
        let follows_cell = matches!(last, Some(Lexeme::Number | Lexeme::Blank));
        let length = match rest.as_bytes() {
            [b' ', ..] => return Ok(1),
            [b'#', ..] if let Some(cell) = ERROR_CELLS.iter().find(|it| rest.starts_with(*it)) => {
                cell.len()
            }
            [b'n' | b'N', b'/', b'a' | b'A', ..] if has_tiles() => 3,
            [b'#', b'0'..=b'9', ..] if follows_size() => {
                return Err(failure!(OtherFormat, "{SEED}"));
            }
            [b'#', ..] | [b'/', b'/', ..] if self.is_comment(before, rest) => {
                self.has_dropped |= !is_remark(before, rest);
                return Ok(0);
            }
            [b'`', b'`', b'`', ..] => return Ok(0),
            // A remark ends a line, as `(goal)` does, or stands in a prompt before its colon.
            [b'(', ..] if follows_cell && is_aside(rest) => return Ok(0),
            [b'(', ..]
                if last == Some(Lexeme::Word)
                    && let Some(it) = prompt(rest) =>
            {
                it
            }
            // These start an item in YAML, end a sentence in Prolog or a label in Markdown, or assign in R.
            [b'-', b' ', b'[', ..] if last.is_none() => return Ok(1),
            [b'.', ..] if before.ends_with([')', ']']) => return Ok(1),
            [b'*', b'*', ..] if before.ends_with(':') => return Ok(2),
            [b'<', b'-', next, ..] if *next != b'>' => {
                self.gap.marks |= if last == Some(Lexeme::Word) { mark::COLON } else { 0 };
                return Ok(2);
            }
            _ => self.token_length(&row.text, at),
        };
        if length > MAX_TOKEN {
            let cause = format!("{} is longer than {MAX_TOKEN} bytes", quoted(rest));
            return Err(failure!(TooLarge, "{cause}: put spaces or commas between the tiles"));
        } else if length == 0 {
            let (byte, is_twice) = (rest.as_bytes()[0], before.ends_with(&rest[..1]));
            row.breaks.extend((byte == b'\n').then_some(at as u32));
            return self.separator(byte, is_twice).map(|()| 1);
        }
        let (sign, mut start) = (joining_sign(&rest[..length]), at);
        for end in at + 1..=at + length {
            if end == at + length || Some(row.text.as_bytes()[end]) == sign {
                self.push(row, start, end)?;
                start = end + 1;
            }
        }
        Ok(length)
    }

    /// Whether the `#` or `//` that starts `rest` starts a comment.
    fn is_comment(&self, before: &str, rest: &str) -> bool {
        let is_item = !self.open.is_empty() && rest[1..].starts_with([',', ']', ')', '}']);
        let is_quoted = before.ends_with(['"', '\'']) && rest[1..].starts_with(['"', '\'']);
        !is_item && !is_quoted && (!self.keeps || is_remark(before, rest))
    }

    fn token_length(&self, line: &str, start: usize) -> usize {
        let (bytes, mut end, mut has_equals) = (line.as_bytes(), start, false);
        while let Some(&byte) = bytes.get(end).filter(|_| end - start <= MAX_TOKEN) {
            let last = if end > start { bytes[end - 1] } else { b' ' };
            let ends = match byte {
                b'0'..=b'9' => !last.is_ascii(),
                0x80.. => last.is_ascii_digit(),
                b'#' => self.is_comment(&line[..end], &line[end..]),
                b'=' if !std::mem::replace(&mut has_equals, true) => is_assignment(line, end),
                // The sign of an exponent, as in `1.2e+01`, is no corner of a border.
                b'+' => !(last.eq_ignore_ascii_case(&b'e') && bytes[start].is_ascii_digit()),
                b'>' => return line[start..end].trim_end_matches(['-', '=']).len(),
                _ => separates(byte),
            };
            if ends {
                break;
            }
            end += 1;
        }
        end - start
    }

    fn separator(&mut self, byte: u8, is_twice: bool) -> Result<(), Failure> {
        let marks = match byte {
            b',' => self.delimiter(mark::COMMA),
            b';' => self.delimiter(mark::SEMICOLON),
            b'\t' => self.delimiter(mark::TAB),
            b'|' | b'&' => self.delimiter(mark::BAR),
            b':' | b'=' => mark::COLON,
            b'/' if is_twice => mark::LAYER,
            b'/' | b'\\' => mark::NEW_ROW | mark::SLASH,
            b'\n' => mark::LINE,
            b'>' => {
                self.gap.marks &= !mark::COLON;
                mark::ARROW
            }
            b'"' | b'\'' => mark::ENCLOSURE,
            b'(' | b'[' | b'{' if self.open.len() == MAX_NESTING => {
                return Err(failure!(TooLarge, "brackets are nested more than {MAX_NESTING} deep"));
            }
            b'(' | b'[' | b'{' => {
                self.open.push(byte);
                [mark::ENCLOSURE, mark::NEW_ROW, mark::NEW_ROW | mark::LAYER][self.closed as usize]
            }
            b')' | b']' | b'}' => {
                self.open.pop();
                self.closed = 2.min(self.closed + 1);
                self.gap.depth = self.gap.depth.min(self.open.len() as u8);
                mark::ENCLOSURE
            }
            _ => 0,
        };
        self.gap.marks |= marks;
        Ok(())
    }

    fn delimiter(&mut self, mark: u16) -> u16 {
        // A tab after a comma only aligns.
        if self.gap.delimiters == 0 || self.last_delimiter == mark {
            (self.gap.delimiters, self.last_delimiter) =
                (self.gap.delimiters.saturating_add(1), mark);
        }
        mark
    }

    fn push(&mut self, row: &mut TextRow, start: usize, end: usize) -> Result<(), Failure> {
        if row.tokens.len() == MAX_TOKENS {
            return Err(too_large());
        }
        let holder = self.open.get(usize::from(self.gap.depth).wrapping_sub(1));
        self.gap.marks |= if matches!(holder, Some(b'[' | b'{')) { mark::ARRAY } else { 0 };
        row.tokens.push(self.gap.at(&row.text, start, end));
        (self.inner, self.closed) = (self.open.len(), 0);
        self.gap = Token { depth: self.inner as u8, ..Token::default() };
        Ok(())
    }
}

/// Whether a word follows the `#` or `//` that starts `rest`, so that it can only be a comment.
fn is_remark(before: &str, rest: &str) -> bool {
    let mut words = rest.trim_start_matches(['#', '/', ' ']).chars();
    let is_apart = before.is_empty() || before.ends_with([' ', '\t']) || rest.starts_with('/');
    is_apart
        && [words.next(), words.next()].iter().all(|it| it.is_some_and(char::is_alphabetic))
        && !regex!(r"^#[a-hA-H]+(/|$)").is_match(rest)
}

/// The length of the brackets that start `rest`, if a colon follows them.
fn prompt(rest: &str) -> Option<usize> {
    Some(regex!(r"^(\([^()]{0,100}\))\s*:").captures(rest)?[1].len())
}

fn is_aside(rest: &str) -> bool {
    rest.len() < 200 && regex!(r"^\([^()\d]*[^\x00-@\[-`]{3}[^()\d]*\)\s*$").is_match(rest)
}

/// Whether the `=` at `at` gives a name its value. Any other is a wall.
fn is_assignment(line: &str, at: usize) -> bool {
    let (before, value) = (line[..at].trim_end_matches(' '), line[at + 1..].trim_start());
    let name = before.rsplit(|it: char| it.is_ascii() && separates(it as u8)).next().unwrap_or("");
    let is_name = name.starts_with(char::is_alphabetic) && !name.contains('=');
    // A row without spaces, such as `AB=`, is in capitals.
    let is_word = || {
        (before.len() < at || name.contains(|it: char| it.is_lowercase() || !it.is_ascii()))
            && name.len() > 1
            && !Piece::is_blank_name(name)
    };
    let count = |wanted: fn(&u8) -> bool| value.bytes().take(40).filter(wanted).count();
    let is_digits =
        || count(u8::is_ascii_digit) > 7 && count(|it| *it == b'=' || it.is_ascii_uppercase()) < 2;
    let is_text = || regex!(r#"^["'][\w.*#-]"#).is_match(value);
    !line[at + 1..].starts_with('=')
        && (before.ends_with([']', ')'])
            || value.starts_with(['[', '(', '{'])
            || is_name && (is_word() || is_digits() || is_text()))
}

/// The sign that stands between all the tiles or rows of a `text` like `1-5-2` or `152-743-806`.
fn joining_sign(text: &str) -> Option<u8> {
    let sign = text.bytes().find(|it| !it.is_ascii_alphanumeric()).filter(u8::is_ascii)?;
    let parts = text.split(char::from(sign));
    let is_cells = |part: &str| part.bytes().all(|it| it.is_ascii_digit() || BLANKS.contains(&it));
    let (count, longest) = (parts.clone().count(), parts.clone().map(str::len).max()?);
    // The signs that may be cells themselves are taken for cells in any shorter text.
    let least = if b"_.*#?=".contains(&sign) { 9 } else { 3 };
    let is_part = |part: &str| is_cells(part) && (1..3).contains(&part.len()) && longest < 3;
    let is_row =
        |part: &str| part.len() == longest && count == longest && part.contains(char::is_numeric);
    (count >= least && parts.clone().all(|it| is_part(it) || is_row(it))).then_some(sign)
}

/// How many more brackets `text` opens than it closes.
pub fn opening(text: &str) -> isize {
    text.matches(['(', '[', '{']).count() as isize - text.matches([')', ']', '}']).count() as isize
}

pub fn too_large() -> Failure {
    failure!(TooLarge, "this is larger than the largest board, {0}x{0}", Size::MAX_SIDE)
}
