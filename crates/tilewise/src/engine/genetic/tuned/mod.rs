//! A genetic algorithm made for sliding tiles.
//!
//! | File | Job |
//! |---|---|
//! | `archive` | The best complete solutions |
//! | `variation`, `splice` | Their crossover and mutation, which leave a gap; joining two that meet |
//! | `island` | One child after another, each with a population that bridges its gap |
//! | `population`, `children`, `selection` | One generation of that: random new genes, and survival |
//! | `individual`, `fitted`, `landscape` | How fit a genome is |
//! | `vector` | The evaluation of a brood in a landscape, for all its children at once |
//! | `parameters`, `statistics` | The parameters; the statistics |
//!
//! Islands evolve on their own for an *epoch* of a few generations, each with its own random
//! numbers. Then their children join the stock, in a fixed order, and all get the new stock. So
//! the answer does not depend on which thread runs which island. Everything that
//! decides is an integer, so it does not depend on the processor either.

mod elite_archive;
mod fitted;
mod individual;
mod island;
mod landscape;
mod offspring;
mod parameters;
mod population;
mod selection;
mod splice;
mod statistics;
mod variation;
mod vector;

use std::sync::Mutex;
use std::sync::atomic::Ordering::Relaxed;

use super::{Fitness, Settings, too_large, too_short};
use crate::model::board::{Puzzle, Random};
use crate::runtime::{Found, Run, lock, on_threads};
use crate::{Code, Failure, Limit, Message, setting};
use elite_archive::EliteArchive;
use fitted::FittedEvaluator;
use island::{Environment, Island};
use parameters::Parameters;
use statistics::Statistics;

/// The generations between two migrations.
const EPOCH: u64 = 8;

pub(super) fn solve(
    puzzle: &Puzzle,
    settings: &Settings,
    seed: u64,
    run: &Run,
) -> Result<Found, Failure> {
    if settings.fitness == Some(Fitness::Fitted) && !FittedEvaluator::serves(puzzle.size) {
        let cause = format!(" takes sides of 2 to 16, and this board is {}", puzzle.size);
        return Err(Failure::new(Code::Unsupported, setting("fitness").to("fitted") + cause));
    }
    let parameters = Parameters::new(puzzle, settings, run);
    if parameters.genome_length < parameters.manhattan {
        return Ok(too_short(parameters.genome_length));
    }
    if parameters.is_hopeless {
        // Beside an effort, a time limit adds no work.
        let more = match run.effort {
            Some(_) => ": raise " + setting("effort"),
            None => ": give a " + setting("time_limit"),
        };
        let detail = Message::from("it is too small for this board")
            .advice(more + ", or use " + setting("method").to("constructive"));
        return Ok(Found { detail: Some(detail), ..Found::stopped(Limit::Work, 0) });
    }
    if parameters.bytes(parameters.population) > run.memory {
        return too_large(parameters.bytes(parameters.population), settings, run);
    }
    let mut archive = EliteArchive::default();
    let ended = evolve(&Environment::new(puzzle, &parameters, run), seed, &mut archive);
    Ok(Found {
        moves: archive.solutions().first().map(|moves| moves.iter().copied().collect()),
        limit: ended.err(),
        ..Found::default()
    })
}

/// Runs epochs until the budget ends or the best solution meets the lower bound.
fn evolve(environment: &Environment, seed: u64, archive: &mut EliteArchive) -> Result<(), Limit> {
    let (parameters, run) = (environment.parameters, environment.run);
    let mut seeds = Random::new(seed);
    let mut islands: Vec<_> = (0..parameters.islands)
        .map(|number| Island::new(environment, number, seeds.bits()))
        .collect();
    let mut generation = 0;
    while generation < parameters.budget(archive.best_length().is_some()) {
        let epoch =
            generation..parameters.budget(archive.best_length().is_some()).min(generation + EPOCH);
        let queue = Mutex::new(islands.iter_mut());
        let next = || lock(&queue).next();
        let threads =
            if parameters.is_worth_threads() { run.threads().min(parameters.islands) } else { 1 };
        let ended = on_threads(threads, || {
            std::iter::from_fn(next)
                .try_for_each(|island| island.evolve(epoch.clone(), archive.clone()))
        });

        let before = archive.best_length();
        for (child, replaces) in islands.iter().flat_map(|island| &island.children) {
            archive.admit(child, replaces.as_ref(), environment);
        }
        let length = archive.best_length();
        if let Some(length) = length.filter(|_| length != before) {
            run.improved(length);
        }
        generation += report(environment, &islands, generation, length);
        let is_shortest = length == Some(parameters.manhattan);
        run.counts.generations.store(generation - u64::from(is_shortest), Relaxed);
        if is_shortest {
            return Ok(());
        }
        ended.into_iter().try_for_each(|ended| ended)?;
        run.progress(
            parameters.manhattan as u64,
            Some(share_done(environment, generation, length.is_some())),
        );
        run.check()?;
    }
    archive.best_length().map(drop).ok_or(Limit::Work)
}

/// Records an epoch that began with generation `first` and ended with a best solution
/// of this `length`. Returns how many generations it had.
fn report(environment: &Environment, islands: &[Island], first: u64, length: Option<usize>) -> u64 {
    let count = islands.iter().map(|island| island.statistics.len()).max().unwrap_or(0);
    let mut best_length = None;
    for index in 0..count {
        let all = islands.iter().filter_map(|island| island.statistics.get(index));
        let mut statistics = all.fold(Statistics::empty(best_length), Statistics::join);
        let is_last =
            index + 1 == count || statistics.best_length == Some(environment.parameters.manhattan);
        if is_last {
            statistics.best_length = length;
        }
        best_length = statistics.best_length;
        environment.run.generation(
            statistics.generation(first + index as u64, environment.parameters.manhattan),
        );
        if is_last {
            return index as u64 + 1;
        }
    }
    0
}

fn share_done(environment: &Environment, generation: u64, is_solved: bool) -> f64 {
    let spent = environment.run.search_time().as_secs_f64();
    let of_time =
        environment.run.time_to_spend().map_or(0.0, |left| spent / (spent + left.as_secs_f64()));
    of_time.max(generation as f64 / environment.parameters.budget(is_solved) as f64)
}
