//! Evaluates a parent's offspring with the fitted score of `heuristic::fitted`.
//!
//! That score ranks only boards that are equally many moves from the start, so all children grow by
//! the same number of genes: two, or one where that makes the distance to the goal even. The score is
//! costly, so a child that repeats another is not evaluated.
//!
//! This module is part of an island-model genetic algorithm, which is neither complete nor optimal.
//! The fitted score is a learned, inadmissible evaluation function. A *gene* is one move. A
//! *bridge* is the run of moves that a population evolves between a new solution's inherited
//! beginning and end. The blank's *home* is its goal cell.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::individual::Individual;
use super::landscape::{Landscape, MOVE};
use super::offspring::{self, CHOICE, Offspring};
use crate::engine::genetic::LANES;
use crate::heuristic::fitted::{BoardFrame, ScoredBoard, Scorer, weights};
use crate::model::board::{Puzzle, Random};
use crate::runtime::lock;
use crate::{Move, Size};

/// The most columns or rows.
const MAX_SIDE: usize = 16;

/// A genome's cost is summed over its whole life, so one stage of the score has to serve throughout:
/// the one for tiles that are this far from home on average.
const TYPICAL_DISTANCE: usize = 2;

/// Up to this many cells, the scorers for all homes of the blank take at most 1 MiB, which is too
/// little to count against the memory limit. A larger board's bridges take so long that building a
/// scorer for each of them does not matter.
const MOST_CELLS_KEPT: usize = 64;

/// The scorers that have been built, by the blank's home, which differs from bridge to bridge.
#[derive(Default)]
pub(super) struct Scorers(Mutex<FxHashMap<usize, Arc<Scorer<'static>>>>);

impl Scorers {
    fn get(&self, size: Size, blank_home: usize) -> Arc<Scorer<'static>> {
        let build = || {
            let frame = BoardFrame::new(size.width(), size.height(), blank_home);
            Arc::new(Scorer::new(weights::built_in(frame), frame, TYPICAL_DISTANCE * size.cells()))
        };
        match size.cells() {
            ..=MOST_CELLS_KEPT => lock(&self.0).entry(blank_home).or_insert_with(build).clone(),
            _ => build(),
        }
    }
}

pub(super) struct FittedEvaluator {
    scorer: Arc<Scorer<'static>>,
}

impl FittedEvaluator {
    /// Whether there is a fitted score for boards of this size.
    pub fn serves(size: Size) -> bool {
        !size.is_line() && size.width().max(size.height()) <= MAX_SIDE
    }

    pub fn new(puzzle: &Puzzle, scorers: &Scorers) -> Self {
        Self { scorer: scorers.get(puzzle.size, puzzle.blank_home()) }
    }

    /// The children of `parent`, as [`offspring::evaluate`] gives them, and how many were evaluated.
    pub fn evaluate(
        &mut self,
        parent: &Individual,
        threshold: i32,
        landscape: &Landscape,
        random: &mut Random,
    ) -> (Offspring, usize) {
        let mut board: ScoredBoard<{ MAX_SIDE * MAX_SIDE }> =
            self.scorer.lay_out(parent.homes.iter().map(|&home| home as usize));
        let mut children = Offspring::NONE;
        let mut count = 0;
        let mut add = |tail: usize, cost: i32| {
            (children.tails[count], children.costs[count]) = (tail as u32, cost);
            children.promising |= u32::from(cost < threshold) << count;
            count += 1;
        };
        let drawn = draw(parent, landscape, random);
        for first in (0..4).filter(|&first| drawn[first] != 0) {
            let cell = landscape.after(parent.blank, Move::from_bits(first));
            let cost = MOVE + self.scorer.change(&board, cell, parent.blank);
            // At an odd distance from the goal, a child gets only one move. From then on the
            // distance is even, so the goal is never reached in the middle of a pair of moves and
            // missed.
            if parent.manhattan % 2 == 1 {
                add(4 | first, cost);
                continue;
            }
            self.scorer.slide(&mut board, cell, parent.blank);
            for second in (0..4).filter(|second| drawn[first] >> second & 1 == 1) {
                let next = landscape.after(cell, Move::from_bits(second));
                let change = self.scorer.change(&board, next, cell);
                add(16 | first << 2 | second, cost + MOVE + change);
            }
            self.scorer.slide(&mut board, parent.blank, cell);
        }
        (children, count)
    }
}

/// Draws two random moves for each child. For each first move, it returns the set of second moves
/// that were drawn after it.
fn draw(parent: &Individual, landscape: &Landscape, random: &mut Random) -> [u8; 4] {
    let choices = |cell, reverse: u8| &CHOICE[usize::from(landscape.legal(cell) & !reverse & 15)];
    let firsts = choices(parent.blank, offspring::reverse(parent));
    let seconds = Move::ALL.map(|first| match landscape.legal(parent.blank) >> first as u8 & 1 {
        1 => choices(landscape.after(parent.blank, first), 1 << first.opposite() as u8),
        _ => firsts,
    });
    let mut drawn = 0u32;
    for genes in (0..LANES / 8).flat_map(|_| random.bits().to_le_bytes()) {
        let first = firsts[usize::from(genes & 15)] & 3;
        drawn |= 1 << (8 * first + seconds[usize::from(first)][usize::from(genes >> 4)]);
    }
    drawn.to_le_bytes()
}
