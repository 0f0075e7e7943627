//! A line as tokens.

use std::collections::HashSet;
use std::ops::Range;

use super::token::{Kind, NO_TILE, Token, is_compact, mark};
use crate::{Failure, Size};

/// What a label says of the board that it stands before. Those above `Board` set it apart.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Role {
    #[default]
    Unlabelled,
    /// A start only if a goal is next.
    Board,
    Start,
    Goal,
    /// A goal only beside a labelled start.
    End,
    /// Two labels, over boards that stand side by side.
    Sides {
        goal_left: bool,
    },
}

/// The tokens of a line, or of the lines that one pair of brackets spans.
#[derive(Clone, Debug, Default)]
pub(super) struct Row {
    pub line: u64,
    pub text: String,
    /// Where in the text its label ends and its tokens may start.
    pub first: usize,
    /// Without its label.
    pub tokens: Vec<Token>,
    /// How many delimiters follow the last token.
    pub trailing: u8,
    pub role: Role,
    /// What a comment or a loose phrase suggests. It may join two boards, but never changes one.
    pub hint: Role,
    /// In a grid, whether an empty line stood above it.
    pub follows_gap: bool,
    /// The size that the line starts with, as in `4x4:`.
    pub size: Option<Size>,
    /// Why it could not be scanned.
    pub fault: Option<Failure>,
}

impl Row {
    /// Whether it is an empty line, or holds nothing but delimiters.
    pub fn is_gap(&self) -> bool {
        self.tokens.is_empty() && self.size.is_none() && !self.is_break()
    }

    /// Whether it cannot go on with the board above it.
    pub fn is_break(&self) -> bool {
        self.fault.is_some() || self.role > Role::Board
    }

    pub fn width(&self) -> usize {
        self.tokens.len()
    }

    pub fn text_of(&self, token: &Token) -> &str {
        &self.text[token.start as usize..token.end as usize]
    }

    /// The runs of tokens between those that follow `mark`.
    pub fn fields(&self, mark: u8) -> impl Iterator<Item = Range<usize>> {
        let fields = self.tokens.chunk_by(move |_, next| !next.follows(mark));
        fields.scan(0, |end, field| Some(std::mem::replace(end, *end + field.len())..*end))
    }

    /// Some of its tokens, at least one, as a row of their own.
    pub fn part(&self, range: Range<usize>) -> Self {
        let mut tokens = self.tokens[range].to_vec();
        let (start, end) = (tokens[0].start, tokens[tokens.len() - 1].end);
        for token in &mut tokens {
            (token.start, token.end) = (token.start - start, token.end - start);
        }
        (tokens[0].marks, tokens[0].delimiters) = (0, 0);
        let text = self.text[start as usize..end as usize].into();
        Self { line: self.line, text, tokens, ..Self::default() }
    }

    /// Whether it is mostly words, as a title or a header is.
    pub fn is_prose(&self) -> bool {
        if self.tokens.iter().all(|token| token.kind == Kind::Number) {
            return false;
        }
        let of = |kind| self.tokens.iter().filter(move |token| token.kind == kind);
        let words: usize = of(Kind::Word).map(|word| self.text_of(word).split(' ').count()).sum();
        let numbers = || of(Kind::Number).chain(of(Kind::Digits));
        let count = numbers().count();
        // However long its name, a board must not be skipped for a typo.
        let has_board = || count >= 8 || numbers().any(|token| matches!(token.len(), 9 | 16));
        let is_tile = |token: &Token| token.value > 0 && token.value != NO_TILE;
        let is_cell = |token: &Token| is_tile(token) || token.may_be_blank;
        let is_cells = || self.tokens.iter().all(|it| is_cell(it) && !it.follows(mark::COLON));
        let is_words = words >= count.max(1) && !(count == 1 && is_cells());
        let is_phrase = self.width() > 1 || self.text.starts_with(">>>");
        let only_letters = || is_phrase && of(Kind::HexDigit).count() == self.width();
        self.fault.is_none() && (is_words || only_letters()) && !has_board()
    }

    /// Whether its tokens are the tiles of a whole board, of whatever shape.
    pub fn holds_each_tile(&self) -> bool {
        first_wrong(self.tokens.iter().map(|token| token.value)).is_none()
    }

    /// Whether it repeats more tiles than a typo would, as a list of boards does.
    pub fn holds_several(&self) -> bool {
        let count = |tile| self.tokens.iter().filter(|token| token.value == tile).count();
        (1..=3).filter(|&tile| count(tile) > 1).count() > 1
    }

    /// How many different values it has that `other` lacks.
    pub fn new_values(&self, other: &Self) -> usize {
        let mut seen: HashSet<u32> = other.tokens.iter().map(Token::identity).collect();
        let is_new = |token: &&Token| token.is_cell() && seen.insert(token.identity());
        self.tokens.iter().filter(is_new).count()
    }

    /// Whether it shows by itself where its board's rows end.
    pub fn shows_rows(&self) -> bool {
        // The slash in a spreadsheet's `n/a` ends no row.
        let ends_row = |pair: &[Token]| pair[1].follows(mark::NEW_ROW) && pair[0].is_cell();
        self.size.is_some() || self.tokens.windows(2).any(ends_row)
    }

    /// Whether an arrow stands between its halves, and not before a length or moves.
    pub fn has_arrow(&self) -> bool {
        let (left, right) = self.tokens.split_at(self.width() / 2);
        let is_like = |it: &&Token| left.len() > 1 || it.is_cell() && it.len() + 1 >= left[0].len();
        let first = right.first().filter(|_| left.len() == right.len()).filter(is_like);
        first.is_some_and(|token| token.follows(mark::ARROW))
    }

    /// Whether a cell could be empty here, so that the row is a token short.
    pub fn is_delimited(&self) -> bool {
        self.trailing > 0 || self.tokens.iter().any(|token| token.delimiters > 0)
    }

    /// Whether the two could be rows of one grid.
    pub fn is_as_wide_as(&self, other: &Self) -> bool {
        let slack = usize::from(self.is_delimited() && other.is_delimited());
        self.width().abs_diff(other.width()) <= slack
    }

    /// Tokens such as `234`, `15x` and `768` as rows of one token for each character.
    pub fn spread(&self, tokens: &[Token]) -> Option<Vec<Token>> {
        let mut cells = Vec::with_capacity(16);
        for token in tokens {
            let text = self.text_of(token);
            let has_prefix = text.len() == 18 && matches!(text.get(..2), Some("0x" | "0X"));
            let (start, end) = (token.start + 2 * u32::from(has_prefix), token.end);
            let (first, range) = (cells.len(), start as usize..end as usize);
            is_compact(&self.text[range.clone()]).then_some(())?;
            cells.extend(range.map(|at| Token::new(&self.text, at, at + 1)));
            cells[first].marks = mark::NEW_ROW;
        }
        Some(cells)
    }

    /// A copy, which is spread if it is like `15x`, as rows of a grid of this size may be.
    pub fn as_cells(&self, size: Option<Size>) -> Self {
        let is_row = |token: &Token| size.map_or(token.len() < 6, |it| it.width() == token.len());
        let is_compact = self.width() == 1 && is_row(&self.tokens[0]);
        let spread = is_compact.then(|| self.spread(&self.tokens)).flatten();
        let tokens = spread.unwrap_or_else(|| self.tokens.clone());
        Self { tokens, text: self.text.clone(), fault: self.fault.clone(), ..*self }
    }

    /// Whether it is one number twice, like the size of a square.
    pub fn is_double(&self) -> bool {
        matches!(self.tokens[..], [one, other] if one.kind == Kind::Number && one.value == other.value)
    }

    /// Whether it could be a row of a grid of this size.
    pub fn fits(&self, size: Size) -> bool {
        let widest = self.width() + usize::from(self.is_delimited());
        size.height() > 1 && (self.width()..=widest).contains(&size.width())
    }

    pub fn append(&mut self, other: Self) {
        let shift = self.text.len() as u32;
        let shifted = |it: Token| Token { start: it.start + shift, end: it.end + shift, ..it };
        self.tokens.extend(other.tokens.into_iter().map(shifted));
        self.text += &other.text;
    }

    pub fn joined<'a>(rows: impl IntoIterator<Item = &'a Self>) -> Self {
        let mut all = Self::default();
        rows.into_iter().cloned().for_each(|row| all.append(row));
        all
    }
}

/// The index of the first tile that is repeated, or too large for so many.
pub(super) fn first_wrong(mut tiles: impl ExactSizeIterator<Item = u32>) -> Option<usize> {
    let mut seen = vec![false; tiles.len()];
    tiles.position(|tile| seen.get_mut(tile as usize).is_none_or(|it| std::mem::replace(it, true)))
}
