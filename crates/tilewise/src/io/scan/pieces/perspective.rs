//! Undoes the slant of a photo by its two vanishing points.
//!
//! Line segments are grown from edge pixels of like orientation, as in the LSD detector (von Gioi and
//! others, 2010). For the steep ones and for the flat ones, the point at which most of them aim is
//! found by consensus and refined by least squares. A homography sends both points to infinity.

use crate::io::scan::geometry::{Area, Homography, cross, keep_least, median};
use crate::io::scan::raster::Raster;

/// Segments are found in a copy whose longer side has at most this many pixels.
const SIDE: usize = 800;
const LEAST_GRADIENT: f32 = 14.0;
/// A stronger gradient adds no more to a segment's vote.
const MOST_CONTRAST: f32 = 200.0;
const LEAST_LENGTH: f64 = 16.0;
/// The cosine of the angle within which a pixel's gradient must agree with its segment's.
const AGREEMENT: f32 = 0.95;

type Triple = [f64; 3];

/// Coordinates have their origin at the image's centre, and its longer side as their unit.
struct LineSegment {
    centre: [f64; 2],
    /// A unit vector.
    direction: [f64; 2],
    /// In pixels.
    length: f64,
    /// Its vote, which grows with its length, its contrast and its [`board_likeness`].
    weight: f64,
}

impl LineSegment {
    fn line(&self) -> Triple {
        let ([x, y], [dx, dy]) = (self.centre, self.direction);
        [-dy, dx, dy * x - dx * y]
    }

    /// From 1 down to 0, how well it aims at a point in homogeneous coordinates.
    fn aim(&self, [x, y, w]: Triple) -> f64 {
        let (u, v) = (x - w * self.centre[0], y - w * self.centre[1]);
        let aside = u * self.direction[1] - v * self.direction[0];
        let tolerance = 0.006 + 0.6 / self.length;
        (1.0 - aside * aside / (u * u + v * v) / (tolerance * tolerance)).max(0.0)
    }
}

/// The Sobel gradient of each pixel, in the colour where it is strongest.
fn gradients(raster: &Raster) -> Vec<[f32; 2]> {
    let width = raster.width;
    let mut gradients = vec![[0.0; 2]; raster.pixels.len()];
    for at in (1..raster.height - 1).flat_map(|y| y * width + 1..(y + 1) * width - 1) {
        let mut best = (0, 0);
        for channel in 0..3 {
            let shade = |at: usize| i32::from(raster.pixels[at][channel]);
            let smooth =
                |at: usize, step: usize| shade(at - step) + 2 * shade(at) + shade(at + step);
            let dx = smooth(at + 1, width) - smooth(at - 1, width);
            let dy = smooth(at + width, 1) - smooth(at - width, 1);
            if dx * dx + dy * dy > best.0 * best.0 + best.1 * best.1 {
                best = (dx, dy);
            }
        }
        gradients[at] = [best.0 as f32, best.1 as f32];
    }
    gradients
}

fn segments(raster: &Raster) -> Vec<LineSegment> {
    let (width, gradients) = (raster.width, gradients(raster));
    let strengths = Vec::from_iter(gradients.iter().map(|[x, y]| (x * x + y * y).sqrt()));
    // Only the crest of an edge is used, as in Canny's detector.
    let mut is_free = Vec::from_iter((0..gradients.len()).map(|at| {
        let step = if gradients[at][0].abs() > gradients[at][1].abs() { 1 } else { width };
        strengths[at] > LEAST_GRADIENT
            && strengths[at] > strengths[at - step]
            && strengths[at] >= strengths[at + step]
    }));
    let (mut found, mut region) = (Vec::new(), Vec::new());
    for seed in 0..gradients.len() {
        if !std::mem::take(&mut is_free[seed]) {
            continue;
        }
        region.clear();
        region.push(seed);
        let (mut normal, mut next) = (gradients[seed].map(|it| it / strengths[seed]), 0);
        while let Some(&at) = region.get(next) {
            next += 1;
            for other in [at - width, at, at + width].into_iter().flat_map(|it| it - 1..=it + 1) {
                let [x, y] = gradients[other].map(|it| it / strengths[other]);
                let dot = x * normal[0] + y * normal[1];
                let square = normal[0] * normal[0] + normal[1] * normal[1];
                if is_free[other] && dot * dot > AGREEMENT * AGREEMENT * square {
                    is_free[other] = false;
                    region.push(other);
                    normal = [normal[0] + dot.signum() * x, normal[1] + dot.signum() * y];
                }
            }
        }
        found.extend(straight_segment(&region, &strengths, raster));
    }
    keep_least(&mut found, 500, |it| -it.weight as f32);
    let shares = Vec::from_iter(found.iter().map(|it| board_likeness(it, &found)));
    found.iter_mut().zip(shares).for_each(|(it, share)| it.weight *= share);
    keep_least(&mut found, usize::MAX, |it| -it.weight as f32);
    found
}

/// How much a segment's place suggests a board, which lies towards the middle of a photo and has
/// lines in both directions. The grain of a table has only one.
fn board_likeness(own: &LineSegment, all: &[LineSegment]) -> f64 {
    let closeness = |[x, y]: [f64; 2], reach: f64| {
        let square = ((own.centre[0] - x).powi(2) + (own.centre[1] - y).powi(2)) / (reach * reach);
        (1.0 + square).powi(-3)
    };
    let is_across = |it: &&LineSegment| {
        (own.direction[0] * it.direction[0] + own.direction[1] * it.direction[1]).abs() < 0.5
    };
    let crossing = all.iter().filter(is_across).map(|it| it.weight * closeness(it.centre, 0.12));
    crossing.sum::<f64>() * closeness([0.0; 2], 0.5)
}

/// The principal axis of these pixels, if they are many and lie close to it.
fn straight_segment(region: &[usize], strengths: &[f32], raster: &Raster) -> Option<LineSegment> {
    let count = Some(region.len() as f64).filter(|&it| it >= LEAST_LENGTH)?;
    let mean = |of: &dyn Fn(f64, f64) -> f64| {
        let terms =
            region.iter().map(|at| of((at % raster.width) as f64, (at / raster.width) as f64));
        terms.sum::<f64>() / count
    };
    let (x, y) = (mean(&|x, _| x), mean(&|_, y| y));
    let [xx, yy] = [mean(&|u, _| (u - x) * (u - x)), mean(&|_, v| (v - y) * (v - y))];
    let xy = mean(&|u, v| (u - x) * (v - y));
    let spread = (xx - yy).hypot(2.0 * xy);
    let (sin, cos) = ((2.0 * xy).atan2(xx - yy) / 2.0).sin_cos();
    let unit = raster.width.max(raster.height) as f64;
    let centre = [(x, raster.width), (y, raster.height)]
        .map(|(at, side)| (at + 0.5 - side as f64 / 2.0) / unit);
    let contrast = median(region.iter().map(|&at| strengths[at]));
    let length = (12.0 * spread).sqrt();
    ((xx + yy - spread) / 2.0 < 0.6).then_some(LineSegment {
        centre,
        direction: [cos, sin],
        length,
        weight: length * f64::from(contrast.min(MOST_CONTRAST)),
    })
}

/// The vanishing point of the segments that run roughly along `axis`, with 1 for that coordinate.
fn vanishing_point(segments: &[LineSegment], axis: usize) -> Option<Triple> {
    let family = Vec::from_iter(segments.iter().filter(|it| it.direction[axis].abs() > 0.72));
    let longest = &family[..family.len().min(40)];
    let pairs =
        longest.iter().enumerate().flat_map(|(at, a)| longest[..at].iter().map(move |b| (a, b)));
    let points =
        pairs.map(|(a, b)| cross(a.line(), b.line())).map(|it| it.map(|term| term / it[axis]));
    let consensus = |point: Triple| family.iter().map(|it| it.weight * it.aim(point)).sum::<f64>();
    let far = points.filter(|it| it[2].abs() < 1.2 && it[1 - axis].abs() < 1.0);
    let (_, mut point) = far.map(|it| (consensus(it), it)).max_by(|a, b| a.0.total_cmp(&b.0))?;
    for _ in 0..4 {
        // The two free coordinates are those that bring the lines nearest to the point.
        let mut sums = [[0.0; 3]; 2];
        for segment in &family {
            let (line, weight) =
                (segment.line(), segment.aim(point) * segment.length * segment.weight);
            for (row, factor) in sums.iter_mut().zip([line[1 - axis], line[2]]) {
                row.iter_mut().zip(line).for_each(|(sum, term)| *sum += weight * factor * term);
            }
        }
        let refined = cross(sums[0], sums[1]);
        point = refined.map(|it| it / refined[axis]);
    }
    (point[2].abs() < 1.3 && point[1 - axis].abs() < 1.1).then_some(point)
}

/// The interval on `axis` in which nearly all the weight of the segments lies, with a margin.
fn focus(segments: &[LineSegment], axis: usize) -> [f64; 2] {
    let total: f64 = segments.iter().map(|it| it.weight).sum();
    [-1.0, 1.0].map(|sign| {
        let end = |it: &LineSegment| sign * it.centre[axis];
        let mut outer_first = Vec::from_iter(segments);
        keep_least(&mut outer_first, usize::MAX, |it| -end(it) as f32);
        let mut outside = 0.0;
        let last = outer_first.into_iter().find(|it| {
            outside += it.weight;
            outside > 0.01 * total
        });
        sign * (last.map_or(0.5, end) + 0.08)
    })
}

/// The map that makes the image's two families of lines upright, unless they are so already, and
/// the part of the image where those lines are.
pub fn straightening(raster: &Raster) -> Option<(Homography, Area)> {
    let factor = raster.width.max(raster.height).div_ceil(SIDE);
    let small = raster.shrunk(factor);
    let segments = segments(Some(&small).filter(|it| it.width.min(it.height) > 2)?);
    let (across, down) = (vanishing_point(&segments, 0)?, vanishing_point(&segments, 1)?);
    if [across[1], across[2], down[0], down[2]].iter().all(|it| it.abs() < 0.003) {
        return None;
    }
    let [across, down] = [across, down].map(|it| it.map(|term| term / it[0].hypot(it[1])));
    let outwards = Homography([0, 1, 2].map(|row| [across[row], down[row], f64::from(row == 2)]));
    let unit = (factor * small.width.max(small.height)) as f32;
    let centre = [small.width, small.height].map(|side| (factor * side) as f32 / 2.0);
    let to_pixels = Homography::scaling([unit; 2], centre);
    let [[left, right], [top, bottom]] = [0, 1].map(|axis| {
        let place = |it: f64| (centre[axis] + unit * it as f32).clamp(0.0, 2.0 * centre[axis]);
        focus(&segments, axis).map(place)
    });
    let inwards = to_pixels.inverse().then(&outwards.inverse()).then(&to_pixels);
    Some((inwards, Area { left, top, right, bottom }))
}
