//! Grades as a table and as CSV, for the command line and for Python.
//!
//! File names and reasons hold the students' own text, which must not act on a terminal or in a
//! spreadsheet.

use std::io;

use tilewise::grade::Mark;
use tilewise_frontend::json::GradeRecord;

use crate::console::plain_text;

/// The most boards that the last column of a row names.
const MOST_NAMED: usize = 8;

/// A header, and for each file a row that counts its verdicts and names the boards to look at.
pub fn grades_table(records: &[GradeRecord]) -> Vec<Vec<String>> {
    let header = ["file"].iter().chain(Mark::NAMES).chain(&[""]).map(ToString::to_string);
    let files = records.chunk_by(|one, next| one.board < next.board).map(|grades| {
        let count = |name: &&str| grades.iter().filter(|grade| grade.verdict == *name).count();
        let counts = Mark::NAMES.iter().map(|name| count(name).to_string());
        let name = plain_text(grades[0].file.into());
        [name].into_iter().chain(counts).chain([plain_text(remark(grades))]).collect()
    });
    [header.collect()].into_iter().chain(files).collect()
}

/// The one reason that all the boards have, or else what is amiss with the first few.
fn remark(grades: &[GradeRecord]) -> String {
    if let Some(reason) = &grades[0].reason
        && grades.iter().all(|grade| grade.reason == grades[0].reason)
    {
        return reason.clone();
    }
    let mut faults = grades.iter().filter_map(|grade| match (grade.excess, &grade.reason) {
        (Some(excess), _) => Some(format!("{}: longer by {excess}", grade.board)),
        (_, reason) => reason.as_ref().map(|_| format!("{}: {}", grade.board, grade.verdict)),
    });
    let mut named = Vec::from_iter(faults.by_ref().take(MOST_NAMED));
    named.extend(
        Some(faults.count()).filter(|&more| more > 0).map(|more| format!("and {more} more")),
    );
    named.join("; ")
}

/// A header, and a row for each file and board.
pub fn grades_csv(records: &[GradeRecord]) -> io::Result<Vec<u8>> {
    fn figure(value: Option<impl ToString>) -> String {
        value.map(|value| value.to_string()).unwrap_or_default()
    }
    let mut csv = csv::Writer::from_writer(Vec::new());
    csv.write_record(["file", "board", "verdict", "length", "excess", "reason", "cost", "line"])?;
    for GradeRecord { file, board, verdict, length, excess, reason, cost, line } in records {
        let (file, reason) = (inert(file), inert(reason.as_deref().unwrap_or_default()));
        let [board, length, line] = [Some(*board), *length, *line].map(figure);
        let [excess, cost] = [*excess, *cost].map(figure);
        csv.write_record([&file, &board, verdict, &length, &excess, &reason, &cost, &line])?;
    }
    csv.into_inner().map_err(|error| error.into_error())
}

/// `text` with an apostrophe wherever a spreadsheet could see a formula begin: at its start, and
/// after a semicolon, at which some spreadsheets split their cells.
pub(crate) fn inert(text: &str) -> String {
    let guarded =
        |part: &str| match part.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@']) {
            true => format!("'{part}"),
            false => part.to_owned(),
        };
    Vec::from_iter(plain_text(text.into()).split(';').map(guarded)).join(";")
}
