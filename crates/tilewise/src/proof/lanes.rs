//! The steps of the chunked search that have a vector form, each beside its plain twin.

use std::marker::PhantomData;

use crate::arch::{ByteTable, Vector};
use crate::tables::{PatternSlide, Placement};

pub(super) trait Lanes {
    /// The index of the one placement that covers `cell`.
    fn covering<const P: usize>(placements: &[Placement; P], cell: u8) -> usize;

    /// Applies each of the first `count` slides to its placement. Those after may be spoiled.
    /// `N` is a multiple of eight.
    fn slide<const N: usize>(
        placements: &mut [Placement; N],
        slides: &[PatternSlide; N],
        count: usize,
    );
}

/// One placement at a time.
pub(super) struct Plain;

impl Lanes for Plain {
    #[inline(always)]
    fn covering<const P: usize>(placements: &[Placement; P], cell: u8) -> usize {
        (1..P).map(|index| index * usize::from(placements[index].covers(cell))).sum()
    }

    #[inline(always)]
    fn slide<const N: usize>(
        placements: &mut [Placement; N],
        slides: &[PatternSlide; N],
        count: usize,
    ) {
        for (placement, &slide) in placements.iter_mut().zip(slides).take(count) {
            *placement = placement.slid(slide);
        }
    }
}

/// A placement in each lane of 64 bits.
pub(super) struct Parallel<V>(PhantomData<V>);

impl<V: Vector> Lanes for Parallel<V> {
    /// Shifts each placement's bit for `cell` into its sign, and collects the signs.
    #[inline(always)]
    fn covering<const P: usize>(placements: &[Placement; P], cell: u8) -> usize {
        if P <= 2 {
            return Plain::covering(placements, cell);
        }
        let (lanes, mut signs) = (V::BYTES / 8, 0);
        for index in 0..P.div_ceil(lanes) {
            let shifted = V::load(&placements[lanes * index..]).left64(63 - u32::from(cell));
            signs |= shifted.signs64() << (lanes * index);
        }
        signs.trailing_zeros() as usize
    }

    #[inline(always)]
    fn slide<const N: usize>(
        placements: &mut [Placement; N],
        slides: &[PatternSlide; N],
        count: usize,
    ) {
        let lanes = V::BYTES / 8;
        const { assert!(N.is_multiple_of(V::BYTES / 8)) };
        for index in 0..count.min(N).div_ceil(lanes) {
            let placements = &mut placements[lanes * index..][..lanes];
            let slides = V::load(&slides[lanes * index..][..lanes]).widen32();
            slid(V::load(placements), slides).store(placements);
        }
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

    // The tile leaves one end of this span of the order for the other, and the rest close up.
    let span = V::all64(8).left_each64(old.max8(new)).minus64(one.left_each64(old.min8(new)));
    let tile = moved.right_each64(old).and(V::all64(7));
    let rest = moved.and(span).xor(tile.left_each64(old));
    let rest = new.above64(old).choose(rest.right64(3), rest.left64(3));
    moved.without(span).or(rest.or(tile.left_each64(new)))
}

/// Where the order has the tile on `cell`, which is given as a bit: three bits on for each tile
/// before it. It fits in a lane's first byte.
#[inline(always)]
fn position<V: Vector>(placements: V, cell: V) -> V {
    const TRIPLED_ONES: ByteTable = [0, 3, 3, 6, 3, 6, 6, 9, 3, 6, 6, 9, 6, 9, 9, 12];
    let before = placements.and(cell.minus64(V::all64(1)));
    let low = before.and(V::all8(15)).look_up(&TRIPLED_ONES);
    let high = before.right64(4).and(V::all8(15)).look_up(&TRIPLED_ONES);
    low.plus8(high).sum_bytes64().plus64(V::all64(Placement::ORDER_SHIFT.into()))
}
