//! The schedule that improves the first answer of a variant of any size, and proves no bound.
//!
//! Corridors, and many blanks with short ways, are repaired on the graph of cells. Otherwise several
//! blanks first take turns to bring tiles home, and what is left is reduced to a permutation with one
//! blank. If that has walls, or identical tiles that are near home, it is repaired. Otherwise it gets
//! the schedule of ordinary puzzles. Before that, far tiles are brought home or near it: among a few
//! walls by an attempt as for an ordinary puzzle, and in corridors or the multi-tile metric by a beam.

use std::convert::identity;

use super::permutation::{first_answer, planned, reduce, reduce_rectangle};
use super::stage::{Repaired, Stage, TIMED_SHARE, TRIAL_SHARE, assigned, extras_of};
use crate::engine::beam::BeamWidth;
use crate::engine::constructive::variant::Reduction;
use crate::engine::repair::on_graph::has_short_ways;
use crate::engine::repair::{Repairer, approach, legs};
use crate::engine::solvability::Component;
use crate::model::board::Puzzle;
use crate::model::problem::Variant;
use crate::pdb::Tables;
use crate::portfolio::ordinary;
use crate::runtime::{Found, Incumbent, Run};
use crate::{Limit, Metric, Moves, Slides};

/// A board with more open cells than this for each independent cycle is mostly corridors.
const MOST_OPEN_STRETCH: f64 = 2.5;

/// Tiles are near home if their mean distance from it is at most this.
const NEAR_HOME: usize = 2;

/// Among corridors, a beam first brings tiles near home only above this mean distance.
const NEAR_IN_CORRIDORS: usize = 4;

/// In the multi-tile metric, long straight runs of the blank no longer pay at this mean distance.
const NEAR_FOR_RUNS: usize = 3;

/// Up to this many cells, a beam with the fitted score beats repair if few pieces are alike.
const MOST_CELLS_FOR_A_BEAM: usize = 256;

/// The share of the work that goes to a stage before the last.
const EARLY_SHARE: f64 = 0.3;

/// An answer without a search, and then better ones for as long as the effort or the time lasts.
pub(super) fn anytime(variant: &Variant, tables: &Tables, run: &Run) -> Found<Slides> {
    planned(variant, run, identity, |components, run| {
        let ordinary = match reduce_rectangle(variant, components, run) {
            Ok(reduction) => reduction,
            Err(limit) => return Found::stopped(limit, 0),
        };
        let first = first_answer(variant, components, ordinary.as_ref(), run);
        let Some(slides) = &first.moves else { return first };
        let run = &run.holding(2 * slides.bytes());
        let mut incumbent = Incumbent::new(variant, variant.lower_bound(), run);
        let outcome = incumbent.take(first).and_then(|()| {
            let done = Slides::new(variant.geometry.size);
            Stage { incumbent: &mut incumbent, tables, done }.improve(components, ordinary)
        });
        Found { lower_bound: 0, ..incumbent.conclude(outcome) }
    })
}

impl Stage<'_, '_> {
    /// Chooses the engines. `known` is the variant's reduction, if that has been made.
    fn improve(&mut self, components: &[Component], known: Option<Reduction>) -> Result<(), Limit> {
        let (variant, run) = (self.incumbent.puzzle, self.incumbent.run);
        if self.incumbent.is_settled() {
            return Ok(());
        }
        let reduction = if known.is_some() { known } else { reduce(variant, components, run)? };
        let is_mixed = reduction.as_ref().is_some_and(|it| !is_near_home(&it.puzzle));
        let blanks = variant.kinds[0].count as usize;
        let suits_the_graph = reduction.as_ref().is_none_or(|Reduction { puzzle, .. }| {
            let (distance, cells) = (puzzle.manhattan(), puzzle.homes.len());
            match (has_corridors(variant), has_short_ways(blanks, distance)) {
                (true, are_short) => are_short || distance <= NEAR_IN_CORRIDORS * cells,
                (false, are_short) => are_short && !is_mixed,
            }
        });
        if suits_the_graph {
            match self.on_graph(variant, 1.0)? {
                Repaired::Wholly => return Ok(()),
                Repaired::Partly if has_corridors(variant) => return Ok(()),
                _ => {}
            }
        }
        match reduction {
            _ if blanks > 1 && !is_mixed => self.with_all_blanks(reduction.is_some()),
            Some(reduction) => self.with_one_blank(variant, &reduction),
            None => Ok(()),
        }
    }

    /// Lets the blanks take turns to bring tiles home. The rest is solved both by swaps of tiles and by
    /// one blank. Unless the tiles are known to be near home, the work has to pay for their distance.
    fn with_all_blanks(&mut self, is_known_near: bool) -> Result<(), Limit> {
        let (variant, run) = (self.incumbent.puzzle, &self.incumbent.spare_run());
        let (blanks, extras) = (Vec::from_iter(variant.blanks()), extras_of(variant));
        run.admit(Repairer::bytes_with(variant.start.len(), &extras))?;
        let puzzle = assigned(variant, run)?;
        if !is_known_near && !Repairer::can_afford(puzzle.manhattan(), self.most_work()) {
            return Ok(());
        }
        let legs = legs::climb(&puzzle, &extras, &blanks, self.work().times(EARLY_SHARE), run)?;
        let rest = &self.advance(variant, &legs);
        self.carry(rest)?;
        let solve = |components: &[Component], run: &Run| {
            reduce(rest, components, run)?.map_or(Ok(()), |it| self.with_one_blank(rest, &it))
        };
        planned(rest, run, |_| Ok(()), solve)
    }

    /// Moves that bring the far tiles of `puzzle`, the reduction of `variant`, home or near it.
    fn bring_near(
        &self,
        variant: &Variant,
        puzzle: &Puzzle,
        walls: &[usize],
    ) -> Result<Moves, Limit> {
        let (run, by_runs) = (&self.incumbent.spare_run(), variant.metric == Metric::Multi);
        if !by_runs && !has_corridors(variant) {
            let (share, quiet) = (1.0 - EARLY_SHARE, run.quiet());
            let beams = BeamWidth::ForWork(self.work().times(share));
            let moves = ordinary::attempt(puzzle, walls, beams, None, &quiet.share(share));
            return moves.or_else(|_| run.check().map(|()| Moves::new()));
        }
        if !approach::can_afford(puzzle.manhattan(), self.most_work()) {
            return Ok(Moves::new());
        }
        let enough = if by_runs { NEAR_FOR_RUNS } else { NEAR_HOME } * puzzle.homes.len();
        approach::approach(puzzle, walls, by_runs, enough, self.work().times(EARLY_SHARE), run)
    }

    /// Solves the `reduction` of `variant`, which is what the slides that are done leave.
    fn with_one_blank(&mut self, variant: &Variant, reduction: &Reduction) -> Result<(), Limit> {
        if self.incumbent.is_settled() {
            return Ok(());
        }
        let (extras, run) = (extras_of(variant), &self.incumbent.spare_run());
        let (mut puzzle, by_runs) = (reduction.puzzle.clone(), variant.metric == Metric::Multi);
        let (bytes, mut first) = (Repairer::bytes_with(puzzle.homes.len(), &extras), Moves::new());
        let (has_walls, is_near) = (!extras.walls.is_empty(), is_near_home(&puzzle));
        let (distance, most) = (puzzle.manhattan(), self.most_work());
        // The moves take a byte each, and are copied once.
        let fits = 2 * bytes + if is_near { 0 } else { 8 * distance as u64 } <= run.memory;
        if (has_walls || by_runs) && !is_near && fits {
            first = self.bring_near(variant, &puzzle, &extras.walls)?;
            first.iter().for_each(|step| _ = puzzle.slide(step));
        }
        let lifted = |found: Found| {
            let all = found.moves.as_ref().and_then(|moves| first.followed_by(moves));
            reduction.lift(Found { moves: all, ..found }, run)
        };
        let may_repair = fits && Repairer::can_afford(puzzle.manhattan(), most);
        let is_small = puzzle.homes.len() <= MOST_CELLS_FOR_A_BEAM;
        let are_distinct_enough = extras.groups.is_empty()
            || is_small && variant.labels.are_mostly_distinct(&variant.geometry);
        if !has_walls && (are_distinct_enough || !is_near || !may_repair) {
            return self.offer(lifted(ordinary::anytime(&puzzle, self.tables, &run.quiet())));
        }
        if !first.is_empty() && has_corridors(variant) {
            return self.finish_on_graph(
                variant,
                lifted(Ok(Moves::new()).into()).moves,
                1.0 - EARLY_SHARE,
            );
        }
        let is_timed = run.time_to_spend().is_some();
        // A time limit may end the repair before it has an answer.
        if !first.is_empty() && (is_timed || !may_repair) {
            self.after(variant, lifted(Ok(Moves::new()).into()).moves, Self::carry)?;
        }
        if !may_repair {
            return Ok(());
        }
        let mut repairer = Repairer::with(&puzzle, &extras, run)?;
        let mut share =
            if self.done.is_empty() && first.is_empty() { 1.0 } else { 1.0 - EARLY_SHARE };
        share = if is_timed { TRIAL_SHARE } else { share };
        loop {
            repairer.improve(self.work().times(share), run, |moves| {
                let _ = self.offer(lifted(Ok(moves).into()));
                !self.incumbent.is_settled()
            })?;
            // Where walls leave no square in which to turn the last tiles, repair on the graph takes over.
            let begun = repairer.best_effort().and_then(|it| lifted(Ok(it.clone()).into()).moves);
            self.finish_on_graph(variant, begun, EARLY_SHARE)?;
            if !is_timed || self.incumbent.is_settled() {
                return Ok(());
            }
            share = run.check().map(|()| TIMED_SHARE)?;
        }
    }
}

fn has_corridors(variant: &Variant) -> bool {
    extras_of(variant).stretch(variant.geometry.size) > MOST_OPEN_STRETCH
}

fn is_near_home(puzzle: &Puzzle) -> bool {
    puzzle.manhattan() <= NEAR_HOME * puzzle.homes.len()
}
