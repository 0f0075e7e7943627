//! Files that record the work on a single board.

mod fitness_plot;
mod history;
mod picture;
mod stream;
mod trace;
mod tree;

use std::ffi::OsString;
use std::path::{self, Path};

use tilewise::{Arrangement, Event, Observer, Options, Report, Task};

use crate::console::Console;
use crate::fatal::Fatal;

/// Watches the run, then completes its file.
pub trait Recorder: Observer {
    /// Refuses a board that makes no sense to record, before any work is spent on it.
    fn accept(&self, _board: &Arrangement) -> Result<(), Fatal> {
        Ok(())
    }

    fn finish(&self, task: &Task, report: &Report, console: &Console) -> Result<(), Fatal>;
}

#[derive(clap::Args)]
#[command(next_help_heading = "Files, for a single board")]
#[group(skip)]
pub struct RecordArgs {
    #[command(flatten)]
    picture: picture::PictureArgs,
    #[command(flatten)]
    trace: trace::TraceArgs,
    #[command(flatten)]
    tree: tree::TreeArgs,
    #[command(flatten)]
    history: history::HistoryArgs,
    #[command(flatten)]
    plot: fitness_plot::PlotArgs,
}

/// The console and the recorders, as one observer.
pub struct Audience<'a> {
    console: &'a Console,
    pub recorders: Vec<Box<dyn Recorder>>,
}

impl RecordArgs {
    pub fn wants_tree(&self) -> bool {
        self.tree.tree.is_some()
    }

    /// Fails if one file would be written over another, or over one of the `sources` of boards.
    fn check_names(&self, options: &Options, sources: &[OsString]) -> Result<(), Fatal> {
        let Self { picture, trace, tree, history, plot } = self;
        let names = [&picture.picture, &trace.trace, &tree.tree, &history.history, &plot.plot];
        let names = names.into_iter().chain([&options.checkpoint]).flatten();
        // A device or a pipe loses nothing.
        let file = |name: &Path| match name.canonicalize() {
            Ok(whole) => whole.is_file().then_some(whole),
            Err(_) => path::absolute(name).ok().filter(|_| !name.exists()),
        };
        let read = sources.iter().map(Path::new).filter(|name| name.exists());
        let mut taken = Vec::from_iter(read.filter_map(file));
        for (name, whole) in names.filter_map(|name| Some((name.display(), file(name)?))) {
            if taken.contains(&whole) {
                return Err(Fatal::usage(format!(
                    "{name} is named twice, and would be overwritten"
                )));
            }
            taken.push(whole);
        }
        Ok(())
    }

    /// Fails if a file does not apply to these options.
    pub fn audience<'a>(
        &self,
        options: &Options,
        sources: &[OsString],
        console: &'a Console,
    ) -> Result<Audience<'a>, Fatal> {
        self.check_names(options, sources)?;
        // An answer that comes from a checkpoint has no search to record.
        if options.checkpoint.is_some()
            && (self.trace.trace.is_some() || self.history.history.is_some())
        {
            return Err(Fatal::usage("--trace and --history do not go with --checkpoint"));
        }
        let recorders = [
            self.picture.recorder(options)?,
            self.trace.recorder(options)?,
            self.tree.recorder()?,
            self.history.recorder(options)?,
            self.plot.recorder(options)?,
        ];
        Ok(Audience { console, recorders: recorders.into_iter().flatten().collect() })
    }
}

impl Observer for Audience<'_> {
    fn event(&self, event: &Event<'_>) {
        self.console.event(event);
        self.recorders.iter().for_each(|recorder| recorder.event(event));
    }

    fn cancelled(&self) -> bool {
        self.console.cancelled()
    }

    fn wants_expansions(&self) -> bool {
        self.recorders.iter().any(|recorder| recorder.wants_expansions())
    }

    fn wants_generations(&self) -> bool {
        self.recorders.iter().any(|recorder| recorder.wants_generations())
    }
}
