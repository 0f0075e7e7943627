//! A start that may bring its own goal.

use super::{Arrangement, Board, Goal};

/// A start of any kind that may bring its own goal, which then replaces the one in the options.
///
/// It is a kind of [`Board`], so that [`Solver::solve_many`](crate::Solver::solve_many) takes a
/// stream of either.
///
/// ```
/// use tilewise::{Arrangement, Goal, Options, Solver, Task};
///
/// let (start, goal): (Arrangement, Goal) = ("0 B B/R = R".parse()?, "B B 0/R = R".parse()?);
/// let report = Solver::new().solve(&Task::from(start).with_goal(goal), &Options::default())?;
/// assert_eq!(report.solution().map(|found| found.length()), Some(2));
/// # Ok::<(), tilewise::Error>(())
/// ```
pub type Task = Board<WithGoal>;

/// The content of a [`Task`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct WithGoal {
    start: Arrangement,
    /// Most tasks have none, so the box keeps them small.
    goal: Option<Box<Goal>>,
}

// No name here may also be a method of the plain board, or the path `Board::name` is ambiguous.
impl Task {
    /// The same start with this goal of its own, or for `None` without one.
    #[must_use]
    pub fn with_goal(self, goal: impl Into<Option<Goal>>) -> Self {
        Self(WithGoal { goal: goal.into().map(Box::new), ..self.0 })
    }

    /// The pieces before the first move.
    #[inline]
    pub fn start(&self) -> &Arrangement {
        &self.0.start
    }

    /// Its own goal, if it has one.
    #[inline]
    pub fn goal(&self) -> Option<&Goal> {
        self.0.goal.as_deref()
    }

    /// Its own goal, or else the `usual` one.
    #[inline]
    pub fn goal_or<'a>(&'a self, usual: &'a Goal) -> &'a Goal {
        self.goal().unwrap_or(usual)
    }

    pub(crate) fn into_start(self) -> Arrangement {
        self.0.start
    }
}

impl From<Arrangement> for Task {
    #[inline]
    fn from(start: Arrangement) -> Self {
        Self(WithGoal { start, goal: None })
    }
}

impl From<Board> for Task {
    #[inline]
    fn from(board: Board) -> Self {
        Arrangement::from(board).into()
    }
}
