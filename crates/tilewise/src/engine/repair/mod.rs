//! Solves a board that is mostly in order, with work and moves that follow its disorder.
//!
//! A beam that only heeds the score eats its way through the disorder, and leaves some behind. To
//! come back for that would be dear. So the moves are kept as a `path` that may leave tiles astray,
//! and is opened where it passes them, to `search` that stretch. The few tiles that resist are brought
//! home by a `cycle` of three. Then a stretch near those is thrown away, and it all starts again.
//!
//! The beam's `beam` works on the `board` of the patch, guided by the `scorer` score.

mod beam;
mod cycle;
mod offset_board;
pub mod score;
mod segment_search;
mod split_path;
#[cfg(test)]
mod tests;
pub mod training;

use crate::model::board::{Puzzle, Random};
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Moves};
use cycle::{finish, nearest};
use segment_search::SegmentSearch;
use split_path::SplitPath;

/// The beams of a try from nothing are about as wide as the work allows, within these bounds. Later
/// tries keep narrower: many of those beat a few wide ones.
const NARROWEST: u64 = 16;
const WIDEST: u64 = 100;
const LATER_WIDTH: usize = 36;

/// A try from nothing expands about so many boards for each cell of distance and of its width.
const EXPANSIONS: u64 = 20;

/// What a cell of distance is worth in moves: to the first beam of a try, and at the most. Each pass
/// adds one.
const FIRST_WEIGHT: i64 = 3;
const MOST_WEIGHT: i64 = 6;

/// The most passes of a try from nothing, and of a later one.
const FIRST_PASSES: usize = 12;
const LATER_PASSES: usize = 3;

/// The moves of a stretch in a pass of a try.
const SEGMENT: usize = 50;

/// A try throws away from so many moves to so many.
const FEWEST_DROPPED: usize = 40;
const MOST_DROPPED: usize = 190;

/// The share of the work that goes to two passes over the best solution, and their widest beams.
const POLISH_SHARE: f64 = 0.2;
const WIDEST_POLISH: u64 = 4000;

/// A worth at which no way pays that leaves a tile astray.
const PROHIBITIVE_WEIGHT: i64 = 1000;

pub(crate) struct Repairer {
    /// For the puzzle, and for the way back from its goal. Beams go wrong in different places.
    patches: [SplitPath; 2],
    /// The best solution, and what it was before its last tiles were brought home.
    best: Option<(Moves, Moves)>,
    distance: usize,
    /// The width of the latest try from nothing, and the tries from that one on.
    width: usize,
    tries: usize,
    /// What tries have taken beyond their work, which the next get less.
    overspent: Work,
    random: Random,
}

impl Repairer {
    /// About what it holds for each cell of the board.
    pub const BYTES_PER_CELL: usize = 24;

    /// For a solvable puzzle that is no line.
    pub fn new(puzzle: &Puzzle) -> Self {
        let patches = [puzzle, &puzzle.goal().towards(puzzle)].map(SplitPath::new);
        Self {
            patches,
            best: None,
            distance: puzzle.manhattan(),
            width: 0,
            tries: 0,
            overspent: Work::NONE,
            random: Random::new(0),
        }
    }

    /// Whether so much work pays for a try from nothing, on a puzzle of this Manhattan `distance`.
    pub fn can_afford(distance: usize, work: Work) -> bool {
        width_for(distance, work) >= NARROWEST
    }

    /// Goes on for about so much `work`, but at first until it has a solution. `offer` gets each
    /// solution, and says whether a shorter one may exist.
    pub fn improve(
        &mut self,
        work: Work,
        run: &Run,
        mut offer: impl FnMut(Moves) -> bool,
    ) -> Result<(), Limit> {
        let width = width_for(self.distance, work).clamp(NARROWEST, WIDEST) as usize;
        if width >= 2 * self.width {
            (self.width, self.tries) = (width, 0);
        }
        let mut search = SegmentSearch { width, weight: FIRST_WEIGHT, spent: self.overspent, run };
        let for_tries = work.times(1.0 - POLISH_SHARE);
        while self.best.is_none() || search.spent < for_tries {
            let (moves, rough) = self.try_again(&mut search)?;
            search.spent += price::REPAIRED_MOVE * moves.len() as u64;
            if self.best.as_ref().is_none_or(|(best, _)| moves.len() <= best.len()) {
                self.best = Some((moves.clone(), rough));
                if !offer(moves) {
                    return Ok(());
                }
            }
            run.advanced(None);
        }
        self.overspent = search.spent - for_tries;
        let mut moves = self.best.as_ref().map(|(best, _)| best.clone()).unwrap_or_default();
        // Each move is in two stretches of each pass.
        let width = work.times(POLISH_SHARE) / (price::REPAIR_EXPANSION * (4 * moves.len() as u64));
        (search.width, search.weight) = (width.min(WIDEST_POLISH) as usize, PROHIBITIVE_WEIGHT);
        for (side, count) in
            [(1, SEGMENT), (0, 2 * SEGMENT)].into_iter().filter(|_| width >= LATER_WIDTH as u64)
        {
            search.pass(self.open(side, &moves), count, true)?;
            moves = self.moves(side);
            offer(moves.clone());
        }
        Ok(())
    }

    /// A solution, and what it was before its last tiles were brought home. The first try at a
    /// width starts from nothing, and later ones from the best.
    fn try_again(&mut self, search: &mut SegmentSearch) -> Result<(Moves, Moves), Limit> {
        let mut side = self.tries % 2;
        let rough = self.best.as_ref().filter(|_| self.tries > 0).map(|(_, rough)| rough.clone());
        let (rough, count) = (
            rough.unwrap_or_default(),
            FEWEST_DROPPED + self.random.below(MOST_DROPPED - FEWEST_DROPPED),
        );
        let (width, passes) = match self.tries {
            0 => (self.width, FIRST_PASSES),
            _ => (self.width.min(LATER_WIDTH), LATER_PASSES),
        };
        self.tries += 1;
        let times = times_near_misplaced(self.open(side, &rough));
        let time = match self.random.below(4) {
            1.. if !times.is_empty() => times[self.random.below(times.len())],
            _ => self.random.below(rough.len()),
        };
        let path = &mut self.patches[side];
        path.open_at(time.saturating_sub(self.random.below(count)));
        path.take_some(count);
        (search.width, search.weight) =
            ((2 * width + self.random.below(2 * width)) / 3, FIRST_WEIGHT);
        search.segment(path, 0)?;

        let (mut moves, mut before) = (self.moves(side), usize::MAX);
        for _ in 0..passes {
            if !(1..before).contains(&self.patches[side].board.distance) {
                break;
            }
            side = 1 - side;
            let path = self.open(side, &moves);
            search.pass(path, SEGMENT, false)?;
            before = self.patches[1 - side].board.distance;
            (moves, search.weight) = (self.moves(side), MOST_WEIGHT.min(search.weight + 1));
        }
        finish(&mut self.patches[side], &mut search.spent, search.run)?;
        Ok((self.moves(side), moves))
    }

    /// The patch of one side, with `moves` that lead from the start.
    fn open(&mut self, side: usize, moves: &Moves) -> &mut SplitPath {
        self.patches[side].reset(&if side == 0 { moves.clone() } else { moves.reversed() });
        &mut self.patches[side]
    }

    /// The moves of that patch, as they lead from the start.
    fn moves(&mut self, side: usize) -> Moves {
        let moves = self.patches[side].moves();
        if side == 0 { moves } else { moves.reversed() }
    }
}

fn width_for(distance: usize, work: Work) -> u64 {
    work / (price::REPAIR_EXPANSION * (EXPANSIONS * distance as u64))
}

/// The times at which the blank is next to a tile that is astray.
fn times_near_misplaced(path: &mut SplitPath) -> Vec<usize> {
    let mut times = Vec::new();
    while path.advance() {
        times.extend(nearest(&path.board, path.board.blank, 1, None).map(|_| path.before.len()));
    }
    times
}
