//! The result of a beam search, and the recovery of its moves.
//!
//! The search stores no parent pointers, only a bit for each child that says whether it was kept. A
//! child's *number* is 4 times its parent's index in the layer before, plus its move. So the board
//! with index i in a layer is the child whose number is the position of the i-th set bit.

use crate::Move;

pub(crate) struct BeamPath {
    /// For each layer after the start's, a byte for each parent with a bit for each child kept.
    pub(super) history: Vec<Vec<u8>>,
    /// The number of the child where the search ended. There is none if it ended at the start.
    pub(super) last: Option<usize>,
    /// Whether it ended on a goal. If not, it ended on the nearest or best board that it saw.
    pub arrived: bool,
}

/// The numbers of the children that were kept, from those of the parent `first` on.
fn numbers(kept: &[u8], first: usize) -> impl Iterator<Item = usize> {
    (4 * first..4 * kept.len()).filter(|&number| kept[number / 4] >> (number % 4) & 1 != 0)
}

impl BeamPath {
    /// The moves from the start.
    pub fn steps(&self) -> Vec<Move> {
        let mut way = Vec::from_iter(self.last);
        for kept in self.history.iter().rev() {
            let (mut parent, mut index) = (0, way.last().map_or(0, |number| number / 4));
            for block in kept.as_chunks::<8>().0 {
                let count = u64::from_le_bytes(*block).count_ones() as usize;
                if index < count {
                    break;
                }
                (parent, index) = (parent + 8, index - count);
            }
            way.extend(numbers(kept, parent).nth(index));
        }
        way.into_iter().rev().map(Move::from_bits).collect()
    }

    /// The numbers of the boards at each depth after the start. The last depth has only the board
    /// where the search ended.
    pub fn layers(&self) -> Vec<Vec<usize>> {
        let whole = self.history.iter().map(|kept| numbers(kept, 0).collect());
        whole.chain(self.last.map(|last| vec![last])).collect()
    }
}
