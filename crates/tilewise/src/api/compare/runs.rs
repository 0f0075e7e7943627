//! One method's runs on each board.

use std::collections::BTreeMap;
use std::ops::ControlFlow;

use super::statistics::Sample;
use crate::api::batch::Batch;
use crate::api::report::wide_lower_bound;
use crate::model::problem::Problem;
use crate::runtime::Run;
use crate::{Code, Error, Failure, Limit, Observer, Options, Report, Solver, Task};

/// What is known of one board's least cost, which by default is its shortest length.
#[derive(Clone, Copy, Default)]
pub(super) struct Shortest {
    pub at_least: u64,
    pub at_most: Option<u64>,
}

impl Shortest {
    pub fn learn(&mut self, other: Self) {
        self.at_least = self.at_least.max(other.at_least);
        self.at_most = self.at_most.into_iter().chain(other.at_most).min();
    }

    /// Whether there is a solution, and no proof of how good it is.
    pub fn is_open(self) -> bool {
        self.at_most.is_some_and(|cost| cost > self.at_least)
    }

    pub fn proven(self) -> Option<u64> {
        self.at_most.filter(|_| !self.is_open())
    }
}

/// Why runs were not solved.
#[derive(Default)]
pub(super) struct Misses {
    /// How many there were of each cause.
    pub causes: BTreeMap<&'static str, usize>,
    /// The code of the first.
    pub code: Option<&'static str>,
}

impl Misses {
    pub fn add(&mut self, cause: &'static str, count: usize, code: Option<&'static str>) {
        *self.causes.entry(cause).or_default() += count;
        self.code = self.code.or(code);
    }
}

/// The figures of the runs on one board, in the same memory for any number of them.
#[derive(Default)]
pub(super) struct BoardRuns {
    /// 1 for each run that solved the board, and 0 for each other.
    pub solved: Sample,
    pub proven: usize,
    pub length: Sample,
    pub cost: Sample,
    /// The nodes generated and expanded, the branching factor, the most nodes held, the depth and the
    /// seconds, as far as the method counts them.
    pub work: [Sample; 6],
    pub misses: Misses,
    pub shortest: Shortest,
    /// The first error, and whether it only says that the method does not serve this kind of puzzle.
    pub failure: Option<(Failure, bool)>,
}

impl BoardRuns {
    pub fn add(&mut self, report: &Report) {
        let (length, cost) = report.solution().map(|it| (it.length(), it.cost())).unzip();
        let counts =
            [Some(report.generated), Some(report.expanded), report.most_held, report.depth];
        let [generated, expanded, held, depth] = counts.map(|count| count.map(|it| it as f64));
        let branching = length.and_then(|length| branching_factor(length, report.generated));
        let work = [generated, expanded, branching, held, depth, Some(report.time.as_secs_f64())];
        for (sample, figure) in self.work.iter_mut().zip(work) {
            figure.into_iter().for_each(|figure| sample.add(figure, 1.0));
        }
        let lower_bound = wide_lower_bound(report).unwrap_or(0);
        self.shortest.learn(Shortest { at_least: lower_bound, at_most: cost });
        self.solved.add(f64::from(cost.is_some()), 1.0);
        if let Some((length, cost)) = length.zip(cost) {
            self.proven += usize::from(cost == lower_bound);
            self.length.add(length as f64, 1.0);
            return self.cost.add(cost as f64, 1.0);
        }
        let cause = match report.limit {
            Some(Limit::Time) => "time limit",
            Some(Limit::Memory) => "memory limit",
            Some(Limit::Nodes) => "node limit",
            Some(Limit::Cancelled) => "interrupted",
            Some(Limit::Stuck) => "stuck",
            Some(_) => "gave up",
            None => "unsolvable",
        };
        self.misses.add(cause, 1, report.code());
    }

    pub fn add_failure(&mut self, failure: Failure, is_refusal: bool) {
        self.solved.add(0.0, 1.0);
        self.misses.add(if is_refusal { "refused" } else { "error" }, 1, Some(failure.code.word()));
        self.failure.get_or_insert((failure, is_refusal));
    }
}

/// Several runs on each board. No two share a seed, so that the boards stay independent of each other.
#[derive(Clone, Copy)]
pub(super) struct Seeds {
    pub each: usize,
    pub boards_before: usize,
}

/// The runs on each board, in order, up to an interruption. Without `seeds` there is one on each.
pub(super) fn attempt(
    solver: &Solver,
    boards: &[&Task],
    options: &Options,
    seeds: Option<Seeds>,
    observer: &dyn Observer,
) -> Result<Vec<BoardRuns>, Error> {
    let solve = |problem: &Problem, run: &Run| {
        let Some((seeds, first)) = seeds.zip(options.seed) else {
            return solver.solve_in(problem, options, run);
        };
        let earlier = seeds.boards_before as u64 * seeds.each as u64 + run.boards_before as u64;
        let seed = Some(first.wrapping_add(earlier));
        solver.solve_in(problem, &Options { seed, ..options.clone() }, run)
    };
    let (each, mut all) = (seeds.map_or(1, |seeds| seeds.each), Vec::new());
    let indices = (0..boards.len().saturating_mul(each)).map(|run| run / each);
    let tasks = indices.map(|index| (index, Ok(boards[index].clone())));
    Batch::new(solver, options, observer, &solve).answer_all(tasks, |index, answer| {
        all.resize_with(index + 1, BoardRuns::default);
        match answer.map_err(Failure::from) {
            Ok(report) => all[index].add(&report),
            Err(cause) => {
                let is_refusal =
                    cause.code == Code::Unsupported && !boards[index].is_ordinary(options);
                all[index].add_failure(cause, is_refusal);
            }
        }
        ControlFlow::Continue(())
    })?;
    Ok(all)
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
