//! The state space: one working board, the moves from it, and the count of the work done.

use super::Search;
use super::budget::Budget;
use super::packed::Packed;
use crate::heuristic::{Incremental, Slide};
use crate::run::Run;
use crate::{Board, Limit, Move};

/// The clock is read after this many expansions of one-word boards, and fewer of wider ones.
const EXPANSIONS_BETWEEN_CHECKS: usize = 8192;

/// What a search keeps about a board, beside its tiles.
#[derive(Clone, Copy)]
pub(super) struct Spot<M> {
    blank: u32,
    /// The move that led here. The start has none.
    pub step: Option<Move>,
    /// The heuristic's.
    pub memo: M,
}

/// A set of moves, which it gives up in alphabetical order.
#[derive(Clone, Copy)]
pub(super) struct Steps(u8);

impl Iterator for Steps {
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

pub(super) struct Space<'a, P, H: Incremental> {
    /// The working board. It begins as the start.
    pub board: P,
    pub start: Spot<H::Memo>,
    pub goal: P,
    /// The goal in the user's tile numbers.
    pub named_goal: &'a Board,
    pub run: &'a Run<'a>,
    pub budget: &'a Budget,
    heuristic: H,
    is_admissible: bool,
    /// The legal moves of a blank on each cell.
    exits: Vec<Steps>,
    /// What each move adds to the blank's cell.
    offsets: [isize; 4],
    tally: Tally,
    until_check: usize,
}

#[derive(Default)]
struct Tally {
    generated: u64,
    expanded: u64,
    held: usize,
    depth: u32,
    bound: u64,
}

impl<'a, P: Packed, H: Incremental> Space<'a, P, H> {
    pub fn new(search: &Search<'a>, mut heuristic: H, budget: &'a Budget) -> Self {
        let (puzzle, size) = (search.puzzle, search.puzzle.size);
        let start = Spot { blank: puzzle.blank as u32, step: None, memo: heuristic.start(puzzle) };
        Self {
            board: P::new(puzzle.homes.iter().map(|&home| home as usize)),
            start,
            goal: P::new(0..size.cells()),
            named_goal: search.goal,
            run: search.run,
            budget,
            heuristic,
            is_admissible: search.is_admissible,
            exits: (0..size.cells()).map(|cell| Steps(size.legal_moves(cell))).collect(),
            offsets: size.offsets(),
            tally: Tally { held: 1, bound: H::estimate(&start.memo).into(), ..Tally::default() },
            until_check: Self::check_interval(size.cells()),
        }
    }

    fn check_interval(cells: usize) -> usize {
        if H::SLOW { 0 } else { EXPANSIONS_BETWEEN_CHECKS / cells.div_ceil(16) }
    }

    #[inline]
    pub fn is_at_goal(&self) -> bool {
        self.board.words() == self.goal.words()
    }

    /// The moves from `spot`, without the one that goes straight back. It fails at a limit.
    #[inline]
    pub fn expand(&mut self, spot: &Spot<H::Memo>) -> Result<Steps, Limit> {
        if self.until_check == 0 {
            self.check()?;
        } else {
            self.until_check -= 1;
        }
        self.tally.expanded += 1;
        let back = spot.step.map_or(0, |step| 0b1000 >> step as u8);
        Ok(Steps(self.exits[spot.blank as usize].0 & !back))
    }

    #[cold]
    fn check(&mut self) -> Result<(), Limit> {
        self.until_check = Self::check_interval(self.exits.len());
        self.report();
        self.run.progress(self.lower_bound(), None);
        self.run.check()
    }

    /// Makes a legal move on the working board, which `spot` describes.
    #[inline]
    pub fn slide(&mut self, spot: &Spot<H::Memo>, step: Move) -> Spot<H::Memo> {
        self.tally.generated += 1;
        let to = spot.blank as usize;
        let from = to.wrapping_add_signed(self.offsets[step as usize]);
        let slide = Slide { step, home: self.board.home_at(from), from, to };
        self.board.swap(from, to);
        let memo = self.heuristic.update(&spot.memo, slide, |cell| self.board.home_at(cell));
        Spot { blank: from as u32, step: Some(step), memo }
    }

    /// Takes back the move that led to `spot`, on the working board.
    #[inline]
    pub fn undo(&mut self, spot: &Spot<H::Memo>) {
        if let Some(step) = spot.step {
            let blank = spot.blank as usize;
            self.board.swap(blank, blank.wrapping_add_signed(-self.offsets[step as usize]));
        }
    }

    /// Notes that `boards` are held now, one of them `g` moves from the start.
    #[inline]
    pub fn hold(&mut self, boards: usize, g: u32) {
        self.tally.held = self.tally.held.max(boards);
        if g > self.tally.depth {
            self.tally.depth = g;
        }
    }

    /// Notes that no solution is shorter than `bound`, if the heuristic never overestimates.
    #[inline]
    pub fn prove(&mut self, bound: u64) {
        if bound > self.tally.bound {
            self.tally.bound = bound;
        }
    }

    pub fn lower_bound(&self) -> usize {
        if self.is_admissible { self.tally.bound.min(i32::MAX as u64) as usize } else { 0 }
    }

    /// Passes the counts on to the run.
    pub fn report(&mut self) {
        let Tally { generated, expanded, held, depth, .. } = &mut self.tally;
        self.run.count(std::mem::take(generated), std::mem::take(expanded));
        self.run.held(*held as u64, *depth as usize);
    }
}
