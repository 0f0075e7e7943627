//! What the commands that answer boards say alike.

use std::io::Write;

use tilewise::{Failure, Limit, Metric, Notation, Outcome, Report, Solution, Task};
use tilewise_frontend::fields::Field;
use tilewise_frontend::json::{Fields, Record, write_line};

use crate::console::Console;
use crate::fatal::{Exit, Fatal};
use crate::place::Place;
use crate::wording::flags;

/// Gives `write` the fields that say which board an answer is for.
pub fn placed<T>(place: &Place, task: Option<&Task>, write: impl FnOnce(&Fields) -> T) -> T {
    let file = place.file.as_ref().map(|file| Field::Text(file));
    let goal = task.and_then(Task::goal).map(|goal| Field::Text(goal));
    let line = (place.line > 0).then_some(Field::Count(place.line));
    write(&[("goal", goal), ("file", file), ("line", line)])
}

/// Answers `invalid`, and says why.
pub fn refuse(place: &Place, error: Failure, as_json: bool, console: &Console) -> Exit {
    let (answer, notation) = (Err(&error), Notation::Blank);
    console.print(|out| match as_json {
        true => placed(place, None, |more| {
            write_line(out, &Record { answer, notation, word: &flags, more })
        }),
        false => writeln!(out, "invalid"),
    });
    console.say(format_args!("error: {}", place.explain(&error)));
    Fatal::from(error).exit
}

/// The answer in words, for people.
pub fn summary(report: &Report) -> String {
    let reason = report.failure().map_or_else(String::new, |why| flags(&why.message));
    let (bound, is_priced) = (report.lower_bound().unwrap_or(0), report.metric != Metric::Single);
    let (best, has) = if is_priced { ("cheapest", "costs") } else { ("shortest", "has") };
    let moves = |count| format!("{count} move{}", if count == 1 { "" } else { "s" });
    let found = |solution: &Solution| {
        let cost = is_priced.then(|| format!(", cost {}", solution.cost()));
        moves(solution.length()) + &cost.unwrap_or_default()
    };
    let mut text = match &report.outcome {
        Outcome::Solved(solution) if solution.is_optimal() => {
            format!("{}, proven {best}", found(solution))
        }
        Outcome::Solved(solution) => {
            let cause = match report.limit {
                Some(Limit::Time) => " within the time limit",
                Some(Limit::Memory) => " within the memory limit",
                Some(Limit::Nodes) => " within the node limit",
                Some(Limit::Cancelled) => " before the interruption",
                _ => "",
            };
            format!(
                "{}, not proven {best}{cause}; the {best} {has} at least {bound}",
                found(solution)
            )
        }
        Outcome::Stopped { .. } => {
            let least = if is_priced { bound.to_string() } else { moves(bound) };
            format!("stopped: {reason}; a solution {has} at least {least}")
        }
        _ => return ["unsolvable: ", &reason].concat(),
    };
    if let (Some(seed), Some(generations)) = (report.seed, report.generations) {
        text += &format!(" (seed {seed}, generation {generations})");
    } else if let Some(seed) = report.seed {
        text += &format!(" (seed {seed})");
    } else if let (Some(most_held), Some(depth)) = (report.most_held, report.depth) {
        let Report { generated, expanded, time, .. } = report;
        text += &format!(
            " ({generated} generated, {expanded} expanded, {most_held} held at once, depth {depth}, {time:.1?})"
        );
    }
    text
}
