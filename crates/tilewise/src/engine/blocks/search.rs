//! Breadth-first search on rigid pieces, from the start and, where that pays, from the goals too.
//!
//! Every move costs 1, so the first layer that meets the other side gives the least cost. A goal
//! that names only some pieces stands for many arrangements. They are listed once the forward
//! layers are wider than that list is long, and from then on the narrower side grows. If either side
//! runs out, there is no solution.
//!
//! While the layers grow fast, IDA* has a turn before each that is about as long as the layer will
//! take, and a last one when the memory is full. Whichever search ends first has the answer.
//!
//! No key (packed arrangement) has a link to its parent. A path is traced back by looking for a
//! key's neighbours in the layer before it. It always takes the least, and so does not depend on the
//! threads.

use std::sync::Mutex;

use super::budget::SharedBudget;
use super::deepening::Deepening;
use super::encoding::{Encoding, NO_TAG};
use super::key_set::KeySet;
use super::layers::{Layer, Layers};
use super::successors::Successors;
use crate::Limit;
use crate::runtime::{Run, lock};

/// After a first try for a single goal, the goals are not listed for a narrower layer than this.
const LEAST_WIDTH_FOR_GOALS: usize = 2048;

/// Progress is reported after a layer that is at least so wide.
const LEAST_WIDTH_REPORTED: usize = 1024;

/// IDA* has a turn before a layer that is expected to be so many times as wide as the last, and to
/// have so many keys.
const FAST_GROWTH: f64 = 2.0;
const LEAST_KEYS_FOR_A_TURN: u64 = 1 << 17;

/// A turn has a step for every so many keys that are expected. The last and longest has one for every
/// so many bytes of the memory limit.
const KEYS_FOR_A_STEP: u64 = 2;
const BYTES_FOR_A_STEP: u64 = 4;

/// How the search ends.
enum End {
    /// In these keys the two sides meet. They are in the deepest layer of each.
    Met(Vec<u64>),
    /// IDA* has found a cheapest solution, with these keys.
    Solved(Vec<u64>),
    Exhausted,
}

/// Which of the cheapest solutions are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Paths {
    One,
    All,
}

pub(super) struct BlockSearch<'a> {
    encoding: &'a Encoding,
    successors: Successors<'a>,
    budget: &'a SharedBudget,
    run: &'a Run<'a>,
    /// The layers from the start, and perhaps those from the goals.
    sides: Vec<Layers<'a>>,
    deepening: Option<Deepening<'a>>,
    /// Proven: no solution costs less.
    pub bound: u64,
}

impl<'a> BlockSearch<'a> {
    pub fn new(encoding: &'a Encoding, budget: &'a SharedBudget, run: &'a Run<'a>) -> Self {
        let successors = Successors::new(encoding, run.vectors);
        Self { encoding, successors, budget, run, sides: Vec::new(), deepening: None, bound: 0 }
    }

    /// For each number of moves from the start, the keys there that are on the wanted `paths`, in
    /// ascending order. The result is empty if there is no solution.
    pub fn solve(&mut self, paths: Paths) -> Result<Vec<Vec<u64>>, Limit> {
        let met = match self.meet(paths).or_else(|limit| self.last_turn(limit))? {
            End::Met(met) => met,
            End::Solved(keys) => {
                return Ok(keys.chunks(self.encoding.words).map(Vec::from).collect());
            }
            End::Exhausted => return Ok(Vec::new()),
        };
        self.sides.iter_mut().for_each(|side| side.seen.release(self.budget));
        let mut levels = vec![self.sorted(met, paths)?];
        for (number, side) in std::mem::take(&mut self.sides).into_iter().enumerate() {
            for layer in side.finished.iter().rev().skip(1) {
                let next = self.neighbours_in(&levels[levels.len() - 1], layer)?;
                levels.push(self.sorted(next, paths)?);
                // A single path is quickly traced, and too valuable to give up.
                if paths == Paths::All {
                    self.run.check()?;
                }
            }
            // The side of the goals goes on from where the two have met.
            if number == 0 {
                levels.reverse();
            }
        }
        Ok(levels)
    }

    /// The keys that are exactly `depth` moves from the nearest of the `goals`, in ascending order.
    /// It gives up if a nearer layer has more than the `most`.
    pub fn layer_around(
        mut self,
        goals: &[u64],
        depth: u64,
        most: usize,
    ) -> Result<Option<Vec<u64>>, Limit> {
        let mut side = Layers::new(goals, self.encoding.words, self.budget, self.run)?;
        while side.finished.len() as u64 <= depth && side.width() > 0 {
            if side.width() > most {
                return Ok(None);
            }
            side.grow(&mut self.successors, &|_| Ok(()))?;
        }
        side.seen.release(self.budget);
        let mut keys = Vec::new();
        for list in side.finished.pop().unwrap_or_default() {
            self.budget.append(&mut keys, &list)?;
        }
        self.sorted(keys, Paths::All).map(Some)
    }

    /// Grows the sides until the search ends.
    fn meet(&mut self, paths: Paths) -> Result<End, Limit> {
        let (encoding, mut start, mut width_for_goals) = (self.encoding, Vec::new(), 1);
        encoding.pack(&encoding.blocks.start, &mut start);
        if encoding.is_goal(&start) {
            return Ok(End::Met(start));
        }
        self.bound = 1;
        self.add_side(&start)?;
        loop {
            if let [forward] = &self.sides[..]
                && forward.width() >= width_for_goals
            {
                width_for_goals = LEAST_WIDTH_FOR_GOALS.max(4 * forward.width());
                let room = self.budget.left() / (128 * encoding.words) as u64;
                let goals = encoding.goals(room.min(forward.width() as u64) as usize);
                goals.map_or(Ok(()), |goals| self.add_side(&goals))?;
            }
            let side = (0..self.sides.len()).min_by_key(|&it| self.sides[it].width()).unwrap_or(0);
            if self.sides[side].width() == 0 {
                return Ok(End::Exhausted);
            } else if paths == Paths::One
                && let Some(keys) = self.turn_before(side)?
            {
                return Ok(End::Solved(keys));
            }
            let met = self.grow(side, paths)?;
            if !met.is_empty() {
                return Ok(End::Met(met));
            }
            let depth: usize = self.sides.iter().map(|side| side.finished.len() - 1).sum();
            self.bound = self.bound.max(depth as u64 + 1);
            if self.sides[side].width() >= LEAST_WIDTH_REPORTED {
                self.run.progress(self.bound, None);
            }
        }
    }

    /// Gives IDA* a turn, if the next layer of this `side` calls for one.
    fn turn_before(&mut self, side: usize) -> Result<Option<Vec<u64>>, Limit> {
        let (growth, width) = (self.sides[side].growth(), self.sides[side].width());
        let expected = (width as f64 * growth) as u64;
        if growth < FAST_GROWTH || expected < LEAST_KEYS_FOR_A_TURN {
            return Ok(None);
        } else if self.deepening.is_none() {
            self.deepening = Deepening::new(self.encoding, self.budget, self.run).ok();
        }
        let steps = (expected / KEYS_FOR_A_STEP).min(self.run.memory / BYTES_FOR_A_STEP);
        self.deepening.as_mut().map_or(Ok(None), |it| it.turn(&mut self.bound, steps))
    }

    /// After the layers have met a `limit`: if that is the memory, IDA* can go on for a while.
    fn last_turn(&mut self, limit: Limit) -> Result<End, Limit> {
        let deepening = self.deepening.as_mut().filter(|_| limit == Limit::Memory).ok_or(limit)?;
        self.sides.clear();
        let keys = deepening.turn(&mut self.bound, self.run.memory / BYTES_FOR_A_STEP)?;
        keys.map(End::Solved).ok_or(limit)
    }

    fn add_side(&mut self, roots: &[u64]) -> Result<(), Limit> {
        let side = Layers::new(roots, self.encoding.words, self.budget, self.run);
        side.map(|side| self.sides.push(side))
    }

    /// Adds a layer to one `side`, and returns its keys that the other has too, or else its goals.
    fn grow(&mut self, side: usize, paths: Paths) -> Result<Vec<u64>, Limit> {
        let Self { encoding, successors, budget, sides, .. } = self;
        let (forward, backward) = sides.split_at_mut(1);
        let (growing, other) = match side {
            0 => (&mut forward[0], backward.first()),
            _ => (&mut backward[0], forward.first()),
        };
        // The first keys that meet will do, if they are the same on any number of threads.
        let (met, first_will_do) =
            (Mutex::new(Vec::new()), paths == Paths::One && growing.is_orderly());
        let watch = |keys: &[u64]| {
            let mut outcome = Ok(());
            let mut found = |key: &[u64]| {
                let enough = if first_will_do { Err(Limit::Work) } else { Ok(()) };
                outcome = outcome.and(budget.append(&mut lock(&met), key)).and(enough);
            };
            match other {
                Some(other) => other.seen.find(keys, &mut found),
                None => encoding.find_goals(keys, &mut found),
            }
            outcome
        };
        let (outcome, met) = (growing.grow(successors, &watch), std::mem::take(&mut *lock(&met)));
        if paths == Paths::One && !met.is_empty() { Ok(met) } else { outcome.map(|()| met) }
    }

    /// The keys of `layer` that are one move from any of `keys`.
    fn neighbours_in(&mut self, keys: &[u64], layer: &Layer) -> Result<Vec<u64>, Limit> {
        let (budget, words, mut all) = (self.budget, self.encoding.words, Vec::new());
        self.successors.generate(keys, &mut |keys| budget.append(&mut all, keys))?;
        let (mut set, count) = (KeySet::new(words, self.run.vectors), all.len() / words);
        // In a sparser set more probes end at once.
        set.reset(count.max((4 * count).min(1024)), budget)?;
        set.insert(&mut all, false).ok_or(Limit::Memory)?;
        // What is found is among the neighbours, so it fits in their place.
        all.clear();
        layer.iter().for_each(|list| set.find(list, &mut |key| all.extend_from_slice(key)));
        set.release(budget);
        Ok(all)
    }

    /// The `keys` without their tags and in ascending order, or for one path only the least.
    fn sorted(&self, mut keys: Vec<u64>, paths: Paths) -> Result<Vec<u64>, Limit> {
        let words = self.encoding.words;
        keys.iter_mut().step_by(words).for_each(|word| *word |= NO_TAG);
        let mut sorted = Vec::new();
        if paths == Paths::One {
            sorted.extend(keys.chunks_exact(words).min().unwrap_or_default());
        } else {
            // Each key is sorted as a slice of two words.
            self.budget.take(2 * keys.len() / words)?;
            self.budget.reserve(&mut sorted, keys.len())?;
            let mut each = Vec::from_iter(keys.chunks_exact(words));
            each.sort_unstable();
            sorted.extend(each.into_iter().flatten());
            self.budget.give_back(2 * keys.len() / words);
        }
        self.budget.give_back(keys.capacity());
        Ok(sorted)
    }
}
