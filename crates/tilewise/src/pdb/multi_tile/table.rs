//! The distance from the goal of every [station](super) of an abstraction, in one bit each.
//!
//! A move changes the distance by exactly 1. Of the two distances that a neighbour can have, the
//! bit worth 2 tells which. A block is a matrix: a row of whole words for each order of the first
//! team, and in it a bit for each order of the second.

use std::sync::Arc;

use super::abstraction::Abstraction;
use super::graph::{Station, StationGraph};
use crate::runtime::Pages;

#[derive(Debug)]
pub(crate) struct AbstractionTable {
    pub abstraction: Abstraction,
    pub graph: StationGraph,
    pub bits: Arc<Pages>,
}

/// A station, and its distance from the goal.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reading {
    pub station: Station,
    pub distance: u16,
}

/// A table's bits as a plain slice, which an inner loop can keep in registers.
#[derive(Clone, Copy)]
pub(crate) struct Bits<'a> {
    bytes: &'a [u8],
    rows: usize,
    row_bytes: usize,
}

impl Bits<'_> {
    #[inline(always)]
    fn index(self, Station { block, orders: [row, column] }: Station) -> usize {
        (usize::from(block) * self.rows + usize::from(row)) * self.row_bytes
            + usize::from(column) / 8
    }

    #[inline(always)]
    pub fn prefetch(self, station: Station) {
        crate::runtime::arch::prefetch(self.bytes.as_ptr().wrapping_add(self.index(station)));
    }

    /// The distance of `station`, given that of a `neighbour`.
    #[inline(always)]
    pub fn distance(self, station: Station, neighbour: u16) -> u16 {
        let bit = u16::from(self.bytes[self.index(station)]) >> (station.orders[1] % 8);
        let farther = neighbour.wrapping_add(1);
        farther.wrapping_sub((farther ^ bit << 1) & 2)
    }
}

impl AbstractionTable {
    #[inline(always)]
    pub fn bits(&self) -> Bits<'_> {
        let [rows, columns] = self.graph.orders();
        Bits { bytes: self.bits.bytes(), rows, row_bytes: 8 * columns.div_ceil(64) }
    }

    /// Finds the distance of a row's station, by following moves that lower it until the goal is
    /// reached.
    pub fn read(&self, station: Station) -> Reading {
        // The walk needs only the two low bits of each distance, so it counts from anywhere high.
        const HIGH: u16 = 1 << 10;
        let (graph, steps, bits) = (&self.graph, self.graph.steps(), self.bits());
        let first = bits.distance(station, HIGH + 1);
        let (mut at, mut height) = (station, first);
        while at != graph.goal && height > 1 {
            let mut neighbours = (0..graph.line(at.block.into()).1).map(|to| steps.next(at, to));
            let Some(lower) = neighbours.find(|&next| bits.distance(next, height) < height) else {
                break;
            };
            (at, height) = (lower, height - 1);
        }
        Reading { station, distance: first - height }
    }

    /// The reading after the blank has gone to the line `crossing`.
    pub fn next(&self, from: Reading, crossing: usize) -> Reading {
        let station = self.graph.steps().next(from.station, crossing);
        Reading { station, distance: self.bits().distance(station, from.distance) }
    }
}
