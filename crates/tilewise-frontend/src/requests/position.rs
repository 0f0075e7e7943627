//! A board and its goal, as the page writes them and as it needs them.

use serde::Serialize;
use tilewise::internal::groups;
use tilewise::{Arrangement, Code, Failure, Goal, Notation, Pieces, ReadOptions, Reader, Size};

use super::{plain, rigid_name, text};

/// Larger boards could not be played on a phone.
const MAX_SIDE: usize = 16;

const ONE_BLANK: &str = "the page takes boards with one blank";

#[derive(Serialize)]
struct Position<'a> {
    status: &'static str,
    width: usize,
    height: usize,
    goal: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<String>,
    #[serde(flatten)]
    tiles: Option<Tiles<'a>>,
    #[serde(flatten)]
    labels: Option<Labels<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    code: Option<&'static str>,
}

/// For a permutation of numbers, which here count from 1 however they were written.
#[derive(Serialize)]
struct Tiles<'a> {
    tiles: &'a [u32],
    goal_tiles: &'a [u32],
}

/// For any board that those numbers do not describe, or do not name as its writer did.
#[derive(Serialize)]
struct Labels<'a> {
    labels: Vec<&'a str>,
    #[serde(flatten)]
    goal: Option<GoalLabels>,
}

#[derive(Serialize)]
struct GoalLabels {
    goal_labels: Vec<String>,
    groups: Vec<u32>,
    goal_groups: Vec<u32>,
}

/// Not all blocks or cars have a usual goal. The page still shows them, so that one can be set.
fn may_lack_goal(board: &Arrangement, goal: &Goal) -> bool {
    board.kind_of_pieces() != Pieces::Tiles && *goal == Goal::Standard
}

pub(super) fn position(board: &Arrangement, goal: &Goal) -> Result<String, Failure> {
    let (size, written) = (board.size(), board.to_string());
    if Notation::for_puzzle(board, None)? == Notation::Cells {
        return Err(Failure::new(Code::Unsupported, ONE_BLANK));
    }
    let no_goal = may_lack_goal(board, goal).then(|| board.check_goal(goal).err()).flatten();
    let unsolvable = match no_goal {
        Some(_) => None,
        None => board.why_unsolvable(goal)?.as_ref().map(Failure::from),
    };
    let why = unsolvable.as_ref().or(no_goal.as_ref());
    let (reason, code) = why.map(|why| (plain(&why.message), why.code.word())).unzip();
    let (end, pieces) = (goal.board(size), rigid_name(board));
    let ends = board.as_board().filter(|_| !board.is_lettered()).zip(end.as_ref().ok());
    let labels = match ends {
        Some((start, _)) if start.to_string() == written => None,
        _ => {
            let wanted = no_goal.is_none().then(|| groups(board, goal)).transpose()?;
            let goal = wanted.map(|(goal_labels, [groups, goal_groups])| GoalLabels {
                goal_labels,
                groups,
                goal_groups,
            });
            Some(Labels { labels: written.split([' ', '/']).collect(), goal })
        }
    };
    Ok(text(&Position {
        status: match (&unsolvable, &pieces) {
            (Some(_), _) => "unsolvable",
            // Only a search can tell whether blocks or cars reach their goal.
            (None, Some(_)) => "unknown",
            (None, None) => "solvable",
        },
        pieces,
        width: size.width(),
        height: size.height(),
        goal: goal.to_string(),
        tiles: ends.map(|(start, end)| Tiles { tiles: start.tiles(), goal_tiles: end.tiles() }),
        labels,
        reason,
        code,
    }))
}

/// `size` gives the shape where the text does not, so a pasted board may differ from the page's.
/// For the same reason, a goal in the text goes before the page's.
pub(super) fn read(
    text: &str,
    size: Option<Size>,
    goal: Option<&str>,
    pieces: Option<Pieces>,
) -> Result<(Arrangement, Goal), Failure> {
    // Only a size tells a column of tiles from size lines.
    let is_column = |size: &Size| {
        size.width() == 1
            && size.height() == text.split_whitespace().count()
            && size.height() == text.trim().lines().count()
    };
    let hints = ReadOptions { size: size.filter(is_column), pieces, ..ReadOptions::default() };
    let reader = || Reader::puzzles(text.as_bytes(), &hints).preferred_size(size);
    // A repeat is a typing mistake, unless the goal has it too.
    let has_twins = || matches!(goal_of(goal, size, pieces), Ok(Goal::Arrangement(_)));
    let are_rigid = pieces.is_some_and(|it| it != Pieces::Tiles);
    let ((board, written), _) = reader().alone(true).single().or_else(|cause| {
        let is_free = has_twins() || are_rigid && cause.code == Code::GoalMismatch;
        if is_free { reader().any_pieces().alone(true).single() } else { Err(cause) }
    })?;
    let pieces = pieces.or(Some(board.kind_of_pieces()).filter(|&it| it != Pieces::Tiles));
    let size = playable(board.size())?;
    let goal = written.map_or_else(|| goal_of(goal, Some(size), pieces), Ok)?;
    if !may_lack_goal(&board, &goal) {
        board.check_goal(&goal)?;
    }
    Ok((board, goal))
}

/// A goal that does not fit `size` keeps its own.
pub(super) fn goal_of(
    text: Option<&str>,
    size: Option<Size>,
    pieces: Option<Pieces>,
) -> Result<Goal, Failure> {
    let Some(text) = text else { return Ok(Goal::Standard) };
    let read = |size| Goal::read(text, &ReadOptions { size, pieces, ..Default::default() }, true);
    Ok(read(size).or_else(|_| read(None))?.0)
}

pub(super) fn playable(size: Size) -> Result<Size, Failure> {
    if size.width().max(size.height()) > MAX_SIDE {
        let cause = format!(
            "the page takes up to {MAX_SIDE} columns and {MAX_SIDE} rows, and this board is {size}"
        );
        return Err(Failure::new(Code::TooLarge, cause));
    }
    Ok(size)
}
