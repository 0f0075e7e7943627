//! Gives each piece of a full rectangle a home, so that they have little way to go in all.
//!
//! Pieces and homes are halved together, across and upright in turn, until they are paired. Then
//! two pieces trade homes wherever that is cheaper, and once more if the parity asks for it.

use crate::Size;
use crate::board::Puzzle;
use crate::problem::{FREE, Tour, Variant};

/// The trades that one round tries, on the whole board, and the most rounds.
const TRADES: usize = 2_000_000;
const ROUNDS: usize = 8;

/// The permutation after the prelude of `tour`, which is solvable if the tour is.
pub(super) fn assign(variant: &Variant, tour: &Tour) -> Puzzle {
    let (size, wanted, mut kinds) =
        (variant.geometry.size, &variant.labels.wanted, variant.start.clone());
    tour.prelude.iter().for_each(|slide| kinds.swap(slide.from, slide.to));
    let kind = |cell: usize| variant.kinds[kinds[cell] as usize];
    let weights = (0..size.cells()).map(|cell| kind(cell).cost.max(1)).collect();
    let mut pairing = Pairing { size, weights, homes: vec![tour.end as u32; size.cells()] };

    let mut pieces = Vec::from_iter((0..size.cells()).filter(|&cell| cell != tour.blank));
    let mut homes = Vec::from_iter((0..size.cells()).filter(|&cell| cell != tour.end));
    pieces.sort_by_key(|&cell| kind(cell).group);
    homes.sort_by_key(|&cell| wanted[cell]);
    let mut left_over = Vec::new();
    for group in pieces.chunk_by_mut(|&a, &b| kind(a).group == kind(b).group) {
        let number = kind(group[0]).group;
        let first = homes.partition_point(|&cell| wanted[cell] < number);
        let count = homes[first..].partition_point(|&it| wanted[it] == number && number != FREE);
        let own = &mut homes[first..first + count];
        if (1..group.len()).contains(&count) {
            let middle = own[count / 2];
            group.sort_by_key(|&cell| (wanted[cell] != number, size.distance(cell, middle)));
        }
        let (chosen, spare) = group.split_at_mut(count.min(group.len()));
        left_over.extend_from_slice(spare);
        pairing.pair(chosen, own);
    }
    pairing.pair(&mut left_over, &mut homes);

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

struct Pairing {
    size: Size,
    /// For each cell, what a step of its piece costs, and that piece's home.
    weights: Vec<u32>,
    homes: Vec<u32>,
}

impl Pairing {
    /// Gives `pieces` as many of `homes`, from the first. Pieces that are close end up so in order.
    fn pair(&mut self, pieces: &mut [usize], homes: &mut [usize]) {
        let count = pieces.len().min(homes.len());
        self.halve(&mut pieces[..count], &mut homes[..count]);
        let partners = TRADES / self.homes.len();
        for round in 0..ROUNDS {
            let mut is_settled = count <= partners;
            // Where not all pairs can be tried, later rounds look further along the order.
            let stride = if is_settled { 1 } else { 1 << (round % 4 * 2) };
            for (nth, &a) in pieces.iter().enumerate() {
                for &b in pieces[nth..].iter().step_by(stride).skip(1).take(partners) {
                    if self.loss(a, b) < (0, 0) {
                        self.homes.swap(a, b);
                        is_settled = false;
                    }
                }
            }
            if is_settled {
                break;
            }
        }
    }

    fn halve(&mut self, pieces: &mut [usize], homes: &mut [usize]) {
        if pieces.len() <= 1 {
            return pieces.iter().for_each(|&piece| self.homes[piece] = homes[0] as u32);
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

    /// What it adds if two pieces trade homes: to the cost, and to the squares of the distances,
    /// since two middling ways take fewer moves than a long one and none.
    fn loss(&self, a: usize, b: usize) -> (i64, i64) {
        let change = |piece: usize, other: usize| {
            let way = |owner: usize| self.size.distance(piece, self.homes[owner] as usize) as i64;
            let (old, new) = (way(piece), way(other));
            (i64::from(self.weights[piece]) * (new - old), new * new - old * old)
        };
        let (first, second) = (change(a, b), change(b, a));
        (first.0 + second.0, first.1 + second.1)
    }
}
