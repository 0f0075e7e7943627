//! The rows as a table for people.

use std::io::{self, Write};
use std::time::Duration;

use indicatif::HumanCount;
use tilewise::compare::MethodRow;

use crate::wording::aligned;

const HEADER: [&str; 10] = [
    "method",
    "solved",
    "length",
    "/shortest",
    "generated",
    "expanded",
    "branching",
    "held",
    "time",
    "",
];

pub fn write(out: &mut dyn Write, rows: &[MethodRow], is_priced: bool) -> io::Result<()> {
    let mut header = HEADER;
    if is_priced {
        (header[2], header[3]) = ("cost", "/cheapest");
    }
    let lines: Vec<_> =
        [header.map(String::from)].into_iter().chain(rows.iter().map(cells)).collect();
    out.write_all(aligned(&lines).as_bytes())
}

fn cells(row: &MethodRow) -> [String; HEADER.len()] {
    [
        row.method.clone(),
        format!("{}/{}", row.solved, row.boards),
        or_dash(row.cost.or(row.length).map(|length| format!("{length:.1}"))),
        ratio(row),
        count(row.generated),
        count(row.expanded),
        or_dash(row.branching_factor.map(|factor| format!("{factor:.2}"))),
        count(row.most_held),
        time(row.seconds),
        row.reason.clone().unwrap_or_default(),
    ]
}

fn or_dash(text: Option<String>) -> String {
    text.unwrap_or_else(|| "-".to_owned())
}

pub fn ratio(row: &MethodRow) -> String {
    let sign = if row.length_ratio_exact == Some(true) { "" } else { "≤" };
    or_dash(row.length_ratio.map(|ratio| format!("{sign}{ratio:.3}")))
}

pub fn count(mean: Option<f64>) -> String {
    or_dash(mean.map(|mean| HumanCount(mean.round() as u64).to_string()))
}

pub fn time(seconds: Option<f64>) -> String {
    or_dash(seconds.map(|seconds| format!("{:.1?}", Duration::from_secs_f64(seconds))))
}
