//! How well each tile continues each other one: Mahalanobis gradient compatibility (Gallagher 2012).
//!
//! The step in colour across a seam is compared with the steps just inside the tile, under their
//! covariance. Each dissimilarity is then divided by that of the best rival for the same side, so
//! that a side in plain sky, which fits everything, says nothing.

use super::patch::{Patches, Rgb, contrast, mean_colour};
use crate::io::scan::geometry::{Area, cross, mean};

/// The samples along a side.
const SAMPLES: usize = 28;
/// A seam costs this many nats for each unit in the logarithm of its ratio.
const SHARPNESS: f32 = 6.0;
/// The greatest logarithm, since a picture may have a true edge just where it was cut.
const WORST: f32 = 1.0;

/// The outermost colours of a tile on one side, and the steps that lead to them.
struct Rim {
    colours: Vec<Rgb>,
    steps: Vec<Rgb>,
    /// The inverse of the steps' covariance.
    precision: [Rgb; 3],
    /// From 0 for a rim of one colour, which may well be the picture's margin, up to 1.
    variety: f32,
}

fn minus(a: Rgb, b: Rgb) -> Rgb {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

impl Rim {
    /// The side of `tile` at the start or the end of `axis`.
    fn new(patches: &Patches, tile: Area, axis: usize, is_end: bool) -> Self {
        let depth = (0.008 * patches.grid.axes[axis].length).max(1.0);
        let strip = |inset: f32| {
            let mut centre = tile.centre();
            let half = [tile.width(), tile.height()][axis] / 2.0 - depth * inset;
            centre[axis] += if is_end { half } else { -half };
            match axis {
                0 => {
                    patches.image.of(Area::around(centre, depth, 0.92 * tile.height()), 1, SAMPLES)
                }
                _ => patches.image.of(Area::around(centre, 0.92 * tile.width(), depth), SAMPLES, 1),
            }
        };
        let (colours, inner) = (strip(0.5), strip(3.5));
        let steps = Vec::from_iter(colours.iter().zip(inner).map(|(&a, b)| minus(a, b)));
        let [a, b, c] = [0, 1, 2].map(|i| {
            [0, 1, 2]
                .map(|j| f64::from(mean(steps.iter().map(|it| it[i] * it[j])) + f32::from(i == j)))
        });
        let adjugate = [cross(b, c), cross(c, a), cross(a, b)];
        let determinant: f64 = (0..3).map(|at| a[at] * adjugate[0][at]).sum();
        let precision = adjugate.map(|row| row.map(|it| (it / determinant) as f32));
        let middle = &colours[SAMPLES / 5..SAMPLES - SAMPLES / 5];
        let usual = mean_colour(middle);
        let spread = mean(middle.iter().map(|&it| contrast(it, usual)));
        Self { colours, steps, precision, variety: (spread + 0.05) / (spread + 0.5) }
    }

    /// How surprising it is to go on from this rim to the `other`. It is a geometric mean of
    /// Mahalanobis distances, so that a few samples far off do not decide.
    fn surprise(&self, other: &Self) -> f32 {
        let logarithms = (0..SAMPLES).map(|at| {
            let square = |to: usize| {
                let step = minus(other.colours[to], self.colours[at]);
                let error = minus(step, self.steps[at].map(|it| 0.5 * it));
                let dot = |a: Rgb| a[0] * error[0] + a[1] * error[1] + a[2] * error[2];
                dot(self.precision.map(dot))
            };
            // A slanting line comes out of a gap beside the place where it went in.
            let beside = square(at.saturating_sub(1)).min(square((at + 1).min(SAMPLES - 1)));
            (square(at).min(2.0 * beside) + 1.0).ln()
        });
        (mean(logarithms) / 2.0).exp()
    }
}

/// The costs in nats of placing tiles side by side. Good seams are negative.
pub struct Seams {
    cells: usize,
    /// For each axis, first tile and second tile.
    costs: [Vec<f32>; 2],
}

impl Seams {
    /// The cell `blank` has no tile, and so costs nothing beside any.
    pub fn new(patches: &Patches, blank: usize) -> Self {
        let cells = patches.grid.size.cells();
        let costs = [0, 1].map(|axis| {
            let [starts, ends] = [false, true].map(|is_end| {
                Vec::from_iter(
                    (0..cells).map(|cell| Rim::new(patches, patches.grid.tile(cell), axis, is_end)),
                )
            });
            let logarithms = Vec::from_iter((0..cells * cells).map(|at| {
                let (end, start) = (&ends[at / cells], &starts[at % cells]);
                (end.surprise(start) + start.surprise(end) - 1.0).ln()
            }));
            let pair = |a: usize, b: usize| logarithms[a * cells + b];
            Vec::from_iter((0..cells * cells).map(|at| {
                let (a, b) = (at / cells, at % cells);
                if a == blank || b == blank || a == b {
                    return 0.0;
                }
                let second = |own: usize, of: &dyn Fn(usize) -> f32| {
                    let others = (0..cells).filter(|&it| it != own && it != blank).map(of);
                    others.fold([f32::MAX; 2], |[a, b], it| [a.min(it), b.min(a.max(it))])[1]
                };
                let rivals = second(a, &|it| pair(a, it)) + second(b, &|it| pair(it, b));
                let ratio = (pair(a, b) - rivals / 2.0).min(WORST);
                SHARPNESS
                    * ratio
                    * if ratio < 0.0 { ends[a].variety.max(starts[b].variety) } else { 1.0 }
            }))
        });
        Self { cells, costs }
    }

    /// The cost of the tile from cell `second` right of that from `first`, or for axis 1 below it.
    pub fn cost(&self, axis: usize, first: usize, second: usize) -> f32 {
        self.costs[axis][first * self.cells + second]
    }
}
