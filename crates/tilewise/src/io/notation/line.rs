//! The boards within one row. It is cut at weaker and weaker separators, until parts are boards.

use std::cell::Cell;

use rustc_hash::FxHashSet;

use super::doubt::Doubt;
use super::pairing::Draft;
use super::row::Run;
use super::search::{Search, Span};
use super::shape::Shape;
use super::size_line::SizeLine;
use super::tiles::{self, Fault, HIGHEST};
use super::token::mark::{
    ARROW, BAR, COLON, COMMA, ENCLOSURE, LINE, NEW_ROW, SEMICOLON, SLASH, TAB,
};
use super::token::{Kind, Token};

/// Where a run may be cut, in the order in which that is tried.
#[derive(Clone, Copy)]
enum Cut {
    At(u16),
    /// On both sides of each token of this kind.
    Round(Kind),
    /// Outside the innermost bracket that holds the whole run.
    Brackets,
    /// Wherever no row ends.
    Spaces,
    Middle,
}

const CUTS: [Cut; 12] = [
    Cut::At(COLON | ARROW),
    Cut::Round(Kind::Word),
    Cut::Brackets,
    Cut::At(ENCLOSURE),
    Cut::At(LINE),
    Cut::At(TAB),
    Cut::At(SEMICOLON),
    Cut::At(BAR),
    Cut::At(COMMA),
    Cut::Round(Kind::Group),
    Cut::Spaces,
    Cut::Middle,
];

impl Search<'_> {
    /// All of `run` as one board, whose tokens are its cells or else its rows.
    pub fn read(&self, run: &Run) -> Result<Draft, Fault> {
        let before = run.row.tokens[..run.range.start].last().filter(|it| it.kind == Kind::Group);
        let stated = before.and_then(|token| SizeLine::of(run.text_of(token), run.line()));
        let stated = stated.filter(|it| it.count().is_none());
        let shape = Shape { stated: stated.or(self.shape.stated), ..self.shape };
        let name = |mut cells: Run| {
            add_empty_cell(&mut cells, shape);
            // A size with a colon, as in Tatham's `4x4:`, is binding.
            let bound = |size| {
                stated.filter(|_| run[0].follows(COLON)).map_or(Ok(size), |it| it.check(size))
            };
            let size = shape.of_line(&cells).and_then(bound).map_err(|cause| (cells.line(), cause));
            tiles::name(&[cells], size)
        };
        let (plain, length) = (name(run.clone()), run[0].length);
        let has_rows = run[1..].iter().all(|token| token.follows(NEW_ROW) && token.length > 1);
        let may_spread = length > 1 && (has_rows || run.iter().all(|it| it.length == length));
        let cells = (may_spread && !self.is_sure(&plain)).then(|| run.spread()).flatten();
        let is_compact = has_rows || length > 2 && run.len() < 5 || !run.iter().all(Token::is_cell);
        match cells.map(name) {
            Some(spread) if self.is_sure(&spread) => spread,
            Some(spread) if is_compact && (spread.is_ok() || plain.is_err() && length < 20) => {
                spread
            }
            _ => plain,
        }
    }

    /// The boards in `run`, with the mistyped ones beside them. Unless they may be `loose`, at
    /// least one is whole, or has the pieces of the goal.
    pub fn split(&self, run: &Run, loose: bool) -> Vec<Span> {
        // Cuts are tried in many orders, and the budget keeps the time in step with the text.
        self.cut(run, &CUTS, loose, &Cell::new(30 * run.len() + 5000))
    }

    fn cut(&self, run: &Run, cuts: &[Cut], loose: bool, budget: &Cell<usize>) -> Vec<Span> {
        let Some(left) = budget.get().checked_sub(run.len() + 5) else { return Vec::new() };
        budget.set(left);
        if let Some(draft) = self.accepted(run, loose) {
            return vec![Span::new(run.clone(), Ok(draft))];
        }
        let depth = run.iter().skip(1).map(|token| token.depth).min();
        for (level, &cut) in cuts.iter().enumerate().filter(|_| run.len() > 1) {
            let cuts_at = |one: &Token, next: &Token| match cut {
                Cut::At(marks) => next.follows(marks),
                Cut::Round(kind) => (one.kind == kind || next.kind == kind) && !next.follows(SLASH),
                Cut::Brackets => Some(next.depth) == depth,
                Cut::Spaces => !next.follows(NEW_ROW),
                Cut::Middle => {
                    next.start == run[run.len() / 2].start && run.len().is_multiple_of(2)
                }
            };
            if !run.windows(2).any(|pair| cuts_at(&pair[0], &pair[1])) {
                continue;
            }
            let deeper = &cuts[level + usize::from(!matches!(cut, Cut::Brackets))..];
            let least = if self.is_labelled || self.shape.required.is_some() { 2 } else { 8 };
            let (mut spans, mut rest) = (Vec::new(), Vec::new());
            for field in run.fields(cuts_at).filter(|it| it.len() > 1 || it[0].length >= least) {
                match self.cut(&field, deeper, loose, budget) {
                    found if !found.is_empty() => spans.extend(found),
                    _ if budget.get() > field.len() + 5 => rest.push(field.trimmed()),
                    _ => return Vec::new(),
                }
            }
            if !spans.is_empty() && self.accounts_for(run, &mut spans, rest) {
                return spans;
            }
        }
        Vec::new()
    }

    /// The board that `run` is, unless it is more likely a name, a year or a part of a board.
    fn accepted(&self, run: &Run, loose: bool) -> Option<Draft> {
        let is_parted =
            run.has(COLON | ARROW) && !run[1..].iter().all(|it| it.follows(COLON | ARROW));
        let is_name = run.len() == 1 && run[0].kind == Kind::Word && run.after().follows(COLON);
        let is_text = run.iter().any(|it| !it.is_cell()) && run.iter().any(|it| it.length == 1);
        let draft = (!run.is_empty() && !is_parted && !is_name && !is_text)
            .then(|| self.read(run))?
            .ok()?;
        let (cells, is_alone) = (draft.pieces.size().cells(), run.len() == run.row.tokens.len());
        let is_slight = cells < 9 && (run.len() == 1 || draft.blank == Some(HIGHEST));
        let is_likely = || match run.iter().any(|token| token.kind == Kind::Word) {
            _ if run.is_nearly_board() => true,
            false => self.may_repeat,
            // Words in small letters are too often just that.
            true if draft.pieces.names().is_small => self.may_repeat && run.has(NEW_ROW),
            true => self.may_repeat || is_alone && run.has(NEW_ROW),
        };
        let is_meant = self.fits(&draft)
            || loose
                && draft.has_room()
                && (!draft.is_mixed || run.is_nearly_board())
                && is_likely();
        let has_size =
            run.row.tokens[..run.range.start].last().is_some_and(|it| it.kind == Kind::Group)
                && run[0].follows(COLON);
        let is_expected = is_alone || has_size || self.shape.required.is_some();
        (is_meant && (is_expected || cells > 3 && (!is_slight || self.is_labelled)))
            .then_some(draft)
    }

    /// Adds to the `spans` of `run` those fields of the `rest` that are mistyped boards. Then all
    /// that is left over must be harmless: it must not make the run one larger board.
    fn accounts_for(&self, run: &Run, spans: &mut Vec<Span>, rest: Vec<Run>) -> bool {
        let drafts = || spans.iter().filter_map(|span| span.draft.as_ref().ok());
        let cells = drafts().map(|draft| draft.pieces.size().cells()).min().unwrap_or(0);
        let (has_sign, found) = (drafts().any(|it| it.blank != Some(HIGHEST)), spans.len());
        // Beside a board with a blank, `123456789` is a seed or a count.
        spans.retain(|Span { run, draft, .. }| {
            let is_number = run.len() == 1 && !run[0].follows(COLON | ARROW);
            !(has_sign && is_number && draft.as_ref().is_ok_and(|it| it.blank == Some(HIGHEST)))
        });
        let is_small = cells < 9 && self.shape.required.is_none();
        for field in rest.into_iter().filter(|_| !is_small || self.may_repeat) {
            let count = if field.len() > 4 {
                field.len()
            } else {
                field.iter().map(|it| usize::from(it.length)).sum()
            };
            let is_slip =
                || field.is_nearly_board() && !is_small && (field.len() > 1 || count <= cells);
            let is_variant =
                || self.accepted(&field, true).is_some_and(|it| it.pieces.size().cells() == cells);
            if count.abs_diff(cells) < 3 && is_slip() || count + 1 >= cells && is_variant() {
                spans.push(Span::new(field.clone(), self.read(&field)));
            }
        }
        spans.sort_by_key(|span| span.run.range.start);
        let starts = spans.iter().map(|span| span.run.range.start).chain([run.range.end]);
        let ends = [run.range.start].into_iter().chain(spans.iter().map(|span| span.run.range.end));
        let stretches = ends.zip(starts).map(|(end, start)| end..start);
        let is_board = |it| {
            Some(Run::new(&run.row).part(it).trimmed())
                .is_some_and(|it| it.len() + 2 > cells.max(9) && it.is_nearly_board())
        };
        let left = stretches.clone().flat_map(|stretch| &run.row.tokens[stretch]);
        let left = left.filter(|token| matches!(token.kind, Kind::Number | Kind::Blank));
        let further =
            left.clone().map(Token::rank).filter(|it| (cells..=run.len() + 1).contains(it));
        let is_one = || {
            (run.has(SLASH) || self.may_repeat && !self.pairs)
                && !run.has(COLON | ARROW)
                && self.read(run).is_ok()
        };
        FxHashSet::from_iter(further).len() < 5
            && spans.len() <= 2 * found
            && !stretches.clone().any(is_board)
            && !(is_small && (left.count() >= cells || is_one()))
    }
}

/// Makes an empty cell of a line the blank, if it has no other.
fn add_empty_cell(cells: &mut Run, shape: Shape) {
    // One delimiter only separates the board from a neighbouring column.
    let leads = cells[0].delimiters > u8::from(cells.range.start > 0);
    let trails = cells.after().delimiters > u8::from(cells.range.end < cells.row.tokens.len());
    let outer = (leads != trails).then_some(if leads { 0 } else { cells.len() });
    // A trailing comma after a full board's worth of tiles is no cell.
    if let Some(at) = cells.inner_empty_cell().or(outer)
        && shape.of(cells.len()).is_none()
        && !cells.iter().any(Token::is_blank)
    {
        cells.insert_blank(at);
    }
}

/// Where a prompt ends in a board and a colon, and a second board follows, the first may be an example.
pub(super) fn without_examples(spans: &mut Vec<Span>) {
    spans.dedup_by(|next, span| {
        let has_prompt =
            span.run.row.tokens[..span.run.range.start].last().is_some_and(|it| !it.is_cell());
        let is_example =
            has_prompt && span.run.range.end == next.run.range.start && next.run[0].follows(COLON);
        if is_example {
            (span.draft, span.run.range.end) =
                (Err((span.run.line(), Doubt::Example.into())), next.run.range.end);
        }
        is_example
    });
}
