//! Written moves as a stream of steps, so that a solution of any length takes no memory.

use std::io::{Bytes, Read};

use super::lines::{Decoded, decoded, plain, unreadable};
use super::moves::Notation;
use crate::{Error, Move, Size};

#[derive(Clone, Copy)]
pub(super) enum Step {
    /// A letter, read as the way the blank goes, and its repeat count.
    Letter(Move, u32),
    Tile(u32),
}

pub(super) struct Steps<R> {
    bytes: Bytes<Decoded<R>>,
    /// The character after the step before.
    ahead: Option<char>,
    position: u64,
    /// Unless it was given, the first step settles it.
    notation: Option<Notation>,
}

impl<R: Read> Steps<R> {
    pub fn new(source: R, notation: Option<Notation>) -> Self {
        Self { bytes: decoded(source).bytes(), ahead: None, position: 0, notation }
    }

    pub fn next(&mut self) -> Result<Option<Step>, Error> {
        let first = loop {
            match self.character()? {
                None => return Ok(None),
                Some(space) if space.is_whitespace() || ",;[]()'\"".contains(space) => {}
                Some(first) => break first,
            }
        };
        let guess = if first.is_ascii_digit() { Notation::Numbers } else { Notation::Blank };
        let notation = *self.notation.get_or_insert(guess);
        let letter = Move::from_letter(first.to_ascii_lowercase());
        match (notation, letter) {
            (Notation::Numbers, _) if first.is_ascii_digit() => {
                self.ahead = Some(first);
                let tile = self.number(Size::MAX_SIDE * Size::MAX_SIDE, "a tile")?;
                Ok(tile.map(Step::Tile))
            }
            (Notation::Numbers, _) => Err(self.fault(format!("{first:?} is not a tile's number"))),
            (_, Some(step)) => match self.number(Size::MAX_SIDE, "a repeat count")? {
                Some(0) => Err(self.fault("a repeat count cannot be 0".into())),
                count => Ok(Some(Step::Letter(step, count.unwrap_or(1)))),
            },
            _ => Err(self.fault(format!("{first:?} is not a move: write u, d, l or r"))),
        }
    }

    /// The digits that come next, if any.
    fn number(&mut self, most: usize, what: &str) -> Result<Option<u32>, Error> {
        let mut number = None;
        loop {
            self.ahead = self.character()?;
            let Some(digit) = self.ahead.and_then(|next| next.to_digit(10)) else {
                return Ok(number);
            };
            self.ahead = None;
            if *number.insert(number.unwrap_or(0) * 10 + digit) as usize > most {
                return Err(self.fault(format!("{what} cannot be above {most} on any board")));
            }
        }
    }

    fn character(&mut self) -> Result<Option<char>, Error> {
        if self.ahead.is_some() {
            return Ok(self.ahead.take());
        }
        let mut byte = || self.bytes.next().transpose().map_err(|cause| unreadable(&cause));
        let Some(first) = byte()? else { return Ok(None) };
        self.position += 1;
        if first.is_ascii() {
            return Ok(Some(first.into()));
        }
        let mut encoded = vec![first];
        for _ in 1..first.leading_ones().min(4) {
            encoded.extend(byte()?);
        }
        Ok(String::from_utf8_lossy(&encoded).chars().next().map(plain))
    }

    fn fault(&self, cause: String) -> Error {
        Error::Input(format!("character {} of the moves: {cause}", self.position))
    }
}
