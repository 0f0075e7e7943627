//! Every solution is replayed.

use super::cycle::finish;
use super::offset_board::OffsetBoard;
use super::score::{BUILT_IN, FEATURES, RepairScore};
use super::split_path::SplitPath;
use super::{Repairer, WallsAndGroups};
use crate::model::board::{Puzzle, Random};
use crate::runtime::Run;
use crate::runtime::work::{Work, budget};
use crate::{Move, Moves, Size};

fn solved(width: usize, height: usize, random: &mut Random) -> Puzzle {
    let size = Size::new(width, height).unwrap();
    Puzzle { size, homes: (0..size.cells() as u32).collect(), blank: random.below(size.cells()) }
}

/// Makes `length` moves, none of which steps straight back.
fn walk(puzzle: &mut Puzzle, length: usize, random: &mut Random) -> Moves {
    let mut moves = Moves::new();
    while moves.len() < length {
        let step = Move::from_bits(random.below(4));
        if moves.last() != Some(step.opposite()) && puzzle.slide(step) {
            moves.push(step);
        }
    }
    moves
}

/// Turns three tiles that are drawn at random.
fn turn_any_three(puzzle: &mut Puzzle, random: &mut Random) {
    let mut cells = Vec::from_iter(puzzle.tiles().map(|(cell, _)| cell));
    random.shuffle(&mut cells);
    puzzle.homes.swap(cells[0], cells[1]);
    puzzle.homes.swap(cells[0], cells[2]);
}

#[track_caller]
fn check(puzzle: &Puzzle, moves: &Moves) {
    let mut end = puzzle.clone();
    assert!(moves.iter().all(|step| end.slide(step)) && end.is_solved(), "{puzzle:?}");
}

fn repaired_length(puzzle: &Puzzle, work: Work) -> usize {
    let mut least = usize::MAX;
    let offer = |moves: Moves| {
        check(puzzle, &moves);
        least = least.min(moves.len());
        true
    };
    Repairer::new(puzzle).improve(work, &Run::new(&(), 1 << 30, 1), offer).unwrap();
    least
}

#[test]
fn cycles_of_three_alone_solve_any_board() {
    let mut random = Random::new(1);
    for (width, height) in (2..9).flat_map(|width| (2..9).map(move |height| (width, height))) {
        for turns in [1, 2, 40] {
            let mut puzzle = solved(width, height, &mut random);
            (0..turns).for_each(|_| turn_any_three(&mut puzzle, &mut random));
            let (mut path, mut spent) =
                (SplitPath::new(OffsetBoard::new(&puzzle, &WallsAndGroups::default())), Work::NONE);
            finish(&mut path, &mut spent, &Run::new(&(), 1 << 30, 1)).unwrap();
            check(&puzzle, &path.moves());
        }
    }
}

#[test]
fn any_shape_and_mix_of_disorder_is_repaired() {
    let mut random = Random::new(2);
    for _ in 0..150 {
        let mut puzzle = solved(2 + random.below(20), 2 + random.below(20), &mut random);
        walk(&mut puzzle, 1 + random.below(100), &mut random);
        (0..random.below(3)).for_each(|_| turn_any_three(&mut puzzle, &mut random));
        assert!(repaired_length(&puzzle, budget::FIRST_BEAM) >= puzzle.manhattan());
    }
}

#[test]
fn a_walk_is_taken_back_in_about_as_many_moves() {
    let mut random = Random::new(3);
    let mut length = |side| {
        let mut puzzle = solved(side, side, &mut random);
        walk(&mut puzzle, 250, &mut random);
        repaired_length(&puzzle, budget::BEAMS / 4)
    };
    let lengths = [15, 20, 30, 50, 100, 300].map(&mut length);
    assert!(lengths.iter().sum::<usize>() <= 6 * 275, "{lengths:?}");
}

#[test]
fn three_far_tiles_take_moves_in_proportion_to_the_side() {
    let mut random = Random::new(4);
    for side in [10, 30, 100, 200].repeat(3) {
        let mut puzzle = solved(side, side, &mut random);
        turn_any_three(&mut puzzle, &mut random);
        assert!(repaired_length(&puzzle, Work::NONE) <= 30 * side, "{puzzle:?}");
    }
}

/// So the changes add up to a score of the board, whatever the way there and however it is turned.
#[test]
fn the_score_depends_only_on_the_board_and_not_on_its_turn() {
    let mut random = Random::new(5);
    let scorer =
        RepairScore::new(&Vec::from_iter((0..FEATURES.count).map(|_| random.below(200) as i16)));
    let score = |scorer: &RepairScore, puzzle: &Puzzle, moves: &Moves| {
        let mut board = OffsetBoard::new(puzzle, &WallsAndGroups::default());
        moves
            .iter()
            .map(|step| (scorer.change(&mut board, step).0, board.try_out(step)).0)
            .sum::<i32>()
    };
    for scorer in [&scorer, &BUILT_IN].repeat(50) {
        let mut puzzle = solved(7, 7, &mut random);
        walk(&mut puzzle, 300, &mut random);
        let (start, moves) = (puzzle.clone(), walk(&mut puzzle, 40, &mut random));
        let mut round = moves.clone();
        let square = if puzzle.blank.is_multiple_of(7) {
            [Move::Right, Move::Left]
        } else {
            [Move::Left, Move::Right]
        };
        let upright = if puzzle.blank < 7 { Move::Down } else { Move::Up };
        round.extend([square[0], upright, square[1], upright.opposite()].repeat(3));
        assert_eq!(score(scorer, &start, &round), score(scorer, &start, &moves));

        let across = |cell: usize| cell % 7 * 7 + cell / 7;
        let homes = (0..49).map(|cell| across(start.homes[across(cell)] as usize) as u32);
        let turned = Puzzle { homes: homes.collect(), blank: across(start.blank), ..start };
        let turn = |step: Move| [Move::Right, Move::Up, Move::Down, Move::Left][step as usize];
        assert_eq!(
            score(scorer, &turned, &moves.iter().map(turn).collect()),
            score(scorer, &start, &moves)
        );
    }
}

#[test]
fn distances_round_walls_are_those_of_a_plain_search() {
    let mut random = Random::new(6);
    for _ in 0..20 {
        let puzzle = solved(2 + random.below(31), 2 + random.below(31), &mut random);
        let cells = 0..puzzle.size.cells();
        let walls = Vec::from_iter(cells.filter(|&it| it != puzzle.blank && random.below(4) == 0));
        let geometry = crate::model::problem::Geometry::new(puzzle.size, |it| !walls.contains(&it));
        let board = OffsetBoard::new(&puzzle, &WallsAndGroups { walls, groups: Vec::new() });
        let all = geometry.distances([puzzle.blank]).into_iter().enumerate();
        for (cell, steps) in all.filter(|&(_, steps)| steps != u32::MAX) {
            assert_eq!(board.steps_between(board.padded(cell), board.blank), steps as usize);
            assert_eq!(board.route_to(board.padded(cell)).len(), steps as usize);
        }
    }
}
