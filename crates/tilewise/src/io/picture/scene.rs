//! What both formats draw: the layout in pixels, the tiles and the pace.

use super::colours::Colours;
use crate::model::board::{BLANK, WALL};
use crate::model::problem::blocks::Blocks;
use crate::model::problem::{Costs, Variant};
use crate::{Arrangement, Code, Error, Goal, Slides};

const MAX_SIDE: usize = 20;
const MAX_MOVES: usize = 20_000;

/// Hundredths of a second for which the first board is shown, and the last.
pub const OPENING: u16 = 100;
pub const ENDING: u16 = 200;

/// A rectangle with round corners.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub x: usize,
    pub y: usize,
    pub width: usize,
    pub height: usize,
    pub radius: usize,
}

impl Rect {
    /// The smallest rectangle that holds this one and the `other`.
    pub fn with(self, other: Self) -> Self {
        let (x, y) = (self.x.min(other.x), self.y.min(other.y));
        let width = (self.x + self.width).max(other.x + other.width) - x;
        let height = (self.y + self.height).max(other.y + other.height) - y;
        Self { x, y, width, height, ..self }
    }
}

/// One move, as it is seen: a tile goes from one cell to the next.
#[derive(Clone, Copy, Debug)]
pub struct Motion {
    /// The cell on which the tile starts.
    pub tile: usize,
    pub from: usize,
    pub to: usize,
}

/// How long a move takes, in hundredths of a second.
#[derive(Clone, Copy, Debug)]
pub struct Pace {
    pub sliding: u16,
    pub resting: u16,
}

pub struct Scene {
    pub board: Arrangement,
    pub slides: Vec<Motion>,
    pub colours: Colours,
    /// From one tile to the next, the gap included.
    pitch: usize,
}

impl Scene {
    /// The `slides` are legal.
    pub fn new(start: &Arrangement, goal: &Goal, slides: &Slides) -> Result<Self, Error> {
        let size = start.size();
        let side = size.width().max(size.height());
        let (rows, moves) = (format!("{MAX_SIDE} columns and {MAX_SIDE} rows"), slides.len());
        let refuse = |it| Err(Error::new(Code::BadOption, format!("a picture shows up to {it}")));
        if side > MAX_SIDE {
            return refuse(format!("{rows}, and this board is {size}"));
        } else if moves > MAX_MOVES {
            return refuse(format!("{MAX_MOVES} moves, and this solution has {moves}"));
        }
        let colours = match start.is_rigid() {
            true => Colours::of_blocks(&Blocks::new(start, goal, &Costs::default())?, start),
            false => Colours::new(&Variant::new(start, goal, &Costs::default())?),
        };
        let mut tiles = Vec::from_iter(0..size.cells());
        let slides = Vec::from_iter(slides.iter().map(|slide| {
            tiles.swap(slide.from, slide.to);
            Motion { tile: tiles[slide.to], from: slide.from, to: slide.to }
        }));
        Ok(Self { board: start.clone(), slides, colours, pitch: (560 / side).clamp(36, 72) })
    }

    /// The cells on which tiles start, and those of walls, which are drawn as tiles that stay. A rigid
    /// piece is drawn as one tile, which starts on its first cell.
    pub fn tiles(&self) -> impl Iterator<Item = usize> {
        let cells = (0..self.board.size().cells()).filter(|&it| self.board.codes()[it] != BLANK);
        cells.filter(|&cell| self.cells_of(cell).next() == Some(cell))
    }

    /// All the cells of the tile that starts on `first`.
    fn cells_of(&self, first: usize) -> impl Iterator<Item = usize> + Clone {
        let codes = self.board.codes();
        let is_rigid = self.board.is_rigid() && codes[first] != WALL;
        let cells = if is_rigid { 0..codes.len() } else { first..first + 1 };
        cells.filter(move |&cell| codes[cell] == codes[first])
    }

    /// Rectangles whose union is the tile that starts on `first`, where it starts. They are the
    /// largest that its cells fill, and the first is the largest of all.
    pub fn parts(&self, first: usize) -> Vec<Rect> {
        let (size, cells) = (self.board.size(), Vec::from_iter(self.cells_of(first)));
        let is_filled = |&(from, to): &(usize, usize)| {
            let ((left, top), (right, bottom)) = (size.position(from), size.position(to));
            let is_inside = |&&cell: &&usize| {
                let (column, row) = size.position(cell);
                (left..=right).contains(&column) && (top..=bottom).contains(&row)
            };
            from <= to
                && left <= right
                && cells.iter().filter(is_inside).count() == (right - left + 1) * (bottom - top + 1)
        };
        let corners = cells.iter().flat_map(|&from| cells.iter().map(move |&to| (from, to)));
        let mut all =
            Vec::from_iter(corners.filter(is_filled).map(|(a, b)| self.cell(a).with(self.cell(b))));
        all.sort_by_key(|rect| std::cmp::Reverse(rect.width * rect.height));
        let mut parts: Vec<Rect> = Vec::new();
        for rect in all {
            parts.extend(parts.iter().all(|&part| part.with(rect) != part).then_some(rect));
        }
        parts
    }

    /// What is written on the tile that starts on `cell`.
    pub fn label(&self, cell: usize) -> Option<String> {
        let code = self.board.codes()[cell];
        (code != WALL).then(|| self.board.tile_name(code))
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
        let (x, y) = (self.margin(), self.span(size.height()));
        let width = self.span(size.width()) - 2 * x;
        (!self.slides.is_empty()).then_some(Rect { x, y, width, height: 4, radius: 0 })
    }

    /// A tile that stands on `cell`.
    pub fn cell(&self, cell: usize) -> Rect {
        let (column, row) = self.board.size().position(cell);
        let side = self.pitch - self.gap();
        let [x, y] = [column, row].map(|line| self.margin() + line * self.pitch);
        Rect { x, y, width: side, height: side, radius: self.pitch / 7 }
    }

    /// The height of a digit, so that the longest number fits its tile.
    pub fn digit_height(&self) -> f32 {
        let digits = self.board.tile_name(self.board.highest_label()).len();
        self.pitch as f32 * if digits > 2 { 0.27 * (3.0 / digits as f32) } else { 0.33 }
    }
}
