//! A beam search that stores no boards: each node is only its latest moves, so a step costs the
//! same on a board of any size.
//!
//! The leaves are kept in the order of those moves, so each shares most of them with the one
//! before. A single board walks the search tree from leaf to leaf, by undoing and making the moves
//! in which they differ. Duplicates are dropped by a Zobrist hash. The search has no goal test: the
//! caller advances it layer by layer and inspects the leaves.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound.

use super::offset_board::{OUTSIDE, OffsetBoard, length, passed};
use super::score::RepairScore;
use crate::Move;

/// The most moves that a leaf holds. Older moves are *settled*: the search commits to the best
/// leaf's oldest move, and drops the leaves that made a different one.
const HELD: usize = 63;

#[derive(Clone, Copy, Default)]
pub(super) struct Leaf {
    /// Two bits for each move, with the latest move in the lowest bits.
    moves: u128,
    hash: u64,
    /// What its moves add to the score.
    pub score: i64,
    pub blank: u32,
    /// What its moves add to the Manhattan distance.
    pub distance: i32,
}

pub(super) struct PathBeam<'a> {
    board: &'a mut OffsetBoard,
    scorer: &'a RepairScore,
    width: usize,
    pub leaves: Vec<Leaf>,
    children: Vec<Leaf>,
    scores: Vec<i64>,
    /// A transposition table of recently kept boards. A new entry always replaces the old one.
    seen: Vec<u32>,
    /// The moves that all leaves begin with, and how many more each holds.
    pub settled: Vec<Move>,
    held: usize,
    /// The held moves that are at present made on the board.
    made: u128,
}

impl<'a> PathBeam<'a> {
    pub fn new(board: &'a mut OffsetBoard, scorer: &'a RepairScore, width: usize) -> Self {
        let leaves = vec![Leaf { blank: board.blank as u32, ..Leaf::default() }];
        let (children, scores, settled) = Default::default();
        let seen = vec![0; (16 * width).next_power_of_two()];
        Self { board, scorer, width, leaves, children, scores, seen, settled, held: 0, made: 0 }
    }

    pub fn depth(&self) -> usize {
        self.settled.len() + self.held
    }

    /// The moves of `leaf` that follow the settled ones.
    pub fn held_moves(&self, leaf: &Leaf) -> impl Iterator<Item = Move> + use<> {
        let moves = leaf.moves;
        (0..self.held).rev().map(move |age| step_of(moves, age))
    }

    /// Goes one move deeper, and returns the number of children that it scored.
    pub fn advance(&mut self) -> usize {
        if self.held == HELD {
            self.settle();
        }
        self.children.clear();
        for index in 0..self.leaves.len() {
            self.expand(self.leaves[index]);
        }
        self.held += 1;
        self.select();
        // `go_to` needs the board to have had as many moves made on it as each leaf holds. The
        // leaves have just grown by one, so the board makes one too, and any legal move will do.
        let board = &*self.board;
        let is_legal = |&step: &Move| board.classes[board.beside(board.blank, step)] != OUTSIDE;
        let step = Move::ALL.into_iter().find(is_legal).unwrap_or(Move::Down);
        self.board.try_out(step);
        self.made = self.made << 2 | step as u128;
        self.children.len()
    }

    /// Settles the oldest held move.
    fn settle(&mut self) {
        self.held -= 1;
        let (best, held) = (self.leaves.iter().min_by_key(|leaf| leaf.score), self.held);
        let moves = best.map_or(self.made, |leaf| leaf.moves);
        self.go_to(moves);
        self.leaves.retain(|leaf| step_of(leaf.moves, held) == step_of(moves, held));
        self.settled.push(step_of(moves, held));
    }

    /// Takes the board to the leaf with these held `moves`.
    #[inline(always)]
    fn go_to(&mut self, moves: u128) {
        let differing = (128 - (self.made ^ moves).leading_zeros() as usize).div_ceil(2);
        for _ in 0..differing {
            self.board.try_out(Move::from_bits(self.made as usize).opposite());
            self.made >>= 2;
        }
        (0..differing).rev().for_each(|age| self.board.try_out(step_of(moves, age)));
        self.made = moves;
    }

    #[inline(always)]
    fn expand(&mut self, leaf: Leaf) {
        self.go_to(leaf.moves);
        let back = (self.held > 0).then(|| step_of(leaf.moves, 0).opposite());
        for step in Move::ALL {
            let (to, from) = (self.board.blank, self.board.beside(self.board.blank, step));
            if Some(step) == back || self.board.classes[from] == OUTSIDE {
                continue;
            }
            let (home, offset) = (self.board.home(from), self.board.offsets[from]);
            self.children.push(Leaf {
                moves: leaf.moves << 2 | step as u128,
                hash: leaf.hash ^ key(home, from) ^ key(home, to),
                score: leaf.score + i64::from(self.scorer.change(self.board, step)),
                blank: from as u32,
                distance: leaf.distance + length(passed(offset, step)) as i32
                    - length(offset) as i32,
            });
        }
    }

    /// Keeps the best children that are no duplicates.
    fn select(&mut self) {
        self.scores.clear();
        self.scores.extend(self.children.iter().map(|child| child.score));
        let rank = self.width.min(self.scores.len()).checked_sub(1);
        let cut = rank.map_or(0, |rank| *self.scores.select_nth_unstable(rank).1);
        let mask = self.seen.len() - 1;
        let is_new = |child: &&Leaf| {
            let (slot, mark) =
                (&mut self.seen[(child.hash >> 32) as usize & mask], child.hash as u32);
            std::mem::replace(slot, mark) != mark
        };
        let kept = self.children.iter().filter(|child| child.score <= cut).filter(is_new);
        self.leaves.clear();
        self.leaves.extend(kept.take(2 * self.width));
    }
}

impl Drop for PathBeam<'_> {
    /// Leaves the board as it was before the search.
    fn drop(&mut self) {
        let made = (0..self.held).map(|age| step_of(self.made, age));
        made.chain(self.settled.iter().rev().copied())
            .for_each(|step| self.board.try_out(step.opposite()));
    }
}

/// The move that came `age` moves before the latest.
#[inline(always)]
fn step_of(moves: u128, age: usize) -> Move {
    Move::from_bits((moves >> (2 * age)) as usize)
}

/// The Zobrist key of a tile on a cell. It is computed, since a table would grow with the square of
/// the board.
#[inline(always)]
fn key(home: usize, cell: usize) -> u64 {
    let product = u128::from((home as u64) << 24 ^ cell as u64 ^ 0x2d35_8dcc_aa6c_78a5)
        * 0x9e37_79b9_7f4a_7c15;
    let folded = (product >> 64) as u64 ^ product as u64;
    folded.wrapping_mul(folded | 1).rotate_left(32)
}
