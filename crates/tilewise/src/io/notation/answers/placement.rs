//! Which line is for which board, in a file that does not number its answers.
//!
//! The lines go to the boards one by one. But a title, an empty line or a forgotten answer shifts all
//! that follows it, so lines and boards are also aligned, where a line that solves a board is the
//! evidence that it belongs there. The alignment is taken if the file has too many lines, or if it
//! solves more boards. In a file of exactly one line for each board, it must solve two more, and
//! drop no answer: one line in another's place is a student's mistake, and shifts nothing.

use std::ops::Range;

use super::alignment::{Scores, align};
use super::line::{AnswerLine, LineKind};
use super::sheet::{Exercise, SetProblem};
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

/// For each board, the lines that it may have. `None` stands for no line.
pub(super) type Places = Vec<Vec<Option<usize>>>;

pub(super) struct WeighedLine<'a> {
    pub line: &'a AnswerLine,
    pub kind: LineKind,
    /// The board that it solves.
    pub solves: Option<usize>,
    /// Whether it stands between two answers, or is an empty line with which the file begins.
    is_inner: bool,
}

pub(super) struct Evidence<'a> {
    exercise: &'a Exercise<'a>,
    pub lines: Vec<WeighedLine<'a>>,
    /// For each board, whether it needs no move.
    pub is_solved: Vec<bool>,
}

impl Scores for Evidence<'_> {
    fn pair(&self, line: usize, board: usize) -> i32 {
        let WeighedLine { kind, solves, is_inner, .. } = self.lines[line];
        let SetProblem { problem, is_unsolvable, is_malformed } = self.exercise.problems[board];
        let is_same = |other: usize| {
            let other = self.exercise.problems[other].problem;
            !is_malformed && other.start == problem.start && other.rules.goal == problem.rules.goal
        };
        match kind {
            _ if solves.is_some_and(is_same) => SOLVES,
            LineKind::Claim => i32::from(is_unsolvable),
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
    // A remark is a board's line only if that makes the count right, and it is not the file's title.
    let boards = exercise.problems.len();
    if found.len() == boards && found[0].kind != LineKind::Remark {
        return found;
    }
    // Where an empty line follows every answer, it stands for no board.
    let has_blank =
        |pair: &[usize]| found[pair[0]..pair[1]].iter().any(|it| it.kind == LineKind::Blank);
    let is_spaced = places.len() > 2 && places.windows(2).all(has_blank);
    found.retain(|it| it.kind != LineKind::Remark);
    if is_spaced && !has_one_each(&found, boards) {
        found.retain(|it| it.kind != LineKind::Blank);
    }
    found
}

/// Whether the file has exactly one line for each of so many `boards`, but for empty ones at its end.
fn has_one_each(lines: &[WeighedLine], boards: usize) -> bool {
    lines.get(boards..).is_some_and(|rest| rest.iter().all(|it| it.kind == LineKind::Blank))
}

impl<'a> Evidence<'a> {
    pub fn new(exercise: &'a Exercise, lines: &'a [AnswerLine]) -> Self {
        let boards = 0..exercise.problems.len();
        let is_solved = boards.map(|board| exercise.is_solved_by(board, "")).collect();
        Self { exercise, lines: candidates(exercise, lines), is_solved }
    }

    /// The lines of each board, unless the file needs an alignment and is too long for one.
    pub fn places(&self) -> Option<Places> {
        let (lines, boards) = (self.lines.len(), self.is_solved.len());
        let aligned =
            || (lines.saturating_mul(boards) <= MOST_PAIRS).then(|| align(lines, boards, self));
        let Some(mut in_turn) = self.in_turn() else { return aligned() };
        let plain = Vec::from_iter((0..boards).map(|_| vec![in_turn.next()]));
        let solutions = self.lines.iter().filter(|it| it.solves.is_some()).count();
        if self.solved(&plain) == solutions {
            return Some(plain);
        }
        let is_title = |it: &WeighedLine| {
            it.line.number == 1 && it.solves.is_none() && it.kind != LineKind::Claim
        };
        let is_better = |other: &Places| {
            let gain = self.solved(other).saturating_sub(self.solved(&plain));
            let keeps_all = || self.skipped(other).all(|it| !it.kind.is_answer() || is_title(it));
            if has_one_each(&self.lines, boards) { gain > 1 && keeps_all() } else { gain > 0 }
        };
        aligned().filter(is_better).or(Some(plain))
    }

    /// The lines that no board has in these `places`, and that are not just a title or empty.
    pub fn skipped(&self, places: &Places) -> impl Iterator<Item = &WeighedLine<'a>> {
        let mut is_used = vec![false; self.lines.len()];
        places.iter().flatten().flatten().for_each(|&line| is_used[line] = true);
        let is_skipped = move |&at: &usize| !is_used[at] && self.without_board(at) < 0;
        (0..self.lines.len()).filter(is_skipped).map(|at| &self.lines[at])
    }

    /// The lines that can go to the boards one by one: those from the first answer on, unless there
    /// are too many.
    fn in_turn(&self) -> Option<Range<usize>> {
        let (lines, boards) = (&self.lines, self.is_solved.len());
        if has_one_each(lines, boards) {
            return Some(0..boards);
        }
        let first = lines.iter().position(|it| it.is_inner || it.kind.is_answer())?;
        let end = 1 + lines.iter().rposition(|it| it.kind != LineKind::Blank)?;
        (end - first <= boards).then_some(first..lines.len().min(first + boards))
    }

    /// How many boards have a line that solves them in these `places`.
    fn solved(&self, places: &Places) -> usize {
        let is_solved = |&(board, lines): &(usize, &Vec<Option<usize>>)| {
            lines.iter().all(|line| line.is_some_and(|line| self.pair(line, board) == SOLVES))
        };
        places.iter().enumerate().filter(is_solved).count()
    }
}
