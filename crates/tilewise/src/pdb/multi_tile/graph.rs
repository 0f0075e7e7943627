//! Numbers the [stations](super) of an abstraction, and moves between them by three small lookups.
//!
//! A station is given by the blank's line and the colours as they are read row by row. For a
//! column's station, they are read with the blank at its top. The colours fall into three parts:
//! how the two teams are interleaved, which is the *mix*, and the order within each team. The line
//! and the mix make a *block*. A move leads from one block to another, and applies to each team a
//! permutation, or *shuffle*, that does not depend on its order.

use std::ops::Range;

use super::abstraction::{Abstraction, SECOND_TEAM};
use super::edges::{Edge, find_edges, stride};
use super::word::{Orders, Word};
use crate::runtime::arch::prefetch;
use crate::runtime::{Pages, Run};
use crate::{Limit, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Station {
    pub block: u16,
    /// The rank of each team's order.
    pub orders: [u16; 2],
}

#[derive(Debug)]
pub(crate) struct StationGraph {
    size: Size,
    mixes: Orders,
    teams: [Orders; 2],
    edges: Pages,
    shuffled: [Pages; 2],
    pub goal: Station,
}

/// A graph's moves as plain slices, which an inner loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct StationMoves<'a> {
    edges: &'a [Edge],
    stride: usize,
    shuffled: [&'a [u16]; 2],
    orders: [usize; 2],
}

impl StationGraph {
    pub fn new(abstraction: Abstraction, run: &Run) -> Result<Self, Limit> {
        let [mixes, teams @ ..] = abstraction.letter_counts().map(Orders::new);
        let (size, goal) = (abstraction.size, Station::default());
        let (edges, shuffled) = find_edges(size, &mixes, &teams, run)?;
        let mut graph = Self { size, mixes, teams, edges, shuffled, goal };
        graph.goal = graph.station(abstraction.blank_row, abstraction.colours);
        Ok(graph)
    }

    /// The station with the blank in `row`.
    pub fn station(&self, row: usize, colours: Word) -> Station {
        let colours = colours.letters(self.mixes.length);
        let mix = self.mixes.rank(colours.clone().map(|colour| colour / SECOND_TEAM).collect());
        let order = |team: usize| {
            let members = colours.clone().filter(|colour| colour / SECOND_TEAM == team);
            self.teams[team].rank(members.collect())
        };
        Station { block: (row * self.mixes.words.len()) as u16 + mix, orders: [0, 1].map(order) }
    }

    /// The blocks of the rows, and those of the columns.
    pub fn sides(&self) -> [Range<usize>; 2] {
        let of_rows = self.size.height() * self.mixes.words.len();
        [0..of_rows, of_rows..of_rows + self.size.width() * self.mixes.words.len()]
    }

    /// The number of a block's row or column, and how many lines cross it.
    pub fn line(&self, block: usize) -> (usize, usize) {
        let (line, height) = (block / self.mixes.words.len(), self.size.height());
        if line < height { (line, self.size.width()) } else { (line - height, height) }
    }

    /// How many orders each team has.
    #[inline(always)]
    pub fn orders(&self) -> [usize; 2] {
        [self.teams[0].words.len(), self.teams[1].words.len()]
    }

    #[inline(always)]
    pub fn steps(&self) -> StationMoves<'_> {
        let shuffled = [self.shuffled[0].items(), self.shuffled[1].items()];
        let (edges, stride) = (self.edges.items(), stride(self.size));
        StationMoves { edges, stride, shuffled, orders: self.orders() }
    }
}

impl<'a> StationMoves<'a> {
    #[inline(always)]
    pub fn edge(self, block: usize, crossing: usize) -> Edge {
        self.edges[block * self.stride + crossing]
    }

    /// Prefetches the edge that [`StationMoves::next`] will need.
    #[inline(always)]
    pub fn prefetch(self, from: Station, crossing: usize) {
        let edge = usize::from(from.block) * self.stride + crossing;
        prefetch(self.edges.as_ptr().wrapping_add(edge));
    }

    /// For each order of a team, its order at the other end of `edge`.
    #[inline(always)]
    pub fn shuffle(self, edge: Edge, team: usize) -> &'a [u16] {
        let count = self.orders[team];
        &self.shuffled[team][usize::from(edge.shuffles[team]) * count..][..count]
    }

    /// The station that the blank enters by going to the line `crossing`.
    #[inline(always)]
    pub fn next(self, from: Station, crossing: usize) -> Station {
        let edge = self.edge(from.block.into(), crossing);
        let order = |team: usize| {
            let start = usize::from(edge.shuffles[team]) * self.orders[team];
            self.shuffled[team][start + usize::from(from.orders[team])]
        };
        Station { block: edge.block as u16, orders: [order(0), order(1)] }
    }
}
