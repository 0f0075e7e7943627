//! Whether a start and a goal go together, which decides whether a repeat is a typing mistake.

use super::tiles::Fault;
use crate::board::{ANY, check_size};
use crate::problem::{Costs, Variant, goal_advice};
use crate::{Arrangement, Board, Code, Failure, Goal, setting};

/// A start, and the goal that its text gives it.
pub type Pair = (Arrangement, Option<Goal>);

/// A board as it was read, before it has met its start or its goal.
#[derive(Clone)]
pub(super) struct Draft {
    pub pieces: Arrangement,
    /// What is wrong with it, if it was meant as a permutation.
    pub typo: Option<Box<Fault>>,
    /// The goal whose name stood in its place.
    pub named: Option<Box<Goal>>,
}

impl<T: Into<Arrangement>> From<T> for Draft {
    #[inline]
    fn from(pieces: T) -> Self {
        Self { pieces: pieces.into(), typo: None, named: None }
    }
}

impl Draft {
    /// As a start on `line` that brings no goal, and so has the `given` one.
    #[inline]
    pub fn alone(self, line: u64, given: &Goal) -> Result<Pair, Fault> {
        let check =
            self.pieces.as_board().map_or_else(|| goes_with(&self.pieces, given), |_| Ok(()));
        match (check, self.typo) {
            (Ok(()), _) => Ok((self.pieces, None)),
            (Err(_), Some(typo)) if !matches!(given, Goal::Arrangement(_)) => Err(*typo),
            (Err(cause), _) => Err((line, cause)),
        }
    }

    /// As a start on `line` with this `goal`.
    pub fn with(self, line: u64, goal: Self, given: Option<&Goal>) -> Result<Pair, Fault> {
        let are_boards = [&self, &goal].map(|it| it.pieces.as_board().is_some());
        let named = goal.named.filter(|named| !are_boards[0] || !named.is_one_board());
        let own = named.map_or_else(|| goal.pieces.into(), |named| *named);
        paired(self.pieces, own, given).map_err(|cause| match (self.typo, goal.typo, are_boards) {
            (Some(typo), _, [_, true]) => *typo,
            (_, Some(typo), [true, _]) => (typo.0, typo.1.after("the goal: ")),
            _ => (line, cause),
        })
    }
}

/// Fails unless `start` has the size, the walls and the pieces that `goal` asks for. Numbers with a
/// goal that is a permutation have the fault of a mistyped [`Board`].
pub fn goes_with(start: &Arrangement, goal: &Goal) -> Result<(), Failure> {
    // A whole permutation is clear in any names. Other numbers could be meant either way.
    if let Goal::Arrangement(goal) = goal
        && goal.as_board().is_none()
        && start.counts_from_zero() != goal.counts_from_zero()
    {
        let cause = "only one of the board and the goal shows that its tiles count from 0: \
                     write the tile 0 and the blank -1 in both, or count from 1";
        return Err(Failure::new(Code::GoalMismatch, cause));
    }
    let is_numbers = !start.is_lettered() && start.codes().iter().all(|&code| code < ANY);
    match goal {
        Goal::Arrangement(_) => {}
        _ if start.as_board().is_none() && !is_numbers => {}
        _ => {
            if start.as_board().is_none() {
                Board::checked(start.size(), start.codes().into())?;
            }
            let Goal::Board(goal) = goal else { return Ok(()) };
            return check_size(start.size(), goal.size());
        }
    }
    Variant::new(start, goal, &Costs::default()).map(drop)
}

/// Adds to the `fault` of a repeated tile what would make it no mistake.
pub(super) fn suggest_goal((line, mut fault): Fault) -> Fault {
    if fault.code == Code::RepeatedTile {
        fault.message = fault.message.without_advice().advice(goal_advice());
    }
    (line, fault)
}

/// Checks that `goal` goes with `start`, and is the one that was `given`.
pub fn paired(start: Arrangement, goal: Goal, given: Option<&Goal>) -> Result<Pair, Failure> {
    goes_with(&start, &goal)?;
    let codes = |goal: &Goal| match goal.written() {
        Some(pieces) => Some((pieces.size(), pieces.codes().to_vec())),
        None => goal.fitted(start.size()).ok().map(|it| (it.size(), it.tiles().to_vec())),
    };
    if given.is_some_and(|given| {
        *given != goal && (codes(given).is_none() || codes(given) != codes(&goal))
    }) {
        let message = "the goal in the text differs from " + setting("goal") + ": leave one out";
        return Err(Failure::new(Code::GoalMismatch, message));
    }
    Ok((start, Some(goal)))
}

/// The board and the goal of `pair`, if `what` takes nothing else: "the page".
pub fn ordinary((start, goal): Pair, what: &str) -> Result<(Board, Option<Board>), Failure> {
    let refusal = || crate::problem::only_ordinary(what);
    let goal = goal
        .map(|goal| goal.is_one_board().then(|| goal.fitted(start.size())).ok_or_else(refusal)?)
        .transpose()?;
    Ok((start.into_board().ok_or_else(refusal)?, goal))
}
