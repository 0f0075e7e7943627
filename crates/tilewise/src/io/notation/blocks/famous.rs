//! The two boards of rigid pieces that the reader of tiles takes without being asked: a line of
//! Michael Fogleman's Rush Hour database, and Klotski's board.

use std::io::Read;

use super::line::{CellRow, Part, arrangement, parts};
use crate::io::notation::boards::Hit;
use crate::io::notation::cells::{Lexeme, Rows, Tokens};
use crate::io::notation::label::Role;
use crate::io::notation::pairing::{Draft, KLOTSKI};
use crate::model::board::unclear_pieces;
use crate::{Arrangement, Goal, Pieces};

/// The cars of a `row` like `60 IBBxooIooLDDJAALooJoKEEMFFKooMGGHHHM 2332`. The numbers are optional.
pub fn rush_hour(row: &Tokens) -> Option<Hit> {
    let mut others = row.iter().filter(|token| token.kind != Lexeme::Number);
    let word = others.next().filter(|word| word.length == 36 && others.next().is_none())?;
    let text = row.text_of(word);
    let is_sign = |it: u8| it.is_ascii_uppercase() || b"ox.".contains(&it);
    (text.bytes().all(is_sign) && text.contains("AA") && text.contains(['o', '.'])).then_some(())?;
    let cells = Vec::from_iter(text.split_inclusive(|_| true).map(Box::from));
    let board = arrangement(&Vec::from_iter(cells.chunks(6).map(Vec::from)), true);
    let cars = board.and_then(|board| board.made_of(Pieces::Cars));
    let draft = cars.map(Draft::from).map_err(|cause| (row.line(), cause));
    Some(Hit { spans: vec![(row.clone(), draft)], end: 1, is_grid: false, columns: None })
}

/// What the first row of the queue begins.
pub enum Klotski {
    Board(Hit),
    /// Another grid, so that the next row is not the top of a board.
    OtherGrid,
    Nothing,
}

/// Klotski's board, if it begins in the `first` row of the queue. Its cells are not yet called blocks,
/// since a goal may follow.
pub fn klotski(first: &Tokens, rows: &mut Rows<impl Read>) -> Klotski {
    let board = |rows: &[CellRow]| arrangement(rows, false).ok().filter(Arrangement::is_klotski);
    let parts_of = |text: &str| (text.len() < 200).then(|| parts(text).ok()).flatten().flatten();
    let mut own = parts_of(&first.row.text).unwrap_or_default();
    own.retain(|part| !matches!(part, Part::Number | Part::Title | Part::Label(Role::Start)));
    let (found, end, other) = match &own[..] {
        [Part::Board(cells), ..] => (board(cells), 1, Klotski::Nothing),
        [Part::Row { cells, is_word }] if cells.len() == 4 => {
            // Empty lines inside the board are passed over. A sixth row shows that it is another.
            let (mut grid, mut end) = (Vec::new(), 0);
            while let Some(row) = rows.peek(end, grid.len() < 5).filter(|_| grid.len() < 6)
                && let Some(mut parts) = parts_of(&row.text).filter(|parts| parts.len() < 2)
            {
                match parts.pop() {
                    Some(Part::Row { cells, .. }) if cells.len() == 4 => grid.push(cells),
                    None if grid.len() < 5 && end < 2 * grid.len() => {}
                    _ => break,
                }
                end += 1;
            }
            (board(&grid), end, if *is_word { Klotski::Nothing } else { Klotski::OtherGrid })
        }
        _ => return Klotski::Nothing,
    };
    let Some(pieces) = found else { return other };
    // With a goal beside it or below it, it is no longer clear what slides.
    let mut below = (end..end + 7).map_while(|at| rows.peek(at, false));
    let draft = if own.len() > 1 || below.any(|row| row.text.matches('?').count() > 1) {
        Err((first.line(), unclear_pieces("with one label")))
    } else {
        let flaw = pieces.check_goal(&Goal::Standard).err().map(|it| Box::new((first.line(), it)));
        Ok(Draft { flaw, blank: Some(KLOTSKI), ..pieces.into() })
    };
    let spans = vec![(first.clone(), draft)];
    Klotski::Board(Hit { spans, end, is_grid: end > 1, columns: None })
}
