//! Rigid pieces, as in Klotski and Rush Hour: parallel bidirectional breadth-first search, in
//! turns with IDA* where its layers grow fast.
//!
//! It takes a puzzle of blocks or cars in any of their metrics, in which each named piece could get
//! home if it were alone. It gives a cheapest solution, or a proof that there is none. At a limit
//! it gives a proven lower bound.
//!
//! | File | Job |
//! |---|---|
//! | `encoding` | Packs an arrangement into a key, and lists the keys of the goal |
//! | `bitboards`, `successors` | Generate the children of many keys at once |
//! | `key_set`, `budget` | Detect duplicates, and keep within the memory limit |
//! | `layers` | Grows one direction of the search by a layer, on all threads |
//! | `blockers`, `deepening` | The blocking heuristic, and IDA* with it |
//! | `search` | Makes the two directions meet, and traces the solutions |

mod bitboards;
mod blockers;
mod budget;
mod deepening;
mod encoding;
mod key_set;
mod layers;
mod search;
mod successors;

use crate::model::problem::blocks::{Block, Blocks};
use crate::runtime::{Found, Run};
use crate::{Limit, Slides};
use budget::SharedBudget;
use encoding::Encoding;
use search::{BlockSearch, Paths};

/// A cheapest solution.
pub(crate) fn cheapest(blocks: &Blocks, run: &Run) -> Found<Slides> {
    let (encoding, budget) = (Encoding::new(blocks), SharedBudget::new(run.memory));
    let mut search = BlockSearch::new(&encoding, &budget, run);
    let path = search.solve(Paths::One);
    if path.as_ref().is_ok_and(Vec::is_empty) {
        return Found::impossible();
    }
    let slides = path.map(|keys| {
        let path = Vec::from_iter(keys.iter().map(|key| encoding.unpack(key)));
        let only_in = |one: &[Block], other: &[Block]| {
            one.iter().find(|block| !other.contains(block)).map(|block| block.anchor)
        };
        let moved =
            |pair: &[Vec<Block>]| only_in(&pair[0], &pair[1]).zip(only_in(&pair[1], &pair[0]));
        blocks.slides(path.windows(2).filter_map(moved))
    });
    Found { lower_bound: search.bound, ..slides.into() }
}

/// Some arrangement that meets the goal, unless a short search finds none.
pub(crate) fn one_goal(blocks: &Blocks) -> Option<Vec<Block>> {
    let encoding = Encoding::new(blocks);
    let (keys, _) = encoding.first_goals(1, 1 << 22);
    keys.get(..encoding.words).map(|key| encoding.unpack(key))
}

/// Sets of arrangements, each with its keys in ascending order.
pub(crate) struct Arrangements {
    encoding: Encoding,
    sets: Vec<Vec<u64>>,
}

impl Arrangements {
    /// For each number of moves from the start, those that are on a cheapest solution.
    pub fn on_cheapest_solutions(blocks: &Blocks, run: &Run) -> Result<Self, Limit> {
        let (encoding, budget) = (Encoding::new(blocks), SharedBudget::new(run.memory));
        let sets = BlockSearch::new(&encoding, &budget, run).solve(Paths::All)?;
        Ok(Self { encoding, sets })
    }

    /// One set: all the arrangements of the pieces whose least cost is `cost`. The result is `None`
    /// if more than the `most` have any one lower cost.
    pub fn at_cost(
        blocks: &Blocks,
        cost: u64,
        most: usize,
        run: &Run,
    ) -> Result<Option<Self>, Limit> {
        let (encoding, budget) = (Encoding::new(blocks), SharedBudget::new(run.memory));
        let Some(goals) = encoding.goals(most / 4) else { return Ok(None) };
        let keys = BlockSearch::new(&encoding, &budget, run).layer_around(&goals, cost, most)?;
        Ok(keys.map(|keys| Self { encoding, sets: vec![keys] }))
    }

    pub fn bytes(&self) -> u64 {
        self.sets.iter().map(|keys| size_of_val(&keys[..]) as u64).sum()
    }

    /// The number of arrangements in one `set`.
    pub fn count(&self, set: usize) -> usize {
        self.sets.get(set).map_or(0, |keys| keys.len() / self.encoding.words)
    }

    fn key(&self, set: usize, index: usize) -> &[u64] {
        &self.sets[set][index * self.encoding.words..][..self.encoding.words]
    }

    pub fn get(&self, set: usize, index: usize) -> Vec<Block> {
        self.encoding.unpack(self.key(set, index))
    }

    /// Whether one `set` has these `blocks`, which are in ascending order.
    pub fn has(&self, set: usize, blocks: &[Block]) -> bool {
        let (mut key, mut range) = (Vec::new(), 0..self.count(set));
        self.encoding.pack(blocks, &mut key);
        while !range.is_empty() {
            let middle = range.start.midpoint(range.end);
            match self.key(set, middle).cmp(&key) {
                std::cmp::Ordering::Less => range.start = middle + 1,
                std::cmp::Ordering::Equal => return true,
                std::cmp::Ordering::Greater => range.end = middle,
            }
        }
        false
    }
}
