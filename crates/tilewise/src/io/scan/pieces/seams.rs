//! What it costs to place each tile beside each other one.
//!
//! The dissimilarity of two sides is judged against their roughness, since rough sides differ even
//! at a true seam. A pair gains where it fits better than its rivals for the same sides. So a seam
//! in plain sky, which fits everything, costs about nothing.

use super::patch::Patches;
use super::rim::Rim;

/// The weights of a seam's roughness and of its lead over its rivals, and what every seam gains.
const ROUGHNESS: f32 = 0.26;
const LEAD: f32 = 0.5;
const GAIN: f32 = 2.0;

/// Two tiles side by side.
#[derive(Clone, Copy)]
pub struct Seam {
    /// In nats. It is negative for a seam that is likely true.
    pub cost: f32,
    /// Its dissimilarity, less that of the second best partners of its sides.
    pub excess: f32,
}

/// The seams of all pairs of a grid's cells.
pub struct Seams {
    cells: usize,
    /// For each axis, first tile and second tile.
    seams: [Vec<Seam>; 2],
}

impl Seams {
    pub fn new(patches: &Patches) -> Self {
        let cells = patches.grid.size.cells();
        let pairs = || (0..cells * cells).map(|at| (at / cells, at % cells));
        let seams = [0, 1].map(|axis| {
            let [starts, ends] = Rim::all(patches, axis);
            let all = Vec::from_iter(pairs().map(|(a, b)| ends[a].dissimilarity(&starts[b])));
            let pair = |a: usize, b: usize| all[a * cells + b];
            let second = |own: usize, of: &dyn Fn(usize) -> f32| {
                let others = (0..cells).filter(|&it| it != own).map(of);
                others.fold([f32::MAX; 2], |[a, b], it| [a.min(it), b.min(a.max(it))])[1]
            };
            Vec::from_iter(pairs().map(|(a, b)| {
                let rivals = second(a, &|it| pair(a, it)) + second(b, &|it| pair(it, b));
                let excess = pair(a, b) - rivals / 2.0;
                let roughness = ends[a].roughness + starts[b].roughness;
                let cost = pair(a, b) + LEAD * excess.min(0.0) - ROUGHNESS * roughness - GAIN;
                Seam { cost, excess }
            }))
        });
        Self { cells, seams }
    }

    /// The tile from cell `second` right of that from `first`, or for axis 1 below it.
    pub fn between(&self, axis: usize, first: usize, second: usize) -> Seam {
        self.seams[axis][first * self.cells + second]
    }
}
