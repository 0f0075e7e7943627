//! `tilewise scramble`.

use tilewise::{Observer, Scrambler};

use crate::console::Console;
use crate::failure::{Exit, Failure};
use crate::options::BoardArgs;

/// Print uniformly random solvable boards, one a line
#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Gives the same boards on every platform
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let (size, goal) = args.board.size_and_goal()?;
    let mut scrambler = Scrambler::new(size.map_or_else(|| "4x4".parse(), Ok)?, &goal, args.seed)?;
    for _ in (0..args.count).take_while(|_| !console.cancelled()) {
        console.line(scrambler.board());
    }
    Ok(Exit::Answered)
}
