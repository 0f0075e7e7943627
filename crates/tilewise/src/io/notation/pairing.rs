//! Whether a start and a goal go together, which decides whether a repeat is a typing mistake.

use super::tiles::Fault;
use crate::model::board::{ANY, check_size};
use crate::model::problem::{Costs, Variant, goal_advice};
use crate::{Arrangement, Board, Code, Failure, Goal, setting};

/// A start, and the goal that its text gives it.
pub type Pair = (Arrangement, Option<Goal>);

/// A board as it was read, before it has met its start or its goal.
#[derive(Clone)]
pub(super) struct Draft {
    pub pieces: Arrangement,
    /// What is wrong with it, unless a written goal has the same pieces.
    pub flaw: Option<Box<Fault>>,
    /// The sign of its blank.
    pub blank: Option<u8>,
    /// Whether it has letters among digits that make no whole board, as a typo does.
    pub is_mixed: bool,
}

impl<T: Into<Arrangement>> From<T> for Draft {
    #[inline]
    fn from(pieces: T) -> Self {
        Self { pieces: pieces.into(), flaw: None, blank: Some(b'0'), is_mixed: false }
    }
}

fn is_partial(goal: &Goal) -> bool {
    matches!(goal, Goal::Arrangement(pieces) if pieces.codes().contains(&ANY))
}

impl Draft {
    /// Whether it has the blank, or a place for it.
    pub fn has_room(&self) -> bool {
        self.blank.is_some() || self.pieces.codes().contains(&ANY)
    }

    /// Whether its pieces may be checked against `goal`, whose `?` would take a typo too.
    pub fn may_reach(&self, goal: &Goal) -> bool {
        !self.is_mixed || !is_partial(goal)
    }

    pub fn has_pieces_of(&self, other: &Self) -> bool {
        let sorted = |it: &Self| {
            let mut codes = it.pieces.codes().to_vec();
            codes.sort_unstable();
            codes
        };
        self.pieces.size() == other.pieces.size() && sorted(self) == sorted(other)
    }

    /// Turns its rows into columns.
    pub fn transpose(&mut self) {
        let (size, codes) = (self.pieces.size(), self.pieces.codes());
        let columns = (0..size.width()).flat_map(|it| codes[it..].iter().step_by(size.width()));
        if let Ok(turned) = Arrangement::from_codes(size.transposed(), columns.copied().collect()) {
            self.pieces = turned.named(self.pieces.names());
        }
    }

    /// Fails unless it is a [`Board`] of numbers.
    pub fn ordinary(self, line: u64) -> Result<Self, Fault> {
        let is_board = self.pieces.as_board().is_some() && !self.pieces.is_lettered();
        let other = || (line, failure!(NotATile, "letters and walls are no tiles of a Board"));
        if is_board { Ok(self) } else { Err(self.flaw.map_or_else(other, |flaw| *flaw)) }
    }

    /// As a start on `line` that brings no goal, and so has the `given` one.
    #[inline]
    pub fn alone(self, line: u64, given: &Goal) -> Result<Pair, Fault> {
        let is_compared = matches!(given, Goal::Arrangement(_)) && self.may_reach(given);
        match self.flaw {
            Some(flaw) if !is_compared => Err(*flaw),
            _ if self.pieces.as_board().is_some() && !is_compared => Ok((self.pieces, None)),
            _ => goes_with(&self.pieces, given)
                .map(|()| (self.pieces, None))
                .map_err(|it| (line, it)),
        }
    }

    /// As a start on `line` with this `goal`, which has this `flaw` unless they have the same pieces.
    pub fn with(
        self,
        line: u64,
        (goal, flaw): (Goal, Option<Box<Fault>>),
        given: Option<&Goal>,
    ) -> Result<Pair, Fault> {
        let (is_board, flaw) = (goal.is_one_board(), flaw.filter(|_| !is_partial(&goal)));
        let goal = match (self.pieces.as_board(), goal.written()) {
            (Some(board), None) if is_board => goal.fitted(board.size()).map_or(goal, Goal::from),
            _ => goal,
        };
        let is_typo = is_board || !self.may_reach(&goal);
        match (self.flaw, flaw) {
            (Some(typo), _) if is_typo => Err(*typo),
            (None, Some(typo)) if goes_with(&self.pieces, &goal).is_err() => Err((
                typo.0,
                Failure::new(typo.1.code, typo.1.message.without_advice()).after("the goal: "),
            )),
            _ => paired(self.pieces, goal, given).map_err(|cause| (line, cause)),
        }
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
    let refusal = || crate::model::problem::only_ordinary(what);
    let goal = goal
        .map(|goal| goal.is_one_board().then(|| goal.fitted(start.size())).ok_or_else(refusal)?)
        .transpose()?;
    Ok((start.into_board().ok_or_else(refusal)?, goal))
}
