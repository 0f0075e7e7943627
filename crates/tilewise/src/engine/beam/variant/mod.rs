//! Bidirectional beam search for variants of up to 64 open cells.
//!
//! One beam runs forwards from the start, and one backwards from the goal. At each depth, each
//! keeps the arrangements that score best on their way to the other end. All that either has kept
//! are in one transposition table, so a solution turns up wherever the two meet. That helps most in
//! a beam's last few moves. The score is least reliable there, but the other beam's first layers
//! were small enough to be kept whole.
//!
//! Children that cannot beat the incumbent are pruned. Each cheaper solution is checked and offered
//! to the incumbent. The search is neither complete nor optimal, and proves no bound.
//!
//! A *variant* is a puzzle that may have walls, identical tiles, several blanks, a partial goal or
//! other move costs. The *open* cells are those without a wall. A *kind* is a set of
//! interchangeable pieces of equal cost.

mod conflicts;
mod score;
mod transposition;

use super::BeamWidth;
use crate::Limit;
use crate::engine::bae::path_label::PathLabel;
use crate::engine::textbook::MemoryBudget;
use crate::model::cell_set::CellSet;
use crate::model::problem::grid::{Grid, Kinds, MAX_OPEN, Step};
use crate::runtime::Incumbent;
use crate::runtime::work::price;
pub(crate) use score::ConflictWeight;
use score::{Terms, VariantScore};
use transposition::{ParentLink, TranspositionTable};

/// The backward end starts from at most this many arrangements of the goal.
const MOST_GOALS: usize = 1 << 10;

/// Prefetches run this many nodes ahead.
const AHEAD: usize = 16;

#[derive(Clone, Copy)]
struct BeamNode<const N: usize> {
    kinds: [u8; N],
    blanks: CellSet,
    sum: Terms,
    link: ParentLink,
    id: u32,
}

/// The beam of one direction: its score and its latest layer.
struct Frontier<const N: usize> {
    score: VariantScore<N>,
    layer: Vec<BeamNode<N>>,
}

/// The state that both directions share, for a grid of up to `N` cells.
struct Beam<'a, 'q, const N: usize> {
    incumbent: &'a mut Incumbent<'q>,
    grid: &'a Grid<'a>,
    width: usize,
    table: TranspositionTable,
    /// Each child's parent, its step, and the terms of its score.
    children: Vec<(u32, Step, Terms)>,
    /// Each child's rank in the high 32 bits, and its index in `children` in the low ones.
    ranks: Vec<u64>,
    /// The best children, before duplicates are dropped.
    chosen: Vec<BeamNode<N>>,
}

/// Runs one search, narrower than `width` if `memory` demands it. `grid` is the puzzle of
/// `incumbent`.
pub(crate) fn search(
    incumbent: &mut Incumbent,
    grid: &Grid,
    width: BeamWidth,
    weighting: ConflictWeight,
    memory: u64,
) -> Result<(), Limit> {
    match grid.len() {
        ..=24 => search_as::<24>(incumbent, grid, width, weighting, memory),
        25..=36 => search_as::<36>(incumbent, grid, width, weighting, memory),
        _ => search_as::<MAX_OPEN>(incumbent, grid, width, weighting, memory),
    }
}

/// An estimate of the number of layers that each direction needs.
fn depth(incumbent: &Incumbent, grid: &Grid) -> usize {
    let distance =
        |cell| usize::from(grid.distance(cell, grid.goal[usize::from(grid.start[cell])].0));
    let guess = 3 * (0..grid.len()).map(distance).sum::<usize>() + 2 * grid.len();
    incumbent.best().map_or(guess, |best| best.len().clamp(1, guess))
}

fn search_as<const N: usize>(
    incumbent: &mut Incumbent,
    grid: &Grid,
    width: BeamWidth,
    weighting: ConflictWeight,
    memory: u64,
) -> Result<(), Limit> {
    let (depth, steps) = (depth(incumbent, grid), grid.most_steps());
    let (conflicts, conflict_bytes) = (price::conflicts(grid.len()), 4 * N.pow(4) as u64);
    let (wanted, can_afford) = match width {
        BeamWidth::Fixed(width) => (width as u64, true),
        BeamWidth::ForWork(work) => {
            let nodes = work / price::variant_beam_node(steps);
            ((nodes / (2 * depth as u64)).max(1), work > conflicts)
        }
    };
    let sees_conflicts = can_afford && memory > 2 * conflict_bytes;
    let memory = memory - if sees_conflicts { conflict_bytes } else { 0 };
    let bytes =
        (3 * size_of::<BeamNode<N>>() + 32 * steps + 2 * depth * TranspositionTable::BYTES) as u64;
    let width = wanted.min(memory / bytes).min((1 << 30) / (depth + steps) as u64) as usize;
    if width == 0 {
        return Err(Limit::Memory);
    }
    let (budget, run) = (MemoryBudget::new(memory), incumbent.run);
    let goals = grid.goals(MOST_GOALS.min(width * steps)).unwrap_or_default();
    let mut beam = Beam::<N> {
        incumbent,
        grid,
        width,
        table: TranspositionTable::new(2 * depth * width + goals.len() + 1, &budget)?,
        children: budget.allocate(width * steps)?,
        ranks: budget.allocate(width * steps)?,
        chosen: budget.allocate(width)?,
    };
    let mut ends = Vec::new();
    let start = grid.only(&grid.start);
    for (roots, aims) in [(vec![grid.start], [&grid.goal, &start]), (goals, [&start, &grid.goal])] {
        let weighting = Some(weighting).filter(|_| sees_conflicts && !roots.is_empty());
        let score = VariantScore::new(grid, aims, weighting, run)?;
        beam.chosen.extend(roots.iter().map(|kinds| root(grid, kinds, &score)));
        let mut end = Frontier { score, layer: budget.allocate(width)? };
        beam.keep(&mut end, ends.len());
        ends.push(end);
    }
    while ends.iter().any(|end| !end.layer.is_empty()) && !beam.table.is_full() {
        for (side, end) in ends.iter_mut().enumerate() {
            beam.choose(end)?;
            beam.keep(end, side);
        }
    }
    Ok(())
}

fn root<const N: usize>(grid: &Grid, kinds: &Kinds, score: &VariantScore<N>) -> BeamNode<N> {
    let (blanks, sum) = (grid.blanks(kinds), score.of(grid, kinds));
    let kinds = std::array::from_fn(|cell| kinds[cell]);
    BeamNode { kinds, blanks, sum, link: ParentLink::ROOT, id: 0 }
}

impl<const N: usize> Beam<'_, '_, N> {
    /// Chooses the best children of the end's layer, of those that could still beat the best answer.
    fn choose(&mut self, Frontier { score, layer }: &Frontier<N>) -> Result<(), Limit> {
        let (grid, known) = (self.grid, self.incumbent.cost().unwrap_or(u64::MAX));
        self.children.clear();
        self.ranks.clear();
        for (parent, node) in (0..).zip(layer) {
            if parent % 8192 == 0 {
                self.incumbent.run.check()?;
            }
            let (spent, last) = (node.link.label.cost(), node.link.label.step());
            grid.steps(node.blanks, |step| {
                if spent > 0 && grid.is_wasted(step, last) {
                    return;
                }
                let sum = score.after(grid, &node.kinds, node.sum, step);
                let cost = spent + grid.cost(step, &node.kinds);
                if cost + if grid.by_runs { 0 } else { sum.estimate.into() } < known {
                    let rank = u64::from(score.rank(sum, cost));
                    self.ranks.push(rank << 32 | self.children.len() as u64);
                    self.children.push((parent, step, sum));
                }
            });
        }
        self.incumbent.run.count(self.children.len() as u64, layer.len() as u64);
        if self.ranks.len() > self.width {
            self.ranks.select_nth_unstable(self.width);
            self.ranks.truncate(self.width);
        }
        for &rank in &self.ranks {
            let (parent, step, sum) = self.children[rank as u32 as usize];
            let BeamNode { mut kinds, blanks, link, id, .. } = layer[parent as usize];
            let label = PathLabel::new(link.label.cost() + grid.cost(step, &kinds), step);
            let link = ParentLink { parent: id, label };
            grid.take(step, &mut kinds);
            let blanks = blanks ^ (1 << step.from | 1 << step.to);
            self.chosen.push(BeamNode { kinds, blanks, sum, link, id: 0 });
        }
        Ok(())
    }

    /// Makes the next layer from the chosen nodes that are no duplicates, and offers any solution
    /// that they complete. `side` is 0 forwards and 1 backwards.
    fn keep(&mut self, end: &mut Frontier<N>, side: usize) {
        let mut nodes = std::mem::take(&mut self.chosen);
        end.layer.clear();
        for (at, node) in nodes.iter().enumerate() {
            self.table.prefetch(nodes[(at + AHEAD).min(nodes.len() - 1)].sum.hash);
            let Some((id, other)) = self.table.add(node.sum.hash, side, node.link) else {
                continue;
            };
            end.layer.push(BeamNode { id, ..*node });
            let is_goal = || node.sum.estimate == 0 && self.grid.is_goal(&node.kinds);
            match (side, other) {
                (0, _) if other.is_some() || is_goal() => self.offer(id, other),
                (_, Some(other)) => self.offer(other, Some(id)),
                _ => {}
            }
        }
        nodes.clear();
        self.chosen = nodes;
    }

    /// Offers the path from the start to the node `forward`, continued to the goal from the node
    /// `backward` that has the same hash.
    fn offer(&mut self, forward: u32, backward: Option<u32>) {
        let costs = backward.iter().chain([&forward]).map(|&id| self.table.cost(id));
        if self.incumbent.cost().is_some_and(|known| known <= costs.sum()) {
            return;
        }
        let mut steps: Vec<Step> = self.table.back_from(forward).collect();
        steps.reverse();
        let rest = backward.into_iter().flat_map(|id| self.table.back_from(id));
        steps.extend(rest.map(Step::reversed));
        // Two arrangements may share a hash, so the path is replayed.
        let mut kinds = self.grid.start;
        let is_legal = |&step: &Step| {
            let mut is_legal = kinds[usize::from(step.from)] == 0;
            self.grid.slides(step, |from, _| is_legal &= kinds[from] != 0);
            self.grid.take(step, &mut kinds);
            is_legal
        };
        if steps.iter().all(is_legal) && self.grid.is_goal(&kinds) {
            self.incumbent.offer(self.grid.on_the_board(steps));
        }
    }
}
