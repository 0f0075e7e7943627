//! A long proof: IDA* from below, beam search from above, and a checkpoint.
//!
//! The iteration that finds a shortest solution is by far the largest. If beam search has found
//! one already, the proof ends before that iteration starts. So each iteration is preceded by a
//! beam search that takes a small share of its expected time.

use crate::api::SavedProof;
use crate::api::checkpoint::Slot;
use crate::engine::ida::{Iteration, MOST_CELLS_ALWAYS_PROVEN, Prover, SAVE_INTERVAL};
use crate::model::board::Puzzle;
use crate::pdb::Tables;
use crate::portfolio::large;
use crate::runtime::work::{Work, budget, price};
use crate::runtime::{Found, Run, Stopwatch};
use crate::{Failure, Limit, Moves};

/// The share of an iteration's expected work that the beam search before it gets. The nodes of
/// strong tables take longer than their price, which makes it about a twelfth of the time.
const BEAM_SHARE: f64 = 0.15;

pub(super) fn solve(
    puzzle: &Puzzle,
    slot: Option<Slot>,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let resumed = slot.map(|(checkpoint, index)| checkpoint.proof_of(index, puzzle));
    let (mut iteration, mut best) = match resumed.transpose()?.flatten() {
        Some(saved) => (saved.iteration(), saved.best),
        None => (Iteration::new(puzzle.manhattan()), None),
    };
    let save = |iteration: &Iteration, best: &Option<Moves>| {
        if let Some((checkpoint, index)) = slot {
            checkpoint.save_proof(index, &SavedProof::new(iteration, best.as_ref()), run.observer);
        }
    };

    let mut prover = Prover::new(puzzle, None, tables, run);
    let (mut saved, mut widest) = (Stopwatch::start(), Work::NONE);
    let beam_work = |iteration: &Iteration| {
        let work = price::PROOF_NODE.times(BEAM_SHARE * iteration.expected_nodes());
        work.clamp(budget::FIRST_BEAM, budget::LONGEST_BEAM)
    };
    if let Some(best) = &best {
        widest = beam_work(&iteration);
        run.improved(best.len());
    }
    let mut limit: Option<Limit> = None;
    while limit.is_none() && best.as_ref().is_none_or(|best| best.len() > iteration.bound) {
        let work = beam_work(&iteration);
        // Under way, an iteration may hold a filter, and the beam would not have its memory.
        let is_fresh = iteration.nodes[0] == 0 || best.is_none();
        let may_use_beam = is_fresh && puzzle.size.cells() > MOST_CELLS_ALWAYS_PROVEN;
        // A beam, and the tables for a new iteration, can take far longer than the interval.
        if may_use_beam || saved.elapsed() >= SAVE_INTERVAL {
            save(&iteration, &best);
            saved = Stopwatch::start();
        }
        let moves = if may_use_beam && work > widest * 2 {
            widest = work;
            large::short_solution(puzzle, work, tables, run).moves
        } else {
            prover.advance(&mut iteration).unwrap_or_else(|reached| {
                limit = Some(reached);
                None
            })
        };
        improve(&mut best, moves, run);
    }
    if limit.is_some() {
        save(&iteration, &best);
    }
    improve(&mut best, iteration.solution.take().map(Moves::from_iter), run);
    Ok(Found { moves: best, lower_bound: iteration.bound as u64, limit, detail: None })
}

fn improve(best: &mut Option<Moves>, found: Option<Moves>, run: &Run) {
    if let Some(moves) =
        found.filter(|moves| best.as_ref().is_none_or(|best| moves.len() < best.len()))
    {
        run.improved(moves.len());
        *best = Some(moves);
    }
}
