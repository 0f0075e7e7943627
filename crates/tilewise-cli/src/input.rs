//! Boards from arguments, files and standard input, as text or as images.

use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{self, Cursor, ErrorKind, IsTerminal, Read};
use std::path::Path;
use std::sync::Arc;

use tilewise::{
    Arrangement, Board, Code, Entry, Failure, Goal, Message, Pair, ReadOptions, Reader, Reading,
    Task,
};
use tilewise_frontend::scan::is_image;

use crate::console::Console;
use crate::fatal::Fatal;
use crate::images::Role;
use crate::place::Place;
use crate::wording::flags;
use crate::{images, pipe};

/// A board, or why the text at that place is none.
pub type Placed = (Place, Result<Task, Failure>);

/// What an argument stands for.
#[derive(Clone, Copy)]
enum Source<'a> {
    StandardInput,
    File(&'a Path),
    Text(&'a OsStr),
}

type Stream<'a> = Reader<Box<dyn Read + Send + 'a>, Arrangement>;

impl<'a> Source<'a> {
    fn new(argument: &'a OsStr) -> Self {
        match fs::metadata(argument) {
            _ if argument == "-" => Self::StandardInput,
            // A file in a folder that may not be searched is still meant as a file.
            Err(cause) if cause.kind() != ErrorKind::PermissionDenied => Self::Text(argument),
            Err(_) if is_board(argument) => Self::Text(argument),
            _ => Self::File(argument.as_ref()),
        }
    }

    fn open(
        self,
        hints: &ReadOptions,
        role: Role,
        console: &Console,
    ) -> Result<Stream<'a>, Failure> {
        let unreadable =
            |cause| Failure::new(Code::System, format!("cannot read the file: {cause}"));
        let ((mut bytes, arrival), is_pipe): ((Box<dyn Read + Send>, _), _) = match self {
            Self::StandardInput if io::stdin().is_terminal() => {
                return Ok(Reader::puzzles(Box::new(io::stdin()) as Box<dyn Read + Send>, hints)
                    .live(true));
            }
            Self::StandardInput => (pipe::standard_input(), !Path::new("/dev/stdin").is_file()),
            Self::Text(text) => ((Box::new(text.as_encoded_bytes()), None), false),
            Self::File(path) => {
                ((Box::new(File::open(path).map_err(unreadable)?), None), !path.is_file())
            }
        };
        let head = images::head(&mut bytes);
        if is_image(&head) && !matches!(self, Self::Text(_)) {
            return self.scanned(&images::file(head, bytes)?, hints, role, console);
        }
        bytes = Box::new(Cursor::new(head).chain(bytes));
        let reader = Reader::puzzles(bytes, hints);
        Ok(if is_pipe { reader.pipe(arrival) } else { reader })
    }

    /// The puzzle in an image, as if its text had been given.
    fn scanned(
        self,
        image: &[u8],
        hints: &ReadOptions,
        role: Role,
        console: &Console,
    ) -> Result<Stream<'a>, Failure> {
        let text = images::puzzle(image, hints, role)?;
        self.tell(&[format!("the image shows {text}").into()], console);
        // The ways to read are for other texts, except that a start must not go without its goal.
        let mut hints = hints.clone();
        hints.ways.retain(|way| *way == Reading::Pairs);
        Ok(Reader::puzzles(Box::new(Cursor::new(text)) as Box<dyn Read + Send>, &hints))
    }

    /// The start of a message about it.
    fn prefix(self) -> String {
        if let Self::File(path) = self { format!("{}: ", path.display()) } else { String::new() }
    }

    /// Passes on what the reader left out.
    fn tell(self, notes: &[Message], console: &Console) {
        console.note(notes.iter().map(|note| self.prefix() + &flags(note)));
    }

    /// Adds to the failure of a written board that there is no such file either.
    fn blame(self, failure: Failure) -> Failure {
        let Self::Text(text) = self else { return failure };
        if matches!(failure.code, Code::Unpaired | Code::UnclearPair | Code::GoalMismatch) {
            return failure;
        }
        let text = text.to_string_lossy();
        let start: String = text.chars().take(60).collect();
        let more = if start.len() < text.len() { "..." } else { "" };
        failure.after(format!("{start:?}{more} is neither a board nor an existing file: "))
    }

    /// The one board that `read` finds here.
    fn single(
        self,
        hints: &ReadOptions,
        role: Role,
        read: impl FnOnce(Stream<'a>) -> Result<(Pair, Vec<Message>), Failure>,
        console: &Console,
    ) -> Result<Pair, Fatal> {
        let read = self.open(hints, role, console).and_then(read);
        let (pair, notes) = read.map_err(|failure| self.blame(failure).after(self.prefix()))?;
        self.tell(&notes, console);
        Ok(pair)
    }

    /// The boards that `reader` finds here, as they are read.
    fn boards(
        self,
        reader: Result<Stream<'a>, Failure>,
        console: &'a Console,
    ) -> impl Iterator<Item = Placed> + Send + use<'a> {
        let file = if let Self::File(path) = self { Some(path) } else { None };
        let file = file.map(|path| Arc::from(path.to_string_lossy()));
        let place = move |line, error_line| Place { file: file.clone(), line, error_line };
        let unopened = reader.as_ref().err().map(|failure| (place(1, 0), Err(failure.clone())));
        let mut reader = reader.ok();
        unopened.into_iter().chain(std::iter::from_fn(move || {
            let Entry { line, error_line, board, goal, notes, .. } = reader.as_mut()?.next()?;
            self.tell(&notes, console);
            Some(match board {
                Ok(board) => (place(line, line), Ok(task((board, goal)))),
                Err(failure) => (place(line, error_line), Err(self.blame(failure))),
            })
        }))
    }
}

fn task((board, goal): Pair) -> Task {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if board.size().cells() > 100_000 {
        crate::arenas::release_free_pages();
    }
    Task::from(board).with_goal(goal)
}

pub fn is_board(argument: &OsStr) -> bool {
    argument.to_str().is_some_and(|text| {
        text.parse::<Board>().is_ok() || text.len() > 4 && text.parse::<Arrangement>().is_ok()
    })
}

/// The arguments, as one if they are the tiles of a board that the shell split for lack of quotes,
/// or boards that come in `pairs`. No argument means standard input.
pub fn rejoined(arguments: &[OsString], pairs: bool) -> Vec<OsString> {
    let is_tile = |word: &&OsString| match word.as_encoded_bytes() {
        [letter] => letter.is_ascii_alphanumeric(),
        bytes => bytes.len() < 5 && bytes.iter().any(u8::is_ascii_digit),
    };
    let is_part = |word: &OsString| match Source::new(word) {
        Source::Text(text) => !is_board(text),
        _ => word == "/" || word == "." || word == "-",
    };
    match arguments.iter().filter(is_tile).count() > 1 && arguments.iter().all(is_part) {
        true => vec![arguments.join(" ".as_ref())],
        false if arguments.is_empty() => vec!["-".into()],
        false if pairs && arguments.iter().all(|it| matches!(Source::new(it), Source::Text(_))) => {
            vec![arguments.join("\n".as_ref())]
        }
        false => arguments.to_vec(),
    }
}

/// The boards in `sources`, each a board, a file or `-`, as they are read.
pub fn boards<'a>(
    sources: &'a [OsString],
    hints: &'a ReadOptions,
    console: &'a Console,
) -> impl Iterator<Item = Placed> + Send + use<'a> {
    let sources = sources.iter().map(|argument| Source::new(argument));
    sources.flat_map(|source| source.boards(source.open(hints, Role::Start, console), console))
}

/// The one board of `boards`. `who` leads up to "only one": "--moves takes".
pub fn only(boards: &mut impl Iterator<Item = Placed>, who: &str) -> Result<Option<Placed>, Fatal> {
    let first = boards.next();
    match boards.next() {
        Some((place, _)) => Err(Fatal::usage(format!("{place}a second board, but {who} only one"))),
        None => Ok(first),
    }
}

/// The text of an argument that holds moves, or of the file with an extension that it names. With `-`
/// it is standard input, unless one of the `sources` of boards has that.
pub fn moves<'a>(argument: &'a str, sources: &[OsString]) -> Result<Box<dyn Read + 'a>, Fatal> {
    match argument {
        "-" if sources.iter().any(|source| source == "-") => {
            Err(Fatal::usage("only one of the board and the moves can come from standard input"))
        }
        "-" => Ok(Box::new(io::stdin().lock())),
        name if name.contains('.') && Path::new(name).is_file() => match File::open(name) {
            Ok(file) => Ok(Box::new(file)),
            Err(cause) => Err(Fatal::system(format_args!("cannot read {name}"), &cause)),
        },
        moves => Ok(Box::new(moves.as_bytes())),
    }
}

/// The file of this `name`, or for `-` standard input.
pub fn open(name: &Path) -> io::Result<Box<dyn Read>> {
    match name.to_str() {
        Some("-") => Ok(Box::new(io::stdin())),
        _ if name.is_dir() => Err(ErrorKind::IsADirectory.into()),
        _ => Ok(Box::new(File::open(name)?)),
    }
}

/// A contest's input: the number of cases, if it is `counted`, and then the boards.
pub fn contest<'a>(
    hints: &ReadOptions,
    counted: bool,
    console: &'a Console,
) -> Result<(Option<usize>, impl Iterator<Item = Placed> + Send + use<'a>), Fatal> {
    let mut reader = Source::StandardInput.open(hints, Role::Start, console)?;
    let count = counted.then(|| reader.case_count()).transpose()?;
    Ok((count, Source::StandardInput.boards(Ok(reader), console)))
}

/// The one board that `argument` writes out, or that its file holds, and the goal beside it.
pub fn board(argument: &OsStr, hints: &ReadOptions, console: &Console) -> Result<Pair, Fatal> {
    Source::new(argument).single(hints, Role::Start, |reader| reader.single(), console)
}

/// The goal that `--goal` names or writes out, or that its file holds. A name beats a file, and of a
/// start and a goal in a file it is the goal.
pub fn goal(text: &OsStr, hints: &ReadOptions, console: &Console) -> Result<Goal, Fatal> {
    let (written, source) = (text.to_string_lossy(), Source::new(text));
    let goal = if matches!(source, Source::File(_)) && Goal::named(&written).is_none() {
        let hints = ReadOptions { size: hints.size, pieces: hints.pieces, ..Default::default() };
        let pair =
            source.single(&hints, Role::Goal, |reader| reader.any_pieces().single(), console);
        pair.map(|(board, goal)| goal.unwrap_or_else(|| board.into()))
    } else {
        let unread = |failure: Failure| {
            Fatal::usage(flags(&failure.message) + " (nor is there such a file)")
        };
        let read = Goal::read(&written, hints, false).map_err(unread);
        read.inspect(|(_, notes)| source.tell(notes, console)).map(|(goal, _)| goal)
    };
    goal.map_err(|fatal| Fatal { message: format!("--goal: {}", fatal.message), ..fatal })
}
