//! Reads boards whose tiles are the pieces of a picture.
//!
//! Grids are found by their seams, in a photo after its slant is undone. The likeliest are matched
//! with the original, if there is one, or else put together by their edges. The first grid whose
//! tiles make one picture is the board.

mod alignment;
mod assembly;
mod by_edges;
mod grid;
mod grid_score;
mod grid_search;
mod lines;
mod original;
mod patch;
mod perspective;
mod rim;
mod seams;

use by_edges::by_edges;
use grid::TileGrid;
use grid_search::find_grids;
use original::Original;
use patch::{Patches, Thumbnails};

use super::geometry::distance;
use super::interpretation::Interpretation;
use super::raster::Raster;
use super::viewport::Viewport;

/// So many grids of a view are read.
const MOST_GRIDS: usize = 3;
/// The longer sides of the straightened copies of a photo. Blurred seams are sharper in a small one.
const COPY_SIDES: [f32; 2] = [760.0, 400.0];

/// The picture puzzle in `view`.
pub fn read(view: &Viewport, original: Option<&Raster>) -> Option<Interpretation> {
    let original = original.map(Original::new);
    let grids = |view: &Viewport, may_be_faint: bool| {
        let mut grids = find_grids(&view.raster, view.size, may_be_faint);
        grids.retain(|it| view.admits(it.size, it.bounds()));
        grids
    };
    let upright = grids(view, true);
    let found = read_grids(view, &upright, original.as_ref());
    if view.outline.is_some() || found.as_ref().is_some_and(Interpretation::is_sure) {
        return found;
    }
    let Some((inwards, focus)) = perspective::straightening(&view.raster) else { return found };
    let mut from_copy = None;
    for side in COPY_SIDES {
        let copy = view.mapped(focus, &inwards, side);
        // Once it is straightened, any photo of a room has faint grids.
        let reading = read_grids(&copy, &grids(&copy, false), original.as_ref());
        let reading = reading.map(|it| it.seen_through(&copy.outwards));
        if reading.as_ref().is_some_and(Interpretation::is_sure) {
            from_copy = reading;
            break;
        }
        from_copy = from_copy.or(reading);
    }
    match (found, from_copy) {
        (Some(a), Some(b)) if b.is_sure() && b.size.cells() > a.size.cells() => Some(b),
        (a, b) => a.or(b),
    }
}

/// A best guess for the grid that the caller gave, however poor.
pub fn guess(view: &Viewport, original: Option<&Raster>) -> Option<Interpretation> {
    let (size, outline) = view.given_grid()?;
    let image = Thumbnails::new(&view.raster);
    let patches = Patches::new(&image, TileGrid::even(size, outline));
    let matched = original.and_then(|it| by_original(&patches, &Original::new(it)));
    matched.or_else(|| Some(by_edges(&patches).0))
}

fn read_grids(
    view: &Viewport,
    grids: &[TileGrid],
    original: Option<&Original>,
) -> Option<Interpretation> {
    let least = 0.3 * grids.first()?.score;
    let image = Thumbnails::new(&view.raster);
    // A grid whose seams go on is mostly a part of the board.
    let likely = grids.iter().enumerate().filter(|(rank, it)| *rank < 2 || !it.goes_on);
    let likely = likely.map(|it| it.1).take(MOST_GRIDS).filter(|it| it.score > least);
    let all = Vec::from_iter(likely.map(|&grid| Patches::new(&image, grid)));
    // Tiles that all look the same, as on a chessboard, are no picture.
    let is_varied = |it: &&Patches| {
        let different = it.classes.iter().enumerate().filter(|&(cell, &class)| cell == class);
        different.count() > 3.max(it.classes.len() / 4)
    };
    let matched = original.and_then(|original| all.iter().find_map(|it| by_original(it, original)));
    let is_matched = matched.is_some();
    let mut found = matched.or_else(|| {
        let is_whole = |it: &&Patches| !it.grid.goes_on || it.grid.score == grids[0].score;
        let assembled = all.iter().filter(is_varied).filter(is_whole).map(by_edges);
        let mut puzzles = assembled.filter_map(|(found, is_puzzle)| is_puzzle.then_some(found));
        let first = puzzles.next()?;
        if first.is_sure() {
            return Some(first);
        }
        // A row of buttons may have passed for tiles, or a row of the page's colour been missed.
        puzzles.find(|it| it.size != first.size && it.is_sure()).or(Some(first))
    })?;
    // Rows with faint seams may have been left out, and a clear reading with them shows it.
    if !found.is_sure() && view.size.is_none() && (is_matched || grids[0].goes_on) {
        let extended = [1, 2].into_iter().flat_map(|it| grids[0].extended(it, view.raster.area()));
        let mut readings =
            extended.map(|it| Patches::new(&image, it)).filter_map(|it| match original {
                Some(original) if is_matched => by_original(&it, original),
                _ => (!it.has_plain_border()).then(|| by_edges(&it).0),
            });
        found = readings.find(Interpretation::is_sure).unwrap_or(found);
    }
    // A small solved board is likely the preview of one that was missed.
    let [top_left, top_right, ..] = found.corners();
    let is_small =
        3.0 * distance(top_left, top_right) < view.raster.width.min(view.raster.height) as f32;
    let is_preview = is_small && found.cheapest().0.homes.is_sorted();
    // Tiles that are no pieces of the original may be something else, such as the table.
    if is_preview || original.is_some() && !is_matched {
        found.suspect_all();
    }
    Some(found)
}

fn by_original(patches: &Patches, original: &Original) -> Option<Interpretation> {
    let matched = alignment::matches(original, patches)?;
    let mut found = patches.interpretation(matched.hypotheses);
    found.suspects.extend(matched.suspects);
    Some(found)
}
