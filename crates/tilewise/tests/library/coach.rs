//! A coach keeps no player waiting: its work is counted here, not timed.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex};

use proptest::prelude::RngExt;
use proptest::test_runner::{RngAlgorithm, TestRng};
use tilewise::{Arrangement, Board, Coach, Event, Goal, Metric, Move, Observer, Options};
use tilewise::{Scrambler, Slides, Solver};

/// One of the 17 boards that need 80 moves.
const HARDEST: &str = "0 12 9 13/15 11 10 14/3 7 2 5/4 8 6 1";

/// Adds up the nodes of searches that follow each other, and cancels them beyond the `most`.
#[derive(Default)]
struct Meter {
    most: u64,
    total: AtomicU64,
    latest: Mutex<u64>,
}

impl Meter {
    fn up_to(most: u64) -> Self {
        Self { most, ..Self::default() }
    }
}

impl Observer for Meter {
    fn event(&self, event: &Event<'_>) {
        if let &Event::Searching { generated, .. } = event {
            // Two threads' reports may arrive out of order, so only a steep fall starts a new search.
            let mut latest = self.latest.lock().unwrap();
            let before = if generated < *latest / 2 { 0 } else { *latest };
            *latest = generated.max(before);
            self.total.fetch_add(*latest - before, Relaxed);
        }
    }

    fn cancelled(&self) -> bool {
        self.total.load(Relaxed) > self.most
    }
}

fn random_board(size: &str, seed: u64) -> Board {
    Scrambler::new(size.parse().unwrap(), &Goal::Standard, Some(seed)).unwrap().board()
}

/// So many moves, of which none takes back the one before.
fn walk(start: &Board, length: usize) -> Slides {
    let mut random = TestRng::from_seed(RngAlgorithm::ChaCha, &[7; 32]);
    let (mut board, mut steps) = (start.clone(), Vec::new());
    while steps.len() < length {
        let step = Move::ALL[random.random_range(0..4)];
        if steps.last() != Some(&step.opposite()) && board.slide(step).is_some() {
            steps.push(step);
        }
    }
    Slides::of_one_blank(start.size(), start.blank(), steps.into_iter().collect())
}

fn assert_hints_solve(mut coach: Coach, options: &Options) {
    while let Some(hint) = coach.plan().next() {
        coach.play(hint).unwrap();
    }
    assert!(coach.board().verify(options, None, "".as_bytes()).unwrap().solved);
}

#[test]
fn a_hard_small_board_gets_a_plan_and_a_repair_for_bounded_work() {
    let twins = "0 1 9 13/15 11 10 14/3 7 2 5/4 8 6 1";
    for (board, goal, metric, most) in [
        (HARDEST, "standard", Metric::Single, 12_000_000),
        (HARDEST, "standard", Metric::Multi, 12_000_000),
        (HARDEST, "standard", Metric::Heavy, 2_000_000),
        (twins, "1 2 3 4/5 6 7 8/9 10 11 1/13 14 15 0", Metric::Single, 2_000_000),
    ] {
        let mut options = Options::default();
        (options.goal, options.metric) = (goal.parse().unwrap(), Some(metric));
        let (start, meters) = (board.parse::<Arrangement>().unwrap(), [most; 2].map(Meter::up_to));
        let mut coach =
            Coach::new_observed(Solver::new().into(), start, &options, &meters[0]).unwrap();
        // Counted in pushes, this board is easy enough for a proof.
        assert_eq!(coach.is_optimal(), metric == Metric::Multi, "{board} {metric}");
        assert!(coach.moves_left() < 120, "{board} {metric}");
        let wrong = if coach.hint() == Some(Move::Down) { "r" } else { "d" };
        let wrong = Slides::of_one_blank(coach.board().size(), 0, wrong.parse().unwrap());
        coach.play_slides(&wrong, &meters[1]).unwrap();
        for meter in meters {
            let nodes = meter.total.load(Relaxed);
            assert!((1..=most).contains(&nodes), "{board} {metric}: {nodes}");
        }
        assert_hints_solve(coach, &options);
    }
}

#[test]
fn typical_small_boards_get_shortest_plans_at_any_effort() {
    let (solver, mut options) = (Arc::new(Solver::new()), Options::default());
    for seed in 0..10 {
        options.effort = (seed % 2 == 0).then_some(0.001);
        let board = random_board("4x4", seed);
        let coach = Coach::new(solver.clone(), board.clone(), &options).unwrap();
        let shortest = solver.solve(&board, &Options::default()).unwrap().lower_bound();
        assert_eq!((coach.is_optimal(), Some(coach.moves_left())), (true, shortest));
    }
}

#[test]
fn each_of_three_options_asks_for_more_work() {
    let asks: [fn(&mut Options); 3] = [
        |options| options.optimal = true,
        |options| options.effort = Some(10.0),
        |options| options.time_limit = Some(std::time::Duration::from_secs(3600)),
    ];
    for ask in asks {
        let (mut options, meter) = (Options::default(), Meter::up_to(2_000_000));
        (options.metric, options.threads) = (Some(Metric::Heavy), Some(1));
        ask(&mut options);
        Coach::new_observed(Solver::new().into(), HARDEST.parse().unwrap(), &options, &meter)
            .unwrap();
        assert!(meter.cancelled());
    }
}

#[test]
fn thousands_of_moves_get_the_work_of_one_repair() {
    let (solver, options) = (Arc::new(Solver::new()), Options::default());
    for size in ["4x4", "6x6", "20x20"] {
        let (board, meter) = (random_board(size, 1), Meter::up_to(20_000_000));
        let mut coach = Coach::new(solver.clone(), board.clone(), &options).unwrap();
        let before = (coach.hint(), coach.moves_left(), coach.is_optimal());
        coach.play_slides(&walk(&board, 7000), &meter).unwrap();
        assert!(!meter.cancelled() && coach.moves_left() < 2 * before.1, "{size}");
        assert_eq!(coach.is_optimal(), size == "4x4");
        for undone in 0..7000 {
            if undone % 1000 == 1 {
                assert_hints_solve(coach.clone(), &options);
            }
            coach.undo().unwrap();
        }
        assert_eq!((coach.hint(), coach.moves_left(), coach.is_optimal()), before);
        assert_eq!((coach.undo(), coach.board().as_board()), (None, Some(&board)));
    }
}

#[test]
fn moves_that_were_played_together_are_undone_to_shortest_plans() {
    let (solver, options) = (Arc::new(Solver::new()), Options::default());
    let board = random_board("3x3", 1);
    let mut coach = Coach::new(solver.clone(), board.clone(), &options).unwrap();
    let illegal = Slides::of_one_blank(board.size(), board.blank(), "rlrrr".parse().unwrap());
    assert!(coach.play_slides(&illegal, &()).is_err() && coach.undo().is_none());
    coach.play_slides(&walk(&board, 100), &()).unwrap();
    while coach.undo().is_some() {
        let shortest = solver.solve_observed(coach.board(), &options, &()).unwrap();
        assert_eq!((coach.is_optimal(), Some(coach.moves_left())), (true, shortest.lower_bound()));
    }
}

#[test]
fn a_huge_board_gets_its_first_plan_without_a_search() {
    let (board, meter) = (random_board("130x130", 1), Meter::up_to(0));
    let options = Options::default();
    let mut coach =
        Coach::new_observed(Solver::new().into(), board.into(), &options, &meter).unwrap();
    assert_eq!(*meter.latest.lock().unwrap(), 0);
    let constructive = {
        let mut options = options.clone();
        options.method = tilewise::Method::Constructive;
        Solver::new().solve_observed(coach.board(), &options, &()).unwrap()
    };
    assert_eq!(coach.moves_left(), constructive.solution().unwrap().length());
    while let Some(hint) = coach.hint() {
        coach.play(hint).unwrap();
    }
    assert!(coach.board().as_board().unwrap().is_solved(&Goal::Standard));
}
