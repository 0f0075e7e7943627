//! One board's answer as a JSON object. Fields that do not apply are left out.

use std::fmt::Display;

use serde::{Serialize, Serializer};
use tilewise::{Board, Notation, Report};

#[derive(Default, Serialize)]
pub struct Record<'a> {
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Text<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    optimal: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lower_bound: Option<usize>,
    #[serde(flatten)]
    work: Option<Work>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<u64>,
}

#[derive(Serialize)]
struct Work {
    method: Text<'static>,
    generated: u64,
    expanded: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    most_held: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    generations: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    seed: Option<u64>,
    seconds: f64,
}

/// Streams into the output, since the moves of a huge board take hundreds of megabytes as text.
struct Text<'a>(Box<dyn Display + 'a>);

impl Serialize for Text<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}

impl<'a> Record<'a> {
    pub fn new(board: &'a Board, report: &'a Report, notation: Notation) -> Self {
        let solution = report.solution();
        Self {
            status: report.status(),
            moves: solution.map(|found| Text(Box::new(notation.display(board, found.moves())))),
            length: solution.map(|found| found.length()),
            optimal: report.lower_bound().map(|_| solution.is_some_and(|found| found.is_optimal())),
            lower_bound: report.lower_bound(),
            work: Some(Work {
                method: Text(Box::new(report.method)),
                generated: report.generated,
                expanded: report.expanded,
                most_held: report.most_held,
                depth: report.depth,
                generations: report.generations,
                seed: report.seed,
                seconds: report.time.as_secs_f64(),
            }),
            reason: report.reason(),
            ..Self::default()
        }
    }

    pub fn invalid(reason: String) -> Self {
        Self { status: "invalid", reason: Some(reason), ..Self::default() }
    }
}
