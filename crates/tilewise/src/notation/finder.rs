//! Goes through the text, finds its boards, and accounts for every other line: as a label, a size,
//! a count or a title, or else as a fault.

use std::collections::VecDeque;
use std::io::Read;
use std::mem;

use super::around::{Above, Around, Beside, title_line};
use super::columns::{self, Columns};
use super::label::{self, Role, goal_of_name};
use super::pairing::Draft;
use super::row::{Row, Run};
use super::rows::Rows;
use super::search::{Hit, Search, body};
use super::shape::Shape;
use super::size_line::SizeLine;
use super::tiles::{Fault, HIGHEST};
use super::token::{Kind, mark};
use super::{plain, quoted};
use crate::{Code, Goal, Message, Size, setting};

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
    /// Whether there is a header, and if it is over boards side by side, whether the goal is left.
    has_header: bool,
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
        let stated =
            SizeLine::of(&row.text[..row.end.start as usize], row.line).filter(|_| !all.is_empty());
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
        let has_goal =
            matches!(settings.goal, Some(Goal::Arrangement(_))) || self.leading.is_some();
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

    fn add_number(&mut self, stated: SizeLine, text: &str) {
        // Only a count and a size can stand above one board.
        while self.above.numbers.len() > usize::from(self.total == 0) {
            let extra = self.above.numbers.remove(0);
            self.add_fault(Role::Unlabelled, no_board_below(extra));
        }
        self.above.first.get_or_insert((stated.line, text.into()));
        self.above.numbers.push(stated);
        (self.latest.is_adjacent, self.latest.is_plain) = (false, false);
    }

    fn add_fault(&mut self, role: Role, fault: Fault) {
        if self.settings.list && self.total > 0 || self.is_told() && fault.1.code == Code::WrongSize
        {
            return self
                .above
                .notes
                .push(format!("line {}: skipped, since no board follows", fault.0).into());
        }
        self.push(Found::new(fault.0, role, Err(fault)));
    }

    /// Takes a row without tokens: an empty line, a comment, a border or an arrow.
    fn add_signs(&mut self, row: &Row) {
        let above = &mut self.above;
        if row.is_gap() {
            return self.latest.is_adjacent = false;
        }
        let role = label::remark(row.comment());
        above.role = if role > Role::Board && !above.is_label { role } else { above.role };
        above.has_arrow |= row.end.follows(mark::ARROW) && self.total > 0 && !self.latest.has_arrow;
        above.is_marked |= self.total > 0 || role > Role::Board;
        above.add_title(row.comment());
        self.latest.is_plain = false;
    }

    /// Takes words that have no board beside them.
    fn add_words(&mut self, words: &Run, rows: &mut Rows<impl Read>) {
        let (line, last) = (words.line(), &words[words.len() - 1]);
        let text =
            words.row.text[if words.range.start > 0 { words.bytes().start } else { 0 }..].trim();
        let name = label::before(&words.row.text[words.bytes().start..last.start as usize]);
        if matches!(name, Role::Goal | Role::End) && self.add_named_goal(line, words.text_of(last))
        {
            return;
        }
        // A label with a value, as in `Target: 31 moves`, is not that of the next board.
        let value = words.iter().skip(1).rfind(|it| it.follows(mark::COLON)).filter(|it| {
            !words.after().follows(mark::COLON) && words.text_of(it).contains(char::is_alphanumeric)
        });
        let is_header = words.has(mark::COMMA | mark::SEMICOLON | mark::TAB | mark::BAR)
            && !text.contains([':', '=']);
        let role = match value {
            Some(_) => Role::Unlabelled,
            None if is_header => label::header(text),
            None => label::before(text),
        };
        let is_valued_goal = value.is_some_and(|it| {
            label::role(&words.row.text[words.bytes().start..it.start as usize]) == Role::Goal
        });
        let is_label = matches!(role, Role::Start | Role::Goal)
            && (label::role(text) == role || text.ends_with(':'));
        if is_valued_goal
            && self.total > 0
            && self.latest.role < Role::End
            && self.leading.is_none()
            && self.settings.joins
        {
            return self.add_fault(Role::Goal, no_board(line, text));
        } else if is_label && self.above.is_label && role != self.above.role {
            self.close_label();
        }
        self.has_header |= is_header;
        self.latest.is_plain = false;
        let is_stray = self.is_list()
            && !self.is_told()
            && role == Role::Unlabelled
            && !text.ends_with([':', '=', '[', '{'])
            && !self.latest.title.ends_with(&title_line(text));
        let above = &mut self.above;
        above.has_arrow |= text.eq_ignore_ascii_case("v") && self.total > 0;
        above.is_marked |=
            self.total > 0 || role > Role::Board || text.ends_with(':') && role != Role::Board;
        above.add_title(text);
        if is_stray && !above.has_arrow {
            return self
                .push(Found { is_stray, ..Found::new(line, role, Err(no_board(line, text))) });
        }
        match role {
            Role::Sides { goal_left } => self.goal_left = Some(goal_left),
            _ if is_label || role > Role::Board && !above.is_label => {
                (above.role, above.is_label) = (role, is_label)
            }
            _ => {}
        }
        above.has_digits |= text.contains(char::is_numeric);
        above.first.get_or_insert((line, text.into()));
        let kind = if self.total > 0 { "label" } else { "title or header" };
        above.notes.extend(
            (role <= Role::Board)
                .then(|| format!("line {line}: skipped {} as a {kind}", quoted(text)).into()),
        );
        if above.notes.len() > MAX_TITLES {
            rows.stop();
            rows.ahead.clear();
        }
    }

    /// Takes `name` as a goal, if it is the name of one.
    fn add_named_goal(&mut self, line: u64, name: &str) -> bool {
        let settings = &self.settings;
        let goal = goal_of_name(name).filter(|it| {
            settings.joins && !settings.list && (settings.pieces || it.is_one_board())
        });
        let Some(named) = goal.map(Box::new).map(Some) else { return false };
        self.leading = self.leading.or((self.total == 0).then_some(None));
        (self.latest.role, self.latest.is_plain) = (Role::Goal, false);
        self.push(Found { named, ..Found::new(line, Role::Goal, Err(no_board(line, name))) });
        true
    }

    /// Gives the label above, which no board follows, its fault.
    fn close_label(&mut self) {
        let Above { role, first, .. } = mem::take(&mut self.above);
        let (line, text) = first.unwrap_or_default();
        self.add_fault(role, no_board(line, &text));
    }

    fn add_boards(&mut self, hit: Hit, comments: &str, rows: &mut Rows<impl Read>) {
        let (count, mut before) = (hit.spans.len(), None::<Run>);
        self.columns = hit.columns.or(self.columns);
        for (index, span) in hit.spans.into_iter().enumerate() {
            let (mut above, run) = (mem::take(&mut self.above), &span.run);
            let beside = Beside::new(run, before.as_ref(), index + 1 == count);
            let (head, first) =
                (beside.head, run.row.tokens.get(run.range.start).copied().unwrap_or_default());
            // Words after the board that end in a colon or name a goal are about the next one.
            let is_next_label =
                beside.tail.1.split_once(':').is_some_and(|it| label::role(it.0) >= Role::End);
            let own = if is_next_label { label::before(head.1) } else { beside.role() };
            let own = own.max(label::remark(comments));
            let has_arrow = span.has_arrow
                || first.follows(mark::ARROW) && !head.1.contains(char::is_alphabetic);
            let is_pointed_at = self.total > 0
                && (above.has_arrow
                    || has_arrow && (index > 0 || !self.latest.has_arrow && head.0.is_empty()));
            if matches!(own, Role::Start | Role::Goal) && above.is_label && own != above.role {
                self.above = mem::take(&mut above);
                self.close_label();
            }
            let role = match (own, self.goal_left.filter(|_| count == 2)) {
                (Role::Start | Role::Goal, _) => own,
                (_, Some(goal_left)) => {
                    [Role::Start, Role::Goal][usize::from(goal_left == (index == 0))]
                }
                _ if is_pointed_at && above.role != Role::Start => Role::Goal,
                (Role::Sides { .. }, _) => above.role,
                _ if above.is_label => above.role,
                _ => own.max(above.role),
            };
            let line = above.numbers.last().map_or(run.line(), |stated| stated.line);
            let is_sized = !above.numbers.is_empty();
            let draft = span.draft.and_then(|draft| self.checked(draft, run, &mut above));
            let size = draft.as_ref().ok().map(|draft| draft.pieces.size());
            let draft =
                draft.and_then(|it| if self.settings.pieces { Ok(it) } else { it.ordinary(line) });
            [head.1, beside.tail.1, comments].into_iter().for_each(|text| above.add_title(text));
            let is_bare_line = !hit.is_grid
                && !above.is_marked
                && run.len() + 1 >= run.row.tokens.len()
                && head.0.iter().all(|it| it.kind != Kind::Word && it.kind != Kind::Letter)
                && beside.tail.0.is_empty()
                && comments.is_empty();
            let around = Around {
                title: above.title.clone(),
                is_bare_line,
                shares_line: index > 0 && before.as_ref().is_some_and(|it| it.line() == run.line()),
                is_item: first.follows(mark::ARRAY) && head.0.is_empty() && above.first.is_none(),
                depth: first.depth,
                is_entry: !hit.is_grid && count == 1 && beside.is_entry(run, self.has_header),
                is_counted: self.count.as_ref().is_some_and(|it| it.0 == 2),
            };
            let mut found = Found { around, notes: above.notes, ..Found::new(line, role, draft) };
            self.add_remarks(
                &mut found,
                hit.columns.filter(|it| {
                    !it.is_none() && !it.is_size(&columns::cells(&Run::new(&run.row)))
                }),
            );
            if self.is_rest_of_latest(&mut found, run, hit.is_grid, rows) {
                continue;
            }
            if role >= Role::End
                && (self.total == 0 && !self.settings.list || self.leading.is_some())
            {
                self.leading = Some(size);
            }
            while role == Role::Goal && self.found.pop_back_if(|it| it.is_stray).is_some() {}
            let is_plain = is_bare_line
                && role == Role::Unlabelled
                && self.columns.is_none_or(Columns::is_none)
                && !is_sized
                && !self.is_numbered;
            let (is_grid, title, is_adjacent) = (hit.is_grid, above.title, true);
            self.latest = Latest {
                role,
                line,
                size,
                is_grid,
                is_sized,
                is_adjacent,
                has_arrow: has_arrow && index == 0,
                is_plain,
                title,
            };
            self.push(found);
            self.above.has_arrow = index + 1 == count
                && beside.tail.0.is_empty()
                && run.after().follows(mark::ARROW)
                && !hit.is_grid;
            if is_next_label && !beside.tail.0.is_empty() {
                self.add_words(&Run::new(&run.row).part(run.range.end..run.row.tokens.len()), rows);
            } else if self.goal_left == Some(false) && count == 1 {
                beside.tail.0.iter().any(|token| self.add_named_goal(line, run.text_of(token)));
            }
            before = Some(span.run.clone());
        }
    }

    /// Checks `draft` against the numbers `above` it. One that is not its size must count the boards.
    fn checked(&mut self, draft: Draft, run: &Run, above: &mut Above) -> Result<Draft, Fault> {
        let size = draft.pieces.size();
        for (index, stated) in above.numbers.clone().into_iter().enumerate().rev() {
            let is_ordinal =
                stated.count() == Some(self.total + 1) && (self.total == 0 || self.is_numbered);
            let cause = match stated.check(size) {
                _ if is_ordinal && self.total > 0 => {
                    self.count = None;
                    above.title += "\n0";
                    continue;
                }
                Ok(_)
                    if index + 1 == above.numbers.len()
                        || stated.likely() == Ok(size) && !self.is_told() =>
                {
                    continue;
                }
                Ok(_) => no_board_below(stated).1,
                Err(cause) => cause,
            };
            match stated.count().filter(|_| draft.has_room()) {
                Some(_) if self.is_told() => {
                    above.notes.push(format!("line {}: skipped as a count", stated.line).into())
                }
                Some(count) if self.total == 0 && self.count.is_none() => {
                    above.title += if is_ordinal { "\n0" } else { "" };
                    (self.count, self.is_numbered) =
                        (Some((count, (stated.line, cause))), is_ordinal);
                }
                _ => {
                    return Err((
                        if stated.likely().is_ok() { run.line() } else { stated.line },
                        cause,
                    ));
                }
            }
        }
        // The top of a grid like the one before is no board, if only its highest tile could be the blank.
        let taller = self.latest.size.filter(|it| {
            self.latest.is_grid && it.width() == size.width() && it.height() > size.height()
        });
        let cut = taller.filter(|_| draft.blank == Some(HIGHEST) && above.numbers.is_empty());
        super::shape::check(size, cut).map(|_| draft).map_err(|cause| (run.line(), cause))
    }

    /// Notes what may surprise the writer of the board `found`.
    fn add_remarks(&mut self, found: &mut Found, columns: Option<Columns>) {
        let highest = found.draft.as_ref().ok().filter(|it| it.blank == Some(HIGHEST));
        let highest = highest.map(|it| format!("read {} as the blank", it.pieces.size().cells()));
        for remark in
            columns.map(|it| format!("read as a board with {it}")).into_iter().chain(highest)
        {
            if mem::replace(&mut self.remark, remark) != self.remark {
                found.notes.push(format!("line {}: {}", found.line, self.remark).into());
            }
        }
    }

    /// Whether `found` is no board but a last row, directly below a grid with a size line, which it
    /// spoils. If it has the next tiles of a board that has been answered, its fault says so.
    fn is_rest_of_latest(
        &mut self,
        found: &mut Found,
        run: &Run,
        is_grid: bool,
        rows: &mut Rows<impl Read>,
    ) -> bool {
        let fault = found.draft.as_ref().map_or_else(Some, |it| it.flaw.as_deref());
        let is_last = |code| matches!(code, Code::MemoryLimit) || code == Code::TooLarge && is_grid;
        if fault.is_some_and(|it| is_last(it.1.code)) {
            rows.stop();
            rows.ahead.clear();
        }
        let size = self.latest.size.filter(|_| fault.is_some() && found.role < Role::Start);
        let goes_on = |size: Size| {
            [size.width(), size.cells()].contains(&run.len())
                && run.iter().all(|it| {
                    it.kind == Kind::Number && (size.cells()..4 * size.cells()).contains(&it.rank())
                })
        };
        if rows.live && self.latest.is_adjacent && size.is_some_and(goes_on) {
            let cause = format!(
                "these tiles go on with the board on line {}, which has been answered without them",
                self.latest.line
            );
            found.draft = Err((
                found.line,
                failure!(WrongSize, "{cause}: write a size line above it"; ", or give " + setting("size")),
            ));
            return false;
        }
        fault.is_some()
            && !is_grid
            && run.len() < 8
            && found.role < Role::Start
            && self.spoil(found.line, &run.row.text)
    }

    /// Makes `text` the fault of the latest board, if that is a sized grid directly above it.
    fn spoil(&mut self, line: u64, text: &str) -> bool {
        let is_below = self.latest.is_sized
            && self.latest.is_grid
            && self.latest.is_adjacent
            && !self.is_told();
        let Some(latest) = self.found.back_mut().filter(|_| is_below) else { return false };
        let cause =
            failure!(Malformed, "stray text after the last row, {}: put # before it", quoted(text));
        latest.draft =
            mem::replace(&mut latest.draft, Err((line, cause.clone()))).and(Err((line, cause)));
        true
    }

    /// Accounts for the text after the last board.
    fn finish(&mut self) {
        self.has_ended = true;
        let (numbers, first) = (self.above.numbers.clone(), self.above.first.clone());
        match (numbers.last(), first) {
            _ if self.above.is_label && self.total > 0 => self.close_label(),
            (Some(stated), _) if stated.likely().is_err() || self.total > 0 => {
                self.add_fault(Role::Unlabelled, no_board_below(*stated));
            }
            (_, None) if self.total == 0 => {
                self.push(Found::new(1, Role::Unlabelled, Err(no_board(1, ""))))
            }
            (_, Some((line, text))) if self.total == 0 || !self.spoil(line, &text) => {
                // Digits after a grid may be a mistyped row of it.
                let is_row = self.above.has_digits
                    && self.latest.role < Role::Start
                    && self.latest.is_adjacent
                    && !self.is_told();
                if self.total == 0 || is_row {
                    return self.push(Found::new(
                        line,
                        Role::Unlabelled,
                        Err(no_board(line, &text)),
                    ));
                }
            }
            _ => return,
        }
        let notes = mem::take(&mut self.above.notes);
        self.found
            .back_mut()
            .filter(|it| it.draft.is_ok())
            .into_iter()
            .for_each(|last| last.notes.extend(notes.clone()));
    }
}

fn no_board(line: u64, text: &str) -> Fault {
    let found =
        if text.is_empty() { "there is".into() } else { format!("found {}, and", quoted(text)) };
    (line, failure!(NoBoard, "{found} no board: write one like 1 2 3/4 5 6/7 8 0"))
}

fn no_board_below(stated: SizeLine) -> Fault {
    let missing = |size| failure!(WrongSize, "a size, {size}, but no such board after it");
    (stated.line, stated.likely().map_or_else(|cause| cause, missing))
}
