//! A student's file of answers: which lines are for which board, and what they say.
//!
//! | File | Job |
//! |---|---|
//! | `line` | Tells moves from a claim that there is no solution, and both from other text |
//! | `block` | Reads the lines of one board, which may be the whole output of a program |
//! | `numbered` | Gives each board the lines under its number |
//! | `ordered`, `alignment` | Gives each board a line by their order, even if some are missing |
//!
//! A file may be open to several readings. The one under which most boards are solved is taken, since
//! moves hardly ever solve a board by chance.

mod alignment;
mod block;
mod line;
mod numbered;
mod ordered;
mod sheet;

use std::io::Read;

pub(crate) use sheet::{Attempted, Said, Sheet};

use super::cells::Lines;
use super::moves::Notation;
use crate::model::problem::Problem;
use crate::{Failure, Message, setting};
use line::AnswerLine;
use numbered::Numbering;
use sheet::Exercise;

/// The most bytes, and the most lines, of one file.
const MOST_BYTES: usize = 64 << 20;
const MOST_LINES: usize = 1_000_000;

/// The answer that `source` gives to each of the `problems`, of which there is at least one. Each comes
/// with whether it is known to be unsolvable. It fails for a source that is not text.
pub(crate) fn read(
    problems: &[(Problem, bool)],
    notation: Option<Notation>,
    source: impl Read,
) -> Result<Sheet, Failure> {
    let lines = lines(source)?;
    let usual = best_reading(&Exercise { problems, notation, is_reversed: false }, &lines);
    // If the directions were meant the other way, most answers would have failed.
    let failed = usual.answers.iter().filter(|answer| answer.has_failed()).count();
    if notation.is_some() || failed <= usual.solved() {
        return Ok(usual);
    }
    let mut other = best_reading(&Exercise { problems, notation, is_reversed: true }, &lines);
    if other.solved() <= usual.solved() {
        return Ok(usual);
    }
    let note = Message::from("the letters were read as the way the tiles go, not the blank");
    other
        .notes
        .push(note.advice(": to refuse that, give " + setting("notation").to(Notation::Blank)));
    Ok(other)
}

fn lines(source: impl Read) -> Result<Vec<AnswerLine>, Failure> {
    let (mut source, mut lines, mut bytes) = (Lines::new(source), Vec::new(), 0);
    while let Some((text, _)) = source.piece(usize::MAX) {
        bytes += text.len();
        if bytes > MOST_BYTES || lines.len() == MOST_LINES {
            let limit = format!("{} MiB or {MOST_LINES} lines", MOST_BYTES >> 20);
            return Err(failure!(TooLarge, "the file has over {limit}, the limit"));
        }
        lines.push(AnswerLine::new(lines.len() + 1, text));
    }
    source.fault.map_or(Ok(lines), Err)
}

fn best_reading(exercise: &Exercise, lines: &[AnswerLine]) -> Sheet {
    if exercise.problems.len() == 1 {
        return Sheet { answers: vec![block::read(exercise, 0, lines)], notes: Vec::new() };
    }
    let [worded, signed, bare] = Numbering::of(exercise, lines);
    let read = |numbering: &Option<Numbering>| Some(numbering.as_ref()?.read(exercise, lines));
    let is_certain = |it: &Option<Numbering>| it.as_ref().is_some_and(|it| it.is_certain);
    if let Some(sheet) = is_certain(&worded).then(|| read(&worded)).flatten() {
        return sheet;
    }
    // Of readings that solve equally many boards, the earliest here is taken.
    let by_order = || Some(ordered::read(exercise, lines));
    let others = match (is_certain(&signed), is_certain(&bare)) {
        (true, _) => vec![read(&signed), read(&worded)],
        (_, true) => vec![read(&signed), read(&bare), by_order(), read(&worded)],
        _ => vec![read(&signed), by_order(), read(&bare), read(&worded)],
    };
    others.into_iter().flatten().rev().max_by_key(Sheet::solved).unwrap_or_default()
}
