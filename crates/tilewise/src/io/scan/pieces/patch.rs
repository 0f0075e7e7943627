//! Small colour thumbnails of the tiles, and what they tell by themselves: which tiles are plain,
//! and which look alike.

use super::grid::TileGrid;
use crate::io::scan::answer::TileKind;
use crate::io::scan::geometry::{Area, mean};
use crate::io::scan::interpretation::{Hypothesis, Interpretation};
use crate::io::scan::raster::{Plane, Raster};

/// The samples along each side of a tile's thumbnail.
const SIDE: usize = 12;
/// Tiles look alike if their thumbnails differ by less, in shades: at the root mean square, and at most.
const ALIKE: [f32; 2] = [1.5, 7.0];

pub type Rgb = [f32; 3];

/// An image from which thumbnails of any part are quick to take.
pub struct Thumbnails([Plane; 3]);

impl Thumbnails {
    pub fn new(raster: &Raster) -> Self {
        Self([0, 1, 2].map(|channel| raster.plane(|colour| colour[channel])))
    }

    /// The mean colours of `area`, cut into equal `columns` and `rows`.
    pub fn of(&self, area: Area, columns: usize, rows: usize) -> Vec<Rgb> {
        let [red, green, blue] = self.0.each_ref().map(|it| it.resample(area, columns, rows));
        (0..columns * rows).map(|at| [red[at], green[at], blue[at]]).collect()
    }
}

pub fn mean_colour(colours: &[Rgb]) -> Rgb {
    [0, 1, 2].map(|channel| mean(colours.iter().map(|it| it[channel])))
}

/// The mean difference of the three channels.
pub fn contrast(a: Rgb, b: Rgb) -> f32 {
    ((a[0] - b[0]).abs() + (a[1] - b[1]).abs() + (a[2] - b[2]).abs()) / 3.0
}

/// The cost in nats of taking `home` for the blank's, which in most games is the last or the first.
pub fn blank_home_cost(home: usize, cells: usize) -> f32 {
    if home + 1 == cells {
        0.0
    } else if home == 0 {
        1.2
    } else {
        2.5
    }
}

/// The tiles of one grid.
pub struct Patches<'a> {
    pub image: &'a Thumbnails,
    pub grid: TileGrid,
    /// For each cell, how much the colour changes between neighbouring samples.
    pub detail: Vec<f32>,
    /// For each cell, the first that looks the same.
    pub classes: Vec<usize>,
}

impl<'a> Patches<'a> {
    pub fn new(image: &'a Thumbnails, grid: TileGrid) -> Self {
        let cells = 0..grid.size.cells();
        let sample =
            |cell: usize, share: f32| image.of(grid.tile(cell).scaled(share, share), SIDE, SIDE);
        // The tiles beside the empty cell may cast shadows into it, so only its middle is judged.
        let detail = cells.clone().map(|cell| {
            let patch = sample(cell, 0.8);
            let inner = (SIDE..SIDE * SIDE).filter(|at| at % SIDE > 0);
            mean(inner.map(|at| {
                contrast(patch[at], patch[at - 1]) + contrast(patch[at], patch[at - SIDE])
            }))
        });
        // Two pieces of sky may differ only at the very rim, so whole tiles are compared.
        let patches = Vec::from_iter(cells.clone().map(|cell| sample(cell, 1.0)));
        let are_alike = |a: usize, b: usize| {
            let mut differences = patches[a].iter().zip(&patches[b]).map(|(&a, &b)| contrast(a, b));
            mean(differences.clone().map(|it| it * it)).sqrt() < ALIKE[0]
                && differences.all(|it| it < ALIKE[1])
        };
        let mut classes: Vec<usize> = Vec::new();
        for cell in cells {
            let joins = |&class: &usize| {
                classes[class] == class
                    && (class..cell).all(|other| classes[other] != class || are_alike(cell, other))
            };
            classes.push((0..cell).find(joins).unwrap_or(cell));
        }
        Self { image, grid, detail: detail.collect(), classes }
    }

    /// Whether all cells look alike in some outer row or column, which may then be the page.
    pub fn has_plain_border(&self) -> bool {
        let (width, classes) = (self.grid.size.width(), &self.classes);
        let last_row = classes.len() - width;
        let rows = [0, last_row].map(|first| Vec::from_iter(first..first + width));
        let columns = [0, width - 1].map(|first| (first..classes.len()).step_by(width).collect());
        rows.iter()
            .chain(&columns)
            .any(|line| line.iter().all(|&it| classes[it] == classes[line[0]]))
    }

    /// The grid with these ways to read it. All of it is in doubt if the board may go on beyond it.
    pub fn interpretation(&self, hypotheses: Vec<Hypothesis>) -> Interpretation {
        let cells = 0..self.classes.len();
        Interpretation {
            kind: TileKind::Picture,
            size: self.grid.size,
            frame: self.grid.frame(),
            hypotheses,
            classes: self.classes.clone(),
            suspects: cells.filter(|_| self.grid.goes_on).collect(),
            numbers: None,
        }
    }

    /// The colour of the gaps, or of the seams where there are none.
    fn gap_colour(&self) -> Rgb {
        let (size, [x, y]) = (self.grid.size, self.grid.axes);
        let inner = (size.width()..size.cells()).filter(|cell| cell % size.width() > 0);
        let crossings = inner.flat_map(|cell| {
            let Area { left, top, .. } = self.grid.tile(cell);
            let centre = [left - (x.pitch - x.length) / 2.0, top - (y.pitch - y.length) / 2.0];
            self.image.of(Area::around(centre, 1.0, 1.0), 1, 1)
        });
        mean_colour(&Vec::from_iter(crossings))
    }

    /// For each cell, the cost in nats of taking it for the empty one, which is plain, is seldom
    /// like another, and often has the colour of the gaps.
    pub fn blank_costs(&self) -> Vec<f32> {
        let gap = self.gap_colour();
        let cost = |(cell, detail): (usize, &f32)| {
            let colour = self.image.of(self.grid.tile(cell).scaled(0.8, 0.8), 1, 1)[0];
            let alike = self.classes.iter().filter(|&&it| it == self.classes[cell]).count();
            3.0 * (detail + 0.15).ln()
                + 1.5 * (contrast(colour, gap) + 4.0).ln()
                + 4.0 * (alike as f32).ln()
        };
        self.detail.iter().enumerate().map(cost).collect()
    }
}
