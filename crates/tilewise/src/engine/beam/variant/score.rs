//! The evaluation function of the beam search for variants. It is not admissible, and is updated
//! move by move.
//!
//! It adds up each tile's distance from its target to a power above one, the pairwise conflicts,
//! and the cost of the path so far. A tile's *kind* stands for its cost and the cells that it may
//! end on.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. In the *multi-tile* metric, pushing any run of tiles along a row or column
//! costs 1.

use super::conflicts::{self, Conflicts};
use crate::Limit;
use crate::model::board::Random;
use crate::model::problem::grid::{Grid, Kinds, Step, Target};
use crate::runtime::Run;

/// A tile's distance is raised to this power, because a tile that is left far from home is the
/// dearest to fetch later.
const POWER: f64 = 1.25;

/// A tile's distance from where it began lowers the score, with this weight. Of two arrangements
/// that are equally far from the target, the one that is farther from the origin has wasted fewer
/// moves, and is likelier to be on a short solution.
const BEHIND: f64 = 0.2;

/// In units of the score, for a tile of the mean cost: being one cell from the target, and having
/// made one move.
const SCALE: f64 = 32.0;
const SPENT: f64 = 24.0;

/// How much weight the score gives to conflicts.
#[derive(Clone, Copy)]
pub(crate) struct ConflictWeight {
    /// What each extra move that a conflict forces adds to the score, and the most that are counted.
    weight: i32,
    most: u8,
}

impl ConflictWeight {
    pub const USUAL: Self = Self { weight: 56, most: 4 };

    /// For long corridors, in which the order of the tiles matters more than their distance.
    pub const HIGH: Self = Self { weight: 300, most: 8 };
}

/// Sums over the tiles of an arrangement, or one tile's part in them.
#[derive(Clone, Copy, Default)]
pub(super) struct Terms {
    pub hash: u64,
    /// The score without the path's cost. Only its differences mean anything.
    score: i32,
    /// The sum of each tile's distance to its nearest target times its cost. It is admissible
    /// except in the multi-tile metric.
    pub estimate: u32,
}

impl Terms {
    #[inline(always)]
    fn plus(self, gained: Self, lost: Self) -> Self {
        Self {
            hash: self.hash ^ gained.hash ^ lost.hash,
            score: self.score + gained.score - lost.score,
            estimate: self.estimate + gained.estimate - lost.estimate,
        }
    }
}

pub(super) struct VariantScore<const N: usize> {
    /// Each tile's terms, indexed by its kind and its cell.
    terms: Vec<[Terms; N]>,
    conflicts: Conflicts<N>,
    /// What each unit of the path's cost adds to the score.
    spent: f32,
    conflict_weight: i32,
}

impl<const N: usize> VariantScore<N> {
    /// The score for a beam that goes from `origin` to `target`. Without a `weighting` it ignores conflicts.
    pub fn new(
        grid: &Grid,
        [target, origin]: [&Target; 2],
        weighting: Option<ConflictWeight>,
        run: &Run,
    ) -> Result<Self, Limit> {
        let costs = grid.variant.tiles().map(|(_, kind)| f64::from(kind.cost));
        let mean_cost = (costs.clone().sum::<f64>() / costs.count() as f64).max(1.0);
        // A cheap tile cannot get home without moving costly ones out of its way, so each weight is
        // drawn a quarter of the way towards the mean.
        let weight = |kind: usize| 0.25 + 0.75 * f64::from(grid.costs[kind]) / mean_cost;
        let (mut terms, mut random) = (vec![[Terms::default(); N]; target.len()], Random::new(0));
        for (kind, cell) in
            (1..target.len()).flat_map(|it| (0..grid.len()).map(move |cell| (it, cell)))
        {
            let distance = grid.distance(cell, target[kind].0);
            let come = f64::from(grid.distance(cell, origin[kind].0));
            let score =
                (SCALE * weight(kind) * (f64::from(distance).powf(POWER) - BEHIND * come)) as i32;
            let estimate = (grid.costs[kind] * u32::from(distance)).min(1 << 25);
            terms[kind][cell] = Terms { hash: random.bits(), score, estimate };
        }
        let conflicts =
            weighting.map(|it| Conflicts::new(grid, target, weight, it.most, run)).transpose()?;
        let spent = (SPENT / mean_cost) as f32;
        let conflict_weight = weighting.map_or(0, |it| it.weight / conflicts::UNIT);
        Ok(Self { terms, conflicts: conflicts.unwrap_or_default(), spent, conflict_weight })
    }

    /// The sums for a root of the search. Its conflicts count as zero, and moves add only changes.
    pub fn of(&self, grid: &Grid, kinds: &Kinds) -> Terms {
        let terms = (0..grid.len()).map(|cell| self.terms[usize::from(kinds[cell])][cell]);
        terms.fold(Terms::default(), |sum, terms| sum.plus(terms, Terms::default()))
    }

    /// The `sum` of an arrangement with these kinds, after `step`.
    #[inline(always)]
    pub fn after(&self, grid: &Grid, kinds: &[u8; N], mut sum: Terms, step: Step) -> Terms {
        let mut slide = |kinds: &[u8; N], from: usize, to: usize| {
            let terms = &self.terms[usize::from(kinds[from])];
            sum = sum.plus(terms[to], terms[from]);
            sum.score += self.conflict_weight
                * self.conflicts.change(grid, kinds, from, step.reversed().way.into());
        };
        if grid.by_runs {
            let mut kinds = *kinds;
            grid.slides(step, |from, to| {
                slide(&kinds, from, to);
                kinds.swap(from, to);
            });
        } else {
            slide(kinds, step.to.into(), step.from.into());
        }
        sum
    }

    /// The score of an arrangement whose path has this `cost`, as an unsigned number. The least is
    /// the best.
    #[inline(always)]
    pub fn rank(&self, sum: Terms, cost: u64) -> u32 {
        let spent = self.spent * cost.cast_signed() as f32;
        sum.score.saturating_add(spent as i32).cast_unsigned() ^ 1 << 31
    }
}
