//! Puts a picture together from the costs of its seams, by beam search.
//!
//! The beam places the pieces row by row, the blank among them. It runs from each corner in turn,
//! since one that starts in plain sky may lose the right answer before it reaches any detail.

use super::patch::blank_home_cost;
use super::seams::Seams;
use crate::Size;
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
    pieces: [u8; 49],
}

/// The pieces of one grid, named by their cells.
pub struct Jigsaw<'a> {
    pub size: Size,
    pub seams: Seams,
    pub blank: usize,
    /// For each piece, the first that looks the same.
    pub classes: &'a [usize],
}

impl Jigsaw<'_> {
    /// The cheapest arrangements that were found, and those one swap from the best.
    pub fn arrangements(&self) -> Vec<Hypothesis> {
        let corners = [[false, false], [true, false], [false, true], [true, true]];
        let mut goals = Vec::from_iter(corners.into_iter().flat_map(|it| self.beam(it)));
        let best = goals.iter().min_by(|a, b| self.cost(a).total_cmp(&self.cost(b))).cloned();
        for (a, b) in (0..self.size.cells()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            goals.extend(best.clone().map(|mut goal| {
                goal.swap(a, b);
                goal
            }));
        }
        let hypothesis = |goal: &Vec<usize>| {
            let mut homes = vec![0; goal.len()];
            goal.iter().enumerate().for_each(|(home, &piece)| homes[piece] = home);
            Hypothesis { cost: self.cost(goal), blank: self.blank, homes }
        };
        goals.iter().map(hypothesis).collect()
    }

    /// The two tiles and the cost of each seam, if `goal` has the piece for each home.
    pub fn seam_costs(&self, goal: &[usize]) -> impl Iterator<Item = ([usize; 2], f32)> {
        let width = self.size.width();
        let across =
            (1..goal.len()).filter(move |home| home % width > 0).map(|home| (0, home - 1, home));
        let down = (width..goal.len()).map(move |home| (1, home - width, home));
        let seams = across.chain(down).map(|(axis, a, b)| (axis, goal[a], goal[b]));
        seams
            .filter(|&(_, a, b)| a != self.blank && b != self.blank)
            .map(|(axis, a, b)| ([a, b], self.seams.cost(axis, a, b)))
    }

    fn cost(&self, goal: &[usize]) -> f32 {
        let home = goal.iter().position(|&piece| piece == self.blank).unwrap_or(0);
        self.seam_costs(goal).map(|it| it.1).sum::<f32>() + blank_home_cost(home, goal.len())
    }

    /// The best goals from the corner at the start or, where `is_reversed`, the end of each axis.
    fn beam(&self, is_reversed: [bool; 2]) -> Vec<Vec<usize>> {
        let (width, height, cells) = (self.size.width(), self.size.height(), self.size.cells());
        let seam = |axis: usize, placed: u8, piece: usize| match is_reversed[axis] {
            false => self.seams.cost(axis, placed.into(), piece),
            true => self.seams.cost(axis, piece, placed.into()),
        };
        // Pieces that look alike are placed in order, or their permutations would fill the beam.
        let are_twins = |a: usize, b: usize| {
            a != self.blank && b != self.blank && self.classes[a] == self.classes[b]
        };
        let earlier_twins = (0..cells).map(|piece| {
            (0..piece).filter(|&it| are_twins(it, piece)).fold(0, |set, it| set | 1 << it)
        });
        let earlier_twins: Vec<u64> = earlier_twins.collect();
        let mut beam = vec![Prefix { cost: 0.0, used: 0, pieces: [0; 49] }];
        let mut children = Vec::new();
        for step in 0..cells {
            children.clear();
            for (parent, prefix) in beam.iter().enumerate() {
                let is_next = |&piece: &usize| {
                    prefix.used >> piece & 1 == 0 && earlier_twins[piece] & !prefix.used == 0
                };
                for piece in (0..cells).filter(is_next) {
                    let mut cost = prefix.cost;
                    if step % width > 0 {
                        cost += seam(0, prefix.pieces[step - 1], piece);
                    }
                    if step >= width {
                        cost += seam(1, prefix.pieces[step - width], piece);
                    }
                    children.push((cost, parent as u16, piece as u8));
                }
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
        let step_of = |home: usize| {
            let (x, y) = self.size.position(home);
            let mirror = |axis: usize, at: usize, count: usize| {
                if is_reversed[axis] { count - 1 - at } else { at }
            };
            mirror(1, y, height) * width + mirror(0, x, width)
        };
        beam.iter()
            .map(|it| (0..cells).map(|home| it.pieces[step_of(home)].into()).collect())
            .collect()
    }
}
