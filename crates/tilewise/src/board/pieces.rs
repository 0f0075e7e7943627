//! What the cells with one label are: identical tiles, or perhaps one rigid block.

use std::collections::{BTreeMap, HashSet};

use super::{ANY, Arrangement, BLANK, Goal, Move, Size};
use crate::choice::choice;
use crate::{Code, Failure, Message, setting};

choice! {
    /// What slides, where a label stands on several cells.
    Pieces, "kind of pieces":
    /// Each cell is a piece of its own.
    Tiles = "tiles",
}

/// Fails if `start` could as well be a puzzle of rigid blocks, such as Klotski: it has several
/// blanks and a repeated label, and each such label is connected and keeps its shape in `goal`.
pub(crate) fn check_no_blocks(start: &Arrangement, goal: &Goal) -> Result<(), Failure> {
    let (Goal::Arrangement(goal), size) = (goal, start.size()) else { return Ok(()) };
    if goal.size() != size || start.blanks().nth(1).is_none() {
        return Ok(());
    }
    let (mut blocks, homes) = (cells_by_label(start), cells_by_label(goal));
    blocks.retain(|_, cells| cells.len() > 1);
    let is_rigid = |(label, cells): (&u32, &Vec<usize>)| {
        is_connected(size, cells)
            && homes.get(label).is_none_or(|home| outline(size, home).eq(outline(size, cells)))
    };
    let Some(&label) = blocks.keys().next().filter(|_| blocks.iter().all(is_rigid)) else {
        return Ok(());
    };
    let cause = format!(
        "the cells labelled {} could be identical tiles or one rigid block",
        start.name(label)
    );
    let advice = ": give "
        + setting("pieces").to(Pieces::Tiles)
        + " to slide each cell by itself; "
        + setting("pieces").to("blocks")
        + " is not supported yet";
    Err(Failure::new(Code::UnclearPieces, Message::from(cause).advice(advice)))
}

fn cells_by_label(pieces: &Arrangement) -> BTreeMap<u32, Vec<usize>> {
    let mut cells = BTreeMap::<_, Vec<_>>::new();
    let tiles =
        pieces.codes().iter().enumerate().filter(|(_, code)| (BLANK + 1..ANY).contains(code));
    tiles.for_each(|(cell, &label)| cells.entry(label).or_default().push(cell));
    cells
}

/// The columns and rows of `cells`, counted from the first of them.
fn outline(size: Size, cells: &[usize]) -> impl Iterator<Item = (usize, usize)> {
    let (left, top) = size.position(cells[0]);
    let positions = cells.iter().map(move |&cell| size.position(cell));
    positions.map(move |(column, row)| (column.wrapping_sub(left), row - top))
}

fn is_connected(size: Size, cells: &[usize]) -> bool {
    let (mut unseen, mut open) = (HashSet::<_>::from_iter(&cells[1..]), vec![cells[0]]);
    while let Some(cell) = open.pop() {
        let neighbours = Move::ALL.into_iter().filter_map(|way| size.neighbour(cell, way));
        open.extend(neighbours.filter(|next| unseen.remove(next)));
    }
    unseen.is_empty()
}
