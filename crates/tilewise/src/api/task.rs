//! One board of a batch, and the problem that it poses.

use super::Options;
use crate::model::problem::{Problem, Rules};
use crate::{Arrangement, Board, Failure, Goal, Metric};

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
pub(super) type LastGoal = Option<(Option<Box<Goal>>, Rules)>;

impl Task {
    /// Its own goal, or else the `usual` one.
    #[inline]
    pub fn goal_or<'a>(&'a self, usual: &'a Goal) -> &'a Goal {
        self.goal.as_deref().unwrap_or(usual)
    }

    #[inline]
    pub(super) fn is_ordinary(&self, options: &Options) -> bool {
        let goal = self.goal_or(&options.goal);
        self.board.as_board().is_some() && goal.is_one_board() && options.metric() == Metric::Single
    }

    #[inline]
    pub(super) fn problem<'a>(
        &'a self,
        options: &Options,
        last: &'a mut LastGoal,
    ) -> Result<Problem<'a>, Failure> {
        let (size, goal) = (self.board.size(), self.goal_or(&options.goal));
        last.take_if(|(own, rules)| *own != self.goal || rules.size != size);
        let (_, rules) = match last {
            Some(last) => last,
            None => last.insert((self.goal.clone(), options.rules(goal, size)?)),
        };
        let problem = Problem::new(&self.board, rules)?;
        options.check_pieces(&self.board, goal).map(|()| problem)
    }
}
