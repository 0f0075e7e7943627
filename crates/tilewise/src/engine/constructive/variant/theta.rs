//! Sorts the last cycle (the *ring*) of a biconnected component. With the first ear it forms a
//! theta graph: three paths between two cells (Wilson 1974).
//!
//! A ring of 2x2 cells needs only a rotation. A longer ring is sorted by 3-cycles, which generate
//! every even permutation. Each is a conjugate: three tiles are loaded into the ear, a fixed walk
//! of the blank cycles just those three, and undoing the loading puts everything else back.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. An
//! *ear* is a path of cells that joins the rest of the graph only at two cells, its entry and its
//! exit.

use super::Ear;
use super::pebble_mover::PebbleMover;
use crate::Limit;

/// The cells that the blank visits, from the ear's entry and back to it.
type BlankPath = Vec<usize>;

/// The search for a 3-cycle tries up to this many laps of each cycle, either way round.
const MOST_LAPS: isize = 5;

/// Brings to each cell of `ring` the tile that `tile_for` names. The blank must be on its first
/// cell, the ear solved, and the parity right.
pub(super) fn finish(
    ring: &[usize],
    ear: &Ear,
    tile_for: &[usize],
    mover: &mut PebbleMover,
) -> Result<(), Limit> {
    if mover.turn(ring, |cell, tile| tile_for[cell] == tile)? {
        return Ok(());
    }
    let (trade, cells) = three_cycle(ring, ear, mover)?;
    let there = load(ear, cells, mover)?;
    mover.follow(there.iter().rev())?;
    let trade = [undone(&there), trade, there].concat();
    for &home in &ring[1..] {
        let from = mover.cell_of[tile_for[home]];
        if from != home {
            let is_wrong = |&&cell: &&usize| mover.tile_on[cell] != tile_for[cell];
            let others = ring[1..].iter().filter(is_wrong).filter(|&&it| it != home && it != from);
            let third = others.max_by_key(|&&cell| tile_for[cell] == mover.tile_on[home]);
            let there = load(ear, [from, home, *third.ok_or(Limit::Work)?], mover)?;
            mover.follow(trade.iter().chain(there.iter().rev()))?;
        }
    }
    Ok(())
}

/// Takes the tiles on three cells to the first three of the ear, and returns the walk that did it.
fn load(ear: &Ear, cells: [usize; 3], mover: &mut PebbleMover) -> Result<BlankPath, Limit> {
    mover.recording = Some(vec![mover.blank]);
    mover.load(ear, &cells.map(|cell| mover.tile_on[cell]))?;
    mover.recording.take().ok_or(Limit::Work)
}

/// A walk that takes the tile on each of three cells to the next of them, and moves no other.
///
/// A *lap* takes the blank once round a cycle. The commutator of a lap of the ring and a lap
/// through the ear swaps two tiles at each end of the path that those cycles share. It is
/// multiplied by a conjugate of itself, so that two swaps overlap in one tile and make a 3-cycle.
/// Squaring the product cancels any other swaps. Conjugates by a few laps are tried until one gives
/// a pure 3-cycle.
fn three_cycle(
    ring: &[usize],
    ear: &Ear,
    mover: &mut PebbleMover,
) -> Result<(BlankPath, [usize; 3]), Limit> {
    let shared = ring.split_inclusive(|&cell| cell == ear.exit).next().unwrap_or(ring);
    let (inner, outer) =
        ([ring, &ring[..1]].concat(), [shared, &undone(&ear.cells), &ring[..1]].concat());
    let swaps = [&inner[..], &outer, &undone(&inner), &undone(&outer)].concat();
    let laps = |lap: &BlankPath, count: isize| {
        if count < 0 { undone(lap) } else { lap.clone() }.repeat(count.unsigned_abs())
    };
    let counts = || -MOST_LAPS..=MOST_LAPS;
    let mut shifts = Vec::from_iter(counts().flat_map(|a| counts().map(move |b| (a, b))));
    shifts.sort_by_key(|(a, b)| a.abs() + b.abs());
    let products = shifts.into_iter().flat_map(|(a, b)| {
        let shift = [laps(&inner, a), laps(&outer, b)].concat();
        let product = [&swaps[..], &shift, &swaps, &undone(&shift)].concat();
        [product.clone(), product.repeat(2)]
    });
    let before =
        Vec::from_iter(ring[1..].iter().chain(&ear.cells).map(|&it| (it, mover.tile_on[it])));
    for walk in [swaps.clone()].into_iter().chain(products) {
        mover.follow(&walk)?;
        let trips = before.iter().map(|&(from, tile)| (from, mover.cell_of[tile]));
        let trips = Vec::from_iter(trips.filter(|(from, to)| from != to));
        mover.follow(walk.iter().rev())?;
        if let [(first, second), (a, _), (b, _)] = trips[..] {
            return Ok((walk, [first, second, if a == second { b } else { a }]));
        }
    }
    Err(Limit::Work)
}

fn undone(walk: &[usize]) -> BlankPath {
    walk.iter().rev().copied().collect()
}
