//! The schedule of `auto` for a variant of up to 64 open cells.
//!
//! Each round runs a beam search, which lowers the upper bound, and then a proof, which raises the lower
//! one. The work grows from round to round, so an easy puzzle is settled at once. The proof is IDA* for
//! a puzzle that differs from an ordinary one only by its walls, and BAE* for any other.
//!
//! Among walls a beam can be trapped by tiles that are in the wrong order in a corridor. While the
//! answer is far above the bound, a second beam gives such conflicts more weight, and at last the board
//! is repaired.

use super::autosave::Autosave;
use super::large;
use super::walled::Walled;
use crate::engine::bae::prover::BaeProver;
use crate::engine::beam::variant::ConflictWeight;
use crate::engine::beam::{self, BeamWidth};
use crate::model::problem::grid::Grid;
use crate::pdb::Tables;
use crate::runtime::Incumbent;
use crate::runtime::work::{Work, budget, price};
use crate::{Limit, Metric};

/// A round's beam gets this share of the work that its proof gets. The smaller share applies where the
/// proof is to go on to its end.
const BEAM_SHARE: f64 = 0.5;
const PROVING_BEAM_SHARE: f64 = 0.1;

/// On more cells, and with mostly distinct tiles, the fitted score of ordinary boards does better.
const MOST_CELLS_UNFITTED: usize = 25;

/// Among walls, an answer that costs over this many times the lower bound is taken to be a poor one.
const POOR: f64 = 1.7;

/// The work of each round, up to the `last`.
pub(super) fn works(last: Work) -> impl ExactSizeIterator<Item = Work> {
    let smaller = |&work: &Work| {
        Some(work / budget::VARIANT_GROWTH).filter(|&it| it >= budget::FIRST_VARIANT_ROUND)
    };
    Vec::from_iter(std::iter::successors(Some(last), smaller)).into_iter().rev()
}

struct Rounds<'a, 'i: 'a, 's> {
    incumbent: &'a mut Incumbent<'i>,
    grid: &'a Grid<'a>,
    tables: &'a Tables,
    autosave: &'a Autosave<'s>,
    exact: BaeProver<'a>,
    walled: Option<Walled>,
    /// IDA* takes its pattern databases from these, so that earlier boards do not change its rounds.
    isolated: Tables,
    beam_share: f64,
    /// The lower bound before each round of the proof.
    bounds: Vec<u64>,
    /// Why the proof is not done.
    shortfall: Limit,
}

/// With `is_endless` the rounds go on until the proof is done, and otherwise for as long as the
/// effort or the time limit says.
pub(super) fn improve(
    incumbent: &mut Incumbent,
    grid: &Grid,
    is_endless: bool,
    tables: &Tables,
    autosave: &Autosave,
) -> Result<(), Limit> {
    let (run, variant) = (incumbent.run, incumbent.puzzle);
    let walled = Walled::new(variant, autosave);
    let mut rounds = Rounds {
        incumbent,
        grid,
        tables,
        autosave,
        exact: BaeProver::new(grid, tables),
        walled,
        isolated: tables.isolated(),
        beam_share: if is_endless { PROVING_BEAM_SHARE } else { BEAM_SHARE },
        bounds: Vec::new(),
        shortfall: Limit::Work,
    };
    let goes_on = is_endless || run.time_to_spend().is_some();
    let is_fitted = !variant.geometry.has_walls()
        && grid.len() > MOST_CELLS_UNFITTED
        && variant.labels.are_mostly_distinct(&variant.geometry);
    let last = budget::VARIANT_ROUND.times(run.effort.unwrap_or(1.0));
    let works = works(last);
    for (left, work) in (1..=works.len() as u64).rev().zip(works) {
        if is_fitted && left == 2 && !rounds.incumbent.is_settled() {
            let found = large::anytime(variant, tables, &run.share(0.5).quiet());
            rounds.incumbent.take(found).or_else(|_| run.check())?;
        }
        let proves = |rounds: &Rounds| goes_on || left > 2 || rounds.may_arrive(left);
        if !(is_fitted && left <= 2 && variant.metric == Metric::Single) {
            // The beam gets the work of a proof that is left out.
            rounds.beam(if proves(&rounds) { work } else { work.times(1.0 / BEAM_SHARE) })?;
        }
        if proves(&rounds) {
            rounds.prove(Some(work))?;
        }
    }
    if rounds.is_poor() {
        let found = large::anytime(variant, tables, &run.share(0.25).quiet());
        rounds.incumbent.take(found).or_else(|_| run.check())?;
    }
    let mut work = last;
    while goes_on && !rounds.incumbent.is_settled() && rounds.shortfall == Limit::Work {
        work = work * budget::VARIANT_GROWTH;
        rounds.beam(work)?;
        // IDA* needs no restart for larger pattern databases, so it runs to the end on all threads.
        rounds.prove(Some(work).filter(|_| !is_endless || rounds.ida().is_none()))?;
    }
    Err(rounds.shortfall)
}

impl Rounds<'_, '_, '_> {
    /// The bytes that the solver's pattern databases leave.
    fn memory(&self) -> u64 {
        self.tables.memory_for_a_variant(self.incumbent.run)
    }

    fn beam(&mut self, work: Work) -> Result<(), Limit> {
        if self.incumbent.is_settled() {
            return Ok(());
        }
        let in_time = self.incumbent.run.time_to_spend().map_or(work, Work::in_time).min(work);
        let work = in_time.times(self.beam_share).min(budget::LONGEST_BEAM);
        let memory =
            self.memory().saturating_sub(self.exact.bytes_held() + self.isolated.bytes_held());
        let width = BeamWidth::ForWork(work);
        let mut outcome =
            beam::variant::search(self.incumbent, self.grid, width, ConflictWeight::USUAL, memory);
        if outcome.is_ok() && self.is_poor() && work > price::conflicts(self.grid.len()) {
            outcome = beam::variant::search(
                self.incumbent,
                self.grid,
                width,
                ConflictWeight::HIGH,
                memory,
            );
        }
        outcome.or_else(|limit| if limit == Limit::Memory { Ok(()) } else { Err(limit) })
    }

    fn is_poor(&self) -> bool {
        let (incumbent, bound) = (&*self.incumbent, self.incumbent.lower_bound() as f64);
        incumbent.puzzle.geometry.has_walls()
            && incumbent.cost().is_some_and(|cost| cost as f64 > POOR * bound)
    }

    /// IDA*, if it serves. It needs a puzzle that is known to be solvable.
    fn ida(&self) -> Option<&Walled> {
        self.walled.as_ref().filter(|walled| self.incumbent.best().is_some() && walled.can_go_on())
    }

    /// Raises the lower bound with the given `work`. If that is `None`, IDA* goes on to the end.
    fn prove(&mut self, work: Option<Work>) -> Result<(), Limit> {
        if self.incumbent.is_settled() || self.shortfall == Limit::Memory {
            return Ok(());
        }
        self.bounds.push(self.incumbent.lower_bound());
        let (is_ida, memory) = (self.ida().is_some(), self.memory());
        let outcome = match self.walled.as_mut().filter(|_| is_ida) {
            Some(walled) => {
                walled.prove(self.incumbent, work, (&self.isolated, memory), self.autosave)
            }
            None => self.exact.prove(self.incumbent, work.unwrap_or_default(), memory),
        };
        match outcome {
            Err(limit @ (Limit::Work | Limit::Memory)) => self.shortfall = limit,
            outcome => return outcome,
        }
        Ok(())
    }

    /// Whether `rounds` more rounds might close the gap, if each raises the lower bound by as much
    /// as the last two together, and a little more.
    fn may_arrive(&self, rounds: u64) -> bool {
        let (bound, step) =
            (self.incumbent.lower_bound(), self.incumbent.puzzle.possible_costs().1);
        let gain = bound - self.bounds.iter().rev().nth(1).unwrap_or(&0);
        self.incumbent.cost().is_none_or(|cost| cost.saturating_sub(bound) <= rounds * gain + step)
    }
}
