//! An order of the four moves.

use std::fmt;
use std::str::FromStr;

use crate::{Code, Error, Move};

/// The order in which a search visits a board's children, written as `udlr`. The default is `dlru`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MoveOrder(pub(crate) [Move; 4]);

impl MoveOrder {
    pub(crate) fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }
}

impl Default for MoveOrder {
    fn default() -> Self {
        Self(Move::ALL)
    }
}

impl fmt::Display for MoveOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0.map(Move::letter)))
    }
}

impl FromStr for MoveOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let letters = text.chars().filter(|&letter| letter != ',' && !letter.is_whitespace());
        let moves = letters.map(|letter| Move::from_letter(letter.to_ascii_lowercase()));
        let four = moves.collect::<Option<Vec<_>>>().and_then(|moves| moves.try_into().ok());
        let has_all = |order: &Self| Move::ALL.iter().all(|step| order.0.contains(step));
        let cause = || format!("a move order has each of d, l, r and u once, unlike {text:?}");
        four.map(Self).filter(has_all).ok_or_else(|| Error::new(Code::BadOption, cause()))
    }
}
