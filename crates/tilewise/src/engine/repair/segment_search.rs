//! Makes stretches of the moves again, so that they are shorter or leave fewer tiles astray.

use super::beam::PathBeam;
use super::cycle::{NEAR, nearest};
use super::offset_board::{OffsetBoard, length, straight};
use super::score::BUILT_IN;
use super::split_path::SplitPath;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Move};

/// A beam ends after so many layers in which it has gained nothing.
const PATIENCE: usize = 24;

pub(super) struct SegmentSearch<'a> {
    pub width: usize,
    /// The moves that it is worth to bring one tile one cell nearer home.
    pub weight: i64,
    /// By all its beams so far.
    pub spent: Work,
    pub run: &'a Run<'a>,
}

impl SegmentSearch<'_> {
    /// Goes along the moves in stretches of `count` that overlap by half: along all of them, or
    /// only where they pass a tile that is astray.
    pub fn pass(
        &mut self,
        path: &mut SplitPath,
        count: usize,
        is_whole: bool,
    ) -> Result<(), Limit> {
        while is_whole || path.board.misplaced > 0 {
            if is_whole || nearest(&path.board, path.board.blank, NEAR, None).is_some() {
                path.open_at(path.before.len().saturating_sub(count / 2));
                self.segment(path, count)?;
            } else {
                path.advance();
            }
            if path.after.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Opens `path` over its next moves, up to `count`, and closes it with the better of those and
    /// what a beam finds. It is then open at the end of that way.
    pub fn segment(&mut self, path: &mut SplitPath, count: usize) -> Result<(), Limit> {
        let old = path.take_some(count);
        let known = self.cost(&mut path.board, &old);
        let new = self.search(&mut path.board, known)?;
        let way = if self.cost(&mut path.board, &new) <= known { new } else { old };
        way.into_iter().for_each(|step| path.append(step));
        straight(path.board.rest()).for_each(|step| path.append(step));
        Ok(())
    }

    /// Of closing the gap with `way`, and from there by the shortest.
    fn cost(&self, board: &mut OffsetBoard, way: &[Move]) -> i64 {
        way.iter().for_each(|&step| board.slide(step));
        let rest = Vec::from_iter(straight(board.rest()));
        rest.iter().for_each(|&step| board.slide(step));
        let cost = (way.len() + rest.len()) as i64 + self.weight * board.distance as i64;
        way.iter().chain(&rest).rev().for_each(|step| board.slide(step.opposite()));
        cost
    }

    /// The cheapest way that a beam comes by, though it need not be cheaper than the `known` one.
    fn search(&mut self, board: &mut OffsetBoard, known: i64) -> Result<Vec<Move>, Limit> {
        let (stride, distance, end) =
            (board.stride as u32, board.distance as i64, board.point(board.blank_home));
        let mut beam = PathBeam::new(board, &BUILT_IN, self.width);
        // The least cost, and of the way that has it, the number of settled moves and the others.
        let (mut least, mut settled, mut held) = (i64::MAX, 0, Vec::new());
        // The least cost if the blank could stay where it is.
        let (mut lowest, mut last_gain) = (i64::MAX, 0);
        while beam.depth() <= last_gain + PATIENCE && (beam.depth() as i64) < known.min(least) {
            self.run.check()?;
            let parents = beam.leaves.len() as u64;
            self.run.count(beam.advance() as u64, parents);
            self.spent += price::REPAIR_EXPANSION * (parents + 1);
            for leaf in &beam.leaves {
                let so_far =
                    beam.depth() as i64 + self.weight * (distance + i64::from(leaf.distance));
                if so_far < lowest {
                    (lowest, last_gain) = (so_far, beam.depth());
                }
                let rest = || {
                    [(leaf.blank % stride) as i16 - end[0], (leaf.blank / stride) as i16 - end[1]]
                };
                let cost = || so_far + (1 + self.weight) * length(rest()) as i64;
                if so_far < least && cost() < least {
                    (least, settled, last_gain) = (cost(), beam.settled.len(), beam.depth());
                    held.clear();
                    held.extend(beam.held_moves(leaf));
                }
            }
        }
        Ok([&beam.settled[..settled], &held].concat())
    }
}
