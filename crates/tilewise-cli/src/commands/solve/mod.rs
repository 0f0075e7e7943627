//! `tilewise solve`.

mod answer;

use std::ops::ControlFlow;
use std::path::PathBuf;

use tilewise::internal::{Task, check, solve_tasks};
use tilewise::{Heuristic, Method, Notation, Options, ReadOptions, Report};
use tilewise_frontend::check_checkpoint_name;

use crate::answer::refuse;
use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::forecast::batch;
use crate::genetic_options::GeneticArgs;
use crate::input::{self, Placed};
use crate::options::{CostArgs, CourseArgs, InputArgs, LimitArgs, WorkArgs, one_of};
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
    input: InputArgs,

    #[command(flatten)]
    costs: CostArgs,

    /// auto is proven shortest up to 16 cells, and very short above
    #[arg(long, value_name = "M", default_value = "auto", ignore_case = true)]
    #[arg(value_parser = one_of::<Method>(&[Method::NAMES, &["ucs"]].concat()))]
    method: Method,

    /// For astar, greedy, ida, hill-climbing and annealing [default: manhattan]
    #[arg(long, value_name = "H", ignore_case = true)]
    #[arg(value_parser = one_of::<Heuristic>(Heuristic::NAMES))]
    heuristic: Option<Heuristic>,

    /// For astar and ida: accept an answer up to W times the shortest length
    #[arg(long, value_name = "W")]
    weight: Option<f64>,

    /// For beam: the boards kept at each depth [default: follows the size]
    #[arg(long, value_name = "N")]
    beam_width: Option<usize>,

    /// Prove the answer shortest, however long that takes
    #[arg(long)]
    optimal: bool,

    /// Keep the finished answers here, and with --optimal the proof in progress. The same command
    /// goes on from there
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,

    /// blank: the way the blank goes; tile: the way tiles go; numbers: the tiles to push; cells:
    /// from and to, as in 5-4, which several blanks need and get [default: blank]
    #[arg(long, value_name = "N", ignore_case = true, help_heading = "Output")]
    #[arg(value_parser = one_of::<Notation>(Notation::NAMES))]
    notation: Option<Notation>,

    /// One JSON object a line
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// Print the board after each move, in place of the line of moves
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    show: bool,

    /// Use no vector instructions. The answers are the same, only slower
    #[arg(long, help_heading = "Limits")]
    no_vectors: bool,

    #[command(flatten)]
    limits: LimitArgs,

    #[command(flatten)]
    work: WorkArgs,

    #[command(flatten)]
    course: CourseArgs,

    #[command(flatten)]
    records: RecordArgs,

    #[command(flatten)]
    genetic: GeneticArgs,
}

impl Args {
    fn options(&self, hints: &ReadOptions) -> Result<Options, Fatal> {
        let mut options = self.costs.options(self.limits.options(), hints.goal.clone());
        options.method = self.method;
        options.heuristic = self.heuristic.clone();
        options.weight = self.weight;
        options.beam_width = self.beam_width;
        options.optimal = self.optimal;
        options.checkpoint = self.checkpoint.clone();
        options.no_vectors = self.no_vectors;
        options.seed = self.genetic.seed;
        options.genetic = self.genetic.settings();
        (options.effort, options.node_limit) = (self.work.effort, self.work.node_limit);
        self.course.add_to(&mut options);
        options.tree = self.records.wants_tree();
        check(&options)?;
        self.checkpoint.as_deref().map_or(Ok(()), check_checkpoint_name)?;
        Ok(options)
    }
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let hints = args.input.hints(args.notation, console)?;
    let options = args.options(&hints)?;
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
    solve_tasks(
        &tilewise_frontend::solver(),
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
                (_, Err(error)) => refuse(&place, error, args.json, console),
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
        audience.recorders.iter().try_for_each(|recorder| recorder.accept(&task.board))?;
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
