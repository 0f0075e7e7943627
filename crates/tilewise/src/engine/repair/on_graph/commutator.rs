//! Finds *words*: paths of the blank that turn three tiles, or swap two pairs, and leave all others.
//!
//! A *lap* takes the blank from a fork back to it, and so turns the tiles of one cycle of cells. A lap
//! of a 2x2 square is a 3-cycle, and so is the commutator of two laps that share one tile. If they
//! share a longer path, it swaps two tiles at each end of that (Wilson 1974). Only short laps are tried.
//!
//! This module is part of repair on a graph, a local search that proves no bound. A *fork* is a cell
//! with three or more neighbours.

use super::region::{Subgraph, Vertex};
use crate::runtime::work::price;

/// The most cycles through one fork that are tried, and the farthest that they lead.
const CYCLES: usize = 12;
const FARTHEST: u16 = 64;

/// The cells of a blank's closed path, the first and the last included.
pub(super) type ClosedPath = Vec<Vertex>;

/// A small permutation, of cells or of tiles.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub(super) enum Effect {
    /// Each of the three takes the place of the next.
    Turn([u16; 3]),
    Swaps([[u16; 2]; 2]),
}

impl Effect {
    /// The same permutation of the images under `map`. Equal permutations come out equal.
    #[inline]
    pub fn map(self, map: impl Fn(u16) -> u16) -> Self {
        match self {
            Self::Turn(three) => {
                let [a, b, c] = three.map(map);
                Self::Turn([a, b, c].min([b, c, a]).min([c, a, b]))
            }
            Self::Swaps(pairs) => {
                let [one, other] =
                    pairs.map(|pair| pair.map(&map)).map(|[a, b]| [a.min(b), a.max(b)]);
                Self::Swaps([one.min(other), one.max(other)])
            }
        }
    }
}

/// The shortest word that is found for each effect, for a blank on `fork`. They are sorted by effect.
pub(super) fn words(region: &Subgraph, fork: Vertex) -> Vec<(Effect, ClosedPath)> {
    let (laps, mut found) = (laps(region, fork), Vec::new());
    let commutators = (0..laps.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let commutators = commutators.map(|(one, other)| commutator(&laps[one], &laps[other]));
    let mut origins = Vec::from_iter(0..region.outside());
    for word in laps.iter().cloned().chain(commutators) {
        region.charge(price::GRAPH_DISTANCE * (word.len() as u64 + 10));
        word.array_windows().for_each(|&[from, to]| origins.swap(from.into(), to.into()));
        let before = |cell: Vertex| origins[usize::from(cell)];
        let mut moved = Vec::from_iter(word.iter().copied().filter(|&it| before(it) != it));
        moved.sort_unstable();
        moved.dedup();
        match moved[..] {
            [a, _, _] => {
                let (b, c) = (before(before(a)), before(a));
                found.push((Effect::Turn([a, c, b]), word.iter().rev().copied().collect()));
                found.push((Effect::Turn([a, b, c]), word));
            }
            // A closed path makes an even permutation, so this is no 4-cycle.
            [a, b, c, _] => {
                let other = if before(a) == b { c } else { b };
                found.push((Effect::Swaps([[a, before(a)], [other, before(other)]]), word));
            }
            _ => {}
        }
        moved.iter().for_each(|&cell| origins[usize::from(cell)] = cell);
    }
    found.sort_by_key(|(effect, word)| (*effect, word.len()));
    found.dedup_by_key(|(effect, _)| *effect);
    found
}

/// Both ways round the shortest cycles through `fork`, among the fundamental cycles of its
/// breadth-first tree. Two of those share only paths that start at the fork.
fn laps(region: &Subgraph, fork: Vertex) -> Vec<ClosedPath> {
    let (mut laps, home) =
        (Vec::new(), |cell| std::iter::once(cell).chain(region.path(cell, fork)));
    for cell in region.nearest(fork) {
        let nearer = region
            .neighbours(cell)
            .filter(|&it| region.distance(it, fork) < region.distance(cell, fork));
        for other in nearer.skip(1) {
            let mut lap = Vec::from_iter(home(cell));
            lap.reverse();
            lap.extend(home(other));
            region.charge(price::GRAPH_DISTANCE * lap.len() as u64);
            if lap[1] != lap[lap.len() - 2] {
                laps.extend([lap.iter().rev().copied().collect(), lap]);
            }
        }
        if laps.len() >= 2 * CYCLES || region.distance(cell, fork) > FARTHEST {
            break;
        }
    }
    laps
}

/// Both words, and then both backwards, less the steps that undo each other.
fn commutator(one: &ClosedPath, other: &ClosedPath) -> ClosedPath {
    let mut all = one.clone();
    let backwards = [one, other].into_iter().flat_map(|word| word.iter().rev().skip(1));
    for &cell in other[1..].iter().chain(backwards) {
        if all.iter().nth_back(1) == Some(&cell) { _ = all.pop() } else { all.push(cell) }
    }
    all
}
