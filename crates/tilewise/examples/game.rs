//! What a game needs: solvable shuffles, levels of a chosen difficulty, clicks, and hints.
//!
//!     cargo run --release --example game

use std::sync::Arc;
use std::time::Duration;

use tilewise::{Coach, Goal, Options, Scrambler, Size, Solver};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    // One solver for the whole game: it keeps the tables that it builds.
    let (solver, mut options) = (Arc::new(Solver::new()), Options::default());

    // A seed gives the same level on every platform.
    let mut levels = Vec::new();
    for distance in [10, 30] {
        let mut boards = solver.scramble(Size::new(4, 4)?, distance, Some(1), &options, &())?;
        levels.extend(boards.next().transpose()?);
    }
    levels.push(Scrambler::new(Size::new(5, 5)?, &Goal::Standard, None)?.board());

    options.time_limit = Some(Duration::from_millis(200));
    for mut board in levels {
        println!("{board:#}");
        // A real game makes its coach, and plays moves that stray, off its drawing thread.
        let (mut coach, mut clicks) = (Coach::new(solver.clone(), board.clone(), &options)?, 0);
        while let Some(hinted) = coach.hint().and_then(|step| board.clone().slide(step)) {
            // This player clicks the hinted tile, but now and then tile 1 instead.
            let tile = if clicks % 7 == 3 { 1 } else { hinted };
            if let Some(step) = board.move_of(tile) {
                board.slide(step);
                coach.play(step)?;
            }
            clicks += 1;
        }
        assert!(board.is_solved(&Goal::Standard));
        println!("won in {clicks} clicks, with the hints\n");
    }
    Ok(())
}
