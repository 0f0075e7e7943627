//! A genome, together with the board that it leads to.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! A genome is a sequence of moves, each of which is a *gene*. The *landscape* is the inadmissible
//! evaluation function: a weighted sum of distances and linear conflicts.

use super::landscape::{Landscape, MOVE};
use crate::Move;
use crate::model::board::Puzzle;

/// Keeping the board means that a child is evaluated only from where it differs from its parent.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Individual {
    /// The moves from the start, all of which are legal.
    pub genome: Vec<Move>,
    /// The board that they lead to, as in a [`Puzzle`].
    pub homes: Vec<u32>,
    pub blank: usize,
    /// The estimate of the cost that is left, in the units of [`MOVE`].
    pub score: i64,
    pub manhattan: usize,
    /// A Zobrist-style hash of the board, which is updated with each move.
    pub hash: u64,
}

impl Individual {
    /// The individual without genes.
    pub fn founder(puzzle: &Puzzle, landscape: &Landscape) -> Self {
        let hashes = puzzle.tiles().map(|(cell, home)| landscape.hash(cell, home));
        Self {
            genome: Vec::new(),
            homes: puzzle.homes.clone(),
            blank: puzzle.blank,
            score: landscape.score(puzzle),
            manhattan: puzzle.manhattan(),
            hash: hashes.fold(0, u64::wrapping_add),
        }
    }

    /// The moves made, and an estimate of those to come. The lower, the fitter.
    #[inline]
    pub fn cost(&self) -> i64 {
        i64::from(MOVE) * self.genome.len() as i64 + self.score
    }

    /// No solution that starts with this genome is shorter.
    #[inline]
    pub fn lower_bound(&self) -> usize {
        self.genome.len() + self.manhattan
    }

    /// The work of copying it, in the units of a `WorkMeter`.
    #[inline]
    pub fn copying_work(&self) -> usize {
        32 + self.homes.len() / 4 + self.genome.len() / 16
    }

    /// Becomes a copy of `other`, in the memory that it already has.
    #[inline]
    pub fn copy(&mut self, other: &Self) {
        self.genome.clone_from(&other.genome);
        self.homes.clone_from(&other.homes);
        (self.blank, self.score) = (other.blank, other.score);
        (self.manhattan, self.hash) = (other.manhattan, other.hash);
    }

    /// Adds legal moves, after which the cost is known to be `cost`.
    #[inline]
    pub fn extend(&mut self, moves: impl Iterator<Item = Move>, cost: i64, landscape: &Landscape) {
        for step in moves {
            self.slide(step, landscape);
            self.genome.push(step);
        }
        self.score += cost - self.cost();
    }

    /// Changes the board, and leaves the genome and the score to the caller.
    #[inline(always)]
    pub fn slide(&mut self, step: Move, landscape: &Landscape) {
        let (from, to) = (landscape.after(self.blank, step), self.blank);
        let home = self.homes[from] as usize;
        let distance = |(columns, rows)| columns + rows;
        self.manhattan += distance(landscape.gaps(to, home));
        self.manhattan -= distance(landscape.gaps(from, home));
        let change = landscape.hash(to, home).wrapping_sub(landscape.hash(from, home));
        self.hash = self.hash.wrapping_add(change);
        self.homes.swap(from, to);
        self.blank = from;
    }

    /// The hash that the board would have after legal `moves`. The board is put back.
    #[inline]
    pub fn hash_after<M>(&mut self, moves: M, landscape: &Landscape) -> u64
    where
        M: DoubleEndedIterator<Item = Move> + Clone,
    {
        let (mut hash, mut blank) = (self.hash, self.blank);
        for step in moves.clone() {
            let from = landscape.after(blank, step);
            let home = self.homes[from] as usize;
            hash = hash.wrapping_add(landscape.hash(blank, home));
            hash = hash.wrapping_sub(landscape.hash(from, home));
            self.homes.swap(from, blank);
            blank = from;
        }
        self.take_back(moves, blank, landscape);
        hash
    }

    /// Puts `homes` back after a trial of `moves` that left the blank on `blank`.
    #[inline]
    pub fn take_back<M>(&mut self, moves: M, mut blank: usize, landscape: &Landscape)
    where
        M: DoubleEndedIterator<Item = Move>,
    {
        for step in moves.rev() {
            let before = landscape.after(blank, step.opposite());
            self.homes.swap(before, blank);
            blank = before;
        }
    }
}

#[cfg(test)]
pub(super) mod tests {
    use super::*;

    impl Individual {
        /// Adds a legal move.
        pub fn push(&mut self, step: Move, landscape: &Landscape) {
            self.score += i64::from(landscape.change(&self.homes, self.blank, step));
            self.slide(step, landscape);
            self.genome.push(step);
        }
    }
    use crate::engine::genetic::Fitness;
    use crate::{Goal, Scrambler, Size};

    pub fn landscape(width: usize, height: usize) -> Landscape {
        Landscape::new(Size::new(width, height).unwrap(), Fitness::Conflicts)
    }

    pub fn moves(letters: &str) -> Vec<Move> {
        letters.chars().map(|letter| Move::from_letter(letter).unwrap()).collect()
    }

    /// The individual that makes these moves from the standard goal, scored from scratch.
    pub fn walked(letters: &str, landscape: &Landscape) -> Individual {
        let goal = Goal::Standard.board(landscape.size).unwrap();
        let (mut puzzle, genome) = (Puzzle::new(&goal, &goal), moves(letters));
        assert!(genome.iter().all(|&step| puzzle.slide(step)));
        Individual { genome, ..Individual::founder(&puzzle, landscape) }
    }

    /// Random boards of many shapes, and boards near the goal, in every kind of landscape.
    pub fn for_many_boards(mut test: impl FnMut(Puzzle, &Landscape)) {
        for (width, height) in
            [(2, 1), (1, 7), (2, 2), (3, 3), (4, 4), (3, 7), (16, 2), (2, 16), (16, 16)]
        {
            let size = Size::new(width, height).unwrap();
            let goal = Goal::Snail.board(size).unwrap();
            let boards = Scrambler::new(size, &Goal::Snail, Some(3)).unwrap();
            for (number, board) in boards.take(12).enumerate() {
                let mut puzzle = Puzzle::new(if number < 8 { &board } else { &goal }, &goal);
                Move::ALL[..number % 3].iter().for_each(|&step| _ = puzzle.slide(step));
                let fitness = if number % 4 == 3 { Fitness::Manhattan } else { Fitness::Conflicts };
                let mut landscape = Landscape::new(size, fitness);
                if number % 2 == 0 {
                    landscape
                        .tilt(number % size.cells(), (number % 4 == 0).then_some(size.cells() - 1));
                }
                test(puzzle, &landscape);
            }
        }
    }

    #[test]
    fn the_score_counts_long_distances_extra_and_conflicts() {
        let size = Size::new(5, 2).unwrap();
        let puzzle = Puzzle { size, homes: vec![4, 1, 2, 3, 0, 5, 6, 7, 8, 9], blank: 9 };
        // Two tiles are 4 steps from home. Each conflicts with the other and with three between.
        let score =
            |fitness| Individual::founder(&puzzle, &Landscape::new(size, fitness)).score as f64;
        let moves = 2.0 * 4f64.powf(1.5) + 7.0 * 2.75;
        assert_eq!(score(Fitness::Conflicts), f64::from(MOVE) * moves * 9.0 / 8.0);
        assert_eq!(score(Fitness::Manhattan), f64::from(MOVE) * 8.0 * 1.5 * 9.0 / 8.0);
    }

    #[test]
    fn the_largest_board_has_a_conflict_for_each_pair_in_a_reversed_row() {
        let landscape = landscape(1000, 1000);
        let mut homes: Vec<u32> = (0..1_000_000).collect();
        homes[..1000].reverse();
        let puzzle = Puzzle { size: landscape.size, homes, blank: 999_999 };
        let distances =
            (0..1000).map(|column: usize| landscape.distance[column.abs_diff(999 - column)]);
        let unweighted = distances.map(i64::from).sum::<i64>() + 22 * (1000 * 999 / 2);
        assert_eq!(landscape.score(&puzzle), 18 * unweighted);
    }

    #[test]
    fn updating_agrees_with_scoring_from_scratch() {
        let mut random = crate::model::board::Random::new(1);
        for_many_boards(|mut puzzle, landscape| {
            let start = Individual::founder(&puzzle, landscape);
            let mut individual = start.clone();
            for step in (0..100).map(|_| Move::ALL[random.below(4)]) {
                if puzzle.slide(step) {
                    individual.push(step, landscape);
                }
            }
            let genome = individual.genome.clone();
            assert_eq!(
                start.clone().hash_after(genome.iter().copied(), landscape),
                individual.hash
            );
            assert_eq!(
                individual,
                Individual { genome, ..Individual::founder(&puzzle, landscape) }
            );
        });
    }
}
