//! The graph of the moves between the [cohorts](super::layout) of a pattern, which the builder
//! searches. It is bipartite: the cohorts at an even distance from the goal form one side, and
//! those at an odd distance the other.

use super::layout::{Layout, Regions, sets};
use super::pattern::{Pattern, PatternSlide};
use crate::Limit;
use crate::runtime::Run;

/// The moves between cohorts.
pub(super) struct CohortGraph {
    /// For each cohort, `2 * its row on its side + its side`.
    pub rows: Vec<u32>,
    pub sides: [GraphSide; 2],
}

#[derive(Default)]
pub(super) struct GraphSide {
    /// For each row, the index in `moves` at which its moves end.
    ends: Vec<u32>,
    /// Each is `64 * the row on the other side + the rotation of the order that the move from there
    /// causes`.
    moves: Vec<u32>,
}

impl CohortGraph {
    pub fn new(pattern: Pattern, layout: &Layout, run: &Run) -> Result<Self, Limit> {
        let (regions, slides) =
            (Regions::new(pattern.open_cells), PatternSlide::all(pattern.open_cells.size));
        let (mut rows, mut sides) = (Vec::new(), [GraphSide::default(), GraphSide::default()]);
        let (index, parities) = (layout.index(), pattern.parity());
        for (number, occupied) in sets(pattern.open_cells, pattern.tiles()).enumerate() {
            if number % 4096 == 0 {
                run.check()?;
            }
            let parity = parities.of(occupied);
            let side = &mut sides[parity];
            for region in regions.of(occupied) {
                rows.push((2 * side.ends.len() + parity) as u32);
                side.moves.try_reserve(4 * pattern.tiles()).map_err(|_| Limit::Memory)?;
                side.moves.extend(PatternSlide::into_region(&slides, occupied, region).map(
                    |slide| {
                        let away = slide.rotation(occupied);
                        (64 * slide.cohort_after(&index, occupied) + away % 8 * 8 + away / 8) as u32
                    },
                ));
                side.ends.push(side.moves.len() as u32);
            }
        }
        for entry in sides.iter_mut().flat_map(|side| &mut side.moves) {
            *entry = rows[*entry as usize / 64] / 2 * 64 + *entry % 64;
        }
        Ok(Self { rows, sides })
    }
}

impl GraphSide {
    pub fn rows(&self) -> usize {
        self.ends.len()
    }

    pub fn moves(&self, row: usize) -> &[u32] {
        let start = row.checked_sub(1).map_or(0, |previous| self.ends[previous]);
        &self.moves[start as usize..self.ends[row] as usize]
    }
}
