//! Shortest solutions, with proof: IDA* on pattern tables, on all cores.
//!
//! An [`Iteration`] asks whether there is a solution of exactly its bound. What is left of it is a
//! set of subtrees, which a `round` shares among threads, a `walker` searches, and a `checkpoint`
//! saves. Between rounds the [`Prover`] may move up to stronger tables.

pub(crate) mod checkpoint;
mod chunk;
mod lanes;
mod node;
mod round;
mod slice;
#[cfg(test)]
mod tests;
mod trail;
mod walker;
mod wide;

use std::collections::BTreeSet;
use std::sync::{Arc, Weak};

use crate::board::Puzzle;
use crate::run::{Found, Run};
use crate::tables::{Cursor, Estimator, Family, MAX_CELLS, MAX_EXACT_CELLS, Tables};
use crate::{Limit, Move, Moves};
use round::Round;
use slice::{MovePath, Slice};
use walker::Walker;

/// Up to this many cells, `auto` proves its answer, and gives the alphabetically first.
pub const MOST_CELLS_ALWAYS_PROVEN: usize = 16;

/// An iteration gets more threads only after this many nodes, which repay starting them.
const SOLO_NODES: u64 = 1 << 16;

/// For each thread: about a fifth of a second.
const ROUND_NODES: u64 = 1 << 23;

/// How far a proof has to go. The default is all the way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Extent {
    /// The length of a solution that the caller has. Only shorter ones are looked for.
    pub known_length: Option<usize>,
    /// Give up, with `Limit::Work`, after about this many nodes, all on one thread.
    pub nodes: Option<u64>,
}

/// A shortest solution of a solvable puzzle of any size.
///
/// Where none is shorter than `extent.known_length`, the result has no moves, no limit, and that
/// length as its lower bound.
pub(crate) fn shortest(puzzle: &Puzzle, extent: Extent, tables: &Tables, run: &Run) -> Found {
    if puzzle.size.is_line() {
        return Found::shortest(along_the_line(puzzle));
    }
    if puzzle.size.cells() <= MAX_EXACT_CELLS {
        return Found::shortest(tables.exact(puzzle, run).solve(puzzle));
    }
    let mut prover = Prover::new(puzzle, extent.nodes, tables, run);
    let mut iteration = Iteration::new(puzzle.manhattan());
    while extent.known_length.is_none_or(|known| iteration.bound < known) {
        match prover.advance(&mut iteration) {
            Ok(None) => {}
            Ok(Some(moves)) => return Found::shortest(moves),
            Err(limit) => {
                let moves = iteration.solution.map(Moves::from_iter);
                return Found { moves, ..Found::stopped(limit, iteration.bound) };
            }
        }
    }
    Found { lower_bound: iteration.bound, ..Found::default() }
}

/// Whether a proof for `puzzle` can stand at `bound`. For bounds that come from outside.
pub(crate) fn is_possible_bound(puzzle: &Puzzle, bound: usize) -> bool {
    // With tables, a node counts its slack in a byte. No search could get that far.
    let most = if puzzle.size.cells() <= MAX_CELLS { 2 * usize::from(u8::MAX) } else { usize::MAX };
    bound.checked_sub(puzzle.manhattan()).is_some_and(|slack| slack % 2 == 0 && slack <= most)
}

/// On a solvable line, the blank only has to go home.
fn along_the_line(puzzle: &Puzzle) -> Moves {
    let forth = if puzzle.size.height() == 1 { Move::Right } else { Move::Down };
    let step = if puzzle.blank < puzzle.blank_home() { forth } else { forth.opposite() };
    std::iter::repeat_n(step, puzzle.blank.abs_diff(puzzle.blank_home())).collect()
}

/// How far a proof has come.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Iteration {
    /// Proven: no solution is shorter.
    pub bound: usize,
    /// The subtrees in which a solution of that length has yet to be ruled out.
    pub open: BTreeSet<MovePath>,
    /// The alphabetically first solution of that length so far.
    pub solution: Option<MovePath>,
    /// The nodes of this iteration so far, then of the one before, and the one before that.
    pub nodes: [u64; 3],
}

impl Iteration {
    pub fn new(bound: usize) -> Self {
        Self { bound, open: [MovePath::new()].into(), solution: None, nodes: [0; 3] }
    }

    fn absorb(&mut self, slice: Slice) {
        self.nodes[0] = self.nodes[0].saturating_add(slice.generated);
        self.open.extend(slice.open);
        self.solution = self.solution.take().into_iter().chain(slice.solution).min();
        if let Some(solution) = &self.solution {
            self.open.split_off(solution);
        }
    }

    fn raise(&mut self, bound: usize) {
        *self = Self { nodes: [0, self.nodes[0], self.nodes[1]], ..Self::new(bound) };
    }

    /// The nodes that the whole iteration is likely to take. Each is a steady multiple of the last.
    pub fn expected_nodes(&self) -> f64 {
        let [so_far, last, earlier] = self.nodes.map(|nodes| nodes as f64);
        (last * (last / earlier.max(1.0)).clamp(4.0, 12.0)).max(so_far * 1.02)
    }
}

/// Works on the iterations of one puzzle.
pub(crate) struct Prover<'a> {
    puzzle: &'a Puzzle,
    tables: &'a Tables,
    run: &'a Run<'a>,
    family: Option<Arc<Family>>,
    /// The start, as the last tier used saw it. That tier may go when a stronger one needs the room.
    start: Option<(Weak<Estimator>, Cursor)>,
    nodes_left: Option<u64>,
}

impl<'a> Prover<'a> {
    /// With `nodes`, as in [`Extent`].
    pub fn new(
        puzzle: &'a Puzzle,
        nodes: Option<u64>,
        tables: &'a Tables,
        run: &'a Run<'a>,
    ) -> Self {
        let family = tables.family(puzzle.size, puzzle.blank_home());
        family.iter().for_each(|family| family.met_a_board());
        Self { puzzle, tables, run, family, start: None, nodes_left: nodes }
    }

    /// Works for a moment, and goes on to the next iteration if this one is over. Returns a
    /// shortest solution once there is one.
    pub fn advance(&mut self, iteration: &mut Iteration) -> Result<Option<Moves>, Limit> {
        let estimate = self.work(iteration)?;
        let settled =
            iteration.open.is_empty() || self.puzzle.size.cells() > MOST_CELLS_ALWAYS_PROVEN;
        match &iteration.solution {
            Some(path) => return Ok(settled.then(|| path.iter().copied().collect())),
            // Every move changes the parity of the distance, so odd steps need no iteration.
            None if iteration.open.is_empty() => iteration.raise(estimate.max(iteration.bound + 2)),
            None => {}
        }
        let done = iteration.nodes[0] as f64 / iteration.expected_nodes().max(1.0);
        self.run.progress(iteration.bound, Some(done));
        Ok(None)
    }

    /// One round. Returns the heuristic's estimate of the start.
    pub fn work(&mut self, iteration: &mut Iteration) -> Result<usize, Limit> {
        self.run.check()?;
        let nodes_left = Some(self.nodes_left.unwrap_or(u64::MAX))
            .filter(|&left| left > 0)
            .ok_or(Limit::Work)?;
        let (walker, until_upgrade) = self.walker(nodes_left)?;
        let estimate = walker.estimate(self.puzzle);
        let before = iteration.nodes[0];
        if iteration.bound < estimate {
            iteration.open.clear();
        } else {
            let (threads, nodes) = match self.nodes_left {
                None if self.run.threads() > 1 && before < SOLO_NODES => (1, SOLO_NODES),
                None => (self.run.threads(), ROUND_NODES * self.run.threads() as u64),
                Some(_) => (1, ROUND_NODES),
            };
            let nodes = nodes.min(until_upgrade).min(nodes_left).min(self.run.nodes_left());
            Round { puzzle: self.puzzle, walker: &walker, run: self.run, threads, nodes }
                .play(iteration)?;
        }
        let spent = iteration.nodes[0] - before;
        self.family.iter().for_each(|family| family.searched(spent));
        self.nodes_left = self.nodes_left.map(|left| left.saturating_sub(spent));
        Ok(estimate)
    }

    /// The best walker for now, and the nodes after which to ask again.
    fn walker(&mut self, nodes_left: u64) -> Result<(Walker, u64), Limit> {
        let best =
            self.family.as_ref().map(|family| self.tables.best(family, nodes_left, self.run));
        let (estimator, nodes) = match best {
            None | Some(Err(Limit::Memory)) => return Ok((Walker::Wide, u64::MAX)),
            Some(best) => best?,
        };
        let tier = Arc::downgrade(&estimator);
        self.start.take_if(|(old, _)| !old.ptr_eq(&tier));
        let (_, start) = self.start.get_or_insert_with(|| (tier, estimator.start(self.puzzle)));
        Ok((Walker::Patterns(estimator, Box::new(*start)), nodes))
    }
}
