//! `auto` on up to 64 open cells: beams from above and a proof from below, in rounds of more and
//! more work, so that an easy puzzle is settled at once.

use super::quest::Quest;
use super::walled::Walled;
use crate::engine::bae::prover::BaeProver;
use crate::engine::beam::variant::{self, Width};
use crate::engine::constructive;
use crate::model::problem::grid::Grid;
use crate::runtime::work::{Work, budget};
use crate::{Limit, Metric};

/// Each round has this many times the work of the one before.
pub(crate) const GROWTH: u64 = 4;

/// Of a round's work for the proof, its beam gets this share: by default, and where the proof is to
/// go on to its end.
const BEAM_SHARE: f64 = 0.5;
const PROVING_BEAM_SHARE: f64 = 0.1;

/// On more cells, and with mostly distinct tiles, the fitted score of ordinary boards does better.
const MOST_CELLS_UNFITTED: usize = 25;

/// The work of each round, up to the `last`.
pub(super) fn works(last: Work) -> impl ExactSizeIterator<Item = Work> {
    let smaller =
        |&work: &Work| Some(work / GROWTH).filter(|&it| it >= budget::FIRST_VARIANT_ROUND);
    Vec::from_iter(std::iter::successors(Some(last), smaller)).into_iter().rev()
}

struct Rounds<'a, 'q: 'a> {
    quest: &'a mut Quest<'q>,
    grid: &'a Grid<'a>,
    exact: BaeProver<'a>,
    walled: Option<Walled>,
    beam_share: f64,
    /// The lower bound before each round of the proof.
    bounds: Vec<u64>,
    /// Why the proof is not done.
    shortfall: Limit,
}

/// With `is_endless` the rounds go on until the proof is done, and otherwise for as long as the
/// effort or the time limit says.
pub(super) fn improve(quest: &mut Quest, grid: &Grid, is_endless: bool) -> Result<(), Limit> {
    let (run, variant) = (quest.run, quest.variant);
    let walled = Walled::new(variant, quest.iteration());
    let mut rounds = Rounds {
        quest,
        grid,
        exact: BaeProver::new(grid),
        walled,
        beam_share: if is_endless { PROVING_BEAM_SHARE } else { BEAM_SHARE },
        bounds: Vec::new(),
        shortfall: Limit::Work,
    };
    let goes_on = is_endless || run.time_to_spend().is_some();
    let is_fitted = !variant.geometry.has_walls()
        && grid.len() > MOST_CELLS_UNFITTED
        && 2 * variant.kinds.len() > grid.len();
    let last = budget::VARIANT_ROUND.times(run.effort.unwrap_or(1.0));
    let works = works(last);
    for (left, work) in (1..=works.len() as u64).rev().zip(works) {
        if is_fitted && left == 2 && !rounds.quest.is_settled() {
            let found = constructive::variant::anytime(
                variant,
                rounds.quest.tables,
                &run.share(0.5).quiet(),
            );
            rounds.quest.take(found).or_else(|_| run.check())?;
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
    let mut work = last;
    while goes_on && !rounds.quest.is_settled() && rounds.shortfall == Limit::Work {
        work = work * GROWTH;
        rounds.beam(work)?;
        // The chunked engine needs no fresh start for larger tables, and then takes all threads.
        rounds.prove(Some(work).filter(|_| !is_endless || rounds.chunked().is_none()))?;
    }
    Err(rounds.shortfall)
}

impl Rounds<'_, '_> {
    fn beam(&mut self, work: Work) -> Result<(), Limit> {
        if self.quest.is_settled() {
            return Ok(());
        }
        let in_time = self.quest.run.time_to_spend().map_or(work, Work::in_time).min(work);
        let work = in_time.times(self.beam_share).min(budget::LONGEST_BEAM);
        let memory = self.quest.memory().saturating_sub(
            self.exact.bytes_held() + self.walled.as_ref().map_or(0, Walled::bytes_held),
        );
        match variant::search(self.quest, self.grid, Width::For(work), memory) {
            Err(Limit::Memory) => Ok(()),
            outcome => outcome,
        }
    }

    /// The chunked engine, if it serves. Its tables are only for a puzzle that can be solved.
    fn chunked(&self) -> Option<&Walled> {
        self.walled.as_ref().filter(|walled| self.quest.best().is_some() && walled.can_go_on())
    }

    /// For so much `work`, or with the chunked engine to the end.
    fn prove(&mut self, work: Option<Work>) -> Result<(), Limit> {
        if self.quest.is_settled() || self.shortfall == Limit::Memory {
            return Ok(());
        }
        self.bounds.push(self.quest.lower_bound());
        let is_chunked = self.chunked().is_some();
        let outcome = match self.walled.as_mut().filter(|_| is_chunked) {
            Some(walled) => walled.prove(self.quest, work),
            None => self.exact.prove(self.quest, work.unwrap_or_default()),
        };
        match outcome {
            Err(limit @ (Limit::Work | Limit::Memory)) => self.shortfall = limit,
            outcome => return outcome,
        }
        Ok(())
    }

    /// Whether so many more rounds might settle it, if each gains as much as the last two together
    /// and a little more.
    fn may_arrive(&self, rounds: u64) -> bool {
        let (bound, step) = (self.quest.lower_bound(), self.quest.variant.possible_costs().1);
        let gain = bound - self.bounds.iter().rev().nth(1).unwrap_or(&0);
        self.quest.cost().is_none_or(|cost| cost.saturating_sub(bound) <= rounds * gain + step)
    }
}
