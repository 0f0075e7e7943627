//! Answers for variants of any size, without a search.
//!
//! [`Variant::reach`] says how each room can be solved. There are two ways to make moves of that.
//! The `reduction` gives each piece a home, and leaves the permutation to an engine for ordinary
//! boards; it needs a full rectangle. A `tour` takes any room, and carries tiles home one by one,
//! after `trades` if the room needs several of its blanks.

mod assignment;
mod ears;
mod matching;
mod mesh;
mod pebble_mover;
mod recorder;
mod reduction;
mod router;
#[cfg(test)]
mod tests;
mod theta;
mod tile_swapper;
mod tour;
mod trades;

use std::convert::Infallible;

use crate::engine::solvability::{Component, Reach, Witness};
use crate::model::board::Puzzle;
use crate::model::problem::{FREE, Variant};
use crate::pdb::Tables;
use crate::runtime::{Found, Run};
use crate::{Failure, Limit, Slides};
use recorder::SlideRecorder;
use reduction::Reduction;
use tour::ComponentSolver;

/// On more cells than this, an engine cannot make up for sorting tiles that the goal leaves free.
const MOST_CELLS_SORTED_IN_VAIN: usize = 400;

/// What the rooms, their blocks and a permutation take for each cell, while an engine works.
const PLAN_BYTES: u64 = 24;

/// An answer at once, wherever theory shows that there is one.
pub(crate) fn construct(variant: &Variant, run: &Run) -> Found<Slides> {
    let whole = |variant: &Variant, run: &Run| {
        planned(variant, run, |rooms, reduction, run| first_answer(variant, rooms, reduction, run))
    };
    in_a_window(variant, run, whole).unwrap_or_else(|| whole(variant, run))
}

/// What `solve` finds in the window of a huge board that is mostly in order. A bound for the window
/// is none for the board.
pub(crate) fn in_a_window(
    variant: &Variant,
    run: &Run,
    solve: impl FnOnce(&Variant, &Run) -> Found<Slides>,
) -> Option<Found<Slides>> {
    let window = variant.window(run).ok()??;
    // The answer is copied once more.
    let found = solve(&window.variant, &run.holding(run.memory / 3));
    Some(Found { lower_bound: 0, ..found.map(|slides| window.on_the_board(&slides)) })
}

/// `auto` for a variant that is too large to search.
pub(crate) fn anytime(variant: &Variant, tables: &Tables, run: &Run) -> Found<Slides> {
    planned(variant, run, |rooms, reduction, run| {
        let first = first_answer(variant, rooms, reduction, run);
        let Some(cost) = cost_of(variant, &first) else { return first };
        let tell = |found: &Found<Slides>, cost| {
            run.cheapened(found.moves.as_ref().map_or(0, Slides::len), variant.priced(cost));
        };
        tell(&first, cost);
        let Some(reduction) = reduction else { return first };
        let run = &run.holding(bytes_of(&first));
        let second = reduction
            .lift(crate::portfolio::large::anytime(&reduction.puzzle, tables, &run.quiet()), run);
        match cost_of(variant, &second).filter(|&lower| lower < cost) {
            Some(lower) => {
                tell(&second, lower);
                second
            }
            None => Found { limit: second.limit, ..first },
        }
    })
}

/// Gives each piece a home, and has `engine` solve that permutation. With walls, on a line, or
/// where the goal leaves most of a large board free, the tiles are carried home without it.
pub(crate) fn by_permutation(
    variant: &Variant,
    run: &Run,
    engine: impl FnOnce(&Puzzle, &Run) -> Result<Found, Failure>,
) -> Result<Found<Slides>, Failure> {
    try_planned(variant, run, |rooms, reduction, run| match reduction {
        Some(reduction) => Ok(reduction.lift(engine(&reduction.puzzle, &run.quiet())?, run)),
        None => Ok(carry(variant, rooms, run)),
    })
}

fn planned(
    variant: &Variant,
    run: &Run,
    solve: impl FnOnce(&[Component], Option<&Reduction>, &Run) -> Found<Slides>,
) -> Found<Slides> {
    let Ok(found) = try_planned::<Infallible>(variant, run, |rooms, reduction, run| {
        Ok(solve(rooms, reduction, run))
    });
    found
}

/// What `solve` finds, if theory shows a way. It gets the reduction, where there is one and it may pay.
fn try_planned<E>(
    variant: &Variant,
    run: &Run,
    solve: impl FnOnce(&[Component], Option<&Reduction>, &Run) -> Result<Found<Slides>, E>,
) -> Result<Found<Slides>, E> {
    let rooms = match variant.reach(run) {
        Ok(Reach::Solvable(rooms)) if rooms.is_empty() => {
            let moves = Some(Slides::new(variant.geometry.size));
            return Ok(Found { moves, ..Found::default() });
        }
        Ok(Reach::Solvable(rooms)) => rooms,
        Ok(_) => {
            let detail = "it takes a search to tell whether this board can be solved";
            return Ok(Found { detail: Some(detail.into()), ..Found::stopped(Limit::Work, 0) });
        }
        Err(limit) => return Ok(Found::stopped(limit, 0)),
    };
    let wanted = &variant.labels.wanted;
    let is_mostly_free = 2 * wanted.iter().filter(|&&it| it == FREE).count() > wanted.len();
    let may_pay = !is_mostly_free || wanted.len() <= MOST_CELLS_SORTED_IN_VAIN;
    let run = &run.holding(PLAN_BYTES * wanted.len() as u64);
    match if may_pay { Reduction::new(variant, &rooms, run) } else { Ok(None) } {
        Ok(reduction) => solve(&rooms, reduction.as_ref(), run),
        Err(limit) => Ok(Found::stopped(limit, 0)),
    }
}

/// The cheaper of the two ways. Carrying can win only where it has tiles to choose from.
fn first_answer(
    variant: &Variant,
    rooms: &[Component],
    reduction: Option<&Reduction>,
    run: &Run,
) -> Found<Slides> {
    let Some(reduction) = reduction else { return carry(variant, rooms, run) };
    let fixed = |run: &Run| {
        reduction.lift(crate::portfolio::large::constructive(&reduction.puzzle, run), run)
    };
    // Each group but the free one has a home, so there are this many only if no two tiles are alike.
    if variant.labels.groups >= variant.start.len() {
        return fixed(run);
    }
    let carried = carry(variant, rooms, run);
    // Time is kept to deliver the answer that is there.
    let length = carried.moves.as_ref().map_or(0, Slides::len);
    let second = fixed(&run.holding(bytes_of(&carried)).delivering(length));
    cheaper(variant, carried, second)
}

fn carry(variant: &Variant, rooms: &[Component], run: &Run) -> Found<Slides> {
    let bytes = ComponentSolver::BYTES_PER_CELL * variant.start.len() as u64;
    if let Err(limit) = run.admit(bytes) {
        return Found::stopped(limit, 0);
    }
    let run = &run.holding(bytes);
    let (mut recorder, mut solver) =
        (SlideRecorder::new(variant, run), ComponentSolver::new(variant, rooms, run));
    let outcome = rooms.iter().try_for_each(|room| {
        recorder.enter(&room.cells);
        match &room.witness {
            Witness::Tour(tour) => solver.tour(tour, &mut recorder),
            Witness::Track(shifts) => recorder.shift(&room.cells, shifts.clone()),
            Witness::Trades(trades) => solver.trade(trades, &mut recorder),
        }
    });
    match outcome {
        Ok(()) => Found { moves: Some(recorder.slides), ..Found::default() },
        Err(limit) => Found::stopped(limit, 0),
    }
}

fn cost_of(variant: &Variant, found: &Found<Slides>) -> Option<u64> {
    found.moves.as_ref().map(|slides| variant.cost(slides.iter()))
}

fn bytes_of(found: &Found<Slides>) -> u64 {
    found.moves.as_ref().map_or(0, Slides::bytes)
}

/// Where neither has moves, the second says why.
fn cheaper(variant: &Variant, first: Found<Slides>, second: Found<Slides>) -> Found<Slides> {
    let cost = |found| cost_of(variant, found).unwrap_or(u64::MAX);
    if first.moves.is_none() || cost(&second) < cost(&first) { second } else { first }
}
