//! Disjoint additive pattern databases (Korf and Felner 2002), as a heuristic for the textbook searches.
//!
//! The tiles are split into patterns. A database gives the fewest moves of a pattern's own tiles that
//! bring them home. No move counts in two patterns, so the sum is admissible. `pdb` builds the databases.

use std::sync::Arc;

use super::{Incremental, TileMove};
use crate::model::board::Puzzle;
use crate::pdb::{AdditiveHeuristic, Cursor, MAX_CELLS};
use crate::{Code, Failure, Message, Size};

pub(super) struct PatternHeuristic(pub Arc<AdditiveHeuristic>);

/// The failure for a size that has no tables.
pub(super) fn refusal(size: Size) -> Failure {
    let cause = format!(
        "the heuristic pattern has no tables for a {size} board: it takes up to {MAX_CELLS} cells"
    );
    Failure::new(Code::Unsupported, Message::from(cause).advice("; try linear-conflict"))
}

impl Incremental for PatternHeuristic {
    type Memo = Cursor;

    fn start(&mut self, puzzle: &Puzzle) -> Cursor {
        self.0.start(puzzle)
    }

    #[inline]
    fn update(&mut self, before: &Cursor, slide: TileMove, _: impl Fn(usize) -> usize) -> Cursor {
        let mut after = *before;
        self.0.step(&mut after, 4 * slide.to + slide.step as usize, slide.home);
        after
    }

    #[inline]
    fn estimate(cursor: &Cursor) -> u64 {
        cursor.estimate() as u64
    }

    fn bytes(&self) -> u64 {
        self.0.bytes
    }
}
