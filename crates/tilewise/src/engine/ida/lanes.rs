//! The passes of the [chunked IDA* kernel](super::chunk) that can use SIMD instructions: finding
//! the pattern that a move changes, updating its abstract state, and pruning by the table's entry.
//! Each is written once for single children and once for vectors, and the two give the same
//! results.
//!
//! A *view* is one sum of additive pattern databases, and the heuristic is the maximum over the
//! views. A *round* looks each child up in one more view. A *placement* is a pattern's abstract
//! state: where its tiles stand. An *edge* is a cell of the blank with a move. A table's entry is
//! one bit, which tells whether the move raised or lowered the distance.
//!
//! A child is pruned if its depth plus its estimate exceeds the bound. In a bidirectional search,
//! only two views look *ahead*, to the target, and the other two estimate the distance back to the
//! root. There a child is also pruned if too many moves of its path, more than a *radius*, failed to
//! lower the first estimate or to raise the second. Such children are set aside, because the search
//! from the other end may have reached them.

use std::marker::PhantomData;

use super::child_batch::{CHILDREN, ChildBatch};
use super::node::{NEAR_BIT, NUMBER_SHIFT, ORDER_SHIFT, OWNERS_SHIFT, PackedChild, Pick};
use super::rule::AHEAD;
use crate::pdb::{PatternSlide, Placement};
use crate::runtime::arch::Vector;

pub(super) trait Lanes {
    /// Whether the passes are interleaved, a few children at a time. Then prefetches have
    /// arithmetic between them, and do not wait for each other. With the widest vectors that
    /// measures slower.
    const TAKE_TURNS: bool = true;

    /// Works out for each child which of its parent's placements changes in this round's view, and
    /// where to find the *slide*, which is the child's move in the form that this pattern needs.
    /// `shape` is the number of words in a node, and the number of patterns in each view.
    fn pick(children: &[PackedChild], picks: &mut [Pick], round: usize, shape: [usize; 2]);

    /// Applies each slide to its placement.
    fn slide(placements: &mut [Placement], slides: &[PatternSlide]);

    /// Applies the tables' entries to the remaining children from `first` on, and removes those
    /// that now fail the pruning test, which each child carries as a truth table. The rest are
    /// compacted, in order.
    fn judge<const VIEWS: usize>(batch: &mut ChildBatch<VIEWS>, round: usize, first: usize);
}

/// The passes for one child at a time.
pub(super) struct Plain;

impl Lanes for Plain {
    #[inline(always)]
    fn pick(children: &[PackedChild], picks: &mut [Pick], round: usize, shape: [usize; 2]) {
        let [words, patterns] = shape;
        for (child, pick) in children.iter().zip(picks) {
            let slot = child.slot(round, patterns);
            let (word, slide) = (words * child.parent() + slot, slot << 8 | child.edge());
            *pick = Pick { word: word as u32, slide: slide as u16, slot: slot as u16 };
        }
    }

    #[inline(always)]
    fn slide(placements: &mut [Placement], slides: &[PatternSlide]) {
        for (placement, &slide) in placements.iter_mut().zip(slides) {
            *placement = placement.slid(slide);
        }
    }

    #[inline(always)]
    fn judge<const VIEWS: usize>(batch: &mut ChildBatch<VIEWS>, round: usize, first: usize) {
        for at in first..std::mem::replace(&mut batch.alive, first) {
            let (child, mut placement) = (batch.children[at], batch.placements[at]);
            let (view, fell) = (child.view(round), placement.settle(batch.bits[at] >> 63));
            let (child, kept) = (child.found(view, fell ^ batch.ahead >> view & 1), batch.alive);
            batch.results[round][at] = placement;
            batch.results[..=round].iter_mut().for_each(|results| results[kept] = results[at]);
            batch.children[kept] = child;
            batch.alive += usize::from(child.is_kept());
            if VIEWS == 2 * AHEAD {
                batch.others[batch.dropped] = child;
                batch.dropped += usize::from(!child.is_kept() & child.is_near_the_radius());
            }
        }
    }
}

/// The passes for one child in each 64-bit lane of a vector.
pub(super) struct Parallel<V>(PhantomData<V>);

impl<V: Vector> Lanes for Parallel<V> {
    const TAKE_TURNS: bool = V::BYTES < 64;

    #[inline(always)]
    fn pick(children: &[PackedChild], picks: &mut [Pick], round: usize, shape: [usize; 2]) {
        let (lanes, [words, patterns]) = (V::BYTES / 8, shape);
        for (children, picks) in children.chunks_exact(lanes).zip(picks.chunks_exact_mut(lanes)) {
            let children = V::load(children);
            let views = children.right64(ORDER_SHIFT + 2 * round as u32).and(V::all64(3));
            let owners = children.right64(OWNERS_SHIFT).right_each64(views.left64(2));
            let slots = views.dot8(V::all64(patterns as u64)).plus64(owners.and(V::all64(15)));
            let parents = children.right64(NUMBER_SHIFT + 2).and(V::all64(63));
            let word = parents.dot8(V::all64(words as u64)).plus64(slots);
            let edges = children.left64(24).and(V::all64(255 << 32));
            word.or(edges).or(slots.left64(40)).or(slots.left64(48)).store(picks);
        }
    }

    #[inline(always)]
    fn slide(placements: &mut [Placement], slides: &[PatternSlide]) {
        let lanes = V::BYTES / 8;
        for (placements, slides) in
            placements.chunks_exact_mut(lanes).zip(slides.chunks_exact(lanes))
        {
            let slides = V::load(slides).widen32();
            slid(V::load(placements), slides).store(placements);
        }
    }

    #[inline(always)]
    fn judge<const VIEWS: usize>(batch: &mut ChildBatch<VIEWS>, round: usize, first: usize) {
        let (lanes, one, ahead) = (V::BYTES / 8, V::all64(1), V::all64(batch.ahead));
        let (end, mut kept, mut dropped) = (batch.alive, first, batch.dropped);
        let span = |at: usize| at % CHILDREN..at % CHILDREN + lanes;
        for at in (first..end).step_by(lanes) {
            // This is `Placement::settle`. A placement's top two bits are its distance modulo 4,
            // and the table's entry is the higher of them. So add one to the distance; if the top
            // bit then differs from the entry, the distance fell instead.
            let uphill = V::load(&batch.placements[span(at)]).plus64(V::all64(1 << 62));
            let fell = uphill.xor(V::load(&batch.bits[span(at)])).right64(63);
            let placements = uphill.xor(fell.left64(63));

            let children = V::load(&batch.children[span(at)]);
            let views = children.right64(ORDER_SHIFT + 2 * round as u32).and(V::all64(3));
            let bad = fell.xor(ahead.right_each64(views).and(one));
            let children = children.or(bad.left_each64(views));
            let present = (1 << (end - at).min(lanes)) - 1;
            let keep = children.left_each64(V::all64(63).without(children)).signs64() & present;

            for results in &mut batch.results[..round] {
                V::load(&results[span(at)]).compress64(keep).store(&mut results[span(kept)]);
            }
            placements.compress64(keep).store(&mut batch.results[round][span(kept)]);
            children.compress64(keep).store(&mut batch.children[span(kept)]);
            kept += keep.count_ones() as usize;
            if VIEWS == 2 * AHEAD {
                let others = (present ^ keep) & children.left64(63 - NEAR_BIT).signs64();
                children.compress64(others).store(&mut batch.others[span(dropped)]);
                dropped += others.count_ones() as usize;
            }
        }
        (batch.alive, batch.dropped) = (kept, dropped);
    }
}

/// [`Placement::slid`] in each lane. A slide's first two bytes are its cells.
#[inline(always)]
fn slid<V: Vector>(placements: V, slides: V) -> V {
    let one = V::all64(1);
    let from = one.left_each64(slides.and(V::all64(63)));
    let to = one.left_each64(slides.right64(8).and(V::all64(63)));
    let moved = placements.xor(from.or(to));
    let (old, new) = (position(placements, from), position(moved, to));

    // A placement lists its tiles in the order of their cells. `span` covers that list from the
    // moved tile's old place to its new one, and the other tiles in it shift by one place.
    let (old_bit, new_bit) = (one.left_each64(old), one.left_each64(new));
    let rises = new.above64(old);
    let span = rises.choose(new_bit, old_bit).left64(3).minus64(rises.choose(old_bit, new_bit));
    let tile = moved.right_each64(old).and(V::all64(7));
    let rest = moved.and(span).xor(tile.left_each64(old));
    let rest = rises.choose(rest.right64(3), rest.left64(3));
    moved.without(span).or(rest.or(tile.left_each64(new)))
}

/// The bit at which a placement's list of tiles holds the tile on `cell`, which is given as a mask.
/// Each tile on an earlier cell takes three bits. The result fits in a lane's first byte.
#[inline(always)]
fn position<V: Vector>(placements: V, cell: V) -> V {
    let before = placements.and(cell.minus64(V::all64(1))).ones64();
    let first = V::all64(Placement::ORDER_SHIFT.into());
    before.plus64(before).plus64(before.plus64(first)).and(V::all64(63))
}
