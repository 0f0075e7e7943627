//! What `examples/fit_repair_score.rs` needs in order to fit the repair score: the routes that a
//! beam search prefers, and the features of any route.
//!
//! The repair score is the learned, inadmissible evaluation function of a large neighbourhood
//! search. It is linear in its *features*, which describe single tiles and nearby pairs. A *route*
//! is a sequence of moves of the blank.

use super::beam::PathBeam;
use super::extras::WallsAndGroups;
use super::offset_board::OffsetBoard;
use super::score::{FEATURES, RepairScore, changes};
use crate::model::board::Puzzle;
use crate::{Board, Move};

/// A board from which to compare routes of the blank.
pub struct TrainingSample(OffsetBoard);

impl TrainingSample {
    /// The `board` and its `goal` have the same size, with at least two rows and two columns. The
    /// tiles on the cells `walls` are at home and cannot move.
    pub fn new(board: &Board, goal: &Board, walls: Vec<usize>) -> Self {
        Self(OffsetBoard::new(
            &Puzzle::new(board, goal),
            &WallsAndGroups { walls, groups: Vec::new() },
        ))
    }

    /// Makes the moves of a legal `route`.
    pub fn follow(&mut self, route: &[Move]) {
        route.iter().for_each(|&step| self.0.slide(step));
    }

    /// The routes of `moves` moves, at most 63, that a beam of this `width` keeps, each with its
    /// score.
    pub fn routes(
        &mut self,
        scorer: &RepairScore,
        moves: usize,
        width: usize,
    ) -> Vec<(i32, Vec<Move>)> {
        let mut beam = PathBeam::new(&mut self.0, width);
        (0..moves).for_each(|_| _ = beam.advance(|board, step, _| scorer.change(board, step)));
        let leaves = beam.leaves.iter();
        leaves.map(|leaf| (leaf.score as i32, beam.held_moves(leaf).collect())).collect()
    }

    /// The change that a legal `route` makes to the feature counts, as pairs of a feature and an
    /// amount. A feature may be listed more than once.
    pub fn features(&mut self, route: &[Move]) -> Vec<(usize, i32)> {
        let mut all = Vec::new();
        for &step in route {
            changes(&mut self.0, step, |slot, times| {
                all.extend(FEATURES.of_slot[slot].map(|feature| (feature.into(), times)));
            });
            self.0.try_out(step);
        }
        route.iter().rev().for_each(|step| self.0.take_back(*step));
        all
    }
}
