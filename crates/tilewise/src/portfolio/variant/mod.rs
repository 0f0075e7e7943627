//! Engines for puzzles that are more than one permutation with unit costs.
//!
//! A `quest` holds the best solution and the best bound, and each engine adds to it. On a `grid` of
//! up to 64 open cells, `rounds` take turns between a `beam` and a proof. The proof is the chunked
//! engine's for a puzzle that is only `walled`. Any other gets the `exact` search, whose two ends
//! `meet`, each guided by an `estimate` from a `table` for each of its `patterns`. The same search
//! finds the `ties` for an analysis. Larger boards get their answers from [`large::variant`].

pub(crate) mod quest;
pub(crate) mod rounds;
mod saving;
mod walled;

pub(crate) use crate::engine::bae::optimal_states::OptimalStates;
pub(crate) use crate::model::problem::grid::{Grid, MAX_OPEN};
pub(crate) use saving::{Progress, Save};
pub(crate) use walled::as_walled;

use crate::engine::beam::variant::Width;
use quest::Quest;

use crate::engine::constructive;
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::engine::multi_tile;
use crate::engine::textbook::{self, Strategy};
use crate::model::board::Puzzle;
use crate::model::problem::{Metric, Variant};
use crate::pdb::Tables;
use crate::portfolio::large;
use crate::runtime::work::{budget, price};
use crate::runtime::{Found, Run};
use crate::{Code, Failure, Heuristic, Limit, Slides};

/// In the multi-tile metric tables say less, so a proof is sure to be quick only on so many cells.
const MOST_CELLS_PROVEN_BY_RUNS: usize = 12;

/// The `auto` method. With `optimal` it goes on until it has a proof.
pub(crate) fn auto(variant: &Variant, optimal: bool, tables: &Tables, run: &Run) -> Found<Slides> {
    pursue(Quest::new(variant, tables, run), optimal)
}

/// [`auto`] with `optimal`, which goes on from `progress`, and calls `save` as it gets further.
pub(crate) fn prove_saving(
    variant: &Variant,
    (progress, save): (Progress, Save),
    tables: &Tables,
    run: &Run,
) -> Found<Slides> {
    pursue(Quest::new(variant, tables, run).resumed(progress, save), true)
}

fn pursue(mut quest: Quest, optimal: bool) -> Found<Slides> {
    let outcome = match Grid::new(quest.variant) {
        _ if quest.is_settled() => Ok(()),
        Some(grid) => on_a_grid(&mut quest, &grid, optimal),
        None => at_large(&mut quest, optimal),
    };
    quest.conclude(outcome)
}

fn on_a_grid(quest: &mut Quest, grid: &Grid, optimal: bool) -> Result<(), Limit> {
    let &mut Quest { variant, tables, run, .. } = quest;
    let unhurried = Run::new(&(), run.memory, 1);
    let construct =
        |quest: &mut Quest| _ = quest.take(constructive::variant::construct(variant, &unhurried));
    if variant.metric == Metric::Multi
        && let Some(puzzle) = variant.as_puzzle().filter(|puzzle| multi_tile::serves(puzzle.size))
    {
        let found = multi_tile::shortest(&puzzle, tables, run);
        let outcome =
            quest.take(found.map(|it| Slides::of_one_blank(puzzle.size, puzzle.blank, it)));
        if !quest.is_settled() {
            let mut last_resort = Quest::new(variant, tables, &unhurried);
            construct(&mut last_resort);
            let _ = crate::engine::beam::variant::search(
                &mut last_resort,
                grid,
                Width::For(budget::LAST_RESORT),
                quest.memory(),
            );
            let _ = quest.take(last_resort.conclude(Ok(())));
        }
        return outcome;
    }
    construct(quest);
    let most = if grid.by_runs { MOST_CELLS_PROVEN_BY_RUNS } else { MOST_CELLS_ALWAYS_PROVEN };
    rounds::improve(quest, grid, optimal || grid.len() <= most)
}

/// A board that is nearly solved gets its proof from A*, and any other an answer without a search. A
/// huge one that is mostly in order is first solved in its window.
fn at_large(quest: &mut Quest, optimal: bool) -> Result<(), Limit> {
    let &mut Quest { variant, tables, run, .. } = quest;
    let astar = |quest: &mut Quest, run: &Run| {
        let found = textbook::solve_variant(
            variant,
            Strategy::Astar.into(),
            Some(&Heuristic::Manhattan),
            run,
        );
        quest.take(found.unwrap_or_else(|_| Found::stopped(Limit::Work, 0)))
    };
    let in_window = |window: &Variant, run: &Run| auto(window, false, tables, &run.quiet());
    // Walls leave the whole board to the same engine as its window.
    let has_walls = variant.geometry.has_walls();
    let share = &run.share(if has_walls && !optimal { 1.0 } else { 0.5 });
    if let Some(found) = constructive::variant::in_a_window(variant, share, in_window) {
        let outcome = quest.take(found);
        if quest.is_settled() || has_walls && !optimal && quest.best().is_some() {
            return outcome;
        }
    }
    let length = quest.best().map_or(0, Slides::len);
    let (held, run) = (quest.best().map_or(0, Slides::bytes), &run.delivering(length));
    let (run, work) = (&run.holding(held), budget::UNLIKELY_PROOF.times(run.effort.unwrap_or(1.0)));
    let nodes = work / price::textbook_variant_node(variant.start.len());
    if astar(quest, &run.share(0.125).with_nodes(nodes)).is_err() {
        match quest.take(constructive::variant::anytime(variant, tables, run)) {
            Ok(()) | Err(Limit::Work) => {}
            // A* may need less.
            Err(Limit::Memory) if quest.best().is_none() => {}
            outcome => return outcome,
        }
    }
    match quest.is_settled() || !optimal && quest.best().is_some() {
        true => Ok(()),
        false => {
            let (length, held) = quest.best().map_or((0, 0), |best| (best.len(), best.bytes()));
            astar(quest, &quest.run.delivering(length).holding(held))
        }
    }
}

/// The `beam` method: one beam of `width`, or else of the default work.
pub(crate) fn beam(
    variant: &Variant,
    width: Option<usize>,
    run: &Run,
) -> Result<Found<Slides>, Failure> {
    let Some(grid) = Grid::new(variant) else {
        refuse_walls(variant, &format!("on over {MAX_OPEN} open cells, the method beam"))?;
        let engine = |puzzle: &Puzzle, run: &Run| Ok(large::beam(puzzle, width, run));
        return constructive::variant::by_permutation(variant, run, engine);
    };
    let (tables, work) = (Tables::default(), budget::BEAMS.times(run.effort.unwrap_or(1.0)));
    let mut quest = Quest::new(variant, &tables, run);
    let outcome = match width {
        Some(width) => {
            crate::engine::beam::variant::search(&mut quest, &grid, Width::Given(width), run.memory)
        }
        None => rounds::works(work).try_for_each(|work| match quest.is_settled() {
            true => Ok(()),
            false => crate::engine::beam::variant::search(
                &mut quest,
                &grid,
                Width::For(work),
                run.memory,
            ),
        }),
    };
    Ok(quest.conclude(outcome))
}

/// For a `method` that works on permutations of a full rectangle.
pub(crate) fn refuse_walls(variant: &Variant, method: &str) -> Result<(), Failure> {
    match variant.geometry.has_walls() {
        true => Err(Failure::new(Code::Unsupported, format!("{method} does not take walls"))),
        false => Ok(()),
    }
}
