//! A pattern database: for some of the tiles, the fewest moves of theirs that bring them home.
//!
//! The tables are *additive*, since each counts only moves of its own tiles, and *zero-aware*
//! (Clausecker and Reinefeld, 2019), since an entry also knows the blank's region. A move of a
//! pattern's tile changes that distance by exactly one, so bit 1 of the new distance tells up from
//! down, and an entry is that one bit.
//!
//! The bit for a placement is at `rank * stride + cohort`. Moves that keep the tiles' order stay
//! in one row of that matrix, and often in one cache line.

use std::sync::Arc;

use super::layout::{CohortIndex, Layout, RegionField, Regions, SetCohorts};
use super::order::{self, Order, ROTATIONS, Ranks};
use crate::model::cell_set::{CellSet, below, members};
use crate::pdb::MAX_CELLS;
use crate::pdb::open_cells::OpenCells;
use crate::pdb::store::TableKey;
use crate::runtime::Pages;
use crate::{Move, Size};

/// The tiles that a table is for, each named by its home, and the board that they move on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Pattern {
    pub open_cells: OpenCells,
    pub blank_home: usize,
    pub homes: CellSet,
}

impl Pattern {
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    pub fn key(self) -> TableKey {
        let Self { open_cells: OpenCells { size, walls }, blank_home, homes } = self;
        match walls {
            0 => TableKey::Pattern(size, blank_home, homes),
            _ => TableKey::of_a_variant(size, "pattern", [walls, blank_home as u64, homes]),
        }
    }

    /// The placement at the goal.
    pub fn goal(self) -> Placement {
        Placement::new(self.homes, order::pack(0..self.tiles()))
    }

    pub(super) fn parity(self) -> DistanceParity {
        let (size, row) = (self.open_cells.size, 0xaaaa_aaaa_aaaa_aaaa_u64);
        let odd_in_row = |y: usize| (row >> (y % 2) & below(size.width())) << (y * size.width());
        DistanceParity { homes: self.homes, odd_cells: (0..size.height()).map(odd_in_row).sum() }
    }
}

/// Tells whether a pattern's distance is odd. A move changes the colour of one tile's cell, as on a
/// chessboard, so that depends only on which cells the tiles occupy.
#[derive(Clone, Copy)]
pub(super) struct DistanceParity {
    homes: CellSet,
    /// The cells of one colour of that chessboard.
    odd_cells: CellSet,
}

impl DistanceParity {
    /// The distance modulo 2.
    #[inline(always)]
    pub fn of(self, occupied: CellSet) -> usize {
        ((occupied ^ self.homes) & self.odd_cells).count_ones() as usize % 2
    }
}

/// Where a pattern's tiles stand: the occupied cells in the low 36 bits, then their order, and
/// in the top two bits their distance modulo 4. The default has no tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Placement(u64);

const DISTANCE_SHIFT: u32 = 62;

impl Placement {
    /// The bit at which the order starts.
    pub const ORDER_SHIFT: u32 = MAX_CELLS as u32;

    pub(super) fn new(occupied: CellSet, order: Order) -> Self {
        Self(occupied | u64::from(order) << Self::ORDER_SHIFT)
    }

    #[inline(always)]
    pub(super) fn occupied(self) -> CellSet {
        self.0 & below(MAX_CELLS)
    }

    /// The order of the tiles. It has stray bits above it, which rotating and ranking leave alone.
    #[inline(always)]
    pub(super) fn order(self) -> Order {
        (self.0 >> Self::ORDER_SHIFT) as Order
    }

    /// The placement after `slide`. It keeps the old distance until [`Placement::settle`] is
    /// called.
    #[inline(always)]
    pub fn slid(self, slide: PatternSlide) -> Self {
        let order = ROTATIONS[slide.rotation(self.0)].apply(self.order());
        Self::new(self.occupied() ^ slide.both(), order)
    }

    /// Updates the distance of a placement that has just slid, from the table's bit for it. Returns
    /// 1 if the distance fell, and 0 if it rose.
    #[inline(always)]
    pub fn settle(&mut self, bit: u64) -> u64 {
        let uphill = self.0.wrapping_add(1 << DISTANCE_SHIFT);
        // The new distance is odd where the old was even, and its other bit is the table's.
        self.0 = uphill & !(1 << 63) | bit << 63;
        (uphill ^ self.0) >> 63
    }
}

/// A tile sliding from one cell to the next, as a pattern table sees it.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(4))]
pub(crate) struct PatternSlide {
    /// The cell that the tile leaves, where the blank arrives.
    pub from: u8,
    pub(super) to: u8,
    pub blank: RegionField,
}

impl PatternSlide {
    pub(super) fn new(size: Size, from: usize, to: usize) -> Self {
        Self { from: from as u8, to: to as u8, blank: RegionField::new(size, from) }
    }

    /// Every slide on a board, indexed by `4 * from + the direction in which the tile goes`.
    pub(super) fn all(size: Size) -> Vec<Option<Self>> {
        let from =
            |cell| Move::ALL.map(|way| Some(Self::new(size, cell, size.neighbour(cell, way)?)));
        (0..size.cells()).flat_map(from).collect()
    }

    /// Every slide of a tile on `occupied` into `region`, taken from [`PatternSlide::all`].
    pub(super) fn into_region(
        all: &[Option<Self>],
        occupied: CellSet,
        region: CellSet,
    ) -> impl Iterator<Item = Self> {
        let of_tiles = members(occupied).flat_map(|from| all[4 * from..][..4].iter().flatten());
        of_tiles.copied().filter(move |slide| region >> slide.to & 1 != 0)
    }

    #[inline(always)]
    fn both(self) -> CellSet {
        1 << self.from | 1 << self.to
    }

    /// The index into [`ROTATIONS`] of what it does to the order of the tiles on `occupied`.
    #[inline(always)]
    pub(super) fn rotation(self, occupied: CellSet) -> usize {
        let old = occupied & below(self.from.into());
        let new = (occupied ^ self.both()) & below(self.to.into());
        (8 * old.count_ones() + new.count_ones()) as usize % 64
    }

    pub(super) fn cohort_after(self, index: &CohortIndex, occupied: CellSet) -> usize {
        index.set(occupied ^ self.both()).cohort(self.blank)
    }
}

#[derive(Debug)]
pub(crate) struct PatternTable {
    pub pattern: Pattern,
    pub layout: Arc<Layout>,
    pub bits: Arc<Pages>,
    pub ranks: &'static Ranks,
    slides: Vec<Option<PatternSlide>>,
    regions: Regions,
}

/// Where the entries of one placement are, for all the regions that the blank may be in.
#[derive(Clone, Copy)]
pub(super) struct PlacementRow<'a> {
    first: usize,
    set: &'a SetCohorts,
}

impl PlacementRow<'_> {
    /// The number of an entry's bit in its table.
    #[inline]
    pub fn position(self, blank: RegionField) -> usize {
        self.first + self.set.cohort(blank)
    }
}

/// The bits in one row of a table: the cohorts, padded to whole words.
pub(super) fn stride(layout: &Layout) -> usize {
    layout.cohorts.next_multiple_of(64)
}

pub(crate) fn table_bytes(layout: &Layout) -> usize {
    stride(layout) / 8 * order::count(layout.tiles)
}

impl PatternTable {
    pub fn new(pattern: Pattern, layout: Arc<Layout>, bits: Arc<Pages>) -> Self {
        assert_eq!(bits.bytes().len(), table_bytes(&layout));
        let (size, ranks) = (pattern.open_cells.size, Ranks::of(layout.tiles));
        Self {
            pattern,
            layout,
            bits,
            ranks,
            slides: PatternSlide::all(size),
            regions: Regions::new(pattern.open_cells),
        }
    }

    /// Reads an entry as a [`TableReader`](super::lookup::TableReader) does, but with every index
    /// checked.
    #[inline]
    fn bit(&self, placement: Placement, blank: RegionField) -> u64 {
        self.bit_at(self.row(placement).position(blank))
    }

    #[inline(always)]
    pub(super) fn row(&self, placement: Placement) -> PlacementRow<'_> {
        let first = self.ranks.rank(placement.order()) * stride(&self.layout);
        PlacementRow { first, set: self.layout.index().set(placement.occupied()) }
    }

    #[inline]
    pub(super) fn bit_at(&self, position: usize) -> u64 {
        u64::from(self.bits.bytes()[position / 8] >> (position % 8) & 1)
    }

    /// The placement after one of its tiles slides, and whether its distance rose.
    #[inline]
    pub fn step(&self, placement: Placement, slide: PatternSlide) -> (Placement, bool) {
        let mut next = placement.slid(slide);
        let fell = next.settle(self.bit(next, slide.blank));
        (next, fell == 0)
    }

    /// The pattern's placement on a board, and its distance. An entry has only one bit, so the
    /// distance is found by following moves that lower it until the goal is reached.
    pub fn measure(&self, homes: &[u32], blank: usize) -> (Placement, usize) {
        let pattern = self.pattern;
        let cells = (0..homes.len()).filter(|&cell| pattern.homes >> homes[cell] & 1 != 0);
        let name =
            |cell: usize| (pattern.homes & below(homes[cell] as usize)).count_ones() as usize;
        let mut start =
            Placement::new(cells.clone().map(|cell| 1 << cell).sum(), order::pack(cells.map(name)));
        let bit = self.bit(start, RegionField::new(pattern.open_cells.size, blank));
        start.0 |= (2 * bit + pattern.parity().of(start.occupied()) as u64) << DISTANCE_SHIFT;

        let (mut at, mut blank, mut distance) = (start, blank, 0);
        loop {
            let mut regions = self.regions.of(at.occupied());
            let region = regions.find(|region| region >> blank & 1 != 0).unwrap_or(0);
            let downhill =
                PatternSlide::into_region(&self.slides, at.occupied(), region).find_map(|slide| {
                    let (next, rose) = self.step(at, slide);
                    (!rose).then_some((next, slide.from.into()))
                });
            // Only the goal has no way down.
            let Some(next) = downhill else { return (start, distance) };
            ((at, blank), distance) = (next, distance + 1);
        }
    }
}
