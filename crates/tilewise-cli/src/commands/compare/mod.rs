//! `tilewise compare`: several methods on the same boards.

mod batches;
mod chart;
mod contender;
mod row;
mod table;

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use tilewise::internal::{
    Code, Failure, MOST_CELLS_ALWAYS_PROVEN, Task, check, check_ordinary, solve_tasks,
};
use tilewise::{Error, Method, Metric, Notation, Observer, Options, Reading, Solver};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::options::{CostArgs, InputArgs, LimitArgs, WorkArgs, one_of};
use crate::plot::ChartFile;
use batches::Batches;
use chart::Title;
use contender::Contender;
use row::{Attempt, Miss, Row, Shortest, Totals};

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

    #[command(flatten)]
    costs: CostArgs,

    /// Methods of `solve`, with commas between. After a colon: a heuristic or weight, a beam
    /// width, or a genetic preset, as in astar:linear-conflict:1.5, beam:1000, genetic:classic
    #[arg(long, value_name = "M", value_delimiter = ',')]
    #[arg(default_value = DEFAULT_METHODS)]
    method: Vec<Contender>,

    /// For --read moves [default: blank, or numbers if a scramble starts with one]
    #[arg(long, value_name = "N", ignore_case = true)]
    #[arg(value_parser = one_of::<Notation>(Notation::NAMES))]
    notation: Option<Notation>,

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

pub fn run(args: Args, console: &'static Console) -> Result<Exit, Fatal> {
    let options = args.limits.options(console);
    let hints = args.input.hints(args.notation, console)?;
    if args.notation.is_some() && !hints.ways.contains(&Reading::Moves) {
        return Err(Fatal::usage("--notation applies only to --read moves"));
    }
    let options = args.costs.options(options, hints.goal.clone());
    check(&options)?;
    let each_options =
        |each: &Contender| each.options(&options, &args.work, args.seed.unwrap_or(0));
    let all_options: Vec<Options> = args.method.iter().map(each_options).collect();
    all_options.iter().try_for_each(check)?;
    let is_unused =
        |given: bool, used: fn(&Options) -> bool| given && !all_options.iter().any(used);
    if is_unused(args.work.effort.is_some(), |options| options.effort.is_some()) {
        return Err(Fatal::usage(
            "--effort applies only to auto, beam and genetic, and to no beam of a given width",
        ));
    }
    if is_unused(args.work.node_limit.is_some(), |options| options.node_limit.is_some()) {
        return Err(Fatal::usage("--node-limit does not apply to constructive"));
    }
    if args.seed.is_some() && !args.method.iter().any(|each| each.method() == Method::Genetic) {
        return Err(Fatal::usage("--seed applies only to genetic, which is not being compared"));
    }
    let chart_file = args.plot.as_deref().map(ChartFile::new).transpose()?;

    // From here on Ctrl-C still prints the rows, with the boards that they got to.
    let _working = console.working();
    let mut batches = Batches::new(args.input.sources(), hints, options.clone(), console)?;
    let (solver, mut totals, mut title) =
        (tilewise_settings::solver(), Vec::new(), Title::default());
    let mut exit = Exit::Answered;
    for boards in &mut batches {
        exit = exit.max(add_batch(&args, &solver, &boards, &options, &mut totals, console)?);
        title.add(&boards);
    }
    exit = exit.max(batches.finish());
    if totals.is_empty() {
        let message = "there is no solvable board to compare the methods on".to_owned();
        let fatal = Fatal { exit: exit.max(Exit::BadInput), message };
        return if console.cancelled() { Ok(exit) } else { Err(fatal) };
    }
    let is_priced =
        options.tile_costs.is_some() || options.metric.unwrap_or_default() != Metric::Single;
    let rows = args.method.iter().zip(&totals).map(|(name, all)| all.row(name, is_priced));
    let rows: Vec<_> = rows.collect();

    console.print(|out| match args {
        Args { json: true, .. } => write_json(out, &rows),
        Args { csv: true, .. } => write_csv(out, &rows),
        _ => table::write(out, &rows),
    });
    chart_file.map_or(Ok(()), |file| chart::write(&file, &rows, &title))?;
    Ok(exit)
}

/// Runs each method on `boards`. A method has `totals` from when it first starts.
fn add_batch(
    args: &Args,
    solver: &Solver,
    boards: &[Task],
    options: &Options,
    totals: &mut Vec<Totals>,
    console: &Console,
) -> Result<Exit, Fatal> {
    let (started, mut results, mut exit) = (Instant::now(), Vec::new(), Exit::Answered);
    for (index, contender) in args.method.iter().enumerate().take_while(|_| !console.cancelled()) {
        totals.resize_with(totals.len().max(index + 1), Totals::default);
        if console.is_terminal() && started.elapsed() > Duration::from_secs(1) {
            let (number, all, first) = (index + 1, args.method.len(), totals[index].boards() + 1);
            console.say(format_args!("running {contender}, {number} of {all}, from board {first}"));
        }
        let options = contender.options(options, &args.work, args.seed.unwrap_or(0));
        let attempts = attempt(solver, boards.iter(), &options, console)?;
        for is_refusal in [true, false].into_iter().filter(|&it| !totals[index].has_missed(it)) {
            let mut misses = attempts.iter().filter_map(|attempt| attempt.as_ref().err());
            let Some(miss) = misses.find(|miss| miss.is_refusal == is_refusal) else { continue };
            let (fatal, kind) =
                (Fatal::from(miss.cause.clone()), if is_refusal { "note" } else { "error" });
            console.say(format_args!("{kind}: {contender}: {}", fatal.message));
            exit = if is_refusal { exit } else { exit.max(fatal.exit) };
        }
        results.push(attempts);
    }
    let mut options = options.clone();
    options.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
    let shortest = shortest(solver, boards, &results, &options, console)?;
    for (totals, attempts) in totals.iter_mut().zip(&results) {
        attempts.iter().zip(&shortest).for_each(|(attempt, &known)| totals.add(attempt, known));
    }
    Ok(exit)
}

/// One result for each board, in order, up to an interruption.
fn attempt<'a>(
    solver: &Solver,
    boards: impl Iterator<Item = &'a Task> + Send,
    options: &Options,
    console: &Console,
) -> Result<Vec<Result<Attempt, Miss>>, Error> {
    let mut attempts = Vec::new();
    solve_tasks(
        solver,
        boards.map(|board| (board, Ok(board.clone()))),
        options,
        console,
        |task, answer| {
            let goal = task.goal.as_deref().unwrap_or(&options.goal);
            let is_variant = || check_ordinary(&task.board, goal, options, "").is_err();
            let miss = |cause: Failure| Miss {
                is_refusal: cause.code == Code::Unsupported && is_variant(),
                cause,
            };
            attempts.push(answer.map(|report| Attempt::new(&report)).map_err(miss));
            ControlFlow::Continue(())
        },
    )?;
    Ok(attempts)
}

/// What is known of each board's shortest length, from the methods or else from `auto`.
fn shortest(
    solver: &Solver,
    boards: &[Task],
    results: &[Vec<Result<Attempt, Miss>>],
    options: &Options,
    console: &Console,
) -> Result<Vec<Shortest>, Error> {
    let mut shortest = vec![Shortest::default(); boards.len()];
    for (index, attempt) in results.iter().flat_map(|attempts| attempts.iter().enumerate()) {
        shortest[index].learn(attempt);
    }
    let is_open = |&index: &usize| {
        shortest[index].is_open() && boards[index].board.size().cells() <= MOST_CELLS_ALWAYS_PROVEN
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
