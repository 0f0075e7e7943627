//! The problem that a task poses under given options.

use crate::model::problem::{Problem, Rules};
use crate::{Failure, Goal, Metric, Options, Task};

/// The rules that were last fitted to a size, with the task's own goal if they came from one. A
/// worker keeps them, since the boards of most batches share their goal.
pub(super) type LastRules = Option<(Option<Goal>, Rules)>;

impl Task {
    #[inline]
    pub(super) fn is_ordinary(&self, options: &Options) -> bool {
        self.start().as_board().is_some()
            && self.goal_or(&options.goal).is_one_board()
            && options.metric() == Metric::Single
    }

    #[inline]
    pub(super) fn problem<'a>(
        &'a self,
        options: &Options,
        last: &'a mut LastRules,
    ) -> Result<Problem<'a>, Failure> {
        let (size, goal) = (self.start().size(), self.goal_or(&options.goal));
        last.take_if(|(own, rules)| own.as_ref() != self.goal() || rules.size != size);
        let (_, rules) = match last {
            Some(last) => last,
            None => last.insert((self.goal().cloned(), options.rules(goal, size)?)),
        };
        let problem = Problem::new(self.start(), rules)?;
        options.check_pieces(self.start(), goal).map(|()| problem)
    }
}
