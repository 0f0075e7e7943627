//! The neighbourhood step of repair: removes a segment of a path, and fills the gap by a beam
//! search.
//!
//! A filling costs its number of moves, plus a weight times the tiles' distance from home that the
//! whole path then leaves. The old segment is put back if it is cheaper, so the path becomes shorter or
//! leaves fewer tiles misplaced.
//!
//! Repair is a large neighbourhood search that proves no bound. Its path may leave tiles misplaced,
//! and is edited at one point, the *split*. A *try* is one iteration of that search.

use super::beam::PathBeam;
use super::cycle::{NEAR, nearest};
use super::offset_board::OffsetBoard;
use super::score::{AMONG_WALLS, BUILT_IN, RepairScore, changes};
use super::split_path::SplitPath;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Move};

/// A beam ends after this many layers in which it has gained nothing, if there are no walls.
const PATIENCE: usize = 24;

/// Up to this stretch, a board gets the score of ordinary boards.
const MOST_OPEN_STRETCH: f64 = 1.5;

/// The weight that a search starts with.
pub(super) const FIRST_WEIGHT: i64 = 3;

pub(super) struct SegmentSearch<'a> {
    scorer: &'a RepairScore,
    pub width: usize,
    patience: usize,
    /// How many moves it is worth to bring one tile one cell nearer home.
    pub weight: i64,
    /// The work of all its beam searches so far.
    pub spent: Work,
    pub run: &'a Run<'a>,
}

impl<'a> SegmentSearch<'a> {
    /// A search that suits a board of this [`stretch`](super::WallsAndGroups::stretch).
    pub fn new(stretch: f64, run: &'a Run<'a>) -> Self {
        let scorer = if stretch > MOST_OPEN_STRETCH { &AMONG_WALLS } else { &BUILT_IN };
        let patience = (PATIENCE as f64 * (stretch * stretch.sqrt()).sqrt()) as usize;
        Self { scorer, width: 1, patience, weight: FIRST_WEIGHT, spent: Work::NONE, run }
    }

    /// Goes along the path in segments of `count` moves that overlap by half. It searches all of
    /// them if `is_whole`, and otherwise those that pass near a misplaced tile.
    pub fn pass(
        &mut self,
        path: &mut SplitPath,
        count: usize,
        is_whole: bool,
    ) -> Result<(), Limit> {
        while is_whole || path.board.misplaced > 0 {
            if is_whole || nearest(&path.board, path.board.blank, NEAR).is_some() {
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
        let new = self.search(&mut path.board, known, true)?;
        let route = if self.cost(&mut path.board, &new) <= known { new } else { old };
        route.into_iter().for_each(|step| path.append(step));
        path.board.rest().into_iter().for_each(|step| path.append(step));
        Ok(())
    }

    /// The cost of filling the gap with `route`, followed by the blank's shortest route to the end
    /// of the gap.
    fn cost(&self, board: &mut OffsetBoard, route: &[Move]) -> i64 {
        let mut distance = board.distance as i64;
        let mut follow = |board: &mut OffsetBoard, route: &[Move]| {
            for &step in route {
                distance += i64::from(changes(board, step, |_, _| {}));
                board.try_out(step);
            }
        };
        follow(board, route);
        let rest = board.rest();
        follow(board, &rest);
        route.iter().chain(&rest).rev().for_each(|&step| board.take_back(step));
        (route.len() + rest.len()) as i64 + self.weight * distance
    }

    /// The cheapest filling among all the nodes of a beam search. It need not be cheaper than the
    /// `known` cost, which only bounds the depth. Unless it `must_join`, the blank may end anywhere.
    pub fn search(
        &mut self,
        board: &mut OffsetBoard,
        known: i64,
        must_join: bool,
    ) -> Result<Vec<Move>, Limit> {
        let (distance, end) = (board.distance as i64, board.blank_home);
        let each_step = if must_join { 1 + self.weight } else { 0 };
        let mut beam = PathBeam::new(board, self.width);
        // These are the least cost so far, and its route: the first `settled` of the moves that all
        // the beam's leaves share, and then the `held` moves of one leaf.
        let (mut least, mut settled, mut held) =
            (if must_join { i64::MAX } else { known }, 0, Vec::new());
        // `lowest` is the least cost without the moves that take the blank to the end of the gap.
        let (mut lowest, mut last_gain) = (i64::MAX, 0);
        while beam.depth() <= last_gain + self.patience && (beam.depth() as i64) < known.min(least)
        {
            self.run.check()?;
            let parents = beam.leaves.len() as u64;
            let children = beam.advance(|board, step, _| self.scorer.change(board, step));
            self.run.count(children as u64, parents);
            self.spent += price::REPAIR_EXPANSION * (parents + 1);
            self.spent += beam.board.take_work_on_detours();
            for leaf in &beam.leaves {
                let so_far =
                    beam.depth() as i64 + self.weight * (distance + i64::from(leaf.distance));
                if so_far < lowest {
                    (lowest, last_gain) = (so_far, beam.depth());
                }
                let rest = || beam.board.steps_between(leaf.blank as usize, end);
                let cost = || so_far + each_step * rest() as i64;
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
