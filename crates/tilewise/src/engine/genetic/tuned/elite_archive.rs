//! The stock: the best complete solutions, which are the parents of new ones.

use super::island::Environment;
use super::splice::{cut_loops, splice};
use crate::Move;
use crate::engine::genetic::Operator;

/// How many solutions are kept.
pub(super) const ARCHIVE_SIZE: usize = 8;

/// The shortest first, and among equals the newest.
#[derive(Clone, Default)]
pub(super) struct EliteArchive(Vec<Vec<Move>>);

impl EliteArchive {
    pub fn solutions(&self) -> &[Vec<Move>] {
        &self.0
    }

    pub fn best_length(&self) -> Option<usize> {
        self.0.first().map(Vec::len)
    }

    /// The most moves that a solution may have to get in, once it is full.
    pub fn threshold(&self) -> Option<usize> {
        self.0.get(ARCHIVE_SIZE - 1).map(Vec::len)
    }

    /// Takes in a `child`, which is no longer than the parent that it `replaces`.
    pub fn admit(
        &mut self,
        child: &[Move],
        replaces: Option<&Vec<Move>>,
        environment: &Environment,
    ) {
        let (Environment { start, landscape, parameters, .. }, mut child) =
            (environment, child.to_vec());
        if parameters.settings.uses(Operator::Splicing) {
            child = cut_loops(start, &child, landscape);
            // Two mutants of one parent may each have shortened another stretch.
            if let Some(best) = self.0.first() {
                let both = splice(start, &child, best, landscape);
                if both.len() < child.len().min(best.len()) {
                    child = both;
                    self.0.remove(0);
                }
            }
        }
        self.0.retain(|other| *other != child && Some(other) != replaces);
        self.0.insert(self.0.partition_point(|other| other.len() < child.len()), child);
        self.0.truncate(ARCHIVE_SIZE);
    }
}
