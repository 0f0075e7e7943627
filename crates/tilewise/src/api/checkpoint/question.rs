//! What a checkpoint's answers are answers to: the options of the run, and each board.

use std::fmt::Display;

use twox_hash::XxHash3_64;

use crate::engine::genetic::Settings;
use crate::model::board::Puzzle;
use crate::{Heuristic, Options, Task};

/// The name and the text of each optional field of a struct that is listed before the semicolon. Its
/// other fields must be listed after it, so that a new option cannot be forgotten.
macro_rules! texts {
    ($value:expr, $kind:ident { $($plain:ident),+; $($other:ident),+ }) => {{
        let $kind { $($plain,)+ $($other: _,)+ } = $value;
        vec![$((stringify!($plain), text($plain.as_ref()))),+]
    }};
}

fn text(value: Option<impl Display>) -> Option<String> {
    value.map(|value| value.to_string())
}

/// The options that can change an answer, by name, each with its value unless that is the default.
pub(super) fn decisive(options: &Options) -> Vec<(&'static str, Option<String>)> {
    let &Options { method, optimal, time_limit, node_limit, memory_limit, ref genetic, .. } =
        options;
    // With `optimal`, an answer that a limit cut short is never kept.
    let limit = |value: Option<String>| value.filter(|_| !optimal);
    let general = vec![
        ("method", text(Some(method))),
        ("optimal", text(optimal.then_some(true))),
        ("undo_moves", text(options.undo_moves.then_some(true))),
        ("time_limit", limit(text(time_limit.map(|limit| limit.as_secs_f64())))),
        ("node_limit", limit(text(node_limit))),
        ("memory_limit", limit(text(memory_limit))),
    ];
    let of_searches = texts! { options, Options {
        effort, heuristic, weight, move_order, goal_test, ties, beam_width, seed;
        method, optimal, undo_moves, time_limit, node_limit, memory_limit, genetic,
        // These are part of each board's key.
        goal, metric, tile_costs, pieces,
        // These change no answer.
        tree, steps, threads, checkpoint, no_vectors
    }};
    let of_genetic = texts! { genetic, Settings {
        preset, population, generations, genome_length, crossover_rate, mutation_rate, islands,
        segment_bits, mutation_bits, mutation_growth, elite;
        fitness, selection, crossover, without, parts
    }};
    let is_inadmissible = !options.heuristic.as_ref().is_none_or(Heuristic::is_admissible);
    let without = Vec::from_iter(genetic.without.iter().map(ToString::to_string)).join(",");
    let [fitness, selection, crossover, mutation] =
        genetic.parts.are_given().map(|is_given| text(is_given.then_some("custom")));
    let of_parts = vec![
        ("admissible", text(is_inadmissible.then_some(false))),
        ("batch", text(options.batch())),
        ("without", Some(without).filter(|names| !names.is_empty())),
        ("fitness", fitness.or(text(genetic.fitness))),
        ("selection", selection.or(text(genetic.selection))),
        ("crossover", crossover.or(text(genetic.crossover))),
        ("mutation", mutation),
    ];
    [general, of_searches, of_genetic, of_parts].concat()
}

/// A hash of a board with its goal and its costs. It is part of the file format.
pub(super) fn key(task: &Task, options: &Options) -> u64 {
    let (size, goal) = (task.start().size(), task.goal_or(&options.goal));
    if task.is_ordinary(options)
        && let (Some(board), Ok(goal)) = (task.start().as_board(), goal.board(size))
    {
        return puzzle_key(&Puzzle::new(board, &goal));
    }
    let (pieces, costs) = (task.start().kind_of_pieces(), options.tile_costs.iter().flatten());
    // A goal knows rigid pieces by their names.
    let rigid = task.start().is_rigid().then(|| format!(" {pieces} {}", task.start()));
    let (metric, rigid) = (options.metric_of(pieces), rigid.unwrap_or_default());
    hash(format!("{size} {metric} {goal}{rigid}"), task.start().codes().iter().chain(costs))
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
