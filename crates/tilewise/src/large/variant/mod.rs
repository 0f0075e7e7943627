//! Answers for variants of any size, without a search.
//!
//! [`Variant::reach`] says how each room can be solved. There are two ways to make moves of that.
//! The `reduction` gives each piece a home, and leaves the permutation to an engine for ordinary
//! boards; it needs a full rectangle. A `tour` takes any room, and carries tiles home one by one,
//! after `trades` if the room needs several of its blanks.

mod answer;
mod assignment;
mod ears;
mod floor;
mod matching;
mod mesh;
mod reduction;
mod router;
#[cfg(test)]
mod tests;
mod theta;
mod tour;
mod trader;
mod trades;

use std::convert::Infallible;

use self::answer::Answer;
use self::reduction::Reduction;
use self::tour::Porter;
use crate::board::Puzzle;
use crate::problem::{FREE, Reach, Room, Variant, Way};
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Failure, Limit, Slides};

/// On more cells than this, an engine cannot make up for sorting tiles that the goal leaves free.
const MOST_CELLS_SORTED_IN_VAIN: usize = 400;

/// An answer at once, wherever theory shows that there is one.
pub(crate) fn construct(variant: &Variant, run: &Run) -> Found<Slides> {
    planned(variant, |rooms| {
        first_answer(variant, rooms, reduced(variant, rooms, run).as_ref(), run)
    })
}

/// `auto` for a variant that is too large to search.
pub(crate) fn anytime(variant: &Variant, tables: &Tables, run: &Run) -> Found<Slides> {
    planned(variant, |rooms| {
        let reduction = reduced(variant, rooms, run);
        let first = first_answer(variant, rooms, reduction.as_ref(), run);
        let Some(cost) = cost_of(variant, &first) else { return first };
        let tell = |found: &Found<Slides>, cost| {
            run.cheapened(found.moves.as_ref().map_or(0, Slides::len), variant.priced(cost));
        };
        tell(&first, cost);
        let Some(reduction) = reduction else { return first };
        let second = reduction.lift(super::anytime(&reduction.puzzle, tables, &run.quiet()), run);
        let limit = second.limit;
        let best = cheaper(variant, first, second);
        if let Some(lower) = cost_of(variant, &best).filter(|&lower| lower < cost) {
            tell(&best, lower);
        }
        Found { limit, ..best }
    })
}

/// Gives each piece a home, and has `engine` solve that permutation. With walls, on a line, or
/// where the goal leaves most of a large board free, the tiles are carried home without it.
pub(crate) fn by_permutation(
    variant: &Variant,
    run: &Run,
    engine: impl FnOnce(&Puzzle, &Run) -> Result<Found, Failure>,
) -> Result<Found<Slides>, Failure> {
    try_planned(variant, |rooms| match reduced(variant, rooms, run) {
        Some(reduction) => Ok(reduction.lift(engine(&reduction.puzzle, &run.quiet())?, run)),
        None => Ok(carry(variant, rooms, run)),
    })
}

fn planned(variant: &Variant, solve: impl FnOnce(&[Room]) -> Found<Slides>) -> Found<Slides> {
    let Ok(found) = try_planned::<Infallible>(variant, |rooms| Ok(solve(rooms)));
    found
}

/// What `solve` finds, if theory shows a way.
fn try_planned<E>(
    variant: &Variant,
    solve: impl FnOnce(&[Room]) -> Result<Found<Slides>, E>,
) -> Result<Found<Slides>, E> {
    let Reach::Solvable(rooms) = variant.reach() else {
        let detail = "it takes a search to tell whether this board can be solved";
        return Ok(Found { detail: Some(detail.into()), ..Found::stopped(Limit::Work, 0) });
    };
    solve(&rooms)
}

/// The reduction, where there is one and it may pay.
fn reduced<'a>(variant: &'a Variant, rooms: &'a [Room], run: &Run) -> Option<Reduction<'a>> {
    let wanted = &variant.labels.wanted;
    let is_mostly_free = 2 * wanted.iter().filter(|&&it| it == FREE).count() > wanted.len();
    let may_pay = !is_mostly_free || wanted.len() <= MOST_CELLS_SORTED_IN_VAIN;
    may_pay.then(|| Reduction::new(variant, rooms, run))?
}

/// The cheaper of the two ways. Carrying can win only where it has tiles to choose from.
fn first_answer(
    variant: &Variant,
    rooms: &[Room],
    reduction: Option<&Reduction>,
    run: &Run,
) -> Found<Slides> {
    let Some(reduction) = reduction else { return carry(variant, rooms, run) };
    let fixed = || reduction.lift(super::constructive(&reduction.puzzle, run), run);
    // Each group but the free one has a home, so there are this many only if no two tiles are alike.
    if variant.labels.groups >= variant.start.len() {
        return fixed();
    }
    cheaper(variant, carry(variant, rooms, run), fixed())
}

fn carry(variant: &Variant, rooms: &[Room], run: &Run) -> Found<Slides> {
    let (mut answer, mut porter) = (Answer::new(variant, run), Porter::new(variant, rooms, run));
    let outcome = rooms.iter().try_for_each(|room| {
        answer.enter(&room.cells);
        match &room.way {
            Way::Tour(tour) => porter.tour(tour, &mut answer),
            Way::Track(shifts) => answer.shift(&room.cells, shifts.clone()),
            Way::Trades(trades) => porter.trade(trades, &mut answer),
        }
    });
    match outcome {
        Ok(()) => Found { moves: Some(answer.slides), ..Found::default() },
        Err(limit) => Found::stopped(limit, 0),
    }
}

fn cost_of(variant: &Variant, found: &Found<Slides>) -> Option<u64> {
    found.moves.as_ref().map(|slides| variant.cost(slides.iter()))
}

fn cheaper(variant: &Variant, first: Found<Slides>, second: Found<Slides>) -> Found<Slides> {
    let cost = |found| cost_of(variant, found).unwrap_or(u64::MAX);
    if cost(&second) < cost(&first) { second } else { first }
}
