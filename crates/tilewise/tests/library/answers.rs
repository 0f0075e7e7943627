//! Analyses, shortened moves and hints on ordinary boards, and estimates in batches.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tilewise::{Analysis, Board, Coach, Goal, Heuristic, Method, Move, Moves, Options, Questions};
use tilewise::{Scrambler, Size, Slides, Solver};

fn scrambler(size: &str, seed: u64) -> Scrambler {
    Scrambler::new(size.parse().unwrap(), &Goal::Standard, Some(seed)).unwrap()
}

fn analyse(solver: &Solver, board: &Board) -> Analysis {
    solver.analyse(&board.clone().into(), &Questions::default(), &Options::default(), &()).unwrap()
}

fn count(analysis: &Analysis) -> u64 {
    analysis.count().unwrap().to_u64().unwrap()
}

fn after(board: &Board, step: Move) -> Board {
    board.replay(&[step].into_iter().collect()).unwrap()
}

#[test]
fn every_3x3_board_agrees_with_breadth_first_search() {
    let (solver, goal) = (Solver::new(), Goal::Standard.board(Size::new(3, 3).unwrap()).unwrap());
    let (mut known, mut queue) = (HashMap::from([(goal.clone(), (0, 1))]), VecDeque::from([goal]));
    let mut total = 0;
    while let Some(board) = queue.pop_front() {
        let ((distance, ways), mut best) = (known[&board], Vec::new());
        for step in board.legal_moves() {
            let next = after(&board, step);
            queue.extend((!known.contains_key(&next)).then(|| next.clone()));
            match known.entry(next).or_insert((distance + 1, 0)) {
                (farther, count) if *farther > distance => *count += ways,
                _ => best.push(step),
            }
        }
        let analysis = analyse(&solver, &board);
        let found = (analysis.distance(), count(&analysis), analysis.best_moves());
        assert_eq!(found, (Some(distance), ways, Some(best)), "{board}");
        total += ways;
    }
    assert_eq!(total - 1, 500_880);
}

#[test]
fn published_counts_are_met() {
    let solver = Solver::new();
    for (board, expected) in [("087632541", 64), ("867254301", 40), ("fe169b4c0a73d852", 2)] {
        assert_eq!(count(&analyse(&solver, &board.parse().unwrap())), expected, "{board}");
    }
}

/// The count of a board at this `distance`, from proofs of its neighbours' distances.
fn count_by_solving(
    solver: &Solver,
    board: &Board,
    distance: usize,
    known: &mut HashMap<Board, u64>,
) -> u64 {
    if distance == 0 || known.contains_key(board) {
        return known.get(board).copied().unwrap_or(1);
    }
    let mut options = Options::default();
    options.optimal = true;
    let mut nearer = Vec::from_iter(board.legal_moves().map(|step| after(board, step)));
    nearer.retain(|next| solver.solve(next, &options).unwrap().lower_bound() < Some(distance));
    let count = nearer.iter().map(|next| count_by_solving(solver, next, distance - 1, known)).sum();
    *known.entry(board.clone()).or_insert(count)
}

#[test]
fn counts_of_deep_boards_agree_with_proofs_of_their_neighbours() {
    let solver = Solver::new();
    for (size, boards) in [("4x3", 30), ("2x7", 4), ("4x4", 8), ("3x6", 1)] {
        let mut scrambler = scrambler(size, 3);
        for board in (0..boards).map(|_| scrambler.board()) {
            let analysis = analyse(&solver, &board);
            let distance = analysis.distance().unwrap() as usize;
            let expected = count_by_solving(&solver, &board, distance, &mut HashMap::new());
            assert_eq!(count(&analysis), expected, "{board}");
        }
    }
}

/// Tiles in corridors of their own go their ways in any order.
#[test]
fn a_count_may_exceed_64_bits() {
    let corridors = |row: &str| [row; 3].join(&format!("/{}/", "= ".repeat(17)));
    let mut options = Options::default();
    options.goal = corridors(&format!("{}A", "0 ".repeat(16))).parse().unwrap();
    let start = corridors(&format!("A{}", " 0".repeat(16))).parse().unwrap();
    let mut questions = Questions::default();
    questions.solutions = Some(usize::MAX);
    let analysis = Solver::new().analyse(&start, &questions, &options, &()).unwrap();
    let choose = |all: u128| (1..=16).fold(1, |ways, taken| ways * (all + 1 - taken) / taken);
    assert_eq!(analysis.count().unwrap().to_string(), (choose(48) * choose(32)).to_string());
    assert_eq!(analysis.count().unwrap().to_u64(), None);
    assert_eq!((analysis.solutions(), analysis.report().code()), (None, Some("memory-limit")));
}

fn shorten(solver: &Solver, board: &Board, moves: &Moves, options: &Options) -> usize {
    let slides = Slides::of_one_blank(board.size(), board.blank(), moves.clone());
    let report = solver.shorten(&board.clone().into(), &slides, options, &()).unwrap();
    let shorter = report.solution().unwrap().moves();
    assert_eq!(board.replay(shorter), board.replay(moves));
    assert!(shorter.len() <= moves.len());
    shorter.len()
}

#[test]
fn shortening_is_as_good_as_auto_and_never_worse_than_its_input() {
    let (solver, mut options, mut built) = (Solver::new(), Options::default(), Options::default());
    (options.effort, built.method) = (Some(0.02), Method::Constructive);
    let moves = |board, options: &Options| {
        solver.solve(board, options).unwrap().solution().unwrap().moves().clone()
    };
    let boards = ["6x6", "9x3", "2x12", "20x20", "30x1"].map(|size| scrambler(size, 1).board());
    for board in &boards {
        let (long, short) = (moves(board, &built), moves(board, &options));
        assert!(shorten(&solver, board, &long, &options) <= short.len());
        let mut hurried = Options::default();
        hurried.node_limit = Some(1);
        shorten(&solver, board, &short, &hurried);
    }
}

/// A fresh solution is no help here: few tiles are out of place, all over a large board.
#[test]
fn a_walk_on_a_large_board_is_shortened_stretch_by_stretch() {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[2; 32]);
    let start = Goal::Standard.board(Size::new(60, 60).unwrap()).unwrap();
    let (mut board, mut walk) = (start.clone(), Vec::new());
    while walk.len() < 3000 {
        let step = Move::ALL[random.random_range(0..4)];
        if walk.last() != Some(&step.opposite()) && board.slide(step).is_some() {
            walk.push(step);
        }
    }
    let mut options = Options::default();
    options.effort = Some(0.3);
    let length = shorten(&Solver::new(), &start, &walk.into_iter().collect(), &options);
    assert!(length < 2950, "{length}");
}

#[test]
fn moves_that_cannot_be_made_are_refused() {
    let (solver, options) = (Solver::new(), Options::default());
    let (board, mut questions) = ("1 2/0 3".parse::<Board>().unwrap(), Questions::default());
    for (size, blank, moves) in
        [("2x2", 2, "rr"), ("2x2", 0, "r"), ("3x3", 8, "u"), ("2x2", 2, "uuu")]
    {
        let (start, moves) = (board.clone().into(), moves.parse().unwrap());
        let slides = Slides::of_one_blank(size.parse().unwrap(), blank, moves);
        assert!(solver.shorten(&start, &slides, &options, &()).is_err());
        questions.moves = Some(slides);
        assert!(solver.analyse(&start, &questions, &options, &()).is_err());
    }
    let mut coach = Coach::new(solver, board, &options).unwrap();
    assert!(coach.play(Move::Left).is_err());
    assert_eq!((coach.moves_left(), coach.undo()), (1, None));
}

/// Plays to the end, with a random move in place of one hint in ten, and now and then an undo.
fn play(mut coach: Coach, mut board: Board, random: &mut TestRng) {
    let (most, mut seen) = (3 * coach.moves_left() + 100, HashSet::new());
    for _ in 0..most {
        let Some(hint) = coach.hint() else {
            assert!(board.is_solved(&Goal::Standard) && coach.moves_left() == 0);
            return;
        };
        assert!(seen.insert(board.clone()), "the hints lead in a circle");
        let (left, others) =
            (coach.moves_left(), Vec::from_iter(board.legal_moves().filter(|&it| it != hint)));
        let errs = random.random_bool(0.1);
        let step = if errs { others[random.random_range(0..others.len())] } else { hint };
        coach.play(step).unwrap();
        assert!(if errs { coach.moves_left() <= left + 1 } else { coach.moves_left() == left - 1 });
        if errs || random.random_bool(0.05) {
            seen.clear();
        }
        if seen.is_empty() && random.random_bool(0.1) {
            assert!(coach.undo().is_some());
            assert_eq!((coach.hint(), coach.moves_left()), (Some(hint), left));
        } else {
            board.slide(step);
        }
        assert_eq!(coach.board().as_board(), Some(&board));
    }
    panic!("the game goes on after {most} moves");
}

#[test]
fn every_coached_game_ends_and_each_followed_hint_gains_a_move() {
    let (solver, mut options) = (Arc::new(Solver::new()), Options::default());
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[1; 32]);
    options.effort = Some(0.005);
    // The plans of the last are too long to be made afresh at each repair.
    let sizes = (0..200).map(|game| format!("{}x{}", 3 + game % 6, 3 + game / 6 % 6));
    for (seed, size) in (0..).zip(sizes.chain(["13x13".into()])) {
        let board = scrambler(&size, seed).board();
        play(Coach::new(solver.clone(), board.clone(), &options).unwrap(), board, &mut random);
    }
}

#[test]
fn a_search_in_batches_is_shortest_and_keeps_to_its_batch() {
    let (solver, mut scrambler) = (Solver::new(), scrambler("3x3", 2));
    for batch in [1, 2, 7, 64, 5000].repeat(4) {
        let (board, largest) = (scrambler.board(), Arc::new(AtomicUsize::new(0)));
        let distance = solver.solve(&board, &Options::default()).unwrap().lower_bound().unwrap();
        let (table, seen) = (Solver::new(), largest.clone());
        // It never overestimates, and is far from consistent.
        let estimate = move |boards: &[Board], estimates: &mut [f64]| {
            seen.fetch_max(boards.len(), Relaxed);
            for (board, estimate) in boards.iter().zip(estimates) {
                let distance =
                    table.solve(board, &Options::default()).unwrap().lower_bound().unwrap();
                assert!(distance > 0);
                *estimate = distance as f64 * (1.0 - f64::from(board.tiles()[4]) / 17.0);
            }
        };
        let mut options = Options::default();
        (options.method, options.heuristic) =
            (Method::Astar, Some(Heuristic::batched(estimate, batch, true)));
        let solve =
            |options: &Options| solver.solve(&board, options).unwrap().solution().unwrap().clone();
        assert_eq!((solve(&options).length(), solve(&options).is_optimal()), (distance, true));
        assert!((batch.min(20) / 2..=batch).contains(&largest.load(Relaxed)));
        options.weight = Some(1.5);
        assert!(
            2 * solve(&options).length() <= 3 * distance
                && solve(&options).lower_bound() <= distance
        );
        (options.method, options.weight) = (Method::Greedy, None);
        assert!(solve(&options).lower_bound() <= distance);
        options.method = Method::Ida;
        assert!(options.check().is_err());
    }
}

#[test]
fn a_search_in_batches_keeps_fractions() {
    let (table, mut options) = (Solver::new(), Options::default());
    let below_one = move |boards: &[Board], estimates: &mut [f64]| {
        let distance =
            |board| table.solve(board, &Options::default()).unwrap().lower_bound().unwrap();
        boards.iter().zip(estimates).for_each(|(board, it)| *it = distance(board) as f64 / 100.0);
    };
    (options.method, options.heuristic) =
        (Method::Greedy, Some(Heuristic::batched(below_one, 1, false)));
    let report = Solver::new().solve(&"867254301".parse().unwrap(), &options).unwrap();
    assert_eq!((report.solution().unwrap().length(), report.expanded), (31, 31));
}
