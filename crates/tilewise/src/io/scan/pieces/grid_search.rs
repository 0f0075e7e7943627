//! Finds upright grids of tiles by the period of their seams.
//!
//! On each axis, evenly spaced long edges are the candidates for the inner seams. Each pair of
//! candidates is scored, and for the best pairs the tiles' exact bounds are then fitted.

use super::grid::{BAND, MOST_TILES, Spacing, TileGrid};
use super::grid_score::{Edges, NEUTRAL, completed, inner_score, scored_grid, weight};
use super::lines::LineMap;
use crate::Size;
use crate::io::scan::geometry::keep_least;
use crate::io::scan::raster::Raster;

const LEAST_PITCH: f32 = 20.0;

/// The sets of two or more evenly spaced edges, each as the inner seams of a row of tiles.
fn spacings(lines: &LineMap) -> Vec<Spacing> {
    let rows = [0.0, lines.height as f32];
    let totals = Vec::from_iter((0..lines.width).map(|x| lines.exact(x as f32, rows) * rows[1]));
    let is_peak =
        |&x: &usize| totals[x] > totals[x - 1].max(LEAST_PITCH) && totals[x] >= totals[x + 1];
    let mut peaks = Vec::from_iter((1..lines.width - 1).filter(is_peak));
    keep_least(&mut peaks, 70, |&x| -totals[x]);
    let mut found = Vec::new();
    for (&first, &last) in peaks.iter().flat_map(|a| peaks.iter().map(move |b| (a, b))) {
        for count in 3..=MOST_TILES {
            let pitch = (last as f32 - first as f32) / (count - 2) as f32;
            let start = first as f32 - pitch;
            let overhang = (-start).max(last as f32 + pitch - lines.width as f32);
            if pitch >= LEAST_PITCH && overhang < BAND * pitch {
                let seams = (1..count).map(|it| lines.support(start + it as f32 * pitch, rows));
                let weakest = seams.fold(1.0, f32::min) * rows[1];
                let spacing = Spacing { start, pitch, length: pitch, count };
                found.extend((weakest > 0.6 * pitch).then_some((weakest * count as f32, spacing)));
            }
        }
    }
    keep_least(&mut found, 500, |it| -it.0);
    found.into_iter().map(|it| it.1).collect()
}

/// With few seams a pitch that is wrong by one gap may fit best, so the next best is tried too.
fn fitted_grid(edges: &Edges, [x, y]: [Spacing; 2]) -> Option<TileGrid> {
    let (columns, rows) = (x.fitted(&edges.maps[0], y.span()), y.fitted(&edges.maps[1], x.span()));
    let grids = columns.into_iter().flat_map(|x| rows.map(|y| scored_grid(edges, [x, y])));
    let positive = grids.flatten().filter(|it| it.score > 0.0);
    positive.reduce(|best, it| if it.score > 1.3 * best.score { it } else { best })
}

/// The likeliest grids, the best first, and only of this `size` if one is given. If there are none
/// and `may_be_faint`, those with faint seams are sought.
pub fn find_grids(raster: &Raster, size: Option<Size>, may_be_faint: bool) -> Vec<TileGrid> {
    let maps = [LineMap::new(raster), LineMap::new(&raster.transposed())];
    let edges = Edges { maps, neutral: NEUTRAL[0] };
    let clear = grids_among(&edges, size);
    if clear.is_empty() && may_be_faint {
        return grids_among(&Edges { neutral: NEUTRAL[1], ..edges }, size);
    }
    clear
}

fn grids_among(edges: &Edges, size: Option<Size>) -> Vec<TileGrid> {
    let [mut columns, mut rows] = edges.maps.each_ref().map(spacings);
    columns.retain(|it| size.is_none_or(|size| size.width() == it.count));
    rows.retain(|it| size.is_none_or(|size| size.height() == it.count));
    let mut pairs = Vec::new();
    for &x in &columns {
        for &y in rows.iter().filter(|y| (0.48..2.1).contains(&(x.pitch / y.pitch))) {
            // Most pairs lie in different parts of the image, which one seam of each shows.
            let crosses = |lines: &LineMap, own: Spacing, other: Spacing| {
                lines.support(own.tile(1)[0], other.span()) > 0.35
            };
            if !crosses(&edges.maps[0], x, y) || !crosses(&edges.maps[1], y, x) {
                continue;
            }
            let score = inner_score(edges, [x, y]).filter(|&it| it > 0.0);
            pairs.extend(score.map(|it| (it * weight([x, y]), [x, y])));
        }
    }
    keep_least(&mut pairs, 2000, |it| -it.0);
    // Each side of a gap gives the same grid again, so only one of those is fitted.
    let is_same = |a: [Spacing; 2], b: [Spacing; 2]| {
        a.iter().zip(b).all(|(a, b)| {
            let is_near = |end: usize| (a.span()[end] - b.span()[end]).abs() < 0.15 * a.pitch;
            a.count == b.count && is_near(0) && is_near(1)
        })
    };
    let (mut tried, mut grids) = (Vec::new(), Vec::new());
    for (_, axes) in pairs {
        if tried.len() < 24 && !tried.iter().any(|&it| is_same(it, axes)) {
            tried.push(axes);
            grids.extend(fitted_grid(edges, axes));
        }
    }
    keep_least(&mut grids, usize::MAX, |it| -it.score);
    if let Some(larger) = grids.first().and_then(|&best| completed(edges, best)) {
        grids[0].goes_on = true;
        grids.insert(0, larger);
    }
    let is_new = |at: usize| !grids[..at].iter().any(|it| is_same(it.axes, grids[at].axes));
    (0..grids.len()).filter(|&at| is_new(at)).map(|at| grids[at]).collect()
}
