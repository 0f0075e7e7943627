//! A large neighbourhood search (Shaw 1998) over move sequences, for a board that is mostly
//! in order.
//!
//! It takes a solvable puzzle of any size with one blank, and may be given walls and groups of
//! identical tiles. Without walls it always finds a solution unless a limit is reached. It goes on to shorter
//! ones, but proves nothing.
//!
//! A greedy beam search clears most of the disorder and leaves some tiles behind, and to come back
//! for those would be dear. So the moves are kept as a [`SplitPath`], which may leave tiles
//! misplaced and can be edited anywhere. One *try* has three steps.
//!
//! 1. A segment of the best path is thrown away, mostly near a tile that was hard to place, and a
//!    beam search fills the gap. The first try starts from the empty path.
//! 2. Passes of a [`SegmentSearch`] search again wherever the path comes near a misplaced tile. They
//!    alternate between the puzzle and its reverse. With walls or identical tiles, each
//!    excursion then goes to tiles that the path does not come near.
//! 3. The few tiles that remain are brought home by 3-cycles.

use super::cycle::{finish, nearest};
use super::detours::Detours;
use super::excursion::make_excursions;
use super::extras::WallsAndGroups;
use super::offset_board::OffsetBoard;
use super::segment_search::{FIRST_WEIGHT, SegmentSearch};
use super::split_path::SplitPath;
use crate::model::board::{Puzzle, Random};
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Moves};

/// A try from the empty path has beams about as wide as the work allows, within these bounds. Later
/// tries have narrower beams, since many of those beat a few wide ones.
const NARROWEST: u64 = 16;
const WIDEST: u64 = 100;
const LATER_WIDTH: usize = 36;

/// A try from the empty path expands about this many boards for each unit of Manhattan distance and
/// of beam width.
const EXPANSIONS: u64 = 20;

/// A path is valued as its length plus a weight times the Manhattan distance that it leaves. A try
/// starts with [`FIRST_WEIGHT`], and each pass adds one, up to this.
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

/// Segments, weights and beams grow with the board's [`WallsAndGroups::stretch`], up to this.
const MOST_STRETCH: f64 = 4.5;

/// What a try made.
struct TryResult {
    /// The path before its last tiles were brought home by 3-cycles, and after, if that succeeded.
    unfinished: Moves,
    solution: Option<Moves>,
    /// The length of the solution, or else a far greater number that grows with what is left to do.
    cost: usize,
}

pub(crate) struct Repairer {
    /// One path is for the puzzle, and one for its reverse, from the goal to the start. Beam
    /// searches go wrong in different places in the two.
    paths: [SplitPath; 2],
    best: Option<TryResult>,
    stretch: f64,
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
        let (extras, reverse) = (&WallsAndGroups::default(), puzzle.goal().towards(puzzle));
        Self::on([puzzle, &reverse].map(|puzzle| OffsetBoard::new(puzzle, extras)), 1.0)
    }

    /// The same for a puzzle that may have walls and identical tiles.
    pub fn with(puzzle: &Puzzle, extras: &WallsAndGroups, run: &Run) -> Result<Self, Limit> {
        let groups = puzzle.homes.iter().filter_map(|&home| extras.groups.get(home as usize));
        let reverse =
            WallsAndGroups { walls: extras.walls.clone(), groups: groups.copied().collect() };
        let board = |puzzle: &Puzzle, extras| OffsetBoard::checked(puzzle, extras, || run.check());
        let boards = [board(puzzle, extras)?, board(&puzzle.goal().towards(puzzle), &reverse)?];
        Ok(Self::on(boards, extras.stretch(puzzle.size).min(MOST_STRETCH)))
    }

    fn on(boards: [OffsetBoard; 2], stretch: f64) -> Self {
        let (distance, overspent, random) = (boards[0].distance, Work::NONE, Random::new(0));
        let paths = boards.map(SplitPath::new);
        Self { paths, best: None, stretch, distance, width: 0, tries: 0, overspent, random }
    }

    /// About the most bytes that [`Repairer::with`] holds on a board of so many `cells`.
    pub fn bytes_with(cells: usize, extras: &WallsAndGroups) -> u64 {
        let detours = if extras.walls.is_empty() { 0 } else { Detours::bytes(cells) };
        (Self::BYTES_PER_CELL * cells + 2 * detours + 12 * extras.groups.len()) as u64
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
        let widest = (WIDEST as f64 * self.stretch) as u64;
        let width = width_for(self.distance, work).clamp(NARROWEST, widest) as usize;
        if width >= 2 * self.width {
            (self.width, self.tries) = (width, 0);
        }
        let mut search = SegmentSearch::new(self.stretch, run);
        search.spent = self.overspent;
        let for_tries = work.times(1.0 - POLISH_SHARE);
        while self.best.is_none() || search.spent < for_tries {
            let outcome = self.try_again(&mut search)?;
            let moves = outcome.solution.as_ref().unwrap_or(&outcome.unfinished);
            search.spent += price::REPAIRED_MOVE * moves.len() as u64;
            if self.best.as_ref().is_none_or(|best| outcome.cost <= best.cost)
                && let Some(moves) = self.best.insert(outcome).solution.clone()
                && let is_shortest = moves.is_empty()
                && (!offer(moves) || is_shortest)
            {
                return Ok(());
            }
            run.advanced(None);
        }
        self.overspent = search.spent - for_tries;
        let Some(mut moves) = self.best.as_ref().and_then(|best| best.solution.clone()) else {
            return Ok(());
        };
        // Each move is in two segments of each pass.
        let width = work.times(POLISH_SHARE) / (price::REPAIR_EXPANSION * (4 * moves.len() as u64));
        (search.width, search.weight) = (width.min(WIDEST_POLISH) as usize, PROHIBITIVE_WEIGHT);
        let segment = self.stretched(SEGMENT);
        for (side, count) in
            [(1, segment), (0, 2 * segment)].into_iter().filter(|_| width >= LATER_WIDTH as u64)
        {
            search.pass(self.open(side, &moves), count, true)?;
            moves = self.moves(side);
            offer(moves.clone());
        }
        Ok(())
    }

    /// The unfinished path of the best try, for a caller to complete if no try could.
    pub fn best_effort(&self) -> Option<&Moves> {
        self.best.as_ref().filter(|best| best.solution.is_none()).map(|best| &best.unfinished)
    }

    fn stretched(&self, moves: usize) -> usize {
        (moves as f64 * self.stretch.sqrt()) as usize
    }

    /// Makes one try. The first at a width starts from the empty path, and later ones from the best.
    fn try_again(&mut self, search: &mut SegmentSearch) -> Result<TryResult, Limit> {
        let mut side = self.tries % 2;
        let best = self.best.as_ref().filter(|_| self.tries > 0);
        let unfinished = best.map(|best| best.unfinished.clone()).unwrap_or_default();
        let count = FEWEST_DROPPED + self.random.below(MOST_DROPPED - FEWEST_DROPPED);
        let count = self.stretched(count);
        let (width, passes) = match self.tries {
            0 => (self.width, FIRST_PASSES),
            _ => (self.width.min((LATER_WIDTH as f64 * self.stretch) as usize), LATER_PASSES),
        };
        self.tries += 1;
        let times = times_near_misplaced(self.open(side, &unfinished));
        let time = match self.random.below(4) {
            1.. if !times.is_empty() => times[self.random.below(times.len())],
            _ => self.random.below(unfinished.len()),
        };
        let [first_weight, most_weight] =
            [FIRST_WEIGHT, MOST_WEIGHT].map(|it| self.stretched(it as usize) as i64);
        let path = &mut self.paths[side];
        path.open_at(time.saturating_sub(self.random.below(count)));
        path.take_some(count);
        (search.width, search.weight) =
            ((2 * width + self.random.below(2 * width)) / 3, first_weight);
        search.segment(path, 0)?;
        search.width = search.width.min(self.stretched(2 * WIDEST as usize));

        let mut random = Random::new(self.tries as u64);
        let (mut moves, mut before, segment) =
            (self.moves(side), usize::MAX, self.stretched(SEGMENT));
        for pass in 0..passes {
            if !(1..before).contains(&self.paths[side].board.distance) {
                break;
            }
            side = 1 - side;
            let path = self.open(side, &moves);
            search.spent += price::MATCHED_PAIR * path.board.rematch() as u64;
            search.pass(path, segment, false)?;
            if !path.board.is_ordinary() && pass % 2 == 0 {
                make_excursions(path, search, &mut random)?;
            }
            before = self.paths[1 - side].board.distance;
            (moves, search.weight) =
                (self.moves(side), most_weight.min(search.weight + first_weight / FIRST_WEIGHT));
        }
        let path = &mut self.paths[side];
        search.spent += price::MATCHED_PAIR * path.board.rematch() as u64;
        let unsolved =
            usize::MAX / 2 + moves.len() + 4 * most_weight as usize * path.board.distance;
        let solution = match finish(path, &mut search.spent, search.run) {
            Err(Limit::Stuck) => None,
            outcome => outcome.map(|()| Some(self.moves(side)))?,
        };
        Ok(TryResult {
            unfinished: moves,
            cost: solution.as_ref().map_or(unsolved, Moves::len),
            solution,
        })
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
        times.extend(nearest(&path.board, path.board.blank, 1).map(|_| path.before.len()));
    }
    times
}
