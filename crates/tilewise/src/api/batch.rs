//! Many boards on all cores, answered in input order.
//!
//! Workers take turns at the input, and whoever finishes the oldest board delivers what is ready.
//! Small boards run side by side. A board whose method uses all cores, or all the memory, has the
//! machine to itself, so its answer is the same in a batch as alone.

use std::cmp::Reverse;
use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, Condvar, Mutex, PoisonError, RwLock};

use super::checkpoint::Checkpoint;
use super::report::{Report, Reported, wide_lower_bound};
use super::task::LastRules;
use super::{Resources, Solver};
use crate::model::board::content::Content;
use crate::model::problem::Problem;
use crate::pdb::MaskStore;
use crate::portfolio::demands::{holds_only_tables, runs_beside_others};
use crate::runtime::{Run, lock, on_threads};
use crate::{Board, Code, Error, Event, Failure, Limit, Observer, Options, Task};

/// How far the workers may run ahead of the oldest unanswered board.
const WINDOW: usize = 1024;

type Answer<A> = Result<A, Error>;

/// What is done with each board.
type Answering<'a, A> = dyn Fn(&Problem, &Run) -> Result<A, Failure> + Sync + 'a;

impl Solver {
    /// Solves a stream of boards on all cores, in constant memory.
    ///
    /// The items are plain [`Board`]s, or else [`Task`]s: any puzzles, each perhaps with its own goal.
    ///
    /// Each board comes with a tag of the caller's choice. `deliver` gets the tags back with the
    /// answers, in input order and as soon as they are known, and may end the batch. An error in
    /// place of a board keeps its place in that order. Once `observer` cancels, the boards in
    /// progress are delivered and no more are read. The more boards that `boards.size_hint()`
    /// promises, the sooner larger tables are built. With [`Options::checkpoint`], the answers that
    /// an earlier run finished are delivered without a search.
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
    pub fn solve_many<T: Send, C: Content>(
        &self,
        boards: impl Iterator<Item = (T, Result<Board<C>, Error>)> + Send,
        options: &Options,
        observer: &dyn Observer,
        deliver: impl FnMut(T, Result<Report, Error>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        options.check()?;
        let checkpoint = Checkpoint::open(options)?;
        let checkpoint = checkpoint.as_ref();
        let solve = |problem: &Problem, run: &Run| {
            self.resume(problem, options, checkpoint.map(|it| (it, run.boards_before)), run)
        };
        let batch = Batch { checkpoint, ..Batch::new(self, options, observer, &solve) };
        batch.answer_all(boards, deliver)
    }
}

/// The work on a stream of boards, each of which gets an answer of the type `A`.
pub(super) struct Batch<'a, A> {
    answer: &'a Answering<'a, A>,
    options: &'a Options,
    observer: &'a dyn Observer,
    resources: Resources,
    checkpoint: Option<&'a Checkpoint>,
    /// Set when nobody wants more answers.
    ended: AtomicBool,
    /// How many boards are running side by side.
    busy: AtomicUsize,
    /// A copy of the queue's `oldest`, which the runs read without its lock.
    oldest: AtomicUsize,
    /// How many more boards the input promises.
    boards_to_come: AtomicUsize,
    /// A board that runs beside others holds this lock for reading, and one that runs alone for writing.
    machine: RwLock<()>,
    /// Wakes the workers that wait for the queue to get shorter.
    room: Condvar,
    /// Holding this keeps the move masks of one board's proof for the next.
    _masks: Arc<MaskStore>,
}

struct Queue<'a, T, A> {
    /// The index of the first board not yet delivered, which `ready` starts with.
    oldest: usize,
    ready: VecDeque<Option<(T, Answer<A>)>>,
    deliver: &'a mut (dyn FnMut(T, Answer<A>) -> ControlFlow<()> + Send),
}

/// Releases the other workers when this one unwinds, as it does if the caller's code panics.
struct Unwinding<'a, A, Q>(&'a Batch<'a, A>, &'a Mutex<Q>);

impl<A, Q> Drop for Unwinding<'_, A, Q> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            self.0.ended.store(true, Relaxed);
            let _queue = lock(self.1);
            self.0.room.notify_all();
        }
    }
}

impl<'a, A: Reported> Batch<'a, A> {
    /// The `options` are checked already.
    pub fn new(
        solver: &Solver,
        options: &'a Options,
        observer: &'a dyn Observer,
        answer: &'a Answering<'a, A>,
    ) -> Self {
        Self {
            answer,
            options,
            observer,
            resources: solver.resources(options),
            checkpoint: None,
            ended: AtomicBool::new(false),
            busy: AtomicUsize::new(0),
            oldest: AtomicUsize::new(0),
            boards_to_come: AtomicUsize::new(0),
            machine: RwLock::new(()),
            room: Condvar::new(),
            _masks: solver.tables.mask_store(),
        }
    }

    /// It fails only if the checkpoint has another board in the place of one of `boards`.
    pub fn answer_all<T: Send, C: Content>(
        &self,
        boards: impl Iterator<Item = (T, Result<Board<C>, Error>)> + Send,
        mut deliver: impl FnMut(T, Answer<A>) -> ControlFlow<()> + Send,
    ) -> Result<(), Error> {
        let tasks = boards.map(|(tag, board)| (tag, board.map(Board::into_task)));
        let input = Mutex::new(Ok(tasks.fuse().enumerate()));
        let queue = Mutex::new(Queue { oldest: 0, ready: VecDeque::new(), deliver: &mut deliver });
        on_threads(self.resources.cores, || self.work(&input, &queue));
        input.into_inner().unwrap_or_else(PoisonError::into_inner).map(drop)
    }

    /// One worker's loop. A refusal by the checkpoint replaces the `input`, and so ends every worker.
    fn work<T>(
        &self,
        input: &Mutex<Result<impl Iterator<Item = (usize, (T, Result<Task, Error>))>, Error>>,
        queue: &Mutex<Queue<T, A>>,
    ) {
        let _unwinding = Unwinding(self, queue);
        let mut last = None;
        loop {
            let mut turn = lock(input);
            let (Ok(tasks), false) = (&mut *turn, self.cancelled()) else { return };
            let Some((index, (tag, task))) = tasks.next() else { return };
            self.boards_to_come.store(tasks.size_hint().0, Relaxed);
            if let (Some(checkpoint), Ok(task)) = (self.checkpoint, &task)
                && let Err(refusal) = checkpoint.begin(index, task, self.observer)
            {
                return *turn = Err(refusal.into());
            }
            let answer = match task {
                // The input stays locked, which holds back the boards after this one.
                Ok(task) if !self.shares_the_machine(&task) => {
                    let _machine = self.machine.write();
                    task.answer(self.options, &mut last, &self.run(index), self.answer)
                }
                task => {
                    let share = self.machine.read();
                    drop(turn);
                    task.and_then(|task| self.in_share(index, &task, &mut last, share))
                }
            };
            // An answer is saved at once, though it may have to wait for its turn to be delivered.
            if let Some(checkpoint) = self.checkpoint {
                checkpoint.finish(index, answer.as_ref().ok().map(A::report), self);
            }
            self.finish(index, tag, answer, queue);
        }
    }

    fn shares_the_machine(&self, task: &Task) -> bool {
        // Events do not say which board or attempt they belong to.
        let is_watched = self.wants_expansions() || self.wants_generations();
        // Records of searches are large, and must not pile up behind a slow board.
        !(is_watched || self.options.tree || self.options.steps)
            && runs_beside_others(task.start().size(), task.is_ordinary(self.options), self.options)
    }

    fn run(&self, index: usize) -> Run<'_> {
        let mut run = self.resources.run(self.options, self);
        (run.boards_before, run.boards_to_come) = (index, self.boards_to_come.load(Relaxed));
        run
    }

    /// Solves a board in its share of the machine. If it runs out of memory there, it gives up the
    /// `share`, waits for the whole machine and tries again.
    fn in_share<S>(&self, index: usize, task: &Task, last: &mut LastRules, share: S) -> Answer<A> {
        let mut run = self.run(index);
        (run.boards_at_once, run.oldest_board) = (Some(&self.busy), Some(&self.oldest));
        if !holds_only_tables(task.is_ordinary(self.options), self.options) {
            run.memory /= run.cores as u64;
        }
        self.busy.fetch_add(1, Relaxed);
        let answer = task.answer(self.options, last, &run, self.answer);
        self.busy.fetch_sub(1, Relaxed);
        drop(share);
        let lacked_memory = match &answer {
            Ok(answer) => answer.report().limit == Some(Limit::Memory),
            Err(error) => error.failure().code == Code::MemoryLimit,
        };
        if !lacked_memory || run.memory == self.resources.memory {
            return answer;
        }
        // The wait for the other boards is not taken from this one's time.
        let time_left = run.time_left();
        let _machine = self.machine.write();
        let mut again = self.run(index);
        again.time_limit = time_left;
        let second = task.answer(self.options, last, &again, self.answer)?;
        Ok(match answer {
            Ok(first) if is_better(first.report(), second.report()) => first,
            _ => second,
        })
    }

    /// Queues an answer and delivers those that are due. It waits while the queue is full.
    fn finish<T>(&self, index: usize, tag: T, answer: Answer<A>, queue: &Mutex<Queue<T, A>>) {
        let mut queue = lock(queue);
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
            self.room.notify_all();
        }
        while queue.ready.len() >= WINDOW && !self.ended.load(Relaxed) {
            queue = self.room.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }

    /// Hands over the answer for the oldest board.
    #[inline(always)]
    fn deliver<T>(&self, queue: &mut Queue<T, A>, tag: T, answer: Answer<A>) {
        queue.oldest += 1;
        self.oldest.store(queue.oldest, Relaxed);
        if !self.ended.load(Relaxed) && (queue.deliver)(tag, answer).is_break() {
            self.ended.store(true, Relaxed);
        }
    }
}

/// Whether the attempt in a share of the memory got further than the one in all of it, as it may
/// when time runs out.
fn is_better(first: &Report, second: &Report) -> bool {
    let rank = |report: &Report| (report.cost_or_most(), Reverse(wide_lower_bound(report)));
    second.limit.is_some() && rank(first) < rank(second)
}

impl<A> Observer for Batch<'_, A> {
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
