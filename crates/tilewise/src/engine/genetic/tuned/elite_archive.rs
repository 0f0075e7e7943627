//! The elite archive: the best complete solutions so far, which are the parents of new ones.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! Its best solution never gets longer. To *splice* two solutions is to cut them at the boards that
//! they have in common, and to take the shorter of their two paths from each such board to the
//! next.

use super::environment::Environment;
use super::parameters::ARCHIVE_SIZE;
use super::splice::{splice, without_loops};
use crate::Move;
use crate::engine::genetic::Operator;

/// A new solution. It is offered to its island's copy of the archive, and later to the shared one.
pub(super) struct Child {
    moves: Vec<Move>,
    /// The parent whose place it takes. The child is no longer than that parent.
    replaces: Option<Vec<Move>>,
    /// The best solution that it was last spliced with, and the result. The shared archive mostly
    /// has the same best solution as the island's copy had, and then the result is used again.
    spliced: Option<[Vec<Move>; 2]>,
}

impl Child {
    pub fn new(mut moves: Vec<Move>, replaces: Option<Vec<Move>>, env: &Environment) -> Self {
        if env.params.settings.uses(Operator::Splicing) {
            moves = without_loops(&env.start, &moves, &env.landscape);
        }
        Self { moves, replaces, spliced: None }
    }
}

/// The solutions are in order: the shortest first, and among equals the newest.
#[derive(Clone, Default)]
pub(super) struct EliteArchive(Vec<Vec<Move>>);

impl EliteArchive {
    pub fn solutions(&self) -> &[Vec<Move>] {
        &self.0
    }

    pub fn best_length(&self) -> Option<usize> {
        self.0.first().map(Vec::len)
    }

    /// Once the archive is full, a solution with more moves than this is not admitted.
    pub fn threshold(&self) -> Option<usize> {
        self.0.get(ARCHIVE_SIZE - 1).map(Vec::len)
    }

    /// Takes in `child`, or its splice with the best solution if that is shorter than both.
    pub fn admit(&mut self, child: &mut Child, env: &Environment) {
        let Child { moves, replaces, spliced } = child;
        let mut new = &*moves;
        // Two mutants of one parent may each have shortened a different stretch.
        if let Some(best) = self.0.first().filter(|_| env.params.settings.uses(Operator::Splicing))
        {
            spliced.take_if(|[mate, _]| mate != best);
            let both = || [best.clone(), splice(&env.start, moves, best, &env.landscape)];
            let [_, both] = spliced.get_or_insert_with(both);
            if both.len() < moves.len().min(best.len()) {
                new = both;
                self.0.remove(0);
            }
        }
        self.0.retain(|other| other != new && Some(other) != replaces.as_ref());
        self.0.insert(self.0.partition_point(|other| other.len() < new.len()), new.clone());
        self.0.truncate(ARCHIVE_SIZE);
    }
}
