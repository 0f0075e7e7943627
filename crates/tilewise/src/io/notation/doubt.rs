//! The one rule for doubts: where two readings of a text are both puzzles and could have different
//! answers, the text is refused. The refusal names a spelling or an option for each reading.

use super::columns::Columns;
use super::finder::Found;
use super::label::Role;
use super::pairing::Draft;
use super::search::{Hit, Search};
use super::tiles::HIGHEST;
use super::{Reading, counted};
use crate::model::board::WALL;
use crate::{Failure, Goal, Message, Size, setting};

/// Two readings between which the text does not decide.
pub(super) enum Doubt {
    /// A start and its goal, or two boards to solve. The second is on `line`.
    Pair {
        line: u64,
        is_single: bool,
    },
    /// The same, found after the board on this line was answered.
    Answered(u64),
    /// Words speak of a goal, but no start is labelled.
    Mention,
    /// A goal follows several boards, and may be that of all or of the last.
    SharedGoal,
    /// Tiles without rows, which fill this size either way round.
    Shape(Size),
    /// Two bare numbers, of which either could be the columns.
    Sides(Size),
    /// Two bare numbers above a board of this size and of two columns.
    SizeOrRow(Size),
    /// A grid of this size, or so many layers of a solid.
    Layers(Size, usize),
    Columns(Columns, Columns),
    /// The sizes of a board without a comment or a border, and with it as cells.
    Dropped(Size, Size),
    /// A board among words, before the one that they may ask for.
    Example,
}

impl From<Doubt> for Failure {
    fn from(doubt: Doubt) -> Self {
        let read = |way: Reading| setting("read").to(way);
        let sizes = |one, other| {
            ", or give " + setting("size").to(one) + " or " + setting("size").to(other)
        };
        let either = |is_single| match is_single {
            true => {
                ", or give "
                    + read(Reading::Pairs)
                    + "; "
                    + read(Reading::List)
                    + " is for a call that takes several boards"
            }
            false => {
                ", or give " + read(Reading::Pairs) + "; to solve each, give " + read(Reading::List)
            }
        };
        let each = || Message::from("; to solve every board, give ") + read(Reading::List);
        match doubt {
            Doubt::Pair { line, is_single } => {
                let cause = format!(
                    "the second board, on line {line}, could be the goal of the first or a board to solve"
                );
                failure!(UnclearPair, "{cause}: write \"Goal:\" before a goal"; either(is_single))
            }
            Doubt::Answered(line) => {
                let cause = format!(
                    "the board on line {line} has been answered by itself, but this one could be its goal"
                );
                failure!(UnclearPair, "{cause}: write \"Start:\" and \"Goal:\" before them"; either(false))
            }
            Doubt::Mention => {
                let cause = "the text speaks of a goal here, but labels no start beside it";
                failure!(UnclearPair, "{cause}: write \"Start:\" and \"Goal:\" before the boards"; each())
            }
            Doubt::SharedGoal => {
                let cause = "a goal after several boards could be that of all, or of the last";
                failure!(Unpaired, "{cause}: put it first, or give each start its own"; each())
            }
            Doubt::Shape(size) => {
                let cause = format!(
                    "{} could be a {size} or a {} board",
                    counted(size.cells(), "number"),
                    size.transposed()
                );
                let advice = ", or give " + setting("size") + " as columns x rows";
                failure!(UnclearShape, "{cause}: put / between the rows"; advice)
            }
            Doubt::Sides(size) => {
                let other = size.transposed();
                failure!(UnclearShape, "the board could be {size} or {other}: write which"; sizes(size, other))
            }
            Doubt::SizeOrRow(size) => {
                let cause = format!(
                    "this could be a size or the top row: write a size as {size}, and a board with / between its rows"
                );
                failure!(UnclearShape, "{cause}"; sizes(size, Size::new(2, size.height() + 1).unwrap_or(size)))
            }
            Doubt::Layers(size, layers) => {
                let cause = format!(
                    "this could be {layers} layers of a solid puzzle, which is not supported, or one {size} board"
                );
                failure!(UnclearShape, "{cause}: write a flat board without breaks"; ", or give " + setting("size").to(size))
            }
            Doubt::Columns(one, other) => {
                failure!(UnclearShape, "the board could have {one}, or {other}: put it in brackets")
            }
            Doubt::Dropped(without, with) => {
                let cause =
                    "a line of signs or a # could be a border or a comment, or part of the board";
                let advice =
                    if without == with { Message::default() } else { sizes(without, with) };
                failure!(UnclearShape, "{cause}: write the board alone, with / between its rows"; advice)
            }
            Doubt::Example => {
                failure!(
                    Malformed,
                    "this could be an example in a prompt or a board to solve: delete an example, and write \"Start:\" before a start"
                )
            }
        }
    }
}

/// What two boards are that stand alone in a text, and are not labelled as start and goal.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Two {
    List,
    Pair,
    Unclear,
}

/// The first rule that applies decides. `goal` is the goal in force.
pub(super) fn of_two(first: &Found, second: &Found, goal: &Goal) -> Two {
    let (Ok(start), Ok(end)) = (&first.draft, &second.draft) else { return Two::List };
    let (one, other, size) = (&first.around, &second.around, end.pieces.size());
    let is_named = |goal: &Goal| match goal.written() {
        Some(pieces) => pieces.codes() == end.pieces.codes(),
        None => goal.fitted(size).is_ok_and(|it| it.tiles() == end.pieces.codes()),
    };
    let has_like_titles =
        other.title.contains(char::is_alphanumeric) && one.title.ends_with(&other.title);
    let is_listed =
        other.is_item || one.is_entry && other.is_entry || has_like_titles || one.is_counted;
    let are_lines = one.is_bare_line && other.is_bare_line && !other.shares_line;
    let may_be_goal = first.role < Role::End && second.role != Role::Start;
    match (first.role, second.role) {
        _ if !start.has_pieces_of(end) || is_listed => Two::List,
        (Role::Start, Role::Start) => Two::List,
        (_, Role::Mention) if may_be_goal => Two::Pair,
        _ if are_lines && is_named(goal) => Two::List,
        _ if may_be_goal
            && size.cells() > 8
            && [Goal::Standard, Goal::BlankFirst, Goal::Snail].iter().any(is_named) =>
        {
            Two::Pair
        }
        _ if are_lines => Two::List,
        _ => Two::Unclear,
    }
}

/// Whether four boards take turns in their titles or their places, as starts and goals would.
pub(super) fn alternate([first, second, third, fourth]: &[Found; 4]) -> bool {
    let is_alike = |one: &Found, other: &Found| {
        let place = |it: &Found| {
            if it.around.is_item { (it.around.depth, false) } else { (0, it.around.shares_line) }
        };
        one.around.title == other.around.title && place(one) == place(other)
    };
    matches!((&first.draft, &second.draft), (Ok(start), Ok(goal)) if start.has_pieces_of(goal))
        && (second.around.shares_line || !second.around.is_entry)
        && third.draft.is_ok()
        && is_alike(second, fourth)
        && !is_alike(second, third)
        && !is_alike(first, second)
}

fn only(hit: Option<&Hit>) -> Option<&Draft> {
    hit?.spans[0].draft.as_ref().ok()
}

/// Whether the reading in which a comment or a border is `kept` as cells is a puzzle that stands
/// against the reading in which it is `dropped`. Text is dropped only if it is no part of a board.
pub(super) fn keeps(search: &Search, dropped: Option<&Hit>, kept: &Hit) -> bool {
    let (plain, whole) = (only(dropped), only(Some(kept)));
    let is_slight =
        plain.is_some_and(|it| it.blank == Some(HIGHEST) && it.pieces.size().cells() < 9);
    let Some(whole) = whole.filter(|it| it.has_room()) else {
        return is_slight
            && dropped.is_some_and(|it| it.end <= kept.end)
            && kept.spans[0].draft.as_ref().is_err()
            && kept.spans[0].run.row.text.contains('#');
    };
    let (size, is_hash) = (whole.pieces.size(), whole.blank == Some(b'#'));
    let known =
        search.shape.stated().chain(search.shape.preferred.filter(|_| search.may_repeat)).next();
    let Some(plain) = plain.filter(|it| it.has_room() && it.blank != Some(HIGHEST)) else {
        let is_more = plain.is_none_or(|it| it.pieces != whole.pieces)
            && (is_hash || kept.is_grid || dropped.is_some());
        return is_more
            && (search.fits(whole)
                || search.may_repeat
                || is_slight
                || is_hash && size.cells() > 8 && dropped.is_some());
    };
    // A row of walls at the top or the bottom changes no move.
    let rows = Vec::from_iter(
        whole.pieces.codes().chunks(size.width()).map(|row| row.iter().any(|&it| it != WALL)),
    );
    let open = rows.iter().rposition(|&it| it).unwrap_or(0) + 1
        - rows.iter().position(|&it| it).unwrap_or(0);
    let is_harmless =
        open == plain.pieces.size().height() && size.width() == plain.pieces.size().width();
    size != plain.pieces.size()
        && (search.fits(whole) || search.may_repeat && whole.blank == plain.blank)
        && known.map_or(!is_harmless, |known| known == size)
}

/// The reading that [`keeps`] has chosen, or a refusal if the other one is a puzzle too.
pub(super) fn checked(search: &Search, dropped: Option<Hit>, mut kept: Hit) -> Hit {
    let plain = only(dropped.as_ref()).filter(|it| search.fits(it) && it.blank != Some(HIGHEST));
    if let Some((plain, whole)) = plain.zip(only(Some(&kept))) {
        let (without, with) = (plain.pieces.size(), whole.pieces.size());
        // A comment that completes a square, and has just the missing tiles, is none.
        let is_square = whole.blank == Some(b'#') && with.width() == with.height();
        if !is_square
            && !search
                .shape
                .stated()
                .chain(search.shape.preferred.filter(|_| search.may_repeat))
                .any(|size| size == with)
        {
            kept.spans[0].draft =
                Err((kept.spans[0].run.line(), Doubt::Dropped(without, with).into()));
        }
    }
    kept
}
