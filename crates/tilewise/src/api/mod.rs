//! Chooses the method, runs it and replays the answer.

mod analyse;
mod batch;
mod cache;
pub(crate) mod checkpoint;
mod coach;
mod distinct;
mod estimate;
mod exact_scramble;
mod fields;
mod labels;
pub(crate) mod options;
mod report;
mod shorten;
mod subtrees;
mod task;
#[cfg(test)]
mod tests;
mod variant_scramble;
mod verify;

use std::mem::take;
use std::path::PathBuf;
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::portfolio::Portfolio;
pub use crate::portfolio::{Method, Options};
pub use analyse::{Analysis, Count, Mistake, Questions, analyse, analyse_tasks};
pub use batch::solve_tasks;
pub use cache::{clear_tables, plan_tables, stored_tables, verify_tables};
use checkpoint::Slot;
pub use checkpoint::{Checkpoint, SavedProof, answer_of_text, answer_text};
pub use coach::{Coach, coach, plan_of, play, resume};
pub use exact_scramble::no_scramble;
pub use fields::{Field, with_analysis_fields, with_fields, written_mistakes};
pub use labels::{Label, label_tasks};
pub use options::{check, only_for};
pub use report::{Outcome, Report, Solution, failure_of};
pub use shorten::shorten;
use subtrees::Plans;
pub use subtrees::{IterationPiece, forget_proofs, search_subtrees};
pub use task::Task;
pub use variant_scramble::scramble_starts;
pub use verify::{check_ordinary, groups, is_solvable, verify, why_unsolvable};

use crate::model::board::Random;
use crate::model::problem::{Footprint, Problem};
use crate::pdb::{Shelf, Store, Tables};
use crate::runtime::{Found, Run, Stopwatch, all_cores, lock, memory};
use crate::{Arrangement, Board, Code, Error, Failure, Goal, Limit, Message, Observer};
use crate::{Slides, Unsolvable};

/// Solves boards, and keeps the tables that it builds on the way.
///
/// Make one and share it, between threads too: later boards reuse the tables of earlier ones.
#[derive(Debug, Default)]
pub struct Solver {
    tables: Tables,
    plans: Plans,
    /// Asking the system takes longer than solving a small board, so the answer is kept briefly.
    resources: Mutex<Option<(Stopwatch, Request, Resources)>>,
}

/// Callers write the largest number they have for "no time limit". It is not time to spend.
const FOR_EVER: Duration = Duration::from_secs(i64::MAX as u64);

/// The memory limit and the threads that were asked for.
type Request = (Option<u64>, Option<usize>);

/// The memory and the threads that the options and the machine allow.
#[derive(Clone, Copy, Debug)]
struct Resources {
    memory: u64,
    memory_source: Option<&'static str>,
    cores: usize,
}

impl Resources {
    fn run<'a>(self, options: &Options, observer: &'a dyn Observer) -> Run<'a> {
        let mut run = Run::new(observer, self.memory, self.cores);
        run.time_limit = options.time_limit.filter(|&limit| limit < FOR_EVER);
        run.memory_source = self.memory_source;
        run.effort = options.effort;
        run.node_limit = options.node_limit.unwrap_or(run.node_limit);
        run.table_memory = options.memory_limit.unwrap_or(run.table_memory);
        run.vectors = run.vectors.filter(|_| !options.no_vectors);
        run
    }
}

/// [`Solver::solve_arrangement`], for a front end that words the failure.
pub fn solve(
    solver: &Solver,
    start: &Arrangement,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Report, Failure> {
    check(options)?;
    let task = &Task { board: start.clone(), goal: None };
    solve_task(solver, task, options, Checkpoint::open(options)?.as_ref().zip(Some(0)), observer)
}

/// Solves one board of a batch that the caller runs, with options that are checked. The `slot` is the
/// batch's checkpoint, and the board's index.
pub fn solve_task(
    solver: &Solver,
    task: &Task,
    options: &Options,
    slot: Option<(&Checkpoint, usize)>,
    observer: &dyn Observer,
) -> Result<Report, Failure> {
    let (run, mut goal) = (solver.resources(options).run(options, observer), None);
    if let Some(report) = without_room(&task.board, task.goal_or(&options.goal), options, &run) {
        return Ok(report);
    }
    let problem = task.problem(options, &mut goal)?;
    slot.map_or(Ok(()), |(checkpoint, index)| checkpoint.begin(index, task, observer))?;
    let report = solver.resume(&problem, options, slot, &run);
    slot.inspect(|&(checkpoint, index)| checkpoint.finish(index, report.as_ref().ok(), observer));
    report
}

/// [`Solver::with_cache`], where there are no folders.
pub fn solver_on(shelf: Box<dyn Shelf>) -> Solver {
    Solver { tables: Tables::new(Store::on(shelf)), ..Solver::default() }
}

impl Solver {
    /// A solver that keeps its tables in memory and writes no file.
    pub fn new() -> Self {
        Self::default()
    }

    /// A solver that stores its larger tables in `folder`, for later processes to use.
    ///
    /// Where the folder cannot be written, tables stay in memory.
    pub fn with_cache(folder: impl Into<PathBuf>) -> Self {
        Self { tables: Tables::new(Store::in_folder(folder)), ..Self::default() }
    }

    /// Solves one board. The crate's front page has an example.
    pub fn solve(&self, board: &Board, options: &Options) -> Result<Report, Error> {
        self.solve_observed(board, options, &())
    }

    /// Solves one board while `observer` watches.
    pub fn solve_observed(
        &self,
        board: &Board,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Report, Error> {
        self.solve_arrangement(&board.clone().into(), options, observer)
    }

    /// Solves a start that may have walls, identical tiles or several blanks, while `observer`
    /// watches. `&()` is the observer that does nothing.
    pub fn solve_arrangement(
        &self,
        start: &Arrangement,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Report, Error> {
        Ok(solve(self, start, options, observer)?)
    }

    fn resources(&self, options: &Options) -> Resources {
        let request = (options.memory_limit, options.threads);
        let mut kept = lock(&self.resources);
        if let Some((at, asked, resources)) = *kept
            && asked == request
            && at.elapsed() < Duration::from_secs(1)
        {
            return resources;
        }
        let cores = options.threads.unwrap_or_else(all_cores);
        let (memory, cores, memory_source) = memory::budget(options.memory_limit, cores);
        let resources = Resources { memory, memory_source, cores };
        *kept = Some((Stopwatch::start(), request, resources));
        resources
    }

    fn portfolio<'a>(&'a self, options: &'a Options, run: &'a Run<'a>) -> Portfolio<'a> {
        Portfolio { options, seed: 0, store: None, tables: &self.tables, run }
    }

    fn solve_in(&self, problem: &Problem, options: &Options, run: &Run) -> Result<Report, Failure> {
        self.resume(problem, options, None, run)
    }

    /// [`Solver::solve_in`], which goes on from what a checkpoint has for the board.
    fn resume(
        &self,
        problem: &Problem,
        options: &Options,
        slot: Option<Slot>,
        run: &Run,
    ) -> Result<Report, Failure> {
        if let Some((checkpoint, index)) = slot
            && let Some(report) = checkpoint.answer_to(index, problem)?
        {
            return Ok(report);
        }
        let seed = matches!(options.method, Method::Genetic | Method::Annealing)
            .then(|| options.seed.unwrap_or_else(Random::fresh_seed));
        let why = run
            .admit(problem.footprint.total())
            .and_then(|()| problem.why_unsolvable_in(&run.holding(problem.footprint.held())));
        let conclusion = match why {
            Err(limit) => stopped(limit, None, (0, 0), run),
            Ok(Some(why)) => (Outcome::Unsolvable(why), None, None),
            Ok(None) => {
                let (seed, store) = (seed.unwrap_or(0), slot.as_ref().map(|slot| slot as _));
                let portfolio = Portfolio { seed, store, ..self.portfolio(options, run) };
                conclude(portfolio.solve(problem)?, problem, run)?
            }
        };
        Ok(report(conclusion, options, seed, run))
    }
}

/// The report of `run`. Only a method that uses chance has a `seed`.
#[inline]
fn report(conclusion: Conclusion, options: &Options, seed: Option<u64>, run: &Run) -> Report {
    let ((outcome, limit, stop), counts) = (conclusion, &run.counts);
    let most_held = Some(counts.most_held.load(Relaxed)).filter(|&held| held > 0);
    let is_genetic = options.method == Method::Genetic;
    Report {
        outcome,
        method: options.method,
        metric: options.metric(),
        limit,
        generated: counts.generated.load(Relaxed),
        expanded: counts.expanded.load(Relaxed),
        most_held,
        depth: most_held.map(|_| counts.depth.load(Relaxed)),
        generations: is_genetic.then(|| counts.generations.load(Relaxed)),
        history: if is_genetic { take(&mut lock(&counts.history).generations) } else { Vec::new() },
        tree: options.tree.then(|| lock(&counts.tree).take()).flatten(),
        seed,
        time: run.search_time(),
        stop,
    }
}

/// An outcome, the limit that cut the work short, and why there is no solution if it is stopped.
type Conclusion = (Outcome, Option<Limit>, Option<Box<Failure>>);

/// Why `problem` is unsolvable, where it took a search to show that.
fn exhausted(problem: &Problem) -> Unsolvable {
    let cause = "the board cannot reach the goal: a search has seen every arrangement that \
                 moves can reach from one of the two, and the other is not among them";
    Unsolvable::because(Failure::new(Code::Exhausted, cause), &problem.rules.goal)
}

/// Turns what a method found into an outcome, by way of a replay.
fn conclude(found: Found<Slides>, problem: &Problem, run: &Run) -> Result<Conclusion, Failure> {
    if found.is_impossible() {
        return Ok((Outcome::Unsolvable(exhausted(problem)), None, None));
    }
    if let Some(moves) = found.moves {
        let solution = Solution::replayed(problem, moves, found.lower_bound)?;
        return Ok((Outcome::Solved(solution), found.limit, None));
    }
    let cost_bound = problem.round_up(found.lower_bound);
    let bounds = (problem.least_length(cost_bound), cost_bound);
    Ok(stopped(found.limit.unwrap_or(Limit::Work), found.detail, bounds, run))
}

/// The report for a board that is too large even to be set up within the memory limit.
#[inline]
fn without_room(start: &Arrangement, goal: &Goal, options: &Options, run: &Run) -> Option<Report> {
    let bytes = Footprint::new(start, goal, options.metric()).total();
    let limit = run.admit(bytes).err()?;
    let detail = format!("this board takes {} before any search", memory::bytes_text(bytes));
    let detail = (limit == Limit::Memory).then(|| detail.into());
    Some(report(stopped(limit, detail, (0, 0), run), options, None, run))
}

/// No solution, because of `limit`. None is shorter than the first bound, or cheaper than the second.
fn stopped(
    limit: Limit,
    detail: Option<Message>,
    (lower_bound, cost_bound): (usize, u64),
    run: &Run,
) -> Conclusion {
    let mut message = Message::from(match limit {
        Limit::Memory => {
            format!("{} was reached", run.memory_limit_text())
        }
        _ => limit.to_string(),
    });
    if let Some(detail) = detail {
        message = message + ": " + detail;
    }
    let outcome = Outcome::Stopped { lower_bound, cost_bound, reason: message.to_string() };
    (outcome, Some(limit), Some(Box::new(Failure::new(limit.code(), message))))
}
