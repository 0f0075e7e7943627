//! One method's figures over all the boards.

use std::collections::BTreeMap;

use super::contender::Contender;
use crate::api::report::wide_lower_bound;
use crate::{Failure, Limit, Report};

/// Why a method has no report for a board.
pub(super) struct Miss {
    pub cause: Failure,
    /// Whether it does not serve this kind of puzzle, which is no error in a comparison.
    pub is_refusal: bool,
}

/// A report without its moves, which may be long.
pub(super) struct Attempt {
    length: Option<usize>,
    cost: Option<u64>,
    /// No solution costs less than this.
    lower_bound: u64,
    limit: Option<Limit>,
    code: Option<&'static str>,
    /// The nodes generated and expanded, the branching factor, the most nodes held, the depth and the
    /// seconds, as far as the method counts them.
    work: [Option<f64>; 6],
}

impl Attempt {
    pub fn new(report: &Report) -> Self {
        let (length, cost) = report.solution().map(|it| (it.length(), it.cost())).unzip();
        let counts =
            [Some(report.generated), Some(report.expanded), report.most_held, report.depth];
        let [generated, expanded, held, depth] = counts.map(|count| count.map(|it| it as f64));
        let branching = length.and_then(|length| branching_factor(length, report.generated));
        let work = [generated, expanded, branching, held, depth, Some(report.time.as_secs_f64())];
        let lower_bound = wide_lower_bound(report).unwrap_or(0);
        Self { length, cost, lower_bound, limit: report.limit, code: report.code(), work }
    }
}

/// The effective branching factor: the b for which a full tree as deep as the solution has as many
/// nodes as were generated, so that b + b² + … + b^length = generated. Bisection finds it.
fn branching_factor(length: usize, generated: u64) -> Option<f64> {
    let (depth, nodes) = (length as f64, generated as f64);
    if depth == 0.0 || nodes < depth {
        return None;
    }
    let (mut low, mut high) = (1.0, nodes.powf(1.0 / depth));
    while high - low > 1e-7 * high {
        let b: f64 = (low + high) / 2.0;
        *if b * (b.powf(depth) - 1.0) / (b - 1.0) < nodes { &mut low } else { &mut high } = b;
    }
    Some(low)
}

/// What is known of one board's least cost, which by default is its shortest length.
#[derive(Clone, Copy, Default)]
pub(super) struct Shortest {
    at_least: u64,
    at_most: Option<u64>,
}

impl Shortest {
    pub fn learn(&mut self, attempt: &Result<Attempt, Miss>) {
        if let Ok(attempt) = attempt {
            self.at_least = self.at_least.max(attempt.lower_bound);
            self.at_most = self.at_most.into_iter().chain(attempt.cost).min();
        }
    }

    pub fn is_solved(self) -> bool {
        self.at_most.is_some()
    }

    /// Whether there is a solution, and no proof of how good it is.
    pub fn is_open(self) -> bool {
        self.at_most.is_some_and(|cost| cost > self.at_least)
    }
}

/// The figures of one contender. Those of its work are means over all the boards.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct MethodRow {
    /// The contender, as it displays.
    pub method: String,
    /// The boards that it has tried.
    pub boards: usize,
    /// The boards that it has solved.
    pub solved: usize,
    /// How many answers the method itself proved shortest.
    pub proven: usize,
    /// The mean over the boards that any method solved. A method that missed one of them has none,
    /// since a mean over its easier boards would pass for shorter answers.
    pub length: Option<f64>,
    /// On the boards that it solved, the total length over the total of the shortest lengths, or of
    /// their lower bounds.
    pub length_ratio: Option<f64>,
    /// False if a lower bound stands in for a shortest length, so that the ratio may be less.
    pub length_ratio_exact: Option<bool>,
    /// The mean of [`Report::generated`].
    pub generated: Option<f64>,
    /// The mean of [`Report::expanded`].
    pub expanded: Option<f64>,
    /// The mean effective branching factor, over the boards that it solved.
    pub branching_factor: Option<f64>,
    /// The mean of [`Report::most_held`].
    pub most_held: Option<f64>,
    /// The mean of [`Report::depth`].
    pub depth: Option<f64>,
    /// The mean of [`Report::time`].
    pub seconds: Option<f64>,
    /// Why some boards were not solved, such as "time limit on 3, memory limit on 1".
    pub reason: Option<String>,
    /// The code of the first board that was not solved.
    pub code: Option<&'static str>,
    /// With a metric, the mean cost, taken as `length` is. `proven` and the ratio then speak of costs.
    pub cost: Option<f64>,
}

/// What a row is made from, in the same memory for any number of boards.
#[derive(Default)]
pub(super) struct Totals {
    pub boards: usize,
    proven: usize,
    length: Mean,
    cost: Mean,
    /// The mean of the lower bounds of the solved boards.
    least: Mean,
    /// Whether one of those may be less than the shortest length.
    is_open: bool,
    /// The mean of each figure in [`Attempt::work`].
    work: [Mean; 6],
    /// The boards that were not solved, by cause.
    unsolved: BTreeMap<&'static str, usize>,
    code: Option<&'static str>,
}

fn cause_of_miss(is_refusal: bool) -> &'static str {
    if is_refusal { "refused" } else { "error" }
}

impl Totals {
    pub fn has_missed(&self, is_refusal: bool) -> bool {
        self.unsolved.contains_key(cause_of_miss(is_refusal))
    }

    pub fn add(&mut self, result: &Result<Attempt, Miss>, shortest: Shortest) {
        self.boards += 1;
        if let Ok(attempt) = result {
            self.work.iter_mut().zip(attempt.work).for_each(|(mean, figure)| mean.add(figure));
        }
        let cause = match *result {
            Ok(Attempt { length: Some(length), cost: Some(cost), lower_bound, .. }) => {
                self.proven += usize::from(cost == lower_bound);
                self.cost.add(cost as f64);
                self.length.add(length as f64);
                self.least.add(shortest.at_least as f64);
                self.is_open |= shortest.is_open();
                return;
            }
            Ok(Attempt { limit: Some(Limit::Time), .. }) => "time limit",
            Ok(Attempt { limit: Some(Limit::Memory), .. }) => "memory limit",
            Ok(Attempt { limit: Some(Limit::Nodes), .. }) => "node limit",
            Ok(Attempt { limit: Some(Limit::Cancelled), .. }) => "interrupted",
            Ok(Attempt { limit: Some(Limit::Stuck), .. }) => "stuck",
            Ok(Attempt { limit: None, .. }) => "unsolvable",
            Ok(_) => "gave up",
            Err(Miss { is_refusal, .. }) => cause_of_miss(is_refusal),
        };
        *self.unsolved.entry(cause).or_default() += 1;
        let code = result.as_ref().map_or_else(|miss| Some(miss.cause.code.word()), |it| it.code);
        self.code = self.code.or(code);
    }

    pub fn row(&self, name: &Contender, solved_by_any: usize, is_priced: bool) -> MethodRow {
        let is_comparable = self.length.count == solved_by_any;
        let (length, cost, least) = (self.length.get(), self.cost.get(), self.least.get());
        let [generated, expanded, branching_factor, most_held, depth, seconds] =
            self.work.each_ref().map(Mean::get);
        let causes: Vec<_> =
            self.unsolved.iter().map(|(cause, count)| format!("{cause} on {count}")).collect();
        MethodRow {
            method: name.to_string(),
            boards: self.boards,
            solved: self.length.count,
            proven: self.proven,
            length: length.filter(|_| is_comparable),
            cost: cost.filter(|_| is_priced && is_comparable),
            length_ratio: cost.zip(least).map(|(a, b)| if b > 0.0 { a / b } else { 1.0 }),
            length_ratio_exact: length.map(|_| !self.is_open),
            generated,
            expanded,
            branching_factor,
            most_held,
            depth,
            seconds,
            reason: (!causes.is_empty()).then(|| causes.join(", ")),
            code: self.code,
        }
    }
}

#[derive(Default)]
struct Mean {
    sum: f64,
    count: usize,
}

impl Mean {
    fn add(&mut self, value: impl Into<Option<f64>>) {
        if let Some(value) = value.into() {
            self.sum += value;
            self.count += 1;
        }
    }

    fn get(&self) -> Option<f64> {
        (self.count > 0).then(|| self.sum / self.count as f64)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn branching_factors_of_full_trees() {
        let factor = |length, generated| {
            branching_factor(length, generated).map(|factor| (factor * 1000.0).round() / 1000.0)
        };
        assert_eq!(factor(3, 2 + 4 + 8), Some(2.0));
        assert_eq!(factor(4, 3 + 9 + 27 + 81), Some(3.0));
        assert_eq!(factor(1, 4), Some(4.0));
        assert_eq!(factor(100_000, 100_000), Some(1.0));
        assert_eq!(factor(0, 0), None);
    }
}
