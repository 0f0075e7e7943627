//! From what a search found to the report, by way of a replay.

use std::mem::take;
use std::sync::atomic::Ordering::Relaxed;

use super::report::{Outcome, Report, Solution, Stop, saturated};
use crate::model::problem::Problem;
use crate::runtime::{Found, Run, lock, memory};
use crate::{Arrangement, Code, Failure, Limit, Message, Method, Options, Slides, Unsolvable};

/// How the work on a board ended: a report without the figures of its run.
pub(super) struct Conclusion {
    outcome: Outcome,
    limit: Option<Limit>,
    stop: Option<Box<Stop>>,
}

impl Conclusion {
    /// A board that is solved or unsolvable. A `limit` may have cut the work short all the same.
    pub fn of(outcome: Outcome, limit: Option<Limit>) -> Self {
        Self { outcome, limit, stop: None }
    }

    /// What a search has `found`. It fails if the moves do not solve `problem`.
    pub fn of_search(found: Found<Slides>, problem: &Problem, run: &Run) -> Result<Self, Failure> {
        if found.is_impossible() {
            return Ok(Self::of(Outcome::Unsolvable(exhausted(problem)), None));
        }
        if let Some(moves) = found.moves {
            let solution = Solution::replayed(problem, moves, found.lower_bound)?;
            return Ok(Self::of(Outcome::Solved(solution), found.limit));
        }
        let lower_bound = problem.round_up(found.lower_bound);
        Ok(Self::stopped(found.limit.unwrap_or(Limit::Work), found.detail, lower_bound, run))
    }

    /// There is no solution, because `run` has reached `limit`.
    pub fn stopped(limit: Limit, detail: Option<Message>, lower_bound: u64, run: &Run) -> Self {
        let reached = Message::from(match limit {
            Limit::Memory => format!("{} was reached", run.memory_limit_text()),
            _ => limit.to_string(),
        });
        let message = if let Some(detail) = detail { reached + ": " + detail } else { reached };
        Self::stopped_with(limit, message, lower_bound)
    }

    /// The same with a finished `message`.
    pub fn stopped_with(limit: Limit, message: Message, lower_bound: u64) -> Self {
        let reason = message.to_string();
        let outcome = Outcome::Stopped { lower_bound: saturated(lower_bound), reason };
        let stop = Stop { failure: Failure::new(limit.code(), message), lower_bound };
        Self { outcome, limit: Some(limit), stop: Some(Box::new(stop)) }
    }

    /// The report of `run` on `start`. Only a method that uses chance has a `seed`.
    #[inline]
    pub fn report(
        self,
        start: &Arrangement,
        options: &Options,
        seed: Option<u64>,
        run: &Run,
    ) -> Report {
        let (counts, is_genetic) = (&run.counts, options.method == Method::Genetic);
        let most_held = Some(counts.most_held.load(Relaxed)).filter(|&held| held > 0);
        let history = is_genetic.then(|| take(&mut lock(&counts.history).generations));
        Report {
            outcome: self.outcome,
            method: options.method,
            metric: options.metric_of(start.kind_of_pieces()),
            limit: self.limit,
            generated: counts.generated.load(Relaxed),
            expanded: counts.expanded.load(Relaxed),
            most_held,
            depth: most_held.map(|_| counts.depth.load(Relaxed)),
            generations: is_genetic.then(|| counts.generations.load(Relaxed)),
            history: history.unwrap_or_default(),
            tree: options.tree.then(|| lock(&counts.tree).take()).flatten(),
            steps: None,
            seed,
            time: run.search_time(),
            stop: self.stop,
        }
    }
}

/// Why `problem` is unsolvable, where it took a search to show that.
pub(super) fn exhausted(problem: &Problem) -> Unsolvable {
    let cause = "the board cannot reach the goal: a search has seen every arrangement that \
                 moves can reach from one of the two, and the other is not among them";
    Unsolvable::because(Failure::new(Code::Exhausted, cause), &problem.rules.goal)
}

/// The report for a `start` whose set-up takes so many `bytes`, if `run` does not admit them.
#[inline]
pub(super) fn without_room(
    start: &Arrangement,
    bytes: u64,
    options: &Options,
    run: &Run,
) -> Option<Report> {
    let limit = run.admit(bytes).err()?;
    let detail = format!("this board takes {} before any search", memory::bytes_text(bytes));
    let detail = (limit == Limit::Memory).then(|| detail.into());
    Some(Conclusion::stopped(limit, detail, 0, run).report(start, options, None, run))
}
