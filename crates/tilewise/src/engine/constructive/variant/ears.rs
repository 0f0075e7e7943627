//! An open ear decomposition (Whitney 1932) of a *mesh*: a biconnected component of cells that is
//! more than a single cycle.
//!
//! It builds the mesh up from one cycle, the *ring*, by adding *ears*: paths that leave the cells
//! built so far and come back to them elsewhere. If the ears are taken off in reverse order, the
//! rest is always biconnected, so the blank can still go round any tile in it.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. A cell
//! is *named* if the goal asks for a particular tile on it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::Ear;
use super::pebble_mover::PebbleMover;
use crate::{Limit, Move};

/// An ear decomposition. The first ear's entry and exit cut the ring into two arcs, neither of
/// which is longer than that ear. `ring` lists the cells from the entry on, the shorter arc first.
pub(super) struct Ears {
    pub ring: Vec<usize>,
    pub ears: Vec<Ear>,
}

/// Decomposes the mesh of `cells`, which are the open ones of `mover`. The ears are short, and
/// consecutive ones are mostly neighbours. Cells for which the goal names a tile come as late as
/// they can, so that they are solved first. `is_built` is scratch space, all false before and
/// after.
pub(super) fn ears(
    cells: &[usize],
    is_named: impl Fn(usize) -> bool,
    is_built: &mut [bool],
    mover: &mut PebbleMover,
) -> Result<Ears, Limit> {
    let (geometry, mut ring) = (mover.geometry, first_ring(cells, &is_named, mover)?);
    let (mut ears, mut frontier, mut corners) = (Vec::new(), BinaryHeap::new(), Vec::new());
    let (mut fresh, mut unbuilt) = (ring.clone(), cells.len());
    loop {
        unbuilt -= fresh.len();
        if unbuilt == 0 {
            break;
        }
        fresh.iter().for_each(|&cell| is_built[cell] = true);
        for from in fresh.drain(..) {
            for cell in geometry.neighbours(from).filter(|&it| mover.is_open[it] && !is_built[it]) {
                let is_corner = geometry.neighbours(cell).any(|it| is_built[it] && it != from);
                if is_corner && is_named(cell) <= is_named(from) {
                    corners.push((cell, from));
                }
                let rank = (is_named(cell), geometry.size.distance(cell, ring[0]) as u16);
                frontier.push(Reverse((rank, cell as u32, from as u32)));
            }
        }
        let (first, entry) = loop {
            let nearest = || frontier.pop().map(|Reverse((_, a, b))| (a as usize, b as usize));
            let (first, entry) = corners.pop().or_else(nearest).ok_or(Limit::Work)?;
            if !is_built[first] {
                break (first, entry);
            }
            mover.pass(1)?;
        };
        let is_open = |cell| mover.is_open[cell] && cell != entry;
        fresh = mover.router.nearest(first, is_open, |cell| is_built[cell]).ok_or(Limit::Work)?;
        ears.extend(fresh.pop().map(|exit| Ear { entry, exit, cells: fresh.clone() }));
        mover.check()?;
    }
    cells.iter().for_each(|&cell| is_built[cell] = false);
    lengthen(&mut ring, ears.first_mut().ok_or(Limit::Work)?);
    Ok(Ears { ring, ears })
}

/// The ring is a 2x2 square if there is one, since its three tiles need only be rotated. Otherwise
/// it is a shortest cycle through the first two of `cells`.
fn first_ring(
    cells: &[usize],
    is_named: impl Fn(usize) -> bool,
    mover: &mut PebbleMover,
) -> Result<Vec<usize>, Limit> {
    let (geometry, door) = (mover.geometry, cells[0]);
    let step = |cell, step| geometry.neighbour(cell, step).filter(|&it| mover.is_open[it]);
    let square = |&cell: &usize| {
        let (right, below) = (step(cell, Move::Right)?, step(cell, Move::Down)?);
        Some([cell, right, step(right, Move::Down)?, below])
    };
    let rank = |square: &[usize; 4]| {
        (square.iter().filter(|&&it| is_named(it)).count(), geometry.size.distance(square[0], door))
    };
    if let Some(square) = cells.iter().filter_map(square).min_by_key(rank) {
        return Ok(square.to_vec());
    }
    let (first, is_open) = (cells[1], |cell| mover.is_open[cell] && cell != door);
    let closes = |cell| cell != first && geometry.neighbours(cell).any(|it| it == door);
    let mut ring = mover.router.nearest(first, is_open, closes).ok_or(Limit::Work)?;
    ring.push(door);
    Ok(ring)
}

/// The ring and `ear` are three paths between the ends of the ear. This makes the longest of them
/// the ear, and the other two the ring.
fn lengthen(ring: &mut Vec<usize>, ear: &mut Ear) {
    let place = |ring: &[usize], end: usize| ring.iter().position(|&it| it == end).unwrap_or(0);
    let entry = place(ring, ear.entry);
    ring.rotate_left(entry);
    let exit = place(ring, ear.exit);
    let back = ring[exit + 1..].iter().rev().copied().collect();
    let mut paths = [ring[1..exit].to_vec(), back, std::mem::take(&mut ear.cells)];
    paths.sort_by_key(Vec::len);
    let [short, mut middle, long] = paths;
    middle.reverse();
    (*ring, ear.cells) = ([&[ear.entry], &short[..], &[ear.exit], &middle[..]].concat(), long);
}
