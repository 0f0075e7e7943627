//! Which options go together.

use std::ops::{Add, RangeInclusive};
use std::time::Duration;

use crate::model::board::check_no_blocks;
use crate::model::problem::{Costs, Rules, TILE_COSTS};
use crate::{Arrangement, Method, Options, setting};
use crate::{Code, Error, Failure, Goal, GoalTest, Heuristic, Message, Metric, Size};

/// More threads than this are refused as a mistake.
const MAX_THREADS: usize = 4096;

/// The least and the most effort. The most is weeks of work.
pub(super) const EFFORTS: RangeInclusive<f64> = 1e-6..=1e6;

impl Options {
    /// Fails if the options are senseless or do not go together. Solving checks this too.
    pub fn check(&self) -> Result<(), Error> {
        Ok(check(self)?)
    }

    /// Fails unless the method is one of `methods`, the only ones that `option` applies to. A program
    /// can refuse an option of its own with it, in the library's words.
    pub fn check_method(
        &self,
        methods: &[Method],
        option: impl Into<Message>,
    ) -> Result<(), Error> {
        if methods.contains(&self.method) {
            return Ok(());
        }
        let names = Vec::from_iter(methods.iter().map(Method::to_string)).join(", ");
        let cause = format!(" does not apply to the method {}, only to {names}", self.method);
        Err(Error::new(Code::BadOption, option.into() + cause))
    }

    /// The rules for boards of `size` on their way to `goal`.
    pub(crate) fn rules(&self, goal: &Goal, size: Size) -> Result<Rules, Failure> {
        Rules::new(goal, self.costs(), size)
    }

    pub(super) fn costs(&self) -> Costs {
        Costs { metric: self.metric(), of_tiles: self.tile_costs.clone() }
    }

    /// Fails if it is not clear what slides on a `start` that a user gave.
    #[inline]
    pub(crate) fn check_pieces(&self, start: &Arrangement, goal: &Goal) -> Result<(), Failure> {
        self.pieces.map_or_else(|| check_no_blocks(start, goal), |_| Ok(()))
    }

    pub(super) fn batch(&self) -> Option<usize> {
        self.heuristic.as_ref()?.in_batches().map(|(_, batch)| batch)
    }

    /// The metric that is given or implied.
    pub(crate) fn metric(&self) -> Metric {
        self.tile_costs.as_ref().map(|_| Metric::Heavy).or(self.metric).unwrap_or_default()
    }
}

fn check(options: &Options) -> Result<(), Failure> {
    use Method::*;
    let textbook =
        [Astar, Dijkstra, Bfs, Dfs, Greedy, Ida, Ids, Bidirectional, HillClimbing, Annealing];
    let uses: [(bool, &str, &[Method]); _] = [
        (options.heuristic.is_some(), "heuristic", &[Astar, Greedy, Ida, HillClimbing, Annealing]),
        (options.batch().is_some(), "batch", &[Astar, Greedy]),
        (options.weight.is_some(), "weight", &[Astar, Ida]),
        (options.move_order.is_some(), "move_order", &textbook),
        (options.goal_test.is_some(), "goal_test", &[Astar, Dijkstra, Bfs, Dfs, Greedy]),
        (options.ties.is_some(), "ties", &[Astar, Dijkstra, Greedy]),
        (options.tree, "tree", &textbook),
        (options.optimal, "optimal", &[Auto, Astar, Dijkstra, Bfs, Ida, Ids, Bidirectional]),
        (options.seed.is_some(), "seed", &[Genetic, Annealing]),
        (options.beam_width.is_some(), "beam_width", &[Beam]),
        (options.effort.is_some(), "effort", &[Auto, Beam, Genetic, Annealing]),
    ];
    if options.node_limit.is_some() && options.method == Constructive {
        return Err(not_for("node_limit", "the method constructive, which does not search"));
    }
    for (_, name, methods) in uses.into_iter().filter(|&(given, ..)| given) {
        options.check_method(methods, setting(name))?;
    }
    if options.genetic != Default::default() {
        options.check_method(&[Genetic], setting("preset") + ", like every genetic option,")?;
    }
    match fault(options) {
        Some(message) => Err(Failure::new(Code::BadOption, message)),
        None => options.genetic.check(),
    }
}

/// Checks the options for a job that always uses `auto` and keeps no checkpoint. `what` names the job
/// in the message: "an analysis".
pub(super) fn check_auto(options: &Options, what: &str) -> Result<(), Failure> {
    let others =
        [(options.method != Method::Auto, "method"), (options.checkpoint.is_some(), "checkpoint")];
    match others.into_iter().find(|&(is_given, _)| is_given) {
        Some((_, name)) => Err(not_for(name, what)),
        None => check(options),
    }
}

pub(super) fn not_for(option: &'static str, what: &str) -> Failure {
    Failure::new(Code::BadOption, setting(option) + format!(" does not apply to {what}"))
}

/// The first value that is senseless, or that does not go with another.
fn fault(options: &Options) -> Option<Message> {
    let &Options { optimal, time_limit, memory_limit, node_limit, beam_width, .. } = options;
    let (weight, effort) = (options.weight.unwrap_or(1.0), options.effort);
    let admissible = options.heuristic.as_ref().is_none_or(Heuristic::is_admissible);
    let (threads, costs) = (options.threads.unwrap_or(1), options.tile_costs.as_ref());
    let (is_batched, metric) = (options.batch().is_some(), options.metric());
    let is_hasty = options.goal_test == Some(GoalTest::Generated)
        && (options.method == Method::Astar || metric == Metric::Heavy);
    const NOT_WITH: &str = " cannot go with ";
    const SETS_WORK: &str = " sets the amount of work, so it cannot go with ";
    // Each row has the condition, the option at fault, the complaint, and the option that ends the
    // sentence.
    let faults = [
        (
            costs.is_some_and(|costs| costs.iter().any(|cost| !TILE_COSTS.contains(cost))),
            "tile_costs",
            " must each be from 1 to 1000000",
            None,
        ),
        (
            costs.and(options.metric).is_some_and(|metric| metric != Metric::Heavy),
            "tile_costs",
            " mean heavy tiles, so they cannot go with another ",
            Some("metric"),
        ),
        (!(1.0..=1000.0).contains(&weight), "weight", " must be from 1 to 1000", None),
        (optimal && weight > 1.0, "weight", " above 1 cannot go with ", Some("optimal")),
        (
            optimal && is_hasty,
            "goal_test",
            " generated proves nothing here, so it cannot go with ",
            Some("optimal"),
        ),
        (is_batched && options.goal_test.is_some(), "goal_test", NOT_WITH, Some("batch")),
        (is_batched && options.ties.is_some(), "ties", NOT_WITH, Some("batch")),
        (is_batched && options.tree, "tree", NOT_WITH, Some("batch")),
        (optimal && !admissible, "optimal", " needs a heuristic that never overestimates", None),
        (options.tree && options.checkpoint.is_some(), "tree", NOT_WITH, Some("checkpoint")),
        (time_limit == Some(Duration::ZERO), "time_limit", " must be more than zero", None),
        (memory_limit == Some(0), "memory_limit", " must be more than zero", None),
        (node_limit == Some(0), "node_limit", " must be at least 1", None),
        (options.batch() == Some(0), "batch", " must be at least 1", None),
        (beam_width == Some(0), "beam_width", " must be at least 1", None),
        (!(1..=MAX_THREADS).contains(&threads), "threads", " must be from 1 to 4096", None),
        (
            !EFFORTS.contains(&effort.unwrap_or(1.0)),
            "effort",
            " must be from 0.000001 to 1000000",
            None,
        ),
        (effort.is_some() && optimal, "effort", SETS_WORK, Some("optimal")),
        (effort.and(beam_width).is_some(), "effort", SETS_WORK, Some("beam_width")),
        (
            effort.and(options.genetic.generations).is_some(),
            "effort",
            SETS_WORK,
            Some("generations"),
        ),
    ];
    let (_, name, cause, other) = faults.into_iter().find(|&(is_fault, ..)| is_fault)?;
    Some(other.map(setting).into_iter().fold(setting(name) + cause, Add::add))
}
