//! The original picture, and the crops of it that a board may show: a few likely ones, and those
//! that a coarse search over all scales and places finds.

use super::grid::TileGrid;
use super::grid_search::find_grids;
use super::patch::{Patches, Rgb, Thumbnails, contrast, mean_colour};
use crate::Size;
use crate::io::scan::geometry::{Area, keep_least, mean};
use crate::io::scan::raster::Raster;

/// The samples along each side of a tile, for matching and for the coarse search.
pub const SIDE: usize = 6;
const COARSE: usize = 2;

/// The picture that the puzzle was cut from, or the solved puzzle.
pub struct Original {
    image: Thumbnails,
    area: Area,
    grids: Vec<TileGrid>,
}

/// The part of the original that the board shows.
#[derive(Clone, Copy)]
pub struct Crop {
    pub area: Area,
    /// The share of a cell's width and height that its tile shows.
    pub shown: [f32; 2],
}

/// A thumbnail, as its mean colour and each sample's difference from that.
pub struct Look(pub Rgb, pub Vec<Rgb>);

impl Look {
    pub fn new(mut samples: Vec<Rgb>) -> Self {
        let colour = mean_colour(&samples);
        samples.iter_mut().for_each(|it| *it = [0, 1, 2].map(|at| it[at] - colour[at]));
        Self(colour, samples)
    }

    pub fn brightness(&self) -> f32 {
        mean(self.0)
    }

    /// Uneven light changes the mean brightness most, so the caller says how much that counts.
    pub fn difference(&self, other: &Self, brightness_weight: f32) -> f32 {
        let pairs = self.1.as_flattened().iter().zip(other.1.as_flattened());
        let brighter = other.brightness() - self.brightness();
        mean(pairs.map(|(a, b)| (a - b).abs()))
            + 0.5 * contrast(self.0.map(|it| it + brighter), other.0)
            + brightness_weight * brighter.abs()
    }

    /// Multiplies each colour by `gain`, and then adds `offset`.
    pub fn adjust(&mut self, gain: f32, offset: Rgb) {
        self.0 = [0, 1, 2].map(|at| gain * self.0[at] + offset[at]);
        self.1.as_flattened_mut().iter_mut().for_each(|it| *it *= gain);
    }
}

impl Original {
    pub fn new(raster: &Raster) -> Self {
        Self {
            image: Thumbnails::new(raster),
            area: raster.area(),
            grids: find_grids(raster, None, false),
        }
    }

    pub fn look(&self, crop: Crop, size: Size, home: usize) -> Look {
        let (x, y) = size.position(home);
        let (width, height) =
            (crop.area.width() / size.width() as f32, crop.area.height() / size.height() as f32);
        let centre =
            [crop.area.left + (x as f32 + 0.5) * width, crop.area.top + (y as f32 + 0.5) * height];
        let area = Area::around(centre, crop.shown[0] * width, crop.shown[1] * height);
        Look::new(self.image.of(area, SIDE, SIDE))
    }

    /// The solved puzzle's grid, the whole picture, and its middle with the board's proportions.
    pub fn likely_crops(&self, grid: &TileGrid) -> Vec<Crop> {
        let shown = |grid: &TileGrid| grid.axes.map(|it| it.length / it.pitch);
        let aspect = grid.bounds().width() / grid.bounds().height();
        let width = self.area.width().min(aspect * self.area.height());
        let areas = [self.area, Area::around(self.area.centre(), width, width / aspect)];
        let solved = self.grids.iter().filter(|it| it.size == grid.size).take(2);
        let solved = solved.map(|it| Crop { area: it.bounds(), shown: shown(it) });
        solved.chain(areas.map(|area| Crop { area, shown: shown(grid) })).collect()
    }

    /// The crops with the board's proportions whose parts are most like the tiles, at a glance.
    pub fn searched_crops(&self, patches: &Patches) -> Vec<Crop> {
        let (grid, size) = (patches.grid, patches.grid.size);
        let tiles = (0..size.cells()).map(|cell| patches.image.of(grid.tile(cell), COARSE, COARSE));
        let tiles = Vec::from_iter(tiles);
        let aspect = grid.bounds().width() / grid.bounds().height();
        let mut width = self.area.width().min(aspect * self.area.height());
        let mut found = Vec::new();
        for _ in 0..14 {
            // Crops are a quarter of a cell apart, so they all share one reduced copy.
            let steps = [4 * size.width(), 4 * size.height()];
            let step = [width / steps[0] as f32, width / aspect / steps[1] as f32];
            let columns = ((self.area.width() / step[0] + 0.5) as usize).min(5 * steps[0]);
            let rows = ((self.area.height() / step[1] + 0.5) as usize).min(5 * steps[1]);
            let whole =
                Area::around(self.area.centre(), columns as f32 * step[0], rows as f32 * step[1]);
            let copy = self.image.of(whole, columns, rows);
            // For each place of a cell, its difference from each tile.
            let differences = Vec::from_iter((0..columns * (rows - 3) - 3).map(|at| {
                let quarter =
                    |at: usize| mean_colour(&[0, 1, columns, columns + 1].map(|it| copy[at + it]));
                let part = [0, 2, 2 * columns, 2 * columns + 2].map(|it| quarter(at + it));
                Vec::from_iter(
                    tiles
                        .iter()
                        .map(|tile| (0..4).map(|it| contrast(tile[it], part[it])).sum::<f32>()),
                )
            }));
            for (x, y) in
                (0..=rows - steps[1]).flat_map(|y| (0..=columns - steps[0]).map(move |x| (x, y)))
            {
                let mut least = vec![f32::MAX; size.cells()];
                for (column, row) in (0..size.cells()).map(|home| size.position(home)) {
                    let own = &differences[(y + 4 * row) * columns + x + 4 * column];
                    least.iter_mut().zip(own).for_each(|(least, it)| *least = least.min(*it));
                }
                let (left, top) = (whole.left + x as f32 * step[0], whole.top + y as f32 * step[1]);
                let area = Area { left, top, right: left + width, bottom: top + width / aspect };
                found.push((least.iter().map(|it| it.sqrt()).sum::<f32>(), area));
            }
            width *= 0.92;
        }
        keep_least(&mut found, 4, |it| it.0);
        let shown = grid.axes.map(|it| it.length / it.pitch);
        found.iter().map(|&(_, area)| Crop { area, shown }).collect()
    }
}
