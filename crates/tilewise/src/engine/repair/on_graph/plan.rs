//! A partial solution: slides from the start, slides from the goal, and the [`Gap`] between them.
//!
//! The slides of each side are kept as a partial order (a Mazurkiewicz trace), in which a slide
//! follows only those that touched its cells. So one that takes back an earlier slide cancels it,
//! whatever other blanks did in between. Making the same slide on both sides moves the gap along the
//! solution, so that any part of it can be edited.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

use super::gap::{Gap, PieceId};
use super::region::{APART, Vertex};
use crate::runtime::work::price;
use crate::{Size, Slide, Slides};

/// A slide, as one of its two cells remembers it.
#[derive(Clone, Copy)]
struct Touch {
    /// The slides are numbered in the order in which they were made.
    serial: u64,
    other: Vertex,
    has_left_a_blank: bool,
}

#[derive(Clone)]
pub(super) struct SplitPlan<'a> {
    pub gap: Gap<'a>,
    /// For each side and cell, the slides that touched it, the latest last.
    touches: [Vec<Vec<Touch>>; 2],
    /// The number of slides on each side.
    pub lengths: [usize; 2],
    serial: u64,
}

impl<'a> SplitPlan<'a> {
    pub fn new(gap: Gap<'a>) -> Self {
        let touches = [(); 2].map(|()| vec![Vec::new(); gap.region.cells.len()]);
        Self { gap, touches, lengths: [0; 2], serial: 0 }
    }

    pub fn len(&self) -> usize {
        self.lengths[0] + self.lengths[1]
    }

    /// The cell that the blank on `cell` came from, if that slide can be cancelled once the latest
    /// `skipped` slides of `cell` are.
    #[inline]
    pub fn way_back(&self, side: usize, cell: Vertex, skipped: usize) -> Option<Vertex> {
        let touch = self.touches[side][usize::from(cell)].iter().nth_back(skipped)?;
        let latest = self.touches[side][usize::from(touch.other)].last()?;
        (latest.serial == touch.serial).then_some(touch.other)
    }

    /// Notes that a blank has gone `from` one cell `to` another.
    pub fn record(&mut self, side: usize, from: Vertex, to: Vertex) {
        let cancels = self.way_back(side, from, 0) == Some(to);
        self.serial += 1;
        for (cell, other) in [(from, to), (to, from)] {
            let touches = &mut self.touches[side][usize::from(cell)];
            match cancels {
                true => _ = touches.pop(),
                false => {
                    touches.push(Touch { serial: self.serial, other, has_left_a_blank: cell == to })
                }
            }
        }
        self.lengths[side] = self.lengths[side] + 1 - 2 * usize::from(cancels);
    }

    /// Moves a blank, and returns what that adds to the score.
    pub fn slide(&mut self, side: usize, from: Vertex, to: Vertex) -> i32 {
        let change = self.gap.try_out::<true>(side, from, to);
        self.gap.keep();
        self.gap.region.charge(price::GRAPH_SLIDE);
        self.record(side, from, to);
        change
    }

    /// Moves a blank on both sides, if both allow it. The misplaced tiles stay as many.
    pub fn shift(&mut self, from: Vertex, to: Vertex) -> bool {
        let allows = |side| !self.gap.has_tile(side, from) && self.gap.has_tile(side, to);
        let is_legal = allows(0) && allows(1);
        for side in (0..2).filter(|_| is_legal) {
            self.gap.try_out::<false>(side, from, to);
            self.record(side, from, to);
        }
        self.gap.keep();
        self.gap.region.charge(price::GRAPH_SLIDE);
        is_legal
    }

    /// Hands the latest slide of the `blank` of one `side` over to the other, if it can. It returns the
    /// blank's new cell.
    pub fn retreat(&mut self, side: usize, blank: Vertex) -> Option<Vertex> {
        self.way_back(side, blank, 0).filter(|&back| self.shift(blank, back))
    }

    /// The same for any blank. They take turns, in an order that depends only on the plan.
    pub fn retreat_any(&mut self, side: usize) -> Option<Vertex> {
        let (turn, count) = (self.lengths[0], self.gap.blanks[0].len());
        (turn..turn + count).find_map(|nth| self.retreat(side, self.gap.blanks[0][nth % count]))
    }

    /// Puts the gap after so many slides, or at the end. The sides must be joined.
    pub fn open_at(&mut self, time: usize) {
        while self.retreat_any(0).is_some() {}
        while self.lengths[0] < time && self.retreat_any(1).is_some() {}
    }

    /// Takes a blank towards `cell` on both sides. That adds an excursion, which changes nothing.
    pub fn fetch(&mut self, mut blank: Vertex, cell: Vertex) {
        for next in self.gap.region.path(blank, cell) {
            if next == cell || !self.shift(blank, next) {
                break;
            }
            blank = next;
        }
    }

    /// Whether both sides have their blanks on the same cells.
    pub fn is_joined(&self) -> bool {
        self.gap.blanks[0].iter().all(|&cell| !self.gap.has_tile(1, cell))
    }

    /// Slides tiles until they have, unless walls prevent it.
    pub fn join(&mut self) {
        let region = self.gap.region;
        let unmatched = |plan: &Self, side: usize| {
            let blanks = plan.gap.blanks[side].iter().copied();
            Vec::from_iter(blanks.filter(|&cell| plan.gap.has_tile(1 - side, cell)))
        };
        while let Some(end) = unmatched(self, 1).pop() {
            let nearest = unmatched(self, 0).into_iter().min_by_key(|&it| region.distance(it, end));
            let Some(start) = nearest.filter(|&it| region.distance(it, end) != APART) else {
                return;
            };
            // Of the blanks on that path, the last goes first.
            let path = Vec::from_iter([start].into_iter().chain(region.path(start, end)));
            let mut last = path.len() - 1;
            while let Some(first) = path[..last].iter().rposition(|&it| !self.gap.has_tile(0, it)) {
                path[first..=last]
                    .array_windows()
                    .for_each(|&[from, to]| _ = self.slide(0, from, to));
                last = first;
            }
        }
    }

    /// Lets identical tiles stand for each other wherever that shortens their ways.
    pub fn rematch(&mut self) {
        let gap = &mut self.gap;
        let mut tiles = Vec::from_iter(gap.misplaced_tiles().filter(|_| !gap.groups.is_empty()));
        tiles.sort_by_key(|&tile| gap.group(tile));
        let groups = Vec::from_iter(tiles.chunk_by(|&a, &b| gap.group(a) == gap.group(b)));
        for group in groups {
            for (at, &one) in group.iter().enumerate() {
                for &other in &group[..at] {
                    // The square of a distance breaks ties, in favour of ways that are equally long.
                    let away = |tile: PieceId, like: PieceId| {
                        let steps = gap.region.distance(gap.place(0, tile), gap.place(1, like));
                        u64::from(steps) * (1000 + u64::from(steps))
                    };
                    if away(one, other) + away(other, one) < away(one, one) + away(other, other) {
                        gap.exchange::<false>(0, gap.blanks[0][0], [one, other]);
                        gap.keep();
                    }
                }
            }
            gap.region.charge(price::GRAPH_DISTANCE * group.len().pow(2) as u64);
        }
    }

    /// The slides from the start, and if the sides are joined, those that lead on from the gap.
    pub fn slides(&self, size: Size) -> Slides {
        let is_joined = self.is_joined();
        let of_side = |side: usize| {
            let cells = &self.gap.region.cells;
            let all = cells.iter().zip(&self.touches[side]).flat_map(|(&from, touches)| {
                let slide =
                    move |it: &Touch| (it.serial, Slide { from, to: cells[usize::from(it.other)] });
                touches.iter().filter(|it| it.has_left_a_blank).map(slide)
            });
            let mut all = Vec::from_iter(all);
            all.sort_unstable_by_key(|&(serial, _)| serial);
            all.into_iter().map(|(_, slide)| slide)
        };
        let rest = of_side(1).rev().map(Slide::reversed).filter(|_| is_joined);
        Slides::collect(size, of_side(0).chain(rest))
    }
}
