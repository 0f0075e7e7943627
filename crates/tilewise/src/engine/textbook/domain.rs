//! The interface of a state space, which is all that a textbook search knows of a puzzle.

use crate::{Limit, Move, Observer};

/// The cost of a step, of a path, or an estimate of one.
pub(super) type Cost = u64;

/// The steps from the start to a goal, `None` if no goal can be reached, or the limit that came
/// before either was known.
pub(super) type SearchResult<Step> = Result<Option<Vec<Step>>, Limit>;

/// Gives the step that undoes a step.
pub(super) type Inverse<Step> = fn(Step) -> Step;

/// States, the steps between them with their costs, a goal test and an estimate.
///
/// A state is known by its *key*: a few words, as many for one state as for any other. A step
/// changes a key in place, so that no state needs memory of its own.
pub(super) trait Domain: Sized {
    /// The storage of one key. With an array, the compiler knows its length.
    type Key: AsRef<[u64]> + AsMut<[u64]>;
    /// What a node keeps beside its key so that it need not be computed again, such as its h.
    type Memo: Copy;
    /// How a node stores its g. It must hold the cost of any path of up to 2³² steps.
    type StoredCost: Copy + Default + Into<Cost> + TryFrom<Cost>;
    type Step: Copy;
    type Steps: Iterator<Item = Self::Step>;

    /// Whether one step may take so long that the clock must be read after each expansion.
    const SLOW: bool = false;

    /// Where estimates have fractions, all costs are in fixed point, and this stands for 1. The cost
    /// of a step is a multiple of it.
    const UNIT: Cost = 1;

    fn start(&self) -> (Self::Key, Self::Memo);

    fn is_goal(&self, key: &[u64]) -> bool;

    /// h: an estimate of the cost from this state to a goal. At a goal it is 0.
    fn estimate(memo: &Self::Memo) -> Cost;

    /// The steps from a state, in the order in which to try them. The one that only undoes the
    /// `last` may be left out.
    fn steps(&self, key: &[u64], memo: &Self::Memo, last: Option<Self::Step>) -> Self::Steps;

    /// No state has more steps than this.
    fn most_steps(&self) -> usize;

    /// What `step` costs from this state: at least 1.
    fn cost(&self, key: &[u64], memo: &Self::Memo, step: Self::Step) -> Cost;

    /// Turns `key` into the successor's, and returns the successor's memo.
    fn take(&mut self, key: &mut [u64], memo: &Self::Memo, step: Self::Step) -> Self::Memo;

    /// Takes back the `step` that led to this key and memo.
    fn undo(&self, key: &mut [u64], memo: &Self::Memo, step: Self::Step);

    /// The same states with the goal as the start, if there is one goal and each step can be undone.
    fn reversed(&self) -> Option<(Self, Inverse<Self::Step>)> {
        None
    }

    /// The move that stands for this step in a recorded search tree. A step that has no such move
    /// is left out of the tree.
    fn as_move(_: Self::Step) -> Option<Move> {
        None
    }

    /// Reports a node that has left the queue to an observer who asked for expansions.
    fn trace(&self, _: Dequeued<'_, Self::Step>, _: &dyn Observer) {}
}

/// A node that has left the queue.
pub(super) struct Dequeued<'a, Step> {
    pub id: u64,
    /// The node that it came from and the step taken there. The start has none.
    pub parent: Option<(u64, Step)>,
    pub key: &'a [u64],
    pub g: Cost,
    pub h: Cost,
    /// Its priority in the queue.
    pub f: u64,
}
