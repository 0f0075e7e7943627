//! `tilewise compare`: several methods on the same boards.

mod batches;
mod chart;
mod table;

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use clap::builder::PossibleValuesParser;
use tilewise::compare::{Comparison, Contender, DEFAULT_METHODS, Grouping, News};
use tilewise::{Error, Observer, Solver, Task};
use tilewise_frontend::NO_BOARD;
use tilewise_frontend::json::RowRecord;
use tilewise_frontend::options::{Chosen, Units, job, study};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::options::InputArgs;
use crate::plot::ChartFile;
use crate::wording::flags;
use batches::Batches;
pub use chart::{Title, comparison_chart};
pub use table::comparison_csv;

const EXAMPLES: &str = "\
Examples:
  tilewise scramble --size 3x3 --distance 12 --count 100 | tilewise compare
  tilewise compare boards.txt --method astar,astar:pattern,astar:manhattan:1.5 --plot nodes.svg
  tilewise compare boards.txt --method genetic:classic,genetic:tuned --seed 1 --csv
  tilewise scramble --size 3x3 --distance 2-24 --count 10 | tilewise compare --by distance
  tilewise compare boards.txt --method genetic:classic --vary mutation-rate=0,0.05,0.2 --runs 10

Without --time-limit, astar, dijkstra, bfs, dfs, greedy and ida get 5s for each board, and the
other methods do their usual amount of work.";

const NOTATION: &str =
    "For --read moves [default: blank, or numbers if a scramble starts with one]";

/// Run several methods on the same boards, and print a table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("notation", |arg| arg.help_heading(None).help(NOTATION)))]
#[command(mut_arg("seed", |arg| arg.help_heading(None).help("For genetic and annealing [default: 0]")))]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<{ job::COMPARE }>,

    /// Methods of `solve`, with commas between. After a colon: a heuristic or weight, a beam
    /// width, or a genetic preset, as in astar:linear-conflict:1.5, beam:1000, genetic:classic
    #[arg(long, value_name = "M", value_delimiter = ',')]
    #[arg(default_value = DEFAULT_METHODS, value_parser = contender)]
    method: Vec<Contender>,

    /// A row for each method and shortest length
    #[arg(long, value_name = "WHAT", ignore_case = true, help_heading = "Studies")]
    #[arg(value_parser = PossibleValuesParser::new(Grouping::NAMES))]
    by: Option<String>,

    /// A row for each value of an option of `solve`, as in mutation-rate=0,0.05,0.2
    #[arg(long, value_name = "OPTION=V,V,...", help_heading = "Studies")]
    vary: Option<String>,

    /// Run genetic and annealing with N seeds on each board, and give every mean a 95% interval
    #[arg(long, value_name = "N", help_heading = "Studies")]
    runs: Option<usize>,

    /// One JSON object a line, for each row
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Comma-separated values, with a header
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    csv: bool,

    /// Also draw the table as an .svg
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    plot: Option<PathBuf>,
}

fn contender(text: &str) -> Result<Contender, Error> {
    text.parse().map_err(|error: Error| error.failure().worded(flags))
}

pub fn run(args: Args, console: &'static Console) -> Result<Exit, Fatal> {
    let Chosen { options, hints } = args.input.flags.read(console)?;
    hints.check_without_moves()?;
    let study = study(args.by.as_deref(), args.vary.as_deref(), args.runs, Units::Required)?;
    let mut comparison = Comparison::with_study(args.method.clone(), options, study)?;
    let chart_file = args.plot.as_deref().map(ChartFile::new).transpose()?;

    // From here on Ctrl-C still prints the rows, with the boards that they got to.
    let _working = console.working();
    let mut batches = Batches::new(args.input.sources(), hints, console)?;
    let (solver, mut title) = (tilewise_frontend::solver(), Title::default());
    let mut exit = Exit::Answered;
    while let Some(boards) = batches.next_for(&comparison) {
        exit = exit.max(add_batch(&mut comparison, &solver, &boards, console)?);
        title.add(&boards);
    }
    exit = exit.max(batches.finish());
    if comparison.rows().is_empty() {
        console.note(chart_file.map(|file| file.0.discard("no row to draw")).transpose()?);
        let fatal = Fatal { exit: exit.max(Exit::BadInput), message: NO_BOARD.into() };
        return if console.cancelled() { Ok(exit) } else { Err(fatal) };
    }

    console.print(|out| match args {
        Args { json: true, .. } => write_json(out, &comparison),
        Args { csv: true, .. } => out.write_all(&comparison_csv(&comparison)?),
        _ => table::write(out, &comparison),
    });
    chart_file.map_or(Ok(()), |file| file.write(|| comparison_chart(&comparison, &title)))?;
    Ok(exit)
}

/// Runs each method on `boards`.
fn add_batch(
    comparison: &mut Comparison,
    solver: &Solver,
    boards: &[Task],
    console: &Console,
) -> Result<Exit, Fatal> {
    let methods = comparison.contenders().len();
    let (started, mut exit) = (Instant::now(), Exit::Answered);
    comparison.add(solver, boards, console, |contender, news| match news {
        News::Starts { number, board } => {
            if console.is_terminal() && started.elapsed() > Duration::from_secs(1) {
                console.say(format_args!(
                    "running {contender}, {number} of {methods}, from board {board}"
                ));
            }
        }
        News::Refuses(cause) => console.note([format!("{contender}: {}", flags(&cause.message))]),
        News::Fails(cause) => {
            let fatal = Fatal::from(cause.clone());
            console.say(format_args!("error: {contender}: {}", fatal.message));
            exit = exit.max(fatal.exit);
        }
    })?;
    Ok(exit)
}

fn write_json(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    comparison.rows().iter().try_for_each(|row| {
        writeln!(out, "{}", serde_json::to_string(&RowRecord(row, comparison.study()))?)
    })
}
