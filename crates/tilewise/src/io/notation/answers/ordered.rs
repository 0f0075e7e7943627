//! Answers without numbers, a line for each board.
//!
//! A title, an empty line or a forgotten answer shifts all that follows it. So lines and boards are
//! aligned, where a line that solves a board is the evidence that it belongs there. A board on whose
//! line the best alignments disagree is not graded.

use std::slice;

use super::alignment::{Scores, align};
use super::block;
use super::line::{AnswerLine, LineKind};
use super::sheet::{Attempted, Exercise, Said, Sheet};
use crate::Message;
use crate::io::notation::counted;
use crate::io::notation::sequence::is_sequence;

/// For moves that solve their board. Two such lines outweigh a gap on each side, and one does not,
/// so answers that are merely swapped stay in their places.
const SOLVES: i32 = 600;
/// For an answer that gets no board, and for a board that gets no line.
const SURPLUS: i32 = -500;
const GAP: i32 = -200;
/// For other text between two answers: as a board's line, and as none's.
const GARBLED: i32 = -100;
const INTERRUPTION: i32 = -150;

/// The most pairs of a line and a board that are compared.
const MOST_PAIRS: usize = 4_000_000;

/// The most skipped lines that get a note each.
const MOST_NOTES: usize = 3;

struct WeighedLine<'a> {
    line: &'a AnswerLine,
    kind: LineKind,
    /// The board that it solves.
    solves: Option<usize>,
    /// Whether it stands between two answers, or is an empty line with which the file begins.
    is_inner: bool,
}

struct Evidence<'a> {
    exercise: &'a Exercise<'a>,
    lines: Vec<WeighedLine<'a>>,
    /// For each board, whether it needs no move.
    is_solved: Vec<bool>,
}

impl Scores for Evidence<'_> {
    fn pair(&self, line: usize, board: usize) -> i32 {
        let WeighedLine { kind, solves, is_inner, .. } = self.lines[line];
        let (problem, is_unsolvable) = &self.exercise.problems[board];
        let is_same = |other: usize| {
            let other = &self.exercise.problems[other].0;
            other.start == problem.start && other.rules.goal == problem.rules.goal
        };
        match kind {
            _ if solves.is_some_and(is_same) => SOLVES,
            LineKind::Claim => i32::from(*is_unsolvable),
            LineKind::Blank | LineKind::NoMoves | LineKind::Omission if self.is_solved[board] => 1,
            LineKind::Blank | LineKind::Other if !is_inner => GAP,
            LineKind::Other => GARBLED,
            _ => 0,
        }
    }

    fn without_board(&self, line: usize) -> i32 {
        match self.lines[line] {
            WeighedLine { kind: LineKind::Other, is_inner: true, .. } => INTERRUPTION,
            WeighedLine { kind, .. } if kind.is_answer() => SURPLUS,
            _ => 0,
        }
    }

    /// A file that ends early is a little likelier than one with a gap.
    fn without_line(&self, board: usize, before: usize) -> i32 {
        if self.is_solved[board] { -1 } else { GAP - i32::from(before < self.lines.len()) }
    }
}

/// The lines that could be a board's.
fn candidates<'a>(exercise: &Exercise, lines: &'a [AnswerLine]) -> Vec<WeighedLine<'a>> {
    let (mut found, mut expected) = (Vec::new(), 0);
    for line in lines {
        let board = expected.min(exercise.problems.len() - 1);
        let kind = match line.kind(exercise, board) {
            LineKind::Other if is_sequence(exercise.start(board), line.text.as_bytes()) => {
                LineKind::Directions
            }
            kind => kind,
        };
        let is_moves = matches!(kind, LineKind::Directions | LineKind::Numbers);
        // Far more lines than boards cannot be placed, and are not worth the search.
        let is_tried = is_moves && expected < 2 * exercise.problems.len() + 100;
        let solves =
            is_tried.then(|| exercise.solved_near(board, line.moves(exercise, board))).flatten();
        expected = solves.map_or(expected + usize::from(kind.is_answer()), |board| board + 1);
        found.push(WeighedLine { line, kind, solves, is_inner: false });
    }
    let places = Vec::from_iter((0..found.len()).filter(|&at| found[at].kind.is_answer()));
    if let (Some(&first), Some(&last)) = (places.first(), places.last()) {
        let is_bare = found[..first].iter().all(|it| it.kind == LineKind::Blank);
        found[if is_bare { 0 } else { first }..last].iter_mut().for_each(|it| it.is_inner = true);
    }
    // Where an empty line follows every answer, it stands for no board.
    let has_blank =
        |pair: &[usize]| found[pair[0]..pair[1]].iter().any(|it| it.kind == LineKind::Blank);
    let is_spaced = places.len() > 2 && places.windows(2).all(has_blank);
    found.retain(|it| it.kind != LineKind::Remark && !(is_spaced && it.kind == LineKind::Blank));
    found
}

pub(super) fn read(exercise: &Exercise, lines: &[AnswerLine]) -> Sheet {
    let boards = exercise.problems.len();
    let is_solved = (0..boards).map(|board| exercise.is_solved_by(board, "")).collect();
    let evidence = Evidence { exercise, lines: candidates(exercise, lines), is_solved };
    let lines = &evidence.lines;
    let count = lines.iter().filter(|line| line.kind.is_answer()).count();
    let tally = format!("the file has {} for {boards} boards", counted(count, "answer"));
    let Some(places) = evidence.places() else {
        let cause = Message::from(format!("{tally}, too many to place without numbers"));
        return Sheet { answers: vec![Attempted::unreadable(1, cause); boards], notes: Vec::new() };
    };

    let mut is_used = vec![false; lines.len()];
    places.iter().flatten().flatten().for_each(|&line| is_used[line] = true);
    let skipped = (0..lines.len()).filter(|&at| !is_used[at] && evidence.without_board(at) < 0);
    let skipped = Vec::from_iter(skipped.map(|at| lines[at].line));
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
        let mut doubtful = places.iter().flatten().map(|&at| &lines[at]);
        answers.push(
            match doubtful.find(|it| it.kind != LineKind::Blank).filter(|_| !each.all(agrees)) {
                Some(WeighedLine { line, .. }) => {
                    let cause =
                        format!("it is not clear whether {} is for this board", line.cited());
                    Attempted::unreadable(line.number, cause)
                }
                None => first,
            },
        );
    }

    let has_gap = |(board, places): (usize, &Vec<Option<usize>>)| {
        let is_outer = |at: usize| lines[at].kind == LineKind::Blank && !lines[at].is_inner;
        !evidence.is_solved[board] && places.iter().any(|place| place.is_none_or(is_outer))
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
    Sheet { answers, notes }
}

impl Evidence<'_> {
    /// For each board, the lines that it may have. A very long file must have exactly one for each.
    fn places(&self) -> Option<Vec<Vec<Option<usize>>>> {
        let (lines, boards) = (self.lines.len(), self.is_solved.len());
        if lines.saturating_mul(boards) <= MOST_PAIRS {
            return Some(align(lines, boards, self));
        }
        let is_counted = |&at: &usize| self.lines[at].is_inner || self.lines[at].kind.is_answer();
        let places = Vec::from_iter((0..lines).filter(is_counted).map(|at| vec![Some(at)]));
        (places.len() == boards).then_some(places)
    }
}
