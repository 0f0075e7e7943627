//! The colours of a picture, and which of them each tile has.

use crate::Arrangement;
use crate::model::problem::blocks::Blocks;
use crate::model::problem::{FREE, Variant};

pub type Colour = [u8; 3];

pub const TRAY: Colour = [0x1f, 0x26, 0x37];
/// The numbers on the tiles.
pub const INK: Colour = [0x17, 0x1c, 0x2a];
/// The bar that shows how many of the moves are made.
pub const BAR: Colour = [0xd5, 0xdc, 0xee];
/// The tiles' colours run through these, from the goal's top row to its bottom one.
const RAMP: [Colour; 4] =
    [[0xff, 0x8f, 0x7a], [0xff, 0xcb, 0x5c], [0x6f, 0xdc, 0xae], [0x74, 0xb9, 0xff]];
/// A tile that may end anywhere, and a wall.
const UNNAMED: Colour = [0xb4, 0xbb, 0xcb];
const WALL: Colour = [0x4d, 0x57, 0x6e];
/// Rows share a colour where there are more than this, since a GIF has only 256.
const MAX_BANDS: usize = 10;
pub const MAX_FACES: usize = MAX_BANDS + 2;

pub struct Colours {
    pub faces: Vec<Colour>,
    /// For each cell, the index in `faces` of the tile that starts on it, or of its wall.
    pub of_cell: Vec<usize>,
}

impl Colours {
    /// A tile has the band of its row in the goal. If some share their homes, each group has a band.
    pub fn new(variant: &Variant) -> Self {
        let (size, wanted) = (variant.geometry.size, &variant.labels.wanted);
        let mut groups = Vec::from_iter(variant.tiles().map(|(_, kind)| kind.group));
        groups.retain(|&group| group != FREE);
        let (named, has_others) =
            (groups.len(), groups.len() + variant.blanks().count() < size.cells());
        groups.sort_unstable();
        groups.dedup();
        let is_by_row = groups.len() == named;
        let places = if is_by_row { size.height() } else { groups.len() };
        let place = |group: u32| match is_by_row {
            true => wanted.iter().position(|&it| it == group).map(|home| size.position(home).1),
            false => groups.binary_search(&group).ok(),
        };
        let bands = places.min(MAX_BANDS);
        let mut of_cell = vec![bands + 1; size.cells()];
        for (cell, kind) in variant.tiles() {
            let place = place(kind.group).filter(|_| kind.group != FREE);
            of_cell[cell] = place.map_or(bands, |place| place * bands / places);
        }
        let others = [UNNAMED, WALL].into_iter().filter(|_| has_others);
        Self { faces: (0..bands).map(|band| on_ramp(band, bands)).chain(others).collect(), of_cell }
    }

    /// Each rigid piece that the goal names has a band, in the order of their homes.
    pub fn of_blocks(blocks: &Blocks, start: &Arrangement) -> Self {
        let homes = || blocks.kinds.iter().filter_map(|kind| kind.home);
        let (places, mut of_cell) = (homes().count(), Vec::new());
        let bands = places.min(MAX_BANDS);
        of_cell.resize(start.size().cells(), bands + 1);
        for block in &blocks.start {
            let band = |home| homes().filter(|&other| other < home).count() * bands / places;
            of_cell[block.anchor] = blocks.kinds[block.kind].home.map_or(bands, band);
        }
        let faces = (0..bands).map(|band| on_ramp(band, bands)).chain([UNNAMED, WALL]);
        Self { faces: faces.collect(), of_cell }
    }
}

fn on_ramp(band: usize, bands: usize) -> Colour {
    let along = (band * (RAMP.len() - 1)) as f32 / (bands - 1).max(1) as f32;
    let stop = (along as usize).min(RAMP.len() - 2);
    mix(RAMP[stop], RAMP[stop + 1], along - stop as f32)
}

/// The colour that lies `share` of the way from `from` to `to`.
pub fn mix(from: Colour, to: Colour, share: f32) -> Colour {
    [0, 1, 2].map(|i| (f32::from(from[i]) * (1.0 - share) + f32::from(to[i]) * share).round() as u8)
}

/// The part of the progress bar that is not filled yet.
pub fn groove() -> Colour {
    mix(TRAY, BAR, 0.16)
}
