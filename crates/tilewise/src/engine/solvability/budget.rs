//! The steps, the time and the memory that a verdict may take.
//!
//! A *verdict* is the solvability test's answer: solvable, unsolvable or unknown. A *trial
//! placement* is one of its attempts to match tiles with goal cells, such as one rotation of a
//! cycle.

use super::Refusal;
use crate::Limit;
use crate::runtime::Run;

/// The steps that all trial placements may take together, which is a few tenths of a second.
const MATCHING_STEPS: usize = 200_000_000;

/// The limits of the run are checked after this many steps, so a small board always gets its verdict.
const STEPS_BETWEEN_CHECKS: usize = 1 << 22;

/// How many steps one cell counts as, in a pass over a component.
const STEPS_A_CELL: usize = 32;

/// Once the budget has run out, its methods fail, which leaves the verdict unknown.
pub(super) struct StepBudget<'a> {
    run: &'a Run<'a>,
    steps_left: usize,
    unchecked: usize,
    /// The limit of the run that was reached, if one was.
    pub limit: Option<Limit>,
}

impl<'a> StepBudget<'a> {
    pub fn new(run: &'a Run<'a>) -> Self {
        Self { run, steps_left: MATCHING_STEPS, unchecked: 0, limit: None }
    }

    /// Counts the `steps` of a trial placement.
    pub fn spend(&mut self, steps: usize) -> Result<(), Refusal> {
        self.steps_left = self.steps_left.checked_sub(steps).ok_or(None)?;
        self.work(steps)
    }

    /// Counts a pass over `cells` cells. That is not charged to the trial placements, so it fails
    /// only at a limit of the run.
    pub fn pass(&mut self, cells: usize) -> Result<(), Refusal> {
        self.work(STEPS_A_CELL * cells)
    }

    /// Checks that the run's memory limit allows `bytes` bytes.
    pub fn admit(&mut self, bytes: usize) -> Result<(), Refusal> {
        self.limit = self.limit.or(self.run.admit(bytes as u64).err());
        self.work(0)
    }

    fn work(&mut self, steps: usize) -> Result<(), Refusal> {
        self.unchecked += steps;
        if self.unchecked > STEPS_BETWEEN_CHECKS {
            (self.unchecked, self.limit) = (0, self.limit.or(self.run.check().err()));
        }
        self.limit.map_or(Ok(()), |_| Err(None))
    }
}
