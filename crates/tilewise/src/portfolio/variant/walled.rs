//! Proves a variant that differs from an ordinary puzzle only by its walls, with the parallel IDA*.
//!
//! A wall is treated as a tile that stays at home: the pattern databases leave it out, and the pruning
//! automaton never leads the blank into it. Those databases serve only a puzzle that can be solved.

use super::autosave::Autosave;
use crate::engine::ida::{Iteration, Prover, is_possible_bound};
use crate::engine::solvability::Reach;
use crate::model::board::Puzzle;
use crate::model::problem::Variant;
use crate::pdb::{MAX_CELLS, MOST_SMALL_WALLED, OpenCells, Tables};
use crate::runtime::Incumbent;
use crate::runtime::work::{Work, price};
use crate::{Limit, Slides};

/// With fewer cells to move in, BAE* is done before tables for one board alone are built.
const LEAST_CELLS: usize = 11;

/// The same for a small rectangle, whose tables serve all the boards that have its walls.
const LEAST_CELLS_IF_SMALL: usize = 9;

pub(super) struct Walled {
    puzzle: Puzzle,
    open_cells: OpenCells,
    iteration: Iteration,
    /// The cost of each move.
    cost: u64,
}

impl Walled {
    /// `None` unless the variant is of this kind. The proof goes on from a saved iteration.
    pub fn new(variant: &Variant, autosave: &Autosave) -> Option<Self> {
        let (cost, (puzzle, open_cells)) = (variant.uniform_cost()?.into(), as_walled(variant)?);
        let saved = autosave.iteration.borrow().clone();
        let iteration = saved.unwrap_or_else(|| Iteration::new(puzzle.manhattan()));
        Some(Self { puzzle, open_cells, iteration, cost })
    }

    /// Whether the bound is still within the range that the search can count.
    pub fn can_go_on(&self) -> bool {
        is_possible_bound(&self.puzzle, self.iteration.bound)
    }

    /// Goes on for about the given `work` on one thread, or else to the end on all threads.
    pub fn prove(
        &mut self,
        incumbent: &mut Incumbent,
        work: Option<Work>,
        (tables, memory): (&Tables, u64),
        autosave: &Autosave,
    ) -> Result<(), Limit> {
        let mut run = incumbent.run.holding(0);
        run.memory = memory;
        let family =
            tables.family(self.open_cells, self.puzzle.blank_home()).ok_or(Limit::Memory)?;
        family.policy.count_a_board();
        let mut prover = Prover::of_family(&self.puzzle, Some(family), tables, &run);
        prover.nodes_left = work.map(|work| work / price::BIDIRECTIONAL_NODE);
        while !incumbent.is_settled() {
            if !self.can_go_on() {
                return Err(Limit::Work);
            }
            let moves = prover.advance(&mut self.iteration);
            autosave.reach(&self.iteration, incumbent);
            incumbent.raise(self.iteration.bound as u64 * self.cost);
            if let Some(moves) = moves? {
                incumbent.offer(Slides::of_one_blank(self.puzzle.size, self.puzzle.blank, moves));
            }
        }
        Ok(())
    }
}

/// Settles a small walled puzzle as an ordinary one is settled, unless a limit is reached. The proof
/// takes less time than a first beam would. Its answer is the alphabetically first shortest solution
/// whatever the tables are, so it can use the strongest that the solver has.
pub(super) fn prove_if_small(incumbent: &mut Incumbent, tables: &Tables, autosave: &Autosave) {
    let (variant, run) = (incumbent.puzzle, incumbent.run);
    if variant.geometry.size.cells() <= MOST_SMALL_WALLED
        && let Some(mut walled) = Walled::new(variant, autosave)
        && let Ok(Reach::Solvable(_)) = variant.reach(run)
    {
        let _ = walled.prove(incumbent, None, (tables, run.memory), autosave);
    }
}

/// The permutation and the open cells of a variant whose pieces suit IDA*.
pub(super) fn as_walled(variant: &Variant) -> Option<(Puzzle, OpenCells)> {
    let size = Some(variant.geometry.size).filter(|it| it.cells() <= MAX_CELLS && !it.is_line())?;
    let puzzle = Puzzle { size, homes: variant.homes()?, blank: variant.blanks().next()? };
    let open_cells = in_use(variant, &puzzle);
    let least = if size.cells() <= MOST_SMALL_WALLED { LEAST_CELLS_IF_SMALL } else { LEAST_CELLS };
    (open_cells.count() >= least).then_some((puzzle, open_cells))
}

/// The cells that a shortest solution can enter. The blank leaves a dead end the way it came, so it
/// enters none in which it neither starts nor ends.
fn in_use(variant: &Variant, puzzle: &Puzzle) -> OpenCells {
    let (geometry, cells) = (&variant.geometry, 0..puzzle.size.cells());
    let distances = geometry.distances([puzzle.blank]);
    let apart = cells.clone().filter(|&cell| distances[cell] as usize >= cells.len());
    let mut open = OpenCells { size: puzzle.size, walls: apart.map(|cell| 1 << cell).sum() };
    let is_dead_end = |open: OpenCells, cell: usize| {
        let exits = geometry.neighbours(cell).filter(|&next| open.contains(next)).count();
        open.contains(cell) && exits < 2 && cell != puzzle.blank && cell != puzzle.blank_home()
    };
    while let Some(cell) = cells.clone().find(|&cell| is_dead_end(open, cell)) {
        open.walls |= 1 << cell;
    }
    open
}
