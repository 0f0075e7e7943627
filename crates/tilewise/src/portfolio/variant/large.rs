//! The schedule that improves the first answer of a variant of any size, and proves no bound.
//!
//! Several blanks first take turns to bring tiles home. What is left is reduced to a permutation
//! with one blank. If that has walls, or identical tiles that are near home, it is repaired.
//! Otherwise it gets the schedule of ordinary puzzles. Among walls and in the multi-tile metric, a
//! beam brings far tiles near home before that.

use std::convert::identity;

use super::permutation::{construct, first_answer, planned, reduce, reduce_rectangle};
use crate::engine::constructive::variant::{Reduction, assign, carry};
use crate::engine::repair::{Repairer, WallsAndGroups, approach, legs};
use crate::engine::solvability::{Component, Reach, Tour};
use crate::model::board::{BLANK, Puzzle};
use crate::model::problem::Variant;
use crate::pdb::Tables;
use crate::portfolio::ordinary;
use crate::runtime::work::{Work, budget};
use crate::runtime::{Found, Incumbent, Run};
use crate::{Limit, Metric, Moves, Slides};

/// Tiles are near home if their mean distance from it is at most this.
const NEAR_HOME: usize = 2;

/// In the multi-tile metric, long straight runs of the blank no longer pay at this mean distance.
const NEAR_FOR_RUNS: usize = 3;

/// Up to this many cells, a beam with the fitted score beats repair if few pieces are alike.
const MOST_CELLS_FOR_A_BEAM: usize = 256;

/// The share of the work that goes to a stage before the last.
const EARLY_SHARE: f64 = 0.3;

/// Under a time limit, repair first gets this share of the work, so that it has an answer in time.
const TRIAL_SHARE: f64 = 0.05;

/// After that it gets this share of the time that is left, again and again.
const TIMED_SHARE: f64 = 0.9;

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

/// The work on the board that some slides lead to.
struct Stage<'a, 'i> {
    incumbent: &'a mut Incumbent<'i>,
    tables: &'a Tables,
    done: Slides,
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
        match reduction {
            _ if variant.kinds[0].count > 1 && !is_mixed => {
                self.with_all_blanks(reduction.is_some())
            }
            Some(reduction) => self.with_one_blank(variant, &reduction),
            None => Ok(()),
        }
    }

    /// The work that the effort or the time limit allows.
    fn work(&self) -> Work {
        let run = self.incumbent.spare_run();
        let counted = budget::VARIANT_REPAIR.times(run.effort.unwrap_or(1.0));
        run.time_to_spend().map_or(counted, Work::in_time)
    }

    /// The most work that may be planned. The engines here shorten the answer so much that they may
    /// take twice the usual work.
    fn most_work(&self) -> Work {
        self.work() * 2
    }

    /// Offers the slides that are done, followed by what was `found`.
    fn offer(&mut self, found: Found<Slides>) -> Result<(), Limit> {
        let size = self.incumbent.puzzle.geometry.size;
        let whole = found.map(|rest| Slides::collect(size, self.done.iter().chain(rest.iter())));
        self.incumbent.take(whole)
    }

    /// Adds `slides` to those that are done, and returns the puzzle that they leave of `variant`.
    fn advance(&mut self, variant: &Variant, slides: &Slides) -> Variant {
        let mut kinds = variant.start.clone();
        for slide in slides.iter() {
            kinds.swap(slide.from, slide.to);
            self.done.push(slide);
        }
        variant.starting_at(&kinds)
    }

    /// Offers the slides that are done, then any that are `begun` on `variant`, and then slides that
    /// carry the remaining tiles home.
    fn complete(
        &mut self,
        variant: &Variant,
        begun: Option<Slides>,
        run: &Run,
    ) -> Result<(), Limit> {
        let Some(begun) = begun else { return Ok(()) };
        let done = self.done.clone();
        let rest = self.advance(variant, &begun);
        let outcome = self.offer(construct(&rest, &run.quiet()));
        self.done = done;
        outcome
    }

    /// Lets the blanks take turns to bring tiles home. The rest is solved both by swaps of tiles and by
    /// one blank. Unless the tiles are known to be near home, the work has to pay for their distance.
    fn with_all_blanks(&mut self, is_known_near: bool) -> Result<(), Limit> {
        let (variant, run) = (self.incumbent.puzzle, &self.incumbent.spare_run());
        let blanks = Vec::from_iter(variant.blanks());
        let (blank, wanted) = (blanks[0], &variant.labels.wanted);
        let ends = variant.geometry.open_cells().filter(|&cell| variant.takes(cell, BLANK));
        let rank = |&cell: &usize| {
            (wanted[cell] != variant.group_on(blank), variant.geometry.size.distance(blank, cell))
        };
        let end = ends.min_by_key(rank).unwrap_or(blank);
        let extras = extras_of(variant);
        run.admit(Repairer::bytes_with(wanted.len(), &extras))?;
        let puzzle =
            assign(variant, &Tour { prelude: Vec::new(), blank, end, blocks: Vec::new() }, run);
        if !is_known_near && !Repairer::can_afford(puzzle.manhattan(), self.most_work()) {
            return Ok(());
        }
        let legs = legs::climb(&puzzle, &extras, &blanks, self.work().times(EARLY_SHARE), run)?;
        let rest = &self.advance(variant, &legs);
        if let Reach::Solvable(components) = rest.reach_by_trades(run)? {
            self.offer(carry(rest, &components, run)).or_else(|_| run.check())?;
        }
        let solve = |components: &[Component], run: &Run| {
            reduce(rest, components, run)?.map_or(Ok(()), |it| self.with_one_blank(rest, &it))
        };
        planned(rest, run, |_| Ok(()), solve)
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
        if (has_walls || by_runs) && !is_near && fits && approach::can_afford(distance, most) {
            let enough = if by_runs { NEAR_FOR_RUNS } else { NEAR_HOME } * puzzle.homes.len();
            first = approach::approach(
                &puzzle,
                &extras.walls,
                by_runs,
                enough,
                self.work().times(EARLY_SHARE),
                run,
            )?;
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
        let is_timed = run.time_to_spend().is_some();
        // A time limit may end the repair before it has an answer.
        if !first.is_empty() && (is_timed || !may_repair) {
            self.complete(variant, lifted(Ok(Moves::new()).into()).moves, run)?;
        }
        if !may_repair {
            return Ok(());
        }
        let mut repairer = Repairer::with(&puzzle, &extras);
        let mut share =
            if self.done.is_empty() && first.is_empty() { 1.0 } else { 1.0 - EARLY_SHARE };
        share = if is_timed { TRIAL_SHARE } else { share };
        loop {
            repairer.improve(self.work().times(share), run, |moves| {
                let _ = self.offer(lifted(Ok(moves).into()));
                !self.incumbent.is_settled()
            })?;
            // Where repair cannot finish, the last tiles are carried home.
            let unfinished = repairer.best_effort().cloned();
            self.complete(variant, unfinished.and_then(|it| lifted(Ok(it).into()).moves), run)?;
            if !is_timed || self.incumbent.is_settled() {
                return Ok(());
            }
            share = run.check().map(|()| TIMED_SHARE)?;
        }
    }
}

fn is_near_home(puzzle: &Puzzle) -> bool {
    puzzle.manhattan() <= NEAR_HOME * puzzle.homes.len()
}

/// What the permutation of `variant` leaves out.
fn extras_of(variant: &Variant) -> WallsAndGroups {
    let Variant { geometry, labels, .. } = variant;
    let walls = (0..labels.wanted.len()).filter(|&cell| !geometry.is_open(cell)).collect();
    let are_distinct = labels.are_distinct(geometry);
    WallsAndGroups { walls, groups: if are_distinct { Vec::new() } else { labels.wanted.clone() } }
}
