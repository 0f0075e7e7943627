//! `tilewise scramble`.

use std::ffi::OsString;
use std::ops::RangeInclusive;

use tilewise::{Code, Options};
use tilewise_frontend::distances;
use tilewise_frontend::options::job;

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::options::Flags;
use crate::{arguments, input};

const EXAMPLES: &str = "\
Examples:
  tilewise scramble
  tilewise scramble --size 5x5 --count 100 --seed 1
  tilewise scramble --size 3x3 --distance 31
  tilewise scramble --size 3x3 --distance 4-13 --count 3
  tilewise scramble --goal 'R R =/B B 0/B R R' --metric multi --distance 8
  tilewise scramble ABBC/ABBC/DEEF/DGHF/I..J --distance 60

The size is 4x4 unless --size or a written goal gives another. The limits and the costs are
for --distance. Blocks and cars need it, and come from the BOARD, or else from the goal.";

/// Print random solvable boards, one a line
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The blocks or cars to arrange: a board written out, or a file that holds one
    #[arg(value_parser = arguments::source())]
    board: Option<OsString>,

    #[command(flatten)]
    flags: Flags<{ job::SCRAMBLE }>,

    /// How many boards, or how many at each distance of a range
    #[arg(long, value_name = "N", default_value_t = 1)]
    count: u64,

    /// Gives the same boards on every platform
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Boards proven exactly D moves from the goal, or with a metric of least cost D. A-B gives each distance from A to B in turn [default: uniformly random boards]
    #[arg(long, value_name = "D", value_parser = distances)]
    distance: Option<RangeInclusive<usize>>,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let mut chosen = args.flags.read(console)?;
    let given = args.board.map(|source| input::board(&source, &chosen.hints, console));
    let (board, goal) = given.transpose()?.unzip();
    chosen.options.goal = goal.flatten().unwrap_or(chosen.options.goal);
    if args.distance.is_none() {
        refuse_unused(&chosen.options)?;
    }
    chosen.options.check()?;
    let solver = tilewise_frontend::solver();
    let boards = chosen
        .scramble(&solver, board.as_ref(), (args.distance, args.count, args.seed), console)
        .map_err(Fatal::stopped_by_memory)?;
    for board in boards {
        match board.map_err(|error| (error.failure().code, error)) {
            Ok(board) => console.line(board.one_line()),
            Err((Code::Interrupted, _)) => break,
            Err((Code::TimeLimit | Code::MemoryLimit | Code::NodeLimit, error)) => {
                return Err(Fatal { exit: Exit::Stopped, ..error.into() });
            }
            Err((_, error)) => return Err(error.into()),
        }
    }
    Ok(Exit::Answered)
}

fn refuse_unused(options: &Options) -> Result<(), Fatal> {
    if options.node_limit.is_some() {
        return Err(Fatal::usage("--node-limit needs --distance"));
    }
    match (options.time_limit, options.memory_limit, options.threads) {
        (None, None, None) if options.metric.is_none() && options.tile_costs.is_none() => Ok(()),
        (None, None, None) => Err(Fatal::usage("--metric and --tile-costs need --distance")),
        _ => Err(Fatal::usage("--time-limit, --memory-limit and --threads need --distance")),
    }
}
