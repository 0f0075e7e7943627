//! The textbook searches. Each algorithm has a short file; `astar.rs` is the one to read first.
//!
//! They share the rest: `space` makes moves on `packed` boards and counts them, `tree` keeps the
//! nodes and finds repeated boards through `seen`, `queue` orders them, and `budget` keeps all of
//! it within the memory limit.

mod astar;
mod bfs;
mod budget;
mod greedy;
mod ida;
mod layer;
mod packed;
mod queue;
mod seen;
mod space;
#[cfg(test)]
mod tests;
mod tree;

pub(crate) use layer::layer;

use budget::Budget;
use packed::{Packed, Small, Wide};
use space::Space;
use tree::Tree;

use crate::board::Puzzle;
use crate::heuristic::{Incremental, Task, Zero};
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Board, Error, Heuristic, Limit, Moves};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Strategy {
    Astar,
    Dijkstra,
    Bfs,
    Dfs,
    Greedy,
    Ida,
}

/// Searches from a solvable `puzzle`. `goal` is only for showing boards in the user's tiles.
pub(crate) fn solve(
    puzzle: &Puzzle,
    goal: &Board,
    strategy: Strategy,
    heuristic: Option<&Heuristic>,
    weight: f64,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Error> {
    let heuristic = heuristic.unwrap_or(&Heuristic::Manhattan);
    let (weight, is_admissible) = (Weight::new(weight), heuristic.is_admissible());
    let search = Search { puzzle, goal, strategy, weight, is_admissible, run };
    let found = match strategy {
        Strategy::Dijkstra | Strategy::Bfs | Strategy::Dfs => search.run(Zero),
        Strategy::Astar | Strategy::Greedy | Strategy::Ida => heuristic
            .apply(puzzle, goal, tables, run, search)?
            .unwrap_or_else(|limit| Found::stopped(limit, 0)),
    };
    match (&found.moves, heuristic) {
        (Some(moves), Heuristic::Custom(_)) if moves.len() < found.lower_bound => {
            Err(Error::Options(format!(
                "the heuristic was declared never to overestimate, but it does: by its estimates \
                 a solution has at least {} moves, and one of {} was found",
                found.lower_bound,
                moves.len()
            )))
        }
        _ => Ok(found),
    }
}

/// How much more the estimate counts than the moves made, from 1 to 1000, in millionths.
#[derive(Clone, Copy, PartialEq)]
struct Weight(u64);

impl Weight {
    const ONE: Self = Self(1_000_000);

    /// Rounds down, but not so as to take 1.15 for the 1.14999… that stands for it in binary.
    fn new(weight: f64) -> Self {
        Self((weight * Self::ONE.0 as f64 + 1e-6) as u64)
    }

    /// f = g + W × h, rounded down. Along a shortest solution it is at most W times that length.
    #[inline]
    fn priority(self, g: u32, h: u32) -> u64 {
        if self == Self::ONE {
            return u64::from(g) + u64::from(h);
        }
        std::hint::cold_path();
        u64::from(g) + self.0 * u64::from(h) / Self::ONE.0
    }
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    goal: &'a Board,
    strategy: Strategy,
    weight: Weight,
    is_admissible: bool,
    run: &'a Run<'a>,
}

impl Task for Search<'_> {
    type Output = Found;

    fn run<H: Incremental>(self, heuristic: H) -> Found {
        match self.puzzle.size.cells() {
            ..=Small::MOST_CELLS => self.on::<Small>(heuristic),
            _ => self.on::<Wide>(heuristic),
        }
    }
}

impl Search<'_> {
    fn on<P: Packed>(&self, heuristic: impl Incremental) -> Found {
        let budget = Budget::new(self.run.memory.saturating_sub(heuristic.bytes()));
        let mut space = Space::<P, _>::new(self, heuristic, &budget);
        let result = self.explore(&mut space);
        space.report();
        let lower_bound = space.lower_bound();
        match result {
            Ok(moves) => Found { moves: Some(moves), lower_bound, ..Found::default() },
            Err(limit) => Found::stopped(limit, lower_bound),
        }
    }

    fn explore(&self, space: &mut Space<impl Packed, impl Incremental>) -> Result<Moves, Limit> {
        match self.strategy {
            // Dijkstra's algorithm is A* with h = 0.
            Strategy::Astar | Strategy::Dijkstra => astar::search(Tree::new(space)?, self.weight),
            // With h = 0 all nodes tie, and ties go to the newest: that is depth-first search.
            Strategy::Greedy | Strategy::Dfs => greedy::search(Tree::new(space)?),
            Strategy::Bfs => bfs::search(Tree::new(space)?),
            Strategy::Ida => ida::search(space, self.weight),
        }
    }
}
