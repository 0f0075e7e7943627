//! The textbook searches on a sliding puzzle, whose domain is in `tiles`, or for a variant in
//! `pieces`.

mod layer;
mod packing;
mod pieces;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use layer::layer;

use packing::{Packing, Small, Wide};
use pieces::{Pieces, Steps};
use tiles::Tiles;

use super::batched::Batched;
use super::domain::{Answer, Domain};
use super::strategy::{Search, Strategy};
use super::weight::Weight;
use crate::heuristic::{Custom, Incremental, InformedJob, Zero};
use crate::problem::{Distances, Ordinary, Reach, Variant, only_ordinary};
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Code, Failure, Heuristic, Limit, Message, Move, Moves, Slides, setting};

/// No limit is looked at during one expansion, so the boards that it makes may take no more.
const MOST_EXPANSION_BYTES: u64 = 32 << 20;

/// The searches count costs in 32 bits.
const MOST_COST: u64 = 1_000_000_000;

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
    let found = match heuristic.in_batches() {
        Some(_) if run.observer.wants_expansions() => {
            return Err(Failure::new(Code::Unsupported, "a search in batches has no trace"));
        }
        Some((custom, batch)) => Ok(job.in_batches(custom, batch)),
        None => heuristic.apply(problem, tables, run, job)?,
    };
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

/// The same for a variant, which need not be solvable.
pub(crate) fn solve_variant(
    variant: &Variant,
    strategy: Strategy,
    heuristic: Option<&Heuristic>,
    weight: f64,
    run: &Run,
) -> Result<Found<Slides>, Failure> {
    let steps = match heuristic {
        None => Steps::None,
        Some(Heuristic::Misplaced) => Steps::OneIfMisplaced,
        Some(Heuristic::Manhattan) => Steps::Distance(Distances::new(variant)),
        Some(other) => return Err(only_ordinary(&format!("the {other} heuristic"))),
    };
    let search = Search { strategy, weight: Weight::new(weight), is_admissible: true, run };
    let pieces = Pieces::new(variant, steps);
    let (most_steps, key_bytes) =
        (pieces.most_steps() as u64, size_of_val(&pieces.start().0[..]) as u64);
    let refusal = |cause: &str| {
        Err(Failure::new(Code::Unsupported, format!("for a textbook search, {cause}")))
    };
    if most_steps * key_bytes > MOST_EXPANSION_BYTES {
        return refusal("this board has too many cells and possible moves");
    } else if variant.lower_bound() > MOST_COST {
        return refusal(&format!("this board costs too much: over {MOST_COST}"));
    } else if strategy == Strategy::Ida
        && run.is_unlimited()
        && matches!(variant.reach(), Reach::Unknown)
    {
        let cause =
            "the method ida cannot end if this board is unsolvable, which only a search can tell";
        let advice =
            ": give " + setting("time_limit") + ", or use " + setting("method").to("astar");
        return Err(Failure::new(Code::Unsupported, Message::from(cause).advice(advice)));
    }
    // Each state on the path of IDA* holds a list of its steps, which its budget does not see.
    let memory =
        if strategy == Strategy::Ida { run.memory / (2 + most_steps / 8) } else { run.memory };
    let (answer, mut lower_bound) = search.explore(pieces, memory);
    if strategy == Strategy::Bfs {
        let least = variant.kinds[1..].iter().map(|kind| kind.cost as usize).min();
        lower_bound = lower_bound.saturating_mul(least.unwrap_or(1));
    }
    Ok(match answer {
        Ok(Some(steps)) => {
            let slides = steps.into_iter().flat_map(|step| step.slides(variant));
            let moves = Some(Slides::collect(variant.geometry.size, slides));
            Found { moves, lower_bound, ..Found::default() }
        }
        Ok(None) => Found::impossible(),
        Err(limit) => Found::stopped(limit, lower_bound),
    })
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
        conclude(match problem.puzzle.size.cells() {
            ..=Small::MOST_CELLS => search
                .explore(Tiles::new(&problem.puzzle, problem.goal, Small, heuristic, memo), memory),
            cells => search.explore(
                Tiles::new(&problem.puzzle, problem.goal, Wide::new(cells, cells), heuristic, memo),
                memory,
            ),
        })
    }
}

impl Solving<'_> {
    fn in_batches(self, custom: &Custom, batch: usize) -> Found {
        let Self { problem: Ordinary { puzzle, goal, .. }, search } = self;
        let (cells, memory) = (puzzle.size.cells(), search.run.memory);
        let packing = Wide::new(cells, cells);
        let estimate = |keys: &[&[u64]], estimates: &mut [f64]| {
            let board = |key: &&[u64]| goal.rearranged(|cell| packing.label_at(key, cell));
            custom.estimate(&Vec::from_iter(keys.iter().map(board)), estimates);
        };
        let tiles = Tiles::new(puzzle, goal, packing, Zero, ());
        conclude(Batched { search, batch, estimate }.explore(tiles, memory))
    }
}

fn conclude((answer, lower_bound): (Answer<Move>, usize)) -> Found {
    // Only an unsolvable problem has no way to a goal, and the solver has ruled that out.
    match answer.and_then(|steps| steps.ok_or(Limit::Work)) {
        Ok(steps) => {
            Found { moves: Some(Moves::from_iter(steps)), lower_bound, ..Found::default() }
        }
        Err(limit) => Found::stopped(limit, lower_bound),
    }
}
