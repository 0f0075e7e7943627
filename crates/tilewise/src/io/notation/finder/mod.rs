//! Goes through the text, finds its boards, and accounts for every other line: as a label, a size,
//! a count or a title, or else as a fault.

mod boards;
mod text;

use std::collections::VecDeque;
use std::io::Read;

use super::around::{Above, Around};
use super::columns::Columns;
use super::label::{self, Role};
use super::pairing::Draft;
use super::row::Run;
use super::rows::Rows;
use super::search::{Search, body};
use super::shape::Shape;
use super::size_line::SizeLine;
use super::tiles::Fault;
use super::token::{Kind, mark};
use super::{devquiz, plain};
use crate::{Goal, Message, Size};

/// The most lines of words before a board.
const MAX_TITLES: usize = 100;

/// A board, a goal's name, or the fault of the text in their place.
#[derive(Clone)]
pub(super) struct Found {
    pub line: u64,
    pub role: Role,
    pub draft: Result<Draft, Fault>,
    /// The goal whose name stands here.
    pub named: Option<Box<Goal>>,
    /// Whether it is a line of words in a list, and no attempt at a board.
    pub is_stray: bool,
    pub around: Around,
    pub notes: Vec<Message>,
}

impl Found {
    #[inline]
    pub fn new(line: u64, role: Role, draft: Result<Draft, Fault>) -> Self {
        let (named, is_stray, around, notes) = Default::default();
        Self { line, role, draft, named, is_stray, around, notes }
    }
}

/// What the caller has said.
#[derive(Default)]
pub(super) struct Settings {
    /// The sizes here are as the caller gives them, also for a text by columns.
    pub shape: Shape,
    pub goal: Option<Goal>,
    /// Whether labels give boards their goals, and whether boards come in twos or are a list.
    pub joins: bool,
    pub pairs: bool,
    pub list: bool,
    /// Whether a board may be more than a permutation, and whether it needs no goal for that.
    pub pieces: bool,
    pub is_free: bool,
}

/// The latest board.
#[derive(Clone, Default)]
struct Latest {
    role: Role,
    line: u64,
    size: Option<Size>,
    is_grid: bool,
    is_sized: bool,
    /// Whether the very next line is yet to be read.
    is_adjacent: bool,
    /// Whether an arrow stood before it, and whether it could be read without tokens.
    has_arrow: bool,
    is_plain: bool,
    title: String,
}

/// What the text has shown so far.
#[derive(Default)]
pub(super) struct Finder {
    pub settings: Settings,
    /// What has been found and not yet taken.
    pub found: VecDeque<Found>,
    /// The first four boards, and how many there have been.
    pub opening: Vec<Found>,
    pub total: usize,
    pub has_ended: bool,
    /// A number above the first board that is not its size, with its fault unless it counts them.
    pub count: Option<(usize, Fault)>,
    pub columns: Option<Columns>,
    above: Above,
    latest: Latest,
    /// The size of the latest goal, in a text that starts with one.
    leading: Option<Option<Size>>,
    /// Whether that goal is no permutation.
    is_variant: bool,
    /// Whether there is a header, and if it is over boards side by side, whether the goal is left.
    has_header: bool,
    /// Whether it names a column of boards, so that each row below it must have one.
    has_column: bool,
    goal_left: Option<bool>,
    /// Whether each board stands under its number.
    is_numbered: bool,
    /// The latest note on how a board was understood, which is not said again.
    remark: String,
}

impl Finder {
    /// The shape as the text writes it.
    pub fn shape(&self) -> Shape {
        let shape = self.settings.shape;
        let written = |size: Size| if shape.by_columns { size.transposed() } else { size };
        Shape {
            required: shape.required.map(written),
            preferred: shape.preferred.map(written),
            ..shape
        }
    }

    /// Reads on until it finds something. Unless it `may_wait` for a live writer, it may stop before.
    pub fn advance(&mut self, rows: &mut Rows<impl Read>, may_wait: bool) -> bool {
        let before = self.found.len();
        (rows.may_wait, rows.is_starved) = (may_wait, false);
        if self.latest.is_plain
            && rows.is_clear()
            && let Some(row) = rows.line(true)
        {
            match plain::contest(&row.text, self.shape()) {
                Some(board) => {
                    let mut found = Found::new(row.line, Role::Unlabelled, Ok(board.into()));
                    (found.around.is_bare_line, self.latest.line, rows.lines.spare) =
                        (true, row.line, row.text);
                    self.push(found);
                    return true;
                }
                None => rows.add(row),
            }
        }
        let (total, mut strays) = (self.total, before);
        while self.total == total
            && self.found.len() <= strays
            && !self.has_ended
            && !rows.is_starved
        {
            strays = self.found.len();
            match rows.peek(0, true) {
                Some(row) => self.examine(&Run::new(&row), rows),
                None if rows.is_starved => {}
                None => self.finish(),
            }
        }
        self.total > total || self.found.len() > before
    }

    /// Takes the first row of the queue, and those of any board that it starts.
    fn examine(&mut self, all: &Run, rows: &mut Rows<impl Read>) {
        let (row, search) = (&all.row, self.search(all, rows));
        let stated = SizeLine::of(&row.text[..row.end.start as usize], row.line)
            .filter(|_| !all.is_empty() && devquiz::seed(all).is_none());
        let hit = match stated.map_or(Ok(false), |stated| search.is_size(stated, all, rows)) {
            Ok(true) => None,
            Ok(false) => Some(search.find(rows)),
            Err(hit) => Some(Some(hit)),
        };
        if rows.is_starved {
            return;
        }
        let end = hit.as_ref().and_then(Option::as_ref).map_or(1, |hit| hit.end);
        let comments =
            String::from_iter(rows.ahead.range(..end).take(MAX_TITLES).map(|it| it.comment()));
        rows.ahead.drain(..end);
        match (hit, stated) {
            (Some(Some(hit)), _) => self.add_boards(hit, &comments, rows),
            (None, Some(stated)) => self.add_number(stated, &row.text),
            _ if all.is_empty() => self.add_signs(row),
            _ => self.add_words(all, rows),
        }
    }

    /// What is known of a board that starts with the row `all`.
    fn search<'a>(&'a self, all: &Run, rows: &Rows<impl Read>) -> Search<'a> {
        let (settings, above, latest) = (&self.settings, &self.above, &self.latest);
        let head = if all.is_empty() { "" } else { &all.row.text[..body(all).bytes().start] };
        let own = label::before(head).max(label::remark(all.row.comment()));
        let words = all
            .iter()
            .filter(|it| it.kind == Kind::Word)
            .take(32)
            .map(|it| label::role(all.text_of(it)));
        let has_label =
            own > Role::Board || words.into_iter().any(|it| matches!(it, Role::Start | Role::Goal));
        let role = if above.has_arrow { Role::Goal } else { own.max(above.role) };
        let partner = match self.leading {
            Some(goal) => goal.filter(|_| role < Role::End),
            None => {
                latest.size.filter(|_| role >= Role::End || settings.pairs && self.total % 2 == 1)
            }
        };
        let is_paired = settings.pairs || self.goal_left.is_some() || all.has(mark::ARROW);
        let has_goal = matches!(settings.goal, Some(Goal::Arrangement(_))) || self.is_variant;
        let (shape, is_goal) = (self.shape(), role >= Role::End && self.leading.is_some());
        let preferred = partner.or(shape.preferred.filter(|_| !is_goal));
        Search {
            shape: Shape { stated: above.numbers.last().copied(), preferred, ..shape },
            previous: latest.size.filter(|_| latest.is_grid && !is_goal),
            columns: self.columns,
            goal: settings.goal.as_ref(),
            may_repeat: settings.pieces
                && (settings.is_free || is_paired || has_goal || has_label || role > Role::Board),
            is_labelled: is_paired || has_label || own == Role::Board && head.contains([':', '=']),
            pairs: settings.pairs,
            sides: self.goal_left.is_some(),
            is_list: self.is_list() && !above.is_marked && !has_label,
            is_pipe: rows.lines.is_pipe,
        }
    }

    /// Whether the latest board was a line of a list.
    fn is_list(&self) -> bool {
        self.latest.line > 0
            && !self.latest.is_grid
            && self.latest.role < Role::Start
            && !self.settings.pairs
    }

    /// Whether the caller has said what the boards are, so that the text round them cannot matter.
    fn is_told(&self) -> bool {
        self.settings.pairs || self.settings.list
    }

    #[inline]
    pub fn push(&mut self, mut found: Found) {
        if let (Ok(draft), true) = (&mut found.draft, self.settings.shape.by_columns) {
            draft.transpose();
        }
        if self.settings.list || !self.settings.joins && !self.settings.pairs {
            found.role = Role::Unlabelled;
        }
        if !found.is_stray {
            self.total += 1;
            self.opening.extend((self.total <= 4).then(|| found.clone()));
        }
        self.found.push_back(found);
    }
}
