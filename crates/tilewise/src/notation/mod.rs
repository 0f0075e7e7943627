//! Text in and out.

use std::fmt;
use std::str::FromStr;

use crate::{Board, Error, Goal, Moves, Size};

/// What the crate root exports from here.
pub(crate) mod exports {
    pub use super::Notation;
}

/// A way to write moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Notation {
    /// The way the blank goes.
    #[default]
    Blank,
}

impl Notation {
    /// The names that it parses from.
    pub const NAMES: &[&str] = &["blank"];

    /// `moves`, made from `board`, as text that is produced while it is written.
    pub fn display<'a>(self, _board: &'a Board, moves: &'a Moves) -> impl fmt::Display + 'a {
        moves
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(_name: &str) -> Result<Self, Error> {
        Ok(Self::Blank)
    }
}

impl FromStr for Board {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words = text.split([' ', '/']).filter(|word| !word.is_empty());
        let tiles: Vec<u32> = words.map(|word| word.parse().unwrap_or(0)).collect();
        let rows = if text.contains('/') { text.split('/').count() } else { tiles.len().isqrt() };
        Self::new(Size::new(tiles.len() / rows.max(1), rows)?, tiles)
    }
}

impl FromStr for Goal {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let named = Self::NAMED.into_iter().find(|goal| goal.to_string() == text);
        named.map_or_else(|| text.parse().map(Self::Board), Ok)
    }
}
