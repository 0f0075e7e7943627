use std::collections::BTreeSet;

use super::*;
use crate::engine::genetic::{Crossover, Fitness, Operator, Preset};
use crate::{Goal, Scrambler};

/// A board that is not its goal, that goal, and settings of any kind for a short run.
pub(in crate::engine::genetic) fn random_case(random: &mut Random) -> (Board, Board, Settings) {
    fn pick<T: Clone>(random: &mut Random, choices: &[T]) -> T {
        choices[random.below(choices.len())].clone()
    }
    let sizes = ["2x1", "1x16", "2x2", "3x2", "3x3", "3x3", "2x5", "4x4", "8x2", "5x5", "16x16"];
    let size = pick(random, &sizes).parse().unwrap();
    let goal = pick(random, &[Goal::Standard, Goal::BlankFirst, Goal::Snail]);
    let mut board = Scrambler::new(size, &goal, Some(random.bits())).unwrap().board();
    let goal = goal.board(size).unwrap();
    if size.cells() > 25 || random.below(2) == 0 {
        board = goal.clone();
        (0..40).for_each(|_| _ = board.slide(pick(random, &MOVES)));
    }
    while board == goal {
        board.slide(pick(random, &MOVES));
    }
    let population = pick(random, &[2, 3, 5, 16, 33, 64, 67, 150]);
    let crossover = pick(random, &[None, Some(Crossover::OnePoint)]);
    let selections = [Selection::Depleting, Selection::Roulette, Selection::Tournament];
    let rates = [None, None, Some(0.0), Some(0.3), Some(1.0)];
    let settings = Settings {
        preset: Some(Preset::Classic),
        population: Some(population),
        generations: Some(pick(random, &[1, 6, 15])),
        genome_length: Some(pick(random, &[1, 3, 32, 63, 64, 65, 70, 123, 124, 128, 129, 300])),
        fitness: Some(pick(random, &[Fitness::Placed, Fitness::Manhattan])),
        selection: Some(pick(random, &selections)),
        crossover,
        crossover_rate: pick(random, &rates),
        mutation_rate: pick(random, &rates),
        segment_bits: pick(random, &[None, Some(1), Some(1 << 29)]).filter(|_| crossover.is_none()),
        mutation_bits: pick(random, &[None, None, Some(2), Some(116), Some(117), Some(1 << 29)]),
        mutation_growth: pick(random, &[None, Some(0), Some(40)]),
        elite: pick(random, &[None, None, Some(0), Some(1), Some(population - 1)]),
        without: pick(random, &[vec![], vec![Operator::Cancelling]]),
        ..Settings::default()
    };
    (board, goal, settings)
}

fn with<T>(settings: Settings, test: impl FnOnce(&mut Evolution) -> T) -> T {
    let (board, goal) = ("1 2 3/0 4 6/7 5 8".parse().unwrap(), "123456780".parse().unwrap());
    let run = Run::new(&(), 0, 1);
    test(&mut Evolution::new(&Puzzle::new(&board, &goal), &goal, &settings, 1, &run))
}

fn genome(letters: &str) -> Genome {
    let genes = letters.chars().map(|letter| "rldu".find(letter).unwrap());
    genes.flat_map(|gene| [gene >= 2, gene % 2 == 1]).collect()
}

fn walk(settings: Settings, letters: &str) -> (f64, Option<String>) {
    let (fitness, moves) = with(settings, |it| it.walk(&genome(letters))).ok().unwrap();
    (fitness, moves.map(|moves| moves.to_string()))
}

/// The bits that are set, which must be one run.
fn ones(genome: &[bool]) -> (usize, usize) {
    let start = genome.iter().position(|&bit| bit).unwrap_or(0);
    let end = start + genome.iter().filter(|&&bit| bit).count();
    assert!(genome[start..end].iter().all(|&bit| bit));
    (start, end)
}

#[test]
fn a_genome_is_as_fit_as_the_best_board_on_its_way() {
    // A tile in place is worth a hundred less ten times its number.
    for (letters, fitness) in [("rdr", 440.0), ("r", 370.0), ("u", 220.0), ("rdluu", 420.0)] {
        assert_eq!(walk(Settings::default(), letters).0, fitness);
    }
    let manhattan = || Settings { fitness: Some(Fitness::Manhattan), ..Settings::default() };
    assert_eq!([walk(manhattan(), "rdr").0, walk(manhattan(), "r").0], [1.0, 1.0 / 3.0]);
}

#[test]
fn moves_off_the_board_are_skipped_and_the_goal_ends_the_walk() {
    assert_eq!(walk(Settings::default(), "lrrudlddru").1.unwrap(), "rdr");
    let settings = Settings { without: vec![Operator::Cancelling], ..Settings::default() };
    assert_eq!(walk(settings, "lrrudlddru").1.unwrap(), "rrudldr");
}

#[test]
fn the_wheel_follows_fitness() {
    let chances = |selection, expected: [f64; 4], pick: fn(&[usize]) -> Option<usize>| {
        with(Settings { selection: Some(selection), ..Settings::default() }, |evolution| {
            let spins = std::iter::repeat_with(|| evolution.roulette(&[10.0, 0.0, 30.0, 60.0], 8));
            let mut seen = [0.0; 4];
            let winners = spins.filter_map(|parents| pick(&parents.unwrap()));
            winners.take(40_000).for_each(|winner| seen[winner] += 1.0 / 40_000.0);
            for (seen, expected) in seen.into_iter().zip(expected) {
                assert!((seen - expected).abs() <= 0.06 * expected, "{seen} for {expected}");
            }
        })
    };
    chances(Selection::Roulette, [0.1, 0.0, 0.3, 0.6], |all| Some(all[4]));
    chances(Selection::Roulette, [0.25, 0.0, 0.75, 0.0], |all| (all[4] == 3).then_some(all[5]));
    // The last two shares have dropped by the mean, 25.
    chances(Selection::Depleting, [0.2, 0.0, 0.1, 0.7], |all| {
        (all[..2] == [3, 2]).then_some(all[2])
    });
    // Three pairs that each have the fittest leave nothing.
    chances(Selection::Depleting, [0.25; 4], |all| {
        all[..6].chunks(2).all(|pair| pair.contains(&3)).then_some(all[6])
    });
}

#[test]
fn a_tournament_follows_rank() {
    // Of n individuals, the one above k others wins when all three entrants are among those k + 1,
    // and not all among the k. Equals share their chances.
    let chances = |fitness: [f64; 4], expected: [f64; 4], pick: fn(&[usize]) -> Option<usize>| {
        with(Settings::default(), |evolution| {
            let pairs = std::iter::repeat_with(|| evolution.tournaments(&fitness, 2).unwrap());
            let mut seen = [0.0; 4];
            let winners = pairs.filter_map(|pair| pick(&pair)).take(100_000);
            winners.for_each(|winner| seen[winner] += 1.0);
            for (seen, weight) in seen.into_iter().zip(expected) {
                let chance = weight / expected.iter().sum::<f64>();
                let deviation = (1e5 * chance * (1.0 - chance)).sqrt();
                assert!((seen - 1e5 * chance).abs() <= 4.0 * deviation, "{seen} for {chance}");
            }
        })
    };
    chances([10.0, 0.0, 11.0, 900.0], [7.0, 1.0, 19.0, 37.0], |pair| Some(pair[0]));
    chances([5.0, 9.0, 5.0, 9.0], [4.0, 28.0, 4.0, 28.0], |pair| Some(pair[0]));
    // The second parent is drawn from the three others.
    chances([10.0, 0.0, 11.0, 900.0], [7.0, 1.0, 0.0, 19.0], |it| (it[0] == 2).then_some(it[1]));
}

#[test]
fn parents_differ_even_when_one_has_the_whole_wheel() {
    for fitness in [&[0.0, 0.0][..], &[5.0, 0.0], &[0.0, 1.0, 1e-7], &[f64::MAX; 3]] {
        let parents = with(Settings::default(), |it| it.roulette(fitness, 100)).unwrap();
        assert!(parents.chunks(2).all(|pair| pair[0] != pair[1]));
    }
}

#[test]
fn crossover_swaps_every_segment_or_tail() {
    let swapped = |crossover| {
        with(Settings { crossover, ..Settings::default() }, |evolution| {
            BTreeSet::from_iter((0..20_000).map(|_| {
                let (mut one, mut other) = ([false; 40], [true; 40]);
                evolution.cross(&mut one, &mut other);
                assert_eq!(other, one.map(|bit| !bit));
                ones(&one)
            }))
        })
    };
    let segments = (0..40).flat_map(|start| (1..=20).map(move |n| (start, 40.min(start + n))));
    assert_eq!(swapped(None), segments.collect());
    assert_eq!(swapped(Some(Crossover::OnePoint)), (1..40).map(|start| (start, 40)).collect());
}

#[test]
fn mutation_flips_one_short_run_at_first_and_more_later() {
    with(Settings::default(), |evolution| {
        let mut mutant = |generation| {
            let mut genome = [false; 1000];
            evolution.mutate(&mut genome, generation).unwrap();
            genome
        };
        let lengths = (0..500).map(|_| ones(&mutant(4))).map(|(start, end)| end - start);
        assert_eq!(BTreeSet::from_iter(lengths), (0..10).collect());
        // 21 runs each cover a bit with the chance 4.5 in 1,000, and an odd number must.
        let flipped = (0..500).flat_map(|_| mutant(100)).filter(|&bit| bit).count();
        let expected = 250_000.0 * (1.0 - (1.0 - 0.009f64).powi(21));
        assert!((flipped as f64 / expected - 1.0).abs() < 0.03, "{flipped} for {expected}");
    });
}

#[test]
fn the_elite_is_copied_and_the_rates_hold() {
    const COUNT: usize = 5001;
    let share_of_new = |settings| {
        with(Settings { population: Some(COUNT), ..settings }, |evolution| {
            let genome = |_| Vec::from_iter((0..140).map(|_| evolution.random.below(2) == 1));
            let parents = Vec::from_iter((0..COUNT).map(genome));
            let fitness = Vec::from_iter((0..COUNT).map(|index| index as f64));
            let children = evolution.breed(&parents, &fitness, 100).ok().unwrap();
            assert!(
                children.len() == COUNT && children[..10].iter().eq(parents.iter().rev().take(10))
            );
            let old = BTreeSet::from_iter(&parents);
            children.iter().filter(|child| !old.contains(child)).count() as f64 / COUNT as f64
        })
    };
    let crossover = Some(Crossover::OnePoint);
    let crossed =
        share_of_new(Settings { crossover, mutation_rate: Some(0.0), ..Settings::default() });
    let mutated = share_of_new(Settings { crossover_rate: Some(0.0), ..Settings::default() });
    // A cut close to an end may swap bits that are equal anyway.
    assert!(
        (0.70..0.77).contains(&crossed) && (0.075..0.105).contains(&mutated),
        "{crossed} {mutated}"
    );
}
