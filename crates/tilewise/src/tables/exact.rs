//! For the smallest boards: the first move of a shortest solution, for every board there is.

use super::order::{self, MAX_TILES, Order, ROTATIONS, Ranks, Rotation};
use crate::board::Puzzle;
use crate::{Move, Moves, Size};

/// The most cells that an exact table is made for.
pub(crate) const MAX_EXACT_CELLS: usize = MAX_TILES + 1;

const UNREACHED: u8 = u8::MAX;

#[derive(Debug)]
pub(crate) struct Exact {
    ranks: &'static Ranks,
    /// At `4 * the blank's cell + the move`: where it arrives, and what that does to the order.
    steps: Vec<Option<(usize, Rotation)>>,
    /// For each cell of the blank and each rank: `4 * distance + first move`. No distance here
    /// passes 36.
    entries: Vec<Vec<u8>>,
}

impl Exact {
    /// A breadth-first search from the goal.
    pub fn new(size: Size, blank_home: usize) -> Self {
        let (cells, ranks) = (size.cells(), Ranks::of(size.cells() - 1));
        let step = |blank: usize, way| {
            let tile = size.neighbour(blank, way)?;
            let (old, new) = (tile - usize::from(blank < tile), blank - usize::from(tile < blank));
            Some((tile, ROTATIONS[8 * old + new]))
        };
        let steps: Vec<_> =
            (0..cells).flat_map(|blank| Move::ALL.map(|way| step(blank, way))).collect();
        let mut entries = vec![vec![UNREACHED; order::count(cells - 1)]; cells];
        // A frontier for each cell of the blank lets the inner loop make one move, without a branch.
        let (mut frontiers, mut next) = (vec![Vec::new(); cells], vec![Vec::new(); cells]);
        let goal = order::pack(0..cells - 1);
        frontiers[blank_home].push(goal);
        entries[blank_home][ranks.rank(goal)] = 0;
        let mut distance = 0;
        while frontiers.iter().any(|frontier| !frontier.is_empty()) {
            distance += 1;
            for (edge, step) in steps.iter().enumerate() {
                let Some((blank, rotation)) = *step else { continue };
                let back = 4 * distance + Move::from_bits(edge).opposite() as u8;
                let (frontier, reached) = (&frontiers[edge / 4], &mut next[blank]);
                advance(frontier, rotation, ranks, back, &mut entries[blank], reached);
            }
            frontiers.iter_mut().for_each(Vec::clear);
            std::mem::swap(&mut frontiers, &mut next);
        }
        Self { ranks, steps, entries }
    }

    /// The alphabetically first shortest solution of a solvable puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Moves {
        let names = puzzle.tiles().map(|(_, home)| home - usize::from(home > puzzle.blank_home()));
        let (mut order, mut blank) = (order::pack(names), puzzle.blank);
        let distance = self.entries[blank][self.ranks.rank(order)] / 4;
        let downhill = |_| {
            let way = Move::from_bits(self.entries[blank][self.ranks.rank(order)].into());
            let (to, rotation) = self.steps[4 * blank + way as usize].as_ref()?;
            (order, blank) = (rotation.apply(order), *to);
            Some(way)
        };
        (0..distance).map_while(downhill).collect()
    }
}

/// Makes one move from each board of `frontier`, and adds the new boards to `reached`.
#[inline(never)]
fn advance(
    frontier: &[Order],
    rotation: Rotation,
    ranks: &Ranks,
    back: u8,
    entries: &mut [u8],
    reached: &mut Vec<Order>,
) {
    const BLOCK: usize = 256;
    let (mut orders, mut indices, mut is_new) = ([0; BLOCK], [0u16; BLOCK], [false; BLOCK]);
    // In one loop, each read would wait for the address of the write before it.
    for block in frontier.chunks(BLOCK) {
        for (at, &order) in block.iter().enumerate() {
            orders[at] = rotation.apply(order);
        }
        for at in 0..block.len() {
            indices[at] = ranks.rank(orders[at]) as u16;
        }
        for at in 0..block.len() {
            let entry = &mut entries[usize::from(indices[at])];
            is_new[at] = *entry == UNREACHED;
            // The least entry has the least distance, and then the alphabetically first move.
            *entry = back.min(*entry);
        }
        let mut count = 0;
        for at in 0..block.len() {
            orders[count % BLOCK] = orders[at];
            count += usize::from(is_new[at]);
        }
        reached.extend_from_slice(&orders[..count]);
    }
}
