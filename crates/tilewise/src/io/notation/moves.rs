//! The ways to write moves.

use std::collections::HashSet;
use std::fmt::{self, Write};

use crate::model::board::{ANY, Names};
use crate::model::choice::choice;
use crate::{Arrangement, Board, Error, Failure, Move, Moves, Slide, Slides, setting};

/// Moves are gathered in a buffer of this many bytes, since a formatter is slow for short pieces.
const BUFFER: usize = 4096;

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
    /// The cell that each tile leaves and the one that it enters, counted from 1: `5-4 8-5`.
    Cells = "cells",
}

impl Notation {
    /// The notation for moves from `start`: the `given` one, or else the default. It fails for one
    /// that would not say which tile moves: for all but `Cells` with several blanks, and for
    /// `Numbers` with identical tiles.
    #[inline]
    pub fn for_puzzle(start: &Arrangement, given: Option<Self>) -> Result<Self, Failure> {
        let is_ordinary = start.as_board().is_some();
        let has_blanks = !is_ordinary && start.blanks().nth(1).is_some();
        let has_twins = || {
            let mut seen = HashSet::new();
            start.codes().iter().any(|&code| code < ANY && !seen.insert(code))
        };
        let (given, cause) = match given {
            None | Some(Self::Cells) if has_blanks => return Ok(Self::Cells),
            Some(given) if has_blanks => (given, "several blanks"),
            Some(given @ Self::Numbers) if !is_ordinary && has_twins() => {
                (given, "identical tiles")
            }
            _ => return Ok(given.unwrap_or_default()),
        };
        let cause = format!("with {cause}, the notation {given} cannot say which move is meant");
        Err(failure!(Unsupported, "{cause}"; ": use " + setting("notation").to(Self::Cells)))
    }

    /// `moves`, made from `board`, as text that is produced while it is written.
    /// In `Numbers` and `Cells`, a move that would leave the board shows as `?`.
    pub fn display<'a>(self, board: &'a Board, moves: &'a Moves) -> impl fmt::Display + 'a {
        let made = move || {
            let mut end = board.clone();
            moves.iter().map(move |step| {
                let to = end.blank();
                end.slide(step).map(|tile| (tile, Slide { from: end.blank(), to }))
            })
        };
        fmt::from_fn(move |f| self.format(f, moves, Names::default(), made))
    }

    /// [`Notation::write`], which first checks the notation as [`Notation::for_puzzle`] does.
    pub fn display_slides<'a>(
        self,
        start: &'a Arrangement,
        slides: &'a Slides,
    ) -> Result<impl fmt::Display + 'a, Error> {
        Ok(Self::for_puzzle(start, Some(self))?.write(start, slides))
    }

    /// [`Notation::display`] for any puzzle. The tiles have the names that `start` gives them.
    pub fn write<'a>(self, start: &'a Arrangement, slides: &'a Slides) -> impl fmt::Display + 'a {
        let made = move || {
            let mut end = start.clone();
            slides.iter().map(move |slide| end.slide(slide).map(|tile| (tile, slide)))
        };
        fmt::from_fn(move |f| self.format(f, slides.moves(), start.names(), made))
    }

    /// One `slide` that can be made on `board`.
    pub fn write_slide(self, board: &Arrangement, slide: Slide) -> String {
        self.write(board, &Slides::collect(board.size(), [slide])).to_string()
    }

    /// `made` gives the tile and the cells of each legal move, for the notations that need them.
    fn format<I: Iterator<Item = Option<(u32, Slide)>>>(
        self,
        f: &mut fmt::Formatter<'_>,
        moves: &Moves,
        names: Names,
        made: impl FnOnce() -> I,
    ) -> fmt::Result {
        let made = match self {
            Self::Blank => return fmt::Display::fmt(moves, f),
            Self::Tile => return write_runs(moves, f),
            Self::Numbers | Self::Cells => made(),
        };
        let (mut text, mut digits) = (String::new(), itoa::Buffer::new());
        for made in made {
            if text.len() > BUFFER {
                f.write_str(&text)?;
                text.clear();
            }
            match made {
                None => text.push('?'),
                Some((_, Slide { from, to })) if self == Self::Cells => {
                    text += digits.format(from + 1);
                    text.push('-');
                    text += digits.format(to + 1);
                }
                Some((tile, _)) if names.is_plain() => text += digits.format(tile),
                Some((tile, _)) => text += &names.of(tile),
            }
            text.push(' ');
        }
        f.write_str(text.trim_end())
    }
}

impl Arrangement {
    /// The tile with this label, as this arrangement writes it.
    pub fn tile_name(&self, label: u32) -> String {
        self.name(label)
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
