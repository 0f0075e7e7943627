//! What a game needs: solvable shuffles, levels of a chosen difficulty, clicks, and hints.
//!
//!     cargo run --release --example game

use std::collections::VecDeque;
use std::time::Duration;

use tilewise::{Board, Error, Goal, Move, Options, Scrambler, Size, Solver};

struct Game<'a> {
    solver: &'a Solver,
    board: Board,
    /// The rest of the last solution, while the player follows it. Without it, hints that are not
    /// proven shortest could lead in circles.
    plan: VecDeque<Move>,
}

impl Game<'_> {
    /// Slides `tile`, if it is next to the blank.
    fn click(&mut self, tile: u32) {
        if let Some(step) = self.board.move_of(tile) {
            self.board.slide(step);
            if self.plan.pop_front() != Some(step) {
                self.plan.clear();
            }
        }
    }

    /// The tile to click next. A real game calls this off its drawing thread.
    fn hint(&mut self) -> Result<Option<u32>, Error> {
        if self.plan.is_empty() {
            let mut options = Options::default();
            options.time_limit = Some(Duration::from_millis(200));
            let report = self.solver.solve(&self.board, &options)?;
            self.plan.extend(report.solution().iter().flat_map(|found| found.moves().iter()));
        }
        Ok(self.plan.front().and_then(|&step| self.board.clone().slide(step)))
    }
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // One solver for the whole game: it keeps the tables that it builds.
    let (solver, options) = (Solver::new(), Options::default());

    // A seed gives the same level on every platform.
    let mut levels = Vec::new();
    for distance in [10, 30] {
        let mut boards = solver.scramble(Size::new(4, 4)?, distance, Some(1), &options, &())?;
        levels.extend(boards.next().transpose()?);
    }
    levels.push(Scrambler::new(Size::new(5, 5)?, &Goal::Standard, None)?.board());

    for board in levels {
        println!("{board:#}");
        let (mut game, mut clicks) = (Game { solver: &solver, board, plan: VecDeque::new() }, 0);
        while !game.board.is_solved(&Goal::Standard) {
            if let Some(tile) = game.hint()? {
                game.click(tile);
                clicks += 1;
            }
        }
        println!("won in {clicks} clicks, by following the hints\n");
    }
    Ok(())
}
