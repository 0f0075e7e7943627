//! Keeps a stream of random boards from repeating one while another can still be found.
//!
//! A repeat is rejected and drawn again, so the boards of a seed keep their order.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

use rustc_hash::FxHashSet;

use crate::runtime::Run;
use crate::{Event, Limit};

/// How to tell that every board has been given.
#[derive(Clone, Copy)]
pub(super) enum Exhaustion {
    /// There are exactly so many.
    Count(usize),
    /// So many draws in a row, for each board that has been given, bring no new one.
    Misses(usize),
}

pub(super) struct Distinct {
    /// A hash of each board that has been given.
    seen: FxHashSet<u64>,
    /// The draws since the last new board.
    misses: usize,
    exhaustion: Exhaustion,
    /// The boards' distance, until a note has said that they repeat.
    unnoted: Option<u64>,
}

impl Distinct {
    pub fn new(distance: u64, exhaustion: Exhaustion) -> Self {
        Self { seen: FxHashSet::default(), misses: 0, exhaustion, unnoted: Some(distance) }
    }

    /// A new board from `draw`. It is a repeat if there is no other, or none within the time limit.
    pub fn next<T: Hash>(
        &mut self,
        run: &Run,
        mut draw: impl FnMut() -> Result<T, Limit>,
    ) -> Result<T, Limit> {
        let (mut board, given) = (draw()?, self.seen.len());
        while !self.is_exhausted() && !self.insert(&board) {
            match run.check().and_then(|()| draw()) {
                Ok(another) => board = another,
                Err(Limit::Work) => {}
                Err(Limit::Cancelled) => return Err(Limit::Cancelled),
                Err(_) => break,
            }
        }
        if let Some(distance) = self.unnoted.take_if(|_| self.seen.len() == given) {
            let note =
                format!("boards repeat at distance {distance}, where only {given} could be found");
            run.observer.event(&Event::Note(&note));
        }
        Ok(board)
    }

    /// Counts one draw. It gives true if the board is new.
    fn insert(&mut self, board: &impl Hash) -> bool {
        let is_new = self.seen.insert(BuildHasherDefault::<DefaultHasher>::new().hash_one(board));
        self.misses = if is_new { 0 } else { self.misses + 1 };
        is_new
    }

    fn is_exhausted(&self) -> bool {
        match self.exhaustion {
            Exhaustion::Count(count) => self.seen.len() >= count,
            Exhaustion::Misses(each) => self.misses > each.saturating_mul(self.seen.len()),
        }
    }
}
