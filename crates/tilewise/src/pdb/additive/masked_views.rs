//! Lays out the patterns of up to four views in 16 vector lanes, for a search on [move
//! masks](super::masks). A *view* is one sum of additive pattern databases.
//!
//! Pattern `p` of view `v` has lane `4 * p + v`. A move slides one tile, and so concerns one lane
//! of each view. If there are fewer than four views, they are repeated.

use std::sync::Arc;

use super::masks::MaskTable;
use super::view::View;
use crate::{Move, Size};

pub(crate) const MASK_VIEWS: usize = 4;
pub(crate) const MASK_LANES: usize = 16;

/// A word for each pattern.
pub(crate) type PatternLanes = [u32; MASK_LANES];

/// A word for each view.
pub(crate) type ViewLanes = [u32; MASK_VIEWS];

/// How the patterns that hold one tile see its moves.
#[derive(Clone, Copy, Default)]
pub(crate) struct TileLanes {
    /// The lane of its pattern in each view. The blank and a wall have none.
    pub lanes: Option<[usize; MASK_VIEWS]>,
    /// For each move of the blank, the bit of the mask that says whether it lowers the distance.
    pub bits: [ViewLanes; 4],
    /// For each move of the blank, what it adds to the index of the placement.
    pub steps: [ViewLanes; 4],
}

pub(crate) struct MaskedViews {
    /// A lane that has no pattern gets some table, and never reads it.
    pub tables: [Arc<MaskTable>; MASK_LANES],
    pub tiles: Vec<TileLanes>,
    /// For each tile, view and cell, what the tile on that cell adds to the index.
    terms: Vec<[Vec<u32>; MASK_VIEWS]>,
}

impl MaskedViews {
    /// Whether these views fit in the lanes.
    pub(super) fn can_hold(views: &[&View]) -> bool {
        views.len() <= MASK_VIEWS && views.iter().all(|it| it.patterns() <= MASK_LANES / MASK_VIEWS)
    }

    /// `None` unless the `views` fit, and `masks` has a table for each of their patterns.
    pub(super) fn new(size: Size, views: &[&View], masks: &[Arc<MaskTable>]) -> Option<Self> {
        let mut tables: [_; MASK_LANES] = std::array::repeat(masks.first()?.clone());
        let mut tiles = vec![TileLanes::default(); size.cells()];
        let mut terms = vec![<[Vec<u32>; MASK_VIEWS]>::default(); size.cells()];
        for (number, view) in views.iter().cycle().take(MASK_VIEWS).enumerate() {
            for (tile, place) in (0..size.cells()).filter_map(|it| Some((it, view.place_of(it)?))) {
                let lane = MASK_VIEWS * place.pattern + number;
                let table = masks.iter().find(|it| it.table.pattern == place.table.pattern)?;
                let TileLanes { lanes, bits, steps } = &mut tiles[tile];
                (*tables.get_mut(lane)?, lanes.get_or_insert_default()[number]) =
                    (table.clone(), lane);
                let weight = (size.cells() as u32).pow(place.rank as u32);
                let term = Vec::from_iter(place.cells.iter().map(|&it| weight * u32::from(it)));
                for step in Move::ALL {
                    // A symmetry turns a move in the same way wherever it is made.
                    let moved = |blank| Some((size.neighbour(blank, step)?, blank));
                    let (from, to) = (0..size.cells()).find_map(moved)?;
                    let turned = place.table.pattern.open_cells.size;
                    let images = [from, to].map(|cell| usize::from(place.cells[cell]));
                    let is_its_way =
                        |&way: &Move| turned.neighbour(images[0], way) == Some(images[1]);
                    let direction = Move::ALL.into_iter().find(is_its_way)?;
                    bits[step as usize][number] = 1 << (4 * place.rank + direction as usize);
                    steps[step as usize][number] = term[to].wrapping_sub(term[from]);
                }
                terms[tile][number] = term;
            }
        }
        Some(Self { tables, tiles, terms })
    }

    /// The masks at these `indices` of the patterns that hold `tile`, where some are not yet known.
    #[cold]
    #[inline(never)]
    pub fn work_out(&self, tile: usize, indices: &ViewLanes) -> ViewLanes {
        let lanes = self.tiles[tile].lanes.unwrap_or_default();
        std::array::from_fn(|view| self.tables[lanes[view]].mask(indices[view]))
    }

    /// The index and the mask of each pattern's placement. `tiles` has the tile on each cell.
    pub fn measure(&self, tiles: &[u8]) -> (PatternLanes, PatternLanes) {
        let (mut indices, mut is_used) = ([0; MASK_LANES], [false; MASK_LANES]);
        for (cell, &tile) in tiles.iter().enumerate() {
            let tile = usize::from(tile);
            for (&lane, term) in self.tiles[tile].lanes.iter().flatten().zip(&self.terms[tile]) {
                (indices[lane], is_used[lane]) = (indices[lane] + term[cell], true);
            }
        }
        let mask = |lane: usize| is_used[lane].then(|| self.tables[lane].mask(indices[lane]));
        (indices, std::array::from_fn(|lane| mask(lane).unwrap_or(0)))
    }
}
