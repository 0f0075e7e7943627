//! The cost model: one unit of work, the price of each kind of step, and the default budgets.
//!
//! Budgets are counted in this unit and never read from a clock, so a fast machine does the same
//! work as a slow one, only sooner. A change to any figure here changes some answers' moves.

use std::ops::{AddAssign, Div, Mul, Sub};
use std::time::Duration;

/// An amount of work. The unit is what one core did in a nanosecond when the prices were measured.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work(u64);

const MILLISECOND: u64 = 1_000_000;

impl Work {
    pub const NONE: Self = Self(0);

    /// What one core is expected to do in `time`.
    pub fn in_time(time: Duration) -> Self {
        Self(time.as_nanos().try_into().unwrap_or(u64::MAX))
    }

    /// How long one core is expected to take.
    pub fn time(self) -> Duration {
        Duration::from_nanos(self.0)
    }

    pub fn times(self, factor: f64) -> Self {
        Self((self.0 as f64 * factor) as u64)
    }
}

/// What the steps of each method cost.
pub(crate) mod price {
    use super::{MILLISECOND, Work};

    /// Generating a node of a proof.
    pub const PROOF_NODE: Work = Work(25);

    /// The same on a board of this longer side. Without tables a node looks along a row or column.
    pub fn proof_node_on(side: usize) -> Work {
        PROOF_NODE * if side > 16 { side as u64 / 2 } else { 1 }
    }

    /// The same, more closely: by the views of a search from one end, and for one from both ends.
    pub fn proof_node(views: usize) -> Work {
        Work(15 + 7 * views as u64)
    }
    pub const BIDIRECTIONAL_NODE: Work = Work(50);

    /// The same on move masks, from one end or both, and about how much less that is than without.
    pub const MASK_NODE: Work = Work(20);
    pub const SAVED_BY_MASKS: Work = Work(25);

    /// Getting so many bytes of fresh memory for move masks, and working out those that are read
    /// most.
    pub fn new_masks(bytes: u64) -> Work {
        Work(2 * bytes)
    }

    /// Expanding a board while peeling. It counts double, because such narrow beams leave a second
    /// core idle.
    pub const PEEL_EXPANSION: Work = Work(2 * 180);

    /// Replaying and printing one move of an answer.
    pub const REPLAYED_MOVE: Work = Work(10);

    /// Sweeping a huge board, for each move of its Manhattan distance.
    pub const SWEPT_MOVE: Work = Work(250);

    /// Setting up a coach's repair on a small board.
    pub const REPAIR: Work = Work(MILLISECOND / 10);

    /// Expanding a board with the fitted score, which looks at every tile of a small board, and at
    /// few of a large one.
    pub fn fitted_expansion(cells: usize) -> Work {
        Work((55 + 3 * cells).min(215 + cells) as u64)
    }

    /// Expanding a state in the search for the walking distance, which copies and hashes all tiles.
    pub fn walking_expansion(cells: usize) -> Work {
        Work(300 + 2 * cells as u64)
    }

    /// In repair: expanding a board of a beam, a node of the search that gathers three tiles, and
    /// all else that a try does for each move of its solution.
    pub const REPAIR_EXPANSION: Work = Work(280);
    pub const GATHERING_NODE: Work = Work(150);
    pub const REPAIRED_MOVE: Work = Work(500);

    /// In the repair of a variant: weighing a home for an identical tile, and finding the detours to a cell.
    pub const MATCHED_PAIR: Work = Work(30);
    pub const DETOURS: Work = Work(6000);

    /// In repair on a graph: scoring a slide, making one again and taking it back, ranking a child of
    /// a beam, a slide of a random step, a state of the search for a setup, and one distance.
    pub const GRAPH_SLIDE: Work = Work(60);
    pub const GRAPH_REPLAY: Work = Work(24);
    pub const GRAPH_CHILD: Work = Work(50);
    pub const GRAPH_STEP: Work = Work(70);
    pub const GRAPH_STATE: Work = Work(150);
    pub const GRAPH_DISTANCE: Work = Work(8);

    /// Expanding a board of the beam that brings far tiles near home.
    pub const APPROACH_EXPANSION: Work = Work(120);

    /// Breeding the 32 children of one parent in the tuned genetic method. Large boards are not
    /// walked tile by tile, but they are copied, like the genomes.
    pub fn offspring(cells: usize, manhattan: usize) -> Work {
        Work(30) * (20 + cells.min(256) + cells / 32 + manhattan / 128) as u64
    }

    /// Building a pattern table with so many entries and cohorts.
    pub fn building_table(entries: u64, cohorts: u64) -> Work {
        PROOF_NODE * (entries / 4 + 60 * cohorts)
    }

    /// Reading and checking tables with so many entries in all, and numbering their sets of cells.
    pub fn loading_tables(entries: u64, sets: u64) -> Work {
        PROOF_NODE * (entries / 400 + 3 * sets)
    }

    /// Generating an arrangement of rigid pieces.
    pub const BLOCK_NODE: Work = Work(25);

    /// Generating a node in the multi-tile metric.
    pub const MULTI_NODE: Work = Work(30);

    /// Reading a multi-tile table, and making its graph of so many moves and entries of shuffles.
    pub fn loading_multi_tile_table(bytes: u64, moves: u64, shuffled: u64) -> Work {
        Work(bytes / 2 + 120 * moves + 30 * shuffled)
    }

    /// Filling it instead of reading it.
    pub fn building_multi_tile_table(entries: u64, bytes: u64, moves: u64) -> Work {
        Work(3 * entries + 30 * bytes + 100 * moves)
    }

    /// For a variant: an entry of a table, and a node of BAE*.
    pub const VARIANT_ENTRY: Work = Work(25);
    pub const VARIANT_NODE: Work = Work(300);

    /// A node of a variant's beam, where a node has up to so many steps.
    pub fn variant_beam_node(steps: usize) -> Work {
        Work(40 + 30 * steps as u64)
    }

    /// Working out the conflicts of all pairs of tiles, for both ends of that beam.
    pub fn conflicts(cells: usize) -> Work {
        Work(30) * (cells as u64).pow(4)
    }

    /// A node of the textbook A* on a variant, which is copied and hashed whole.
    pub fn textbook_variant_node(cells: usize) -> Work {
        Work(200 + 2 * cells as u64)
    }

    /// Looking at one sequence of moves for the pruning automaton.
    pub const AUTOMATON_SEQUENCE: Work = Work(250);
}

/// How much work each job gets, at an effort of 1.
pub(crate) mod budget {
    use super::{MILLISECOND, Work};

    /// The beams of `auto` and `beam` on a large board: about a second on two cores.
    pub const BEAMS: Work = Work(1100 * MILLISECOND);

    /// The first beam, which settles easy boards.
    pub const FIRST_BEAM: Work = Work(10 * MILLISECOND);

    /// A beam before that one, under a time limit that may be too short for it.
    pub const TINY_BEAM: Work = Work(MILLISECOND / 2);

    /// Repair starts badly and improves fast, so it gets rounds up to this work before it is
    /// judged.
    pub const REPAIR_TRIAL: Work = Work(140 * MILLISECOND);

    /// The most for the first round of beams that grow to fill a time limit.
    pub const FIRST_ROUND: Work = Work(250 * MILLISECOND);

    /// A beam that stands in for a small board's proof that was cut short.
    pub const LAST_RESORT: Work = Work(2 * MILLISECOND);

    /// The most for one beam that serves a variant's long proof.
    pub const LONGEST_BEAM: Work = Work(40_000 * MILLISECOND);

    /// A try at a proof by `auto`: where it is likely to succeed, and elsewhere.
    pub const LIKELY_PROOF: Work = Work(400 * MILLISECOND);
    pub const UNLIKELY_PROOF: Work = Work(40 * MILLISECOND);

    /// The most for the search that finds the walking distance. Only a board on which that is far
    /// above the Manhattan distance takes much of it.
    pub const WALKING_DISTANCE: Work = Work(160 * MILLISECOND);

    /// The proof of a variant: its last round, and the least for its first.
    pub const VARIANT_ROUND: Work = Work(1000 * MILLISECOND);
    pub const FIRST_VARIANT_ROUND: Work = Work(MILLISECOND / 5);

    /// The repair of a variant.
    pub const VARIANT_REPAIR: Work = Work(1500 * MILLISECOND);

    /// Each of those rounds has this many times the work of the one before.
    pub const VARIANT_GROWTH: u64 = 4;

    /// On a small board, a coach's beams after a proof that did not end within its budget.
    pub const COACH_BEAMS: Work = Work(60 * MILLISECOND);

    /// For the repairs after all but the last of the moves that a coach is given at once.
    pub const SIDE_REPAIRS: Work = Work(100 * MILLISECOND);

    /// The tuned genetic method on over 12 cells.
    pub const EVOLUTION: Work = Work(720 * MILLISECOND);

    /// Building the tables of the `pattern` heuristic.
    pub const PATTERN_HEURISTIC: Work = Work(1000 * MILLISECOND);

    /// Tables that take more to build are worth files in the cache.
    pub const UNSTORED_TABLES: Work = Work(50 * MILLISECOND);

    /// The most for a tier of the multi-tile metric. With that, the hardest boards take seconds.
    pub const LONGEST_MULTI_TILE_TIER: Work = Work(15_000 * MILLISECOND);

    /// Backward pattern databases are stored for a tier that takes this much to build.
    pub const UNSTORED_BACKWARD_TABLES: Work = Work(1000 * MILLISECOND);

    /// The default work for the beams of an ordinary board. From 8x8 to 12x12 a wider beam still gains
    /// much, and it keeps two cores busy, so it gets about two seconds.
    pub fn beams_on(cells: usize) -> Work {
        match cells {
            64..=144 => BEAMS.times(1.8),
            _ => BEAMS.min(enough_for_beams(cells)),
        }
    }

    /// The work beyond which a wider beam hardly ever finds anything shorter: 8 s for 25 cells,
    /// and twice as much for each cell more.
    pub fn enough_for_beams(cells: usize) -> Work {
        Work(8000 * MILLISECOND / 128) * (1 << (cells.clamp(18, 64) - 18))
    }
}

impl AddAssign for Work {
    fn add_assign(&mut self, more: Self) {
        self.0 = self.0.saturating_add(more.0);
    }
}

impl Sub for Work {
    type Output = Self;

    fn sub(self, less: Self) -> Self {
        Self(self.0.saturating_sub(less.0))
    }
}

impl Mul<u64> for Work {
    type Output = Self;

    fn mul(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count))
    }
}

impl Div<u64> for Work {
    type Output = Self;

    fn div(self, parts: u64) -> Self {
        Self(self.0 / parts)
    }
}

impl Div for Work {
    type Output = u64;

    /// How many steps at this price it pays for.
    fn div(self, price: Self) -> u64 {
        self.0 / price.0.max(1)
    }
}
