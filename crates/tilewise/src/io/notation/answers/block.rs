//! The answer to one board: a line, or the whole output of a program with its chatter.

use super::line::{AnswerLine, LineKind};
use super::sheet::{Attempted, Exercise, Said};
use crate::Message;
use crate::io::notation::beside::moves_beside_boards;
use crate::io::notation::sequence::is_sequence;
use crate::io::notation::steps::LONG;

type Sorted<'a> = [(&'a AnswerLine, LineKind)];

struct OneBoard<'a> {
    exercise: &'a Exercise<'a>,
    board: usize,
}

/// What the `lines` say about this `board`.
pub(super) fn read(exercise: &Exercise, board: usize, lines: &[AnswerLine]) -> Attempted {
    let block = OneBoard { exercise, board };
    let sorted = Vec::from_iter(lines.iter().map(|line| (line, line.kind(exercise, board))));
    let first = |wanted: LineKind| sorted.iter().find(|it| it.1 == wanted).map(|it| it.0);
    let boards = block.boards(lines);
    let has_moved = boards.as_ref().is_some_and(|(_, moved)| *moved);
    let moves = lines_of_moves(&sorted, boards.is_some());
    let claim = first(LineKind::Claim);
    let answer = match (claim, boards, &moves[..]) {
        (Some(claim), ..) if has_moved || moves.iter().any(|it| !is_number(it.0)) => {
            let cause = format!(
                "{} says that there is no solution, but there are moves too",
                claim.cited()
            );
            Attempted::unreadable(claim.number, cause)
        }
        (Some(claim), ..) => Attempted { said: Said::Unsolvable, line: Some(claim.number) },
        (_, Some((answer, true)), _) | (_, Some((answer, _)), []) => return answer,
        (_, _, [_, ..]) => block.of_moves(&moves),
        _ => return block.without_moves(&sorted),
    };
    // A line with a slip of the pen looks like chatter, so a failure names any that was left out.
    let is_kept =
        |line: &AnswerLine| moves.binary_search_by_key(&line.number, |it| it.0.number).is_ok();
    let is_doubtful = |line: &AnswerLine| !line.text.contains([':', '=']) && !is_kept(line);
    match sorted.iter().rfind(|it| it.1 == LineKind::Other && is_doubtful(it.0)) {
        Some((line, _)) => answer.reworded(|why| why + format!("; {} was skipped", line.cited())),
        None => answer,
    }
}

/// The same where there are other boards. If the first line solves one of those, the reason says so.
pub(super) fn read_among_others(
    exercise: &Exercise,
    board: usize,
    lines: &[AnswerLine],
) -> Attempted {
    let answer = read(exercise, board, lines);
    let first = lines.iter().find(|line| answer.has_failed() && Some(line.number) == answer.line);
    match first.and_then(|line| exercise.solved_near(board, line.moves(exercise, board))) {
        Some(other) if other != board => {
            answer.reworded(|why| why + format!("; these moves solve board {}", other + 1))
        }
        _ => answer,
    }
}

fn is_number(line: &AnswerLine) -> bool {
    line.text.trim().parse::<usize>().is_ok()
}

/// The lines that are moves, or that stand in a list of moves and so should be.
fn lines_of_moves<'a>(sorted: &Sorted<'a>, has_boards: bool) -> Vec<(&'a AnswerLine, LineKind)> {
    // Directions go before numbers, which beside them are counts or the rows of boards.
    let has_directions = sorted.iter().any(|it| it.1 == LineKind::Directions);
    let figure = regex!(r"[:=]\s*\d+\W*$");
    let title = regex!(r"(?i)^\W*(solution|answer|path|tiles)\s*[:=]");
    let is_moves = |&(line, kind): &(&AnswerLine, LineKind)| match kind {
        LineKind::Directions => true,
        LineKind::Numbers if has_directions => false,
        LineKind::Numbers if line.has_label() => {
            title.is_match(&line.text) || !has_boards && !figure.is_match(&line.text)
        }
        LineKind::Numbers => !has_boards || line.step().is_some(),
        _ => false,
    };
    let (Some(first), Some(last)) =
        (sorted.iter().position(is_moves), sorted.iter().rposition(is_moves))
    else {
        return Vec::new();
    };
    let is_list = sorted.iter().any(|it| is_moves(it) && it.0.step().is_some());
    let is_kept = |(at, it): &(usize, &(&AnswerLine, LineKind))| {
        let is_step = is_list && it.0.step().is_some_and(|(number, _)| number > 0);
        let is_word = || {
            it.0.text.contains(char::is_alphabetic)
                && !it.0.text.contains(|it: char| it.is_ascii_digit() || it == ':')
        };
        is_moves(it)
            || it.1 == LineKind::Other && (is_step || (first..last).contains(at) && is_word())
    };
    sorted.iter().enumerate().filter(is_kept).map(|(_, it)| *it).collect()
}

/// "line 3: " or "lines 3 to 7: ".
fn place(first: usize, last: usize) -> Message {
    if first == last { format!("line {first}: ") } else { format!("lines {first} to {last}: ") }
        .into()
}

impl OneBoard<'_> {
    /// If the lines show boards: what those do, and whether they make any move.
    fn boards(&self, lines: &[AnswerLine]) -> Option<(Attempted, bool)> {
        let text = Vec::from_iter(lines.iter().map(|line| &*line.text)).join("\n");
        let (start, head) =
            (self.exercise.start(self.board), &text.as_bytes()[..text.len().min(LONG)]);
        if !is_sequence(start, head) {
            return None;
        }
        let (first, last) = (lines.first()?.number, lines.last()?.number);
        // Empty lines before a failure's text make the numbers of lines in its message true.
        let verdict =
            |before: usize| self.exercise.verdict(self.board, &("\n".repeat(before) + &text));
        let solved = verdict(0).ok().filter(|verdict| verdict.solved);
        let verdict =
            solved.map_or_else(|| verdict(if first < LONG / 2 { first - 1 } else { 0 }), Ok);
        let has_moved = !verdict.as_ref().is_ok_and(|verdict| verdict.length == 0)
            && moves_beside_boards(start, self.exercise.notation, head).is_none();
        let said = verdict.map_or_else(|fault| Said::Unreadable(fault.message), Said::from);
        Some((
            Attempted { said, line: Some(first) }.reworded(|why| place(first, last) + why),
            has_moved,
        ))
    }

    fn replayed(&self, lines: &Sorted) -> Attempted {
        let (first, last) = (lines[0].0.number, lines[lines.len() - 1].0.number);
        let texts = Vec::from_iter(lines.iter().map(|it| it.0.moves(self.exercise, self.board)));
        let verdict = self.exercise.verdict(self.board, &texts.join("\n"));
        let said = verdict.map_or_else(|fault| Said::Unreadable(fault.message), Said::from);
        Attempted { said, line: Some(first) }.reworded(|why| place(first, last) + why)
    }

    fn of_moves(&self, lines: &Sorted) -> Attempted {
        let whole = self.replayed(lines);
        if whole.solves() || lines.len() == 1 {
            return whole;
        } else if let Some((line, _)) = lines.iter().find(|it| it.1 == LineKind::Other) {
            return Attempted::unreadable(line.number, format!("{} is not a move", line.cited()));
        }
        let counted = self.replayed(&lines[1..]);
        if let Said::Solution { length, .. } = counted.said
            && lines[0].0.text.trim().parse() == Ok(length)
        {
            return counted;
        }
        // A program may print its solution twice, or one for each of its methods.
        let is_whole = |it: &(&AnswerLine, LineKind)| {
            let verdict = self.exercise.verdict(self.board, it.0.moves(self.exercise, self.board));
            verdict.is_ok_and(|found| found.solved && (found.length > 1 || it.0.has_label()))
        };
        let (alone, rest): (Vec<_>, Vec<_>) = lines.iter().copied().partition(is_whole);
        let Some(&(first, _)) = alone.first() else { return whole };
        let answer = self.replayed(&alone[..1]);
        let mut parts = alone.chunks(1).chain((!rest.is_empty()).then_some(&rest[..]));
        match parts.find(|part| self.replayed(part).said != answer.said) {
            None => answer,
            Some(other) => {
                let (one, other) = (first.cited(), other[0].0.cited());
                Attempted::unreadable(
                    first.number,
                    format!("{one} solves the board, but {other} has other moves"),
                )
            }
        }
    }

    fn without_moves(&self, sorted: &Sorted) -> Attempted {
        let first =
            |wanted: &[LineKind]| sorted.iter().find(|it| wanted.contains(&it.1)).map(|it| it.0);
        let (stated, text) =
            (first(&[LineKind::NoMoves]), first(&[LineKind::Other, LineKind::Numbers]));
        let line = stated.or(sorted.first().map(|it| it.0)).map(|line| line.number);
        let empty = self.exercise.verdict(self.board, "").ok();
        let says_zero = |line: &AnswerLine| {
            regex!(r"(?i)(moves|length|steps)\s*[:=]\s*0\W*$").is_match(&line.text)
        };
        let is_stated = stated.is_some() || sorted.iter().any(|it| says_zero(it.0));
        match (empty, text, line) {
            (Some(verdict), _, Some(at)) if is_stated => {
                Attempted { said: verdict.into(), line }.reworded(|why| place(at, at) + why)
            }
            (_, Some(text), _) => {
                let fault = self
                    .exercise
                    .verdict(self.board, &text.text)
                    .err()
                    .filter(|_| sorted.len() == 1);
                let cause = Message::from(format!("{} is no answer", text.cited()));
                Attempted::unreadable(
                    text.number,
                    fault.into_iter().fold(cause, |cause, it| cause + ": " + it.message),
                )
            }
            (Some(verdict), ..) if verdict.solved => Attempted { said: verdict.into(), line },
            (.., Some(at)) if sorted.len() == 1 => {
                Attempted::missing(format!("line {at} has no answer"))
            }
            _ => Attempted::missing("there is no answer"),
        }
    }
}
