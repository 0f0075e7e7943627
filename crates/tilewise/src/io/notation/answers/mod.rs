//! A student's file of answers: which lines are for which board, and what they say.
//!
//! | File | Job |
//! |---|---|
//! | `line` | Tells moves from a claim that there is no solution, and both from other text |
//! | `block` | Reads the lines of one board, which may be the whole output of a program |
//! | `numbered` | Gives each board the lines under its number |
//! | `ordered`, `placement`, `alignment` | Gives each board a line by their order, even if some are missing |
//! | `sheet` | Holds the boards that were set, and what a file says about each |
//!
//! A file may be open to several readings. The one under which most boards are solved is taken, since
//! moves hardly ever solve a board by chance.

mod alignment;
mod block;
mod line;
mod numbered;
mod ordered;
mod placement;
mod sheet;

use std::io::Read;

pub(crate) use sheet::{Attempted, Said, SetProblem, Sheet};

use super::cells::Lines;
use super::counted;
use super::moves::Notation;
use crate::{Failure, Message, setting};
use line::AnswerLine;
use numbered::Numbering;
use sheet::Exercise;

/// The most bytes, and the most lines, of one file.
const MOST_BYTES: usize = 64 << 20;
const MOST_LINES: usize = 1_000_000;

/// The answer that `source` gives to each of the `problems`, of which there is at least one. It
/// fails for a source that is not text.
pub(crate) fn read(
    problems: &[SetProblem],
    notation: Option<Notation>,
    source: impl Read,
) -> Result<Sheet, Failure> {
    let lines = lines(source)?;
    let mut sheet = best_reading(&Exercise { problems, notation }, &lines);
    // If the directions were meant the other way, most answers have failed. That earns no grade,
    // since a move in the wrong direction would then count as a right one.
    let failed = sheet.answers.iter().filter(|answer| answer.has_failed()).count();
    if notation.is_none() && failed > sheet.solved() {
        let reversed = Exercise { problems, notation: Some(Notation::Tile) };
        let solved = best_reading(&reversed, &lines).solved();
        if solved > sheet.solved() {
            let boards = counted(solved, "board");
            let note = format!("read as the way the tiles go, the moves would solve {boards}");
            let advice = ": use " + setting("notation").to(Notation::Tile);
            sheet.notes.push(Message::from(note).advice(advice));
        }
    }
    Ok(sheet)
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
    // Of readings that solve equally many boards, the earliest here is taken.
    let by_order = || Some(ordered::read(exercise, lines));
    let others = match [&worded, &signed, &bare].map(is_certain) {
        [true, true, _] => vec![read(&worded), read(&signed)],
        [true, ..] => vec![read(&worded)],
        [_, true, _] => vec![read(&signed), read(&worded)],
        [.., true] => vec![read(&signed), read(&bare), by_order(), read(&worded)],
        _ => vec![read(&signed), by_order(), read(&bare), read(&worded)],
    };
    others.into_iter().flatten().rev().max_by_key(Sheet::solved).unwrap_or_default()
}
