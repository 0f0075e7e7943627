//! The tuned genetic algorithm: an island model with an elite archive, made for sliding tiles.
//!
//! It takes a solvable ordinary puzzle. It is an anytime method, and proves nothing beyond the Manhattan
//! distance. A new solution inherits its beginning and its end from solutions in the archive, and a
//! population of growing move sequences evolves the *bridge* between those two parts.
//!
//! | File | Job |
//! |---|---|
//! | `elite_archive` | The best complete solutions |
//! | `variation`, `splice` | Crossover and mutation, which leave a gap to bridge; joining solutions at a shared board |
//! | `island` | Breeds one solution after another, each with a population that bridges its gap |
//! | `population`, `offspring`, `selection` | One generation of that population: random new genes, and survival |
//! | `individual`, `fitted`, `landscape` | How fit a genome is |
//! | `vector` | Evaluates all the offspring of one parent at once |
//! | `parameters`, `environment`, `statistics` | The sizes and budgets; what islands share; the history |
//!
//! Islands evolve on their own for an *epoch* of a few generations, each with its own random numbers.
//! Then their new solutions join the archive in a fixed order, and every island gets a copy of it. So the
//! answer does not depend on which thread runs which island. Every score that decides is an integer, so
//! the answer does not depend on the processor either.
//!
//! An *ordinary* puzzle is a rectangle with one blank, distinct tiles and unit costs.

mod elite_archive;
mod environment;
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
use environment::Environment;
use fitted::FittedEvaluator;
use island::Island;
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
    let params = Parameters::new(puzzle, settings, run);
    if params.genome_length < params.manhattan {
        return Ok(too_short(params.genome_length));
    }
    if params.is_hopeless {
        // If the caller set an effort, that fixes the work, so advising a time limit would not
        // help.
        let more = match run.effort {
            Some(_) => ": raise " + setting("effort"),
            None => ": give a " + setting("time_limit"),
        };
        let detail = Message::from("it is too small for this board")
            .advice(more + ", or use " + setting("method").to("constructive"));
        return Ok(Found { detail: Some(detail), ..Found::stopped(Limit::Work, 0) });
    }
    if params.bytes(params.population) > run.memory {
        return too_large(params.bytes(params.population), settings, run);
    }
    let mut archive = EliteArchive::default();
    let ended = evolve(&Environment::new(puzzle, &params, run), seed, &mut archive);
    let moves = archive.solutions().first().map(|moves| moves.iter().copied().collect());
    Ok(Found { moves, limit: ended.err(), ..Found::default() })
}

/// Runs epochs until the budget ends or the best solution meets the lower bound.
fn evolve(env: &Environment, seed: u64, archive: &mut EliteArchive) -> Result<(), Limit> {
    let (params, run) = (env.params, env.run);
    let mut seeds = Random::new(seed);
    let mut islands: Vec<_> =
        (0..params.islands).map(|number| Island::new(env, number, seeds.bits())).collect();
    let mut generation = 0;
    while generation < params.budget(archive.best_length().is_some()) {
        let epoch =
            generation..params.budget(archive.best_length().is_some()).min(generation + EPOCH);
        let queue = Mutex::new(islands.iter_mut());
        let next = || lock(&queue).next();
        let threads = if params.is_worth_threads() { run.threads().min(params.islands) } else { 1 };
        let ended = on_threads(threads, || {
            std::iter::from_fn(next)
                .try_for_each(|island| island.evolve(epoch.clone(), archive.clone()))
        });

        let before = archive.best_length();
        for child in islands.iter_mut().flat_map(|island| &mut island.children) {
            archive.admit(child, env);
        }
        let length = archive.best_length();
        if let Some(length) = length.filter(|_| length != before) {
            run.improved(length);
        }
        generation += report(env, &islands, generation, length);
        let is_shortest = length == Some(params.manhattan);
        run.counts.generations.store(generation - u64::from(is_shortest), Relaxed);
        if is_shortest {
            return Ok(());
        }
        ended.into_iter().try_for_each(|ended| ended)?;
        run.progress(params.manhattan as u64, Some(share_done(env, generation, length.is_some())));
        run.check()?;
    }
    archive.best_length().map(drop).ok_or(Limit::Work)
}

/// Records an epoch that began with generation `first` and ended with a best solution
/// of this `length`. Returns how many generations it had.
fn report(env: &Environment, islands: &[Island], first: u64, length: Option<usize>) -> u64 {
    let count = islands.iter().map(|island| island.statistics.len()).max().unwrap_or(0);
    let mut best_length = None;
    for index in 0..count {
        let all = islands.iter().filter_map(|island| island.statistics.get(index));
        let mut statistics =
            all.fold(Statistics::new(&[], env.params.manhattan, best_length), Statistics::join);
        let is_last = index + 1 == count || statistics.best_length == Some(env.params.manhattan);
        if is_last {
            statistics.best_length = length;
        }
        best_length = statistics.best_length;
        env.run.generation(statistics.generation(first + index as u64, env.params.manhattan));
        if is_last {
            return index as u64 + 1;
        }
    }
    0
}

/// The share of the run that is done, by its time or by its generations.
fn share_done(env: &Environment, generation: u64, is_solved: bool) -> f64 {
    let spent = env.run.search_time().as_secs_f64();
    let of_time = env.run.time_to_spend().map_or(0.0, |left| spent / (spent + left.as_secs_f64()));
    of_time.max(generation as f64 / env.params.budget(is_solved) as f64)
}
