//! An upright grid of tiles, and the fitting of their exact bounds to an image's edges.

use super::lines::LineMap;
use crate::Size;
use crate::io::scan::geometry::{Area, Homography, keep_least, mean};

pub const MOST_TILES: usize = 7;
/// How far from a seam a tile's own content may begin, as a share of the pitch.
pub const BAND: f32 = 0.2;
/// The tiles along one axis.
#[derive(Clone, Copy, Debug)]
pub struct Spacing {
    /// Where the first tile's content begins.
    pub start: f32,
    pub pitch: f32,
    /// The length of a tile's content, without gap, border or bevel.
    pub length: f32,
    pub count: usize,
}

impl Spacing {
    pub fn tile(self, index: i32) -> [f32; 2] {
        let start = self.start + index as f32 * self.pitch;
        [start, start + self.length]
    }

    /// The middle of a tile, which leaves out rounded corners.
    pub fn middle(self, index: i32) -> [f32; 2] {
        let [from, to] = self.tile(index);
        [from + 0.2 * self.length, to - 0.2 * self.length]
    }

    /// From half a gap before the first tile to half a gap after the last.
    pub fn span(self) -> [f32; 2] {
        let start = self.start - (self.pitch - self.length) / 2.0;
        [start, start + self.count as f32 * self.pitch]
    }

    /// Fits the pitch and the bounds of the tiles to the edges of `lines` between the rows `across`.
    /// The best fit comes first, and then the best with another pitch.
    pub fn fitted(self, lines: &LineMap, across: [f32; 2]) -> [Self; 2] {
        let profile =
            Vec::from_iter((0..lines.width).map(|x| lines.exact(x as f32, across).powi(2)));
        let exact = |x: f32| *profile.get((x + 0.5) as usize).filter(|_| x >= 0.0).unwrap_or(&0.0);
        let near = |x: f32| exact(x - 1.0).max(exact(x)).max(exact(x + 1.0));
        let reach = (BAND * self.pitch) as i32;
        // For the first or the second side of all tiles, the support at each offset inwards.
        let fold = |pitch: f32, is_second: bool| {
            let middle = self.start + self.pitch * self.count as f32 / 2.0;
            let seam = (middle + pitch * (f32::from(is_second) - self.count as f32 / 2.0)).round();
            (-reach..=reach).map(move |offset| {
                let x = seam + if is_second { -offset } else { offset } as f32;
                let places = (0..self.count).map(|index| x + index as f32 * pitch);
                (x, mean(places.map(|x| 0.8 * near(x) + 0.2 * exact(x))))
            })
        };
        let peak = |pitch, is_second| fold(pitch, is_second).fold(0.0, |most, it| it.1.max(most));
        // The seams that were found may be different sides of their gaps, and so give a wrong pitch.
        // At the right one all inner seams have their edges at the same offsets.
        // An edge that the empty cell interrupts must count as much as a whole one.
        let capped = |x: f32| exact(x).min(0.4);
        let agreement = |pitch: f32| {
            let energy = fold(pitch, false).map(|(x, _)| {
                let seams = (1..self.count).map(|index| x + index as f32 * pitch);
                mean(seams.map(|x| capped(x) + 0.5 * (capped(x - 1.0) + capped(x + 1.0)))).powi(3)
            });
            energy.sum::<f32>().ln() + 0.3 * (peak(pitch, false) + peak(pitch, true))
        };
        let pitches = (-2 * reach..=2 * reach).map(|it| self.pitch + it as f32 / self.count as f32);
        let mut pitches = Vec::from_iter(pitches);
        keep_least(&mut pitches, usize::MAX, |&it| -agreement(it));
        let other = pitches.iter().find(|&it| (it - pitches[0]).abs() > 2.0);
        [pitches[0], *other.unwrap_or(&pitches[0])].map(|pitch| {
            let [start, end] = [false, true].map(|is_second| {
                let least = 0.45 * peak(pitch, is_second);
                fold(pitch, is_second).rfind(|it| it.1 >= least).map_or(self.start, |it| it.0)
            });
            Self { start, pitch, length: (end - start).clamp(0.5 * pitch, pitch), ..self }
        })
    }
}

/// A place where the tiles of a picture may be.
#[derive(Clone, Copy, Debug)]
pub struct TileGrid {
    /// In x and in y.
    pub axes: [Spacing; 2],
    pub size: Size,
    pub score: f32,
    /// Whether the board may go on past the last row or column on some side.
    pub goes_on: bool,
}

impl TileGrid {
    /// Equal cells that fill `area`. A rim of each is taken for gap and border.
    pub fn even(size: Size, area: Area) -> Self {
        let spacing = |start: f32, length: f32, count: usize| {
            let pitch = length / count as f32;
            Spacing { start: start + 0.05 * pitch, pitch, length: 0.9 * pitch, count }
        };
        let axes = [
            spacing(area.left, area.width(), size.width()),
            spacing(area.top, area.height(), size.height()),
        ];
        Self { axes, size, score: 0.0, goes_on: false }
    }

    /// The grids with `added` more rows or columns on one side that still lie in `image`.
    pub fn extended(self, added: usize, image: Area) -> impl Iterator<Item = Self> {
        [(0, 0), (0, added), (1, 0), (1, added)].into_iter().filter_map(move |(axis, before)| {
            let mut axes = self.axes;
            axes[axis].count += added;
            axes[axis].start -= before as f32 * axes[axis].pitch;
            let size = Size::new(axes[0].count, axes[1].count).ok()?;
            let grid = Self { axes, size, goes_on: false, ..self };
            let is_inside = image.shared(grid.bounds()) > 0.97 * grid.bounds().surface();
            (is_inside && axes[axis].count <= MOST_TILES).then_some(grid)
        })
    }

    pub fn tile(&self, cell: usize) -> Area {
        let (x, y) = self.size.position(cell);
        let ([left, right], [top, bottom]) =
            (self.axes[0].tile(x as i32), self.axes[1].tile(y as i32));
        Area { left, top, right, bottom }
    }

    pub fn bounds(&self) -> Area {
        let [[left, right], [top, bottom]] = self.axes.map(Spacing::span);
        Area { left, top, right, bottom }
    }

    /// From columns and rows to the image.
    pub fn frame(&self) -> Homography {
        Homography::scaling(self.axes.map(|it| it.pitch), self.axes.map(|it| it.span()[0]))
    }
}
