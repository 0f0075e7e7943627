//! Times one completed iteration of a proof on one thread and on all cores, in turn.
//!
//!     cargo run --release --example iteration -- CACHE GOAL BOUND 'BOARD'
//!
//! `BOUND` is below the board's shortest length. The strongest tables are built first, in `CACHE`.

use std::error::Error;
use std::time::{Duration, Instant};

use tilewise::internal::{IterationPiece, forget_proofs, search_subtrees};
use tilewise::{Board, Moves, Options, Solver};

const ROUNDS: usize = 7;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    let [cache, goal, bound, board] = arguments.as_slice() else {
        return Err("give a cache folder, a goal, a bound and a board".into());
    };
    let (solver, mut options) = (Solver::with_cache(cache), Options::default());
    let (board, bound): (Board, usize) = (board.parse()?, bound.parse()?);
    options.goal = goal.parse()?;
    solver.build_tables(board.size(), &options, &())?;

    let mut time = |threads| -> Result<f64, Box<dyn Error>> {
        options.threads = threads;
        forget_proofs(&solver);
        let piece =
            IterationPiece { bound, subtrees: vec![Moves::new()], time: Duration::MAX, sharers: 1 };
        let started = Instant::now();
        let done = search_subtrees(&solver, &board, &options, &piece, &())?;
        let seconds = started.elapsed().as_secs_f64();
        print!("{} nodes in {seconds:.2} s; ", done.generated);
        done.solution.map_or(Ok(seconds), |_| Err("a solution ended the iteration early".into()))
    };
    let mut ratios = Vec::new();
    for _ in 0..ROUNDS {
        let ratio = time(Some(1))? / time(None)?;
        println!("{ratio:.2} times as fast");
        ratios.push(ratio);
    }
    ratios.sort_by(f64::total_cmp);
    println!("median: {:.2} times as fast on all cores", ratios[ROUNDS / 2]);
    Ok(())
}
