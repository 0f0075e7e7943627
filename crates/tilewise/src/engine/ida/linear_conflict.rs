//! The search of one subtree where there are no tables: depth first, with linear conflicts.

use super::slice::Slice;
use crate::Move;
use crate::heuristic::{Incremental, LinearConflict, TileMove};
use crate::model::board::Puzzle;

pub(super) fn estimate(puzzle: &Puzzle) -> usize {
    LinearConflict::new(puzzle).start(puzzle) as usize
}

/// Only so many levels of a paused search are handed back; deeper work is done again.
const OPEN_LEVELS: usize = 64;

/// Looks for a solution of `bound` moves that begins with `root`, until `pause`, which is given the
/// nodes so far, says to stop.
pub(super) fn search(
    puzzle: &Puzzle,
    root: &[Move],
    bound: usize,
    pause: &dyn Fn(u64) -> bool,
) -> Slice {
    let (mut slice, mut board, mut path) = (Slice::default(), puzzle.clone(), root.to_vec());
    let mut heuristic = LinearConflict::new(puzzle);
    if !root.iter().all(|&step| board.slide(step)) {
        return slice;
    }
    // For each board from the root on: its estimate, and the moves tried from it.
    let mut frames = vec![(heuristic.start(&board), 0)];
    while let Some((estimate, tried)) = frames.last_mut() {
        if *estimate == 0 && path.len() <= bound {
            slice.solution = Some(path);
            return slice;
        }
        if *tried == 4 || path.len() + *estimate as usize > bound {
            frames.pop();
            path.pop().map(|step| board.slide(step.opposite()));
            continue;
        }
        let (step, to) = (Move::ALL[*tried], board.blank);
        slice.expanded += u64::from(*tried == 0);
        *tried += 1;
        if path.last() == Some(&step.opposite()) || !board.slide(step) {
            continue;
        }
        let slide = TileMove { step, home: board.homes[to] as usize, from: board.blank, to };
        let estimate = heuristic.update(estimate, slide, |cell| board.homes[cell] as usize);
        frames.push((estimate, 0));
        path.push(step);
        slice.generated += 1;
        if slice.generated.is_multiple_of(256) && pause(slice.generated) {
            break;
        }
    }
    if let Some(levels) = frames.len().checked_sub(1).map(|levels| levels.min(OPEN_LEVELS)) {
        slice.open.push(path[..root.len() + levels].to_vec());
        for (depth, &(_, tried)) in (root.len()..).zip(&frames[..levels]) {
            let untried = Move::ALL[tried..]
                .iter()
                .filter(|step| path[..depth].last() != Some(&step.opposite()));
            slice.open.extend(untried.map(|&step| [&path[..depth], &[step]].concat()));
        }
    }
    slice
}
