//! Beam search of a whole region of up to 16 by 16 cells, ranked by the fitted score.
//!
//! It takes a partial solution and the region that is still unsolved, and extends that solution. The
//! score is a learned evaluation function and not admissible, so the moves are short but not proven
//! shortest. A narrow beam may not reach the goal at all.

use super::{BeamLimits, BeamPath, Score, Start, TileStep};
use crate::engine::beam;
use crate::engine::constructive::partial_solution::PartialSolution;
use crate::engine::constructive::region::Region;
use crate::heuristic::fitted::cache::{FEWEST_CELLS, SumCache};
use crate::heuristic::fitted::features::BoardFrame;
use crate::heuristic::fitted::{Pairs, Scorer, Trips, weights};
use crate::runtime::Run;
use crate::runtime::arch::InstructionSet;
use crate::{Limit, Move};

struct FittedScore<'a, const CELLS: usize> {
    scorer: &'a Scorer<'a>,
    /// If there are vector instructions, the score's terms for pairs of tiles are summed through a
    /// `SumCache`. Otherwise they are summed afresh each time.
    vectors: Option<InstructionSet>,
}

impl<const CELLS: usize> Score for FittedScore<'_, CELLS> {
    type Memo = Trips<CELLS>;
    type Cache = SumCache<CELLS>;

    #[inline(always)]
    fn after(
        &self,
        cache: &mut Self::Cache,
        trips: &Self::Memo,
        score: i32,
        slide: TileStep,
    ) -> i32 {
        let sum = |pairs: &Pairs| match self.vectors {
            Some(vectors) => cache.sum(pairs, trips, vectors),
            None => pairs.all(trips),
        };
        score + self.scorer.change_by(trips, slide.tile, slide.from, slide.to, sum)
    }

    #[inline(always)]
    fn advance(&self, trips: &mut Self::Memo, slide: TileStep) {
        self.scorer.put(trips, slide.tile, slide.to);
    }
}

/// Solves `region`, whose sides are at most 16. If the beam does not reach the goal, `partial` is
/// extended to the best board that it saw, and the result is false.
pub(crate) fn solve(
    partial: &mut PartialSolution,
    region: Region,
    limits: BeamLimits,
    run: &Run,
) -> Result<bool, Limit> {
    let puzzle = &partial.puzzle;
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
    let homes: Vec<usize> = (0..region.cells()).map(home_of).collect();
    let end = search(&Scorer::new(weights::for_board(frame, &homes), frame, &homes), limits, run)?;
    partial.follow(&view, &end.steps())?;
    Ok(end.arrived)
}

/// Runs one beam search on the board that `scorer` was made for, to get training data for the
/// score. If the beam reaches the goal, this returns the boards that it kept at each depth. Each is
/// given as 4 times its parent's index, plus its move.
pub fn play(scorer: &Scorer, width: usize) -> Option<Vec<Vec<usize>>> {
    let limits = BeamLimits { width, depth: 16 * scorer.frame.cells(), memory: u64::MAX };
    let end = search(scorer, limits, &Run::new(&(), u64::MAX, 1)).ok()?;
    end.arrived.then(|| end.layers())
}

fn search(scorer: &Scorer, limits: BeamLimits, run: &Run) -> Result<BeamPath, Limit> {
    // A board of the beam takes 2, 3, 6 or 13 cache lines.
    match scorer.frame.cells() {
        ..=36 => beam::search(&start::<36>(scorer, run), limits, run),
        37..=56 => beam::search(&start::<56>(scorer, run), limits, run),
        57..=121 => beam::search(&start::<121>(scorer, run), limits, run),
        _ => beam::search(&start::<256>(scorer, run), limits, run),
    }
}

/// The board that `scorer` was made for, which has at most `N` cells.
fn start<'a, const N: usize>(scorer: &'a Scorer, run: &Run) -> Start<FittedScore<'a, N>, N> {
    let ((memo, tiles, blank), frame) = (scorer.lay_out(), scorer.frame);
    let vectors = run.vectors.filter(|_| frame.cells() >= FEWEST_CELLS);
    let neighbours = beam::neighbours(frame.sides[0].into(), frame.sides[1].into());
    let homes = std::array::from_fn(|tile| scorer.home_of(tile));
    Start { score: FittedScore { scorer, vectors }, memo, tiles, blank, neighbours, homes }
}
