//! An ordinary puzzle as a domain: packed boards, the blank's moves, and a heuristic that follows them.

use super::packing::Packing;
use crate::board::Puzzle;
use crate::heuristic::{Incremental, TileMove};
use crate::search::domain::{Cost, Domain, Visit};
use crate::{Board, Event, Expansion, Move, Observer};

pub(super) struct Tiles<'a, P: Packing, H: Incremental> {
    puzzle: &'a Puzzle,
    /// The goal in the user's tiles.
    goal_board: &'a Board,
    packing: P,
    goal: P::Key,
    blank_label: usize,
    heuristic: H,
    start: Spot<H::Memo>,
    /// The legal moves of a blank on each cell.
    exits: Vec<MoveSet>,
    /// What each move adds to the blank's cell.
    offsets: [isize; 4],
}

/// What a search keeps about a board, beside its tiles.
#[derive(Clone, Copy)]
pub(super) struct Spot<M> {
    blank: u32,
    /// The heuristic's.
    memo: M,
}

impl<'a, P: Packing, H: Incremental> Tiles<'a, P, H> {
    /// `memo` is the heuristic's for the start.
    pub fn new(
        puzzle: &'a Puzzle,
        goal_board: &'a Board,
        packing: P,
        heuristic: H,
        memo: H::Memo,
    ) -> Self {
        let (size, cells) = (puzzle.size, 0..puzzle.size.cells());
        Self {
            puzzle,
            goal_board,
            packing,
            goal: packing.pack(cells.clone()),
            blank_label: puzzle.blank_home(),
            heuristic,
            start: Spot { blank: puzzle.blank as u32, memo },
            exits: cells.map(|cell| MoveSet(size.legal_moves(cell))).collect(),
            offsets: size.offsets(),
        }
    }

    /// The cell to which `step` takes the blank.
    #[inline]
    fn ahead(&self, spot: &Spot<H::Memo>, step: Move) -> usize {
        (spot.blank as usize).wrapping_add_signed(self.offsets[step as usize])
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
    type Memo = Spot<H::Memo>;
    type Step = Move;
    type Steps = MoveSet;

    const SLOW: bool = H::SLOW;

    fn start(&self) -> (P::Key, Self::Memo) {
        (self.packing.pack(self.puzzle.homes.iter().map(|&label| label as usize)), self.start)
    }

    #[inline]
    fn is_goal(&self, key: &[u64]) -> bool {
        key == self.goal.as_ref()
    }

    #[inline]
    fn estimate(spot: &Self::Memo) -> Cost {
        H::estimate(&spot.memo)
    }

    #[inline]
    fn steps(&self, _: &[u64], spot: &Self::Memo, last: Option<Move>) -> MoveSet {
        let back = last.map_or(0, |step| 0b1000 >> step as u8);
        MoveSet(self.exits[spot.blank as usize].0 & !back)
    }

    #[inline]
    fn most_steps(&self) -> usize {
        Move::ALL.len()
    }

    #[inline]
    fn cost(&self, _: &[u64], _: &Self::Memo, _: Move) -> Cost {
        1
    }

    #[inline]
    fn take(&mut self, key: &mut [u64], spot: &Self::Memo, step: Move) -> Self::Memo {
        let (packing, from, to) = (self.packing, self.ahead(spot, step), spot.blank as usize);
        let slide = TileMove { step, home: self.slide(key, from, to), from, to };
        let memo = self.heuristic.update(&spot.memo, slide, |cell| packing.label_at(key, cell));
        Spot { blank: from as u32, memo }
    }

    #[inline]
    fn undo(&self, key: &mut [u64], spot: &Self::Memo, step: Move) {
        let blank = spot.blank as usize;
        self.slide(key, blank.wrapping_add_signed(-self.offsets[step as usize]), blank);
    }

    fn trace(&self, Visit { id, parent, key, g, h, f }: Visit<'_, Move>, observer: &dyn Observer) {
        let board = &self.goal_board.rearranged(|cell| self.packing.label_at(key, cell));
        let (g, h) = (g as usize, h as usize);
        observer.event(&Event::Expansion(Expansion { id, parent, board, g, h, f }));
    }
}

/// A set of moves, which it gives up in alphabetical order.
#[derive(Clone, Copy)]
pub(super) struct MoveSet(u8);

impl Iterator for MoveSet {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.0 == 0 {
            return None;
        }
        let step = match self.0.trailing_zeros() & 3 {
            0 => Move::Down,
            1 => Move::Left,
            2 => Move::Right,
            _ => Move::Up,
        };
        self.0 &= self.0 - 1;
        Some(step)
    }
}
