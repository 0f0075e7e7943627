//! The third stage of reading: goes through the text, finds its boards, and accounts for every other
//! line as a label, a size, a count or a title, or else as a fault.

mod boards;
mod text;

use std::collections::VecDeque;
use std::io::Read;

use super::blocks::famous::{self, Klotski};
use super::boards::{Columns, Hit, Search, Shape, SizeLine, plain};
use super::cells::{Lexeme, Rows, Tokens, mark};
use super::label::{self, Role};
use super::options::{ReadOptions, Reading};
use super::pairing::{Draft, Fault};
use crate::{Arrangement, Goal, Message, Size};

/// The most lines of words before a board.
const MAX_TITLES: usize = 100;

/// How a board stands in the text, as far as that tells a list from a start and its goal.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Siting {
    #[default]
    Other,
    /// It has a line to itself, with nothing else on it and no label above it.
    BareLine,
    /// It is in the row of a table, or has an index or a length.
    Entry,
    /// It is a further item of an array, at this depth of brackets.
    Item(u8),
    /// It shares its line with the board before it.
    Beside,
    /// It is no board, but a line of words in a list of lines.
    Stray,
}

/// A board, a goal's name, or the fault of the text in their place.
#[derive(Clone)]
pub struct Finding {
    pub line: u64,
    pub role: Role,
    pub draft: Result<Draft, Fault>,
    pub named: Option<Box<Goal>>,
    pub siting: Siting,
    /// The words above it and beside it, line by line, with a 0 for each number.
    pub title: String,
    pub notes: Vec<Message>,
}

impl Finding {
    #[inline]
    pub fn new(line: u64, role: Role, draft: Result<Draft, Fault>) -> Self {
        let (named, siting, title, notes) = Default::default();
        Self { line, role, draft, named, siting, title, notes }
    }
}

/// What stands between the latest board and the next.
#[derive(Default)]
struct Above {
    role: Role,
    /// Whether that role is from a label and no more, so that a board must follow.
    is_label: bool,
    has_arrow: bool,
    /// The latest lines that have only a size or a count.
    numbers: Vec<SizeLine>,
    /// The first line of words, and its number.
    first: Option<(u64, String)>,
    /// Whether anything stands here that keeps the next board from being a bare line.
    is_marked: bool,
    /// The line of the latest row of empty cells.
    emptied: Option<u64>,
    title: String,
    notes: Vec<Message>,
}

/// The latest board.
#[derive(Default)]
struct Latest {
    role: Role,
    line: u64,
    size: Option<Size>,
    is_grid: bool,
    is_sized: bool,
    /// Whether no empty line has come since.
    is_adjacent: bool,
    /// Whether its line starts with `>`, as a quotation's lines do.
    is_quoted: bool,
    title: String,
}

#[derive(Default)]
pub struct Finder {
    pub options: ReadOptions,
    /// The size of boards that show no rows and have this many cells.
    pub preferred: Option<Size>,
    /// Whether labels give boards their goals.
    pub joins: bool,
    /// Whether a board may be more than a permutation, and whether it needs no goal for that.
    pub pieces: bool,
    pub is_free: bool,

    /// What has been found and not yet taken.
    pub found: VecDeque<Finding>,
    /// The first four boards, and how many there have been.
    pub opening: Vec<Finding>,
    pub total: usize,
    pub has_ended: bool,
    /// A number above the first board that is not its size, with its fault unless it counts them.
    pub count: Option<(usize, Fault)>,
    pub columns: Option<Columns>,
    above: Above,
    latest: Latest,
    /// Whether the next line may take the fast path.
    is_plain: bool,
    /// In a text that starts with a goal: the latest goal's size, and whether it is no permutation.
    leading: Option<(Option<Size>, bool)>,
    /// Whether there is a header, and if it is over boards side by side, whether the goal is left.
    has_header: bool,
    goal_left: Option<bool>,
    /// The latest note on how a board was understood, which is not said again.
    remark: String,
    /// A line that goes on with a grid of four columns, and so does not begin Klotski's board.
    line_in_grid: u64,
}

impl Finder {
    fn shape(&self) -> Shape {
        let shape = Shape { by_columns: self.options.has(Reading::Columns), ..Shape::default() };
        let [required, preferred] =
            [self.options.size, self.preferred].map(|it| Some(shape.written(it?)));
        Shape { required, preferred, ..shape }
    }

    /// Reads on until it finds something. Unless it `may_wait` for a live writer, it may stop before.
    #[inline]
    pub fn advance(&mut self, rows: &mut Rows<impl Read>, may_wait: bool) -> bool {
        let (total, is_strict) = (self.total, self.options.has(Reading::Strict));
        (rows.writer.is_hurried, rows.writer.is_starved) = (!may_wait, false);
        if (is_strict || self.is_plain && rows.is_clear())
            && let Some(row) = rows.line(true)
        {
            let board = match &row.fault {
                Some(fault) => Some(Err(fault.clone())),
                None if is_strict => Some(plain::strict(&row.text, self.shape())),
                None => plain::contest(&row.text, self.shape()).map(|board| Ok(board.into())),
            };
            if let Some(board) = board {
                let draft = board.map(Draft::from).map_err(|cause| (row.line, cause));
                let siting = if is_strict { Siting::Entry } else { Siting::BareLine };
                self.push(Finding { siting, ..Finding::new(row.line, Role::Unlabelled, draft) });
                (self.latest.line, rows.lines.spare) = (row.line, row.text);
                return true;
            }
            rows.add(row);
        }
        let queued = self.found.len();
        let has_found = |it: &Self| it.total > total || it.found.len() > queued;
        while !has_found(self) && !self.has_ended && !rows.writer.is_starved {
            match rows.peek(0, true) {
                Some(row) => self.examine(&Tokens::new(&row), rows),
                None if rows.writer.is_starved => {}
                None if is_strict => self.has_ended = true,
                None => self.finish(),
            }
        }
        has_found(self)
    }

    /// Takes the first row of the queue, and the other rows of any board that it starts.
    fn examine(&mut self, first: &Tokens, rows: &mut Rows<impl Read>) {
        let finding = self.find(first, rows);
        if rows.writer.is_starved {
            return;
        }
        let taken = Vec::from_iter(rows.ahead.drain(..finding.as_ref().map_or(1, |hit| hit.end)));
        match finding {
            Ok(hit) => self.add_boards(hit, &taken, rows),
            Err(Some(stated)) => self.add_number(stated),
            Err(None) if first.is_empty() => self.add_signs(&first.row),
            Err(None) => self.add_words(first, rows),
        }
    }

    /// The boards that start in the `first` row of the queue, or else the size that it states.
    fn find(
        &mut self,
        first: &Tokens,
        rows: &mut Rows<impl Read>,
    ) -> Result<Hit, Option<SizeLine>> {
        let is_open =
            self.pieces && self.options.pieces.is_none() && !self.options.has(Reading::Columns);
        let has_size =
            |width, height| self.options.size.is_none_or(|it| Size::new(width, height) == Ok(it));
        if let Some(hit) = (is_open && has_size(6, 6)).then(|| famous::rush_hour(first)).flatten() {
            return Ok(hit);
        }
        let finding = self.search(first).find(first, rows);
        let is_sure =
            |hit: &Hit| hit.spans.iter().all(|it| it.1.as_ref().is_ok_and(|it| it.flaw.is_none()));
        let has_goal = self.options.goal.as_ref().is_some_and(|goal| *goal != Goal::Standard);
        if !is_open || !has_size(4, 5) || has_goal || finding.as_ref().is_ok_and(is_sure) {
            return finding;
        }
        match famous::klotski(first, rows) {
            Klotski::Board(hit) if !hit.is_grid || first.line() != self.line_in_grid => {
                return Ok(hit);
            }
            Klotski::Nothing => {}
            _ if rows.writer.is_starved => {}
            _ => self.line_in_grid = first.line() + 1,
        }
        finding
    }

    /// What is known of a board that starts in `row`.
    fn search<'a>(&'a self, row: &Tokens) -> Search<'a> {
        let (above, latest, pairs) = (&self.above, &self.latest, self.options.has(Reading::Pairs));
        let head =
            if row.is_empty() { "" } else { &row.row.text[..row.after_name().bytes().start] };
        let own = label::before(head).max(label::remark(row.row.comment()));
        let mut words = row.iter().filter(|it| it.kind == Lexeme::Word).take(32);
        let has_label = own > Role::Board || words.any(|it| label::role(row.text_of(it)).is_sure());
        let role = if above.has_arrow { Role::Goal } else { own.max(above.role) };
        // A goal that comes first has a size of its own. Otherwise a start and its goal share one.
        let is_leading = role >= Role::End && self.leading.is_some();
        let is_second = role >= Role::End || pairs && self.total % 2 == 1;
        let partner = self.leading.map_or(latest.size.filter(|_| is_second), |goal| goal.0);
        let shape = self.shape();
        let preferred = partner.or(shape.preferred).filter(|_| !is_leading);
        let is_paired = pairs || self.goal_left.is_some() || row.has(mark::ARROW) || has_label;
        let has_variant = matches!(self.options.goal, Some(Goal::Arrangement(_)))
            || self.leading.is_some_and(|it| it.1);
        Search {
            shape: Shape { stated: above.numbers.last().copied(), preferred, ..shape },
            previous: latest.size.filter(|_| latest.is_grid && !is_leading),
            columns: self.columns,
            goal: self.options.goal.as_ref(),
            may_repeat: self.pieces
                && (self.is_free || is_paired || has_variant || role > Role::Board),
            is_labelled: is_paired || own == Role::Board && head.contains([':', '=']),
            pairs,
            sides: self.goal_left.is_some(),
            is_list: self.is_list() && !above.is_marked && !has_label,
        }
    }

    /// Whether the latest board was a line of a list.
    fn is_list(&self) -> bool {
        let Latest { line, is_grid, role, .. } = self.latest;
        line > 0 && !is_grid && role < Role::Start && !self.options.has(Reading::Pairs)
    }

    /// Whether the caller has said what the boards are, so that the text round them cannot matter.
    pub fn is_told(&self) -> bool {
        self.options.has(Reading::Pairs) || self.options.has(Reading::List)
    }

    #[inline]
    fn push(&mut self, mut found: Finding) {
        if let (Ok(draft), true) = (&mut found.draft, self.options.has(Reading::Columns)) {
            let (size, codes) = (draft.pieces.size(), draft.pieces.codes());
            let columns = (0..size.width()).flat_map(|it| codes[it..].iter().step_by(size.width()));
            let turned = Arrangement::from_codes(size.transposed(), columns.copied().collect());
            turned.into_iter().for_each(|it| draft.pieces = it.named(draft.pieces.names()));
        }
        if self.options.has(Reading::List) || !self.joins && !self.options.has(Reading::Pairs) {
            found.role = Role::Unlabelled;
        }
        if found.siting != Siting::Stray {
            self.total += 1;
            self.opening.extend((self.total <= 4).then(|| found.clone()));
        }
        self.found.push_back(found);
    }
}
