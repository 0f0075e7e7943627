//! An admissible estimate for large boards that are mostly in order: the Manhattan distance, plus the
//! moves that the blank needs in order to reach the misplaced tiles.

use std::collections::VecDeque;

use crate::Move;
use crate::model::board::Puzzle;

/// No solution is shorter than this. The blank has to come to each misplaced tile. Each tile that it
/// displaces from its home on the way moves at least twice, and the Manhattan distance counts neither move.
pub(crate) fn lower_bound(puzzle: &Puzzle) -> usize {
    // This is a 0-1 breadth-first search, in which only a cell whose tile is at home costs anything.
    let (mut is_seen, mut queue) =
        (vec![false; puzzle.homes.len()], VecDeque::from([(puzzle.blank, 0)]));
    let mut farthest = 0;
    is_seen[puzzle.blank] = true;
    while let Some((cell, crossed)) = queue.pop_front() {
        for next in Move::ALL.into_iter().filter_map(|step| puzzle.size.neighbour(cell, step)) {
            if std::mem::replace(&mut is_seen[next], true) {
                continue;
            } else if puzzle.homes[next] as usize == next {
                queue.push_back((next, crossed + 1));
            } else {
                queue.push_front((next, crossed));
                farthest = crossed;
            }
        }
    }
    puzzle.manhattan() + 2 * farthest
}
