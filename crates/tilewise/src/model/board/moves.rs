//! Single moves, and sequences of them at two bits each.

use std::fmt;
use std::str::FromStr;

use crate::{Code, Error};

/// The way the blank goes. The order is alphabetical, and decides among equally short solutions.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[repr(u8)]
pub enum Move {
    /// The blank goes down, so a tile goes up.
    Down,
    /// The blank goes left.
    Left,
    /// The blank goes right.
    Right,
    /// The blank goes up.
    Up,
}

impl Move {
    /// All four moves, in order.
    pub const ALL: [Self; 4] = [Self::Down, Self::Left, Self::Right, Self::Up];

    /// The move that undoes this one.
    #[inline]
    #[must_use]
    pub fn opposite(self) -> Self {
        Self::from_bits(3 - self as usize)
    }

    /// `d`, `l`, `r` or `u`.
    pub fn letter(self) -> char {
        LETTERS[self as usize].into()
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|step| step.letter() == letter)
    }

    /// The move whose discriminant is the low two bits of `bits`.
    #[inline]
    pub(crate) fn from_bits(bits: usize) -> Self {
        Self::ALL[bits & 3]
    }
}

const PER_WORD: usize = 32;

const LETTERS: [u8; 4] = *b"dlru";

/// The letters of the four moves in each byte.
const LETTERS_OF_BYTE: [[u8; 4]; 256] = {
    let (mut table, mut index) = ([[0; 4]; 256], 0);
    while index < 4 * 256 {
        let (byte, place) = (index / 4, index % 4);
        table[byte][place] = LETTERS[byte >> (2 * place) & 3];
        index += 1;
    }
    table
};

/// A sequence of moves, packed four to a byte. It displays, and parses, as letters: `rdr`.
///
/// ```
/// use tilewise::{Move, Moves};
///
/// let moves: Moves = [Move::Right, Move::Down].into_iter().collect();
/// assert_eq!(moves.to_string(), "rd");
/// assert_eq!("rd".parse(), Ok(moves));
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash, derive_more::Debug)]
#[debug("Moves(\"{self}\")")]
pub struct Moves {
    /// Bits past `len` are zero, so that equal sequences have equal words.
    words: Vec<u64>,
    len: usize,
}

impl Moves {
    /// An empty sequence.
    pub fn new() -> Self {
        Self::default()
    }

    /// Unpacks up to 64 moves of two bits each. The first is in the lowest bits, and the unused bits
    /// are zero.
    pub(crate) fn from_packed(packed: u128, len: usize) -> Self {
        let words = [packed as u64, (packed >> 64) as u64];
        Self { words: words[..len.div_ceil(PER_WORD)].to_vec(), len }
    }

    /// The number of moves.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are no moves.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// Adds a move at the end.
    #[inline]
    pub fn push(&mut self, step: Move) {
        if self.len.is_multiple_of(PER_WORD) {
            self.words.push(0);
        }
        self.words[self.len / PER_WORD] |= (step as u64) << (2 * (self.len % PER_WORD));
        self.len += 1;
    }

    /// The moves, first to last.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Move> + ExactSizeIterator + Clone {
        (0..self.len).map(|index| self.at(index))
    }

    /// For each packed word, the index of its first move and its moves. This is quicker than `iter`.
    #[inline]
    pub(super) fn by_word(&self) -> impl Iterator<Item = (usize, impl Iterator<Item = Move>)> {
        self.words.iter().enumerate().map(|(index, &word)| {
            let (first, mut rest) = (index * PER_WORD, word);
            let take = move |_| {
                let step = Move::from_bits(rest as usize);
                rest >>= 2;
                step
            };
            (first, (0..PER_WORD.min(self.len - first)).map(take))
        })
    }

    #[inline]
    pub(crate) fn at(&self, index: usize) -> Move {
        Move::from_bits((self.words[index / PER_WORD] >> (2 * (index % PER_WORD))) as usize)
    }

    /// Adds `step`, or takes off the last move if `step` undoes it.
    #[inline]
    pub(crate) fn push_cancelling(&mut self, step: Move) {
        if self.last() == Some(step.opposite()) { _ = self.pop() } else { self.push(step) }
    }

    #[inline]
    pub(crate) fn last(&self) -> Option<Move> {
        self.len.checked_sub(1).map(|index| self.at(index))
    }

    #[inline]
    pub(crate) fn pop(&mut self) -> Option<Move> {
        let last = self.last()?;
        self.len -= 1;
        self.words[self.len / PER_WORD] &= !(3 << (2 * (self.len % PER_WORD)));
        self.words.truncate(self.len.div_ceil(PER_WORD));
        Some(last)
    }

    /// These moves and then `others`, less those that undo each other at the joint. The result is
    /// `None` if the system has no memory for them.
    pub(crate) fn followed_by(&self, others: &Self) -> Option<Self> {
        let mut all = Self::new();
        all.try_reserve(self.len + others.len).then_some(())?;
        all.words.extend(&self.words);
        all.len = self.len;
        others.iter().for_each(|step| all.push_cancelling(step));
        Some(all)
    }

    /// The moves that take these back.
    pub(crate) fn reversed(&self) -> Self {
        self.iter().rev().map(Move::opposite).collect()
    }

    /// Makes room for `moves` more without the doubling that `push` would do. False if the
    /// system has no memory for it.
    pub(crate) fn try_reserve(&mut self, moves: usize) -> bool {
        self.words.try_reserve_exact(moves.div_ceil(PER_WORD)).is_ok()
    }
}

impl Extend<Move> for Moves {
    fn extend<I: IntoIterator<Item = Move>>(&mut self, steps: I) {
        steps.into_iter().for_each(|step| self.push(step));
    }
}

impl FromIterator<Move> for Moves {
    fn from_iter<I: IntoIterator<Item = Move>>(steps: I) -> Self {
        let mut moves = Self::new();
        moves.extend(steps);
        moves
    }
}

impl fmt::Display for Moves {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Writing a word's letters at once is several times faster than writing each.
        for (first, word) in (0..).step_by(PER_WORD).zip(&self.words) {
            let letters = word.to_le_bytes().map(|byte| LETTERS_OF_BYTE[usize::from(byte)]);
            let text = str::from_utf8(letters.as_flattened()).map_err(|_| fmt::Error)?;
            f.write_str(&text[..PER_WORD.min(self.len - first)])?;
        }
        Ok(())
    }
}

impl FromStr for Moves {
    type Err = Error;

    fn from_str(letters: &str) -> Result<Self, Error> {
        let step = |(number, letter): (usize, char)| {
            let fault = || format!("move {number} is {letter:?}, and not one of d, l, r and u");
            Move::from_letter(letter).ok_or_else(|| Error::new(Code::Malformed, fault()))
        };
        (1..).zip(letters.chars()).map(step).collect()
    }
}
