//! An open node of [IDA* on move masks](super), which finds shortest solutions, and what sliding
//! each tile does to such a node.
//!
//! The heuristic is a maximum over *views*, each a sum of pattern databases. A *placement* is where
//! one pattern's tiles stand, and its *mask* has a bit for each move of theirs that lowers its
//! distance. Pattern `p` of view `v` has the vector lane `4 * p + v`.
//!
//! A view estimates the distance to the target, or in a bidirectional search the distance back to
//! the root. A move is *bad* in it if it does not lower the first, or does not raise the second.

use std::array::from_fn;
use std::cell::Cell;
use std::sync::atomic::AtomicU32;

use crate::Size;
use crate::engine::ida::filter;
use crate::engine::ida::packed_path::PackedPath;
use crate::engine::ida::root::Root;
use crate::pdb::{MASK_LANES, MASK_VIEWS, MaskedViews, PatternLanes, Transition, ViewLanes};
use crate::runtime::arch::Vector;

/// A node has room for this many cells, which is more than the tiles that its lanes can hold.
pub(super) const MOST_CELLS: usize = 32;

/// The top bit of each of the four counters.
pub(super) const SIGNS: u32 = 0x8080_8080;

/// A node is reused many times, and parents and children come from one pool. So its fields are
/// cells, which can be written through a shared reference.
#[derive(Clone)]
#[repr(C, align(64))]
pub(super) struct MaskNode {
    /// The index of each pattern's placement, and that placement's mask.
    pub indices: Cell<PatternLanes>,
    pub masks: Cell<PatternLanes>,
    /// Eight times the number of the tile on each cell. The blank's cell has any tile.
    pub tiles: Cell<[u8; MOST_CELLS]>,
    pub hash: Cell<u64>,
    pub path: Cell<PackedPath>,
    pub state: Cell<Transition>,
    /// A byte for each view. For a view that estimates the distance to the target, it is 128 plus
    /// the bad moves that the bound still allows. For one that estimates the distance back to the
    /// root, it is 128 plus the bad moves so far.
    pub counters: Cell<u32>,
    /// For each move of the blank, the entry of `tiles` that it would slide.
    pub neighbours: [Cell<u8>; 4],
    /// The moves that the bound still allows.
    pub left: Cell<u8>,
}

impl MaskNode {
    /// The node of the board below which `root` says to search.
    pub fn new(root: &Root, views: &MaskedViews) -> Self {
        let (side, end) = (root.side, &root.ends[0]);
        let (tiles, left) = (&end.tiles[..side.ahead.size.cells()], root.bound - end.depth);
        let ahead = side.ahead.read(&end.ahead).map(|(_, sum)| (left - sum) / 2);
        let behind = side.behind.iter().flat_map(|behind| behind.read(&end.behind));
        let counters = Vec::from_iter(ahead.chain(behind.map(|(_, sum)| (end.depth - sum) / 2)));
        let counters = from_fn(|view| counters[view % counters.len()] as u8);
        let ((indices, masks), sources) = (views.measure(tiles), root.sources());
        let tile_on = |cell: usize| 8 * end.tiles[cell];
        Self {
            indices: indices.into(),
            masks: masks.into(),
            tiles: from_fn(tile_on).into(),
            hash: filter::hash(tiles, end.blank).into(),
            path: PackedPath::numbered(0, 1).into(),
            state: end.state.into(),
            counters: (SIGNS | u32::from_le_bytes(counters)).into(),
            neighbours: from_fn(|step| tile_on(sources[4 * end.blank + step].into()).into()),
            left: (left as u8).into(),
        }
    }

    /// The tile that this move of the blank slides. For an illegal move it is any tile.
    #[inline(always)]
    pub fn slid_by(&self, step: usize) -> usize {
        usize::from(self.neighbours[step].get()) / 8
    }
}

/// What the search needs of each tile. The inner arrays of four are indexed by the blank's move.
#[repr(C, align(64))]
pub(super) struct TileTables<'a> {
    /// All ones in the lanes of the patterns that hold the tile, of which each view has one.
    pub owners: [PatternLanes; MOST_CELLS],
    /// The bit of each such pattern's mask that stands for the move.
    pub bits: [[ViewLanes; 4]; MOST_CELLS],
    /// What the move adds to the index of each such pattern.
    pub steps: [[ViewLanes; 4]; MOST_CELLS],
    /// The masks of each such pattern.
    pub words: [[&'a [AtomicU32]; MASK_VIEWS]; MOST_CELLS],
    pub hash_changes: [[u64; 4]; MOST_CELLS],
}

impl<'a> TileTables<'a> {
    pub fn new(size: Size, views: &'a MaskedViews) -> Self {
        let of = |tile: usize| views.tiles.get(tile).copied().unwrap_or_default();
        let owns = |tile, lane| of(tile).lanes.is_some_and(|lanes| lanes.contains(&lane));
        let words = |lane: usize| views.tables[lane].words();
        Self {
            owners: from_fn(|tile| from_fn(|lane| if owns(tile, lane) { u32::MAX } else { 0 })),
            bits: from_fn(|tile| of(tile).bits),
            steps: from_fn(|tile| of(tile).steps),
            words: from_fn(|tile| of(tile).lanes.unwrap_or_default().map(words)),
            hash_changes: from_fn(|tile| size.offsets().map(|it| filter::hash_change(tile, -it))),
        }
    }

    /// Of the `lanes`, those of the patterns that hold `tile`. View `v` has its word in some lane
    /// whose number is `v` modulo 4, and the other such lanes are zero.
    #[inline(always)]
    pub fn select<V: Vector>(&self, lanes: &PatternLanes, tile: usize) -> V {
        let mut selected = V::zeroed();
        for at in (0..MASK_LANES).step_by(V::BYTES / 4) {
            selected = selected.or(V::load(&lanes[at..]).and(V::load(&self.owners[tile][at..])));
        }
        selected
    }

    /// The `lanes`, with those of the patterns that hold `tile` replaced by `new` ones.
    #[inline(always)]
    pub fn replace<V: Vector>(
        &self,
        mut lanes: PatternLanes,
        tile: usize,
        new: ViewLanes,
    ) -> PatternLanes {
        for at in (0..MASK_LANES).step_by(V::BYTES / 4) {
            let owners = V::load(&self.owners[tile][at..]);
            owners.choose(V::all_blocks(new), V::load(&lanes[at..])).store(&mut lanes[at..]);
        }
        lanes
    }
}
