//! The ways to write moves.

use std::collections::HashSet;
use std::fmt::{self, Write};

use crate::model::board::ANY;
use crate::model::board::content::{Content, MoveSequence};
use crate::model::choice::choice;
use crate::{Arrangement, Board, Failure, Move, Moves, Slide, Slides, setting};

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
    /// For blocks and cars: a label, a colon, and the way that its piece goes: `G:dl A:rr`.
    Pieces = "pieces",
}

impl Notation {
    /// The notation for moves from `start`: the `given` one, or else the default. It fails for one
    /// that would not say which tile moves: for all but `Cells` with several blanks, and for
    /// `Numbers` with identical tiles. Blocks and cars have `Pieces`, and tiles do not.
    #[inline]
    pub fn for_puzzle(start: &Arrangement, given: Option<Self>) -> Result<Self, Failure> {
        if start.is_rigid() || given == Some(Self::Pieces) {
            return Self::for_rigid(start, given.unwrap_or(Self::Pieces));
        }
        let is_ordinary = start.as_board().is_some();
        let has_blanks = !is_ordinary && start.blanks().nth(1).is_some();
        let has_twins = || {
            let mut seen = HashSet::new();
            start.codes().iter().any(|&code| code < ANY && !seen.insert(code))
        };
        let (given, cause) = match given {
            None | Some(Self::Cells) if has_blanks => return Ok(Self::Cells),
            Some(given) if has_blanks => (given, "several blanks"),
            Some(Self::Numbers) if !is_ordinary && has_twins() => {
                (Self::Numbers, "identical tiles")
            }
            _ => return Ok(given.unwrap_or_default()),
        };
        let cause = format!("with {cause}, the notation {given} cannot say which move is meant");
        Err(failure!(Unsupported, "{cause}"; ": use " + setting("notation").to(Self::Cells)))
    }

    #[cold]
    fn for_rigid(start: &Arrangement, given: Self) -> Result<Self, Failure> {
        let (cause, pieces) = (format!("the notation {given} is not for"), start.kind_of_pieces());
        match (start.is_rigid(), given) {
            (true, Self::Pieces) => Ok(given),
            (true, _) => Err(
                failure!(Unsupported, "{cause} {pieces}"; ": use " + setting("notation").to(Self::Pieces)),
            ),
            _ => Err(failure!(Unsupported, "{cause} {pieces}, but for blocks and cars")),
        }
    }

    /// `moves`, made from `board`, as text that is produced while it is written. The tiles have the
    /// names that the board gives them. In all but `Blank` and `Tile`, an illegal move shows as `?`.
    ///
    /// With several blanks or identical tiles, choose the notation with [`Notation::for_puzzle`].
    pub fn display<'a, C: Content>(
        self,
        board: &'a Board<C>,
        moves: &'a C::Moves,
    ) -> impl fmt::Display + 'a {
        fmt::from_fn(move |f| match self {
            Self::Blank => fmt::Display::fmt(moves.as_moves(), f),
            Self::Tile => write_runs(moves.as_moves(), f),
            Self::Numbers | Self::Cells | Self::Pieces => {
                let start = board.to_task().into_start();
                self.write_each(f, &moves.to_slides(&start), start)
            }
        })
    }

    /// One `slide` that can be made on `board`.
    pub fn write_slide(self, board: &Arrangement, slide: Slide) -> String {
        self.display(board, &Slides::collect(board.size(), [slide])).to_string()
    }

    /// Writes the tile or the cells of each slide, while it makes them on `board`.
    fn write_each(
        self,
        f: &mut fmt::Formatter<'_>,
        slides: &Slides,
        mut board: Arrangement,
    ) -> fmt::Result {
        let (mut text, mut digits, names) = (String::new(), itoa::Buffer::new(), board.names());
        let mut moving = None;
        for (slide, step) in slides.iter().zip(slides.moves().iter()) {
            // A lone blank stays where it is after an illegal move, and the next starts from there.
            let slide = board.as_board().map_or(Some(slide), |it| board.slide_of(it.blank(), step));
            let made = slide.and_then(|slide| Some((board.slide(slide)?, slide)));
            let goes_on =
                self == Self::Pieces && made.is_some_and(|it| moving.replace(it.0) == Some(it.0));
            if text.len() > BUFFER && !goes_on {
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
                Some((label, _)) if self == Self::Pieces => {
                    if goes_on {
                        text.pop();
                    } else {
                        text.extend([&names.of(label), ":"]);
                    }
                    text.push(step.opposite().letter());
                }
                Some((tile, _)) if names.is_plain() => text += digits.format(tile),
                Some((tile, _)) => text += &names.of(tile),
            }
            text.push(' ');
        }
        f.write_str(text.trim_end())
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
