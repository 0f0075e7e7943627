//! The schedule of a long proof: IDA* raises the lower bound, and beam searches lower the upper one.
//!
//! The iteration that finds a shortest solution is by far the largest. If beam search has found
//! one already, the proof ends before that iteration starts. So each iteration is preceded by a
//! beam search that takes a small share of its expected time.

use super::short_solution;
use crate::engine::ida::{Iteration, MOST_CELLS_ALWAYS_PROVEN, Prover, SAVE_INTERVAL};
use crate::heuristic::walking_distance;
use crate::model::board::Puzzle;
use crate::pdb::Tables;
use crate::portfolio::ProofStore;
use crate::runtime::work::{Work, budget, price};
use crate::runtime::{Found, Incumbent, Run, Stopwatch};
use crate::{Failure, Moves};

/// The beam search before a short iteration gets this share of its expected work. The nodes of strong
/// tables take longer than their price, which makes it about a twelfth of the time.
const BEAM_SHARE: f64 = 0.15;

/// From about this many nodes, move masks make an iteration cheaper. And the wider a beam is, the
/// less often a still wider one finds anything shorter. So from there the beam's work grows only by
/// this power of the iteration's nodes.
const LONG_ITERATION: f64 = 3e8;
const BEAM_GROWTH: f64 = 0.55;

/// The work for the beam search before this iteration.
fn beam_work(iteration: &Iteration) -> Work {
    let nodes = iteration.expected_nodes();
    let nodes = nodes.min(LONG_ITERATION * (nodes / LONG_ITERATION).powf(BEAM_GROWTH));
    price::PROOF_NODE.times(BEAM_SHARE * nodes).max(budget::FIRST_BEAM)
}

/// Goes on until a solution is proven shortest, or a limit is reached. With a `store` it resumes the
/// proof that is there, and saves its own progress.
pub(super) fn prove(
    puzzle: &Puzzle,
    store: Option<&dyn ProofStore>,
    tables: &Tables,
    run: &Run,
) -> Result<Found, Failure> {
    let resumed = store.map(|store| store.load(puzzle)).transpose()?.flatten();
    let (mut iteration, best) = resumed.unwrap_or((Iteration::new(puzzle.manhattan()), None));
    let save = |iteration: &Iteration, best: Option<&Moves>| {
        store.inspect(|store| store.save(iteration, best, run.observer));
    };
    let mut prover = Prover::new(puzzle, None, tables, run);
    let mut widest = if best.is_some() { beam_work(&iteration) } else { Work::NONE };
    let mut incumbent = Incumbent::new(puzzle, iteration.bound as u64, run);
    let has_beams = puzzle.size.cells() > MOST_CELLS_ALWAYS_PROVEN;
    if has_beams {
        // The iterations below this bound are searched all the same, since they pace the beams.
        let bound = walking_distance::lower_bound(puzzle, budget::WALKING_DISTANCE, run) as u64;
        incumbent.raise(bound);
        run.progress(bound, None);
    }
    best.into_iter().for_each(|moves| incumbent.offer(moves));
    let (mut saved, mut outcome) = (Stopwatch::start(), Ok(()));
    while outcome.is_ok() && !incumbent.is_settled() {
        let work = beam_work(&iteration);
        // An iteration that is under way may hold a filter, which leaves no memory for a beam.
        let is_fresh = iteration.nodes[0] == 0 || incumbent.best().is_none();
        let may_use_beam = is_fresh && has_beams;
        // A beam, and the pattern databases for a new iteration, can take far longer than the interval.
        if may_use_beam || saved.elapsed() >= SAVE_INTERVAL {
            save(&iteration, incumbent.best());
            saved = Stopwatch::start();
        }
        let moves = if may_use_beam && work > widest * 2 {
            widest = work;
            Ok(short_solution(puzzle, work, tables, run).moves)
        } else {
            prover.advance(&mut iteration)
        };
        outcome = moves.map(|moves| moves.into_iter().for_each(|moves| incumbent.offer(moves)));
        incumbent.raise(iteration.bound as u64);
    }
    if outcome.is_err() {
        save(&iteration, incumbent.best());
    }
    // A limit may have come after a shortest solution was found, but before it was known to be the
    // first in the order of moves. So the limit is reported even where the puzzle is settled.
    iteration.solution.into_iter().for_each(|path| incumbent.offer(Moves::from_iter(path)));
    Ok(Found { limit: outcome.err(), ..incumbent.conclude(outcome) })
}
