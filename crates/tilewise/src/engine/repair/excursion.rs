//! Takes a path to the disorder that it does not pass.
//!
//! An *excursion* leaves the path where that comes nearest to a misplaced tile, goes to the tile,
//! and comes back the same way. That alone changes nothing, and cancels out. At its far end a beam
//! search may insert moves. Among walls, a whole ring of tiles is often left one step from home, and
//! one lap there does the work of many 3-cycles.
//!
//! This module is part of repair, a large neighbourhood search that shortens solutions and proves
//! no bound. The path's *split* is the point at which moves are inserted.

use super::segment_search::SegmentSearch;
use super::split_path::SplitPath;
use crate::model::board::Random;
use crate::runtime::work::price;
use crate::{Limit, Move};

/// No excursion is made to a cell that is this near the end of an earlier one.
const APART: usize = 3;

/// The excursions end after this many in a row that gain nothing.
const MOST_FAILURES: usize = 4;

/// Makes excursions to misplaced tiles, in a random order.
pub(super) fn make_excursions(
    path: &mut SplitPath,
    search: &mut SegmentSearch,
    random: &mut Random,
) -> Result<(), Limit> {
    let (mut ends, mut failures) = (Vec::new(), 0);
    while failures < MOST_FAILURES && path.board.misplaced > 0 {
        let board = &path.board;
        let is_new = |&cell: &usize| ends.iter().all(|&end| board.steps_between(cell, end) > APART);
        let cells = (0..board.classes.len()).filter(|&cell| board.is_misplaced(cell));
        let cells = Vec::from_iter(cells.filter(is_new));
        let Some(&cell) = cells.get(random.below(cells.len())) else { break };
        // The cell by which the blank entered a ring keeps its tile, and is the place to start a lap.
        let is_entrance = |&cell: &usize| {
            let sides = Move::ALL.map(|step| board.beside(cell, step));
            board.has_tile(cell)
                && !board.is_misplaced(cell)
                && sides.into_iter().filter(|&side| board.is_misplaced(side)).count() > 1
        };
        let beside = cells.iter().flat_map(|&cell| Move::ALL.map(|step| board.beside(cell, step)));
        let entrances = Vec::from_iter(beside.filter(is_entrance).filter(is_new));
        let end = entrances.get(random.below(entrances.len())).copied().unwrap_or(cell);
        ends.push(end);
        path.open_nearest_to(end);
        let (route, moves) = (path.board.route_to(end), path.after.len() + path.before.len());
        let cells =
            path.board.classes.len() / 32 + path.board.misplaced * ends.len() + route.len().pow(2);
        search.spent += price::MATCHED_PAIR * (3 * moves + cells) as u64;
        for step in route {
            path.append(step);
            path.prepend(step.opposite());
        }
        let before = path.board.distance;
        search.segment(path, 0)?;
        failures = if path.board.distance < before { 0 } else { failures + 1 };
    }
    Ok(())
}
