//! The graph on which a repair works: the open cells around the disorder, renumbered from 0.
//!
//! The distances to a cell are found when they are first asked for, by a breadth-first search. The
//! same search builds the dominator tree of the shortest paths, which gives the cells that all of
//! them pass.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

use std::cell::{Cell, OnceCell};

use crate::model::problem::{Geometry, UNREACHABLE};
use crate::runtime::work::{Work, price};

/// The number of a cell of the region.
pub(super) type Vertex = u16;

/// The distance between cells that the region does not connect.
pub(super) const APART: u16 = u16::MAX;

/// The way from one cell to another.
#[derive(Clone, Copy)]
pub(super) struct WayTo {
    pub steps: u16,
    /// The first cell after this one that every shortest path passes.
    pub next: Vertex,
}

pub(super) struct Subgraph {
    /// For each cell, its number on the board.
    pub cells: Vec<usize>,
    /// For each cell, its neighbours, filled up with [`Subgraph::outside`].
    pub around: Vec<[Vertex; 4]>,
    ways: Vec<OnceCell<Box<[WayTo]>>>,
    /// The work of all the searches in this region so far.
    spent: Cell<Work>,
}

impl Subgraph {
    /// The most bytes that the distances among so many `cells` take.
    pub fn bytes(cells: usize) -> u64 {
        (cells as u64 + 1).pow(2) * size_of::<WayTo>() as u64
    }

    /// The most cells whose distances fit in so many `bytes`.
    pub fn most_cells(bytes: u64) -> usize {
        ((bytes / size_of::<WayTo>() as u64).isqrt() as usize).saturating_sub(1)
    }

    /// The `most` cells that are nearest to the `seeds`. Unless it `keeps_dead_ends`, it leaves out
    /// those that hold no seed, since a lone blank can only come back from them.
    pub fn new(geometry: &Geometry, seeds: &[usize], most: usize, keeps_dead_ends: bool) -> Self {
        let distances = geometry.distances(seeds.iter().copied());
        let mut cells =
            Vec::from_iter((0..distances.len()).filter(|&it| distances[it] != UNREACHABLE));
        cells.sort_by_key(|&cell| distances[cell]);
        cells.truncate(most);
        let mut is_in = vec![false; distances.len()];
        cells.iter().for_each(|&cell| is_in[cell] = true);
        let mut doubtful = if keeps_dead_ends { Vec::new() } else { cells.clone() };
        while let Some(cell) = doubtful.pop() {
            let exits = geometry.neighbours(cell).filter(|&it| is_in[it]).count();
            if exits < 2 && distances[cell] > 0 && std::mem::take(&mut is_in[cell]) {
                doubtful.extend(geometry.neighbours(cell));
            }
        }
        let cells = Vec::from_iter((0..is_in.len()).filter(|&cell| is_in[cell]));
        let around = |&cell: &usize| {
            let mut inside =
                geometry.neighbours(cell).filter_map(|it| cells.binary_search(&it).ok());
            [(); 4].map(|()| inside.next().unwrap_or(cells.len()) as Vertex)
        };
        let (around, ways) =
            (cells.iter().map(around).collect(), vec![OnceCell::new(); cells.len()]);
        Self { cells, around, ways, spent: Cell::default() }
    }

    /// A number that stands for any cell outside the region. Its distance from all cells is 0.
    #[inline(always)]
    pub fn outside(&self) -> Vertex {
        self.cells.len() as Vertex
    }

    /// The region's number for a cell of the board.
    pub fn vertex(&self, cell: usize) -> Option<Vertex> {
        self.cells.binary_search(&cell).ok().map(|it| it as Vertex)
    }

    #[inline(always)]
    pub fn neighbours(&self, cell: Vertex) -> impl Iterator<Item = Vertex> + use<> {
        let outside = self.outside();
        self.around[usize::from(cell)].into_iter().take_while(move |&it| it != outside)
    }

    /// Whether it has three or more neighbours.
    pub fn is_fork(&self, cell: Vertex) -> bool {
        self.around[usize::from(cell)][2] != self.outside()
    }

    /// The cell after a step from `last` to `cell`, if there is exactly one.
    #[inline(always)]
    pub fn onward(&self, last: Vertex, cell: Vertex) -> Option<Vertex> {
        let [one, other, third, _] = self.around[usize::from(cell)];
        (third == self.outside() && other != third).then_some(one ^ other ^ last)
    }

    /// The cells from `first`, which is beside `start`, up to the next fork or dead end. On a ring
    /// they end at `start`.
    #[inline(always)]
    pub fn corridor(&self, start: Vertex, first: Vertex) -> impl Iterator<Item = Vertex> {
        let onward = move |&(last, cell): &(Vertex, Vertex)| {
            Some((cell, self.onward(last, cell).filter(|_| cell != start)?))
        };
        std::iter::successors(Some((start, first)), onward).map(|(_, cell)| cell)
    }

    /// For each cell, its way to `end`.
    #[inline(always)]
    pub fn ways_to(&self, end: Vertex) -> &[WayTo] {
        self.ways[usize::from(end)].get_or_init(|| self.search_from(end))
    }

    #[inline(always)]
    pub fn distance(&self, from: Vertex, to: Vertex) -> u16 {
        self.ways_to(to)[usize::from(from)].steps
    }

    /// The cells that are connected with `centre`, the nearest first.
    pub fn nearest(&self, centre: Vertex) -> impl Iterator<Item = Vertex> {
        let mut cells =
            Vec::from_iter((0..self.outside()).filter(|&it| self.distance(it, centre) != APART));
        cells.sort_by_key(|&cell| self.distance(cell, centre));
        self.charge(price::GRAPH_REPLAY * cells.len() as u64);
        cells.into_iter()
    }

    /// The cells after `from` on a shortest path to `to`. There are none if there is no path.
    pub fn path(&self, from: Vertex, to: Vertex) -> impl Iterator<Item = Vertex> {
        let nearer = move |&cell: &Vertex| {
            self.neighbours(cell).find(|&it| self.distance(it, to) < self.distance(cell, to))
        };
        std::iter::successors(Some(from), nearer).skip(1)
    }

    #[cold]
    fn search_from(&self, end: Vertex) -> Box<[WayTo]> {
        let mut ways = vec![WayTo { steps: APART, next: end }; self.cells.len() + 1];
        (ways[usize::from(end)].steps, ways[self.cells.len()].steps) = (0, 0);
        let (mut queue, mut done) = (Vec::with_capacity(ways.len()), 0);
        queue.push(end);
        while let Some(&cell) = queue.get(done) {
            let steps = ways[usize::from(cell)].steps + 1;
            for far in self.neighbours(cell).map(usize::from) {
                if ways[far].steps == APART {
                    ways[far] = WayTo { steps, next: cell };
                    queue.push(far as Vertex);
                } else if ways[far].steps == steps {
                    ways[far].next = meet(&ways, [cell, ways[far].next], |_, _| {});
                }
            }
            done += 1;
        }
        self.charge(price::GRAPH_DISTANCE * ways.len() as u64);
        ways.into()
    }

    pub fn charge(&self, mut work: Work) {
        work += self.spent.get();
        self.spent.set(work);
    }

    pub fn spent(&self) -> Work {
        self.spent.get()
    }
}

/// The first cell that all shortest paths from both `cells` pass. `each` gets the cells that those
/// of only the first (0) or the second (1) pass.
#[inline(always)]
pub(super) fn meet(
    ways: &[WayTo],
    cells: [Vertex; 2],
    mut each: impl FnMut(usize, usize),
) -> Vertex {
    let [mut one, mut other] = cells.map(usize::from);
    while one != other {
        if ways[one].steps >= ways[other].steps {
            each(0, one);
            one = ways[one].next.into();
        } else {
            each(1, other);
            other = ways[other].next.into();
        }
    }
    one as Vertex
}
