//! Whether the lines from one row on are one grid, or two that stand side by side.

use std::io::Read;

use super::grid::{Grid, Top};
use super::label::{self, Role};
use super::pairing::Draft;
use super::row::Run;
use super::rows::Rows;
use super::search::{Hit, Search, Span};
use super::tiles::Fault;
use super::token::{Kind, mark};

impl Search<'_> {
    /// The grid that starts with `top`, or the two that do, if there is more than that one row.
    pub fn grids(
        &self,
        top: &Run,
        at: usize,
        is_board: bool,
        rows: &mut Rows<impl Read>,
    ) -> Option<Hit> {
        let half = top.len() / 2;
        let space = |at: usize| top[at].start as usize - top[at - 1].end();
        let may_be_two = top.len().is_multiple_of(2) && (half > 1 || top[0].length > 1);
        let has_gutter = may_be_two
            && (self.sides
                || top[half].follows(mark::ARROW)
                || half > 1 && space(half) > space(1) + 2);
        if let Some(two) = has_gutter.then(|| self.side_by_side(top, at, rows)).flatten() {
            return Some(two);
        }
        let mut search = *self;
        let mut grid = search.gather(top, at, Top { is_board, ..Top::default() }, rows);
        let mut draft = grid.read(self);
        // Tiles may repeat in the rows above a goal too.
        if !self.is_sure(&draft)
            && !self.may_repeat
            && grid.runs.len() > 1
            && is_above_goal(top, at, rows)
        {
            search.may_repeat = true;
            grid = search.gather(top, at, Top { is_board, ..Top::default() }, rows);
            draft = grid.read(self);
        }
        let is_one = self.is_sure(&draft)
            || half > 1 && if grid.runs.len() > 1 { grid.repeats() < 3 } else { is_board }
            || !may_be_two
            || has_gutter
            || top.range.start > 0
            || self.is_list;
        let two = (!is_one).then(|| self.side_by_side(top, at, rows)).flatten();
        two.or((grid.runs.len() > 1).then(|| {
            Hit::grids(grid.ends[grid.ends.len() - 1], vec![Span::new(top.clone(), draft)])
        }))
    }

    fn side_by_side(&self, top: &Run, at: usize, rows: &mut Rows<impl Read>) -> Option<Hit> {
        let (half, mut right) = (top.len() / 2, Grid::default());
        let arrows =
            (at..at + 9).map_while(|at| rows.peek(at, false)).take_while(|it| !it.is_gap());
        let is_signed = self.sides
            || arrows
                .into_iter()
                .any(|it| it.tokens.get(half).is_some_and(|it| it.follows(mark::ARROW)));
        let search = Search { may_repeat: self.may_repeat || is_signed, pairs: false, ..*self };
        let top_left = top.part(0..half);
        let is_board = self.is_sure(&self.read(&top_left));
        let mut left =
            search.gather(&top_left, at, Top { is_half: true, is_board, is_trial: false }, rows);
        for (run, &end) in left.runs.iter().zip(&left.ends) {
            let beside = Run::new(&run.row).part(run.range.end..run.row.tokens.len());
            right.push((half == 1).then(|| beside.spread()).flatten().unwrap_or(beside), end);
        }
        let is_flat = is_board && (half > 8 || half == 1 && top[0].length > 8);
        (left.runs.len() > 1 && !is_flat && right.runs.iter().all(|run| !run.is_empty()))
            .then_some(())?;
        let drafts = [left.read(self), right.read(self)];
        let is_large = |it: &Result<Draft, Fault>| {
            self.is_sure(it) && left.runs.len() * left.runs[0].len() > 8
        };
        let are_alike = matches!(&drafts, [Ok(one), Ok(other)] if one.has_pieces_of(other) && (self.pairs || self.fits(one) && !self.may_repeat));
        let has_arrow =
            right.runs.iter().any(|run| run.row.tokens[run.range.start].follows(mark::ARROW));
        (self.sides || has_arrow || are_alike || drafts.iter().any(is_large) && !self.is_labelled)
            .then_some(())?;
        let ([one, other], end) = (drafts, left.ends[left.ends.len() - 1]);
        Some(Hit::grids(
            end,
            vec![
                Span::new(top_left, one),
                Span { has_arrow, ..Span::new(top.part(half..top.len()), other) },
            ],
        ))
    }
}

/// Whether the rows as wide as `top` end at an arrow or at the label of a goal.
fn is_above_goal(top: &Run, at: usize, rows: &mut Rows<impl Read>) -> bool {
    let mut next = (at + 1..at + 32).map_while(|at| rows.peek(at, false));
    let is_goal = |text: &str| {
        label::before(text.split(char::is_numeric).next().unwrap_or_default()) > Role::End
    };
    let other = next.find(|row| {
        !row.is_gap() && (row.tokens.len() != top.len() || row.tokens[0].kind == Kind::Word)
    });
    other.is_some_and(|row| row.end.follows(mark::ARROW) || is_goal(&row.text))
}
