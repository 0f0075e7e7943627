//! `--plot`: the genetic method's fitness by generation, as a chart.

use std::path::PathBuf;
use std::sync::Mutex;

use tilewise::internal::Task;
use tilewise::internal::{only_for, setting};
use tilewise::{Event, Generation, Method, Observer, Options, Report};
use tilewise_settings::Sample;

use super::Recorder;
use crate::console::{Console, lock};
use crate::fatal::Fatal;
use crate::plot::{self, ChartFile, Curve};

#[derive(clap::Args)]
pub struct PlotArgs {
    /// For genetic: draw the fitness and diversity of each generation as an .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl PlotArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Fatal> {
        let Some(path) = &self.plot else { return Ok(None) };
        only_for(&[Method::Genetic], setting("plot"), options)?;
        Ok(Some(Box::new(FitnessPlot { file: ChartFile::new(path)?, sample: Mutex::default() })))
    }
}

struct FitnessPlot {
    file: ChartFile,
    sample: Mutex<Sample>,
}

fn curve(sample: &Sample, name: &'static str, value: fn(&Generation) -> f64) -> Curve {
    let points = sample.generations.iter().map(|each| (each.number, value(each)));
    Curve { name, points: points.collect() }
}

impl Observer for FitnessPlot {
    fn event(&self, event: &Event<'_>) {
        if let Event::Generation(generation) = event {
            lock(&self.sample).add(generation.clone());
        }
    }

    fn wants_generations(&self) -> bool {
        true
    }
}

impl Recorder for FitnessPlot {
    fn finish(&self, task: &Task, report: &Report, console: &Console) -> Result<(), Fatal> {
        let sample = lock(&self.sample);
        if sample.generations.is_empty() {
            console.say(format_args!(
                "note: no generation to draw, so {} was not written",
                self.file.0
            ));
            return Ok(());
        }
        let outcome = match report.solution() {
            Some(solution) if solution.length() == 1 => "solved in 1 move".to_owned(),
            Some(solution) => format!("solved in {} moves", solution.length()),
            None => "not solved".to_owned(),
        };
        let (size, seed) = (task.board.size(), report.seed.unwrap_or_default());
        let title = format!("The genetic method on a {size} board, seed {seed}: {outcome}");
        let fitness = [
            curve(&sample, "best", |each| each.best_fitness),
            curve(&sample, "mean", |each| each.mean_fitness),
        ];
        let diversity = [curve(&sample, "diversity", |each| each.diversity)];
        let panels = [("Fitness", &fitness[..]), ("Diversity", &diversity[..])];
        self.file.write(|| plot::curves(&title, "Generation", &panels))
    }
}
