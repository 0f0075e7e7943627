//! Builds a mesh up from a ring by *ears*: paths that leave what is built and come back to it.
//! Taken off in reverse, they always leave one block.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::pebble_mover::PebbleMover;
use crate::{Limit, Move};

pub(super) struct Ear {
    /// The cells beside its first and its last. They differ, and were built before it.
    pub entry: usize,
    pub exit: usize,
    pub cells: Vec<usize>,
}

/// The ring starts at the entry of the first ear, and goes the shorter way to its exit. That ear is
/// no shorter than either way.
pub(super) struct Ears {
    pub ring: Vec<usize>,
    pub ears: Vec<Ear>,
}

/// The ears of the mesh of `cells`, which are the open ones. They are short, those that follow each
/// other are mostly neighbours, and cells that are `named` by the goal come as late as they can.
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

/// A square if there is one, since its three tiles need only be turned. Else a ring by the door.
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

/// Of the three ways between the ends of `ear`, makes the longest the ear and the others the ring.
fn lengthen(ring: &mut Vec<usize>, ear: &mut Ear) {
    let place = |ring: &[usize], end: usize| ring.iter().position(|&it| it == end).unwrap_or(0);
    let entry = place(ring, ear.entry);
    ring.rotate_left(entry);
    let exit = place(ring, ear.exit);
    let back = ring[exit + 1..].iter().rev().copied().collect();
    let mut ways = [ring[1..exit].to_vec(), back, std::mem::take(&mut ear.cells)];
    ways.sort_by_key(Vec::len);
    let [short, mut middle, long] = ways;
    middle.reverse();
    (*ring, ear.cells) = ([&[ear.entry], &short[..], &[ear.exit], &middle[..]].concat(), long);
}
