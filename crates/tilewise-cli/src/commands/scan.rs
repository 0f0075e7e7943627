//! `tilewise scan`.

use std::ffi::OsString;
use std::io::{self, ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use tilewise::scan::{Scan, ScanStatus};
use tilewise::{Code, Failure, Goal, ReadOptions, Size};
use tilewise_frontend::json::write_line;
use tilewise_frontend::scan::{ScanInput, ScanRecord, puzzle_text};

use crate::answer::refuse;
use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::place::Place;
use crate::{images, input};

const EXAMPLES: &str = "\
Examples:
  tilewise scan screenshot.png
  tilewise scan pieces.jpg --original whole.jpg | tilewise solve
  tilewise scan photo.jpg --size 4x4 --corners 210,340,1630,310,1700,1750,180,1790

It prints BOARD, or BOARD -> GOAL where the goal is not the standard one. If some cells are in
doubt, it prints its best guess, names them, and exits with 2.";

/// Print the board that a screenshot or a photo shows
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A PNG, JPEG or WebP file. None, or -, reads standard input
    image: Option<PathBuf>,

    /// An image of the whole picture, or of the solved puzzle
    #[arg(long, value_name = "IMAGE")]
    original: Option<PathBuf>,

    /// The goal of numbered tiles: standard, blank-first, snail, a board or a file
    #[arg(long)]
    goal: Option<OsString>,

    /// The board's columns by rows, such as 4x3
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,

    /// The grid's corners in pixels, clockwise from its top left
    #[arg(long, value_name = "X,Y,X,Y,X,Y,X,Y", value_delimiter = ',', allow_hyphen_values = true)]
    corners: Option<Vec<f32>>,

    /// A JSON object, which also has the corners and the cells in doubt
    #[arg(long)]
    json: bool,
}

pub fn run(args: Args, console: &Console) -> Result<Exit, Fatal> {
    let name = args.image.as_deref().unwrap_or("-".as_ref());
    let is_piped = |path: &&Path| *path == Path::new("-");
    match [name].into_iter().chain(args.original.as_deref()).filter(is_piped).count() {
        2 => return Err(Fatal::usage("only one of the two images can come from standard input")),
        1 if io::stdin().is_terminal() => return Err(Fatal::usage("name an image's file")),
        _ => {}
    }
    let file = Some(name).filter(|it| !is_piped(it)).map(|it| it.to_string_lossy().into());
    let place = Place { file, line: 0, error_line: 0 };
    let hints = ReadOptions { size: args.size, ..ReadOptions::default() };
    let goal = args.goal.as_ref().map(|it| input::goal(it, &hints, console)).transpose()?;
    let found = match args.scan(name, goal.as_ref()) {
        Ok(found) => found,
        Err(failure) => return Ok(refuse(&place, failure, args.json, console)),
    };
    match args.json {
        true => console.print(|out| write_line(out, &ScanRecord::from(&found))),
        false => console.line(puzzle_text(&found)),
    }
    if found.status == ScanStatus::Read {
        return Ok(Exit::Answered);
    }
    console.say(format_args!("{place}unsure: {}", images::what_to_check(&found)));
    Ok(Exit::BadInput)
}

impl Args {
    fn scan(&self, name: &Path, goal: Option<&Goal>) -> Result<Scan, Failure> {
        let original = self.original.as_deref().map(read).transpose();
        let original = original.map_err(|failure| failure.after("--original: "))?;
        let (size, corners) = (self.size, self.corners.as_deref());
        ScanInput { image: &read(name)?, original: original.as_deref(), goal, size, corners }.scan()
    }
}

fn read(name: &Path) -> Result<Vec<u8>, Failure> {
    let mut source = input::open(name).map_err(|cause| match cause.kind() {
        ErrorKind::NotFound => Failure::new(Code::Malformed, "there is no such file"),
        _ => Failure::new(Code::System, format!("cannot read the file: {cause}")),
    })?;
    images::file(images::head(&mut source), source)
}
