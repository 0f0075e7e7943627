//! `--history`: the statistics of each generation of the genetic method, as CSV.

use std::path::PathBuf;

use tilewise::{Event, Generation, Method, Observer, Options, Report, Setting, Task};
use tilewise_frontend::Target;

use super::Recorder;
use super::stream::Stream;
use crate::console::Console;
use crate::fatal::Fatal;

const HEADER: &str = "generation,best_fitness,mean_fitness,diversity,best_length\n";

#[derive(clap::Args)]
pub struct HistoryArgs {
    /// For genetic: write the fitness, diversity and best length of each generation as CSV
    #[arg(long, value_name = "FILE")]
    pub history: Option<PathBuf>,
}

impl HistoryArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        let Some(path) = &self.history else { return Ok(None) };
        options.check_method(&[Method::Genetic], Setting::named("history"))?;
        let target = Target::for_text("history", path, &["csv"])?;
        Ok(Some(Box::new(History(Stream::new(target, HEADER)))))
    }
}

struct History(Stream);

impl Observer for History {
    fn event(&self, event: &Event<'_>) {
        let Event::Generation(generation) = event else { return };
        let Generation { number, best_fitness, mean_fitness, diversity, .. } = generation;
        let length = generation.best_length.map(|length| length.to_string()).unwrap_or_default();
        self.0.write(format_args!(
            "{number},{best_fitness:.6},{mean_fitness:.6},{diversity:.6},{length}\n"
        ));
    }

    fn wants_generations(&self) -> bool {
        true
    }
}

impl Recorder for History {
    fn finish(&self, _: &Task, _: &Report, _: &Console) -> Result<(), Fatal> {
        self.0.finish()
    }
}
