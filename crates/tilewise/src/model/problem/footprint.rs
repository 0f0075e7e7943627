//! The memory that a problem takes before any search, known before it is set up.

use super::{Distances, Metric, is_ordinary};
use crate::{Arrangement, Goal};

/// The bytes for each cell of the start, of which a front end may keep a copy.
const START_BYTES: u64 = 8;

/// The bytes for each cell of a written goal, which the input, the options and the rules each hold.
const GOAL_BYTES: u64 = 12;

/// Upper bounds, in bytes.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Footprint {
    /// What the caller's start and goal take.
    given: u64,
    /// What the problem keeps beside them.
    kept: u64,
    /// What it takes for a while to set it up, to bound its cost, or to replay an answer. It also
    /// covers the few boards that a search works on.
    scratch: u64,
}

impl Footprint {
    #[inline]
    pub fn new(start: &Arrangement, goal: &Goal, metric: Metric) -> Self {
        let cells = start.size().cells() as u64;
        let is_written = matches!(goal, Goal::Board(_) | Goal::Arrangement(_));
        let given = cells * (START_BYTES + GOAL_BYTES * u64::from(is_written));
        if is_ordinary(start, goal, metric) {
            // The goal board, its inverse and the permutation.
            return Self { given, kept: 12 * cells, scratch: 16 * cells };
        }
        let labels = u64::from(start.highest_label()) + 1;
        // Labels that exceed the number of cells are listed too.
        let (kinds, each) = if labels > cells + 1 { (cells, 20) } else { (labels, 16) };
        // For a cell: its exits, its group and its kind. For a kind: itself, and its label's group.
        let kept = 9 * cells + each * kinds;
        let scratch = 20 * cells + 6 * kinds + Distances::most_bytes(cells, kinds + 1);
        Self { given, kept, scratch }
    }

    /// What is in use for as long as the problem is.
    #[inline]
    pub fn held(self) -> u64 {
        self.given + self.kept
    }

    /// What it takes to set up a problem of so many `cells`, beside the caller's start and goal.
    pub fn to_set_up(self, cells: usize) -> u64 {
        self.kept + 12 * cells as u64
    }

    /// What it adds at most to the caller's start and goal.
    pub fn added(self) -> u64 {
        self.kept + self.scratch
    }

    #[inline]
    pub fn total(self) -> u64 {
        self.held() + self.scratch
    }
}
