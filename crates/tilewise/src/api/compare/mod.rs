//! Several methods on the same boards, with a row of figures for each.
//!
//! ```
//! use tilewise::compare::Comparison;
//! use tilewise::{Board, Options, Solver};
//!
//! let methods = vec!["bfs".parse()?, "astar:manhattan".parse()?];
//! let mut comparison = Comparison::new(methods, Options::default())?;
//! let board: Board = "4 1 3/7 2 6/0 5 8".parse()?;
//! comparison.add(&Solver::new(), &[board.into()], &(), |_, _| {})?;
//! let rows = comparison.rows();
//! assert_eq!((rows[0].length, rows[1].length), (Some(6.0), Some(6.0)));
//! assert!(rows[1].generated < rows[0].generated);
//! # Ok::<(), tilewise::Error>(())
//! ```

mod contender;
mod row;

use std::ops::ControlFlow;
use std::time::Duration;

use super::Solver;
use crate::engine::ida::MOST_CELLS_ALWAYS_PROVEN;
use crate::model::failure::refuse;
use crate::model::problem::Problem;
use crate::runtime::{Run, memory};
use crate::{Code, Error, Failure, Metric, Observer, Options, Task, Unsolvable};
pub use contender::Contender;
pub use row::MethodRow;
use row::{Attempt, Miss, Shortest, Totals};

/// The textbook methods that a course usually compares, with commas between them.
pub const DEFAULT_METHODS: &str =
    "bfs,astar:misplaced,astar:manhattan,astar:linear-conflict,ida:manhattan,greedy:manhattan";
/// The time for each board of a method that might otherwise never end.
const DEFAULT_TIME_LIMIT: Duration = Duration::from_secs(5);

/// The figures of several methods, over all the boards that have been added.
pub struct Comparison {
    contenders: Vec<Contender>,
    /// Each contender's options are made from these when its turn comes, since a goal can be large.
    shared: Options,
    /// The totals of each contender that has started.
    totals: Vec<Totals>,
    /// The number of boards that at least one contender has solved.
    solved_by_any: usize,
}

/// What [`Comparison::add`] tells of a contender while it runs.
#[derive(Clone, Copy, Debug)]
pub enum News<'a> {
    /// It begins on the boards that are being added.
    Starts {
        /// Its place among the contenders, from 1.
        number: usize,
        /// The place of its next board among all that were added, from 1.
        board: usize,
    },
    /// For the first time, it does not serve a kind of puzzle. That is no error.
    Refuses(&'a Failure),
    /// Its first error.
    Fails(&'a Failure),
}

impl Comparison {
    /// `shared` has the goal, the costs and the limits, and other options for the contenders that
    /// take them. It fails if none does.
    pub fn new(contenders: Vec<Contender>, shared: Options) -> Result<Self, Error> {
        judging(&shared).check()?;
        let own = || contenders.iter().map(|each| each.options(&shared));
        own().try_for_each(|options| options.check())?;
        const NONE: &str = " applies to none of the methods that are being compared";
        const EFFORT: &str =
            " applies only to auto, beam, genetic and annealing, and to no beam of a given width";
        const SEED: &str = " applies only to genetic and annealing, which are not being compared";
        let is_unused = |has: fn(&Options) -> bool| has(&shared) && !own().any(|it| has(&it));
        refuse(is_unused(|it| it.effort.is_some()), "effort", EFFORT)?;
        refuse(is_unused(|it| it.node_limit.is_some()), "node_limit", NONE)?;
        refuse(is_unused(|it| it.seed.is_some()), "seed", SEED)?;
        refuse(is_unused(|it| it.move_order.is_some()), "move_order", NONE)?;
        refuse(is_unused(|it| it.undo_moves), "undo_moves", NONE)?;
        refuse(is_unused(|it| it.goal_test.is_some()), "goal_test", NONE)?;
        refuse(is_unused(|it| it.ties.is_some()), "ties", NONE)?;
        Ok(Self { contenders, shared, totals: Vec::new(), solved_by_any: 0 })
    }

    /// Runs each contender on `boards`, until `observer` cancels. Up to 16 cells, `auto` then finds
    /// the shortest lengths that none of them has proven.
    pub fn add(
        &mut self,
        solver: &Solver,
        boards: &[Task],
        observer: &dyn Observer,
        mut tell: impl FnMut(&Contender, News),
    ) -> Result<(), Error> {
        let (totals, mut results) = (&mut self.totals, Vec::new());
        let turns = self.contenders.iter().enumerate().take_while(|_| !observer.cancelled());
        for (index, contender) in turns {
            totals.resize_with(totals.len().max(index + 1), Totals::default);
            tell(contender, News::Starts { number: index + 1, board: totals[index].boards + 1 });
            let options = contender.options(&self.shared);
            let attempts = attempt(solver, boards.iter(), &options, observer)?;
            let first = |is_refusal| {
                let mut misses = attempts.iter().filter_map(|attempt| attempt.as_ref().err());
                misses
                    .find(|it| it.is_refusal == is_refusal && !totals[index].has_missed(is_refusal))
            };
            first(true).inspect(|miss| tell(contender, News::Refuses(&miss.cause)));
            first(false).inspect(|miss| tell(contender, News::Fails(&miss.cause)));
            results.push(attempts);
        }
        let shortest = shortest(solver, boards, &results, &judging(&self.shared), observer)?;
        self.solved_by_any += shortest.iter().filter(|board| board.is_solved()).count();
        for (totals, attempts) in totals.iter_mut().zip(&results) {
            attempts.iter().zip(&shortest).for_each(|(attempt, &known)| totals.add(attempt, known));
        }
        Ok(())
    }

    /// Why no method can solve `task`, if that is known without a search and within the limits. Such
    /// a board is best left out. It fails unless the start, the goal and the costs go together.
    pub fn why_unsolvable(&self, task: &Task) -> Result<Option<Unsolvable>, Error> {
        let (options, footprint) = (&self.shared, task.footprint(&self.shared));
        let mut run = Run::new(&(), memory::within(options.memory_limit, footprint.total()), 1);
        run.time_limit = options.time_limit;
        if run.admit(footprint.total()).is_err() {
            return Ok(None);
        }
        let rules = options.rules(task.goal_or(&options.goal), task.start().size())?;
        let problem = Problem::with_footprint(task.start(), &rules, footprint)?;
        Ok(problem.why_unsolvable_in(&run.holding(footprint.held())).ok().flatten())
    }

    /// Whether moves have costs, of which the rows then speak.
    pub fn is_priced(&self) -> bool {
        self.shared.metric() != Metric::Single
    }

    /// A row for each contender that has started.
    pub fn rows(&self) -> Vec<MethodRow> {
        let (is_priced, each) = (self.is_priced(), self.contenders.iter().zip(&self.totals));
        each.map(|(name, totals)| totals.row(name, self.solved_by_any, is_priced)).collect()
    }
}

/// The options for `auto`, which finds the shortest lengths that no contender has proven.
fn judging(shared: &Options) -> Options {
    let mut judge = shared.clone();
    (judge.effort, judge.node_limit, judge.seed) = (None, None, None);
    (judge.move_order, judge.goal_test, judge.ties, judge.undo_moves) = Default::default();
    judge.time_limit.get_or_insert(DEFAULT_TIME_LIMIT);
    judge
}

/// One result for each board, in order, up to an interruption.
fn attempt<'a>(
    solver: &Solver,
    boards: impl Iterator<Item = &'a Task> + Send,
    options: &Options,
    observer: &dyn Observer,
) -> Result<Vec<Result<Attempt, Miss>>, Failure> {
    let mut attempts = Vec::new();
    let tasks = boards.map(|task| (task, Ok(task.clone())));
    solver.solve_many(tasks, options, observer, |task, answer| {
        let miss = |cause: Failure| Miss {
            is_refusal: cause.code == Code::Unsupported && !task.is_ordinary(options),
            cause,
        };
        attempts.push(answer.map(|it| Attempt::new(&it)).map_err(|error| miss(error.into())));
        ControlFlow::Continue(())
    })?;
    Ok(attempts)
}

/// What is known of each board's shortest length, from the methods or else from `auto`.
fn shortest(
    solver: &Solver,
    boards: &[Task],
    results: &[Vec<Result<Attempt, Miss>>],
    options: &Options,
    observer: &dyn Observer,
) -> Result<Vec<Shortest>, Failure> {
    let mut shortest = vec![Shortest::default(); boards.len()];
    for (index, attempt) in results.iter().flat_map(|attempts| attempts.iter().enumerate()) {
        shortest[index].learn(attempt);
    }
    let is_small = |index: usize| boards[index].start().size().cells() <= MOST_CELLS_ALWAYS_PROVEN;
    let open =
        Vec::from_iter((0..boards.len()).filter(|&it| shortest[it].is_open() && is_small(it)));
    let proofs = attempt(solver, open.iter().map(|&index| &boards[index]), options, observer)?;
    open.iter().zip(&proofs).for_each(|(&index, proof)| shortest[index].learn(proof));
    Ok(shortest)
}
