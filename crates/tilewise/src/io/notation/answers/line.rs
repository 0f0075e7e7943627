//! What one line of a file of answers holds.

use super::sheet::Exercise;
use crate::io::notation::quoted;
use crate::io::notation::sequence::is_sequence;
use crate::io::notation::steps::{Steps, Written};

/// A longer line is taken for moves, without a search for anything else in it.
const LONGEST_PROSE: usize = 1000;

/// The ways to say that a board cannot be solved, perhaps with a label and a reason.
const CLAIM: &str = r"(?ix) ^\W* ((answer|result|solution|output|status|path|moves) \s*[:=]\W*)?
    ((this|the|it|there|puzzle|board|state|initial|given|one|is|has|s)\b\W*)*
    ( (un|in|not|non)\W?solv?[eu]?a?ble | no\s+(solutions?|path)(\s+(possible|found|exists?))?
    | impossible | unreachable | (can\W?not|can't)\s+be\s+solved | solvable\W+(false|no) | 无解 )
    (\s+(puzzle|board))? ( [\s.!\x22']*$ | [\x22']?\s*[,(:;\#.!|-] | \s+\d | \s+(because|since|as|by)\b )";

#[derive(Clone)]
pub(super) struct AnswerLine {
    /// From 1.
    pub number: usize,
    pub text: String,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum LineKind {
    Blank,
    /// A comment, a rule, or a field such as the student's name.
    Remark,
    /// A dash or a question mark, in place of an answer.
    Omission,
    /// Words that say that no move is needed.
    NoMoves,
    /// Words that say that there is no solution.
    Claim,
    /// Moves with directions or cells.
    Directions,
    /// Numbers, which may be the tiles to push, or else a count or a row of a board.
    Numbers,
    /// Any other text: a title, a program's chatter, or moves with a mistake in them.
    Other,
}

impl LineKind {
    pub fn is_answer(self) -> bool {
        !matches!(self, Self::Blank | Self::Remark | Self::Other)
    }
}

impl AnswerLine {
    /// The line without a terminal's colours, Markdown's marks, the letter of an item, figures in
    /// brackets, or a count of moves at its end.
    pub fn new(number: usize, mut text: String) -> Self {
        let dress = regex!(
            r"(?i)\x1b\[[\d;]*m|\x1a|`|\*\*|^\s*\(?[a-z]\)\s|\([^()]*=[^()]*\)|[,;-]\s+\d+\s+(moves?|steps?)\W*$"
        );
        if text.len() <= LONGEST_PROSE {
            text = dress.replace_all(&text, "").into();
        }
        Self { number, text }
    }

    /// `line 3 ("rdx")`, for a message.
    pub fn cited(&self) -> String {
        format!("line {} ({})", self.number, quoted(&self.text))
    }

    /// The number of the step that it begins with, and the rest.
    pub fn step(&self) -> Option<(u64, &str)> {
        let step = regex!(r"(?i)^[\s(]*(?:(?:step|move)\s*#?(\d+)[:.)]?|(\d+)[.):])(\D|$)");
        let found = step.captures(&self.text)?;
        let number = found.get(1).or(found.get(2))?.as_str().parse().ok()?;
        Some((number, &self.text[found.get(3)?.start()..]))
    }

    /// Whether it begins with words and a colon or an equals sign, and is no numbered step.
    pub fn has_label(&self) -> bool {
        self.step().is_none() && regex!(r"(?i)^[^:=]*[a-z]{2}[^:=]*[:=]").is_match(&self.text)
    }

    /// Its text, without a copy of the `board` before directions, or their number after them.
    pub fn moves(&self, exercise: &Exercise, board: usize) -> &str {
        let (before, rest) = self.text.split_at(self.text.find(char::is_alphabetic).unwrap_or(0));
        let has_copy = is_sequence(exercise.start(board), before.as_bytes());
        let text = if has_copy { rest } else { &self.text };
        // Other figures may follow the number, as the further columns of a table do.
        let is_figure = |it: char| it.is_ascii_digit() || " \t,;|\"().".contains(it);
        let end = text.trim_end_matches(is_figure).len();
        let counted = regex!(r"^(\d*)\D+(\d+)").captures(&text[end..]).and_then(|found| {
            let (moves, count) = (&text[..end + found[1].len()], found[2].parse().ok()?);
            (syntax(exercise, board, moves) == (LineKind::Directions, count)).then_some(moves)
        });
        counted.unwrap_or(text)
    }

    /// What it is, taken as a part of the answer to this `board`.
    pub fn kind(&self, exercise: &Exercise, board: usize) -> LineKind {
        let moves = self.moves(exercise, board);
        let text = self.step().map_or(moves, |(_, rest)| rest).trim();
        let syntax = |text| syntax(exercise, board, text).0;
        let is_solved = || exercise.is_solved_by(board, "");
        let remark = regex!(
            r"(?i)^(#|//|[-=_*|+: ]{3,}$|(name|student|id|date|author|class|course|group|e-?mail)\b)"
        );
        let no_moves = regex!(
            r"(?i)^\W*((already\s+)?solved(\s+already)?|empty|no\s+moves?(\s+(needed|required))?|0\s+(moves|steps))\W*$|^(\[\]|\(\))$"
        );
        // For a board that is solved already, these words mean that no move is needed.
        let is_none = regex!(r"(?i)^(none|null|-1|no)\.?$").is_match(text);
        let is_denied = || {
            regex!(r"(?i)[:=]\s*(false|no|0)\W*$").is_match(text)
                && !text.to_lowercase().starts_with("solvable")
        };
        match text {
            "" => LineKind::Blank,
            _ if text.len() > LONGEST_PROSE => syntax(text),
            "-" | "--" | "?" | "??" | "???" => LineKind::Omission,
            _ if remark.is_match(text) => LineKind::Remark,
            _ if no_moves.is_match(text) || (is_none || text == "0") && is_solved() => {
                LineKind::NoMoves
            }
            _ if is_none || regex!(CLAIM).is_match(text) && !is_denied() => LineKind::Claim,
            // A line may number its own moves, from the first on.
            _ => match syntax(text) {
                LineKind::Other => syntax(moves),
                kind => kind,
            },
        }
    }
}

/// The kind of moves that `text` is written as, be they legal or not, and how many they are.
fn syntax(exercise: &Exercise, board: usize, text: &str) -> (LineKind, u64) {
    let (start, text) = (exercise.start(board), text.as_bytes());
    let read = || {
        let mut steps = Steps::new(text, text, start, exercise.notation).ok()?;
        let (mut kind, mut count) = (LineKind::Remark, 0);
        while let Some(step) = steps.next().ok()? {
            kind =
                if let Written::Tile(_) = step { LineKind::Numbers } else { LineKind::Directions };
            count += u64::from(step.count());
        }
        Some((kind, count))
    };
    read().unwrap_or((LineKind::Other, 0))
}
