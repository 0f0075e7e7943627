//! `--history`: the statistics of each generation of the genetic method, as CSV.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::PathBuf;
use std::sync::Mutex;

use tilewise::internal::Task;
use tilewise::internal::only_for;
use tilewise::{Event, Generation, Method, Observer, Options, Report, Setting};
use tilewise_frontend::Target;

use super::Recorder;
use crate::console::{Console, lock};
use crate::fatal::Fatal;

const HEADER: &str = "generation,best_fitness,mean_fitness,diversity,best_length";

#[derive(clap::Args)]
pub struct HistoryArgs {
    /// For genetic: write the fitness, diversity and best length of each generation as CSV
    #[arg(long, value_name = "FILE")]
    pub history: Option<PathBuf>,
}

impl HistoryArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        let Some(path) = &self.history else { return Ok(None) };
        only_for(&[Method::Genetic], Setting::named("history"), options)?;
        let target = Target::for_text("history", path, &["csv"])?;
        Ok(Some(Box::new(History { target, file: Mutex::new(None) })))
    }
}

struct History {
    target: Target,
    /// The file or the first error in writing to it. A run that is refused never gets this far,
    /// so it leaves an earlier history as it was.
    file: Mutex<Option<io::Result<BufWriter<File>>>>,
}

impl History {
    fn create(&self) -> io::Result<BufWriter<File>> {
        let mut file = self.target.create()?;
        writeln!(file, "{HEADER}")?;
        Ok(file)
    }
}

impl Observer for History {
    fn event(&self, event: &Event<'_>) {
        let Event::Generation(generation) = event else { return };
        let mut file = lock(&self.file);
        let file = file.get_or_insert_with(|| self.create());
        if let Ok(open) = file
            && let Err(error) = write_row(open, generation)
        {
            *file = Err(error);
        }
    }

    fn wants_generations(&self) -> bool {
        true
    }
}

impl Recorder for History {
    fn finish(&self, _: &Task, _: &Report, _: &Console) -> Result<(), Fatal> {
        let file = lock(&self.file).take().unwrap_or_else(|| self.create());
        Ok(file
            .and_then(|mut file| file.flush())
            .map_err(|cause| self.target.unwritable(&cause))?)
    }
}

fn write_row(file: &mut impl Write, generation: &Generation) -> io::Result<()> {
    let &Generation { number, best_fitness, mean_fitness, diversity, best_length, .. } = generation;
    write!(file, "{number},{best_fitness:.6},{mean_fitness:.6},{diversity:.6},")?;
    match best_length {
        Some(length) => writeln!(file, "{length}"),
        None => writeln!(file),
    }
}
