//! Which colourings a shape and goal get, from the weakest to the strongest.

use super::abstraction::Abstraction;
use crate::Size;
use crate::runtime::work::{Work, budget};

/// With more, no board of over 12 cells would have a table that could be built.
const MOST_NAMED: usize = 9;

/// A tier costs at least this many times as much as the one below.
const GROWTH: u64 = 4;

#[derive(Debug)]
pub(crate) struct MultiTileTier {
    /// For the puzzle as it is, and transposed.
    pub axes: [Vec<Abstraction>; 2],
    /// Each of those once.
    pub abstractions: Vec<Abstraction>,
    /// In memory: once it is there, and the most while it is built.
    pub bytes: u64,
    pub peak: u64,
    pub build_cost: Work,
    pub load_cost: Work,
}

impl MultiTileTier {
    pub fn new(axes: [Vec<Abstraction>; 2]) -> Self {
        let mut abstractions = axes[0].clone();
        abstractions.extend(axes[1].iter().filter(|it| !axes[0].contains(it)));
        let (mut bytes, mut build_cost, mut load_cost) = (0, Work::NONE, Work::NONE);
        for abstraction in &abstractions {
            bytes += abstraction.memory();
            build_cost += abstraction.build_cost();
            load_cost += abstraction.load_cost();
        }
        let peak = bytes + abstractions.iter().map(|it| it.bytes()).max().unwrap_or(0);
        Self { axes, abstractions, bytes, peak, build_cost, load_cost }
    }

    pub fn all(size: Size, blank_home: usize) -> Vec<Self> {
        let (column, row) = size.position(blank_home);
        let mut tiers: Vec<Self> = Vec::new();
        // Parity decides the order of the last two tiles.
        for named in (1..=MOST_NAMED.min(size.cells() - 3)).rev() {
            let axes = [(size, row), (size.transposed(), column)];
            let tier = Self::new(axes.map(|(size, row)| abstractions(size, row, named)));
            let is_wanted = match tiers.last() {
                Some(above) if above.build_cost <= budget::FIRST_BEAM => break,
                Some(above) => tier.build_cost * GROWTH <= above.build_cost,
                None => tier.build_cost <= budget::LONGEST_COLOURED_TIER,
            };
            tiers.extend(is_wanted.then_some(tier));
        }
        tiers.reverse();
        tiers
    }

    /// Whether it is worth files in the cache.
    pub fn is_stored(&self) -> bool {
        self.build_cost > budget::UNSTORED_TABLES
    }
}

/// Those in which `named` tiles have a colour each, and the rest share one. The named tiles are
/// those nearest to a corner: first the bottom right, then the top right. Views add the other two.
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
