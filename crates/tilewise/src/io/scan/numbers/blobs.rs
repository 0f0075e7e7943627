//! Finds shapes that may be digits, as stable extremal regions (after Matas and others, 2002).
//!
//! The image is cut at many thresholds, and each cut's connected components, dark and light, are
//! labelled by union-find on runs of pixels. A component counts if its bounds stay nearly the same
//! from one threshold to the next. So neither the colour of a tile nor the light on it matters.

use crate::io::scan::geometry::{Area, keep_least};
use crate::io::scan::raster::Plane;

/// The shades between one threshold and the next.
const STEP: u8 = 10;
const LEAST_HEIGHT: f32 = 6.0;
/// Only so many of the most stable blobs are kept, which bounds the time for a page of text.
const MOST_BLOBS: usize = 2000;

/// A connected shape that is lighter or darker than all round it.
#[derive(Clone, Copy, Debug)]
pub struct Blob {
    /// Its bounds.
    pub area: Area,
    /// Whether it is the lighter.
    pub is_light: bool,
}

/// The runs of pixels on either side of one threshold. Along a row they alternate.
#[derive(Clone, Default)]
struct Runs {
    /// The first column of each run.
    starts: Vec<u16>,
    /// For each row, the number of runs up to its end.
    ends: Vec<usize>,
}

/// The blobs of about a digit's shape, or of two digits that touch.
pub fn find_blobs(plane: &Plane) -> Vec<Blob> {
    // A track is one blob at successive thresholds. The open ones are sorted by their tops.
    let (mut open, mut closed): (Vec<Vec<Blob>>, Vec<Vec<Blob>>) = (Vec::new(), Vec::new());
    for (level, runs) in cut(plane).iter().enumerate() {
        let tops = Vec::from_iter(open.iter().map(|track| track[track.len() - 1].area.top));
        let mut extended = Vec::new();
        for blob in components(plane, runs, STEP * (level as u8 + 1)) {
            let slack = (0.08 * blob.area.height()).max(1.0);
            let first = tops.partition_point(|&top| top < blob.area.top - slack);
            let last = tops.partition_point(|&top| top <= blob.area.top + slack);
            let continues = |track: &&mut Vec<Blob>| {
                track.last().is_some_and(|&it| is_near(it, blob, slack))
                    && is_near(track[0], blob, 2.0 * slack)
            };
            let earlier = open[first..last].iter_mut().find(continues);
            let mut track = earlier.map(std::mem::take).unwrap_or_default();
            track.push(blob);
            extended.push(track);
        }
        closed.extend(open.into_iter().filter(|track| track.len() > 1));
        open = extended;
    }
    closed.extend(open.into_iter().filter(|track| track.len() > 1));
    let merit = |track: &Vec<Blob>| track.len() as f32 * track[0].area.height().min(30.0);
    keep_least(&mut closed, MOST_BLOBS, |track| -merit(track));
    closed.iter().map(|track| track[track.len() / 2]).collect()
}

fn is_near(a: Blob, b: Blob, slack: f32) -> bool {
    let sides = |Blob { area, .. }| [area.left, area.top, area.right, area.bottom];
    a.is_light == b.is_light && sides(a).iter().zip(sides(b)).all(|(a, b)| (a - b).abs() <= slack)
}

/// The runs for every threshold, from one pass over the image.
fn cut(plane: &Plane) -> Vec<Runs> {
    let mut cuts = vec![Runs::default(); usize::from(u8::MAX / STEP)];
    for row in plane.shades.chunks_exact(plane.width) {
        cuts.iter_mut().for_each(|runs| runs.starts.push(0));
        let mut before = usize::from(row[0] / STEP);
        for (x, shade) in row.iter().enumerate() {
            let level = usize::from(shade / STEP);
            if level != before {
                let crossed = &mut cuts[level.min(before)..level.max(before)];
                crossed.iter_mut().for_each(|runs| runs.starts.push(x as u16));
                before = level;
            }
        }
        cuts.iter_mut().for_each(|runs| runs.ends.push(runs.starts.len()));
    }
    cuts
}

/// The 8-connected components of a fitting shape, in the order of their tops.
fn components(plane: &Plane, runs: &Runs, threshold: u8) -> Vec<Blob> {
    fn root(parents: &mut [u32], mut run: usize) -> usize {
        while parents[run] as usize != run {
            parents[run] = parents[parents[run] as usize];
            run = parents[run] as usize;
        }
        run
    }
    let Runs { starts, ends } = runs;
    let row = |y: usize| if y == 0 { 0 } else { ends[y - 1] }..ends[y];
    let end = |run: usize, y: usize| {
        if run + 1 < ends[y] { starts[run + 1] } else { plane.width as u16 }
    };
    let is_light = |run: usize, y: usize| {
        (plane.shades[y * plane.width] >= threshold) == (run - row(y).start).is_multiple_of(2)
    };
    let mut parents = Vec::from_iter(0..starts.len() as u32);
    // The left, top, right and bottom of each run, and at a root those of its component.
    let mut bounds = Vec::with_capacity(starts.len());
    for y in 0..plane.height {
        bounds.extend(row(y).map(|run| [starts[run], y as u16, end(run, y), y as u16 + 1]));
        let Some(up) = y.checked_sub(1) else { continue };
        let mut first = row(up).start;
        for run in row(y) {
            while end(first, up) < starts[run] {
                first += 1;
            }
            let alike = first + usize::from(is_light(first, up) != is_light(run, y));
            let touching = (alike..ends[up]).step_by(2).take_while(|&it| starts[it] <= end(run, y));
            for above in touching {
                let (a, b) = (root(&mut parents, above), root(&mut parents, run));
                let (old, new) = (a.min(b), a.max(b));
                parents[new] = old as u32;
                let ([left, top, right, _], other) = (bounds[old], bounds[new]);
                bounds[old] = [left.min(other[0]), top, right.max(other[2]), y as u16 + 1];
            }
        }
    }
    let roots = (0..starts.len()).filter(|&run| parents[run] as usize == run);
    let blobs = roots.map(|run| {
        let [left, top, right, bottom] = bounds[run].map(f32::from);
        Blob { area: Area { left, top, right, bottom }, is_light: is_light(run, top as usize) }
    });
    let fits = |Blob { area, .. }: &Blob| {
        (LEAST_HEIGHT..0.8 * plane.height as f32).contains(&area.height())
            && (0.05..3.0).contains(&(area.width() / area.height()))
    };
    blobs.filter(fits).collect()
}
