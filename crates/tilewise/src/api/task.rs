//! From a task to the problem that it poses under given options, and on to its answer.

use super::conclusion::without_room;
use super::report::Reported;
use crate::model::problem::{Footprint, Problem, Rules, is_ordinary};
use crate::runtime::Run;
use crate::{Error, Failure, Goal, Options, Task};

/// The rules that were last fitted to a size, with the task's own goal if they came from one. A
/// worker keeps them, since the boards of most batches share their goal.
pub(super) type LastRules = Option<(Option<Goal>, Rules)>;

impl Task {
    #[inline]
    pub(super) fn is_ordinary(&self, options: &Options) -> bool {
        is_ordinary(self.start(), self.goal_or(&options.goal), options.metric())
    }

    pub(super) fn footprint(&self, options: &Options) -> Footprint {
        Footprint::new(self.start(), self.goal_or(&options.goal), options.metric())
    }

    /// What `search` makes of its problem, or a stopped report if `run` has no room to set that up.
    pub(super) fn answer<A: Reported>(
        &self,
        options: &Options,
        last: &mut LastRules,
        run: &Run,
        search: impl FnOnce(&Problem, &Run) -> Result<A, Failure>,
    ) -> Result<A, Error> {
        let footprint = self.footprint(options);
        match without_room(self.start(), footprint.total(), options, run) {
            Some(report) => Ok(A::bare(report, self.start().size())),
            None => Ok(search(&self.set_up(footprint, options, last)?, run)?),
        }
    }

    /// Its problem, for work that has no memory limit but the system's.
    pub(super) fn problem<'a>(
        &'a self,
        options: &Options,
        last: &'a mut LastRules,
    ) -> Result<Problem<'a>, Failure> {
        self.set_up(self.footprint(options), options, last)
    }

    #[inline]
    fn set_up<'a>(
        &'a self,
        footprint: Footprint,
        options: &Options,
        last: &'a mut LastRules,
    ) -> Result<Problem<'a>, Failure> {
        let (size, goal) = (self.start().size(), self.goal_or(&options.goal));
        last.take_if(|(own, rules)| {
            own.as_ref() != self.goal()
                || rules.size != size
                || rules.costs.is_rigid != self.start().is_rigid()
        });
        let (_, rules) = match last {
            Some(last) => last,
            None => last.insert((self.goal().cloned(), options.rules_for(self.start(), goal)?)),
        };
        let problem = Problem::with_footprint(self.start(), rules, footprint)?;
        options.check_pieces(self.start(), goal).map(|()| problem)
    }
}
