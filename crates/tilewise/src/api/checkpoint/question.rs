//! What a checkpoint's answers are answers to: the options of the run, and each board.

use std::collections::BTreeMap;
use std::fmt::Display;

use twox_hash::XxHash3_64;

use crate::engine::genetic::Settings;
use crate::model::board::Puzzle;
use crate::{Heuristic, Options, Task};

/// The options that can change an answer, by name, each with its value unless that is the default.
pub(super) fn decisive(options: &Options) -> Vec<(&'static str, Option<String>)> {
    fn text(value: Option<impl Display>) -> Option<String> {
        value.map(|value| value.to_string())
    }
    // Every field is named, so that a new option cannot be forgotten here.
    let Options {
        method,
        heuristic,
        weight,
        move_order,
        goal_test,
        ties,
        optimal,
        time_limit,
        effort,
        node_limit,
        memory_limit,
        seed,
        genetic,
        beam_width,
        // These are part of each board's key.
        goal: _,
        metric: _,
        tile_costs: _,
        // These change no answer.
        pieces: _,
        tree: _,
        threads: _,
        checkpoint: _,
        no_vectors: _,
    } = options;
    let Settings {
        preset,
        population,
        generations,
        genome_length,
        fitness,
        crossover_rate,
        mutation_rate,
        without,
        islands,
        selection,
        crossover,
        segment_bits,
        mutation_bits,
        mutation_growth,
        elite,
        parts,
    } = genetic;
    let flag = |is_set: bool| text(is_set.then_some(true));
    // With `optimal`, an answer that a limit cut short is never kept.
    let limit = |value: Option<String>| value.filter(|_| !optimal);
    let is_inadmissible = !heuristic.as_ref().is_none_or(Heuristic::is_admissible);
    let without = Vec::from_iter(without.iter().map(ToString::to_string)).join(",");
    let [own_fitness, own_selection, own_crossover, own_mutation] =
        parts.are_given().map(|is_given| text(is_given.then_some("custom")));
    vec![
        ("method", text(Some(method))),
        ("optimal", flag(*optimal)),
        ("time_limit", limit(text(time_limit.map(|limit| limit.as_secs_f64())))),
        ("node_limit", limit(text(*node_limit))),
        ("memory_limit", limit(text(*memory_limit))),
        ("effort", text(*effort)),
        ("heuristic", text(heuristic.as_ref())),
        ("admissible", text(is_inadmissible.then_some(false))),
        ("batch", text(options.batch())),
        ("weight", text(*weight)),
        ("move_order", text(*move_order)),
        ("goal_test", text(*goal_test)),
        ("ties", text(*ties)),
        ("beam_width", text(*beam_width)),
        ("seed", text(*seed)),
        ("preset", text(*preset)),
        ("population", text(*population)),
        ("generations", text(*generations)),
        ("genome_length", text(*genome_length)),
        ("fitness", own_fitness.or(text(*fitness))),
        ("crossover_rate", text(*crossover_rate)),
        ("mutation_rate", text(*mutation_rate)),
        ("without", Some(without).filter(|names| !names.is_empty())),
        ("islands", text(*islands)),
        ("selection", own_selection.or(text(*selection))),
        ("crossover", own_crossover.or(text(*crossover))),
        ("mutation", own_mutation),
        ("segment_bits", text(*segment_bits)),
        ("mutation_bits", text(*mutation_bits)),
        ("mutation_growth", text(*mutation_growth)),
        ("elite", text(*elite)),
    ]
}

/// The name of the first option that is not what a checkpoint has `stored` for it.
pub(super) fn first_difference(
    options: &Options,
    stored: &BTreeMap<String, String>,
) -> Option<&'static str> {
    let mut options = decisive(options).into_iter();
    options.find(|(name, value)| value.as_ref() != stored.get(*name)).map(|(name, _)| name)
}

/// A hash of a board with its goal and its costs. It is part of the file format.
pub(super) fn key(task: &Task, options: &Options) -> u64 {
    let (size, goal) = (task.start().size(), task.goal_or(&options.goal));
    if task.is_ordinary(options)
        && let (Some(board), Ok(goal)) = (task.start().as_board(), goal.board(size))
    {
        return puzzle_key(&Puzzle::new(board, &goal));
    }
    let (metric, costs) = (options.metric(), options.tile_costs.iter().flatten());
    hash(format!("{size} {metric} {goal}"), task.start().codes().iter().chain(costs))
}

/// The key of an ordinary puzzle does not depend on the names of its tiles.
pub(super) fn puzzle_key(puzzle: &Puzzle) -> u64 {
    hash(format!("{} {}", puzzle.size, puzzle.blank), puzzle.homes.iter())
}

fn hash<'a>(text: String, numbers: impl Iterator<Item = &'a u32>) -> u64 {
    let mut bytes = (text + "\n").into_bytes();
    bytes.extend(numbers.flat_map(|number| number.to_le_bytes()));
    XxHash3_64::oneshot(&bytes)
}
