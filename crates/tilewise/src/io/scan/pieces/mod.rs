//! Reads boards whose tiles are the pieces of a picture.
//!
//! Grids are found by their seams, in a photo after its slant is undone. The likeliest are matched
//! with the original, if there is one, or else put together by their edges. The first grid whose
//! tiles make one picture is the board.

mod alignment;
mod assembly;
mod grid;
mod lines;
mod original;
mod patch;
mod perspective;
mod seams;

use assembly::Jigsaw;
use grid::{TileGrid, find_grids};
use original::Original;
use patch::{Patches, Thumbnails};
use seams::Seams;

use super::answer::TileKind;
use super::geometry::{distance, keep_least, mean, median};
use super::interpretation::{Hypothesis, Interpretation};
use super::raster::Raster;
use super::viewport::Viewport;

/// So many grids of a view are read.
const MOST_GRIDS: usize = 3;
/// The mean cost of the seams in nats. Above the first the tiles are not one picture, and above the
/// second they may not be.
const MOST_SEAM_COST: [f32; 2] = [-0.45, -1.4];
/// A seam that costs more is broken: each of its sides fits another tile much better.
const BROKEN: f32 = 2.0;

/// The picture puzzle in `view`.
pub fn read(view: &Viewport, original: Option<&Raster>) -> Option<Interpretation> {
    let original = original.map(Original::new);
    let grids = |view: &Viewport| {
        let mut grids = find_grids(&view.raster, view.size);
        grids.retain(|it| view.admits(it.size, it.bounds()));
        grids
    };
    let upright = grids(view);
    let found = read_grids(view, &upright, original.as_ref());
    if view.outline.is_some() || found.as_ref().is_some_and(Interpretation::is_sure) {
        return found;
    }
    let from_slanted = perspective::straightening(&view.raster).and_then(|inwards| {
        // Seams that are blurred are sharper in a smaller copy.
        let mut readings = Vec::new();
        for side in [1000.0, 520.0] {
            let copy = view.mapped(&inwards, side);
            let found = read_grids(&copy, &grids(&copy), original.as_ref());
            readings.extend(found.map(|it| it.seen_through(&copy.outwards)));
            if readings.last().is_some_and(Interpretation::is_sure) {
                return readings.pop();
            }
        }
        readings.into_iter().next()
    });
    match (found, from_slanted) {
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
    matched.or_else(|| by_edges(&patches).map(|it| it.0))
}

fn read_grids(
    view: &Viewport,
    grids: &[TileGrid],
    original: Option<&Original>,
) -> Option<Interpretation> {
    let least = 0.3 * grids.first()?.score;
    let image = Thumbnails::new(&view.raster);
    let likely = grids.iter().take(MOST_GRIDS).filter(|it| it.score > least);
    let all = Vec::from_iter(likely.map(|&grid| Patches::new(&image, grid)));
    // Tiles that all look the same, as on a chessboard, are no picture.
    let is_varied = |it: &&Patches| {
        let different = it.classes.iter().enumerate().filter(|&(cell, &class)| cell == class);
        2 * different.count() > it.classes.len()
    };
    let matched = original.and_then(|original| all.iter().find_map(|it| by_original(it, original)));
    let is_matched = matched.is_some();
    let mut found = matched.or_else(|| {
        let is_whole = |it: &&Patches| !it.grid.goes_on || it.grid.score == grids[0].score;
        let assembled = all.iter().filter(is_varied).filter(is_whole).filter_map(by_edges);
        assembled.into_iter().find_map(|(found, is_puzzle)| is_puzzle.then_some(found))
    })?;
    // Rows with faint seams may have been left out, and a clear reading with them shows it.
    if !found.is_sure() && view.size.is_none() && (is_matched || grids[0].goes_on) {
        let extended = [1, 2].into_iter().flat_map(|it| grids[0].extended(it, view.raster.area()));
        let mut readings =
            extended.map(|it| Patches::new(&image, it)).filter_map(|it| match original {
                Some(original) if is_matched => by_original(&it, original),
                _ => by_edges(&it).map(|it| it.0),
            });
        found = readings.find(Interpretation::is_sure).unwrap_or(found);
    }
    // A small solved board is likely the preview of one that was missed.
    let [top_left, top_right, ..] = found.corners();
    let is_small =
        3.0 * distance(top_left, top_right) < view.raster.width.min(view.raster.height) as f32;
    if is_small && found.cheapest().0.homes.is_sorted() {
        found.suspect_all();
    }
    Some(found)
}

fn interpretation(patches: &Patches, hypotheses: Vec<Hypothesis>) -> Interpretation {
    let mut found = Interpretation {
        kind: TileKind::Picture,
        size: patches.grid.size,
        frame: patches.grid.frame(),
        hypotheses,
        classes: patches.classes.clone(),
        suspects: Vec::new(),
        numbers: None,
    };
    if patches.grid.goes_on {
        found.suspect_all();
    }
    found
}

fn by_original(patches: &Patches, original: &Original) -> Option<Interpretation> {
    let matched = alignment::matches(original, patches)?;
    let mut found = interpretation(patches, matched.hypotheses);
    found.suspects.extend(matched.suspects);
    Some(found)
}

/// The best reading by the edges alone, and whether the tiles seem to be a puzzle at all.
fn by_edges(patches: &Patches) -> Option<(Interpretation, bool)> {
    let (size, blank_costs) = (patches.grid.size, patches.blank_costs());
    let mut blanks = Vec::from_iter(0..size.cells());
    keep_least(&mut blanks, 3, |&cell| blank_costs[cell]);
    let likely = blanks.iter().filter(|&&cell| blank_costs[cell] < blank_costs[blanks[0]] + 6.0);
    let jigsaws = Vec::from_iter(likely.map(|&blank| Jigsaw {
        size,
        seams: Seams::new(patches, blank),
        blank,
        classes: &patches.classes,
    }));
    let mut hypotheses = Vec::from_iter(jigsaws.iter().flat_map(Jigsaw::arrangements));
    hypotheses.iter_mut().for_each(|it| it.cost += blank_costs[it.blank]);
    let mut found = interpretation(patches, hypotheses);

    let best = found.cheapest().0.clone();
    let mut goal = vec![0; size.cells()];
    best.homes.iter().enumerate().for_each(|(cell, &home)| goal[home] = cell);
    let seams = Vec::from_iter(jigsaws.iter().find(|it| it.blank == best.blank)?.seam_costs(&goal));
    let seam_cost = mean(seams.iter().map(|it| it.1));
    // Broken seams are left where the grid has a row too many or too few.
    let broken = Vec::from_iter(seams.iter().filter(|it| it.1 > BROKEN));
    if broken.len() > (seams.len() / 12).max(1) {
        found.suspects.extend(broken.iter().flat_map(|it| it.0));
    }
    let has_blank = patches.detail[best.blank] < 0.3 * median(patches.detail.iter().copied()) + 0.2;
    // A picture that is whole already may as well be a view through a window.
    let is_whole = best.homes.is_sorted();
    if seam_cost > MOST_SEAM_COST[1] || !has_blank || is_whole {
        found.suspect_all();
    }
    Some((found, seam_cost < MOST_SEAM_COST[usize::from(!has_blank)] && (has_blank || !is_whole)))
}
