//! Where a grid of blocks or cars begins and ends, as far as its cells can tell.

use std::collections::BTreeSet;

use super::line::{CellRow, arrangement};
use crate::{Goal, Pieces, Size};

/// What the caller knows of the boards.
#[derive(Clone, Copy, Default)]
pub struct Expected {
    pub pieces: Pieces,
    pub required: Option<Size>,
    /// The size of a board that shows no rows and has this many cells.
    pub preferred: Option<Size>,
}

/// Whether a word has what rows have and titles do not: empty cells, or only doubled letters.
pub fn looks_like_row(word: &str) -> bool {
    let mut runs = word.as_bytes().chunk_by(u8::eq);
    word.starts_with(['.', '_']) || word.contains("..") || runs.all(|run| run.len() > 1)
}

/// Whether the rows `below` an empty line go on with the grid `above` it. Two boards nearly always
/// share labels, but two parts of one share only those of the pieces that the line cuts.
pub fn continues(above: &[CellRow], below: &[CellRow], expected: Expected) -> bool {
    let (Some(last), Some(first)) = (above.last(), below.first()) else { return false };
    let (width, cars) = (last.len(), expected.pieces == Pieces::Cars);
    let most_rows = expected.preferred.map_or(Pieces::MOST_CELLS / width.max(1), Size::height);
    if first.len() != width || above.len() + below.len() > most_rows {
        return false;
    }
    let signs = if cars { "._0=ox" } else { "._0=" };
    let is_label = |cell: &&str| !signs.contains(cell);
    let [upper, lower] = [above, below]
        .map(|rows| BTreeSet::from_iter(rows.iter().flatten().map(|it| &**it).filter(is_label)));
    let is_cut = |label: &str| last.iter().zip(first).any(|it| it.0 == it.1 && **it.0 == *label);
    let could_be_pair = above.len() > 1
        && above.len() == below.len()
        && !upper.is_disjoint(&lower)
        && (upper.is_subset(&lower) || lower.is_subset(&upper));
    let is_puzzle = |rows: &[CellRow]| {
        let board = || arrangement(rows, cars).and_then(|it| it.made_of(expected.pieces));
        rows.len() >= width && board().is_ok_and(|it| it.check_goal(&Goal::Standard).is_ok())
    };
    upper.contains("?") == lower.contains("?")
        && upper.intersection(&lower).all(|&label| label == "?" || is_cut(label))
        && !could_be_pair
        && !(is_puzzle(above) && is_puzzle(below))
}
