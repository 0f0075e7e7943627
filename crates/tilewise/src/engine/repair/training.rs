//! What the program that fits the score needs of the beam.

use super::beam::PathBeam;
use super::offset_board::OffsetBoard;
use super::score::{FEATURES, RepairScore, changes};
use crate::model::board::Puzzle;
use crate::{Board, Move};

/// A board on which to compare ways of going on.
pub struct TrainingSample(OffsetBoard);

impl TrainingSample {
    /// For a `board` on its way to `goal`, which has the same size and is no line.
    pub fn new(board: &Board, goal: &Board) -> Self {
        Self(OffsetBoard::new(&Puzzle::new(board, goal)))
    }

    /// The ways of up to 63 moves that a beam of this `width` keeps, each with its score.
    pub fn ways(
        &mut self,
        scorer: &RepairScore,
        moves: usize,
        width: usize,
    ) -> Vec<(i32, Vec<Move>)> {
        let mut beam = PathBeam::new(&mut self.0, scorer, width);
        (0..moves).for_each(|_| _ = beam.advance());
        beam.leaves
            .iter()
            .map(|leaf| (leaf.score as i32, beam.held_moves(leaf).collect()))
            .collect()
    }

    /// The features whose weights a legal `way` adds to the score, and how many times.
    pub fn features(&mut self, way: &[Move]) -> Vec<(usize, i32)> {
        let mut all = Vec::new();
        for &step in way {
            changes(&mut self.0, step, |slot, times| {
                all.extend(FEATURES.of_slot[slot].map(|feature| (feature.into(), times)));
            });
            self.0.try_out(step);
        }
        way.iter().rev().for_each(|step| self.0.try_out(step.opposite()));
        all
    }
}
