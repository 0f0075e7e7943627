//! Chooses among the readings of a row: as a line of boards, as the top of a grid, as a size, or as
//! text. A reading that is a whole board wins, and two such readings are a doubt.

use std::io::Read;

use super::{Columns, Hit, Search, Shape, SizeLine, Span};
use crate::io::notation::cells::{Lexeme, Rows, Tokens, mark};
use crate::io::notation::doubt::Doubt;
use crate::io::notation::label::{self, Role};
use crate::io::notation::pairing::Draft;
use crate::io::notation::quoted;
use crate::model::board::WALL;
use crate::{Code, Size};

impl Search<'_> {
    /// The boards that start in the first row of the queue, or else the size that it states, if any.
    pub fn find(
        &self,
        first: &Tokens,
        rows: &mut Rows<impl Read>,
    ) -> Result<Hit, Option<SizeLine>> {
        let text = &first.row.text[..first.row.end.start as usize];
        let stated = SizeLine::of(text, first.row.line).filter(|_| !first.is_empty());
        match stated {
            Some(stated) => self.size_or_row(stated, first, rows).ok_or(Some(stated)),
            None => self.with_signs(0, rows).ok_or(None),
        }
    }

    /// The board that starts with `top`, unless that row is the size that it seems to state.
    fn size_or_row(
        &self,
        stated: SizeLine,
        top: &Tokens,
        rows: &mut Rows<impl Read>,
    ) -> Option<Hit> {
        let grid = (top[0].kind != Lexeme::Word).then(|| self.with_signs(0, rows))?;
        let mut grid = grid.filter(|it| it.is_grid || self.is_sure(&it.spans[0].1))?;
        let (is_open, is_single) = (self.known().next().is_none(), top.len() == 1);
        // A few single tiles may as well be a count and a size, or a board that has lost a tile.
        let is_column = |it: &Draft| is_single && it.pieces.size().cells() <= grid.end;
        let is_slight =
            |it: &Draft| grid.end < 9 || !self.fits(it) || stated.check(it.pieces.size()).is_ok();
        let as_row =
            self.score(grid.draft().filter(|it| !(is_open && is_column(it) && is_slight(it))));
        if !grid.is_grid || as_row == 2 && (is_single || !is_open) {
            return Some(grid);
        }
        let shape = Shape { stated: Some(stated), ..self.shape };
        let sized = Search { shape, is_list: false, ..*self };
        let (at, next) = rows.written(1, true)?;
        let below = sized.with_signs(at, rows);
        let board = below.as_ref().and_then(Hit::draft);
        let end = below.as_ref().map_or(0, |it| it.end);
        // Two different numbers may be a row that has lost a tile.
        let may_be_row = stated.likely().is_ok() && top[0].value != top[top.len() - 1].value;
        let is_as_wide =
            |it: Size| [it.width(), it.cells(), 1].contains(&next.len()) && !it.is_line();
        let is_square = stated.is_bare && grid.end == next.len() && end > grid.end;
        let is_indented = next.first().is_some_and(|it| it.delimiters < top[0].delimiters);
        let is_doubt = grid.spans[0].1.as_ref().is_err_and(|it| it.1.code == Code::UnclearShape);
        let is_row = match (as_row, sized.score(board)) {
            // `3 x 5` above five rows is their size, even if the first four make a board with it.
            (2, 0 | 1) if !stated.is_bare && end > grid.end => {
                grid.draft().is_some_and(|it| stated.check(it.pieces.size()).is_err())
            }
            (_, 0 | 1) if is_single && self.shape.stated.is_some() && grid.end > 2 => true,
            // A row whose first cell is empty starts further in than the next.
            (0, 0 | 1) if !self.may_repeat && is_indented => true,
            (0, 0) if is_single => {
                !is_open && grid.end > 2 || stated.count > Some(99) && grid.end == 3
            }
            (0, 0) => is_doubt || may_be_row && (!stated.sizes().any(is_as_wide) || is_square),
            (0, 1) => may_be_row && is_square && !self.may_repeat,
            (1, 1 | 2) if self.may_repeat && stated.is_bare && is_open => {
                if let Some(board) = board.filter(|_| end >= grid.end || self.pairs) {
                    grid.spans[0].1 = Err(Doubt::SizeOrRow(board.pieces.size()).at(top.line()));
                }
                true
            }
            (as_row, as_size) => as_row > as_size,
        };
        is_row.then_some(grid)
    }

    /// A reading scores 1 if it has the shape that is expected, and 2 if it is a whole board too.
    fn score(&self, draft: Option<&Draft>) -> u8 {
        let Some(draft) = draft.filter(|it| !it.is_mixed) else { return 0 };
        let (size, partner) =
            (draft.pieces.size(), self.shape.preferred.filter(|_| self.may_repeat));
        let is_stated = self.shape.stated.is_none_or(|it| it.check(size).is_ok());
        let is_expected = size.cells() > 1 && is_stated && partner.is_none_or(|it| it == size);
        u8::from(is_expected) * (1 + u8::from(self.fits(draft)))
    }

    /// The boards that start in the row `at`. Where a comment or a border there or below could be
    /// cells, both readings are tried: text is dropped only if it is no part of a board.
    fn with_signs(&self, at: usize, rows: &mut Rows<impl Read>) -> Option<Hit> {
        rows.has_kept = false;
        let (first, dropped) = (rows.peek(at, true)?, self.boards(at, rows));
        rows.keeps = rows.has_kept;
        let kept = rows.keeps.then(|| self.boards(at, rows)).flatten();
        rows.keeps = false;
        let is_remark = |it: &Hit| {
            let (run, draft) = &it.spans[0];
            let is_slight = !it.is_grid && (run.cell_count() < 9 || !self.is_sure(draft));
            run.bytes().start > first.end.start as usize || first.tokens.is_empty() && is_slight
        };
        let Some(mut kept) = kept.filter(|it| !is_remark(it)) else { return dropped };
        // If the row has nothing else, the reading without it starts further down.
        let next =
            rows.written(at + 1, false).filter(|it| first.tokens.is_empty() && it.0 < kept.end);
        let rival = next.and_then(|it| self.boards(it.0, rows));
        let plain = dropped.as_ref().or(rival.as_ref()).and_then(Hit::draft);
        let Some(whole) = kept.draft().filter(|it| self.is_puzzle(it)) else {
            // `4132#5776` is a mistyped board, and no smaller one with a comment.
            let end = dropped.as_ref().map_or(0, |it| it.end);
            let is_cut = plain.is_some_and(Draft::is_slight) && (1..=kept.end).contains(&end);
            // Nor does a mistyped board make up for a dropped row with the line after it.
            let is_stretched = end > kept.end && !plain.is_some_and(|it| self.is_puzzle(it));
            return if is_cut || is_stretched { Some(kept) } else { dropped };
        };
        let Some(plain) = plain.filter(|it| self.is_puzzle(it) && !it.lacks_blank()) else {
            return Some(kept);
        };
        // A row of walls at the top or the bottom changes no move.
        let open = |it: &Draft| {
            let (codes, is_open) = (it.pieces.codes(), |code: &u32| *code != WALL);
            Some(codes.iter().rposition(is_open)? - codes.iter().position(is_open)?)
        };
        let sizes = [plain, whole].map(|it| it.pieces.size());
        match self.known().find(|it| sizes.contains(it)) {
            Some(size) if size == sizes[0] => return dropped,
            None if open(plain) == open(whole) => return dropped,
            None if self.fits(plain) => kept.spans[0].1 = Err(Doubt::Dropped(sizes).at(first.line)),
            _ => {}
        }
        Some(kept)
    }

    /// The boards that start in the row `at`, whole or mistyped, unless that row is text.
    fn boards(&self, at: usize, rows: &mut Rows<impl Read>) -> Option<Hit> {
        let all = Tokens::new(&rows.peek(at, true)?);
        let one = |run: &Tokens, draft| Some(Hit::line(at, vec![(run.clone(), draft)]));
        if let Some(fault) = all.row.fault.clone() {
            return one(&all, Err((all.row.line, fault)));
        }
        let (top, cells) = (all.first().and(Some(&all))?.after_name(), all.longest_cells());
        if let Some(draft) = self.devquiz(&top) {
            return one(&top, draft);
        }
        let listed = self.columns.and_then(|it| it.of(&cells));
        let spans = self.split(&all);
        let is_sure = |spans: &[Span]| spans.iter().any(|span| self.is_sure(&span.1));
        let is_whole =
            matches!(&spans[..], [only] if only.0.range == cells.range) && is_sure(&spans);
        // In a list with columns, a line that lacks a tile must not borrow one from them.
        let may_borrow = is_whole || !is_sure(&spans);
        if let Some(run) = listed.as_ref().filter(|it| it.len() < cells.len() && may_borrow) {
            return one(run, self.read(run));
        }
        let columns = is_whole.then_some(Columns { before: 0, after: 0, all: cells.len() });
        let (line, mistyped) = match is_sure(&spans) {
            true => (Some(Hit { columns, ..Hit::line(at, spans) }), Vec::new()),
            false => (self.after_size(&cells, at), spans),
        };

        // Under the size 9, nine tiles may be a board of 9 cells or the top row of 81.
        let sizes = || self.shape.stated().chain(self.shape.preferred);
        let is_flat = sizes()
            .any(|it| it.cells() == top.len() && (it.cells() > 4 || it.height() == 1))
            && !self.shape.stated().any(|it| it.width() == top.len() && it.height() > 1);
        let is_word = top.len() == 1
            && (label::role(top.text_of(&top[0])) > Role::Unlabelled
                || top.range.start > 0 && (top[0].length == 1 || !top[0].follows(mark::COLON)));
        let is_large =
            |run: &Tokens| run.cell_count() > 8 && (run.len() < top.len() || top.len() < 5);
        let is_line =
            |it: &Hit| self.is_list || is_flat || is_large(&it.spans[0].0) && top.len() != 3;
        let draft = line.as_ref().and_then(Hit::draft);
        let surplus = draft.map_or(0, |it| it.pieces.size().cells().saturating_sub(top.len()));
        // `1,2,3,` is a board with an empty cell, but above a row that is no board it tops a grid.
        let is_row = |(_, it): (usize, Tokens)| it.len() == 3 && !self.is_sure(&self.read(&it));
        let is_top = (top.len(), surplus) == (3, 1)
            && rows.written(at + 1, !self.is_list).is_some_and(is_row);
        let is_line = !is_top && line.as_ref().is_some_and(is_line);
        let is_cut = top.after().follows(mark::COLON) || top.has(mark::NEW_ROW) || top.len() > 2000;
        let may_be_grid = !(is_word || is_line || is_cut || is_flat && self.may_repeat);
        let has_board = || top.holds_each_tile() || !self.candidates(&cells).is_empty();
        let is_board = line.is_some() && !is_top || may_be_grid && top.len() > 4 && has_board();
        let grid = may_be_grid.then(|| self.grids(&top, at, is_board, rows)).flatten();
        // A slip further down does not make the top row of a grid a board, but groups of digits are one.
        let is_groups = top.len() > 1 && surplus > 1;
        match grid {
            Some(grid) if is_sure(&grid.spans) => return Some(grid),
            _ if line.is_some() && (grid.is_none() || is_groups) => return line,
            _ => {}
        }
        // Words below a mistyped board such as `113046758` are no second row of it.
        let is_prose = |(_, it): (usize, Tokens)| it.row.is_prose();
        let mut is_alone = || {
            self.is_list && top.len() >= 8
                || top.len() == 1
                    && top.is_nearly_board()
                    && rows.written(at + 1, false).is_some_and(is_prose)
        };
        let grid = grid.filter(|_| self.may_repeat || !is_alone());
        let settled =
            (grid.is_none() && listed.is_none()).then(|| self.settle(&cells, at, rows)).flatten();
        if settled.is_some() || mistyped.is_empty() && self.is_text(&all, at, grid.as_ref(), rows) {
            return settled;
        }
        let mistyped = (!mistyped.is_empty()).then(|| Hit::line(at, mistyped));
        let no_board =
            || (top.line(), failure!(Malformed, "{} is no board", quoted(&all.row.text)));
        let flawed = |it: Draft| if self.fits(&it) { Err(no_board()) } else { Ok(it) };
        grid.or(mistyped).or_else(|| one(&top, self.read(&top).and_then(flawed)))
    }

    /// Whether the row `all`, which starts no whole board, is a title or a header and no mistake.
    fn is_text(
        &self,
        all: &Tokens,
        at: usize,
        grid: Option<&Hit>,
        rows: &mut Rows<impl Read>,
    ) -> bool {
        let (row, draft) = (&all.row, grid.and_then(Hit::draft));
        let (numbers, words) =
            (row.count(&[Lexeme::Number, Lexeme::Group]), row.count(&[Lexeme::Word]));
        let is_numbers =
            row.count(&[Lexeme::Word, Lexeme::Letter, Lexeme::Group]) == 0 && !all.has(mark::COLON);
        let has_many = numbers > 7 || numbers > 5 && all.longest_cells().len() > 5;
        if is_numbers || has_many || words == 0 && all.iter().any(|it| it.length > 7) {
            return false;
        }
        let is_grid = draft.is_some_and(|it| it.has_room() && !it.is_mixed)
            && (all.len() == 1 || all.after_name().len() > 1 || all.has(mark::COLON));
        if !is_grid && (row.is_prose() || numbers == 0 && grid.is_none() && !all.has(mark::NEW_ROW))
        {
            return true;
        }
        // Above a whole board it is a title, unless it is as wide and so may be a mistyped row.
        let Some((_, next)) = rows.written(at + 1, !self.is_list) else { return false };
        let is_as_wide = all.len() == next.len()
            || grid.is_some() && all.after_name().cell_count() == next.cell_count();
        let is_name = row.is_prose() && all.len() == 2
            || !all.has(mark::COLON) && label::role(&row.text).is_sure();
        let is_row = numbers > 0 && is_as_wide && !is_name;
        let plain = Search { may_repeat: false, is_list: false, ..*self };
        let is_sure = |hit: Hit| plain.is_sure(&hit.spans[0].1);
        let mut is_board = || {
            plain.is_sure(&plain.read(&next))
                || plain.grids(&next, at + 1, false, rows).is_some_and(is_sure)
        };
        !(is_row || is_grid && self.may_repeat && numbers == 0)
            && (words > 0 && grid.is_none() || !next.is_empty() && is_board())
    }
}
