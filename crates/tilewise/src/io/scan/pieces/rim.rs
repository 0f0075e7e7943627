//! One side of a tile, and how unlike another side it is.
//!
//! The main term is a Mahalanobis gradient compatibility (Gallagher 2012): the step in colour across
//! the seam, under the covariance of the steps just inside each tile. The other terms follow the
//! picture's lines into the gap, since a slanting line comes out beside the place where it went in.

use std::array::from_fn;

use super::patch::{Patches, Rgb, contrast, mean_colour};
use crate::io::scan::geometry::{Area, cross, mean, median};

/// The samples along a side, and the rows of them from the outside inwards.
const SAMPLES: usize = 48;
const ROWS: usize = 4;

/// Brightness and two opponent colours.
type Opponent = [f32; 3];
type Row<T> = [T; SAMPLES];

fn minus(a: Opponent, b: Opponent) -> Opponent {
    from_fn(|at| a[at] - b[at])
}

fn dot(a: Opponent, b: Opponent) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn square(a: Opponent) -> f32 {
    dot(a, a)
}

/// The samples within `radius` of `at`. The first and the last stand for those beyond them.
fn near(at: usize, radius: usize) -> impl Iterator<Item = usize> {
    (at..=at + 2 * radius).map(move |it| it.saturating_sub(radius).min(SAMPLES - 1))
}

fn smoothed(row: &Row<Opponent>, radius: usize) -> Row<Opponent> {
    from_fn(|at| from_fn(|channel| mean(near(at, radius).map(|it| row[it][channel]))))
}

/// Where the sides at the start or the end of one axis are sampled.
#[derive(Clone, Copy)]
struct Strip<'a> {
    patches: &'a Patches<'a>,
    axis: usize,
    is_end: bool,
    /// The share of the side's length, round its middle.
    share: f32,
}

impl Strip<'_> {
    /// The thickness of a row in pixels.
    fn depth(self) -> f32 {
        (0.008 * self.patches.grid.axes[self.axis].length).max(1.0)
    }

    fn length(self) -> f32 {
        self.share * self.patches.grid.axes[1 - self.axis].length
    }

    fn row(self, cell: usize, row: usize) -> Vec<Rgb> {
        let Patches { image, grid, .. } = self.patches;
        let mut centre = grid.tile(cell).centre();
        let offset = grid.axes[self.axis].length / 2.0 - self.depth() * (row as f32 + 0.5);
        centre[self.axis] += if self.is_end { offset } else { -offset };
        match self.axis {
            0 => image.of(Area::around(centre, self.depth(), self.length()), 1, SAMPLES),
            _ => image.of(Area::around(centre, self.length(), self.depth()), SAMPLES, 1),
        }
    }
}

/// The share of a side that rounded corners leave. At a rounded corner all tiles show one colour.
fn straight_share(patches: &Patches, axis: usize) -> f32 {
    let strips = [false, true].map(|is_end| Strip { patches, axis, is_end, share: 1.0 });
    let cells = 0..patches.grid.size.cells();
    let rows = Vec::from_iter(cells.flat_map(|cell| strips.map(|it| it.row(cell, 0))));
    let spread = |at: usize| {
        let colours = Vec::from_iter(rows.iter().flat_map(|it| [it[at], it[SAMPLES - 1 - at]]));
        let usual = mean_colour(&colours);
        mean(colours.iter().map(|&it| contrast(it, usual)))
    };
    let least = 0.7 * median((0..SAMPLES / 2).map(spread));
    let rounded = (0..SAMPLES / 4).take_while(|&at| spread(at) < least).count();
    1.0 - (2.0 + 2.5 * rounded as f32) / SAMPLES as f32
}

/// What a tile shows along one side.
pub struct Rim {
    /// The outermost colours.
    colours: Row<Opponent>,
    /// The inverse covariance of the steps that lead to them.
    precision: [Opponent; 3],
    /// How far the picture's lines move along the side for each pixel outwards.
    slopes: Row<f32>,
    /// The colours that are expected in the middle of the gap: their changes along it, and their
    /// local means.
    changes: Row<Opponent>,
    means: Row<Opponent>,
    /// The logarithm of the mean squared gradient.
    pub roughness: f32,
}

impl Rim {
    /// The sides of all cells at the start of `axis`, and those at its end.
    pub fn all(patches: &Patches, axis: usize) -> [Vec<Self>; 2] {
        let share = straight_share(patches, axis);
        [false, true].map(|is_end| {
            let strip = Strip { patches, axis, is_end, share };
            (0..patches.grid.size.cells()).map(|cell| Self::new(strip, cell)).collect()
        })
    }

    fn new(strip: Strip, cell: usize) -> Self {
        let opponent = |[r, g, b]: Rgb| [(r + g + b) / 3.0, (r - b) / 2.0, g / 2.0 - (r + b) / 4.0];
        let rows: [Row<Opponent>; ROWS] = from_fn(|row| {
            let samples = strip.row(cell, row);
            from_fn(|at| opponent(samples[at]))
        });
        let (colours, depth, step) = (rows[0], strip.depth(), strip.length() / SAMPLES as f32);
        let outwards: Row<Opponent> =
            from_fn(|at| minus(colours[at], rows[2][at]).map(|it| it / (2.0 * depth)));
        let along: Row<Opponent> = from_fn(|at| {
            let (before, after) = (at.saturating_sub(1), (at + 1).min(SAMPLES - 1));
            let change =
                |it: usize| mean(rows[..3].iter().map(|row| row[after][it] - row[before][it]));
            from_fn(|channel| change(channel) / ((after - before) as f32 * step))
        });

        // The slopes are the optical flow of Lucas and Kanade from one row to the next.
        let slopes: Row<f32> = from_fn(|at| {
            let product = mean(near(at, 2).map(|it| dot(outwards[it], along[it])));
            let energy = mean(near(at, 2).map(|it| square(along[it]) + 0.1 * square(outwards[it])));
            (-product / (energy + 0.3)).clamp(-2.0, 2.0)
        });
        let trends = from_fn(|at| from_fn(|it| outwards[at][it] + slopes[at] * along[at][it]));
        let trends = smoothed(&trends, 1);
        // Some games hide a part of the picture under their gaps and some do not, so half is assumed.
        let spacing = strip.patches.grid.axes[strip.axis];
        let reach = ((spacing.pitch - spacing.length) / 2.0 + 1.0 + depth) / 2.0;
        let expected: Row<Opponent> = from_fn(|at| {
            let from = (at as f32 - slopes[at] * reach / step).clamp(0.0, SAMPLES as f32 - 1.001);
            let (a, b) = (colours[from as usize], colours[from as usize + 1]);
            from_fn(|it| a[it] + from.fract() * (b[it] - a[it]) + 0.4 * reach * trends[at][it])
        });
        let fine = smoothed(&expected, 1);
        let energy = mean((0..SAMPLES).map(|at| square(outwards[at]) + square(along[at])));
        Self {
            colours,
            precision: precision(&from_fn(|at| minus(colours[at], rows[3][at]))),
            slopes,
            changes: from_fn(|at| minus(fine[(at + 3).min(SAMPLES - 1)], fine[at])),
            means: smoothed(&expected, 3),
            roughness: (energy + 0.02).ln(),
        }
    }

    /// How unlike the two sides of a seam are, in nats. Its means are of logarithms, so that a few
    /// samples far off do not decide.
    pub fn dissimilarity(&self, other: &Self) -> f32 {
        let samples = || 0..SAMPLES;
        let mahalanobis = mean(samples().map(|at| {
            let step = minus(other.colours[at], self.colours[at]);
            let distance = |rim: &Self| dot(rim.precision.map(|row| dot(row, step)), step) + 1.0;
            (distance(self) * distance(other)).ln()
        }));
        let pairs = || self.changes.iter().zip(&other.changes);
        let energy = mean(pairs().map(|(&a, &b)| square(a) + square(b)));
        let unmatched = mean(pairs().map(|(&a, &b)| square(minus(a, b))));
        let decorrelation = ((unmatched + 0.1 * energy + 0.3) / (1.1 * energy + 0.3)).ln();
        let bend = mean(samples().map(|at| (self.slopes[at] + other.slopes[at]).abs()));
        let shift = |at: usize| (square(minus(self.means[at], other.means[at])) + 0.5).ln();
        0.6 * mahalanobis + 1.2 * decorrelation + bend + 0.3 * mean(samples().step_by(4).map(shift))
    }
}

/// The inverse of the second moments of `steps`, with a little noise added to keep it finite.
fn precision(steps: &Row<Opponent>) -> [Opponent; 3] {
    let moment = |i, j| mean(steps.iter().map(|it: &Opponent| it[i] * it[j]));
    let [a, b, c] = from_fn(|i| from_fn(|j| f64::from(moment(i, j)) + f64::from(i == j) / 3.0));
    let adjugate = [cross(b, c), cross(c, a), cross(a, b)];
    let determinant: f64 = (0..3).map(|at| a[at] * adjugate[0][at]).sum();
    adjugate.map(|row| row.map(|it| (it / determinant) as f32))
}
