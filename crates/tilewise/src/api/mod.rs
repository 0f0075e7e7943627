//! The calls that programs make, and the answers that they get.
//!
//! Each call checks its options, sets up a [`Problem`] and a [`Run`], leaves the search to the
//! portfolio, and replays the answer before it goes into a [`Report`].

mod analyse;
mod batch;
mod check;
mod checkpoint;
mod coach;
pub mod compare;
mod conclusion;
mod estimate;
pub mod grade;
mod labels;
mod options;
mod record;
mod report;
mod scramble;
mod shorten;
pub mod steps;
mod subtrees;
mod tables;
mod task;
#[cfg(test)]
mod tests;
mod verify;

use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

pub use analyse::{Analysis, Count, Mistake, Questions};
pub use check::{Counterexample, HeuristicCheck};
pub use checkpoint::{Checkpoint, SavedProof};
pub use coach::{Coach, Hints, Play};
pub use estimate::estimate_tasks;
pub use labels::{Label, label_tasks};
pub use report::{Outcome, Report, Solution, wide_lower_bound};
pub use scramble::Distance;
pub use subtrees::{IterationPiece, forget_proofs, search_subtrees};
pub use verify::{check_ordinary, groups};

use crate::model::board::Random;
use crate::model::board::content::Content;
use crate::model::problem::Problem;
use crate::pdb::{Store, Tables};
use crate::portfolio::Portfolio;
pub use crate::portfolio::{Method, Options};
use crate::runtime::{Run, Stopwatch, all_cores, lock, memory};
use crate::{Board, Error, Failure, Observer, TableStorage};
use checkpoint::Slot;
use conclusion::Conclusion;
use steps::FinishedSearch;
use subtrees::Plans;

/// Solves boards, and keeps the tables that it builds on the way.
///
/// Make one and share it, between threads too: later boards reuse the tables of earlier ones.
#[derive(Debug, Default)]
pub struct Solver {
    tables: Tables,
    plans: Plans,
    /// Asking the system takes longer than solving a small board, so the answer is kept briefly.
    resources: Mutex<Option<(Stopwatch, Requested, Resources)>>,
}

/// Callers write the largest number they have for "no time limit", so a limit this long counts as
/// none. Otherwise an anytime search would try to spend it.
const FOR_EVER: Duration = Duration::from_secs(i64::MAX as u64);

/// The memory limit and the threads that were asked for.
type Requested = (Option<u64>, Option<usize>);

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

    /// A solver that stores its larger tables in a `storage` of the caller's, such as a browser's.
    pub fn with_storage(storage: Box<dyn TableStorage>) -> Self {
        Self { tables: Tables::new(Store::on(storage)), ..Self::default() }
    }

    /// Solves a [`Board`], an [`Arrangement`](crate::Arrangement) or a [`Task`](crate::Task). The
    /// crate's front page has an example.
    pub fn solve<C: Content>(&self, board: &Board<C>, options: &Options) -> Result<Report, Error> {
        self.solve_observed(board, options, &())
    }

    /// The same while `observer` watches.
    pub fn solve_observed<C: Content>(
        &self,
        board: &Board<C>,
        options: &Options,
        observer: &dyn Observer,
    ) -> Result<Report, Error> {
        options.check()?;
        let (task, solve) =
            (board.to_task(), |it: &Problem, run: &Run| self.solve_in(it, options, run));
        match Checkpoint::open(options)? {
            Some(checkpoint) => checkpoint.solve(self, (0, &task), options, observer),
            None => task.answer(options, &mut None, &self.run(options, observer), solve),
        }
    }

    /// A run that starts now, with the limits of `options`.
    fn run<'a>(&self, options: &Options, observer: &'a dyn Observer) -> Run<'a> {
        self.resources(options).run(options, observer)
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

    /// Solves a `problem` whose footprint `run` has admitted.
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
        let draw = || options.seed.unwrap_or_else(Random::fresh_seed);
        let seed = options::SEEDED.contains(&options.method).then(draw);
        let for_steps = options.steps.then(|| steps::accept(problem)).transpose()?;
        let conclusion = match problem.why_unsolvable_in(&run.holding(problem.footprint.held())) {
            Err(limit) => Conclusion::stopped(limit, None, 0, run),
            Ok(Some(why)) => Conclusion::of(Outcome::Unsolvable(why), None),
            Ok(None) => {
                let (seed, store) = (seed.unwrap_or(0), slot.as_ref().map(|slot| slot as _));
                let portfolio = Portfolio { seed, store, ..self.portfolio(options, run) };
                Conclusion::of_search(portfolio.solve(problem)?, problem, run)?
            }
        };
        let mut report = conclusion.report(problem.start, options, seed, run);
        report.tree.iter_mut().for_each(|tree| tree.names = problem.start.names());
        if let Some(puzzle) = for_steps
            && let Some((recipe, heuristic)) = self.portfolio(options, run).textbook()
        {
            let record = lock(&run.counts.tree).take();
            let search = FinishedSearch {
                method: options.method,
                recipe,
                heuristic,
                seed,
                puzzle,
                names: problem.start.names(),
                tree: record.as_ref().or(report.tree.as_ref()),
                solution: report.solution().map(|found| (found.moves(), found.is_optimal())),
                failure: report.failure(),
                counts: [report.expanded, report.generated],
            };
            report.steps = Some(search.steps().into());
        }
        Ok(report)
    }
}
