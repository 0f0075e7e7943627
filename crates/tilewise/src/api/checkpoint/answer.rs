//! A finished answer, as the fields of an entry.

use std::io;
use std::time::Duration;

use super::entry::Fields;
use super::question::decisive;
use super::{numbers, slides};
use crate::api::conclusion::{Conclusion, exhausted};
use crate::api::report::wide_lower_bound;
use crate::model::message::Setting;
use crate::model::problem::Problem;
use crate::runtime::Run;
use crate::{Generation, Limit, Message, Options, Outcome, Report, Size};
use crate::{Slides, Solution};

const LIMITS: [Limit; 5] = [Limit::Time, Limit::Memory, Limit::Nodes, Limit::Work, Limit::Stuck];

/// Whether running the same options again is not meant to improve on `report`.
pub(super) fn is_finished(report: &Report, options: &Options) -> bool {
    match &report.outcome {
        Outcome::Unsolvable(_) => true,
        Outcome::Solved(best) if options.optimal => best.is_optimal() && report.limit.is_none(),
        _ => !options.optimal && report.limit != Some(Limit::Cancelled),
    }
}

pub(super) fn write(report: &Report, fields: &mut Fields) -> io::Result<()> {
    fields.put("status", report.status())?;
    fields.put_some("bound", wide_lower_bound(report))?;
    report.solution().map_or(Ok(()), |solution| slides::write(solution.slides(), fields))?;
    fields.put_some("limit", report.limit.map(|limit| limit.code().word()))?;
    fields.put_some("reason", report.stop.as_ref().map(|it| it.failure.message.worded(quoted)))?;
    fields.put("nodes", format_args!("{} {}", report.generated, report.expanded))?;
    fields.put_some("most_held", report.most_held)?;
    fields.put_some("depth", report.depth)?;
    fields.put_some("generations", report.generations)?;
    fields.put_some("seed", report.seed)?;
    fields.put("nanoseconds", report.time.as_nanos())?;
    report.history.iter().try_for_each(|generation| {
        let Generation { number, best_fitness, mean_fitness, diversity, best_length } = generation;
        let length = best_length.map_or_else(|| "-".into(), |length| length.to_string());
        let figures = format_args!("{number} {length} {best_fitness} {mean_fitness} {diversity}");
        fields.put("generation", figures)
    })
}

/// Options stand between backquotes in a stored reason, so that each front end can spell them.
fn quoted(Setting { name, value }: &Setting) -> String {
    value.as_ref().map_or_else(|| format!("`{name}`"), |value| format!("`{name} {value}`"))
}

fn unquoted(reason: &str) -> Message {
    let options = decisive(&Options::default());
    reason.split('`').enumerate().fold(Message::default(), |message, (index, part)| {
        let (word, value) = part.split_once(' ').map_or((part, None), |(a, b)| (a, Some(b.into())));
        match options.iter().find(|&&(name, _)| index % 2 == 1 && name == word) {
            Some(&(name, _)) => message + Setting { name, value },
            None => message + part,
        }
    })
}

/// An answer that has been read, and not yet checked against its board.
#[derive(Clone, Default)]
pub(super) struct SavedAnswer {
    status: String,
    lower_bound: u64,
    slides: Option<Slides>,
    limit: Option<Limit>,
    reason: String,
    /// The nodes generated and expanded.
    nodes: [u64; 2],
    most_held: Option<u64>,
    depth: Option<u64>,
    generations: Option<u64>,
    seed: Option<u64>,
    nanoseconds: u64,
    history: Vec<Generation>,
}

impl SavedAnswer {
    /// Takes in one field, for a board of this `size`. The result is `None` if it makes no sense.
    pub fn read(&mut self, size: Size, name: &str, value: &str) -> Option<()> {
        let number = || value.parse().ok();
        match name {
            "status" => self.status = value.into(),
            "bound" => self.lower_bound = number()?,
            "moves" => slides::read(value, size, &mut self.slides)?,
            "limit" => self.limit = Some(LIMITS.into_iter().find(|it| it.code().word() == value)?),
            "reason" => self.reason = value.into(),
            "nodes" => self.nodes = numbers(value)?,
            "most_held" => self.most_held = Some(number()?),
            "depth" => self.depth = Some(number()?),
            "generations" => self.generations = Some(number()?),
            "seed" => self.seed = Some(number()?),
            "nanoseconds" => self.nanoseconds = number()?,
            "generation" => self.history.push(read_generation(value)?),
            _ => return None,
        }
        Some(())
    }

    /// The report that was saved. The result is `None` unless its moves solve `problem`.
    pub fn report(self, problem: &Problem, options: &Options) -> Option<Report> {
        let Self { lower_bound, limit, most_held, depth, generations, history, .. } = self;
        let conclusion = match self.status.as_str() {
            "solved" => {
                let slides = self.slides.unwrap_or_else(|| Slides::new(problem.rules.size));
                let solution = Solution::replayed(problem, slides, lower_bound).ok()?;
                Conclusion::of(Outcome::Solved(solution), limit)
            }
            "unsolvable" => {
                let why = problem.why_unsolvable().unwrap_or_else(|| exhausted(problem));
                Conclusion::of(Outcome::Unsolvable(why), limit)
            }
            "stopped" => Conclusion::stopped_with(limit?, unquoted(&self.reason), lower_bound),
            _ => return None,
        };
        let bare = conclusion.report(problem.start, options, self.seed, &Run::new(&(), 0, 1));
        let ([generated, expanded], time) = (self.nodes, Duration::from_nanos(self.nanoseconds));
        Some(Report { generated, expanded, most_held, depth, generations, history, time, ..bare })
    }
}

fn read_generation(value: &str) -> Option<Generation> {
    let (number, rest) = value.split_once(' ')?;
    let (length, rest) = rest.split_once(' ')?;
    let [best_fitness, mean_fitness, diversity] = numbers(rest)?;
    let (number, best_length) = (number.parse().ok()?, length.parse().ok());
    Some(Generation { number, best_fitness, mean_fitness, diversity, best_length })
}
