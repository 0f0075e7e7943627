//! The fitness of a genome in the textbook genetic algorithm: that of the best board on its way.
//!
//! A tile's *home* is the cell where the goal has it. The calls of `tell` only serve a record.

use super::recorder::Decision;
use super::{Evolution, Genome, MOVES, gene};
use crate::engine::genetic::parts::Abort;
use crate::engine::genetic::{Fitness, Operator};
use crate::{Move, Moves};

impl Evolution<'_> {
    /// Makes a genome's moves. Gives the fitness of the best board on the way, and the moves if
    /// they come to the goal.
    pub(super) fn walk(&mut self, genome: &Genome) -> Result<(f64, Option<Moves>), Abort> {
        let (mut path, mut deficit, mut best) = (Vec::new(), self.deficit, f64::MIN);
        for (place, &bits) in genome.as_chunks().0.iter().enumerate() {
            let (step, to) = (MOVES[usize::from(gene(bits))], self.puzzle.blank);
            if !self.puzzle.slide(step) {
                continue; // A move off the board is skipped.
            }
            path.push(step);
            // One tile has moved, so only its part of the deficit changes.
            let (from, home) = (self.puzzle.blank, self.puzzle.homes[to] as usize);
            deficit = deficit + self.missing(to, home) - self.missing(from, home);
            best = best.max(self.judge(deficit)?);
            self.tell(Decision::Moved { place, best });
            if deficit == 0 {
                break;
            }
        }
        if path.is_empty() {
            best = self.judge(deficit)?;
        }
        for step in path.iter().rev() {
            self.puzzle.slide(step.opposite());
        }
        Ok((best, (deficit == 0).then(|| self.answer(&path))))
    }

    /// The fitness of the board as it stands, which has this deficit.
    fn judge(&self, deficit: u64) -> Result<f64, Abort> {
        let own = self.settings.parts.judge(&self.puzzle, self.goal, self.meter.run)?;
        Ok(own.unwrap_or(self.fitness(deficit)))
    }

    /// A board's *deficit* is the sum of this over its tiles, and is zero only at the goal.
    pub(super) fn missing(&self, cell: usize, home: usize) -> u64 {
        match self.settings.fitness {
            Some(Fitness::Manhattan) => self.puzzle.size.distance(cell, home) as u64,
            _ if cell == home => 0,
            _ => self.worth(home),
        }
    }

    /// Low tiles are worth most: on 3×3, tile 1 is worth 9 and tile 8 is worth 2.
    pub(super) fn worth(&self, home: usize) -> u64 {
        self.goal.tiles().len() as u64 + 1 - u64::from(self.goal.tiles()[home])
    }

    pub(super) fn fitness(&self, deficit: u64) -> f64 {
        let cells = self.goal.tiles().len() as u64;
        let worth_of_all = cells * (cells + 1) / 2 - 1;
        match self.settings.fitness {
            Some(Fitness::Manhattan) => 1.0 / (1 + deficit) as f64,
            _ => (10 * (worth_of_all - deficit)) as f64,
        }
    }

    /// A winner's moves, without those that undo each other.
    fn answer(&self, path: &[Move]) -> Moves {
        let cancels = self.settings.uses(Operator::Cancelling);
        let mut moves = Moves::new();
        for &step in path {
            if cancels { moves.push_cancelling(step) } else { moves.push(step) }
        }
        moves
    }
}
