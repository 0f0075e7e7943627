//! Marks the straight vertical edges of an image, so that any stretch of a column can be asked in
//! constant time how much of it is an edge. Horizontal edges come from the transposed image.
//!
//! A pixel is on an edge if the colour changes there more than beside it. The size of the change
//! does not count, so a faint seam weighs as much as a bold outline in the picture.

use crate::io::scan::raster::Raster;

/// The least change, summed over red, green and blue.
const LEAST_CHANGE: u16 = 8;
/// A mark is kept if `MARKED` of the `RUN` pixels above and below it are marked too.
const RUN: usize = 13;
const MARKED: u16 = 10;

/// Column x stands for the boundary between the pixels x - 1 and x.
pub struct LineMap {
    pub width: usize,
    pub height: usize,
    /// For each row and column, the marks in the rows above.
    above: Vec<u16>,
}

/// Adds to a table of running sums the row that follows from one more row of marks.
fn accumulate(table: &mut Vec<u16>, width: usize, marks: impl Iterator<Item = bool>) {
    let start = table.len();
    table.extend_from_within(start - width..);
    table[start..].iter_mut().zip(marks).for_each(|(sum, mark)| *sum += u16::from(mark));
}

impl LineMap {
    pub fn new(raster: &Raster) -> Self {
        let Raster { width, height, .. } = *raster;
        let mut rough = vec![0; width];
        let mut changes = vec![0u16; width + 6];
        for row in raster.pixels.chunks_exact(width) {
            for (change, [a, b]) in changes[4..].iter_mut().zip(row.array_windows()) {
                *change = (0..3).map(|at| u16::from(a[at].abs_diff(b[at]))).sum();
            }
            let marks = changes.array_windows().map(|&[a, b, c, own, d, e, f]| {
                (own >= LEAST_CHANGE) & (4 * own >= 3 * c.max(d)) & (own >= (a + b).min(e + f))
            });
            accumulate(&mut rough, width, marks);
        }
        let mut above = vec![0; width];
        for y in 0..height {
            let [top, bottom] = [y.saturating_sub(RUN / 2), (y + RUN / 2 + 1).min(height)]
                .map(|row| &rough[row * width..][..width]);
            accumulate(&mut above, width, top.iter().zip(bottom).map(|(a, b)| b - a >= MARKED));
        }
        Self { width, height, above }
    }

    /// The share of the rows between `from` and `to` in which column `x` is marked.
    pub fn exact(&self, x: f32, [from, to]: [f32; 2]) -> f32 {
        let column = (x + 0.5) as usize;
        let [top, bottom] = [from, to].map(|y| (y as usize).min(self.height));
        if x < 0.0 || column >= self.width || bottom <= top {
            return 0.0;
        }
        let count = |y: usize| self.above[y * self.width + column];
        f32::from(count(bottom) - count(top)) / (to - from)
    }

    /// The same for the best column within a pixel of `x`.
    pub fn support(&self, x: f32, span: [f32; 2]) -> f32 {
        self.exact(x - 1.0, span).max(self.exact(x, span)).max(self.exact(x + 1.0, span))
    }
}
