//! Solves a component that needs more than one of its blanks, by swapping tiles two at a time.
//!
//! The blanks go to their final cells first. Then swaps bring home every tile that belongs outside
//! the largest *mesh* (a biconnected component that is more than a cycle), and leave an even
//! permutation inside it. A tour by one blank does the rest, in less than half the slides that
//! swaps would take. A *class* is a set of tiles that can be swapped with each other. The
//! solvability test lists the classes in `Trades`.
//!
//! This module is part of the constructive, suboptimal solver for pebble motion on a graph. A
//! *trade* is such a swap. In a *tour*, one blank solves each biconnected component in turn. A
//! tile's *home* is its goal cell.

use rustc_hash::{FxHashMap, FxHashSet};

use super::recorder::SlideRecorder;
use super::tile_swapper::TileSwapper;
use crate::Limit;
use crate::engine::solvability::Trades;
use crate::model::board::is_odd;
use crate::model::problem::{FREE, Variant};

pub(super) fn solve(
    variant: &Variant,
    trades: &Trades,
    mut swapper: TileSwapper,
    recorder: &mut SlideRecorder,
) -> Result<(), Limit> {
    let ends: FxHashSet<usize> = trades.ends.iter().copied().collect();
    for &end in &trades.ends {
        if !swapper.is_blank[end] {
            swapper.clear(end, &[], |cell| ends.contains(&cell)).ok_or(Limit::Work)?;
            recorder.extend(swapper.slides.drain(..))?;
        }
    }
    if recorder.is_solved() {
        return Ok(());
    }
    let cells = Vec::from_iter(trades.classes.iter().map(|&(cell, _)| cell));
    let mut homes = homes(variant, trades, &recorder.kinds);
    let mut trade = |a: usize, b: usize| {
        swapper.trade(cells[a], cells[b]).ok_or(Limit::Work)?;
        recorder.extend(swapper.slides.drain(..))
    };
    let meshes = trades.tour.blocks.iter().filter(|block| block.is_mesh);
    let mesh = meshes.max_by_key(|block| block.cells.len()).map_or(&[][..], |it| &it.cells[1..]);
    let mesh: FxHashSet<usize> = mesh.iter().copied().collect();
    let (inside, outside): (Vec<_>, Vec<_>) =
        (0..cells.len()).partition(|&it| mesh.contains(&cells[it]));
    let mut sources = vec![0; cells.len()];
    homes.iter().enumerate().for_each(|(place, &home)| sources[home] = place);
    for home in outside {
        let from = sources[home];
        if from != home {
            trade(from, home)?;
            homes.swap(from, home);
            sources[homes[from]] = from;
        }
    }
    let rest = inside.iter().map(|&place| inside.partition_point(|&it| it < homes[place]));
    if is_odd(rest) { trade(inside[0], inside[1]) } else { Ok(()) }
}

/// Assigns each tile a home within its class, so that as many as possible stay where they are.
/// Tiles and homes are both given as indices into `trades.classes`.
fn homes(variant: &Variant, trades: &Trades, kinds: &[u32]) -> Vec<usize> {
    let places = 0..trades.classes.len();
    let wanted = |place: usize| variant.labels.wanted[trades.classes[place].0];
    let group = |place: usize| variant.kinds[kinds[trades.classes[place].0] as usize].group;
    let class = |place: usize| trades.classes[place].1;
    let is_home = |place: usize| wanted(place) != FREE && wanted(place) == group(place);
    let (mut homes, mut vacant) =
        (Vec::from_iter(places.clone()), FxHashMap::<_, Vec<_>>::default());
    for place in places.clone().rev().filter(|&it| wanted(it) != FREE && !is_home(it)) {
        vacant.entry((class(place), wanted(place))).or_default().push(place);
    }
    let mut displaced = Vec::new();
    for place in places.filter(|&place| !is_home(place)) {
        let home = vacant.get_mut(&(class(place), group(place))).filter(|_| group(place) != FREE);
        match (home.and_then(Vec::pop), wanted(place)) {
            (Some(home), FREE) => {
                homes[place] = home;
                vacant.entry((class(place), FREE)).or_default().push(place);
            }
            (Some(home), _) => homes[place] = home,
            (None, FREE) => {}
            (None, _) => displaced.push(place),
        }
    }
    for place in displaced {
        homes[place] = vacant.get_mut(&(class(place), FREE)).and_then(Vec::pop).unwrap_or(place);
    }
    homes
}
