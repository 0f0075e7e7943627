//! A course's exercise: write a heuristic, and compare A*'s work with the textbook ones.
//!
//!     cargo run --release --example heuristic

use tilewise::{Board, Error, Heuristic, Method, Options, Solver};

/// Each tile needs a move if it is in the wrong row, and another if it is in the wrong column.
fn out_of_row_and_column(board: &Board) -> usize {
    let width = board.size().width();
    let moves = |(cell, &tile): (usize, &u32)| match (tile as usize).checked_sub(1) {
        Some(home) => {
            usize::from(cell / width != home / width) + usize::from(cell % width != home % width)
        }
        None => 0,
    };
    board.tiles().iter().enumerate().map(moves).sum()
}

fn main() -> Result<(), Error> {
    let (solver, board) = (Solver::new(), "8 6 7/2 5 4/3 0 1".parse()?);
    let admissible = true;
    let own = Heuristic::custom(out_of_row_and_column, admissible);
    println!("heuristic        h  length  expanded");
    for heuristic in [Heuristic::Misplaced, own, Heuristic::Manhattan, Heuristic::LinearConflict] {
        let mut options = Options::default();
        options.method = Method::Astar;
        options.heuristic = Some(heuristic.clone());
        let estimate = solver.estimate(&board, &heuristic, &options)?;
        let report = solver.solve(&board, &options)?;
        if let Some(solution) = report.solution() {
            println!("{heuristic:15} {estimate:2} {:7} {:9}", solution.length(), report.expanded);
        }
    }
    Ok(())
}
