//! The three ways to write moves.

use std::fmt::{self, Write};

use crate::choice::choice;
use crate::{Board, Move, Moves};

choice! {
    /// A way to write moves.
    ///
    /// ```
    /// use tilewise::{Board, Notation};
    ///
    /// let board: Board = "1 2 3/4 5 6/0 7 8".parse()?;
    /// let moves = Notation::Blank.parse(&board, "rr")?;
    /// assert_eq!(Notation::Tile.display(&board, &moves).to_string(), "L2");
    /// assert_eq!(Notation::Numbers.display(&board, &moves).to_string(), "7 8");
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    #[derive(Default)]
    Notation, "notation":
    /// The way the blank goes: `rrd`.
    #[default]
    Blank = "blank",
    /// The way the tiles go, with repeat counts: `L2U`.
    Tile = "tile",
    /// The tiles to push: `4 5 8`.
    Numbers = "numbers",
}

impl Notation {
    /// `moves`, made from `board`, as text that is produced while it is written.
    /// In `Numbers`, a move that would leave the board shows as `?`.
    pub fn display<'a>(self, board: &'a Board, moves: &'a Moves) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| match self {
            Self::Blank => fmt::Display::fmt(moves, f),
            Self::Tile => write_runs(moves, f),
            Self::Numbers => write_tiles(board.clone(), moves, f),
        })
    }
}

fn write_runs(moves: &Moves, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut steps = moves.iter().peekable();
    while let Some(step) = steps.next() {
        f.write_char(Move::opposite(step).letter().to_ascii_uppercase())?;
        let repeats = std::iter::from_fn(|| steps.next_if_eq(&step)).count();
        if repeats > 0 {
            write!(f, "{}", repeats + 1)?;
        }
    }
    Ok(())
}

fn write_tiles(mut board: Board, moves: &Moves, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let mut space = "";
    for step in moves.iter() {
        match board.slide(step) {
            Some(tile) => write!(f, "{space}{tile}")?,
            None => write!(f, "{space}?")?,
        }
        space = " ";
    }
    Ok(())
}
