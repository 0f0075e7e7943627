//! Every answer is replayed, and short ones are compared with an exhaustive search.

use std::collections::{HashMap, VecDeque};
use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use super::*;
use crate::engine::beam::sweep;
use crate::engine::constructive::{self, region};
use crate::heuristic::blank_detour;
use crate::model::board::Random;
use crate::runtime::arch::InstructionSet;
use crate::runtime::work::budget;
use crate::{Board, Event, Goal, Move, Moves, Observer, Scrambler, Size};

const MEMORY: u64 = 1 << 30;

/// A solvable board of this shape, with a goal that is random too.
fn random_puzzle(width: usize, height: usize, seed: u64) -> Puzzle {
    let size = Size::new(width, height).unwrap();
    let mut tiles: Vec<u32> = (0..size.cells() as u32).collect();
    Random::new(seed).shuffle(&mut tiles);
    let goal = Board::new(size, tiles).unwrap();
    let board = Scrambler::new(size, &Goal::Board(goal.clone()), Some(!seed)).unwrap().board();
    Puzzle::new(&board, &goal)
}

/// The moves that were found, once they are seen to solve `puzzle`.
#[track_caller]
fn replayed(puzzle: &Puzzle, found: Found) -> Moves {
    let moves = found.moves.unwrap_or_else(|| panic!("{:?} on {puzzle:?}", found.limit));
    let mut end = puzzle.clone();
    assert!(moves.iter().all(|step| end.slide(step)) && end.is_solved(), "{puzzle:?}");
    moves
}

fn shapes(most: usize) -> impl Iterator<Item = (usize, usize)> {
    (1..=most).flat_map(move |width| (1..=most).map(move |height| (width, height)))
}

#[test]
fn constructive_solves_every_shape_and_goal() {
    for (width, height) in shapes(12).chain([(2, 60), (60, 3), (40, 41)]) {
        for seed in 0..30 {
            let puzzle = random_puzzle(width, height, seed);
            replayed(&puzzle, constructive(&puzzle, &Run::new(&(), MEMORY, 1)));
        }
    }
}

#[test]
fn beam_solves_every_shape_and_goal_at_any_width() {
    for (width, height) in shapes(12).chain([(2, 140), (60, 3), (17, 18), (40, 23)]) {
        for beam_width in [1, 3, 40] {
            let puzzle = random_puzzle(width, height, (beam_width * width + height) as u64);
            replayed(&puzzle, beam(&puzzle, Some(beam_width), &Run::new(&(), MEMORY, 1)));
        }
    }
}

/// A board that is a random walk of `steps` from a random goal.
fn walked(width: usize, height: usize, steps: usize, seed: u64) -> Puzzle {
    let mut puzzle = random_puzzle(width, height, seed);
    puzzle.homes.sort_unstable();
    let mut random = Random::new(seed);
    (0..steps).for_each(|_| _ = puzzle.slide(Move::from_bits(random.below(4))));
    puzzle
}

/// The shortest length, by breadth-first search.
fn distance(puzzle: &Puzzle) -> usize {
    let mut depths = HashMap::from([(puzzle.clone(), 0)]);
    let mut queue = VecDeque::from([puzzle.clone()]);
    loop {
        let board = queue.pop_front().unwrap();
        let depth = depths[&board];
        if board.is_solved() {
            return depth;
        }
        for step in Move::ALL {
            let mut next = board.clone();
            if next.slide(step) && !depths.contains_key(&next) {
                depths.insert(next.clone(), depth + 1);
                queue.push_back(next);
            }
        }
    }
}

#[test]
fn a_beam_that_keeps_everything_finds_the_shortest() {
    for (seed, (width, height)) in (0..).zip([(2, 2), (3, 2), (2, 3), (4, 2), (2, 4), (1, 5)]) {
        let puzzle = random_puzzle(width, height, seed);
        let found = beam(&puzzle, Some(30_000), &Run::new(&(), MEMORY, 1));
        assert_eq!(replayed(&puzzle, found).len(), distance(&puzzle));
    }
}

#[test]
fn an_easy_large_board_gets_a_proof() {
    for (seed, (width, height)) in (0..).zip([(5, 4), (5, 5), (9, 7), (2, 20), (30, 30)]) {
        for steps in [0, 1, 16] {
            let puzzle = walked(width, height, steps, seed);
            let found = anytime(&puzzle, &Tables::default(), &Run::new(&(), MEMORY, 1));
            let shortest = distance(&puzzle);
            assert_eq!((found.lower_bound, found.limit), (shortest as u64, None));
            assert_eq!(replayed(&puzzle, found).len(), shortest);
        }
    }
}

fn work(seconds: f64) -> Work {
    Work::in_time(Duration::from_secs_f64(seconds))
}

#[test]
fn every_shape_is_solved_from_both_ends() {
    for (width, height) in shapes(12) {
        let puzzle = random_puzzle(width, height, 1);
        replayed(
            &puzzle,
            short_solution(&puzzle, work(0.002), &Tables::default(), &Run::new(&(), MEMORY, 1)),
        );
    }
}

#[test]
fn threads_do_not_change_the_moves() {
    let puzzle = random_puzzle(5, 5, 2);
    let on =
        |threads| replayed(&puzzle, beam(&puzzle, Some(3000), &Run::new(&(), MEMORY, threads)));
    assert_eq!(on(1), on(3));
}

#[test]
fn sums_that_vectors_bring_up_to_date_give_the_moves_of_plain_ones() {
    for (width, height, beam_width) in
        [(9, 9, 500), (11, 11, 60), (16, 8, 60), (16, 16, 100), (20, 9, 48)]
    {
        let puzzle = random_puzzle(width, height, 4);
        let with = |vectors, threads| {
            let mut run = Run::new(&(), MEMORY, threads);
            run.vectors = vectors;
            replayed(&puzzle, beam(&puzzle, Some(beam_width), &run))
        };
        let plain = with(None, 1);
        // The portable sets are slow.
        for set in InstructionSet::all().filter(|_| width == 11).chain(InstructionSet::detect()) {
            assert_eq!(with(Some(set), 2), plain, "{width}x{height}, {set:?}");
        }
    }
}

#[test]
fn answers_are_near_the_manhattan_distance() {
    // Whether 17x17 should be swept depends on the work.
    let cases = [(7, 0.1, 1.5), (10, 0.2, 1.8), (17, 0.04, 2.6), (17, 0.8, 1.9), (50, 0.1, 2.5)];
    for (side, seconds, most) in cases {
        let puzzle = random_puzzle(side, side, 3);
        let found =
            short_solution(&puzzle, work(seconds), &Tables::default(), &Run::new(&(), MEMORY, 1));
        let ratio = replayed(&puzzle, found).len() as f64 / puzzle.manhattan() as f64;
        assert!(ratio < most, "{side}: {ratio}");
    }
}

#[test]
fn sweeps_leave_the_last_few_cells_to_the_beams() {
    for (width, height) in [(20, 20), (30, 30), (60, 20)] {
        let (puzzle, run) = (random_puzzle(width, height, 9), Run::new(&(), MEMORY, 1));
        let partial = sweep::sweep(&puzzle, &[], region::Region::unsolved(&puzzle), &run).unwrap();
        let from_home = partial.puzzle.manhattan() / puzzle.size.cells();
        assert!((2..4).contains(&from_home), "{width}x{height}: {from_home}");
    }
}

/// Mixes a board with so many `walls` by a long walk, makes an attempt and replays it. It returns the
/// Manhattan distance before, the number of moves, and the distance that is left.
fn attempt_among_walls(size: Size, walls: usize, width: usize, seed: u64) -> [usize; 3] {
    let (mut random, mut cells) = (Random::new(seed), Vec::from_iter(0..size.cells()));
    random.shuffle(&mut cells);
    let mut puzzle = Puzzle { size, homes: (0..cells.len() as u32).collect(), blank: cells[walls] };
    let walls = &mut cells[..walls];
    walls.sort_unstable();
    let slide = |puzzle: &mut Puzzle, step| {
        let next = size.neighbour(puzzle.blank, step);
        next.is_some_and(|cell| walls.binary_search(&cell).is_err()) && puzzle.slide(step)
    };
    for _ in 0..2 * size.cells() * size.cells() {
        slide(&mut puzzle, Move::from_bits(random.below(4)));
    }
    let (before, run) = (puzzle.manhattan(), Run::new(&(), MEMORY, 1));
    let moves = attempt(&puzzle, walls, BeamWidth::Fixed(width), None, &run).unwrap();
    assert!(moves.iter().all(|step| slide(&mut puzzle, step)), "{size}, {walls:?}");
    [before, moves.len(), puzzle.manhattan()]
}

#[test]
fn an_attempt_never_enters_a_wall() {
    for (width, height) in shapes(7).chain([(2, 60), (52, 3), (18, 19)]) {
        let size = Size::new(width, height).unwrap();
        for share in [30, 8, 3].into_iter().filter(|_| !size.is_line()) {
            let walls = size.cells().div_ceil(share);
            attempt_among_walls(size, walls, 1 + (width + share) % 9, (width * height) as u64);
        }
    }
}

#[test]
fn one_wall_leaves_an_attempt_short_and_nearly_complete() {
    for (side, width) in [(9, 100), (12, 60), (30, 8)] {
        let size = Size::new(side, side).unwrap();
        let [before, length, left] = attempt_among_walls(size, 1, width, 1);
        assert!(length < 2 * before + before / 4 && left < 3 * side, "{side}: {length}, {left}");
    }
}

#[test]
fn segments_shorten_a_long_path() {
    let (puzzle, run) = (random_puzzle(8, 6, 4), Run::new(&(), MEMORY, 1));
    let long = replayed(&puzzle, constructive(&puzzle, &run));
    let mut moves = long.clone();
    shorten(&puzzle, &mut moves, budget::BEAMS / 10, &run).unwrap();
    assert!(moves.len() < long.len() * 3 / 4, "{} of {}", moves.len(), long.len());
    replayed(&puzzle, Ok(moves).into());

    let (mut moves, run) = (long.clone(), &run.with_nodes(200_000));
    assert_eq!(shorten(&puzzle, &mut moves, budget::BEAMS, run), Err(Limit::Nodes));
    assert!(moves.len() < long.len());
    replayed(&puzzle, Ok(moves).into());
}

#[test]
fn an_answer_too_large_for_the_memory_is_refused_with_its_size() {
    let puzzle = random_puzzle(60, 60, 5);
    let length = replayed(&puzzle, constructive(&puzzle, &Run::new(&(), MEMORY, 1))).len();
    let expected = constructive::expected_length(&puzzle);
    assert!(expected.abs_diff(length) < length / 10, "{expected} for {length}");
    let found = constructive(&puzzle, &Run::new(&(), length as u64 / 8, 1));
    assert_eq!((found.moves, found.limit), (None, Some(Limit::Memory)));
    assert!(found.detail.unwrap().to_string().contains(&format!("about {expected} moves")));
}

#[test]
fn a_beam_narrows_to_fit_the_memory() {
    // The second board has sides to be peeled.
    for (width, height) in [(6, 6), (18, 2)] {
        let (puzzle, run) = (random_puzzle(width, height, 6), Run::new(&(), 1 << 20, 1));
        replayed(&puzzle, beam(&puzzle, Some(usize::MAX), &run));
        assert!(least_bytes_held(run) < 1 << 20);
    }
}

#[test]
fn a_beam_leaves_the_tables_their_memory() {
    let (puzzle, tables) = (random_puzzle(6, 6, 6), Tables::default());
    let family = tables.family(puzzle.size, puzzle.blank_home()).unwrap();
    tables.best(&family, (0, 0), &Run::new(&(), MEMORY, 1)).unwrap();
    let spare = tables.bytes_held() / 4;
    let run = Run::new(&(), tables.bytes_held() + spare, 1);
    replayed(&puzzle, short_solution(&puzzle, work(1.0), &tables, &run));
    assert!((1..spare).contains(&least_bytes_held(run)));
}

/// A beam holds two layers, and each board takes at least two cache lines.
fn least_bytes_held(run: Run) -> u64 {
    run.counts.most_held.load(Relaxed) * 2 * 128
}

/// Cancels the run once it has been told of two solutions.
#[derive(Default)]
struct Impatient(Mutex<Vec<usize>>);

impl Observer for Impatient {
    fn event(&self, event: &Event<'_>) {
        if let Event::Improved { length, .. } = event {
            self.0.lock().unwrap().push(*length);
        }
    }

    fn cancelled(&self) -> bool {
        self.0.lock().unwrap().len() >= 2
    }
}

#[test]
fn a_cancelled_run_gives_its_best_so_far() {
    let (puzzle, observer) = (random_puzzle(7, 7, 7), Impatient::default());
    let found = anytime(&puzzle, &Tables::default(), &Run::new(&observer, MEMORY, 1));
    assert_eq!(found.limit, Some(Limit::Cancelled));
    let lengths = observer.0.into_inner().unwrap();
    assert!(lengths.is_sorted_by(|earlier, later| earlier > later));
    assert_eq!(Some(&replayed(&puzzle, found).len()), lengths.last());
}

#[test]
fn under_a_time_limit_the_first_beam_is_very_narrow() {
    let (puzzle, observer) = (random_puzzle(5, 5, 7), Impatient::default());
    let mut run = Run::new(&observer, MEMORY, 1);
    run.time_limit = Some(Duration::from_secs(3600));
    let found = anytime(&puzzle, &Tables::default(), &run);
    assert!(replayed(&puzzle, found).len() < 2 * puzzle.manhattan());
    assert!(run.counts.expanded.load(Relaxed) < 8000);
}

#[test]
fn a_great_effort_begins_as_a_small_one() {
    // The first has tries at a proof, and the second has no quick beam to fall back on.
    for puzzle in [random_puzzle(7, 7, 7), random_puzzle(40, 40, 7)] {
        let length = |effort| {
            let mut run = Run::new(&(), MEMORY, 1);
            (run.effort, run.node_limit) = (Some(effort), 5_000_000);
            replayed(&puzzle, anytime(&puzzle, &Tables::default(), &run)).len()
        };
        assert!(length(1024.0) <= length(0.25));
    }
}

#[test]
fn a_deadline_that_has_passed_leaves_a_small_board_its_first_answer() {
    let (puzzle, mut run) = (random_puzzle(9, 9, 8), Run::new(&(), MEMORY, 1));
    run.time_limit = Some(Duration::ZERO);
    let found = anytime(&puzzle, &Tables::default(), &run);
    assert_eq!(found.limit, Some(Limit::Time));
    replayed(&puzzle, found);
}

fn length_at(effort: f64, puzzle: &Puzzle) -> usize {
    let mut run = Run::new(&(), MEMORY, 1);
    run.effort = Some(effort);
    replayed(puzzle, anytime(puzzle, &Tables::default(), &run)).len()
}

#[test]
fn a_greater_effort_is_never_longer() {
    let random =
        [(7, 7), (12, 9), (18, 18), (30, 3)].map(|(width, height)| random_puzzle(width, height, 4));
    for puzzle in random.into_iter().chain([walked(15, 15, 900, 4)]) {
        let lengths =
            [1e-6, 0.001, 0.003, 0.01, 0.02, 0.03, 0.13, 0.2].map(|it| length_at(it, &puzzle));
        assert!(lengths.is_sorted_by(|a, b| a >= b) && lengths[7] < lengths[0], "{lengths:?}");
    }
}

#[test]
fn a_long_walk_is_repaired_even_where_the_effort_is_too_small_for_it() {
    let puzzle = walked(50, 50, 6000, 1);
    assert!(2 * puzzle.manhattan() > region::Region::unsolved(&puzzle).cells());
    assert!(length_at(0.001, &puzzle) < 4 * puzzle.manhattan());
}

#[test]
fn the_lower_bound_counts_the_way_to_the_disorder_and_no_more() {
    let (size, mut raised) = (Size::new(5, 2).unwrap(), 0);
    for seed in 0..300 {
        let puzzle = walked(size.width(), size.height(), 10 + seed as usize % 50, seed);
        assert!(blank_detour::lower_bound(&puzzle) <= distance(&puzzle), "{puzzle:?}");
        raised += usize::from(blank_detour::lower_bound(&puzzle) > puzzle.manhattan());
    }
    assert!(raised > 5, "{raised}");

    let mut far = walked(30, 30, 0, 1);
    (far.blank, far.homes[0], far.homes[1], far.homes[30]) = (899, 1, 30, 0);
    assert_eq!(blank_detour::lower_bound(&far), 4 + 2 * 56);
}

#[test]
fn the_turned_board_gets_its_walking_distance_and_nearly_its_known_length() {
    let puzzle =
        Puzzle { size: Size::new(5, 5).unwrap(), homes: (0..25).rev().collect(), blank: 0 };
    let tables = Tables::default();
    let found = anytime(&puzzle, &tables, &Run::new(&(), MEMORY, 1));
    assert!((140..=156).contains(&found.lower_bound), "{}", found.lower_bound);
    assert!(replayed(&puzzle, found).len() <= 158);

    let run = Run::new(&(), MEMORY, 1);
    let stopped = proof::prove(&puzzle, None, &tables, &run.with_nodes(1_000_000)).unwrap();
    assert_eq!((stopped.lower_bound, stopped.limit), (140, Some(Limit::Nodes)));
}

#[test]
fn an_orderly_board_is_stirred() {
    for (side, home) in [(24, 0), (24, 1), (24, 2), (41, 2)] {
        let size = Size::new(side, side).unwrap();
        let source = |cell: usize| {
            let (x, y) = size.position(cell);
            [size.cells() - 1 - cell, x * side + y, y * side + side - 1 - x][home] as u32
        };
        let mut puzzle = Puzzle { size, homes: (0..size.cells()).map(source).collect(), blank: 5 };
        if !puzzle.is_solvable() {
            puzzle.homes.swap(0, 1);
        }
        let ratio = length_at(0.2, &puzzle) as f64 / puzzle.manhattan() as f64;
        assert!(ratio < 3.0, "{side} {home}: {ratio}");
    }
}
