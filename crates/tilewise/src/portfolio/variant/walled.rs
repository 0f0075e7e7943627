//! A proof by the chunked engine, for a variant that differs from an ordinary puzzle by its walls.
//!
//! A wall is then a tile that stays at home: the tables leave it out, and the automaton never leads
//! the blank into it.

use super::autosave::Autosave;
use crate::engine::ida::{Iteration, Prover, is_possible_bound};
use crate::model::board::Puzzle;
use crate::model::problem::Variant;
use crate::pdb::{MAX_CELLS, OpenCells, Tables};
use crate::runtime::Incumbent;
use crate::runtime::work::{Work, price};
use crate::{Limit, Slides};

/// With no more cells to move in, the search that remembers is done before any table is.
const MOST_SMALL: usize = 10;

pub(super) struct Walled {
    puzzle: Puzzle,
    /// Most boards have walls of their own, so these are not kept.
    tables: Tables,
    iteration: Iteration,
    /// Of each move.
    cost: u64,
}

impl Walled {
    /// `None` unless the variant is of this kind. It goes on from a `saved` iteration.
    pub fn new(variant: &Variant, saved: Option<&Iteration>) -> Option<Self> {
        let (cost, (puzzle, open_cells)) = (variant.uniform_cost()?.into(), as_walled(variant)?);
        let iteration = saved.cloned().unwrap_or_else(|| Iteration::new(puzzle.manhattan()));
        Some(Self { puzzle, tables: Tables::with_walls(open_cells.walls), iteration, cost })
    }

    /// Whether the engine can count as far as the bound has come.
    pub fn can_go_on(&self) -> bool {
        is_possible_bound(&self.puzzle, self.iteration.bound)
    }

    pub fn bytes_held(&self) -> u64 {
        self.tables.bytes_held()
    }

    /// Goes on for about so much `work` on one thread, or to the end on all. The incumbent has a
    /// solution, since the tables serve only a puzzle that can be solved.
    pub fn prove(
        &mut self,
        incumbent: &mut Incumbent,
        work: Option<Work>,
        autosave: &Autosave,
    ) -> Result<(), Limit> {
        let nodes = work.map(|work| work / price::MEETING_NODE);
        let mut prover = Prover::new(&self.puzzle, nodes, &self.tables, incumbent.run);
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

/// The permutation and the floor of a variant whose pieces suit the chunked engine.
pub(crate) fn as_walled(variant: &Variant) -> Option<(Puzzle, OpenCells)> {
    let size = Some(variant.geometry.size).filter(|size| size.cells() <= MAX_CELLS)?;
    let puzzle = Puzzle { size, homes: variant.homes()?, blank: variant.blanks().next()? };
    let open_cells = in_use(variant, &puzzle);
    (open_cells.count() > MOST_SMALL).then_some((puzzle, open_cells))
}

/// The cells that a shortest solution can enter. The blank leaves a dead end as it came, so it goes
/// into none in which it neither starts nor ends.
fn in_use(variant: &Variant, puzzle: &Puzzle) -> OpenCells {
    let (geometry, cells) = (&variant.geometry, 0..puzzle.size.cells());
    let distances = geometry.distances([puzzle.blank]);
    let apart = cells.clone().filter(|&cell| distances[cell] as usize >= cells.len());
    let mut open_cells = OpenCells { size: puzzle.size, walls: apart.map(|cell| 1 << cell).sum() };
    let is_dead_end = |open_cells: OpenCells, cell: usize| {
        let exits = geometry.neighbours(cell).filter(|&next| open_cells.contains(next)).count();
        open_cells.contains(cell)
            && exits < 2
            && cell != puzzle.blank
            && cell != puzzle.blank_home()
    };
    while let Some(cell) = cells.clone().find(|&cell| is_dead_end(open_cells, cell)) {
        open_cells.walls |= 1 << cell;
    }
    open_cells
}
