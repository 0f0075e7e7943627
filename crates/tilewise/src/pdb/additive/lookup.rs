//! Reading a pattern table in the search's inner loop, without bounds checks.
//!
//! A read has two steps that may miss the cache. Each prefetches what the next one needs, so a
//! caller that has other work to do in between waits for neither.

#![allow(unsafe_code)]

use std::marker::PhantomData;

use super::layout::{CohortIndex, RegionField, SetCohorts, Split};
use super::order::Ranks;
use super::pattern::{PatternTable, Placement, stride};
use crate::runtime::arch::prefetch;

/// Everything that reading a table needs, in one place.
#[derive(Clone, Copy)]
#[repr(align(128))]
pub(crate) struct TableReader<'a> {
    bits: &'a [u64],
    row_words: usize,
    ranks: &'static Ranks,
    cohorts: CohortIndex<'a>,
}

impl<'a> TableReader<'a> {
    pub(super) fn new(table: &'a PatternTable) -> Self {
        let (bits, ranks) = (table.bits.items(), table.ranks);
        Self { bits, row_words: stride(&table.layout) / 64, ranks, cohorts: table.layout.index() }
    }

    /// # Safety
    ///
    /// `placement` is one of this table's: measured by it, then changed by legal moves only.
    /// `split` is for as many cells as the table has.
    #[inline(always)]
    pub unsafe fn row(&self, placement: Placement, split: Split) -> TableRow<'a> {
        let CohortIndex { high, low, sets, .. } = self.cohorts;
        let halves = split.halves(bytemuck::cast(placement));
        let start = self.ranks.rank(placement.order()) * self.row_words;
        // SAFETY: the layout numbers every set of that many cells, and the table has a row for
        // every order of that many tiles.
        let (set, row) = unsafe {
            let number = high.get_unchecked(halves.0) + low.get_unchecked(halves.1);
            (
                sets.get_unchecked(number as usize),
                self.bits.get_unchecked(start..start + self.row_words),
            )
        };
        prefetch(set);
        TableRow { set, first: row.as_ptr(), table: PhantomData }
    }
}

/// The row of the table for a placement's order, with the cohorts of its set of cells.
#[derive(Clone, Copy)]
pub(crate) struct TableRow<'a> {
    set: &'a SetCohorts,
    first: *const u64,
    table: PhantomData<&'a [u64]>,
}

impl<'a> TableRow<'a> {
    pub const EMPTY: Self = Self { set: &SetCohorts::EMPTY, first: &0, table: PhantomData };

    /// # Safety
    ///
    /// `blank` was made for the table's shape.
    #[inline(always)]
    pub unsafe fn entry(self, blank: RegionField) -> TableEntry<'a> {
        let cohort = self.set.cohort(blank);
        // SAFETY: a set's word names only its own cohorts, and a row has a bit for every cohort.
        let word = unsafe { &*self.first.add(cohort / 64) };
        prefetch(word);
        TableEntry { word, cohort }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct TableEntry<'a> {
    word: &'a u64,
    cohort: usize,
}

impl TableEntry<'_> {
    pub const EMPTY: Self = Self { word: &0, cohort: 0 };

    /// A word whose top bit is this entry's.
    #[inline(always)]
    pub fn bit_on_top(self) -> u64 {
        u64::from_le(*self.word).wrapping_shl(!self.cohort as u32)
    }
}
