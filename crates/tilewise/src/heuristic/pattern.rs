//! Additive pattern tables, as a heuristic for the textbook searches.
//!
//! The tiles are split into groups. A table gives the fewest moves of a group's own tiles that
//! bring it home. No move counts in two groups, so the tables' values add up. See `tables`.

use std::sync::Arc;

use super::{Incremental, Slide};
use crate::board::Puzzle;
use crate::tables::{Cursor, Estimator};
use crate::{Error, Size};

pub(super) struct Pattern(pub Arc<Estimator>);

/// The error for a size that has no tables.
pub(super) fn refusal(size: Size) -> Error {
    Error::Options(format!(
        "the heuristic pattern has no tables for a {size} board: it takes up to 36 cells; \
         try linear-conflict"
    ))
}

impl Incremental for Pattern {
    type Memo = Cursor;

    fn start(&mut self, puzzle: &Puzzle) -> Cursor {
        self.0.start(puzzle)
    }

    #[inline]
    fn update(&mut self, before: &Cursor, slide: Slide, _: impl Fn(usize) -> usize) -> Cursor {
        self.0.step(before, slide.step)
    }

    #[inline]
    fn estimate(cursor: &Cursor) -> u32 {
        cursor.estimate() as u32
    }

    fn bytes(&self) -> u64 {
        self.0.bytes()
    }
}
