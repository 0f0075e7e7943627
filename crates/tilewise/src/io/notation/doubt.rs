//! The one rule for doubts: where two readings of a text are both puzzles and could have different
//! answers, the text is refused. The refusal names a spelling or an option for each reading.

use super::options::Reading;
use crate::{Failure, Size, setting};

const EXAMPLE: &str = "this could be an example in a prompt or a board to solve: \
    delete an example, and write \"Start:\" before a start";

/// Two readings between which the text does not decide.
pub enum Doubt {
    /// The board on this line could be the goal of the first, or a board to solve.
    Pair { line: u64, is_single: bool },
    /// The same is found only after the board on this line was answered.
    Answered(u64),
    /// Words speak of a goal, but no start is labelled.
    Mention,
    /// A goal follows several boards, and may be that of all or of the last.
    SharedGoal,
    /// A board ends a prompt, and another board answers that.
    Example,
    /// Tiles without rows fill this size either way round.
    Shape(Size),
    /// Either of two bare numbers could be the columns.
    Sides(Size),
    /// Two bare numbers stand above a board of this size, which has two columns.
    SizeOrRow(Size),
    /// A grid of this size could be so many layers of a solid.
    Layers(Size, usize),
    /// The board could lie between either of these counts of columns.
    Columns(String),
    /// The board has one size without a comment or a border, and another with it as cells.
    Dropped([Size; 2]),
}

impl Doubt {
    pub fn at(self, line: u64) -> (u64, Failure) {
        (line, self.into())
    }
}

impl From<Doubt> for Failure {
    fn from(doubt: Doubt) -> Self {
        let size = |size: Size| ", or give " + setting("size").to(size);
        let sizes = |one, other: Size| size(one) + " or " + setting("size").to(other);
        let each = "; to solve each, give " + setting("read").to(Reading::List);
        let pairs = ", or give " + setting("read").to(Reading::Pairs);
        let several =
            "; " + setting("read").to(Reading::List) + " is for a call that takes several boards";
        let labels = "write \"Start:\" and \"Goal:\" before the boards";
        match doubt {
            Doubt::Pair { line, is_single } => {
                failure!(UnclearPair, "the second board, on line {line}, could be the \
                goal of the first or a board to solve: write \"Goal:\" before a goal"; pairs + if is_single { several } else { each })
            }
            Doubt::Answered(line) => {
                failure!(UnclearPair, "the board on line {line} has been answered \
                by itself, but this one could be its goal: {labels}"; pairs + each)
            }
            Doubt::Mention => {
                failure!(UnclearPair, "the text speaks of a goal here, but labels no \
                start beside it: {labels}"; each)
            }
            Doubt::SharedGoal => {
                failure!(Unpaired, "a goal after several boards could be that of all, \
                or of the last: put it first, or give each start its own"; each)
            }
            Doubt::Example => failure!(Malformed, "{EXAMPLE}"),
            Doubt::Shape(it) => {
                failure!(UnclearShape, "{} numbers could be a {it} or a {} board: put / \
                between the rows", it.cells(), it.transposed(); ", or give " + setting("size") + " as columns x rows")
            }
            Doubt::Sides(it) => {
                failure!(UnclearShape, "the board could be {it} or {}: write which",
                it.transposed(); sizes(it, it.transposed()))
            }
            Doubt::SizeOrRow(it) => {
                failure!(UnclearShape, "this could be a size or the top row: write \
                a size as {it}, and a board with / between its rows";
                sizes(it, Size::new(2, it.height() + 1).unwrap_or(it)))
            }
            Doubt::Layers(it, layers) => {
                failure!(UnclearShape, "this could be {layers} layers of a solid \
                puzzle, which is not supported, or one {it} board: write a flat board without breaks"; size(it))
            }
            Doubt::Columns(counts) => {
                failure!(UnclearShape, "the board could have {counts}: put it in brackets")
            }
            Doubt::Dropped([one, other]) => {
                failure!(UnclearShape, "a line of signs or a # could be a border \
                or a comment, or part of the board: write the board alone, with / between its rows"; sizes(one, other))
            }
        }
    }
}
