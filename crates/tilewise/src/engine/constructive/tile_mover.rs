//! The inner step of the constructive method (Parberry 1995): moves one tile home without
//! disturbing those that are placed.
//!
//! To advance the tile by one cell, the blank goes round it to the cell ahead, and the tile slides
//! in. The last two tiles of a row cannot be placed one after the other, so they are brought into a
//! corner of 2 by 3 cells and solved there from a table. All coordinates are those of a
//! [`SideView`], in which the side to solve is the top row.

use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::FxHashMap;

use super::partial_solution::PartialSolution;
use super::region::{Coords, SideView, offset};
use crate::runtime::Lazy;
use crate::{Limit, Move};

/// Places the tile after the first `placed` of a side, or the last two together. It returns false if
/// walls prevent that.
pub(crate) fn place_next(
    partial: &mut PartialSolution,
    side: &SideView,
    placed: isize,
) -> Result<bool, Limit> {
    let x = placed.min(side.length - 2);
    let mut mover = TileMover::new(partial, side, x)?;
    if !mover.carry(x, |spot| spot == (x, 0)) {
        return Ok(false);
    }
    mover.placed += 1;
    Ok(x < side.length - 2 || mover.close_side())
}

/// The eight cells round a tile, clockwise, each with the move to the next.
const RING: [(Coords, Move); 8] = [
    ((-1, -1), Move::Right),
    ((0, -1), Move::Right),
    ((1, -1), Move::Down),
    ((1, 0), Move::Down),
    ((1, 1), Move::Left),
    ((0, 1), Move::Left),
    ((-1, 1), Move::Up),
    ((-1, 0), Move::Up),
];

/// Moves single tiles about, in a side's view, and leaves its first `placed` tiles alone.
pub(crate) struct TileMover<'a> {
    partial: &'a mut PartialSolution,
    side: &'a SideView,
    placed: isize,
    blank: Coords,
}

impl<'a> TileMover<'a> {
    /// It fails unless there is memory for the moves that carry two tiles.
    pub fn new(
        partial: &'a mut PartialSolution,
        side: &'a SideView,
        placed: isize,
    ) -> Result<Self, Limit> {
        partial.reserve(12 * (side.length + side.depth) as usize + 64)?;
        let blank = side.spot(partial.puzzle.blank);
        Ok(Self { partial, side, placed, blank })
    }

    /// Takes the tile that belongs at `x` towards its home, until `arrived` accepts its
    /// coordinates. It returns false if walls stop it short of that.
    pub fn carry(&mut self, x: isize, arrived: impl Fn(Coords) -> bool) -> bool {
        let mut tile = self.partial.tile(self.side, x);
        while !arrived(tile) {
            if !self.approach(tile) {
                return false;
            }
            let across = if tile.0 < x { Move::Right } else { Move::Left };
            let wanted = [(across, (x - tile.0).abs()), (Move::Up, tile.1)];
            let ways =
                wanted.into_iter().filter(|&(_, left)| left > 0).filter_map(|(step, left)| {
                    let (turn, count) = self.way_round(tile, offset(step))?;
                    Some((count, -left, turn, step))
                });
            let Some((count, _, turn, step)) = ways.min() else { return false };
            self.go_round(tile, turn, count);
            tile = self.blank;
            self.slide(step.opposite());
        }
        true
    }

    /// Places the last tile. The one before it is at home, and has to give way for a moment.
    /// It returns false if walls prevent that.
    fn close_side(&mut self) -> bool {
        let (left, last) = (self.side.length - 2, self.side.length - 1);
        if self.partial.tile(self.side, last) == (last, 0) {
            return true;
        }
        let in_corner = |(x, y): Coords| x >= left && y < 3;
        let is_wall = |it: isize| self.partial.is_wall(self.side.cell((left + it % 2, it / 2)));
        if (0..6).any(is_wall) || !self.carry(last, in_corner) {
            return false;
        }
        let tile = self.partial.tile(self.side, last);
        if !in_corner(self.blank) && self.approach(tile) {
            let inside = RING.iter().filter(|(to, _)| in_corner((tile.0 + to.0, tile.1 + to.1)));
            let ways = inside.filter_map(|&(to, _)| self.way_round(tile, to));
            if let Some((turn, count)) = ways.min_by_key(|&(_, count)| count) {
                self.go_round(tile, turn, count);
            }
        }
        while in_corner(self.blank) {
            let spots = [self.partial.tile(self.side, left), self.partial.tile(self.side, last)];
            let [a, b, blank] = [spots[0], spots[1], self.blank].map(|(x, y)| 2 * y + x - left);
            let Some(step) = CORNER[a as usize][b as usize][blank as usize] else { return true };
            self.slide(step);
        }
        false
    }

    /// Brings the blank next to `tile`, or diagonally next to it, unless walls are in the way.
    fn approach(&mut self, tile: Coords) -> bool {
        self.walk(tile, |(x, y)| (x - tile.0).abs() <= 1 && (y - tile.1).abs() <= 1)
    }

    /// Takes the blank towards the free cell `to`, until `arrived` accepts its coordinates.
    /// It returns false, without a move, if walls leave no way.
    pub fn walk(&mut self, to: Coords, arrived: impl Fn(Coords) -> bool) -> bool {
        if self.partial.has_walls() {
            let route = self.route(to, &arrived);
            return route
                .map(|steps| steps.into_iter().for_each(|step| self.slide(step)))
                .is_some();
        }
        while !arrived(self.blank) {
            let (dx, dy) = (to.0 - self.blank.0, to.1 - self.blank.1);
            let across = if dx < 0 { Move::Left } else { Move::Right };
            let upright = if dy < 0 { Move::Up } else { Move::Down };
            let (first, second) =
                if dx.abs() > dy.abs() { (across, upright) } else { (upright, across) };
            let (x, y) = offset(first);
            let open = self.is_free((self.blank.0 + x, self.blank.1 + y));
            self.slide(if open { first } else { second });
        }
        true
    }

    /// The moves for [`Self::walk`] among walls, from a greedy best-first search.
    fn route(&self, to: Coords, arrived: &dyn Fn(Coords) -> bool) -> Option<Vec<Move>> {
        let mut came_by = FxHashMap::from_iter([(self.blank, None)]);
        let mut open = BinaryHeap::new();
        let mut at = self.blank;
        while !arrived(at) {
            for step in Move::ALL {
                let next = (at.0 + offset(step).0, at.1 + offset(step).1);
                if self.is_free(next) && !came_by.contains_key(&next) {
                    came_by.insert(next, Some(step));
                    open.push((-(next.0 - to.0).abs() - (next.1 - to.1).abs(), next));
                }
            }
            at = open.pop()?.1;
        }
        let mut steps = Vec::new();
        while let Some(step) = came_by[&at] {
            steps.push(step);
            at = (at.0 - offset(step).0, at.1 - offset(step).1);
        }
        steps.reverse();
        Some(steps)
    }

    /// The shorter free route for the blank round `tile`, to the cell at the offset `to` from it:
    /// whether it is clockwise, and its length.
    #[inline]
    fn way_round(&self, tile: Coords, to: Coords) -> Option<(bool, usize)> {
        let (from, to) = (self.ring_place(tile), ring_place(to));
        let clockwise = (to + 8 - from) % 8;
        let ways = match clockwise <= 4 {
            true => [(true, clockwise), (false, 8 - clockwise)],
            false => [(false, 8 - clockwise), (true, clockwise)],
        };
        let in_the_open = (1..self.side.length - 1).contains(&tile.0)
            && (2..self.side.depth - 1).contains(&tile.1)
            && !self.partial.has_walls();
        ways.into_iter().find(|&(clockwise, count)| {
            let place = |i: usize| RING[(if clockwise { from + i } else { from + 8 - i }) % 8].0;
            in_the_open
                || (1..=count).map(place).all(|(x, y)| self.is_free((tile.0 + x, tile.1 + y)))
        })
    }

    #[inline]
    fn go_round(&mut self, tile: Coords, clockwise: bool, count: usize) {
        let from = self.ring_place(tile);
        for i in 0..count {
            self.slide(match clockwise {
                true => RING[(from + i) % 8].1,
                false => RING[(from + 15 - i) % 8].1.opposite(),
            });
        }
    }

    #[inline]
    fn ring_place(&self, tile: Coords) -> usize {
        ring_place((self.blank.0 - tile.0, self.blank.1 - tile.1))
    }

    #[inline]
    fn is_free(&self, (x, y): Coords) -> bool {
        let first = if y == 0 { self.placed } else { 0 };
        (first..self.side.length).contains(&x)
            && (0..self.side.depth).contains(&y)
            && !(self.partial.has_walls() && self.partial.is_wall(self.side.cell((x, y))))
    }

    #[inline]
    fn slide(&mut self, step: Move) {
        let (x, y) = offset(step);
        self.blank = (self.blank.0 + x, self.blank.1 + y);
        self.partial.slide(self.side.step(step));
    }
}

/// The index in [`RING`] of an offset from the tile.
#[inline]
fn ring_place((x, y): Coords) -> usize {
    [0, 1, 2, 7, 0, 3, 6, 5, 4][(3 * y + x + 4) as usize]
}

/// For the cells of a side's last two tiles and of the blank, in a corner 2 wide and 3 deep: the
/// first move of a shortest way to bring both home, or none if they are.
static CORNER: Lazy<[[[Option<Move>; 6]; 6]; 6]> = Lazy::new(|| {
    let mut table = [[[None; 6]; 6]; 6];
    let mut queue: VecDeque<(usize, usize, usize)> = (2..6).map(|blank| (0, 1, blank)).collect();
    while let Some((a, b, blank)) = queue.pop_front() {
        for step in Move::ALL {
            let (x, y) = (blank as isize % 2 + offset(step).0, blank as isize / 2 + offset(step).1);
            if (0..2).contains(&x) && (0..3).contains(&y) {
                let to = (2 * y + x) as usize;
                let [a, b] = [a, b].map(|tile| if tile == to { blank } else { tile });
                if (a, b) != (0, 1) && table[a][b][to].is_none() {
                    table[a][b][to] = Some(step.opposite());
                    queue.push_back((a, b, to));
                }
            }
        }
    }
    table
});
