//! A run of characters between separators, and what it could be on a board.

use crate::Piece;

/// What may stand between two tokens besides spaces, as bits.
pub mod mark {
    pub const COMMA: u16 = 1;
    pub const SEMICOLON: u16 = 1 << 1;
    pub const TAB: u16 = 1 << 2;
    pub const BAR: u16 = 1 << 3;
    pub const DELIMITER: u16 = COMMA | SEMICOLON | TAB | BAR;
    /// A colon, or the `=` of an assignment.
    pub const COLON: u16 = 1 << 4;
    /// A slash, or one bracket closed and another opened.
    pub const NEW_ROW: u16 = 1 << 5;
    pub const SLASH: u16 = 1 << 6;
    /// A break between rows that is stronger than the others: `//`, or two brackets closed.
    pub const LAYER: u16 = 1 << 7;
    /// A quotation mark, or brackets that only open or only close.
    pub const ENCLOSURE: u16 = 1 << 8;
    pub const ARROW: u16 = 1 << 9;
    /// The end of a line, inside brackets.
    pub const LINE: u16 = 1 << 10;
    /// The innermost bracket that holds both tokens is square or curly.
    pub const ARRAY: u16 = 1 << 11;
}

/// The blank, alone or in a run. The scanner lets `#` into a token only where it is no comment.
pub const BLANKS: &[u8] = b"xX_.*-#";
/// The blank, in any letter case. The single letters are one only where a board needs it.
const BLANK_WORDS: [&str; 7] = ["b", "e", "blank", "empty", "nil", "null", "none"];
/// What a spreadsheet shows for a formula that failed. These are cells, not comments.
pub const ERROR_CELLS: [&str; 8] =
    ["#N/A", "#DIV/0!", "#REF!", "#VALUE!", "#NAME?", "#NUM!", "#NULL!", "#SPILL!"];
/// The [`Token::sign`] of the blank `-1`.
pub const MINUS_ONE: u8 = b'1';
/// Every number from here on has this value. Any other token has this plus its sign.
pub const NO_TILE: u32 = 2_000_000_000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Lexeme {
    Number,
    /// A sign or a word for the blank, but neither `0` nor a single letter.
    #[default]
    Blank,
    Letter,
    Wall,
    Any,
    /// Mostly digits, like cells without separators, whether well typed or not.
    Group,
    Word,
}

/// The default is an empty cell.
#[derive(Clone, Copy, Debug, Default)]
pub struct Token {
    pub kind: Lexeme,
    /// Its first byte, which tells letters apart, and the ways to write the blank.
    pub sign: u8,
    /// The marks between this token and the one before.
    pub marks: u16,
    /// How many delimiters come before it. Two in a row enclose an empty cell.
    pub delimiters: u8,
    /// How many brackets stay open between this token and the one before.
    pub depth: u8,
    pub length: u16,
    pub start: u32,
    /// The same for two cells that hold the same piece.
    pub value: u32,
}

impl Token {
    /// The token at `start..end` of `line`, after the same marks as `self`.
    #[inline]
    pub fn at(self, line: &str, start: usize, end: usize) -> Self {
        let text = &line[start..end];
        let (kind, number) = classify(text);
        let sign = if text == "-1" { MINUS_ONE } else { text.as_bytes()[0] };
        let value = number.unwrap_or(NO_TILE + u32::from(sign.to_ascii_lowercase()));
        Self { kind, sign, value, start: start as u32, length: text.len() as u16, ..self }
    }

    pub fn end(&self) -> usize {
        self.start as usize + usize::from(self.length)
    }

    pub fn follows(&self, mark: u16) -> bool {
        self.marks & mark != 0
    }

    /// Whether it is a single cell.
    pub fn is_cell(&self) -> bool {
        !matches!(self.kind, Lexeme::Group | Lexeme::Word)
    }

    /// Whether it is the blank of a board of numbers.
    pub fn is_blank(&self) -> bool {
        self.kind == Lexeme::Blank
            || self.value == 0
            || self.kind == Lexeme::Letter && self.sign.eq_ignore_ascii_case(&b'x')
    }

    /// The least number that it could have on a board: 0 for a sign, and 1 for A.
    pub fn rank(&self) -> usize {
        match self.kind {
            Lexeme::Number => self.value as usize,
            Lexeme::Letter if !self.is_blank() => usize::from(self.sign % 32),
            Lexeme::Group | Lexeme::Word => NO_TILE as usize,
            _ => 0,
        }
    }
}

impl Piece {
    /// Whether `text` is a sign, a letter or a word that may stand for the blank.
    pub fn is_blank_name(text: &str) -> bool {
        text.bytes().all(|byte| BLANKS.contains(&byte))
            || BLANK_WORDS.iter().any(|word| word.eq_ignore_ascii_case(text))
    }
}

#[inline]
fn classify(text: &str) -> (Lexeme, Option<u32>) {
    let bytes = text.as_bytes();
    let digits = bytes.iter().filter(|byte| byte.is_ascii_digit()).count();
    // Spreadsheets and numpy write whole numbers as `12.0`, `12.` and `1.2e+01`.
    let is_decimal = || text.contains(['.', '+']) && bytes[0].is_ascii_digit();
    let whole = || text.parse::<f64>().ok().filter(|number| number.fract() == 0.0);
    let is_cell = |byte: &u8| byte.is_ascii_hexdigit() || BLANKS.contains(byte) || *byte == b'=';
    let is_date = || text.matches('-').count() > 1;
    let number = |value: u32| (Lexeme::Number, Some(value.min(NO_TILE)));
    let kind = match bytes {
        _ if digits == text.len() => return number(text.parse().unwrap_or(NO_TILE)),
        _ if let Some(value) = is_decimal().then(whole).flatten() => return number(value as u32),
        [letter] if letter.is_ascii_alphabetic() => Lexeme::Letter,
        b"=" => Lexeme::Wall,
        b"?" => Lexeme::Any,
        _ if text == "-1" || Piece::is_blank_name(text) => Lexeme::Blank,
        _ if digits == 0 || is_date() => Lexeme::Word,
        _ if 2 * digits > text.len() || bytes.iter().all(is_cell) => Lexeme::Group,
        _ => Lexeme::Word,
    };
    (kind, None)
}
