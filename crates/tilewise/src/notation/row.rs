//! A line as tokens.

use crate::{Error, Size};

/// What may stand between two tokens besides spaces, as bits.
pub(super) mod mark {
    pub const COMMA: u8 = 1;
    pub const SEMICOLON: u8 = 1 << 1;
    pub const TAB: u8 = 1 << 2;
    pub const BAR: u8 = 1 << 3;
    pub const COLON: u8 = 1 << 4;
    /// A slash, or one bracket closed and another opened.
    pub const NEW_ROW: u8 = 1 << 5;
    /// A quotation mark, or brackets that only open or only close.
    pub const ENCLOSURE: u8 = 1 << 6;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    /// `x`, `_`, `.`, `*`, `-` or a run of them.
    Blank,
    /// The blank of a board whose tiles count from 0.
    MinusOne,
    /// One of `a` to `f`: a tile only where every tile is one digit.
    HexDigit,
    /// Mostly digits, like a board without separators, whether well typed or not.
    Digits,
    Word,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// The marks between this token and the one before.
    pub marks: u8,
    /// How many delimiters come before it. Two in a row enclose an empty cell.
    pub delimiters: u8,
    /// The tile, or `u32::MAX` for what is none.
    pub value: u32,
    pub start: u32,
    pub end: u32,
}

impl Token {
    /// The token at `start..end` of `text`, which is not empty.
    #[inline]
    pub fn new(text: &[u8], start: usize, end: usize) -> Self {
        let (kind, value) = match text[start..end] {
            [digit @ b'0'..=b'9'] => (Kind::Number, u32::from(digit - b'0')),
            ref longer => classify(longer),
        };
        Self { kind, marks: 0, delimiters: 0, value, start: start as u32, end: end as u32 }
    }

    pub fn len(&self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn is_blank(&self) -> bool {
        self.value == 0 || self.kind == Kind::MinusOne
    }
}

const BLANKS: &[u8] = b"xX_.*-";

/// The kind and value of each byte that is a tile or the blank by itself.
pub(super) const ONE_BYTE_CELLS: [Option<(Kind, u8)>; 256] = {
    let (mut table, mut index) = ([None; 256], 0);
    while index < 10 {
        table[b'0' as usize + index] = Some((Kind::Number, index as u8));
        if index < BLANKS.len() {
            table[BLANKS[index] as usize] = Some((Kind::Blank, 0));
        }
        index += 1;
    }
    table
};

fn is_blank(byte: &u8) -> bool {
    BLANKS.contains(byte)
}

fn classify(text: &[u8]) -> (Kind, u32) {
    if text.iter().all(u8::is_ascii_digit) {
        let append =
            |sum: u32, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
        return (Kind::Number, text.iter().fold(0, append));
    }
    // Spreadsheets and numpy write whole numbers as `12.0`, `12.` and `1.2e+01`.
    if text[0].is_ascii_digit()
        && text.iter().any(|byte| b".+".contains(byte))
        && let Ok(Ok(number)) = str::from_utf8(text).map(str::parse::<f64>)
        && number.fract() == 0.0
    {
        return (Kind::Number, number as u32);
    }
    let digits = text.iter().filter(|byte| byte.is_ascii_digit()).count();
    let dashes = text.iter().filter(|&&byte| byte == b'-').count();
    match text {
        b"-1" => (Kind::MinusOne, u32::MAX),
        [letter] if letter.is_ascii_hexdigit() => {
            (Kind::HexDigit, u32::from(letter.to_ascii_lowercase() - b'a') + 10)
        }
        _ if text.iter().all(is_blank) => (Kind::Blank, 0),
        _ if digits > 0 && text.len() > 3 && dashes < 2 && is_compact(text) => {
            (Kind::Digits, u32::MAX)
        }
        // Not a date, nor a column's name such as `t12`.
        _ if 2 * digits > text.len() && dashes < 2 && (text.len() > 3 || is_compact(text)) => {
            (Kind::Digits, u32::MAX)
        }
        _ => (Kind::Word, u32::MAX),
    }
}

/// Whether `text` could be several cells of one character each.
fn is_compact(text: &[u8]) -> bool {
    (2..=16).contains(&text.len())
        && text.iter().all(|byte| byte.is_ascii_hexdigit() || is_blank(byte))
}

/// The tokens of a line, or of the lines that one pair of brackets spans.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub text: Vec<u8>,
    pub tokens: Vec<Token>,
    /// How many delimiters follow the last token.
    pub trailing: u8,
    /// The size that the line starts with, as in `4x4:`.
    pub size: Option<Size>,
    /// Why it could not be scanned.
    pub fault: Option<Error>,
}

impl Row {
    /// Whether it is an empty line, or holds nothing but delimiters.
    pub fn is_gap(&self) -> bool {
        self.tokens.is_empty() && self.size.is_none() && self.fault.is_none()
    }

    pub fn width(&self) -> usize {
        self.tokens.len()
    }

    pub fn text_of(&self, token: &Token) -> &[u8] {
        &self.text[token.start as usize..token.end as usize]
    }

    /// Whether it is mostly words, as a title or a header is.
    pub fn is_prose(&self) -> bool {
        let is_letter = |token: &Token| token.kind == Kind::HexDigit;
        let words = self.tokens.iter().filter(|token| token.kind == Kind::Word);
        let words: usize =
            words.map(|word| self.text_of(word).split(|&byte| byte == b' ').count()).sum();
        let is_number = |token: &&Token| matches!(token.kind, Kind::Number | Kind::Digits);
        let numbers = self.tokens.iter().filter(is_number).count();
        // However long its name, a board must not be skipped for a typo.
        let is_compact_board = |token: &Token| is_number(&token) && matches!(token.len(), 9 | 16);
        let has_board = numbers >= 8 || self.tokens.iter().any(is_compact_board);
        let only_letters = self.width() > 1 && self.tokens.iter().all(is_letter);
        self.fault.is_none() && !has_board && (words >= numbers.max(1) || only_letters)
    }

    /// Whether its tokens are the tiles of a whole board, of whatever shape.
    pub fn holds_each_tile(&self) -> bool {
        let mut seen = vec![false; self.width()];
        self.tokens.iter().all(|token| {
            seen.get_mut(token.value as usize).is_some_and(|seen| !std::mem::replace(seen, true))
        })
    }

    /// Whether it shows by itself where its board's rows end.
    pub fn shows_rows(&self) -> bool {
        // The slash in a spreadsheet's `n/a` or `#DIV/0!` ends no row.
        let ends_row =
            |pair: &[Token]| pair[1].marks & mark::NEW_ROW != 0 && pair[0].kind != Kind::Word;
        self.size.is_some() || self.tokens.windows(2).any(ends_row)
    }

    /// Whether a cell could be empty here, so that the row is a token short.
    pub fn is_delimited(&self) -> bool {
        self.trailing > 0 || self.tokens.iter().any(|token| token.delimiters > 0)
    }

    /// Whether the two could be rows of one grid.
    pub fn is_as_wide_as(&self, other: &Self) -> bool {
        let slack = usize::from(self.is_delimited() && other.is_delimited());
        self.width().abs_diff(other.width()) <= slack
    }

    /// A token such as `23415x768` as one token for each character, if it can be read so.
    pub fn spread(&self, token: &Token) -> Option<impl Iterator<Item = Token>> {
        let text = self.text_of(token);
        let prefix = if text.len() == 18 && text[..2].eq_ignore_ascii_case(b"0x") { 2 } else { 0 };
        let (start, marks) = (token.start as usize + prefix, token.marks);
        is_compact(&text[prefix..]).then(|| {
            (start..token.end as usize).map(move |at| Token {
                marks: if at == start { marks } else { 0 },
                ..Token::new(&self.text, at, at + 1)
            })
        })
    }

    /// Spreads the row's token, if it has just one and that can be spread.
    pub fn spread_in_place(&mut self) {
        if let [only] = self.tokens[..]
            && let Some(tokens) = self.spread(&only).map(Vec::from_iter)
        {
            self.tokens = tokens;
        }
    }
}
