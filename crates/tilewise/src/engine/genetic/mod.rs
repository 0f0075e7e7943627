//! The genetic method: a population of move sequences evolves until one of them reaches the goal.
//!
//! [`Preset::Classic`] is the textbook algorithm, and [`Preset::Tuned`] the one to rely on. Both
//! are set up through [`Settings`]. A seed gives the same answer on any processor and any number
//! of threads. A [`RunRecord`] shows how the classic preset bred a generation.
//!
//! ```
//! use tilewise::genetic::Preset;
//! use tilewise::{Board, Method, Options, Solver};
//!
//! let mut options = Options::default();
//! options.method = Method::Genetic;
//! options.seed = Some(1);
//! options.genetic.preset = Some(Preset::Classic);
//! options.genetic.population = Some(300);
//!
//! let board: Board = "0 2 3/1 4 6/7 5 8".parse()?;
//! let report = Solver::new().solve(&board, &options)?;
//! assert!(report.solution().is_some_and(|solution| solution.length() >= 4));
//! # Ok::<(), tilewise::Error>(())
//! ```

mod choices;
mod classic;
mod lanes;
mod meter;
mod parts;
mod record;
mod settings;
#[cfg(test)]
mod tests;
mod tuned;

pub use choices::{Crossover, Fitness, Operator, Preset, Selection};
pub use parts::Parts;
pub use record::{ChildRecord, Gene, GenerationRecord, IndividualRecord, ParentDraw};
pub use record::{PairRecord, ParentRecord, RunRecord};
pub use settings::Settings;

pub use crate::model::board::Random;

use std::ops::Range;

use crate::model::board::Puzzle;
use crate::runtime::memory::bytes_text;
use crate::runtime::{Found, Run};
use crate::{Board, Code, Failure, Limit, Message, Moves, setting};

/// How many children of one parent the tuned preset evaluates together.
const LANES: usize = 32;

/// The default population of the classic preset.
const CLASSIC_POPULATION: usize = 150;

/// The entrants of each tournament of the classic preset.
const TOURNAMENT_SIZE: usize = 3;

/// The most moves that a genome may have.
const MAX_GENOME_LENGTH: usize = 1_000_000;

pub(crate) fn solve(
    puzzle: &Puzzle,
    goal: &Board,
    settings: &Settings,
    seed: u64,
    run: &Run,
) -> Result<Found, Failure> {
    check_feature()?;
    if puzzle.is_solved() {
        return Ok(Found::shortest(Moves::new()));
    }
    match settings.preset.unwrap_or_default() {
        Preset::Classic => classic::solve(puzzle, goal, settings, seed, run),
        Preset::Tuned => tuned::solve(puzzle, settings, seed, run),
    }
}

/// Makes the run of the classic preset, and keeps a record of the `wanted` generations.
pub(crate) fn record(
    puzzle: &Puzzle,
    goal: &Board,
    settings: &Settings,
    seed: u64,
    wanted: Range<u64>,
    run: &Run,
) -> Result<RunRecord, Failure> {
    check_feature()?;
    classic::recorder::record(puzzle, goal, settings, seed, wanted, run)
}

/// Every way into the two presets calls this, so without the feature no code is generated for them.
#[inline(always)]
fn check_feature() -> Result<(), Failure> {
    let cause = "the method genetic needs the cargo feature `genetic`, which this build lacks";
    if cfg!(feature = "genetic") { Ok(()) } else { Err(Failure::new(Code::Unsupported, cause)) }
}

/// The answer when the population needs more `bytes` than there are: the caller's mistake if the
/// caller chose its size, and otherwise a limit like any other.
fn too_large(bytes: u64, settings: &Settings, run: &Run) -> Result<Found, Failure> {
    let need = format!("the population would take {}", bytes_text(bytes));
    let sizes = [
        settings.population.and(Some("population")),
        settings.genome_length.and(Some("genome_length")),
        settings.islands.and(Some("islands")),
    ];
    let chosen = sizes.into_iter().flatten().map(|name| Message::from(setting(name)));
    let Some(chosen) = chosen.reduce(|some, other| some + " or " + other) else {
        return Ok(Found { detail: Some(need.into()), ..Found::stopped(Limit::Memory, 0) });
    };
    let cause = format!("{need}, beyond {}", run.memory_limit_text());
    let advice = Message::from(": lower ") + chosen;
    Err(Failure::new(Code::MemoryLimit, Message::from(cause).advice(advice)))
}

/// The answer when no genome of `genes` moves can be a solution.
fn too_short(genes: usize) -> Found {
    let detail = Message::from(format!("a genome holds only {genes} moves"))
        .advice(" (" + setting("genome_length") + ")");
    Found { detail: Some(detail), ..Found::stopped(Limit::Work, 0) }
}

/// The share of genes in which two individuals differ, over a sample of pairs and of places.
fn diversity<'a, G: PartialEq + 'a>(population: usize, genome: impl Fn(usize) -> &'a [G]) -> f64 {
    let (mut compared, mut different) = (0u32, 0u32);
    for [one, other] in sampled_pairs(population) {
        let (one, other) = (genome(one), genome(other));
        for at in sampled_places(one.len().min(other.len())) {
            compared += 1;
            different += u32::from(one[at] != other[at]);
        }
    }
    f64::from(different) / f64::from(compared.max(1))
}

/// The pairs of individuals that [`diversity`] compares.
fn sampled_pairs(population: usize) -> impl ExactSizeIterator<Item = [usize; 2]> {
    let half = population / 2;
    (0..half).step_by(half / 32 + 1).map(move |index| [index, index + half])
}

/// The places at which [`diversity`] compares two genomes of so many `genes`.
fn sampled_places(genes: usize) -> impl ExactSizeIterator<Item = usize> {
    (0..genes).rev().step_by(genes / 32 + 1)
}
