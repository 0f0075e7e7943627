//! Hill climbing for a board with several blanks, which take turns to make a *leg*: a route of one
//! blank, found by a beam search, that brings tiles nearer home.
//!
//! A leg may end anywhere, and the other blanks are in its way. The climb ends when no blank has a
//! leg that pays, so the result is only the start of a solution. It is repeated with the blanks in
//! other orders for as long as the work lasts.
//!
//! This module is part of repair, which proves no bound. A tile's *home* is its goal cell.

use super::cycle::{NEAR, nearest};
use super::extras::WallsAndGroups;
use super::offset::BLANK;
use super::offset_board::{NO_GROUP, OffsetBoard};
use super::segment_search::SegmentSearch;
use crate::model::board::{Puzzle, Random};
use crate::runtime::Run;
use crate::runtime::work::{Work, price};
use crate::{Limit, Move, Slide, Slides};

/// Climbs are compared by their length, plus this much for each step that tiles still have to go.
const LEFT_OVER: usize = 8;

/// The beams are as wide as the work allows at this many boards for each step that tiles have to go.
/// That leaves work for several climbs.
const EXPANSIONS: u64 = 40;

/// The bounds of that width.
const NARROWEST: u64 = 4;
const WIDEST: u64 = 1000;

/// The slides of the best climb. In `puzzle`, all but one of the `blanks` are tiles.
pub(crate) fn climb(
    puzzle: &Puzzle,
    extras: &WallsAndGroups,
    blanks: &[usize],
    work: Work,
    run: &Run,
) -> Result<Slides, Limit> {
    let fresh = || {
        let mut board = OffsetBoard::checked(puzzle, extras, || run.check())?;
        for &blank in blanks.iter().filter(|&&blank| blank != puzzle.blank) {
            let (cell, home) = (board.padded(blank), board.home(board.padded(blank)));
            board.lift(cell);
            board.classes[cell] = BLANK;
            board.wanted.get_mut(home).into_iter().for_each(|group| *group = NO_GROUP);
        }
        Ok(board)
    };
    let (mut board, mut random) = (fresh()?, Random::new(0));
    let mut search = SegmentSearch::new(extras.stretch(puzzle.size), run);
    let widest = (work / (price::REPAIR_EXPANSION * (EXPANSIONS * (board.distance as u64 + 1))))
        .clamp(NARROWEST, WIDEST) as usize;
    let mut best = (usize::MAX, Slides::new(puzzle.size));
    loop {
        let mut cells = Vec::from_iter(blanks.iter().map(|&blank| board.padded(blank)));
        let (mut slides, mut before) = (Slides::new(puzzle.size), usize::MAX);
        search.width = widest / 2 + random.below(widest / 2);
        while board.distance < std::mem::replace(&mut before, board.distance) {
            random.shuffle(&mut cells);
            search.spent += price::MATCHED_PAIR * board.rematch() as u64;
            for cell in &mut cells {
                let can_move =
                    Move::ALL.iter().any(|&step| board.has_tile(board.beside(*cell, step)));
                if !can_move || nearest(&board, *cell, NEAR).is_none() {
                    continue;
                }
                board.blank = *cell;
                let idle = search.weight * board.distance as i64;
                for step in search.search(&mut board, idle, false)? {
                    board.slide(step);
                    let to = board.unpadded(std::mem::replace(cell, board.blank));
                    slides.push(Slide { from: board.unpadded(*cell), to });
                }
            }
        }
        // If no blank has a leg that pays, another order of the blanks changes nothing.
        let is_idle = slides.is_empty();
        let cost = slides.len() + LEFT_OVER * board.distance;
        best = if cost < best.0 { (cost, slides) } else { best };
        search.spent += price::MATCHED_PAIR * board.classes.len() as u64;
        if is_idle || search.spent >= work {
            return Ok(best.1);
        }
        board = fresh()?;
    }
}
