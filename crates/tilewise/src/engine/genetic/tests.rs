//! Whole runs, through the solver, which replays every answer.

use std::sync::Mutex;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use super::*;
use crate::{Event, Generation, Goal, Method, Move, Observer, Options, Report, Scrambler, Solver};

const PRESETS: [Preset; 2] = [Preset::Classic, Preset::Tuned];

fn options(preset: Preset, seed: u64) -> Options {
    let genetic = Settings { preset: Some(preset), ..Settings::default() };
    let method = Method::Genetic;
    Options { method, seed: Some(seed), threads: Some(1), genetic, ..Options::default() }
}

fn boards(size: &str, goal: &Goal) -> Scrambler {
    Scrambler::new(size.parse().unwrap(), goal, Some(11)).unwrap()
}

fn board(size: &str) -> Board {
    boards(size, &Goal::Standard).board()
}

fn solve(board: &Board, options: &Options) -> Report {
    Solver::new().solve(board, options).unwrap()
}

fn length(report: &Report) -> Option<usize> {
    report.solution().map(|solution| solution.length())
}

fn shortest(board: &Board, goal: &Goal) -> usize {
    let options = Options { method: Method::Astar, goal: goal.clone(), ..Options::default() };
    length(&solve(board, &options)).unwrap()
}

#[derive(Default)]
struct History(Mutex<Vec<Generation>>);

impl Observer for History {
    fn event(&self, event: &Event<'_>) {
        if let Event::Generation(generation) = event {
            self.0.lock().unwrap().push(generation.clone());
        }
    }

    fn wants_generations(&self) -> bool {
        true
    }
}

#[test]
fn classic_solves_most_random_boards_and_counts_a_thousand_generations_for_the_rest() {
    let runs = boards("3x3", &Goal::Standard).zip(0..80);
    let reports = runs.map(|(board, seed)| solve(&board, &options(Preset::Classic, seed)));
    let stopped: Vec<_> = reports.filter(|report| report.solution().is_none()).collect();
    assert!((1..=32).contains(&stopped.len()), "{} of 80", stopped.len());
    for report in stopped {
        assert_eq!((report.status(), report.limit), ("stopped", Some(Limit::Work)));
        assert_eq!((report.generations, report.generated), (Some(1000), 150_000));
    }
}

#[test]
fn tuned_is_within_a_hundredth_of_the_shortest_and_claims_no_more_than_it_proves() {
    let (mut found, mut best) = (0, 0);
    for (board, seed) in boards("3x3", &Goal::Standard).zip(0..100) {
        let report = solve(&board, &options(Preset::Tuned, seed));
        let shortest = shortest(&board, &Goal::Standard);
        assert!(report.lower_bound().unwrap() <= shortest);
        (found, best) = (found + length(&report).unwrap(), best + shortest);
    }
    assert!(100 * found <= 101 * best, "{found} against {best}");
}

#[test]
fn tuned_solves_any_shape_and_goal() {
    for size in ["1x1", "2x1", "1x9", "300x1", "2x2", "2x3", "5x2", "3x4", "2x9"] {
        let written = Goal::Board(board(size));
        for goal in [Goal::Standard, Goal::BlankFirst, Goal::Snail, written] {
            let mut options = Options { goal: goal.clone(), ..options(Preset::Tuned, 1) };
            options.genetic.population = Some(50);
            let board = boards(size, &goal).nth(1).unwrap();
            let found = length(&solve(&board, &options));
            assert!(found.is_some(), "{board}");
            if board.size().is_line() || board.size().cells() <= 6 {
                assert_eq!(found, Some(shortest(&board, &goal)), "{board}");
            }
        }
    }
}

#[test]
fn crossover_and_mutation_each_beat_fresh_starts_at_equal_work() {
    let total = |crossover_rate, mutation_rate| -> usize {
        let mut options = Options { node_limit: Some(150_000), ..options(Preset::Tuned, 1) };
        let settings = &mut options.genetic;
        (settings.population, settings.generations) = (Some(10), Some(u64::MAX));
        (settings.crossover_rate, settings.mutation_rate) = (crossover_rate, mutation_rate);
        let boards = boards("5x5", &Goal::Standard).take(30);
        boards.map(|board| length(&solve(&board, &options)).unwrap()).sum()
    };
    let neither = total(Some(0.0), Some(0.0));
    // That is half a move a board.
    assert!(total(None, Some(0.0)) + 15 < neither && total(Some(0.0), None) + 15 < neither);
}

#[test]
fn luring_brings_a_large_board_home() {
    let mut options = options(Preset::Tuned, 1);
    (options.genetic.islands, options.genetic.population) = (Some(1), Some(60));
    (options.genetic.generations, options.genetic.fitness) = (Some(1400), Some(Fitness::Conflicts));
    assert_eq!(solve(&board("11x11"), &options).status(), "solved");
    options.genetic.without = vec![Operator::Luring];
    assert_eq!(solve(&board("11x11"), &options).status(), "stopped");
}

#[test]
fn a_seed_repeats_on_any_threads_and_instructions_watched_or_not() {
    for (preset, size, fitness) in [
        (Preset::Classic, "3x3", None),
        (Preset::Tuned, "4x4", None),
        (Preset::Tuned, "3x6", Some(Fitness::Conflicts)),
    ] {
        let mut options = options(preset, 5);
        options.genetic.fitness = fitness;
        (options.genetic.population, options.genetic.generations) = (Some(100), Some(60));
        let unwatched = solve(&board(size), &options).outcome;
        let histories = [(1, false), (3, false), (2, true)].map(|(threads, no_vectors)| {
            let options = Options { threads: Some(threads), no_vectors, ..options.clone() };
            let history = History::default();
            let report = Solver::new().solve_observed(&board(size), &options, &history).unwrap();
            assert_eq!(report.outcome, unwatched);
            history.0.into_inner().unwrap()
        });
        assert!(histories.iter().all(|history| *history == histories[0]));
    }
}

#[test]
fn the_history_has_each_generation_and_ends_with_the_answer() {
    for preset in PRESETS {
        let near = "1 2 3/0 4 6/7 5 8".parse().unwrap();
        for (board, seed) in boards("3x3", &Goal::Standard).take(5).chain([near]).zip(0..) {
            let history = History::default();
            let report =
                Solver::new().solve_observed(&board, &options(preset, seed), &history).unwrap();
            let history = history.0.into_inner().unwrap();
            assert_eq!(report.history, history);
            assert!(history.iter().map(|row| row.number).eq(0..history.len() as u64));
            assert!(history.len() as u64 - report.generations.unwrap() <= 1);
            assert_eq!(history.last().unwrap().best_length, length(&report));
            assert!(history.iter().all(|row| row.mean_fitness <= row.best_fitness));
            assert!(history.iter().all(|row| (0.0..=1.0).contains(&row.diversity)));
            // The classic elite keeps its fitness, and so does any solution.
            let kept =
                history.iter().filter(|row| preset == Preset::Classic || row.best_length.is_some());
            assert!(kept.is_sorted_by_key(|row| row.best_fitness));
        }
    }
}

#[test]
fn extreme_parameters_end_in_an_answer() {
    let mut random = crate::model::board::Random::new(1);
    for round in 0..600 {
        let mut pick = |choices: &[usize]| choices[random.below(choices.len())];
        let mut options = options(PRESETS[round % 2], round as u64);
        let (settings, population) = (&mut options.genetic, pick(&[2, 3, 33]));
        settings.population = Some(population);
        settings.generations = Some(pick(&[1, 9, 40]) as u64);
        settings.genome_length = Some(pick(&[1, 2, 32, 33, 200]));
        settings.crossover_rate = Some(pick(&[0, 1, 2]) as f64 / 2.0);
        settings.mutation_rate = Some(pick(&[0, 1, 2]) as f64 / 2.0);
        settings.fitness = (pick(&[0, 1]) == 1).then_some(Fitness::Manhattan);
        if settings.preset == Some(Preset::Classic) {
            settings.elite = Some(pick(&[0, 1, population - 1]));
            settings.segment_bits = Some(pick(&[1, 1_000_000_000]));
            settings.mutation_bits = Some(pick(&[2, 1_000_000_000]));
            settings.mutation_growth = Some(pick(&[0, 1000]));
        } else {
            settings.islands = Some(pick(&[1, 3]));
            let operators = Operator::NAMES[1..].iter().filter(|_| pick(&[0, 1]) == 1);
            settings.without = operators.map(|name| name.parse().unwrap()).collect();
        }
        let size = ["2x1", "1x20", "2x2", "3x2", "3x3", "17x2"][pick(&[0, 1, 2, 3, 4, 5])];
        let report = solve(&boards(size, &Goal::Standard).nth(round % 7).unwrap(), &options);
        assert_ne!(report.status(), "unsolvable");
        assert!(length(&report) <= options.genetic.genome_length);
        assert!(report.generations <= options.genetic.generations);
    }
}

#[test]
fn a_huge_board_is_solved_if_it_is_near_the_goal_and_else_given_up_at_once() {
    let mut near = Goal::Standard.board("300x300".parse().unwrap()).unwrap();
    [Move::Up, Move::Left, Move::Up].into_iter().for_each(|step| _ = near.slide(step));
    for preset in PRESETS {
        assert_eq!(length(&solve(&near, &options(preset, 1))), Some(3));
        for size in ["60x60", "300x300"] {
            let report = solve(&board(size), &options(preset, 1));
            assert_eq!((report.limit, report.generated), (Some(Limit::Work), 0));
        }
    }
}

#[test]
fn a_time_limit_replaces_the_default_budget_but_not_a_chosen_one() {
    /// Cancels at the twentieth report of progress, which is well past the default budget.
    struct Impatient(AtomicU32);

    impl Observer for Impatient {
        fn event(&self, event: &Event<'_>) {
            self.0.fetch_add(matches!(event, Event::Searching { .. }).into(), Relaxed);
        }

        fn cancelled(&self) -> bool {
            self.0.load(Relaxed) >= 20
        }
    }

    let board = "8 6 7/2 5 4/3 0 1".parse().unwrap();
    let mut options = options(Preset::Tuned, 1);
    let usual = solve(&board, &options).generations;
    options.time_limit = Some(Duration::from_secs(3600));
    let report = Solver::new().solve_observed(&board, &options, &Impatient(0.into())).unwrap();
    assert_eq!((length(&report), report.limit), (Some(31), Some(Limit::Cancelled)));
    assert!(report.generations > usual);
    // A solution as short as the Manhattan distance cannot be bettered.
    assert_eq!(solve(&"1 2 3/0 4 6/7 5 8".parse().unwrap(), &options).limit, None);
    options.genetic.generations = Some(13);
    assert_eq!(solve(&board, &options).generations, Some(13));
}

#[test]
fn a_default_population_shrinks_to_fit_the_memory_and_a_chosen_one_is_refused() {
    let cramped = |preset, bytes| Options { memory_limit: Some(bytes), ..options(preset, 1) };
    assert_eq!(solve(&board("4x4"), &cramped(Preset::Tuned, 1 << 20)).status(), "solved");
    for preset in PRESETS {
        assert_eq!(solve(&board("3x3"), &cramped(preset, 100)).limit, Some(Limit::Memory));
        let mut options = cramped(preset, 1 << 20);
        options.genetic.population = Some(100_000);
        let error = Solver::new().solve(&board("3x3"), &options).unwrap_err();
        assert!(error.to_string().contains("beyond the memory limit of 1.0 MiB"), "{error}");
    }
}

#[test]
fn names_parse_back() {
    assert!(
        Operator::NAMES.iter().all(|&name| name.parse::<Operator>().unwrap().to_string() == name)
    );
    assert_eq!("One-Point".parse(), Ok(Crossover::OnePoint));
    assert!("best".parse::<Preset>().unwrap_err().to_string().contains("tuned, classic"));
}
