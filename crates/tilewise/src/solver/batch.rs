//! Many boards on all cores, answered in input order.
//!
//! Workers take turns at the input, and whoever finishes the oldest board delivers what is ready.
//! Small boards run side by side. A board whose method uses all cores, or all the memory, has the
//! machine to itself, so its answer is the same in a batch as alone.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, PoisonError, RwLock};

use super::{Method, Options, Report, Resources, Solution, Solver, check};
use crate::problem::{Problem, Rules};
use crate::proof::MOST_CELLS_ALWAYS_PROVEN;
use crate::run::{Run, lock, on_threads};
use crate::{
    Arrangement, Board, Code, Error, Event, Failure, Goal, Limit, Metric, Observer, variant,
};

/// How far the workers may run ahead of the oldest unanswered board.
const WINDOW: usize = 1024;

type Answer = Result<Report, Failure>;

/// One board of a batch.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Task {
    /// The start.
    pub board: Arrangement,
    /// A goal of its own, in place of the one in the options.
    pub goal: Option<Box<Goal>>,
}

impl From<Board> for Task {
    fn from(board: Board) -> Self {
        Self { board: board.into(), goal: None }
    }
}

/// A worker keeps the last goal that it fitted to a size, since most batches have only one.
type LastGoal = Option<(Option<Box<Goal>>, Rules)>;

impl Solver {
    /// Solves a stream of boards on all cores, in constant memory.
    ///
    /// Each board comes with a tag of the caller's choice. `deliver` gets the tags back with the
    /// answers, in input order and as soon as they are known, and may end the batch. An error in
    /// place of a board keeps its place in that order. Once `observer` cancels, the boards in
    /// progress are delivered and no more are read. The more boards that `boards.size_hint()`
    /// promises, the sooner larger tables are built.
    ///
    /// ```
    /// use std::ops::ControlFlow;
    /// use tilewise::{Options, Solver};
    ///
    /// let boards = ["1 2/0 3", "1 2/3 3"].iter().map(|text| text.parse()).enumerate();
    /// let mut solved = Vec::new();
    /// Solver::new().solve_many(boards, &Options::default(), &(), |index, answer| {
    ///     solved.push((index, answer.is_ok()));
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(solved, [(0, true), (1, false)]);
    /// # Ok::<(), tilewise::Error>(())
    /// ```
    pub fn solve_many<T: Send>(
        &self,
        boards: impl Iterator<Item = (T, Result<Board, Error>)> + Send,
        options: &Options,
        observer: &dyn Observer,
        mut deliver: impl FnMut(T, Result<Report, Error>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let tasks = boards.map(|(tag, board)| (tag, board.map(Task::from).map_err(Failure::from)));
        let deliver = |tag, answer: Answer| deliver(tag, answer.map_err(Error::from));
        Ok(solve_tasks(self, tasks, options, observer, deliver)?)
    }
}

/// [`Solver::solve_many`], for a front end that words the failures. A board may bring its own goal.
pub fn solve_tasks<T: Send>(
    solver: &Solver,
    tasks: impl Iterator<Item = (T, Result<Task, Failure>)> + Send,
    options: &Options,
    observer: &dyn Observer,
    deliver: impl FnMut(T, Result<Report, Failure>) -> ControlFlow<()> + Send,
) -> Result<(), Failure> {
    check(options)?;
    let resources = solver.resources(options);
    let batch = Batch {
        solver,
        options,
        observer,
        resources,
        ended: AtomicBool::new(false),
        busy: AtomicUsize::new(0),
        boards_to_come: AtomicUsize::new(0),
        machine: RwLock::new(()),
    };
    let input = Mutex::new(tasks.fuse().enumerate());
    let output = Output {
        queue: Mutex::new(Queue { oldest: 0, ready: VecDeque::new(), deliver }),
        room: Condvar::new(),
    };
    on_threads(resources.cores, || batch.work(&input, &output));
    Ok(())
}

struct Batch<'a> {
    solver: &'a Solver,
    options: &'a Options,
    observer: &'a dyn Observer,
    resources: Resources,
    /// Set when nobody wants more answers.
    ended: AtomicBool,
    busy: AtomicUsize,
    /// How many more boards the input promises.
    boards_to_come: AtomicUsize,
    /// Read by each board that runs beside others; written by one that runs alone.
    machine: RwLock<()>,
}

struct Output<T, D> {
    queue: Mutex<Queue<T, D>>,
    room: Condvar,
}

struct Queue<T, D> {
    /// The index of the first board not yet delivered, which `ready` starts with.
    oldest: usize,
    ready: VecDeque<Option<(T, Answer)>>,
    deliver: D,
}

/// Releases the other workers when this one unwinds, as it does if the caller's code panics.
struct Unwinding<'a, T, D>(&'a AtomicBool, &'a Output<T, D>);

impl<T, D> Drop for Unwinding<'_, T, D> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.store(true, Relaxed);
            let _queue = lock(&self.1.queue);
            self.1.room.notify_all();
        }
    }
}

impl Batch<'_> {
    fn work<T>(
        &self,
        input: &Mutex<impl Iterator<Item = (usize, (T, Result<Task, Failure>))>>,
        output: &Output<T, impl FnMut(T, Answer) -> ControlFlow<()>>,
    ) {
        let _unwinding = Unwinding(&self.ended, output);
        let mut last = None;
        loop {
            let mut turn = lock(input);
            if self.cancelled() {
                return;
            }
            let Some((index, (tag, task))) = turn.next() else { return };
            self.boards_to_come.store(turn.size_hint().0, Relaxed);
            let answer = match task {
                // Keeping the turn holds back the boards after this one.
                Ok(task) if !self.shares_the_machine(&task) => {
                    let _machine = self.machine.write();
                    self.solve(&task, &mut last, &self.run(index))
                }
                task => {
                    let share = self.machine.read();
                    drop(turn);
                    task.and_then(|task| self.beside_others(index, &task, &mut last, share))
                }
            };
            self.finish(index, tag, answer, output);
        }
    }

    fn shares_the_machine(&self, task: &Task) -> bool {
        let cells = task.board.size().cells();
        match self.options.method {
            // Events do not say which board or attempt they belong to.
            _ if self.wants_expansions() || self.wants_generations() => false,
            Method::Auto | Method::Beam if !self.is_ordinary(task) => cells <= variant::MAX_OPEN,
            Method::Auto => cells <= MOST_CELLS_ALWAYS_PROVEN,
            Method::Beam => false,
            Method::Genetic => self.options.genetic.runs_beside_others(task.board.size()),
            _ => true,
        }
    }

    fn is_ordinary(&self, task: &Task) -> bool {
        let goal = task.goal.as_deref().unwrap_or(&self.options.goal);
        task.board.as_board().is_some()
            && goal.is_one_board()
            && self.options.metric() == Metric::Single
    }

    fn run(&self, index: usize) -> Run<'_> {
        let mut run = self.resources.run(self.options, self);
        (run.boards_before, run.boards_to_come) = (index, self.boards_to_come.load(Relaxed));
        run
    }

    fn solve(&self, task: &Task, last: &mut LastGoal, run: &Run) -> Answer {
        let (size, goal) = (task.board.size(), task.goal.as_deref().unwrap_or(&self.options.goal));
        last.take_if(|(own, rules)| *own != task.goal || rules.size != size);
        let (_, rules) = match last {
            Some(last) => last,
            None => last.insert((task.goal.clone(), self.options.rules(goal, size)?)),
        };
        self.solver.solve_in(&Problem::new(&task.board, rules)?, self.options, run)
    }

    fn beside_others<S>(&self, index: usize, task: &Task, last: &mut LastGoal, share: S) -> Answer {
        let mut run = self.run(index);
        run.boards_at_once = Some(&self.busy);
        // On ordinary boards `auto` holds little but its tables, which they have in common.
        if self.options.method != Method::Auto || !self.is_ordinary(task) {
            run.memory /= run.cores as u64;
        }
        self.busy.fetch_add(1, Relaxed);
        let answer = self.solve(task, last, &run);
        self.busy.fetch_sub(1, Relaxed);
        drop(share);
        let cramped = match &answer {
            Ok(report) => report.limit == Some(Limit::Memory),
            Err(failure) => failure.code == Code::MemoryLimit,
        };
        if !cramped || run.memory == self.resources.memory {
            return answer;
        }
        // The wait for the other boards is not taken from this one's time.
        let time_left = run.time_left();
        let _machine = self.machine.write();
        let mut again = self.run(index);
        again.time_limit = time_left;
        let second = self.solve(task, last, &again)?;
        Ok(match answer {
            Ok(first) if is_better(&first, &second) => first,
            _ => second,
        })
    }

    fn finish<T>(
        &self,
        index: usize,
        tag: T,
        answer: Answer,
        output: &Output<T, impl FnMut(T, Answer) -> ControlFlow<()>>,
    ) {
        let mut queue = lock(&output.queue);
        if index == queue.oldest && queue.ready.is_empty() {
            return self.deliver(&mut queue, tag, answer);
        }
        let (place, was_full) = (index - queue.oldest, queue.ready.len() >= WINDOW);
        if queue.ready.len() <= place {
            queue.ready.resize_with(place + 1, || None);
        }
        queue.ready[place] = Some((tag, answer));
        while let Some(Some((tag, answer))) = queue.ready.pop_front_if(|slot| slot.is_some()) {
            self.deliver(&mut queue, tag, answer);
        }
        if was_full {
            output.room.notify_all();
        }
        while queue.ready.len() >= WINDOW && !self.ended.load(Relaxed) {
            queue = output.room.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Hands over the answer for the oldest board.
    #[inline(always)]
    fn deliver<T>(
        &self,
        queue: &mut Queue<T, impl FnMut(T, Answer) -> ControlFlow<()>>,
        tag: T,
        answer: Answer,
    ) {
        queue.oldest += 1;
        if !self.ended.load(Relaxed) && (queue.deliver)(tag, answer).is_break() {
            self.ended.store(true, Relaxed);
        }
    }
}

/// Whether the attempt in a share of the memory got further than the one in all of it, as it may
/// when time runs out.
fn is_better(first: &Report, second: &Report) -> bool {
    let cost = |report: &Report| report.solution().map_or(u64::MAX, Solution::cost);
    let rank = |report: &Report| (cost(report), Reverse(report.cost_bound()));
    second.limit.is_some() && rank(first) < rank(second)
}

impl Observer for Batch<'_> {
    fn event(&self, event: &Event<'_>) {
        self.observer.event(event);
    }

    fn cancelled(&self) -> bool {
        self.ended.load(Relaxed) || self.observer.cancelled()
    }

    fn wants_expansions(&self) -> bool {
        self.observer.wants_expansions()
    }

    fn wants_generations(&self) -> bool {
        self.observer.wants_generations()
    }
}
