//! The engine against a plain IDA*, and against itself when cut into pieces.

use std::sync::atomic::Ordering::Relaxed;

use super::root::SearchRole;
use super::side::{PathEnd, SearchSide};
use super::slice::MovePath;
use super::subtree_search::SubtreeSearch;
use super::*;
use crate::Size;
use crate::model::board::Random;
use crate::runtime::arch::InstructionSet;

/// A random goal's blank cell, and a walk away from that goal.
pub(super) fn scrambled(size: Size, moves: usize, random: &mut Random) -> Puzzle {
    let homes = (0..size.cells() as u32).collect();
    let mut puzzle = Puzzle { size, homes, blank: random.below(size.cells()) };
    let (mut made, mut last) = (0, None);
    while made < moves {
        let step = Move::ALL[random.below(4)];
        if last != Some(step.opposite()) && puzzle.slide(step) {
            (made, last) = (made + 1, Some(step));
        }
    }
    puzzle
}

/// The alphabetically first shortest solution, by the book.
pub(super) fn plain(puzzle: &Puzzle) -> Moves {
    fn descend(puzzle: &mut Puzzle, left: usize, path: &mut MovePath) -> bool {
        if puzzle.manhattan() > left || left == 0 {
            return puzzle.is_solved();
        }
        Move::ALL.into_iter().any(|step| {
            if path.last() == Some(&step.opposite()) || !puzzle.slide(step) {
                return false;
            }
            path.push(step);
            descend(puzzle, left - 1, path)
                || path.pop().is_some_and(|_| !puzzle.slide(step.opposite()))
        })
    }
    let mut path = MovePath::new();
    (0..).find(|&bound| descend(&mut puzzle.clone(), bound, &mut path));
    path.into_iter().collect()
}

pub(super) fn run(threads: usize) -> Run<'static> {
    let mut run = Run::new(&(), 1 << 30, threads);
    // Where the processor has no vectors, plain arrays stand in for them.
    (run.table_memory, run.vectors) = (1 << 20, InstructionSet::all().next());
    run
}

#[test]
fn every_shape_agrees_with_a_plain_search() {
    let (tables, mut random) = (Tables::default(), Random::new(1));
    let sizes = (2..=18)
        .flat_map(|width| (2..=42 / width).map(move |height| Size::new(width, height).unwrap()));
    for size in sizes {
        for moves in [0, 1, 23, 26] {
            let puzzle = scrambled(size, moves, &mut random);
            let found =
                shortest(&puzzle, ProofExtent::default(), &tables, &Run::new(&(), 1 << 30, 1));
            assert_eq!(found, Found::shortest(plain(&puzzle)), "{puzzle:?}");
        }
    }
}

#[test]
fn long_solutions_do_not_depend_on_tables_or_threads() {
    let (tables, mut random) = (Tables::default(), Random::new(2));
    for size in ["4x4", "3x4", "5x3", "2x6", "7x2"] {
        for _ in 0..4 {
            let puzzle = scrambled(size.parse().unwrap(), 70, &mut random);
            let alone = shortest(&puzzle, ProofExtent::default(), &tables, &run(1));
            assert_eq!(
                shortest(&puzzle, ProofExtent::default(), &Tables::default(), &run(5)),
                alone
            );
            // Without memory for tables, the search falls back on linear conflicts.
            if alone.lower_bound <= 40 {
                assert_eq!(
                    shortest(
                        &puzzle,
                        ProofExtent::default(),
                        &Tables::default(),
                        &Run::new(&(), 1, 3)
                    ),
                    alone
                );
            }
        }
    }
}

#[test]
fn vectors_search_the_same_nodes_as_plain_code() {
    let mut random = Random::new(3);
    for size in ["4x4", "5x5", "6x6", "3x5", "2x18", "9x4"] {
        let puzzle = scrambled(size.parse().unwrap(), 60, &mut random);
        let search = |vectors| {
            let mut run = run(1);
            run.vectors = vectors;
            let effort = ProofExtent { known_length: None, nodes: Some(300_000) };
            (
                shortest(&puzzle, effort, &Tables::default(), &run),
                run.counts.generated.load(Relaxed),
            )
        };
        let plain = search(None);
        for set in InstructionSet::all() {
            assert_eq!(search(Some(set)), plain, "{set:?}, {size}");
        }
    }
}

#[test]
fn the_subtrees_left_by_a_pause_cover_the_rest() {
    let (tables, mut random) = (Tables::default(), Random::new(4));
    for size in ["4x4", "5x5", "2x7", "7x7"] {
        for _ in 0..5 {
            let puzzle = scrambled(size.parse().unwrap(), 36, &mut random);
            let (expected, run) = (plain(&puzzle), run(1));
            let side = tables.family(puzzle.size, puzzle.blank_home()).map(|family| {
                let (heuristic, _) = tables.best(&family, (0, 0), &run).unwrap();
                SearchSide::of_one(heuristic.clone(), PathEnd::new(&puzzle, &heuristic, None))
            });
            let fallback = linear_conflict::LinearConflictSearch::new(&puzzle);
            let subtree_search =
                side.as_ref().map_or(SubtreeSearch::LinearConflicts(&fallback), |side| {
                    SubtreeSearch::Patterns(side, SearchRole::OneEnd)
                });
            let mut iteration = Iteration::new(expected.len());
            while let Some(path) = iteration.open.pop_last() {
                iteration.absorb(subtree_search.search(
                    &path,
                    expected.len(),
                    run.vectors,
                    &|nodes| nodes > 40,
                ));
            }
            assert_eq!(iteration.solution.map(Moves::from_iter), Some(expected));
        }
    }
}

#[test]
fn a_known_length_ends_the_proof_one_iteration_early() {
    let puzzle = scrambled("4x5".parse().unwrap(), 34, &mut Random::new(5));
    let (tables, expected) = (Tables::default(), plain(&puzzle));
    let prove = |known| {
        shortest(&puzzle, ProofExtent { known_length: Some(known), nodes: None }, &tables, &run(1))
    };
    assert_eq!(prove(expected.len()), Found::bounded(expected.len() as u64));
    assert_eq!(prove(expected.len() + 2), Found::shortest(expected));
}
