//! `tilewise judge`.

mod peak_memory;
mod rules;

use std::io::{self, Write};
use std::ops::ControlFlow;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilewise::genetic::Preset;
use tilewise::{
    Code, Error, Failure, Goal, GoalTest, Limit, Method, Move, Observer, Options, Outcome,
    ReadOptions, Reading, Report, Size, Task, Ties,
};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::input::{self, Placed};
use crate::place::Place;
use rules::{JUDGES, Judge, Solver, Target};

const EXAMPLES: &str = "\
Examples:
  tilewise judge
  echo '2 3 4 1 5 x 7 6 8' | tilewise judge poj1077
  tilewise judge uva10181 < input.txt
  echo '1 2 3 x 4 6 7 5 8' | tilewise judge poj1077-genetic --seed 1
  echo 1,2,5,3,4,0,6,7,8 | tilewise judge columbia --method bfs";

/// Read standard input and answer exactly as an online judge expects
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The problem. Without it, they are listed
    #[arg(ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(JUDGES.iter().map(|judge| judge.name)))]
    name: Option<String>,

    /// For poj1077-genetic. Without it a seed is drawn and reported
    #[arg(long, value_name = "N", requires = "name")]
    seed: Option<u64>,

    /// For columbia, which needs it. ast is its name for astar
    #[arg(long, value_name = "M", requires = "name", ignore_case = true)]
    #[arg(value_parser = PossibleValuesParser::new(["bfs", "dfs", "astar", "ast"]).try_map(textbook_method))]
    method: Option<Method>,
}

fn textbook_method(name: String) -> Result<Method, tilewise::Error> {
    if name.eq_ignore_ascii_case("ast") { Ok(Method::Astar) } else { name.parse() }
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let name = args.name.unwrap_or_default();
    let Some(judge) = JUDGES.iter().find(|judge| judge.name.eq_ignore_ascii_case(&name)) else {
        for Judge { name, problem, .. } in JUDGES {
            console.line(format_args!("{name:<17}{problem}"));
        }
        return Ok(Exit::Answered);
    };
    let options = judge.options(args.seed, args.method)?;
    let size = Size::new(judge.size.0, judge.size.1)?;
    let is_paired = judge.goal == Target::InInput;
    let ways = vec![if is_paired { Reading::Pairs } else { Reading::List }];
    let hints = ReadOptions { size: Some(size), ways, ..ReadOptions::default() };
    let (count, boards) = input::contest(&hints, judge.counted, console)?;
    // A start without its goal is an input that ends early.
    let is_case = |(_, task): &Placed| {
        !is_paired || !task.as_ref().is_err_and(|it| it.code == Code::Unpaired)
    };
    let boards = boards.take(count.unwrap_or(usize::MAX)).take_while(is_case);
    let only_ordinary = |task: Task| {
        let (board, goal) = task.start().clone().into_ordinary(task.goal().cloned(), "a judge")?;
        Ok(Task::from(board).with_goal(goal.map(Goal::from)))
    };
    let boards = boards.map(|(place, task)| {
        ((place, console.working()), task.map_err(Error::from).and_then(only_ordinary))
    });
    let mut sheet = Sheet { judge, console, seed: args.seed, cases: 0, exit: Exit::Answered };
    tilewise_frontend::solver().solve_many(
        boards,
        &options,
        console,
        |(place, _working), answer| {
            sheet.write(&place, answer.map_err(Failure::from));
            ControlFlow::Continue(())
        },
    )?;
    match count {
        Some(count) if sheet.cases < count && !console.cancelled() => Err(Fatal::usage(format!(
            "the count at the top is {count}, but the input ends before case {} is complete",
            sheet.cases + 1
        ))),
        _ => Ok(sheet.exit),
    }
}

impl Judge {
    fn options(&self, seed: Option<u64>, method: Option<Method>) -> Result<Options, Fatal> {
        let (mut options, name) = (Options::default(), self.name);
        options.goal = match self.goal {
            Target::BlankFirst => Goal::BlankFirst,
            Target::Snail => Goal::Snail,
            Target::Standard | Target::InInput => Goal::Standard,
        };
        if self.solver == Solver::ClassicGenetic {
            (options.method, options.seed) = (Method::Genetic, seed);
            options.genetic.preset = Some(Preset::Classic);
        } else if seed.is_some() {
            return Err(Fatal::usage(format!(
                "--seed does not apply to {name}, which uses no chance"
            )));
        }
        if self.solver == Solver::Textbook {
            let missing = || Fatal::usage(format!("{name} needs --method bfs, dfs or astar"));
            options.method = method.ok_or_else(missing)?;
            (options.move_order, options.goal_test) =
                (Some("udlr".parse()?), Some(GoalTest::Removed));
            options.ties = (options.method == Method::Astar).then_some(Ties::Oldest);
        } else if method.is_some() {
            return Err(Fatal::usage(format!("--method does not apply to {name}")));
        }
        Ok(options)
    }
}

/// The answers so far.
struct Sheet<'a> {
    judge: &'a Judge,
    console: &'a Console,
    seed: Option<u64>,
    cases: usize,
    exit: Exit,
}

impl Sheet<'_> {
    fn write(&mut self, place: &Place, answer: Result<Report, Failure>) {
        let Self { judge, console, .. } = *self;
        self.cases += 1;
        let template = answer.as_ref().ok().and_then(|report| match report.outcome {
            Outcome::Solved(_) => Some(judge.solved),
            Outcome::Unsolvable(_) => Some(judge.unsolvable),
            _ => judge.not_found.filter(|_| report.limit == Some(Limit::Work)),
        });
        console.print(|out| {
            if self.cases > 1 {
                out.write_all(judge.between.as_bytes())?;
            }
            match &answer {
                Ok(report) => fill(out, template.unwrap_or(report.status()), self.cases, report),
                Err(_) => writeln!(out, "invalid"),
            }
        });
        match answer {
            Err(mut error) => {
                // A judge takes none of the options that advice names.
                error.message = error.message.without_advice();
                console.say(format_args!("error: {}", place.explain(&error)));
                self.exit = self.exit.max(Fatal::from(error).exit);
            }
            Ok(report) if template.is_none() => {
                console
                    .say(format_args!("{place}stopped: {}", report.reason().unwrap_or_default()));
                self.exit = self.exit.max(Exit::Stopped);
            }
            Ok(Report { seed: Some(seed), .. }) if self.seed.is_none() => {
                console.say(format_args!("{place}seed {seed}"));
            }
            Ok(_) => {}
        }
    }
}

fn fill(out: &mut dyn Write, template: &str, case: usize, report: &Report) -> io::Result<()> {
    for piece in template.split(['{', '}']) {
        match (piece, report.solution()) {
            ("case", _) => write!(out, "{case}"),
            ("generations", _) => write!(out, "{}", report.generations.unwrap_or(0)),
            ("expanded", _) => write!(out, "{}", report.expanded),
            ("depth", _) => write!(out, "{}", report.depth.unwrap_or(0)),
            ("seconds", _) => write!(out, "{:.8}", report.time.as_secs_f64()),
            ("megabytes", _) => {
                write!(out, "{:.8}", peak_memory::bytes()? as f64 / f64::from(1 << 20))
            }
            ("words", Some(solution)) => {
                let word = |step: Move| ["'Down'", "'Left'", "'Right'", "'Up'"][step as usize];
                write!(out, "{}", Vec::from_iter(solution.moves().iter().map(word)).join(", "))
            }
            ("length", Some(solution)) => write!(out, "{}", solution.length()),
            ("moves", Some(solution)) => write!(out, "{}", solution.moves()),
            ("MOVES", Some(solution)) => {
                write!(out, "{}", solution.moves().to_string().to_uppercase())
            }
            (text, _) => out.write_all(text.as_bytes()),
        }?;
    }
    writeln!(out)
}
