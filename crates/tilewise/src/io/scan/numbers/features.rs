//! Describes a blob by a histogram of oriented gradients, for the classifier.
//!
//! The blob and a margin round it are stretched to a fixed patch. Each gradient is split between the
//! two nearest of eight directions, and pooled into a coarse grid with bilinear weights.

use super::blobs::Blob;
use crate::io::scan::geometry::Area;
use crate::io::scan::raster::Plane;

const COLUMNS: usize = 10;
const ROWS: usize = 6;
const DIRECTIONS: usize = 8;
/// The samples along each side of a histogram's cell.
const CELL: usize = 4;
/// The samples that the blob itself spans, across and down.
const SPAN: [f32; 2] = [28.0, 18.0];
/// A narrower blob, such as a 1, is not stretched further than one of this width for its height.
const LEAST_ASPECT: f32 = 0.6;

/// The histogram's bins, then the blob's proportions and its contrast.
pub const FEATURES: usize = COLUMNS * ROWS * DIRECTIONS + 2;

/// Each feature is from 0 to about 2.
pub fn features(plane: &Plane, Blob { area, is_light }: Blob) -> Vec<f32> {
    let (width, height) = (COLUMNS * CELL + 1, ROWS * CELL + 1);
    let window = Area::around(
        area.centre(),
        area.width().max(LEAST_ASPECT * area.height()) * width as f32 / SPAN[0],
        area.height() * height as f32 / SPAN[1],
    );
    let patch = plane.resample(window, width, height);
    let sign = if is_light { 1.0 } else { -1.0 };
    // The histogram has a border of one cell, for the weights that fall outside it.
    let mut bins = [[[0.0f32; DIRECTIONS]; COLUMNS + 2]; ROWS + 2];
    let pool = |at: usize| {
        let from_border = at + CELL / 2;
        (from_border / CELL, ((from_border % CELL) as f32 + 0.5) / CELL as f32)
    };
    for y in 0..height - 1 {
        let (upper, lower) = patch[y * width..].split_at(width);
        let mut in_row = [[0.0f32; DIRECTIONS]; COLUMNS + 2];
        for x in 0..width - 1 {
            let (falling, rising) = (lower[x + 1] - upper[x], upper[x + 1] - lower[x]);
            let (dx, dy) = (sign * (falling + rising), sign * (falling - rising));
            let (left, up) = (usize::from(dx < 0.0), usize::from(dy < 0.0));
            let (dx, dy) = (dx.abs(), dy.abs());
            let straight = (if dx > dy { left } else { 2 + up }, (dx - dy).abs());
            let diagonal = (4 + 2 * up + left, std::f32::consts::SQRT_2 * dx.min(dy));
            let (column, share) = pool(x);
            for (direction, strength) in [straight, diagonal] {
                in_row[column][direction] += (1.0 - share) * strength;
                in_row[column + 1][direction] += share * strength;
            }
        }
        let (row, share) = pool(y);
        for (row, weight) in [(row, 1.0 - share), (row + 1, share)] {
            let pairs = bins[row].as_flattened_mut().iter_mut().zip(in_row.as_flattened());
            pairs.for_each(|(bin, strength)| *bin += weight * strength);
        }
    }

    let inner = bins[2..ROWS].iter().flat_map(|row| row[2..COLUMNS].as_flattened());
    let contrast =
        (inner.map(|it| it * it).sum::<f32>() / ((ROWS - 2) * (COLUMNS - 2)) as f32).sqrt();
    let scale = 1.0 / (contrast + 8.0);
    let mut features = Vec::with_capacity(FEATURES);
    for row in &bins[1..=ROWS] {
        features
            .extend(row[1..=COLUMNS].as_flattened().iter().map(|it| (it * scale).sqrt().min(2.0)));
    }
    features.extend([(area.width() / area.height()).min(2.5), (contrast / 100.0).min(1.0)]);
    features
}
