//! What repair is told beside the permutation: the walls, and the groups of identical tiles.

use crate::{Move, Size};

/// How a puzzle differs from an ordinary one. The default is no difference.
#[derive(Clone, Default)]
pub(crate) struct WallsAndGroups {
    /// The cells with a wall, in ascending order. In the puzzle, each is a tile that is at home.
    pub walls: Vec<usize>,
    /// For each home, a number that is the same for tiles which may take each other's homes. It is
    /// empty if no two may.
    pub groups: Vec<u32>,
}

impl WallsAndGroups {
    /// The open cells for each independent cycle among them: 1 without walls, 3 where every other cell
    /// of every other row is a wall, and more in a maze. The longer the cycles are, the more moves it
    /// takes to gain anything.
    pub fn stretch(&self, size: Size) -> f64 {
        // An edge between two walls is counted from each, and so as a half.
        let halves = |&wall: &usize| {
            let around = Move::ALL.into_iter().filter_map(move |step| size.neighbour(wall, step));
            around.map(|cell| if self.walls.binary_search(&cell).is_ok() { 1 } else { 2 })
        };
        let lost = self.walls.iter().flat_map(halves).sum::<usize>() / 2;
        let (edges, cells) = (
            2 * size.cells() - size.width() - size.height() - lost,
            size.cells() - self.walls.len(),
        );
        if self.walls.is_empty() {
            1.0
        } else {
            cells as f64 / (edges + 1).saturating_sub(cells).max(1) as f64
        }
    }
}
