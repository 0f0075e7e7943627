//! `--history`: the statistics of each generation of the genetic method, as CSV.

use std::path::Path;

use tilewise::{Event, Failure, Generation, Method, Observer, Options, Report, Setting, Task};
use tilewise_frontend::Target;

use super::recorder::{Opened, Recorder};
use super::stream::Stream;

const HEADER: &str = "generation,best_fitness,mean_fitness,diversity,best_length\n";

pub fn open(path: &Path, options: &Options) -> Opened {
    options.check_method(&[Method::Genetic], Setting::named("history"))?;
    Ok(Box::new(History(Stream::new(Target::for_text("history", path, &["csv"])?, HEADER))))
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
    fn finish(&self, _: &Task, _: &Report) -> Result<Option<String>, Failure> {
        self.0.finish().map(|()| None)
    }
}
