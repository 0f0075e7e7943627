//! `tilewise grade`.

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::path::PathBuf;
use std::slice;

use tilewise_frontend::json::{grade_notes, grade_records, write_line};
use tilewise_frontend::options::{Chosen, job};
use tilewise_frontend::set_boards;

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::grades::{grades_csv, grades_table};
use crate::options::Flags;
use crate::wording::{aligned, flags};
use crate::{arguments, input};

const EXAMPLES: &str = "\
Examples:
  tilewise grade homework.txt class/*.txt
  tilewise grade homework.txt class/*.txt --csv > grades.csv
  ./program | tilewise grade '1 2 3/0 4 6/7 5 8' -

The verdicts are shortest; longer; solves (no proof in reach); unsolvable (rightly said);
unfinished; illegal; wrong (a solvable board called unsolvable); unreadable; and missing.";

const NOTATION: &str = "Accept only this notation. blank: the way the blank goes; tile: the way \
    tiles go; numbers: the tiles to push; cells: from and to; pieces: G:dl [default: any but tile]";

/// Grade files of answers to the same boards, and print a row for each file
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("notation", |arg| arg.help_heading(None).help(NOTATION)))]
pub struct Args {
    /// A file of boards, or one board written out
    #[arg(value_parser = arguments::source())]
    boards: OsString,

    /// Files with a line for each board: moves, or unsolvable. For a single board, a file may be a
    /// program's whole output. - reads standard input
    #[arg(required = true)]
    answers: Vec<PathBuf>,

    #[command(flatten)]
    flags: Flags<{ job::GRADE }>,

    /// One JSON object a line, for each file and board, with the reasons
    #[arg(long, help_heading = "Output")]
    json: bool,

    /// The same as comma-separated values, with a header
    #[arg(long, conflicts_with = "json", help_heading = "Output")]
    csv: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let Chosen { options, hints } = args.flags.read(console)?;
    let sources = args.answers.iter().map(|name| name.as_os_str()).chain([&*args.boards]);
    if sources.filter(|&name| name == "-").count() > 1 {
        return Err(Fatal::usage("only one file can come from standard input"));
    }
    let boards = input::boards(slice::from_ref(&args.boards), &hints, console);
    let read = boards.map(|(place, task)| {
        task.map_err(|failure| {
            console.say(format_args!("error: {}", place.explain(&failure)));
            (failure.clone(), Fatal::from(failure).exit)
        })
    });
    let (tasks, exits) = set_boards(read, false);
    let mut exit = exits.into_iter().fold(Exit::Answered, Exit::max);
    let Some(tasks) = tasks else { return Ok(exit) };

    let files = args.answers.iter().map(|name| {
        input::open(name).inspect_err(|cause| {
            console.say(format_args!("error: cannot read {}: {cause}", name.display()));
            let is_slip = matches!(cause.kind(), ErrorKind::NotFound | ErrorKind::IsADirectory);
            exit = exit.max(if is_slip { Exit::BadInput } else { Exit::System });
        })
    });
    let graded =
        tilewise_frontend::solver().grade(&tasks, files, hints.notation, &options, console)?;
    let names = Vec::from_iter(args.answers.iter().map(|name| name.display().to_string()));
    console.note(grade_notes(&names, &graded).iter().map(flags));
    let records = grade_records(&names, &graded, flags);
    console.print(|out| match args {
        Args { json: true, .. } => records.iter().try_for_each(|record| write_line(out, record)),
        Args { csv: true, .. } => out.write_all(&grades_csv(&records)?),
        _ => out.write_all(aligned(&grades_table(&records)).as_bytes()),
    });
    Ok(exit)
}
