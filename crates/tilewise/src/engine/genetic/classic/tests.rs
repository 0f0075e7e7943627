use std::collections::BTreeSet;

use super::*;
use crate::runtime::arch::InstructionSet;
use crate::{Goal, Scrambler, Size};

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
            let spins = std::iter::repeat_with(|| evolution.select(&[10.0, 0.0, 30.0, 60.0], 8));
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
fn parents_differ_even_when_one_has_the_whole_wheel() {
    for fitness in [&[0.0, 0.0][..], &[5.0, 0.0], &[0.0, 1.0, 1e-7], &[f64::MAX; 3]] {
        let parents = with(Settings::default(), |it| it.select(fitness, 100)).unwrap();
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

#[test]
fn lanes_agree_with_the_plain_walk() {
    for (width, height) in [(3, 3), (2, 2), (4, 4), (2, 8), (5, 3), (1, 16), (16, 1), (2, 1)] {
        let size = Size::new(width, height).unwrap();
        for (goal, fitness) in
            [(Goal::Snail, Fitness::Placed), (Goal::BlankFirst, Fitness::Manhattan)]
        {
            let boards = Scrambler::new(size, &goal, Some(5)).unwrap();
            let goal = goal.board(size).unwrap();
            let settings = Settings { fitness: Some(fitness), ..Settings::default() };
            for (board, genes) in boards.filter(|it| *it != goal).zip([1, 2, 63, 64, 65, 500]) {
                for set in InstructionSet::all() {
                    let mut run = Run::new(&(), 0, 1);
                    run.vectors = Some(set);
                    let mut plain =
                        Evolution::new(&Puzzle::new(&board, &goal), &goal, &settings, 1, &run);
                    let vector = VectorWalk::new(&plain).unwrap();
                    let genome =
                        |_| Vec::from_iter((0..2 * genes).map(|_| plain.random.below(2) == 1));
                    for batch in Vec::from_iter((0..77).map(genome)).chunks(vector.lanes()) {
                        for (genome, deficit) in batch.iter().zip(vector.least_deficits(batch)) {
                            let (expected, _) = plain.walk(genome).ok().unwrap();
                            assert_eq!(plain.fitness(deficit), expected, "{set:?}, {board}");
                        }
                    }
                }
            }
        }
    }
}
