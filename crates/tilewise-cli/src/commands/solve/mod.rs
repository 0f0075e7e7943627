//! `tilewise solve`.

mod answer;

use std::ops::ControlFlow;

use tilewise::{Report, Task};
use tilewise_frontend::options::{Chosen, job};

use crate::answer::refuse;
use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::forecast::batch;
use crate::input::{self, Placed};
use crate::options::InputArgs;
use crate::record::{Audience, RecordArgs};

const EXAMPLES: &str = "\
Examples:
  tilewise solve '1 2 3/0 4 6/7 5 8'
  echo '2 3 4 1 5 x 7 6 8' | tilewise solve --method astar --json
  tilewise solve korf100.txt --goal blank-first
  tilewise solve 283104765 --goal snail --show
  tilewise solve '1 2 3/0 4 6/7 5 8' --notation numbers
  tilewise solve '8 7 6/2 5 0/4 1 3' --metric multi --notation tile
  tilewise solve '0 R B/R B B' --goal 'R R B/B B 0'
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
    records: RecordArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let Chosen { mut options, hints } = args.input.flags.read(console)?;
    options.tree = args.records.wants_tree();
    options.check()?;
    let sources = args.input.sources();
    let audience = args.records.audience(&options, &sources, console)?;
    let mut boards = input::boards(&sources, &hints, console);
    let single =
        if audience.recorders.is_empty() { None } else { the_only(&mut boards, &audience)? };
    let boards = batch(
        single.into_iter().chain(boards),
        &sources,
        |board| args.notation_for(board),
        console,
    );
    let mut exit = Exit::Answered;
    tilewise_frontend::solver().solve_many(
        boards,
        &options,
        &audience,
        |(place, task, _working), answer| {
            if console.is_closed() {
                return ControlFlow::Break(());
            }
            exit = exit.max(match (task, answer) {
                (Some((notation, task)), Ok(report)) => args
                    .answer(&place, &task, &report, notation, console)
                    .max(record(&audience, &task, &report, console)),
                (_, Err(error)) => refuse(&place, error.into(), args.json, console),
                (None, Ok(_)) => unreachable!("only a board gets a report"),
            });
            ControlFlow::Continue(())
        },
    )?;
    Ok(exit)
}

/// The one board that a picture or a trace is about.
fn the_only(
    boards: &mut impl Iterator<Item = Placed>,
    audience: &Audience,
) -> Result<Option<Placed>, Fatal> {
    let first = input::only(boards, "--picture, --trace, --tree, --history and --plot take")?;
    if let Some((_, Ok(task))) = &first {
        audience.recorders.iter().try_for_each(|recorder| recorder.accept(task.start()))?;
    }
    Ok(first)
}

fn record(audience: &Audience, task: &Task, report: &Report, console: &Console) -> Exit {
    let fatals = audience
        .recorders
        .iter()
        .filter_map(|recorder| recorder.finish(task, report, console).err());
    let said = fatals.inspect(|fatal| console.say(format_args!("error: {}", fatal.message)));
    said.map(|fatal| fatal.exit).max().unwrap_or_default()
}
