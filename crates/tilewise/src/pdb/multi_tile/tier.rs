//! Chooses the multi-tile abstractions that a shape and goal can have, from the weakest to the
//! strongest.

use std::sync::Arc;

use super::abstraction::Abstraction;
use super::build::build;
use super::graph::StationGraph;
use super::table::AbstractionTable;
use crate::pdb::provider::{Loader, Tier, TierCost};
use crate::pdb::store::TableKey;
use crate::runtime::work::{Work, budget, price};
use crate::{Limit, Size};

/// At most this many tiles get a colour of their own. With more, no board of over 12 cells would
/// have a table that could be built.
const MOST_NAMED: usize = 9;

/// A tier costs at least this many times as much as the one below.
const GROWTH: u64 = 4;

#[derive(Debug)]
pub(crate) struct MultiTileTier {
    /// The abstractions for the puzzle as it is, and those for its transpose.
    axes: [Vec<Abstraction>; 2],
    /// The same abstractions without repeats.
    pub abstractions: Vec<Abstraction>,
    cost: TierCost,
}

impl Tier for MultiTileTier {
    /// The tables for the puzzle as it is, and those for its transpose.
    type Loaded = [Vec<Arc<AbstractionTable>>; 2];

    const NODE_PRICE: Work = price::MULTI_NODE;

    fn cost(&self) -> TierCost {
        self.cost
    }

    fn files(&self) -> Vec<TableKey> {
        self.abstractions.iter().map(|abstraction| abstraction.key()).collect()
    }

    fn load(&self, loader: &mut Loader) -> Result<Arc<Self::Loaded>, Limit> {
        let run = loader.run;
        let mut table = |&abstraction: &Abstraction| {
            loader.shared(abstraction, |loader| {
                let graph = StationGraph::new(abstraction, run)?;
                let (key, length) = (abstraction.key(), Some(abstraction.bytes() as usize));
                let bits = loader.content(key, length, || build(abstraction, &graph, run))?;
                Ok(AbstractionTable { abstraction, graph, bits })
            })
        };
        let mut tables =
            |axis: usize| self.axes[axis].iter().map(&mut table).collect::<Result<_, _>>();
        Ok(Arc::new([tables(0)?, tables(1)?]))
    }
}

impl MultiTileTier {
    fn new(axes: [Vec<Abstraction>; 2]) -> Self {
        let (mut abstractions, mut cost) = (axes[0].clone(), TierCost::default());
        abstractions.extend(axes[1].iter().filter(|it| !axes[0].contains(it)));
        for abstraction in &abstractions {
            cost.bytes += abstraction.memory();
            cost.build_cost += abstraction.build_cost();
            cost.load_cost += abstraction.load_cost();
        }
        cost.peak = cost.bytes + abstractions.iter().map(|it| it.bytes()).max().unwrap_or(0);
        Self { axes, abstractions, cost }
    }

    pub fn all(size: Size, blank_home: usize) -> Vec<Self> {
        let (column, row) = size.position(blank_home);
        let mut tiers: Vec<Self> = Vec::new();
        // Parity decides the order of the last two tiles.
        for named in (1..=MOST_NAMED.min(size.cells() - 3)).rev() {
            let axes = [(size, row), (size.transposed(), column)];
            let tier = Self::new(axes.map(|(size, row)| abstractions(size, row, named)));
            let is_wanted = match tiers.last() {
                Some(above) if above.cost.build_cost <= budget::FIRST_BEAM => break,
                Some(above) => tier.cost.build_cost * GROWTH <= above.cost.build_cost,
                None => tier.cost.build_cost <= budget::LONGEST_MULTI_TILE_TIER,
            };
            tiers.extend(is_wanted.then_some(tier));
        }
        tiers.reverse();
        tiers
    }
}

/// The abstractions in which `named` tiles have a colour each, and the rest share one. The named
/// tiles are those nearest to a corner: first the bottom right, then the top right. Mirror images
/// cover the other two corners.
///
/// This leaves fewer nodes than even groups of tiles do in the same memory, and the second table
/// saves about as many as one that is eight times as large.
fn abstractions(size: Size, blank_row: usize, named: usize) -> Vec<Abstraction> {
    let (right, bottom) = (size.width() - 1, size.height() - 1);
    let blank_row = blank_row.min(bottom - blank_row);
    let around = |corner: usize| {
        let cell = |tile: usize| tile + usize::from(tile >= blank_row * size.width());
        let mut tiles: Vec<usize> = (0..size.cells() - 1).collect();
        tiles.sort_by_key(|&tile| (size.distance(cell(tile), corner), tile));
        let mut groups = vec![0; tiles.len()];
        tiles.iter().zip(1..=named).for_each(|(&tile, group)| groups[tile] = group);
        Abstraction::new(size, blank_row, &groups)
    };
    let first = around(size.cells() - 1);
    if first.is_exact() { vec![first] } else { vec![first, around(right)] }
}
