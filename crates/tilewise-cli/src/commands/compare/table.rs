//! The rows as a table for people, and as CSV.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;
use tilewise::compare::{Comparison, Interval, MethodRow, Study};
use tilewise_frontend::json::RowRecord;

use crate::grades::inert;
use crate::wording::aligned;

pub fn write(out: &mut dyn Write, comparison: &Comparison) -> io::Result<()> {
    let study = comparison.study();
    let mut header = vec!["method"];
    header.extend(study.vary.as_ref().map(|vary| vary.option()));
    header.extend(study.by.map(|_| "distance"));
    header.push("solved");
    header.extend(if comparison.is_priced() {
        ["cost", "/cheapest"]
    } else {
        ["length", "/shortest"]
    });
    header.extend(["generated", "expanded", "branching", "held", "time", ""]);
    let mut lines = vec![Vec::from_iter(header.into_iter().map(String::from))];
    lines.extend(comparison.rows().iter().map(|row| cells(row, study)));
    out.write_all(aligned(&lines).as_bytes())
}

/// The text of `--csv`. In Python a method's name can be a student's, so it is kept from being a formula.
pub fn comparison_csv(comparison: &Comparison) -> io::Result<Vec<u8>> {
    let mut csv = csv::Writer::from_writer(Vec::new());
    for mut row in comparison.rows() {
        row.method = inert(&row.method);
        csv.serialize(RowRecord(&row, comparison.study()))?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

fn cells(row: &MethodRow, study: &Study) -> Vec<String> {
    let (intervals, length) = (&row.intervals, row.cost.or(row.length));
    let mut cells = vec![row.method.clone()];
    cells.extend(study.vary.as_ref().map(|_| value(row).unwrap_or("-").to_owned()));
    cells.extend(study.by.map(|_| row.distance.map_or("?".to_owned(), |it| it.to_string())));
    let percent = |it: Interval| format!(" ({:.0}-{:.0}%)", 100.0 * it.low, 100.0 * it.high);
    let share = intervals.solved_share.map(percent).unwrap_or_default();
    cells.extend([
        format!("{}/{}{share}", row.solved, row.attempts),
        with_margin(length, intervals.cost.or(intervals.length), decimal::<1>),
        sign(row).to_owned() + &with_margin(row.length_ratio, intervals.length_ratio, decimal::<3>),
        with_margin(row.generated, intervals.generated, count),
        with_margin(row.expanded, intervals.expanded, count),
        with_margin(row.branching_factor, intervals.branching_factor, decimal::<2>),
        with_margin(row.most_held, intervals.most_held, count),
        with_margin(row.seconds, intervals.seconds, time),
        row.reason.clone().unwrap_or_default(),
    ]);
    cells
}

/// The value of the option that is varied.
pub fn value(row: &MethodRow) -> Option<&str> {
    Some(row.setting.as_ref()?.split_once('=')?.1)
}

/// `12.5 ±1.3`, or without an interval the mean alone.
fn with_margin(
    mean: Option<f64>,
    interval: Option<Interval>,
    text: fn(Option<f64>) -> String,
) -> String {
    let margin = mean.zip(interval).map(|(mean, it)| format!(" ±{}", text(Some(it.high - mean))));
    text(mean) + &margin.unwrap_or_default()
}

fn decimal<const PLACES: usize>(mean: Option<f64>) -> String {
    or_dash(mean.map(|mean| format!("{mean:.PLACES$}")))
}

fn sign(row: &MethodRow) -> &'static str {
    if row.length_ratio_exact == Some(false) { "≤" } else { "" }
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".to_owned())
}

pub fn ratio(row: &MethodRow) -> String {
    sign(row).to_owned() + &decimal::<3>(row.length_ratio)
}

pub fn count(mean: Option<f64>) -> String {
    or_dash(mean.map(|mean| HumanCount(mean.round() as u64).to_string()))
}

pub fn time(seconds: Option<f64>) -> String {
    or_dash(seconds.map(|seconds| format!("{:.1?}", Duration::from_secs_f64(seconds))))
}
