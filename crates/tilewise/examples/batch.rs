//! Solves a stream of boards on all cores, and prints a table of lengths and node counts.
//!
//!     tilewise scramble --count 10000 | cargo run --release --example batch -- CACHE_FOLDER
//!
//! Without a folder, the tables are built again in each run.

use std::io::{self, Write};
use std::ops::ControlFlow;

use tilewise::{Error, Options, Reader, Solver};

fn main() -> Result<(), Error> {
    let solver = std::env::args_os().nth(1).map_or_else(Solver::new, Solver::with_cache);
    let boards = Reader::new(io::stdin()).map(|entry| (entry.line, entry.board));
    println!("line\tstatus\tlength\tgenerated");
    solver.solve_many(boards, &Options::default(), &(), |line, answer| {
        let row = match answer {
            Ok(report) => {
                let length = report.solution().map(|found| found.length().to_string());
                format!("{}\t{}\t{}", report.status(), length.unwrap_or_default(), report.generated)
            }
            Err(error) => {
                eprintln!("line {line}: {error}");
                "invalid\t\t".to_owned()
            }
        };
        match writeln!(io::stdout(), "{line}\t{row}") {
            Ok(()) => ControlFlow::Continue(()),
            Err(_) => ControlFlow::Break(()),
        }
    })
}
