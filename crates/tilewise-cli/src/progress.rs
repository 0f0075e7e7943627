//! The progress bar, drawn on a terminal once work has taken over a second.

use std::time::{Duration, Instant};

use indicatif::{HumanCount, HumanDuration, ProgressBar, ProgressStyle};
use tilewise::Event;

/// No bar is drawn for work that is shorter than this, and a bar with figures is replaced by a plain
/// sign of life when the figures are this old.
const PATIENCE: Duration = Duration::from_secs(1);
const REDRAW: Duration = Duration::from_millis(100);
const STEPS: f64 = 1000.0;

pub struct Progress {
    bar: Option<ProgressBar>,
    /// When the work on the current answer began.
    since: Instant,
    drawn: Instant,
    /// When the work last reported figures.
    reported: Instant,
    stage: Option<Stage>,
}

/// One iteration of a search, as it stood when first reported.
#[derive(Clone, Copy)]
struct Stage {
    lower_bound: u64,
    at: Instant,
    generated: u64,
    done: f64,
}

impl Progress {
    pub fn new() -> Self {
        let now = Instant::now();
        Self { bar: None, since: now, drawn: now, reported: now, stage: None }
    }

    /// Takes the bar off the screen, so that a line can be written.
    pub fn clear(&mut self) {
        if let Some(bar) = self.bar.take() {
            bar.finish_and_clear();
        }
    }

    /// Starts the wait for the next answer.
    pub fn restart(&mut self) {
        self.clear();
        *self = Self::new();
    }

    pub fn event(&mut self, event: &Event<'_>) {
        match *event {
            Event::Building { name, done, .. } => {
                self.stage = None;
                self.draw(Some(done), || format!("building {name}"));
            }
            Event::Searching { lower_bound, best, generated, done, .. } => {
                let lower_bound = lower_bound as u64;
                let new =
                    Stage { lower_bound, at: Instant::now(), generated, done: done.unwrap_or(0.0) };
                let stage = *self
                    .stage
                    .take()
                    .filter(|old| old.lower_bound == lower_bound && old.generated <= generated)
                    .get_or_insert(new);
                self.stage = Some(stage);
                self.draw(done, || stage.describe(generated, done, best));
            }
            _ => return,
        }
        self.reported = Instant::now();
    }

    /// Shows that work goes on, where it has reported no figures for a while.
    pub fn tick(&mut self) {
        if self.reported.elapsed() >= PATIENCE {
            let since = self.since;
            self.draw(None, || format!("searching for {:#}", HumanDuration(since.elapsed())));
        }
    }

    fn draw(&mut self, done: Option<f64>, message: impl FnOnce() -> String) {
        if self.since.elapsed() < PATIENCE || self.drawn.elapsed() < REDRAW {
            return;
        }
        self.drawn = Instant::now();
        let template = match done {
            Some(_) => "{bar:12.cyan} {percent:>3}% {wide_msg}",
            None => "{spinner:.cyan} {wide_msg}",
        };
        let bar = self.bar.get_or_insert_with(|| ProgressBar::new(STEPS as u64));
        if let Ok(style) = ProgressStyle::with_template(template) {
            bar.set_style(style);
        }
        bar.set_message(message());
        bar.set_position((done.unwrap_or(0.0) * STEPS) as u64);
        bar.tick();
    }
}

impl Stage {
    fn describe(self, generated: u64, done: Option<f64>, best: Option<u64>) -> String {
        let mut parts = vec![format!("bound {}", self.lower_bound)];
        parts.extend(best.map(|length| format!("best {length}")));
        let seconds = self.at.elapsed().as_secs_f64();
        if seconds > 0.05 {
            let rate = generated.saturating_sub(self.generated) as f64 / seconds;
            parts.push(format!("{} nodes/s", HumanCount(rate as u64)));
        }
        let left = done.map(|done| seconds * (1.0 - done) / (done - self.done));
        if let Some(Ok(left)) = left.map(Duration::try_from_secs_f64) {
            parts.push(format!("{:#} left at this bound", HumanDuration(left)));
        }
        parts.join(", ")
    }
}
