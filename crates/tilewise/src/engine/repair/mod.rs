//! Repair: a large neighbourhood search (Shaw 1998) over move sequences, for a board that is mostly
//! in order.
//!
//! It takes a solvable ordinary puzzle of any size. Its work and its solution's length grow with
//! the disorder, not with the board's area. It always finds a solution unless a limit is reached,
//! and goes on to shorter ones, but proves nothing.
//!
//! A greedy beam search clears most of the disorder and leaves some tiles behind, and to come back
//! for those would be dear. So the moves are kept as a [`SplitPath`], which may leave tiles
//! misplaced and can be edited anywhere. One *try* has three steps.
//!
//! 1. A segment of the best path is thrown away, mostly near a tile that was hard to place, and a
//!    beam search fills the gap. The first try starts from the empty path.
//! 2. Passes of [`segment_search`] search again wherever the path comes near a misplaced tile. They
//!    alternate between the puzzle and its reverse.
//! 3. The few tiles that remain are brought home by 3-cycles, in [`cycle`].
//!
//! An *ordinary* puzzle is a rectangle with one blank, distinct tiles and unit costs.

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

/// A try from the empty path has beams about as wide as the work allows, within these bounds. Later
/// tries have narrower beams, since many of those beat a few wide ones.
const NARROWEST: u64 = 16;
const WIDEST: u64 = 100;
const LATER_WIDTH: usize = 36;

/// A try from the empty path expands about this many boards for each unit of Manhattan distance and
/// of beam width.
const EXPANSIONS: u64 = 20;

/// A path is valued as its length plus a weight times the Manhattan distance that it leaves. A try
/// starts with the first weight, and each pass adds one, up to the most.
const FIRST_WEIGHT: i64 = 3;
const MOST_WEIGHT: i64 = 6;

/// The most passes of a try from the empty path, and of a later one.
const FIRST_PASSES: usize = 12;
const LATER_PASSES: usize = 3;

/// The moves of a segment in a pass of a try.
const SEGMENT: usize = 50;

/// The length of the segment that a try throws away is drawn from this range.
const FEWEST_DROPPED: usize = 40;
const MOST_DROPPED: usize = 190;

/// The share of the work that goes to two passes over the best solution, and their widest beams.
const POLISH_SHARE: f64 = 0.2;
const WIDEST_POLISH: u64 = 4000;

/// At this weight, no saving of moves pays for a misplaced tile.
const PROHIBITIVE_WEIGHT: i64 = 1000;

pub(crate) struct Repairer {
    /// One path is for the puzzle, and one for its reverse, from the goal to the start. Beam
    /// searches go wrong in different places in the two.
    paths: [SplitPath; 2],
    /// The best solution, and the same path before its last tiles were brought home by 3-cycles.
    best: Option<(Moves, Moves)>,
    distance: usize,
    /// The beam width of the latest try from the empty path, and the number of tries since then.
    width: usize,
    tries: usize,
    /// The work that earlier calls took beyond their allowance. The next call gets that much less.
    overspent: Work,
    random: Random,
}

impl Repairer {
    /// The approximate number of bytes that a repairer holds for each cell of the board.
    pub const BYTES_PER_CELL: usize = 24;

    /// `puzzle` must be solvable, and have at least two rows and two columns.
    pub fn new(puzzle: &Puzzle) -> Self {
        let paths = [puzzle, &puzzle.goal().towards(puzzle)].map(SplitPath::new);
        let (distance, overspent, random) = (puzzle.manhattan(), Work::NONE, Random::new(0));
        Self { paths, best: None, distance, width: 0, tries: 0, overspent, random }
    }

    /// Whether `work` is enough for a try from the empty path, on a puzzle of this Manhattan
    /// `distance`.
    pub fn can_afford(distance: usize, work: Work) -> bool {
        width_for(distance, work) >= NARROWEST
    }

    /// Searches for about the given `work`, or for longer if it has no solution yet. `offer` gets
    /// each solution, and says whether a shorter one may exist.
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
            let (moves, unfinished) = self.try_again(&mut search)?;
            search.spent += price::REPAIRED_MOVE * moves.len() as u64;
            if self.best.as_ref().is_none_or(|(best, _)| moves.len() <= best.len()) {
                self.best = Some((moves.clone(), unfinished));
                if !offer(moves) {
                    return Ok(());
                }
            }
            run.advanced(None);
        }
        self.overspent = search.spent - for_tries;
        let mut moves = self.best.as_ref().map(|(best, _)| best.clone()).unwrap_or_default();
        // Each move is in two segments of each pass.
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

    /// Makes one try. It returns a solution, and the same path before its 3-cycles. The first try
    /// at a width starts from the empty path, and later ones from the best.
    fn try_again(&mut self, search: &mut SegmentSearch) -> Result<(Moves, Moves), Limit> {
        let mut side = self.tries % 2;
        let best = self.best.as_ref().filter(|_| self.tries > 0);
        let unfinished = best.map(|(_, unfinished)| unfinished.clone()).unwrap_or_default();
        let count = FEWEST_DROPPED + self.random.below(MOST_DROPPED - FEWEST_DROPPED);
        let (width, passes) = match self.tries {
            0 => (self.width, FIRST_PASSES),
            _ => (self.width.min(LATER_WIDTH), LATER_PASSES),
        };
        self.tries += 1;
        let times = times_near_misplaced(self.open(side, &unfinished));
        let time = match self.random.below(4) {
            1.. if !times.is_empty() => times[self.random.below(times.len())],
            _ => self.random.below(unfinished.len()),
        };
        let path = &mut self.paths[side];
        path.open_at(time.saturating_sub(self.random.below(count)));
        path.take_some(count);
        (search.width, search.weight) =
            ((2 * width + self.random.below(2 * width)) / 3, FIRST_WEIGHT);
        search.segment(path, 0)?;

        let (mut moves, mut before) = (self.moves(side), usize::MAX);
        for _ in 0..passes {
            if !(1..before).contains(&self.paths[side].board.distance) {
                break;
            }
            side = 1 - side;
            let path = self.open(side, &moves);
            search.pass(path, SEGMENT, false)?;
            before = self.paths[1 - side].board.distance;
            (moves, search.weight) = (self.moves(side), MOST_WEIGHT.min(search.weight + 1));
        }
        finish(&mut self.paths[side], &mut search.spent, search.run)?;
        Ok((self.moves(side), moves))
    }

    /// Loads `moves`, which lead from the start, into the forward path (`side` 0) or the reverse
    /// one (1).
    fn open(&mut self, side: usize, moves: &Moves) -> &mut SplitPath {
        self.paths[side].reset(&if side == 0 { moves.clone() } else { moves.reversed() });
        &mut self.paths[side]
    }

    /// The moves of that path, as they lead from the start.
    fn moves(&mut self, side: usize) -> Moves {
        let moves = self.paths[side].moves();
        if side == 0 { moves } else { moves.reversed() }
    }
}

fn width_for(distance: usize, work: Work) -> u64 {
    work / (price::REPAIR_EXPANSION * (EXPANSIONS * distance as u64))
}

/// The numbers of moves after which the blank is next to a misplaced tile.
fn times_near_misplaced(path: &mut SplitPath) -> Vec<usize> {
    let mut times = Vec::new();
    while path.advance() {
        times.extend(nearest(&path.board, path.board.blank, 1, None).map(|_| path.before.len()));
    }
    times
}
