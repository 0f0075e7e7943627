//! Reads boards whose tiles have numbers.
//!
//! Numerals are found all over the image, and lattices among them. The most promising grids are
//! straightened and read again, now with upright numerals of a good size and in colour too. The
//! quality of those readings decides which grid is the board.

pub(super) mod blobs;
pub(super) mod classifier;
pub(super) mod features;
mod goal;
mod grid_reading;
mod lattice;
mod numerals;
mod tiles;
mod window;

pub use goal::with_goal;
use grid_reading::{CLEAR, GridReading};
use lattice::find_lattices;
use numerals::{Numeral, clear_numerals, find_numerals};
use window::{NumberGrid, best_window};

use super::geometry::{Area, Homography, keep_least, median};
use super::interpretation::Interpretation;
use super::raster::{Plane, Raster};
use super::viewport::Viewport;
use crate::Size;

/// So many grids of an image are straightened.
const MOST_GRIDS: usize = 3;
/// The cells that are kept round a straightened grid, in which rows that were missed can be found.
const MARGIN: f32 = 1.7;
/// The height of a straightened numeral in pixels, unless a cell would then be too large.
const NUMERAL_PIXELS: f32 = 26.0;
const MOST_SIDE: f32 = 900.0;

fn brightness(raster: &Raster) -> Plane {
    raster.plane(|[red, green, blue]| (77 * red + 150 * green + 29 * blue) >> 8)
}

/// The numerals whose ink is nearly as bright as its tile: those in the two opponent colours, and
/// those that heightened contrast brings out, unless the image is too busy for that to help.
fn faint_numerals(raster: &Raster, brightness: &Plane) -> Vec<Numeral> {
    let red_green = raster.plane(|[red, green, _]| 125 + (red - green) / 2);
    let blue_yellow = raster.plane(|[red, green, blue]| 125 + (2 * blue - red - green) / 4);
    let changes = brightness.shades.array_windows().filter(|[a, b]| a.abs_diff(*b) > 4).count();
    let heightened = (5 * changes < brightness.shades.len()).then(|| brightness.local_contrast(20));
    [red_green, blue_yellow].iter().chain(&heightened).flat_map(find_numerals).collect()
}

/// The numbered board in `view`.
pub fn read(view: &Viewport) -> Option<Interpretation> {
    let plane = brightness(&view.raster);
    let mut numerals = find_numerals(&plane);
    choose(view, &numerals).or_else(|| {
        numerals.extend(faint_numerals(&view.raster, &plane));
        choose(view, &numerals)
    })
}

/// The same for a board that is turned too far for the classifier, or lies on its side.
pub fn read_turned(view: &Viewport) -> Option<Interpretation> {
    [40.0f64, -40.0, 90.0, -90.0, 180.0].into_iter().find_map(|degrees| {
        let (sin, cos) = degrees.to_radians().sin_cos();
        let turn = Homography([[cos, -sin, 0.0], [sin, cos, 0.0], [0.0, 0.0, 1.0]]);
        let turned = view.mapped(view.raster.area(), &turn, 640.0);
        let found = choose(&turned, &find_numerals(&brightness(&turned.raster)));
        let found = found.filter(|it| it.suspects.is_empty() && it.size.cells() >= 8)?;
        Some(found.seen_through(&turned.outwards))
    })
}

/// A best guess for the grid that the caller gave, if a good part of its cells have numbers.
pub fn guess(view: &Viewport) -> Option<Interpretation> {
    let (size, outline) = view.given_grid()?;
    let pitch = [outline.width() / size.width() as f32, outline.height() / size.height() as f32];
    let plane = brightness(&view.raster);
    let numerals = find_numerals(&plane);
    let heights = clear_numerals(&numerals).into_iter().map(|it| it.area.height() / pitch[1]);
    let grid = NumberGrid {
        size,
        map: Homography::scaling(
            pitch,
            [outline.left + pitch[0] / 2.0, outline.top + pitch[1] / 2.0],
        ),
        numeral_height: Some(median(heights)).filter(|&it| it > 0.0)?,
        score: 0.0,
        overflow: 0.0,
        outsiders: 0,
    };
    let mut reading = GridReading::new(grid, &numerals);
    if 2 * reading.misfits(CLEAR).len() >= size.cells() {
        return None;
    }
    reading.search_unclear(&plane);
    let mut found = reading.interpretation();
    found.suspects.extend(reading.is_full().then(|| reading.blank()));
    Some(found)
}

fn bounds(grid: &NumberGrid) -> Area {
    let cells = Area::of_size(grid.size.width(), grid.size.height());
    let corners = cells.corners().map(|[x, y]| grid.map.apply([x - 0.5, y - 0.5]));
    let [a, b, c, d] = corners.map(|corner| Area::around(corner, 0.0, 0.0));
    a.union(b).union(c).union(d)
}

/// The best grids among `numerals` that are in different places.
fn grids(numerals: &[Numeral], size: Option<Size>) -> Vec<NumberGrid> {
    let clear = clear_numerals(numerals);
    let mut lattices = find_lattices(&clear);
    let values =
        |it: &lattice::Lattice| it.members.iter().fold(0u64, |all, it| all | 1 << it.1.value);
    keep_least(&mut lattices, 40, |it| -(values(it).count_ones() as f32));
    let mut all = Vec::from_iter(lattices.iter().filter_map(|it| best_window(it, size)));
    // Of two boards that are read equally well, the larger comes first.
    keep_least(&mut all, usize::MAX, |it| -it.score - 0.1 * bounds(it).surface().ln());
    let mut apart: Vec<NumberGrid> = Vec::new();
    for grid in all {
        if apart.len() < MOST_GRIDS && !apart.iter().any(|it| are_one_place(it, &grid)) {
            apart.push(NumberGrid {
                outsiders: grid.outsiders.max(grid.bystanders(&clear)),
                ..grid
            });
        }
    }
    apart
}

fn are_one_place(a: &NumberGrid, b: &NumberGrid) -> bool {
    let (a, b) = (bounds(a), bounds(b));
    a.shared(b) > 0.5 * a.surface().min(b.surface())
}

/// Reads the surroundings of `grid` again from a straightened copy. The result refers to `raster`.
fn straightened(raster: &Raster, grid: &NumberGrid, size: Option<Size>) -> Option<GridReading> {
    let spans = [grid.size.width(), grid.size.height()].map(|it| it as f32 - 1.0 + 2.0 * MARGIN);
    let [across, down] = grid.map.stretch(spans.map(|it| it / 2.0 - MARGIN));
    let aspect = (across / down).clamp(0.3, 3.3);
    let row =
        (NUMERAL_PIXELS / grid.numeral_height).min(MOST_SIDE / spans[1].max(aspect * spans[0]));
    let pitch = [aspect * row, row];
    let to_cells = Homography::scaling(pitch.map(f32::recip), [-MARGIN; 2]);
    let outwards = to_cells.then(&grid.map);
    let [width, height] = [0, 1].map(|axis| (spans[axis] * pitch[axis]) as usize + 1);
    let copy = raster.warped(&outwards, width, height);
    let plane = brightness(&copy);
    let mut numerals = find_numerals(&plane);
    numerals.extend(faint_numerals(&copy, &plane));

    let before = NumberGrid { map: to_cells.inverse(), ..*grid };
    let again = grids(&numerals, size).into_iter().filter(|it| are_one_place(it, &before));
    let readings = again.take(1).chain([before]).map(|it| GridReading::new(it, &numerals));
    let mut best = readings.reduce(|a, b| if b.merit() > a.merit() + 1.0 { b } else { a })?;
    // A line of captions may have passed for a row.
    if size.is_none() && !best.misfits(CLEAR).is_empty() {
        let trimmed = best.grid.trimmed().map(|it| GridReading::new(it, &numerals));
        best = trimmed.fold(best, |a, b| if b.merit() > a.merit() { b } else { a });
    }
    if best.merit() > -4.0 {
        best.search_unclear(&plane);
    }
    best.grid.map = best.grid.map.then(&outwards);
    best.grid.outsiders = best
        .grid
        .outsiders
        .max((grid.outsiders + grid.size.cells()).saturating_sub(best.grid.size.cells()));
    Some(best)
}

fn choose(view: &Viewport, numerals: &[Numeral]) -> Option<Interpretation> {
    let mut boards = Vec::new();
    let stands_apart = |grid: &NumberGrid| grid.outsiders <= 3 * grid.size.cells();
    for grid in grids(numerals, view.size).into_iter().filter(stands_apart) {
        let first = GridReading::new(grid, numerals);
        let reading = match straightened(&view.raster, &grid, view.size) {
            Some(second) if second.merit() > first.merit() - 1.0 => second,
            _ => first,
        };
        if !reading.is_board() {
            continue;
        }
        let mut found = reading.interpretation();
        if reading.is_full() && !tiles::blank_stands_out(&reading, &view.raster) {
            found.suspects.push(reading.blank());
        }
        let offset = tiles::centre_offset(&reading, &view.raster);
        found.frame = Homography::shift(offset).then(&found.frame);
        let placed =
            NumberGrid { map: Homography::shift(offset).then(&reading.grid.map), ..reading.grid };
        if view.admits(found.size, bounds(&placed)) {
            boards.push((reading, found));
        }
    }

    // A solved board beside the one in play is a preview, and so is a much smaller one. A poor
    // reading yields to a good one.
    let weight = |(reading, found): &(GridReading, Interpretation)| {
        let quality = reading.merit().max(0.0) / reading.homes.len() as f32;
        found.extent() * quality * quality * if reading.homes.is_sorted() { 0.45 } else { 1.0 }
    };
    keep_least(&mut boards, usize::MAX, |it| -weight(it));
    let (best, others) = boards.split_first()?;
    let is_rival = |other: &(GridReading, Interpretation)| {
        weight(other) > 0.7 * weight(best)
            && other.0.homes != best.0.homes
            && !are_one_place(&other.0.grid, &best.0.grid)
    };
    let mut found = best.1.clone();
    if others.iter().any(is_rival) {
        found.suspect_all();
    }
    Some(found)
}
