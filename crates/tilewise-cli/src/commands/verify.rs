//! `tilewise verify`.

use tilewise::Failure;
use tilewise_frontend::options::{Chosen, job};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::played::PlayedArgs;
use crate::wording::flags;

const EXAMPLES: &str = "\
Examples:
  tilewise verify '1 2 3/0 4 6/7 5 8' rdr
  tilewise verify '1 2 3/0 4 6/7 5 8' '4 5 8'
  tilewise verify '1 2 3/0 4 6/7 5 8' LUL --notation tile
  tilewise verify '1 2 3/0 4 6/7 5 8' rdr --metric heavy
  tilewise solve board.txt | tilewise verify board.txt -";

/// Replay moves, and say whether they solve a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    played: PlayedArgs<{ job::VERIFY }>,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let (board, moves, Chosen { options, hints }) = args.played.read(console)?;
    let verdict =
        board.verify(&options, hints.notation, moves).map_err(Fatal::stopped_by_memory)?;
    console.line(flags(&verdict.message()));
    if verdict.solved {
        return Ok(Exit::Answered);
    }
    let why = board.why_unsolvable(&options.goal)?;
    console.note(why.map(|why| flags(&Failure::from(&why).message)));
    Ok(Exit::NotSolved)
}
