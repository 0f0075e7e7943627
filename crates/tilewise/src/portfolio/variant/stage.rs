//! A stage of the work on a large variant: the slides that are done, and ways to finish from there.

use super::permutation::construct;
use crate::engine::constructive::variant::{assign, carry, until_solved};
use crate::engine::repair::WallsAndGroups;
use crate::engine::repair::on_graph::{self, Assigned};
use crate::engine::solvability::{Reach, Tour};
use crate::model::board::{BLANK, Puzzle};
use crate::model::problem::Variant;
use crate::pdb::Tables;
use crate::runtime::work::{Work, budget};
use crate::runtime::{Found, Incumbent, Run};
use crate::{Limit, Slides};

/// Under a time limit, repair first gets this share of the work, so that it has an answer in time.
pub(super) const TRIAL_SHARE: f64 = 0.05;

/// After that it gets this share of the time that is left, again and again.
pub(super) const TIMED_SHARE: f64 = 0.8;

/// The bytes for each cell that are needed while homes are assigned.
const ASSIGNMENT_BYTES: u64 = 64;

pub(super) struct Stage<'a, 'i> {
    pub incumbent: &'a mut Incumbent<'i>,
    pub tables: &'a Tables,
    pub done: Slides,
}

/// How far repair on a graph got.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Repaired {
    /// The work or the memory was too little for a start.
    Nothing,
    /// The last tiles were carried home.
    Partly,
    Wholly,
}

impl Stage<'_, '_> {
    /// The work that the effort or the time limit allows.
    pub fn work(&self) -> Work {
        let run = self.incumbent.spare_run();
        let counted = budget::VARIANT_REPAIR.times(run.effort.unwrap_or(1.0));
        run.time_to_spend().map_or(counted, Work::in_time)
    }

    /// The most work that may be planned. The engines here shorten the answer so much that they may
    /// take twice the usual work.
    pub fn most_work(&self) -> Work {
        self.work() * 2
    }

    /// Offers the slides that are done, followed by what was `found`.
    pub fn offer(&mut self, found: Found<Slides>) -> Result<(), Limit> {
        let size = self.incumbent.puzzle.geometry.size;
        let whole = found.map(|rest| Slides::collect(size, self.done.iter().chain(rest.iter())));
        self.incumbent.take(whole)
    }

    /// Adds `slides` to those that are done, and returns the puzzle that they leave of `variant`.
    pub fn advance(&mut self, variant: &Variant, slides: &Slides) -> Variant {
        let mut kinds = variant.start.clone();
        for slide in slides.iter() {
            kinds.swap(slide.from, slide.to);
            self.done.push(slide);
        }
        variant.starting_at(&kinds)
    }

    /// Has `finish` solve what is left of `variant` after the slides that were `begun` on it.
    pub fn after(
        &mut self,
        variant: &Variant,
        begun: Option<Slides>,
        finish: impl FnOnce(&mut Self, &Variant) -> Result<(), Limit>,
    ) -> Result<(), Limit> {
        let Some(begun) = begun else { return Ok(()) };
        let done = self.done.clone();
        let rest = self.advance(variant, &begun);
        let outcome = finish(self, &rest);
        self.done = done;
        outcome
    }

    /// Solves `variant` without a search. Several blanks swap tiles, which is short if few are misplaced.
    pub fn carry(&mut self, variant: &Variant) -> Result<(), Limit> {
        let run = &self.incumbent.spare_run();
        let found = match variant.kinds[0].count {
            2.. if let Reach::Solvable(parts) = variant.reach_by_trades(run)? => {
                carry(variant, &parts, run)
            }
            _ => construct(variant, &run.quiet()),
        };
        self.offer(found).or_else(|_| run.check())
    }

    /// Solves what the slides that were `begun` leave of `variant`, if it can by repair on its graph.
    pub fn finish_on_graph(
        &mut self,
        variant: &Variant,
        begun: Option<Slides>,
        share: f64,
    ) -> Result<(), Limit> {
        self.after(variant, begun, |stage, rest| match stage.on_graph(rest, share)? {
            Repaired::Nothing => stage.carry(rest),
            _ => Ok(()),
        })
    }

    /// Repairs `variant` on its graph of cells, with this `share` of the work.
    pub fn on_graph(&mut self, variant: &Variant, share: f64) -> Result<Repaired, Limit> {
        let run = &self.incumbent.spare_run();
        let Ok(puzzle) = assigned(variant, run) else { return Ok(Repaired::Nothing) };
        let (groups, blanks) = (extras_of(variant).groups, Vec::from_iter(variant.blanks()));
        let puzzle = Assigned {
            geometry: &variant.geometry,
            homes: &puzzle.homes,
            blanks: &blanks,
            groups: &groups,
        };
        let (is_timed, mut repaired) = (run.time_to_spend().is_some(), Repaired::Nothing);
        for is_first in [true, false] {
            // Lengths vary much from run to run, so a higher effort first repeats the usual one.
            let work = match (is_timed, is_first) {
                (true, true) => self.work().times(TRIAL_SHARE),
                (true, false) => self.work().times(TIMED_SHARE),
                (false, true) => self.work().min(budget::VARIANT_REPAIR),
                (false, false) => self.work() - budget::VARIANT_REPAIR,
            };
            if self.incumbent.is_settled() || work == Work::NONE {
                break;
            }
            let begun = on_graph::improve(puzzle, work.times(share), run, |slides| {
                repaired = Repaired::Wholly;
                let _ = self.offer(Ok(until_solved(variant, &slides, run)).into());
                !self.incumbent.is_settled()
            })?;
            if begun.is_some() && (repaired < Repaired::Wholly || blanks.len() > 1) {
                repaired = repaired.max(Repaired::Partly);
                self.after(variant, begun, Self::carry)?;
            }
        }
        Ok(repaired)
    }
}

/// A home for each piece, near where it is. All blanks but the first count as tiles. Unlike a
/// reduction, it may be unsolvable.
pub(super) fn assigned(variant: &Variant, run: &Run) -> Result<Puzzle, Limit> {
    let (blank, wanted) = (variant.blanks().next().unwrap_or(0), &variant.labels.wanted);
    let ends = variant.geometry.open_cells().filter(|&cell| variant.takes(cell, BLANK));
    let rank = |&cell: &usize| {
        (wanted[cell] != variant.group_on(blank), variant.geometry.size.distance(blank, cell))
    };
    let end = ends.min_by_key(rank).unwrap_or(blank);
    run.admit(ASSIGNMENT_BYTES * wanted.len() as u64)?;
    Ok(assign(variant, &Tour { prelude: Vec::new(), blank, end, blocks: Vec::new() }, run))
}

/// What the permutation of `variant` leaves out.
pub(super) fn extras_of(variant: &Variant) -> WallsAndGroups {
    let Variant { geometry, labels, .. } = variant;
    let walls = (0..labels.wanted.len()).filter(|&cell| !geometry.is_open(cell)).collect();
    let are_distinct = labels.are_distinct(geometry);
    WallsAndGroups { walls, groups: if are_distinct { Vec::new() } else { labels.wanted.clone() } }
}
