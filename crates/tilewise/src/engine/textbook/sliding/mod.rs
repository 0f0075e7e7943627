//! Runs the textbook searches on a sliding puzzle: makes its domain, and turns the result into moves.
//!
//! `tiles` is the domain of an ordinary puzzle, `pieces` that of a variant, and `blocks` that of
//! rigid pieces.
//!
//! A *domain* is a state space, given by the `Domain` trait. An *ordinary* puzzle is a rectangle
//! with one blank, distinct tiles and unit costs. A *variant* is a puzzle that may have walls,
//! identical tiles, several blanks, a partial goal or other move costs.

mod blocks;
mod layer;
mod packing;
mod pieces;
#[cfg(test)]
mod tests;
mod tiles;

pub(crate) use blocks::solve_blocks;
pub(crate) use layer::layer;

use std::cell::RefCell;

use packing::{Packing, Small, Wide};
use pieces::{Pieces, TileEstimate};
use tiles::Tiles;

use super::batched;
use super::domain::{Domain, SearchResult};
use super::recipe::{Recipe, Strategy, TextbookSearch};
use super::tree::Tree;
use crate::engine::solvability::Reach;
use crate::heuristic::{Custom, Incremental, InformedJob, Zero};
use crate::model::problem::{Distances, Ordinary, Variant, only_ordinary};
use crate::pdb::Tables;
use crate::runtime::{Found, Run, lock};
use crate::{Code, Failure, Heuristic, Limit, Message, Move, Moves, SearchTree, Slides, setting};

/// The most bytes that the children of one node may take, since no limit is checked between them.
const MOST_EXPANSION_BYTES: u64 = 32 << 20;

/// Searches from the start of a solvable `problem`. Without a heuristic, h = 0.
pub(crate) fn solve(
    problem: &Ordinary,
    recipe: Recipe,
    heuristic: Option<&Heuristic>,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let Ordinary { puzzle, goal, .. } = problem;
    let wants_tree = recipe.most_recorded > 0;
    if wants_tree && puzzle.size.cells() > SearchTree::MOST_CELLS {
        let (most, size) = (SearchTree::MOST_CELLS, puzzle.size);
        let cause = format!(" takes boards of up to {most} cells, and this one is {size}");
        return Err(Failure::new(Code::Unsupported, setting("tree") + cause));
    }
    let recorded = SearchTree::capacity(run.memory).min(recipe.most_recorded);
    let run = &run.holding(recorded as u64 * SearchTree::NODE_BYTES);
    let record = wants_tree.then(|| {
        let order = recipe.order.unwrap_or_default();
        RefCell::new(SearchTree::new([problem.board.clone(), (*goal).clone()], order, recorded))
    });
    let is_admissible = heuristic.is_none_or(Heuristic::is_admissible);
    let search = TextbookSearch { recipe, is_admissible, record: record.as_ref(), run };
    let job = Solving { problem, search };
    let found = match heuristic {
        Some(heuristic) => informed(job, heuristic, tables)?,
        None => job.run(Zero, ()),
    };
    if let Some(mut tree) = record.map(RefCell::into_inner) {
        found.moves.iter().for_each(|moves| tree.mark(moves));
        tree.weight = recipe.weight.factor();
        *lock(&run.counts.tree) = Some(tree);
    }
    Ok(found)
}

/// Runs `job` with a heuristic, and fails if the result shows a false claim of admissibility.
fn informed(job: Solving, heuristic: &Heuristic, tables: &Tables) -> Result<Found, Failure> {
    let (problem, run) = (job.problem, job.search.run);
    let found = match heuristic.in_batches() {
        Some(_) if run.observer.wants_expansions() => {
            return Err(Failure::new(Code::Unsupported, "a search in batches has no trace"));
        }
        Some((custom, batch)) => Ok(job.in_batches(custom, batch)),
        None => heuristic.apply(problem, tables, run, job)?,
    };
    let found = found.unwrap_or_else(|limit| Found::stopped(limit, 0));
    let bound = found.lower_bound;
    let too_short = found.moves.as_ref().map(Moves::len).filter(|&cost| (cost as u64) < bound);
    let (Some(cost), Heuristic::Custom(_)) = (too_short, heuristic) else { return Ok(found) };
    let fault = format!(
        "the heuristic was declared never to overestimate, but it does: by its estimates \
         a solution has at least {bound} moves, and one of {cost} was found"
    );
    Err(Failure::new(Code::BadOption, fault))
}

/// Searches from the start of a `variant`, which need not be solvable.
pub(crate) fn solve_variant(
    variant: &Variant,
    recipe: Recipe,
    heuristic: Option<&Heuristic>,
    run: &Run,
) -> Result<Found<Slides>, Failure> {
    let strategy = recipe.strategy;
    if recipe.most_recorded > 0 {
        return Err(only_ordinary("a tree"));
    } else if strategy == Strategy::Bidirectional {
        return Err(only_ordinary("the method bidirectional"));
    }
    let steps = match heuristic {
        None => TileEstimate::None,
        Some(Heuristic::Misplaced) => TileEstimate::OneIfMisplaced,
        Some(Heuristic::Manhattan) => TileEstimate::Distance(Distances::new(variant)),
        Some(other) => return Err(only_ordinary(&format!("the {other} heuristic"))),
    };
    let search = TextbookSearch { recipe, is_admissible: true, record: None, run };
    let pieces = Pieces::new(variant, steps, &recipe);
    let most_steps = pieces.most_steps() as u64;
    let key_bytes = size_of_val(&pieces.start().0[..]) as u64;
    if most_steps * key_bytes > MOST_EXPANSION_BYTES {
        let cause = "for a textbook search, this board has too many cells and possible moves";
        return Err(Failure::new(Code::Unsupported, cause));
    } else if strategy.is_deepening()
        && run.is_unlimited()
        && matches!(variant.reach(run), Ok(Reach::Unknown))
    {
        let cause = "iterative deepening cannot end if this board is unsolvable, which only a search can tell";
        let advice =
            ": give " + setting("time_limit") + ", or use " + setting("method").to("astar");
        return Err(Failure::new(Code::Unsupported, Message::from(cause).advice(advice)));
    }
    let memory = memory_for(strategy, most_steps as usize, run);
    let (answer, mut lower_bound) = search.explore(pieces, memory);
    if strategy == Strategy::Bfs {
        let least = variant.kinds[1..].iter().map(|kind| u64::from(kind.cost)).min();
        lower_bound *= least.unwrap_or(1);
    }
    let Some(steps) = answer.transpose() else { return Ok(Found::impossible()) };
    let slides = steps.map(|it| it.into_iter().flat_map(|step| step.slides(variant)));
    Ok(Found { lower_bound, ..slides.map(|it| Slides::collect(variant.geometry.size, it)).into() })
}

/// The budget of a search on a domain that lists the steps of a state. Each state on the path of IDA*
/// holds such a list, which the budget does not see.
fn memory_for(strategy: Strategy, most_steps: usize, run: &Run) -> u64 {
    if strategy.is_deepening() { run.memory / (2 + most_steps as u64 / 8) } else { run.memory }
}

/// A search of an ordinary puzzle, which lacks only its heuristic.
struct Solving<'a> {
    problem: &'a Ordinary<'a>,
    search: TextbookSearch<'a>,
}

impl InformedJob for Solving<'_> {
    type Output = Found;

    fn run<H: Incremental>(self, heuristic: H, memo: H::Memo) -> Found {
        let Self { problem: Ordinary { puzzle, goal, .. }, search } = self;
        let memory = search.run.memory.saturating_sub(heuristic.bytes());
        let (heuristic, recipe) = ((heuristic, memo), &search.recipe);
        let cells = puzzle.size.cells();
        conclude(if cells <= Small::MOST_CELLS {
            search.explore(Tiles::new(puzzle, goal, Small, heuristic, recipe), memory)
        } else {
            let packing = Wide::new(cells, cells);
            search.explore(Tiles::new(puzzle, goal, packing, heuristic, recipe), memory)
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
        let tiles = Tiles::new(puzzle, goal, packing, (Zero, ()), &search.recipe);
        conclude(search.explore_by(tiles, memory, |space| {
            batched::search(Tree::new(space)?, batch, &estimate)
        }))
    }
}

fn conclude((answer, lower_bound): (SearchResult<Move>, u64)) -> Found {
    // Only an unsolvable problem has no way to a goal, and the solver has ruled that out.
    let moves = answer.and_then(|steps| steps.ok_or(Limit::Work)).map(Moves::from_iter);
    Found { lower_bound, ..moves.into() }
}
