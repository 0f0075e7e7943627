//! Searches one subtree for a while, with whichever heuristic the board has.

use std::sync::Arc;

use super::slice::{MovePath, Slice};
use super::{chunk, wide};
use crate::Move;
use crate::arch::InstructionSet;
use crate::board::Puzzle;
use crate::tables::{Cursor, Estimator};

pub(super) enum Walker {
    Patterns(Arc<Estimator>, Box<Cursor>),
    /// For boards that have no tables.
    Wide,
}

impl Walker {
    pub fn estimate(&self, puzzle: &Puzzle) -> usize {
        match self {
            Self::Patterns(_, start) => start.estimate(),
            Self::Wide => wide::estimate(puzzle),
        }
    }

    /// Looks for a solution of `bound` moves that begins with `path`, until `pause`, which is given
    /// the nodes so far, says to stop. No solution is shorter than `bound`.
    pub fn search(
        &self,
        puzzle: &Puzzle,
        path: &[Move],
        bound: usize,
        vectors: Option<InstructionSet>,
        pause: &dyn Fn(u64) -> bool,
    ) -> Slice {
        let Self::Patterns(estimator, start) = self else {
            return wide::search(puzzle, path, bound, pause);
        };
        let below = |path: &[Move], pause: &dyn Fn(u64) -> bool| {
            let (mut cursor, mut state) = (**start, estimator.automaton.start(puzzle.blank));
            for &step in path {
                state = estimator.automaton.after(state, step)?;
                cursor = estimator.step(&cursor, step);
            }
            let left = bound.checked_sub(path.len()).filter(|&left| left >= cursor.estimate())?;
            let mut slice = match left {
                0 => Slice { solution: Some(MovePath::new()), ..Slice::default() },
                _ => chunk::search(
                    &chunk::Root { estimator, cursor: &cursor, state, left },
                    vectors,
                    pause,
                ),
            };
            for tail in slice.open.iter_mut().chain(&mut slice.solution) {
                *tail = [path, tail].concat();
            }
            Some(slice)
        };
        let mut slice = below(path, pause).unwrap_or_default();
        while let Some(beginning) = slice.solution.take_if(|solution| solution.len() < bound) {
            let rest = below(&beginning, &|_| false).unwrap_or_default();
            slice.solution = rest.solution;
            slice.generated += rest.generated;
            slice.expanded += rest.expanded;
        }
        slice
    }
}
