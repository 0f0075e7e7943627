//! A board among numbers that nothing sets off: after an index or its size, and before lengths.

use std::fmt;
use std::io::Read;

use super::counted;
use super::doubt::Doubt;
use super::row::Run;
use super::rows::Rows;
use super::search::{Hit, Search, Span};
use super::shape::Shape;
use super::size_line::SizeLine;
use super::tiles::HIGHEST;
use super::token::{Kind, Token, mark};

/// The most columns before a board, and the most after it.
const MAX_COLUMNS: usize = 8;
/// Each count of columns may fit a board that shows its rows, so trying them all is for small ones.
const MAX_CELLS_GUESSED: usize = 10_000;
/// So many lines, the first included, settle the columns of a list.
const SAMPLE_ROWS: usize = 16;

/// How many columns stand before the board and after it, among so many in all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Columns {
    pub before: usize,
    pub after: usize,
    pub all: usize,
}

impl fmt::Display for Columns {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} before it and {} after", counted(self.before, "column"), self.after)
    }
}

impl Columns {
    pub fn is_none(self) -> bool {
        self.before + self.after == 0
    }

    /// The board's part of `cells`, if those are about as many as in the lines that settled this.
    pub fn of(self, cells: &Run) -> Option<Run> {
        let is_like = cells.len().abs_diff(self.all) < 2 && cells.len() > self.before + self.after;
        is_like.then(|| cells.part(self.before..cells.len() - self.after))
    }

    /// Whether it has one number before the board, and that is the board's side or its cells.
    pub fn is_size(self, cells: &Run) -> bool {
        let (first, count) = (cells[0].rank(), self.all - 1);
        (self.before, self.after) == (1, 0)
            && (first == count || first.checked_mul(first) == Some(count))
    }

    /// Whether one line is proof enough, because what is left out cannot be a mistyped tile.
    fn is_evident(self, cells: &Run) -> bool {
        let is_no_tile = |token: &Token| match token.kind {
            Kind::Number => token.rank() > cells.len() || cells.text_of(token).ends_with('.'),
            _ => !b"xX_#".contains(&token.sign),
        };
        // A list may count from 0 or 1, unless the same tile at the other end could be the extra one.
        let last = cells[cells.len() - self.after - 1].value;
        let is_index = |it: &Token| (it.value <= 1 || self.is_size(cells)) && it.value != last;
        cells[..self.before].iter().all(|token| is_index(token) || is_no_tile(token))
            && cells[cells.len() - self.after..].iter().all(is_no_tile)
    }
}

/// The longest run of single cells in `run`.
pub(super) fn cells(run: &Run) -> Run {
    let cuts =
        |one: &Token, next: &Token| !one.is_cell() || !next.is_cell() || next.follows(mark::COLON);
    run.fields(cuts).max_by_key(|field| field.len()).unwrap_or_else(|| run.clone())
}

impl Search<'_> {
    /// The board after its two sides, in a line like `3,3,2,3,6,1,0,5,4,7,8`.
    pub fn after_sides(&self, cells: &Run) -> Option<Span> {
        let count = if cells.get(1)?.kind == Kind::Number { 2 } else { 3 };
        let board = cells.part(count.min(cells.len())..cells.len());
        (cells[0].rank().checked_mul(cells.get(count - 1)?.rank()) == Some(board.len()))
            .then_some(())?;
        let stated = SizeLine::of(&cells.row.text[cells.part(0..count).bytes()], cells.line());
        let search = Search { shape: Shape { stated, ..self.shape }, ..*self };
        let is_board =
            stated.is_some() && board.len() > 3 && board.strays() == 0 && self.read(cells).is_err();
        is_board.then(|| Span::new(board.clone(), search.read(&board)))
    }

    /// The columns that leave a board of `cells`. Small ones do not count, since any few numbers
    /// might form one by chance.
    pub fn candidates(&self, cells: &Run) -> Vec<Columns> {
        let all = cells.len();
        let each = (0..=MAX_COLUMNS)
            .flat_map(|before| (0..=MAX_COLUMNS).map(move |after| Columns { before, after, all }));
        let (shape, has_rows) = (self.shape, all <= MAX_CELLS_GUESSED && cells.has(mark::NEW_ROW));
        let is_board = |board: Run| {
            let count = board.len();
            (count >= 8 || shape.required.is_some())
                && all < 2 * count
                && (has_rows || shape.of(count).or(shape.of(count + 1)).is_some())
                && board.iter().all(|token| token.rank() <= count || token.kind == Kind::Letter)
                && self.is_sure(&self.read(&board))
        };
        each.filter(|it| !it.is_none() && it.of(cells).is_some_and(is_board)).collect()
    }

    /// The board of `cells`, in the row `at`, under the columns that suit most of the next rows.
    pub fn settle(&self, cells: &Run, at: usize, rows: &mut Rows<impl Read>) -> Option<Hit> {
        let (mut sample, mut next) = (vec![cells.clone()], at);
        let mut candidates = self.candidates(cells);
        while sample.len() < SAMPLE_ROWS && cells.len() <= MAX_CELLS_GUESSED && cells.len() > 4 {
            let Some((index, run)) = rows.written(next + 1, false) else { break };
            sample.push(self::cells(&run));
            next = index;
            // The first line may have a slip.
            if candidates.is_empty() && sample.len() == 2 && sample[1].len() == cells.len() {
                candidates = self.candidates(&sample[1]);
            }
            if candidates.is_empty() {
                return None;
            }
        }
        // Lines that hold each tile once are oblong boards, though a square may begin them.
        if self.shape.required.is_none()
            && 2 * sample
                .iter()
                .filter(|run| {
                    run.holds_each_tile() && run.iter().filter(|it| it.is_blank()).count() < 2
                })
                .count()
                > sample.len()
        {
            return None;
        }
        let read = |columns: Columns, run: &Run| {
            Some(self.read(&columns.of(run)?)).filter(|it| self.is_sure(it))?.ok()
        };
        let score = |&columns: &Columns| {
            let boards = sample.iter().filter_map(|run| read(columns, run));
            let signed = boards.filter(|draft| draft.blank != Some(HIGHEST)).count();
            let is_evident = read(columns, cells).is_some() && columns.is_evident(cells);
            (signed, is_evident, columns)
        };
        let mut scores = Vec::from_iter(candidates.iter().map(score));
        scores.sort_by_key(|&(count, is_evident, _)| (count, is_evident));
        let (count, is_evident, best) = scores.pop().filter(|it| it.0 > 1 || it.1)?;
        let (run, pieces) = (best.of(cells)?, |columns| read(columns, cells).map(|it| it.pieces));
        let rival = scores
            .pop()
            .filter(|it| (it.0, it.1) == (count, is_evident) && pieces(it.2) != pieces(best));
        let doubt =
            rival.map(|(.., rival)| Err((cells.line(), Doubt::Columns(best, rival).into())));
        let columns = Some(best).filter(|_| doubt.is_none() && (count > 1 || !best.is_size(cells)));
        Some(Hit {
            columns,
            ..Hit::line(at, vec![Span::new(run.clone(), doubt.unwrap_or_else(|| self.read(&run)))])
        })
    }
}
