//! Which options go together.

use std::ops::RangeInclusive;
use std::time::Duration;

use crate::Method::*;
use crate::model::board::check_no_blocks;
use crate::model::failure::{clash, refuse};
use crate::model::problem::{Costs, Rules, TILE_COSTS};
use crate::{Arrangement, Method, Options, setting};
use crate::{Code, Error, Failure, Goal, GoalTest, Heuristic, Message, Metric, Pieces, Size};

/// More threads than this are refused as a mistake.
const MAX_THREADS: usize = 4096;

/// The least and the most effort. The most is weeks of work.
pub(super) const EFFORTS: RangeInclusive<f64> = 1e-6..=1e6;

/// The methods that take `move_order`, `undo_moves`, `tree` and `steps`.
pub(super) const TEXTBOOK: &[Method] =
    &[Astar, Dijkstra, Bfs, Dfs, Greedy, Ida, Ids, Bidirectional, HillClimbing, Annealing];
/// Those with a queue, which take `goal_test`.
pub(super) const QUEUED: &[Method] = &[Astar, Dijkstra, Bfs, Dfs, Greedy];
/// Those with priorities, which take `ties`.
pub(super) const BEST_FIRST: &[Method] = &[Astar, Dijkstra, Greedy];
/// Those that use chance, and take `seed`.
pub(super) const SEEDED: &[Method] = &[Genetic, Annealing];
/// Those that count their work, and take `effort`.
pub(super) const COUNTED: &[Method] = &[Auto, Beam, Genetic, Annealing];

impl Options {
    /// Fails if the options are senseless or do not go together. Solving checks this too.
    pub fn check(&self) -> Result<(), Error> {
        check_uses(self)?;
        check_values(self)?;
        Ok(self.genetic.check()?)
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

    /// The rules for boards of tiles of `size` on their way to `goal`.
    pub(crate) fn rules(&self, goal: &Goal, size: Size) -> Result<Rules, Failure> {
        Rules::new(goal, self.costs(Pieces::Tiles), size)
    }

    /// The rules for boards with the size and the kind of pieces of `start`.
    pub(crate) fn rules_for(&self, start: &Arrangement, goal: &Goal) -> Result<Rules, Failure> {
        Rules::new(goal, self.costs(start.kind_of_pieces()), start.size())
    }

    pub(super) fn costs(&self, pieces: Pieces) -> Costs {
        let (metric, is_rigid) = (self.metric_of(pieces), pieces != Pieces::Tiles);
        Costs { metric, of_tiles: self.tile_costs.clone(), is_rigid }
    }

    /// Fails if it is not clear what slides on a `start` that a user gave, or if the options are for
    /// other pieces.
    #[inline]
    pub(crate) fn check_pieces(&self, start: &Arrangement, goal: &Goal) -> Result<(), Failure> {
        match (self.pieces, start.kind_of_pieces()) {
            (None, Pieces::Tiles) => check_no_blocks(start, goal),
            (Some(given), own) if given != own => {
                let cause = format!(" does not go with a board that was read as {own}");
                Err(Failure::new(Code::BadOption, setting("pieces").to(given) + cause))
            }
            (_, Pieces::Tiles) => Ok(()),
            (given, _) => {
                if given.is_none() && start.is_assumed() {
                    check_no_blocks(start, goal)?;
                }
                let is_in_vain = self.effort.is_some() && self.method == Auto;
                not_for(is_in_vain, "effort", "blocks or cars, whose answers are always proven")
            }
        }
    }

    pub(super) fn batch(&self) -> Option<usize> {
        self.heuristic.as_ref()?.in_batches().map(|(_, batch)| batch)
    }

    /// The metric that is given or implied for tiles.
    pub(crate) fn metric(&self) -> Metric {
        self.metric_of(Pieces::Tiles)
    }

    #[inline]
    pub(crate) fn metric_of(&self, pieces: Pieces) -> Metric {
        let usual = if pieces == Pieces::Tiles { Metric::Single } else { Metric::Piece };
        self.tile_costs.as_ref().map(|_| Metric::Heavy).or(self.metric).unwrap_or(usual)
    }
}

/// Fails for an option that does not apply to the method.
pub(super) fn check_uses(options: &Options) -> Result<(), Failure> {
    let uses: [(bool, &str, &[Method]); _] = [
        (options.heuristic.is_some(), "heuristic", &[Astar, Greedy, Ida, HillClimbing, Annealing]),
        (options.batch().is_some(), "batch", &[Astar, Greedy]),
        (options.weight.is_some(), "weight", &[Astar, Ida]),
        (options.move_order.is_some(), "move_order", TEXTBOOK),
        (options.goal_test.is_some(), "goal_test", QUEUED),
        (options.ties.is_some(), "ties", BEST_FIRST),
        (options.undo_moves, "undo_moves", TEXTBOOK),
        (options.tree, "tree", TEXTBOOK),
        (options.steps, "steps", TEXTBOOK),
        (options.optimal, "optimal", &[Auto, Astar, Dijkstra, Bfs, Ida, Ids, Bidirectional]),
        (options.seed.is_some(), "seed", SEEDED),
        (options.beam_width.is_some(), "beam_width", &[Beam]),
        (options.effort.is_some(), "effort", COUNTED),
    ];
    let is_in_vain = options.node_limit.is_some() && options.method == Constructive;
    not_for(is_in_vain, "node_limit", "the method constructive, which does not search")?;
    for (_, name, methods) in uses.into_iter().filter(|&(given, ..)| given) {
        options.check_method(methods, setting(name))?;
    }
    if options.genetic != Default::default() {
        options.check_method(&[Genetic], setting("preset") + ", like every genetic option,")?;
    }
    Ok(())
}

/// Checks the options for a job that always uses `auto` and keeps no checkpoint. `what` names the job
/// in the message: "an analysis".
pub(super) fn check_auto(options: &Options, what: &str) -> Result<(), Failure> {
    not_for(options.method != Auto, "method", what)?;
    not_for(options.checkpoint.is_some(), "checkpoint", what)?;
    Ok(options.check()?)
}

/// The same for a job whose answer is exact, so that no effort can bound its work.
pub(super) fn check_exact(options: &Options, what: &str) -> Result<(), Failure> {
    check_auto(options, what)?;
    not_for(options.effort.is_some(), "effort", what)
}

fn not_for(is_given: bool, option: &'static str, what: &str) -> Result<(), Failure> {
    refuse(is_given, option, &format!(" does not apply to {what}"))
}

/// Fails for the first value that is senseless, or that does not go with another.
fn check_values(options: &Options) -> Result<(), Failure> {
    let &Options { optimal, time_limit, memory_limit, node_limit, beam_width, .. } = options;
    let (weight, effort) = (options.weight.unwrap_or(1.0), options.effort);
    let admissible = options.heuristic.as_ref().is_none_or(Heuristic::is_admissible);
    let (threads, costs) = (options.threads.unwrap_or(1), options.tile_costs.as_ref());
    let (is_batched, metric) = (options.batch().is_some(), options.metric());
    let is_hasty = options.goal_test == Some(GoalTest::Generated)
        && (options.method == Method::Astar || metric == Metric::Heavy);
    const NOT_WITH: &str = " cannot go with ";
    const SETS_WORK: &str = " sets the amount of work, so it cannot go with ";
    const NO_PROOF: &str = " generated proves nothing here, so it cannot go with ";
    const HEAVY: &str = " mean heavy tiles, so they cannot go with another ";
    let has_bad_cost = costs.into_iter().flatten().any(|cost| !TILE_COSTS.contains(cost));
    refuse(has_bad_cost, "tile_costs", " must each be from 1 to 1000000")?;
    clash(options.metric.is_some_and(|given| given != metric), "tile_costs", HEAVY, "metric")?;
    refuse(!(1.0..=1000.0).contains(&weight), "weight", " must be from 1 to 1000")?;
    clash(optimal && weight > 1.0, "weight", " above 1 cannot go with ", "optimal")?;
    clash(optimal && is_hasty, "goal_test", NO_PROOF, "optimal")?;
    clash(is_batched && options.goal_test.is_some(), "goal_test", NOT_WITH, "batch")?;
    clash(is_batched && options.ties.is_some(), "ties", NOT_WITH, "batch")?;
    for (is_given, record) in [(options.tree, "tree"), (options.steps, "steps")] {
        clash(is_given && is_batched, record, NOT_WITH, "batch")?;
        clash(is_given && options.checkpoint.is_some(), record, NOT_WITH, "checkpoint")?;
    }
    refuse(optimal && !admissible, "optimal", " needs a heuristic that never overestimates")?;
    refuse(time_limit == Some(Duration::ZERO), "time_limit", " must be more than zero")?;
    refuse(memory_limit == Some(0), "memory_limit", " must be more than zero")?;
    refuse(node_limit == Some(0), "node_limit", " must be at least 1")?;
    refuse(options.batch() == Some(0), "batch", " must be at least 1")?;
    refuse(beam_width == Some(0), "beam_width", " must be at least 1")?;
    refuse(!(1..=MAX_THREADS).contains(&threads), "threads", " must be from 1 to 4096")?;
    let Some(effort) = effort else { return Ok(()) };
    refuse(!EFFORTS.contains(&effort), "effort", " must be from 0.000001 to 1000000")?;
    clash(optimal, "effort", SETS_WORK, "optimal")?;
    clash(beam_width.is_some(), "effort", SETS_WORK, "beam_width")?;
    clash(options.genetic.generations.is_some(), "effort", SETS_WORK, "generations")
}
