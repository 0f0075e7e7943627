//! `tilewise scramble`.

use tilewise::internal::check;
use tilewise::{Limit, Observer, Options, Scrambler, Size};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::options::{BoardArgs, LimitArgs};

const EXAMPLES: &str = "\
Examples:
  tilewise scramble
  tilewise scramble --size 5x5 --count 100 --seed 1
  tilewise scramble --size 3x3 --distance 31

The size is 4x4 unless --size or a written goal gives another. The limits are for --distance.";

/// Print random solvable boards, one a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    board: BoardArgs,

    /// How many boards
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Gives the same boards on every platform
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Boards proven exactly D moves from the goal [default: uniformly random boards]
    #[arg(long, value_name = "D")]
    distance: Option<usize>,

    #[command(flatten)]
    limits: LimitArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let hints = args.board.hints(console)?;
    let size = hints.usual_size().map_or_else(|| Size::new(4, 4), Ok)?;
    let mut options = args.limits.options(console);
    options.goal = hints.goal.unwrap_or_default();
    let turns = (0..args.count).take_while(|_| !console.cancelled());
    let Some(distance) = args.distance else {
        refuse_limits(&options)?;
        let boards = Scrambler::new(size, &options.goal, args.seed)?;
        turns.zip(boards).for_each(|(_, board)| console.line(board));
        return Ok(Exit::Answered);
    };
    check(&options)?;
    let solver = tilewise_settings::solver();
    for (_, board) in turns.zip(solver.scramble(size, distance, args.seed, &options, console)?) {
        let (exit, cause) = match board {
            Ok(board) => {
                console.line(board);
                continue;
            }
            Err(Limit::Cancelled) => break,
            Err(Limit::Time) => (Exit::Stopped, " within the time limit"),
            Err(Limit::Memory) => (Exit::Stopped, " within the memory limit"),
            Err(_) => (Exit::BadInput, ": that distance is out of reach, so try a smaller one"),
        };
        let message = format!("found no {size} board exactly {distance} moves away{cause}");
        return Err(Fatal { exit, message });
    }
    Ok(Exit::Answered)
}

fn refuse_limits(options: &Options) -> Result<(), Fatal> {
    match (options.time_limit, options.memory_limit, options.threads) {
        (None, None, None) => Ok(()),
        _ => Err(Fatal::usage("--time-limit, --memory-limit and --threads need --distance")),
    }
}
