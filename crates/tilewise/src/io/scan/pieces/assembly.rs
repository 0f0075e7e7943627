//! Puts a picture together from the costs of its seams, by beam search.
//!
//! The beam places the pieces row by row, the blank among them. It runs from each corner in turn,
//! since one that starts in plain sky may lose the right answer before it reaches any detail.
//!
//! As in A*, a partial arrangement is ranked by a lower bound on its completions, in which each side
//! that is still open gets its best partner. Otherwise the beam would fill with arrangements that use
//! up the best seams first, and leave those tiles no room for their other neighbours.

use super::patch::blank_home_cost;
use super::seams::{Seam, Seams};
use crate::Size;
use crate::io::scan::MOST_CELLS;
use crate::io::scan::interpretation::Hypothesis;

const WIDTH: usize = 1000;
/// So many arrangements of each beam are kept as rivals.
const RIVALS: usize = 30;

/// A partial arrangement.
#[derive(Clone, Copy)]
struct Prefix {
    cost: f32,
    /// The set of the pieces that are placed.
    used: u64,
    /// The piece at each step.
    pieces: [u8; MOST_CELLS],
}

/// The pieces of one grid, named by their cells.
pub struct Jigsaw<'a> {
    pub size: Size,
    pub seams: &'a Seams,
    pub blank: usize,
    /// For each piece, the first that looks the same.
    pub classes: &'a [usize],
}

impl Jigsaw<'_> {
    /// The cheapest arrangements that were found, and those one swap or cyclic shift from the best.
    pub fn arrangements(&self) -> Vec<Hypothesis> {
        let corners = [[false, false], [true, false], [false, true], [true, true]];
        let mut goals = Vec::from_iter(corners.into_iter().flat_map(|it| self.beam(it)));
        let best = goals.iter().min_by(|a, b| self.cost(a).total_cmp(&self.cost(b)));
        let (best, width) = (best.cloned().unwrap_or_default(), self.size.width());
        for a in 1..best.len() {
            let mut shifted = best.clone();
            shifted.rotate_left(a - a % width);
            shifted.chunks_mut(width).for_each(|row| row.rotate_left(a % width));
            goals.push(shifted);
            goals.extend((0..a).map(|b| {
                let mut swapped = best.clone();
                swapped.swap(a, b);
                swapped
            }));
        }
        let hypothesis = |goal: &Vec<usize>| {
            let mut homes = vec![0; goal.len()];
            goal.iter().enumerate().for_each(|(home, &piece)| homes[piece] = home);
            Hypothesis { cost: self.cost(goal), blank: self.blank, homes }
        };
        goals.iter().map(hypothesis).collect()
    }

    /// Each seam with its two tiles, if `goal` has the piece for each home.
    pub fn seams_of(&self, goal: &[usize]) -> impl Iterator<Item = ([usize; 2], Seam)> {
        let width = self.size.width();
        let across =
            (1..goal.len()).filter(move |home| home % width > 0).map(|home| (0, home - 1, home));
        let down = (width..goal.len()).map(move |home| (1, home - width, home));
        let seams = across.chain(down).map(|(axis, a, b)| (axis, goal[a], goal[b]));
        seams
            .filter(|&(_, a, b)| a != self.blank && b != self.blank)
            .map(|(axis, a, b)| ([a, b], self.seams.between(axis, a, b)))
    }

    fn cost(&self, goal: &[usize]) -> f32 {
        let home = goal.iter().position(|&piece| piece == self.blank).unwrap_or(0);
        self.seams_of(goal).map(|it| it.1.cost).sum::<f32>() + blank_home_cost(home, goal.len())
    }

    /// For each piece before and after a seam, by how much it raises the lower bound. The piece
    /// with the number of the cells stands for the picture's border.
    fn reduced_costs(&self, axis: usize, is_reversed: bool) -> Vec<Vec<f32>> {
        let cells = self.size.cells();
        let cost = |a: usize, b: usize| match is_reversed {
            _ if a == b || a.max(b) == cells || a == self.blank || b == self.blank => 0.0,
            false => self.seams.between(axis, a, b).cost,
            true => self.seams.between(axis, b, a).cost,
        };
        // Each seam is shared by two sides, so each side is bounded by half of its best.
        let half_best = |of: &dyn Fn(usize) -> f32| (0..cells).map(of).fold(0.0, f32::min) / 2.0;
        let starts = Vec::from_iter((0..=cells).map(|b| half_best(&|a| cost(a, b))));
        let row = |a: usize| {
            let end = half_best(&|b| cost(a, b));
            (0..=cells).map(|b| cost(a, b) - end - starts[b]).collect()
        };
        (0..=cells).map(row).collect()
    }

    /// The best goals from the corner at the start or, where `is_reversed`, the end of each axis.
    fn beam(&self, is_reversed: [bool; 2]) -> Vec<Vec<usize>> {
        let (width, height, cells) = (self.size.width(), self.size.height(), self.size.cells());
        let [across, down] = [0, 1].map(|axis| self.reduced_costs(axis, is_reversed[axis]));
        // This maps homes to the steps that fill them, and steps to their homes.
        let mirrored = |index: usize| {
            let (x, y) = self.size.position(index);
            let mirror = |axis: usize, at: usize, count: usize| {
                if is_reversed[axis] { count - 1 - at } else { at }
            };
            mirror(1, y, height) * width + mirror(0, x, width)
        };
        // Pieces that look alike are placed in order, or their permutations would fill the beam.
        let are_twins = |a: usize, b: usize| {
            a != self.blank && b != self.blank && self.classes[a] == self.classes[b]
        };
        let earlier_twins = (0..cells).map(|piece| {
            (0..piece).filter(|&it| are_twins(it, piece)).fold(0, |set, it| set | 1 << it)
        });
        let earlier_twins: Vec<u64> = earlier_twins.collect();
        let mut beam = vec![Prefix { cost: 0.0, used: 0, pieces: [0; MOST_CELLS] }];
        let mut children = Vec::new();
        for step in 0..cells {
            children.clear();
            let (x, y) = self.size.position(step);
            let own_costs = Vec::from_iter((0..cells).map(|piece| {
                f32::from(x + 1 == width) * across[piece][cells]
                    + f32::from(y + 1 == height) * down[piece][cells]
                    + f32::from(piece == self.blank) * blank_home_cost(mirrored(step), cells)
            }));
            for (parent, prefix) in beam.iter().enumerate() {
                let beside = &across[if x > 0 { prefix.pieces[step - 1].into() } else { cells }];
                let below = &down[if y > 0 { prefix.pieces[step - width].into() } else { cells }];
                let is_next = |&piece: &usize| {
                    prefix.used >> piece & 1 == 0 && earlier_twins[piece] & !prefix.used == 0
                };
                children.extend((0..cells).filter(is_next).map(|piece| {
                    let cost = prefix.cost + own_costs[piece] + beside[piece] + below[piece];
                    (cost, parent as u16, piece as u8)
                }));
            }
            let most = if step + 1 < cells { WIDTH } else { RIVALS };
            if children.len() > most {
                children.select_nth_unstable_by(most, |a, b| a.0.total_cmp(&b.0));
                children.truncate(most);
            }
            beam = Vec::from_iter(children.iter().map(|&(cost, parent, piece)| {
                let Prefix { used, mut pieces, .. } = beam[usize::from(parent)];
                pieces[step] = piece;
                Prefix { cost, used: used | 1 << piece, pieces }
            }));
        }
        beam.iter()
            .map(|it| (0..cells).map(|home| it.pieces[mirrored(home)].into()).collect())
            .collect()
    }
}
