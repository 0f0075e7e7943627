//! The textbook searches on a sliding puzzle, whose domain is in `tiles`.

mod layer;
mod packing;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use layer::layer;

use packing::{Small, Wide};
use tiles::Tiles;

use super::strategy::{Search, Strategy};
use super::weight::Weight;
use crate::heuristic::{Incremental, InformedJob, Zero};
use crate::problem::Ordinary;
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Code, Failure, Heuristic, Limit, Moves};

/// Searches from the start of a solvable `problem`. Without a heuristic, h = 0.
pub(crate) fn solve(
    problem: &Ordinary,
    strategy: Strategy,
    heuristic: Option<&Heuristic>,
    weight: f64,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let is_admissible = heuristic.is_none_or(Heuristic::is_admissible);
    let search = Search { strategy, weight: Weight::new(weight), is_admissible, run };
    let job = Solving { problem, search };
    let Some(heuristic) = heuristic else { return Ok(job.run(Zero, ())) };
    let found = heuristic.apply(problem, tables, run, job)?;
    let found = found.unwrap_or_else(|limit| Found::stopped(limit, 0));
    if let (Some(moves), Heuristic::Custom(_)) = (&found.moves, heuristic) {
        let (cost, bound) = (moves.len(), found.lower_bound);
        if cost < bound {
            let fault = format!(
                "the heuristic was declared never to overestimate, but it does: by its estimates \
                 a solution has at least {bound} moves, and one of {cost} was found"
            );
            return Err(Failure::new(Code::BadOption, fault));
        }
    }
    Ok(found)
}

/// A search that waits for its heuristic.
struct Solving<'a> {
    problem: &'a Ordinary<'a>,
    search: Search<'a>,
}

impl InformedJob for Solving<'_> {
    type Output = Found;

    fn run<H: Incremental>(self, heuristic: H, memo: H::Memo) -> Found {
        let Self { problem, search } = self;
        let memory = search.run.memory.saturating_sub(heuristic.bytes());
        let (answer, lower_bound) = match problem.puzzle.size.cells() {
            ..=Small::MOST_CELLS => search
                .explore(Tiles::new(&problem.puzzle, problem.goal, Small, heuristic, memo), memory),
            cells => search.explore(
                Tiles::new(&problem.puzzle, problem.goal, Wide::new(cells), heuristic, memo),
                memory,
            ),
        };
        // Only an unsolvable problem has no way to a goal, and the solver has ruled that out.
        match answer.and_then(|steps| steps.ok_or(Limit::Work)) {
            Ok(steps) => {
                Found { moves: Some(Moves::from_iter(steps)), lower_bound, ..Found::default() }
            }
            Err(limit) => Found::stopped(limit, lower_bound),
        }
    }
}
