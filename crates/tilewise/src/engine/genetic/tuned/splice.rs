//! Crossover of whole solutions, where their paths meet.

use std::collections::HashMap;

use super::individual::Individual;
use super::landscape::Landscape;
use crate::Move;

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
pub(super) fn cut_loops(start: &Individual, moves: &[Move], landscape: &Landscape) -> Vec<Move> {
    let boards = boards(start, moves, landscape);
    let last_visit: HashMap<u64, usize> = boards.iter().copied().zip(0..).collect();
    let (mut child, mut at) = (Vec::new(), last_visit[&boards[0]]);
    while at < moves.len() {
        child.push(moves[at]);
        at = last_visit[&boards[at + 1]];
    }
    child
}

/// Between each two boards that both solutions pass, the child takes the shorter way.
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
        let cut = cut_loops(&walked("", &landscape), &looping, &landscape);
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
