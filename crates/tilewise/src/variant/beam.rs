//! Beam search from both ends of a variant, for a cheap solution without a proof.
//!
//! Each end keeps, step by step, the arrangements whose tiles are nearest to the other end. All that
//! either has kept are in one table, so a solution turns up wherever the two touch. Near an end that
//! end has seen everything, which is where a score misleads the most.

use super::grid::{Grid, Kinds, MAX_OPEN, Set, Step, Target};
use super::quest::Quest;
use super::trails::{Trail, Trails};
use crate::Limit;
use crate::board::Random;
use crate::search::Budget;
use crate::work::{Work, price};

/// A tile counts its distance to this power. One that is far from home is the hardest to mend.
const POWER: f64 = 1.25;

/// The score of one step of the mean tile, and what it costs to have made one.
const SCALE: f64 = 32.0;
const SPENT: f64 = 24.0;

/// The backward end starts from so many arrangements of the goal at most.
const MOST_GOALS: usize = 1 << 10;

/// What a piece of some kind on some cell adds to a node.
#[derive(Clone, Copy, Default)]
struct Term {
    hash: u64,
    score: u32,
    /// To the other end, at the least.
    cost: u32,
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    kinds: [u8; N],
    blanks: Set,
    sum: Term,
    trail: Trail,
    id: u32,
}

struct End<const N: usize> {
    terms: Vec<[Term; MAX_OPEN]>,
    layer: Vec<Node<N>>,
}

struct Beam<'a, 'q, const N: usize> {
    quest: &'a mut Quest<'q>,
    grid: &'a Grid<'a>,
    width: usize,
    /// The score of each unit of cost that has been spent.
    spent: f32,
    trails: Trails,
    /// From the highest bits: a score, its parent's place in the layer, and its step.
    children: Vec<u64>,
    steps: Vec<(u32, Step)>,
    spare: Vec<Node<N>>,
}

/// The width of a beam that takes about so much `work`.
pub(super) fn width_for(quest: &Quest, grid: &Grid, work: Work) -> usize {
    let branches = if grid.by_runs { 2 } else { grid.variant.kinds[0].count.into() };
    (work / (price::VARIANT_BEAM_NODE * branches) / (2 * depth(quest, grid) as u64)).max(1) as usize
}

/// About the steps of a good solution.
fn depth(quest: &Quest, grid: &Grid) -> usize {
    let way = |cell| usize::from(grid.distance(cell, grid.goal[usize::from(grid.start[cell])].0));
    let guess = 3 * (0..grid.len()).map(way).sum::<usize>() + 2 * grid.len();
    quest.best().map_or(guess, |best| best.len().clamp(1, guess))
}

/// One beam of `width`, or as wide as the memory allows, which offers `quest` what it finds. `grid`
/// has a goal whose solutions are those of the quest.
pub(super) fn search(quest: &mut Quest, grid: &Grid, width: usize) -> Result<(), Limit> {
    match grid.len() {
        ..=24 => search_as::<24>(quest, grid, width),
        25..=40 => search_as::<40>(quest, grid, width),
        _ => search_as::<MAX_OPEN>(quest, grid, width),
    }
}

fn search_as<const N: usize>(quest: &mut Quest, grid: &Grid, width: usize) -> Result<(), Limit> {
    let (depth, children) = (depth(quest, grid), grid.most_steps());
    let layers = (3 * size_of::<Node<N>>() + 16 * children) as u64;
    let fitting = quest.memory() / (layers + 2 * depth as u64 * Trails::BYTES);
    let width =
        width.min(fitting.min(u64::from(u32::MAX) / (4 * (depth + children)) as u64) as usize);
    if width == 0 {
        return Err(Limit::Memory);
    }
    let budget = Budget::new(quest.memory());
    let tiles = grid.variant.tiles().map(|(_, kind)| f64::from(kind.cost));
    let mean_cost = (tiles.clone().sum::<f64>() / tiles.count() as f64).max(1.0);
    let goals = grid.goals(MOST_GOALS).unwrap_or_default();
    let mut beam = Beam::<N> {
        quest,
        grid,
        width,
        spent: (SPENT / mean_cost) as f32,
        trails: Trails::new(2 * depth * width + goals.len() + 1, &budget)?,
        children: budget.allocate(width * children)?,
        steps: budget.allocate(width * children)?,
        spare: budget.allocate(width)?,
    };
    let targets = [(vec![grid.start], grid.goal.clone()), (goals, grid.only(&grid.start))];
    let mut ends = Vec::new();
    for (side, (roots, target)) in targets.into_iter().enumerate() {
        let mut end =
            End { terms: terms(grid, &target, mean_cost), layer: budget.allocate(width)? };
        beam.spare.extend(roots.iter().map(|kinds| end.root(grid, kinds)));
        beam.keep(&mut end, side);
        ends.push(end);
    }
    while ends.iter().any(|end| !end.layer.is_empty()) && !beam.trails.is_full() {
        for (side, end) in ends.iter_mut().enumerate() {
            beam.quest.run.check()?;
            beam.advance(end);
            beam.keep(end, side);
        }
    }
    Ok(())
}

fn terms(grid: &Grid, target: &Target, mean_cost: f64) -> Vec<[Term; MAX_OPEN]> {
    let (mut terms, mut random) = (vec![[Term::default(); MAX_OPEN]; MAX_OPEN], Random::new(0));
    for (kind, cell) in (1..target.len()).flat_map(|it| (0..grid.len()).map(move |cell| (it, cell)))
    {
        let (distance, cost) = (grid.distance(cell, target[kind].0), grid.costs[kind]);
        // A light tile that is left behind has heavy ones to pass, so it counts more than its cost.
        let weight = SCALE * (0.25 + 0.75 * f64::from(cost) / mean_cost);
        let score = (weight * f64::from(distance).powf(POWER)) as u32;
        let cost = if grid.by_runs { 0 } else { (cost * u32::from(distance)).min(1 << 25) };
        terms[kind][cell] = Term { hash: random.bits(), score, cost };
    }
    terms
}

impl<const N: usize> End<N> {
    fn root(&self, grid: &Grid, kinds: &Kinds) -> Node<N> {
        let mut sum = Term::default();
        (0..grid.len()).for_each(|cell| sum.add(self.terms[usize::from(kinds[cell])][cell]));
        let (blanks, kinds) = (grid.blanks(kinds), std::array::from_fn(|cell| kinds[cell]));
        Node { kinds, blanks, sum, trail: Trail::ROOT, id: 0 }
    }

    /// The sum of the terms, one `step` from `node`.
    #[inline(always)]
    fn after(&self, grid: &Grid, node: &Node<N>, step: Step) -> Term {
        let mut sum = node.sum;
        grid.slides(step, |from, to| {
            let terms = &self.terms[usize::from(node.kinds[from])];
            sum.add(terms[to]);
            sum.remove(terms[from]);
        });
        sum
    }
}

impl Term {
    #[inline(always)]
    fn add(&mut self, term: Self) {
        *self = Self {
            hash: self.hash ^ term.hash,
            score: self.score + term.score,
            cost: self.cost + term.cost,
        };
    }

    #[inline(always)]
    fn remove(&mut self, term: Self) {
        *self = Self {
            hash: self.hash ^ term.hash,
            score: self.score - term.score,
            cost: self.cost - term.cost,
        };
    }
}

impl<const N: usize> Beam<'_, '_, N> {
    /// Leaves the best children of the end's layer in `spare`.
    fn advance(&mut self, end: &End<N>) {
        let (grid, known) = (self.grid, self.quest.cost().unwrap_or(u64::MAX).min(1 << 31));
        self.children.clear();
        self.steps.clear();
        for (parent, node) in (0..).zip(&end.layer) {
            grid.steps(node.blanks, |step| {
                if node.trail.cost > 0 && grid.is_wasted(step, node.trail.step) {
                    return;
                }
                let (sum, cost) =
                    (end.after(grid, node, step), node.trail.cost + grid.cost(step, &node.kinds));
                if u64::from(cost) + u64::from(sum.cost) < known {
                    let score = u64::from(sum.score) + (self.spent * cost as f32) as u64;
                    self.children.push(score.min(u32::MAX.into()) << 32 | self.steps.len() as u64);
                    self.steps.push((parent, step));
                }
            });
        }
        self.quest.run.count(self.steps.len() as u64, end.layer.len() as u64);
        if self.children.len() > self.width {
            self.children.select_nth_unstable(self.width);
            self.children.truncate(self.width);
        }
        for &child in &self.children {
            let (parent, step) = self.steps[child as u32 as usize];
            let parent = &end.layer[parent as usize];
            let mut node = Node {
                blanks: parent.blanks ^ (1 << step.from | 1 << step.to),
                sum: end.after(grid, parent, step),
                trail: Trail {
                    parent: parent.id,
                    cost: parent.trail.cost + grid.cost(step, &parent.kinds),
                    step,
                },
                ..*parent
            };
            grid.take(step, &mut node.kinds);
            self.spare.push(node);
        }
    }

    /// Makes the end's layer of the nodes in `spare` that it has not seen, and offers any solution.
    fn keep(&mut self, end: &mut End<N>, side: usize) {
        let mut nodes = std::mem::take(&mut self.spare);
        end.layer.clear();
        for (at, node) in nodes.iter().enumerate() {
            self.trails.prefetch(nodes[(at + 16).min(nodes.len() - 1)].sum.hash);
            let Some((id, other)) = self.trails.add(node.sum.hash, side, node.trail) else {
                continue;
            };
            end.layer.push(Node { id, ..*node });
            if let Some(other) = other {
                self.offer(if side == 0 { (id, Some(other)) } else { (other, Some(id)) });
            } else if side == 0 && node.sum.score == 0 {
                self.offer((id, None));
            }
        }
        nodes.clear();
        self.spare = nodes;
    }

    /// The way from the start to a node, and on from one of the goal's side that has its hash.
    fn offer(&mut self, (forward, backward): (u32, Option<u32>)) {
        let cost: u64 =
            backward.iter().chain([&forward]).map(|&id| u64::from(self.trails.cost(id))).sum();
        if self.quest.cost().is_some_and(|known| known <= cost) {
            return;
        }
        let mut steps: Vec<Step> = self.trails.back_from(forward).collect();
        steps.reverse();
        steps.extend(
            backward.into_iter().flat_map(|id| self.trails.back_from(id)).map(Step::reversed),
        );
        // Two arrangements may share a hash.
        let mut kinds = self.grid.start;
        let mut is_legal = |&step: &Step| {
            let mut is_legal = kinds[usize::from(step.from)] == 0;
            self.grid.slides(step, |from, _| is_legal &= kinds[from] != 0);
            self.grid.take(step, &mut kinds);
            is_legal
        };
        if steps.iter().all(&mut is_legal) && self.grid.is_goal(&kinds) {
            self.quest.offer(self.grid.on_the_board(steps));
        }
    }
}
