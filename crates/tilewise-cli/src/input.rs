//! Boards from arguments, files and standard input.

use std::fmt;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::sync::Arc;

use tilewise::internal::{self, Task, read_count, read_single};
use tilewise::{Board, Error, Goal, Reader, Size};

use crate::console::Console;
use crate::failure::Failure;
use crate::wording::flags;

/// Where a board starts. It displays as the start of a message: `boards.txt: line 3: `.
#[derive(Clone, Debug)]
pub struct Place {
    pub file: Option<Arc<str>>,
    pub line: u64,
    /// The line that an error is about.
    error_line: u64,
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
    pub fn explain(&self, failure: &internal::Failure) -> String {
        let error = failure.worded(flags);
        match (&error, &self.file) {
            (Error::System(_), Some(file)) => format!("{file}: {error}"),
            _ => format!("{}{error}", Self { line: self.error_line, ..self.clone() }),
        }
    }
}

/// A board, or why the text at that place is none.
pub type Placed = (Place, Result<Task, internal::Failure>);

/// What an argument stands for.
#[derive(Clone, Copy)]
enum Source<'a> {
    StandardInput,
    File(&'a str),
    Text(&'a str),
}

type Stream<'a> = Reader<Box<dyn Read + Send + 'a>>;

impl<'a> Source<'a> {
    fn new(argument: &'a str) -> Self {
        match fs::metadata(argument) {
            _ if argument == "-" => Self::StandardInput,
            // A file in a folder that may not be searched is still meant as a file.
            Err(cause) if cause.kind() != ErrorKind::PermissionDenied => Self::Text(argument),
            Err(_) if argument.parse::<Board>().is_ok() => Self::Text(argument),
            _ => Self::File(argument),
        }
    }

    fn open(self) -> Result<Stream<'a>, Error> {
        let (bytes, live): (Box<dyn Read + Send>, _) = match self {
            Self::StandardInput => (Box::new(io::stdin()), !is_file("/dev/stdin")),
            Self::Text(text) => (Box::new(text.as_bytes()), false),
            Self::File(path) => match File::open(path) {
                Ok(file) => (Box::new(file), !is_file(path)),
                Err(cause) => return Err(Error::System(format!("cannot read the file: {cause}"))),
            },
        };
        Ok(Reader::new(bytes).live(live))
    }

    /// Passes on what the reader left out.
    fn tell(self, notes: &[String], console: &Console) {
        for note in notes {
            match self {
                Self::File(path) => console.say(format_args!("note: {path}: {note}")),
                _ => console.say(format_args!("note: {note}")),
            }
        }
    }

    /// Adds to the error of a written board that there is no such file either.
    fn blame(self, error: Error) -> Error {
        match self {
            Self::Text(text) => {
                let start: String = text.chars().take(60).collect();
                let more = if start.len() < text.len() { "..." } else { "" };
                Error::Input(format!(
                    "{start:?}{more} is neither a board nor an existing file: {error}"
                ))
            }
            _ => error,
        }
    }
}

/// False for a pipe or a terminal, and where the system has no such path.
fn is_file(path: &str) -> bool {
    fs::metadata(path).is_ok_and(|metadata| metadata.is_file())
}

/// The arguments, as one if they are the tiles of a board that the shell split for lack of quotes.
pub fn rejoined(arguments: &[String]) -> Vec<String> {
    let is_tile = |argument: &String| argument.len() < 3 && argument.contains(char::is_numeric);
    let is_part = |argument: &String| match Source::new(argument) {
        Source::Text(text) => text.parse::<Board>().is_err(),
        _ => ["/", ".", "-"].contains(&argument.as_str()),
    };
    match arguments.iter().filter(|word| is_tile(word)).count() > 1 && arguments.iter().all(is_part)
    {
        true => vec![arguments.join(" ")],
        false => arguments.to_vec(),
    }
}

/// The boards in `sources`, each a board, a file or `-`, as they are read. No source means
/// standard input. `goal` may settle a shape that the text leaves open.
pub fn boards<'a>(
    sources: &'a [String],
    size: Option<Size>,
    goal: &Goal,
    console: &'a Console,
) -> impl Iterator<Item = Placed> + Send + use<'a> {
    let preferred = written_size(goal);
    let arguments = sources.iter().map(String::as_str).chain(sources.is_empty().then_some("-"));
    arguments.map(Source::new).flat_map(move |source| {
        let file = if let Source::File(path) = source { Some(Arc::from(path)) } else { None };
        let (mut reader, unopened) = match source.open() {
            Ok(reader) => (Some(reader.size(size).preferred_size(preferred)), None),
            Err(error) => (
                None,
                Some((Place { file: file.clone(), line: 1, error_line: 1 }, Err(error.into()))),
            ),
        };
        let read = std::iter::from_fn(move || reader.as_mut()?.next());
        unopened.into_iter().chain(entries(read, source, file, console))
    })
}

fn entries<'a>(
    entries: impl Iterator<Item = tilewise::Entry>,
    source: Source<'a>,
    file: Option<Arc<str>>,
    console: &'a Console,
) -> impl Iterator<Item = Placed> {
    entries.map(move |entry| {
        source.tell(&entry.notes, console);
        let place = Place { file: file.clone(), line: entry.line, error_line: entry.error_line };
        (place, entry.board.map(Task::from).map_err(|error| source.blame(error).into()))
    })
}

/// A contest's input: the number of cases, if it is `counted`, and then boards of one size.
pub fn contest(
    size: Size,
    counted: bool,
    console: &Console,
) -> Result<(Option<usize>, impl Iterator<Item = Placed> + Send), Error> {
    let mut reader = Source::StandardInput.open()?.size(Some(size));
    let count = counted.then(|| read_count(&mut reader)).transpose()?;
    Ok((count, entries(reader, Source::StandardInput, None, console)))
}

pub fn written_size(goal: &Goal) -> Option<Size> {
    if let Goal::Board(board) = goal { Some(board.size()) } else { None }
}

/// The one board that `argument` writes out, or that its file holds.
pub fn board(
    argument: &str,
    size: Option<Size>,
    goal: &Goal,
    console: &Console,
) -> Result<Board, Failure> {
    let source = Source::new(argument);
    let reader = source.open().map(|reader| reader.size(size).preferred_size(written_size(goal)));
    let read = reader.and_then(|reader| read_single(&mut reader.live(false)));
    let (board, notes) = read.map_err(|error| {
        let mut failure = Failure::from(source.blame(error));
        if let Source::File(path) = source {
            failure.message = format!("{path}: {}", failure.message);
        }
        failure
    })?;
    source.tell(&notes, console);
    Ok(board)
}

/// The goal that `--goal` names or writes out, or that its file holds. A name beats a file.
pub fn goal(text: &str, size: Option<Size>, console: &Console) -> Result<Goal, Failure> {
    let read = || board(text, size, &Goal::Standard, console).map(Goal::from);
    let goal = match (Goal::from_text(text, size), Source::new(text)) {
        (Ok(Goal::Board(_)) | Err(_), Source::File(_)) => read(),
        (Ok(goal), _) => Ok(goal),
        // Unlike `from_text`, `read` allows for an index or a length beside the board.
        (Err(error), source) => (matches!(source, Source::Text(_)).then(read).and_then(Result::ok))
            .ok_or_else(|| Failure::usage(format!("{error} (nor is there such a file)"))),
    };
    goal.map_err(|failure| Failure { message: format!("--goal: {}", failure.message), ..failure })
}
