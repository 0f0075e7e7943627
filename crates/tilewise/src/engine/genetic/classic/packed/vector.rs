//! The vector twin of `Evolution::walk`: the deficit of one genome in each byte of a vector.
//!
//! It takes boards of up to 16 cells, and gives the same values as the plain walk.
//!
//! This module is the SIMD fitness evaluation of the textbook genetic algorithm. A *gene* names one
//! move. A board's *deficit* is its Manhattan distance, or a weighted count of its misplaced tiles,
//! and is 0 only at the goal. A tile's *home* is its goal cell.

use std::array::from_fn;

use bytemuck::{bytes_of, cast_slice, cast_slice_mut};

use super::genomes::{Genomes, packed_move};
use crate::engine::genetic::Fitness;
use crate::engine::genetic::classic::Evolution;
use crate::engine::genetic::lanes::{self, field, gap};
use crate::runtime::arch::{ByteTable, InstructionSet, Kernel, Vector};

/// Up to here a deficit fits in a byte, and a cell's number is an index into a [`ByteTable`].
const MAX_CELLS: usize = 16;

/// The genes of each genome that are put into lanes at a time: 16 bytes of it.
const STRETCH: usize = 64;

pub(super) struct VectorWalk {
    set: InstructionSet,
    is_placed: bool,
    /// The start: each tile's cell, and its home.
    tiles: Vec<[u8; 2]>,
    blank: u8,
    deficit: u8,
    /// These four are indexed by cell: its legal moves, column and row, and what the tile that
    /// belongs there adds to the weighted count while it is misplaced.
    legal: ByteTable,
    columns: ByteTable,
    rows: ByteTable,
    worth: ByteTable,
    /// These two are indexed by gene: its move as a set, and what that adds to a cell.
    moves: ByteTable,
    offsets: ByteTable,
}

impl VectorWalk {
    /// The vector walk for `plain`, if there are vectors and they suit the board.
    pub fn new(plain: &Evolution) -> Option<Self> {
        let (puzzle, size) = (&plain.puzzle, plain.puzzle.size);
        plain.meter.run.vectors.filter(|_| size.cells() <= MAX_CELLS).map(|set| Self {
            set,
            is_placed: plain.settings.fitness != Some(Fitness::Manhattan),
            tiles: puzzle.tiles().map(|(cell, home)| [cell as u8, home as u8]).collect(),
            blank: puzzle.blank as u8,
            deficit: plain.deficit as u8,
            legal: from_fn(|cell| size.legal_moves(cell)),
            columns: from_fn(|cell| size.position(cell).0 as u8),
            rows: from_fn(|cell| size.position(cell).1 as u8),
            worth: from_fn(|home| plain.worth(home % size.cells()) as u8),
            moves: from_fn(|gene| 1 << packed_move(gene) as u8),
            offsets: from_fn(|gene| size.offsets()[packed_move(gene) as usize] as u8),
        })
    }

    /// The most genomes in a batch.
    pub fn lanes(&self) -> usize {
        self.set.bytes()
    }

    /// Sets the `deficits` of the genomes whose indices are in `batch`.
    pub fn evaluate(&self, genomes: &Genomes, batch: &[u32], deficits: &mut [u32]) {
        let (set, batch) =
            (self.set, GenomeBatch { walk: self, genomes, indices: batch, deficits });
        match (self.tiles.len(), self.is_placed) {
            (..=8, true) => set.run(WalkKernel::<7, true>(batch)),
            (..=8, false) => set.run(WalkKernel::<7, false>(batch)),
            (_, true) => set.run(WalkKernel::<{ MAX_CELLS - 2 }, true>(batch)),
            (_, false) => set.run(WalkKernel::<{ MAX_CELLS - 2 }, false>(batch)),
        }
    }

    /// The least deficit on each genome's way.
    ///
    /// With constant `TILES` and fitness, the board can stay in registers. The last tile is not
    /// followed: it is the one that moves when no other does. On a board with fewer tiles, the
    /// spare entries are on no cell.
    #[inline(always)]
    fn walk<V: Vector, const TILES: usize, const PLACED: bool>(
        &self,
        genomes: &Genomes,
        batch: &[u32],
    ) -> V {
        let (zero, never, start) = (V::all8(0), V::all8(u8::MAX), V::all8(self.deficit));
        let Some((&[_, last], followed)) = self.tiles.split_last() else { return start };
        // A tile is named by how its home differs from the last one's, whose name is so 0.
        let mut tiles = [[never; 2]; TILES];
        for (tile, &[cell, home]) in tiles.iter_mut().zip(followed) {
            *tile = [V::all8(cell), V::all8(home ^ last)];
        }
        let (mut blank, mut deficit, mut least) = (V::all8(self.blank), start, never);
        for first in (0..genomes.genes).step_by(STRETCH) {
            let bytes = transposed::<V>(genomes, batch, first / STRETCH);
            for at in 0..STRETCH.min(genomes.genes - first) {
                let gene = field(bytes[at / 4], 2 * (at % 4) as u32, 2);
                let skipped =
                    blank.look_up(&self.legal).and(gene.look_up(&self.moves)).equals8(zero);
                let to = blank.plus8(gene.look_up(&self.offsets).without(skipped));
                let home = lanes::slide(&mut tiles, blank, to).xor(V::all8(last));
                deficit = deficit.plus8(self.change::<V, PLACED>(home, to, blank));
                least = least.min8(deficit.or(skipped));
                blank = to;
            }
        }
        least.equals8(never).choose(start, least)
    }

    /// What the deficit gains when the tile from `home` goes between two cells, or stays on one.
    #[inline(always)]
    fn change<V: Vector, const PLACED: bool>(&self, home: V, from: V, to: V) -> V {
        if PLACED {
            let worth = home.look_up(&self.worth);
            return worth.and(from.equals8(home)).minus8(worth.and(to.equals8(home)));
        }
        farther(&self.columns, home, from, to).plus8(farther(&self.rows, home, from, to))
    }
}

struct GenomeBatch<'a> {
    walk: &'a VectorWalk,
    genomes: &'a Genomes,
    indices: &'a [u32],
    deficits: &'a mut [u32],
}

/// The kernel that walks a batch of genomes.
struct WalkKernel<'a, const TILES: usize, const PLACED: bool>(GenomeBatch<'a>);

impl<const TILES: usize, const PLACED: bool> Kernel for WalkKernel<'_, TILES, PLACED> {
    type Output = ();
    const GAINS_FROM_WIDTH: bool = true;

    #[inline(always)]
    fn run<V: Vector>(self) {
        let GenomeBatch { walk, genomes, indices, deficits } = self.0;
        let least = walk.walk::<V, TILES, PLACED>(genomes, indices);
        for (&index, &deficit) in indices.iter().zip(bytes_of(&least)) {
            deficits[index as usize] = deficit.into();
        }
    }
}

/// Each of the 16 bytes of a `stretch` of the genomes, with one genome in each lane.
#[inline(always)]
fn transposed<V: Vector>(genomes: &Genomes, batch: &[u32], stretch: usize) -> [V; 16] {
    // Each block of the 16 vectors is a square of bytes, whose rows are 16 of the genomes.
    let mut vectors = [V::all8(0); 16];
    let rows: &mut [[u64; 2]] = cast_slice_mut(&mut vectors);
    let stretches: &[[u64; 2]] = cast_slice(&genomes.blocks);
    for (block, indices) in (0..V::BYTES / 16).zip(batch.chunks(16)) {
        for (row, &index) in rows.chunks_exact_mut(V::BYTES / 16).zip(indices) {
            row[block] = stretches[index as usize * 2 * genomes.stride + stretch];
        }
    }
    // A perfect shuffle rotates the eight bits of a byte's row and column by one, so four swap them.
    for _ in 0..4 {
        let before = vectors;
        for (row, pair) in vectors.as_chunks_mut().0.iter_mut().enumerate() {
            *pair = before[row].interleave8(before[row + 8]);
        }
    }
    vectors
}

/// How many more `lines` lie between `home` and `to` than between `home` and `from`.
#[inline(always)]
fn farther<V: Vector>(lines: &ByteTable, home: V, from: V, to: V) -> V {
    let home = home.look_up(lines);
    gap(to.look_up(lines), home).minus8(gap(from.look_up(lines), home))
}
