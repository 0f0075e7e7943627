//! `--plot`: the genetic method's fitness by generation, as a chart.

use std::path::PathBuf;

use tilewise::{Method, Observer, Options, Report, Setting, Task};

use super::Recorder;
use crate::console::Console;
use crate::fatal::Fatal;
use crate::plot::{self, ChartFile};

#[derive(clap::Args)]
pub struct PlotArgs {
    /// For genetic: draw the fitness and diversity of each generation as an .svg
    #[arg(long, value_name = "FILE")]
    pub plot: Option<PathBuf>,
}

impl PlotArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        let Some(path) = &self.plot else { return Ok(None) };
        options.check_method(&[Method::Genetic], Setting::named("plot"))?;
        Ok(Some(Box::new(FitnessPlot { file: ChartFile::new(path)? })))
    }
}

struct FitnessPlot {
    file: ChartFile,
}

impl Observer for FitnessPlot {}

impl Recorder for FitnessPlot {
    fn finish(&self, task: &Task, report: &Report, console: &Console) -> Result<(), Fatal> {
        if report.history.is_empty() {
            console.note([self.file.0.discard("no generation to draw")?]);
            return Ok(());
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
        self.file.write(|| plot::histories(&title, &[run]))
    }
}
