//! An ordinary puzzle as a domain. A key is a packed board on which each tile is labelled with its
//! goal cell, a step is a move of the blank, and the heuristic is updated with each move.
//!
//! A *domain* is the state space that a textbook search, such as A*, runs on. An *ordinary* puzzle
//! is a rectangle with one blank, distinct tiles and unit costs.

use super::packing::Packing;
use crate::engine::textbook::domain::{Cost, Dequeued, Domain, Inverse};
use crate::engine::textbook::recipe::Recipe;
use crate::heuristic::{Incremental, TileMove};
use crate::model::board::Puzzle;
use crate::{Board, Event, Expansion, Move, MoveOrder, Observer};

pub(super) struct Tiles<'a, P: Packing, H: Incremental> {
    /// The goal in the user's tiles.
    goal_board: &'a Board,
    packing: P,
    start: P::Key,
    goal: P::Key,
    blank_label: usize,
    heuristic: H,
    start_memo: TilesMemo<H::Memo>,
    /// The legal moves of a blank on each cell.
    exits: Vec<u8>,
    /// Each set of moves, in the order in which to try them.
    lists: [MoveQueue; 16],
    /// Shifted right by the last move, this is the set of moves that may not follow it.
    barred: u8,
    /// What each move adds to the blank's cell.
    offsets: [isize; 4],
}

/// What a search keeps about a board, beside its tiles.
#[derive(Clone, Copy)]
pub(super) struct TilesMemo<M> {
    blank: u32,
    /// What the heuristic keeps in order to update its estimate.
    memo: M,
}

impl<'a, P: Packing, H: Incremental> Tiles<'a, P, H> {
    /// `memo` is what the heuristic keeps for the start.
    pub fn new(
        puzzle: &Puzzle,
        goal_board: &'a Board,
        packing: P,
        (heuristic, memo): (H, H::Memo),
        recipe: &Recipe,
    ) -> Self {
        let (size, cells) = (puzzle.size, 0..puzzle.size.cells());
        Self {
            goal_board,
            packing,
            start: packing.pack(puzzle.homes.iter().map(|&label| label as usize)),
            goal: packing.pack(cells.clone()),
            blank_label: puzzle.blank_home(),
            heuristic,
            start_memo: TilesMemo { blank: puzzle.blank as u32, memo },
            exits: cells.map(|cell| size.legal_moves(cell)).collect(),
            lists: std::array::from_fn(|set| MoveQueue::new(set, recipe.generation_order())),
            barred: if recipe.undoes_steps { 0 } else { 0b1000 },
            offsets: size.offsets(),
        }
    }

    /// The cell to which `step` takes the blank.
    #[inline]
    fn ahead(&self, state: &TilesMemo<H::Memo>, step: Move) -> usize {
        (state.blank as usize).wrapping_add_signed(self.offsets[step as usize])
    }

    /// Slides the tile on `from` to the blank's cell, and returns its label.
    #[inline]
    fn slide(&self, key: &mut [u64], from: usize, to: usize) -> usize {
        let label = self.packing.label_at(key, from);
        self.packing.flip(key, from, label ^ self.blank_label);
        self.packing.flip(key, to, label ^ self.blank_label);
        label
    }
}

impl<P: Packing, H: Incremental> Domain for Tiles<'_, P, H> {
    type Key = P::Key;
    type Memo = TilesMemo<H::Memo>;
    type StoredCost = u32;
    type Step = Move;
    type Steps = MoveQueue;

    const SLOW: bool = H::SLOW;
    const UNIT: Cost = H::UNIT;

    fn start(&self) -> (P::Key, Self::Memo) {
        (self.start.clone(), self.start_memo)
    }

    #[inline]
    fn is_goal(&self, key: &[u64]) -> bool {
        key == self.goal.as_ref()
    }

    #[inline]
    fn estimate(state: &Self::Memo) -> Cost {
        H::estimate(&state.memo)
    }

    #[inline]
    fn steps(&self, _: &[u64], state: &Self::Memo, last: Option<Move>) -> MoveQueue {
        let back = last.map_or(0, |step| self.barred >> step as u8);
        self.lists[usize::from(self.exits[state.blank as usize] & !back) % 16]
    }

    #[inline]
    fn most_steps(&self) -> usize {
        Move::ALL.len()
    }

    #[inline]
    fn cost(&self, _: &[u64], _: &Self::Memo, _: Move) -> Cost {
        H::UNIT
    }

    #[inline]
    fn take(&mut self, key: &mut [u64], state: &Self::Memo, step: Move) -> Self::Memo {
        let (packing, from, to) = (self.packing, self.ahead(state, step), state.blank as usize);
        let slide = TileMove { step, home: self.slide(key, from, to), from, to };
        let memo = self.heuristic.update(&state.memo, slide, |cell| packing.label_at(key, cell));
        TilesMemo { blank: from as u32, memo }
    }

    #[inline]
    fn undo(&self, key: &mut [u64], state: &Self::Memo, step: Move) {
        let blank = state.blank as usize;
        self.slide(key, blank.wrapping_add_signed(-self.offsets[step as usize]), blank);
    }

    fn reversed(&self) -> Option<(Self, Inverse<Move>)> {
        let (heuristic, memo) = self.heuristic.reversed()?;
        let (start, goal, exits) = (self.goal.clone(), self.start.clone(), self.exits.clone());
        let start_memo = TilesMemo { blank: self.blank_label as u32, memo };
        Some((Self { start, goal, exits, heuristic, start_memo, ..*self }, Move::opposite))
    }

    fn as_move(step: Move) -> Option<Move> {
        Some(step)
    }

    fn trace(&self, node: Dequeued<'_, Move>, observer: &dyn Observer) {
        let Dequeued { id, parent, key, g, h, f } = node;
        let board = &self.goal_board.rearranged(|cell| self.packing.label_at(key, cell));
        let (g, h, f) = ((g / H::UNIT) as usize, (h / H::UNIT) as usize, f / H::UNIT);
        observer.event(&Event::Expansion(Expansion { id, parent, board, g, h, f }));
    }
}

/// A list of up to four moves: two bits for each from the lowest up, then a 1 that marks the end.
#[derive(Clone, Copy)]
pub(super) struct MoveQueue(u16);

impl MoveQueue {
    /// `set` has a bit for each move.
    fn new(set: usize, order: MoveOrder) -> Self {
        let moves = order.0.into_iter().filter(|&step| set >> step as usize & 1 == 1);
        Self(moves.rev().fold(1, |list, step| list << 2 | step as u16))
    }
}

impl Iterator for MoveQueue {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        let step = (self.0 > 1).then(|| Move::from_bits(self.0.into()))?;
        self.0 >>= 2;
        Some(step)
    }
}
