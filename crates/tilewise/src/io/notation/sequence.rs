//! A solution that is written as the boards which it passes through.

use std::io::Read;
use std::iter;

use super::joining::Joiner;
use super::options::{ReadOptions, Reading};
use super::steps::Written;
use crate::{Arrangement, Code, Failure, Goal, Pieces};

/// The boards of `text` that have the size of `start`, each with its line. All else is passed
/// over, but for a mistyped board.
pub(super) fn boards(
    start: &Arrangement,
    text: &mut dyn Read,
) -> impl Iterator<Item = Result<(u64, Arrangement), Failure>> {
    let (size, goal) = (Some(start.size()), Some(Goal::from(start.clone())));
    let options = ReadOptions {
        size,
        goal,
        ways: vec![Reading::List],
        notation: None,
        pieces: Some(Pieces::Tiles),
    };
    let mut joiner = Joiner::of_puzzles(text, &options);
    const FAULTS: [Code; 4] = [Code::RepeatedTile, Code::GoalMismatch, Code::System, Code::NotText];
    iter::from_fn(move || joiner.next()).filter_map(move |(line, pair, _)| match pair {
        Ok((board, _)) => Some(Ok((line, board))),
        Err((_, cause)) if !FAULTS.contains(&cause.code) => None,
        Err((line, cause)) => Some(Err(cause.after(format!("line {line} of the moves: ")))),
    })
}

/// Whether a text of moves that begins with `head` has a board of the pieces of `start`.
pub(super) fn is_sequence(start: &Arrangement, mut head: &[u8]) -> bool {
    let goal = Goal::from(start.clone());
    let is_cells = regex!(r"^(\s*\d\d?-\d\d?[\s,]*)+$")
        .is_match(&String::from_utf8_lossy(&head[..head.len().min(200)]));
    !is_cells
        && !start.is_rigid()
        && head.len() >= start.size().cells().max(3)
        && boards(start, &mut head).flatten().any(|(_, board)| board.check_goal(&goal).is_ok())
}

/// Gives `follow` the step from each board of `text` to the next, for as long as it wants more.
pub(super) fn read(
    start: &Arrangement,
    text: &mut dyn Read,
    follow: &mut dyn FnMut(Written) -> bool,
) -> Result<(), Failure> {
    let (mut now, mut has_moved, mut jump) = (start.codes().to_vec(), false, None);
    for board in boards(start, text) {
        let (line, board) = board?;
        let changed =
            Vec::from_iter((0..now.len()).filter(|&cell| now[cell] != board.codes()[cell]).take(3));
        let is_slide =
            |a: usize, b: usize| start.size().distance(a, b) == 1 && now[a].min(now[b]) == 0;
        let step = match changed[..] {
            [] => {
                jump = None;
                continue;
            }
            [one, other] if is_slide(one, other) => {
                let (from, to) = if now[one] == 0 { (other, one) } else { (one, other) };
                Written::Cells(from as u32 + 1, to as u32 + 1)
            }
            // Programs may print the goal before they begin with the start or the first move.
            _ if !has_moved && jump.is_none() => {
                jump = Some(line);
                continue;
            }
            _ => Written::Jump(jump.unwrap_or(line)),
        };
        (now, has_moved, jump) = (board.codes().into(), true, None);
        if !follow(step) {
            break;
        }
    }
    jump.map(|line| follow(Written::Jump(line)));
    Ok(())
}
