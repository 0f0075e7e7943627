//! An analysis as a table for people.

use std::fmt::Display;
use std::io::{self, Write};

use tilewise_frontend::fields::written_mistakes;

use super::Answer;
use crate::wording::flags;

/// A larger board is named by its size.
const MOST_CELLS_WRITTEN: usize = 100;

pub(super) fn write(out: &mut dyn Write, answer: &Answer) -> io::Result<()> {
    let &Answer { task, questions, analysis, notation } = answer;
    let (board, report) = (task.start(), analysis.report());
    let size = board.size();
    rows(
        out,
        "board",
        [if size.cells() > MOST_CELLS_WRITTEN { &size as &dyn Display } else { board }],
    )?;
    rows(out, "goal", task.goal())?;
    let at_least = || report.lower_bound().map(|bound| format!("at least {bound}"));
    rows(out, "distance", analysis.distance().map(|it| it.to_string()).or_else(at_least))?;
    let best = analysis.best_slides().map(|slides| {
        let each = slides.iter().map(|&slide| notation.write_slide(board, slide));
        or_none(Vec::from_iter(each)).join(" ")
    });
    rows(out, "best moves", best)?;
    rows(out, "count", analysis.count())?;
    let solutions = analysis.solutions().unwrap_or_default().iter();
    rows(out, "solutions", solutions.map(|found| notation.display(board, found.slides())))?;
    if let Some((mistakes, moves)) = analysis.mistakes().zip(questions.moves.as_ref()) {
        let each = mistakes.iter().zip(written_mistakes(board, moves, analysis, notation));
        let each = each.map(|(mistake, [made, better])| {
            let better = if mistake.better.is_some() { &better } else { "to stop" };
            format!("move {}: {made} loses {}; better was {better}", mistake.number, mistake.loss)
        });
        rows(out, "mistakes", or_none(each.collect()))?;
    }
    let ending = |is_reached| if is_reached { "reached" } else { "not reached" };
    rows(out, "ending", analysis.reaches_goal().map(|it| format!("the goal is {}", ending(it))))?;
    rows(out, report.status(), report.failure().map(|why| flags(&why.message)))
}

/// One row for each of `values`, the first with `name`.
fn rows(
    out: &mut dyn Write,
    mut name: &str,
    values: impl IntoIterator<Item = impl Display>,
) -> io::Result<()> {
    values.into_iter().try_for_each(|value| {
        writeln!(out, "{}", format!("{:12}{value}", std::mem::take(&mut name)).trim_end())
    })
}

fn or_none(texts: Vec<String>) -> Vec<String> {
    if texts.is_empty() { vec!["none".into()] } else { texts }
}
