//! A board among numbers that nothing sets off: after an index or its size, and before lengths.

use std::io::Read;

use super::shape::{Shape, SizeLine};
use super::{Hit, Search};
use crate::io::notation::cells::{Lexeme, Rows, Token, Tokens, mark};
use crate::io::notation::{counted, doubt::Doubt};

/// The most columns before a board, and the most after it.
const MAX_COLUMNS: usize = 8;
/// Each count of columns may fit a board that shows its rows, so trying them all is for small ones.
const MAX_CELLS_GUESSED: usize = 10_000;
/// So many lines settle the columns of a list.
const SAMPLE_ROWS: usize = 16;

/// How many columns stand before the board and after it, among so many in all.
#[derive(Clone, Copy, PartialEq, Eq, derive_more::Display)]
#[display("{} before it and {after} after", counted(self.before, "column"))]
pub struct Columns {
    pub before: usize,
    pub after: usize,
    pub all: usize,
}

impl Columns {
    pub fn is_none(self) -> bool {
        self.before + self.after == 0
    }

    /// The board's part of `cells`, if those are about as many as in the lines that settled this.
    pub(super) fn of(self, cells: &Tokens) -> Option<Tokens> {
        let is_like = cells.len().abs_diff(self.all) < 2 && cells.len() > self.before + self.after;
        is_like.then(|| cells.part(self.before..cells.len() - self.after))
    }

    /// Whether one line is proof enough, because what is left out cannot be a mistyped tile.
    fn is_evident(self, cells: &Tokens) -> bool {
        let is_no_tile = |token: &Token| match token.kind {
            Lexeme::Number => token.rank() > cells.len() || cells.text_of(token).ends_with('.'),
            _ => !b"xX_#".contains(&token.sign),
        };
        // A list may count from 0 or 1, unless the same tile at the other end could be the extra one.
        let (end, first) = (cells.len() - self.after, &cells[..self.before]);
        let is_index = |token: &Token| token.value <= 1 && token.value != cells[end - 1].value;
        first.iter().all(|it| is_index(it) || is_no_tile(it)) && cells[end..].iter().all(is_no_tile)
    }
}

impl Search<'_> {
    /// The board after its size, in a line like `3,3,2,3,6,1,0,5,4,7,8`.
    pub(super) fn after_size(&self, cells: &Tokens, at: usize) -> Option<Hit> {
        let count = (1..cells.len().saturating_sub(3).min(4)).find(|&count| {
            let area = cells[0].rank().saturating_mul(cells[count - 1].rank());
            area == cells.len() - count && (count > 1 || cells[0].value != cells[area].value)
        })?;
        let board = Some(cells.part(count..cells.len())).filter(|it| it.strays() == 0)?;
        let stated = SizeLine::of(&cells.row.text[cells.part(0..count).bytes()], cells.line())?;
        let search = Search { shape: Shape { stated: Some(stated), ..self.shape }, ..*self };
        let draft =
            (!cells.holds_each_tile() && self.read(cells).is_err()).then(|| search.read(&board))?;
        Some(Hit::line(at, vec![(board, draft)]))
    }

    /// Whether these `columns` leave a board of `cells`. A small one does not count, since any few
    /// numbers might form one by chance.
    fn leaves_board(&self, columns: Columns, cells: &Tokens) -> bool {
        let Some(board) = columns.of(cells) else { return false };
        let (count, shape) = (board.len(), self.shape);
        let has_rows = count <= MAX_CELLS_GUESSED && cells.has(mark::NEW_ROW);
        (count >= 8 || shape.required.is_some())
            && cells.len() < 2 * count
            && (has_rows || shape.of(count).or(shape.of(count + 1)).is_some())
            && board.iter().all(|token| token.rank() <= count || token.kind == Lexeme::Letter)
            && self.read(&board).is_ok_and(|it| self.fits(&it) && !it.lacks_blank())
    }

    /// The columns that leave a board of `cells`.
    pub(super) fn candidates(&self, cells: &Tokens) -> Vec<Columns> {
        let (all, counts) = (cells.len(), MAX_COLUMNS + 1);
        let each =
            (1..counts * counts).map(|it| Columns { before: it / counts, after: it % counts, all });
        each.filter(|&columns| self.leaves_board(columns, cells)).collect()
    }

    /// The board of `cells`, in the row `at`, under the columns that suit most of the next rows.
    pub(super) fn settle(
        &self,
        cells: &Tokens,
        at: usize,
        rows: &mut Rows<impl Read>,
    ) -> Option<Hit> {
        let (mut sample, mut next) = (vec![cells.clone()], at);
        let mut candidates = self.candidates(cells);
        while sample.len() < SAMPLE_ROWS && (5..MAX_CELLS_GUESSED).contains(&cells.len()) {
            let Some((index, run)) = rows.written(next + 1, false) else { break };
            sample.push(run.longest_cells());
            next = index;
            // The first line may have a slip, so the second is asked too.
            if candidates.is_empty() {
                candidates = Some(self.candidates(&sample[1])).filter(|it| !it.is_empty())?;
            }
        }
        // Lines that hold each tile once are oblong boards, though a square may begin them.
        let is_oblong = |run: &&Tokens| run.holds_each_tile() && self.shape.required.is_none();
        candidates.retain(|_| 2 * sample.iter().filter(is_oblong).count() <= sample.len());
        let score = |&columns: &Columns| {
            let count = sample.iter().filter(|run| self.leaves_board(columns, run)).count();
            (count, self.leaves_board(columns, cells) && columns.is_evident(cells))
        };
        candidates.sort_by_cached_key(score);
        let best = candidates.pop().filter(|it| matches!(score(it), (2.., _) | (_, true)))?;
        let pieces = |columns: Columns| Some(self.read(&columns.of(cells)?).ok()?.pieces);
        let rival =
            candidates.pop().filter(|&it| score(&it) == score(&best) && pieces(it) != pieces(best));
        let (run, doubt) = (best.of(cells)?, |it| Doubt::Columns(format!("{best}, or {it}")));
        let draft = rival.map_or_else(|| self.read(&run), |it| Err(doubt(it).at(run.line())));
        Some(Hit { columns: rival.is_none().then_some(best), ..Hit::line(at, vec![(run, draft)]) })
    }
}
