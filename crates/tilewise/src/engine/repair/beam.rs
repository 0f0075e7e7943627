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

use super::offset_board::OffsetBoard;
use super::zobrist::key;
use crate::Move;

/// The latest moves of a leaf, at two bits each, with the latest in the lowest bits.
#[derive(Clone, Copy)]
struct HeldMoves(u128);

impl HeldMoves {
    /// The most moves that a leaf holds. Older moves are *settled*: the search commits to the best
    /// leaf's oldest move, and drops the leaves that made a different one.
    const HELD: usize = 63;

    #[inline(always)]
    fn then(self, step: Move) -> Self {
        Self(self.0 << 2 | step as u128)
    }

    /// The move that came `age` moves before the latest.
    #[inline(always)]
    fn step(self, age: usize) -> Move {
        Move::from_bits((self.0 >> (2 * age)) as usize)
    }

    /// The number of moves since the two parted.
    #[inline(always)]
    fn apart_from(self, other: Self) -> usize {
        (self.0 ^ other.0).checked_ilog2().map_or(0, |bit| bit as usize / 2 + 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Leaf {
    moves: HeldMoves,
    hash: u64,
    /// What its moves add to the score.
    pub score: i64,
    pub blank: u32,
    /// What its moves add to the tiles' distance from home.
    pub distance: i32,
}

/// An evaluation function. See [`PathBeam::advance`].
pub(super) trait MoveScore: Fn(&mut OffsetBoard, Move, Option<Move>) -> (i32, i32) {}
impl<F: Fn(&mut OffsetBoard, Move, Option<Move>) -> (i32, i32)> MoveScore for F {}

pub(super) struct PathBeam<'a> {
    pub board: &'a mut OffsetBoard,
    pub width: usize,
    pub leaves: Vec<Leaf>,
    children: Vec<Leaf>,
    scores: Vec<i64>,
    /// A transposition table of recently kept boards. A new entry always replaces the old one.
    seen: Vec<u32>,
    /// The moves that all leaves begin with, and how many more each holds.
    pub settled: Vec<Move>,
    held: usize,
    /// The held moves that are at present made on the board.
    made: HeldMoves,
}

impl<'a> PathBeam<'a> {
    pub fn new(board: &'a mut OffsetBoard, width: usize) -> Self {
        let (made, blank) = (HeldMoves(0), board.blank as u32);
        let leaves = vec![Leaf { moves: made, hash: 0, score: 0, blank, distance: 0 }];
        let (children, scores, settled) = Default::default();
        let seen = vec![0; (16 * width).next_power_of_two()];
        Self { board, width, leaves, children, scores, seen, settled, held: 0, made }
    }

    pub fn depth(&self) -> usize {
        self.settled.len() + self.held
    }

    /// The moves of `leaf` that follow the settled ones.
    pub fn held_moves(&self, leaf: &Leaf) -> impl Iterator<Item = Move> + use<> {
        let moves = leaf.moves;
        (0..self.held).rev().map(move |age| moves.step(age))
    }

    /// Goes one move deeper, and returns the number of children that it scored. `change` gets a
    /// board, a move and the move before it. It says what the move adds to the score and to the
    /// distance.
    pub fn advance(&mut self, change: impl MoveScore) -> usize {
        if self.held == HeldMoves::HELD {
            self.settle();
        }
        self.children.clear();
        for index in 0..self.leaves.len() {
            self.expand(self.leaves[index], &change);
        }
        self.held += 1;
        self.select();
        // `go_to` needs the board to have had as many moves made on it as each leaf holds. The
        // leaves have just grown by one, so the board makes one too, and any legal move will do.
        let board = &*self.board;
        let is_legal = |&step: &Move| board.has_tile(board.beside(board.blank, step));
        let step = Move::ALL.into_iter().find(is_legal).unwrap_or(Move::Down);
        self.board.try_out(step);
        self.made = self.made.then(step);
        self.children.len()
    }

    /// Settles the oldest held move.
    fn settle(&mut self) {
        self.held -= 1;
        let (best, held) = (self.leaves.iter().min_by_key(|leaf| leaf.score), self.held);
        let moves = best.map_or(self.made, |leaf| leaf.moves);
        self.go_to(moves);
        self.leaves.retain(|leaf| leaf.moves.step(held) == moves.step(held));
        self.settled.push(moves.step(held));
    }

    /// Takes the board to the leaf with these held `moves`.
    #[inline(always)]
    fn go_to(&mut self, moves: HeldMoves) {
        let differing = self.made.apart_from(moves);
        (0..differing).for_each(|age| self.board.take_back(self.made.step(age)));
        (0..differing).rev().for_each(|age| self.board.try_out(moves.step(age)));
        self.made = moves;
    }

    #[inline(always)]
    fn expand(&mut self, leaf: Leaf, change: &impl MoveScore) {
        self.go_to(leaf.moves);
        let back = (self.held > 0).then(|| leaf.moves.step(0).opposite());
        for step in Move::ALL {
            let (to, from) = (self.board.blank, self.board.beside(self.board.blank, step));
            if Some(step) == back || !self.board.has_tile(from) {
                continue;
            }
            let group = self.board.group(self.board.home(from));
            let (score, distance) = change(self.board, step, back.map(Move::opposite));
            self.children.push(Leaf {
                moves: leaf.moves.then(step),
                hash: leaf.hash ^ key(group, from) ^ key(group, to),
                score: leaf.score + i64::from(score),
                blank: from as u32,
                distance: leaf.distance + distance,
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
        let made = (0..self.held).map(|age| self.made.step(age));
        made.chain(self.settled.iter().rev().copied()).for_each(|step| self.board.take_back(step));
    }
}
