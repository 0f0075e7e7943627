//! A run of characters between separators, and what it could be on a board.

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
    pub const ARROW: u8 = 1 << 7;
}

/// The blank, alone or in a run.
pub(super) const BLANKS: &[u8] = b"xX_.*-";
/// The blank of a board that has no other, in any letter case.
const BLANK_WORDS: [&str; 7] = ["b", "e", "blank", "empty", "nil", "null", "none"];
/// The value of a token that is no tile.
pub(super) const NO_TILE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Number,
    Blank,
    /// The blank of a board whose tiles count from 0.
    MinusOne,
    /// One of `a` to `f`: a tile only where every tile is one digit.
    HexDigit,
    /// Mostly digits, like a board without separators, whether well typed or not.
    Digits,
    Word,
    /// A letter, `=` or `?`, once a row is scanned for pieces.
    Sign,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub kind: Kind,
    /// Whether it is one of the words for the blank.
    pub may_be_blank: bool,
    /// The marks between this token and the one before.
    pub marks: u8,
    /// How many delimiters come before it. Two in a row enclose an empty cell.
    pub delimiters: u8,
    pub value: u32,
    pub start: u32,
    pub end: u32,
}

impl Token {
    /// The token at `start..end` of `line`. An empty one is the blank.
    #[inline]
    pub fn new(line: &str, start: usize, end: usize) -> Self {
        let text = &line[start..end];
        let (kind, value) = classify(text);
        let may_be_blank = matches!(kind, Kind::HexDigit | Kind::Word) && is_blank(text);
        let (start, end) = (start as u32, end as u32);
        Self { kind, may_be_blank, marks: 0, delimiters: 0, value, start, end }
    }

    pub fn len(&self) -> usize {
        (self.end - self.start) as usize
    }

    pub fn follows(&self, mark: u8) -> bool {
        self.marks & mark != 0
    }

    pub fn is_blank(&self) -> bool {
        self.value == 0 || self.kind == Kind::MinusOne
    }

    /// Whether it could be meant as a cell, however mistyped.
    pub fn is_cell(&self) -> bool {
        self.kind != Kind::Word || self.may_be_blank
    }

    /// Its value, but that `b` and `e` are no repeats of 11 and 14.
    pub fn identity(&self) -> u32 {
        if self.may_be_blank { !self.value } else { self.value }
    }
}

/// Whether `text` is a sign or a word for the blank.
pub fn is_blank(text: &str) -> bool {
    text.bytes().all(|byte| BLANKS.contains(&byte))
        || BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
}

#[inline]
fn classify(text: &str) -> (Kind, u32) {
    let bytes = text.as_bytes();
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    // Spreadsheets and numpy write whole numbers as `12.0`, `12.` and `1.2e+01`.
    let is_decimal = || text.contains(['.', '+']) && bytes[0].is_ascii_digit();
    // Not a date, nor a column's name such as `t12`.
    let is_digits = || match text.len() > 3 {
        true => (is_compact(text) || 2 * digits > text.len()) && text.matches('-').count() < 2,
        false => is_compact(text) && digits > 1,
    };
    match bytes {
        [_, ..] if digits == text.len() => (Kind::Number, text.parse().unwrap_or(NO_TILE)),
        _ if bytes.iter().all(|byte| BLANKS.contains(byte)) => (Kind::Blank, 0),
        b"-1" => (Kind::MinusOne, NO_TILE),
        [letter] if letter.is_ascii_hexdigit() => {
            (Kind::HexDigit, u32::from(letter.to_ascii_lowercase() - b'a') + 10)
        }
        _ => match is_decimal().then(|| text.parse::<f64>()) {
            Some(Ok(number)) if number.fract() == 0.0 => (Kind::Number, number as u32),
            _ if digits > 0 && is_digits() => (Kind::Digits, NO_TILE),
            _ => (Kind::Word, NO_TILE),
        },
    }
}

/// Whether `text` could be several cells of one character each.
pub(super) fn is_compact(text: &str) -> bool {
    (2..=16).contains(&text.len())
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || BLANKS.contains(&byte))
}
