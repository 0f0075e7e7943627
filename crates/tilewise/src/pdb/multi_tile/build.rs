//! Fills a multi-tile table by breadth-first search on two bitmaps: the stations seen, and the
//! table's bits. Each step goes top-down or bottom-up, as in direction-optimizing search (Beamer,
//! Asanović and Patterson, 2012).
//!
//! Distances alternate between the rows' blocks and the columns', so a level reads one side and
//! writes the other. A thread takes whole blocks, which fit its cache with their few neighbours.

use std::sync::Mutex;

use super::abstraction::Abstraction;
use super::graph::{StationGraph, StationMoves};
use crate::runtime::arch::at_best;
use crate::runtime::{Pages, Run, lock, on_threads};
use crate::{Event, Limit};

/// A thread takes about this many words at a time: a millisecond of work.
const WORDS_OF_A_JOB: usize = 1 << 14;

/// The number of a block's stations at the latest distance, and the number seen in all.
#[derive(Clone, Copy, Default)]
struct BlockCounts {
    fresh: usize,
    seen: usize,
}

/// One level of the search, with the bitmaps of the side from which it is reached.
struct Level<'a> {
    graph: &'a StationGraph,
    steps: StationMoves<'a>,
    distance: usize,
    first_block: usize,
    seen: &'a [u64],
    bits: &'a [u64],
    all_counts: &'a [BlockCounts],
}

/// The table's bits, as [`AbstractionTable`](super::table::Table) reads them.
pub(super) fn build(
    abstraction: Abstraction,
    graph: &StationGraph,
    run: &Run,
) -> Result<Pages, Limit> {
    let bytes = abstraction.bytes().try_into().map_err(|_| Limit::Memory)?;
    let (mut table, mut all_seen) = (Pages::zeroed(bytes)?, Pages::zeroed(bytes)?);
    let (bits, seen) = (table.items_mut::<u64>(), all_seen.items_mut::<u64>());
    let ([rows, columns], sides, name) =
        (graph.orders(), graph.sides(), abstraction.key().describe());
    let (row_words, mut all_counts) =
        (columns.div_ceil(64), vec![BlockCounts::default(); sides[1].end]);
    let words = rows * row_words;
    let (block, [row, column]) =
        (usize::from(graph.goal.block), graph.goal.orders.map(usize::from));
    seen[block * words + row * row_words + column / 64] = 1 << (column % 64);
    all_counts[block] = BlockCounts { fresh: 1, seen: 1 };

    let (blocks, threads) = (WORDS_OF_A_JOB.div_ceil(words), run.cores.min(seen.len() >> 16));
    for distance in 1.. {
        let done = all_counts.iter().map(|counts| counts.seen as f64).sum::<f64>();
        let done = done / (all_counts.len() * rows * columns) as f64;
        run.observer.event(&Event::Building { name: &name, done });
        let (side, border) = (distance % 2, sides[1].start);
        let (seen, new_seen) = parted(seen, border * words, side);
        let (bits, new_bits) = parted(bits, border * words, side);
        let (all_counts, new_counts) = parted(&mut all_counts, border, side);
        let (steps, first_block) = (graph.steps(), sides[1 - side].start);
        let level = Level { graph, steps, distance, first_block, seen, bits, all_counts };
        let bitmaps = new_seen.chunks_mut(blocks * words).zip(new_bits.chunks_mut(blocks * words));
        let jobs = sides[side].clone().step_by(blocks).zip(new_counts.chunks_mut(blocks));
        let jobs = Mutex::new(jobs.zip(bitmaps));
        let work = || {
            let mut fresh = vec![0; words];
            loop {
                let Some(((first, all_counts), (seen, bits))) = lock(&jobs).next() else {
                    return Ok(());
                };
                run.check()?;
                let bitmaps = seen.chunks_mut(words).zip(bits.chunks_mut(words));
                for ((block, counts), (seen, bits)) in (first..).zip(all_counts).zip(bitmaps) {
                    at_best(
                        run.vectors,
                        #[inline(always)]
                        || level.fill(block, counts, seen, bits, &mut fresh),
                    );
                }
            }
        };
        on_threads(threads, work).into_iter().collect::<Result<(), Limit>>()?;
        if new_counts.iter().all(|counts| counts.fresh == 0) {
            break;
        }
    }
    bits.iter_mut().for_each(|word| *word = word.to_le());
    Ok(table)
}

/// Splits a bitmap into the side to read and the `side` to write.
fn parted<T>(both: &mut [T], border: usize, side: usize) -> (&[T], &mut [T]) {
    let (first, second) = both.split_at_mut(border);
    if side == 0 { (second, first) } else { (first, second) }
}

impl Level<'_> {
    /// Adds the stations of `block` that are at this distance. It works from whichever are fewer:
    /// a neighbour's stations at the distance before, or its own that are not seen yet.
    #[inline(always)]
    fn fill(
        &self,
        block: usize,
        counts: &mut BlockCounts,
        seen: &mut [u64],
        bits: &mut [u64],
        fresh: &mut [u64],
    ) {
        let ([rows, columns], (line, crossings)) = (self.graph.orders(), self.graph.line(block));
        let (unseen, mut is_reached) = (rows * columns - counts.seen, false);
        for crossing in 0..crossings {
            let source = self.steps.edge(block, crossing).block as usize;
            let arriving = self.all_counts[source - self.first_block].fresh;
            if arriving == 0 || unseen == 0 {
                continue;
            }
            if !std::mem::replace(&mut is_reached, true) {
                fresh.copy_from_slice(seen);
            }
            match arriving < unseen / (1 + crossing) {
                true => self.push(source, line, fresh),
                false => self.pull(block, crossing, fresh),
            }
        }
        counts.fresh = 0;
        if is_reached {
            let bit = all_bits_of(self.distance);
            for ((seen, bits), &reached) in seen.iter_mut().zip(bits).zip(&*fresh) {
                let new = reached & !*seen;
                (*seen, *bits) = (reached, *bits | new & bit);
                counts.fresh += new.count_ones() as usize;
            }
            counts.seen += counts.fresh;
        }
    }

    /// Marks the stations that the last ones of `source` lead to, by the line `crossing`. Those
    /// four moves nearer to the goal have the same bit and are taken too, which does no harm.
    #[inline(always)]
    fn push(&self, source: usize, crossing: usize, reached: &mut [u64]) {
        let edge = self.steps.edge(source, crossing);
        let (rows, columns) = (self.steps.shuffle(edge, 0), self.steps.shuffle(edge, 1));
        let (row_words, other) = (columns.len().div_ceil(64), !all_bits_of(self.distance - 1));
        let start = (source - self.first_block) * reached.len();
        let seen = self.seen[start..].chunks_exact(row_words);
        let bits = self.bits[start..].chunks_exact(row_words);
        for ((&row, seen), bits) in rows.iter().zip(seen).zip(bits) {
            let reached = &mut reached[usize::from(row) * row_words..][..row_words];
            for ((seen, bits), columns) in seen.iter().zip(bits).zip(columns.chunks(64)) {
                let mut left = seen & (bits ^ other);
                while left != 0 {
                    let column = usize::from(columns[left.trailing_zeros() as usize]);
                    reached[column / 64] |= 1 << (column % 64);
                    left &= left - 1;
                }
            }
        }
    }

    /// Marks the stations of `block` whose neighbour by the line `crossing` has been seen.
    #[inline(always)]
    fn pull(&self, block: usize, crossing: usize, reached: &mut [u64]) {
        let edge = self.steps.edge(block, crossing);
        let (rows, columns) = (self.steps.shuffle(edge, 0), self.steps.shuffle(edge, 1));
        let row_words = columns.len().div_ceil(64);
        let seen = &self.seen[(edge.block as usize - self.first_block) * reached.len()..];
        for (&row, reached) in rows.iter().zip(reached.chunks_exact_mut(row_words)) {
            let seen = &seen[usize::from(row) * row_words..][..row_words];
            for (reached, columns) in reached.iter_mut().zip(columns.chunks(64)) {
                let (mut left, mut found) = (!*reached & u64::MAX >> (64 - columns.len()), 0);
                while left != 0 {
                    let place = left.trailing_zeros();
                    let column = usize::from(columns[place as usize]);
                    found |= (seen[column / 64] >> (column % 64) & 1) << place;
                    left &= left - 1;
                }
                *reached |= found;
            }
        }
    }
}

/// The bit that a table has for `distance`, 64 times.
fn all_bits_of(distance: usize) -> u64 {
    if distance & 2 == 0 { 0 } else { u64::MAX }
}
