//! What the cells with one label are: identical tiles, or perhaps one rigid block.

use super::{Arrangement, CodeIndex, Goal, Move, Size};
use crate::model::choice::choice;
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
    let index = CodeIndex::new(size.cells(), start.codes());
    let (pieces, homes) = (index.buckets(start.codes()), index.buckets(goal.codes()));
    let mut blocks = (1..index.len()).filter(|&number| pieces.of(number).len() > 1).peekable();
    let (first, mut unseen) = (blocks.peek().copied(), vec![false; size.cells()]);
    let is_rigid = |number: usize| {
        let (cells, home) = (pieces.of(number), homes.of(number));
        (home.is_empty() || outline(size, home).eq(outline(size, cells)))
            && is_connected(size, cells, &mut unseen)
    };
    let Some(label) = first.filter(|_| blocks.all(is_rigid)).map(|it| index.code(it)) else {
        return Ok(());
    };
    let name = start.tile_name(label);
    let cause = format!("the cells labelled {name} could be identical tiles or one rigid block");
    let [tiles, blocks] = ["tiles", "blocks"].map(|kind| setting("pieces").to(kind));
    let advice =
        ": give " + tiles + " to slide each cell by itself; " + blocks + " is not supported yet";
    Err(Failure::new(Code::UnclearPieces, Message::from(cause).advice(advice)))
}

/// The columns and rows of `cells`, counted from the first of them.
fn outline(size: Size, cells: &[u32]) -> impl Iterator<Item = (usize, usize)> {
    let (left, top) = size.position(cells[0] as usize);
    let positions = cells.iter().map(move |&cell| size.position(cell as usize));
    positions.map(move |(column, row)| (column.wrapping_sub(left), row - top))
}

/// `unseen` is false for every cell of the board, and is left so if the answer is yes.
fn is_connected(size: Size, cells: &[u32], unseen: &mut [bool]) -> bool {
    cells[1..].iter().for_each(|&cell| unseen[cell as usize] = true);
    let mut open = vec![cells[0]];
    while let Some(cell) = open.pop() {
        let neighbours = Move::ALL.into_iter().filter_map(|way| size.neighbour(cell as usize, way));
        let new = neighbours.filter(|&next| std::mem::take(&mut unseen[next]));
        open.extend(new.map(|next| next as u32));
    }
    cells.iter().all(|&cell| !unseen[cell as usize])
}
