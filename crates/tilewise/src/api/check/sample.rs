//! The boards on which a heuristic is checked, with their proven distances.
//!
//! Up to 9 cells, a breadth-first search from the goal lists them all. A larger puzzle gets a sample of
//! three parts: the boards nearest to the goal; the shortest solutions of far boards; and uniformly
//! random boards, whose distances are not known and which serve only to test consistency. The last two
//! come with their neighbours.

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use crate::api::estimate::unfinished;
use crate::engine::ida::{self, ProofExtent};
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::{Board, Error, Limit, Move, Options, Scrambler, Solver};

/// Up to this many cells, all the boards are listed: 181,440 at most.
const MOST_CELLS_LISTED: usize = 9;
/// Each part of a sample has boards with about so many cells in all, which bounds the time.
const CELLS_IN_A_PART: usize = 400_000;
/// The distance of the far boards. Every puzzle of over 9 cells but a line has such boards, and their
/// proofs are quick.
const FAR: usize = 40;
const MOST_FAR_BOARDS: usize = 100;

#[derive(Default)]
pub(super) struct BoardSample {
    /// Each board once, with its distance if that is proven. The goal is the first.
    pub boards: Vec<(Board, Option<usize>)>,
    pub indices: FxHashMap<Board, usize>,
    /// Whether it has every board that can reach the goal.
    pub is_exhaustive: bool,
}

pub(super) fn neighbours(board: &Board) -> impl Iterator<Item = (Move, Board)> {
    board.legal_moves().map(|step| {
        let mut next = board.clone();
        next.slide(step);
        (step, next)
    })
}

impl BoardSample {
    pub fn new(
        solver: &Solver,
        goal: &Board,
        seed: u64,
        options: &Options,
        run: &Run,
    ) -> Result<Self, Error> {
        let (size, mut sample) = (goal.size(), Self::default());
        let part = CELLS_IN_A_PART / size.cells();
        let nearest = if size.cells() <= MOST_CELLS_LISTED { usize::MAX } else { part };
        sample.add_nearest(goal, nearest, run).map_err(unfinished)?;
        if sample.is_exhaustive || size.is_line() {
            return Ok(sample);
        }

        let full = sample.boards.len() + part;
        let far = solver.scramble(size, FAR, Some(seed), options, run.observer)?;
        for board in far.take(MOST_FAR_BOARDS) {
            board.and_then(|it| sample.add_solution(solver, it, goal, run)).map_err(unfinished)?;
            if sample.boards.len() >= full {
                break;
            }
        }
        for board in Scrambler::new(size, &options.goal, Some(seed))?.take(part / 4) {
            sample.add_with_neighbours(board, None);
        }
        sample.check(run).map_err(unfinished)?;
        Ok(sample)
    }

    fn add(&mut self, board: Board, distance: Option<usize>) {
        match self.indices.entry(board) {
            Entry::Occupied(known) => {
                let (_, known) = &mut self.boards[*known.get()];
                *known = known.or(distance);
            }
            Entry::Vacant(new) => {
                self.boards.push((new.key().clone(), distance));
                new.insert(self.boards.len() - 1);
            }
        }
    }

    fn add_with_neighbours(&mut self, board: Board, distance: Option<usize>) {
        neighbours(&board).for_each(|(_, next)| self.add(next, None));
        self.add(board, distance);
    }

    /// Fails once the run must end, or cannot hold the boards.
    fn check(&self, run: &Run) -> Result<(), Limit> {
        // Each board is held twice, in containers that may be half empty.
        let bytes = 4 * size_of::<(Board, usize)>() + 2 * size_of_val(self.boards[0].0.tiles());
        run.check().and_then(|()| run.admit((bytes * self.boards.len()) as u64))
    }

    /// Searches breadth first from the goal, until it has all the boards or at least `most`.
    fn add_nearest(&mut self, goal: &Board, most: usize, run: &Run) -> Result<(), Limit> {
        self.add(goal.clone(), Some(0));
        let mut expanded = 0;
        while expanded < self.boards.len() && self.boards.len() < most {
            if expanded % 1024 == 0 {
                self.check(run)?;
            }
            let (board, distance) = self.boards[expanded].clone();
            neighbours(&board).for_each(|(_, next)| self.add(next, distance.map(|it| it + 1)));
            expanded += 1;
        }
        self.is_exhaustive = expanded == self.boards.len();
        Ok(())
    }

    /// Adds each board on a shortest solution of `board`, since the rest of that solution is its own.
    fn add_solution(
        &mut self,
        solver: &Solver,
        mut board: Board,
        goal: &Board,
        run: &Run,
    ) -> Result<(), Limit> {
        let puzzle = Puzzle::new(&board, goal);
        let found = ida::shortest(&puzzle, ProofExtent::default(), &solver.tables, &run.quiet());
        let proven = found.moves.filter(|moves| moves.len() as u64 <= found.lower_bound);
        let moves = proven.ok_or(found.limit.unwrap_or(Limit::Work))?;
        for (made, step) in moves.iter().enumerate() {
            self.add_with_neighbours(board.clone(), Some(moves.len() - made));
            board.slide(step);
        }
        self.check(run)
    }
}
