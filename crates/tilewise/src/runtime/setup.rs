//! Sets a problem up, once the system is known to have the memory for it.

use super::memory;
use crate::model::problem::blocks::Blocks;
use crate::model::problem::{Costs, Footprint, Form, Problem, Rules, Variant};
use crate::{Arrangement, Failure, Goal};

impl<'a> Problem<'a> {
    /// The problem of a `start` that has the size of the `rules`. It fails as [`Variant::new`] does.
    pub fn new(start: &'a Arrangement, rules: &'a Rules) -> Result<Self, Failure> {
        Self::with_footprint(start, rules, Footprint::new(start, &rules.goal, rules.costs.metric))
    }

    /// The same, for a caller that has worked out its `footprint` already.
    #[inline]
    pub fn with_footprint(
        start: &'a Arrangement,
        rules: &'a Rules,
        footprint: Footprint,
    ) -> Result<Self, Failure> {
        let form = match rules.ordinary(start) {
            Some(ordinary) => Form::Ordinary(ordinary),
            None if start.is_rigid() => {
                Form::Blocks(Box::new(Blocks::new(start, &rules.goal, &rules.costs)?))
            }
            None => {
                memory::ensure(footprint.to_set_up(rules.size.cells()))?;
                Form::Variant(Box::new(Variant::build(start, &rules.goal, &rules.costs)?))
            }
        };
        Ok(Self { rules, start, form, footprint })
    }
}

impl Variant {
    /// It fails unless the three arguments go together, and where the system has too little memory.
    pub fn new(start: &Arrangement, goal: &Goal, costs: &Costs) -> Result<Self, Failure> {
        memory::ensure(Footprint::new(start, goal, costs.metric).to_set_up(start.size().cells()))?;
        Self::build(start, goal, costs)
    }
}
