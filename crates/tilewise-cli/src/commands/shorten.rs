//! `tilewise shorten`.

use std::io::Write;

use tilewise::Notation;
use tilewise_frontend::json::{Record, write_line};
use tilewise_frontend::options::{Chosen, job};

use crate::answer::summary;
use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::played::PlayedArgs;
use crate::wording::flags;

const EXAMPLES: &str = "\
Examples:
  tilewise shorten '1 2 3/0 4 6/7 5 8' urdlurdlurddr
  tilewise solve board.txt --method constructive | tilewise shorten board.txt -
  tilewise shorten board.txt - --time-limit 10s < moves.txt";

/// Print moves that end on the same board as yours, and are never longer
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    played: PlayedArgs<{ job::SHORTEN }>,

    /// One JSON object, with the fields of `solve`
    #[arg(long, help_heading = "Output")]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let (board, moves, Chosen { options, hints }) = args.played.read(console)?;
    let notation = Notation::for_puzzle(&board, hints.notation)?;
    let given = Notation::read(&board, hints.notation, moves)?;
    let _working = console.working();
    let report = tilewise_frontend::solver().shorten(&board, &given, &options, console)?;
    let record = Record { answer: Ok((&board, &report)), notation, word: &flags, more: &[] };
    let slides = report.solution().map_or(&given, |found| found.slides());
    console.print(|out| match args.json {
        true => write_line(out, &record),
        false => writeln!(out, "{}", notation.display(&board, slides)),
    });
    if !args.json && console.is_terminal() {
        console.say(format_args!("from {} to {}", given.len(), summary(&report)));
    }
    Ok(Exit::Answered)
}
