//! A report or an analysis as named values: the fields of the JSON object, and of the Python class.

use std::fmt::Display;

use tilewise::internal::wide_lower_bound;
use tilewise::{Analysis, Arrangement, Count, Message, Metric, Notation, Report, Slides};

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
    /// A whole number of any size.
    Large(&'a Count),
    /// Several values.
    List(&'a [Field<'a>]),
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
    let (solution, bound, failure) =
        (report.solution(), wide_lower_bound(report), report.failure());
    let moves = solution.map(|found| notation.display(start, found.slides()));
    let priced = solution.filter(|_| report.metric != Metric::Single);
    let (code, reason) = failure.map(|why| (why.code.word(), word(&why.message))).unzip();
    let stopped_by = report.stopped_by();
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
        ("stopped_by", stopped_by.as_ref().map(|code| Text(code))),
    ])
}

/// The same for an analysis, which was asked about these `moves` if it has mistakes.
pub fn with_analysis_fields<T>(
    (start, moves, analysis): (&Arrangement, Option<&Slides>, &Analysis),
    notation: Notation,
    word: impl FnOnce(&Message) -> String,
    read: impl FnOnce(&[(&'static str, Option<Field>)]) -> T,
) -> T {
    use Field::{Count, Flag, Large, List, Seconds, Text};
    let (report, mistakes) = (analysis.report(), analysis.mistakes());
    let gap = if matches!(notation, Notation::Blank | Notation::Tile) { "" } else { " " };
    let best_moves = analysis.best_slides().map(|slides| {
        Vec::from_iter(slides.iter().map(|&slide| notation.write_slide(start, slide))).join(gap)
    });
    let texts = analysis.solutions().unwrap_or_default().iter();
    let texts = Vec::from_iter(texts.map(|it| notation.display(start, it.slides())));
    let solutions = Vec::from_iter(texts.iter().map(|text| Text(text)));
    let all = mistakes.unwrap_or_default();
    let numbers = Vec::from_iter(all.iter().map(|mistake| Count(mistake.number as u64)));
    let losses = Vec::from_iter(all.iter().map(|mistake| Count(mistake.loss)));
    let pairs = moves.map(|moves| written_mistakes(start, moves, analysis, notation));
    let better = Vec::from_iter(pairs.iter().flatten().map(|[_, better]| Text(better)));
    let (code, reason) = report.failure().map(|why| (why.code.word(), word(&why.message))).unzip();
    read(&[
        ("status", Some(Text(&report.status()))),
        ("distance", analysis.distance().map(Count)),
        ("best_moves", best_moves.as_ref().map(|moves| Text(moves))),
        ("count", analysis.count().map(Large)),
        ("solutions", analysis.solutions().map(|_| List(&solutions))),
        ("mistakes", mistakes.map(|_| List(&numbers))),
        ("better_moves", mistakes.map(|_| List(&better))),
        ("losses", mistakes.map(|_| List(&losses))),
        ("reaches_goal", analysis.reaches_goal().map(Flag)),
        ("lower_bound", wide_lower_bound(report).map(Count)),
        ("generated", Some(Count(report.generated))),
        ("expanded", Some(Count(report.expanded))),
        ("seconds", Some(Seconds(report.time.as_secs_f64()))),
        ("reason", reason.as_ref().map(|reason| Text(reason))),
        ("code", code.as_ref().map(|code| Text(code))),
    ])
}

/// For each mistake among `moves`: the move that was made, and a better one or nothing.
pub fn written_mistakes(
    start: &Arrangement,
    moves: &Slides,
    analysis: &Analysis,
    notation: Notation,
) -> Vec<[String; 2]> {
    let mut mistakes = analysis.mistakes().unwrap_or_default().iter().peekable();
    let (mut board, mut pairs) = (start.clone(), Vec::new());
    for (number, slide) in (1..).zip(moves.iter()) {
        if let Some(mistake) = mistakes.next_if(|mistake| mistake.number == number) {
            let text = |slide| notation.write_slide(&board, slide);
            pairs.push([text(slide), mistake.better.map(text).unwrap_or_default()]);
        }
        board.slide(slide);
    }
    pairs
}
