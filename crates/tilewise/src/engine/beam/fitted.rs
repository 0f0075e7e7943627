//! Beam search of a whole region of up to about 26 by 26 cells, ranked by the fitted score.
//!
//! It takes a partial solution and the region that is still unsolved, and extends that solution. The
//! score is a learned evaluation function and not admissible, so the moves are short but not proven
//! shortest. A narrow beam may not reach the goal at all. The score takes a wall for a tile that is at home.

use super::{BeamLimits, BeamPath, Score, Start, TileStep};
use crate::engine::beam;
use crate::engine::constructive::partial_solution::PartialSolution;
use crate::engine::constructive::region::Region;
use crate::heuristic::fitted::cache::{FEWEST_CELLS, SumCache};
use crate::heuristic::fitted::features::BoardFrame;
use crate::heuristic::fitted::relations::{MAX_SIDE, TripTables};
use crate::heuristic::fitted::{MOST_CELLS, ScoredBoard, Scorer, Weights, deep, weights};
use crate::model::board::Puzzle;
use crate::runtime::Run;
use crate::runtime::arch::InstructionSet;
use crate::{Limit, Move};

/// Up to this side, the search does well on any board, and its tables are too small to count against
/// the memory limit.
pub(crate) const ANY_BOARD_SIDE: usize = 16;

/// About the bytes that a thread's cache takes, for each cell.
const CACHE_BYTES: u64 = 2048;

/// A search may have this many threads, however little memory it has.
const FIXED_CACHES: u64 = 2;

struct FittedScore<'a, const CELLS: usize> {
    scorer: Scorer<'a>,
    /// For each home, its tile's number.
    tiles: [u16; CELLS],
    /// If there are vector instructions, the score's terms for pairs of tiles are summed through a
    /// `SumCache`. Otherwise they are summed afresh each time.
    vectors: Option<InstructionSet>,
}

impl<const CELLS: usize> Score for FittedScore<'_, CELLS> {
    type Memo = ScoredBoard<CELLS>;
    type Cache = SumCache<CELLS>;

    #[inline(always)]
    fn after(
        &self,
        cache: &mut Self::Cache,
        board: &Self::Memo,
        score: i32,
        slide: TileStep,
    ) -> i32 {
        let (from, to) = (slide.from.into(), slide.to.into());
        let change = match self.vectors {
            Some(vectors) if CELLS >= FEWEST_CELLS => self.scorer.change_by(
                board,
                from,
                to,
                #[inline(always)]
                |step| cache.sum(step, &board.homes, vectors),
            ),
            _ => self.scorer.change(board, from, to),
        };
        score + change
    }

    #[inline(always)]
    fn advance(&self, board: &mut Self::Memo, slide: TileStep) {
        self.scorer.slide(board, slide.from.into(), slide.to.into());
    }

    #[inline(always)]
    fn tile(&self, board: &Self::Memo, cell: u16) -> u16 {
        self.tiles[self.scorer.home_on(board, cell.into())]
    }

    /// The score itself can fall while the blank wanders through a solved area.
    fn distance(&self, board: &Self::Memo) -> Option<usize> {
        Some(self.scorer.manhattan(board))
    }

    fn next_stage(&mut self, board: &Self::Memo) -> bool {
        self.scorer.next_stage(board).map(|next| self.scorer = next).is_some()
    }

    fn total(&self, board: &Self::Memo) -> i32 {
        self.scorer.total(board)
    }
}

/// Whether a region of this size can be searched.
pub(crate) fn fits(region: Region) -> bool {
    region.longer_side() <= MAX_SIDE && region.cells() <= MOST_CELLS
}

/// Whether there are weights for `region` as it stands, and `memory` for its tables. A big board
/// that is turned or mirrored has no weights.
pub(crate) fn serves(puzzle: &Puzzle, region: Region, memory: u64) -> bool {
    let is_deep = |(frame, homes): (_, Vec<_>)| deep::reversal(frame, &homes).is_some();
    region.longer_side() <= ANY_BOARD_SIDE
        || fits(region) && 2 * fixed_bytes(region) <= memory && !is_deep(cut_out(puzzle, region))
}

fn fixed_bytes(region: Region) -> u64 {
    match region.longer_side() {
        ..=ANY_BOARD_SIDE => 0,
        side => TripTables::bytes(side) + FIXED_CACHES * CACHE_BYTES * region.cells() as u64,
    }
}

/// The region as a board of its own: its frame, and the home of the tile on each cell.
fn cut_out(puzzle: &Puzzle, region: Region) -> (BoardFrame, Vec<usize>) {
    let view = region.side(puzzle.size, Move::Right, Move::Down);
    let local = |cell: usize| {
        let (x, y) = view.spot(cell);
        y as usize * region.width + x as usize
    };
    let frame = BoardFrame::new(region.width, region.height, local(puzzle.blank_home()));
    let home_of = |cell: usize| {
        let [x, y] = frame.point(cell);
        local(puzzle.homes[view.cell((x.into(), y.into()))] as usize)
    };
    (frame, (0..region.cells()).map(home_of).collect())
}

/// Solves a `region` that [`fits`]. If the beam does not reach the goal, `partial` is extended to the
/// nearest board that it saw, and the result is false.
pub(crate) fn solve(
    partial: &mut PartialSolution,
    region: Region,
    mut limits: BeamLimits,
    run: &Run,
) -> Result<bool, Limit> {
    let (frame, homes) = cut_out(&partial.puzzle, region);
    let scorer = Scorer::new(weights::for_board(frame, &homes), frame, partial.puzzle.manhattan());
    limits.memory = limits.memory.saturating_sub(fixed_bytes(region));
    let mut run = run.holding(0);
    if region.cells() >= FEWEST_CELLS {
        // The width must not depend on the threads, so their caches get a fixed share of the memory.
        let more_caches = limits.memory / 16 / (CACHE_BYTES * region.cells() as u64);
        run.cores = run.cores.min((FIXED_CACHES + more_caches).try_into().unwrap_or(usize::MAX));
        limits.memory -= limits.memory / 16;
    }
    let view = region.side(partial.puzzle.size, Move::Right, Move::Down);
    let is_wall = |cell| partial.is_wall(view.cell(frame.point(cell).map(isize::from).into()));
    let end = search(scorer, &homes, &is_wall, limits, &run, None)?;
    partial.follow(&view, &end.steps())?;
    Ok(end.arrived)
}

/// Runs one beam search on the board whose cells hold the tiles with these `homes`, to get training
/// data for the score. It returns whether the beam reached the goal, and the boards that it kept at
/// each depth. Each is given as 4 times its parent's index, plus its move. Last come the scores of the
/// start and of all those boards, in order. That of the last board has no meaning.
pub fn play(
    stages: &[Weights],
    frame: BoardFrame,
    homes: &[usize],
    width: usize,
) -> (bool, Vec<Vec<usize>>, Vec<i32>) {
    let limits = BeamLimits { width, depth: 64 * frame.cells(), memory: u64::MAX };
    let scorer = Scorer::new(stages, frame, usize::MAX / 16);
    let (run, mut scores) = (Run::new(&(), u64::MAX, 1), vec![0]);
    let end = search(scorer, homes, &|_| false, limits, &run, Some(&mut scores));
    scores.push(0);
    end.map(|end| (end.arrived, end.layers(), scores)).unwrap_or_default()
}

fn search(
    scorer: Scorer,
    homes: &[usize],
    is_wall: &dyn Fn(usize) -> bool,
    limits: BeamLimits,
    run: &Run,
    log: Option<&mut Vec<i32>>,
) -> Result<BeamPath, Limit> {
    // A board of the beam takes 2, 3, 6, 13 or 22 cache lines.
    match homes.len() {
        ..=48 => beam::search(&mut start::<48>(scorer, homes, is_wall, run), limits, run, log),
        49..=80 => beam::search(&mut start::<80>(scorer, homes, is_wall, run), limits, run, log),
        81..=176 => beam::search(&mut start::<176>(scorer, homes, is_wall, run), limits, run, log),
        177..=400 => beam::search(&mut start::<400>(scorer, homes, is_wall, run), limits, run, log),
        _ => beam::search(&mut start::<MOST_CELLS>(scorer, homes, is_wall, run), limits, run, log),
    }
}

/// A board of at most `N` cells. Its tiles are numbered in the order in which they stand.
fn start<'a, const N: usize>(
    scorer: Scorer<'a>,
    board: &[usize],
    is_wall: &dyn Fn(usize) -> bool,
    run: &Run,
) -> Start<FittedScore<'a, N>, N> {
    let (memo, frame) = (scorer.lay_out(board.iter().copied()), scorer.frame);
    let blank_home = frame.cell(frame.blank_home);
    let blank = board.iter().position(|&home| home == blank_home).unwrap_or(0) as u16;
    let (mut tiles, mut homes) = ([0; N], [None; N]);
    for (tile, &home) in board.iter().filter(|&&home| home != blank_home).enumerate() {
        (tiles[home], homes[tile]) = (tile as u16, Some(home as u16));
    }
    let neighbours = beam::neighbours(frame.sides[0].into(), frame.sides[1].into(), is_wall);
    let score = FittedScore { scorer, tiles, vectors: run.vectors };
    Start { score, memo, cells: board.len(), blank, neighbours, homes }
}
