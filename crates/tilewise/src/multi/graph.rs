//! Numbers the stations of a colouring, and moves between them by three small lookups.
//!
//! A station is the blank's line and the colours as they are read row by row; for a column, with
//! the blank at its top. The colours fall into three parts: how the two teams are mixed, and the
//! order within each team. The line and the mix make a *block*. A move leads from one block to
//! another, and shuffles each team in a way that does not depend on its order.

use std::collections::HashMap;
use std::ops::Range;

use super::colouring::{Colouring, SECOND_TEAM};
use super::word::{Orders, Word};
use crate::run::Run;
use crate::{Limit, Size};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Station {
    pub block: u16,
    /// Of each team.
    pub orders: [u16; 2],
}

/// Where a move leads from a block, and the number of each team's shuffle.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Edge {
    pub block: u16,
    shuffles: [u16; 2],
}

/// What the moves do to one team.
#[derive(Debug)]
struct Team {
    orders: Orders,
    /// For each shuffle and each order, the order that results.
    shuffled: Vec<u16>,
}

impl Team {
    /// The number of the shuffle that takes the tiles from these `sources`.
    fn shuffle(&mut self, sources: Word, known: &mut HashMap<Word, u16>) -> u16 {
        let (orders, fresh) = (&self.orders, known.len() as u16);
        *known.entry(sources).or_insert_with(|| {
            let result = |word: &Word| orders.rank(word.shuffled(sources, orders.length));
            self.shuffled.extend(orders.words.iter().map(result));
            fresh
        })
    }
}

#[derive(Debug)]
pub(super) struct Graph {
    size: Size,
    mixes: Orders,
    teams: [Team; 2],
    /// For each block, one for each line that crosses its own, padded to `stride`.
    edges: Vec<Edge>,
    stride: usize,
    pub goal: Station,
}

impl Graph {
    pub fn new(colouring: Colouring, run: &Run) -> Result<Self, Limit> {
        let (size, [mixes, first, second]) =
            (colouring.size, colouring.censuses().map(Orders::new));
        let stride = size.width().max(size.height());
        let edges = vec![Edge::default(); colouring.lines() * mixes.words.len() * stride];
        let teams = [first, second].map(|orders| Team { orders, shuffled: Vec::new() });
        let mut graph = Self { size, mixes, teams, edges, stride, goal: Station::default() };
        let mut known = [HashMap::new(), HashMap::new()];
        for cell in 0..size.cells() {
            run.check()?;
            let (column, row) = size.position(cell);
            let [up, down] = sources_between(size, cell, column);
            graph.join([row, size.height() + column], column, up, &mut known);
            graph.join([size.height() + column, row], row, down, &mut known);
        }
        graph.goal = graph.station(colouring.blank_row, colouring.colours);
        Ok(graph)
    }

    /// Makes the edges from the blocks of one line to those of another, their `crossing`.
    fn join(
        &mut self,
        [from, to]: [usize; 2],
        crossing: usize,
        sources: Word,
        known: &mut [HashMap<Word, u16>; 2],
    ) {
        let (count, tiles) = (self.mixes.words.len(), self.mixes.length);
        for (number, &mix) in self.mixes.words.iter().enumerate() {
            let (mut within_team, mut met) = ([0; 16], [0; 2]);
            for (place, team) in mix.letters(tiles).enumerate() {
                within_team[place] = met[team];
                met[team] += 1;
            }
            let (mut shuffles, mut met) = ([0; 2], [0; 2]);
            for source in sources.letters(tiles) {
                let team = mix.at(source);
                shuffles[team] |= within_team[source] << (4 * met[team]);
                met[team] += 1;
            }
            let number_of =
                |team: usize| self.teams[team].shuffle(Word(shuffles[team]), &mut known[team]);
            self.edges[(from * count + number) * self.stride + crossing] = Edge {
                block: (to * count) as u16 + self.mixes.rank(mix.shuffled(sources, tiles)),
                shuffles: [0, 1].map(number_of),
            };
        }
    }

    /// The station with the blank in `row`.
    pub fn station(&self, row: usize, colours: Word) -> Station {
        let colours = colours.letters(self.mixes.length);
        let mix = self.mixes.rank(colours.clone().map(|colour| colour / SECOND_TEAM).collect());
        let order = |team: usize| {
            let members = colours.clone().filter(|colour| colour / SECOND_TEAM == team);
            self.teams[team].orders.rank(members.collect())
        };
        Station { block: (row * self.mixes.words.len()) as u16 + mix, orders: [0, 1].map(order) }
    }

    /// The blocks of the rows, and those of the columns.
    pub fn sides(&self) -> [Range<usize>; 2] {
        let of_rows = self.size.height() * self.mixes.words.len();
        [0..of_rows, of_rows..self.edges.len() / self.stride]
    }

    /// The number of a block's row or column, and how many lines cross it.
    pub fn line(&self, block: usize) -> (usize, usize) {
        let (line, height) = (block / self.mixes.words.len(), self.size.height());
        if line < height { (line, self.size.width()) } else { (line - height, height) }
    }

    /// How many orders each team has.
    #[inline(always)]
    pub fn orders(&self) -> [usize; 2] {
        [self.teams[0].orders.words.len(), self.teams[1].orders.words.len()]
    }

    #[inline(always)]
    pub fn edge(&self, block: usize, crossing: usize) -> &Edge {
        &self.edges[block * self.stride + crossing]
    }

    /// For each order of a team, its order at the other end of `edge`.
    #[inline(always)]
    pub fn shuffle(&self, edge: &Edge, team: usize) -> &[u16] {
        let count = self.orders()[team];
        &self.teams[team].shuffled[usize::from(edge.shuffles[team]) * count..][..count]
    }

    /// The station that the blank enters by going to the line `crossing`.
    #[inline(always)]
    pub fn next(&self, from: Station, crossing: usize) -> Station {
        let edge = self.edge(from.block.into(), crossing);
        let order = |team: usize| {
            let start = usize::from(edge.shuffles[team]) * self.orders()[team];
            self.teams[team].shuffled[start + usize::from(from.orders[team])]
        };
        Station { block: edge.block, orders: [order(0), order(1)] }
    }
}

/// Where each tile comes from, in the order of reading, when the blank goes from `cell` up to `top`,
/// and when it goes back.
fn sources_between(size: Size, cell: usize, top: usize) -> [Word; 2] {
    let tiles = size.cells() - 1;
    let mut board: Vec<usize> = (0..tiles).collect();
    board.insert(cell, tiles);
    (top..cell).step_by(size.width()).rev().for_each(|to| board.swap(to, to + size.width()));
    board.remove(top);
    let mut back = vec![0; tiles];
    board.iter().enumerate().for_each(|(place, &source)| back[source] = place);
    [board, back].map(Word::from_iter)
}
