//! `--plot`: the genetic method's fitness by generation, as a chart.

use std::path::PathBuf;
use std::sync::Mutex;

use tilewise::{Board, Event, Generation, Method, Observer, Options, Report};

use super::{Recorder, only_for};
use crate::console::{Console, lock};
use crate::failure::Failure;
use crate::plot::{self, ChartFile, Curve};

/// More generations than this are thinned out evenly: a chart has no pixels for them.
const MOST_POINTS: usize = 2000;

#[derive(clap::Args)]
pub struct PlotArgs {
    /// For genetic: draw the fitness and diversity of each generation as an .svg
    #[arg(long, value_name = "FILE")]
    plot: Option<PathBuf>,
}

impl PlotArgs {
    pub fn recorder(&self, options: &Options) -> Result<Option<Box<dyn Recorder>>, Failure> {
        let Some(path) = &self.plot else { return Ok(None) };
        only_for(&[Method::Genetic], "--plot", options)?;
        Ok(Some(Box::new(FitnessPlot { file: ChartFile::new(path)?, sample: Mutex::default() })))
    }
}

struct FitnessPlot {
    file: ChartFile,
    sample: Mutex<Sample>,
}

/// Every 2^`halvings`th generation, and the latest.
#[derive(Default)]
pub struct Sample {
    pub generations: Vec<Generation>,
    halvings: u32,
}

impl Sample {
    pub fn add(&mut self, generation: Generation) {
        self.halvings += u32::from(self.generations.len() >= MOST_POINTS);
        let is_kept = |kept: &Generation| kept.number.trailing_zeros() >= self.halvings;
        if self.generations.len() >= MOST_POINTS {
            self.generations.retain(is_kept);
        }
        self.generations.pop_if(|latest| !is_kept(latest));
        self.generations.push(generation);
    }

    fn curve(&self, name: &'static str, value: fn(&Generation) -> f64) -> Curve {
        let points = self.generations.iter().map(|each| (each.number, value(each)));
        Curve { name, points: points.collect() }
    }
}

impl Observer for FitnessPlot {
    fn event(&self, event: &Event<'_>) {
        if let Event::Generation(generation) = event {
            lock(&self.sample).add(*generation);
        }
    }

    fn wants_generations(&self) -> bool {
        true
    }
}

impl Recorder for FitnessPlot {
    fn finish(&self, board: &Board, report: &Report, console: &Console) -> Result<(), Failure> {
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
        let (size, seed) = (board.size(), report.seed.unwrap_or_default());
        let title = format!("The genetic method on a {size} board, seed {seed}: {outcome}");
        let fitness = [
            sample.curve("best", |each| each.best_fitness),
            sample.curve("mean", |each| each.mean_fitness),
        ];
        let diversity = [sample.curve("diversity", |each| each.diversity)];
        let panels = [("Fitness", &fitness[..]), ("Diversity", &diversity[..])];
        self.file.write(|| plot::curves(&title, "Generation", &panels))
    }
}
