//! Finds upright grids of tiles by the period of their seams.
//!
//! On each axis, evenly spaced long edges are the candidates for the inner seams. A pair of
//! candidates is scored by how many sides of its cells are edges, so a row too many loses and a row
//! too few gains less. For the best pairs, the tiles' exact bounds are then fitted.

use super::lines::LineMap;
use crate::Size;
use crate::io::scan::geometry::{Area, Homography, keep_least, mean};
use crate::io::scan::raster::Raster;

const LEAST_PITCH: f32 = 20.0;
const MOST_TILES: usize = 7;
/// How far from a seam a tile's own content may begin, as a share of the pitch.
const BAND: f32 = 0.2;
/// The side of a cell speaks for a grid if its [`side`] is more than this.
const NEUTRAL: f32 = 0.52;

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
    fn tile(self, index: i32) -> [f32; 2] {
        let start = self.start + index as f32 * self.pitch;
        [start, start + self.length]
    }

    /// The middle of a tile, which leaves out rounded corners.
    fn middle(self, index: i32) -> [f32; 2] {
        let [from, to] = self.tile(index);
        [from + 0.2 * self.length, to - 0.2 * self.length]
    }

    /// From half a gap before the first tile to half a gap after the last.
    fn span(self) -> [f32; 2] {
        let start = self.start - (self.pitch - self.length) / 2.0;
        [start, start + self.count as f32 * self.pitch]
    }

    /// Fits the pitch and the bounds of the tiles to the edges of `lines` between the rows `across`.
    fn fitted(self, lines: &LineMap, across: [f32; 2]) -> Self {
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
        let scored = pitches.map(|it| (agreement(it), it));
        let pitch = scored.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(self.pitch, |it| it.1);
        let [start, end] = [false, true].map(|is_second| {
            let least = 0.45 * peak(pitch, is_second);
            fold(pitch, is_second).rfind(|it| it.1 >= least).map_or(self.start, |it| it.0)
        });
        Self { start, pitch, length: (end - start).clamp(0.5 * pitch, pitch), ..self }
    }
}

/// A place where the tiles of a picture may be.
#[derive(Clone, Copy, Debug)]
pub struct TileGrid {
    /// In x and in y.
    pub axes: [Spacing; 2],
    pub size: Size,
    pub score: f32,
    /// Whether the seams go on past the last row or column on some side.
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

/// The sets of two or more evenly spaced edges, each as the inner seams of a row of tiles.
fn spacings(lines: &LineMap) -> Vec<Spacing> {
    let rows = [0.0, lines.height as f32];
    let totals = Vec::from_iter((0..lines.width).map(|x| lines.exact(x as f32, rows) * rows[1]));
    let is_peak =
        |&x: &usize| totals[x] > totals[x - 1].max(LEAST_PITCH) && totals[x] >= totals[x + 1];
    let mut peaks = Vec::from_iter((1..lines.width - 1).filter(is_peak));
    keep_least(&mut peaks, 70, |&x| -totals[x]);
    let mut found = Vec::new();
    for (&first, &last) in peaks.iter().flat_map(|a| peaks.iter().map(move |b| (a, b))) {
        for count in 3..=MOST_TILES {
            let pitch = (last as f32 - first as f32) / (count - 2) as f32;
            let start = first as f32 - pitch;
            let overhang = (-start).max(last as f32 + pitch - lines.width as f32);
            if pitch >= LEAST_PITCH && overhang < BAND * pitch {
                let seams = (1..count).map(|it| lines.support(start + it as f32 * pitch, rows));
                let weakest = seams.fold(1.0, f32::min) * rows[1];
                let spacing = Spacing { start, pitch, length: pitch, count };
                found.extend((weakest > 0.6 * pitch).then_some((weakest * count as f32, spacing)));
            }
        }
    }
    keep_least(&mut found, 500, |it| -it.0);
    found.into_iter().map(|it| it.1).collect()
}

/// The square of the share that is an edge, of the seam before tile `seam` in one `row` of the other
/// axis. Either side of a gap will do.
fn side(lines: &LineMap, own: Spacing, other: Spacing, seam: i32, row: i32) -> f32 {
    let support = |x: f32| lines.support(x, other.middle(row));
    if own.length == own.pitch {
        return support(own.tile(seam)[0]).powi(2);
    }
    // The content begins a little inside its edge.
    let (before, after) = (own.tile(seam - 1)[1], own.tile(seam)[0]);
    let places = [before + 1.0, before + 3.0, after - 3.0, after - 1.0];
    places.map(support).into_iter().fold(0.0, f32::max).powi(2)
}

/// The mean of [`side`] over the inner seams.
fn row_support(maps: &[LineMap; 2], axes: [Spacing; 2], axis: usize, row: i32) -> f32 {
    mean(
        (1..axes[axis].count as i32)
            .map(|seam| side(&maps[axis], axes[axis], axes[1 - axis], seam, row)),
    )
}

/// The score of the inner seams, or `None` if some row has hardly any.
fn inner_score(maps: &[LineMap; 2], axes: [Spacing; 2]) -> Option<f32> {
    let mut score = 0.0;
    for axis in 0..2 {
        for row in 0..axes[1 - axis].count as i32 {
            let support = Some(row_support(maps, axes, axis, row)).filter(|&it| it > 0.06)?;
            score += (support - NEUTRAL) * (axes[axis].count - 1) as f32 * axes[1 - axis].pitch;
        }
    }
    Some(score)
}

fn fitted_grid(maps: &[LineMap; 2], [x, y]: [Spacing; 2]) -> Option<TileGrid> {
    let axes = [x.fitted(&maps[0], y.span()), y.fitted(&maps[1], x.span())];
    let (mut score, mut goes_on) = (inner_score(maps, axes)?, false);
    for axis in 0..2 {
        let (own, other) = (axes[axis], axes[1 - axis]);
        for (seam, end) in [0, own.count as i32].into_iter().zip(own.span()) {
            // Where the image ends with the board, there is no edge to see.
            let is_cropped = end.min(maps[axis].width as f32 - end).abs() < 0.03 * own.pitch + 2.0;
            let least = if is_cropped { 0.7 } else { 0.0 };
            let sides = (0..other.count as i32).map(|row| side(&maps[axis], own, other, seam, row));
            score += sides.map(|it| it.max(least) - NEUTRAL).sum::<f32>() * other.pitch;
        }
        for (row, far_seam) in [(-1, -1), (other.count as i32, other.count as i32 + 1)] {
            let between =
                (0..=own.count as i32).map(|seam| side(&maps[axis], own, other, seam, row));
            let far =
                (0..own.count as i32).map(|it| side(&maps[1 - axis], other, own, far_seam, it));
            goes_on |= mean(between.chain(far)) > 0.55 || row_support(maps, axes, axis, row) > 0.8;
        }
    }
    let size = Size::new(x.count, y.count).ok()?;
    Some(TileGrid { axes, size, score: score * weight(axes), goes_on })
}

/// Scores count the length of edges. This tempers their favour for large grids, but still puts a
/// puzzle before its preview.
fn weight(axes: [Spacing; 2]) -> f32 {
    axes.map(|it| it.pitch * it.count as f32).iter().sum::<f32>().sqrt().recip()
}

/// The likeliest grids, the best first, and only of this `size` if one is given.
pub fn find_grids(raster: &Raster, size: Option<Size>) -> Vec<TileGrid> {
    let maps = [LineMap::new(raster), LineMap::new(&raster.transposed())];
    let [mut columns, mut rows] = maps.each_ref().map(spacings);
    columns.retain(|it| size.is_none_or(|size| size.width() == it.count));
    rows.retain(|it| size.is_none_or(|size| size.height() == it.count));
    let mut pairs = Vec::new();
    for &x in &columns {
        for &y in rows.iter().filter(|y| (0.48..2.1).contains(&(x.pitch / y.pitch))) {
            // Most pairs lie in different parts of the image, which one seam of each shows.
            let crosses = |lines: &LineMap, own: Spacing, other: Spacing| {
                lines.support(own.tile(1)[0], other.span()) > 0.35
            };
            if !crosses(&maps[0], x, y) || !crosses(&maps[1], y, x) {
                continue;
            }
            let score = inner_score(&maps, [x, y]).filter(|&it| it > 0.0);
            pairs.extend(score.map(|it| (it * weight([x, y]), [x, y])));
        }
    }
    keep_least(&mut pairs, 2000, |it| -it.0);
    // Each side of a gap gives the same grid again, so only one of those is fitted.
    let is_same = |a: [Spacing; 2], b: [Spacing; 2]| {
        a.iter().zip(b).all(|(a, b)| {
            let is_near = |end: usize| (a.span()[end] - b.span()[end]).abs() < 0.15 * a.pitch;
            a.count == b.count && is_near(0) && is_near(1)
        })
    };
    let (mut tried, mut grids) = (Vec::new(), Vec::new());
    for (_, axes) in pairs {
        if tried.len() < 24 && !tried.iter().any(|&it| is_same(it, axes)) {
            tried.push(axes);
            grids.extend(fitted_grid(&maps, axes).filter(|it| it.score > 0.0));
        }
    }
    keep_least(&mut grids, usize::MAX, |it| -it.score);
    let is_new = |at: usize| !grids[..at].iter().any(|it| is_same(it.axes, grids[at].axes));
    (0..grids.len()).filter(|&at| is_new(at)).map(|at| grids[at]).collect()
}
