//! Answers without numbers, a line for each board.
//!
//! A board is not graded if its line is in doubt, and the lines that it may have say different things.

use std::slice;

use super::block;
use super::line::{AnswerLine, LineKind};
use super::placement::{Evidence, WeighedLine};
use super::sheet::{Attempted, Exercise, Said, Sheet};
use crate::Message;
use crate::io::notation::counted;

/// The most skipped lines that get a note each.
const MOST_NOTES: usize = 3;

pub(super) fn read(exercise: &Exercise, lines: &[AnswerLine]) -> Sheet {
    let boards = exercise.problems.len();
    let evidence = Evidence::new(exercise, lines);
    let lines = &evidence.lines;
    let count = lines.iter().filter(|line| line.kind.is_answer()).count();
    let tally = format!("the file has {} for {boards} boards", counted(count, "answer"));
    let Some(places) = evidence.places() else {
        let cause = Message::from(format!("{tally}, too many to place without numbers"));
        return Sheet { answers: vec![Attempted::unreadable(1, cause); boards], notes: Vec::new() };
    };

    let skipped = Vec::from_iter(evidence.skipped(&places).map(|it| it.line));
    let mut answers = Vec::<Attempted>::new();
    for (board, places) in places.iter().enumerate() {
        // A file may well leave out the empty line of a board that needs no move.
        let goes_on =
            answers.last().map_or(count > 0, |last| !matches!(last.said, Said::Missing(_)));
        let answer = |place: &Option<usize>| match place.map(|at| lines[at].line) {
            Some(line) => block::read_among_others(exercise, board, slice::from_ref(line)),
            None if evidence.is_solved[board] && goes_on => block::read(exercise, board, &[]),
            None => Attempted::missing("no line is for this board"),
        };
        let mut each = places.iter().map(answer);
        let first = each.next().unwrap_or_else(|| answer(&None));
        let agrees = |other: Attempted| match (&first.said, other.said) {
            (Said::Missing(_), Said::Missing(_)) => true,
            (one, other) => *one == other,
        };
        // Of the lines that the first board may have, the earlier ones are likely to be a title.
        let texts = places.iter().flatten().map(|&at| &lines[at]);
        let mut texts = texts.filter(|it| it.kind != LineKind::Blank);
        let doubtful = if board == 0 { texts.next_back() } else { texts.next() };
        answers.push(match doubtful.filter(|_| !each.all(agrees)) {
            Some(WeighedLine { line, .. }) => {
                let cause = format!("it is not clear whether {} is for this board", line.cited());
                Attempted::unreadable(line.number, cause)
            }
            None => first,
        });
    }

    let has_gap = |(board, places): (usize, &Vec<Option<usize>>)| {
        !evidence.is_solved[board] && places.contains(&None)
    };
    let mut notes =
        Vec::from_iter(skipped.iter().take(MOST_NOTES).map(|line| {
            Message::from(format!("{} is for no board, and was skipped", line.cited()))
        }));
    if skipped.len() > MOST_NOTES || count > boards || places.iter().enumerate().any(has_gap) {
        notes.push(
            format!("{tally}; they were placed by their order and by the boards that they solve")
                .into(),
        );
        answers =
            answers.into_iter().map(|it| it.reworded(|why| why + format!("; {tally}"))).collect();
    }
    // A lost line and a doubled one leave the count right, and shift all the answers between them.
    let is_strayed = |&(answer, places): &(&Attempted, &Vec<Option<usize>>)| {
        answer.has_failed() && places.iter().flatten().any(|&at| lines[at].solves.is_some())
    };
    let strayed = answers.iter().zip(&places).filter(is_strayed).count();
    if strayed > 1 && notes.is_empty() {
        notes.push(
            format!("{strayed} lines solve a board, but not the one in whose place they stand")
                .into(),
        );
    }
    Sheet { answers, notes }
}
