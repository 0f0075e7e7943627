//! A proof in progress, as the fields of an entry.

use std::io;

use super::LINE_MOVES;
use super::entry::Fields;
use crate::engine::ida::{Iteration, is_possible_bound};
use crate::model::board::Puzzle;
use crate::{Move, Moves};

/// All that a proof needs in order to go on, with any tables and on any number of threads.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SavedProof {
    /// Proven: no solution is shorter.
    pub bound: usize,
    /// The nodes of this iteration and of the two before it, which forecast the next.
    pub nodes: [u64; 3],
    /// The shortest solution so far.
    pub best: Option<Moves>,
    /// The subtrees in which a solution of `bound` moves has yet to be ruled out. Each is named by
    /// the moves that lead to it.
    pub open: Vec<Moves>,
}

impl SavedProof {
    pub(crate) fn new(iteration: &Iteration, best: Option<&Moves>) -> Self {
        // An earlier solution may still turn up, so this one is saved as a subtree to visit last.
        let paths = iteration.open.iter().chain(&iteration.solution);
        let open = paths.map(|path| path.iter().copied().collect()).collect();
        Self { bound: iteration.bound, nodes: iteration.nodes, best: best.cloned(), open }
    }

    pub(crate) fn iteration(&self) -> Iteration {
        let open = self.open.iter().map(|path| path.iter().collect()).collect();
        Iteration { bound: self.bound, open, solution: None, nodes: self.nodes }
    }

    /// Whether a proof for `puzzle` could have come to this state.
    pub(super) fn is_plausible(&self, puzzle: &Puzzle) -> bool {
        let mut board = puzzle.clone();
        let solves = |best: &Moves| {
            best.len() >= self.bound && best.iter().all(|it| board.slide(it)) && board.is_solved()
        };
        is_possible_bound(puzzle, self.bound) && self.best.as_ref().is_none_or(solves)
    }

    pub(super) fn write(&self, fields: &mut Fields) -> io::Result<()> {
        let [now, last, earlier] = self.nodes;
        fields.put("bound", self.bound)?;
        fields.put("nodes", format_args!("{now} {last} {earlier}"))?;
        if let Some(best) = &self.best {
            let mut letters = best.iter().map(Move::letter);
            for _ in 0..best.len().div_ceil(LINE_MOVES).max(1) {
                fields.put("best", String::from_iter(letters.by_ref().take(LINE_MOVES)))?;
            }
        }
        self.open.iter().try_for_each(|path| fields.put("open", path))
    }

    /// Takes in one field. The result is `None` if it makes no sense.
    pub(super) fn read(&mut self, name: &str, value: &str) -> Option<()> {
        let mut steps = value.chars().map(Move::from_letter);
        match name {
            "bound" => self.bound = value.parse().ok()?,
            "nodes" => self.nodes = super::numbers(value)?,
            "best" => {
                let best = self.best.get_or_insert_default();
                steps.try_for_each(|step| step.map(|step| best.push(step)))?;
            }
            "open" => self.open.push(steps.collect::<Option<_>>()?),
            _ => return None,
        }
        Some(())
    }
}
