//! How a rigid piece slides, and whether tiles with equal labels could be one.

use super::{Arrangement, BLANK, CodeIndex, Goal, Move, Pieces, Size, WALL};
use crate::{Code, Failure, Message, setting};

impl Arrangement {
    /// Whether its pieces are blocks or cars.
    #[inline]
    pub(crate) fn is_rigid(&self) -> bool {
        self.kind_of_pieces() != Pieces::Tiles
    }

    /// "tile 3", "block A" or "car X".
    pub fn piece_name(&self, label: u32) -> String {
        format!(
            "{} {}",
            self.kind_of_pieces().to_string().trim_end_matches('s'),
            self.tile_name(label)
        )
    }

    /// The first cell that has this `label`.
    pub(crate) fn anchor_of(&self, label: u32) -> Option<usize> {
        self.codes().iter().position(|&code| code == label)
    }

    /// The first label whose cells are not connected.
    pub(crate) fn scattered_label(&self) -> Option<u32> {
        let (size, index) = (self.size(), CodeIndex::new(self.size().cells(), self.codes()));
        let (pieces, mut unseen) = (index.buckets(self.codes()), vec![false; size.cells()]);
        let mut labels = (1..index.len()).filter(|&number| pieces.of(number).len() > 1);
        labels.find(|&it| !is_connected(size, pieces.of(it), &mut unseen)).map(|it| index.code(it))
    }

    /// What keeps the rigid piece with this `label` from going one cell this `way`, if anything does.
    pub(crate) fn hindrance(&self, label: u32, way: Move) -> Option<String> {
        let (size, codes, mut is_along) = (self.size(), self.codes(), false);
        let mut first = None;
        for cell in (0..codes.len()).filter(|&cell| codes[cell] == label) {
            match size.neighbour(cell, way).map(|next| codes[next]) {
                Some(BLANK) => {}
                Some(own) if own == label => is_along = true,
                other => _ = first.get_or_insert(other),
            }
        }
        if self.kind_of_pieces() == Pieces::Cars && !is_along {
            return Some("it moves only along its length".into());
        }
        first.map(|met| match met {
            None => "it is at the edge".into(),
            Some(WALL) => "a wall is in the way".into(),
            Some(other) => format!("{} is in the way", self.piece_name(other)),
        })
    }
}

/// The refusal of a board whose cells, those that `which` says, could be either.
pub(crate) fn unclear_pieces(which: &str) -> Failure {
    let cause = format!("the cells {which} could be identical tiles or one rigid block");
    let [tiles, blocks] = [Pieces::Tiles, Pieces::Blocks].map(|kind| setting("pieces").to(kind));
    let advice = ": give " + tiles + " to slide each cell by itself, or " + blocks;
    Failure::new(Code::UnclearPieces, Message::from(cause).advice(advice))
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
        let outline = |cells| outline(size, <[u32]>::iter(cells).map(|&cell| cell as usize));
        (home.is_empty() || outline(home).eq(outline(cells)))
            && is_connected(size, cells, &mut unseen)
    };
    let Some(label) = first.filter(|_| blocks.all(is_rigid)).map(|it| index.code(it)) else {
        return Ok(());
    };
    Err(unclear_pieces(&format!("labelled {}", start.tile_name(label))))
}

/// The columns and rows of `cells`, counted from the first of them.
pub(crate) fn outline(
    size: Size,
    cells: impl Iterator<Item = usize>,
) -> impl Iterator<Item = (usize, usize)> {
    let mut positions = cells.map(move |cell| size.position(cell)).peekable();
    let (left, top) = positions.peek().copied().unwrap_or_default();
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
