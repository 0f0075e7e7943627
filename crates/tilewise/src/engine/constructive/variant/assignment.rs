//! The assignment problem for identical tiles and free cells: gives each piece
//! a home, so that the total distance is small and the permutation is solvable.
//!
//! On a board that is mostly in order, a piece that is on a home of its group keeps it. For each
//! group of identical pieces, the other pieces and their homes are split at the median of their
//! longer extent, as in a k-d tree, until they are paired. Then the Hungarian method reassigns the
//! homes within each chunk of that order. Up to 450 cells a chunk is a whole group, so that step is
//! exact. Last, two interchangeable pieces swap homes if the parity demands it.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. A
//! *home* is a goal cell. A *free* cell accepts any piece. A *tour* is the plan by which one blank
//! solves the board, and its *prelude* is the slides that come first.

use rustc_hash::FxHashSet;

use crate::Size;
use crate::engine::solvability::Tour;
use crate::model::board::{Buckets, Puzzle};
use crate::model::matching::cheapest;
use crate::model::problem::{FREE, Variant};
use crate::runtime::Run;

/// A bound on the board's cells times the square of a chunk's length, and so on the steps of one
/// pass.
const MOST_STEPS: usize = 100_000_000;

/// Up to this many pieces are paired without a check of the limits.
const UNCHECKED_PIECES: usize = 1024;

/// A pairing costs this much for each step, plus the square of its distance. The square breaks ties
/// in favour of even distances: moving two pieces halfway takes fewer moves than moving one all the
/// way.
const STEP: i64 = 4096;

/// The permutation after the prelude of `tour`, in which each wall is a tile that is at home. It has
/// the parity of a solvable one if the tour is solvable. If a limit of `run` is reached, the remaining
/// pieces are paired without regard to distance.
pub(crate) fn assign(variant: &Variant, tour: &Tour, run: &Run) -> Puzzle {
    let (size, wanted, mut kinds) =
        (variant.geometry.size, &variant.labels.wanted, variant.start.clone());
    tour.prelude.iter().for_each(|slide| kinds.swap(slide.from, slide.to));
    let kind = |cell: usize| variant.kinds[kinds[cell] as usize];
    let weight = |&kind: &u32| variant.kinds.get(kind as usize).map_or(1, |kind| kind.cost.max(1));
    let (weights, homes) = (kinds.iter().map(weight).collect(), (0..size.cells() as u32).collect());
    let misplaced = (0..size.cells()).filter(|&cell| !variant.takes(cell, kinds[cell])).count();
    let keeps_places = 2 * misplaced < size.cells();
    let mut pairing = Pairing { run, size, weights, homes, keeps_places };
    pairing.homes[tour.blank] = tour.end as u32;

    let by_group = |left_out: usize, group: &dyn Fn(usize) -> u32| {
        let cells = variant.geometry.open_cells().filter(|&cell| cell != left_out);
        Buckets::new(variant.labels.groups, cells.map(|cell| (group(cell) as usize, cell)))
    };
    let mut pieces = Vec::from_iter(by_group(tour.blank, &|cell| kind(cell).group).all());
    let mut homes = Vec::from_iter(by_group(tour.end, &|cell| wanted[cell]).all());
    let (mut left_over, mut first) = (Vec::new(), 0);
    for group in pieces.chunk_by_mut(|&a, &b| kind(a).group == kind(b).group) {
        let number = kind(group[0]).group;
        first += homes[first..].iter().take_while(|&&cell| wanted[cell] < number).count();
        let is_own = |&&cell: &&usize| wanted[cell] == number && number != FREE;
        let count = homes[first..].iter().take_while(is_own).count();
        let own = &mut homes[first..first + count];
        if (1..group.len()).contains(&count) {
            let middle = own[count / 2];
            let rank = |cell: usize| (wanted[cell] != number, size.distance(cell, middle) as u16);
            group.sort_by_cached_key(|&cell| rank(cell));
        }
        let (chosen, spare) = group.split_at_mut(count.min(group.len()));
        left_over.extend_from_slice(spare);
        pairing.pair(chosen, own);
    }
    let free = homes.iter().take_while(|&&cell| wanted[cell] == FREE).count();
    pairing.pair(&mut left_over, &mut homes[..free]);

    let mut puzzle = Puzzle { size, homes: pairing.homes.clone(), blank: tour.blank };
    if !puzzle.is_solvable() {
        let alike = pieces.array_windows().filter(|&&[a, b]| kind(a).group == kind(b).group);
        let trades = alike.chain(left_over.array_windows());
        if let Some(&[a, b]) = trades.min_by_key(|&&[a, b]| pairing.loss(a, b)) {
            puzzle.homes.swap(a, b);
        }
    }
    puzzle
}

struct Pairing<'a> {
    run: &'a Run<'a>,
    size: Size,
    /// For each cell, what a step of its piece costs, and that piece's home.
    weights: Vec<u32>,
    homes: Vec<u32>,
    /// Whether a piece that stands on one of its group's homes keeps it. That is so on a board
    /// which is mostly in order.
    keeps_places: bool,
}

impl Pairing<'_> {
    /// Pairs as many of `pieces` and `homes` as the shorter list has. It reorders the pieces so
    /// that neighbours in the list are near each other on the board.
    fn pair(&mut self, pieces: &mut [usize], homes: &mut [usize]) {
        let (pieces, homes) = self.unsettled(pieces, homes);
        let count = pieces.len().min(homes.len());
        self.halve(&mut pieces[..count], &mut homes[..count]);
        if pieces.len() < 2 {
            return;
        }
        let length = (MOST_STEPS / self.homes.len()).isqrt().max(2);
        pieces.chunks(length).for_each(|chunk| self.reassign(chunk));
        if pieces.len() > length {
            pieces[length / 2..].chunks(length).for_each(|chunk| self.reassign(chunk));
        }
    }

    /// What is left of both lists without the pieces that stay where they are, and their homes.
    fn unsettled<'l>(
        &self,
        pieces: &'l mut [usize],
        homes: &'l mut [usize],
    ) -> (&'l mut [usize], &'l mut [usize]) {
        if !self.keeps_places || pieces.len() < 2 {
            return (pieces, homes);
        }
        let among = FxHashSet::from_iter(homes.iter().copied());
        let settled = FxHashSet::from_iter(pieces.iter().copied().filter(|it| among.contains(it)));
        pieces.sort_by_key(|cell| !settled.contains(cell));
        homes.sort_by_key(|cell| !settled.contains(cell));
        (&mut pieces[settled.len()..], &mut homes[settled.len()..])
    }

    /// Permutes the homes of `pieces` in the cheapest way.
    fn reassign(&mut self, pieces: &[usize]) {
        if pieces.len() > 1 && self.run.check().is_ok() {
            let homes = Vec::from_iter(pieces.iter().map(|&piece| self.homes[piece]));
            let pairs =
                pieces.iter().flat_map(|&piece| homes.iter().map(move |&home| (piece, home)));
            let costs = Vec::from_iter(pairs.map(|(piece, home)| self.cost(piece, home)));
            for (row, home) in cheapest(pieces.len(), &costs).into_iter().zip(homes) {
                self.homes[pieces[row]] = home;
            }
        }
    }

    /// Pairs `pieces` with as many `homes`, by splitting both at their medians again and again.
    fn halve(&mut self, pieces: &mut [usize], homes: &mut [usize]) {
        if pieces.len() <= 1 || pieces.len() > UNCHECKED_PIECES && self.run.check().is_err() {
            pieces.iter().zip(homes).for_each(|(&piece, home)| self.homes[piece] = *home as u32);
            return;
        }
        let size = self.size;
        let extent = |axis: fn((usize, usize)) -> usize| {
            let all = pieces.iter().chain(&*homes).map(|&cell| axis(size.position(cell)));
            all.clone().max().zip(all.min()).map(|(most, least)| most - least)
        };
        let is_wide = extent(|(x, _)| x) > extent(|(_, y)| y);
        let key = |&cell: &usize| (if is_wide { size.position(cell).0 } else { 0 }, cell);
        let half = pieces.len() / 2;
        pieces.select_nth_unstable_by_key(half, key);
        homes.select_nth_unstable_by_key(half, key);
        self.halve(&mut pieces[..half], &mut homes[..half]);
        self.halve(&mut pieces[half..], &mut homes[half..]);
    }

    fn cost(&self, piece: usize, home: u32) -> i64 {
        let steps = self.size.distance(piece, home as usize) as i64;
        (STEP * i64::from(self.weights[piece]) + steps) * steps
    }

    /// What it adds to the cost if two pieces trade homes.
    fn loss(&self, a: usize, b: usize) -> i64 {
        let (of_a, of_b) = (self.homes[a], self.homes[b]);
        self.cost(a, of_b) + self.cost(b, of_a) - self.cost(a, of_a) - self.cost(b, of_b)
    }
}
