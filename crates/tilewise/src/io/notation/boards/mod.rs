//! The second stage of reading: finds the boards that start in one row of the queue. It only looks
//! into the queue, and takes nothing from it.

mod columns;
mod grid;
mod line;
pub mod plain;
mod search;
mod shape;
mod tiles;

pub use columns::Columns;
pub use shape::{Shape, SizeLine};

use super::cells::Tokens;
use super::pairing::{Draft, Fault};
use crate::{Goal, Size};

/// What the caller and the text above have said about the next board.
#[derive(Clone, Copy)]
pub struct Search<'a> {
    pub shape: Shape,
    /// The size of the board before, if that was a grid.
    pub previous: Option<Size>,
    /// The columns that the first lines of a list have settled.
    pub columns: Option<Columns>,
    /// The goal of a board that brings none.
    pub goal: Option<&'a Goal>,
    /// Whether the board is a goal or may get one, so that its tiles may repeat.
    pub may_repeat: bool,
    /// Whether a label, an arrow or a header says that a board stands in the row.
    pub is_labelled: bool,
    /// Whether boards come in twos, and whether a header says that they stand side by side.
    pub pairs: bool,
    pub sides: bool,
    /// Whether the row follows a board that had a line of its own.
    pub is_list: bool,
}

/// A board, or the text that is meant as one, with its tokens. Of a grid, these are the top row.
pub type Span = (Tokens, Result<Draft, Fault>);

/// The boards that start in one row. There is one at least.
pub struct Hit {
    pub spans: Vec<Span>,
    /// The index in the queue of the row after them.
    pub end: usize,
    pub is_grid: bool,
    /// The columns that they settle.
    pub columns: Option<Columns>,
}

impl Hit {
    fn line(at: usize, spans: Vec<Span>) -> Self {
        Self { spans, end: at + 1, is_grid: false, columns: None }
    }

    fn grid(spans: Vec<Span>, end: usize) -> Self {
        Self { spans, end, is_grid: true, columns: None }
    }

    /// The first board, unless it could not be read at all.
    fn draft(&self) -> Option<&Draft> {
        self.spans[0].1.as_ref().ok()
    }
}

impl Search<'_> {
    /// Whether `draft` is unmistakably a board: it holds each tile once, or the pieces of the goal.
    fn fits(&self, draft: &Draft) -> bool {
        let goal = self.goal.filter(|goal| draft.is_compared_with(goal));
        draft.flaw.is_none() || goal.is_some_and(|goal| draft.pieces.check_goal(goal).is_ok())
    }

    fn is_sure(&self, draft: &Result<Draft, Fault>) -> bool {
        draft.as_ref().is_ok_and(|draft| self.fits(draft))
    }

    /// Whether `draft` is a board, or may prove to be one when it meets its goal.
    fn is_puzzle(&self, draft: &Draft) -> bool {
        self.fits(draft) || self.may_repeat && draft.has_room() && !draft.is_mixed
    }

    /// The sizes that are stated. Where tiles may repeat, that of the start or goal is one too.
    fn known(&self) -> impl Iterator<Item = Size> {
        self.shape.stated().chain(self.shape.preferred.filter(|_| self.may_repeat))
    }
}
