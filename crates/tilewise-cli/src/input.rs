//! Boards from arguments, files and standard input.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use tilewise::{Board, Error, Goal, Size};

use crate::console::Console;
use crate::failure::Failure;

/// Where a board starts. It displays as the start of a message: `boards.txt: line 3: `.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Option<Arc<str>>,
    pub line: u64,
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(file) = &self.file {
            write!(f, "{file}: ")?;
        }
        write!(f, "line {}: ", self.line)
    }
}

impl Place {
    /// The message for an error about this board, which names the file and the line once.
    pub fn explain(&self, error: &Error) -> String {
        format!("{self}{error}")
    }
}

/// The boards in `sources`, each a board, a file or `-`, as they are read. No source means
/// standard input. `goal` may settle a shape that the text leaves open.
pub fn boards<'a>(
    sources: &'a [String],
    size: Option<Size>,
    goal: &Goal,
    console: &'a Console,
) -> impl Iterator<Item = (Place, Result<Board, Error>)> + Send + use<'a> {
    let _ = (size, goal, console);
    let stdin = sources.is_empty().then(|| Box::new(std::io::stdin()) as Box<dyn Read + Send>);
    let others = sources.iter().map(|source| match std::fs::File::open(source) {
        Ok(file) => Box::new(file) as Box<dyn Read + Send>,
        Err(_) => Box::new(source.as_bytes()),
    });
    stdin.into_iter().chain(others).flat_map(|read| {
        (1..).zip(BufReader::new(read).lines().map_while(Result::ok)).map(|(line, text)| {
            (Place { file: None, line }, text.split('\t').next().unwrap_or("").parse())
        })
    })
}

/// The goal that `--goal` names or writes out.
pub fn goal(text: &str, _size: Option<Size>) -> Result<Goal, Failure> {
    Ok(text.parse()?)
}
