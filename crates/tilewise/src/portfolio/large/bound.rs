//! A lower bound that counts the blank's way to the disorder.

use std::collections::VecDeque;

use crate::Move;
use crate::model::board::Puzzle;

/// No solution is shorter. The blank has to come to each misplaced tile, and a tile that is at home
/// on its way moves at least twice, of which the Manhattan distance knows nothing.
pub(super) fn lower_bound(puzzle: &Puzzle) -> usize {
    // A breadth-first search in which only the cells of such tiles count.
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
