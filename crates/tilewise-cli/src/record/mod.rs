//! Files that record the work on a board, for the command line and for Python.

mod fitness_plot;
mod history;
mod picture;
mod recorder;
mod steps;
mod stream;
mod trace;
mod tree;

use std::collections::HashSet;
use std::path::{self, Path, PathBuf};

use tilewise::{
    Arrangement, Code, Event, Failure, Message, Observer, Options, Report, Setting, Task,
};

use recorder::{Opener, Recorder};

/// In a file's name, this stands for the board's number.
const NUMBER: &str = "{n}";

/// The option that names each kind of file.
const KINDS: [(&str, Opener); 6] = [
    ("picture", picture::open),
    ("trace", trace::open),
    ("tree", tree::open),
    ("steps", steps::open),
    ("history", history::open),
    ("plot", fitness_plot::open),
];

/// A failure, and the file that it is about.
pub type FileFailure = (PathBuf, Failure);

/// The files that were asked for.
#[derive(Clone, Default)]
pub struct Records {
    /// The option, the opener and the name of each.
    files: Vec<(&'static str, Opener, PathBuf)>,
    /// The files that are read or have been written, and so may not be written again.
    taken: HashSet<PathBuf>,
}

/// The recorders of one board.
#[derive(Default)]
pub struct Recording(Vec<(PathBuf, Box<dyn Recorder>)>);

/// Another observer and the recorders of a board, as one observer.
pub struct Audience<'a>(pub &'a dyn Observer, pub &'a Recording);

/// The one name by which a file is known. A device or a pipe loses nothing, and has none.
fn identity(name: &Path) -> Option<PathBuf> {
    match name.canonicalize() {
        Ok(whole) => whole.is_file().then_some(whole),
        Err(_) => path::absolute(name).ok().filter(|_| !name.exists()),
    }
}

fn is_numbered(name: &Path) -> bool {
    name.to_str().is_some_and(|name| name.contains(NUMBER))
}

impl Records {
    /// Whether the option of this `name` names such a file.
    pub fn has_option(name: &str) -> bool {
        KINDS.iter().any(|&(option, _)| option == name)
    }

    /// Asks for the file that the option of this `name` names, and sets the `options` that it needs.
    pub fn add(&mut self, name: &str, file: &Path, options: &mut Options) {
        let kind = KINDS.into_iter().find(|&(option, _)| option == name);
        self.files.extend(kind.map(|(option, open)| (option, open, file.to_owned())));
        options.tree |= name == "tree";
        options.steps |= name == "steps";
    }

    /// Keeps the files that are read from being written over.
    pub fn spare<'a>(&mut self, names: impl IntoIterator<Item = &'a Path>) {
        if !self.is_empty() {
            self.taken.extend(names.into_iter().filter_map(identity));
        }
    }

    pub fn is_empty(&self) -> bool {
        self.files.is_empty()
    }

    /// The first option whose file is written while the search runs. Events do not say which board
    /// they are about, so with such a file the boards must be solved one at a time.
    pub fn streamed(&self) -> Option<&'static str> {
        self.files.iter().map(|file| file.0).find(|option| ["trace", "history"].contains(option))
    }

    /// Fails unless each board gets files of its own.
    pub fn check_batch(&self) -> Result<(), Failure> {
        let Some((option, ..)) = self.files.iter().find(|file| !is_numbered(&file.2)) else {
            return Ok(());
        };
        let cause = Message::from("a second board, but ") + Setting::named(option);
        let advice = format!(" takes only one: write {NUMBER} in its name for the board's number");
        Err(Failure::new(Code::BadOption, cause + advice))
    }

    /// The recorders that the first board would get. It fails if a file does not apply to `options`.
    pub fn check(&self, options: &Options) -> Result<Recording, FileFailure> {
        // An answer that comes from a checkpoint has no search to record.
        if let Some((option, checkpoint)) = self.streamed().zip(options.checkpoint.clone()) {
            let cause = Setting::named(option) + " cannot go with " + Setting::named("checkpoint");
            return Err((checkpoint, Failure::new(Code::BadOption, cause)));
        }
        self.clone().open(1, options)
    }

    /// The recorders for the board with this `number` from 1.
    pub fn open(&mut self, number: usize, options: &Options) -> Result<Recording, FileFailure> {
        let open = |(_, open, name): &(_, Opener, PathBuf)| {
            let numbered = name.to_str().map(|name| name.replace(NUMBER, &number.to_string()));
            let name = numbered.map_or_else(|| name.clone(), PathBuf::from);
            let recorder = match identity(&name).is_none_or(|file| self.taken.insert(file)) {
                true => open(&name, options),
                false => {
                    let cause =
                        format!("{} is named twice, and would be overwritten", name.display());
                    Err(Failure::new(Code::BadOption, cause))
                }
            };
            recorder.map(|it| (name.clone(), it)).map_err(|failure| (name, failure))
        };
        self.files.iter().map(open).collect::<Result<_, _>>().map(Recording)
    }
}

impl Recording {
    /// Tells the recorders of their board before the work. They refuse one that makes no sense to record.
    pub fn accept(&self, board: &Arrangement) -> Result<(), Failure> {
        self.0.iter().try_for_each(|(_, recorder)| recorder.accept(board))
    }

    /// Completes every file, and gives the notes for the user and the failures.
    pub fn finish(&self, task: &Task, report: &Report) -> Vec<Result<String, FileFailure>> {
        let each = self.0.iter().filter_map(|(name, recorder)| {
            recorder.finish(task, report).map_err(|failure| (name.clone(), failure)).transpose()
        });
        each.collect()
    }
}

impl Audience<'_> {
    fn recorders(&self) -> impl Iterator<Item = &dyn Recorder> {
        self.1.0.iter().map(|(_, recorder)| &**recorder)
    }
}

impl Observer for Audience<'_> {
    fn event(&self, event: &Event<'_>) {
        self.0.event(event);
        self.recorders().for_each(|recorder| recorder.event(event));
    }

    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }

    fn wants_expansions(&self) -> bool {
        self.recorders().any(|recorder| recorder.wants_expansions())
    }

    fn wants_generations(&self) -> bool {
        self.recorders().any(|recorder| recorder.wants_generations())
    }
}
