//! What a puzzle is: a start, a goal and the costs of moves.
//!
//! Most puzzles are one permutation of a full rectangle in which every move costs 1. The fast
//! engines take only that [`Form`], so their types say what they assume. Any other puzzle of tiles is a
//! [`Variant`]: a [`Geometry`], [`Labels`] and a [`Metric`]. Rigid pieces of several cells make
//! [`Blocks`].

pub(crate) mod blocks;
mod bound;
mod ends;
mod footprint;
mod geometry;
pub(crate) mod grid;
mod labels;
mod metric;
#[cfg(test)]
mod tests;
mod variant;

pub(crate) use bound::Distances;
pub(crate) use ends::Ends;
pub(crate) use footprint::Footprint;
pub(crate) use geometry::{Geometry, UNREACHABLE};
pub(crate) use labels::{FREE, Labels, goal_advice, piece, place};
pub use metric::Metric;
pub(crate) use metric::{Costs, TILE_COSTS};
pub(crate) use variant::Variant;

use std::sync::OnceLock;

use crate::model::board::{Puzzle, check_size, inverse};
use crate::{Arrangement, Board, Code, Failure, Goal, Size, Slides};
use blocks::Blocks;

/// Whether the way from `start` to `goal` is an [`Ordinary`] puzzle.
#[inline]
pub(crate) fn is_ordinary(start: &Arrangement, goal: &Goal, metric: Metric) -> bool {
    start.as_board().is_some() && goal.is_ordinary_in(metric)
}

impl Goal {
    /// Whether the starts that can reach it make ordinary puzzles.
    pub(crate) fn is_ordinary_in(&self, metric: Metric) -> bool {
        self.is_one_board() && metric == Metric::Single
    }
}

/// The part of a problem that does not depend on its start, which many boards can share.
pub(crate) struct Rules {
    pub size: Size,
    pub goal: Goal,
    pub costs: Costs,
    /// Each tile's home, and the goal board. They are made for the first ordinary start.
    board: OnceLock<Option<(Vec<u32>, Board)>>,
}

impl Rules {
    /// It fails for a written goal of another size.
    pub fn new(goal: &Goal, costs: Costs, size: Size) -> Result<Self, Failure> {
        if let Some(written) = goal.written().filter(|_| goal.is_one_board()) {
            check_size(size, written.size())?;
        }
        Ok(Self { size, goal: goal.clone(), costs, board: OnceLock::new() })
    }

    /// The puzzle of `start` under these rules, if it is an ordinary one.
    #[inline]
    pub fn ordinary<'a>(&'a self, start: &'a Arrangement) -> Option<Ordinary<'a>> {
        let board =
            start.as_board().filter(|_| is_ordinary(start, &self.goal, self.costs.metric))?;
        let fitted = || self.goal.board(self.size).ok().map(|it| (inverse(it.tiles()), it));
        let (home_of, goal) = self.board.get_or_init(fitted).as_ref()?;
        Some(Ordinary { puzzle: Puzzle::with_homes(board, home_of), board, goal })
    }
}

/// A start, and the rules by which it is to be solved. [`Problem::new`] is in `runtime`, since it
/// asks the system for memory.
pub(crate) struct Problem<'a> {
    pub rules: &'a Rules,
    pub start: &'a Arrangement,
    pub form: Form<'a>,
    pub footprint: Footprint,
}

pub(crate) enum Form<'a> {
    Ordinary(Ordinary<'a>),
    Variant(Box<Variant>),
    Blocks(Box<Blocks>),
}

/// A board and a goal board, between which every move costs 1.
pub(crate) struct Ordinary<'a> {
    pub puzzle: Puzzle,
    pub board: &'a Board,
    /// The goal, in the user's own tile numbers.
    pub goal: &'a Board,
}

impl<'a> Problem<'a> {
    /// The ordinary form, or a refusal that says that `what`, such as "a tree", needs one.
    #[inline]
    pub fn as_ordinary(&self, what: &str) -> Result<&Ordinary<'a>, Failure> {
        match &self.form {
            Form::Ordinary(ordinary) => Ok(ordinary),
            _ => Err(only_ordinary(what)),
        }
    }

    /// Raises a proven lower bound to the next cost that a solution can have.
    pub fn round_up(&self, bound: u64) -> u64 {
        match &self.form {
            // Each move changes the Manhattan distance by one, so every solution has its parity.
            Form::Ordinary(Ordinary { puzzle, .. }) => {
                let manhattan = puzzle.manhattan() as u64;
                manhattan + bound.saturating_sub(manhattan).next_multiple_of(2)
            }
            Form::Variant(variant) => variant.round_up(variant.lower_bound().max(bound)),
            Form::Blocks(blocks) => blocks.lower_bound().max(bound),
        }
    }

    /// Whether `end`, which moves have made of the start, meets the goal.
    pub fn is_solved(&self, end: &Arrangement) -> bool {
        match &self.form {
            Form::Ordinary(ordinary) => end.as_board() == Some(ordinary.goal),
            Form::Variant(variant) => variant.labels.accept(end),
            Form::Blocks(blocks) => blocks.accept(self.start, end),
        }
    }

    /// The cost of `slides`, which fails unless they solve the problem. They are made on the user's
    /// own pieces, so that the check shares nothing with the methods.
    #[inline]
    pub fn replay(&self, slides: &Slides) -> Result<u64, Failure> {
        let cost = match &self.form {
            Form::Ordinary(Ordinary { board, goal, .. }) => {
                let end = board.replay(slides.moves());
                end.is_ok_and(|end| end == **goal).then_some(slides.len() as u64)
            }
            _ => {
                let (end, cost) = self.rules.costs.replay(self.start, slides).unzip();
                cost.filter(|_| end.is_some_and(|end| self.is_solved(&end)))
            }
        };
        let fault = "the moves that were found do not reach the goal";
        cost.ok_or_else(|| Failure::new(Code::Internal, fault))
    }
}

/// The refusal of `what` for any other puzzle.
pub(crate) fn only_ordinary(what: &str) -> Failure {
    let cause = format!(
        "{what} needs an ordinary puzzle: no walls, one blank, tiles 1 to N, a goal that gives each \
         its cell, and moves that cost 1"
    );
    Failure::new(Code::Unsupported, cause)
}
