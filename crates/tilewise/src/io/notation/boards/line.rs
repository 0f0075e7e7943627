//! The boards within one row, which is cut at weaker and weaker separators until parts are boards.

use std::cmp::Reverse;

use super::shape::{self, Shape, SizeLine};
use super::{Search, Span, tiles};
use crate::Arrangement;
use crate::io::notation::cells::{Lexeme, Token, Tokens, mark::*};
use crate::io::notation::label::{self, Role};
use crate::io::notation::pairing::{Draft, Fault};
use crate::model::board::{Names, WALL};

/// How strongly two neighbouring tokens are set apart. A slash never sets them apart.
fn strength(one: &Token, next: &Token) -> Option<Reverse<(u8, usize)>> {
    let (beside, mark) = (|kind| one.kind == kind || next.kind == kind, |it| next.follows(it));
    let signs = [mark(COLON | ARROW), beside(Lexeme::Word), mark(ENCLOSURE) && !mark(NEW_ROW)];
    let marks = [LAYER, NEW_ROW, LINE, TAB, SEMICOLON, BAR, COMMA].map(mark);
    let first = signs.into_iter().chain(marks).chain([beside(Lexeme::Group)]).position(|it| it);
    (!mark(SLASH)).then_some(Reverse((next.depth, first.unwrap_or(usize::MAX))))
}

impl Search<'_> {
    /// All of `run` as one board, whose tokens are its cells or else its rows.
    pub(super) fn read(&self, run: &Tokens) -> Result<Draft, Fault> {
        let stated = size_before(run);
        let shape = Shape { stated: stated.or(self.shape.stated), ..self.shape };
        let name = |mut cells: Tokens| {
            add_empty_cell(&mut cells, shape);
            // A size with a colon, as in Tatham's `4x4:`, is binding.
            let binding = stated.filter(|_| run[0].follows(COLON));
            let size = shape.of_line(&cells).and_then(|it| binding.map_or(Ok(it), |b| b.check(it)));
            tiles::name(&[cells], size.map_err(|cause| (run.line(), cause)))
        };
        let (plain, length) = (name(run.clone()), run[0].length);
        let has_rows = run[1..].iter().all(|token| token.follows(NEW_ROW) && token.length > 1);
        let may_spread = length > 1 && (has_rows || run.iter().all(|it| it.length == length));
        let cells = (may_spread && !self.is_sure(&plain)).then(|| run.spread()).flatten();
        let is_compact = has_rows || length > 2 && run.len() < 5 || !run.iter().all(Token::is_cell);
        let is_likelier = |spread: &Result<Draft, Fault>| {
            self.is_sure(spread) || is_compact && (spread.is_ok() || plain.is_err() && length < 20)
        };
        cells.map(name).filter(is_likelier).unwrap_or(plain)
    }

    /// The boards in `run`, and the parts of it that are meant as boards but are mistyped.
    pub(super) fn split(&self, run: &Tokens) -> Vec<Span> {
        let (before, is_alone) = (run.before(), run.len() == run.row.tokens.len());
        let is_given = is_alone || self.shape.required.is_some() || size_before(run).is_some();
        let is_name = run.len() == 1 && run[0].kind == Lexeme::Word && run.after().follows(COLON);
        let has_words = run.iter().any(|token| token.kind == Lexeme::Word);
        if is_name || run.len() == 1 && run[0].length < 8 && !is_given && !self.is_labelled {
            return Vec::new();
        }
        let is_parted = run.has(COLON | ARROW) && !run[1..].iter().all(|it| it.follows(COLON));
        let draft = self.read(run);
        let is_slight =
            |it: &Draft| it.is_slight() && !self.is_labelled || it.pieces.size().cells() < 4;
        let board = draft.as_ref().ok().filter(|it| !is_parted && (is_given || !is_slight(it)));
        if board.is_some_and(|it| self.fits(it)) {
            return vec![(run.clone(), draft)];
        }
        let mut parts = Vec::from_iter(self.cut(run).iter().flat_map(|part| self.split(part)));
        let has_board = parts.iter().any(|part| self.is_sure(&part.1));
        // Words in small letters are too often just that.
        let is_text = |it: &Draft| has_words && it.pieces.names().is_small && !run.has(NEW_ROW);
        let is_variant = board.is_some_and(|it| self.is_puzzle(it) && !is_text(it));
        if has_board && self.accounts_for(run, &mut parts, is_variant) {
            return parts;
        }
        parts.retain(|_| !has_board);
        let label = before.filter(|_| run[0].follows(COLON)).map(|it| label::role(run.text_of(it)));
        let is_announced = before.is_some() && run[0].follows(ARROW) || label >= Some(Role::Start);
        let is_meant = run.is_nearly_board() && !self.is_sure(&draft)
            || board.is_some_and(|it| it.has_room() && run.has(NEW_ROW) && !is_text(it))
            || is_announced && !has_words && run.cell_count() > 3;
        let has_large_part = has_majority(run, &parts) && self.shape.of(run.len()).is_none();
        let is_whole = is_variant && !(self.sides && parts.len() == 2)
            || is_meant && !is_parted && !has_large_part;
        if is_whole { vec![(run.clone(), draft)] } else { parts }
    }

    /// The parts of `run` between its strongest separators. Where all are alike, they may be halves.
    fn cut(&self, run: &Tokens) -> Vec<Tokens> {
        let strengths = || run.windows(2).map(|pair| strength(&pair[0], &pair[1]));
        let Some(most) = strengths().max().flatten() else { return Vec::new() };
        let half = run.len() / 2;
        let is_even = run.len() == 2 * half && half > if self.pairs { 3 } else { 8 };
        let are_cells = run.iter().all(|token| token.is_cell() && token.length < 8);
        match strengths().all(|it| it == Some(most)) && are_cells {
            true if is_even && !run.is_nearly_board() => {
                [0..half, half..2 * half].map(|it| run.part(it)).into()
            }
            true if !run.has(ARROW) => Vec::new(),
            _ => run.fields(|one, next| strength(one, next) == Some(most)).collect(),
        }
    }

    /// Drops the mistyped `parts` that are unlike the whole boards among them. It then tells
    /// whether all that is left of `run` is harmless, and so does not make it one larger board.
    fn accounts_for(&self, run: &Tokens, parts: &mut Vec<Span>, is_variant: bool) -> bool {
        let boards = || parts.iter().flat_map(|part| &part.1).filter(|it| self.fits(it));
        let cells = boards().map(|draft| draft.pieces.size().cells()).min().unwrap_or(0);
        let has_blank = boards().any(|draft| !draft.lacks_blank());
        let is_small = cells < 9 && self.shape.required.is_none();
        parts.retain(|(part, draft)| match draft {
            _ if part[0].follows(COLON | ARROW) => true,
            // Beside a board with a blank, `123456789` is a seed or a count.
            Ok(it) if self.fits(it) => !(has_blank && it.lacks_blank() && part.len() == 1),
            Ok(it) if self.is_puzzle(it) => part.cell_count() >= cells,
            _ if part.len() == 1 => !is_small && (cells - 2..=cells).contains(&part.cell_count()),
            _ => !is_small && part.len() + 2 >= cells,
        });
        let starts = parts.iter().map(|part| part.0.range.start).chain([run.range.end]);
        let ends = [run.range.start].into_iter().chain(parts.iter().map(|part| part.0.range.end));
        let left = ends.zip(starts).flat_map(|(end, start)| &run.row.tokens[end..start]);
        let left = left.filter(|token| matches!(token.kind, Lexeme::Number | Lexeme::Blank));
        let further = left.clone().filter(|it| (cells..=run.len() + 1).contains(&it.rank()));
        let is_one =
            !has_majority(run, parts) && run.len() > 2 * parts.len() && run.is_nearly_board();
        further.count() < 5
            && !is_one
            && !(is_small && (left.count() >= cells || is_variant && !self.pairs))
    }

    /// The board that `run` is in the form of Google's DevQuiz, `3,3,40=215=86`: columns, rows, and
    /// cells as `1-9A-Z`. A length or a solution may follow it.
    pub(super) fn devquiz(&self, run: &Tokens) -> Option<Result<Draft, Fault>> {
        let form =
            regex!(r#"^\d{1,4}"?[,;\t] *"?\d{1,4}"?[,;\t] *"?([[:alnum:]=]{4,})($|[\s,;"\#])"#);
        let text = &run.row.text[run.bytes().start..];
        let cells = (3..6).contains(&run.len()).then(|| form.captures(text))??.get(1)?.as_str();
        let size = shape::size(run[0].value.into(), run[1].value.into());
        let size = size.and_then(|it| shape::check(it, self.shape.required));
        // Without a wall, it may as well be a square board after two columns of a table.
        let square = shape::square(cells.len()).filter(|it| it.cells() <= 16);
        let fits = |&it: &crate::Size| it.cells() == cells.len() && square.unwrap_or(it) == it;
        let is_meant = cells.contains('=') || cells.contains('0') && size.as_ref().is_ok_and(fits);
        let codes = cells.chars().map(|cell| cell.to_digit(36).unwrap_or(WALL)).collect();
        let first_letter = cells.contains(char::is_alphabetic).then_some(10);
        let is_small = !cells.contains(char::is_uppercase);
        let pieces = size.and_then(|size| Arrangement::from_codes(size, codes));
        let draft = pieces.map(|it| it.named(Names { first_letter, is_small, ..Names::default() }));
        is_meant.then(|| draft.map(Draft::from).map_err(|cause| (run.line(), cause)))
    }
}

/// Whether one of the `parts` is most of `run`.
fn has_majority(run: &Tokens, parts: &[Span]) -> bool {
    parts.iter().any(|part| 2 * part.0.len() > run.len())
}

/// The size that stands directly before `run`, as in `4x3:`.
fn size_before(run: &Tokens) -> Option<SizeLine> {
    let before = run.before().filter(|token| token.kind == Lexeme::Group)?;
    SizeLine::of(run.text_of(before), run.line()).filter(|it| it.count.is_none())
}

/// Makes an empty cell of a line the blank, if it has no other.
fn add_empty_cell(cells: &mut Tokens, shape: Shape) {
    // One delimiter only separates the board from a neighbouring column.
    let leads = cells[0].delimiters > u8::from(cells.range.start > 0);
    let trails = cells.after().delimiters > u8::from(cells.range.end < cells.row.tokens.len());
    let outer = (leads != trails).then_some(if leads { 0 } else { cells.len() });
    // A trailing comma after a full board's worth of tiles is no cell.
    let is_lacking = shape.of(cells.len()).is_none() && !cells.iter().any(Token::is_blank);
    if let Some(at) = cells.inner_empty_cell().or(outer).filter(|_| is_lacking) {
        cells.insert_blank(at);
    }
}
