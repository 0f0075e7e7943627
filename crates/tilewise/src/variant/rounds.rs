//! `auto` on up to 64 open cells: beams from above and a proof from below, in rounds of more and
//! more work, so that an easy puzzle is settled at once.

use super::beam;
use super::exact::Exact;
use super::grid::Grid;
use super::quest::Quest;
use super::walled::Walled;
use crate::Limit;
use crate::work::{Work, budget};

/// Each round has this many times the work of the one before.
const GROWTH: u64 = 4;

/// Of a round's work for the proof, its beam gets this share: while the work is that of the effort,
/// and where the proof is to go on to its end.
const BEAM_SHARE: f64 = 0.5;
const PROVING_BEAM_SHARE: f64 = 0.1;

/// With `is_endless` the rounds go on until the proof is done.
pub(super) fn improve(quest: &mut Quest, grid: &Grid, is_endless: bool) -> Result<(), Limit> {
    let (run, mut exact, mut walled) = (quest.run, Exact::new(grid), Walled::new(quest.variant));
    let last = budget::VARIANT_ROUND.times(run.effort.unwrap_or(1.0));
    let smaller =
        |&work: &Work| Some(work / GROWTH).filter(|&it| it >= budget::FIRST_VARIANT_ROUND);
    let mut work = std::iter::successors(Some(last), smaller).last().unwrap_or(last);
    let (is_timed, mut has_memory) = (run.time_to_spend().is_some(), true);
    loop {
        let left = || run.time_to_spend().map_or(work, |time| Work::in_time(time).min(work));
        let share =
            if is_endless && quest.best().is_some() { PROVING_BEAM_SHARE } else { BEAM_SHARE };
        match beam::search(quest, grid, beam::width_for(quest, grid, left().times(share))) {
            Err(Limit::Memory) if has_memory => {}
            outcome => outcome?,
        }
        let outcome = match walled.as_mut().filter(|_| quest.best().is_some()) {
            _ if quest.is_settled() => Ok(()),
            _ if !has_memory => Err(Limit::Memory),
            Some(walled) if is_endless && work >= budget::LONGEST_BEAM => walled.prove(quest, None),
            Some(walled) => walled.prove(quest, Some(left().max(work / GROWTH))),
            None => exact.prove(quest, left()),
        };
        match outcome {
            Err(Limit::Memory) if work * 2 <= last => has_memory = false,
            Err(Limit::Work) if is_endless || is_timed || work * 2 <= last => {}
            outcome => return outcome,
        }
        work = work * GROWTH;
    }
}
