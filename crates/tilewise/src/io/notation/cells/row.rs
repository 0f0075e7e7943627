//! A line as tokens, and a run of them that may be a board or a row of one.

use std::ops::{Deref, Range};
use std::sync::Arc;

use super::token::{BLANKS, Lexeme, NO_TILE, Token, mark};
use crate::Failure;
use crate::io::notation::label::{self, Role};

/// The tokens of a line, or of the lines that one pair of brackets spans.
#[derive(Clone, Debug, Default)]
pub struct TextRow {
    pub line: u64,
    pub text: String,
    pub tokens: Vec<Token>,
    /// What follows the last token. It starts where the comment does.
    pub end: Token,
    /// Where in the text each of its lines ends.
    pub breaks: Vec<u32>,
    /// Its other reading, in which what looks like a comment or a border is part of a board.
    pub kept: Option<Arc<TextRow>>,
    /// Whether it has nothing but signs, as a border has.
    pub is_border: bool,
    /// Why it could not be scanned.
    pub fault: Option<Failure>,
}

impl TextRow {
    pub fn comment(&self) -> &str {
        &self.text[self.end.start as usize..]
    }

    /// Whether it is an empty line, or holds nothing but delimiters.
    pub fn is_gap(&self) -> bool {
        self.fault.is_none() && self.text.bytes().all(|byte| b" \t,;\"".contains(&byte))
    }

    /// Its line, if it is a row of a table whose cells are all empty.
    pub fn emptied(&self) -> Option<u64> {
        (self.is_gap() && self.text.contains([',', ';', '\t'])).then_some(self.line)
    }

    pub fn count(&self, kinds: &[Lexeme]) -> usize {
        self.tokens.iter().filter(|token| kinds.contains(&token.kind)).count()
    }

    /// Whether it has at least as many words as numbers, as a title or a header has.
    pub fn is_prose(&self) -> bool {
        self.count(&[Lexeme::Word]) >= self.count(&[Lexeme::Number, Lexeme::Group]).max(1)
    }
}

/// Some tokens of a row that follow each other.
#[derive(Clone)]
pub struct Tokens {
    pub row: Arc<TextRow>,
    pub range: Range<usize>,
    /// Its cells, where those are not the tokens themselves.
    cells: Option<Vec<Token>>,
}

impl Deref for Tokens {
    type Target = [Token];

    fn deref(&self) -> &[Token] {
        self.cells.as_deref().unwrap_or(&self.row.tokens[self.range.clone()])
    }
}

impl Tokens {
    pub fn new(row: &Arc<TextRow>) -> Self {
        Self { row: row.clone(), range: 0..row.tokens.len(), cells: None }
    }

    pub fn part(&self, Range { start, end }: Range<usize>) -> Self {
        Self { range: self.range.start + start..self.range.start + end, ..Self::new(&self.row) }
    }

    /// The runs between the places where `cuts` holds for a token and the next.
    pub fn fields(&self, cuts: impl Fn(&Token, &Token) -> bool) -> impl Iterator<Item = Self> {
        let fields = self.chunk_by(move |one, next| !cuts(one, next));
        fields.scan(0, |end, it| Some(self.part(std::mem::replace(end, *end + it.len())..*end)))
    }

    /// What follows the name that may start it, as in `Start: 1 2 3`. It must have a token.
    pub fn after_name(&self) -> Self {
        let start = self.iter().rposition(|token| token.follows(mark::COLON)).unwrap_or(0);
        let words = self[start..].iter().take_while(|token| token.kind == Lexeme::Word).count();
        // In a short row of a table, a word that is no label is a mistyped cell.
        let is_row =
            (start, words) == (0, 1) && (2..8).contains(&self.len()) && self[1].delimiters > 0;
        let is_cell = is_row && label::role(self.text_of(&self[0])) == Role::Unlabelled;
        let is_compact = self[start + 1..].iter().all(|token| token.follows(mark::NEW_ROW));
        let name = if is_cell || is_compact { 0 } else { words };
        self.part((start + name).min(self.len() - 1)..self.len())
    }

    /// Its longest run of single cells.
    pub fn longest_cells(&self) -> Self {
        let cuts =
            |one: &Token, it: &Token| !one.is_cell() || !it.is_cell() || it.follows(mark::COLON);
        self.fields(cuts).max_by_key(|field| field.len()).unwrap_or_else(|| self.clone())
    }

    /// How many cells it would be, since a few long tokens are more likely rows than tiles.
    pub fn cell_count(&self) -> usize {
        let is_compact = self.len() == 1 || self.len() < 5 && self.iter().all(|it| it.length > 2);
        if is_compact { self.iter().map(|it| usize::from(it.length)).sum() } else { self.len() }
    }

    pub fn before(&self) -> Option<&Token> {
        self.row.tokens[..self.range.start].last()
    }

    /// How many bytes stand between its token `at` and the one before.
    pub fn space(&self, at: usize) -> usize {
        (self[at].start as usize).saturating_sub(self[at - 1].end())
    }

    /// What follows its last token.
    pub fn after(&self) -> &Token {
        self.row.tokens.get(self.range.end).unwrap_or(&self.row.end)
    }

    /// The bytes of the row's text that it takes.
    pub fn bytes(&self) -> Range<usize> {
        let tokens = &self.row.tokens[self.range.clone()];
        tokens.first().map_or(0, |it| it.start as usize)..tokens.last().map_or(0, Token::end)
    }

    pub fn text_of(&self, token: &Token) -> &str {
        &self.row.text[token.start as usize..token.end()]
    }

    pub fn line(&self) -> u64 {
        let start = self.bytes().start as u32;
        self.row.line + self.row.breaks.partition_point(|&it| it < start) as u64
    }

    /// Whether one of `marks` stands between two of its tokens.
    pub fn has(&self, marks: u16) -> bool {
        self.iter().skip(1).any(|token| token.follows(marks))
    }

    /// With a cell for each character, for tokens like `234`, `15x` and `768`. Each is a row.
    pub fn spread(&self) -> Option<Self> {
        let mut cells = Vec::with_capacity(16);
        for token in self.iter() {
            // Neither the `0x` of sixteen digits nor the `.` or `.0` after nine is a cell.
            let (text, first) = (self.text_of(token), cells.len());
            let start = if text.len() == 18 && text.starts_with("0x") { 2 } else { 0 };
            let end = if matches!(text.get(9..), Some("." | ".0")) { 9 } else { text.len() };
            let is_cell =
                |it: u8| it.is_ascii_alphanumeric() || BLANKS.contains(&it) || b"=?".contains(&it);
            (text.bytes().all(is_cell) && first < 1 << 20).then_some(())?;
            let places = (start..end).map(|at| token.start as usize + at);
            cells.extend(places.map(|at| Token::default().at(&self.row.text, at, at + 1)));
            cells[first].marks = mark::NEW_ROW | token.marks & mark::LAYER;
        }
        Some(Self { cells: Some(cells), ..self.clone() })
    }

    /// Makes the empty cell before the token `at` a blank.
    pub fn insert_blank(&mut self, at: usize) {
        let mut cells = self.to_vec();
        // It is in the row of the token after it, and set off like any other.
        let usual = cells.iter().skip(1).map(|token| token.marks).reduce(|all, it| all & it);
        let usual = usual.unwrap_or(0) & !mark::NEW_ROW;
        let marks = cells.get_mut(at).map_or(usual, |it| std::mem::replace(&mut it.marks, usual));
        cells.insert(at, Token { marks, sign: b' ', ..Token::default() });
        self.cells = Some(cells);
    }

    /// The index of the token that follows the only empty cell between its tokens.
    pub fn inner_empty_cell(&self) -> Option<usize> {
        let mut found = (1..self.len()).filter(|&index| self[index].delimiters > 1);
        found.next().filter(|&index| self[index].delimiters == 2 && found.next().is_none())
    }

    /// How many of its cells keep it from holding each tile once: repeats, and tiles too large.
    pub fn strays(&self) -> usize {
        // The value of a sign or a letter is `NO_TILE` and one byte.
        let mut seen = vec![false; self.len() + 257];
        let slot = |it: &Token| it.value.checked_sub(NO_TILE).unwrap_or(it.value + 256);
        let tiles = self.iter().filter(|token| token.rank() <= self.len());
        self.len()
            - tiles.filter(|it| !std::mem::replace(&mut seen[slot(it) as usize], true)).count()
    }

    /// Whether it has the tiles of a whole board with a blank, of whatever shape.
    pub fn holds_each_tile(&self) -> bool {
        let blanks = self.iter().filter(|token| token.is_blank()).count();
        blanks == 1 && self.iter().all(|token| token.rank() < self.len()) && self.strays() == 0
    }

    /// Whether it is a board but for a few slips.
    pub fn is_nearly_board(&self) -> bool {
        match &self[..] {
            [only] if matches!(only.length, 8..=10 | 15..=17) => {
                self.spread().is_some_and(|cells| cells.strays() < 3)
            }
            _ => self.len() > 3 && 4 * self.strays() <= self.len(),
        }
    }
}
