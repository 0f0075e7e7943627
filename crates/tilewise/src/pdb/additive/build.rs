//! Builds a pattern table by breadth-first search on bitmaps.
//!
//! Each cohort has a row with one bit for each order of the tiles. A move that keeps the order
//! ORs a whole row into another; any other move permutes the row's bits on the way.
//!
//! A cohort's distances are all even or all odd, so the cohorts fall into two sides, and every
//! move crosses over. To reach the next distance, each cohort of one side gathers the frontier
//! rows of its neighbours on the other, and drops what it had in its own frontier two steps ago.
//! That needs no record of what was seen, and threads never write where another reads.

use std::sync::Mutex;

use super::graph::{CohortGraph, GraphSide};
use super::layout::{Layout, RegionField};
use super::order::{self, Order, ROTATIONS, Ranks};
use super::pattern::{Pattern, stride, table_bytes};
use super::transpose::transpose_band;
use crate::model::cell_set::members;
use crate::runtime::arch::at_best;
use crate::runtime::{Pages, Run, lock, on_threads};
use crate::{Event, Limit};

/// About as many words as a thread takes at a time.
const BLOCK_WORDS: usize = 1 << 15;

/// For each word of a row, the rank that each of its bits goes to.
type Permutation = Vec<[u16; 64]>;

/// A row being gathered, long enough for any `u16` rank to need no bounds check.
type Gathered = [u64; (1 << 16) / 64];

/// For each rotation that a move can cause, the rank that each rank becomes. Empty for the rest,
/// and for those that change nothing.
fn permutations(pattern: Pattern) -> Vec<Permutation> {
    let (orders, ranks) = (order::all(pattern.tiles()), Ranks::of(pattern.tiles()));
    let permutation = |index: usize| {
        let (old, new) = (index / 8, index % 8);
        if old.max(new) >= pattern.tiles()
            || !(1..pattern.open_cells.size.width()).contains(&old.abs_diff(new))
        {
            return Vec::new();
        }
        let rank = |order: &Order| ranks.rank(ROTATIONS[index].apply(*order)) as u16;
        let word = |orders: &[_]| std::array::from_fn(|bit| orders.get(bit).map_or(0, rank));
        orders.chunks(64).map(word).collect()
    };
    (0..64).map(permutation).collect()
}

/// The rows of one side.
struct SideRows<'a> {
    frontier: &'a mut [u64],
    /// Whether each frontier row has a bit set.
    active: Vec<bool>,
    bits: &'a mut [u64],
}

/// One step of the search, as the threads see it.
struct BfsStep<'a> {
    words: usize,
    side: &'a GraphSide,
    from: &'a SideRows<'a>,
    permutations: &'a [Permutation],
    sets_bit: bool,
}

impl BfsStep<'_> {
    /// Advances the rows from `first` on, and returns how many entries they gained.
    #[inline(always)]
    fn advance(
        &self,
        first: usize,
        frontier: &mut [u64],
        active: &mut [bool],
        bits: &mut [u64],
    ) -> u64 {
        let words = self.words;
        let (mut gathered, mut gained): (Gathered, u64) = ([0; _], 0);
        let rows = frontier.chunks_exact_mut(words).zip(bits.chunks_exact_mut(words));
        for (row, ((frontier, bits), active)) in (first..).zip(rows.zip(active)) {
            let mut touched = *active;
            for &entry in self.side.moves(row) {
                let (source, rotation) = (entry as usize / 64, entry as usize % 64);
                if self.from.active[source] {
                    let source = &self.from.frontier[source * words..][..words];
                    gather(source, &self.permutations[rotation], &mut gathered);
                    touched = true;
                }
            }
            if !touched {
                continue;
            }
            let mut count = 0;
            for (old, new) in frontier.iter_mut().zip(&mut gathered) {
                *old = std::mem::take(new) & !*old;
                count += old.count_ones();
            }
            (*active, gained) = (count > 0, gained + u64::from(count));
            if self.sets_bit && *active {
                merge(frontier, bits);
            }
        }
        gained
    }
}

#[inline(always)]
fn merge(source: &[u64], into: &mut [u64]) {
    into.iter_mut().zip(source).for_each(|(into, word)| *into |= word);
}

#[inline(always)]
fn gather(source: &[u64], permutation: &Permutation, into: &mut Gathered) {
    if permutation.is_empty() {
        return merge(source, into);
    }
    for (&word, ranks) in source.iter().zip(permutation) {
        for bit in members(word) {
            let rank = usize::from(ranks[bit % 64]);
            into[rank / 64] |= 1 << (rank % 64);
        }
    }
}

/// The table's bits. At its peak this holds twice their size.
pub(crate) fn build(
    pattern: Pattern,
    layout: &Layout,
    name: &str,
    run: &Run,
) -> Result<Pages, Limit> {
    let (graph, permutations) = (CohortGraph::new(pattern, layout, run)?, permutations(pattern));
    let orders = order::count(pattern.tiles());
    let words = orders.div_ceil(64);
    let (mut frontier, mut bits) =
        (Pages::zeroed(stride(layout) * words * 8)?, Pages::zeroed(stride(layout) * words * 8)?);
    let counts = graph.sides.each_ref().map(GraphSide::rows);
    let (frontiers, all_bits) = (
        frontier.items_mut::<u64>().split_at_mut(counts[0] * words),
        bits.items_mut::<u64>().split_at_mut(counts[0] * words),
    );
    let mut from =
        SideRows { frontier: frontiers.0, bits: all_bits.0, active: vec![false; counts[0]] };
    let mut to =
        SideRows { frontier: frontiers.1, bits: all_bits.1, active: vec![false; counts[1]] };

    let goal = layout
        .index()
        .set(pattern.homes)
        .cohort(RegionField::new(pattern.open_cells.size, pattern.blank_home));
    let (row, rank) =
        (graph.rows[goal] as usize / 2, Ranks::of(pattern.tiles()).rank(pattern.goal().order()));
    from.frontier[row * words + rank / 64] = 1 << (rank % 64);
    from.active[row] = true;

    let block = (BLOCK_WORDS / words).clamp(1, 4096);
    let threads = run.cores.min(layout.cohorts.div_ceil(2 * block));
    let mut reached = 0;
    for distance in 1usize.. {
        let side = &graph.sides[distance % 2];
        let step = BfsStep {
            words,
            side,
            from: &from,
            permutations: &permutations,
            sets_bit: distance & 2 != 0,
        };
        let blocks = to.frontier.chunks_mut(block * words).zip(to.active.chunks_mut(block));
        let blocks = blocks.zip(to.bits.chunks_mut(block * words)).enumerate();
        let gained = share(blocks, threads, run, |(number, ((frontier, active), bits))| {
            at_best(
                run.vectors,
                #[inline(always)]
                || step.advance(number * block, frontier, active, bits),
            )
        })?;
        if gained == 0 {
            break;
        }
        reached += gained;
        let done = reached as f64 / (layout.cohorts * orders) as f64;
        run.observer.event(&Event::Building { name, done });
        std::mem::swap(&mut from, &mut to);
    }

    // The search wants a row for each order, so the frontier's memory receives the transpose.
    let row_of = |cohort: usize| {
        let row = *graph.rows.get(cohort)? as usize;
        Some((row % 2 * counts[0] + row / 2) * words)
    };
    let (bits, row_words) = (&*bits.items_mut::<u64>(), stride(layout) / 64);
    let bands = frontier.items_mut::<u64>().chunks_mut(8 * 64 * row_words).enumerate();
    share(bands, threads, run, |(number, band)| {
        transpose_band(band, row_words, |cohort, word| {
            row_of(cohort).map_or(0, |row| bits[row + 8 * number + word])
        });
        0
    })?;
    frontier.truncate(table_bytes(layout));
    Ok(frontier)
}

/// Runs `work` on each job, on several threads, and adds up the results.
fn share<J>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    run: &Run,
    work: impl Fn(J) -> u64 + Sync,
) -> Result<u64, Limit> {
    let jobs = Mutex::new(jobs);
    let next = || lock(&jobs).next();
    let sums = on_threads(threads, || {
        std::iter::from_fn(next)
            .map(|job| run.check().map(|()| work(job)))
            .sum::<Result<u64, Limit>>()
    });
    sums.into_iter().sum()
}
