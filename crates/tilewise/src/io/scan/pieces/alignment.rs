//! Matches the tiles with the parts of the original picture, by the Hungarian method.
//!
//! The puzzle may show any crop of the original, and its gaps may hide some of the picture. So the
//! crop is found too: from a few likely ones or by a coarse search, and then by turns of assignment
//! and coordinate descent.

use super::original::{Crop, Look, Original, SIDE};
use super::patch::{Patches, blank_home_cost};
use crate::io::scan::geometry::{mean, median};
use crate::io::scan::interpretation::{FORBIDDEN, Hypothesis, assign, assign_with_rivals};

/// A match costs this many nats for each unit in the logarithm of its difference plus the noise.
const SHARPNESS: f32 = 8.0;
const NOISE: f32 = 0.3;
/// A tile's misfit is its difference from its home, over its usual difference from other homes. Below
/// the first median misfit no other crop is sought, and above the second this is not the picture.
const GOOD_MISFIT: f32 = 0.12;
const MOST_MISFIT: f32 = 0.45;

/// The result of matching.
pub struct Matched {
    pub hypotheses: Vec<Hypothesis>,
    /// The tiles that are unlike their homes.
    pub suspects: Vec<usize>,
}

/// `None` if the tiles are not pieces of this picture.
pub fn matches(original: &Original, patches: &Patches) -> Option<Matched> {
    let fit = |crop: Crop| Fit::new(original, patches, crop).refined();
    let better = |a, b| if Fit::misfit(&b) < Fit::misfit(&a) { b } else { a };
    let mut best = original.likely_crops(&patches.grid).into_iter().map(fit).reduce(better)?;
    if best.misfit() > GOOD_MISFIT {
        best = original.searched_crops(patches).into_iter().map(fit).fold(best, better);
    }
    (best.misfit() < MOST_MISFIT).then(|| best.matched())
}

/// A crop, and the best assignment for it.
struct Fit<'a> {
    original: &'a Original,
    patches: &'a Patches<'a>,
    crop: Crop,
    tiles: Vec<Look>,
    /// How much a difference in mean brightness counts. It is less in uneven light.
    brightness_weight: f32,
    /// For each cell and home, their difference.
    differences: Vec<Vec<f32>>,
    /// The cell and the home of each tile.
    pairs: Vec<(usize, usize)>,
}

impl<'a> Fit<'a> {
    fn new(original: &'a Original, patches: &'a Patches, crop: Crop) -> Self {
        let tile = |cell| Look::new(patches.image.of(patches.grid.tile(cell), SIDE, SIDE));
        let tiles = (0..patches.grid.size.cells()).map(tile).collect();
        let (differences, pairs) = (Vec::new(), Vec::new());
        Self { original, patches, crop, tiles, brightness_weight: 0.2, differences, pairs }
            .assigned()
    }

    fn homes(&self) -> Vec<Look> {
        let size = self.patches.grid.size;
        (0..size.cells()).map(|home| self.original.look(self.crop, size, home)).collect()
    }

    /// One more row takes the blank's home, and one more column takes the empty cell.
    fn costs(&self) -> Vec<f32> {
        let cells = self.tiles.len();
        let cost = |difference: f32| SHARPNESS * (difference + NOISE).ln();
        let least = |row: &Vec<f32>| cost(row.iter().copied().fold(f32::MAX, f32::min));
        let usual = median(self.differences.iter().map(least));
        let mut costs = Vec::new();
        for (row, blank) in self.differences.iter().zip(self.patches.blank_costs()) {
            // A solved puzzle has an empty cell too, so a good match must not speak against a blank.
            costs.extend(row.iter().copied().map(cost).chain([blank + least(row).min(usual)]));
        }
        costs.extend((0..cells).map(|home| blank_home_cost(home, cells)).chain([FORBIDDEN]));
        costs
    }

    fn assigned(mut self) -> Self {
        let (homes, cells) = (self.homes(), self.tiles.len());
        let row = |tile: &Look| {
            homes.iter().map(|home| tile.difference(home, self.brightness_weight)).collect()
        };
        self.differences = self.tiles.iter().map(row).collect();
        let pairs = assign(cells + 1, &self.costs()).1.into_iter().enumerate();
        self.pairs = pairs.filter(|&(cell, home)| cell.max(home) < cells).collect();
        self
    }

    fn refined(mut self) -> Self {
        for steps in [[0.12, 0.06], [0.05, 0.025], [0.012, 0.005]] {
            steps.into_iter().for_each(|step| self.descend(step));
            self.balance_colours();
            self = self.assigned();
            if self.misfit() > 1.5 * MOST_MISFIT {
                break;
            }
        }
        self
    }

    /// Moves each side of the crop, and changes the shown share, by `step` cells while that helps.
    fn descend(&mut self, step: f32) {
        let size = self.patches.grid.size;
        let cost = |crop: Crop| {
            let difference = |&(cell, home): &(usize, usize)| {
                self.tiles[cell]
                    .difference(&self.original.look(crop, size, home), self.brightness_weight)
            };
            self.pairs.iter().map(|pair| (difference(pair) + NOISE).ln()).sum::<f32>()
        };
        let (mut crop, mut least) = (self.crop, cost(self.crop));
        let across = step * crop.area.width() / size.width() as f32;
        let down = step * crop.area.height() / size.height() as f32;
        for (term, sign) in (0..5).flat_map(|term| [(term, 1.0), (term, -1.0)]) {
            for _ in 0..2 {
                let mut moved = crop;
                match term {
                    0 => moved.area.left += sign * across,
                    1 => moved.area.top += sign * down,
                    2 => moved.area.right += sign * across,
                    3 => moved.area.bottom += sign * down,
                    _ => moved.shown = crop.shown.map(|it| (it + sign * step).clamp(0.6, 1.05)),
                }
                let own = cost(moved);
                if own >= least {
                    break;
                }
                (crop, least) = (moved, own);
            }
        }
        self.crop = crop;
    }

    /// Gives the tiles the mean colour and the contrast of their homes, which a camera changes.
    fn balance_colours(&mut self) {
        let homes = self.homes();
        (0..2).for_each(|axis| self.level_light(&homes, axis));
        let spread = |look: &Look| mean(look.1.as_flattened().iter().map(|it| it.abs())) + 1.0;
        let gains =
            self.pairs.iter().map(|&(cell, home)| spread(&homes[home]) / spread(&self.tiles[cell]));
        let gain = median(gains).clamp(0.7, 1.4);
        let offset = [0, 1, 2].map(|at| {
            median(
                self.pairs
                    .iter()
                    .map(|&(cell, home)| homes[home].0[at] - gain * self.tiles[cell].0[at]),
            )
        });
        self.tiles.iter_mut().for_each(|it| it.adjust(gain, offset));
        let error = |&(cell, home): &(usize, usize)| {
            (homes[home].brightness() - self.tiles[cell].brightness()).abs()
        };
        self.brightness_weight = 0.4 / (1.0 + median(self.pairs.iter().map(error)) / 2.0);
    }

    /// Undoes light that fades along `axis`, whose rate is found by the Theil-Sen estimator.
    fn level_light(&mut self, homes: &[Look], axis: usize) {
        let grid = self.patches.grid;
        let place = |cell: usize| grid.tile(cell).centre()[axis] - grid.bounds().centre()[axis];
        let points = Vec::from_iter(self.pairs.iter().map(|&(cell, home)| {
            let gain =
                (homes[home].brightness() + 10.0) / (self.tiles[cell].brightness().max(0.0) + 10.0);
            (place(cell), gain.ln())
        }));
        let pairs = points.iter().flat_map(|a| points.iter().map(move |b| (a, b)));
        let rate =
            median(pairs.filter(|(a, b)| a.0 + 1.0 < b.0).map(|(a, b)| (b.1 - a.1) / (b.0 - a.0)));
        for (cell, tile) in self.tiles.iter_mut().enumerate() {
            tile.adjust((rate * place(cell)).clamp(-0.2, 0.2).exp(), [0.0; 3]);
        }
    }

    fn misfit_of(&self, (cell, home): (usize, usize)) -> f32 {
        let row = &self.differences[cell];
        (row[home] + NOISE)
            / (median(row.iter().copied()).max(0.5 * mean(row.iter().copied())) + NOISE)
    }

    fn misfit(&self) -> f32 {
        median(self.pairs.iter().map(|&pair| self.misfit_of(pair)))
    }

    fn matched(&self) -> Matched {
        let cells = self.tiles.len();
        let classes = Vec::from_iter(self.patches.classes.iter().copied().chain([cells]));
        let hypotheses = assign_with_rivals(&classes, &self.costs()).into_iter().filter_map(
            |(cost, mut homes)| {
                let (blank_home, blank) = (homes.pop()?, homes.iter().position(|&it| it == cells)?);
                homes[blank] = blank_home;
                Some(Hypothesis { cost, blank, homes })
            },
        );
        let difference = |&(cell, home): &(usize, usize)| self.differences[cell][home];
        let usual = median(self.pairs.iter().map(difference));
        let is_unlike = |pair: &&(usize, usize)| {
            self.misfit_of(**pair) > 0.7 && difference(pair) > 3.0 * usual + 3.0
        };
        Matched {
            hypotheses: hypotheses.collect(),
            suspects: self.pairs.iter().filter(is_unlike).map(|it| it.0).collect(),
        }
    }
}
