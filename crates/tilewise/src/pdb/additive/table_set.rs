//! Additive tables that are built or loaded together, and what that costs.

use std::sync::Arc;

use super::build::build;
use super::layout::{Layout, count_sets, estimate_cohorts};
use super::order::{self, MAX_TILES};
use super::pattern::{Pattern, PatternTable, table_bytes};
use crate::Limit;
use crate::pdb::provider::{Loader, TierCost};
use crate::pdb::store::TableKey;
use crate::runtime::work::price;

#[derive(Clone, Debug, Default)]
pub(crate) struct TableSet {
    /// The distinct patterns, the largest first.
    pub patterns: Vec<Pattern>,
    pub cost: TierCost,
}

impl TableSet {
    /// `None` if a table would be too large to index. The patterns all have the same open cells.
    pub fn new(mut patterns: Vec<Pattern>) -> Option<Self> {
        patterns.sort_by_key(|each| (MAX_TILES - each.tiles(), each.homes, each.blank_home));
        patterns.dedup();
        let mut cost = TierCost::default();
        for alike in patterns.chunk_by(|a, b| a.tiles() == b.tiles()) {
            let (open_cells, tiles) = (alike[0].open_cells, alike[0].tiles());
            let (tables, sets) = (alike.len() as u64, count_sets(open_cells.count(), tiles));
            let cohorts = estimate_cohorts(open_cells, tiles)?;
            let entries = cohorts * order::count(tiles) as u64;
            cost.bytes += tables * entries / 8 + 8 * sets;
            // A build holds a second copy of one table, and the moves between cohorts.
            let building = entries / 8 + cohorts * (24 + 24 * tiles as u64);
            cost.peak = cost.peak.max(cost.bytes + building);
            cost.build_cost += price::building_table(entries, cohorts) * tables;
            cost.load_cost += price::loading_tables(tables * entries, sets);
        }
        Some(Self { patterns, cost })
    }

    pub fn files(&self) -> Vec<TableKey> {
        self.patterns.iter().map(|pattern| pattern.key()).collect()
    }

    pub fn load(&self, loader: &mut Loader) -> Result<Vec<Arc<PatternTable>>, Limit> {
        let run = loader.run;
        let table = |&pattern: &Pattern| {
            let (open_cells, tiles, key) = (pattern.open_cells, pattern.tiles(), pattern.key());
            let layout =
                loader.shared((open_cells, tiles), |_| Layout::new(open_cells, tiles, run))?;
            loader.shared(pattern, |loader| {
                let build = || build(pattern, &layout, &key.describe(), run);
                let bits = loader.content(key, Some(table_bytes(&layout)), build)?;
                Ok(PatternTable::new(pattern, layout, bits))
            })
        };
        self.patterns.iter().map(table).collect()
    }
}
