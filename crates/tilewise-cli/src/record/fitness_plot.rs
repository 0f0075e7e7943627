//! `--plot`: the genetic method's fitness by generation, as a chart.

use std::path::Path;

use tilewise::{Failure, Method, Observer, Options, Report, Setting, Task};

use super::recorder::{Opened, Recorder};
use crate::plot::{self, ChartFile};

pub fn open(path: &Path, options: &Options) -> Opened {
    options.check_method(&[Method::Genetic], Setting::named("plot"))?;
    Ok(Box::new(FitnessPlot { file: ChartFile::new(path)? }))
}

struct FitnessPlot {
    file: ChartFile,
}

impl Observer for FitnessPlot {}

impl Recorder for FitnessPlot {
    fn finish(&self, task: &Task, report: &Report) -> Result<Option<String>, Failure> {
        if report.history.is_empty() {
            return self.file.0.discard("no generation to draw").map(Some);
        }
        let outcome = match report.solution() {
            Some(solution) if solution.length() == 1 => "solved in 1 move".to_owned(),
            Some(solution) => format!("solved in {} moves", solution.length()),
            None => "not solved".to_owned(),
        };
        let (size, seed) = (task.start().size(), report.seed.unwrap_or_default());
        let title = format!("The genetic method on a {size} board, seed {seed}: {outcome}");
        let row =
            |it: &tilewise::Generation| (it.number, it.best_fitness, it.mean_fitness, it.diversity);
        let run = (String::new(), report.history.iter().map(row).collect());
        self.file.write(|| plot::histories(&title, &[run])).map(|()| None)
    }
}
