//! The twin against the plain code.

use std::cell::RefCell;

use super::*;
use crate::engine::genetic::classic::recorder::Decision;
use crate::engine::genetic::classic::tests::random_case;
use crate::engine::genetic::{Random, Settings};
use crate::model::board::Puzzle;
use crate::runtime::arch::InstructionSet;
use crate::runtime::{Run, lock};

fn sets() -> Vec<Option<InstructionSet>> {
    InstructionSet::all().map(Some).chain([None]).collect()
}

/// Each set in turn. The tests' portable ones are slow, and get only the small runs.
fn set_for(settings: &Settings, seed: u64) -> Option<InstructionSet> {
    let is_small =
        settings.population.zip(settings.genome_length).is_some_and(|(a, b)| a * b < 2500);
    let mut sets = sets();
    sets.retain(|set| {
        is_small || !matches!(set, Some(InstructionSet::Portable16 | InstructionSet::Portable64))
    });
    sets[seed as usize % sets.len()]
}

#[test]
fn numbers_in_bulk_are_those_of_the_generator() {
    for (vectors, seed) in sets().into_iter().zip(0..) {
        let (mut draws, mut random) = (Draws::new(seed, vectors), Random::new(seed));
        for round in 0..3000 {
            assert_eq!(draws.take(), [(); 3].map(|()| random.bits()));
            assert_eq!(draws.fraction(), random.fraction());
            let pairs = Vec::from_iter(draws.peek_pairs(round % 9));
            assert_eq!(pairs.is_empty(), round % 9 == 0);
            draws.skip(2 * pairs.len());
            assert!(pairs.into_iter().all(|pair| pair == [random.bits(), random.bits()]));
        }
    }
}

#[test]
fn every_genome_and_fitness_is_that_of_the_plain_code() {
    let (mut random, mut compared) = (Random::new(1), 0);
    for seed in 0..250 {
        let (board, goal, settings) = random_case(&mut random);
        let (puzzle, mut run) = (Puzzle::new(&board, &goal), Run::new(&(), u64::MAX, 1));
        run.vectors = set_for(&settings, seed);
        let seen = RefCell::new(Vec::new());
        let listener = |decision: Decision| {
            if let Decision::Evaluated { genome, fitness, .. } = decision {
                seen.borrow_mut().push((genome.to_vec(), fitness));
            }
        };
        let evolution = || Evolution::new(&puzzle, &goal, &settings, seed, &run);
        _ = Evolution { listener: Some(&listener), ..evolution() }.evolve();

        let plain = &mut evolution();
        let mut twin = Twin::new(plain, seed).unwrap();
        for (expected, number) in seen.borrow().chunks(plain.population).zip(0..) {
            let solution = twin.evaluate(plain).ok().unwrap();
            let Individuals { genomes, deficits, .. } = &twin.current;
            let individual = |at| (genomes.unpacked(at), plain.fitness(deficits[at].into()));
            let is_equal = (0..plain.population).map(individual).eq(expected.iter().cloned());
            assert!(is_equal, "{board}, seed {seed}, generation {number}: {settings:?}");
            twin.statistics(plain, number, solution.as_ref());
            twin.breed(plain, number).unwrap();
            compared += 1;
        }
    }
    assert!(compared > 1000, "{compared}");
}

#[test]
fn the_answer_the_history_and_the_counts_are_those_of_the_plain_code() {
    let (mut random, mut solved) = (Random::new(2), 0);
    for seed in 0..200 {
        let (mut board, mut goal, mut settings) = random_case(&mut random);
        if seed < 2 {
            (board, goal) = ("867254301".parse().unwrap(), "123456780".parse().unwrap());
            settings = Settings::default();
        }
        let node_limit = if seed % 10 == 9 { 200 } else { u64::MAX };
        let [plain, twin] = [false, true].map(|is_twin| {
            let mut run = Run::new(&(), u64::MAX, 1);
            (run.vectors, run.node_limit) = (set_for(&settings, seed), node_limit);
            let plain = Evolution::new(&Puzzle::new(&board, &goal), &goal, &settings, seed, &run);
            assert!(suits(&plain));
            let found = plain.solve(|it| if is_twin { evolve(it, seed) } else { it.evolve() });
            let counts = &run.counts;
            let work = [&counts.generated, &counts.expanded, &counts.generations];
            let history = lock(&counts.history).generations.clone();
            (found.unwrap(), work.map(|count| count.load(Relaxed)), history)
        });
        assert_eq!(plain, twin, "{board}, seed {seed}: {settings:?}");
        solved += usize::from(plain.0.moves.is_some());
    }
    assert!((30..170).contains(&solved), "{solved}");
}
