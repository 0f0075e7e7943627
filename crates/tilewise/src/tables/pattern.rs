//! A pattern table: for some of the tiles, the fewest moves of theirs that bring them home.
//!
//! The tables are *additive*, since each counts only moves of its own tiles, and *zero-aware*
//! (Clausecker and Reinefeld, 2019), since an entry also knows the blank's region. A move of a
//! pattern's tile changes that distance by exactly one, so bit 1 of the new distance tells up from
//! down, and an entry is that one bit.
//!
//! The bit for a placement is at `rank * stride + cohort`. Moves that keep the tiles' order stay
//! in one row of that matrix, and often in one cache line.

use std::sync::Arc;

use super::layout::{Cells, Field, Index, Layout, MAX_CELLS, Regions, below, members};
use super::order::{self, Order, ROTATIONS, Ranks};
use crate::arch::{Pages, prefetch};
use crate::{Move, Size};

/// What a table is for. Tiles are named by their homes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Pattern {
    pub size: Size,
    pub blank_home: usize,
    pub homes: Cells,
}

impl Pattern {
    pub fn tiles(self) -> usize {
        self.homes.count_ones() as usize
    }

    /// The placement at the goal.
    pub fn goal(self) -> Placement {
        Placement::new(self.homes, order::pack(0..self.tiles()))
    }

    /// The parity of the distance, wherever the tiles occupy these cells: a move changes the
    /// colour of one tile's cell, as on a chessboard.
    pub fn parity(self, occupied: Cells) -> usize {
        members(occupied ^ self.homes).map(|cell| self.size.distance(0, cell)).sum::<usize>() % 2
    }
}

/// Where a pattern's tiles stand: the occupied cells in the low 36 bits, then their order, and
/// in the top two bits their distance modulo 4. The default has no tiles.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Placement(u64);

const DISTANCE_SHIFT: u32 = 62;

impl Placement {
    pub(super) fn new(occupied: Cells, order: Order) -> Self {
        Self(occupied | u64::from(order) << MAX_CELLS)
    }

    #[inline(always)]
    pub(super) fn occupied(self) -> Cells {
        self.0 & below(MAX_CELLS)
    }

    /// With stray bits above it, which rotating and ranking leave alone.
    #[inline(always)]
    pub(super) fn order(self) -> Order {
        (self.0 >> MAX_CELLS) as Order
    }

    #[inline(always)]
    pub fn covers(self, cell: u8) -> bool {
        self.0 >> cell & 1 != 0
    }

    /// After `slide`, with the old distance until [`Placement::settle`].
    #[inline(always)]
    pub fn slid(self, slide: &Slide) -> Self {
        let order = ROTATIONS[slide.rotation(self.0)].apply(self.order());
        Self::new(self.occupied() ^ slide.both, order)
    }

    /// Takes in the table's bit for a placement that has just slid. True if it went uphill.
    #[inline(always)]
    pub fn settle(&mut self, bit: u64) -> bool {
        let uphill = self.0.wrapping_add(1 << DISTANCE_SHIFT);
        let downhill = uphill >> 63 ^ bit;
        self.0 = uphill ^ downhill << 63;
        downhill == 0
    }
}

/// A tile sliding from one cell to the next, with the masks that this needs worked out.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slide {
    both: Cells,
    before_from: Cells,
    before_to: Cells,
    /// The cell that the tile leaves, where the blank arrives.
    pub from: u8,
    blank: Field,
}

impl Slide {
    pub(super) fn new(size: Size, from: usize, to: usize) -> Self {
        Self {
            both: 1 << from | 1 << to,
            before_from: below(from),
            before_to: below(to) & !(1 << from),
            from: from as u8,
            blank: Field::new(size, from),
        }
    }

    /// Every slide of a tile on `occupied` into `region`, taken from [`Slide::all`].
    pub(super) fn into_region(
        all: &[Option<Self>],
        occupied: Cells,
        region: Cells,
    ) -> impl Iterator<Item = &Self> {
        let of_tiles = members(occupied).flat_map(|from| all[4 * from..][..4].iter().flatten());
        of_tiles.filter(move |slide| slide.both & region != 0)
    }

    /// Indexed by `4 * from + the way that the tile goes`.
    pub(super) fn all(size: Size) -> Vec<Option<Self>> {
        let from =
            |cell| Move::ALL.map(|way| Some(Self::new(size, cell, size.neighbour(cell, way)?)));
        (0..size.cells()).flat_map(from).collect()
    }

    /// The index into [`ROTATIONS`] of what it does to the order of the tiles on `occupied`.
    #[inline(always)]
    pub(super) fn rotation(&self, occupied: Cells) -> usize {
        let (old, new) = (occupied & self.before_from, occupied & self.before_to);
        (8 * old.count_ones() + new.count_ones()) as usize % 64
    }

    pub(super) fn cohort_after(&self, index: &Index, occupied: Cells) -> usize {
        index.cohort(occupied ^ self.both, self.blank)
    }
}

#[derive(Debug)]
pub(super) struct Table {
    pub pattern: Pattern,
    pub layout: Arc<Layout>,
    pub bits: Pages,
    slides: Vec<Option<Slide>>,
    regions: Regions,
}

/// The bits in one row of a table: the cohorts, padded to whole words.
pub(super) fn stride(layout: &Layout) -> usize {
    layout.cohorts.next_multiple_of(64)
}

pub(super) fn table_bytes(layout: &Layout) -> usize {
    stride(layout) / 8 * order::count(layout.tiles)
}

impl Table {
    pub fn new(pattern: Pattern, layout: Arc<Layout>, bits: Pages) -> Self {
        let size = pattern.size;
        Self { pattern, layout, bits, slides: Slide::all(size), regions: Regions::new(size) }
    }

    pub fn lookup(&self) -> Lookup<'_> {
        Lookup {
            bits: self.bits.bytes(),
            stride: stride(&self.layout),
            ranks: Ranks::of(self.layout.tiles),
            cohorts: self.layout.index(),
        }
    }

    /// The pattern's placement on a board, and its distance, found by walking downhill.
    pub fn measure(&self, homes: &[u32], blank: usize) -> (Placement, usize) {
        let (pattern, lookup) = (self.pattern, self.lookup());
        let cells = (0..homes.len()).filter(|&cell| pattern.homes >> homes[cell] & 1 != 0);
        let name =
            |cell: usize| (pattern.homes & below(homes[cell] as usize)).count_ones() as usize;
        let mut start =
            Placement::new(cells.clone().map(|cell| 1 << cell).sum(), order::pack(cells.map(name)));
        let bit = lookup.bit(lookup.index(start, Field::new(pattern.size, blank)));
        start.0 |= (2 * bit + pattern.parity(start.occupied()) as u64) << DISTANCE_SHIFT;

        let (mut at, mut blank, mut distance) = (start, blank, 0);
        loop {
            let mut regions = self.regions.of(at.occupied());
            let region = regions.find(|region| region >> blank & 1 != 0).unwrap_or(0);
            let downhill =
                Slide::into_region(&self.slides, at.occupied(), region).find_map(|slide| {
                    let (mut next, index) = lookup.slide(at, slide);
                    (!next.settle(lookup.bit(index))).then_some((next, slide.from.into()))
                });
            // Only the goal has no way down.
            let Some(next) = downhill else { return (start, distance) };
            ((at, blank), distance) = (next, distance + 1);
        }
    }
}

/// Everything that reading a table needs, in one place.
#[derive(Clone, Copy)]
pub(crate) struct Lookup<'a> {
    bits: &'a [u8],
    stride: usize,
    ranks: &'static Ranks,
    cohorts: Index<'a>,
}

impl Lookup<'_> {
    #[inline(always)]
    fn index(&self, placement: Placement, blank: Field) -> usize {
        self.ranks.rank(placement.order()) * self.stride
            + self.cohorts.cohort(placement.occupied(), blank)
    }

    /// The placement after one of its tiles slides, and the index of its bit.
    #[inline(always)]
    pub fn slide(&self, placement: Placement, slide: &Slide) -> (Placement, usize) {
        let next = placement.slid(slide);
        (next, self.index(next, slide.blank))
    }

    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        prefetch(self.bits.as_ptr().wrapping_add(index / 8));
    }

    #[inline(always)]
    pub fn bit(&self, index: usize) -> u64 {
        u64::from(self.bits[index / 8] >> (index % 8) & 1)
    }
}
