//! Makes two tiles trade places and leaves all others as they were, which takes several blanks.
//!
//! One tile is brought to the other and both to a fork, whatever that does to the rest. They pass
//! each other there, and then all the slides that led to it are undone.

use super::router::Router;
use crate::Slide;
use crate::model::problem::Geometry;

/// The forks that are tried on each side of a pair, the nearest first.
const MOST_FORKS: usize = 8;

/// Two cells side by side whose tiles move together: the one that leads, and the one that follows.
type TilePair = [usize; 2];

/// `None` from a method means that its slides, which it leaves in place, led nowhere.
pub(super) struct TileSwapper<'a, 'b> {
    pub geometry: &'a Geometry,
    pub router: &'b mut Router<'a>,
    pub is_blank: &'b mut [bool],
    pub slides: Vec<Slide>,
}

impl TileSwapper<'_, '_> {
    /// The tiles on these cells are of one class.
    pub fn trade(&mut self, from: usize, to: usize) -> Option<()> {
        let (way, first) = (self.router.between(from, to, |_| true)?, self.slides.len());
        for &[here, next] in way[..way.len() - 1].array_windows() {
            match self.clear(next, &[here, to], |_| false) {
                Some(()) => self.slide(here, next),
                None => self.trade_pair([here, next])?,
            }
        }
        let last = self.slides.len();
        self.trade_pair([way[way.len() - 2], to])?;
        self.undo(first..last);
        Some(())
    }

    /// Brings a blank to `cell`, but none that `stays` and none by way of `locked` cells.
    pub fn clear(
        &mut self,
        cell: usize,
        locked: &[usize],
        stays: impl Fn(usize) -> bool,
    ) -> Option<()> {
        let is_spare = |cell: usize| self.is_blank[cell] && !stays(cell);
        let way = self.router.nearest(cell, |it| !locked.contains(&it), is_spare)?;
        // Each blank on the way takes the place of the one before it.
        let mut filled = 0;
        for place in 1..way.len() {
            if self.is_blank[way[place]] {
                way[filled..=place]
                    .array_windows()
                    .rev()
                    .for_each(|&[from, to]| self.slide(from, to));
                filled = place;
            }
        }
        Some(())
    }

    fn trade_pair(&mut self, [a, b]: TilePair) -> Option<()> {
        let (geometry, first, mut tried) = (self.geometry, self.slides.len(), Vec::new());
        for [leader, follower] in [[a, b], [b, a]].repeat(MOST_FORKS) {
            let is_fork =
                |it| geometry.neighbours(it).count() > 2 && !tried.contains(&(leader, it));
            let Some(way) = self.router.nearest(leader, |it| it != follower, is_fork) else {
                continue;
            };
            tried.push((leader, *way.last()?));
            let found = self.attempt(|this| {
                let pair =
                    way[1..].iter().try_fold([leader, follower], |it, &to| this.lead(it, to));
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

    /// For a pair whose leader is on a fork: gets one of the two there with two blanks beside it.
    /// It may have to go a step further, or step back to let blanks cross the fork.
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
