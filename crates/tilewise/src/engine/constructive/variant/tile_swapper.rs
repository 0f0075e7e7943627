//! Swaps two tiles and leaves all others as they were, which takes at least two blanks. This is the
//! swap operation of Push and Swap (Luna and Bekris 2011).
//!
//! One tile is brought next to the other, and both to a *fork*, a cell with three or more
//! neighbours, whatever that does to the rest. With two blanks beside the fork they pass each other
//! there, and then all the slides that led to it are undone.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph.

use super::router::Router;
use crate::Slide;
use crate::model::problem::Geometry;

/// The forks that are tried on each side of a pair, the nearest first.
const MOST_FORKS: usize = 8;

/// Two cells side by side whose tiles move together: the one that leads, and the one that follows.
type TilePair = [usize; 2];

/// A method that returns `None` has failed, and has not taken back its slides.
pub(super) struct TileSwapper<'a, 'b> {
    pub geometry: &'a Geometry,
    pub router: &'b mut Router<'a>,
    pub is_blank: &'b mut [bool],
    pub slides: Vec<Slide>,
}

impl TileSwapper<'_, '_> {
    /// Swaps the tiles on two cells. They must be of one class: tiles that theory has shown to be
    /// exchangeable.
    pub fn trade(&mut self, from: usize, to: usize) -> Option<()> {
        let (path, first) = (self.router.between(from, to, |_| true)?, self.slides.len());
        for &[here, next] in path[..path.len() - 1].array_windows() {
            match self.clear(next, &[here, to], |_| false) {
                Some(()) => self.slide(here, next),
                None => self.trade_pair([here, next])?,
            }
        }
        let last = self.slides.len();
        self.trade_pair([path[path.len() - 2], to])?;
        self.undo(first..last);
        Some(())
    }

    /// Brings the nearest blank to `cell`, by a path that avoids the `locked` cells. A blank is not
    /// chosen if `stays` is true of its cell.
    pub fn clear(
        &mut self,
        cell: usize,
        locked: &[usize],
        stays: impl Fn(usize) -> bool,
    ) -> Option<()> {
        let is_spare = |cell: usize| self.is_blank[cell] && !stays(cell);
        let path = self.router.nearest(cell, |it| !locked.contains(&it), is_spare)?;
        // Each blank on the way takes the place of the one before it.
        let mut filled = 0;
        for place in 1..path.len() {
            if self.is_blank[path[place]] {
                (filled..place).rev().for_each(|nth| self.slide(path[nth], path[nth + 1]));
                filled = place;
            }
        }
        Some(())
    }

    /// Swaps two tiles that are side by side, at the first fork where that succeeds.
    fn trade_pair(&mut self, [a, b]: TilePair) -> Option<()> {
        let (geometry, first, mut tried) = (self.geometry, self.slides.len(), Vec::new());
        for [leader, follower] in [[a, b], [b, a]].repeat(MOST_FORKS) {
            let is_fork =
                |it| geometry.neighbours(it).count() > 2 && !tried.contains(&(leader, it));
            let Some(path) = self.router.nearest(leader, |it| it != follower, is_fork) else {
                continue;
            };
            tried.push((leader, *path.last()?));
            let found = self.attempt(|this| {
                let pair =
                    path[1..].iter().try_fold([leader, follower], |it, &to| this.lead(it, to));
                this.make_room(pair?)
            });
            if let Some(([fork, behind], [left, right])) = found {
                let last = self.slides.len();
                let stops =
                    [fork, left, behind, fork, fork, right, left, fork, fork, behind, right, fork];
                stops.chunks(2).for_each(|slide| self.slide(slide[0], slide[1]));
                self.undo(first..last);
                return Some(());
            }
        }
        None
    }

    /// Given a pair whose leader is on a fork, arranges that one of the two tiles is on the fork,
    /// with two blanks on cells next to the fork. The pair may have to go a step further, or step
    /// back to let blanks cross the fork. It returns the pair and the two blanks.
    fn make_room(&mut self, pair @ [fork, behind]: TilePair) -> Option<(TilePair, [usize; 2])> {
        let geometry = self.geometry;
        let ahead = || geometry.neighbours(fork).filter(move |&cell| cell != behind);
        let further =
            |this: &mut Self, next| this.lead(pair, next).and_then(|_| this.flank([fork, next]));
        let back = |this: &mut Self, (to, first)| {
            let pair = this.lead([behind, fork], to)?;
            let mut cleared = vec![fork];
            for cell in [first].into_iter().chain(ahead().filter(|&it| it != first && it != to)) {
                let done = this.clear(cell, &pair, |it| cleared.contains(&it));
                cleared.extend(done.map(|()| cell));
            }
            this.lead([behind, to], fork).and_then(|pair| this.flank(pair))
        };
        let retreats = geometry.neighbours(behind).filter(|&cell| cell != fork);
        let mut retreats = retreats.flat_map(|to| ahead().map(move |first| (to, first)));
        self.attempt(|this| this.flank(pair))
            .or_else(|| ahead().find_map(|next| self.attempt(|this| further(this, next))))
            .or_else(|| retreats.find_map(|retreat| self.attempt(|this| back(this, retreat))))
    }

    /// Clears two cells beside the leader of `pair`.
    fn flank(&mut self, pair: TilePair) -> Option<(TilePair, [usize; 2])> {
        let (geometry, mut cleared) = (self.geometry, Vec::new());
        for cell in geometry.neighbours(pair[0]).filter(|&cell| cell != pair[1]) {
            let done = self.clear(cell, &pair, |it| cleared.contains(&it));
            cleared.extend(done.map(|()| cell));
            if let [left, right] = cleared[..] {
                return Some((pair, [left, right]));
            }
        }
        None
    }

    /// Moves the leader of `pair` to the cell `to` beside it, and the follower after it.
    fn lead(&mut self, pair @ [leader, follower]: TilePair, to: usize) -> Option<TilePair> {
        self.clear(to, &pair, |_| false)?;
        self.slide(leader, to);
        self.slide(follower, leader);
        Some([to, leader])
    }

    /// Takes back the slides of `work` if it fails.
    fn attempt<T>(&mut self, work: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let (first, result) = (self.slides.len(), work(self));
        if result.is_none() {
            self.undo(first..self.slides.len());
            self.slides.truncate(first);
        }
        result
    }

    /// Adds the reverse of these slides.
    fn undo(&mut self, slides: std::ops::Range<usize>) {
        slides.rev().for_each(|nth| self.slide(self.slides[nth].to, self.slides[nth].from));
    }

    fn slide(&mut self, from: usize, to: usize) {
        self.is_blank.swap(from, to);
        self.slides.push(Slide { from, to });
    }
}
