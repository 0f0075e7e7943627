//! Tables that are built or loaded together, and what that takes.

use super::additive::layout::{count_sets, estimate_cohorts};
use super::additive::order::{self, MAX_TILES};
use super::additive::pattern::Pattern;
use crate::runtime::work::{Work, price};

#[derive(Clone, Debug, Default)]
pub(crate) struct TableSet {
    /// The distinct patterns, the largest first.
    pub patterns: Vec<Pattern>,
    pub bytes: u64,
    /// The most memory in use while it is built.
    pub peak: u64,
    pub build_cost: Work,
    pub load_cost: Work,
}

impl TableSet {
    /// `None` if a table would be too large to index. The patterns are of one shape.
    pub fn new(mut patterns: Vec<Pattern>) -> Option<Self> {
        patterns.sort_by_key(|each| (MAX_TILES - each.tiles(), each.homes, each.blank_home));
        patterns.dedup();
        let mut bundle = Self::default();
        for alike in patterns.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let (open_cells, tiles, tables) =
                (alike[0].open_cells, alike[0].tiles(), alike.len() as u64);
            let (sets, cohorts) =
                (count_sets(open_cells.count(), tiles), estimate_cohorts(open_cells, tiles)?);
            let entries = cohorts * order::count(tiles) as u64;
            bundle.bytes += tables * entries / 8 + 8 * sets;
            // A build holds a second copy of one table, and the moves between cohorts.
            let building = entries / 8 + cohorts * (24 + 24 * tiles as u64);
            bundle.peak = bundle.peak.max(bundle.bytes + building);
            bundle.build_cost += price::building_table(entries, cohorts) * tables;
            bundle.load_cost += price::loading_tables(tables * entries, sets);
        }
        Some(Self { patterns, ..bundle })
    }
}
