//! `tilewise verify`.

use std::ffi::OsString;
use std::io;

use tilewise::internal::{Failure, verdict_message, verify, why_unsolvable};
use tilewise::{Notation, Options};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::options::{BoardArgs, CostArgs, ReadArgs, one_of};
use crate::wording::flags;
use crate::{arguments, input};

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
    /// A board written out, or a file that holds one
    #[arg(value_name = "BOARD", value_parser = arguments::source())]
    source: OsString,

    /// The moves, as letters, words, arrows, tiles or cells. - reads them from standard input
    moves: String,

    #[command(flatten)]
    board: BoardArgs,

    #[command(flatten)]
    read: ReadArgs,

    #[command(flatten)]
    costs: CostArgs,

    /// blank: the way the blank goes; tile: the way tiles go; numbers: the tiles to push; cells:
    /// from and to, as in 5-4 [default: blank, or numbers or cells if the moves start so]
    #[arg(long, value_name = "N", ignore_case = true)]
    #[arg(value_parser = one_of::<Notation>(Notation::NAMES))]
    notation: Option<Notation>,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    if args.source == "-" && args.moves == "-" {
        return Err(Fatal::usage(
            "only one of the board and the moves can come from standard input",
        ));
    }
    let hints = args.read.hints(args.board.size, args.board.goal(console)?, args.notation)?;
    let (board, goal) = input::board(&args.source, &hints, console)?;
    let options = args.costs.options(Options::default(), goal.or(hints.goal));
    let verdict = match args.moves.as_str() {
        "-" => verify(&board, &options, args.notation, io::stdin().lock()),
        moves => verify(&board, &options, args.notation, moves.as_bytes()),
    }?;
    console.line(flags(&verdict_message(&verdict)));
    let why = why_unsolvable(&board, &options.goal, &options)?;
    console.note(why.map(|why| flags(&Failure::from(&why).message)));
    Ok(if verdict.solved { Exit::Answered } else { Exit::NotSolved })
}
