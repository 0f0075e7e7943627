//! `tilewise verify`.

use std::io;

use tilewise::Notation;

use crate::console::Console;
use crate::failure::{Exit, Failure};
use crate::input;
use crate::options::{BoardArgs, one_of};

const EXAMPLES: &str = "\
Examples:
  tilewise verify '1 2 3/0 4 6/7 5 8' rdr
  tilewise verify '1 2 3/0 4 6/7 5 8' '4 5 8'
  tilewise verify '1 2 3/0 4 6/7 5 8' LUL --notation tile
  tilewise solve board.txt | tilewise verify board.txt -";

/// Replay moves, and say whether they solve a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A board written out, or a file that holds one
    #[arg(value_name = "BOARD")]
    source: String,

    /// The moves. - reads them from standard input
    moves: String,

    #[command(flatten)]
    board: BoardArgs,

    /// blank: the way the blank goes; tile: the way tiles go; numbers: the tiles to push
    /// [default: blank, or numbers if the moves start with one]
    #[arg(long, value_name = "N", ignore_case = true)]
    #[arg(value_parser = one_of::<Notation>(Notation::NAMES))]
    notation: Option<Notation>,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    if args.source == "-" && args.moves == "-" {
        return Err(Failure::usage(
            "only one of the board and the moves can come from standard input",
        ));
    }
    let goal = args.board.goal(console)?;
    let board = input::board(&args.source, args.board.size, &goal, console)?;
    let verdict = match args.moves.as_str() {
        "-" => board.verify(&goal, args.notation, io::stdin().lock()),
        moves => board.verify(&goal, args.notation, moves.as_bytes()),
    }?;
    console.line(&verdict);
    if let Some(why) = board.why_unsolvable(&goal)? {
        console.say(format_args!("note: {why}"));
    }
    Ok(if verdict.solved { Exit::Answered } else { Exit::NotSolved })
}
