//! Which engines a variant gets: a puzzle with walls, identical tiles, several blanks, a partial goal
//! or another metric.
//!
//! Each engine adds solutions and bounds to one [`Incumbent`]. Up to 64 open cells, [`rounds`] take
//! turns between a beam search and a proof, except that a small permutation in the multi-tile metric
//! has an IDA* of its own. A larger board gets its answer from [`large`], and a proof only from A*.

mod autosave;
mod large;
mod permutation;
mod proof_engine;
mod rounds;
mod stage;
#[cfg(test)]
mod tests;
mod walled;

pub(super) use permutation::{by_permutation, construct};
pub(super) use proof_engine::ProofEngine;

use super::{Portfolio, Progress, ordinary};
use crate::engine::beam::variant::ConflictWeight;
use crate::engine::beam::{self, BeamWidth};
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::engine::multi_tile;
use crate::engine::textbook::{self, Strategy};
use crate::model::board::Puzzle;
use crate::model::problem::Variant;
use crate::model::problem::grid::{Grid, MAX_OPEN};
use crate::pdb::Tables;
use crate::runtime::work::{budget, price};
use crate::runtime::{Found, Incumbent, Run};
use crate::{Code, Failure, Heuristic, Limit, Slides, setting};
use autosave::Autosave;

/// In the multi-tile metric the pattern databases are weaker, so a proof is sure to be quick only on
/// this many cells.
const MOST_CELLS_PROVEN_BY_RUNS: usize = 12;

/// The method `auto`, which goes on from the `saved` progress of an earlier run.
pub(super) fn auto(variant: &Variant, saved: Progress, portfolio: &Portfolio) -> Found<Slides> {
    let (optimal, tables) = (portfolio.options.optimal, portfolio.tables);
    let autosave = &Autosave::new(portfolio, saved.iteration);
    let save_if_due = |bound, best: Option<&Slides>| autosave.save_if_due(bound, best);
    let bound = variant.lower_bound().max(saved.lower_bound);
    let mut incumbent = Incumbent::new(variant, bound, portfolio.run);
    saved.best.into_iter().for_each(|slides| incumbent.offer(slides));
    incumbent.on_progress = Some(&save_if_due);
    walled::prove_if_small(&mut incumbent, tables, autosave);
    let outcome = match Grid::new(variant) {
        _ if incumbent.is_settled() => Ok(()),
        Some(grid) => on_a_grid(&mut incumbent, &grid, optimal, tables, autosave),
        None => beyond_a_grid(&mut incumbent, portfolio),
    };
    // A settled puzzle is saved as an answer instead.
    if !incumbent.is_settled() {
        autosave.save(incumbent.lower_bound(), incumbent.best());
    }
    incumbent.conclude(outcome)
}

/// `auto` on up to 64 open cells. Where theory gives a solution, there is one whatever the limits are.
fn on_a_grid(
    incumbent: &mut Incumbent,
    grid: &Grid,
    optimal: bool,
    tables: &Tables,
    autosave: &Autosave,
) -> Result<(), Limit> {
    let (variant, run) = (incumbent.puzzle, incumbent.run);
    let unhurried = &Run::new(&(), run.memory, 1);
    if let ProofEngine::MultiTile(puzzle) = ProofEngine::of(variant) {
        let found = multi_tile::shortest(&puzzle, tables, run);
        let outcome = incumbent.take(found.into_slides(&puzzle));
        if !incumbent.is_settled() {
            let mut last_resort = Incumbent::new(variant, variant.lower_bound(), unhurried);
            let _ = last_resort.take(construct(variant, unhurried));
            let width = BeamWidth::ForWork(budget::LAST_RESORT);
            let memory = run.memory.saturating_sub(tables.bytes_held());
            let _ =
                beam::variant::search(&mut last_resort, grid, width, ConflictWeight::USUAL, memory);
            let _ = incumbent.take(last_resort.conclude(Ok(())));
        }
        return outcome;
    }
    let _ = incumbent.take(construct(variant, unhurried));
    let most = if grid.by_runs { MOST_CELLS_PROVEN_BY_RUNS } else { MOST_CELLS_ALWAYS_PROVEN };
    rounds::improve(incumbent, grid, optimal || grid.len() <= most, tables, autosave)
}

/// `auto` on over 64 open cells. A board that is nearly solved gets its proof from A*, and any other an
/// answer without a proof. A huge one that is mostly in order is first solved in its window.
fn beyond_a_grid(incumbent: &mut Incumbent, portfolio: &Portfolio) -> Result<(), Limit> {
    let (variant, &Portfolio { options, tables, run, .. }) = (incumbent.puzzle, portfolio);
    let in_window = |window: &Variant, run: &Run| {
        let (options, run) = (&Default::default(), &run.quiet());
        auto(window, Progress::default(), &Portfolio { options, store: None, run, ..*portfolio })
    };
    // With walls the whole board would get the same engine as its window, so the window's answer stands.
    let is_window_enough = variant.geometry.has_walls() && !options.optimal;
    let share = &run.share(if is_window_enough { 1.0 } else { 0.5 });
    if let Some(found) = permutation::in_a_window(variant, share, in_window) {
        let outcome = incumbent.take(found);
        if incumbent.is_settled() || is_window_enough && incumbent.best().is_some() {
            return outcome;
        }
    }
    let run = &incumbent.spare_run();
    let work = budget::UNLIKELY_PROOF.times(run.effort.unwrap_or(1.0));
    let nodes = work / price::textbook_variant_node(variant.start.len());
    if incumbent.take(astar(variant, &run.share(0.125).with_nodes(nodes))).is_err() {
        match incumbent.take(large::anytime(variant, tables, run)) {
            Ok(()) | Err(Limit::Work) => {}
            // A* may need less memory.
            Err(Limit::Memory) if incumbent.best().is_none() => {}
            outcome => return outcome,
        }
    }
    if incumbent.is_settled() || !options.optimal && incumbent.best().is_some() {
        return Ok(());
    }
    incumbent.take(astar(variant, &incumbent.spare_run()))
}

/// A* with the tiles' distances. A board that it refuses counts as too much work.
pub(super) fn astar(variant: &Variant, run: &Run) -> Found<Slides> {
    textbook::solve_variant(variant, Strategy::Astar.into(), Some(&Heuristic::Manhattan), run)
        .unwrap_or_else(|_| Found::stopped(Limit::Work, 0))
}

/// The method `beam`: one beam of `width`, or else beams of growing work up to the default.
pub(super) fn beam(
    variant: &Variant,
    width: Option<usize>,
    run: &Run,
) -> Result<Found<Slides>, Failure> {
    let Some(grid) = Grid::new(variant) else {
        if variant.geometry.has_walls() {
            return beams_among_walls(variant, width, run);
        }
        let engine = |puzzle: &Puzzle, run: &Run| Ok(ordinary::beam(puzzle, width, run));
        return by_permutation(variant, run, engine);
    };
    let mut incumbent = Incumbent::new(variant, variant.lower_bound(), run);
    let mut search = |width| match width {
        BeamWidth::ForWork(_) if incumbent.is_settled() => Ok(()),
        _ => beam::variant::search(&mut incumbent, &grid, width, ConflictWeight::USUAL, run.memory),
    };
    let works = rounds::works(budget::BEAMS.times(run.effort.unwrap_or(1.0)));
    let outcome = match width {
        Some(width) => search(BeamWidth::Fixed(width)),
        None => works.map(BeamWidth::ForWork).try_for_each(search),
    };
    Ok(incumbent.conclude(outcome))
}

/// The method `beam` on over 64 open cells with walls: the schedule of [`large`], whose beams choose
/// their own widths. A short time limit narrows them, but a long one adds no work.
fn beams_among_walls(
    variant: &Variant,
    width: Option<usize>,
    run: &Run,
) -> Result<Found<Slides>, Failure> {
    if width.is_some() {
        let cause = format!(" does not apply to a board with walls and over {MAX_OPEN} open cells");
        let message = (setting("beam_width") + cause).advice(": use " + setting("effort"));
        return Err(Failure::new(Code::Unsupported, message));
    }
    let mut run = run.holding(0);
    if run.time_to_spend().is_some_and(|time| time > (budget::VARIANT_REPAIR * 2).time()) {
        run.effort = Some(1.0);
    }
    Ok(large::anytime(variant, &Tables::default(), &run))
}
