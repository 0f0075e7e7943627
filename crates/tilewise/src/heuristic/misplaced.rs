//! The number of tiles that are not at home. Each of them has to move at least once.

use super::{Incremental, TileMove};
use crate::model::board::Puzzle;

pub(super) struct Misplaced;

impl Incremental for Misplaced {
    type Memo = u32;

    fn start(&mut self, puzzle: &Puzzle) -> u32 {
        puzzle.tiles().filter(|(cell, home)| cell != home).count() as u32
    }

    #[inline]
    fn update(&mut self, before: &u32, slide: TileMove, _: impl Fn(usize) -> usize) -> u32 {
        before + u32::from(slide.from == slide.home) - u32::from(slide.to == slide.home)
    }

    #[inline]
    fn estimate(&misplaced: &u32) -> u64 {
        misplaced.into()
    }
}
