//! `tilewise solve`.

mod answer;
mod files;

use std::iter::once;
use std::ops::ControlFlow::{Break, Continue};

use tilewise::{Arrangement, Error, Failure, Observer, Report, Task};
use tilewise_frontend::options::{Chosen, job};

use crate::answer::refuse;
use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::forecast::{Tag, batch};
use crate::input::{self, Placed};
use crate::options::InputArgs;
use crate::record::{Audience, FileFailure, Recording, Records};
use files::FileArgs;

const EXAMPLES: &str = "\
Examples:
  tilewise solve '1 2 3/0 4 6/7 5 8'
  echo '2 3 4 1 5 x 7 6 8' | tilewise solve --method astar --json
  tilewise solve korf100.txt --goal blank-first
  tilewise solve screenshot.png
  tilewise solve 283104765 --goal snail --show
  tilewise solve '1 2 3/0 4 6/7 5 8' --notation numbers
  tilewise solve '8 7 6/2 5 0/4 1 3' --metric multi --notation tile
  tilewise solve '0 R B/R B B' --goal 'R R B/B B 0'
  tilewise solve ABBC/ABBC/DEEF/DGHF/I..J
  tilewise scramble --size 7x7 | tilewise solve --time-limit 10s
  tilewise solve hard.txt --optimal --checkpoint hard.proof
  tilewise solve boards.txt --checkpoint boards.checkpoint";

/// Solve boards, and print one line for each
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<{ job::SOLVE }>,

    /// One JSON object a line
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Print the board after each move, in place of the line of moves
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    show: bool,

    #[command(flatten)]
    files: FileArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let Chosen { mut options, hints } = args.input.flags.read(console)?;
    let sources = args.input.sources();
    let mut records = args.files.records(&mut options, &args.input.files());
    options.check()?;
    let first = records.check(&options).map_err(|(_, failure)| failure)?;
    let mut boards = input::boards(&sources, &hints, console);
    let single = the_only(&mut boards, &records, &first)?;
    let notation =
        |board: &Arrangement| first.accept(board).and_then(|()| args.notation_for(board));
    let boards = batch(single.into_iter().chain(boards), &sources, notation, console);

    let (solver, mut exit) = (tilewise_frontend::solver(), Exit::Answered);
    let mut deliver = |tag: Tag, answer: Result<Report, Error>, files: &Result<Recording, _>| {
        if console.is_closed() {
            return Break(());
        }
        exit = exit.max(match (tag, answer) {
            ((place, Some((notation, task)), _working), Ok(report)) => args
                .answer(&place, &task, &report, notation, console)
                .max(record(files, &task, &report, console)),
            ((place, _, _working), Err(error)) => refuse(&place, error.into(), args.json, console),
            ((_, None, _), Ok(_)) => unreachable!("only a board gets a report"),
        });
        Continue(())
    };
    if records.streamed().is_some() {
        for (number, board) in (1..).zip(boards).take_while(|_| !console.cancelled()) {
            let (files, none) = (records.open(number, &options), Recording::default());
            let audience = Audience(console, files.as_ref().unwrap_or(&none));
            board.1.iter().try_for_each(|task| audience.1.accept(task.start()))?;
            let deliver = |tag, answer| deliver(tag, answer, &files);
            solver.solve_many(once(board), &options, &audience, deliver)?;
        }
    } else {
        let mut number = 0;
        solver.solve_many(boards, &options, console, |tag, answer| {
            number += 1;
            deliver(tag, answer, &records.open(number, &options))
        })?;
    }
    Ok(exit)
}

/// The one board that the files are about, unless their names allow a batch.
fn the_only(
    boards: &mut impl Iterator<Item = Placed>,
    records: &Records,
    files: &Recording,
) -> Result<Option<Placed>, Failure> {
    let Err(no_batch) = records.check_batch() else { return Ok(None) };
    match (boards.next(), boards.next()) {
        (_, Some((place, _))) => Err(no_batch.after(place.to_string())),
        (Some((place, Ok(task))), _) => {
            files.accept(task.start()).map(|()| Some((place, Ok(task))))
        }
        (first, _) => Ok(first),
    }
}

/// Completes the `files` of one board. One that fails costs neither the answer nor the others.
fn record(
    files: &Result<Recording, FileFailure>,
    task: &Task,
    report: &Report,
    console: &Console,
) -> Exit {
    let ends = files.as_ref().map_or_else(|it| vec![Err(it.clone())], |it| it.finish(task, report));
    let mut exit = Exit::Answered;
    for end in ends {
        match end.map_err(|(_, failure)| Fatal::from(failure)) {
            Ok(note) => console.note([note]),
            Err(fatal) => {
                console.say(format_args!("error: {}", fatal.message));
                exit = exit.max(fatal.exit);
            }
        }
    }
    exit
}
