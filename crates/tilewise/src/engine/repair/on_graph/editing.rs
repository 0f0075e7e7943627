//! Makes a plan by beam searches, and improves it by a large neighbourhood search (Shaw 1998).
//!
//! An *edit* puts the gap where a blank passes near a misplaced tile, or takes the blank there. It
//! throws away some slides, and lets a beam join the sides again. It stands if the plan's cost does
//! not rise: its length, plus a price for the disorder that it leaves.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

use super::beam::{self, Aim};
use super::gap::UNIT;
use super::plan::SplitPlan;
use super::region::Vertex;
use crate::Limit;
use crate::model::board::Random;
use crate::runtime::Run;
use crate::runtime::work::Work;

/// What a slide costs, in units of the score, where a path has to join the sides and where it need not.
const SLIDE: i64 = 10 * UNIT as i64 / 3;
const OPEN_SLIDE: i64 = UNIT as i64;

/// The price of a unit of disorder, and one at which no saving of slides pays for it.
pub(super) const DISORDER: i64 = 4 * SLIDE;
pub(super) const PROHIBITIVE: i64 = 1000 * SLIDE;

/// The patience of a beam that makes a whole path, and of any other.
const LONG_PATIENCE: usize = 40;
const PATIENCE: usize = 15;

/// The most slides that an edit throws away.
const MOST_DROPPED: usize = 100;

/// A blank may be taken to a tile that it passes at more than this distance.
const NEAR: u16 = 4;

pub(super) struct Editor<'a> {
    pub width: usize,
    pub per_disorder: i64,
    /// Once the region's work reaches this, the beams narrow.
    pub deadline: Work,
    pub random: &'a mut Random,
    pub run: &'a Run<'a>,
}

impl Editor<'_> {
    pub fn cost(&self, plan: &SplitPlan) -> i64 {
        SLIDE * plan.len() as i64 + self.per_disorder * plan.gap.disorder()
    }

    /// A search that takes `blank` to `end`.
    fn aim(&self, side: usize, blank: Vertex, end: Vertex) -> Aim {
        let &Self { width, per_disorder, deadline, .. } = self;
        Aim {
            side,
            blank,
            end: Some(end),
            width,
            patience: PATIENCE,
            per_slide: SLIDE,
            per_disorder,
            deadline,
        }
    }

    /// Makes the first slides of a plan, and joins its sides. Several blanks take turns for as long as
    /// that brings tiles home.
    pub fn draft(&mut self, plan: &mut SplitPlan) -> Result<(), Limit> {
        let (count, mut before) = (plan.gap.blanks[0].len(), usize::MAX);
        while plan.gap.misplaced < before {
            before = if count == 1 { 0 } else { plan.gap.misplaced };
            for nth in 0..count {
                let side = self.random.below(2);
                let aim =
                    self.aim(side, plan.gap.blanks[side][nth], plan.gap.blanks[1 - side][nth]);
                let aim = match count {
                    1 => Aim { patience: LONG_PATIENCE, ..aim },
                    _ => Aim { end: None, per_slide: OPEN_SLIDE, per_disorder: 0, ..aim },
                };
                let path = beam::search(&mut plan.gap, aim, self.run)?;
                follow(plan, side, &mut vec![aim.blank], path);
            }
        }
        plan.join();
        Ok(())
    }

    /// Makes one edit. The sides must be joined.
    pub fn edit(&mut self, plan: &mut SplitPlan) -> Result<(), Limit> {
        plan.rematch();
        let (region, side) = (plan.gap.region, self.random.below(2));
        let (blank, dropped, allowed) = self.open(plan, side);
        let (mut trail, mut score) = (vec![blank], 0);
        while let Some(back) =
            plan.way_back(side, trail[trail.len() - 1], 0).filter(|_| trail.len() <= dropped)
        {
            score += follow(plan, side, &mut trail, [back]);
        }
        let path =
            beam::search(&mut plan.gap, self.aim(side, trail[trail.len() - 1], blank), self.run)?;
        score += follow(plan, side, &mut trail, path);
        let rest = region.path(trail[trail.len() - 1], blank);
        score += follow(plan, side, &mut trail, rest);
        if trail.last() != Some(&blank) || score + self.cost(plan) > allowed {
            trail.array_windows().rev().for_each(|&[to, from]| _ = plan.slide(side, from, to));
        }
        plan.open_at(0);
        Ok(())
    }

    /// Moves the gap to the place of an edit. It returns the blank, the number of slides to throw away,
    /// and the plan's cost without any excursion that it has added.
    fn open(&mut self, plan: &mut SplitPlan, side: usize) -> (Vertex, usize, i64) {
        let (region, tiles) = (plan.gap.region, Vec::from_iter(plan.gap.misplaced_tiles()));
        let (length, tile) = (plan.len(), tiles.get(self.random.below(tiles.len())));
        let mut best =
            (usize::MAX, self.random.below(length), self.random.below(plan.gap.blanks[0].len()));
        plan.open_at(0);
        while let Some(&tile) = tile
            && let Some(blank) = plan.retreat_any(1)
        {
            let away = usize::from(region.distance(blank, plan.gap.place(side, tile)));
            let nth = plan.gap.blanks[side].iter().position(|&it| it == blank).unwrap_or(0);
            best = best.min((16 * away + self.random.below(64), plan.lengths[0], nth));
        }
        let (_, time, nth) = best;
        plan.open_at(time);
        let (blank, mut dropped) = (plan.gap.blanks[side][nth], self.random.below(MOST_DROPPED));
        match tile.map(|&tile| plan.gap.place(side, tile)) {
            Some(cell) if region.distance(blank, cell) > NEAR && self.random.below(2) == 0 => {
                plan.fetch(blank, cell);
                dropped = 0;
            }
            _ => {
                _ = (0..self.random.below(dropped + 1))
                    .try_fold(blank, |it, _| plan.retreat(1 - side, it))
            }
        }
        let added = plan.len() as i64 - length as i64;
        (plan.gap.blanks[side][nth], dropped, self.cost(plan) - SLIDE * added)
    }
}

/// Moves the blank at the end of `trail` along `cells`, until another blank is in its way. It returns
/// what that adds to the score.
fn follow(
    plan: &mut SplitPlan,
    side: usize,
    trail: &mut Vec<Vertex>,
    cells: impl IntoIterator<Item = Vertex>,
) -> i64 {
    let slide = |cell: Vertex| {
        let change = plan
            .gap
            .has_tile(side, cell)
            .then(|| plan.slide(side, trail[trail.len() - 1], cell))?;
        trail.push(cell);
        Some(i64::from(change))
    };
    cells.into_iter().map_while(slide).sum()
}
