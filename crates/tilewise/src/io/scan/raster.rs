//! Pixels, and the ways to resample them: a box filter, a warp with bilinear interpolation, and a
//! summed-area table.

use std::array::from_fn;

use super::geometry::{Area, Homography, Point};

/// What shows through transparent pixels and lies outside an image. Both black and white ink stand
/// out from it.
const BACKDROP: u8 = 176;

/// An image in red, green and blue, row by row.
#[derive(Clone)]
pub struct Raster {
    pub width: usize,
    pub height: usize,
    pub pixels: Vec<[u8; 3]>,
}

impl Raster {
    /// The means of squares of `factor` pixels a side. A pixel of `bytes` is RGB or RGBA.
    pub fn reduced<const CHANNELS: usize>(bytes: &[u8], full_width: usize, factor: usize) -> Self {
        let (full, _) = bytes.as_chunks::<CHANNELS>();
        let (width, height) = (full_width / factor, full.len() / full_width.max(1) / factor);
        let mut pixels = Vec::with_capacity(width * height);
        let mut sums = vec![[0u64; 3]; width];
        let whole = 255 * (factor as u64).pow(2);
        for band in full.chunks_exact((full_width * factor).max(1)) {
            for row in band.chunks_exact(full_width) {
                for (sum, block) in sums.iter_mut().zip(row.chunks_exact(factor)) {
                    for pixel in block {
                        let alpha = pixel.get(3).map_or(255, |&it| u64::from(it));
                        let behind = (255 - alpha) * u64::from(BACKDROP);
                        *sum = from_fn(|at| sum[at] + alpha * u64::from(pixel[at]) + behind);
                    }
                }
            }
            let share = 1.0 / whole as f32;
            pixels.extend(sums.iter().map(|sum| sum.map(|it| (it as f32 * share + 0.5) as u8)));
            sums.fill([0; 3]);
        }
        Self { width, height, pixels }
    }

    pub fn area(&self) -> Area {
        Area::of_size(self.width, self.height)
    }

    pub fn transposed(&self) -> Self {
        let mut pixels = Vec::with_capacity(self.pixels.len());
        (0..self.width).for_each(|x| pixels.extend(self.pixels[x..].iter().step_by(self.width)));
        Self { width: self.height, height: self.width, pixels }
    }

    /// The means of squares of `factor` pixels a side.
    pub fn shrunk(&self, factor: usize) -> Self {
        Self::reduced::<3>(self.pixels.as_flattened(), self.width, factor)
    }

    /// The colour at a point, interpolated between the four nearest pixels.
    #[inline]
    pub fn pixel_at(&self, point: Point) -> [u8; 3] {
        // These count 256ths of a pixel from the first pixel's centre.
        let [x, y] = point.map(|it| (it * 256.0 - 128.0) as i32);
        let [last_x, last_y] = [self.width, self.height].map(|it| (it as i32 - 1) << 8);
        if x < -384 || y < -384 || x > last_x + 384 || y > last_y + 384 {
            return [BACKDROP; 3];
        }
        let (x, y) = (x.max(0).min(last_x), y.max(0).min(last_y));
        let first = (y >> 8) as usize * self.width + (x >> 8) as usize;
        let (right, below) = (usize::from(x < last_x), usize::from(y < last_y) * self.width);
        let pixel = |offset: usize| self.pixels[first + offset];
        let (a, b, c, d) = (pixel(0), pixel(right), pixel(below), pixel(below + right));
        let mix = |a: i32, b: i32, at: i32| (a << 8) + (b - a) * (at & 255);
        let channel = |at: usize| {
            let (upper, lower) =
                (mix(a[at].into(), b[at].into(), x), mix(c[at].into(), d[at].into(), x));
            ((mix(upper, lower, y) + (1 << 15)) >> 16) as u8
        };
        [channel(0), channel(1), channel(2)]
    }

    /// A new image, each of whose points shows the point of this one that `source` maps it to.
    pub fn warped(&self, source: &Homography, width: usize, height: usize) -> Self {
        let [across, down] = source.stretch(Area::of_size(width, height).centre());
        // Where the image shrinks, a box filter first keeps thin lines from vanishing.
        let factor = ((across.min(down) + 0.4) as usize).min(self.width).min(self.height);
        let reduced = (factor > 1).then(|| self.shrunk(factor));
        let (from, source) = match &reduced {
            Some(it) => (it, source.then(&Homography::scaling([1.0 / factor as f32; 2], [0.0; 2]))),
            None => (self, *source),
        };
        let mut pixels = Vec::with_capacity(width * height);
        for y in 0..height {
            let points = (0..width).map(|x| source.apply([x as f32 + 0.5, y as f32 + 0.5]));
            pixels.extend(points.map(|point| from.pixel_at(point)));
        }
        Self { width, height, pixels }
    }

    /// The grey image that has `shade` of each pixel's red, green and blue.
    pub fn plane(&self, shade: impl Fn([i32; 3]) -> i32) -> Plane {
        let shades = self.pixels.iter().map(|it| shade(it.map(i32::from)).clamp(0, 255) as u8);
        Plane::new(self.width, shades.collect())
    }
}

/// A grey image of at most 2²⁴ pixels, with its summed-area table.
pub struct Plane {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) shades: Vec<u8>,
    /// For each corner of a pixel, the sum of the shades above it and to its left.
    sums: Vec<u32>,
}

impl Plane {
    /// From its shades, row by row. There is at least one.
    pub fn new(width: usize, shades: Vec<u8>) -> Self {
        let height = shades.len() / width;
        let mut sums = vec![0; (width + 1) * (height + 1)];
        for (y, row) in shades.chunks_exact(width).enumerate() {
            let (above, below) = sums[y * (width + 1)..].split_at_mut(width + 1);
            let mut in_row = 0;
            for ((sum, above), &shade) in below[1..].iter_mut().zip(&above[1..]).zip(row) {
                in_row += u32::from(shade);
                *sum = above + in_row;
            }
        }
        Self { width, height, shades, sums }
    }

    /// Each pixel's difference from the mean within `radius` of it, three times as strong.
    pub(crate) fn local_contrast(&self, radius: usize) -> Self {
        let span = |at: usize, end: usize| (at.saturating_sub(radius), (at + radius + 1).min(end));
        let mut shades = Vec::with_capacity(self.shades.len());
        for (y, row) in self.shades.chunks_exact(self.width).enumerate() {
            let (top, bottom) = span(y, self.height);
            let [upper, lower] = [top, bottom].map(|it| &self.sums[it * (self.width + 1)..]);
            shades.extend(row.iter().enumerate().map(|(x, &shade)| {
                let (left, right) = span(x, self.width);
                let sum = (lower[right] - upper[right]) - (lower[left] - upper[left]);
                let mean = sum as f32 / ((right - left) * (bottom - top)) as f32;
                (125.0 + 3.0 * (f32::from(shade) - mean)) as u8
            }));
        }
        Self::new(self.width, shades)
    }

    /// The mean shades of `area`, cut into equal `columns` and `rows`. Parts that lie outside the
    /// image repeat its border.
    pub(crate) fn resample(&self, area: Area, columns: usize, rows: usize) -> Vec<f32> {
        let across = Cuts::new(area.left, area.right, columns, self.width);
        let down = Cuts::new(area.top, area.bottom, rows, self.height);
        let mut sums = Vec::with_capacity((columns + 1) * (rows + 1));
        for &(y, lower_share) in &down.places {
            let (upper, lower) = self.sums[y * (self.width + 1)..].split_at(self.width + 1);
            let mix = |a: f64, b: f64, share: f64| a + share * (b - a);
            sums.extend(across.places.iter().map(|&(x, share)| {
                let along = |row: &[u32]| mix(row[x].into(), row[x + 1].into(), share);
                mix(along(upper), along(lower), lower_share)
            }));
        }
        let mut means = Vec::with_capacity(columns * rows);
        for &(y, per_height) in &down.parts {
            let (upper, lower) = sums[y * (columns + 1)..].split_at(columns + 1);
            means.extend(across.parts.iter().map(|&(x, per_width)| {
                ((lower[x + 1] - lower[x] - upper[x + 1] + upper[x]) * per_width * per_height)
                    as f32
            }));
        }
        means
    }
}

/// An interval on one axis of an image, cut into equal parts.
struct Cuts {
    /// For each cut, the pixel that it passes through, and how far into it.
    places: Vec<(usize, f64)>,
    /// For each part, the nearest part that is inside the image, and the reciprocal of its length.
    parts: Vec<(usize, f64)>,
}

impl Cuts {
    fn new(from: f32, to: f32, count: usize, pixels: usize) -> Self {
        let step = f64::from(to - from) / count as f64;
        let cut = |index: usize| (f64::from(from) + step * index as f64).clamp(0.0, pixels as f64);
        let place = |index| {
            let pixel = (cut(index) as usize).min(pixels - 1);
            (pixel, cut(index) - pixel as f64)
        };
        let length = |part: usize| cut(part + 1) - cut(part);
        let first = (0..count).find(|&part| length(part) > 0.01).unwrap_or(0);
        let last = (0..count).rfind(|&part| length(part) > 0.01).unwrap_or(0);
        let parts = (0..count).map(|part| part.clamp(first, last));
        Self {
            places: (0..=count).map(place).collect(),
            parts: parts.map(|part| (part, 1.0 / length(part).max(0.01))).collect(),
        }
    }
}
