//! A variant without walls as one permutation, which the engines for ordinary boards can solve.

use super::answer::Answer;
use super::assignment::assign;
use crate::Slides;
use crate::board::Puzzle;
use crate::problem::{Room, Tour, Variant, Way};
use crate::run::{Found, Run};

pub(super) struct Reduction<'a> {
    variant: &'a Variant,
    cells: &'a [usize],
    tour: &'a Tour,
    /// The board after the tour's prelude. All blanks but the tour's are tiles here.
    pub puzzle: Puzzle,
}

impl<'a> Reduction<'a> {
    /// There is none with walls, on a line or 2x2, or for a board that is solved.
    pub fn new(variant: &'a Variant, rooms: &'a [Room], run: &Run) -> Option<Self> {
        let [Room { cells, way: Way::Tour(tour) }] = rooms else { return None };
        let is_rectangle = !variant.geometry.has_walls() && tour.blocks.first()?.is_mesh;
        is_rectangle.then(|| Self { variant, cells, tour, puzzle: assign(variant, tour, run) })
    }

    /// The variant's answer, from the puzzle's. A bound for one assignment is none for the others.
    pub fn lift(&self, found: Found, run: &Run) -> Found<Slides> {
        let lifted = found.map(|moves| {
            let mut answer = Answer::new(self.variant, run);
            answer.enter(self.cells);
            self.tour.prelude.iter().for_each(|&slide| answer.push(slide));
            answer.follow(self.tour.blank, moves);
            answer.slides
        });
        Found { lower_bound: 0, ..lifted }
    }
}
