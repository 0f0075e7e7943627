//! A solution under construction: the moves so far, and the board that they lead to. The
//! constructive method, sweeps and beam searches each extend it in turn, within one memory limit.
//!
//! A *sweep* is a route of the blank that brings many tiles nearer to their goal cells, or *homes*.
//! A *side* is the outer row or column that is being solved, and its *view* is the coordinates in
//! which it is row 0.

use std::sync::Arc;

use super::region::{Coords, SideView};
use crate::model::board::{Puzzle, inverse};
use crate::{Limit, Move, Moves};

/// Moves are packed four to a byte.
const MOVES_PER_BYTE: usize = 4;

/// The bytes that a partial solution holds for each cell: `puzzle.homes`, `cells`, and the copy of
/// the homes that a sweep works on.
const BYTES_PER_CELL: usize = 12;

pub(crate) struct PartialSolution {
    pub puzzle: Puzzle,
    /// For each home, the cell where its tile stands. The blank's entry is not kept up.
    cells: Vec<u32>,
    /// The cells that the blank must not enter, in rising order. Each holds its own tile.
    walls: Arc<[usize]>,
    /// What each move adds to the blank's cell.
    strides: [isize; 4],
    pub moves: Moves,
    /// The length up to which `moves` has room.
    room: usize,
    /// The bytes that it may take, together with the searches that extend it.
    memory: u64,
}

impl PartialSolution {
    pub fn new(puzzle: &Puzzle, memory: u64) -> Self {
        let (cells, strides) = (inverse(&puzzle.homes), puzzle.size.offsets());
        let (puzzle, walls, moves) = (puzzle.clone(), Arc::default(), Moves::new());
        Self { puzzle, cells, walls, strides, moves, room: 0, memory }
    }

    /// The same on a board with `walls`, which are in rising order.
    pub fn among(self, walls: &[usize]) -> Self {
        Self { walls: walls.into(), ..self }
    }

    /// A solution with no moves yet, for the board that this one has reached.
    pub fn branch(&self, memory: u64) -> Self {
        Self { walls: self.walls.clone(), ..Self::new(&self.puzzle, memory) }
    }

    pub fn has_walls(&self) -> bool {
        !self.walls.is_empty()
    }

    #[inline]
    pub fn is_wall(&self, cell: usize) -> bool {
        self.walls.binary_search(&cell).is_ok()
    }

    /// Changes the goal so that the tile on `cell` is at home there. It trades homes with the tile that
    /// belonged there. The moves will then leave those two misplaced, for another engine to finish.
    pub fn give_up(&mut self, cell: usize) {
        let (home, other) = (self.puzzle.homes[cell] as usize, self.cells[cell] as usize);
        self.puzzle.homes.swap(cell, other);
        self.cells.swap(cell, home);
    }

    /// Makes a move, which must stay on the board.
    #[inline]
    pub fn slide(&mut self, step: Move) {
        let from = self.puzzle.blank;
        let to = from.wrapping_add_signed(self.stride(step));
        self.cells[self.puzzle.homes[to] as usize] = from as u32;
        self.puzzle.homes.swap(from, to);
        self.puzzle.blank = to;
        self.moves.push_cancelling(step);
    }

    #[inline]
    pub fn stride(&self, step: Move) -> isize {
        self.strides[step as usize]
    }

    /// Makes moves that are given in the view of `side`.
    pub fn follow(&mut self, side: &SideView, steps: &[Move]) -> Result<(), Limit> {
        self.reserve(steps.len())?;
        steps.iter().for_each(|&step| self.slide(side.step(step)));
        Ok(())
    }

    /// Where the tile stands that belongs at `x` on `side`.
    pub fn tile(&self, side: &SideView, x: isize) -> Coords {
        side.spot(self.cells[side.cell((x, 0))] as usize)
    }

    /// The first place on `side` that does not hold its own tile, or else its length.
    pub fn first_misplaced(&self, side: &SideView, from: isize) -> isize {
        (from..side.length).find(|&x| self.tile(side, x) != (x, 0)).unwrap_or(side.length)
    }

    /// Makes room for `more` moves. It grows by small steps, since the answer for a huge board
    /// may be most of the memory that there is.
    pub fn reserve(&mut self, more: usize) -> Result<(), Limit> {
        let length = self.moves.len();
        if length + more <= self.room {
            return Ok(());
        }
        let more = more.max(length / 16);
        if self.bytes(length + more) > self.memory || !self.moves.try_reserve(more) {
            return Err(Limit::Memory);
        }
        self.room = length + more;
        Ok(())
    }

    /// The bytes that are left for a search.
    pub fn spare_memory(&self) -> u64 {
        self.memory.saturating_sub(self.bytes(self.room))
    }

    fn bytes(&self, length: usize) -> u64 {
        (length / MOVES_PER_BYTE + self.cells.len() * BYTES_PER_CELL) as u64
    }
}

/// The bytes that `length` moves take.
pub(crate) fn packed_bytes(length: usize) -> u64 {
    length.div_ceil(MOVES_PER_BYTE) as u64
}
