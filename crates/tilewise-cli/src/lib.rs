//! The `tilewise` command line. All printing, environment variables and exit codes live here.
//!
//! It is a library only so that the Python package can hold it too, and may change in any release.

mod answer;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod arenas;
mod arguments;
mod commands;
mod console;
mod fatal;
mod forecast;
mod grades;
mod images;
mod input;
mod options;
mod output;
mod pipe;
mod place;
mod played;
mod plot;
mod progress;
mod record;
mod signals;
mod wording;

use std::ffi::OsString;

use clap::{CommandFactory, Parser, Subcommand};

use commands::{
    analyse, compare, grade, judge, manual, scan, scramble, shorten, solve, tables, verify,
};
#[doc(hidden)]
pub use compare::{Title, comparison_chart, comparison_csv};
use console::Console;
#[doc(hidden)]
pub use grades::{grades_csv, grades_table};
#[doc(hidden)]
pub use plot::{ChartFile, History, MOST_HISTORIES, histories};
#[doc(hidden)]
pub use record::{Audience, FileFailure, Recording, Records};

const EXAMPLES: &str = "\
Examples:
  tilewise solve '1 2 3/0 4 6/7 5 8'
  tilewise scramble --size 4x4 --count 10 | tilewise solve
  tilewise verify '1 2 3/0 4 6/7 5 8' rdr

Environment:
  TILEWISE_CACHE  The folder for tables (default: the platform's cache folder)
  NO_COLOR        Turns colours off

Exit codes:
  0    Every board was answered; `unsolvable` is an answer
  1    `verify`: the moves do not solve the board
  2    Bad usage, a malformed board, or an image whose board is not found or in doubt
  3    A limit came before any answer, or before the proof that --optimal or `analyse` asked for
  4    The system failed: disk, permissions
  130  Interrupted. At a terminal, and after SIGTERM or SIGHUP, it dies by the signal instead";

/// Solves sliding-tile puzzles of any size, for any goal
#[derive(Parser)]
#[command(name = "tilewise", version, after_help = EXAMPLES, max_term_width = 100)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(Box<solve::Args>),
    Verify(verify::Args),
    #[command(alias = "analyze")]
    Analyse(analyse::Args),
    Shorten(shorten::Args),
    Grade(grade::Args),
    Scramble(scramble::Args),
    Scan(scan::Args),
    Judge(judge::Args),
    Compare(compare::Args),
    Tables(tables::Args),
    #[cfg(feature = "serve")]
    Serve(commands::serve::Args),
    Completions(manual::CompletionsArgs),
    Manual(manual::ManualArgs),
}

/// Runs the command, once in a process, and gives its exit code. Its name is the first argument.
#[doc(hidden)]
pub fn run(arguments: Vec<OsString>) -> u8 {
    let cli = Cli::parse_from(arguments::shielded(arguments, Cli::command));
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    arenas::configure();
    let console = Console::start();
    let result = match cli.command {
        Command::Solve(args) => solve::run(*args, console),
        Command::Verify(args) => verify::run(args, console),
        Command::Analyse(args) => analyse::run(args, console),
        Command::Shorten(args) => shorten::run(args, console),
        Command::Grade(args) => grade::run(args, console),
        Command::Scramble(args) => scramble::run(args, console),
        Command::Scan(args) => scan::run(args, console),
        Command::Judge(args) => judge::run(args, console),
        Command::Compare(args) => compare::run(args, console),
        Command::Tables(args) => tables::run(args, console),
        #[cfg(feature = "serve")]
        Command::Serve(args) => commands::serve::run(args, console),
        Command::Completions(args) => manual::completions(args, console),
        Command::Manual(args) => manual::manual(args, console),
    };
    console.finish(result).code()
}
