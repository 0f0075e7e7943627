//! Reduces a variant to a permutation with one blank, and lifts that puzzle's solution back.
//!
//! Each piece is assigned one home, and all blanks but one are treated as tiles, as are any
//! walls. Without walls the result is an ordinary puzzle. Every solution of
//! the resulting puzzle solves the variant, but an optimal one need not be optimal for the variant.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. An *ordinary* puzzle is a rectangle with one blank, distinct tiles and unit
//! costs. A *home* is a goal cell. The *tour* is the solvability test's plan for solving the board
//! with one blank.

use super::assignment::assign;
use super::recorder::SlideRecorder;
use crate::engine::solvability::{Component, Tour, Witness};
use crate::model::board::Puzzle;
use crate::model::problem::Variant;
use crate::runtime::{Found, Run};
use crate::{Limit, Slides};

/// The bytes for each cell that are needed while the homes are assigned.
const BYTES_PER_CELL: u64 = 52;

pub(crate) struct Reduction<'a> {
    variant: &'a Variant,
    cells: &'a [usize],
    tour: &'a Tour,
    /// The board after the tour's prelude, the slides that come before any other.
    pub puzzle: Puzzle,
}

impl<'a> Reduction<'a> {
    /// Returns `None` for a board that is already solved, or that one blank cannot solve alone.
    /// It also does so if the board has no more than one cycle of cells.
    pub fn new(
        variant: &'a Variant,
        components: &'a [Component],
        run: &Run,
    ) -> Result<Option<Self>, Limit> {
        let [Component { cells, witness: Witness::Tour(tour) }] = components else {
            return Ok(None);
        };
        if !tour.blocks.iter().any(|it| it.is_mesh) {
            return Ok(None);
        }
        let admit = || run.admit(BYTES_PER_CELL * cells.len() as u64);
        let puzzle = admit().map(|()| assign(variant, tour, run))?;
        admit().map(|()| Some(Self { variant, cells, tour, puzzle }))
    }

    /// The variant's answer, from the puzzle's. The lower bound is dropped, since it holds only for
    /// this assignment.
    pub fn lift(&self, found: Found, run: &Run) -> Found<Slides> {
        let Found { moves, limit, detail, .. } = found.map(|moves| {
            let mut recorder = SlideRecorder::new(self.variant, run);
            recorder.enter(self.cells);
            self.tour.prelude.iter().for_each(|&slide| recorder.push(slide));
            recorder.follow(self.tour.blank, moves).map(|()| recorder.slides)
        });
        match moves.transpose() {
            Ok(moves) => Found { moves, limit, detail, lower_bound: 0 },
            Err(limit) => Found::stopped(limit, 0),
        }
    }
}
