//! Names the pieces of a board that is more than a permutation: letters, walls, `?` and repeats.

use super::row::Row;
use super::scan::Scanner;
use super::token::{Kind, Token, mark};
use crate::board::{ANY, BLANK, Names, WALL};
use crate::{Arrangement, Failure, Size};

/// The value of a [`Kind::Sign`] is this plus its character, and so is no tile's number.
const SIGNS: u32 = 2_000_000_000;

/// `row` again, with a token for each letter, `=` and `?` that stands alone.
pub(super) fn cells(row: &Row) -> Row {
    let mut cells =
        Row { tokens: Vec::new(), text: row.text.clone(), fault: row.fault.clone(), ..*row };
    Scanner::of_pieces().scan(&mut cells, row.first);
    cells.tokens.iter_mut().for_each(|token| *token = signed(&row.text, *token));
    cells
}

fn signed(line: &str, token: Token) -> Token {
    match line.as_bytes()[token.start as usize..token.end as usize] {
        [sign] if sign.is_ascii_alphabetic() || b"=?".contains(&sign) => {
            Token { kind: Kind::Sign, value: SIGNS + u32::from(sign), ..token }
        }
        _ => token,
    }
}

/// Whether all of `tokens`, from [`cells`], are pieces.
pub(super) fn are_pieces(tokens: &[Token]) -> bool {
    let is_piece = |it: &Token| match it.kind {
        Kind::Number => it.value < SIGNS,
        Kind::Word | Kind::Digits => it.may_be_blank,
        _ => true,
    };
    !tokens.is_empty() && tokens.iter().all(is_piece)
}

/// The cells of a `row` like `RRB/B0B` or `12=`, which has one word for each row of its board.
pub(super) fn spread(row: &Row) -> Option<Vec<Token>> {
    let is_cell =
        |it: u8| it.is_ascii_uppercase() || it.is_ascii_digit() || b"=?_.*x".contains(&it);
    let is_row = |it: &Token| it.len() > 1 && row.text_of(it).bytes().all(is_cell);
    let (first, rest) = row.tokens.split_first()?;
    (is_row(first) && rest.iter().all(|it| is_row(it) && it.follows(mark::NEW_ROW))).then(|| {
        let cell = |word: &Token, at: usize| {
            let marks = if at == word.start as usize { mark::NEW_ROW } else { 0 };
            Token { marks, ..signed(&row.text, Token::new(&row.text, at, at + 1)) }
        };
        let places = |word: &Token| word.start as usize..word.end as usize;
        row.tokens.iter().flat_map(|word| places(word).map(move |at| cell(word, at))).collect()
    })
}

/// The character of a letter, a wall or `?`.
pub(super) fn sign(token: &Token) -> Option<u8> {
    (token.kind == Kind::Sign).then(|| (token.value - SIGNS) as u8)
}

/// Whether the text of `row` has a wall, or what may be one.
pub(super) fn has_wall(row: &Row) -> bool {
    row.text[row.first..].contains('=') && {
        let cells = cells(row);
        cells.tokens.iter().any(|token| cells.text_of(token).contains('='))
    }
}

/// What a board's cells show, all together.
#[derive(Clone, Copy, Default)]
pub(super) struct Alphabet {
    /// As bits, from A.
    capitals: u32,
    small: u32,
    /// The highest number.
    highest: u32,
    has_zero: bool,
    has_minus_one: bool,
    /// Whether a blank is written as anything but a letter.
    has_blank: bool,
    pub has_wall: bool,
    pub has_any: bool,
}

const fn bit(letter: u8) -> u32 {
    1 << (letter.to_ascii_uppercase() - b'A')
}

impl Alphabet {
    pub fn add(&mut self, tokens: &[Token]) {
        for token in tokens {
            match sign(token) {
                Some(b'=') => self.has_wall = true,
                Some(b'?') => self.has_any = true,
                Some(letter @ b'A'..=b'Z') => self.capitals |= bit(letter),
                Some(letter) => self.small |= bit(letter),
                None if token.kind == Kind::Number && token.value > 0 => {
                    self.highest = self.highest.max(token.value);
                }
                None => self.has_blank = true,
            }
            self.has_zero |= token.value == 0 && token.kind == Kind::Number;
            self.has_minus_one |= token.kind == Kind::MinusOne;
        }
    }

    /// The letters that stand for a blank.
    fn blanks(self) -> u32 {
        let (all, x) = (self.capitals | self.small, bit(b'X'));
        let is_word = all == bit(b'B') || all == bit(b'E');
        // A goal with `?` needs no blank, so there only a small x among capitals is one.
        let is_needed =
            !self.has_blank && (!self.has_any || self.small == x && self.capitals & x == 0);
        match self.highest {
            0 if is_needed && all < 2 * x => all & x,
            0 => 0,
            _ if is_word && !self.has_blank => all,
            _ if self.has_blank && all & x >> 1 != 0 => 0,
            _ => all & x,
        }
    }

    fn has_letters(self) -> bool {
        (self.capitals | self.small) & !self.blanks() != 0
    }

    /// Whether its tiles are letters, so that A is 1.
    pub fn is_lettered(self) -> bool {
        self.has_letters() && self.highest == 0
    }

    /// Whether its tiles are digits and letters, so that A is 10. A typo looks the same.
    pub fn is_mixed(self) -> bool {
        self.has_letters() && self.highest > 0
    }

    /// Whether it has the blank, or a place for it.
    pub fn has_room(self) -> bool {
        self.has_blank || self.has_any || self.blanks() != 0
    }

    /// The pieces that `tokens`, whose alphabet this is, stand for.
    pub fn name<'a>(
        self,
        tokens: impl Iterator<Item = &'a Token>,
        size: Size,
    ) -> Result<Arrangement, Failure> {
        let (blanks, shift) = (self.blanks(), u32::from(self.has_minus_one && self.has_zero));
        if self.capitals & self.small & !blanks != 0 {
            return Err(failure!(
                NotATile,
                "a letter is in both cases, but they are the same tile"
            ));
        } else if self.is_mixed() && self.highest > 9 {
            return Err(failure!(NotATile, "letters cannot stand among numbers above 9"));
        }
        let first = if self.is_mixed() { 10 } else { 1 };
        let code = |token: &Token| match sign(token) {
            Some(b'=') => WALL,
            Some(b'?') => ANY,
            Some(letter) if bit(letter) & blanks == 0 => bit(letter).ilog2() + first,
            None if token.kind == Kind::Number => token.value + shift,
            _ => BLANK,
        };
        let pieces = Arrangement::from_codes(size, tokens.map(code).collect())?;
        Ok(pieces.named(Names {
            from_zero: shift == 1 && !self.has_letters(),
            first_letter: self.has_letters().then_some(first as u8),
            is_small: self.capitals & !blanks == 0,
        }))
    }
}
