//! Searches one subtree of an IDA* iteration until it is told to pause, with whichever heuristic
//! the board has. It returns the subtree's alphabetically first solution, or smaller subtrees that
//! cover what it has not searched.
//!
//! Solutions are ordered by the letters of their moves.

use super::linear_conflict::LinearConflictSearch;
use super::root::{Root, SearchRole};
use super::side::SearchSide;
use super::slice::{MovePath, Slice};
use super::{chunk, mask_search};
use crate::Move;
use crate::runtime::arch::InstructionSet;

#[derive(Clone, Copy)]
pub(super) enum SubtreeSearch<'a> {
    Patterns(&'a SearchSide, SearchRole<'a>),
    /// This serves boards that have no pattern databases.
    LinearConflicts(&'a LinearConflictSearch<'a>),
}

impl SubtreeSearch<'_> {
    pub fn estimate(self) -> usize {
        match self {
            Self::Patterns(side, _) => side.estimate(),
            Self::LinearConflicts(search) => search.estimate as usize,
        }
    }

    /// Looks for a solution of `bound` moves that begins with `path`, until `pause`, which is given
    /// the nodes so far, says to stop. No solution is shorter than `bound`.
    pub fn search(
        self,
        path: &[Move],
        bound: usize,
        vectors: Option<InstructionSet>,
        pause: &dyn Fn(u64) -> bool,
    ) -> Slice {
        let (side, role) = match self {
            Self::Patterns(side, role) => (side, role),
            Self::LinearConflicts(search) => return search.search(path, bound, pause),
        };
        let below = |path: &[Move], pause: &dyn Fn(u64) -> bool| {
            let Some(end) = side.reach(path, bound) else { return Slice::default() };
            let mut slice = match (bound - path.len(), role) {
                (0, SearchRole::Storing(..)) => Slice::default(),
                (0, _) => Slice { solution: Some(MovePath::new()), ..Slice::default() },
                _ => {
                    let root = Root { side, role, ends: &[end], bound };
                    match side.masks.as_ref().zip(vectors).filter(|_| mask_search::IS_COMPILED) {
                        Some((masks, vectors)) => mask_search::search(&root, masks, vectors, pause),
                        None => chunk::search(&root, vectors, pause),
                    }
                }
            };
            for tail in slice.open.iter_mut().chain(&mut slice.solution) {
                *tail = [path, tail].concat();
            }
            slice
        };
        let mut slice = below(path, pause);
        while let Some(beginning) = slice.solution.take_if(|solution| solution.len() < bound) {
            let rest = below(&beginning, &|_| false);
            slice.solution = rest.solution;
            slice.generated += rest.generated;
            slice.expanded += rest.expanded;
        }
        slice
    }
}
