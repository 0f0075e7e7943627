//! The search on move masks, forced on, against the one-bit kernel and a plain IDA*. The tests of the
//! bidirectional search run it too, for every cut.

use std::sync::atomic::Ordering::Relaxed;

use super::super::side::{PathEnd, SearchSide};
use super::super::subtree_search::SubtreeSearch;
use super::super::tests::{plain, run, scrambled};
use super::super::{Iteration, ProofExtent, shortest};
use super::*;
use crate::model::board::{Puzzle, Random};
use crate::pdb::{MaskStore, OpenCells, Tables};
use crate::runtime::Run;
use crate::runtime::work::Work;
use crate::{Move, Moves};

/// The search from one end, with the strongest tier that fits in four megabytes.
fn side(puzzle: &Puzzle, walls: u64, tables: &Tables) -> SearchSide {
    let family =
        tables.family(OpenCells { size: puzzle.size, walls }, puzzle.blank_home()).unwrap();
    let mut run = run(1);
    run.table_memory = 4 << 20;
    let (heuristic, _) = tables.best(&family, (1 << 30, u64::MAX), &run).unwrap();
    SearchSide::of_one(heuristic.clone(), PathEnd::new(puzzle, &heuristic, None))
}

/// Raises the bound until there is a solution, and checks that both kernels do the same each time.
fn solve_with_both_kernels(
    puzzle: &Puzzle,
    walls: u64,
    tables: &Tables,
    store: &MaskStore,
) -> Moves {
    let (unmasked, mut masked) = (side(puzzle, walls, tables), side(puzzle, walls, tables));
    masked.masks = masked.masks_from(store, &run(1)).unwrap();
    assert!(masked.masks.is_some(), "{}", puzzle.size);
    let iteration = |bound| {
        let search = |side, vectors| {
            SubtreeSearch::Patterns(side, SearchRole::OneEnd)
                .search(&[], bound, vectors, &|_| false)
        };
        let expected = search(&unmasked, None);
        for set in InstructionSet::all() {
            assert_eq!(search(&masked, Some(set)), expected, "{set:?}, {puzzle:?}");
        }
        expected.solution
    };
    Moves::from_iter((unmasked.estimate()..).step_by(2).find_map(iteration).unwrap())
}

#[test]
fn masks_give_the_nodes_of_the_one_bit_kernel_and_the_solution_of_a_plain_search() {
    let (tables, store, mut random) = (Tables::default(), MaskStore::default(), Random::new(1));
    for size in ["2x5", "6x2", "3x3", "3x4", "4x4", "5x3", "4x5", "5x4"] {
        for moves in [1, 24, 31] {
            let puzzle = scrambled(size.parse().unwrap(), moves, &mut random);
            assert_eq!(solve_with_both_kernels(&puzzle, 0, &tables, &store), plain(&puzzle));
        }
        assert!(store.known() > 0, "{size}");
        store.shrink(&[], 0);
    }
}

#[test]
fn masks_go_round_walls() {
    let (tables, store, mut random) = (Tables::default(), MaskStore::default(), Random::new(2));
    for (size, walls) in [("4x3", 1 << 5), ("4x4", 1 << 6 | 1 << 12)] {
        let open = OpenCells { size: size.parse().unwrap(), walls };
        let mut puzzle = scrambled(open.size, 0, &mut random);
        puzzle.blank = 0;
        for step in std::iter::repeat_with(|| Move::ALL[random.below(4)]).take(400) {
            _ = open.neighbour(puzzle.blank, step).map(|_| puzzle.slide(step));
        }
        let moves = solve_with_both_kernels(&puzzle, walls, &tables, &store);
        assert!(moves.len() > 10, "{moves}");
        assert!(
            moves.iter().all(|it| open.neighbour(puzzle.blank, it).is_some() && puzzle.slide(it))
        );
        assert!(puzzle.is_solved());
    }
    assert!(store.known() > 0);
}

#[test]
fn the_subtrees_left_by_a_pause_cover_the_rest() {
    let (tables, store, mut random) = (Tables::default(), MaskStore::default(), Random::new(3));
    for _ in 0..5 {
        let puzzle = scrambled("4x4".parse().unwrap(), 36, &mut random);
        let (mut side, expected) = (side(&puzzle, 0, &tables), plain(&puzzle));
        side.masks = side.masks_from(&store, &run(1)).unwrap();
        let search = SubtreeSearch::Patterns(&side, SearchRole::OneEnd);
        let (mut iteration, vectors) =
            (Iteration::new(expected.len()), InstructionSet::all().next());
        while let Some(path) = iteration.open.pop_last() {
            iteration.absorb(search.search(&path, expected.len(), vectors, &|nodes| nodes > 40));
        }
        assert_eq!(iteration.solution.map(Moves::from_iter), Some(expected));
    }
}

/// The proof is given the credit of long searches before it, without which masks would not repay.
#[test]
fn a_proof_takes_masks_only_if_they_fit_and_finds_the_same_length_and_then_frees_them() {
    let (tables, mut random) = (Tables::default(), Random::new(4));
    let limited = |memory: u64| {
        let mut run = Run::new(&(), memory, 2);
        (run.table_memory, run.vectors) = (4 << 20, InstructionSet::all().next());
        run
    };
    // A proof with a budget of nodes never has masks.
    let if_hard = |puzzle: Puzzle| {
        let (run, extent) =
            (limited(1 << 30), ProofExtent { known_length: None, nodes: Some(40_000_000) });
        let moves = shortest(&puzzle, extent, &tables, &run).moves?;
        (run.counts.generated.load(Relaxed) > 8_000_000).then_some((puzzle, moves.len()))
    };
    let mut boards = std::iter::repeat_with(|| scrambled("4x5".parse().unwrap(), 110, &mut random));
    let (puzzle, length) = boards.find_map(if_hard).unwrap();
    for (memory, has_room) in [(1 << 30, true), (24 << 20, false)] {
        let store = tables.mask_store();
        store.count_unaided(1 << 40);
        let found = shortest(&puzzle, ProofExtent::default(), &tables, &limited(memory));
        assert_eq!(found.moves.map(|moves| moves.len()), Some(length));
        assert_eq!(store.known() > 1000, has_room);
        assert!(tables.bytes_held() <= memory);
        drop(store);
        assert_eq!(tables.mask_bytes(), 0);
    }
}

#[test]
fn masks_cost_less_as_searches_go_without_them_and_nothing_once_they_are_made() {
    let (tables, store) = (Tables::default(), MaskStore::default());
    let mut side = side(&scrambled("4x5".parse().unwrap(), 9, &mut Random::new(5)), 0, &tables);
    let setup = |side: &SearchSide| store.cost(&side.views()).unwrap().unpaid;
    let first = setup(&side);
    store.count_unaided(100_000);
    assert!(Work::NONE < setup(&side) && setup(&side) < first);
    side.masks = side.masks_from(&store, &run(1)).unwrap();
    assert_eq!(setup(&side), Work::NONE);
    store.shrink(&[], 0);
    assert_eq!(setup(&side), first);
}
