//! A long proof: IDA* from below, beam search from above, and a checkpoint.
//!
//! The iteration that finds a shortest solution is by far the largest. If beam search has found
//! one already, the proof ends before that iteration starts. So each iteration is preceded by a
//! beam search that takes a small share of its expected time.

use std::path::Path;
use std::time::{Duration, Instant};

use crate::board::Puzzle;
use crate::proof::checkpoint::{Checkpoint, Progress};
use crate::proof::{ALWAYS_PROVEN, Iteration, Prover};
use crate::run::{Found, Run};
use crate::tables::{NODES_A_SECOND, Tables};
use crate::{Error, Event, Limit, Moves, large};

const SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// In seconds of one core: the least and the most that one beam search gets.
const FIRST_BEAM: f64 = 0.01;
const LONGEST_BEAM: f64 = 40.0;

/// The share of an iteration's expected time, at the nominal rate, that the beam search before it
/// gets. Strong tables are slower than that rate, which makes it about a tenth.
const BEAM_SHARE: f64 = 0.25;

pub(super) fn solve(
    puzzle: &Puzzle,
    file: Option<&Path>,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Error> {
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
            run.observer.event(&Event::Note(&error.to_string()));
        }
    };

    let mut prover = Prover::new(puzzle, None, tables, run);
    let (mut saved, mut widest) = (Instant::now(), 0.0);
    let beam_seconds = |iteration: &Iteration| {
        (BEAM_SHARE * iteration.expected_nodes() / NODES_A_SECOND).clamp(FIRST_BEAM, LONGEST_BEAM)
    };
    if let Some(best) = &progress.best {
        widest = beam_seconds(&progress.iteration);
        run.observer.event(&Event::Improved { length: best.len() });
    }
    let mut limit: Option<Limit> = None;
    while limit.is_none()
        && progress.best.as_ref().is_none_or(|best| best.len() > progress.iteration.bound)
    {
        let seconds = beam_seconds(&progress.iteration);
        let moves = if seconds > 2.0 * widest && puzzle.size.cells() > ALWAYS_PROVEN {
            widest = seconds;
            keep(&progress);
            large::short_solution(puzzle, seconds, tables, run).moves
        } else {
            prover.advance(&mut progress.iteration).unwrap_or_else(|reached| {
                limit = Some(reached);
                None
            })
        };
        improve(&mut progress.best, moves, run);
        if saved.elapsed() >= SAVE_INTERVAL {
            keep(&progress);
            saved = Instant::now();
        }
    }
    keep(&progress);
    improve(&mut progress.best, progress.iteration.solution.take().map(Moves::from_iter), run);
    Ok(Found { moves: progress.best, lower_bound: progress.iteration.bound, limit, detail: None })
}

fn improve(best: &mut Option<Moves>, found: Option<Moves>, run: &Run) {
    if let Some(moves) =
        found.filter(|moves| best.as_ref().is_none_or(|best| moves.len() < best.len()))
    {
        run.observer.event(&Event::Improved { length: moves.len() });
        *best = Some(moves);
    }
}
