//! IDA* with a transposition table and the blocking heuristic, for boards with much room.
//!
//! There the layers of a breadth-first search grow too fast, though few pieces have to move. This
//! search works in turns of a given length, and raises a proven lower bound until it has a solution
//! of that cost. It cannot prove that there is none.
//!
//! Each turn begins again at the start, and the table takes it back to where the last one ended. The
//! table has only facts, "no solution from here has so few moves", so it may forget any of them.

use super::blockers::Blockers;
use super::budget::{SharedBudget, Steps};
use super::encoding::Encoding;
use super::key_set::hash;
use crate::Limit;
use crate::model::problem::blocks::{Block, cells_of};
use crate::runtime::Run;

/// The table takes up to so many bytes, or a sixteenth of the memory.
const TABLE_BYTES: u64 = 16 << 20;

/// Beyond twice the start's estimate and so many moves, the estimate prunes too little to be of use.
const FURTHEST: u64 = 6;

pub(super) struct Deepening<'a> {
    encoding: &'a Encoding,
    run: &'a Run<'a>,
    blockers: Blockers<'a>,
    /// Each slot has a key (a packed arrangement), and then a number of moves that is too few for it.
    table: Vec<u64>,
    /// The estimate of the start is no less.
    estimate: u64,
    /// The keys from the start to the arrangement that is being expanded.
    path: Vec<u64>,
}

impl<'a> Deepening<'a> {
    pub fn new(
        encoding: &'a Encoding,
        budget: &SharedBudget,
        run: &'a Run<'a>,
    ) -> Result<Self, Limit> {
        let slot = encoding.words + 1;
        let words = (TABLE_BYTES.min(run.memory / 16) as usize / 8 / slot).max(1) * slot;
        budget.take(words)?;
        let table = bytemuck::try_zeroed_vec(words).map_err(|()| Limit::Memory)?;
        let blockers = Blockers::new(&encoding.blocks);
        Ok(Self { encoding, run, blockers, table, estimate: 1, path: Vec::new() })
    }

    /// Takes up to so many `steps` and raises the `bound`, which must be a proven one. It returns the
    /// keys of a cheapest solution if it finds one.
    pub fn turn(&mut self, bound: &mut u64, steps: u64) -> Result<Option<Vec<u64>>, Limit> {
        match self.deepen(bound, &mut Steps::new(steps, self.run)) {
            Ok(()) => Ok(Some(std::mem::take(&mut self.path))),
            Err(Limit::Work) => Ok(None),
            Err(limit) => Err(limit),
        }
    }

    fn deepen(&mut self, bound: &mut u64, steps: &mut Steps) -> Result<(), Limit> {
        let start = &self.encoding.blocks.start;
        while !self.blockers.allow(start, None, self.estimate, steps)? {
            self.estimate += 1;
            *bound = self.estimate.max(*bound);
        }
        self.path.clear();
        while *bound <= 2 * self.estimate + FURTHEST {
            if self.solves(start, self.estimate, *bound, steps)? {
                return Ok(());
            }
            *bound += 1;
            self.run.progress(*bound, None);
        }
        Err(Limit::Work)
    }

    /// Whether so many `moves` solve `pieces`, which have this `estimate`. If so, the path has gained
    /// that solution.
    fn solves(
        &mut self,
        pieces: &[Block],
        estimate: u64,
        moves: u64,
        steps: &mut Steps,
    ) -> Result<bool, Limit> {
        let (words, length) = (self.encoding.words, self.path.len());
        self.encoding.pack(pieces, &mut self.path);
        if self.encoding.is_goal(&self.path[length..]) {
            return Ok(true);
        }
        let slots = (self.table.len() / (words + 1)) as u64;
        let at = (((hash(&self.path[length..]) >> 32) * slots) >> 32) as usize * (words + 1);
        if self.table[at..][..words] != self.path[length..] || self.table[at + words] < moves {
            if self.expand(pieces, estimate, moves, steps)? {
                return Ok(true);
            }
            self.table[at..][..words].copy_from_slice(&self.path[length..]);
            self.table[at + words] = moves;
        }
        self.path.truncate(length);
        Ok(false)
    }

    /// Tries the children by rising estimate. A move lowers that by 1 at most.
    fn expand(
        &mut self,
        pieces: &[Block],
        estimate: u64,
        moves: u64,
        steps: &mut Steps,
    ) -> Result<bool, Limit> {
        let (blocks, mut child) = (&self.encoding.blocks, Vec::new());
        let covered = blocks.covered(pieces);
        let destinations = pieces.iter().map(|&it| blocks.destinations(it, covered, blocks.metric));
        let mut untried = Vec::from_iter(destinations);
        steps.take(pieces.len() as u64)?;
        self.run.count(untried.iter().map(|it| u64::from(it.count_ones())).sum(), 1);
        for estimate in estimate.saturating_sub(1)..moves {
            for (piece, anchors) in untried.iter_mut().enumerate().filter(|it| *it.1 != 0) {
                if !self.blockers.allow(pieces, Some(piece), estimate, steps)? {
                    continue;
                }
                for anchor in cells_of(*anchors) {
                    steps.take(1)?;
                    pieces.clone_into(&mut child);
                    child[piece].anchor = anchor;
                    if self.blockers.allow(&child, None, estimate, steps)? {
                        *anchors ^= 1 << anchor;
                        child.sort_unstable();
                        if self.solves(&child, estimate, moves - 1, steps)? {
                            return Ok(true);
                        }
                    }
                }
            }
        }
        Ok(false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::blocks::search::{BlockSearch, Paths};
    use crate::model::board::Random;
    use crate::model::problem::blocks::{Bitboard, BlockKind, Blocks};
    use crate::{Metric, Size};

    /// A few pieces on 5×4 cells with a wall. The homes of some are where a walk takes them.
    fn random_puzzle(random: &mut Random) -> Blocks {
        let (size, are_cars) = (Size::new(5, 4).unwrap(), random.below(4) == 0);
        let open: Bitboard = 0xf_ffff ^ (1 << random.below(20));
        let (mut free, mut pieces) = (open, Vec::new());
        for _ in 0..12 {
            let shapes = [0b11, 0b10_0001, 0b1, 0b10_0011, 0b110_0011, 0b100_0001];
            let anchor = 5 * random.below(4) + random.below(4);
            let cells = shapes[random.below(if are_cars { 2 } else { 6 })] << anchor;
            if cells & !free == 0 {
                free ^= cells;
                pieces.push((BlockKind::new(size, open, cells, are_cars), anchor));
            }
        }
        let metric = [Metric::Piece, Metric::Multi, Metric::Single][random.below(3)];
        let blocks = Blocks::of_pieces(size, metric, &pieces);
        let mut end = blocks.start.clone();
        for piece in (0..end.len()).cycle().take(200) {
            let places = blocks.destinations(end[piece], blocks.covered(&end), Metric::Piece);
            let place = cells_of(places).nth(random.below(places.count_ones() as usize + 1));
            end[piece].anchor = place.unwrap_or(end[piece].anchor);
        }
        let pieces = blocks.start.iter().zip(end).map(|(start, end)| {
            let home = (random.below(3) == 0).then_some(end.anchor);
            (BlockKind { home, ..blocks.kinds[start.kind] }, start.anchor)
        });
        Blocks::of_pieces(size, metric, &Vec::from_iter(pieces))
    }

    #[test]
    fn short_turns_prove_the_costs_of_breadth_first_search() {
        let (mut random, mut solved) = (Random::new(1), 0);
        for _ in 0..300 {
            let (encoding, run) =
                (Encoding::new(&random_puzzle(&mut random)), Run::new(&(), 1 << 18, 1));
            let budget = SharedBudget::new(4 << 20);
            let Ok(levels) = BlockSearch::new(&encoding, &budget, &run).solve(Paths::All) else {
                continue;
            };
            let (least, mut bound) = (levels.len() as u64 - 1, 1);
            if least == 0 {
                continue;
            }
            let budget = SharedBudget::new(run.memory);
            let mut search = Deepening::new(&encoding, &budget, &run).unwrap();
            let path = (0..8).find_map(|_| search.turn(&mut bound, 5000).unwrap());
            assert!(bound <= least, "{:?}", encoding.blocks);
            if let Some(path) = path {
                // Its keys are one word long, and each is on a cheapest solution.
                assert_eq!((path.len(), bound), (levels.len(), least));
                assert!(path.iter().zip(&levels).all(|(key, level)| level.contains(key)));
                solved += usize::from(least > 3);
            }
        }
        assert!(solved > 20, "{solved}");
    }
}
