//! The two fitness functions, and the walk that evaluates one genome.
//!
//! Both come from a board's *deficit*, a sum over its tiles that is zero only at the goal. A move
//! changes one tile's term, so the deficit is updated, never recomputed.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::genome::Genomes;
use crate::board::Puzzle;
use crate::genetic::Fitness;
use crate::{Board, Move};

pub(super) struct Evaluator<'a> {
    /// At the start, between walks.
    pub(super) puzzle: Puzzle,
    pub(super) fitness: Fitness,
    goal: &'a Board,
    /// For each cell, the set of moves that stay on the board.
    legal: Vec<u8>,
    /// The deficit at the start.
    pub(super) deficit: u64,
    /// The moves of the last walk, without those that were skipped.
    path: Vec<Move>,
}

impl<'a> Evaluator<'a> {
    pub fn new(puzzle: &Puzzle, goal: &'a Board, fitness: Fitness) -> Self {
        let legal = (0..puzzle.size.cells()).map(|cell| puzzle.size.legal_moves(cell)).collect();
        let mut this =
            Self { puzzle: puzzle.clone(), fitness, goal, legal, deficit: 0, path: Vec::new() };
        this.deficit = puzzle.tiles().map(|(cell, home)| this.term(cell, home)).sum();
        this
    }

    /// A tenth of what the tile from `home` is worth when it is in place.
    pub(super) fn worth(&self, home: usize) -> u64 {
        self.legal.len() as u64 + 1 - u64::from(self.goal.tiles()[home])
    }

    #[inline]
    fn term(&self, cell: usize, home: usize) -> u64 {
        match self.fitness {
            Fitness::Placed => self.worth(home) * u64::from(cell != home),
            _ => self.puzzle.size.distance(cell, home) as u64,
        }
    }

    #[inline]
    pub fn fitness(&self, deficit: u64) -> f64 {
        let cells = self.legal.len() as i64;
        match self.fitness {
            // The tiles are worth 2, 3, ... `cells`.
            Fitness::Placed => (10 * (cells * (cells + 1) / 2 - 1 - deficit as i64)) as f64,
            _ => 1.0 / (1 + deficit as i64) as f64,
        }
    }

    /// The least deficit after any of the genes, and the moves made until the goal or the end.
    pub fn walk(&mut self, genes: impl ExactSizeIterator<Item = Move>) -> (u64, &[Move]) {
        let (mut deficit, mut least, mut made) = (self.deficit, u64::MAX, 0);
        let (mut blank, offsets) = (self.puzzle.blank, self.puzzle.size.offsets());
        self.path.resize(genes.len(), Move::Up);
        for step in genes {
            // Random moves defeat branch prediction, so a skipped move goes through the motions.
            let is_legal = self.legal[blank] >> step as u8 & 1 == 1;
            let from = blank.wrapping_add_signed(offsets[step as usize] * isize::from(is_legal));
            let home = self.puzzle.homes[from] as usize;
            self.puzzle.homes.swap(blank, from);
            deficit = deficit + self.term(blank, home) - self.term(from, home);
            least = least.min(select_unpredictable(is_legal, deficit, u64::MAX));
            self.path[made] = step;
            (blank, made) = (from, made + usize::from(is_legal));
            if deficit == 0 {
                break;
            }
        }
        // Going back is cheaper than copying a large board.
        for &step in self.path[..made].iter().rev() {
            let before = blank.wrapping_add_signed(-offsets[step as usize]);
            self.puzzle.homes.swap(blank, before);
            blank = before;
        }
        (if made == 0 { self.deficit } else { least }, &self.path[..made])
    }

    /// Adds the least deficit of each genome in `batch` to `deficits`.
    pub fn evaluate(&mut self, genomes: &Genomes, batch: Range<usize>, deficits: &mut Vec<u64>) {
        deficits.extend(batch.map(|index| self.walk(genomes.moves(index)).0));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Goal, Size};
    use Move::{Down, Left, Right, Up};

    fn walk(tiles: [u32; 9], fitness: Fitness, genes: &[Move]) -> (f64, Vec<Move>) {
        let size = Size::new(3, 3).unwrap();
        let goal = Goal::Standard.board(size).unwrap();
        let puzzle = Puzzle::new(&Board::new(size, tiles.to_vec()).unwrap(), &goal);
        let mut evaluator = Evaluator::new(&puzzle, &goal, fitness);
        let (deficit, path) = evaluator.walk(genes.iter().copied());
        let path = path.to_vec();
        assert_eq!(evaluator.puzzle, puzzle);
        (evaluator.fitness(deficit), path)
    }

    const RDR: [u32; 9] = [1, 2, 3, 0, 4, 6, 7, 5, 8];

    #[test]
    fn a_placed_tile_is_worth_a_hundred_less_ten_times_its_number() {
        assert_eq!(walk(RDR, Fitness::Placed, &[Right, Down, Right]).0, 440.0);
        assert_eq!(walk(RDR, Fitness::Placed, &[Right]).0, 440.0 - 50.0 - 20.0);
        assert_eq!(walk(RDR, Fitness::Placed, &[Up]).0, 440.0 - 90.0 - 60.0 - 50.0 - 20.0);
    }

    #[test]
    fn manhattan_fitness_is_one_over_one_plus_the_distance() {
        assert_eq!(walk(RDR, Fitness::Manhattan, &[Right, Down, Right]).0, 1.0);
        assert_eq!(walk(RDR, Fitness::Manhattan, &[Right]).0, 1.0 / 3.0);
    }

    #[test]
    fn the_best_prefix_counts() {
        assert_eq!(walk(RDR, Fitness::Placed, &[Right, Down, Left, Up, Up]).0, 420.0);
    }

    #[test]
    fn moves_off_the_board_are_skipped_and_the_goal_ends_the_walk() {
        let genes = [Left, Right, Down, Down, Right, Up];
        assert_eq!(walk(RDR, Fitness::Placed, &genes), (440.0, vec![Right, Down, Right]));
    }
}
