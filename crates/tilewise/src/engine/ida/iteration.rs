//! The state of one iteration of IDA* (Korf, 1985): its bound, and the subtrees that are left to
//! search. It does not depend on the heuristic, so it can be saved, resumed with other tables, or
//! shared among machines.
//!
//! A subtree is named by the path to its root. Paths are ordered *alphabetically*, by the letters
//! of their moves. *Tables* are pattern databases.

use std::collections::BTreeSet;

use super::slice::{MovePath, Slice};

/// The search for a solution of exactly `bound` moves.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Iteration {
    /// Earlier iterations have proven that no solution is shorter than this.
    pub bound: usize,
    /// The subtrees in which such a solution has yet to be ruled out.
    pub open: BTreeSet<MovePath>,
    /// The alphabetically first solution so far.
    pub solution: Option<MovePath>,
    /// The nodes of this iteration so far, then of the one before, and the one before that.
    pub nodes: [u64; 3],
}

impl Iteration {
    pub fn new(bound: usize) -> Self {
        Self { bound, open: [MovePath::new()].into(), solution: None, nodes: [0; 3] }
    }

    pub(super) fn absorb(&mut self, slice: Slice) {
        self.nodes[0] = self.nodes[0].saturating_add(slice.generated);
        self.open.extend(slice.open);
        self.solution = self.solution.take().into_iter().chain(slice.solution).min();
        if let Some(solution) = &self.solution {
            self.open.split_off(solution);
        }
    }

    pub(super) fn raise(&mut self, bound: usize) {
        *self = Self { nodes: [0, self.nodes[0], self.nodes[1]], ..Self::new(bound) };
    }

    /// The nodes that the whole iteration is likely to take, if it grows by the same factor as the
    /// last one did.
    pub fn expected_nodes(&self) -> f64 {
        let [_, last, earlier] = self.nodes.map(|nodes| nodes as f64);
        last * (last / earlier.max(1.0)).clamp(4.0, 12.0)
    }
}
