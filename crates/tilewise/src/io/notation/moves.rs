//! The ways to write moves.

use std::collections::HashSet;
use std::fmt::{self, Write};

use crate::model::board::ANY;
use crate::model::choice::choice;
use crate::{Arrangement, Board, Error, Failure, Move, Moves, Slide, Slides, setting};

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
    /// `moves`, made from `board`, as text that is produced while it is written.
    /// In `Numbers` and `Cells`, a move that would leave the board shows as `?`.
    pub fn display<'a>(self, board: &'a Board, moves: &'a Moves) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| {
            let mut end = board.clone();
            let made = moves.iter().map(move |step| {
                let to = end.blank();
                end.slide(step).map(|tile| (tile, Slide { from: end.blank(), to }))
            });
            self.write(f, moves, || made)
        })
    }

    /// [`Notation::display`] for any puzzle. It fails where this notation would not say which tile
    /// moves: for all but `Cells` with several blanks, and for `Numbers` with identical tiles.
    pub fn display_slides<'a>(
        self,
        start: &'a Arrangement,
        slides: &'a Slides,
    ) -> Result<impl fmt::Display + 'a, Error> {
        Ok(written(notation_for(start, Some(self))?, start, slides))
    }

    /// `made` gives the tile and the cells of each legal move, for the notations that need them.
    fn write<I: Iterator<Item = Option<(impl fmt::Display, Slide)>>>(
        self,
        f: &mut fmt::Formatter<'_>,
        moves: &Moves,
        made: impl FnOnce() -> I,
    ) -> fmt::Result {
        match self {
            Self::Blank => fmt::Display::fmt(moves, f),
            Self::Tile => write_runs(moves, f),
            Self::Numbers | Self::Cells => made().enumerate().try_for_each(|(index, made)| {
                f.write_str(if index == 0 { "" } else { " " })?;
                match made {
                    Some((tile, _)) if self == Self::Numbers => write!(f, "{tile}"),
                    Some((_, Slide { from, to })) => write!(f, "{}-{}", from + 1, to + 1),
                    None => f.write_char('?'),
                }
            }),
        }
    }
}

/// [`Notation::display_slides`], for a notation that is known to serve `start`.
pub fn written<'a>(
    notation: Notation,
    start: &'a Arrangement,
    slides: &'a Slides,
) -> impl fmt::Display + 'a {
    let made = move || {
        let mut end = start.clone();
        slides.iter().map(move |slide| end.slide(slide).map(|it| (piece_name(start, it), slide)))
    };
    fmt::from_fn(move |f| notation.write(f, slides.moves(), made))
}

/// One `slide` that can be made on `board`.
pub fn written_slide(notation: Notation, board: &Arrangement, slide: Slide) -> String {
    written(notation, board, &Slides::collect(board.size(), [slide])).to_string()
}

/// The tile with this label, as `start` writes it.
pub fn piece_name(start: &Arrangement, label: u32) -> impl fmt::Display {
    fmt::from_fn(move |f| match start.names().is_plain() {
        true => write!(f, "{label}"),
        false => f.write_str(&start.name(label)),
    })
}

/// The notation for moves from `start`: the `given` one, which must say which tile moves, or else
/// the default.
#[inline]
pub fn notation_for(start: &Arrangement, given: Option<Notation>) -> Result<Notation, Failure> {
    let is_ordinary = start.as_board().is_some();
    let has_blanks = !is_ordinary && start.blanks().nth(1).is_some();
    let has_twins = || {
        let mut seen = HashSet::new();
        start.codes().iter().any(|&code| code < ANY && !seen.insert(code))
    };
    let (given, cause) = match given {
        None | Some(Notation::Cells) if has_blanks => return Ok(Notation::Cells),
        Some(given) if has_blanks => (given, "several blanks"),
        Some(given @ Notation::Numbers) if !is_ordinary && has_twins() => {
            (given, "identical tiles")
        }
        _ => return Ok(given.unwrap_or_default()),
    };
    let cause = format!("with {cause}, the notation {given} cannot say which move is meant");
    Err(failure!(Unsupported, "{cause}"; ": use " + setting("notation").to(Notation::Cells)))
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
