//! Local search on a solution: overlapping segments of it are solved again, and replaced if that pays.
//!
//! Any two boards on a path are a puzzle, which is smaller than the whole, so a beam search comes
//! nearer to its shortest solution. That puzzle depends only on the route that the blank takes. So a
//! segment needs only the rectangle around that route, and a pass takes time in proportion to the
//! solution's length. The solution stays valid, and never grows.
//!
//! A segment's replacement comes from the caller's solver, and is not proven shortest.

use crate::engine::constructive::region::{Region, offset};
use crate::model::board::Puzzle;
use crate::{Limit, Move, Moves, Size};

/// A segment whose rectangle has more cells is too large for a beam search, and is left as it is.
pub(crate) const SEGMENT_CELLS: usize = 1024;

/// Makes one pass over `moves`, which solve `start`, in segments of `length` that overlap by half.
///
/// `solve` gets each segment's puzzle and present length. An answer of equal length is taken too:
/// it passes through other boards, at which later segments can start and end. What is gained before
/// `solve` fails is kept.
pub(crate) fn solve_segments(
    start: &Puzzle,
    moves: &mut Moves,
    length: usize,
    solve: impl Fn(&Puzzle, usize) -> Result<Moves, Limit>,
) -> Result<(), Limit> {
    let old = std::mem::take(moves);
    let (mut rest, mut segment, mut blank) = (old.iter(), Vec::new(), start.blank);
    let mut outcome = Ok(());
    while rest.len() > 0 && outcome.is_ok() {
        for step in segment.drain(..segment.len().saturating_sub(length / 2)) {
            moves.push_cancelling(step);
            blank = blank.wrapping_add_signed(start.size.offsets()[step as usize]);
        }
        segment.extend(rest.by_ref().take(length - segment.len()));
        let puzzle = puzzle_of(start.size, blank, &segment);
        if let Some(puzzle) = puzzle.filter(|puzzle| puzzle.manhattan() < segment.len()) {
            match solve(&puzzle, segment.len()) {
                Ok(again) if again.len() <= segment.len() => segment = again.iter().collect(),
                solved => outcome = solved.map(drop),
            }
        }
    }
    segment.into_iter().chain(rest).for_each(|step| moves.push_cancelling(step));
    outcome
}

/// The puzzle that `steps` solve from `blank`, on the cells around their way, unless those are too
/// many.
fn puzzle_of(size: Size, blank: usize, steps: &[Move]) -> Option<Puzzle> {
    let start = size.position(blank);
    let way = steps.iter().scan(start, |(x, y), &step| {
        (*x, *y) = (x.wrapping_add_signed(offset(step).0), y.wrapping_add_signed(offset(step).1));
        Some((*x, *y))
    });
    let region = Some(Region::around(size, start, way)).filter(|it| it.cells() <= SEGMENT_CELLS)?;
    let first = Puzzle {
        size: Size::new(region.width, region.height).ok()?,
        homes: (0..region.cells() as u32).collect(),
        blank: (start.1 - region.top) * region.width + start.0 - region.left,
    };
    let mut last = first.clone();
    steps.iter().for_each(|&step| _ = last.slide(step));
    Some(first.towards(&last))
}
