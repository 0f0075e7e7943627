//! `tilewise compare`: several methods on the same boards.

mod chart;
mod contender;
mod row;
mod table;

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tilewise::internal::{MOST_CELLS_ALWAYS_PROVEN, Task, check, solve_tasks};
use tilewise::{Board, Error, Method, Observer, Options, Solver};

use crate::console::Console;
use crate::failure::{Exit, Failure};
use crate::input;
use crate::options::{InputArgs, LimitArgs, WorkArgs};
use crate::plot::ChartFile;
use crate::wording::flags;
use contender::Contender;
use row::{Attempt, Row, Shortest};

const EXAMPLES: &str = "\
Examples:
  tilewise scramble --size 3x3 --distance 12 --count 100 | tilewise compare
  tilewise compare boards.txt --method astar,astar:pattern,astar:manhattan:1.5 --plot nodes.svg
  tilewise compare boards.txt --method genetic:classic,genetic:tuned --seed 1 --csv

Without --time-limit, astar, dijkstra, bfs, dfs, greedy and ida get 5s for each board, and the
other methods do their usual amount of work.";

const DEFAULT_METHODS: &str =
    "bfs,astar:misplaced,astar:manhattan,astar:linear-conflict,ida:manhattan,greedy:manhattan";
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// Run several methods on the same boards, and print a table
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs,

    /// Methods of `solve`, with commas between. After a colon: a heuristic or weight, a beam
    /// width, or a genetic preset, as in astar:linear-conflict:1.5, beam:1000, genetic:classic
    #[arg(long, value_name = "M", value_delimiter = ',')]
    #[arg(default_value = DEFAULT_METHODS)]
    method: Vec<Contender>,

    /// For genetic [default: 0]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// One JSON object a line, for each method
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Comma-separated values, with a header
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    csv: bool,

    /// Also draw the table as an .svg
    #[arg(long, value_name = "FILE", help_heading = "Output")]
    plot: Option<PathBuf>,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    work: WorkArgs,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let mut options = args.limits.options();
    options.goal = args.input.board.goal(console)?;
    check(&options)?;
    let each_options =
        |each: &Contender| each.options(&options, &args.work, args.seed.unwrap_or(0));
    let all_options: Vec<Options> = args.method.iter().map(each_options).collect();
    all_options.iter().try_for_each(check)?;
    let is_unused =
        |given: bool, used: fn(&Options) -> bool| given && !all_options.iter().any(used);
    if is_unused(args.work.effort.is_some(), |options| options.effort.is_some()) {
        return Err(Failure::usage(
            "--effort applies only to auto, beam and genetic, and to no beam of a given width",
        ));
    }
    if is_unused(args.work.node_limit.is_some(), |options| options.node_limit.is_some()) {
        return Err(Failure::usage("--node-limit does not apply to constructive"));
    }
    if args.seed.is_some() && !args.method.iter().any(|each| each.method() == Method::Genetic) {
        return Err(Failure::usage("--seed applies only to genetic, which is not being compared"));
    }
    let chart_file = args.plot.as_deref().map(ChartFile::new).transpose()?;
    let (boards, mut exit) = solvable_boards(&args, &options, console)?;

    // From here on Ctrl-C still prints the rows, with the boards that they got to.
    let _working = console.working();
    let (solver, started) = (tilewise_settings::solver(), Instant::now());
    let mut results = Vec::new();
    for (contender, options) in
        args.method.iter().zip(&all_options).take_while(|_| !console.cancelled())
    {
        if console.is_terminal() && started.elapsed() > Duration::from_secs(1) {
            let (number, all) = (results.len() + 1, args.method.len());
            console.say(format_args!("running {contender}, {number} of {all}"));
        }
        let attempts = attempt(&solver, boards.iter(), options, console)?;
        if let Some(error) = attempts.iter().find_map(|attempt| attempt.as_ref().err()) {
            console.say(format_args!("error: {contender}: {error}"));
            exit = exit.max(Failure::from(error.clone()).exit);
        }
        results.push(attempts);
    }
    options.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
    let shortest = shortest(&solver, &boards, &results, &options, console)?;
    let rows = args.method.iter().zip(&results);
    let rows: Vec<_> = rows.map(|(name, attempts)| Row::new(name, attempts, &shortest)).collect();

    console.print(|out| match args {
        Args { json: true, .. } => write_json(out, &rows),
        Args { csv: true, .. } => write_csv(out, &rows),
        _ => table::write(out, &rows),
    });
    chart_file.map_or(Ok(()), |file| chart::write(&file, &rows, &boards))?;
    Ok(exit)
}

/// The boards to compare on. The others are reported and left out.
fn solvable_boards(
    args: &Args,
    options: &Options,
    console: &Console,
) -> Result<(Vec<Board>, Exit), Failure> {
    let (mut boards, mut exit) = (Vec::new(), Exit::Answered);
    for (place, board) in
        input::boards(&args.input.sources(), args.input.board.size, &options.goal, console)
    {
        match board.and_then(|Task { board, .. }| Ok((board.why_unsolvable(&options.goal)?, board)))
        {
            Ok((None, board)) => boards.push(board),
            Ok((Some(why), _)) => {
                let why = Failure::from(tilewise::internal::Failure::from(&why)).message;
                console.say(format_args!("note: {place}unsolvable, so left out: {why}"))
            }
            Err(error) => {
                console.say(format_args!("error: {}", place.explain(&error)));
                exit = exit.max(Failure::from(error).exit);
            }
        }
    }
    if boards.is_empty() {
        let message = "there is no solvable board to compare the methods on".to_owned();
        return Err(Failure { exit: exit.max(Exit::BadInput), message });
    }
    Ok((boards, exit))
}

/// One result for each board, in order, up to an interruption.
fn attempt<'a>(
    solver: &Solver,
    boards: impl Iterator<Item = &'a Board> + Send,
    options: &Options,
    console: &Console,
) -> Result<Vec<Result<Attempt, Error>>, Error> {
    let mut attempts = Vec::new();
    solve_tasks(
        solver,
        boards.map(|board| ((), Ok(board.clone().into()))),
        options,
        console,
        |(), answer| {
            attempts
                .push(answer.map(|report| Attempt::new(&report)).map_err(|why| why.worded(flags)));
            ControlFlow::Continue(())
        },
    )?;
    Ok(attempts)
}

/// What is known of each board's shortest length, from the methods or else from `auto`.
fn shortest(
    solver: &Solver,
    boards: &[Board],
    results: &[Vec<Result<Attempt, Error>>],
    options: &Options,
    console: &Console,
) -> Result<Vec<Shortest>, Error> {
    let mut shortest = vec![Shortest::default(); boards.len()];
    for (index, attempt) in results.iter().flat_map(|attempts| attempts.iter().enumerate()) {
        shortest[index].learn(attempt);
    }
    let is_open = |&index: &usize| {
        shortest[index].is_open() && boards[index].size().cells() <= MOST_CELLS_ALWAYS_PROVEN
    };
    let open: Vec<_> = (0..boards.len()).filter(is_open).collect();
    let proofs = attempt(solver, open.iter().map(|&index| &boards[index]), options, console)?;
    open.iter().zip(&proofs).for_each(|(&index, proof)| shortest[index].learn(proof));
    Ok(shortest)
}

fn write_json(out: &mut dyn io::Write, rows: &[Row]) -> io::Result<()> {
    rows.iter().try_for_each(|row| writeln!(out, "{}", serde_json::to_string(row)?))
}

fn write_csv(out: &mut dyn io::Write, rows: &[Row]) -> io::Result<()> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    rows.iter().try_for_each(|row| csv.serialize(row))?;
    out.write_all(&csv.into_inner().map_err(|error| error.into_error())?)
}
