//! Scores a grid by how many sides of its cells are edges, so a row too many loses and a row too few
//! gains less.

use super::grid::{MOST_TILES, Spacing, TileGrid};
use super::lines::LineMap;
use crate::Size;
use crate::io::scan::geometry::{Area, mean};

/// The side of a cell speaks for a grid if its [`side`] is more than the first. The second is for
/// faint seams, as in a picture that has no gaps and is nearly in order.
pub const NEUTRAL: [f32; 2] = [0.52, 0.22];
/// With less than this, sides are not edges at all.
const TRACE: f32 = 0.06;

/// The edges of an image.
pub struct Edges {
    /// The vertical ones, and the horizontal ones.
    pub maps: [LineMap; 2],
    /// One of [`NEUTRAL`].
    pub neutral: f32,
}

/// The square of the share that is an edge, of the seam before tile `seam` in one `row` of the other
/// axis. Either side of a gap will do.
fn side(lines: &LineMap, own: Spacing, other: Spacing, seam: i32, row: i32) -> f32 {
    let support = |x: f32| lines.support(x, other.middle(row));
    if own.length == own.pitch {
        return support(own.tile(seam)[0]).powi(2);
    }
    // The content begins a little inside its edge.
    let (before, after) = (own.tile(seam - 1)[1], own.tile(seam)[0]);
    let places = [before + 1.0, before + 3.0, after - 3.0, after - 1.0];
    places.map(support).into_iter().fold(0.0, f32::max).powi(2)
}

/// The same for the first or the last seam. Where the image ends with the board there is no edge to
/// see, so one is assumed.
fn outer_side(edges: &Edges, axes: [Spacing; 2], axis: usize, seam: i32, row: i32) -> f32 {
    let (lines, own) = (&edges.maps[axis], axes[axis]);
    let end = own.span()[usize::from(seam > 0)];
    let is_cropped = end.min(lines.width as f32 - end).abs() < 0.03 * own.pitch + 2.0;
    side(lines, own, axes[1 - axis], seam, row).max(if is_cropped { 0.7 } else { 0.0 })
}

/// The mean of [`side`] over the inner seams.
fn row_support(edges: &Edges, axes: [Spacing; 2], axis: usize, row: i32) -> f32 {
    mean(
        (1..axes[axis].count as i32)
            .map(|seam| side(&edges.maps[axis], axes[axis], axes[1 - axis], seam, row)),
    )
}

/// The score of the inner seams, or `None` if some row has hardly any.
pub fn inner_score(edges: &Edges, axes: [Spacing; 2]) -> Option<f32> {
    let mut score = 0.0;
    for axis in 0..2 {
        for row in 0..axes[1 - axis].count as i32 {
            let support = Some(row_support(edges, axes, axis, row))
                .filter(|&it| it > TRACE || edges.neutral < NEUTRAL[0])?;
            score +=
                (support - edges.neutral) * (axes[axis].count - 1) as f32 * axes[1 - axis].pitch;
        }
    }
    Some(score)
}

/// The grid with the score of its seams and its outline, or `None` if some row has no tiles.
pub fn scored_grid(edges: &Edges, axes: [Spacing; 2]) -> Option<TileGrid> {
    let (mut score, mut goes_on) = (inner_score(edges, axes)?, false);
    for axis in 0..2 {
        let (own, other) = (axes[axis], axes[1 - axis]);
        for seam in [0, own.count as i32] {
            let sides = (0..other.count as i32).map(|row| outer_side(edges, axes, axis, seam, row));
            let outline = mean(sides);
            score += (outline - edges.neutral) * other.count as f32 * other.pitch;
            // A side with no outline lies in the page, or in the middle of a picture.
            goes_on |= outline < 2.0 * TRACE;
        }
        for (row, far_seam) in [(-1, -1), (other.count as i32, other.count as i32 + 1)] {
            let between =
                (0..=own.count as i32).map(|seam| side(&edges.maps[axis], own, other, seam, row));
            let far = (0..own.count as i32)
                .map(|it| side(&edges.maps[1 - axis], other, own, far_seam, it));
            goes_on |= mean(between.chain(far)) > 1.05 * edges.neutral
                || row_support(edges, axes, axis, row) > 1.55 * edges.neutral;
        }
    }
    let size = Size::new(axes[0].count, axes[1].count).ok()?;
    Some(TileGrid { axes, size, score: score * weight(axes), goes_on })
}

/// The grid with the rows and columns added that are in order already. Without gaps they have no
/// seams, and only their outline shows them.
pub fn completed(edges: &Edges, grid: TileGrid) -> Option<TileGrid> {
    let is_outlined = |larger: &TileGrid| {
        let inner = grid.bounds();
        (0..2).all(|axis| {
            [0, larger.axes[axis].count as i32].into_iter().all(|seam| {
                let is_added = |&row: &i32| {
                    let mut place = [(seam - 1).max(0), row];
                    place.rotate_left(axis);
                    let tile =
                        larger.tile(place[1] as usize * larger.size.width() + place[0] as usize);
                    inner.shared(tile) < 0.5 * tile.surface()
                };
                let rows = Vec::from_iter((0..larger.axes[1 - axis].count as i32).filter(is_added));
                let sides = rows.iter().map(|&row| outer_side(edges, larger.axes, axis, seam, row));
                rows.is_empty() || mean(sides) > 0.3
            })
        })
    };
    if grid.axes.iter().any(|it| it.pitch - it.length > 4.0) {
        return None;
    }
    let image = Area::of_size(edges.maps[0].width, edges.maps[0].height);
    let larger = (1..MOST_TILES).flat_map(|added| grid.extended(added, image)).find(is_outlined)?;
    completed(edges, larger).or(Some(larger))
}

/// Scores count the length of edges. This tempers their favour for large grids, but still puts a
/// puzzle before its preview.
pub fn weight(axes: [Spacing; 2]) -> f32 {
    axes.map(|it| it.pitch * it.count as f32).iter().sum::<f32>().sqrt().recip()
}
