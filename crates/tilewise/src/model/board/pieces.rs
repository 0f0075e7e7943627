//! What the cells with one label are: identical tiles, or one rigid piece.

use crate::model::choice::choice;
use crate::{Code, Failure};

choice! {
    /// What slides, where a label stands on several cells.
    #[derive(Default)]
    Pieces, "kind of pieces":
    /// Each cell is a piece of its own.
    #[default]
    Tiles = "tiles",
    /// The cells with one label are one rigid piece, as in Klotski.
    Blocks = "blocks",
    /// Straight blocks, which move only along their length, as in Rush Hour.
    Cars = "cars",
}

impl Pieces {
    /// The most cells of a board of blocks or cars, walls included.
    pub const MOST_CELLS: usize = 128;

    pub(crate) fn too_large() -> Failure {
        let cause = format!("a board of blocks or cars has up to {} cells", Self::MOST_CELLS);
        Failure::new(Code::TooLarge, cause + ", and this one has more")
    }
}
