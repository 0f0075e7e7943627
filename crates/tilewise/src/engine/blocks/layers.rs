//! One direction of a breadth-first search, which grows by a layer at a time on all threads.
//!
//! Every move can be undone, so a child is in the layer before its parent's, in the same, or in the
//! next. Duplicate detection therefore needs only those three, and the hash set forgets older layers
//! whenever it fills up. Finished layers are plain lists of keys (packed arrangements).
//!
//! Which arrangements a layer holds never depends on the threads, but their order may.

use std::sync::Mutex;

use super::budget::SharedBudget;
use super::key_set::KeySet;
use super::successors::Successors;
use crate::Limit;
use crate::runtime::{Run, lock, on_threads};

/// A thread takes so many keys at a time, and then looks at the limits.
const JOB: usize = 512;

/// Each thread needs so many keys to repay its start.
const KEYS_FOR_A_THREAD: usize = 2048;

/// The hash set is made for at least so many keys, so that a small search seldom makes it again.
const FEWEST_KEYS: usize = 1024;

/// The keys at one depth, in several lists.
pub(super) type Layer = Vec<Vec<u64>>;

/// It is shown each new key once, and may end the layer by failing.
pub(super) type Watch<'a> = &'a (dyn Fn(&[u64]) -> Result<(), Limit> + Sync);

pub(super) struct Layers<'a> {
    pub finished: Vec<Layer>,
    /// It has the two deepest layers at least.
    pub seen: KeySet,
    /// Whether no layer was wide enough for two threads, so that their order is always the same.
    is_orderly: bool,
    words: usize,
    budget: &'a SharedBudget,
    run: &'a Run<'a>,
}

/// What one thread has generated.
#[derive(Default)]
struct Children {
    new: Vec<u64>,
    /// Those for which the hash set had no room.
    unchecked: Vec<u64>,
}

impl<'a> Layers<'a> {
    /// The `roots` are distinct keys of so many `words`, and make the layer at depth 0.
    pub fn new(
        roots: &[u64],
        words: usize,
        budget: &'a SharedBudget,
        run: &'a Run<'a>,
    ) -> Result<Self, Limit> {
        let (mut first, seen) = (Vec::new(), KeySet::new(words, run.vectors));
        budget.append(&mut first, roots)?;
        let mut layers =
            Self { finished: vec![vec![first]], seen, is_orderly: true, words, budget, run };
        layers.seen = layers.refilled(KeySet::new(words, run.vectors), &[], 0)?;
        Ok(layers)
    }

    fn count(&self, lists: &[Vec<u64>]) -> usize {
        lists.iter().map(Vec::len).sum::<usize>() / self.words
    }

    /// The number of keys in the deepest layer.
    pub fn width(&self) -> usize {
        self.finished.last().map_or(0, |layer| self.count(layer))
    }

    /// How many times as wide the deepest layer is as the one before it. The next is expected to grow
    /// as much.
    pub fn growth(&self) -> f64 {
        let before = &self.finished[self.finished.len().saturating_sub(2)];
        self.width() as f64 / self.count(before).max(1) as f64
    }

    /// Whether the next layer will be generated in an order that does not depend on the threads.
    pub fn is_orderly(&self) -> bool {
        self.is_orderly && self.width() < 2 * KEYS_FOR_A_THREAD
    }

    fn threads_for(&self, keys: usize) -> usize {
        self.run.threads().min(keys / KEYS_FOR_A_THREAD).max(1)
    }

    /// The `set` with just the two deepest layers and the part of the `next`, and room for `more`.
    fn refilled(&self, mut set: KeySet, next: &[Vec<u64>], more: usize) -> Result<KeySet, Limit> {
        let lists = self.finished.iter().rev().take(2).flatten().chain(next);
        let kept = lists.clone().map(Vec::len).sum::<usize>() / self.words;
        // A set with room for further layers is made less often, but is no reason to stop.
        let ample = (kept + more + (kept + more).min(1 << 14)).max(FEWEST_KEYS);
        set.reset(ample, self.budget).or_else(|_| set.reset(kept + more, self.budget))?;
        let jobs = Mutex::new(lists.flat_map(|list| list.chunks(JOB * self.words)));
        let threads = self.threads_for(kept / 4);
        let outcomes = on_threads(threads, || {
            let mut batch = Vec::new();
            while let Some(keys) = { lock(&jobs).next() } {
                self.run.check()?;
                keys.clone_into(&mut batch);
                set.insert(&mut batch, threads > 1).ok_or(Limit::Memory)?;
            }
            Ok(())
        });
        outcomes.into_iter().try_for_each(|outcome| outcome).map(|()| set)
    }

    /// Adds a layer. If that fails, the layer is incomplete.
    pub fn grow(&mut self, successors: &mut Successors, watch: Watch) -> Result<(), Limit> {
        let (mut next, unused) = (Vec::new(), KeySet::new(self.words, self.run.vectors));
        let seen = std::mem::replace(&mut self.seen, unused);
        let seen = self.generate(seen, &mut next, successors, watch);
        self.is_orderly = self.is_orderly();
        self.finished.push(next);
        seen.map(|seen| self.seen = seen)
    }

    /// Puts the unseen children of the deepest layer into `next`.
    fn generate(
        &self,
        mut seen: KeySet,
        next: &mut Layer,
        successors: &mut Successors,
        watch: Watch,
    ) -> Result<KeySet, Limit> {
        let (depth, width, words) = (self.finished.len() - 1, self.width(), self.words);
        let jobs = Mutex::new(self.finished[depth].iter().flat_map(|it| it.chunks(JOB * words)));
        let next_job = || lock(&jobs).next();
        let mut expected = (width as f64 * self.growth().min(4.0)) as usize;
        let mut unchecked: Vec<Vec<u64>> = Vec::new();
        loop {
            if !unchecked.is_empty() || !seen.has_room(expected) {
                seen = self.refilled(seen, next, expected + self.count(&unchecked))?;
            }
            for mut keys in unchecked.drain(..) {
                let mut list = Vec::new();
                self.budget
                    .append(&mut list, seen.insert(&mut keys, false).ok_or(Limit::Memory)?)?;
                self.budget.give_back(keys.capacity());
                watch(&list)?;
                next.push(list);
            }
            let threads = self.threads_for(width);
            let work = |successors: &mut Successors| {
                let mut children = Children::default();
                self.budget.reserve(&mut children.new, expected / threads * words)?;
                let outcome =
                    self.expand(&next_job, successors, (&seen, threads > 1), &mut children, watch);
                // A thread that meets a limit leaves no work for the others.
                outcome.map(|()| children).inspect_err(|_| lock(&jobs).by_ref().for_each(drop))
            };
            let results = match threads {
                1 => vec![work(successors)],
                _ => on_threads(threads, || work(&mut successors.twin())),
            };
            for children in results {
                let Children { mut new, unchecked: left } = children?;
                if new.capacity() > JOB {
                    self.budget.give_back(new.capacity() - new.len());
                    new.shrink_to_fit();
                }
                next.push(new);
                unchecked.extend(Some(left).filter(|keys| !keys.is_empty()));
            }
            if unchecked.is_empty() {
                return Ok(seen);
            }
            expected = expected.max(self.count(next));
        }
    }

    /// One thread's part of a layer. It ends early once the hash set is full.
    fn expand<'j>(
        &self,
        next_job: &dyn Fn() -> Option<&'j [u64]>,
        successors: &mut Successors,
        (seen, is_shared): (&KeySet, bool),
        children: &mut Children,
        watch: Watch,
    ) -> Result<(), Limit> {
        while let Some(parents) = children.unchecked.is_empty().then(next_job).flatten() {
            self.run.check()?;
            let mut generated = 0;
            let outcome = successors.generate(parents, &mut |keys| {
                generated += keys.len();
                match seen.insert(keys, is_shared) {
                    Some(new) => {
                        self.budget.append(&mut children.new, new).and_then(|()| watch(new))
                    }
                    None => self.budget.append(&mut children.unchecked, keys),
                }
            });
            self.run.count((generated / self.words) as u64, (parents.len() / self.words) as u64);
            outcome?;
        }
        Ok(())
    }
}
