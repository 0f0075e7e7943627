//! For the smallest boards: the first move of a shortest solution, for every board there is.

use super::order::{self, MAX_TILES, Order, ROTATIONS, Ranks};
use crate::board::Puzzle;
use crate::{Move, Moves, Size};

/// The most cells that an exact table is made for.
pub(crate) const MAX_EXACT_CELLS: usize = MAX_TILES + 1;

const UNREACHED: u8 = u8::MAX;

#[derive(Debug)]
pub(crate) struct Exact {
    ranks: &'static Ranks,
    cells: usize,
    /// For each cell and move of the blank: where it arrives, and the rotation that this causes.
    steps: Vec<Option<(u8, u8)>>,
    /// `4 * distance + first move`, at `rank * cells + blank`. No distance here passes 36.
    entries: Vec<u8>,
}

impl Exact {
    /// A breadth-first search from the goal.
    pub fn new(size: Size, blank_home: usize) -> Self {
        let cells = size.cells();
        let step = |blank: usize, way| {
            let tile = size.neighbour(blank, way)?;
            let (old, new) = (tile - usize::from(blank < tile), blank - usize::from(tile < blank));
            Some((tile as u8, (8 * old + new) as u8))
        };
        let mut exact = Self {
            ranks: Ranks::of(cells - 1),
            cells,
            steps: (0..cells).flat_map(|blank| Move::ALL.map(|way| step(blank, way))).collect(),
            entries: vec![UNREACHED; order::count(cells)],
        };
        let goal = (order::pack(0..cells - 1), blank_home as u8);
        let at = exact.index(goal);
        exact.entries[at] = 0;
        let (mut frontier, mut next) = (vec![goal], Vec::new());
        for distance in 1.. {
            next.resize(4 * frontier.len(), goal);
            let mut count = 0;
            for &state in &frontier {
                for way in Move::ALL {
                    let Some(reached) = exact.after(state, way) else { continue };
                    let at = exact.index(reached);
                    next[count] = reached;
                    count += usize::from(exact.entries[at] == UNREACHED);
                    // The least entry has the least distance, and then the alphabetically first move.
                    exact.entries[at] = exact.entries[at].min(4 * distance + way.opposite() as u8);
                }
            }
            if count == 0 {
                break;
            }
            next.truncate(count);
            std::mem::swap(&mut frontier, &mut next);
        }
        exact
    }

    #[inline]
    fn index(&self, (order, blank): (Order, u8)) -> usize {
        self.ranks.rank(order) * self.cells + usize::from(blank)
    }

    #[inline]
    fn after(&self, (order, blank): (Order, u8), way: Move) -> Option<(Order, u8)> {
        let (blank, rotation) = self.steps[4 * usize::from(blank) + way as usize]?;
        Some((ROTATIONS[usize::from(rotation) % 64].apply(order), blank))
    }

    /// The alphabetically first shortest solution of a solvable puzzle.
    pub fn solve(&self, puzzle: &Puzzle) -> Moves {
        let names = puzzle.tiles().map(|(_, home)| home - usize::from(home > puzzle.blank_home()));
        let mut state = (order::pack(names), puzzle.blank as u8);
        let distance = self.entries[self.index(state)] / 4;
        let downhill = |_| {
            let way = Move::from_bits(self.entries[self.index(state)].into());
            state = self.after(state, way)?;
            Some(way)
        };
        (0..distance).map_while(downhill).collect()
    }
}
