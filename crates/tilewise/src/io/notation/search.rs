//! Finds the boards that start in one row: on its line, as a grid, or as two grids side by side.
//! It only looks into the queue, and takes nothing from it.

use std::io::Read;

use super::columns::{self, Columns};
use super::doubt;

use super::label::{self, Role};
use super::line::without_examples;
use super::pairing::{Draft, goes_with};
use super::row::Run;
use super::rows::Rows;
use super::shape::Shape;

use super::tiles::Fault;
use super::token::{Kind, Token, mark};
use super::{devquiz, quoted};
use crate::{Goal, Size};

/// What the caller and the text above have said about the next board.
#[derive(Clone, Copy, Default)]
pub(super) struct Search<'a> {
    pub shape: Shape,
    /// The size of the latest grid.
    pub previous: Option<Size>,
    /// The columns that the first lines of a list have settled.
    pub columns: Option<Columns>,
    /// The goal of a board that brings none.
    pub goal: Option<&'a Goal>,
    /// Whether it is a goal or may get one, so that tiles may repeat.
    pub may_repeat: bool,
    /// Whether a label, an arrow or a header says that a board stands in the row.
    pub is_labelled: bool,
    /// Whether boards come in twos, and whether a header says that they stand side by side.
    pub pairs: bool,
    pub sides: bool,
    /// Whether the row follows a board that had a line of its own.
    pub is_list: bool,
    /// Whether the writer is a program, whose pauses mean nothing.
    pub is_pipe: bool,
}

/// A board, or the text that is meant as one. Of a grid, `run` is the top row.
pub(super) struct Span {
    pub run: Run,
    pub draft: Result<Draft, Fault>,
    /// Whether an arrow in another row than `run` points to it.
    pub has_arrow: bool,
}

impl Span {
    pub fn new(run: Run, draft: Result<Draft, Fault>) -> Self {
        Self { run, draft, has_arrow: false }
    }
}

/// The boards that start in one row. There is one at least.
pub(super) struct Hit {
    pub spans: Vec<Span>,
    /// The index in the queue of the row after them.
    pub end: usize,
    pub is_grid: bool,
    /// The columns that they settle.
    pub columns: Option<Columns>,
}

impl Hit {
    pub fn line(at: usize, spans: Vec<Span>) -> Self {
        Self { spans, end: at + 1, is_grid: false, columns: None }
    }

    pub fn grids(end: usize, spans: Vec<Span>) -> Self {
        Self { spans, end, is_grid: true, columns: None }
    }
}

/// What follows the name that may start a row.
pub(super) fn body(run: &Run) -> Run {
    let start = run.iter().rposition(|token| token.follows(mark::COLON)).unwrap_or(0);
    let words = run[start..].iter().take_while(|token| token.kind == Kind::Word).count();
    // In a short row of a table, a word that is no label is a mistyped cell.
    let is_cell = words == 1
        && run.len() < 8
        && run.get(1).is_some_and(|it| it.delimiters > 0)
        && label::role(run.text_of(&run[0])) == Role::Unlabelled;
    let is_compact = start == 0 && is_cell
        || run[start..].iter().skip(1).all(|token| token.follows(mark::NEW_ROW));
    run.part(if is_compact { start } else { (start + words).min(run.len() - 1) }..run.len())
}

impl Search<'_> {
    /// Whether `draft` is unmistakably a board: it holds each tile once, or the pieces of the goal.
    pub fn fits(&self, draft: &Draft) -> bool {
        let written = self.goal.filter(|goal| matches!(goal, Goal::Arrangement(_)));
        draft.flaw.is_none()
            || written.is_some_and(|it| draft.may_reach(it) && goes_with(&draft.pieces, it).is_ok())
    }

    pub fn is_sure(&self, draft: &Result<Draft, Fault>) -> bool {
        draft.as_ref().is_ok_and(|draft| self.fits(draft))
    }

    /// The boards that start in the first row of the queue. Where a comment or a border there or
    /// below could be part of one, both readings are tried.
    pub fn find(&self, rows: &mut Rows<impl Read>) -> Option<Hit> {
        rows.has_kept = false;
        let first = rows.peek(0, true)?;
        let dropped = self.find_at(0, true, rows);
        if !rows.has_kept {
            return dropped;
        }
        rows.keeps = true;
        let kept = self.find_at(0, true, rows);
        rows.keeps = false;
        let Some(kept) = kept else { return dropped };
        if !first.tokens.is_empty() || kept.spans.iter().any(|span| span.draft.is_err()) {
            return if doubt::keeps(self, dropped.as_ref(), &kept) {
                Some(doubt::checked(self, dropped, kept))
            } else {
                dropped
            };
        }
        // Without this row, the reading starts further down, and is a rival only if they overlap.
        let next = rows
            .written(1, false)
            .map(|it| it.0)
            .filter(|&at| at < kept.end || kept.spans[0].run.bytes().len() < 8);
        let rival = next.and_then(|at| self.find_at(at, true, rows));
        let is_remark = kept.end == 1
            && (rival.is_some() || first.kept.as_ref().is_some_and(|it| it.is_border));
        (!is_remark && doubt::keeps(self, rival.as_ref(), &kept))
            .then(|| doubt::checked(self, rival, kept))
    }

    /// The boards that start in the row `at`. Unless they `may_be_broken`, one of them is sure.
    pub fn find_at(
        &self,
        at: usize,
        may_be_broken: bool,
        rows: &mut Rows<impl Read>,
    ) -> Option<Hit> {
        let all = Run::new(&rows.peek(at, true)?);
        let one = |run: &Run, draft| Some(Hit::line(at, vec![Span::new(run.clone(), draft)]));
        if let Some(fault) = all.row.fault.clone().or_else(|| devquiz::seed(&all)) {
            return one(&all, Err((all.row.line, fault))).filter(|_| may_be_broken);
        }
        let (top, cells) = (body(all.first().and(Some(&all))?), columns::cells(&all));
        if let Some(pieces) = devquiz::read(&top, self.shape) {
            return one(&top, pieces.map(Draft::from).map_err(|cause| (top.line(), cause)));
        }
        let settled = self.columns.and_then(|it| Some((it, it.of(&cells)?)));
        let listed = settled
            .as_ref()
            .filter(|it| !it.0.is_none())
            .map(|it| Span::new(it.1.clone(), self.read(&it.1)));
        let mut spans = if listed.as_ref().is_some_and(|it| self.is_sure(&it.draft)) {
            Vec::new()
        } else {
            self.split(&all, false)
        };
        let is_whole = matches!(&spans[..], [only] if only.run.range == cells.range);
        // In a list with columns, a line that lacks a tile must not borrow one from them.
        if let Some(listed) = listed.filter(|_| spans.is_empty() || is_whole) {
            return Some(Hit::line(at, vec![listed]));
        }
        spans.extend(spans.is_empty().then(|| self.after_sides(&cells)).flatten());
        without_examples(&mut spans);
        let columns = is_whole.then_some(Columns { before: 0, after: 0, all: cells.len() });
        let line = (!spans.is_empty()).then(|| Hit { columns, ..Hit::line(at, spans) });
        let is_flat = self.shape.stated().chain(self.shape.preferred).any(|it| {
            it.cells() == top.len().max(5) || it.cells() == top.len() && it.height() == 1
        });
        // Under the size 9, nine tiles may be a board of 9 cells or the top row of 81.
        let is_flat =
            is_flat && !self.shape.stated().any(|it| it.width() == top.len() && it.height() > 1);
        let is_wide = top.len() > 2 * Size::MAX_SIDE
            || top.iter().any(|it| it.length > 8 && it.value > 1 << 20);
        let is_name = top.after().follows(mark::COLON)
            || top.len() == 1 && label::role(top.text_of(&top[0])) > Role::Unlabelled;
        let may_be_grid = !(is_name
            || is_flat && (line.is_some() || self.may_repeat)
            || is_wide
            || top.has(mark::NEW_ROW)
            || top.len() == 1
                && top.range.start > 0
                && !top[0].is_cell()
                && !top[0].follows(mark::COLON)
            || line.is_some() && self.is_list);
        let is_oblong = || top.len() > 4 && top.holds_each_tile();
        let is_board =
            line.is_some() || may_be_grid && (is_oblong() || !self.candidates(&cells).is_empty());
        let grid = may_be_grid.then(|| self.grids(&top, at, is_board, rows)).flatten();
        // A slip further down does not make the top row of a grid a board, but groups of digits are one.
        let count =
            |hit: &Hit| hit.spans[0].draft.as_ref().map_or(0, |it| it.pieces.size().cells());
        let is_row = line.as_ref().is_none_or(|it| count(it) <= top.len() || top.len() == 1);
        let is_sure =
            grid.as_ref().is_some_and(|hit| hit.spans.iter().any(|it| self.is_sure(&it.draft)));
        if is_sure || line.is_some() && (grid.is_none() || !is_row) {
            return if is_sure { grid } else { line };
        }
        let grid = grid.filter(|_| !self.is_list || self.may_repeat);
        if let Some(hit) =
            (grid.is_none() && settled.is_none()).then(|| self.settle(&cells, at, rows)).flatten()
        {
            return Some(hit);
        } else if !may_be_broken || self.is_title(&top, at, grid.as_ref(), rows) {
            return None;
        }
        let loose =
            || Some(Hit::line(at, self.split(&all, true))).filter(|hit| !hit.spans.is_empty());
        grid.or_else(loose).or_else(|| {
            let fields = [mark::TAB, mark::ENCLOSURE]
                .map(|it| top.fields(|_, next| next.follows(it)).max_by_key(|it| it.len()));
            let run = fields
                .into_iter()
                .flatten()
                .find(|it| it.len() > 3 && it.len() < top.len() && !top.has(mark::NEW_ROW))
                .unwrap_or(top);
            let run = if run.is_nearly_board() || !all.row.is_prose() && !self.is_list {
                run
            } else {
                run.trimmed()
            };
            let draft = self.read(&run).and_then(|it| {
                if self.fits(&it) {
                    Err((run.line(), failure!(Malformed, "{} is no board", quoted(&all.row.text))))
                } else {
                    Ok(it)
                }
            });
            one(&run, draft)
        })
    }

    /// Whether the row `at`, which starts no sure board, is words and not a mistyped board.
    fn is_title(
        &self,
        top: &Run,
        at: usize,
        grid: Option<&Hit>,
        rows: &mut Rows<impl Read>,
    ) -> bool {
        let (row, all) = (&top.row, Run::new(&top.row));
        let numbers = row.count(&[Kind::Number, Kind::Group]);
        let has_value = top.range.start > 0
            && top[0].follows(mark::COLON)
            && label::before(&row.text[..top.bytes().start]) >= Role::Start;
        let is_board = columns::cells(&all).len() > 5 && numbers > 5
            || numbers > 7
            || numbers > 3 && all.has(mark::NEW_ROW) && !all.has(mark::SLASH)
            || all.len() > 5 && all.is_nearly_board()
            || row.count(&[Kind::Word]) == 0 && all.iter().any(|it| it.length > 8)
            || all.fields(|_, _| true).any(|it| it[0].kind != Kind::Word && it.is_nearly_board())
            || has_value
                && top.iter().all(|it| it.kind != Kind::Word)
                && (top.len() > 2 || top.len() == 1 && top[0].length > 3)
            || all.len() > 3 && all.has(mark::NEW_ROW) && row.count(&[Kind::Word]) == 0
            || row.count(&[Kind::Word, Kind::Letter, Kind::Group]) == 0 && !all.has(mark::COLON);
        let is_loose = || grid.is_none() && !self.split(&all, true).is_empty();
        if is_board || is_loose() {
            return false;
        }
        let draft = grid.and_then(|hit| hit.spans[0].draft.as_ref().ok());
        let is_grid = draft.is_some_and(|it| {
            it.has_room() && !it.is_mixed && (top.len() > 1 || top.range.start == 0 || has_value)
        });
        if !is_grid && (row.is_prose() || numbers == 0 && grid.is_none() && !all.has(mark::NEW_ROW))
        {
            return true;
        }
        // Above a board it is a title, unless it has that board's next tiles and so may be its row.
        let next =
            rows.written(at + 1, !self.is_list).and_then(|(at, _)| self.find_at(at, false, rows));
        let size = next.and_then(|hit| Some(hit.spans[0].draft.as_ref().ok()?.pieces.size()));
        let cells = (all.len() == 1).then(|| all.spread()).flatten().unwrap_or(all);
        let is_further = |size: Size, it: &Token| {
            (size.cells()..=size.cells() + size.width()).contains(&it.rank())
        };
        let is_row = |size: Size| {
            cells.len() == size.width()
                && (!row.is_prose() && label::before(&row.text) < Role::Start
                    || cells.iter().all(|it| it.kind != Kind::Number || is_further(size, it)))
                && cells.iter().any(|it| it.kind == Kind::Number)
        };
        size.is_some_and(|size| {
            let is_letters =
                is_grid && top.len() > 1 && draft.is_some_and(|it| it.pieces.is_lettered());
            !(is_row(size) || is_letters && self.may_repeat)
        })
    }
}
