//! `tilewise analyse`.

mod table;

use std::ops::ControlFlow;

use tilewise::{Analysis, Notation, Outcome, Questions, Task};
use tilewise_frontend::fields::with_analysis_fields;
use tilewise_frontend::json::{Object, write_line};
use tilewise_frontend::options::{Chosen, job};

use crate::answer::{placed, refuse, summary};
use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::forecast::batch;
use crate::input;
use crate::options::InputArgs;
use crate::place::Place;
use crate::wording::flags;

const EXAMPLES: &str = "\
Examples:
  tilewise analyse '8 6 7/2 5 4/3 0 1'
  tilewise analyse '0 3/2 1' --solutions all
  tilewise analyse '1 2 3/0 4 6/7 5 8' --moves rrldr
  tilewise scramble --size 4x4 --count 100 | tilewise analyse --json";

/// Prove the distance, every best first move, and the number of shortest solutions
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    input: InputArgs<{ job::ANALYSE }>,

    /// List the first N shortest solutions in the order of the blank's moves, or all
    #[arg(long, value_name = "N", value_parser = how_many)]
    solutions: Option<usize>,

    /// For a single board: find the mistakes in these moves. - reads them from standard input
    #[arg(long)]
    moves: Option<String>,

    /// One JSON object a line
    #[arg(long, help_heading = "Output")]
    json: bool,
}

fn how_many(text: &str) -> Result<usize, &'static str> {
    match text.eq_ignore_ascii_case("all") {
        true => Ok(usize::MAX),
        false => text.parse().map_err(|_| "write a whole number, or all"),
    }
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let (Chosen { options, hints }, sources) =
        (args.input.flags.read(console)?, args.input.sources());
    let (mut boards, mut questions) =
        (input::boards(&sources, &hints, console), Questions::default());
    questions.solutions = args.solutions;
    let mut single = None;
    if let Some(moves) = &args.moves {
        let moves = input::moves(moves, &sources)?;
        single = input::only(&mut boards, "--moves takes")?;
        if let Some((_, Ok(task))) = &single {
            let read = Notation::read(task.start(), hints.notation, moves);
            questions.moves = Some(read.map_err(|failure| failure.after("--moves: "))?);
        }
    }
    let boards = batch(
        single.into_iter().chain(boards),
        &sources,
        |board| Notation::for_puzzle(board, hints.notation),
        console,
    );
    let (solver, mut exit, mut is_first) = (tilewise_frontend::solver(), Exit::Answered, true);
    solver.analyse_many(
        boards,
        &questions,
        &options,
        console,
        |(place, task, _working), answer| {
            if console.is_closed() {
                return ControlFlow::Break(());
            } else if !std::mem::take(&mut is_first) && !args.json {
                console.line("");
            }
            exit = exit.max(match (task, answer) {
                (Some((notation, task)), Ok(analysis)) => {
                    let answer = Answer {
                        task: &task,
                        questions: &questions,
                        analysis: &analysis,
                        notation,
                    };
                    answer.print(&place, args.json, console)
                }
                (_, Err(error)) => refuse(&place, error.into(), args.json, console),
                (None, Ok(_)) => unreachable!("only a board gets an analysis"),
            });
            ControlFlow::Continue(())
        },
    )?;
    Ok(exit)
}

struct Answer<'a> {
    task: &'a Task,
    questions: &'a Questions,
    analysis: &'a Analysis,
    notation: Notation,
}

impl Answer<'_> {
    fn print(&self, place: &Place, as_json: bool, console: &Console) -> Exit {
        let analysed = (self.task.start(), self.questions.moves.as_ref(), self.analysis);
        console.print(|out| match as_json {
            true => with_analysis_fields(analysed, self.notation, flags, |fields| {
                placed(place, Some(self.task), |more| write_line(out, &Object([fields, more])))
            }),
            false => table::write(out, self),
        });
        let report = self.analysis.report();
        if as_json && report.solution().is_none() {
            console.say(format_args!("{place}{}", summary(report)));
        }
        if let Outcome::Stopped { .. } = report.outcome { Exit::Stopped } else { Exit::Answered }
    }
}
