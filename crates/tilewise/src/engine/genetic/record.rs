//! What happened in some generations of the classic preset, decision by decision.
//!
//! An individual is named by its index in its generation. A bit is named by its index in the
//! genome, so gene `n` is the bits `2 * n` and `2 * n + 1`.

use std::ops::Range;

use crate::{Generation, Limit, Move};

/// What [`Solver::record_generations`](crate::Solver::record_generations) gives.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct RunRecord {
    /// The seed that was given, or else the one that was drawn.
    pub seed: u64,
    /// The generations that were asked for, as far as the run came.
    pub generations: Vec<GenerationRecord>,
    /// What cut the record short, unless a solution did. [`Limit::Work`] is the run's own budget.
    pub limit: Option<Limit>,
}

/// One generation, and how the next was bred from it.
///
/// If the run ended here, by a solution or a limit, there are neither `elite` nor `pairs`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct GenerationRecord {
    /// Its row of the run's history.
    pub statistics: Generation,
    /// The population, by index.
    pub individuals: Vec<IndividualRecord>,
    /// The fittest, best first. Their copies are the first individuals of the next generation.
    pub elite: Vec<usize>,
    /// The parents of all the others, in the order in which they were drawn.
    pub pairs: Vec<PairRecord>,
}

/// A genome, and the walk that it makes from the start.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IndividualRecord {
    /// Two bits for each gene: 00 right, 01 left, 10 down, 11 up.
    pub genome: Vec<bool>,
    /// The move that each gene names, and what became of it.
    pub genes: Vec<Gene>,
    /// The fitness of the best board that a move led to, or of the start if no move was made.
    pub fitness: f64,
    /// That board first stands after this many genes, the skipped ones included.
    pub best_after: usize,
    /// Whether that board is the goal. The first such individual gives the run's answer.
    pub solves: bool,
}

/// The move of the blank that a gene names.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gene {
    /// The move was made.
    Made(Move),
    /// It was skipped, because it leads off the board.
    OffBoard(Move),
    /// The walk had already ended at the goal.
    AfterGoal(Move),
}

/// Two parents and their children.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PairRecord {
    /// Two different individuals.
    pub parents: [ParentRecord; 2],
    /// The bits that the children swapped, if they were crossed.
    pub swapped: Option<Range<usize>>,
    /// Each starts as a copy of the parent in the same place, and is crossed and then mutated.
    pub children: [ChildRecord; 2],
}

/// The outcome of one selection.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParentRecord {
    /// The individual that won.
    pub index: usize,
    /// How it won.
    pub draw: ParentDraw,
}

/// How a parent was drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum ParentDraw {
    /// By roulette. [`GenerationRecord::wheel`] gives all the shares.
    Wheel {
        /// The winner's share after this win.
        share_left: f64,
    },
    /// By a tournament, which the fittest entrant wins, or the first among equals.
    Tournament {
        /// In the order drawn. An individual can be drawn more than once.
        entrants: Vec<usize>,
    },
}

/// What became of a child after the crossover.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ChildRecord {
    /// How many runs of bits its mutation flipped, or 0 if it was not mutated. A run may be empty.
    pub runs: u64,
    /// The bits that ended up flipped, in order. Where two runs overlap, they undo each other.
    pub flipped: Vec<usize>,
    /// Its index in the next generation. The last child has none if that is full without it.
    pub index: Option<usize>,
}

impl GenerationRecord {
    /// Each individual's share of the wheel when `parent` 0 or 1 of this `pair` was drawn. There is
    /// none after a tournament, or for a parent that does not exist.
    ///
    /// A share starts as the individual's fitness. The first parent has none while its mate is
    /// drawn. Chances are in proportion to the shares; if all are 0, those who may be drawn have
    /// equal chances.
    pub fn wheel(&self, pair: usize, parent: usize) -> Option<Vec<f64>> {
        let parents = &self.pairs.get(pair)?.parents;
        let ParentDraw::Wheel { .. } = parents.get(parent)?.draw else { return None };
        let mut shares = Vec::from_iter(self.individuals.iter().map(|it| it.fitness));
        for earlier in self.pairs[..pair].iter().flat_map(|pair| &pair.parents) {
            let ParentDraw::Wheel { share_left } = earlier.draw else { return None };
            *shares.get_mut(earlier.index)? = share_left;
        }
        if parent == 1 {
            *shares.get_mut(parents[0].index)? = 0.0;
        }
        Some(shares)
    }
}

#[cfg(test)]
mod tests;
