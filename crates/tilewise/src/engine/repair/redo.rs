//! Makes stretches of the moves again, so that they are shorter or leave fewer tiles astray.

use super::cycle::{NEAR, nearest};
use super::front::Front;
use super::offset_board::{Gap, length, straight};
use super::patch::Patch;
use super::score::BUILT_IN;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Move};

/// A beam ends after so many layers in which it has gained nothing.
const PATIENCE: usize = 24;

pub(super) struct Redo<'a> {
    pub width: usize,
    /// The moves that it is worth to bring one tile one cell nearer home.
    pub worth: i64,
    /// By all its beams so far.
    pub spent: Work,
    pub run: &'a Run<'a>,
}

impl Redo<'_> {
    /// Goes along the moves in stretches of `count` that overlap by half: along all of them, or
    /// only where they pass a tile that is astray.
    pub fn pass(&mut self, patch: &mut Patch, count: usize, is_whole: bool) -> Result<(), Limit> {
        while is_whole || patch.gap.misplaced > 0 {
            if is_whole || nearest(&patch.gap, patch.gap.blank, NEAR, None).is_some() {
                patch.open_at(patch.before.len().saturating_sub(count / 2));
                self.stretch(patch, count)?;
            } else {
                patch.advance();
            }
            if patch.after.is_empty() {
                break;
            }
        }
        Ok(())
    }

    /// Opens `patch` over its next moves, up to `count`, and closes it with the better of those and
    /// what a beam finds. It is then open at the end of that way.
    pub fn stretch(&mut self, patch: &mut Patch, count: usize) -> Result<(), Limit> {
        let old = patch.take_some(count);
        let known = self.cost(&mut patch.gap, &old);
        let new = self.search(&mut patch.gap, known)?;
        let way = if self.cost(&mut patch.gap, &new) <= known { new } else { old };
        way.into_iter().for_each(|step| patch.append(step));
        straight(patch.gap.rest()).for_each(|step| patch.append(step));
        Ok(())
    }

    /// Of closing the gap with `way`, and from there by the shortest.
    fn cost(&self, gap: &mut Gap, way: &[Move]) -> i64 {
        way.iter().for_each(|&step| gap.slide(step));
        let rest = Vec::from_iter(straight(gap.rest()));
        rest.iter().for_each(|&step| gap.slide(step));
        let cost = (way.len() + rest.len()) as i64 + self.worth * gap.distance as i64;
        way.iter().chain(&rest).rev().for_each(|step| gap.slide(step.opposite()));
        cost
    }

    /// The cheapest way that a beam comes by, though it need not be cheaper than the `known` one.
    fn search(&mut self, gap: &mut Gap, known: i64) -> Result<Vec<Move>, Limit> {
        let (stride, distance, end) =
            (gap.stride as u32, gap.distance as i64, gap.point(gap.blank_home));
        let mut front = Front::new(gap, &BUILT_IN, self.width);
        // The least cost, and of the way that has it, the number of settled moves and the others.
        let (mut least, mut settled, mut held) = (i64::MAX, 0, Vec::new());
        // The least cost if the blank could stay where it is.
        let (mut lowest, mut last_gain) = (i64::MAX, 0);
        while front.depth() <= last_gain + PATIENCE && (front.depth() as i64) < known.min(least) {
            self.run.check()?;
            let parents = front.leaves.len() as u64;
            self.run.count(front.advance() as u64, parents);
            self.spent += price::TANGLE_EXPANSION * (parents + 1);
            for leaf in &front.leaves {
                let so_far =
                    front.depth() as i64 + self.worth * (distance + i64::from(leaf.distance));
                if so_far < lowest {
                    (lowest, last_gain) = (so_far, front.depth());
                }
                let rest = || {
                    [(leaf.blank % stride) as i16 - end[0], (leaf.blank / stride) as i16 - end[1]]
                };
                let cost = || so_far + (1 + self.worth) * length(rest()) as i64;
                if so_far < least && cost() < least {
                    (least, settled, last_gain) = (cost(), front.settled.len(), front.depth());
                    held.clear();
                    held.extend(front.held_moves(leaf));
                }
            }
        }
        Ok([&front.settled[..settled], &held].concat())
    }
}
