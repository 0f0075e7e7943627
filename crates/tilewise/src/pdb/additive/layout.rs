//! Numbers the *cohorts* of a shape: where a pattern's tiles stand, and where the blank is.
//!
//! A cohort is a set of occupied cells together with a *region*: free cells among which the blank
//! moves without touching the pattern. Which tile stands where is the other half of a table's
//! index, the [order](super::order).
//!
//! Sets are numbered in the order of their bit masks, so most horizontal moves lead to a nearby
//! number. One word for each set holds its first cohort and a map from cells to regions. That map
//! fits because the board is paved with dominoes, whose two cells are never in different regions.

use crate::model::board::Random;
use crate::model::cell_set::{CellSet, below, members};
use crate::pdb::open_cells::OpenCells;
use crate::runtime::{Pages, Run};
use crate::{Limit, Size};

/// The low bits of a set's word, which hold its first cohort.
const COHORT_BITS: u32 = 25;

#[derive(Debug)]
pub(crate) struct Layout {
    pub tiles: usize,
    pub cohorts: usize,
    split: Split,
    /// A set's number is the sum of an entry for its high cells and one for its low cells.
    high: Vec<u32>,
    low: Vec<u32>,
    sets: Pages,
}

/// How the cells of a shape fall into high ones and low ones.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Split {
    half: u32,
    low_cells: CellSet,
    /// These are shifted down, so that the first high cell is bit 0.
    high_cells: CellSet,
}

impl Split {
    pub fn new(size: Size) -> Self {
        let half = size.cells().div_ceil(2);
        Self { half: half as u32, low_cells: below(half), high_cells: below(size.cells() - half) }
    }

    /// The indices into a layout's `high` and `low`. Bits past the last cell are ignored.
    #[inline(always)]
    pub(super) fn halves(self, occupied: CellSet) -> (usize, usize) {
        ((occupied >> self.half & self.high_cells) as usize, (occupied & self.low_cells) as usize)
    }
}

/// Where the region of one cell stands in a set's word.
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct RegionField {
    shift: u8,
    mask: u8,
}

impl RegionField {
    pub fn new(size: Size, cell: usize) -> Self {
        // The dominoes follow a path that snakes through the rows.
        let (x, y) = size.position(cell);
        let along = y * size.width() + if y % 2 == 0 { x } else { size.width() - 1 - x };
        let bits = if size.cells() <= 26 { 3 } else { 2 };
        Self { shift: (COHORT_BITS as usize + along / 2 * bits) as u8, mask: (1 << bits) - 1 }
    }
}

/// Splits the free cells into regions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Regions {
    width: usize,
    all: CellSet,
    first_column: CellSet,
    most: usize,
}

impl Regions {
    pub fn new(open_cells: OpenCells) -> Self {
        let size = open_cells.size;
        let first_column = (0..size.height()).map(|row| 1 << (row * size.width())).sum();
        let most = usize::from(RegionField::new(size, 0).mask) + 1;
        Self { width: size.width(), all: open_cells.mask(), first_column, most }
    }

    /// Regions past the most that a [`RegionField`] can name are merged. That lets the blank jump
    /// among them, so distances stay lower bounds and still change by one with each move.
    pub fn of(self, occupied: CellSet) -> impl Iterator<Item = CellSet> {
        let mut free = self.all & !occupied;
        (1..=self.most).map_while(move |number| {
            let region = if number == self.most { free } else { self.flood(free) };
            free &= !region;
            (region != 0).then_some(region)
        })
    }

    /// The cells connected to the lowest one.
    fn flood(self, free: CellSet) -> CellSet {
        let mut region = free & free.wrapping_neg();
        loop {
            let sideways = (region << 1 & !self.first_column) | (region & !self.first_column) >> 1;
            let grown = (region | sideways | region << self.width | region >> self.width) & free;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }
}

pub(crate) fn count_sets(cells: usize, tiles: usize) -> u64 {
    (0..tiles as u64).fold(1, |count, i| count * (cells as u64).saturating_sub(i) / (i + 1))
}

/// The number of cohorts, from a sample, to within a few percent. `None` if there are too many.
pub(crate) fn estimate_cohorts(open_cells: OpenCells, tiles: usize) -> Option<u64> {
    const SAMPLE: u64 = 512;
    let (regions, mut random) = (Regions::new(open_cells), Random::new(0));
    let mut sample = |_| {
        let mut occupied: CellSet = 0;
        while (occupied.count_ones() as usize) < tiles {
            occupied |= 1 << random.below(open_cells.size.cells()) & open_cells.mask();
        }
        regions.of(occupied).count() as u64
    };
    let cohorts =
        count_sets(open_cells.count(), tiles) * (0..SAMPLE).map(&mut sample).sum::<u64>() / SAMPLE;
    (cohorts < 3 << (COHORT_BITS - 2)).then_some(cohorts)
}

/// Every set of `tiles` open cells, in rising order.
pub(super) fn sets(open_cells: OpenCells, tiles: usize) -> impl Iterator<Item = CellSet> {
    // They are counted among the open cells alone, and then a gap is made for each wall.
    let gap = |set: CellSet, wall| set & below(wall) | (set & !below(wall)) << 1;
    let next = |&set: &CellSet| {
        let carried = set + (set & set.wrapping_neg());
        Some(carried | (set ^ carried) >> (set.trailing_zeros() + 2))
    };
    std::iter::successors(Some(below(tiles)), next)
        .take_while(move |&set| set < 1 << open_cells.count())
        .map(move |set| members(open_cells.walls).fold(set, gap))
}

impl Layout {
    pub fn new(open_cells: OpenCells, tiles: usize, run: &Run) -> Result<Self, Limit> {
        let (size, split) = (open_cells.size, Split::new(open_cells.size));
        let half = split.half as usize;
        let mut layout = Self {
            tiles,
            cohorts: 0,
            split,
            high: vec![0; 1 << (size.cells() - half)],
            low: vec![0; 1 << half],
            sets: Pages::zeroed(
                count_sets(open_cells.count(), tiles) as usize * size_of::<SetCohorts>(),
            )?,
        };
        let regions = Regions::new(open_cells);
        let fields: Vec<_> = (0..size.cells()).map(|cell| RegionField::new(size, cell)).collect();
        let mut previous_high = usize::MAX;
        for ((number, occupied), set) in
            (0u32..).zip(sets(open_cells, tiles)).zip(layout.sets.items_mut())
        {
            let high = (occupied >> half) as usize;
            if number % 4096 == 0 {
                run.check()?;
            }
            if std::mem::replace(&mut previous_high, high) != high {
                layout.high[high] = number;
            }
            layout.low[(occupied & below(half)) as usize] = number - layout.high[high];
            let mut word = layout.cohorts as u64;
            for (number, region) in (0..).zip(regions.of(occupied)) {
                layout.cohorts += 1;
                if number > 0 {
                    members(region).for_each(|cell| word |= number << fields[cell].shift);
                }
            }
            *set = SetCohorts(word);
        }
        Ok(layout)
    }

    pub fn index(&self) -> CohortIndex<'_> {
        CohortIndex { split: self.split, high: &self.high, low: &self.low, sets: self.sets.items() }
    }
}

/// A layout's lookup, in a form that a search can keep beside its other pointers.
#[derive(Clone, Copy)]
pub(crate) struct CohortIndex<'a> {
    split: Split,
    pub high: &'a [u32],
    pub low: &'a [u32],
    pub sets: &'a [SetCohorts],
}

impl<'a> CohortIndex<'a> {
    #[inline]
    pub fn set(&self, occupied: CellSet) -> &'a SetCohorts {
        let (high, low) = self.split.halves(occupied);
        &self.sets[(self.high[high] + self.low[low]) as usize]
    }
}

/// The cohorts of one set of occupied cells.
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct SetCohorts(u64);

impl SetCohorts {
    pub const EMPTY: Self = Self(0);

    /// The cohort with the blank on the cell that `blank` is for.
    #[inline(always)]
    pub fn cohort(&self, blank: RegionField) -> usize {
        let first = self.0 & below(COHORT_BITS as usize);
        (first + (self.0 >> blank.shift & u64::from(blank.mask))) as usize
    }
}
