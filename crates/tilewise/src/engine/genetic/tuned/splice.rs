//! Shortens whole solutions where a path meets itself or another. Boards are compared by their hashes.
//!
//! This module is part of an island-model genetic algorithm. Cutting loops never lengthens a
//! solution, and a splice of two is no longer than the first of them.

use std::collections::HashMap;

use super::individual::Individual;
use super::landscape::Landscape;
use crate::Move;
use crate::model::loops::erase_loops;

/// The hash of the board before each move, and after the last.
fn boards(start: &Individual, moves: &[Move], landscape: &Landscape) -> Vec<u64> {
    let mut walker = start.clone();
    let after = |&step| {
        walker.slide(step, landscape);
        walker.hash
    };
    std::iter::once(start.hash).chain(moves.iter().map(after)).collect()
}

/// `moves` without the stretches that come back to the board where they began.
pub(super) fn without_loops(
    start: &Individual,
    moves: &[Move],
    landscape: &Landscape,
) -> Vec<Move> {
    let (hashes, mut kept) = (boards(start, moves, landscape).into_iter().skip(1), Vec::new());
    erase_loops(start.hash, moves.iter().copied().zip(hashes), |step| kept.push(step));
    kept
}

/// Cuts two solutions at boards that they have in common, and takes the shorter of their two paths
/// from each such board to the next.
pub(super) fn splice(
    start: &Individual,
    mother: &[Move],
    father: &[Move],
    landscape: &Landscape,
) -> Vec<Move> {
    let in_father: HashMap<u64, usize> =
        boards(start, father, landscape).into_iter().zip(0..).collect();
    let (mut child, mut met) = (Vec::new(), (0, 0));
    for (hers, board) in boards(start, mother, landscape).iter().enumerate() {
        if let Some(&his) = in_father.get(board).filter(|&&his| his >= met.1) {
            let ways = [&mother[met.0..hers], &father[met.1..his]];
            child.extend(ways[usize::from(ways[1].len() < ways[0].len())]);
            met = (hers, his);
        }
    }
    child
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::genetic::tuned::individual::tests::{landscape, moves, walked};

    /// Three times round a square changes nothing, so twice one way is once the other way.
    const TWICE: &str = "uldruldr";
    const ONCE: &str = "lurd";

    #[test]
    fn loops_are_cut() {
        let landscape = landscape(4, 4);
        let looping = moves(&format!("ul{TWICE}uldrlrud{ONCE}"));
        let cut = without_loops(&walked("", &landscape), &looping, &landscape);
        assert_eq!(cut, moves(&format!("ul{ONCE}")));
    }

    #[test]
    fn a_spliced_child_is_shorter_than_both_parents() {
        let landscape = landscape(4, 4);
        let path = |first, second| moves(&format!("{first}llu{second}"));
        let child =
            splice(&walked("", &landscape), &path(ONCE, TWICE), &path(TWICE, ONCE), &landscape);
        assert_eq!(child, path(ONCE, ONCE));
    }
}
