//! What both formats draw: the layout in pixels, the colours and the pace.

use crate::board::Puzzle;
use crate::{Board, Error, Goal, Moves};

const MAX_SIDE: usize = 20;
const MAX_MOVES: usize = 20_000;

pub type Colour = [u8; 3];

pub const TRAY: Colour = [0x1f, 0x26, 0x37];
/// The numbers on the tiles.
pub const INK: Colour = [0x17, 0x1c, 0x2a];
/// The bar that shows how many of the moves are made.
pub const BAR: Colour = [0xd5, 0xdc, 0xee];
/// The tiles' colours run through these, from the goal's top row to its bottom one.
const RAMP: [Colour; 4] =
    [[0xff, 0x8f, 0x7a], [0xff, 0xcb, 0x5c], [0x6f, 0xdc, 0xae], [0x74, 0xb9, 0xff]];
/// Rows share a colour where there are more than this, since a GIF has only 256.
pub const MAX_BANDS: usize = 10;

/// Hundredths of a second for which the first board is shown, and the last.
pub const OPENING: u16 = 100;
pub const ENDING: u16 = 200;

/// A rectangle with round corners.
#[derive(Clone, Copy, Debug)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    pub radius: usize,
}

/// One move, as it is seen: a tile goes from one cell to the next.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    pub tile: u32,
    pub from: usize,
    pub to: usize,
}

/// How long a move takes, in hundredths of a second.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub sliding: u16,
    pub resting: u16,
}

pub struct Scene<'a> {
    pub board: &'a Board,
    pub slides: Vec<Motion>,
    /// For each tile, its row in the goal.
    rows: Vec<usize>,
    /// From one tile to the next, the gap included.
    pitch: usize,
}

impl<'a> Scene<'a> {
    pub fn still(board: &'a Board, goal: &Goal) -> Result<Self, Error> {
        let size = board.size();
        let side = size.width().max(size.height());
        if side > MAX_SIDE {
            return Err(Error::Options(format!(
                "a picture shows up to {MAX_SIDE} columns and {MAX_SIDE} rows, \
                 and this board is {size}"
            )));
        }
        let mut rows = vec![0; size.cells()];
        for (cell, home) in Puzzle::new(board, &goal.board(size)?).tiles() {
            rows[board.tiles()[cell] as usize] = size.position(home).1;
        }
        Ok(Self { board, slides: Vec::new(), rows, pitch: (560 / side).clamp(36, 72) })
    }

    pub fn moving(board: &'a Board, moves: &Moves) -> Result<Self, Error> {
        let mut scene = Self::still(board, &board.replay(moves)?.into())?;
        if moves.len() > MAX_MOVES {
            return Err(Error::Options(format!(
                "a picture shows up to {MAX_MOVES} moves, and this solution has {}",
                moves.len()
            )));
        }
        let mut board = board.clone();
        scene.slides.extend(moves.iter().filter_map(|step| {
            let to = board.blank();
            board.slide(step).map(|tile| Motion { tile, from: board.blank(), to })
        }));
        Ok(scene)
    }

    /// Each tile with the cell where it starts.
    pub fn tiles(&self) -> impl Iterator<Item = (u32, usize)> {
        self.board.tiles().iter().copied().zip(0..).filter(|&(tile, _)| tile != 0)
    }

    /// Longer solutions play faster. Browsers slow down a GIF frame of under two hundredths.
    pub fn pace(&self) -> Pace {
        match self.slides.len() {
            0..=150 => Pace { sliding: 18, resting: 14 },
            151..=1000 => Pace { sliding: 9, resting: 3 },
            _ => Pace { sliding: 2, resting: 2 },
        }
    }

    fn gap(&self) -> usize {
        self.pitch / 12
    }

    fn margin(&self) -> usize {
        2 * self.gap()
    }

    /// The pixels that `cells` in a line take, with a margin at each end.
    fn span(&self, cells: usize) -> usize {
        cells * self.pitch - self.gap() + 2 * self.margin()
    }

    /// The whole picture.
    pub fn tray(&self) -> Rect {
        let size = self.board.size();
        let footer = self.bar().map_or(0, |bar| bar.height + self.margin());
        let (width, height) = (self.span(size.width()), self.span(size.height()) + footer);
        Rect { x: 0, y: 0, width, height, radius: 3 * self.gap() }
    }

    /// The progress bar at its full length. A picture without moves has none.
    pub fn bar(&self) -> Option<Rect> {
        let size = self.board.size();
        (!self.slides.is_empty()).then(|| Rect {
            x: self.margin(),
            y: self.span(size.height()),
            width: self.span(size.width()) - 2 * self.margin(),
            height: 4,
            radius: 0,
        })
    }

    /// A tile that stands on `cell`.
    pub fn cell(&self, cell: usize) -> Rect {
        let (column, row) = self.board.size().position(cell);
        let side = self.pitch - self.gap();
        Rect {
            x: self.margin() + column * self.pitch,
            y: self.margin() + row * self.pitch,
            width: side,
            height: side,
            radius: self.pitch / 7,
        }
    }

    /// The height of a digit, so that the longest number fits its tile.
    pub fn digit_height(&self) -> f32 {
        self.pitch as f32 * if self.board.size().cells() > 100 { 0.27 } else { 0.33 }
    }

    /// The number of colours that tiles have.
    pub fn bands(&self) -> usize {
        self.board.size().height().min(MAX_BANDS)
    }

    pub fn band(&self, tile: u32) -> usize {
        self.rows[tile as usize] * self.bands() / self.board.size().height()
    }

    pub fn colour(&self, band: usize) -> Colour {
        let along = (band * (RAMP.len() - 1)) as f32 / (self.bands() - 1).max(1) as f32;
        let stop = (along as usize).min(RAMP.len() - 2);
        mix(RAMP[stop], RAMP[stop + 1], along - stop as f32)
    }
}

/// The colour that lies `share` of the way from `from` to `to`.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

/// The part of the progress bar that is not filled yet.
pub fn groove() -> Colour {
    mix(TRAY, BAR, 0.16)
}
