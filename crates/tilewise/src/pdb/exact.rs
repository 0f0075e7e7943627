//! A complete lookup table for the smallest boards, made by breadth-first search from the goal. For
//! every solvable board it holds the first four moves of the alphabetically first shortest
//! solution.

use std::hint::select_unpredictable;
use std::sync::Arc;

use super::Tables;
use super::additive::order::{self, MAX_TILES, Order, ROTATIONS, Ranks, Rotation};
use crate::model::board::Puzzle;
use crate::runtime::{Run, lock};
use crate::{Move, Moves, Size};

/// The most cells that an exact table is made for.
pub(crate) const MAX_EXACT_CELLS: usize = MAX_TILES + 1;

/// The moves `lrlr`, with which no shortest solution starts.
const UNREACHED: u8 = 0b1001_1001;

/// A frontier holds each board as one word, with the order of its tiles below this bit and its
/// entry above.
const ENTRY_SHIFT: u32 = 24;

#[derive(Debug)]
pub(crate) struct ExactTable {
    size: Size,
    ranks: &'static Ranks,
    /// This is indexed by `4 * the blank's cell + the move`. It gives the cell on which the blank
    /// arrives, and what the move does to the order of the tiles.
    steps: Vec<Option<(usize, Rotation)>>,
    /// For each cell of the blank and each rank: the next four moves, the first lowest. Past the
    /// goal they are zero.
    entries: Vec<Vec<u8>>,
    goal: (Order, usize),
}

impl Tables {
    /// The exact table for a puzzle of up to [`MAX_EXACT_CELLS`] cells that is not a line. It takes
    /// milliseconds to build and under a megabyte, so no limit applies to it.
    pub fn exact(&self, puzzle: &Puzzle, run: &Run) -> Arc<ExactTable> {
        let (size, blank_home, mut tables) = (puzzle.size, puzzle.blank_home(), lock(&self.exact));
        let known = tables.iter().find(|table| (table.size, table.goal.1) == (size, blank_home));
        known.cloned().unwrap_or_else(|| {
            tables.push_mut(Arc::new(run.preparing(|| ExactTable::new(size, blank_home)))).clone()
        })
    }
}

impl ExactTable {
    /// Runs the breadth-first search.
    fn new(size: Size, blank_home: usize) -> Self {
        let (cells, ranks) = (size.cells(), Ranks::of(size.cells() - 1));
        let step = |blank: usize, way| {
            let tile = size.neighbour(blank, way)?;
            let (old, new) = (tile - usize::from(blank < tile), blank - usize::from(tile < blank));
            Some((tile, ROTATIONS[8 * old + new]))
        };
        let steps: Vec<_> =
            (0..cells).flat_map(|blank| Move::ALL.map(|way| step(blank, way))).collect();
        let mut entries = vec![vec![UNREACHED; order::count(cells - 1)]; cells];
        // A frontier for each cell of the blank and first move lets the inner loops make one move
        // without a branch, and never the one that leads back.
        let (mut frontiers, mut next) = (vec![Vec::new(); 4 * cells], vec![Vec::new(); 4 * cells]);
        let goal = order::pack(0..cells - 1);
        frontiers[4 * blank_home..][..4].fill(vec![goal]);
        entries[blank_home][ranks.rank(goal)] = 0;
        while frontiers.iter().any(|frontier| !frontier.is_empty()) {
            // A board keeps the first move back that reaches it, so those moves are tried in
            // alphabetical order.
            for (back, cell) in
                Move::ALL.into_iter().flat_map(|back| (0..cells).map(move |cell| (back, cell)))
            {
                let edge = 4 * cell + back.opposite() as usize;
                let Some((blank, rotation)) = steps[edge] else { continue };
                let reached = &mut next[4 * blank + back as usize];
                for from in (4 * cell..4 * cell + 4).filter(|&from| from != edge) {
                    advance(&frontiers[from], rotation, ranks, back, &mut entries[blank], reached);
                }
            }
            frontiers.iter_mut().for_each(Vec::clear);
            std::mem::swap(&mut frontiers, &mut next);
        }
        Self { size, ranks, steps, entries, goal: (goal, blank_home) }
    }

    /// The alphabetically first shortest solution of a solvable puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Moves {
        let names = puzzle.tiles().map(|(_, home)| home - usize::from(home > puzzle.blank_home()));
        let (mut order, mut blank) = (order::pack(names), puzzle.blank);
        // No board this small needs over 36 moves. Entries hold them as `Moves` does.
        let (mut packed, mut length) = (0u128, 0);
        'walk: while length < 64 {
            let ahead = usize::from(self.entries[blank][self.ranks.rank(order)]);
            packed |= (ahead as u128) << (2 * length);
            for way in [ahead & 3, ahead >> 2 & 3, ahead >> 4 & 3, ahead >> 6] {
                let step = self.steps[4 * blank + way].as_ref();
                let Some((to, rotation)) = step.filter(|_| (order, blank) != self.goal) else {
                    break 'walk;
                };
                (order, blank, length) = (rotation.apply(order), *to, length + 1);
            }
        }
        Moves::from_packed(packed, length)
    }
}

/// Makes one move from each board of `frontier`, and adds the new boards to `reached`.
#[inline(never)]
fn advance(
    frontier: &[Order],
    rotation: Rotation,
    ranks: &Ranks,
    back: Move,
    entries: &mut [u8],
    reached: &mut Vec<Order>,
) {
    const BLOCK: usize = 256;
    let (mut orders, mut indices, mut is_new) = ([0; BLOCK], [0u16; BLOCK], [false; BLOCK]);
    // In one loop, each read would wait for the address of the write before it.
    for block in frontier.chunks(BLOCK) {
        for (at, &order) in block.iter().enumerate() {
            let entry = (order >> ENTRY_SHIFT) << 2 | back as u32;
            orders[at] = rotation.apply(order) & ((1 << ENTRY_SHIFT) - 1) | entry << ENTRY_SHIFT;
        }
        for at in 0..block.len() {
            indices[at] = ranks.rank(orders[at]) as u16;
        }
        for at in 0..block.len() {
            let entry = &mut entries[usize::from(indices[at])];
            is_new[at] = *entry == UNREACHED;
            *entry = select_unpredictable(is_new[at], (orders[at] >> ENTRY_SHIFT) as u8, *entry);
        }
        let mut count = 0;
        for at in 0..block.len() {
            orders[count % BLOCK] = orders[at];
            count += usize::from(is_new[at]);
        }
        reached.extend_from_slice(&orders[..count]);
    }
}
