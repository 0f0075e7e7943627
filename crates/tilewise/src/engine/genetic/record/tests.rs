//! Records against ordinary runs, replays, and the next generations that they describe.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::*;
use crate::engine::genetic::classic::tests::random_case;
use crate::engine::genetic::{Fitness, Parts, Preset, Random, Selection, Settings};
use crate::{Board, Error, Goal, Method, Observer, Options, Solver};

fn classic() -> Options {
    let genetic = Settings { preset: Some(Preset::Classic), ..Settings::default() };
    Options { method: Method::Genetic, seed: Some(1), genetic, ..Options::default() }
}

fn record(board: &str, generations: Range<u64>, options: &Options) -> Result<RunRecord, Error> {
    Solver::new().record_generations(&board.parse().unwrap(), generations, options, &())
}

const HARD: &str = "8 6 7/2 5 4/3 0 1";

/// Calls `check` with the whole records of many random runs.
fn for_many_runs(mut check: impl FnMut(&Board, &Board, &Options, &RunRecord)) {
    let (mut random, solver) = (Random::new(3), Solver::new());
    for seed in 0..120 {
        let (board, goal, mut genetic) = random_case(&mut random);
        genetic.generations = genetic.generations.min(Some(8));
        let options = Options { goal: Goal::Board(goal.clone()), genetic, ..classic() };
        let options = Options { seed: Some(seed), ..options };
        let record = solver.record_generations(&board, 0..u64::MAX, &options, &()).unwrap();
        check(&board, &goal, &options, &record);
    }
}

#[test]
fn the_statistics_are_the_history_of_an_ordinary_run() {
    for_many_runs(|board, _, options, record| {
        let report = Solver::new().solve(board, options).unwrap();
        assert!(record.generations.iter().map(|it| &it.statistics).eq(&report.history));
        assert_eq!(record.limit, report.limit);
        let part = Solver::new().record_generations(board, 2..4, options, &()).unwrap();
        assert!(part.generations.iter().eq(record.generations.iter().skip(2).take(2)));
        assert_eq!(part.limit, record.limit.filter(|_| record.generations.len() < 4));
    });
}

#[test]
fn each_generation_is_rebuilt_from_the_record_of_the_last() {
    let (mut crossed, mut flipped) = (0, 0);
    for_many_runs(|_, _, _, record| {
        for [old, new] in record.generations.array_windows() {
            let genome = |index: usize| old.individuals[index].genome.clone();
            let mut next = Vec::from_iter(old.elite.iter().map(|&index| genome(index)));
            for pair in &old.pairs {
                let [mut one, mut other] = pair.parents.each_ref().map(|it| genome(it.index));
                if let Some(bits) = &pair.swapped {
                    one[bits.clone()].swap_with_slice(&mut other[bits.clone()]);
                    crossed += 1;
                }
                for (mut genome, child) in [one, other].into_iter().zip(&pair.children) {
                    child.flipped.iter().for_each(|&bit| genome[bit] ^= true);
                    assert!(child.runs > 0 || child.flipped.is_empty());
                    flipped += child.flipped.len();
                    if let Some(index) = child.index {
                        assert_eq!(index, next.len());
                        next.push(genome);
                    }
                }
            }
            assert!(next.iter().eq(new.individuals.iter().map(|it| &it.genome)));
        }
    });
    assert!(crossed > 1000 && flipped > 1000);
}

#[test]
fn the_genes_and_the_best_board_are_those_of_a_replay() {
    let mut after_goal = 0;
    for_many_runs(|start, goal, options, record| {
        let (width, cells) = (goal.size().width(), goal.tiles().len());
        let homes = crate::model::board::inverse(goal.tiles());
        let fitness = |board: &Board| {
            let tiles = board.tiles().iter().enumerate().filter(|&(_, &tile)| tile != 0);
            let tiles =
                tiles.map(|(cell, &tile)| (cell, homes[tile as usize] as usize, tile as usize));
            if options.genetic.fitness == Some(Fitness::Placed) {
                let placed = tiles.filter(|(cell, home, _)| cell == home);
                return placed.map(|(_, _, tile)| 10 * (cells + 1 - tile)).sum::<usize>() as f64;
            }
            let apart = |(a, b, _): (usize, usize, _)| {
                (a % width).abs_diff(b % width) + (a / width).abs_diff(b / width)
            };
            1.0 / (1 + tiles.map(apart).sum::<usize>()) as f64
        };
        for it in
            record.generations.last().into_iter().flat_map(|it| it.individuals.iter().take(20))
        {
            let (mut board, mut best, mut genes) = (start.clone(), None, Vec::new());
            for &[high, low] in it.genome.as_chunks().0 {
                let step = [[Move::Right, Move::Left], [Move::Down, Move::Up]][high as usize]
                    [low as usize];
                if board == *goal {
                    genes.push(Gene::AfterGoal(step));
                    after_goal += 1;
                } else if board.slide(step).is_some() {
                    genes.push(Gene::Made(step));
                    let now = fitness(&board);
                    best = best.filter(|&(best, _)| best >= now).or(Some((now, genes.len())));
                } else {
                    genes.push(Gene::OffBoard(step));
                }
            }
            assert_eq!((&it.genes, it.solves), (&genes, board == *goal));
            assert_eq!((it.fitness, it.best_after), best.unwrap_or((fitness(start), 0)));
        }
    });
    assert!(after_goal > 0);
}

#[test]
fn the_draws_follow_the_rules_of_the_selection() {
    for_many_runs(|_, _, options, record| {
        let Some(generation) = record.generations.first() else { return };
        let fitness = Vec::from_iter(generation.individuals.iter().map(|it| it.fitness));
        let (mut shares, mean) = (fitness.clone(), generation.statistics.mean_fitness);
        let loss = if options.genetic.selection == Some(Selection::Depleting) { mean } else { 0.0 };
        for (number, pair) in generation.pairs.iter().enumerate() {
            for (place, parent) in pair.parents.iter().enumerate() {
                let (mate, wheel) =
                    (pair.parents[..place].first(), generation.wheel(number, place));
                let is_mate = |index| mate.is_some_and(|mate| mate.index == index);
                if let ParentDraw::Tournament { entrants } = &parent.draw {
                    let best = entrants.iter().min_by(|&&a, &&b| fitness[b].total_cmp(&fitness[a]));
                    assert_eq!((best, entrants.len(), wheel), (Some(&parent.index), 3, None));
                    assert!(!entrants.iter().any(|&entrant| is_mate(entrant)));
                    continue;
                }
                let wheel = wheel.unwrap();
                for (index, (share, expected)) in wheel.iter().zip(&shares).enumerate() {
                    assert!((share - if is_mate(index) { 0.0 } else { *expected }).abs() < 1e-6);
                }
                assert!(wheel[parent.index] > 0.0 || wheel.iter().all(|&share| share == 0.0));
                shares[parent.index] = (shares[parent.index] - loss).max(0.0);
            }
        }
        assert_eq!((generation.wheel(0, 2), generation.wheel(usize::MAX, 0)), (None, None));
    });
}

#[test]
fn limits_cut_a_record_short_and_leave_no_half_bred_generation() {
    /// Cancels when it has been asked so many times.
    struct Countdown(AtomicU32);

    impl Observer for Countdown {
        fn cancelled(&self) -> bool {
            self.0.fetch_sub(1, Relaxed) == 0
        }
    }

    let bred = |record: &RunRecord| {
        Vec::from_iter(record.generations.iter().map(|it| it.elite.len() + 2 * it.pairs.len()))
    };
    let cut = record(HARD, 1..9, &Options { node_limit: Some(400), ..classic() }).unwrap();
    assert_eq!((cut.limit, bred(&cut)), (Some(Limit::Nodes), vec![150, 0]));
    let mut options = classic();
    (options.genetic.population, options.genetic.genome_length) = (Some(2000), Some(40));
    for asked in 0..5 {
        let (board, observer) = (HARD.parse().unwrap(), Countdown(asked.into()));
        let cut = Solver::new().record_generations(&board, 0..9, &options, &observer).unwrap();
        assert_eq!(cut.limit, Some(Limit::Cancelled));
        assert!(bred(&cut).iter().all(|count| [0, 2000].contains(count)));
    }
    let cramped = Options { memory_limit: Some(1 << 20), ..classic() };
    assert_eq!(record(HARD, 5..6, &cramped).unwrap().generations.len(), 1);
    assert_eq!(record(HARD, 5..60, &cramped).unwrap_err().code(), "memory-limit");
}

#[test]
fn a_drawn_seed_is_told_and_what_has_no_record_is_refused() {
    let drawn = record(HARD, 0..1, &Options { seed: None, ..classic() }).unwrap();
    assert_eq!(record(HARD, 0..1, &Options { seed: Some(drawn.seed), ..classic() }), Ok(drawn));
    for (board, generations) in [("123456780", 0..5), (HARD, 3..3)] {
        assert_eq!(record(board, generations, &classic()).unwrap().generations, []);
    }
    let mut own = classic();
    own.genetic.parts = Parts::default().mutation(|_, _| {});
    for (board, options, cause) in [
        ("213456780", classic(), "unsolvable"),
        (HARD, Options::default(), "only to genetic"),
        (HARD, Options { genetic: Settings::default(), ..classic() }, "classic"),
        (HARD, Options { metric: Some(crate::Metric::Heavy), ..classic() }, "ordinary puzzle"),
        (HARD, own, "a function of your own"),
    ] {
        let error = record(board, 0..1, &options).unwrap_err().to_string();
        assert!(error.contains(cause), "{error}");
    }
}
