//! Inserts a conjugate into a plan: setup moves bring some tiles to the cells of a known word, that is
//! made, and the setup is undone.
//!
//! Weighted A* (Pohl 1970) finds the setup, on states that have only one blank and those tiles. It
//! starts at every point of the plan at once, so it finds where the plan itself does most of the work.
//!
//! This module is part of repair on a graph, a local search that proves no bound.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::commutator::{ClosedPath, Effect, words};
use super::gap::PieceId;
use super::plan::SplitPlan;
use super::region::{Subgraph, Vertex};
use crate::Limit;
use crate::runtime::Run;
use crate::runtime::work::{Work, price};

/// The estimate counts so many slides for each step between tiles that are to change places, between
/// two pairs, and from the blank to the tile that most needs to be moved.
const SPREAD: u32 = 10;
const BETWEEN: u32 = 3;
const FETCH: u32 = 5;

/// About the bytes of a state.
const STATE_BYTES: u64 = 128;

/// What is to be inserted.
pub(super) enum Wanted {
    /// Any of these permutations of tiles.
    Any(Vec<Effect>),
    /// A swap of two tiles, and of any two others that are near `end`. Each step from there counts as so
    /// many slides.
    Swap { pair: [PieceId; 2], end: Vertex, per_step: usize },
}

/// The cells of the blank and of the tiles, and how the search got there. A lone pair is listed twice.
#[derive(Clone, Copy)]
struct SetupState {
    blank: Vertex,
    tiles: Effect,
    slides: u32,
    /// The parent and the first cell of the corridor from there. For a root, the point of the plan.
    parent: u32,
    first: Vertex,
}

pub(super) struct Inserter<'a> {
    /// The words of each fork that has been asked for.
    library: FxHashMap<Vertex, Vec<(Effect, ClosedPath)>>,
    /// A search takes the cheapest conjugate among so many states, or else the first.
    states: u64,
    deadline: Work,
    run: &'a Run<'a>,
}

/// Estimates the slides that bring the tiles on these `cells` together, and gives the cell to start with.
pub(super) fn estimate(region: &Subgraph, cells: Effect) -> (u32, Vertex) {
    let steps = |from, to| u32::from(region.distance(from, to));
    match cells {
        Effect::Turn([a, b, c]) => {
            let [one, two, three] = [(steps(b, c), a), (steps(c, a), b), (steps(a, b), c)];
            (SPREAD * (one.0 + two.0 + three.0), one.min(two).min(three).1)
        }
        Effect::Swaps([[a, b], [c, d]]) => {
            let (one, other) = ((steps(a, b), a), (steps(c, d), c));
            (SPREAD * (one.0 + other.0) + BETWEEN * steps(a, c), one.max(other).1)
        }
    }
}

impl SetupState {
    fn priority(&self, region: &Subgraph) -> Reverse<u32> {
        let (slides, first) = estimate(region, self.tiles);
        Reverse(2 * self.slides + slides + FETCH * u32::from(region.distance(self.blank, first)))
    }

    /// The state after the blank has gone through the corridor that starts with `first`.
    fn child(self, region: &Subgraph, parent: u32, first: Vertex) -> Self {
        let mut child = Self { parent, first, ..self };
        for cell in region.corridor(self.blank, first) {
            child.tiles = child.tiles.map(|it| if it == cell { child.blank } else { it });
            (child.blank, child.slides) = (cell, child.slides + 1);
        }
        child
    }
}

impl Wanted {
    /// A state for each blank at the start of the plan, and wherever one comes to a fork.
    fn roots(&self, plan: &mut SplitPlan) -> Vec<SetupState> {
        let effects = match *self {
            Self::Any(ref effects) => effects,
            Self::Swap { pair, .. } => &vec![Effect::Swaps([pair; 2])],
        };
        plan.open_at(0);
        let (mut blanks, mut roots) = (plan.gap.blanks[0].clone(), Vec::new());
        loop {
            let parent = plan.lengths[0] as u32;
            for blank in blanks.drain(..) {
                let cells = effects.iter().map(|it| it.map(|tile| plan.gap.place(0, tile)));
                roots.extend(cells.map(|tiles| SetupState {
                    blank,
                    tiles,
                    slides: 0,
                    parent,
                    first: blank,
                }));
            }
            let Some(blank) = plan.retreat_any(1) else { return roots };
            blanks.extend(plan.gap.region.is_fork(blank).then_some(blank));
        }
    }

    /// The cheapest of the `words` that serves tiles on these `cells`, and its cost.
    fn word<'w>(
        &self,
        region: &Subgraph,
        words: &'w [(Effect, ClosedPath)],
        cells: Effect,
    ) -> Option<(usize, &'w ClosedPath)> {
        let (&Self::Swap { end, per_step, .. }, Effect::Swaps([pair, _])) = (self, cells) else {
            let (_, word) = &words[words.binary_search_by_key(&cells, |it| it.0).ok()?];
            return Some((word.len(), word));
        };
        let cost = |(effect, word): &'w (Effect, ClosedPath)| {
            let &Effect::Swaps(pairs) = effect else { return None };
            let other = pairs[1 - pairs.iter().position(|&it| it == pair)?];
            Some((word.len() + per_step * usize::from(region.distance(other[0], end)), word))
        };
        words.iter().filter_map(cost).min()
    }
}

impl<'a> Inserter<'a> {
    /// Its searches end once the region's work reaches the `deadline`.
    pub fn new(states: u64, deadline: Work, run: &'a Run<'a>) -> Self {
        Self { library: FxHashMap::default(), states, deadline, run }
    }

    /// Inserts the cheapest conjugate that it meets, and returns whether there was one among the `most` states.
    pub fn insert(
        &mut self,
        plan: &mut SplitPlan,
        target: &Wanted,
        most: u64,
    ) -> Result<bool, Limit> {
        let (region, mut all) = (plan.gap.region, target.roots(plan));
        let mut queue =
            BinaryHeap::from_iter(all.iter().zip(0..).map(|(it, at)| (it.priority(region), at)));
        region.charge(price::GRAPH_SLIDE * all.len() as u64);
        // A swap is found at once, but a far one only late.
        let (mut most, enough) = (
            (self.run.memory / STATE_BYTES).min(all.len() as u64 + most),
            all.len() as u64
                + if matches!(target, Wanted::Any(_)) { self.states } else { most / 2 },
        );
        let (mut closed, mut best) = (FxHashSet::default(), None::<(usize, u32, ClosedPath)>);
        while (all.len() as u64) < most
            && region.spent() < self.deadline
            && let Some((_, index)) = queue.pop()
        {
            let state = all[index as usize];
            if !closed.insert((state.blank, state.tiles)) {
                continue;
            } else if closed.len() % 1024 == 1 || !self.library.contains_key(&state.blank) {
                self.run.check()?;
            }
            let words =
                self.library.entry(state.blank).or_insert_with(|| words(region, state.blank));
            if let Some((cost, word)) = target.word(region, words, state.tiles)
                && let cost = cost + 2 * state.slides as usize
                && best.as_ref().is_none_or(|best| cost < best.0)
            {
                (best, most) = (Some((cost, index, word.clone())), most.min(enough));
            }
            for child in
                region.neighbours(state.blank).map(|first| state.child(region, index, first))
            {
                if !closed.contains(&(child.blank, child.tiles)) {
                    queue.push((child.priority(region), all.len() as u32));
                    all.push(child);
                    region.charge(price::GRAPH_STATE);
                }
            }
        }
        self.run.count(all.len() as u64, closed.len() as u64);
        let Some((_, index, word)) = best else { return Ok(false) };
        let up = |state: &SetupState| (state.slides > 0).then(|| all[state.parent as usize]);
        let line = Vec::from_iter(std::iter::successors(Some(all[index as usize]), up));
        plan.open_at(line[line.len() - 1].parent as usize);
        // Where the blank meets another, that one goes on in its stead.
        for [state, parent] in line.array_windows().rev() {
            region
                .corridor(parent.blank, state.first)
                .fold(parent.blank, |from, to| (plan.shift(from, to), to).1);
        }
        for &[from, to] in word.array_windows() {
            if plan.gap.has_tile(0, to) {
                plan.slide(0, from, to);
            }
        }
        Ok(true)
    }
}
