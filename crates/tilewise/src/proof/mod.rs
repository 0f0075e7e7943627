//! Shortest solutions, with proof.

use crate::board::Puzzle;
use crate::run::{Found, Run};
use crate::tables::Tables;
use crate::{Limit, Move, Moves};

/// How far a proof has to go. The default is all the way.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    /// The length of a solution that the caller has. Only shorter ones are looked for.
    pub known_length: Option<usize>,
    /// Give up, with `Limit::Work`, after about this many nodes.
    pub nodes: Option<u64>,
}

/// A shortest solution of a solvable puzzle of any size.
///
/// Where none is shorter than `effort.known_length`, the result has no moves, no limit, and that
/// length as its lower bound.
pub(crate) fn shortest(puzzle: &Puzzle, effort: Effort, _tables: &Tables, run: &Run) -> Found {
    fn go(
        p: &mut Puzzle,
        h: usize,
        left: usize,
        path: &mut Vec<Move>,
        nodes: &mut u64,
        run: &Run,
    ) -> Result<bool, Limit> {
        if h == 0 {
            return Ok(true);
        }
        for step in Move::ALL {
            let from = p.blank;
            if path.last() == Some(&step.opposite()) || !p.slide(step) {
                continue;
            }
            *nodes = nodes.checked_sub(1).ok_or(Limit::Work)?;
            if nodes.is_multiple_of(1 << 16) {
                run.check()?;
            }
            let home = p.homes[from] as usize;
            let h = h + p.size.distance(from, home) - p.size.distance(p.blank, home);
            path.push(step);
            if h < left && go(p, h, left - 1, path, nodes, run)? {
                return Ok(true);
            }
            path.pop();
            p.slide(step.opposite());
        }
        Ok(false)
    }
    let (mut bound, mut nodes) = (puzzle.manhattan(), effort.nodes.unwrap_or(u64::MAX));
    while effort.known_length.is_none_or(|known| bound < known) {
        let mut path = Vec::new();
        match go(&mut puzzle.clone(), puzzle.manhattan(), bound, &mut path, &mut nodes, run) {
            Ok(true) => return Found::shortest(Moves::from_iter(path)),
            Ok(false) => bound += 2,
            Err(limit) => return Found::stopped(limit, bound),
        }
    }
    Found { lower_bound: bound, ..Found::default() }
}
