//! A long proof: IDA* from below, beam search from above, and a checkpoint.
//!
//! The iteration that finds a shortest solution is by far the largest. If beam search has found
//! one already, the proof ends before that iteration starts. So each iteration is preceded by a
//! beam search that takes a small share of its expected time.

use std::path::Path;
use std::time::Duration;

use crate::board::Puzzle;
use crate::proof::checkpoint::{Checkpoint, Progress};
use crate::proof::{Iteration, MOST_CELLS_ALWAYS_PROVEN, Prover};
use crate::run::{Found, Run, Stopwatch};
use crate::tables::Tables;
use crate::work::{Work, budget, price};
use crate::{Failure, Limit, Moves, large};

const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// The share of an iteration's expected work that the beam search before it gets. The nodes of
/// strong tables take longer than their price, which makes it about a twelfth of the time.
const BEAM_SHARE: f64 = 0.15;

pub(super) fn solve(
    puzzle: &Puzzle,
    file: Option<&Path>,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let checkpoint = file.map(|file| Checkpoint { file, puzzle });
    let resumed = checkpoint.as_ref().map(Checkpoint::load).transpose()?.flatten();
    let mut progress = resumed
        .unwrap_or_else(|| Progress { iteration: Iteration::new(puzzle.manhattan()), best: None });
    let save = |progress: &Progress| {
        checkpoint.as_ref().map_or(Ok(()), |checkpoint| checkpoint.save(progress))
    };
    // A file that cannot be written is an error now, while nothing is lost. Later it is a note.
    save(&progress)?;
    let keep = |progress: &Progress| {
        if let Err(error) = save(progress) {
            run.note(&error.to_string());
        }
    };

    let mut prover = Prover::new(puzzle, None, tables, run);
    let (mut saved, mut widest) = (Stopwatch::start(), Work::NONE);
    let beam_work = |iteration: &Iteration| {
        let work = price::PROOF_NODE.times(BEAM_SHARE * iteration.expected_nodes());
        work.clamp(budget::GLANCE, budget::LONGEST_BEAM)
    };
    if let Some(best) = &progress.best {
        widest = beam_work(&progress.iteration);
        run.improved(best.len());
    }
    let mut limit: Option<Limit> = None;
    while limit.is_none()
        && progress.best.as_ref().is_none_or(|best| best.len() > progress.iteration.bound)
    {
        let work = beam_work(&progress.iteration);
        // Under way, an iteration may hold a filter, and the beam would not have its memory.
        let is_fresh = progress.iteration.nodes[0] == 0 || progress.best.is_none();
        let moves =
            if is_fresh && work > widest * 2 && puzzle.size.cells() > MOST_CELLS_ALWAYS_PROVEN {
                widest = work;
                keep(&progress);
                large::short_solution(puzzle, work, tables, run).moves
            } else {
                prover.advance(&mut progress.iteration).unwrap_or_else(|reached| {
                    limit = Some(reached);
                    None
                })
            };
        improve(&mut progress.best, moves, run);
        if saved.elapsed() >= SAVE_INTERVAL {
            keep(&progress);
            saved = Stopwatch::start();
        }
    }
    keep(&progress);
    improve(&mut progress.best, progress.iteration.solution.take().map(Moves::from_iter), run);
    Ok(Found {
        moves: progress.best,
        lower_bound: progress.iteration.bound as u64,
        limit,
        detail: None,
    })
}

fn improve(best: &mut Option<Moves>, found: Option<Moves>, run: &Run) {
    if let Some(moves) =
        found.filter(|moves| best.as_ref().is_none_or(|best| moves.len() < best.len()))
    {
        run.improved(moves.len());
        *best = Some(moves);
    }
}
