//! Image files among the inputs, which are known by their first bytes.

use std::io::{ErrorKind, Read};

use tilewise::scan::{Scan, ScanStatus, TileKind};
use tilewise::{Code, Failure, Goal, ReadOptions};
use tilewise_frontend::scan::{HEAD_BYTES, ScanInput, is_image, puzzle_text};

/// The largest image file. A stream that never ends is refused here.
const MOST_BYTES: u64 = 1 << 30;

/// What the board in an image is wanted as.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Start,
    Goal,
}

/// Reads enough of `source` to tell an image from text. It never waits beyond a line of text, whose
/// writer may be waiting for the answer. A failure is left for the next read to meet.
pub fn head(source: &mut impl Read) -> Vec<u8> {
    let (mut bytes, mut length) = ([0; HEAD_BYTES], 0);
    let is_a_line =
        |it: &[u8]| !it.starts_with(b"\x89") && it.iter().any(|it| b"\r\n".contains(it));
    while length < HEAD_BYTES && !is_a_line(&bytes[..length]) {
        match source.read(&mut bytes[length..]) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => {}
            Ok(0) | Err(_) => break,
            Ok(count) => length += count,
        }
    }
    bytes[..length].into()
}

/// The whole file that starts with `head`, or no more than that if it is no image.
pub fn file(mut head: Vec<u8>, rest: impl Read) -> Result<Vec<u8>, Failure> {
    if is_image(&head) {
        let read = rest.take(MOST_BYTES).read_to_end(&mut head);
        read.map_err(|it| Failure::new(Code::System, format!("cannot read the image: {it}")))?;
    }
    if head.len() as u64 > MOST_BYTES {
        let cause = format!("the image is larger than {} GiB, the limit", MOST_BYTES >> 30);
        return Err(Failure::new(Code::TooLarge, cause));
    }
    Ok(head)
}

/// The text of the puzzle in an image file. A reading that is in doubt is refused.
pub fn puzzle(image: &[u8], hints: &ReadOptions, role: Role) -> Result<String, Failure> {
    // A goal that is no single board does not tell the game's parity, so the standard one is assumed.
    let is_one_board =
        |it: &&Goal| matches!(it, Goal::Standard | Goal::BlankFirst | Goal::Snail | Goal::Board(_));
    let goal = hints.goal.as_ref().filter(is_one_board);
    let input = ScanInput { image, goal, size: hints.size, ..ScanInput::default() };
    let found = input.scan()?;
    let text = puzzle_text(&found);
    // A goal may have either parity. With itself as the goal, only unclear cells are left in doubt.
    let is_clear_goal = || {
        let again = ScanInput { goal: Some(&found.board.clone().into()), ..input }.scan();
        again.is_ok_and(|it| it.status == ScanStatus::Read && it.board == found.board)
    };
    if found.status == ScanStatus::Read || role == Role::Goal && is_clear_goal() {
        return Ok(text);
    }
    let other_way = match found.kind {
        TileKind::Numbers => "",
        _ => ", or try `tilewise scan --original`",
    };
    let check = what_to_check(&found);
    let cause =
        format!("the image may show '{text}', but {check}; then give the board as text{other_way}");
    Err(Failure::new(Code::UnclearImage, cause))
}

/// "check cells 2 (row 1, column 2) and 7 (row 3, column 1)"
pub fn what_to_check(found: &Scan) -> String {
    let size = found.board.size();
    let named = |cell: &usize| {
        let (row, column) = (cell / size.width() + 1, cell % size.width() + 1);
        format!("{} (row {row}, column {column})", cell + 1)
    };
    match &Vec::from_iter(found.doubts.iter().map(named))[..] {
        [only] => format!("check cell {only}"),
        [first @ .., last] if first.len() + 2 < size.cells() => {
            format!("check cells {} and {last}", first.join(", "))
        }
        _ => "check every cell, and the goal".into(),
    }
}
