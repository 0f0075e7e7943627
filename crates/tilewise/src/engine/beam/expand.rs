//! The expansion step of beam search: builds the boards of the next layer, and scores their
//! children.
//!
//! A child is scored and hashed from its parent, and is built only if it is then selected. Threads
//! take parents in chunks, and each chunk writes to a range that is fixed beforehand, so the order
//! of the boards does not depend on the threads.
//!
//! A tile's *home* is its goal cell. A *memo* is a board's tiles, with what it caches so that its
//! children can be scored incrementally.

use std::sync::Mutex;

use super::{Score, Start, TileStep, grow, room_for};
use crate::Limit;
use crate::model::board::Random;
use crate::runtime::{Lazy, Run, lock, on_threads};

/// The score of a move that leaves the board or undoes the last one.
pub(super) const NO_CHILD: i32 = i32::MAX;

/// This many bits of the hash break ties, so that selection can keep some of the children with
/// equal scores and drop the others.
const TIE_BITS: u32 = 4;

/// Threads take this many parents at a time.
const CHUNK: usize = 128;

/// One thread is used for each this many cells in the layer's boards, which is about a tenth of a
/// millisecond of work.
const CELLS_PER_THREAD: usize = 1 << 15;

/// The most cells of a board.
const MOST_CELLS: usize = 3 * 256;

/// The keys of a Zobrist-style hash: random numbers for tiles, for cells and for the blank's cell.
static KEYS: Lazy<[[u64; MOST_CELLS]; 3]> = Lazy::new(|| {
    let (mut random, mut keys) = (Random::new(0), [[0; MOST_CELLS]; 3]);
    for first in (0..MOST_CELLS).step_by(256) {
        keys.iter_mut().for_each(|kind| kind[first..][..256].fill_with(|| random.bits()));
    }
    keys
});

#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Node<Memo> {
    memo: Memo,
    blank: u16,
    score: i32,
    /// The sum, over the tiles with a home, of the tile's key times the difference between the keys
    /// of its cell and its home. So it is 0 on a goal, which is the goal test.
    hash: u64,
}

/// What selection needs to know of a board's children, in the order of the moves.
#[derive(Clone, Copy)]
pub(super) struct Children {
    pub scores: [i32; 4],
    pub hashes: [u64; 4],
}

/// A child of the layer. Its number is 4 times its parent's index, plus its move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct ScoredChild {
    pub score: i32,
    pub number: usize,
}

/// A summary of some children: the best that is a goal, the best of all, and their number.
#[derive(Clone, Copy)]
struct ChildSummary {
    arrival: Option<ScoredChild>,
    best: ScoredChild,
    generated: u64,
}

impl ChildSummary {
    const EMPTY: Self =
        Self { arrival: None, best: ScoredChild { score: NO_CHILD, number: 0 }, generated: 0 };

    fn join(self, other: Self) -> Self {
        Self {
            arrival: self.arrival.into_iter().chain(other.arrival).min(),
            best: self.best.min(other.best),
            generated: self.generated + other.generated,
        }
    }
}

/// The boards of one depth. The vectors only grow, and their first `count` items are in use.
pub(super) struct Layer<S: Score, const CELLS: usize> {
    nodes: Vec<Node<S::Memo>>,
    spare: Vec<Node<S::Memo>>,
    children: Vec<Children>,
    spare_children: Vec<Children>,
    count: usize,
    /// The score's caches that no thread is using.
    caches: Mutex<Vec<S::Cache>>,
    /// Each tile's key, or 0 if it has no home.
    tile_keys: [u64; CELLS],
    /// The best child that is a goal.
    pub arrival: Option<ScoredChild>,
    pub best: ScoredChild,
}

/// Some parents, and the room for the boards that come of them.
struct Chunk<'a, Memo> {
    parents: &'a [Node<Memo>],
    scores: &'a [Children],
    kept: &'a [u8],
    /// The index in the new layer of the first of `nodes`.
    first: usize,
    nodes: &'a mut [Node<Memo>],
    children: &'a mut [Children],
}

impl<S: Score, const CELLS: usize> Layer<S, CELLS> {
    /// The layer of the start, with room for `capacity` boards. There is none if the start is a
    /// goal.
    pub fn first(start: &Start<S, CELLS>, capacity: usize) -> Result<Option<Self>, Limit> {
        let [tile_keys, cell_keys, _] = &*KEYS;
        let tile_keys = std::array::from_fn(|t| start.homes[t].map_or(0, |_| tile_keys[t] | 1));
        let mut hash = 0u64;
        for cell in (0..start.cells).filter(|&cell| cell != usize::from(start.blank)) {
            let tile = start.score.tile(&start.memo, cell as u16);
            if let Some(&Some(home)) = start.homes.get(usize::from(tile)) {
                let away = cell_keys[cell].wrapping_sub(cell_keys[usize::from(home)]);
                hash = hash.wrapping_add(away.wrapping_mul(tile_keys[usize::from(tile)]));
            }
        }
        if hash == 0 {
            return Ok(None);
        }
        let Start { memo, blank, .. } = *start;
        let root = Node { memo, blank, score: 0, hash };
        let mut summary = ChildSummary::EMPTY;
        let mut layer = Self {
            nodes: room_for(capacity)?,
            spare: room_for(capacity)?,
            children: room_for(capacity)?,
            spare_children: room_for(capacity)?,
            count: 1,
            caches: Mutex::default(),
            tile_keys,
            arrival: None,
            best: summary.best,
        };
        let mut expander = Expander::new(start, &tile_keys, S::Cache::default());
        layer.children.push(expander.score_children(&root, 0, 0b1111, &mut summary));
        lock(&layer.caches).push(expander.cache);
        layer.nodes.push(root);
        (layer.arrival, layer.best) = (summary.arrival, summary.best);
        Ok(Some(layer))
    }

    pub fn children(&self) -> &[Children] {
        &self.children[..self.count]
    }

    pub fn scores(&self) -> impl Iterator<Item = i32> {
        self.nodes[..self.count].iter().map(|node| node.score)
    }

    pub fn memo(&self, index: usize) -> &S::Memo {
        &self.nodes[index].memo
    }

    /// Scores the boards and their children anew, after the score has changed.
    pub fn rescore(&mut self, start: &Start<S, CELLS>, run: &Run) -> Result<(), Limit> {
        lock(&self.caches).clear();
        let mut expander = Expander::new(start, &self.tile_keys, S::Cache::default());
        let (zero, mut summary) = (start.score.total(self.memo(0)), ChildSummary::EMPTY);
        let boards = self.nodes[..self.count].iter_mut().zip(&mut self.children);
        for (index, (node, children)) in boards.enumerate() {
            if index % 8 == 0 {
                run.check()?;
            }
            node.score = start.score.total(&node.memo).wrapping_sub(zero);
            let steps = (0..4).map(|it| u8::from(children.scores[it] != NO_CHILD) << it).sum();
            *children = expander.score_children(node, index, steps, &mut summary);
        }
        self.best = summary.best;
        Ok(())
    }

    /// Replaces the boards with those of their children whose bits are set in `kept`.
    pub fn advance(
        &mut self,
        start: &Start<S, CELLS>,
        kept: &[u8],
        run: &Run,
    ) -> Result<(), Limit> {
        let marks = |kept: &[u8]| kept.iter().map(|bits| bits.count_ones() as usize).sum::<usize>();
        let counts: Vec<usize> = kept.chunks(CHUNK).map(marks).collect();
        self.count = counts.iter().sum();
        grow(&mut self.spare, self.count, self.nodes[0], run)?;
        grow(&mut self.spare_children, self.count, self.children[0], run)?;

        let (mut nodes, mut children, mut end) =
            (&mut self.spare[..], &mut self.spare_children[..], 0);
        let parents = self.nodes.chunks(CHUNK).zip(self.children.chunks(CHUNK));
        let parts = parents.zip(kept.chunks(CHUNK)).zip(&counts);
        let chunks = Mutex::new(parts.map_while(|(((parents, scores), kept), &count)| {
            end += count;
            let nodes = nodes.split_off_mut(..count)?;
            let children = children.split_off_mut(..count)?;
            Some(Chunk { parents, scores, kept, first: end - count, nodes, children })
        }));
        let (tile_keys, caches) = (&self.tile_keys, &self.caches);
        let work = || {
            let mut expander =
                Expander::new(start, tile_keys, lock(caches).pop().unwrap_or_default());
            let mut summary = ChildSummary::EMPTY;
            while let Some(chunk) = { lock(&chunks).next() } {
                run.check()?;
                summary = summary.join(expander.expand(chunk));
            }
            lock(caches).push(expander.cache);
            Ok(summary)
        };
        let summary =
            match run.threads().min(counts.len()).min(self.count * CELLS / CELLS_PER_THREAD) {
                0 | 1 => work()?,
                threads => on_threads(threads, work)
                    .into_iter()
                    .try_fold(ChildSummary::EMPTY, |all, one| one.map(|one| all.join(one)))?,
            };
        run.count(summary.generated, self.count as u64);
        (self.arrival, self.best) = (summary.arrival, summary.best);
        std::mem::swap(&mut self.nodes, &mut self.spare);
        std::mem::swap(&mut self.children, &mut self.spare_children);
        Ok(())
    }
}

struct Expander<'a, S: Score, const CELLS: usize> {
    start: &'a Start<S, CELLS>,
    tile_keys: &'a [u64; CELLS],
    keys: &'a [[u64; MOST_CELLS]; 3],
    cache: S::Cache,
}

impl<'a, S: Score, const CELLS: usize> Expander<'a, S, CELLS> {
    fn new(start: &'a Start<S, CELLS>, tile_keys: &'a [u64; CELLS], cache: S::Cache) -> Self {
        Self { start, tile_keys, keys: &KEYS, cache }
    }

    fn expand(&mut self, chunk: Chunk<S::Memo>) -> ChildSummary {
        // Listing the children first spares the main loop a branch that cannot be predicted.
        let (mut list, mut count) = ([0u16; 4 * CHUNK + 1], 0);
        for child in 0..4 * chunk.kept.len() {
            list[count] = child as u16;
            count += usize::from(chunk.kept[child / 4] >> (child % 4) & 1);
        }
        let mut summary = ChildSummary::EMPTY;
        for (i, (node, children)) in chunk.nodes.iter_mut().zip(chunk.children).enumerate() {
            let (parent, step) = (&chunk.parents[usize::from(list[i] / 4)], list[i] % 4);
            let slide = self.slide(parent, step.into());
            *node = *parent;
            self.start.score.advance(&mut node.memo, slide);
            node.score =
                chunk.scores[usize::from(list[i] / 4)].scores[usize::from(step)] >> TIE_BITS;
            node.hash = self.hash_after(parent, slide);
            node.blank = slide.from;
            *children = self.score_children(node, chunk.first + i, 15 ^ 8 >> step, &mut summary);
        }
        summary
    }

    /// Scores the children of the moves whose bits are set in `steps`.
    #[inline(always)]
    fn score_children(
        &mut self,
        node: &Node<S::Memo>,
        index: usize,
        mut steps: u8,
        summary: &mut ChildSummary,
    ) -> Children {
        let mut children = Children { scores: [NO_CHILD; 4], hashes: [0; 4] };
        let around = self.start.neighbours[usize::from(node.blank)];
        steps &= (0..4).map(|step| u8::from(around[step] != node.blank) << step).sum::<u8>();
        summary.generated += u64::from(steps.count_ones());
        while steps != 0 {
            let step = steps.trailing_zeros() as usize % 4;
            steps &= steps - 1;
            let slide = self.slide(node, step);
            let away = self.hash_after(node, slide);
            let hash = away ^ self.keys[2][usize::from(slide.from)];
            let score = self.start.score.after(&mut self.cache, &node.memo, node.score, slide);
            let score = score << TIE_BITS | (hash >> (64 - TIE_BITS)) as i32;
            (children.scores[step], children.hashes[step]) = (score, hash);
            let child = ScoredChild { score, number: 4 * index + step };
            if score < summary.best.score {
                summary.best = child;
            }
            if away == 0 {
                *summary =
                    summary.join(ChildSummary { arrival: Some(child), ..ChildSummary::EMPTY });
            }
        }
        children
    }

    #[inline(always)]
    fn slide(&self, node: &Node<S::Memo>, step: usize) -> TileStep {
        let from = self.start.neighbours[usize::from(node.blank)][step];
        TileStep { tile: self.start.score.tile(&node.memo, from), from, to: node.blank }
    }

    #[inline(always)]
    fn hash_after(&self, node: &Node<S::Memo>, slide: TileStep) -> u64 {
        let cell_keys = &self.keys[1];
        let way = cell_keys[usize::from(slide.to)].wrapping_sub(cell_keys[usize::from(slide.from)]);
        node.hash.wrapping_add(way.wrapping_mul(self.tile_keys[usize::from(slide.tile)]))
    }
}
