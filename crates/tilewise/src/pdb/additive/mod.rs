//! Additive pattern databases (Korf and Felner, 2002) for ordinary and walled puzzles, compressed to
//! one bit an entry (Clausecker and Reinefeld, 2019).
//!
//! A [`partition`] splits the tiles into patterns, and each [`pattern`] has a table, which is indexed
//! by the [`layout`] of its cells and the [`order`] of its tiles. The sum over one partition, on the
//! board or a mirror image, is a [`view`]. The [`heuristic`] is the maximum over the views of a [`tier`].
//! A long search reads the tables as move [`masks`] instead.

mod backward;
mod backward_partition;
mod build;
mod deep_automaton;
mod graph;
mod heuristic;
mod layout;
mod lookup;
mod mask_store;
mod masked_views;
mod masks;
pub(super) mod order;
mod partition;
mod pattern;
mod shape;
mod table_set;
#[cfg(test)]
mod tests;
mod tier;
mod transpose;
mod view;

use std::sync::Arc;

pub(crate) use heuristic::{AdditiveHeuristic, Cursor};
pub(crate) use layout::Split;
pub(crate) use lookup::{TableEntry, TableReader, TableRow};
pub(crate) use mask_store::{MaskCost, MaskStore};
pub(crate) use masked_views::{MASK_LANES, MASK_VIEWS, MaskedViews, PatternLanes, ViewLanes};
pub(crate) use pattern::{PatternSlide, Placement};
pub(crate) use shape::NodeShape;
use tier::AdditiveTier;
pub(crate) use view::View;

use super::open_cells::OpenCells;
use super::provider::Family;
use super::{MAX_CELLS, Tables};
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::work::budget;
use crate::{Limit, Size};

pub(crate) type AdditiveFamily = Family<AdditiveTier>;

fn serves(size: Size) -> bool {
    !size.is_line() && size.cells() <= MAX_CELLS
}

impl Tables {
    /// The additive tiers for a goal, unless the board is a line or too large for them.
    pub fn family(
        &self,
        open_cells: impl Into<OpenCells>,
        blank_home: usize,
    ) -> Option<Arc<AdditiveFamily>> {
        let open_cells = open_cells.into();
        let tiers = || AdditiveTier::all(open_cells, blank_home);
        serves(open_cells.size).then(|| self.family_of((open_cells, blank_home), tiers))
    }

    /// The `pattern` heuristic: the strongest tier that builds in about a second. It is always the
    /// same one, so that node counts can be compared.
    pub fn pattern_heuristic(
        &self,
        puzzle: &Puzzle,
        run: &Run,
    ) -> Result<Option<Arc<AdditiveHeuristic>>, Limit> {
        let goal = (puzzle.size.into(), puzzle.blank_home());
        let quick = || {
            let mut tiers = AdditiveTier::all(goal.0, goal.1);
            let is_quick =
                |tier: &AdditiveTier| tier.tables.cost.build_cost <= budget::PATTERN_HEURISTIC;
            tiers.swap_remove(tiers.iter().rposition(is_quick).unwrap_or(0))
        };
        serves(puzzle.size).then(|| self.fixed(goal, quick, run)).transpose()
    }
}
