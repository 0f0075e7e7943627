//! The neighbourhood step of repair: removes a segment of a path, and fills the gap by a beam
//! search.
//!
//! A filling costs its number of moves, plus a weight times the Manhattan distance that the whole
//! path then leaves. The old segment is put back if it is cheaper, so the path becomes shorter or
//! leaves fewer tiles misplaced.
//!
//! Repair is a large neighbourhood search that proves no bound. Its path may leave tiles misplaced,
//! and is edited at one point, the *split*. A *try* is one iteration of that search.

use super::beam::PathBeam;
use super::cycle::{NEAR, nearest};
use super::offset_board::{OffsetBoard, length};
use super::score::BUILT_IN;
use super::split_path::SplitPath;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Move};

/// A beam ends after this many layers in which it has gained nothing.
const PATIENCE: usize = 24;

pub(super) struct SegmentSearch<'a> {
    pub width: usize,
    /// How many moves it is worth to bring one tile one cell nearer home.
    pub weight: i64,
    /// The work of all its beam searches so far.
    pub spent: Work,
    pub run: &'a Run<'a>,
}

impl SegmentSearch<'_> {
    /// Goes along the path in segments of `count` moves that overlap by half. It searches all of
    /// them if `is_whole`, and otherwise those that pass near a misplaced tile.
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

    /// Replaces up to `count` moves after the split with the cheaper of those and what a beam
    /// search finds. The split is then at the end of the new segment.
    pub fn segment(&mut self, path: &mut SplitPath, count: usize) -> Result<(), Limit> {
        let old = path.take_some(count);
        let known = self.cost(&mut path.board, &old);
        let new = self.search(&mut path.board, known)?;
        let route = if self.cost(&mut path.board, &new) <= known { new } else { old };
        route.into_iter().for_each(|step| path.append(step));
        path.board.rest().for_each(|step| path.append(step));
        Ok(())
    }

    /// The cost of filling the gap with `route`, followed by the blank's shortest route to the end
    /// of the gap.
    fn cost(&self, board: &mut OffsetBoard, route: &[Move]) -> i64 {
        route.iter().for_each(|&step| board.slide(step));
        let rest = Vec::from_iter(board.rest());
        rest.iter().for_each(|&step| board.slide(step));
        let cost = (route.len() + rest.len()) as i64 + self.weight * board.distance as i64;
        route.iter().chain(&rest).rev().for_each(|step| board.slide(step.opposite()));
        cost
    }

    /// The cheapest filling among all the nodes of a beam search. It need not be cheaper than the
    /// `known` cost, which only bounds the depth.
    fn search(&mut self, board: &mut OffsetBoard, known: i64) -> Result<Vec<Move>, Limit> {
        let (stride, distance, end) =
            (board.stride as u32, board.distance as i64, board.point(board.blank_home));
        let mut beam = PathBeam::new(board, &BUILT_IN, self.width);
        // These are the least cost so far, and its route: the first `settled` of the moves that all
        // the beam's leaves share, and then the `held` moves of one leaf.
        let (mut least, mut settled, mut held) = (i64::MAX, 0, Vec::new());
        // `lowest` is the least cost without the moves that take the blank to the end of the gap.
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
