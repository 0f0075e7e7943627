//! Answers that stand under the numbers of their boards.

use regex_lite::Regex;

use super::block;
use super::line::{AnswerLine, LineKind};
use super::sheet::{Attempted, Exercise, Sheet};
use crate::Message;

/// The lines that begin with a board's number, in one way of writing it.
pub(super) struct Numbering {
    headings: Vec<NumberedLine>,
    /// Whether the numbers can hardly be anything else, such as counts, tiles, or a title's.
    pub is_certain: bool,
}

struct NumberedLine {
    /// Its index among the lines.
    at: usize,
    number: usize,
    /// The word before the number, in small letters.
    word: String,
    /// What follows the number.
    rest: AnswerLine,
}

fn headings(lines: &[AnswerLine], pattern: &Regex) -> Vec<NumberedLine> {
    let heading = |(at, line): (usize, &AnswerLine)| {
        let found = pattern.captures(&line.text)?;
        let rest = AnswerLine { text: line.text[found.get(3)?.start()..].into(), ..*line };
        Some(NumberedLine {
            at,
            number: found[2].parse().ok()?,
            word: found[1].to_lowercase(),
            rest,
        })
    };
    lines.iter().enumerate().filter_map(heading).collect()
}

impl Numbering {
    /// The numberings that the `lines` have: as in `Board 3`, as in `3.`, and by a bare `3`.
    pub fn of(exercise: &Exercise, lines: &[AnswerLine]) -> [Option<Self>; 3] {
        let pattern = regex!(
            r"(?i)^\W*(board|puzzle|problem|question|exercise|task|test\s+case|case|test|answer|no|nr|q|p)\.?\s*#?(\d+)\b[\s.):\]=|,*#-]*(.|$)"
        );
        // A title may have one such word too, so only the most frequent one counts.
        let mut worded = headings(lines, pattern);
        let count = |word: &str| worded.iter().filter(|it| it.word == word).count();
        let mut words = Vec::from_iter(worded.iter().map(|it| it.word.clone()));
        words.sort();
        words.dedup();
        let word = words.into_iter().max_by_key(|word| count(word));
        worded.retain(|heading| Some(&heading.word) == word.as_ref());
        let is_answer = |line: &AnswerLine| line.kind(exercise, 0).is_answer();
        let is_no_title = match &worded[..] {
            [only] => {
                is_answer(&only.rest) || lines.iter().filter(|it| is_answer(it)).nth(1).is_none()
            }
            _ => true,
        };

        let signed = headings(lines, regex!(r"^[\s(\[#]*()(\d+)(?:[.):\]]|\s+-\s)(\D|$)"));
        // A line's own list of moves begins with 1, and a count of moves reads as a part of them.
        let is_no_count = signed.iter().any(|it| {
            it.number > 1 && is_answer(&it.rest) && exercise.verdict(0, &lines[it.at].text).is_err()
        });
        let boards = exercise.problems.len();
        let mut bare = headings(lines, regex!(r#"^[\s|#"]*()(\d+)"?(?:[\s,;|]+|$)(.|$)"#));
        bare.retain(|heading| heading.number <= boards);
        let is_each = bare.iter().map(|heading| heading.number).eq(1..=boards);
        if !bare.is_sorted_by(|one, other| one.number < other.number) {
            bare.clear();
        }
        [(worded, is_no_title), (signed, is_no_count), (bare, is_each)].map(
            |(headings, is_certain)| {
                (!headings.is_empty()).then_some(Self { headings, is_certain })
            },
        )
    }

    /// Each board's answer is all that stands between its number and the next.
    pub fn read(&self, exercise: &Exercise, lines: &[AnswerLine]) -> Sheet {
        let (boards, mut notes) = (exercise.problems.len(), Vec::<Message>::new());
        let is_from_zero =
            self.headings[0].number == 0 && self.headings.iter().all(|it| it.number < boards);
        notes.extend(is_from_zero.then(|| "the numbers were taken to count from 0".into()));
        let index =
            |heading: &NumberedLine| heading.number.wrapping_sub(usize::from(!is_from_zero));
        let stray = |lines: &[AnswerLine], board: usize| {
            let is_answer =
                |line: &&AnswerLine| line.kind(exercise, board.min(boards - 1)).is_answer();
            lines.iter().find(is_answer).cloned()
        };

        let mut answers: Vec<Option<Attempted>> = vec![None; boards];
        // For each board, the text of its first answer. A second that is the same does no harm.
        let mut texts = vec![String::new(); boards];
        // The lines without a number, each with the boards that it could be for.
        let first = &self.headings[0];
        let mut strays =
            Vec::from_iter(stray(&lines[..first.at], 0).map(|it| (it, 0..index(first))));
        for (nth, heading) in self.headings.iter().enumerate() {
            let (board, next, line) =
                (index(heading), self.headings.get(nth + 1), &lines[heading.at]);
            let below = &lines[heading.at + 1..next.map_or(lines.len(), |next| next.at)];
            let Some(slot) = answers.get_mut(board) else {
                notes.push(format!("{} was skipped: there is no such board", line.cited()).into());
                continue;
            };
            let (skipped, mut own) =
                (board + 1..next.map_or(boards, index), vec![heading.rest.clone()]);
            let is_full = heading.rest.kind(exercise, board) != LineKind::Blank;
            match stray(below, board).filter(|_| is_full && !skipped.is_empty()) {
                Some(line) => strays.push((line, skipped)),
                None => own.extend_from_slice(below),
            }
            let text = String::from_iter(own.iter().map(|line| line.text.trim()));
            match slot {
                Some(_) if text == texts[board] => {}
                Some(earlier) => {
                    let cause = format!("{} gives this board a second answer", line.cited());
                    *earlier = Attempted::unreadable(earlier.line.unwrap_or(line.number), cause);
                }
                None => {
                    *slot = Some(block::read_among_others(exercise, board, &own));
                    texts[board] = text;
                }
            }
        }
        for (line, range) in strays {
            let cause = format!("{} has no number", line.cited());
            notes.push(format!("{cause}, and was skipped").into());
            for slot in answers.iter_mut().take(range.end).skip(range.start) {
                slot.get_or_insert_with(|| {
                    Attempted::unreadable(
                        line.number,
                        format!("{cause}, and could be for this board"),
                    )
                });
            }
        }
        // The board's number may be mistyped, in the text before the next number.
        let missing = |board: usize| {
            let next = self.headings.iter().position(|it| index(it) > board);
            let (before, after) = self.headings.split_at(next.unwrap_or(self.headings.len()));
            let between = before.last().map_or(0, |it| it.at + 1)
                ..after.first().map_or(lines.len(), |it| it.at);
            let text =
                lines[between].last().filter(|it| it.kind(exercise, board) == LineKind::Other);
            let aside = text.map(|line| format!(", though {} stands in its place", line.cited()));
            Attempted::missing(format!(
                "no line has this board's number{}",
                aside.unwrap_or_default()
            ))
        };
        let answers =
            answers.into_iter().enumerate().map(|(board, it)| it.unwrap_or_else(|| missing(board)));
        Sheet { answers: answers.collect(), notes }
    }
}
