//! A report as named values: the fields of the JSON object, and of the Python class.

use std::fmt::Display;

use super::report::{Report, failure_of};
use crate::notation::written;
use crate::{Arrangement, Message, Metric, Notation};

/// The value of one field.
pub enum Field<'a> {
    /// It can be streamed: the moves of a huge board take hundreds of megabytes as text.
    Text(&'a dyn Display),
    /// A whole number.
    Count(u64),
    /// Yes or no.
    Flag(bool),
    /// A number of seconds.
    Seconds(f64),
}

/// Gives `read` the names and values of all the fields, in order: `None` where one does not apply.
/// `notation` serves the start, and `word` makes the text of the reason.
pub fn with_fields<T>(
    (start, report): (&Arrangement, &Report),
    notation: Notation,
    word: impl FnOnce(&Message) -> String,
    read: impl FnOnce(&[(&'static str, Option<Field>)]) -> T,
) -> T {
    use Field::{Count, Flag, Seconds, Text};
    let (solution, bound, failure) = (report.solution(), report.cost_bound(), failure_of(report));
    let moves = solution.map(|found| written(notation, start, found.slides()));
    let priced = solution.filter(|_| report.metric != Metric::Single);
    let (code, reason) = failure.map(|why| (why.code.word(), word(&why.message))).unzip();
    read(&[
        ("status", Some(Text(&report.status()))),
        ("moves", moves.as_ref().map(|moves| Text(moves))),
        ("length", solution.map(|found| Count(found.length() as u64))),
        ("cost", priced.map(|found| Count(found.cost()))),
        ("optimal", bound.map(|_| Flag(solution.is_some_and(|found| found.is_optimal())))),
        ("lower_bound", bound.map(Count)),
        ("method", Some(Text(&report.method))),
        ("generated", Some(Count(report.generated))),
        ("expanded", Some(Count(report.expanded))),
        ("most_held", report.most_held.map(Count)),
        ("depth", report.depth.map(Count)),
        ("generations", report.generations.map(Count)),
        ("seed", report.seed.map(Count)),
        ("seconds", Some(Seconds(report.time.as_secs_f64()))),
        ("reason", reason.as_ref().map(|reason| Text(reason))),
        ("code", code.as_ref().map(|code| Text(code))),
    ])
}
