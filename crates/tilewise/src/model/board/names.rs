//! The names that a board's writer gave its tiles, so that answers use them too.

use std::hash::{Hash, Hasher};

use super::{ANY, BLANK, WALL};

/// How labels, which always count from 1, are written. The default is as those numbers.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Names {
    /// Whether the first tile is written 0. The blank is then written -1.
    pub from_zero: bool,
    /// The number that A stands for, if there are letters: 1, or among digits 10.
    pub first_letter: Option<u8>,
    /// Whether those letters are small.
    pub is_small: bool,
    /// Whether the small letters follow the capitals as further labels, which only blocks allow.
    pub has_both_cases: bool,
}

impl Names {
    pub const CAPITALS: Self =
        Self { from_zero: false, first_letter: Some(1), is_small: false, has_both_cases: false };

    /// Whether the tiles are letters alone.
    pub fn is_lettered(self) -> bool {
        self.first_letter == Some(1)
    }

    /// Whether each label is written as its number.
    pub fn is_plain(self) -> bool {
        !self.from_zero && self.first_letter.is_none()
    }

    /// The name of the piece with this code.
    pub fn of(self, code: u32) -> String {
        let number = match code {
            WALL => return "=".into(),
            ANY => return "?".into(),
            BLANK => return if self.from_zero { "-1" } else { "0" }.into(),
            label => label - u32::from(self.from_zero),
        };
        let letters = if self.is_small { 'a'..='z' } else { 'A'..='Z' };
        let index = self.first_letter.and_then(|first| number.checked_sub(first.into()));
        let letter = index.and_then(|index| {
            letters.chain(('a'..='z').filter(|_| self.has_both_cases)).nth(index as usize)
        });
        letter.map_or_else(|| number.to_string(), String::from)
    }

    /// The label of the tile that is written as this number.
    pub fn label_of_number(self, number: u32) -> u32 {
        number + u32::from(self.from_zero)
    }

    /// The label of the tile that is written as this letter, if tiles have letters. Its case
    /// matters only where they have both.
    pub fn label_of_letter(self, letter: char) -> Option<u32> {
        let is_later = self.has_both_cases && letter.is_ascii_lowercase();
        let index = letter.to_digit(36)?.checked_sub(10)? + if is_later { 26 } else { 0 };
        Some(self.label_of_number(u32::from(self.first_letter?) + index))
    }
}

/// Two spellings of the same numbers, or of the same letters, leave two boards equal.
impl PartialEq for Names {
    fn eq(&self, other: &Self) -> bool {
        self.is_lettered() == other.is_lettered()
    }
}

impl Eq for Names {}

impl Hash for Names {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.is_lettered().hash(state);
    }
}
