//! Variants of any size: whether each tile is carried home, or the variant is reduced to a permutation
//! for the engines of ordinary puzzles.
//!
//! Those engines need a full rectangle, and sort even the tiles that the goal leaves free. Carrying
//! takes any board, and can choose among identical tiles as it goes. Neither proves a lower bound.

use std::convert::identity;

use crate::engine::constructive::variant::{Reduction, carry};
use crate::engine::solvability::{Component, Reach};
use crate::model::board::Puzzle;
use crate::model::problem::{FREE, Variant};
use crate::portfolio::ordinary;
use crate::runtime::{Found, Incumbent, Run};
use crate::{Failure, Limit, Slides};

/// On more cells than this, an engine cannot make up for sorting tiles that the goal leaves free.
const MOST_CELLS_SORTED_IN_VAIN: usize = 400;

/// The bytes for each cell that the components and the permutation take while an engine works.
const PLAN_BYTES: u64 = 24;

/// The method `constructive`: an answer without a search, wherever theory shows that there is one.
pub(crate) fn construct(variant: &Variant, run: &Run) -> Found<Slides> {
    let whole = |variant: &Variant, run: &Run| {
        planned(variant, run, identity, |components, run| {
            match reduce_rectangle(variant, components, run) {
                Ok(reduction) => first_answer(variant, components, reduction.as_ref(), run),
                Err(limit) => Found::stopped(limit, 0),
            }
        })
    };
    in_a_window(variant, run, whole).unwrap_or_else(|| whole(variant, run))
}

/// What `solve` finds in a window around the disorder, if this is a huge board that is mostly in order.
/// A lower bound for the window does not hold for the board.
pub(super) fn in_a_window(
    variant: &Variant,
    run: &Run,
    solve: impl FnOnce(&Variant, &Run) -> Found<Slides>,
) -> Option<Found<Slides>> {
    let window = variant.window(run).ok()??;
    // The answer is copied once more.
    let found = solve(&window.variant, &run.holding(run.memory / 3));
    Some(Found { lower_bound: 0, ..found.map(|slides| window.on_the_board(&slides)) })
}

/// Gives each piece a home, and has `engine` solve that permutation. With walls, on a line, or
/// where the goal leaves most of a large board free, the tiles are carried home instead.
pub(crate) fn by_permutation(
    variant: &Variant,
    run: &Run,
    engine: impl FnOnce(&Puzzle, &Run) -> Result<Found, Failure>,
) -> Result<Found<Slides>, Failure> {
    planned(variant, run, Ok, |components, run| match reduce_rectangle(variant, components, run) {
        Ok(Some(reduction)) => Ok(reduction.lift(engine(&reduction.puzzle, &run.quiet())?, run)),
        Ok(None) => Ok(carry(variant, components, run)),
        Err(limit) => Ok(Found::stopped(limit, 0)),
    })
}

/// Calls `solve` with the components of a solvable variant. If there is nothing for it to do, the result
/// is passed to `early` instead.
pub(super) fn planned<T>(
    variant: &Variant,
    run: &Run,
    early: impl FnOnce(Found<Slides>) -> T,
    solve: impl FnOnce(&[Component], &Run) -> T,
) -> T {
    let components = match variant.reach(run) {
        Ok(Reach::Solvable(components)) if !components.is_empty() => components,
        Ok(Reach::Solvable(_)) => return early(Ok(Slides::new(variant.geometry.size)).into()),
        Ok(_) => {
            let detail = "it takes a search to tell whether this board can be solved";
            return early(Found { detail: Some(detail.into()), ..Found::stopped(Limit::Work, 0) });
        }
        Err(limit) => return early(Found::stopped(limit, 0)),
    };
    solve(&components, &run.holding(PLAN_BYTES * variant.start.len() as u64))
}

/// The reduction to a permutation with one blank, where that exists and may pay.
pub(super) fn reduce<'a>(
    variant: &'a Variant,
    components: &'a [Component],
    run: &Run,
) -> Result<Option<Reduction<'a>>, Limit> {
    let wanted = &variant.labels.wanted;
    let is_mostly_free = 2 * wanted.iter().filter(|&&it| it == FREE).count() > wanted.len();
    let may_pay = !is_mostly_free || wanted.len() <= MOST_CELLS_SORTED_IN_VAIN;
    if may_pay { Reduction::new(variant, components, run) } else { Ok(None) }
}

/// The same, if it is an ordinary puzzle.
pub(super) fn reduce_rectangle<'a>(
    variant: &'a Variant,
    components: &'a [Component],
    run: &Run,
) -> Result<Option<Reduction<'a>>, Limit> {
    if variant.geometry.has_walls() { Ok(None) } else { reduce(variant, components, run) }
}

/// The cheaper of the two answers without a search. Carrying can win only with identical tiles.
/// The `reduction` has no walls.
pub(super) fn first_answer(
    variant: &Variant,
    components: &[Component],
    reduction: Option<&Reduction>,
    run: &Run,
) -> Found<Slides> {
    let Some(reduction) = reduction else { return carry(variant, components, run) };
    let permuted = |run: &Run| reduction.lift(ordinary::constructive(&reduction.puzzle, run), run);
    let are_distinct = variant.labels.are_distinct(&variant.geometry);
    let carried = if are_distinct { None } else { carry(variant, components, run).moves };
    let Some(carried) = carried else { return permuted(run) };
    let quiet = &run.quiet();
    let mut incumbent = Incumbent::new(variant, 0, quiet);
    incumbent.offer(carried);
    // There is an answer already, so a limit that ends the second is not reported.
    let _ = incumbent.take(permuted(&incumbent.spare_run()));
    incumbent.conclude(Ok(()))
}
