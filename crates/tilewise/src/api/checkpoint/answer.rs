//! A finished answer, as the fields of an entry.

use std::io;
use std::time::Duration;

use super::entry::Fields;
use super::question::decisive;
use super::{numbers, slides};
use crate::api::exhausted;
use crate::model::message::Setting;
use crate::model::problem::Problem;
use crate::{Failure, Generation, Limit, Message, Options, Outcome, Report, Size};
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
    if let Some((length, cost)) = report.lower_bound().zip(report.cost_bound()) {
        fields.put("bounds", format_args!("{length} {cost}"))?;
    }
    report.solution().map_or(Ok(()), |solution| slides::write(solution.slides(), fields))?;
    fields.put_some("limit", report.limit.map(|limit| limit.code().word()))?;
    fields.put_some("reason", report.stop.as_ref().map(|stop| stop.message.worded(quoted)))?;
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
#[derive(Clone)]
pub(super) struct SavedAnswer {
    status: String,
    /// The lower bounds of the length and of the cost.
    bounds: [u64; 2],
    size: Size,
    slides: Slides,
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
    /// An answer for a board of this size, with no fields yet.
    pub fn new(size: Size) -> Self {
        let (status, bounds, limit, reason, nodes, nanoseconds, history) = Default::default();
        let (most_held, depth, generations, seed) = Default::default();
        let slides = Slides::new(size);
        Self {
            status,
            bounds,
            size,
            slides,
            limit,
            reason,
            nodes,
            most_held,
            depth,
            generations,
            seed,
            nanoseconds,
            history,
        }
    }

    /// Takes in one field. The result is `None` if it makes no sense.
    pub fn read(&mut self, name: &str, value: &str) -> Option<()> {
        let number = || value.parse().ok();
        match name {
            "status" => self.status = value.into(),
            "bounds" => self.bounds = numbers(value)?,
            "moves" => slides::read(value, self.size, &mut self.slides)?,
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
        let ([length, cost_bound], [generated, expanded]) = (self.bounds, self.nodes);
        let mut stop = None;
        let outcome = match self.status.as_str() {
            "solved" => Outcome::Solved(Solution::replayed(problem, self.slides, cost_bound).ok()?),
            "unsolvable" => {
                Outcome::Unsolvable(problem.why_unsolvable().unwrap_or_else(|| exhausted(problem)))
            }
            "stopped" => {
                let message = unquoted(&self.reason);
                let (lower_bound, reason) = (length.try_into().ok()?, message.to_string());
                stop = Some(Box::new(Failure::new(self.limit?.code(), message)));
                Outcome::Stopped { lower_bound, cost_bound, reason }
            }
            _ => return None,
        };
        Some(Report {
            outcome,
            method: options.method,
            metric: options.metric(),
            limit: self.limit,
            generated,
            expanded,
            most_held: self.most_held,
            depth: self.depth,
            generations: self.generations,
            history: self.history,
            tree: None,
            seed: self.seed,
            time: Duration::from_nanos(self.nanoseconds),
            stop,
        })
    }
}

fn read_generation(value: &str) -> Option<Generation> {
    let (number, rest) = value.split_once(' ')?;
    let (length, rest) = rest.split_once(' ')?;
    let [best_fitness, mean_fitness, diversity] = numbers(rest)?;
    let (number, best_length) = (number.parse().ok()?, length.parse().ok());
    Some(Generation { number, best_fitness, mean_fitness, diversity, best_length })
}
